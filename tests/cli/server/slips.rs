//! An organiser's slip is told of, and costs no contestant a rank.

use std::fs;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use super::{Server, contest, held_until, ranks};
use crate::leaderboard::sized;
use crate::support::{assert_mentions, assert_verdict, eventually};

#[test]
fn a_renamed_folder_keeps_its_ranks_until_they_are_carried_over() {
    let project = contest("score = 'chars'");
    project.cases("other", &[("a", "a")]);
    let Some(server) = Server::start(&project) else { return };
    let token = server.join("sample");
    server.judge(&token, "other", "echo no");
    server.judge(&token, "echo", &(sized(19) + "é"));
    let rename = |old, new| project.run(&["contest", "rename", old, new]);
    rename("echo", "other").exits(2).complains("still there");

    fs::rename(project.path("cases/echo"), project.path("cases/parrot")).unwrap();
    let assert_is_kept = |server: &Server| {
        server.await_log("golfcheck contest rename echo NEW");
        assert_eq!(ranks(&server.board()), ["sample 20 1"]);
        assert!(server.get("", "/").text().contains("sample"));
    };
    assert_is_kept(&server);
    let server = server.restart(&project);
    assert_is_kept(&server);
    project.run(&["contest", "export"]).exits(0).complains("wrote 1 entry").complains("no folder");

    rename("ecko", "parrot").exits(2).complains("did you mean `echo`");
    rename("echo", "parot").exits(2).complains("did you mean `parrot`");
    rename("echo", "other").exits(2).complains("another challenge");
    assert_eq!(
        rename("echo", "parrot").exits(0).stderr,
        "moved 1 submission from `echo` to `parrot`\n"
    );
    assert_eq!(server.board()["entries"][0]["challenge"], "parrot");
    assert_eq!(ranks(&server.board()), ["sample 20 1"]);
    project.run(&["contest", "export"]).exits(0).complains("removed 1");
    assert!(project.path("solutions/parrot/sample.sh").exists());
}

#[test]
fn a_mistake_in_a_challenge_stops_the_start() {
    let project = contest("");
    project.cases("other", &[("a", "a")]);
    let Some(mut server) = Server::start(&project) else { return };
    server.kill();
    for (file, mistake) in
        [("challenge.toml", "\nscor = 'x'"), ("more.toml", "[[case]]\ninpt = ''")]
    {
        let file = format!("cases/echo/{file}");
        let ran = project.write(&file, mistake).run(&["serve", "--listen=127.0.0.1:0"]);
        ran.exits(2).complains(&format!("{file}:2:1: unknown key"));
        project.run(&["contest", "list"]).exits(0).complains(&format!("{file}:2:1"));
        project.write(&file, "");
    }
}

#[test]
fn a_mistake_in_the_contest_is_told_until_it_is_mended() {
    let project = contest("");
    let Some(server) = Server::start(&project) else { return };
    server.join("sample");
    let mistake = "contest.toml:1:1: unknown key `tile`";
    project.write("contest.toml", "tile = ''");
    assert!(eventually(|| server.log().matches(mistake).count() > 1));
    for command in [&["list"][..], &["reset-password", "sample"], &["backup", "a.sqlite"]] {
        project.run(&[&["contest"], command].concat()).exits(0).complains(mistake);
    }
    let export = project.run(&["contest", "export"]).exits(2);
    assert_eq!(export.stderr.matches(mistake).count(), 1);
    project.write("contest.toml", "title = ''");
    assert_eq!(project.run(&["contest", "list"]).exits(0).stderr, "");
}

#[test]
fn an_entry_is_not_blamed_for_a_suspended_server() {
    let project = contest("[limits]\ncpu-seconds = 3");
    let Some(server) = Server::start(&project) else { return };
    let token = server.join("sample");
    server.judge(&token, "echo", &sized(20));
    let id = server.submit(&token, "echo", &held_until(&project, "go"));
    assert!(eventually(|| server.status(&token, id)["state"] == "judging"));
    let signal = |signal| kill_process(Pid::from_child(&server.child), signal).unwrap();
    // The entry has to be running when the server stops, and uses up its time meanwhile.
    std::thread::sleep(Duration::from_millis(300));
    signal(Signal::STOP);
    std::thread::sleep(Duration::from_secs(5));
    project.write("go", "");
    signal(Signal::CONT);
    assert_verdict(&server.verdict(&token, id), "pass");
}

#[test]
fn a_disqualified_source_stays_out_and_its_author_is_told_why() {
    let project = contest("");
    let Some(server) = Server::start(&project) else { return };
    let [one, two] = ["one", "two"].map(|name| server.join(name));
    for source in [sized(20), sized(20) + "\n", sized(30)] {
        server.judge(&one, "echo", &source);
    }
    let disqualify =
        |flags: &[&str]| project.run(&[&["contest", "disqualify"], flags].concat()).exits(0);
    disqualify(&["--entry=1", "--reason=a <b>copy"]).complains("submission 2 is disqualified");
    assert_eq!(ranks(&server.board()), ["one 30 1"]);
    for source in [sized(20), format!("\u{feff}{}\r\n", sized(20))] {
        server.offer(&one, "echo", &source).refuses(403, "as submission 1: a <b>copy");
    }
    assert_mentions(&server.notices(&one), "disqualified submission 1: a <b>copy");
    assert_eq!(server.notices(&two), json!([]));
    server.submit(&two, "echo", &sized(20));

    disqualify(&["--entry=2", "--undo"]);
    assert_eq!(server.notices(&one), json!([]));
    server.submit(&one, "echo", &sized(20));
    disqualify(&["--author=one", "--reason=two accounts"]);
    server.offer(&one, "echo", ":").refuses(403, "this account: two accounts");
}

#[test]
fn a_bad_declaration_is_the_authors_to_mend() {
    let project = contest("");
    let Some(server) = Server::start(&project) else { return };
    let token = server.join("sample");
    let offer = |language: &str, source: &str, declares: &str| {
        let entry = json!({"challenge": "echo", "language": language, "source": source, "declares": declares});
        server.post(&token, "/api/submissions", entry)
    };
    for declares in ["order = [2, 7]", "truth = 'swapped'", "offset = 1", "answer = 'returned'"] {
        let key = declares.split(' ').next().unwrap();
        offer("shell", ":", declares).refuses(400, &format!("`{key}"));
    }
    // Only the judge finds out that this is a program.
    let id = offer("rust", "fn main(){}", "answer = 'returned'").id();
    assert_mentions(&server.verdict(&token, id)["error"], "is for a function");
}

#[test]
fn thousands_of_challenges_are_served() {
    let project = contest("");
    (0..2000).for_each(|number| _ = project.cases(&format!("c{number}"), &[("a", "a")]));
    let Some(server) = Server::start(&project) else { return };
    assert_verdict(&server.judge(&server.join("sample"), "c1999", "echo a"), "pass");
    let status = fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap();
    let peak_kib = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
    assert!(peak_kib.parse::<u64>().unwrap() < 200 << 10, "{peak_kib} KiB");
}
