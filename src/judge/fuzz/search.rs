//! A search: which sources take part in each round, and what is learnt between rounds.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::batch::{Batch, Ending, Round, Trial, Tried};
use super::ladder::Rung;
use super::pace::Pace;
use super::seen::Seen;
use super::source::{Rarities, Source, Supply};
use super::tally::Tally;
use crate::error::Result;
use crate::judge::deadline::Deadline;
use crate::judge::grade::case_runner::{CaseRunner, FailingCase};
use crate::judge::job::Job;
use crate::judge::request::Progress;
use crate::judge::result::judgement::Origin;
use crate::judge::result::reach::Reach;
use crate::judge::schedule::steps::{Steps, is_sampled};
use crate::stop::Stop;
use crate::suite::Suite;
use crate::value::{Growth, Guess};

/// The most listed cases that a search starts with.
const LISTED: u64 = 32;

/// One draw in so many varies an input with a rare answer. Where there are very many answers, most
/// are rare and that says little.
const VARIED_EVERY: u64 = 3;
const VARIED_EVERY_AMONG_MANY: u64 = 16;

/// A source has run dry if under one in `DRY_REPEATS` of `ENOUGH_VALID` valid inputs is new, or
/// under one in `DRY_DRAWS` of `ENOUGH_DRAWS` draws.
const ENOUGH_VALID: u64 = 128;
const DRY_REPEATS: u64 = 16;
const ENOUGH_DRAWS: u64 = 1 << 16;
const DRY_DRAWS: u64 = 4096;

/// A search for a number of cases ends after so many draws for each.
const MOST_DRAWS_FOR_A_CASE: u64 = 100;

/// A source is given up after the entry has run into a limit so many times on its inputs.
const MOST_CEILINGS: usize = 8;

/// The numbers that one batch draws, from the source with this index.
type Plan = Vec<(usize, Range<u64>)>;

pub struct Search<'a> {
    pub trial: Trial<'a>,
    /// Up to and including a failing one.
    pub cases_run: u64,
    /// How far a guess has grown: in all, or for the input that failed.
    pub growth: Option<Growth>,
    wanted: Option<u64>,
    deadline: Deadline,
    sources: Vec<Source>,
    /// The batches of the round that is under way, and the inputs that they vary.
    plan: Plan,
    rarities: Rarities,
    pace: Pace,
    seen: Seen,
    tally: Tally,
    /// How many cases have passed, those of the round that is under way included.
    progress: AtomicU64,
    batches_run: u64,
    skips_overflow: bool,
}

impl<'a> Search<'a> {
    pub fn new(
        job: &'a Job<'a>,
        runner: &'a CaseRunner<'a>,
        wanted: Option<u64>,
        deadline: Deadline,
    ) -> Result<Self> {
        let (trial, oracle) = (Trial::new(job, runner)?, &job.challenge.oracle);
        let (cases, largest) = (wanted.unwrap_or(u64::MAX), Steps::largest(job, runner)?.max(1));
        let takes = oracle.examples().and(job.challenge.rules.takes.clone());
        let listed = takes.is_some().then(|| listed(job, LISTED.min(cases / 2))).transpose()?;
        let listed = listed.filter(|cases| !cases.is_empty()).map(Source::listed);
        let (supply, pace) = match (oracle.guess(), takes) {
            (Some(guess), _) => (
                Supply::Random(trial.guessed_domain(guess, &guess.start())?.into()),
                Pace::guessed(largest, cases, trial.time_one_case()?),
            ),
            (None, Some(takes)) => {
                (Supply::Random(trial.domain(takes, None)?.into()), Pace::stated(largest))
            }
            (None, None) => (Supply::Oracle, Pace::stated(largest)),
        };
        let growth = oracle.guess().map(Guess::start);
        let first = Source::new(supply, growth.clone().map(Rung::start), pace.first);
        let first = Source { batches: pace.first_batches, ..first };
        Ok(Self {
            trial,
            cases_run: 0,
            growth,
            wanted,
            deadline,
            sources: listed.into_iter().chain([first]).collect(),
            plan: Plan::new(),
            rarities: Rarities::default(),
            pace,
            seen: Seen::new(cases),
            tally: Tally::default(),
            progress: 0.into(),
            batches_run: 0,
            skips_overflow: false,
        })
    }

    pub fn reach(&self) -> Reach {
        self.tally.reach(&self.trial.job.challenge, self.remaining() == 0)
    }

    /// The cases of the first batch that the entry took too long for.
    pub fn slow_batch(&self) -> Option<&Suite> {
        self.tally.slow_batch.as_ref()
    }

