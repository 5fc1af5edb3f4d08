//! A thread for each built-in challenge, which its address chooses.

use std::fs;

use super::mock::{Thread, assert_findings, counted, post};
use crate::support::{Project, checkout, has};

fn source(path: &str) -> String {
    fs::read_to_string(checkout(path)).unwrap().trim_end().to_owned()
}

#[test]
fn hex_knight() {
    if !has("python3") || !has("node") {
        return;
    }
    let [curried, python] = ["curried.js", "two-strings.py"]
        .map(|name| source(&format!("tests/fixtures/languages/{name}")));
    let answers = [
        counted("JavaScript (ES6)", &curried),
        counted("Python 3", &python),
        // It is right on the four published cells, since none of them lies beyond file i.
        counted("Python 3", &python.replace("S.find(F)", "ord(F)-97")),
        // It is right on only a few cells.
        counted("Python 3", &python.replace("-min(a+x,5)+min(x,5)", "")),
        post(&format!("JavaScript, <s>200</s> {} bytes", curried.len() - 1), &curried),
        counted("Python 3", "lambda F,R:this(is_not,here)"),
        counted("Unheard Of", "abc"),
        // This takes the file in upper case, and lets its arithmetic wrap around.
        counted("Rust", &source("solutions/hex-knight/closure.rs")),
    ];
    let report = Thread { id: 116131, ..Thread::new("", answers) }.audited(&Project::new(), &[]);
    assert_findings(
        &report,
        &["holds", "holds", "wrong", "wrong", "miscounted", "unclear", "not-run", "holds"],
    );
    let entries = &report["entries"];
    assert_eq!(entries[0]["proven"], true);
    assert_eq!(entries[0]["challenge"], "hex-knight");
    assert_eq!(entries[4]["claim"], curried.len() - 1);
    assert_eq!(entries[6]["count_holds"], true);
}

#[test]
fn tic_tac_chec() {
    if !has("python3") {
        return;
    }
    let python = source("tests/fixtures/languages/tic-tac-chec.py");
    let [right, jumper] = ["0", "1"].map(|jumps| python.replace("JUMPS", jumps));
    let x = |source: &str| golfcheck::Score::of(source).value(golfcheck::Metric::X);
    let answers = [
        post(&format!("Python 3, X = {} ({} characters)", x(&right), right.len()), &right),
        post(&format!("Python 3, score {}", x(&jumper)), &jumper),
        post(&format!("Python 3, X = {}", x(&right) - 2), &right),
        // Whatever it is right on, it may be so by chance.
        post("Python 3, X = 8", "print(0)"),
        post(&format!("Python 3, {} distinct characters", x(&right)), &right),
        post(&format!("Python 3, {} ({} characters)", x(&right) - 1, right.len()), &right),
        post("Rust, 28", &source("solutions/tic-tac-chec/record.rs")),
    ];
    let report = Thread { id: 41339, ..Thread::new("", answers) }.audited(&Project::new(), &[]);
    assert_findings(
        &report,
        &["holds", "wrong", "miscounted", "unclear", "holds", "miscounted", "holds"],
    );
}

#[test]
fn descriptive() {
    let [right, wrong] = ["program.rs", "unmoved-piece-is-a-rook.rs"]
        .map(|name| source(&format!("solutions/descriptive/{name}")));
    let answers =
        [counted("Rust", &right), counted("Rust", &wrong), post("Rust, 300 bytes", &right)];
    let report = Thread { id: 88812, ..Thread::new("", answers) }.audited(&Project::new(), &[]);
    assert_findings(&report, &["holds", "wrong", "miscounted"]);
}
