//! What nobody may see yet, or ever: sources, challenges, hidden cases, the seed and the database.

use serde_json::json;

use super::{Server, contest, numbers, ranks};
use crate::leaderboard::{SHELLS, sized};
use crate::support::{Ran, assert_verdict, eventually, has};

/// Every page and every answer that this visitor can get of the first few submissions.
fn all_seen(server: &Server, token: &str, challenge: &str) -> String {
    let fixed =
        ["/", "/join", "/submissions", "/api/leaderboard", "/api/contest"].map(str::to_owned);
    let each = (1..6).flat_map(|id| {
        [
            format!("/api/submissions/{id}"),
            format!("/submissions/{id}"),
            format!("/submissions/{id}/source"),
        ]
    });
    let paths = fixed.into_iter().chain(each).chain([format!("/challenges/{challenge}")]);
    paths.map(|path| server.get(token, &path).text()).collect()
}

#[test]
fn challenges_open_at_the_start_and_sources_at_the_end() {
    let project = contest("title = 'Parrot'\nscore = 'x'");
    project.write("contest.toml", "starts = 2999-01-01T00:00:00Z");
    let Some(server) = Server::start(&project) else { return };
    let [author, rival] = ["one", "two"].map(|name| server.join(name));
    let seen = all_seen(&server, &author, "other");
    assert!(!seen.contains("Parrot") && !seen.contains("echo") && !seen.contains("two words"));
    server.offer(&author, "echo", ":").refuses(403, "not started");
    server.get("", "/challenges/echo").is(403);

    let now = chrono::Utc::now().to_rfc3339();
    project.write("contest.toml", format!("starts = {now}\nends = '2999-01-01T12:00:00+01:00'"));
    server.await_phase("open");
    assert_eq!(server.get("", "/api/contest").json()["ends"], "2999-01-01T11:00:00+00:00");
    for source in [sized(18) + "¤superseded¤", sized(18) + "¤best", "echo ¤wrong;echo ¤ >&2".into()]
    {
        server.judge(&author, "echo", &source);
    }
    assert_eq!(ranks(&server.board()).len(), 1);
    let words = ["¤superseded", "¤best", "¤wrong"];
    assert!(words.iter().all(|word| all_seen(&server, &author, "echo").contains(word)));
    for token in [&rival, ""] {
        let seen = all_seen(&server, token, "echo");
        assert!(seen.contains("two words") && !seen.contains('¤') && !seen.contains("base64,"));
    }

    project.run(&["contest", "end"]).exits(0);
    server.await_phase("over");
    server.offer(&author, "echo", ":").refuses(403, "is over");
    let seen = all_seen(&server, "", "echo");
    assert!(words.iter().all(|word| seen.contains(word)));
    assert!(server.get("", "/").text().contains("¤best"));
}

#[test]
fn a_case_that_can_be_shown_fails_before_a_hidden_one() {
    let project = contest("");
    let cases = "[[case]]\ninput = 'zebra'\noutput = 'zebra'\nhidden = true\n\
        [[case]]\ninput = 'open'\noutput = 'open'";
    project.write("cases/echo/examples.toml", cases);
    let Some(server) = Server::start(&project) else { return };
    let entry = server.judge(&server.join("sample"), "echo", "echo no");
    assert_eq!(entry["failure"]["input"], "open");
}