    /// Plans the next round, and returns how many batches it has.
    pub fn plan_round(&mut self) -> usize {
        let is_first = self.batches_run == 0;
        let is_over = self.has_drawn_enough() || (!is_first && self.deadline.has_passed());
        self.plan = if is_over { Vec::new() } else { self.next_batches() };
        self.rarities = self.rarities();
        self.seen.start_round(self.remaining());
        self.trial.runner.end_runs_at(if is_first { Deadline::Never } else { self.deadline });
        self.plan.len()
    }

    fn remaining(&self) -> u64 {
        self.wanted.map_or(u64::MAX, |wanted| wanted.saturating_sub(self.cases_run))
    }

    fn has_drawn_enough(&self) -> bool {
        let most = |wanted: u64| wanted.saturating_mul(MOST_DRAWS_FOR_A_CASE).max(ENOUGH_DRAWS);
        self.wanted.is_some_and(|wanted| self.tally.drawn > most(wanted))
    }

    /// The batches of the next round. New sources have one to themselves, so that a guess soon
    /// grows to its full size. In the last round, each source gives the same share of a full one.
    fn next_batches(&mut self) -> Plan {
        let remaining = self.remaining();
        let is_active = |it: &Source| !it.is_retired && !it.is_exhausted() && remaining > 0;
        let has_new = self.sources.iter().any(|it| is_active(it) && !it.is_tried);
        let takes_part = |it: &Source| is_active(it) && !(has_new && it.is_tried);
        let sources = self.sources.iter().filter(|it| takes_part(it));
        let expected: f64 = sources.map(|it| (it.size * it.batches) as f64 * it.usefulness).sum();
        let share = 1.1 * remaining as f64 / expected;
        let mut plan = Vec::new();
        for (index, source) in self.sources.iter_mut().enumerate().filter(|(_, it)| takes_part(it))
        {
            let size = source.size.min((source.size as f64 * share + 16.0) as u64);
            for _ in 0..source.batches {
                plan.push((index, source.next..source.next + size));
                source.next += size;
            }
        }
        plan
    }

    /// What comes of one batch of the round, unless the deadline cuts it short.
    pub fn try_batch(&self, index: usize, stop: Stop) -> Result<Option<Tried>> {
        let Self { ref seen, ref rarities, deadline, skips_overflow, .. } = *self;
        let round = Round { seen, rarities, deadline, skips_overflow };
        let (source, numbers) = self.plan[index].clone();
        let (source, number) = (&self.sources[source], self.batches_run + index as u64);
        let batch = Batch {
            index,
            source,
            allowance: self.pace.allowance(source, numbers.end - numbers.start),
            numbers,
            is_sampled: is_sampled(number),
            is_essential: number == 0,
        };
        let tried = match self.trial.try_batch(&round, &batch, stop) {
            Err(error) if error.is_stop() => return stop.check().map(|()| None),
            tried => tried?,
        };
        let done = self.progress.fetch_add(tried.passed, Relaxed) + tried.passed;
        (self.trial.job.request.progress)(Progress::Cases {
            done,
            total: self.wanted.unwrap_or(0),
        });
        Ok(Some(tried))
    }

    fn rarities(&self) -> Rarities {
        let Some(takes) = &self.trial.job.challenge.rules.takes else { return Rarities::default() };
        let answers = &self.tally.answers;
        Rarities {
            inputs: answers.rare_inputs().filter_map(|input| takes.read(input).ok()).collect(),
            varied_every: if answers.has_others() { VARIED_EVERY_AMONG_MANY } else { VARIED_EVERY },
        }
    }

    /// Takes in the batches of a round in their order, up to the first that failed.
    pub fn take_in(
        &mut self,
        results: Vec<Option<Tried>>,
    ) -> Result<Option<(FailingCase, Origin)>> {
        let plan = std::mem::take(&mut self.plan);
        self.batches_run += plan.len() as u64;
        let mut last_source = None;
        for ((index, numbers), tried) in plan.into_iter().zip(results) {
            let Some(mut tried) = tried else { continue };
            let source = &self.sources[index];
            let is_listed = matches!(source.supply, Supply::Listed(_));
            let growth = source.rung.as_ref().map(|rung| &rung.growth);
            self.cases_run += tried.passed;
            if let Some(Ending::Failure(failing)) = tried.ending {
                (self.cases_run, self.growth) = (self.cases_run + 1, growth.cloned());
                let origin = origin(self.trial.job, &failing, is_listed);
                return Ok(Some((*failing, origin)));
            } else if let Some((reached, own)) = self.growth.as_mut().zip(growth)
                && tried.passed > 0
            {
                *reached = reached.max(own);
            }
            self.tally.add(&mut tried, is_listed);
            self.seen.forget(&tried.unrun);
            // The batches of one source are alike, so the first speaks for all.
            if last_source.replace(index) != Some(index) {
                self.review(index, numbers, &tried)?;
            }
        }
        Ok(None)
    }

