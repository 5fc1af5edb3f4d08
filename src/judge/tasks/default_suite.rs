//! `test`: the listed cases and the generated ones, with the verdict cached.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use std::time::Duration;

use crate::challenge::DefaultSuite;
use crate::error::{Error, Result};
use crate::execute::Mode;
use crate::judge::counterexample::minimise::minimise;
use crate::judge::grade::case_runner::{CaseRunner, FailingCase};
use crate::judge::job::Job;
use crate::judge::proof::checks::{Checks, Owed};
use crate::judge::request::{Progress, Request};
use crate::judge::result::judgement::{Evidence, Judgement, Origin};
use crate::judge::result::note::Note;
use crate::judge::schedule::process_budget::ProcessBudget;
use crate::judge::schedule::repeat::{self, LEAST_RUNS};
use crate::judge::schedule::work_budget::WorkBudget;
use crate::key::Key;
use crate::language::Optimisation;
use crate::parallel;
use crate::stop::Stop;

use crate::suite::Case;
use crate::verdict::Verdict;

/// Below this many generated cases, fresh processes are done before a replay build would be.
const WORTH_REPLAYING: usize = 500;
const WORTH_REPLAYING_A_SCRIPT: usize = 150;

/// The most cases in a batch that may be abandoned for lack of time.
const SMALL_BATCH: usize = 32;

/// The most orders of inputs, and the most CPU time, that `test` spends on making a proof of a suite
/// that has every input. Beyond these its pass is only a pass, and `prove` does the rest.
const MOST_ORDERS_TO_PROVE: f64 = 20_000.0;
const WORK_TO_PROVE: Duration = Duration::from_secs(20);

pub fn test(job: &Job) -> Result<Judgement> {
    job.cached(Key::of(&(job.challenge.suite_key, job.request.seed)), || {
        let suite = job.default_suite()?;
        let generated = suite.cases.len() - job.challenge.cases.len();
        let is_too_many = match ProcessBudget::of_programs(&job.entry.language) {
            ProcessBudget::Unlimited => false,
            ProcessBudget::Time => generated > WORTH_REPLAYING_A_SCRIPT,
        };
        let replay = (generated >= WORTH_REPLAYING || is_too_many).then_some(Optimisation::Own);
        job.build_and_judge(replay, |runner| {
            let cases = Vec::from_iter(suite.cases.iter().take(job.challenge.cases.len()));
            refuse_nul(job, runner, &cases)?;
            let mut judgement = judge(job, runner, &suite)?;
            judgement.notes.extend((generated > 0).then(|| job.guess(None, &judgement)).flatten());
            Ok(judgement)
        })
    })
}

/// Refuses a listed case that cannot be given to a program. That is an error in the case's file,
/// and no fault of the entry's.
fn refuse_nul(job: &Job, runner: &CaseRunner, cases: &[Case]) -> Result<()> {
    let Some(feeding) = runner.program.feeding() else { return Ok(()) };
    cases.iter().zip(&job.challenge.cases).try_for_each(|(case, listed)| {
        feeding
            .feed(&runner.grader.input(case.input))
            .map(drop)
            .map_err(|error| listed.error(error.cause))
    })
}

fn judge(job: &Job, runner: &CaseRunner, suite: &DefaultSuite) -> Result<Judgement> {
    let Request { seed, stop, .. } = job.request;
    let (available, listed) = (suite.cases.len(), job.challenge.cases.len());
    let mut cases = Vec::from_iter(suite.cases.iter());
    let (failing, total) = first_pass(job, runner, &cases)?;
    cases.truncate(total);
    let sampled = match available - listed {
        0 => Evidence::Listed,
        _ => Evidence::Seeded { seed, available: available as u64 },
    };
    let complete = suite.complete.filter(|_| total == available);
    let (mut is_proven, has_passed_once) = (false, failing.is_none());
    let mut failing = failing
        .map_or_else(|| second_pass(job, runner, &cases, complete.is_some()), |it| Ok(Some(it)))?;
    if failing.is_none() && complete.is_some() {
        (is_proven, failing) = further_checks(job, runner, &cases)?;
    }
    let Some(failing) = failing else {
        let evidence =
            complete.filter(|_| is_proven).map_or(sampled, |inputs| Evidence::Proven { inputs });
        return Ok(Judgement {
            cases_run: total as u64,
            evidence,
            is_cut_by_time: total < available,
            ..Judgement::new(Verdict::Pass)
        });
    };
    let cases_run = failing.index as u64 + 1;
    // A failure on another order of a case's sets is one on a new input.
    let is_reordered =
        failing.calls.iter().last().is_some_and(|call| call.input != cases[failing.index].input);
    let passed_before = has_passed_once && !is_reordered;
    let case = job.challenge.cases.get(failing.index).filter(|_| !is_reordered);
    let origin = case.map_or(Origin::Generated { seed }, |case| Origin::Listed(case.origin()));
    let mut judgement = minimise(runner, failing, origin, stop)?;
    if passed_before && judgement.notes.is_empty() {
        judgement.notes.push(Note::PassedBefore);
    }
    Ok(Judgement { cases_run, evidence: sampled, ..judgement })
}

