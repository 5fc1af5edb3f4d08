//! `solve`, `run`, `score`, `list`, `show` and `completions`, and how every command prints.

use std::fs::{self, File};
use std::process::Command;

use serde_json::json;

use crate::support::{Project, Ran};

fn piped(project: &Project, arguments: &[&str], input: &str) -> Ran {
    let path = project.outside("input");
    fs::write(&path, input).unwrap();
    Ran::of(project.command(arguments).stdin(File::open(path).unwrap()))
}

#[test]
fn solve_takes_input_as_people_type_it() {
    let project = Project::new();
    let (moves, mate) = ("a3 c4 d5 d9 e7 e8\n", "P-KB3 P-K4 P-KKt4 Q-KR5 mate\n");
    assert_eq!(project.run(&["solve", "hex-knight", "b", "6"]).exits(0).stdout, moves);
    for (challenge, typed, answer) in [
        ("hex-knight", "\u{feff} B6 \r\n", moves),
        ("descriptive", "[Event \"?\"]\n\n1. f3 e5 {weak}\n2.g4?? Qh4# 0-1\n", mate),
        ("tic-tac-chec", "rkb\n\n\nRB Q\n", "true\n"),
        ("tic-tac-chec", "rk\r\n K    \r\n\r\nRBbQ", "true\n"),
        ("tic-tac-chec", "♖♗♘./..♛./.♕../....", "false\n"),
    ] {
        assert_eq!(piped(&project, &["solve", challenge], typed).exits(0).stdout, answer);
    }
}

#[test]
fn solve_names_what_is_wrong_with_an_input() {
    for (challenge, typed, cause) in [
        ("hex-knight", "a7", "`a7` is off the board"),
        ("descriptive", "e4 f5 Qh5", "move 2 for White, `Qh5`: missing `+`"),
        ("descriptive", "e4 a6 e5 d5 exd6", "en passant is outside the challenge"),
        ("tic-tac-chec", "rkb\nRB Q", "fewer than four rows"),
        ("tic-tac-chec", "RR../..../..../....", "appears twice"),
        ("tic-tac-chec", "RBKQ/..../..../....", "White has already won"),
        ("hex", "b6", "did you mean `hex-knight`?"),
    ] {
        Project::new().run(&["solve", challenge, typed]).exits(2).complains(cause);
    }
}

#[test]
fn run_shows_all_that_an_entry_printed() {
    let project = Project::echo("");
    project.entry("echo/a.rs", "|s|{eprint!(\"\\x1b[2J\");&s[..3]}", "");
    let run = ["run", "solutions/echo/a.rs"];
    piped(&project, &run, "one\n")
        .exits(0)
        .prints("stdout    one\nstderr    \\x1b[2J\nverdict   right");
    piped(&project, &run, "unlisted").exits(0).prints("verdict   unknown");
    piped(&project, &run, "two words").exits(1).prints("verdict   wrong answer");
}

#[test]
fn the_repeat_command_repeats_the_failure_with_its_flags_from_any_folder() {
    let project = Project::echo("");
    project.cases("echo", &[("-it's\n$HOME", "-it's\n$HOME")]);
    project.write("else where/my entry.rs", "|s|s.len()");
    let binary = env!("CARGO_BIN_EXE_golfcheck");
    for (folder, arguments) in [
        (project.path("else where"), &["my entry.rs"][..]),
        (project.outside(""), &["root/else where/my entry.rs", "--root=root"]),
    ] {
        let mut test = project.command(["test", "--challenge=echo", "--signature=fn(&[&str])->_"]);
        let ran = Ran::of(test.args(arguments).current_dir(&folder)).exits(1);
        let repeat =
            ran.stdout.lines().find_map(|line| line.split_once("repeat: golfcheck")).unwrap();
        let mut bash = Command::new("bash");
        project.isolate(&mut bash);
        bash.args(["-c", &format!("\"$0\"{}", repeat.1), binary]).current_dir(&folder);
        Ran::of(&mut bash).exits(1).prints("stdout    2\nverdict   wrong answer");
    }
}

#[test]
fn a_path_through_a_parent_folder_names_the_challenge_that_it_ends_in() {
    let project = Project::echo("");
    project.entry("echo/a.rs", "|s|s", "").write("solutions/hex-knight/README.md", "");
    let mut test = project.command(["test", "--format=json", "../echo/a.rs", "../echo/./a.rs"]);
    let entry = Ran::of(test.current_dir(project.path("solutions/hex-knight"))).exits(0).entry();
    assert_eq!([&entry["challenge"], &entry["path"]], ["echo", "solutions/echo/a.rs"]);
}

#[test]
fn score_counts_any_file_and_says_what_sets_x() {
    let project = Project::new();
    project.write("a.txt", "ééé a\n").write("b.rs", "abcd");
    let entry = project.run(&["score", "a.txt", "--format=json"]).exits(0).entry();
    let score = json!({"value": 8, "bytes": 8, "chars": 5, "distinct": 3, "max_count": 3});
    assert_eq!(entry["score"], score);
    assert!(entry.get("verdict").is_none());
    project
        .run(&["score", "b.rs", "gone.rs", "--challenge=tic-tac-chec"])
        .exits(2)
        .prints("X = 4 (set by 4 distinct")
        .prints("'a' 1  'b' 1  'c' 1  'd' 1")
        .complains("gone.rs: cannot read it");
}

#[test]
fn list_and_show_tell_a_challenges_rules() {
    let project = Project::echo("title = 'Say it again'\nmax-score = 9\nforms = ['program']");
    project.run(&["list"]).exits(0).prints("Say it again").prints("tic-tac-chec");
    let own = project.run(&["show", "echo"]).exits(0).prints("at most 9 bytes");
    own.prints("function    not accepted").prints("input       two words");
    let built_in = project.run(&["show", "hex-knight"]).exits(0).prints("fn(&str) -> _");
    built_in.prints("(char, int)").prints("`dialect = [\"upper\"]` to get `B6`");
}

#[test]
fn completions_cover_commands_and_flags() {
    for shell in ["bash", "zsh", "fish"] {
        Project::new().run(&["completions", shell]).exits(0).prints("prove").prints("signature");
    }
}

#[test]
fn colour_is_used_only_where_it_is_wanted() {
    let project = Project::new();
    let is_coloured = |flag: &str, variables: &[&str]| {
        let mut list = project.command(["list", flag]);
        list.env_remove("NO_COLOR").envs(variables.iter().map(|name| (name, "1")));
        Ran::of(&mut list).exits(0).stdout.contains('\x1b')
    };
    assert!(!is_coloured("--color=auto", &[]));
    assert!(is_coloured("--color=auto", &["CLICOLOR_FORCE"]));
    assert!(!is_coloured("--color=auto", &["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(is_coloured("--color=always", &["NO_COLOR"]));
}

#[test]
fn a_closed_pipe_ends_quietly_and_keeps_the_status() {
    let project = Project::echo("");
    project.entry("echo/a.rs", "|_|0", "");
    for (arguments, status) in [(&["test"][..], 1), (&["list"], 0), (&["completions", "bash"], 0)] {
        let (_, writer) = std::io::pipe().unwrap();
        let ran = Ran::of(project.command(arguments).stdout(writer)).exits(status);
        assert!(!ran.stderr.contains("error") && !ran.stderr.contains("panic"), "{}", ran.stderr);
    }
}
