//! A renamed challenge keeps all that it had, and takes nothing of another's.

use std::fs;

use serde_json::json;

use super::{Server, contest, editor, ranks};
use crate::leaderboard::sized;
use crate::support::{Project, has};

fn move_folder(project: &Project, server: &Server, old: &str, new: &str) {
    let folder = |id| project.path(&format!("cases/{id}"));
    fs::rename(folder(old), folder(new)).unwrap();
    server.await_log(&format!("golfcheck contest rename {old} NEW"));
}

#[test]
fn submissions_go_to_no_other_challenge_and_a_rename_is_no_change() {
    let project = contest("");
    let Some(server) = Server::start(project.cases("other", &[("a", "a")])) else { return };
    server.judge(&server.join("sample"), "echo", &sized(20));
    project.run(&["contest", "end"]).exits(0);
    server.await_phase("over");
    move_folder(&project, &server, "echo", "parrot");
    let rename = |new| project.run(&["contest", "rename", "echo", new]);
    rename("other").exits(2).complains("another challenge");
    rename("hex-knight").exits(2).complains("unknown challenge");
    rename("parrot").exits(0);
    assert!(!project.run(&["contest", "export"]).exits(0).stderr.contains("have changed"));
    assert_eq!(server.get("", "/challenges/echo").is(307).header("location"), "/challenges/parrot");
}

#[test]
fn a_folder_with_a_built_in_name_is_renamed_as_any_other() {
    let project = contest("");
    project.write("cases/hex-knight/challenge.toml", "").cases("hex-knight", &[("a", "a")]);
    let Some(server) = Server::start(&project) else { return };
    let token = server.join("sample");
    server.judge(&token, "hex-knight", &sized(20));
    move_folder(&project, &server, "hex-knight", "knight");
    assert_eq!(ranks(&server.board()), ["sample 20 1"]);
    project.run(&["contest", "export"]).exits(0).complains("wrote 1 entry").complains("no folder");
    project.run(&["contest", "rename", "hex-knight", "knight"]).exits(0);
    assert_eq!(server.board()["entries"][0]["challenge"], "knight");
    assert_eq!(server.notices(&token), json!([]));
}

#[test]
fn an_open_editor_follows_a_rename_with_its_draft() {
    if !has("chromium") {
        return;
    }
    let project = contest("");
    let Some(server) = Server::start(&project) else { return };
    let (mut browser, token) = editor::open(&server, "echo");
    server.judge(&token, "echo", &sized(20));
    browser.fill("source", "my draft");
    move_folder(&project, &server, "echo", "parrot");
    browser.await_text("#unavailable:not([hidden])", "Your draft stays");
    browser.await_value("source", "my draft");
    project.run(&["contest", "rename", "echo", "parrot"]).exits(0);
    browser.await_text("h1", "parrot");
    browser.await_value("source", "my draft");
}
