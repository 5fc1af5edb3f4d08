//! What a run draws on, what it says that it reached, and when that is too little for a pass.

use serde_json::{Value, json};

use super::pair;
use crate::support::{Project, Ran, assert_verdict, has};

fn fuzz(entry: &str, reference: &str, takes: &str, more: &[&str]) -> Ran {
    let fuzz = ["fuzz", "a.py", "--against=reference.py", "--takes", takes];
    pair("a.py", entry, reference).run(&[&fuzz, more].concat())
}

fn judged(entry: &str, reference: &str, takes: &str) -> Value {
    fuzz(entry, reference, takes, &["--cases=5000", "--format=json"]).entry()
}

#[test]
fn the_constants_of_both_sources_and_the_edges_of_floats_are_tried() {
    if !has("python3") {
        return;
    }
    for (entry, reference, takes, input) in [
        ("lambda s:0", "lambda s:s.count('golf')==1", r#"text("a-z", 0..=20)"#, r#""golf""#),
        ("lambda n:n%7*(n!=8675309)", "lambda n:n%7", "int(0..=999999999)", "8675309"),
        ("lambda x:x<0", "lambda x:str(x)[0]=='-'", "float(-1..=1)", "-0.0"),
    ] {
        assert_eq!(judged(entry, reference, takes)["failure"]["input"], input);
    }
}

#[test]
fn inputs_with_a_rare_answer_are_varied_alike_on_any_number_of_threads() {
    if !has("python3") {
        return;
    }
    let is_round = "lambda l:len(l)>3and sum(l[:2])%97==5";
    let [one, many] = ["-j1", "-j5"].map(|jobs| {
        let flags = ["--cases=20000", "--format=json", jobs];
        fuzz(is_round, is_round, "list(int(0..=999), 0..=9)", &flags).exits(0).entry()
    });
    assert_eq!(one, many);
    let reached = &one["reached"];
    assert_eq!(
        (&one["cases_run"], &reached["number"], &reached["length"]),
        (&json!(20000), &json!(999), &json!(9))
    );
    // Chance alone would give about one in 200.
    assert_eq!(reached["answers"][1]["answer"], "true");
    assert!(reached["answers"][1]["cases"].as_u64().unwrap() > 1500, "{reached:#}");
}

#[test]
fn inputs_that_fit_in_the_budget_are_proven() {
    if has("python3") {
        let proven = judged("lambda n:n", "lambda n:+n", "int(1..=5)");
        assert_eq!((&proven["proven"], &proven["cases_run"]), (&json!(true), &json!(5)));
    }
}

#[test]
fn nearly_all_inputs_are_met_where_the_budget_nearly_holds_them() {
    if has("python3") {
        let passed = judged("lambda n:n%2", "lambda n:n&1", "int(1..=5002)");
        assert_eq!((&passed["proven"], &passed["cases_run"]), (&json!(false), &json!(5000)));
        let answers = passed["reached"]["answers"].as_array().unwrap();
        assert!(answers.iter().all(|it| it["cases"].as_u64().unwrap() <= 2501), "{passed:#}");
    }
}

#[test]
fn what_a_generator_repeats_is_counted_once() {
    if has("python3") {
        let project = Project::new();
        let rules = "takes = 'int'\nreference = 'r.py'\ngenerator = 'g.py'\ngenerated = 10";
        project.write("cases/c/challenge.toml", rules).write("cases/c/g.py", "lambda n:n%5");
        project.write("cases/c/r.py", "lambda n:n").entry("c/a.py", "lambda n:+n", "");
        project.run(&["fuzz", "solutions/c/a.py"]).exits(0).prints(" 5 cases").prints("1 × 4");
    }
}

#[test]
fn a_run_that_meets_one_answer_is_no_pass() {
    if has("python3") {
        let reference = "lambda n:n*n==15241383936+0*n";
        fuzz("lambda n:0", reference, "int(0..=99999999)", &["--cases=2000"])
            .exits(2)
            .complains("the answer was false on all of 2,000 inputs")
            .complains("--generator");
    }
}

#[test]
fn a_run_that_a_validator_starves_is_no_pass() {
    if !has("python3") {
        return;
    }
    let project = Project::new();
    let rules = "takes = 'int(1..=99999), int(1..=99999), int(1..=99999)'
        reference = 'r.py'\nvalidator = 'v.py'\ngenerated = 10";
    project.write("cases/c/challenge.toml", rules).cases("c", &[("3, 4, 5", "6")]);
    project.write("cases/c/r.py", "lambda a,b,c:a*b//2");
    project.write("cases/c/v.py", "lambda a,b,c:a*a+b*b==c*c");
    project.entry("c/a.py", "lambda a,b,c:a*b>>1", "");
    let fuzz = |cases| project.run(&["fuzz", "solutions/c/a.py", cases, "--format=json"]);
    fuzz("--cases=5000").exits(2).complains("the validator let through");
    project.write("cases/c/v.py", "lambda a,b,c:a<b<c");
    assert_verdict(&fuzz("--cases=500").entry(), "pass");
}
