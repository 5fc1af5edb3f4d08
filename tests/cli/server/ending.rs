//! The end makes every source public, so no slip brings it about or undoes it.

use serde_json::json;

use super::{OVER, Server, UNHURRIED, contest, held_until, ranks};
use crate::leaderboard::sized;
use crate::support::{Project, eventually};

const OPEN: &str = "ends = 2999-01-01T00:00:00Z";

fn entered(contest_file: &str) -> Option<(Project, Server, String)> {
    let project = contest("");
    project.write("contest.toml", contest_file).cases("echo", &[("a", "a")]);
    let server = Server::start(&project)?;
    let token = server.join("sample");
    server.judge(&token, "echo", &(sized(18) + "PRIVATE"));
    Some((project, server, token))
}

#[test]
fn an_end_that_is_moved_into_the_past_waits_for_the_organiser() {
    for before in [OPEN, ""] {
        let Some((project, server, token)) = entered(before) else { return };
        let assert_is_open = |server: &Server| {
            server.await_log("`ends` was moved into the past");
            server.get("", "/submissions/1/source").is(401);
            assert!(server.board()["seed"].is_null());
            server.judge(&token, "echo", &sized(40));
        };
        project.write("contest.toml", OVER);
        assert_is_open(&server);
        let server = server.restart(&project);
        assert_is_open(&server);
        project.run(&["contest", "list"]).exits(0).complains("golfcheck contest end");

        let export = project.run(&["contest", "export"]).exits(0).complains("is not over");
        let seed = export.stderr.split(' ').skip_while(|&word| word != "--seed").nth(1).unwrap();
        let seed = seed.trim_end_matches('`');
        let board =
            || project.run(&["leaderboard", "--format=html", "--seed", seed]).exits(0).stdout;
        assert!(!board().contains("PRIVATE") && !board().contains(seed));

        let ended = project.run(&["contest", "end"]).exits(0);
        assert!(!ended.stderr.contains("moved into the past"));
        server.offer(&token, "echo", ":").refuses(403, "is over");
        server.get("", "/submissions/1/source").is(200);
        assert_eq!(server.board()["seed"].to_string(), seed);
        assert!(board().contains("PRIVATE") && board().contains(seed));
    }
}

#[test]
fn an_edit_while_no_server_runs_waits_too_and_can_be_mended() {
    let Some((project, mut server, _)) = entered(OPEN) else { return };
    server.kill();
    let server = server.restart(project.write("contest.toml", OVER));
    assert_eq!(server.get("", "/api/contest").json()["phase"], "open");
    project.write("contest.toml", OPEN);
    assert!(eventually(|| server.get("", "/api/contest").json()["ends"].is_string()));
    assert_eq!(project.run(&["contest", "list"]).exits(0).stderr, "");
}

#[test]
fn the_announced_end_comes_by_itself_and_no_edit_undoes_it() {
    let Some((project, server, token)) = entered(OPEN) else { return };
    // On a busy machine the server may read the time only after it has passed, so it is tried again.
    let has_ended = |seconds| {
        let ends = chrono::Utc::now() + std::time::Duration::from_secs(seconds);
        project.write("contest.toml", format!("ends = {}", ends.to_rfc3339()));
        assert!(eventually(|| chrono::Utc::now() > ends));
        server.get("", "/api/contest").json()["phase"] == "over"
    };
    assert!([2, 8, 30].into_iter().any(has_ended));

    let mut server = server;
    for edit in ["", "starts = 2998-01-01", OPEN] {
        server = server.restart(project.write("contest.toml", edit));
        server.offer(&token, "echo", ":").refuses(403, "is over");
    }
    server.await_log("waits for `golfcheck contest reopen`");
    project.run(&["contest", "reopen"]).exits(0);
    server.submit(&token, "echo", ":");
    project
        .write("contest.toml", OVER)
        .run(&["contest", "reopen"])
        .exits(2)
        .complains("in the past");
}

#[test]
fn a_new_contest_with_a_past_end_keeps_its_seed_and_opens_once_that_is_mended() {
    let project = contest("");
    let Some(server) = Server::start(project.write("contest.toml", OVER)) else { return };
    server.await_phase("over");
    assert!(server.board()["seed"].is_null());
    project.write("contest.toml", OPEN);
    server.await_phase("open");
}

#[test]
fn the_final_ranks_stand_until_they_are_judged_again() {
    let Some((project, server, token)) = entered("") else { return };
    server.judge(&token, "echo", "echo a #é");
    project.run(&["contest", "end"]).exits(0);
    server.await_phase("over");
    project
        .cases("echo", &[("a", "a"), ("b", "b")])
        .write("cases/echo/challenge.toml", "score = 'chars'");
    server.await_log("its ranks stand until `golfcheck contest rejudge`");
    let mut server = server.restart(&project);
    server.await_log("its ranks stand");
    assert_eq!(ranks(&server.board()), ["sample 10 1"]);
    project.run(&["contest", "export"]).exits(0).complains("its ranks stand");

    project.run(&["contest", "rejudge"]).exits(0).complains("is judging 2 submissions again");
    server.await_ranks(&["sample 25 1"]);

    server.kill();
    project.cases("echo", &[("a", "a")]);
    project.run(&["contest", "rejudge", "--challenge=ecko"]).exits(2).complains("`echo`");
    project.run(&["contest", "rejudge"]).exits(0).complains("judged 2 submissions again");
    assert!(!project.run(&["contest", "list"]).stdout.contains("wrong answer"));
    let server = server.restart(&project);
    assert_eq!(ranks(&server.board()), ["sample 9 1"]);
    assert_eq!(server.get(&token, "/api/notices").json()["notices"], json!([]));
}

