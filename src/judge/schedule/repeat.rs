//! Trying again cases that have passed once.
//!
//! A function that passed in a batch may have relied on earlier calls, or may fail in another
//! order. An entry that passed only a few cases may have been lucky. A "first call" is a call that
//! is the first in a new process.

use std::time::Duration;

use super::work_budget::WorkBudget;
use crate::error::Result;
use crate::judge::grade::case_runner::{CaseRunner, FailingCase};
use crate::key::Key;
use crate::parallel;
use crate::stop::Stop;
use crate::suite::Case;

/// A suite with fewer cases than this is repeated until it has had this many runs, or has used the
/// CPU time of `WORK_FOR_REPEATS`.
pub const LEAST_RUNS: usize = 16;
const WORK_FOR_REPEATS: Duration = Duration::from_secs(6);

/// The CPU time that `test` spends on a function's first calls, and then on another order.
const WORK_FOR_FIRST_CALLS: Duration = Duration::from_millis(1500);
const WORK_FOR_ORDER: Duration = Duration::from_millis(250);

/// Rules out luck by running a small suite again. Each case gets a new process, and runs at least
/// once more, unless the entry is a pure function.
pub fn repeat_small_suite(
    runner: &CaseRunner,
    cases: &[Case],
    jobs: usize,
    stop: Stop,
) -> Result<Option<FailingCase>> {
    let (count, budget) = (cases.len(), WorkBudget::new(runner, WORK_FOR_REPEATS));
    if runner.is_pure() {
        return Ok(None);
    }
    let runs = LEAST_RUNS.next_multiple_of(count.max(1)).saturating_sub(count);
    parallel::find_first(runs as u64, jobs, stop, |run, stop| {
        if run as usize >= count && budget.is_spent() {
            return Ok(None);
        }
        first_call(runner, cases, run as usize % count, run, stop)
    })
}

/// Tries as many of `cases` as first calls as the budget allows.
pub fn some_first_calls(
    runner: &CaseRunner,
    cases: &[Case],
    jobs: usize,
    stop: Stop,
) -> Result<Option<FailingCase>> {
    let budget = WorkBudget::new(runner, WORK_FOR_FIRST_CALLS);
    parallel::find_first(cases.len() as u64, jobs, stop, |index, stop| {
        if budget.is_spent() {
            return Ok(None);
        }
        first_call(runner, cases, index as usize, index, stop)
    })
}

/// Calls a function on each case twice in a row, since a call may spoil only the next on its input.
pub fn twice_each(runner: &CaseRunner, cases: &[Case], stop: Stop) -> Result<Option<FailingCase>> {
    let doubled = Vec::from_iter(cases.iter().flat_map(|&case| [case, case]));
    Ok(runner
        .in_bulk(&doubled, false, stop)?
        .map(|one| FailingCase { index: one.index / 2, ..one }))
}

/// Calls a function twice on each case, from the last to the first, as far as the budget allows.
pub fn backwards(runner: &CaseRunner, cases: &[Case], stop: Stop) -> Result<Option<FailingCase>> {
    // A few cases get the larger budget, so that their verdict does not depend on it.
    let work = if cases.len() < LEAST_RUNS { WORK_FOR_REPEATS } else { WORK_FOR_ORDER };
    let budget = WorkBudget::new(runner, work);
    let is_over = || stop.is_wanted() || budget.is_spent();
    match twice_each(runner, &Vec::from_iter(cases.iter().rev().copied()), Stop(&is_over)) {
        Err(error) if error.is_stop() => stop.check().map(|()| None),
        tried => Ok(tried?.map(|one| FailingCase { index: cases.len() - 1 - one.index, ..one })),
    }
}

/// Runs one case in a new process, with a hash seed for this `run`. A function that may keep state
/// is then called on a second case, so that cases also meet in another order than the list's.
fn first_call(
    runner: &CaseRunner,
    cases: &[Case],
    index: usize,
    run: u64,
    stop: Stop,
) -> Result<Option<FailingCase>> {
    let order = [index, Key::of(&cases[index].input).below(cases.len())];
    let calls = &order.map(|index| cases[index])[..if runner.may_keep_state() { 2 } else { 1 }];
    let failing = runner.reseeded(calls, run + 1, stop)?;
    Ok(failing.map(|failing| FailingCase { index: order[failing.index], ..failing }))
}
