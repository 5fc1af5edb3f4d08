//! No one contestant can hold the others up.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde_json::json;

use super::{PASSWORD, Server, UNHURRIED, contest, held_until};
use crate::leaderboard::sized;
use crate::support::{PATIENCE, Project, assert_verdict, eventually, requires, within};

#[test]
fn authors_take_turns_and_each_may_queue_only_so_many() {
    let project = contest(UNHURRIED);
    let command = project.command(["serve", "--listen=127.0.0.1:0", "--jobs=1"]);
    let Some(server) = Server::with(&project, command) else { return };
    let [hog, other] = ["one", "two"].map(|name| server.join(name));
    let first = server.submit(&hog, "echo", &held_until(&project, "go"));
    assert!(eventually(|| server.status(&hog, first)["state"] == "judging"));
    let endless = held_until(&project, "never");
    let queued = Vec::from_iter((1..16).map(|_| server.submit(&hog, "echo", &endless)));
    let refusal = server.offer(&hog, "echo", &endless).refuses(429, "16 submissions in the queue");
    assert_eq!(refusal.header("Retry-After"), "1");

    let id = server.submit(&other, "echo", &sized(20));
    project.write("go", "");
    assert_verdict(&server.verdict(&other, id), "pass");
    assert!(queued.into_iter().all(|id| server.status(&hog, id)["state"] != "done"));
}

/// Uses up a throttle, and checks that it allowed its `burst` and no more than the turns that it
/// earns back meanwhile, one each `interval`.
#[track_caller]
fn exhaust(burst: usize, interval: Duration, is_allowed: impl FnMut(&usize) -> bool) {
    let start = Instant::now();
    let allowed = (0..2 * burst).take_while(is_allowed).count();
    let earned = start.elapsed().div_duration_f64(interval) as usize;
    assert!((burst..=burst + earned).contains(&allowed), "{allowed} were allowed");
}

/// Whether a throttle that was just used up refuses `attempt`. It may earn a turn back at any
/// moment, so `use_turn` takes that one, and the attempt is made once more.
fn is_throttled(attempt: impl Fn(usize) -> bool, use_turn: impl Fn()) -> bool {
    attempt(0) || {
        use_turn();
        attempt(1)
    }
}

#[test]
fn what_is_too_large_is_refused_unread() {
    let project = contest("[limits]\nsource-kib = 1");
    let Some(server) = Server::start(&project) else { return };
    let token = server.join("sample");
    server.submit(&token, "echo", &(sized(1024) + "\n"));
    server.offer(&token, "echo", &sized(1025)).refuses(413, "at most 1 KiB");
    server.offer(&token, "echo", &"#".repeat(3 << 20)).refuses(413, "at most");
    server
        .raw(b"POST /api/submissions HTTP/1.1\r\nContent-Length: 999999999999999999\r\n\r\n")
        .is(413);
    server.log_in("sample", &"x".repeat(9000)).is(413);
    let entry = json!({"challenge": "echo", "language": "shell", "source": ":", "declares": "#".repeat(4097)});
    server.post(&token, "/api/submissions", entry).refuses(413, "at most 4 KiB");
    let long = json!({"name": "other", "password": "x".repeat(257)});
    server.post("", "/api/accounts", long).refuses(400, "8 to 256");
}

#[test]
fn guessing_one_password_holds_up_nobody_else() {
    let project = contest("");
    let Some(server) = Server::start(&project) else { return };
    let [token, _] = ["one", "two"].map(|name| server.join(name));
    (0..12).for_each(|_| drop(server.log_in("one", PASSWORD).is(200)));
    let guess = |number: usize| {
        let (guess, claim) = (
            json!({"name": "one", "password": "a guess"}),
            format!("X-Forwarded-For: 192.0.2.{number}"),
        );
        server.send("POST /api/sessions", &[&claim], &guess.to_string()).status
    };
    exhaust(10, Duration::from_secs(30), |&number| guess(number) == 401);
    let is_refused = |_| {
        let reply = server.log_in("ONE", PASSWORD);
        reply.status == 429 && reply.text().contains("try again in")
    };
    assert!(is_throttled(is_refused, || _ = guess(0)));
    server.log_in("two", PASSWORD).is(200);
    server.submit(&token, "echo", ":");
}

#[test]
fn an_address_has_sign_ups_for_a_class_and_a_proxy_may_name_it() {
    let project = contest("");
    project.write("contest.toml", "join-code = 'birdie'");
    let command = project.command(["serve", "--listen=127.0.0.1:0", "--behind-proxy"]);
    let Some(server) = Server::with(&project, command) else { return };
    let join = |name: &str, addresses: &str, code: &str| {
        let body = json!({"name": name, "password": PASSWORD, "join_code": code}).to_string();
        server.send("POST /api/accounts", &[&format!("X-Forwarded-For: {addresses}")], &body).status
    };
    exhaust(300, Duration::from_secs(10), |number| {
        join("sample", &format!("192.0.2.{}, 2001:db8::{number}", number % 200), "bogey") == 403
    });
    let is_refused = |number| join(&format!("late {number}"), "2001:db8::1", "birdie") == 429;
    assert!(is_throttled(is_refused, || _ = join("sample", "2001:db8::1", "bogey")));
    assert_eq!(join("sample", "192.0.2.1", "birdie"), 201);
}

