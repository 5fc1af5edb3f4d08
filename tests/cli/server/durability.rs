//! Nothing that was acknowledged is lost: to a kill, a full disk or a later release.

use std::fs;

use serde_json::Value;

use super::{OVER, PASSWORD, Server, UNHURRIED, contest, held_until, ranks};
use crate::leaderboard::sized;
use crate::support::{Project, assert_verdict, checkout, eventually};

#[test]
fn what_was_acknowledged_is_judged_after_a_kill() {
    let project = contest(UNHURRIED);
    let Some(server) = Server::start(&project) else { return };
    let token = server.join("sample");
    let sources = [held_until(&project, "go"), sized(30), sized(20)];
    let ids = sources.map(|source| server.submit(&token, "echo", &source));
    assert_eq!(server.status(&token, ids[2])["state"], "queued");
    project.run(&["serve", "--listen=127.0.0.1:0"]).exits(2).complains("another server is running");

    let server = server.restart(&project);
    project.write("go", "");
    ids.into_iter().for_each(|id| assert_verdict(&server.verdict(&token, id), "pass"));
    assert_eq!(ranks(&server.board()), ["sample 20 1"]);
}

#[test]
fn a_signal_ends_it_and_leaves_one_file_and_no_verdict_on_what_it_was_judging() {
    use rustix::process::{Pid, Signal, kill_process};
    let project = contest(UNHURRIED);
    let Some(mut server) = Server::start(&project) else { return };
    let token = server.join("sample");
    let id = server.submit(&token, "echo", &held_until(&project, "never"));
    let _idle = std::net::TcpStream::connect(&server.address).unwrap();
    assert!(eventually(|| server.status(&token, id)["state"] == "judging"));
    kill_process(Pid::from_child(&server.child), Signal::TERM).unwrap();
    assert!(eventually(|| server.child.try_wait().unwrap().is_some()));
    assert_eq!(project.path(".golfcheck").read_dir().unwrap().count(), 1);
    project.run(&["contest", "list"]).prints("not judged yet");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_and_loses_nothing() {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};
    let project = contest("");
    let Some(server) = Server::start(&project) else { return };
    let token = server.join("sample");
    let limit = |current| {
        let pid = Some(Pid::from_child(&server.child));
        prlimit(pid, Resource::Fsize, Rlimit { current, maximum: None }).unwrap();
    };
    server.judge(&token, "echo", &sized(40));
    limit(Some(400 << 10));
    let replies = Vec::from_iter((0..10).map(|_| server.offer(&token, "echo", &sized(60_000))));
    let (taken, refused): (Vec<_>, Vec<_>) = replies.into_iter().partition(|one| one.status == 202);
    assert!(!taken.is_empty() && !refused.is_empty());
    refused.into_iter().for_each(|reply| drop(reply.refuses(503, "disk may be full")));
    assert_eq!(ranks(&server.board()), ["sample 40 1"]);

    limit(None);
    let next = server.submit(&token, "echo", &sized(20));
    assert_eq!(next, taken.len() as u64 + 2);
    let server = server.restart(&project);
    (1..=next).for_each(|id| assert_verdict(&server.verdict(&token, id), "pass"));
}

/// `tests/fixtures/contest-1.sql` is a dump of what the first schema held. Never edit it.
fn first_database(project: &Project) -> rusqlite::Connection {
    fs::create_dir(project.path(".golfcheck")).unwrap();
    let database = rusqlite::Connection::open(project.path(".golfcheck/contest.sqlite")).unwrap();
    let dump = fs::read_to_string(checkout("tests/fixtures/contest-1.sql")).unwrap();
    database.execute_batch(&dump).unwrap();
    database
}

#[test]
fn a_database_of_the_first_schema_opens_whole() {
    let project = contest("");
    let database = first_database(&project);
    project.run(&["contest", "list"]).prints("wrong answer");
    database.execute("UPDATE verdicts SET judgement = '{}' WHERE submission = 1", []).unwrap();
    project.run(&["contest", "list"]).prints("unreadable verdict");

    let Some(mut server) = Server::start(&project) else { return };
    let token = server.log_in("one", PASSWORD).is(200).token();
    server.await_ranks(&["two 19 1", "one 20 2"]);
    assert!(server.log().contains("submission 1 will be judged again: its stored verdict cannot"));
    assert_eq!(server.log().matches("will be judged again").count(), 1);
    assert_eq!(server.get(&token, "/submissions/1/source").text(), sized(20));
    assert_eq!(server.status(&token, 2)["disqualified"], true);
    assert_verdict(&server.verdict(&token, 3), "wrong-answer");

    server.kill();
    database.pragma_update(None, "user_version", 999).unwrap();
    project.run(&["serve", "--listen=127.0.0.1:0"]).exits(2).complains("not 999");
    drop(database);
    project.write(".golfcheck/contest.sqlite", "Something else. ".repeat(99));
    project.run(&["contest", "list"]).exits(2).complains("not a database");
    assert!(project.read(".golfcheck/contest.sqlite").starts_with("Something else."));
}

