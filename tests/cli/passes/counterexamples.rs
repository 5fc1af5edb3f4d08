//! A counterexample is never forgotten.

use std::fs;

use super::{json, twice};
use crate::support::{Project, assert_mentions, assert_verdict};

const ENTRY: &str = "solutions/c/a.rs";

fn wrong_on_233() -> Project {
    let project = twice(300, "generated = 5");
    project.entry("c/a.rs", "|n|if n==233{0}else{n*2}", "");
    project.run(&["test"]).exits(0);
    project
}

#[test]
fn whatever_met_it_every_command_tries_it() {
    for search in [&["prove", ENTRY][..], &["fuzz", ENTRY], &["run", ENTRY, "7", "233"]] {
        let project = wrong_on_233();
        project.run(search).exits(1);
        let failure = &json(&project, &["test", "--no-cache"])["failure"];
        assert_eq!(failure["repeat"], serde_json::json!(["233"]));
        assert_mentions(&failure["origin"], &format!("`{}` met it on {ENTRY}", search[0]));
        project.run(&["post", ENTRY]).exits(1);
        project.run(&["shorten", ENTRY]).exits(1);
        assert_eq!(json(&project, &["leaderboard", "--sandbox=auto"])["unranked"], "failed");
    }
}

#[test]
fn it_outlasts_edits_and_can_be_saved() {
    let project = wrong_on_233();
    project.run(&["prove", ENTRY]).exits(1);
    project.write(ENTRY, "|n|if n==233{1}else{n+n}");
    project.write("cases/c/twice.rs", super::program("n+n"));
    project.run(&["test"]).exits(1).prints("remembered on this machine").prints("--save");
    project.run(&["test", "--save"]).exits(1);
    assert!(project.read("cases/c/found.toml").contains("233"));
    project.write(ENTRY, "|n|n+n").run(&["test"]).exits(0);
}

#[test]
fn an_input_outside_the_challenge_is_no_counterexample() {
    let project = wrong_on_233();
    project.write(ENTRY, "|n|n%1000*2").run(&["run", ENTRY, "1001"]).exits(1);
    project.run(&["test"]).exits(0);

    project.write(ENTRY, "|n|n%233*2").run(&["run", ENTRY, "233"]).exits(1);
    project.write("cases/c/all.rs", r#"fn main(){for n in 1..=200{println!("{n}")}}"#);
    project.run(&["test"]).exits(0);
}

#[test]
fn it_can_be_forgotten() {
    let project = wrong_on_233();
    project.run(&["run", ENTRY, "233"]).exits(1);
    project.run(&["cases", "c", "--forget"]).exits(0).prints("forgot 1 counterexample");
    project.run(&["test"]).exits(0);
}

#[test]
fn another_root_may_have_another_challenge_of_the_name() {
    let project = wrong_on_233();
    project.run(&["run", ENTRY, "233"]).exits(1);
    let other = twice(300, "generated = 5\nlimits.memory-mib = 100");
    other.entry("c/a.rs", project.read(ENTRY), "");
    let mut test = other.command(["test"]);
    assert!(test.env("GOLFCHECK_DATA", project.outside("data")).output().unwrap().status.success());
}

#[test]
fn it_voids_a_proof_although_a_later_run_is_lucky() {
    // Wrong only as the fifth call in a row on one input.
    let fickle = "|n|unsafe{static mut RUN:(u64,u8)=(0,0);
        RUN=(n,if RUN.0==n{RUN.1+1}else{1});if RUN.1==5{0}else{n*2}}";
    let project = twice(40, "generated = 5");
    project.entry("c/a.rs", fickle, "");
    project.run(&["prove", ENTRY]).exits(0);
    project.run(&["run", ENTRY, "9", "9", "9", "9", "9"]).exits(1);
    assert_eq!(fs::read_dir(project.outside("data/proofs")).unwrap().count(), 0);
    assert_verdict(&json(&project, &["test"]), "wrong-answer");
    assert_verdict(&json(&project, &["prove", ENTRY]), "wrong-answer");
}

#[test]
fn with_no_folders_it_outlasts_other_limits_and_wider_bounds() {
    let project = Project::new();
    project.write("a.rs", "|n:i32|if n==23333{0}else{n*2}").write("b.rs", "|n:i32|n*2");
    let run = |more: &[&str], takes| project.run(&[more, &["--against=b.rs", takes]].concat());
    run(&["run", "a.rs", "23333"], "--takes=int(1..=100000)").exits(1);
    run(&["test", "a.rs", "--cpu-seconds=3"], "--takes=int(1..=100001)")
        .exits(1)
        .prints("narrow the bounds with `--takes`");
    run(&["test", "a.rs"], "--takes=int(1..=20000)").exits(0);
}

#[test]
fn with_no_reference_it_is_remembered_for_as_long_as_it_is_listed() {
    let project = super::listed(1, "");
    let source = "static mut N:u64=0;|n|unsafe{N+=1;if N==5{0}else{n*2}}";
    project.entry("c/a.rs", source, "").run(&["test"]).exits(0);
    project.run(&["run", ENTRY, "1", "1", "1", "1", "1"]).exits(1);
    project.run(&["test"]).exits(1).prints("remembered");
    project.write("cases/c/examples.toml", "[[case]]\ninput = '2'\noutput = '4'");
    project.run(&["test"]).exits(0);
}

#[test]
fn the_calls_that_have_to_come_first_are_saved_too() {
    let project = twice(40, "generated = 0");
    project.cases("c", &[("1", "2")]);
    let source = "static mut L:u64=0;|n|unsafe{let l=L;L=n;if(l,n)==(22,23){0}else{n*2}}";
    project.entry("c/a.rs", source, "").run(&["prove", ENTRY, "--save"]).exits(1);
    fs::remove_dir_all(project.outside("data")).unwrap();
    project.run(&["test"]).exits(1).prints("found.toml");
}
