//! The JSON that scripts read; `docs/json.md` describes each field.

use std::borrow::Cow;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::diff::Answers;
use super::fuzzed::Fuzzed;
use super::observed::Observed;
use super::repeat;
use super::score::Counted;
use crate::answer::Comparison;
use crate::catalog;
use crate::error::Error;
use crate::exact;
use crate::judge::{self, Convention, Evidence, Judged, Note, Observation, Outcome};
use crate::language::{self, Edition, Form, Signature, Source};
use crate::score::Metric;
use crate::text::{clip, is_invisible};
use crate::verdict::Verdict;

/// The format's number, which is raised when a field is removed or changes its meaning.
pub const FORMAT: u32 = 1;

/// The most bytes of a failure's text that are given whole, and how many are given of a longer
/// text.
const LONGEST_TEXT: usize = 4 << 10;
const START_OF_TEXT: usize = 1 << 10;

#[derive(Serialize)]
struct Document<'a> {
    format: u32,
    entries: Vec<Entry<'a>>,
}

/// One element of `entries`. A report with more to say flattens it into a struct of its own.
#[derive(Default, Serialize)]
pub struct Entry<'a> {
    challenge: Option<&'a str>,
    path: Cow<'a, str>,
    language: Option<&'a str>,
    score: Option<Score>,
    #[serde(flatten)]
    counting: Option<Counting<'a>>,
    /// This is absent for a file that was only counted.
    #[serde(flatten)]
    run: Option<Run<'a>>,
    #[serde(flatten)]
    details: Option<Details<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    runs: Vec<Observed<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct Score {
    value: u64,
    bytes: u64,
    chars: u64,
    distinct: u64,
    max_count: u64,
}

/// How the score was counted.
#[derive(Serialize)]
struct Counting<'a> {
    metric: Metric,
    changes: &'a [&'a str],
    outside_code_page: &'a [char],
}

#[derive(Default, Serialize)]
struct Run<'a> {
    verdict: Option<Verdict>,
    cases_run: u64,
    proven: bool,
    failure: Option<Failure<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cases_failed: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cases: Vec<Case<'a>>,
}

#[derive(Serialize)]
struct Case<'a> {
    origin: &'a str,
    input: &'a str,
    expected: &'a str,
    actual: &'a str,
    verdict: Verdict,
}

#[derive(Serialize)]
struct Details<'a> {
    expect: Verdict,
    evidence: Option<String>,
    caveats: Vec<&'static str>,
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    slowest_seconds: Option<f64>,
    reason: Option<String>,
    notes: Vec<String>,
    diagnostics: Vec<Diagnostic<'a>>,
    toolchain: Option<&'a str>,
    form: Option<Form>,
    signature: Option<&'a Signature>,
    convention: &'a Convention,
    edition: Option<Edition>,
    flags: &'a [String],
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    wrapped: bool,
    #[serde(flatten)]
    fuzzed: Option<Fuzzed<'a>>,
}

#[derive(Serialize)]
struct Failure<'a> {
    input: String,
    input_cut: bool,
    expected: String,
    expected_cut: bool,
    actual: String,
    cut: bool,
    difference: Option<String>,
    stderr: Cow<'a, str>,
    origin: String,
    repeat: &'a [String],
    repeat_cut: bool,
    command: String,
}

#[derive(Serialize)]
struct Diagnostic<'a> {
    line: Option<usize>,
    column: Option<usize>,
    message: &'a str,
}

pub fn outcomes(outcomes: &[Outcome], repeat_flags: &[String]) -> String {
    let entries = outcomes.iter().map(|outcome| Entry::of(outcome, repeat_flags));
    write(&Document { format: FORMAT, entries: entries.collect() })
}

/// What `run` prints.
pub fn observations(
    entry: &catalog::Entry,
    metric: Metric,
    observations: &[Observation],
) -> String {
    let is_judged = observations.iter().any(|one| one.is_judged);
    let entry = Entry {
        challenge: is_judged.then_some(&entry.challenge),
        language: Some(&entry.language.id),
        runs: observations.iter().map(Observed::from).collect(),
        ..Entry::counted(&entry.path, &entry.source, metric)
    };
    write(&Document { format: FORMAT, entries: vec![entry] })
}

pub fn scores(scores: &[Result<Counted, (PathBuf, Error)>]) -> String {
    let entries = scores.iter().map(|score| match score {
        Ok(Counted { path, challenge, language, metric, source }) => Entry {
            challenge: challenge.as_deref(),
            language: language.as_deref(),
            ..Entry::counted(path, source, *metric)
        },
        Err((path, error)) => Entry::broken(path, error),
    });
    write(&Document { format: FORMAT, entries: entries.collect() })
}

