//! What a run showed, for the API and for the page.

use askama::Template;

use crate::exact;
use crate::judge::{Cause, Judged, Observation, Received};
use crate::language::join_args;
use crate::report::leaderboard::{FailureView, ReceivedView, filters};
use crate::server::limits::SHOWN_OUTPUT_BYTES;
use crate::text::{counted, escape_lines};
use crate::verdict::Verdict;

#[derive(Template)]
#[template(path = "run.html")]
pub struct RunReport {
    /// The verdict on the examples, or why the entry could not run on its author's own input.
    pub judged: Option<Judged>,
    runs: Vec<Run>,
    is_on_own_input: bool,
}

/// What the entry did on one input.
pub struct Run {
    received: Received,
    pub output: Vec<u8>,
    pub stderr: Vec<u8>,
    pub is_returned: bool,
    /// Whether `output` or `stderr` is only the start of what the entry wrote.
    pub is_cut: bool,
    /// Why the entry did not end normally.
    pub reason: Option<String>,
    /// The verdict and the right answer, if the input is an example's.
    judged_against: Option<(Verdict, String)>,
}

impl RunReport {
    /// `own_input` is what the entry was to get, if its author gave an input.
    pub fn new(
        judged: Option<Judged>,
        observations: &[Observation],
        own_input: Option<Received>,
    ) -> Self {
        let is_on_own_input = own_input.is_some();
        let runs = match own_input.zip(judged.as_ref()) {
            Some((received, judged)) => vec![Run::prevented(received, judged)],
            None => observations.iter().map(Run::new).collect(),
        };
        Self { judged, runs, is_on_own_input }
    }

    pub fn own_run(&self) -> Option<&Run> {
        self.runs.first().filter(|_| self.is_on_own_input)
    }

    /// The tag at the head of the report, with the class that colours it.
    fn tag(&self) -> (String, &'static str) {
        let own = self.own_run();
        let judgement = self.judged.as_ref().map(|judged| &judged.judgement);
        let on_example = own.and_then(|run| run.judged_against.as_ref()).map(|(it, _)| *it);
        match (judgement.map(|it| it.verdict).or(on_example), judgement) {
            (Some(Verdict::Pass), Some(judgement)) => {
                (format!("passes {}", counted(judgement.cases_run, "example")), "good")
            }
            (Some(Verdict::Pass), None) => ("right".to_owned(), "good"),
            (Some(verdict), _) => (verdict.words(), "bad"),
            _ if own.is_some_and(|run| run.reason.is_some()) => ("ended badly".to_owned(), "bad"),
            _ => ("not judged".to_owned(), "plain"),
        }
    }

    /// All that the entry printed on the example that it failed, where the diff may show only a part.
    fn long_output(&self) -> Option<&[u8]> {
        let printed = &self.judged.as_ref()?.judgement.counterexample.as_ref()?.printed;
        let is_long = printed.len() > 80 || printed.trim_ascii_end().contains(&b'\n');
        is_long.then_some(printed)
    }
}

impl Run {
    fn new(observation: &Observation) -> Self {
        let Observation { received, expected, output, verdict, .. } = observation;
        let start = |bytes: &[u8]| bytes[..bytes.len().min(SHOWN_OUTPUT_BYTES)].to_vec();
        let expected = expected.as_ref().map(|expected| exact::lossy(expected).into_owned());
        Self {
            received: received.clone(),
            output: start(&output.answer),
            stderr: start(&output.stderr),
            is_returned: output.is_returned,
            is_cut: output.answer.len().max(output.stderr.len()) > SHOWN_OUTPUT_BYTES,
            reason: (observation.cause.clone())
                .or_else(|| output.finish.abnormal_ending().map(Cause::Ended))
                .map(|cause| cause.to_string()),
            judged_against: verdict.zip(expected),
        }
    }

    /// The run of an entry that did not compile, or ran out of time before its turn at the input.
    fn prevented(received: Received, Judged { judgement, .. }: &Judged) -> Self {
        Self {
            received,
            output: Vec::new(),
            stderr: judgement.complaints().into(),
            is_returned: false,
            is_cut: false,
            reason: Some(judgement.reason().unwrap_or_else(|| judgement.verdict.words())),
            judged_against: None,
        }
    }

    /// A program's standard input, after a line with its arguments if it has any; or a function's
    /// arguments.
    pub fn received_text(&self) -> String {
        match &self.received {
            Received::Function(literals) => literals.clone(),
            Received::Program { arguments, stdin } => match String::from_utf8_lossy(stdin) {
                stdin if arguments.is_empty() => stdin.into_owned(),
                stdin => join_args(arguments, &stdin),
            },
        }
    }

    fn missed_answer(&self) -> Option<&str> {
        let (verdict, expected) = self.judged_against.as_ref()?;
        (*verdict != Verdict::Pass).then_some(expected)
    }
}

/// A stream as it is shown, without its final newline.
fn stream(bytes: &[u8]) -> String {
    escape_lines(bytes.strip_suffix(b"\n").unwrap_or(bytes))
}
