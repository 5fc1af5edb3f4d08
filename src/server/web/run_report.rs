//! What a run showed, for the API and for the page.

use askama::Template;

use crate::catalog::Entry;
use crate::exact;
use crate::judge::{Cause, Judged, Judgement, Observation, Received, Trial};
use crate::language::{Settings, join_args};
use crate::leaderboard::conceal;
use crate::report::leaderboard::{FailureView, ReceivedView, filters};
use crate::server::limits::SHOWN_OUTPUT_BYTES;
use crate::server::pending_run::PendingRun;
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
    pub fn new(run: &PendingRun, Trial { judgement, observations }: Trial) -> Self {
        let judged = judgement.map(|mut judgement| {
            conceal::seed(&mut judgement);
            Judged { entry: run.entry.clone(), metric: run.excerpt.rules.score, judgement }
        });
        let failed = judged.iter().filter_map(|judged| Run::failed(run, &judged.judgement));
        let runs = observations.iter().map(Run::new).chain(failed).collect();
        Self { judged, runs, is_on_own_input: run.input.is_some() }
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

    /// The run on the example that the entry failed, or on an own input that it did not reach.
    fn failed(run: &PendingRun, judgement: &Judgement) -> Option<Self> {
        let failure = judgement.counterexample.as_ref();
        let input = run.input.as_ref().or(failure.map(|failure| &failure.input))?;
        let found = judgement.convention.applied_to(&run.entry.settings);
        let settings = Settings { form: judgement.form, ..found };
        let entry = Entry { settings, ..run.entry.clone() };
        // For an example, the diff above has the reason and the standard error already.
        let reason = || judgement.reason().unwrap_or_else(|| judgement.verdict.words());
        Some(Self {
            received: Received::as_declared(&run.excerpt, Some(&entry), input).ok()?,
            output: failure.map(|failure| failure.printed.clone()).unwrap_or_default(),
            stderr: failure.map_or_else(|| judgement.complaints().into(), |_| Vec::new()),
            is_returned: failure.is_some_and(|failure| failure.is_returned),
            is_cut: failure.is_some_and(|failure| failure.cut),
            reason: failure.is_none().then(reason),
            judged_against: None,
        })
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
