//! Runs one call on the sample, and counts the cases that each of its readings passes.

use std::ops::ControlFlow;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::sample;
use crate::error::Result;
use crate::execute;
use crate::judge::grade::grader::Grader;
use crate::judge::grade::mismatch::Mismatch;
use crate::judge::job::Job;
use crate::judge::result::cause::Cause;
use crate::judge::result::judgement::Judgement;
use crate::key::Key;
use crate::language::{Answer, Fault, Invocation, Program, Settings, driver, join_args};
use crate::suite::Suite;
use crate::verdict::Verdict;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SampleRun {
    pub invocation: Option<Invocation>,
    /// How the first of the readings failed first, if it did.
    pub fault: Option<Fault>,
    /// One for each reading.
    pub scores: Vec<Score>,
    /// Whether a case took so long that the run ended there.
    pub is_cut_short: bool,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Score {
    pub passed: usize,
    pub failed: usize,
}

/// A wrong call may well hang, so a run has only a part of the challenge's time for a case.
pub fn time_limit(job: &Job) -> Duration {
    job.challenge.rules.limits.run().cpu / 4
}

/// The first case of `sample` is one that failed before. A reading that fails it too is given up,
/// unless it gives a wrong answer there and even that `is_progress`.
pub fn run(
    job: &Job,
    readings: &[Settings],
    sample: &Suite,
    is_progress: bool,
) -> Result<SampleRun> {
    let context = Key::of(&("run", readings, sample, job.challenge.suite_key, is_progress));
    let ran = job.cached_if(
        context,
        |it: &SampleRun| !it.is_cut_short,
        || run_now(job, readings, sample, is_progress),
    );
    // A call that cannot even be made, as with a NUL in an argument, is only one that fails.
    ran.or_else(|_| job.request.stop.check().map(|()| SampleRun::failed(readings)))
}

impl SampleRun {
    fn failed(readings: &[Settings]) -> Self {
        Self { scores: vec![Score { passed: 0, failed: 1 }; readings.len()], ..Self::default() }
    }
}

fn run_now(
    job: &Job,
    readings: &[Settings],
    sample: &Suite,
    is_progress: bool,
) -> Result<SampleRun> {
    let stop = job.request.stop;
    let limited = job.within(time_limit(job));
    let runner = match limited.build_as_it_is()? {
        Ok(runner) => runner,
        Err(rejected) => {
            let invocation = driver(&job.entry.language).invocation(&job.recipe());
            let (fault, is_cut_short) = (fault_of(job, &rejected), !rejected.is_lasting());
            return Ok(SampleRun {
                invocation,
                fault,
                is_cut_short,
                ..SampleRun::failed(readings)
            });
        }
    };
    let others = readings.iter().map(|reading| job.grader(reading, runner.program.form()));
    let others = others.collect::<Result<Vec<_>>>()?;
    // Only the runner's own grader knows the values that an entry chose.
    let grader = |index: usize| {
        if readings[index] == job.settings { &*runner.grader } else { &others[index] }
    };
    let invocation = runner.program.function().map(|function| function.invocation.clone());
    let mut run = SampleRun {
        invocation,
        scores: vec![Score::default(); readings.len()],
        ..SampleRun::default()
    };
    let mut open = Vec::from_iter(0..readings.len());
    let mut has_printed = false;
    runner.each_output(&Vec::from_iter(sample.iter()), stop, |case, output| {
        has_printed |= !output.is_returned || !output.blank.is_empty();
        let mut still_open = Vec::new();
        for &index in &open {
            let score = &mut run.scores[index];
            // A checker need not be ready for what an odd reading makes of an output.
            let Ok(assessed) = grader(index).assess(case, output, stop) else {
                score.failed += 1;
                continue;
            };
            let Some(mismatch) = assessed else {
                score.passed += 1;
                still_open.push(index);
                continue;
            };
            if mismatch.verdict == Verdict::Timeout {
                run.is_cut_short = true;
                return Ok(ControlFlow::Break(()));
            }
            let fault = fault_in(grader(index), &mismatch);
            run.fault = run.fault.or((index == 0).then_some(fault));
            score.failed += 1;
            let may_go_on = score.passed > 0 || (is_progress && fault == Fault::Wrong);
            still_open.extend((may_go_on && score.failed * 2 <= sample.len()).then_some(index));
        }
        open = still_open;
        Ok(if open.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    stop.check()?;
    for (index, score) in run.scores.iter_mut().enumerate().filter(|(_, score)| score.passed > 0) {
        // Silence is falsy and empty, but a function that never prints does not answer by printing.
        let is_mute = readings[index].answer == Answer::Printed
            && job.entry.settings.answer != Answer::Printed
            && !has_printed;
        if is_mute
            || job.is_passed_by_an_echo(&runner.program, grader(index))?
            || is_starved(job, &runner.program, grader(index), sample)?
        {
            *score = Score { passed: 0, failed: 1 };
            run.fault = run.fault.or((index == 0).then_some(Fault::Wrong));
        }
    }
    Ok(run)
}

/// Whether a program passes with arguments only because they keep its input from it. That can be so
/// only if all cases have one answer.
fn is_starved(job: &Job, program: &Program, grader: &Grader, sample: &Suite) -> Result<bool> {
    if job.settings.input == job.entry.settings.input || sample::has_two_answers(sample) {
        return Ok(false);
    }
    let (nothing, stop) = (join_args(&[], "").into(), job.request.stop);
    let outputs = execute::plain(program.with_exact_inputs().into()).collect(&[nothing], stop)?;
    outputs
        .first()
        .map_or(Ok(false), |output| Ok(grader.assess(sample.case(0), output, stop)?.is_none()))
}

fn fault_in(grader: &Grader, Mismatch { verdict, wrong, output }: &Mismatch) -> Fault {
    fault(*verdict, wrong.cause.as_ref(), &grader.shown(output).0, &output.stderr)
}

/// How an entry failed, if another convention could mend that.
pub fn fault_of(job: &Job, judgement: &Judgement) -> Option<Fault> {
    let Judgement { verdict, cause, counterexample, diagnostics, .. } = judgement;
    match (verdict, cause, counterexample) {
        (Verdict::CompileError, None, _) => {
            driver(&job.entry.language).blames_types(diagnostics).then_some(Fault::Mistyped)
        }
        (_, Some(Cause::FormDoesTheWork), _) => Some(Fault::Wrong),
        (_, Some(Cause::Channel(_)), _) => Some(Fault::Silence),
        (_, _, Some(found)) => Some(fault(*verdict, cause.as_ref(), &found.printed, &found.stderr)),
        _ => None,
    }
}

fn fault(verdict: Verdict, cause: Option<&Cause>, shown: &[u8], stderr: &[u8]) -> Fault {
    match verdict {
        _ if matches!(cause, Some(Cause::Uncallable(_))) => Fault::Overflow,
        Verdict::WrongAnswer if shown.is_empty() || shown == b"null" => Fault::Silence,
        Verdict::WrongAnswer => Fault::Wrong,
        _ => Fault::of_crash(stderr),
    }
}
