//! Dividing a long run into batches.
//!
//! Batches start small, so that a failure or a deadline is met soon even if each case is slow. They
//! grow until starting a process for each costs next to nothing.

use std::ops::Range;

use crate::error::Result;
use crate::execute::Mode;
use crate::judge::grade::case_runner::CaseRunner;
use crate::judge::job::Job;

const SMALLEST: u64 = 8;

/// After this many cases the steps grow faster, because an interpreter starts anew for each step.
const FAST_GROWTH_FROM: u64 = 256;

/// The largest step: in cases, and in bytes of inputs and answers.
const LARGEST: u64 = 3 << 14;
const LARGEST_BYTES: usize = 1 << 20;

/// The largest step where each case has its own process. Larger ones would leave cores idle at the
/// end.
const LARGEST_FRESH: u64 = 64;

pub struct Steps {
    /// Where each growing step starts, and then where the first of full size does.
    ramp: Vec<u64>,
    full: u64,
    total: u64,
}

impl Steps {
    /// Steps that are soon over even if each input comes in so many `orders`, or needs a process
    /// for its first call, so that a proof's progress shows and is saved.
    pub fn of_proof(job: &Job, runner: &CaseRunner, total: u64, orders: f64) -> Result<Self> {
        if runner.may_keep_state() {
            // Only trying shows whether the function's state can be put back.
            let suite = job.default_suite()?;
            let example = Vec::from_iter(suite.cases.iter().take(1));
            runner.as_first_calls(&example, job.request.stop)?;
        }
        let largest = match runner.has_costly_first_calls() {
            true => LARGEST_FRESH,
            false => Self::largest(job, runner)?,
        };
        Ok(Self::with((largest as f64 / orders) as u64, total))
    }

    /// The most cases that one process should get at once.
    pub fn largest(job: &Job, runner: &CaseRunner) -> Result<u64> {
        Ok(match job.challenge.oracle.batch_size() {
            _ if runner.mode() == Mode::Fresh => LARGEST_FRESH,
            Some(size) => size,
            None => {
                let suite = job.default_suite()?;
                let bytes: usize =
                    suite.cases.iter().map(|case| case.input.len() + case.expected.len()).sum();
                LARGEST.min((LARGEST_BYTES * suite.cases.len() / bytes.max(1)) as u64)
            }
        })
    }

    fn with(full: u64, total: u64) -> Self {
        // There have to be enough steps for several cores to finish together.
        let full = full.min(total / 8).max(1);
        let next = |&start: &u64| {
            let size = SMALLEST.max(if start < FAST_GROWTH_FROM { start } else { start * 3 });
            (size < full).then_some(start + size)
        };
        Self { ramp: std::iter::successors(Some(0), next).collect(), full, total }
    }

    pub fn count(&self) -> u64 {
        let growing = self.ramp.len() - 1;
        growing as u64 + self.total.saturating_sub(self.ramp[growing]).div_ceil(self.full)
    }

    pub fn numbers(&self, step: u64) -> Range<u64> {
        self.start(step)..self.start(step + 1)
    }

    fn start(&self, step: u64) -> u64 {
        let growing = step.min(self.ramp.len() as u64 - 1);
        self.total.min(self.ramp[growing as usize] + (step - growing) * self.full)
    }
}

/// Whether a step also tries a case in a process of its own, which costs as much as a thousand
/// cases in a batch.
pub fn is_sampled(step: u64) -> bool {
    step < 16 || step.is_multiple_of(32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_cover_every_number_once() {
        for (full, total) in
            [(2048, 0), (2048, 1), (2048, 91), (64, 1000), (0, 20), (1 << 16, 11_111_111)]
        {
            let steps = Steps::with(full, total);
            let end = (0..steps.count()).fold(0, |start, step| {
                let numbers = steps.numbers(step);
                assert!(
                    numbers.start == start
                        && !numbers.is_empty()
                        && numbers.end - start <= full.max(1)
                );
                numbers.end
            });
            assert_eq!(end, total);
        }
    }
}
