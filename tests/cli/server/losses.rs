//! A file or a toolchain that goes missing is told of, and changes nothing.

use std::fs;

use serde_json::json;

use super::{Server, contest, ranks};
use crate::support::{Ran, assert_verdict, has};

#[test]
fn no_default_stands_in_for_a_lost_file() {
    for (lost, words) in [
        ("contest.toml", "contest.toml: this file is gone"),
        ("languages.toml", "languages.toml: this file is gone"),
        ("cases/echo/challenge.toml", "challenge.toml: this file is gone"),
        ("cases", "there is no challenge to serve"),
    ] {
        let project = contest("title = 'Parrot'");
        let Some(mut server) = Server::start(project.write("contest.toml", "join-code = 'birdie'"))
        else {
            return;
        };
        let before = server.get("", "/api/contest").json();
        fs::rename(project.path(lost), project.path("moved")).unwrap();
        server.await_log(words);
        assert_eq!(server.get("", "/api/contest").json(), before);
        server.kill();
        project.run(&["contest", "list"]).exits(0).complains(words);
        project.run(&["serve", "--listen=127.0.0.1:0"]).exits(2).complains(words);
        fs::rename(project.path("moved"), project.path(lost)).unwrap();
        assert_eq!(server.restart(&project).get("", "/api/contest").json(), before);
    }
}

#[test]
fn a_pass_outlasts_its_toolchain() {
    if !has("perl") {
        return;
    }
    let project = contest("");
    let Some(mut server) = Server::start(&project) else { return };
    let token = server.join("sample");
    let entry = json!({"challenge": "echo", "language": "perl", "source": "print<>"});
    let id = server.post(&token, "/api/submissions", entry).id();
    assert_verdict(&server.verdict(&token, id), "pass");
    server.kill();

    let without_tools = |arguments: &[&str]| {
        let mut command = project.command(arguments);
        command.env("PATH", project.outside("nowhere"));
        command
    };
    let serve = without_tools(&["serve", "--listen=127.0.0.1:0"]);
    let mut server = Server::with(&project, serve).unwrap();
    let problem = "some passes cannot be judged again";
    server.await_log(problem);
    assert_eq!(ranks(&server.board()), ["sample 7 1"]);
    project.run(&["contest", "end"]).exits(0).complains(problem);
    project.run(&["contest", "rejudge"]).exits(2).complains(problem);
    server.kill();
    Ran::of(&mut without_tools(&["contest", "rejudge"])).exits(2).complains("Perl cannot be run");
    let mended = project.run(&["contest", "rejudge"]).exits(0);
    assert!(!mended.stderr.contains(problem));
    assert_eq!(ranks(&server.restart(&project).board()), ["sample 7 1"]);
}