#[test]
fn a_hidden_case_is_never_shown_nor_what_was_printed_on_it() {
    let project = contest("");
    let case = "hidden = true\n[[case]]\nname = 'zebra'\ninput = 'zebra'\noutput = 'zebra'";
    project.write("cases/echo/more.toml", case);
    let Some(server) = Server::start(&project) else { return };
    let token = server.join("sample");
    let tells = "read a;case $a in z*)echo $a$a;echo $a >&2;exit 77;esac;echo $a";
    let entry = server.judge(&token, "echo", tells);
    assert_verdict(&entry, "runtime-error");
    assert_eq!(
        [&entry["reason"], &entry["failure"]],
        [&json!("it fails on a hidden case"), &json!(null)]
    );
    if has("python3") {
        // One tells the hidden case on a later call, and one prints all that its driver holds.
        let keeps = "def f(a,kept=[]):\n if a[0]=='z':kept+=[a];return a\n return kept or a";
        let peeks = "import sys\ndef f(a):\n at=sys._getframe()\n while at:=at.f_back:print(re(at))\n\
            re=lambda at:[v for v in at.f_locals.values() if 'ZEBRA' in str(v).upper()]";
        for source in [keeps, peeks] {
            let entry = json!({"challenge": "echo", "language": "python", "source": source, "declares": {"function": "f"}});
            let id = server.post(&token, "/api/submissions", entry).id();
            assert_verdict(&server.verdict(&token, id), "wrong-answer");
        }
    }
    project.run(&["contest", "end"]).exits(0);
    server.await_phase("over");
    let seen = all_seen(&server, &token, "echo");
    assert!(!seen.contains("zebra") && !seen.contains("status 77") && !seen.contains("more.toml"));
}

#[test]
fn a_wrong_case_file_tells_only_the_organiser_of_its_hidden_case() {
    let project = numbers("takes = 'int(1..=3)'");
    let Some(server) = Server::start(&project) else { return };
    let token = server.join("sample");
    project.write("cases/same/more.toml", "[[case]]\nhidden = true\ninput = '2'\noutput = '31337'");
    assert!(eventually(|| server.log().contains("`same` stays as it was")), "{}", server.log());
    assert_verdict(&server.judge(&token, "same", "read a;echo $a"), "pass");
    assert!(!all_seen(&server, &token, "same").contains("31337"));
}

#[test]
fn the_seed_is_the_contests_own_and_is_told_only_at_the_end() {
    let seeds = [(); 2].map(|()| {
        let project = numbers("takes = 'int(1..=1000000000000)'\ngenerated = 20");
        let server = Server::start(&project)?;
        let token = server.join("sample");
        let passed = server.judge(&token, "same", "read a;echo $a");
        assert!(
            passed["evidence"].as_str().unwrap().ends_with(" cases") && passed["seed"].is_null()
        );
        let failed = server.judge(&token, "same", "read a;echo $((a%1000))");
        assert!(failed["failure"]["origin"].as_str().unwrap().starts_with("a generated case"));
        let seen = all_seen(&server, &token, "same");
        project.run(&["contest", "end"]).exits(0);
        server.await_phase("over");
        let seed = server.board()["seed"].as_u64().unwrap();
        assert!(!seen.contains(&seed.to_string()));
        Some(seed)
    });
    assert!(seeds[0].is_none() || seeds[0] != seeds[1]);
}

#[test]
fn no_entry_can_read_the_database() {
    let project = contest("");
    let Some(mut server) = Server::start(&project) else { return };
    let (token, path) = (server.join("sample"), project.path(".golfcheck/contest.sqlite"));
    let entry = server.judge(&token, "echo", &format!("read a <'{}';echo $a", path.display()));
    assert!(entry["failure"]["stderr"].as_str().unwrap().contains("denied"), "{entry:#}");
    let source = format!("fn main(){{print!(\"{{:?}}\",&include_bytes!({path:?})[..6])}}");
    let entry = json!({"challenge": "echo", "language": "rust", "source": source});
    let id = server.post(&token, "/api/submissions", entry).id();
    assert_verdict(&server.verdict(&token, id), "compile-error");

    server.kill();
    project.write("languages.toml", format!("{SHELLS}read = [{:?}]", project.path("")));
    project
        .run(&["serve", "--listen=127.0.0.1:0"])
        .exits(2)
        .complains("Other entries could read this");
}

#[test]
fn it_does_not_start_without_the_whole_sandbox() {
    let project = contest("");
    for flag in ["--sandbox=auto", "--sandbox=off", "--jobs=1"] {
        let mut command = project.command(["serve", "--listen=127.0.0.1:0", flag]);
        Ran::of(command.env("GOLFCHECK_LANDLOCK_ABI", "0"))
            .exits(2)
            .complains("needs the complete sandbox");
    }
    assert!(!project.path(".golfcheck").exists());
    project.run(&["serve", "--help"]).prints("127.0.0.1:8080]");
}
