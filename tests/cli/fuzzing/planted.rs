//! The planted faults of the benchmark, each on a small number of cases.

use std::collections::BTreeMap;
use std::fs;

use crate::support::{Project, checkout, has};

#[derive(serde::Deserialize)]
struct Challenge {
    examples: String,
    reference: String,
    /// Each has its source under its extension, and perhaps a `fault`.
    entries: Vec<BTreeMap<String, String>>,
}

/// Fuzzes the entries that have a fault, or those that have none. Returns how many there are, and
/// the reports on those that did not end with the status that they should.
fn surprises(have_faults: bool, cases: &str) -> (usize, Vec<String>) {
    let fixture = fs::read_to_string(checkout("tests/fixtures/planted-faults.toml")).unwrap();
    let (mut count, mut surprises) = (0, Vec::new());
    for (name, challenge) in toml::from_str::<BTreeMap<String, Challenge>>(&fixture).unwrap() {
        let project = Project::new();
        project.write("examples.txt", challenge.examples).write("plain.py", challenge.reference);
        for entry in challenge.entries.iter().filter(|it| it.contains_key("fault") == have_faults) {
            let (extension, source) = entry.iter().find(|(key, _)| *key != "fault").unwrap();
            let file = format!("a.{extension}");
            project.write(&file, source);
            let ran = project.run(&[
                "fuzz",
                &file,
                "--examples=examples.txt",
                "--against=plain.py",
                cases,
            ]);
            assert!(!ran.stdout.contains("from: examples.txt"), "{name}: {source}\n{}", ran.stdout);
            if ran.code != Some(have_faults.into()) {
                surprises.push(format!("{name}: {source}\n{}{}", ran.stdout, ran.stderr));
            }
            count += 1;
        }
    }
    (count, surprises)
}

#[test]
fn nineteen_faults_in_twenty_are_found() {
    if has("python3") && has("node") {
        let (faults, missed) = surprises(true, "--cases=30000");
        assert!(faults >= 30 && missed.len() * 20 <= faults, "{}", missed.join("\n"));
    }
}

#[test]
fn no_right_entry_fails() {
    if has("python3") && has("node") && has("gcc") {
        let (entries, failed) = surprises(false, "--cases=600");
        assert!(entries >= 15 && failed.is_empty(), "{}", failed.join("\n"));
    }
}