#[test]
fn idle_connections_make_room_for_others() {
    let project = contest("");
    let mut command = std::process::Command::new("sh");
    let script = "ulimit -n 200 && exec \"$0\" serve --listen=127.0.0.1:0";
    project.isolate(command.args(["-c", script, env!("CARGO_BIN_EXE_golfcheck")]));
    let Some(server) = Server::with(&project, command) else { return };
    let stall = |_| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        let _ =
            stream.write_all(b"POST /api/submissions HTTP/1.1\r\nContent-Length: 700000\r\n\r\n{");
        [stream, TcpStream::connect(&server.address).unwrap()]
    };
    let held = Vec::from_iter((0..130).map(stall));
    assert_verdict(&server.judge(&server.join("sample"), "echo", &sized(60_000)), "pass");
    for mut oldest in &held[0] {
        oldest.set_read_timeout(Some(PATIENCE)).unwrap();
        assert_eq!(oldest.read(&mut [0]).unwrap_or(0), 0);
    }
}

#[test]
fn the_connection_past_the_limit_closes_only_the_slowest() {
    let maximum = getrlimit(Resource::Nofile).maximum;
    let has_room = requires("4,096 descriptors", maximum.is_none_or(|most| most >= 4096));
    let project = contest("");
    let Some(server) = Server::start(&project).filter(|_| has_room) else { return };
    let current = getrlimit(Resource::Nofile).current.map(|current| current.max(4096));
    setrlimit(Resource::Nofile, Rlimit { current, maximum }).unwrap();
    let held = Vec::from_iter((0..1025).map(|_| TcpStream::connect(&server.address).unwrap()));
    let status = |mut stream: &TcpStream| {
        let mut status = [0; 12];
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")?;
        stream.read_exact(&mut status).map(|()| status)
    };
    assert_eq!(&status(&held[1024]).unwrap(), b"HTTP/1.1 200");
    assert_eq!(&status(&held[1]).unwrap(), b"HTTP/1.1 200");
    assert!(status(&held[0]).is_err());
}

#[test]
fn a_client_that_reads_no_answer_is_cut_off() {
    let project = contest("");
    let Some(server) = Server::start(&project) else { return };
    let mut stream = TcpStream::connect(&server.address).unwrap();
    // The answers are more than the buffers of both sides hold.
    let requests = "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n".repeat(10_000);
    stream.set_nonblocking(true).unwrap();
    assert!(stream.write(requests.as_bytes()).unwrap() > 100_000);
    let is_reset = || stream.take_error().unwrap().is_some();
    assert!(within(Duration::from_secs(120) + PATIENCE, is_reset));
}

#[test]
fn a_request_that_trickles_in_is_cut_off() {
    let project = contest("");
    let Some(server) = Server::start(&project) else { return };
    let trickle = |start: &str| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(1))).unwrap();
        stream.write_all(start.as_bytes()).unwrap();
        assert!(eventually(|| stream.write(b"x").is_err() || stream.peek(&mut [0]).is_ok()));
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap();
        assert_eq!(&status, b"HTTP/1.1 408");
    };
    std::thread::scope(|scope| {
        scope.spawn(|| trickle("GET / HTTP/1.1\r\nPadding: "));
        trickle("POST /api/sessions HTTP/1.1\r\nContent-Length: 8000\r\n\r\n");
    });
}

#[test]
fn log_ins_are_limited_for_an_address_and_guesses_for_a_name() {
    let project = contest("");
    let command = project.command(["serve", "--listen=127.0.0.1:0", "--behind-proxy"]);
    let Some(server) = Server::with(&project, command) else { return };
    let is_tried = |name: &str, address: &str| {
        let guess = json!({"name": name, "password": "a guess"}).to_string();
        let claim = format!("X-Forwarded-For: {address}");
        server.send("POST /api/sessions", &[&claim], &guess).status == 401
    };
    exhaust(600, Duration::from_secs(1), |number| is_tried(&number.to_string(), "192.0.2.1"));
    exhaust(100, Duration::from_secs(10), |number| {
        is_tried("one", &format!("198.51.100.{number}"))
    });
}

fn alter_database(project: &Project, statement: &str) {
    let database = rusqlite::Connection::open(project.path(".golfcheck/contest.sqlite")).unwrap();
    database.execute_batch(statement).unwrap();
}

#[test]
fn an_author_may_store_only_so_many_submissions_and_bytes() {
    let project = contest("");
    let Some(server) = Server::start(&project) else { return };
    let [many, large] = ["one", "two"].map(|name| server.join(name));
    alter_database(
        &project,
        "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION SELECT n + 1 FROM numbers WHERE n < 2000)
        INSERT INTO submissions (author, challenge, language, submitted, disqualified, declares, source)
        SELECT iif(n = 1, 2, 1), 'hex-knight', 'shell', n, 1, '', zeroblob(iif(n = 1, (16 << 20) - 1, 0))
        FROM numbers;
        INSERT INTO verdicts SELECT id, 0, 0, 0, '', 0, 0, '{}' FROM submissions",
    );
    for token in [many, large] {
        server.submit(&token, "echo", ":");
        server.offer(&token, "echo", ":").refuses(429, "2,000 submissions, of 16 MiB");
    }
}

#[test]
fn a_session_ends_with_age_or_when_its_author_has_too_many() {
    let project = contest("");
    let Some(server) = Server::start(&project) else { return };
    let oldest = server.join("sample");
    (1..100).for_each(|_| drop(server.log_in("sample", PASSWORD).is(200)));
    server.get(&oldest, "/submissions").is(200);
    let newest = server.log_in("sample", PASSWORD).token();
    server.get(&oldest, "/submissions").is(401);
    for (days, status) in [(29, 200), (1, 401)] {
        alter_database(
            &project,
            &format!("UPDATE sessions SET expires = expires - {days} * 86400000000"),
        );
        server.get(&newest, "/submissions").is(status);
    }
}
