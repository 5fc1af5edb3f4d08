//! Golfing on a challenge's page, in a real browser.

use serde_json::json;

use super::{PASSWORD, Server, UNHURRIED, contest, held_until};
use crate::browser::Browser;
use crate::support::{Project, has};

const RIGHT: &str = "read a;echo $a";

/// A browser on a challenge's page, logged in to a new account, with that account's token.
pub fn open(server: &Server, challenge: &str) -> (Browser, String) {
    let token = server.join("sample");
    let mut browser = Browser::visit(&server.url("/login"), true);
    browser.fill("name", "sample");
    browser.fill("password", PASSWORD);
    browser.press("Enter");
    browser.await_text("#reader", "sample");
    browser.go(&server.url(&format!("/challenges/{challenge}")));
    (browser, token)
}

fn choose(browser: &mut Browser, language: &str) {
    browser.evaluate(&format!(
        "(it => (it.value = '{language}', it.dispatchEvent(new Event('change'))))\
         (document.querySelector('select'))"
    ));
}

/// Whether the characters of a text on one line stand from left to right.
fn is_in_order(browser: &mut Browser, selector: &str) -> bool {
    let check = "within => {
        const lefts = [], walker = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
        for (let text; text = walker.nextNode(); ) {
            let at = 0;
            for (const character of text.data) {
                const range = new Range();
                range.setStart(text, at);
                range.setEnd(text, at += character.length);
                lefts.push(range.getBoundingClientRect().left);
            }
        }
        return lefts.length > 1 && lefts.every((left, at) => at == 0 || left > lefts[at - 1]);
    }";
    browser.evaluate(&format!("({check})(document.querySelector('{selector}'))")) == true
}

