//! Results for the tests of every format to draw.

use std::path::Path;
use std::sync::Arc;

use super::score::Counted;
use crate::answer::{Comparison, Matcher};
use crate::catalog::Entry;
use crate::drawing::{Drawing, Piece};
use crate::error::Error;
use crate::judge::{
    Cause, Counterexample, Evidence, Judged, Judgement, Note, Origin, Outcome, Presentation,
};
use crate::language::{Diagnostic, Language, Settings, Source};
use crate::score::Metric;

use crate::text::Position;
use crate::verdict::Verdict;

pub fn source(text: &str) -> Source {
    Source::new(text.as_bytes(), None, Default::default()).unwrap()
}

pub fn counted(text: &str) -> Counted {
    let (path, source) = ("a.rs".into(), source(text));
    Counted { path, challenge: None, language: None, metric: Metric::Bytes, source }
}

pub fn outcome(judged: Judged) -> Outcome {
    Outcome::Judged(Box::new(judged))
}

pub fn broken() -> Outcome {
    let error = Error::at(Path::new("solutions/a.rs.toml"), "\nclam = 1", 1, "unknown key");
    Outcome::Broken { path: "solutions/a.rs".into(), challenge: None, error }
}

fn entry(challenge: &str, file: &str, text: &str) -> Entry {
    let rust: Language = toml::from_str("name = 'Rust'\ndriver = 'rust'").unwrap();
    Entry {
        path: format!("solutions/{challenge}/{file}").into(),
        file: format!("solutions/{challenge}/{file}").into(),
        challenge: challenge.to_owned(),
        language: Arc::new(Language { id: "rust".to_owned(), ..rust }),
        source: source(text),
        settings: Settings::default(),
        declared_keys: Vec::new(),
        author: None,
        submitted: None,
        claim: None,
        expect: Verdict::Pass,
        other_readings: Vec::new(),
    }
}

pub fn counterexample() -> Counterexample {
    Counterexample {
        unshrunk: None,
        input: String::new(),
        earlier: Vec::new(),
        expected: String::new(),
        printed: Vec::new(),
        cut: false,
        stderr: Vec::new(),
        matcher: Matcher::default(),
        answer: String::new(),
        is_returned: false,
        origin: Origin::Listed(String::new()),
        drawing: None,
        repeat: Vec::new(),
        case: None,
        presentation: Presentation::default(),
    }
}

pub fn passing() -> Judged {
    let evidence = Evidence::Proven { inputs: 91 };
    Judged {
        entry: entry("hex-knight", "closure.rs", "|c|c"),
        metric: Metric::Bytes,
        judgement: Judgement { cases_run: 91, evidence, ..Judgement::new(Verdict::Pass) },
    }
}

pub fn jumper() -> Judged {
    let input = "RBK \n  q \n Q  \n    ";
    let square = |letter| (letter != ' ').then_some(Piece { letter, symbol: letter });
    let rows = input.lines().map(|row| row.chars().map(square).collect());
    let failure = Counterexample {
        input: input.to_owned(),
        expected: "false".to_owned(),
        printed: b"true\n".to_vec(),
        matcher: Matcher { comparison: Comparison::Boolean, ..Matcher::default() },
        origin: Origin::Shrunk(Origin::Fuzzed { seed: 1 }.into()),
        drawing: Some(Drawing::Squares(rows.collect())),
        repeat: vec!["RBK./..q./.Q../....".to_owned()],
        ..counterexample()
    };
    let judgement = Judgement {
        cases_run: 212,
        evidence: Evidence::Seeded { seed: 1, available: 7412 },
        counterexample: Some(failure),
        ..Judgement::new(Verdict::WrongAnswer)
    };
    Judged {
        entry: entry("tic-tac-chec", "jumper.rs", "fn main(){}"),
        metric: Metric::X,
        judgement,
    }
}

/// A failure with markup, commands and escapes in every place where foreign text can stand.
pub fn hostile() -> Judged {
    let text =
        || "<script>]]>,\x1b[2J\0\x7f\u{9b}\u{202e}\u{ffff}\r\n::error::##[error]".to_owned();
    let failure = Counterexample {
        input: text(),
        expected: text(),
        printed: [b"\xff", text().as_bytes()].concat(),
        stderr: text().into_bytes(),
        origin: Origin::Listed(text()),
        repeat: vec![text()],
        ..counterexample()
    };
    let position = Some(Position { line: 1, column: 2 });
    let judgement = Judgement {
        counterexample: Some(failure),
        diagnostics: vec![Diagnostic { position, message: text() }],
        notes: vec![Note::OnlyPrograms(text())],
        ..Judgement::because(Verdict::WrongAnswer, Cause::Uncallable(text()))
    };
    let mut entry = entry(&text(), &text(), &text());
    entry.settings.flags = vec![text()];
    Judged { entry, metric: Metric::X, judgement }
}