/// The document as indented JSON with a final newline. Every invisible character is escaped, so
/// that none can act on a terminal.
pub fn write(document: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(document).expect("reports have only text as keys");
    let mut written = String::with_capacity(json.len() + 1);
    for character in json.chars().chain(['\n']) {
        if character == '\n' || !is_invisible(character) {
            written.push(character);
            continue;
        }
        for unit in character.encode_utf16(&mut [0; 2]) {
            let _ = write!(written, "\\u{unit:04x}");
        }
    }
    written
}

impl<'a> Entry<'a> {
    fn counted(path: &'a Path, source: &'a Source, metric: Metric) -> Self {
        let Source { score, changes, outside_code_page, .. } = source;
        let crate::Score { bytes, chars, distinct, max_count } = *score;
        Self {
            path: path.to_string_lossy(),
            score: Some(Score { value: score.value(metric), bytes, chars, distinct, max_count }),
            counting: Some(Counting { metric, changes, outside_code_page }),
            ..Self::default()
        }
    }

    fn broken(path: &'a Path, error: &Error) -> Self {
        Self {
            path: path.to_string_lossy(),
            run: Some(Run::default()),
            error: Some(error.to_string()),
            ..Self::default()
        }
    }

    /// Drops the failure's `difference`. That is for a failure whose output is withheld, and so
    /// cannot be compared.
    pub fn without_difference(mut self) -> Self {
        if let Some(Run { failure: Some(failure), .. }) = &mut self.run {
            failure.difference = None;
        }
        self
    }

    /// Gives the failure another command that shows it again.
    pub fn repeated_by(mut self, command: Option<String>) -> Self {
        if let (Some(Run { failure: Some(failure), .. }), Some(command)) = (&mut self.run, command)
        {
            failure.command = command;
        }
        self
    }

    pub fn of(outcome: &'a Outcome, repeat_flags: &[String]) -> Self {
        match outcome {
            Outcome::Judged(judged) => Self::judged(judged, repeat_flags),
            Outcome::Broken { path, challenge, error } => {
                Self { challenge: challenge.as_deref(), ..Self::broken(path, error) }
            }
        }
    }

    pub fn judged(judged: &'a Judged, repeat_flags: &[String]) -> Self {
        let Judged { entry, metric, judgement } = judged;
        let listed = judgement.listed.as_ref();
        Self {
            challenge: Some(&entry.challenge),
            language: Some(&entry.language.id),
            run: Some(Run {
                verdict: Some(judgement.verdict),
                cases_run: judgement.cases_run,
                proven: judgement.is_proven(),
                failure: judgement
                    .counterexample
                    .as_ref()
                    .map(|failure| Failure::new(failure, judged, repeat_flags)),
                cases_failed: listed.map(|listed| listed.failed),
                cases: listed.iter().flat_map(|listed| &listed.rows).map(Case::from).collect(),
            }),
            details: Some(Details::from(judged)),
            ..Self::counted(&entry.path, &entry.source, *metric)
        }
    }
}

impl<'a> From<&'a Judged> for Details<'a> {
    fn from(Judged { entry, judgement, .. }: &'a Judged) -> Self {
        Self {
            expect: entry.expect,
            evidence: judgement.passed().then(|| judgement.strength()),
            caveats: judgement.evidence.caveats().all().map(|(name, _)| name).collect(),
            seed: match judgement.evidence {
                Evidence::Seeded { seed, .. } => Some(seed),
                _ => None,
            },
            slowest_seconds: judgement.notes.iter().find_map(|note| match note {
                Note::NearLimit { slowest, .. } => Some(slowest.as_millis() as f64 / 1e3),
                _ => None,
            }),
            reason: judgement.reason().map(|reason| clip(&reason, LONGEST_TEXT)),
            notes: judgement.notes.iter().map(ToString::to_string).collect(),
            diagnostics: judgement.diagnostics.iter().map(Diagnostic::from).collect(),
            toolchain: judgement.toolchain.as_deref(),
            form: judgement.form,
            signature: judgement.signature(),
            convention: &judgement.convention,
            edition: entry.edition(),
            flags: &entry.settings.flags,
            wrapped: entry.source.wrapped.is_some(),
            fuzzed: judgement.reach.as_ref().map(Fuzzed::from),
        }
    }
}

