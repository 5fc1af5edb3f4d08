//! `fuzz` on a challenge of one's own: what it reaches, what it guesses, and what it finds.

mod guesses;
mod limits;
mod planted;
mod reach;

use crate::support::{Project, Ran};

/// A project with an entry and a Python reference.
fn pair(name: &str, entry: &str, reference: &str) -> Project {
    let project = Project::new();
    project.write(name, entry).write("reference.py", reference);
    project
}

/// Fuzzes an entry, given only pasted examples and a reference.
fn from_examples(name: &str, entry: &str, reference: &str, examples: &str, more: &[&str]) -> Ran {
    let fuzz = ["fuzz", name, "--against=reference.py", "--examples=examples.txt", "--cases=2000"];
    pair(name, entry, reference).write("examples.txt", examples).run(&[&fuzz, more].concat())
}

const JSON: &[&str] = &["--format=json"];
