//! What the server finds out while nobody waits.

use super::{Server, contest, numbers, ranks};
use crate::leaderboard::sized;
use crate::support::{assert_mentions, assert_verdict, eventually};

const RIGHT: &str = "read a;echo $a #..................................";

#[test]
fn new_cases_and_rules_are_applied_and_an_author_falls_back() {
    let project = contest("");
    project.cases("echo", &[("a", "a")]);
    let Some(server) = Server::start(&project) else { return };
    let [one, two] = ["one", "two"].map(|name| server.join(name));
    server.judge(&one, "echo", &sized(30));
    server.judge(&two, "echo", &sized(20));
    let fitted = server.submit(&one, "echo", "echo a");
    server.await_ranks(&["one 6 1", "two 20 2"]);

    project.cases("echo", &[("a", "a"), ("b", "b")]);
    server.await_ranks(&["two 20 1", "one 30 2"]);
    assert_eq!(server.verdict(&one, fitted)["failure"]["input"], "b");
    project.write("cases/echo/challenge.toml", "max-score = 25");
    server.await_ranks(&["two 20 1"]);

    project.write("cases/echo/challenge.toml", "max-scor = 1");
    project.write("contest.toml", "tile = ''");
    assert!(eventually(|| server.log().contains("contest.toml:1:1: unknown key `tile`")));
    assert_eq!(ranks(&server.board()), ["two 20 1"]);

    // What changes while no server runs counts too, and so does a failure that now passes.
    let mut server = server;
    server.kill();
    project
        .write("cases/echo/challenge.toml", "")
        .write("contest.toml", "")
        .cases("echo", &[("a", "a")]);
    server.restart(&project).await_ranks(&["one 6 1", "two 20 2"]);
}

#[test]
fn a_leader_is_proven_or_refuted_and_its_counterexample_is_tried_on_the_rest() {
    let project = numbers("takes = 'int(1..=60)'\ngenerated = 0");
    project.cases("same", &[("1", "1")]);
    let Some(server) = Server::start(&project) else { return };
    let tokens = ["one", "two", "three", "four", "five"].map(|name| server.join(name));
    let flawed = "read a;echo $((a==37?0:a))";
    let last = server.submit(&tokens[4], "same", &format!("{flawed};{RIGHT}"));
    for token in &tokens[..3] {
        server.submit(token, "same", RIGHT);
    }
    server.submit(&tokens[3], "same", flawed);
    server.await_ranks(&["one 50 1", "two 50 1", "three 50 1"]);
    assert!(eventually(|| server.board()["entries"][0]["evidence"] == "proven on all 60 inputs"));

    assert_eq!(server.verdict(&tokens[4], last)["failure"]["input"], "37");
    // The database has it, whatever becomes of this machine's own store.
    std::fs::remove_dir_all(project.outside("data/counterexamples")).unwrap();
    let late = server.judge(&tokens[4], "same", &format!("{flawed} #"));
    assert_verdict(&late, "wrong-answer");
    assert_eq!(late["failure"]["origin"], "a counterexample that was found in this contest");
}

#[test]
fn a_leader_is_fuzzed_where_there_can_be_no_proof() {
    let project = numbers("takes = 'int(1..=1000000000000000)'\ngenerated = 0");
    project.cases("same", &[("1", "1")]);
    let Some(server) = Server::start(&project) else { return };
    let token = server.join("sample");
    server.judge(&token, "same", RIGHT);
    let id = server.submit(&token, "same", "echo 1");
    server.verdict(&token, id);
    server.await_ranks(&["sample 50 1"]);
    assert_mentions(&server.verdict(&token, id)["failure"]["origin"], "a generated case");
}

#[test]
fn what_one_submission_is_shrunk_to_is_tried_on_an_earlier_pass_if_it_is_valid() {
    let rules = "takes = 'int(1..=1000000000000000)'\ngenerator = 'draw.sh'\ngenerated = 1";
    let project = numbers(rules);
    project.write("cases/same/draw.sh", "echo 1000").write("cases/same/any.sh", ":");
    let Some(server) = Server::start(&project) else { return };
    let [one, two] = ["one", "two"].map(|name| server.join(name));
    let from_two_up = "read a;echo $((a==1?0:a))";
    assert_verdict(&server.judge(&one, "same", from_two_up), "pass");
    let failed = server.judge(&two, "same", "echo 0");
    assert_eq!(failed["failure"]["input"], "1");
    assert_mentions(&failed["notes"], "it first failed on");
    assert_verdict(&server.judge(&one, "same", from_two_up), "pass");

    let validated = project.read("cases/same/challenge.toml") + "\nvalidator = 'any.sh'";
    project.write("cases/same/challenge.toml", validated);
    server.await_ranks(&[]);
}

#[test]
fn what_the_organiser_finds_is_tried_on_earlier_entries_until_it_is_forgotten() {
    let project = numbers("");
    project.cases("same", &[("1", "1")]);
    let Some(server) = Server::start(&project) else { return };
    let flawed = "read a;echo $((a==37?0:a))";
    server.judge(&server.join("sample"), "same", flawed);
    project.write("same.sh", "echo 1").run(&["run", "same.sh", "37"]).exits(1);
    server.await_ranks(&[]);
    project.run(&["cases", "same", "--forget"]).exits(0).prints("the live contest's 1");
    server.await_ranks(&["sample 26 1"]);
}