    /// Decides from a batch how its source goes on, and opens those that follow from it.
    fn review(&mut self, index: usize, numbers: Range<u64>, tried: &Tried) -> Result<()> {
        let source = &mut self.sources[index];
        let was_tried = std::mem::replace(&mut source.is_tried, true);
        if !was_tried && source.rung.as_ref().is_some_and(Rung::is_start) {
            self.pace.note_first_batch(tried.work);
        }
        match &tried.ending {
            Some(Ending::Limit { may_overflow: true, .. }) => {
                (self.skips_overflow, source.is_tried) = (true, was_tried);
            }
            Some(Ending::Limit { input, .. }) => source.add_ceiling(input),
            Some(_) => source.is_retired = (source.is_grown() && !was_tried) || source.size == 1,
            None => source.is_retired = is_dry(source, tried),
        }
        source.is_retired |= source.is_grown() && source.ceilings.len() >= MOST_CEILINGS;
        source.usefulness = (tried.passed + 1) as f64 / (numbers.end - numbers.start + 1) as f64;
        self.pace.adjust(source, numbers.end - numbers.start, tried);
        if source.is_walk() && tried.ending.is_some() {
            source.next = numbers.start;
        }
        self.tally.is_held_back |=
            source.is_retired && matches!(tried.ending, Some(Ending::TooSlow));

        let was_reached = tried.ending.is_none() && (tried.passed > 0 || tried.new == 0);
        let rung = source.rung.clone().filter(|_| source.is_tried && !was_tried);
        source.has_stalled |= rung.is_some() && !was_reached;
        let repeats = tried.valid >= ENOUGH_VALID && tried.new * 2 < tried.valid;
        if repeats && !std::mem::replace(&mut source.has_walk, true) {
            let walk = source.walk();
            self.sources.extend(walk);
        }
        rung.map_or(Ok(()), |rung| self.climb(rung.next(was_reached)))
    }

    /// Opens a source for each of these rungs. One that has the bounds of an open source, as where
    /// the examples are large already, is passed over.
    fn climb(&mut self, rungs: Vec<Rung>) -> Result<()> {
        let Some(guess) = self.trial.job.challenge.oracle.guess() else { return Ok(()) };
        for rung in rungs {
            let domain = self.trial.guessed_domain(guess, &rung.growth)?;
            let is_same = |it: &&Source| it.domain().is_some_and(|it| it.takes == domain.takes);
            match self.sources.iter().find(is_same) {
                Some(same) => self.climb(rung.next(!same.has_stalled))?,
                None => {
                    let supply = Supply::Random(domain.into());
                    self.sources.push(Source::new(supply, Some(rung), self.pace.first));
                }
            }
        }
        Ok(())
    }
}

/// Up to `most` of the listed cases that are not hidden, from all over their files.
fn listed(job: &Job, most: u64) -> Result<Suite> {
    let suite = job.default_suite()?;
    let shown = suite.cases.iter().zip(&job.challenge.cases).filter(|(_, listed)| !listed.hidden);
    let step = job.challenge.cases.len().div_ceil(most.max(1) as usize).max(1);
    Ok(shown.step_by(step).take(most as usize).map(|(case, _)| case).collect())
}

fn origin(job: &Job, failing: &FailingCase, is_listed: bool) -> Origin {
    let (challenge, input) = (&job.challenge, failing.calls.case(failing.calls.len() - 1).input);
    let mut cases = challenge.cases.iter().filter(|_| is_listed);
    let case = cases.find(|case| challenge.listed_input(case) == input);
    case.map_or(Origin::Fuzzed { seed: job.request.seed }, |case| Origin::Listed(case.origin()))
}

/// Whether more batches of a source would bring next to nothing.
fn is_dry(source: &Source, tried: &Tried) -> bool {
    // A walk meets the inputs of random draws again, and still has the rest to go.
    let wasted = if source.is_walk() { tried.new } else { tried.valid };
    (wasted >= ENOUGH_VALID && tried.passed * DRY_REPEATS < wasted)
        || (source.next >= ENOUGH_DRAWS && tried.valid * DRY_DRAWS < tried.drawn.max(1))
        || (source.next >= ENOUGH_VALID
            && tried.passed == 0
            && tried.set_aside > 0
            && source.is_grown())
}
