//! What users stored with a release opens, whole, in every later one.

use std::process::Command;

use crate::support::{Project, Ran, assert_verdict, checkout};

#[test]
fn a_root_in_format_1_is_read_whole() {
    let (project, root) = (Project::new(), checkout("tests/fixtures/format-1"));
    let run = |arguments: &[&str]| {
        project.run(&[arguments, &["--root", root.to_str().unwrap()]].concat()).exits(0)
    };
    run(&["cases", "next"]).prints("4 cases, the reference agrees");

    let entries = run(&["leaderboard", "--sandbox=auto", "--format=json"]).entries();
    assert_verdict(&entries[0], "pass");
    assert_eq!(
        (&entries[0]["author"], &entries[0]["score"]["value"]),
        (&"golfcheck".into(), &37.into())
    );
    assert_verdict(&entries[1], "not-run");

    let entry = root.join("solutions/next/a.rs");
    run(&["prove", entry.to_str().unwrap()]).prints("proven on all 8 inputs");
    run(&["versions", entry.to_str().unwrap(), "1"]).prints("(file,rank+1)");
}

/// The fixture's language is `/bin/sh`, so that its keys are the same on every machine.
#[test]
fn a_proof_of_format_1_is_kept_unless_it_may_have_been_false() {
    let (project, fixture) = (Project::new(), checkout("tests/fixtures/proofs-of-format-1"));
    Ran::of(Command::new("cp").arg("-R").arg(fixture.join("data")).arg(project.outside("")))
        .exits(0);
    let root = fixture.join("root");
    let test =
        || project.run(&["test", "--format=json", "--root", root.to_str().unwrap()]).exits(0);
    for entries in [test().complains("may have been false").entries(), test().entries()] {
        let proven = entries
            .iter()
            .map(|entry| (entry["challenge"].as_str().unwrap(), entry["proven"] == true));
        assert_eq!(Vec::from_iter(proven), [("shuffled", false), ("steady", true)]);
    }
}

#[test]
fn a_proof_that_lacked_a_check_loses_the_word_and_keeps_its_progress() {
    let (project, fixture) = (Project::new(), checkout("tests/fixtures/proofs-with-caveats"));
    for (from, to) in [("data", project.outside("")), ("root/.", project.path(""))] {
        Ran::of(Command::new("cp").arg("-R").arg(fixture.join(from)).arg(to)).exits(0);
    }
    let entries = project.run(&["test", "--format=json"]).exits(0).entries();
    for (entry, caveat) in entries.iter().zip(["one-order", "one-order", "unchecked-refusals"]) {
        assert_eq!((&entry["proven"], &entry["caveats"][0]), (&false.into(), &caveat.into()));
    }
    let ranked = || {
        let board =
            project.run(&["leaderboard", "--sandbox=auto", "--require-proof", "--format=json"]);
        board.entries().iter().filter(|entry| entry["rank"].is_number()).count()
    };
    assert_eq!(ranked(), 0);

    let prove = |entry: &str| project.run(&["prove", &format!("solutions/{entry}")]);
    prove("least/right.sh").exits(0).prints("proven on all 6 inputs").prints("had passed 6");
    prove("least/wrong.sh").exits(1).prints("[1, 0]");
    prove("small/a.sh").exits(2).complains("misspelt");
    assert_eq!(ranked(), 1);
}

#[test]
fn a_root_with_types_is_read_whole_with_its_proofs_counterexamples_and_receipts() {
    let (project, fixture) = (Project::new(), checkout("tests/fixtures/format-1-typed"));
    let copy =
        |from: &str, to| Ran::of(Command::new("cp").arg("-R").arg(fixture.join(from)).arg(to));
    copy("data", project.outside("")).exits(0);
    copy("root/.", project.path("")).exits(0);
    let verdicts = || {
        let entries = project.run(&["test", "--format=json"]).exits(1).entries();
        let word = |entry: &serde_json::Value| match entry["proven"] == true {
            true => "proven".to_owned(),
            false => entry["verdict"].as_str().unwrap().to_owned(),
        };
        Vec::from_iter(entries.iter().map(word)).join(" ")
    };
    assert_eq!(verdicts(), "proven pass wrong-answer pass pass not-run pass");
    project.run(&["leaderboard", "--sandbox=auto"]).exits(0).prints("Stored contest");

    let prove = |flags: &[&str]| {
        project.run(&[&["prove", "solutions/double/sharded.sh"], flags].concat()).exits(0)
    };
    prove(&["--shard=2/2"]);
    assert!(verdicts().starts_with("proven proven "));
    prove(&["--shard=1/2", "--receipt=first.json"]);
    prove(&["--merge", "first.json", fixture.join("receipt.json").to_str().unwrap()])
        .prints("proven on all 40 inputs");
}
