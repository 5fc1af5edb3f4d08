//! Contestants hear of what changes under them.

use serde_json::{Value, json};

use super::{PASSWORD, Server, contest, ranks};
use crate::leaderboard::sized;
use crate::support::{Project, Ran, assert_mentions, eventually};

fn kinds(notices: &Value) -> Vec<&str> {
    notices.as_array().unwrap().iter().map(|notice| notice["kind"].as_str().unwrap()).collect()
}

#[test]
fn a_change_is_told_to_all_and_a_lost_rank_to_its_author() {
    let (project, home) = (contest(""), Project::new());
    project.cases("echo", &[("a", "a")]).cases("other", &[("a", "a")]);
    let Some(server) = Server::start(&project) else { return };
    let [one, two] = ["one", "two"].map(|name| server.join(name));
    server.judge(&one, "echo", "echo a");
    server.judge(&two, "echo", &sized(20));
    let server = server.restart(&project);
    assert_eq!(server.notices(&one), json!([]));

    project.cases("echo", &[("a", "a"), ("b", "b")]);
    server.await_ranks(&["two 20 1"]);
    assert_eq!(kinds(&server.notices(&one)), ["unranked", "changed"]);
    assert_eq!([&two[..], ""].map(|token| kinds(&server.notices(token)) == ["changed"]), [true; 2]);

    let submit = |name: &str| {
        let mut command = home.write(name, sized(30)).command([
            "submit",
            name,
            "--name=one",
            "--to",
            &server.url(""),
        ]);
        Ran::of(command.env("GOLFCHECK_PASSWORD", PASSWORD)).exits(0)
    };
    let lost = "echo: submission 1 was judged again, and has lost its rank: wrong answer";
    let is_shown =
        |token: &str, path: &str, words: &str| server.get(token, path).text().contains(words);
    assert!(is_shown(&one, "/", lost) && !is_shown(&two, "/", lost));
    assert!(is_shown(&two, "/challenges/echo", "echo: the challenge has changed"));
    submit("other.sh").complains(lost);
    assert_eq!(submit("other.sh").stderr, "");
    submit("echo.sh").complains("notice: echo: the challenge has changed");
    assert_eq!(submit("echo.sh").stderr, "");

    project.write("contest.toml", "challenges = ['echo']");
    server.await_log("`other` is not among the contest's challenges");
    assert_mentions(&server.notices(&one)[0], "has left the contest");
}

#[test]
fn nothing_is_told_of_a_challenge_before_the_start() {
    let project = contest("");
    let Some(mut server) = Server::start(project.write("contest.toml", "starts = 2999-01-01"))
    else {
        return;
    };
    server.kill();
    let server = server.restart(project.cases("echo", &[("b", "b")]));
    project.write("contest.toml", "");
    server.await_phase("open");
    assert_eq!(server.notices(""), json!([]));
}

#[test]
fn only_the_listed_languages_are_taken_and_keep_their_ranks() {
    let project = contest("");
    project.write("contest.toml", "languages = ['Shell', 'other']");
    let Some(server) = Server::start(&project) else { return };
    let token = server.join("sample");
    let offer = |language: &str| {
        let entry = json!({"challenge": "echo", "language": language, "source": sized(20)});
        server.post(&token, "/api/submissions", entry)
    };
    offer("rust").refuses(400, "does not run Rust, but `other`, `shell`");
    server.verdict(&token, offer("shell").id());
    assert_eq!(ranks(&server.board()), ["sample 20 1"]);

    project.write("cases/echo/challenge.toml", "languages = ['other', 'rust']");
    server.await_ranks(&[]);
    assert_eq!(
        server.get("", "/api/contest").json()["challenges"][0]["languages"],
        json!(["other"])
    );
    offer("shell").refuses(400, "does not run Shell");
    let page = server.get(&token, "/challenges/echo").text();
    assert!(
        page.contains(r#"<option value="other""#) && !page.contains(r#"<option value="shell""#)
    );
    assert_mentions(&server.notices(&token), "lost its rank");

    project.write("cases/echo/challenge.toml", "").write("contest.toml", "languages = ['shell']");
    server.await_ranks(&["sample 20 1"]);
    assert!(eventually(|| offer("other").status == 400));
}
