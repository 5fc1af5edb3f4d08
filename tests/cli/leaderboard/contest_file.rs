//! The board keeps back what `contest.toml` does, and is never written from half of a contest.

use super::{FORMATS, board, contest, draw, rows, sized};
use crate::support::Project;

/// The challenges `echo` and `unreleased`, each with an entry whose source says `PRIVATE`.
fn two_challenges(contest_file: &str) -> Project {
    let project = contest("");
    project.write("contest.toml", contest_file).cases("unreleased", &[("a", "a")]);
    project.write("solutions/echo/a.sh", sized(18) + "PRIVATE");
    project.write("solutions/unreleased/b.sh", sized(18) + "PRIVATE");
    project
}

#[track_caller]
fn assert_never_shown(project: &Project, text: &str) {
    for format in FORMATS {
        let drawn = draw(project, &["--format", format]).stdout;
        assert!(!drawn.contains(text), "{drawn}");
    }
}

#[test]
fn only_the_listed_challenges_are_read_and_shown() {
    let project = two_challenges("challenges = ['echo']");
    project.write("cases/unreleased/challenge.toml", "titel = 'A draft'");
    project.write("solutions/unreleasd/c.sh", ":").write("solutions/unreleased.sh", ":");
    assert_never_shown(&project, "unreleas");
    draw(&project, &[]).prints("a.sh").complains("unreleasd/c.sh is in no challenge's folder");
    project.run(&["leaderboard", "--challenge=unreleased"]).exits(2).complains("not among");
}

#[test]
fn challenges_come_in_the_listed_order() {
    let project = two_challenges("challenges = ['unreleased', 'echo', 'unreleased']");
    assert_eq!(rows(&board(&project, &[]), &["rank"]), ["b.sh 1", "a.sh 1"]);
}

#[test]
fn no_challenge_is_shown_before_the_start() {
    let project = two_challenges("starts = 2999-01-01T12:00:00Z");
    assert_never_shown(&project, "echo");
    assert_never_shown(&project, "unreleased");
    draw(&project, &["--challenge=echo"]).prints("starts on 2999-01-01 at 12:00 UTC");

    project.write("contest.toml", "starts = 2000-01-01");
    std::fs::remove_dir_all(project.path("solutions")).unwrap();
    draw(&project, &[]).prints("echo").prints("No entry is ranked yet");
}

#[test]
fn no_source_is_shown_before_the_end_unless_it_is_asked_for() {
    let project = two_challenges("ends = 2999-01-01");
    project.write("solutions/echo/wrong.sh", "echo PRIVATE");
    project.write("solutions/echo/crashes.sh", "PRIVATE");
    assert_never_shown(&project, "PRIVATE");
    for format in FORMATS {
        let drawn = |flags: &[&str]| draw(&project, &[&["--format", format], flags].concat());
        assert_eq!(drawn(&[]).stdout, drawn(&["--hide-source"]).stdout);
        drawn(&["--show-source"]).prints("PRIVATE");
    }
    draw(project.write("contest.toml", "ends = 2000-01-01"), &[]).prints("PRIVATE");
}

#[test]
fn a_mistake_in_the_contest_or_a_challenge_keeps_the_earlier_board() {
    for (file, mistake, cause) in [
        ("contest.toml", "end = 2999-01-01", "unknown key `end`"),
        ("cases/unreleased/challenge.toml", "titel = 'B'", "unknown key `titel`"),
        ("cases/unreleased/examples.toml", "[[case", "examples.toml:1"),
        ("cases/unentered/challenge.toml", "", "has no cases"),
        ("cases/unreleased/challenge.toml", "reference = 'fails.sh'", "fails.sh"),
    ] {
        let project = two_challenges("");
        project.write("cases/unreleased/fails.sh", "exit 1");
        draw(&project, &["--output=page.html"]);
        let page = project.read("page.html");
        project.write(file, mistake);
        project.run(&["leaderboard", "--output=page.html"]).exits(2).complains(cause);
        assert_eq!(project.read("page.html"), page);
    }
}

#[test]
fn a_contest_that_nobody_has_entered_has_a_page() {
    let project = contest("statement = 'Say it again.'");
    draw(&project, &["--output=index.html"]);
    assert!(project.read("index.html").contains("Say it again."));
}

#[test]
fn only_entries_in_the_listed_languages_rank() {
    let project = two_challenges("languages = ['Other']");
    let shown = || draw(&project, &[]).stdout.matches("the challenge takes only `other`").count();
    assert_eq!(shown(), 2);
    project.write("contest.toml", "").write("cases/echo/challenge.toml", "languages = ['other']");
    assert_eq!(shown(), 1);
    project.run(&["test", "solutions/echo"]).exits(1).prints("takes only `other`");
    project.run(&["show", "echo"]).exits(0).prints("only `other`");

    for (languages, complaint) in [
        ("['pyton']", "contest.toml:1:13: unknown language `pyton`; did you mean `python`?"),
        ("[]", "contest.toml:1:13: with this list empty"),
        ("['shell']", "challenge.toml:1:13: none of these"),
    ] {
        project.write("contest.toml", format!("languages = {languages}"));
        project.run(&["leaderboard"]).exits(2).complains(complaint);
    }
}
