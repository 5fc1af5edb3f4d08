//! Running an entry without submitting it.

use std::sync::mpsc;
use std::thread;

use serde_json::{Value, json};

use super::hosting::Reply;
use super::{SLOW, Server, UNHURRIED, contest, held_until, numbers};
use crate::support::{assert_mentions, assert_verdict, eventually, has};

const RIGHT: &str = "read a;echo $a";

/// Runs a shell source, unless `more` names another language.
fn run(server: &Server, token: &str, challenge: &str, source: &str, more: Value) -> Reply {
    let mut body = json!({"challenge": challenge, "language": "shell", "source": source});
    body.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    server.post(token, "/api/runs?html", body)
}

#[test]
fn a_run_shows_all_that_the_entry_did_and_leaves_nothing_behind() {
    let project = contest("[limits]\ncpu-seconds = 0.3");
    let Some(server) = Server::start(&project) else { return };
    let token = server.join("sample");
    let run = |source: &str, more| run(&server, &token, "echo", source, more).is(200).json();

    let own = run("read a;echo $a$a;echo oops >&2;exit 3", json!({"input": "<é>"}));
    assert_eq!([&own["received"], &own["output"], &own["stderr"]], ["<é>\n", "<é><é>\n", "oops\n"]);
    assert_mentions(&own["reason"], "3");
    assert!(own["entry"].is_null() && !own["html"].as_str().unwrap().contains("<é>"));
    let with_arguments = json!({"input": "a b", "declares": {"input": "args"}});
    assert_eq!(run("echo $2", with_arguments)["received"], r#"["a", "b"]"#);
    assert_eq!(run(RIGHT, json!({"input": "z\u{fdd0}"}))["received"], "z\u{fdd0}");
    let flood = run("printf %070000d 0", json!({"input": ""}));
    assert_eq!((flood["output"].as_str().unwrap().len(), &flood["cut"]), (64 << 10, &json!(true)));

    let passed = &run(RIGHT, json!({}))["entry"];
    assert_eq!((&passed["verdict"], &passed["cases_run"]), (&json!("pass"), &json!(2)));
    assert_eq!(run("echo one", json!({}))["entry"]["failure"]["input"], "two words");
    assert_verdict(&run(SLOW, json!({}))["entry"], "timeout");
    assert_verdict(&run("echo no", json!({"declares": "claim = 1"}))["entry"], "rule-violation");
    assert_eq!(run("echo no", json!({"input": "one"}))["output"], "no\n");

    assert_eq!(server.board()["entries"], json!([]));
    server.get(&token, "/api/submissions/1").is(404);
    assert!(!project.outside("data/counterexamples").exists());
}

#[test]
fn a_run_meets_nothing_secret() {
    let project = numbers("takes = 'int(0..=99999999)'\nvalidator = 'valid.sh'");
    project.write("cases/same/same.sh", "read a;echo $((a+1000))");
    project.write("cases/same/valid.sh", "read a;[ $a != 5 ]||{ echo private >&2;exit 1; }");
    let hidden = "[[case]]\nhidden = true\ninput = '7654321'\noutput = '7655321'\n";
    project.write(
        "cases/same/examples.toml",
        format!("{hidden}[[case]]\ninput = '1'\noutput = '1001'"),
    );
    let Some(server) = Server::start(&project) else { return };
    let token = server.join("sample");
    let run = |source: &str, more| run(&server, &token, "same", source, more).is(200);

    let entry = run("echo 1001", json!({})).json()["entry"].take();
    assert_eq!((&entry["verdict"], &entry["cases_run"]), (&json!("pass"), &json!(1)));
    assert!(entry["seed"].is_null() && entry["proven"] == false);
    assert!(!run("read a;echo $a;echo $a >&2", json!({})).text().contains("765"));

    // Neither a hidden case, nor the reference, nor the validator answers an author's own input.
    for input in ["7654321", "2234", "5"] {
        let said = run("echo 0", json!({"input": input})).text();
        assert!(said.contains("not judged"), "{said}");
        assert!(["7655321", "3234", "private"].iter().all(|secret| !said.contains(secret)));
    }
    let reading = format!("read a<'{}';echo $a", project.path("cases/same/same.sh").display());
    assert_eq!(run(&reading, json!({"input": "1"})).json()["output"], "\n");
}

#[test]
fn a_function_gets_its_values_in_the_convention_that_the_examples_show() {
    if !has("python3") {
        return;
    }
    let project = contest("takes = 'text, int(0..=9)'\ngives = 'text'");
    project.cases("echo", &[(r#""ab", 2"#, r#""b""#), (r#""xyz", 1"#, r#""x""#)]);
    let Some(server) = Server::start(&project) else { return };
    let token = server.join("sample");
    let run = |source: &str, input: &str| {
        run(&server, &token, "echo", source, json!({"language": "python", "input": input}))
    };
    let called = run("lambda n,s:s[n-1]", r#""golf", 3"#).is(200).json();
    assert_eq!((&called["received"], &called["returned"]), (&json!(r#"3, "golf""#), &json!(true)));
    assert_eq!(run("print(input())", "golf\n3").is(200).json()["received"], "golf\n3\n");
    let broken = run("print(", r#""golf", 3"#).is(200).json();
    assert_verdict(&broken["entry"], "compile-error");
    assert_mentions(&broken["stderr"], "never closed");
    run("print()", r#""golf", 10"#).refuses(400, "input: ");
}

#[test]
fn a_sites_examples_are_as_each_language_gets_them() {
    if !has("gawk") {
        return;
    }
    let project = contest("site = 'code.golf'");
    project.write("cases/echo/examples.toml", "[[case]]\nargs = ['a', 'b']\noutput = \"a\\nb\"");
    project.write("cases/many/challenge.toml", "site = 'code.golf'\n[together]");
    project.write("cases/many/examples.toml", "[[case]]\nargs = ['a']\noutput = 'a'");
    let Some(server) = Server::start(&project) else { return };
    let page = |language| server.get("", &format!("/challenges/echo?language={language}")).text();
    assert!(page("shell").contains("<samp>a</samp><samp>b</samp>"));
    assert!(page("awk").contains(r"<samp>a\x00b\x00</samp>"));
    let token = server.join("sample");
    let run = |more| run(&server, &token, "many", "echo $1", more).is(200).json();
    assert_verdict(&run(json!({}))["entry"], "pass");
    assert_eq!(run(json!({"input": r#"["my own"]"#}))["output"], "my own\n");
}

#[test]
fn a_run_is_refused_as_a_submission_is_but_works_after_the_end() {
    let project = contest("");
    project
        .write("cases/secret/examples.toml", "[[case]]\nhidden = true\ninput = 'a'\noutput = 'b'");
    let Some(server) = Server::start(&project) else { return };
    let token = server.join("sample");
    let echo = |more| run(&server, &token, "echo", RIGHT, more);
    run(&server, "", "echo", RIGHT, json!({})).is(401);
    run(&server, &token, "secret", RIGHT, json!({})).refuses(400, "no examples");
    run(&server, &token, "secret", RIGHT, json!({"input": "a"})).is(200);
    echo(json!({"input": "a".repeat((64 << 10) + 1)})).refuses(413, "64 KiB");
    echo(json!({"input": 1})).is(400);
    echo(json!({"input": "\0", "declares": {"input": "args"}})).refuses(400, "NUL");
    echo(json!({"declares": {"footer": "x"}})).refuses(400, "footer");
    echo(json!({"declares": {"answer": "returned"}})).refuses(400, "for a function");

    project.run(&["contest", "end"]).exits(0);
    server.await_phase("over");
    assert_verdict(&echo(json!({})).is(200).json()["entry"], "pass");
    project.run(&["contest", "disqualify", "--author=sample"]).exits(0);
    echo(json!({})).refuses(403, "disqualified");
}

#[test]
fn a_flood_of_runs_is_slowed_down() {
    let project = contest("");
    let Some(server) = Server::start(&project) else { return };
    let [eager, other] = ["eager", "other"].map(|name| server.join(name));
    // A false claim is found out without starting a process.
    let run = |token: &str| run(&server, token, "echo", "", json!({"declares": "claim = 1"}));
    let mut replies = (0..2000).map(|number| (number, run(&eager)));
    let (allowed, refused) = replies.find(|(_, reply)| reply.status != 200).unwrap();
    refused.refuses(429, "too many runs");
    assert!(allowed >= 120);
    run(&other).is(200);
}

#[test]
fn runs_take_their_authors_turns_and_only_four_may_wait() {
    let project = contest(UNHURRIED);
    let serve = project.command(["serve", "--listen=127.0.0.1:0", "--jobs=1"]);
    let Some(server) = Server::with(&project, serve) else { return };
    let [eager, other] = ["eager", "other"].map(|name| server.join(name));
    let (held, (sender, replies)) = (held_until(&project, "go"), mpsc::channel());
    thread::scope(|scope| {
        for _ in 0..5 {
            scope.spawn(|| sender.send(run(&server, &eager, "echo", &held, json!({}))));
        }
        let refused = replies.recv().unwrap();
        let id = server.submit(&other, "echo", RIGHT);
        let is_next = eventually(|| server.status(&other, id)["place"] == 1);
        project.write("go", "");
        refused.refuses(429, "4 runs in the queue");
        assert!(is_next);
    });
    assert_eq!(Vec::from_iter(replies.try_iter().map(|reply| reply.status)), [200; 4]);
}