/// Runs the cases once. Returns the first failure and how many cases the entry was given, which is
/// all of them unless its process budget ran out.
fn first_pass(
    job: &Job,
    runner: &CaseRunner,
    cases: &[Case],
) -> Result<(Option<FailingCase>, usize)> {
    let (budget, listed, all) = (ProcessBudget::of(runner), job.challenge.cases.len(), cases.len());
    let guaranteed = all.min(listed.saturating_add(budget.guaranteed()));
    // A program's listed cases never depend on replay.
    let fresh = if runner.mode() == Mode::Replayed { listed } else { 0 };
    let singles = (0..fresh).map(|index| index..index + 1);
    let steps = Vec::from_iter(singles.chain(runner.batches(cases, fresh..guaranteed)));
    let tried = try_steps(job, runner, cases, &steps, ProcessBudget::Unlimited)?;
    if tried.0.is_some() || guaranteed == all {
        return Ok((tried.0, guaranteed));
    }
    let mut steps = runner.batches(cases, guaranteed..all);
    if runner.fell_back() {
        let split = |Range { start, end }: Range<usize>| {
            (start..end).step_by(SMALL_BATCH).map(move |first| first..end.min(first + SMALL_BATCH))
        };
        steps = steps.into_iter().flat_map(split).collect();
    }
    try_steps(job, runner, cases, &steps, budget)
}

/// Runs the steps. Returns the first failure, and the index of the first case that the budget left
/// out.
fn try_steps(
    job: &Job,
    runner: &CaseRunner,
    cases: &[Case],
    steps: &[Range<usize>],
    budget: ProcessBudget,
) -> Result<(Option<FailingCase>, usize)> {
    let (Request { jobs, progress, stop, .. }, listed) = (job.request, job.challenge.cases.len());
    let done = AtomicU64::new(steps.first().map_or(0, |step| step.start as u64));
    let (reached, is_replayed) = (AtomicUsize::new(cases.len()), runner.mode() == Mode::Replayed);
    let failing = parallel::find_first(steps.len() as u64, jobs, stop, |step, stop| {
        let range = steps[step as usize].clone();
        let (first, batch) = (range.start, &cases[range]);
        // A single case that has begun is waited for, since it may be one that hangs.
        let fresh = || if is_replayed { runner.fallbacks() } else { first.saturating_sub(listed) };
        let is_over = || stop.is_wanted() || (is_replayed && budget.is_spent(runner, fresh()));
        let tried = match first < listed && is_replayed {
            _ if first > reached.load(Relaxed) || budget.is_spent(runner, fresh()) => {
                Err(Error::stopped())
            }
            true => runner.in_turn(batch, stop),
            false => runner.in_bulk(batch, true, Stop(&is_over)),
        };
        if tried.as_ref().is_err_and(Error::is_stop) {
            reached.fetch_min(first, Relaxed);
            return Ok(None);
        }
        let done = done.fetch_add(batch.len() as u64, Relaxed) + batch.len() as u64;
        progress(Progress::Cases { done, total: cases.len() as u64 });
        Ok(tried?.map(|failing| FailingCase { index: first + failing.index, ..failing }))
    })?;
    Ok((failing, reached.into_inner()))
}

/// Runs cases again to rule out luck and a dependence on the order of calls.
fn second_pass(
    job: &Job,
    runner: &CaseRunner,
    cases: &[Case],
    has_every_input: bool,
) -> Result<Option<FailingCase>> {
    let Request { jobs, stop, .. } = job.request;
    let chosen = &cases[..job.challenge.cases.len().max(LEAST_RUNS).min(cases.len())];
    let failing = match () {
        _ if cases.len() < LEAST_RUNS => repeat::repeat_small_suite(runner, cases, jobs, stop)?,
        _ if !runner.may_keep_state() && runner.has_hash_seed() => {
            repeat::some_first_calls(runner, &cases[..LEAST_RUNS], jobs, stop)?
        }
        _ if !runner.may_keep_state() => None,
        _ => repeat::some_first_calls(runner, chosen, jobs, stop)?,
    };
    if failing.is_some() || !runner.may_keep_state() || cases.len() < 2 {
        return Ok(failing);
    }
    repeat::backwards(runner, if has_every_input { cases } else { chosen }, stop)
}

/// Makes the checks that turn a pass on every input into a proof. Returns whether all were made,
/// and the first failure.
fn further_checks(
    job: &Job,
    runner: &CaseRunner,
    cases: &[Case],
) -> Result<(bool, Option<FailingCase>)> {
    let Request { jobs, stop, .. } = job.request;
    if !job.challenge.has_input() {
        // The runs against luck have already given its one case new processes and other seeds.
        return Ok((true, None));
    }
    let (checks, budget) =
        (Checks::new(runner, cases.len() as u64, &|_| {}), WorkBudget::new(runner, WORK_TO_PROVE));
    let has_few_orders = !checks.has_orders() || checks.orders(cases) <= MOST_ORDERS_TO_PROVE;
    let owed = Owed { plain_run: false, other_orders: has_few_orders, ..Owed::ALL };
    let size = if runner.mode() == Mode::Fresh || runner.has_costly_first_calls() {
        1
    } else {
        cases.len().div_ceil(2)
    };
    let is_cut = AtomicBool::new(false);
    let failing =
        parallel::find_first(cases.len().div_ceil(size) as u64, jobs, stop, |step, stop| {
            let first = step as usize * size;
            let is_over = || stop.is_wanted() || budget.is_spent();
            let batch = &cases[first..cases.len().min(first + size)];
            match Stop(&is_over)
                .check()
                .and_then(|()| checks.first_failure(batch, owed, false, Stop(&is_over)))
            {
                Err(error) if error.is_stop() => {
                    is_cut.store(true, Relaxed);
                    Ok(None)
                }
                tried => {
                    Ok(tried?
                        .map(|failing| FailingCase { index: first + failing.index, ..failing }))
                }
            }
        })?;
    Ok((has_few_orders && !is_cut.into_inner(), failing))
}
