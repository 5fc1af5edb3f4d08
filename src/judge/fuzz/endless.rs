//! Tells a loop or a recursion without end from an entry that is only slow or deep.
//!
//! Such a fault shows on a tiny input although larger ones pass. Anywhere else it cannot be told from
//! a limit, and is reported as one.

use std::time::Duration;

use super::batch::Trial;
use super::extent::Extent;
use crate::error::Result;
use crate::judge::grade::case_runner::FailingCase;
use crate::judge::result::reach::{Limit, Reach};
use crate::stop::Stop;
use crate::suite::Suite;
use crate::verdict::Verdict;

/// No right method needs more time or stack on an input of this size than it has on a larger one,
/// unless it counts up to an answer that is past `SMALL_ANSWER`.
const TINY: Extent = Extent { number: 99.0, numeral: 99.0, length: 9 };
const SMALL_ANSWER: Extent = Extent { number: 500.0, numeral: 500.0, length: 500 };

/// The CPU time, beyond that of a small case, after which a case is taken for a slow one.
const SLOW_CASE: Duration = Duration::from_millis(100);

/// How many cases of twice the size of a slow one are tried.
const LARGER_CASES: usize = 4;

/// Adds to `reach` the first slow case of a batch that the entry took too long for. If that is
/// tiny, it also adds the size of a larger one that passes.
pub fn find_slow_case(trial: &Trial, batch: &Suite, reach: &mut Reach, stop: Stop) -> Result<()> {
    let limited = trial.job.within(SLOW_CASE + 2 * trial.time_one_case()?);
    let Ok(runner) = limited.build_as_it_is()? else { return Ok(()) };
    let cases = Vec::from_iter(batch.iter());
    let failing = runner.in_turn(&cases, stop)?;
    let Some(slow) = failing.filter(|it| it.mismatch.verdict == Verdict::Timeout) else {
        return Ok(());
    };
    let input = cases[slow.index].input;
    if reach.limits.iter().all(|(limit, _)| *limit != Limit::Time) {
        reach.limits.push((Limit::Time, input.to_owned()));
    }
    let own = Extent::of(input);
    let larger =
        cases.iter().filter(|it| own.is_within(TINY) && is_outgrown(own, Extent::of(it.input)));
    for &case in larger.take(LARGER_CASES) {
        if runner.in_turn(&[case], stop)?.is_none() {
            let passed = Extent::of(case.input).max(reached(reach));
            (reach.largest_number, reach.longest) = (passed.number, passed.length as u64);
            break;
        }
    }
    Ok(())
}

/// The failure on a tiny input on which the entry ran out of time or stack, if larger ones passed.
pub fn failure(trial: &Trial, reach: &Reach) -> Result<Option<FailingCase>> {
    let stop = trial.job.request.stop;
    for (limit, input) in &reach.limits {
        let own = Extent::of(input);
        if matches!(limit, Limit::Time | Limit::Stack)
            && own.is_within(TINY)
            && is_outgrown(own, reached(reach))
            && let Some(case) = trial.job.challenge.admit_all(std::slice::from_ref(input), stop)?
            && Extent::of(case.case(0).expected).is_within(SMALL_ANSWER)
            && let Some(failing) = trial.runner.in_turn(&Vec::from_iter(case.iter()), stop)?
        {
            return Ok(Some(failing));
        }
    }
    Ok(None)
}

fn reached(reach: &Reach) -> Extent {
    Extent { number: reach.largest_number, numeral: 0.0, length: reach.longest as usize }
}

fn is_outgrown(own: Extent, other: Extent) -> bool {
    own.number * 2.0 <= other.number && own.length * 2 <= other.length
}
