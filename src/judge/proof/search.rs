//! Runs an entry on the inputs that its proof still lacks, and saves the progress as it goes.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::checks::{Checks, Owed};
use super::store::save;
use crate::challenge::InputSet;
use crate::error::{Error, Result};
use crate::judge::counterexample::minimise::minimise;
use crate::judge::grade::case_runner::{CaseRunner, FailingCase};
use crate::judge::job::Job;
use crate::judge::request::{Progress, Request};
use crate::judge::result::judgement::{Judgement, Origin};
use crate::judge::result::note::Note;
use crate::judge::schedule::repeat::{self, LEAST_RUNS};
use crate::judge::schedule::steps::{Steps, is_sampled};
use crate::language::Optimisation;
use crate::parallel::{self, lock};
use crate::stop::Stop;
use crate::stored::ledger::Ledger;
use crate::suite::Case;
use crate::verdict::Verdict;

/// How often the progress is saved, and so the most work that a kill can lose.
const SAVE_EVERY: Duration = Duration::from_secs(1);

/// The most inputs that are held at once, to be given to one process.
const MOST_IN_ONE_PROCESS: u64 = 1 << 17;

/// From how many evenly spaced inputs the number of orders is estimated.
const ORDER_SAMPLE: u64 = 32;

/// How many of the last inputs, which are the largest, always run on the entry's own build.
const LARGEST_INPUTS: usize = 16;

/// A proof under way.
pub struct ProofSearch<'a> {
    job: &'a Job<'a>,
    set: InputSet,
    /// The numbers of the shard's inputs.
    range: Range<u64>,
    /// The inputs that have passed, and when they were last saved.
    ledger: Mutex<(Ledger, Instant)>,
    /// Set if what has passed counts only once all has.
    is_indivisible: AtomicBool,
    /// The cases that have passed and that there are, counting each order of an input.
    done: AtomicU64,
    total: AtomicU64,
}

/// A failing case, with the number of the first input of its batch.
type Failure = (u64, FailingCase);

impl<'a> ProofSearch<'a> {
    /// A search of those inputs numbered `range` that `ledger` lacks.
    pub fn new(job: &'a Job<'a>, set: InputSet, range: Range<u64>, ledger: Ledger) -> Self {
        let (ledger, is_indivisible) = (Mutex::new((ledger, Instant::now())), false.into());
        Self { job, set, range, ledger, is_indivisible, done: 0.into(), total: 0.into() }
    }

    /// The record of all inputs that have passed so far.
    pub fn ledger(&self) -> Ledger {
        lock(&self.ledger).0.clone()
    }

    /// Tries all that is missing.
    pub fn complete(&self, replays: bool) -> Result<Judgement> {
        let build = replays.then(|| self.job.build_to_prove(self.set.count));
        self.job.build_and_judge(build, |runner| {
            let Some((first, failing)) = self.search(runner)? else {
                return Ok(Judgement::new(Verdict::Pass));
            };
            let number = first + failing.index as u64 + 1;
            let origin = match self.set.is_narrowed {
                true => Origin::Narrowed,
                false => Origin::Enumerated { number, inputs: self.set.count },
            };
            let judgement = minimise(runner, failing, origin, self.job.request.stop)?;
            Ok(Judgement { cases_run: number.saturating_sub(self.range.start), ..judgement })
        })
    }

    fn search(&self, runner: &CaseRunner) -> Result<Option<Failure>> {
        // Two runs could each choose another value for the answer that no listed case has.
        if runner.grader.choices.is_open() {
            if self.range != (0..self.set.count) {
                return Err(Error::new(
                    "shards need a listed case with each truth value, to hold the entry to its two values",
                ));
            }
            self.is_indivisible.store(true, Relaxed);
        }
        let on_orders = |count| self.report(count);
        let (checks, ledger) = (Checks::new(runner, self.set.count, &on_orders), self.ledger());
        let orders = self.mean_orders(&checks)?;
        let weigh = |inputs: u64| (inputs as f64 * orders) as u64;
        let done = weigh(ledger.passed.count_within(self.range.clone()));
        self.done.store(done, Relaxed);
        self.total.store(weigh(self.range.end - self.range.start), Relaxed);
        (self.job.request.progress)(Progress::Resumed { done });
        for gap in ledger.passed.missing(self.range.clone()) {
            if let Some(failure) = self.search_gap(runner, &checks, &ledger, gap, orders)? {
                return Ok(Some(failure));
            }
        }
        lock(&self.ledger).0.passed.add(self.range.clone());
        Ok(None)
    }

