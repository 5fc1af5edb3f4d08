//! A link in the place of an entry's file.

use serde_json::json;

use super::findings::SQUARES;
use super::mock::link;
use crate::support::{Project, assert_mentions, assert_verdict, has};

fn test(address: &str) -> serde_json::Value {
    let project = Project::new();
    project
        .write("tests.txt", SQUARES)
        .run(&["test", address, "--examples=tests.txt", "--format=json"])
        .entry()
}

#[test]
fn a_link_is_tested_fuzzed_proven_and_scored() {
    if !has("python3") {
        return;
    }
    let (project, address) =
        (Project::new(), link("python", "", ["f=\\", "lambda n:n*n", "print(f(3))"]));
    project.write("plain.py", "lambda n:n**2");
    for command in ["test", "fuzz", "prove"] {
        project
            .run(&[command, &address, "--against=plain.py", "--takes=int(1..=9)"])
            .exits(0)
            .prints("PASS  ato.pxeger.com/run?1=");
    }
    assert_eq!(project.run(&["score", &address, "--format=json"]).entry()["score"]["value"], 12);
    let unknown = link("unheard_of", "", ["", "ab\n", ""]);
    assert_eq!(project.run(&["score", &unknown, "--format=json"]).entry()["score"]["value"], 3);
    assert_mentions(&test(&unknown)["error"], "`unheard_of`, which is not built in");
}

#[test]
fn its_footer_names_the_function() {
    if has("python3") {
        let source = "f=lambda n:g(n)*n\ng=lambda n:n";
        assert_verdict(&test(&link("python", "", ["", source, "print(f(3))"])), "pass");
    }
}

#[test]
fn its_flags_are_kept() {
    if has("perl") {
        let entry = test(&link("perl", r#"["-p"]"#, ["", "$_*=$_", ""]));
        assert_eq!(json!([entry["verdict"], entry["flags"]]), json!(["pass", ["-p"]]));
    }
}

#[test]
fn its_harness_is_run_only_if_the_code_needs_it() {
    if has("python3") {
        let entry = test(&link("python", "", ["n=int(input());print(", "n*n", ")"]));
        assert_eq!(
            json!([entry["verdict"], entry["wrapped"], entry["score"]["value"]]),
            json!(["pass", true, 3])
        );
    }
}

#[test]
fn a_failure_is_repeated_with_the_whole_link() {
    if has("python3") {
        let address = link("python", "", ["f=\\", "lambda n:n*n%100", ""]);
        assert_mentions(&test(&address)["failure"]["command"], &address);
        assert_mentions(&test(&address[..50])["error"], "cut short or damaged");
    }
}