impl<'a> Failure<'a> {
    fn new(failure: &'a judge::Counterexample, judged: &Judged, flags: &[String]) -> Self {
        let Judged { entry, judgement, .. } = judged;
        let output = |bytes: &[u8]| match failure.matcher.comparison {
            Comparison::Exact => bounded(bytes),
            _ => bounded(bytes.trim_ascii_end()),
        };
        let (input, input_cut) = bounded(&exact::bytes(&failure.input));
        let (expected, expected_cut) = output(&exact::bytes(&failure.expected));
        let (actual, cut) = output(&failure.printed);
        let repeat_cut = !repeat::is_spelt_out(failure);
        Self {
            input,
            input_cut,
            expected,
            expected_cut,
            actual,
            cut: cut || failure.cut,
            difference: Answers::of(failure, judgement).difference().map(|one| one.to_string()),
            stderr: String::from_utf8_lossy(&failure.stderr),
            origin: failure.origin.to_string(),
            repeat: if repeat_cut { &[] } else { &failure.repeat },
            repeat_cut,
            command: repeat::command(&entry.file, flags, failure, judgement),
        }
    }
}

/// The text, or the start of a long one, and whether it was cut.
fn bounded(bytes: &[u8]) -> (String, bool) {
    let text = String::from_utf8_lossy(bytes);
    match bytes.len() > LONGEST_TEXT {
        true => (text[..text.floor_char_boundary(START_OF_TEXT)].to_owned(), true),
        false => (text.into_owned(), false),
    }
}

impl<'a> From<&'a judge::Row> for Case<'a> {
    fn from(judge::Row { origin, input, expected, printed, verdict }: &'a judge::Row) -> Self {
        Self { origin, input, expected, actual: printed, verdict: *verdict }
    }
}

impl<'a> From<&'a language::Diagnostic> for Diagnostic<'a> {
    fn from(language::Diagnostic { position, message }: &'a language::Diagnostic) -> Self {
        Self { line: position.map(|at| at.line), column: position.map(|at| at.column), message }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::report::fixtures::{broken, counted, hostile, jumper, outcome};

    fn first_entry(written: &str) -> Value {
        let document: Value = serde_json::from_str(written).unwrap();
        assert_eq!(document["format"], 1);
        document["entries"][0].clone()
    }

    #[test]
    fn a_judged_entry_has_every_field() {
        let fields = json!({
            "challenge": "tic-tac-chec", "path": "solutions/tic-tac-chec/jumper.rs",
            "language": "rust", "metric": "x", "changes": [], "outside_code_page": [],
            "score": {"value": 10, "bytes": 11, "chars": 11, "distinct": 10, "max_count": 2},
            "verdict": "wrong-answer", "cases_run": 212, "proven": false,
            "failure": {
                "input": "RBK \n  q \n Q  \n    ", "expected": "false", "actual": "true",
                "cut": false, "stderr": "", "origin": "fuzzing with seed 1, shrunk",
                "repeat": ["RBK./..q./.Q../...."], "difference": null,
                "input_cut": false, "expected_cut": false, "repeat_cut": false,
                "command": "golfcheck run solutions/tic-tac-chec/jumper.rs RBK./..q./.Q../....",
            },
            "expect": "pass", "evidence": null, "caveats": [], "seed": 1, "reason": null, "notes": [],
            "diagnostics": [], "toolchain": null, "form": null, "signature": null, "convention": {},
            "edition": "2024", "flags": [],
        });
        assert_eq!(first_entry(&outcomes(&[outcome(jumper())], &[])), fields);
    }

    #[test]
    fn a_broken_entry_has_a_null_verdict_and_an_error() {
        let entry = first_entry(&outcomes(&[broken()], &[]));
        assert_eq!(entry.get("verdict"), Some(&Value::Null));
        assert_eq!(entry["error"], "solutions/a.rs.toml:2:1: unknown key");
    }

    #[test]
    fn a_score_leaves_out_what_needs_a_run() {
        let entry = first_entry(&scores(&[Ok(counted("é"))]));
        assert_eq!(entry["score"]["value"], 2);
        assert_eq!([entry.get("verdict"), entry.get("failure"), entry.get("error")], [None; 3]);
    }

    #[test]
    fn foreign_text_is_kept_but_cannot_act_on_a_terminal() {
        let written = outcomes(&[outcome(hostile())], &[]);
        assert!(!written.replace('\n', "").contains(is_invisible));
        assert_eq!(first_entry(&written)["reason"], json!(hostile().judgement.reason()));
    }
}
