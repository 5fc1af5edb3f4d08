//! What a proof is about, and the checks that it makes.

use std::process::Command;

use super::{READ, json, program, twice};
use crate::replay::can_replay;
use crate::support::{Project, Ran, assert_mentions, assert_verdict, has};

const ENTRY: &str = "solutions/c/a.rs";

fn shards_pass(project: &Project) -> [bool; 4] {
    [1, 2, 3, 4].map(|index| {
        json(project, &["prove", ENTRY, &format!("--shard={index}/4")])["verdict"] == "pass"
    })
}

#[test]
fn shards_divide_the_set_whatever_order_it_is_listed_in() {
    let project = twice(1, "generated = 2");
    let shuffled = r#"fn main(){for n in std::collections::HashSet::<u32>::from_iter(1..=100){println!("{n}\n{n}")}}"#;
    project.write("cases/c/all.rs", shuffled).entry("c/a.rs", "|n|n*2", "");
    assert_eq!(shards_pass(&project), [true; 4]);
    assert_eq!(json(&project, &["test"])["evidence"], "proven on all 100 inputs");

    project.write(ENTRY, "|n|if n==77{0}else{n*2}");
    assert_eq!(shards_pass(&project), [true, true, true, false]);
}

#[test]
fn shards_of_changing_sets_are_no_proof() {
    let project = twice(1, "generated = 2");
    let changing = r#"fn main(){for n in 1..=8{println!("{}",n+std::process::id())}}"#;
    project.write("cases/c/all.rs", changing).entry("c/a.rs", "|n|n*2", "");
    assert_eq!(shards_pass(&project), [true; 4]);
    assert_eq!(json(&project, &["test"])["proven"], false);
}

#[test]
fn a_short_proof_is_made_on_the_entrys_own_build() {
    let project = twice(1100, "generated = 2");
    let deep =
        "{fn deep(n:u64)->u64{if n>0{deep(n-1)}else{0}}deep(if n==1050{9999999}else{0})+n*2}";
    project.entry("c/a.rs", program(deep), "");
    let entry = json(&project, &["prove", ENTRY]);
    assert_verdict(&entry, "runtime-error");
    assert_eq!(entry["failure"]["input"], "1050");
}

#[test]
fn a_long_proof_runs_its_slow_and_its_deep_inputs_on_the_own_build() {
    // The optimised build takes a fraction of the time limit on the first, and no stack on the second.
    let slow = "{let mut s=1u64;if n==3000{for i in 0..400_000_000{s=s.rotate_left(5)^i}}n*2+(s==7)as u64}";
    let deep =
        "{fn deep(n:u64)->u64{if n>0{deep(n-1)}else{0}}deep(if n==3000{9999999}else{0})+n*2}";
    let project = Project::new();
    project.write(
        "cases/c/challenge.toml",
        "takes = 'int(1..=2000000)'\nreference = 'r.rs'\ngenerated = 2\nlimits.cpu-seconds = 1",
    );
    project.write("cases/c/r.rs", "|n:u64|n*2");
    for (body, verdict) in [(slow, "timeout"), (deep, "runtime-error"), ("n+n", "pass")] {
        let forms = [Some(format!("|n:u64|{body}")), can_replay().then(|| program(body))];
        for source in forms.into_iter().flatten() {
            project.entry("c/a.rs", &source, "");
            let entry = json(&project, &["prove", ENTRY, "--shard=1/400"]);
            assert_verdict(&entry, verdict);
            project.run(&["cases", "c", "--forget"]).exits(0);
        }
    }
}

#[test]
fn a_source_that_may_depend_on_a_hash_seed_runs_under_several() {
    if has("python3") {
        let order = Ran::of(
            Command::new("python3").env("PYTHONHASHSEED", "0").args(["-c", "print(*{*'abcdef'})"]),
        )
        .stdout;
        let is_usual = format!("[*{{*'abcdef'}}]=={:?}.split()", order.trim());
        for source in [
            format!("lambda n:n*2*(n!=777 or{is_usual})"),
            format!("n=int(input());print(n*2*(n!=777 or{is_usual}))"),
        ] {
            let project = twice(1100, "generated = 2");
            project.entry("c/a.py", source, "");
            let entry = json(&project, &["prove", "solutions/c/a.py"]);
            assert_eq!(entry["failure"]["input"], "777");
            assert_mentions(&entry["reason"], "PYTHONHASHSEED");
        }
    }
}

#[test]
fn a_validator_refuses_by_an_assertion_or_a_status_and_its_crash_is_an_error() {
    let rust = |body: &str| format!("fn main(){{{READ}{body}}}");
    let python = |body: &str| format!("import sys\nn=int(input())\n{body}");
    let node = |body: &str| format!("n=+require('fs').readFileSync(0);{body}");
    for (tool, file, source, refuses) in [
        ("rustc", "v.rs", rust("assert!(n<=500)"), true),
        ("rustc", "v.rs", rust("\n  assert!(n<=500,\"too large\")"), true),
        (
            "rustc",
            "v.rs",
            rust("if n>500{eprint!(\"error: too large\");std::process::exit(1)}"),
            true,
        ),
        ("rustc", "v.rs", rust("if n>500{None::<u8>.unwrap();}"), false),
        ("rustc", "v.rs", "|n:u64|{assert!(n<=500,\"too large\");true}".to_owned(), true),
        ("python3", "v.py", python("assert n<=500,'too large'"), true),
        ("python3", "v.py", python("if n>500:sys.exit('too large')"), true),
        ("python3", "v.py", python("assert n<=500 or misspelt(n)"), false),
        ("python3", "v.py", python("assertions=[];n<=500 or assertions[0]"), false),
        ("node", "v.js", node("process.exit(+(n>500))"), true),
        ("node", "v.js", node("if(n>500)misspelt(n)"), false),
        ("perl", "v.pl", "die if<> >500".to_owned(), true),
        ("perl", "v.pl", "misspelt()if<> >500".to_owned(), false),
        ("gcc", "v.c", "main(n){scanf(\"%d\",&n);return n>500?*(int*)0:0;}".to_owned(), false),
    ] {
        if has(tool) {
            let project = Project::new();
            let rules = format!("takes = 'int(1..=600)'\nreference = 'r.rs'\nvalidator = '{file}'");
            project
                .write("cases/c/challenge.toml", rules)
                .write(&format!("cases/c/{file}"), &source);
            project.write("cases/c/r.rs", "|n:u64|n*2").entry(
                "c/a.rs",
                "|n:u64|n*2*(n<501)as u64",
                "",
            );
            match project.run(&["prove", ENTRY]) {
                ran if refuses => ran.exits(0).prints("proven on all 500 inputs"),
                ran => ran.exits(2).complains("the validator"),
            };
        }
    }
}

#[test]
fn a_crash_of_the_validator_while_shrinking_only_drops_that_candidate() {
    let project = Project::new();
    let rules = "takes = 'int(1..=99)'\nreference = 'r.rs'\nvalidator = 'v.rs'\ngenerator = 'g.rs'\ngenerated = 2";
    project.write("cases/c/challenge.toml", rules).write("cases/c/g.rs", "|_:u64|90");
    project.write("cases/c/r.rs", "|n:u64|n").write("cases/c/v.rs", program("n-40"));
    assert_eq!(project.judge("c/a.rs", "|_:u64|0", "")["failure"]["input"], "40");
}
