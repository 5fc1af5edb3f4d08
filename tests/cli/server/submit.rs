//! `golfcheck submit`, from a folder that has none of the contest's files.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use super::{PASSWORD, Server, contest, ranks};
use crate::leaderboard::sized;
use crate::support::{Project, Ran, assert_verdict};

#[test]
fn it_joins_once_and_then_needs_no_password() {
    let (project, home) = (contest(""), Project::new());
    project.cases("again", &[("x", "x")]).write("contest.toml", "join-code = 'birdie'");
    let Some(server) = Server::start(&project) else { return };
    let command = |arguments: &[&str]| {
        home.command([&["submit", "--to", &server.url("/")], arguments].concat())
    };
    let submit = |arguments: &[&str]| Ran::of(&mut command(arguments));
    let with_password =
        |arguments: &[&str]| Ran::of(command(arguments).env("GOLFCHECK_PASSWORD", PASSWORD));

    home.write("echo.sh", sized(20) + "\n");
    submit(&["echo.sh"]).exits(2).complains("--name");
    home.write("echo.sh.toml", "author = 'sample'");
    submit(&["echo.sh"]).exits(2).complains("a password is needed");
    with_password(&["echo.sh"]).exits(2).complains("--join makes a new account");
    with_password(&["echo.sh", "--join"]).exits(2).complains("join code");
    with_password(&["echo.sh", "--join-code=birdie"])
        .exits(0)
        .prints("PASS  echo/sample.sh  Shell  20 bytes");
    assert_eq!(ranks(&server.board()), ["sample 20 1"]);

    home.write("a.sh", "printf 'one\\33[2J'");
    submit(&["a.sh"]).exits(2).complains("Give --challenge");
    let failed =
        submit(&["a.sh", "--challenge=echo"]).exits(1).prints("expected  one").prints(r"\x1b");
    assert!(!failed.stdout.contains("repeat"));
    home.entry("again/b.sh", sized(20), "claim = 3");
    assert_verdict(
        &submit(&["solutions/again/b.sh", "--format=json"]).exits(1).entry(),
        "rule-violation",
    );
    home.write("echo.sh.toml", "clam = 3");
    submit(&["echo.sh"]).exits(2).complains("echo.sh.toml:1:1: unknown key");
    home.write("echo.cobol", "");
    submit(&["echo.cobol"]).exits(2).complains("no language with this extension");

    let token = server.log_in("sample", PASSWORD).token();
    std::fs::remove_dir_all(home.outside("data")).unwrap();
    Ran::of(command(&["a.sh", "--challenge=echo"]).env("GOLFCHECK_TOKEN", token)).exits(1);
    home.run(&["submit", "a.sh", "--to=localhost"]).exits(2).complains("is not an address");
}

/// Listens on a port of its own, and has `answer` each connection once it has read the request's
/// head. Returns the port and the heads.
fn mock(answer: impl Fn(TcpStream) + Send + 'static) -> (u16, Receiver<String>) {
    let (listener, (sender, heads)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let _ = sender.send(lines.take_while(|line| !line.is_empty()).collect());
            answer(stream);
        }
    });
    (port, heads)
}

fn redirecting_to(origin: String) -> String {
    let answer = format!(
        "HTTP/1.1 301 Moved\r\nLocation: {origin}/api/contest\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
    );
    format!(
        "http://127.0.0.1:{}",
        mock(move |mut stream| _ = stream.write_all(answer.as_bytes())).0
    )
}

#[test]
fn it_follows_a_redirect_but_takes_no_secret_to_another_host() {
    let (project, home) = (contest(""), Project::new());
    let Some(server) = Server::start(&project) else { return };
    let token = server.join("sample");
    home.write("echo.sh", sized(20));
    let submit = |to: String| {
        Ran::of(
            home.command(["submit", "echo.sh", "--to", &to])
                .env("GOLFCHECK_TOKEN", &token)
                .env("NO_PROXY", "*"),
        )
    };
    submit(redirecting_to(server.url(""))).exits(0);

    let (port, heads) = mock(|mut stream| _ = stream.write_all(b"HTTP/1.0 200 OK\r\n\r\n{}"));
    let other = format!("http://localhost:{port}");
    submit(redirecting_to(other.clone())).exits(2).complains(&format!("redirects to {other},"));
    assert!(matches!(&Vec::from_iter(heads.try_iter())[..], [head] if !head.contains(&token)));
}

#[test]
fn it_goes_through_the_proxy_of_the_environment() {
    let (project, home) = (contest(""), Project::new());
    let Some(server) = Server::start(&project) else { return };
    let refusal = b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n";
    let (port, heads) = mock(|mut stream| _ = stream.write_all(refusal));
    let mut command =
        home.write("echo.sh", sized(20)).command(["submit", "echo.sh", "--to", &server.url("")]);
    command
        .env("ALL_PROXY", format!("http://127.0.0.1:{port}"))
        .env_remove("NO_PROXY")
        .env_remove("no_proxy");
    Ran::of(command.env("GOLFCHECK_TOKEN", server.join("sample"))).exits(2).complains("407");
    assert!(heads.try_recv().unwrap().starts_with(&format!("GET {}", server.url("/api/"))));
}