#[test]
fn the_queue_at_the_end_is_not_judged_by_later_files() {
    let project = contest(UNHURRIED);
    project.cases("echo", &[("a", "a")]);
    let serve = project.command(["serve", "--listen=127.0.0.1:0", "--jobs=1"]);
    let Some(mut server) = Server::with(&project, serve) else { return };
    server.submit(&server.join("slow"), "echo", &held_until(&project, "go"));
    server.submit(&server.join("sample"), "echo", "echo a");
    project.run(&["contest", "end"]).exits(0);
    server.kill();

    project.cases("echo", &[("a", "a"), ("b", "b")]).write("go", "");
    let server = server.restart(&project);
    server.await_log("submission 2 stays in the queue");
    project.cases("echo", &[("a", "a")]);
    assert!(eventually(|| ranks(&server.board()).contains(&"sample 6 1".to_owned())));
}

#[test]
fn a_start_that_is_moved_into_the_past_is_held_unless_it_is_recent() {
    let project = contest("");
    let Some(server) = Server::start(project.write("contest.toml", "starts = 2998-01-01")) else {
        return;
    };
    project.write("contest.toml", "starts = 2018-01-01");
    server.await_log("`starts` was moved into the past");
    server.get("", "/challenges/echo").is(403);
    let server = server.restart(&project);
    server.get("", "/challenges/echo").is(403);
    project.run(&["contest", "list"]).complains("within the last 5 minutes");
    project.write("contest.toml", format!("starts = {}", chrono::Utc::now().to_rfc3339()));
    server.await_phase("open");
}

#[test]
fn no_time_comes_while_the_contest_cannot_be_read() {
    for (key, phase) in [("starts", "before"), ("ends", "open")] {
        // On a busy machine the time may come before the mistake is seen, so it is tried again.
        let waits = |seconds| {
            let (project, time) =
                (contest(""), chrono::Utc::now() + std::time::Duration::from_secs(seconds));
            project.write("contest.toml", format!("{key} = {}", time.to_rfc3339()));
            let Some(server) = Server::start(&project) else { return true };
            project.write("contest.toml", format!("{key} = 2999-01-01\ntile = ''"));
            server.await_log("unknown key `tile`");
            if chrono::Utc::now() > time {
                return false;
            }
            assert!(eventually(|| chrono::Utc::now() > time));
            server.await_log("neither starts nor ends");
            assert_eq!(server.get("", "/api/contest").json()["phase"], phase);
            project.write("contest.toml", format!("{key} = 2999-01-01\ntitle = 'Mended'"));
            assert!(eventually(|| server.get("", "/api/contest").json()["title"] == "Mended"));
            assert_eq!(server.get("", "/api/contest").json()["phase"], phase);
            project.write("contest.toml", "titel = ''");
            server.await_log("unknown key `titel`");
            project.run(&["contest", "end"]).exits(0);
            server.await_phase("over");
            true
        };
        assert!([3, 10, 30].into_iter().any(waits));
    }
}

#[test]
fn what_came_after_the_end_while_the_contest_could_not_be_read_does_not_rank() {
    // On a busy machine the end may come before the mistake is seen, so it is tried again.
    let holds = |seconds| {
        let Some((project, server, token)) = entered(OPEN) else { return true };
        let end = chrono::Utc::now() + std::time::Duration::from_secs(seconds);
        let ends = format!("ends = {}\ntitle = 'Soon'", end.to_rfc3339());
        project.write("contest.toml", &ends);
        assert!(eventually(|| server.get("", "/api/contest").json()["title"] == "Soon"));
        project.write("contest.toml", "tile = ''");
        server.await_log("unknown key `tile`");
        if chrono::Utc::now() > end {
            return false;
        }
        let before = ranks(&server.board());
        assert!(eventually(|| chrono::Utc::now() > end));
        server.judge(&token, "echo", &sized(19));
        assert!(eventually(|| ranks(&server.board()) != before));
        project.write("contest.toml", &ends);
        server.await_phase("over");
        assert!(eventually(|| ranks(&server.board()) == before));
        true
    };
    assert!([5, 15, 40].into_iter().any(holds));
}

#[test]
fn a_reopened_contest_has_a_new_seed() {
    let Some((project, server, _)) = entered("") else { return };
    let publish = || {
        project.run(&["contest", "end"]).exits(0);
        server.board()["seed"].as_u64().unwrap()
    };
    let first = publish();
    project.run(&["contest", "reopen"]).exits(0);
    assert!(server.board()["seed"].is_null());
    assert_ne!(publish(), first);
    assert_eq!(ranks(&server.board()), ["sample 25 1"]);
}
