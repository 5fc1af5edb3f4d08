//! A pass is true: alone and in any order, on the whole set of inputs, and not by luck.

mod calls;
mod counterexamples;
mod hash_seeds;
mod junk;
mod limits;
mod proofs;
mod unproven;
mod ways;

use serde_json::Value;

use crate::support::Project;

const READ: &str =
    "let n:u64=std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();";

/// The challenge `c`: twice a number from 1 to `last`, under these further rules.
fn twice(last: u32, rules: &str) -> Project {
    let project = Project::new();
    let programs = "reference = 'twice.rs'\nenumerator = 'all.rs'";
    let rules = format!("{programs}\nfunction.signature = 'fn(u64) -> _'\n{rules}");
    project.write("cases/c/challenge.toml", rules);
    project.write("cases/c/twice.rs", program("n*2"));
    project.write(
        "cases/c/all.rs",
        format!(r#"fn main(){{for n in 1..={last}{{println!("{{n}}")}}}}"#),
    );
    project
}

/// The challenge `c` with the listed cases from 1 to `last`, and nothing else.
fn listed(last: u32, rules: &str) -> Project {
    let project = Project::new();
    let case = |n: u32| format!("[[case]]\ninput = '{n}'\noutput = '{}'\n", n * 2);
    project.write("cases/c/examples.toml", String::from_iter((1..=last).map(case)));
    project
        .write("cases/c/challenge.toml", format!("function.signature = 'fn(u64) -> _'\n{rules}"));
    project
}

/// A program that prints this expression of `n`.
fn program(expression: &str) -> String {
    format!(r#"fn main(){{{READ}print!("{{}}",{expression})}}"#)
}

fn json(project: &Project, arguments: &[&str]) -> Value {
    project.run(&[arguments, &["--format=json"]].concat()).entry()
}
