//! The formats of an audit, and saving a thread.

use super::findings::{SQUARES, python};
use super::mock::{Thread, counted, escape, post};
use crate::support::{Project, has};

const HOSTILE: &str = "<script>alert(1)</script> | [a](javascript:b) \u{1b}[2J";

fn thread() -> Thread {
    let answers = [
        python("lambda n:n*n"),
        python("lambda n:n*n%100"),
        post("Python 3, 12 bytes", "lambda n:n**2"),
        python("lambda d:int(''.join(map(str,d)))**2"),
        counted("Unheard Of", "abc"),
    ];
    Thread::new(SQUARES, answers)
}

#[test]
fn the_text_has_a_table_and_then_the_evidence() {
    if has("python3") {
        let ran = thread().audit(&Project::new(), &[]).exits(1);
        ran.prints("the question's block 1 of 1: 4 cases; takes int; gives int")
            .prints("miscounted  103  user3  Python 3    13 bytes, not 12")
            .prints("wrong  102  user2  https://codegolf.stackexchange.com/a/102")
            .prints("expected  144")
            .prints("`takes-as = [\"digits\"]`")
            .prints("5 answers: 2 holds, 1 miscounted, 1 wrong, 1 not-run");
    }
}

#[test]
fn a_post_stays_text_in_every_format() {
    let thread = Thread {
        title: HOSTILE.into(),
        ..Thread::new(SQUARES, [counted(&escape(HOSTILE), HOSTILE)])
    };
    let report = |format| thread.audit(&Project::new(), &["--format", format]).exits(0).stdout;
    let [text, json, markdown, html] = ["text", "json", "markdown", "html"].map(report);
    assert!([&text, &json, &markdown, &html].iter().all(|it| !it.contains('\u{1b}')));
    assert!([&markdown, &html].iter().all(|it| !it.contains("<script")));
    assert!(
        !markdown.contains("[a](")
            && markdown.contains("| [101](https://codegolf.stackexchange.com/a/101) | user1 |")
    );
    assert!(
        markdown
            .lines()
            .filter(|line| line.starts_with('|'))
            .all(|line| line.matches('|').count() == 7)
    );
    let targets = html.split("href=\"").skip(1);
    assert!(targets.clone().count() > 2 && html.contains("user1") && !html.contains("src="));
    assert!(
        targets
            .into_iter()
            .all(|it| ["https://", "#", "data:,"].iter().any(|start| it.starts_with(start)))
    );
}

#[test]
fn a_saved_thread_is_ready_for_test_and_leaderboard() {
    if !has("python3") {
        return;
    }
    let (thread, project) = (thread(), Project::new());
    project.write("plain.py", "lambda n:n*n");
    let flags = ["--save=square", "--against=plain.py", "--takes=int(0..=50)"];
    thread.audit(&project, &flags).exits(1).complains("4 answers in solutions/square");
    std::fs::remove_file(project.path("plain.py")).unwrap();
    let tested = project.run(&["test", "--format=json"]).entries();
    let verdicts = Vec::from_iter(tested.iter().map(|entry| entry["verdict"].as_str().unwrap()));
    assert_eq!(verdicts, ["pass", "wrong-answer", "rule-violation", "pass"]);
    assert_eq!(
        project.run(&["leaderboard", "--format=json"]).json()["standings"][0]["author"],
        "user1"
    );
    thread.audit(&project, &[]).prints("the challenge is `square`");
}

#[test]
fn saving_replaces_nothing() {
    let (thread, project) = (Thread::new(SQUARES, []), Project::new());
    project.write("solutions/mine/101.py", "precious");
    thread.audit(&project, &["--save=mine"]).exits(2).complains("exists already");
    thread.audit(&project, &["--save=hex-knight"]).exits(2).complains("already a challenge");
    thread.audit(&project, &["--save=../out"]).exits(2).complains("cannot name a challenge");
    assert_eq!(project.read("solutions/mine/101.py"), "precious");
    assert!(!project.path("cases").exists());
}

#[test]
fn a_built_in_challenge_is_saved_under_another_name() {
    let project = Project::new();
    Thread { id: 116131, ..Thread::new("", []) }.audit(&project, &["--save=knight"]).exits(0);
    project.run(&["cases", "knight"]).exits(0);
}
