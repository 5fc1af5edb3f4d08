//! Entries in each language, and how their functions are called.

mod c_perl_ruby_haskell;
mod conformance;
mod counting;
mod forms;
mod functions;
mod php;
mod probes;
mod programs;
mod published;
mod rows;
mod signatures;
mod toolchains;
mod truth;
mod values;

use serde_json::Value;

use crate::support::{Project, checkout};

fn fixture(name: &str) -> String {
    std::fs::read_to_string(checkout("tests/fixtures/languages").join(name)).unwrap()
}

/// Judges each source, with its declarations, in one run, and holds it to its verdict.
#[track_caller]
fn judge_all(project: &Project, place: (&str, &str), entries: &[(&str, &str, &str)]) -> Vec<Value> {
    let (challenge, extension) = place;
    let mut arguments = vec!["test".to_owned(), "--format=json".to_owned()];
    for (index, (source, declarations, _)) in entries.iter().enumerate() {
        let name = format!("{challenge}/{index:02}.{extension}");
        project.entry(&name, source, declarations);
        arguments.push(format!("solutions/{name}"));
    }
    let judged = project.run(&Vec::from_iter(arguments.iter().map(String::as_str))).entries();
    assert_eq!(judged.len(), entries.len());
    let surprises = entries.iter().zip(&judged).filter(|(entry, json)| json["verdict"] != entry.2);
    let surprises =
        String::from_iter(surprises.map(|(entry, json)| format!("{entry:?}: {json}\n")));
    assert!(surprises.is_empty(), "{surprises}");
    judged
}
