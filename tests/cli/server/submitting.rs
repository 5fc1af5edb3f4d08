//! From a submission to its verdict and its rank.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::{Server, contest, ranks};
use crate::leaderboard::sized;
use crate::support::{Project, assert_mentions, assert_verdict, checkout};

#[test]
fn entries_rank_by_score_and_then_by_who_was_first() {
    let project = contest("");
    let Some(server) = Server::start(&project) else { return };
    let [one, two, three] = ["one", "two", "three"].map(|name| server.join(name));
    assert_verdict(&server.judge(&two, "echo", &sized(20)), "pass");
    server.judge(&one, "echo", &sized(30));
    // Neither a date nor a name that an entry declares is believed.
    let declares = json!({"author": "two", "submitted": "1999-01-01", "claim": 20});
    let entry = json!({"challenge": "echo", "language": "shell", "source": sized(20), "declares": declares});
    server.verdict(&one, server.post(&one, "/api/submissions", entry).id());
    server.judge(&two, "echo", &sized(20));
    server.judge(&three, "echo", &sized(40));

    let wrong = server.judge(&three, "echo", "echo one;echo oops >&2");
    assert_verdict(&wrong, "wrong-answer");
    assert_eq!([&wrong["failure"]["input"], &wrong["failure"]["stderr"]], ["two words", "oops\n"]);
    let board = server.board();
    assert_eq!(ranks(&board), ["two 20 1", "one 20 1", "three 40 3"]);
    assert_eq!([&board["entries"][0]["submission"], &board["standings"][2]["points"]], [1, 500]);
}

#[test]
fn the_built_in_challenges_are_served_by_a_root_that_has_none() {
    let project = Project::new();
    let Some(server) = Server::start(&project) else { return };
    let token = server.join("sample");
    let read =
        |name: &str| std::fs::read_to_string(checkout("solutions/hex-knight").join(name)).unwrap();
    let judge = |source: String, declares: String| {
        let entry = json!({"challenge": "hex-knight", "language": "rust", "source": source, "declares": declares});
        server.verdict(&token, server.post(&token, "/api/submissions", entry).id())
    };
    assert_eq!(judge(read("closure.rs"), read("closure.rs.toml"))["proven"], true);
    assert_mentions(&judge("fn main(){nothing}".into(), String::new())["diagnostics"], "nothing");
    judge(read("forgets-missing-j.rs"), read("forgets-missing-j.rs.toml"));
    assert!(server.get(&token, "/challenges/hex-knight").text().contains("class=\"hexagons\""));
    // Its case file has dots where an entry gets spaces.
    assert!(server.get(&token, "/challenges/tic-tac-chec").text().contains("rkb \n    \n"));
}

#[test]
fn the_live_count_is_the_judges() {
    let project = contest("");
    let Some(server) = Server::start(&project) else { return };
    let token = server.join("sample");
    let sources: [(&[u8], bool, u64); 3] = [
        ("\u{feff}é😀\r\n:\n".as_bytes(), false, 8),
        (b"#\xff\0\n", false, 3),
        (b":\r\n", true, 3),
    ];
    for (source, raw, count) in sources {
        let entry = json!({
            "challenge": "echo", "language": "shell", "declares": {"raw": raw},
            "source_base64": BASE64_STANDARD.encode(source),
        });
        assert_eq!(server.post(&token, "/api/score", entry.clone()).json()["value"], count);
        let id = server.post(&token, "/api/submissions", entry).id();
        assert_eq!(server.verdict(&token, id)["score"]["value"], count);
        assert_eq!(server.get(&token, &format!("/submissions/{id}/source")).body, source);
    }
}

#[test]
fn what_cannot_be_an_entry_is_refused_with_the_cause() {
    let project = contest("");
    let Some(server) = Server::start(&project) else { return };
    let token = server.join("sample");
    let with = |key: &str, value: Value| {
        let mut entry = json!({"challenge": "echo", "language": "shell", "source": ":"});
        entry[key] = value;
        server.post(&token, "/api/submissions", entry)
    };
    with("challenge", json!("ecko")).refuses(404, "did you mean `echo`");
    with("challenge", json!("hex-knight")).refuses(404, "unknown challenge");
    with("language", json!("../shell")).refuses(400, "unknown language");
    with("language", json!("batch")).refuses(400, "does not run Batch");
    with("source", json!(null)).refuses(400, "either `source`");
    with("source", json!(7)).refuses(400, "not the JSON");
    with("source_base64", json!("Og==")).refuses(400, "either `source`");
    with("declares", json!({"flags": ["-c"]})).refuses(400, "flags");
    with("declares", json!({"footer": "cat"})).refuses(400, "takes no `footer`");
    with("declares", json!({"author": 5, "raw": true})).refuses(400, "`author`: invalid type");
    with("declares", json!("\nclam = 1")).refuses(400, "line 2: unknown key `clam`");
    with("declares", json!({"flags": [null]})).refuses(400, "declarations");
    with("declares", json!({"signature": format!("fn({})", "&[".repeat(1900))})).is(400);
    with("declares", json!(format!("a = {}", "[".repeat(4000)))).is(400);
    server.send("POST /api/accounts", &[], &"[".repeat(8000)).is(400);
    server.get(&token, "/api/submissions").refuses(405, "POST");
    for id in ["1", "-1", "x", "99999999999999999999"] {
        server.get(&token, &format!("/api/submissions/{id}")).refuses(404, "no such submission");
    }
    for path in ["/.golfcheck/contest.sqlite", "/challenges/..%2F..%2Fcontest.toml", "/cases/echo"]
    {
        server.get(&token, path).is(404);
    }
}

#[test]
fn http_is_read_in_its_usual_forms_and_no_other() {
    let project = contest("");
    let Some(server) = Server::start(&project) else { return };
    let post = |rest: &str| {
        server.raw(format!("POST /api/sessions HTTP/1.1\r\nConnection: close\r\n{rest}").as_bytes())
    };
    let chunks = "c\r\n{\"name\":\"a\",\r\nf\r\n\"password\":\"b\"}\r\n0\r\n\r\n";
    post(&format!("Transfer-Encoding: chunked\r\n\r\n{chunks}")).is(401);
    post(&format!("Transfer-Encoding: chunked\r\n\r\nffffffff\r\n{}", " ".repeat(9000))).is(413);
    // With both, the chunks count and the connection ends, so a proxy cannot be misled.
    let both = "POST /api/sessions HTTP/1.1\r\nTransfer-Encoding: chunked\r\nContent-Length: 0";
    server.raw(format!("{both}\r\n\r\n{chunks}").as_bytes()).is(401);
    post("Content-Length: +1\r\n\r\n").is(400);
    post(&format!("Padding: {}\r\n\r\n", "x".repeat(20_000))).is(431);
    server.raw(b"\x16\x03\x01 hello\n").is(400);
    assert_eq!(server.send("HEAD /", &[], "").is(200).body, b"");

    let twice = server.raw(b"GET /api/contest HTTP/1.1\r\n\r\nGET /join HTTP/1.0\r\n\r\n");
    assert!(twice.text().contains("Content-Type: text/html"));
    let known = format!("If-None-Match: {}", server.get("", "/").header("ETag"));
    server.send("GET /", &[&known], "").is(304);
}