#[test]
fn accounts_of_the_first_schema_keep_their_sessions_names_and_passwords() {
    use argon2::{Argon2, Params, PasswordHasher};
    let project = contest("");
    let database = first_database(&project);
    let token = blake3::hash(b"an-old-token").to_hex().to_string();
    database.execute("INSERT INTO sessions VALUES (?, 1, ?)", (token, i64::MAX)).unwrap();
    // This name looks like `one`, and its password was hashed at other costs.
    let cheap = Argon2::from(Params::new(64, 1, 1, None).unwrap());
    let hash = cheap.hash_password(b"another password").unwrap().to_string();
    database.execute("INSERT INTO authors VALUES (4, '0ne', '0ne', ?, 0)", [hash]).unwrap();

    let Some(server) = Server::start(&project) else { return };
    server.get("an-old-token", "/submissions/1/source").is(200);
    let sessions = [(); 2].map(|()| server.log_in("0ne", "another password").is(200));
    sessions.iter().for_each(|session| _ = server.submit(&session.token(), "echo", ":"));
    assert_eq!(server.log_in("one", PASSWORD).is(200).json()["name"], "one");
    let query = "SELECT password_hash FROM authors WHERE id = 4";
    let renewed: String = database.query_row(query, [], |row| row.get(0)).unwrap();
    assert!(renewed.contains("m=19456,t=2"), "{renewed}");
}

#[test]
fn a_contest_that_ended_under_the_first_schema_stays_as_it_ended() {
    let project = contest("");
    let database = first_database(project.write("contest.toml", OVER).cases("echo", &[("a", "b")]));
    // These times are in 1970, and so before the end.
    database.execute("UPDATE submissions SET submitted = id", []).unwrap();
    let Some(server) = Server::start(&project) else { return };
    server.await_log("its ranks stand");
    assert_eq!(server.board()["seed"], 1_112_312_044_676_570_u64);
    assert_eq!(ranks(&server.board()), ["one 20 1"]);
}

#[test]
fn an_end_before_a_submission_of_the_first_schema_is_a_slip() {
    let project = contest("");
    first_database(project.write("contest.toml", OVER));
    project.run(&["contest", "export"]).exits(0).complains("is not over");
    let Some(server) = Server::start(&project) else { return };
    server.await_log("`ends` was moved into the past");
    server.get("", "/submissions/1/source").is(401);
}

/// Each line of `tests/fixtures/verdicts-1.jsonl` has a verdict as release 0.1 `stored` it, and the
/// fields and the report that its server then showed. Together they have every variant that it could
/// store. Never edit it.
#[test]
fn every_verdict_of_the_first_release_is_shown_as_it_was() {
    let project = contest("");
    project.write("contest.toml", "challenges = ['echo', 'hex-knight', 'tic-tac-chec']");
    let fixture = fs::read_to_string(checkout("tests/fixtures/verdicts-1.jsonl")).unwrap();
    let parse = |line| serde_json::from_str::<Value>(line).unwrap();
    let rows = Vec::from_iter((100_u32..).zip(fixture.lines().map(parse)));
    let database = first_database(&project);
    for (id, row) in &rows {
        // A disqualified submission is never judged again, so only the stored verdict can be shown.
        let submission = "INSERT INTO submissions VALUES (?, 1, ?, 'shell', 0, 1, '', ?)";
        database.execute(submission, (id, row["challenge"].as_str(), b"echo no")).unwrap();
        let verdict = "INSERT INTO verdicts VALUES (?, 0, 7, 0, '', 0, 0, ?)";
        database.execute(verdict, (id, row["stored"].to_string())).unwrap();
    }

    let Some(server) = Server::start(&project) else { return };
    let token = server.log_in("one", PASSWORD).is(200).token();
    for (id, row) in rows {
        // What the machine could not judge goes back in the queue, as it always did.
        let Some(shown) = row["shown"].as_object() else {
            assert_verdict(&server.verdict(&token, id.into()), "wrong-answer");
            continue;
        };
        let status = server.status(&token, id.into());
        // A proof with a caveat has lost the word, and a shard has no caveats to show.
        let is_qualified = shown.get("caveats").is_some_and(|all| all[0].is_string());
        assert!(!is_qualified || status["entry"]["proven"] == false);
        for (field, value) in shown {
            if !(is_qualified && ["proven", "evidence", "caveats"].contains(&field.as_str())) {
                assert_holds(&status["entry"][field], value);
            }
        }
        // The wording of a report may change, but a board is still drawn.
        let report = status["report"].as_str().unwrap();
        let is_of_drawing = |line: &&str| line.contains(" . ");
        for line in row["report"].as_str().unwrap().lines().filter(is_of_drawing) {
            assert!(report.contains(line), "{report}");
        }
    }
    assert!(!server.log().contains("cannot be read"), "{}", server.log());
}

/// That `shown` is `before`, but for any fields that an object has gained.
fn assert_holds(shown: &Value, before: &Value) {
    match before.as_object() {
        Some(fields) => fields.iter().for_each(|(name, value)| assert_holds(&shown[name], value)),
        None => assert_eq!(shown, before),
    }
}