#[test]
fn by_keyboard_the_editor_types_shows_and_runs_exactly_what_is_meant() {
    if !has("chromium") || !has("python3") {
        return;
    }
    let project = contest("");
    project.write("cases/say/challenge.toml", "takes = 'text, list(int)'\ngives = 'text'");
    project.cases("say", &[(r#""a b", [1, 2]"#, r#""a b""#)]);
    let Some(server) = Server::start(&project) else { return };
    let (mut browser, token) = open(&server, "say");
    browser.await_value("language", "python");

    examples_follow_the_declarations(&mut browser);
    runs_need_no_mouse(&mut browser);
    tab_types_until_escape(&mut browser);

    let source = "echo אב 12 גד\u{202e}xy\u{200b}\rz";
    browser.fill("source", source);
    browser.await_text("output", &format!("{} bytes", source.len()));
    browser.await_text("#invisible-notes", "3 invisible characters: U+202E right-to-left override");
    assert_eq!(browser.visible("#mirror .invisible").len(), 3);
    assert!(is_in_order(&mut browser, "#mirror"));
    for key in ["Ctrl+a", "Ctrl+c", "Backspace", "Ctrl+v", "Escape"] {
        browser.press(key);
    }
    browser.tab_to("#submit");
    browser.press("Enter");
    browser.await_text("#verdict .tag", "wrong answer");
    assert_eq!(server.get(&token, "/submissions/1/source").text(), source);
    browser.go(&server.url("/submissions/1"));
    assert!(is_in_order(&mut browser, ".source"));
    browser.assert_no_complaints();
}

fn examples_follow_the_declarations(browser: &mut Browser) {
    assert_eq!(browser.visible(".examples samp"), ["a b\n[1, 2]", "a b"]);
    choose(browser, "shell");
    browser.click("#declarations summary");
    browser.fill("declares", "input = 'args'\nlists = 'words'");
    browser.await_text(".examples th", "command-line arguments");
    assert_eq!(browser.visible(".examples samp"), ["a b", "1 2", "a b"]);
    browser.press("Ctrl+a");
    browser.press("Backspace");
    browser.await_text(".examples th", "standard input");
}

fn runs_need_no_mouse(browser: &mut Browser) {
    browser.fill("source", &format!("echo;{RIGHT}"));
    browser.press("Ctrl+Enter");
    browser.await_text("#run-result .tag", "wrong answer");
    let rows = "[...document.querySelectorAll('#run-result [data-blank]')]
        .map(it => it.textContent || getComputedStyle(it, '::after').content)";
    assert_eq!(browser.evaluate(rows), json!(["\"(an extra blank line)\"", "a b"]));
    assert_eq!(browser.visible("#run-result .run samp"), ["a b\n[1, 2]", "\na b"]);

    browser.fill("source", &format!("{RIGHT};echo '<b>note' >&2"));
    browser.press("Ctrl+Enter");
    browser.await_text("#run-result .tag", "passes 1 example");
    browser.click("[name=own]");
    browser.fill("input", "<i>mine, [");
    browser.press("Ctrl+Enter");
    browser.await_text(".problem", "input: ");
    browser.fill("input", "<i>mine\n[3]");
    browser.press("Ctrl+Enter");
    browser.await_text("#run-result", "one input");
    assert_eq!(browser.visible("#run-result samp"), ["<i>mine\n[3]", "<i>mine", "<b>note"]);
    browser.click(".try");
    browser.await_text("#run-result .tag", "right");
    assert!(browser.visible("#history li").is_empty());
}

fn tab_types_until_escape(browser: &mut Browser) {
    browser.fill("source", "a\nb");
    browser.press("Tab");
    browser.await_value("source", "a\nb\t");
    browser.press("Ctrl+a");
    browser.press("Tab");
    browser.await_value("source", "\ta\n\tb\t");
    browser.press("Ctrl+z");
    browser.await_value("source", "a\nb\t");
    browser.press("Escape");
    browser.press("Tab");
    assert_eq!(browser.evaluate("document.activeElement.id"), "run");
}

#[test]
fn nothing_typed_is_lost() {
    if !has("chromium") {
        return;
    }
    let project = contest("");
    let Some(server) = Server::start(&project) else { return };
    let (mut browser, token) = open(&server, "echo");
    let page = server.url("/challenges/echo");
    let of_release_0_1 = json!({"language": "other", "source": "old", "declares": "raw = true"});
    let key = json!(r#"draft ["sample","echo"]"#);
    browser.evaluate(&format!("localStorage[{key}] = JSON.stringify({of_release_0_1})"));
    browser.go(&page);
    browser.await_value("source", "old");

    choose(&mut browser, "shell");
    browser.await_value("declares", "");
    browser.fill("source", "typed");
    browser.go(&page);
    browser.await_value("language", "shell");
    choose(&mut browser, "other");
    browser.await_value("source", "old");
    browser.await_value("declares", "raw = true");

    an_upload_asks_first(&mut browser, &project);
    a_second_tab_keeps_to_itself(&mut browser, &page);

    let sent = json!({"challenge": "echo", "language": "other", "source": RIGHT, "declares": "claim = 14"});
    server.post(&token, "/api/submissions", sent).id();
    browser.await_text("#history", "no. 1");
    browser.click("#history .load");
    browser.await_value("source", RIGHT);
    browser.await_value("language", "other");
    browser.await_value("declares", "claim = 14");
    assert_eq!(browser.visible("#earlier summary").len(), 1);
    browser.click("#earlier button");
    browser.await_value("source", "old");
    browser.assert_no_complaints();
}

#[test]
fn typing_outlasts_a_slow_script_a_reload_and_its_language() {
    if !has("chromium") {
        return;
    }
    let project = contest("");
    let Some(server) = Server::start(&project) else { return };
    let (mut browser, _) = open(&server, "echo");
    choose(&mut browser, "shell");
    browser.fill("source", "in shell");

    // The document is parsed, and so can be typed in, before its modules run.
    let types_early = "document.addEventListener('readystatechange', () => {
        document.querySelector('select').value = 'other';
        document.querySelector('[name=source]').value = 'early';
    }, { once: true })";
    let added =
        browser.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": types_early}));
    browser.go(&server.url("/challenges/echo"));
    browser.call("Page.removeScriptToEvaluateOnNewDocument", added);
    browser.await_value("source", "early");

    browser.press("Ctrl+a");
    project.write("contest.toml", "languages = ['other']");
    browser.await_text("#earlier", "in shell");
    browser.type_in("later");
    browser.await_value("source", "later");
    browser.assert_no_complaints();
}

fn an_upload_asks_first(browser: &mut Browser, project: &Project) {
    let file = project.write("a.sh", "uploaded\n").path("a.sh");
    browser.upload(&file);
    browser.await_text("dialog[open]", "Replace your draft in Shell with a.sh?");
    browser.press("Enter");
    browser.await_true("!document.querySelector('dialog').open");
    choose(browser, "shell");
    browser.await_value("source", "typed");

    browser.upload(&file);
    browser.await_true("document.querySelector('dialog').open");
    browser.tab_to("[value=replace]");
    browser.press("Enter");
    browser.await_value("source", "uploaded");
    browser.click("#draft-note button");
    browser.await_value("source", "typed");
}

fn a_second_tab_keeps_to_itself(browser: &mut Browser, page: &str) {
    let first = browser.open_tab(page, true);
    browser.await_value("source", "typed");
    browser.fill("source", "second");
    let second = browser.turn_to(first);
    browser.await_true("!document.querySelector('#other-tab').hidden");
    browser.go(page);
    browser.await_value("source", "typed");
    browser.fill("source", "first");
    browser.await_text("#earlier", "second");

    let first = browser.turn_to(second);
    browser.await_true("!document.querySelector('#other-tab').hidden");
    browser.await_value("source", "second");
    browser.click("#other-tab button");
    browser.await_value("source", "first");
    browser.turn_to(first);
}

#[test]
fn on_a_phone_a_wait_shows_its_place_and_the_report_comes_into_view() {
    if !has("chromium") {
        return;
    }
    let project = contest(UNHURRIED);
    let serve = project.command(["serve", "--listen=127.0.0.1:0", "--jobs=1"]);
    let Some(server) = Server::with(&project, serve) else { return };
    let (mut browser, _) = open(&server, "echo");
    browser.become_phone();
    choose(&mut browser, "shell");
    browser.fill("source", RIGHT);
    assert_eq!(browser.visible("#tab-key").len(), 1);
    browser.click("#tab-key");
    browser.await_value("source", &format!("{RIGHT}\t"));

    server.submit(&server.join("slow"), "echo", &held_until(&project, "go"));
    server.submit(&server.join("earlier"), "echo", RIGHT);
    browser.click("#submit");
    browser.click("#submit");
    browser.await_text("#verdict .tag", "2nd in the queue");
    browser.await_true("document.querySelector('#submit').ariaDisabled == 'false'");
    browser.click("#submit");
    browser.click("#run");
    browser.await_text("#run-place", "3rd in the queue");
    browser.evaluate("scrollTo(0, 0)");
    project.write("go", "");
    browser.await_text("#run-result .tag", "passes 2 examples");
    browser.await_text("#verdict .tag", "pass");
    assert_eq!(browser.visible("#history .tag"), ["pass"]);

    browser.fill("source", "echo no");
    browser.evaluate("scrollTo(0, 0)");
    browser.click("#submit");
    browser.await_text("#verdict .tag", "wrong answer");
    browser.await_in_view("#verdict");
    let is_light_on_dark =
        "['color', 'backgroundColor'].map(it => getComputedStyle(document.body)[it]
        .match(/\\d+/)[0] > 128)";
    assert_eq!(browser.evaluate(is_light_on_dark), json!([true, false]));
    browser.assert_fits_every_screen();

    project.run(&["contest", "end"]).exits(0);
    browser.await_text(".lead", "every source is open");
    assert!(browser.visible("#submit").is_empty());
    browser.click("#run");
    browser.await_text("#run-result .tag", "wrong answer");
    browser.await_in_view("#run-result");
    browser.assert_no_complaints();
}
