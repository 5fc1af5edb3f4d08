//! A whole contest in a real browser.

use serde_json::json;

use super::{PASSWORD, SLOW, Server, contest};
use crate::browser::Browser;
use crate::leaderboard::{SHELLS, sized};
use crate::support::has;

const NAME: &str = "<b>sample</b>\"'&";

fn join(browser: &mut Browser) {
    browser.click("#enter a");
    browser.await_text("#login h1", "Join");
    for text in [NAME, PASSWORD, "bogey"] {
        browser.type_in(text);
        browser.press("Tab");
    }
    browser.press("Enter");
    browser.await_text(".problem", "not the join code");
    browser.fill("join_code", "birdie");
    browser.press("Enter");
    browser.await_text(".top bdi", NAME);
}

fn submit(browser: &mut Browser) {
    browser.press("Escape");
    browser.tab_to("#submit");
    browser.press("Enter");
}

#[test]
fn from_sign_up_to_open_sources_with_a_kill_in_the_middle() {
    if !has("chromium") {
        return;
    }
    let project =
        contest("title = 'Parrot'\nstatement = 'Say it **again**.'\n[limits]\ncpu-seconds = 1");
    let settings = "title = 'Winter'\njoin-code = 'birdie'\n";
    project.write("contest.toml", format!("{settings}starts = 2999-01-01"));
    let Some(server) = Server::start(&project) else { return };
    let mut browser = Browser::visit(&server.url("/"), true);
    join(&mut browser);
    assert!(browser.visible(".challenges a").is_empty());

    project.write("contest.toml", settings);
    browser.await_text(".challenges a", "Parrot");
    browser.click(".challenges a");
    browser.await_text("#rules strong", "again");
    assert_eq!(browser.visible(".examples samp"), ["one", "one", "two words", "two words"]);

    // An upload is counted and sent as its bytes, and is a draft like any other.
    project.write("a.sh", b"echo one;echo oops >&2 #\xff\r\n");
    browser.upload(&project.path("a.sh"));
    browser.await_text("output", "25 bytes");
    browser.go(&server.url("/challenges/echo"));
    browser.await_text("output", "25 bytes");
    assert_eq!(browser.evaluate("document.querySelector('select').value"), "shell");
    assert!(browser.visible("#rules [data-language] dt").is_empty());
    submit(&mut browser);
    browser.await_text("#verdict .tag", "wrong answer");
    assert_eq!(browser.visible("#verdict samp"), ["two words", "two words", "one", "oops"]);

    browser.await_true("!document.querySelector('#held').hidden");
    browser.click("#held button");
    browser.fill("source", SLOW);
    submit(&mut browser);
    browser.await_text("#verdict small", "no. 2");
    let server = server.restart(&project);
    browser.await_text("#verdict .tag", "timeout");

    browser.fill("source", &(sized(28) + "é\n"));
    browser.await_text("output", "30 bytes");
    submit(&mut browser);
    browser.await_text("#best", "30 bytes in Shell, which is 1st");
    let rival = json!({"name": "rival", "password": PASSWORD, "join_code": "birdie"});
    let rival = server.post("", "/api/accounts", rival).token();
    server.judge(&rival, "echo", &(sized(18) + "¤"));
    browser.await_text("#best", "10 bytes behind");
    assert_eq!(browser.visible("#history .tag"), ["pass", "timeout", "wrong answer"]);
    assert_eq!(browser.visible("#ranking .who > bdi"), ["rival", NAME]);
    assert_eq!(browser.evaluate("document.documentElement.outerHTML.includes('¤')"), false);
    browser.assert_fits_every_screen();

    browser.click(".home");
    browser.await_text("#standings", "rival");
    assert_eq!(browser.visible("tr.own th > bdi, li.own .who > bdi"), [NAME, NAME]);
    project.run(&["contest", "end"]).exits(0);
    browser.await_text(".lead", "every source is open");
    browser.click("summary.row");
    assert_eq!(browser.visible(".source"), [sized(18) + "¤"]);
    project.run(&["contest", "disqualify", "--entry=3"]).exits(0);
    browser.await_true("document.querySelectorAll('#standings tbody tr').length == 1");
    assert_eq!(browser.visible(".source").len(), 1, "an update closed a fold");
    browser.assert_fits_every_screen();

    browser.click("#log-out");
    browser.await_text(".top", "Log in");
    let has_draft = "JSON.stringify([localStorage, sessionStorage]).includes('echo')";
    assert_eq!(browser.evaluate(has_draft), false);
    let requests = browser.events("Network.requestWillBeSent", "/request/url");
    let is_local = |url: &str| url.starts_with(&server.url("/")) || url == "data:,";
    assert!(requests.iter().all(|url| is_local(url.as_str().unwrap())), "{requests:?}");
    browser.assert_no_complaints();
}

#[test]
fn an_open_editor_follows_the_rules_and_reads_a_code_page() {
    if !has("chromium") {
        return;
    }
    let project = contest("");
    let page =
        String::from_iter((0..256).map(|byte| format!("\\u{:04x}", byte + byte / 128 * 0x380)));
    let paged = format!("[paged]\nextensions = ['pg']\ncode-page = \"{page}\"\ntool = ['/bin/sh']");
    let run = "run = ['{tool}', '{source}']";
    project.write("languages.toml", format!("{SHELLS}\n{paged}\n{run}"));
    let Some(server) = Server::start(&project) else { return };
    let (mut browser, _) = super::editor::open(&server, "echo");

    browser.upload(&project.write("a.pg", b"#\xb0\xb1").path("a.pg"));
    browser.await_true(
        "(box => box.value == '#аб' && !box.readOnly)(document.querySelector('textarea'))",
    );
    browser.await_text("output", "3 bytes");

    // The palette is one stop for Tab, and has what a keyboard lacks.
    assert_eq!(browser.visible("#palette button").len(), 256 - 95 - 2);
    browser.press("Escape");
    browser.tab_to("#palette button");
    browser.press("ArrowRight");
    browser.press("Enter");
    browser.await_text("#invisible-notes", "U+0001");
    browser.click("#palette [value=в]");
    browser.await_text("#mirror", "в");
    browser.await_text("output", "5 bytes");
    browser.assert_fits_every_screen();

    project.write("cases/echo/challenge.toml", "score = 'chars'");
    browser.await_text("output", "5 characters");
    project.write("contest.toml", "challenges = ['hex-knight']");
    browser.await_true("!document.getElementById('unavailable').hidden");
    browser.await_text("#mirror", "в");
}