    /// Roughly how many orders one of the shard's inputs has.
    fn mean_orders(&self, checks: &Checks) -> Result<f64> {
        let length = self.range.end - self.range.start;
        let size = if checks.has_orders() { ORDER_SAMPLE.min(length) } else { 0 };
        let mut orders = 0.0;
        for place in 0..size {
            let number = self.range.end - 1 - place * (length / size);
            let suite =
                self.job.challenge.oracle.enumerate(number..number + 1, self.job.request.stop)?;
            orders += checks.orders(&Vec::from_iter(suite.iter())).max(1.0);
        }
        Ok((orders / size as f64).max(1.0))
    }

    /// Searches the inputs numbered `gap`, each of which has about so many `orders`.
    fn search_gap(
        &self,
        runner: &CaseRunner,
        checks: &Checks,
        before: &Ledger,
        gap: Range<u64>,
        orders: f64,
    ) -> Result<Option<Failure>> {
        let Request { jobs, stop, progress, .. } = self.job.request;
        let steps = Steps::of_proof(self.job, runner, gap.end - gap.start, orders)?;
        let valid = AtomicU64::new(0);
        let failure = parallel::find_first(steps.count(), jobs, stop, |step, stop| {
            let Range { start, end } = steps.numbers(step);
            let numbers = gap.start + start..gap.start + end;
            let suite = self.job.challenge.oracle.enumerate(numbers.clone(), stop)?;
            let cases = Vec::from_iter(suite.iter());
            let is_inherited = before.inherited.covers(numbers.clone());
            let owed = if is_inherited { Owed::after(before.caveats) } else { Owed::ALL };
            let had_fallen_back = runner.fell_back();
            if let Some(failing) = checks.first_failure(&cases, owed, is_sampled(step), stop)? {
                return Ok(Some((numbers.start, failing)));
            } else if runner.fell_back() && !had_fallen_back {
                progress(Progress::Warning(&Note::FellBack));
            }
            if let Some(failure) = self.repeat(runner, numbers.clone(), &cases, stop)? {
                return Ok(Some(failure));
            }
            valid.fetch_add(suite.len() as u64, Relaxed);
            self.record(numbers);
            Ok(None)
        })?;
        if failure.is_none() && self.set.is_narrowed {
            lock(&self.ledger).0.count(gap, valid.into_inner());
        }
        Ok(failure)
    }

    /// Runs the cases with these numbers again, where their number or their place calls for that.
    fn repeat(
        &self,
        runner: &CaseRunner,
        numbers: Range<u64>,
        cases: &[Case],
        stop: Stop,
    ) -> Result<Option<Failure>> {
        let (first, failing) = if self.set.count < LEAST_RUNS as u64 && !cases.is_empty() {
            (numbers.start, repeat::repeat_small_suite(runner, cases, 1, stop)?)
        } else if numbers.end == self.range.end
            && self.job.build_to_prove(self.set.count) == Optimisation::StandIn
        {
            let skipped = cases.len().saturating_sub(LARGEST_INPUTS);
            (numbers.start + skipped as u64, runner.in_turn(&cases[skipped..], stop)?)
        } else {
            (0, None)
        };
        match failing {
            None if numbers.end == self.set.count => {
                Ok(self.try_both_ways(runner, stop)?.map(|failing| (0, failing)))
            }
            failing => Ok(failing.map(|failing| (first, failing))),
        }
    }

    /// Calls a function on all the inputs in one process, in order and then in reverse.
    fn try_both_ways(&self, runner: &CaseRunner, stop: Stop) -> Result<Option<FailingCase>> {
        if !runner.may_keep_state() || self.set.count > MOST_IN_ONE_PROCESS {
            return Ok(None);
        }
        let suite = self.job.challenge.oracle.enumerate(0..self.set.count, stop)?;
        let mut cases = Vec::from_iter(suite.iter());
        if let Some(failing) = runner.in_turn(&cases, stop)? {
            return Ok(Some(failing));
        }
        cases.reverse();
        let failing = runner.in_turn(&cases, stop)?;
        Ok(failing.map(|one| FailingCase { index: cases.len() - 1 - one.index, ..one }))
    }

    /// Notes that these inputs passed.
    fn record(&self, numbers: Range<u64>) {
        self.report(numbers.end - numbers.start);
        if self.is_indivisible.load(Relaxed) {
            return;
        }
        let mut guard = lock(&self.ledger);
        let (ledger, saved) = &mut *guard;
        ledger.passed.add(numbers);
        if saved.elapsed() > SAVE_EVERY {
            *saved = Instant::now();
            let ledger = ledger.clone();
            drop(guard);
            save(self.job, &ledger);
        }
    }

    fn report(&self, passed: u64) {
        let done = self.done.fetch_add(passed, Relaxed).saturating_add(passed);
        (self.job.request.progress)(Progress::Cases {
            done,
            total: self.total.load(Relaxed).max(done),
        });
    }
}
