//! Runs an entry on many inputs and goes on past its failures, to tell what it makes of each.

use std::ops::ControlFlow;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::answer::Comparison;
use crate::error::Result;
use crate::execute::{Finish, Output};
use crate::judge::fuzz::{Extent, Failure, Limits};
use crate::judge::grade::case_runner::CaseRunner;
use crate::judge::grade::mismatch::Mismatch;
use crate::judge::job::Job;
use crate::judge::result::judgement::Judgement;
use crate::judge::result::reach::Limit;
use crate::key::Key;
use crate::language::{Optimisation, WorkClock};
use crate::sandbox::Ending;
use crate::stop::Stop;
use crate::suite::Case;
use crate::text::clip;
use crate::verdict::Verdict;

/// A survey ends once the entry has run into a limit this often.
const MOST_LIMITS: usize = 2;

/// From this many probes with no known answers, a script is replayed. What such a survey shows has
/// to be confirmed by a smaller one.
const WORTH_REPLAYING: usize = 128;

/// The most characters of an answer that are kept.
const LONGEST_ANSWER: usize = 16 << 10;

/// From here on, a failure may be due to a float on the way, whatever the language's integers are.
const LARGE_NUMBER: f64 = (1_u64 << 31) as f64;

/// A canonical input, with its right answer if that is known.
#[derive(Clone, Debug, Serialize)]
pub struct Probe {
    pub input: String,
    pub expected: Option<String>,
}

/// What an entry made of one input.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Response {
    /// An answer as a case would have it, whatever the entry's convention is.
    Gave(String),
    /// An output that is no answer of the challenge's type.
    Unreadable(String),
    Crashed,
    /// It ran out of time, memory or room for its output.
    Exceeded,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attempt {
    pub response: Response,
    /// False too if no right answer is known.
    pub is_right: bool,
    /// The limit of its language that may explain a failure.
    pub limit: Option<Limit>,
}

/// An attempt for each of the first probes, of as many as the entry does in `work` of CPU time.
pub fn survey(job: &Job, probes: &[Probe], work: Duration) -> Result<Vec<Attempt>> {
    let context = Key::of(&("survey", probes, work, job.challenge.suite_key));
    let is_lasting =
        |attempts: &Vec<Attempt>| attempts.iter().all(|it| it.response != Response::Exceeded);
    job.cached_if(context, is_lasting, || {
        let limited = job.within(job.challenge.rules.limits.run().cpu / 2);
        let is_many = probes.len() >= WORTH_REPLAYING && probes[0].expected.is_none();
        let replay =
            (is_many && job.entry.language.compile.is_empty()).then_some(Optimisation::Own);
        let mut attempts = Vec::new();
        limited.build_and_judge(replay, |runner| {
            attempts = run(job, runner, probes, work)?;
            Ok(Judgement::new(Verdict::NotRun))
        })?;
        Ok(attempts)
    })
}

fn run(job: &Job, runner: &CaseRunner, probes: &[Probe], work: Duration) -> Result<Vec<Attempt>> {
    let (stop, suite) = (job.request.stop, job.default_suite()?);
    let listed = Vec::from_iter(suite.cases.iter().take(job.challenge.cases.len()));
    let choices = choices(runner, &listed);
    let cases = Vec::from_iter(probes.iter().map(|probe| Case {
        input: &probe.input,
        expected: probe.expected.as_deref().unwrap_or_default(),
    }));
    let (clock, mut limits_met) = (WorkClock::start(), 0);
    let (mut attempts, mut failures) = (Vec::new(), Vec::new());
    runner.each_output(&cases, stop, |case, output| {
        let is_known = probes[attempts.len()].expected.is_some();
        let assessed = is_known.then(|| runner.grader.assess(case, output, stop)).transpose()?;
        let response = response(runner, case.input, output, &choices, stop)?;
        limits_met += usize::from(response == Response::Exceeded);
        let is_right = matches!(assessed, Some(None));
        failures.extend(assessed.flatten().map(|mismatch| (attempts.len(), mismatch)));
        attempts.push(Attempt { response, is_right, limit: None });
        let is_over = limits_met >= MOST_LIMITS || clock.read() > work;
        Ok(if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    // A listed case that the entry fails may itself be too large for its language.
    let is_failed =
        |case: &Case| failures.iter().any(|(index, _)| cases[*index].input == case.input);
    let limits = Limits::new(job, listed.iter().copied().filter(|it| !is_failed(it)));
    for (index, mismatch) in &failures {
        attempts[*index].limit = limit(runner, &limits, cases[*index], mismatch);
    }
    Ok(attempts)
}

fn limit(runner: &CaseRunner, limits: &Limits, case: Case, mismatch: &Mismatch) -> Option<Limit> {
    let Mismatch { verdict, wrong, output } = mismatch;
    let (answer, _) = runner.grader.shown(output);
    let failure = Failure {
        case,
        verdict: *verdict,
        cause: wrong.cause.as_ref(),
        answer: &answer,
        stderr: &output.stderr,
    };
    let is_large = || Extent::of(case.input).number >= LARGE_NUMBER && !limits.is_small(case);
    match verdict {
        Verdict::Timeout => Some(Limit::Time),
        Verdict::MemoryLimit => Some(Limit::Memory),
        Verdict::OutputLimit => Some(Limit::Output),
        _ => limits.explain(&failure).or_else(|| is_large().then_some(Limit::Numbers)),
    }
}

/// The answers that an entry spells in its own way, so that only grading can tell which it means.
fn choices<'a>(runner: &CaseRunner, listed: &[Case<'a>]) -> Vec<&'a str> {
    let mut choices = match runner.challenge.contract.matcher.comparison {
        Comparison::Truthy => vec!["true", "false"],
        Comparison::Consistent => listed.iter().map(|case| case.expected).collect(),
        _ => Vec::new(),
    };
    choices.sort_unstable();
    choices.dedup();
    choices
}

fn response(
    runner: &CaseRunner,
    input: &str,
    output: &Output,
    choices: &[&str],
    stop: Stop,
) -> Result<Response> {
    let (grader, ending) = (&runner.grader, output.finish.abnormal_ending());
    if matches!(ending, Some(Ending::Exceeded(_))) {
        return Ok(Response::Exceeded);
    }
    for &expected in choices {
        if grader.assess(Case { input, expected }, output, stop)?.is_none() {
            return Ok(Response::Gave(expected.to_owned()));
        }
    }
    let (shown, _) = grader.shown(output);
    let has_stopped = matches!(output.finish, Finish::Died(_) | Finish::Uncallable(_));
    let written = grader.written(input, output).filter(|_| choices.is_empty());
    Ok(match written {
        // A program may end in a crash once it has printed its answer.
        _ if has_stopped || (ending.is_some() && shown.is_empty()) => Response::Crashed,
        Some(answer) if answer.len() > LONGEST_ANSWER => Response::Exceeded,
        Some(answer) => Response::Gave(answer),
        None if ending.is_some() => Response::Crashed,
        None => {
            Response::Unreadable(clip(String::from_utf8_lossy(&shown).trim_end(), LONGEST_ANSWER))
        }
    })
}
