//! `fuzz`: new inputs, until a count or a time.
//!
//! Inputs that all fit in the budget are proven instead. Otherwise a `search` goes in `rounds`. In
//! each, every `source` gives a `batch` of inputs, less those that were `seen` before. Between
//! rounds it takes in the `answers`, whose rare inputs are varied in the next. So what a run tries
//! follows from its seed, and not from the order in which its threads finish.
//!
//! Where the bounds are a guess, each size of input is a source of its own, and the `ladder` opens
//! larger ones while those are quick. A failure there may be one of the `limits` of a language, and
//! no verdict. After a pass, inputs `outside` the guess are tried as well.

mod answers;
mod arithmetic;
mod batch;
mod constants;
mod endless;
mod extent;
mod ladder;
mod limits;
mod outside;
mod pace;
mod rounds;
mod search;
mod seen;
mod shrink;
mod source;
mod tally;

pub use self::extent::Extent;
pub use self::limits::{Failure, Limits};

use self::search::Search;
use super::counterexample::minimise::minimise;
use super::deadline::Deadline;
use super::grade::case_runner::CaseRunner;
use super::job::{Job, Work};
use super::request::{Budget, Clock, Progress, Request};
use super::result::judgement::{Evidence, Judgement, Origin};
use crate::error::{Error, Result};
use crate::stop::Stop;
use crate::verdict::Verdict;

/// How many inputs are taken to fit in a second, where only time limits a run.
const INPUTS_IN_A_SECOND: f64 = 100_000.0;

/// The share of the time after which a proof gives way to random inputs. A proof goes from the
/// simplest inputs up, so an unfinished one has not seen the largest.
const PROOF_SHARE: f64 = 0.5;

/// The share of the time that is spent within a guess. The rest is for inputs outside it.
const GUESS_SHARE: f64 = 0.8;

/// `prove` tries every input of the challenge.
pub fn fuzz(job: &Job, budget: Budget, prove: Work) -> Result<Judgement> {
    let jobs = if budget.clock == Clock::Work { 1 } else { job.request.jobs };
    let job = &Job { request: Request { jobs, ..job.request }, ..job.clone() };
    let end = Deadline::after(budget, 1.0);
    if let Some(judgement) = try_to_prove(job, budget, prove)? {
        return Ok(judgement);
    }
    let time = end.time_left();
    job.build_and_judge(Some(job.fastest()), |runner| {
        sample(job, runner, Budget { time, ..budget })
    })
}

/// A proof or a failure, if all the inputs fit in the budget.
fn try_to_prove(job: &Job, budget: Budget, prove: Work) -> Result<Option<Judgement>> {
    let (stop, rules) = (job.request.stop, &job.challenge.rules);
    // A generator may keep to fewer inputs than the types hold.
    if rules.generator.is_some() && rules.enumerator.is_none() {
        return Ok(None);
    }
    let by_time = budget.time.map(|time| (time.as_secs_f64() * INPUTS_IN_A_SECOND) as u64);
    let room = budget.cases.or(by_time).unwrap_or(u64::MAX);
    if job.challenge.oracle.input_set(stop)?.is_none_or(|set| set.count > room) {
        return Ok(None);
    }
    let end = Deadline::after(budget, PROOF_SHARE);
    let is_over = || stop.is_wanted() || end.has_passed();
    match prove(&Job { request: Request { stop: Stop(&is_over), ..job.request }, ..job.clone() }) {
        Ok(judgement) if judgement.is_proven() || !judgement.passed() => Ok(Some(judgement)),
        Err(error) if !error.is_stop() => Err(error),
        _ => stop.check().map(|()| None),
    }
}

fn sample(job: &Job, runner: &CaseRunner, budget: Budget) -> Result<Judgement> {
    let Request { seed, stop, progress, .. } = job.request;
    let guess = job.challenge.oracle.guess();
    let share = if guess.is_some() { GUESS_SHARE } else { 1.0 };
    let [deadline, end] = [share, 1.0].map(|share| Deadline::after(budget, share));
    if let Some(time) = budget.time {
        progress(Progress::Deadline(time));
    }
    let mut search = Search::new(job, runner, budget.cases, deadline)?;
    let mut found = rounds::run(&mut search)?;
    runner.end_runs_at(Deadline::Never);
    let mut reach = search.reach();
    if found.is_none() {
        if let Some(batch) = search.slow_batch() {
            let is_over = || stop.is_wanted() || end.has_passed();
            endless::find_slow_case(&search.trial, batch, &mut reach, Stop(&is_over))
                .or_else(|error| if error.is_stop() { stop.check() } else { Err(error) })?;
        }
        let origin = Origin::Fuzzed { seed };
        found = endless::failure(&search.trial, &reach)?.map(|failing| (failing, origin));
    }

    let mut judgement = match found {
        Some((failing, Origin::Fuzzed { .. })) if guess.is_some() => {
            let (failing, origin) = shrink::shrink(&search.trial, failing)?;
            minimise(runner, failing, origin, stop)?
        }
        Some((failing, origin)) => minimise(runner, failing, origin, stop)?,
        None => {
            if search.cases_run == 0 {
                let cause = reach.shortfall.map(|shortfall| shortfall.to_string());
                return Err(Error::new(
                    cause.unwrap_or("no verdict: no input was answered in time".into()),
                ));
            } else if let Some(guess) = guess {
                reach.outside = outside::differences(&search.trial, guess, end)?;
            }
            Judgement { reach: Some(reach), ..Judgement::new(Verdict::Pass) }
        }
    };
    judgement.notes.extend(search.growth.and_then(|growth| job.guess(Some(&growth), &judgement)));
    let evidence = Evidence::Seeded { seed, available: search.cases_run };
    Ok(Judgement { cases_run: search.cases_run, evidence, ..judgement })
}
