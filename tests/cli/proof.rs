//! `fuzz`, shrinking and `prove`.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::support::{Project, Ran, assert_mentions, assert_verdict, checkout};

const SOLVER: &str = include_str!("../fixtures/replay/solver.rs");
const BOARDS: &str = "solutions/tic-tac-chec/a.rs";

/// A Tic-Tac-Chec program that is wrong exactly where `condition` holds of `text`.
fn wrong_when(condition: &str) -> Project {
    let main = format!(r#"fn main(){{let text=input();print!("{{}}",wins(&text)^({condition}))}}"#);
    let project = Project::new();
    project.entry("tic-tac-chec/a.rs", format!("{SOLVER}{main}"), "");
    project
}

fn json(project: &Project, arguments: &[&str]) -> Value {
    project.run(&[arguments, &["--format=json"]].concat()).entry()
}

fn pieces(entry: &Value) -> usize {
    entry["failure"]["input"].as_str().unwrap().matches(char::is_alphabetic).count()
}

#[test]
fn an_entry_that_is_wrong_on_one_board_passes_test_and_fails_prove() {
    let project = wrong_when(r#"text=="    \n  k \nB   \n   r\n""#);
    assert_verdict(&json(&project, &["test"]), "pass");
    let entry = json(&project, &["prove", BOARDS]);
    assert_verdict(&entry, "wrong-answer");
    assert_eq!(entry["failure"]["input"], "    \n  k \nB   \n   r");
    assert_eq!(entry["proven"], false);
}

#[test]
fn a_generated_failure_is_shrunk_and_does_not_depend_on_jobs() {
    let project = wrong_when(r#"text.contains("qK\n")&&text.contains("\nb")"#);
    for command in [&["test"][..], &["fuzz", BOARDS]] {
        let [one, many] =
            ["-j1", "-j5"].map(|jobs| json(&project, &[command, &[jobs, "--no-cache"]].concat()));
        assert_eq!(pieces(&one), 3, "{one:#}");
        assert_eq!(one, many);
    }
}

#[test]
fn a_long_game_shrinks_to_a_short_one() {
    let project = Project::new();
    let right = fs::read_to_string(checkout("solutions/descriptive/program.rs")).unwrap();
    let wrong =
        r#"fn main(){if std::env::args().any(|word|word.starts_with("Kx")){return}right()}"#;
    project.entry(
        "descriptive/a.rs",
        right.replace("fn main", "fn right") + wrong,
        "input = 'args'",
    );
    let entry = json(&project, &["fuzz", "solutions/descriptive/a.rs"]);
    let game = entry["failure"]["input"].as_str().unwrap();
    assert!(game.contains("Kx") && game.split(' ').count() <= 16, "{game}");
    project.run(&["solve", "descriptive", game]).exits(0);
}

#[test]
fn calls_that_spoil_a_function_are_thinned_and_shrunk() {
    let project = Project::new();
    let right = fs::read_to_string(checkout("solutions/descriptive/closure.rs")).unwrap();
    // Silent on a mate, once it has seen a long game.
    let wrong = format!(
        r#"|s:Vec<u8>|unsafe{{static mut LONG:bool=false;
        if LONG&&s.contains(&35){{return}}
        LONG|=s.len()>600;let f:fn(Vec<u8>)={right};f(s)}}"#
    );
    project.entry("descriptive/a.rs", wrong, "signature = 'fn(Vec<u8>) -> _'");
    let entry = json(&project, &["fuzz", "solutions/descriptive/a.rs"]);
    assert_mentions(&entry["notes"], "right on a first call");
    assert_mentions(&entry["failure"]["origin"], "shrunk");
    assert!(entry["failure"]["input"].as_str().unwrap().split(' ').count() <= 16, "{entry:#}");
}

#[test]
fn a_slow_entry_is_not_held_to_a_whole_batch() {
    let project = wrong_when("{std::thread::sleep(std::time::Duration::from_millis(5));false}");
    let entry = json(&project, &["fuzz", BOARDS, "--seconds=0.001", "--jobs=1"]);
    assert_eq!((&entry["verdict"], &entry["cases_run"]), (&"pass".into(), &8.into()));
}

#[test]
fn a_later_counterexample_voids_a_shard() {
    let project =
        wrong_when(r#"text.starts_with("QRK \n")&&text.contains("bB")&&text.contains("qr")"#);
    let shard = ["prove", BOARDS, "--shard=1/1000000"];
    project.run(&shard).exits(0).prints("1,165 inputs of shard");
    project.run(&shard).exits(0).prints("an earlier run");
    project.run(&["fuzz", BOARDS, "--cases=9999999"]).exits(1);
    assert_eq!(fs::read_dir(project.outside("data/proofs")).unwrap().count(), 0);
}

#[test]
fn fuzzing_is_bounded_by_cases_or_by_time() {
    let project = wrong_when("false");
    let entry = json(&project, &["fuzz", BOARDS, "--cases=5000", "--seed=9"]);
    assert_eq!((&entry["cases_run"], &entry["seed"]), (&5000.into(), &9.into()));
    let entry = json(&project, &["fuzz", BOARDS, "--seconds=0.1"]);
    assert_verdict(&entry, "pass");
    assert!(entry["cases_run"].as_u64().unwrap() > 0 && entry["proven"] == false);
}

#[test]
fn a_saved_counterexample_becomes_a_listed_case_once() {
    let project = wrong_when(r#"text.contains("qK\n")&&text.contains("\nb")"#);
    project.run(&["fuzz", BOARDS, "--save"]).exits(1).complains("saved the counterexample");
    project.run(&["fuzz", BOARDS, "--save"]).exits(1).complains("already");
    assert_eq!(project.read("cases/tic-tac-chec/found.toml").matches("[[case]]").count(), 1);
    project.run(&["cases", "tic-tac-chec"]).exits(0);
    assert_mentions(&json(&project, &["test"])["failure"]["origin"], "found.toml:1");
}

#[test]
fn shards_divide_the_inputs_exactly_and_none_is_a_proof() {
    let project = Project::new();
    let closure = checkout("solutions/hex-knight/closure.rs");
    let shard = |index| {
        json(&project, &["prove", closure.to_str().unwrap(), &format!("--shard={index}/4")])
    };
    let shards = [1, 2, 3, 4].map(shard);
    assert!(shards.iter().all(|shard| shard["verdict"] == "pass" && shard["proven"] == false));
    assert_eq!(shards.iter().map(|shard| shard["cases_run"].as_u64().unwrap()).sum::<u64>(), 91);
    for bad in ["0/4", "5/4", "1/0", "1"] {
        project.run(&["prove", BOARDS, "--shard", bad]).exits(2).complains("I from 1 to N");
    }
}

#[test]
fn an_interrupted_proof_resumes() {
    let project = wrong_when("false");
    let mut proof = project
        .command(["prove", BOARDS])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let has_saved = || {
        let mut files =
            fs::read_dir(project.outside("data/proofs")).into_iter().flatten().flatten();
        files.any(|file| file.path().extension().is_some())
    };
    while !has_saved() {
        assert!(proof.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(20));
    }
    Ran::of(Command::new("sh").args(["-c", &format!("kill -INT {}", proof.id())])).exits(0);
    let interrupted = proof.wait_with_output().unwrap();
    let report = String::from_utf8(interrupted.stdout).unwrap();
    assert!(!interrupted.status.success() && !report.contains("proven"), "{report}");
    assert!(
        report.starts_with("PASS") && report.contains("of 1,165,600,545 inputs so far"),
        "{report}"
    );

    assert_eq!(json(&project, &["test"])["proven"], false);
    let entry = json(&project, &["prove", BOARDS, "--shard=1/1000000"]);
    assert_mentions(&entry["notes"], "an earlier run had passed");
    let entry = json(&project, &["prove", BOARDS, "--shard=1000000/1000000"]);
    assert_eq!((&entry["cases_run"], &entry["notes"]), (&1166.into(), &Value::Array(Vec::new())));
}

#[test]
fn a_proof_outlasts_the_cache_but_not_a_change() {
    let project = Project::with_own_cache();
    let rules = "reference = 'twice.rs'\nenumerator = 'all.rs'\ngenerated = 3";
    let reference = r#"fn main(){let n:u32=std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();print!("{}",n+n)}"#;
    project.write("cases/twice/challenge.toml", rules).write("cases/twice/twice.rs", reference);
    project.write("cases/twice/all.rs", r#"fn main(){for n in 0..40{println!("{n}")}}"#);
    project.entry("twice/a.rs", "|n|n*2", "signature = 'fn(u32) -> _'");
    let is_proven = |flags: &[&str]| json(&project, &[&["test"], flags].concat())["proven"] == true;

    assert!(!is_proven(&[]));
    project.run(&["prove", "solutions/twice/a.rs"]).exits(0).prints("proven on all 40 inputs");
    fs::remove_dir_all(&project.cache).unwrap();
    assert!(is_proven(&[]));
    assert!(!is_proven(&["--optimize"]));
    project.write("solutions/twice/a.rs", "|n|n+n");
    assert!(!is_proven(&[]));
    project
        .write("solutions/twice/a.rs", "|n|n*2")
        .write("cases/twice/twice.rs", reference.replace("n+n", "2*n"));
    assert!(!is_proven(&[]));
}

#[test]
fn a_proof_includes_the_default_suite_on_the_own_build() {
    // Optimised, this recursion is a loop.
    let deep = "{fn deep(n:u32)->bool{if n>0{deep(n-1)}else{false}}deep(9999999)}";
    let entry = json(&wrong_when(deep), &["prove", BOARDS, "--shard=2/1000000"]);
    assert_verdict(&entry, "runtime-error");
}

#[test]
fn an_infinite_challenge_points_to_fuzz() {
    let closure = checkout("solutions/descriptive/closure.rs");
    Project::new()
        .run(&["prove", closure.to_str().unwrap()])
        .exits(2)
        .complains("infinite")
        .complains("golfcheck fuzz");
}
