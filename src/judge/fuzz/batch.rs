//! Tries one batch: draws its inputs, drops the repeats, asks the reference, and runs the entry.

use std::ops::Range;
use std::time::Duration;

use super::answers::Answers;
use super::constants;
use super::extent::Extent;
use super::limits::{Failure, Limits};
use super::seen::{Digest, Seen};
use super::source::{Domain, Rarities, Source, Supply};
use crate::catalog::Role;
use crate::error::Result;
use crate::judge::deadline::Deadline;
use crate::judge::grade::case_runner::{CaseRunner, FailingCase};
use crate::judge::job::Job;
use crate::judge::result::reach::Limit;
use crate::language::WorkClock;
use crate::stop::Stop;
use crate::suite::{Case, Suite};
use crate::value::{Arguments, Dictionary, Growth, Guess, Notation, Takes};

/// What all the batches of a search share, and none of them changes.
pub struct Trial<'a> {
    pub job: &'a Job<'a>,
    pub runner: &'a CaseRunner<'a>,
    /// Present where the bounds are a guess.
    pub limits: Option<Limits>,
    dictionary: Dictionary,
}

/// What the batches of one round share.
pub struct Round<'a> {
    pub seen: &'a Seen,
    pub rarities: &'a Rarities,
    pub deadline: Deadline,
    /// Whether the entry has overflowed, so that cases on which it may are not worth running.
    pub skips_overflow: bool,
}

pub struct Batch<'a> {
    /// Its place in the round.
    pub index: usize,
    pub source: &'a Source,
    pub numbers: Range<u64>,
    /// The CPU time after which it is abandoned.
    pub allowance: Option<Duration>,
    /// Whether a replayed case is held against a fresh process too.
    pub is_sampled: bool,
    /// Whether it goes on past the deadline, so that a run always has something to report.
    pub is_essential: bool,
}

/// What came of a batch.
#[derive(Default)]
pub struct Tried {
    /// How many inputs were drawn, how many of those the validator accepted, and how many of those
    /// were new.
    pub drawn: u64,
    pub valid: u64,
    pub new: u64,
    pub set_aside: u64,
    pub passed: u64,
    /// Of the cases that passed: the size of the largest input, and the bytes of all.
    pub extent: Extent,
    pub bytes: u64,
    pub answers: Answers,
    pub work: Duration,
    /// Why it ended early, if it did.
    pub ending: Option<Ending>,
    /// The new inputs that it never got to.
    pub unrun: Vec<Digest>,
    /// Its cases from the smallest up, if it was given up while the entry ran.
    pub abandoned: Option<Suite>,
}

pub enum Ending {
    Failure(Box<FailingCase>),
    /// The entry ran into a limit on this input, where it `may_overflow` or not.
    Limit {
        limit: Limit,
        input: String,
        may_overflow: bool,
    },
    TooSlow,
}

impl<'a> Trial<'a> {
    pub fn new(job: &'a Job<'a>, runner: &'a CaseRunner<'a>) -> Result<Self> {
        let challenge = &job.challenge;
        let suite = challenge.oracle.is_guessed().then(|| job.default_suite()).transpose()?;
        let limits =
            suite.map(|suite| Limits::new(job, suite.cases.iter().take(challenge.cases.len())));
        let reference = challenge.programs().filter(|(role, _)| *role == Role::Reference.key());
        let sources = reference.map(|(_, reference)| reference).chain([job.entry]);
        let constants = sources.flat_map(|entry| constants::of(entry.source.code()));
        Ok(Self { job, runner, limits, dictionary: constants.collect() })
    }

    pub fn domain(&self, takes: Takes, guess: Option<Guess>) -> Result<Domain> {
        let examples = self.job.challenge.oracle.examples().unwrap_or_default();
        Domain::new(takes, guess, examples, &self.dictionary)
    }

    pub fn guessed_domain(&self, guess: &Guess, growth: &Growth) -> Result<Domain> {
        self.domain(guess.takes(growth), Some(guess.clone()))
    }

    /// The CPU time that the reference and the entry need for one small case, each in a new process.
    pub fn time_one_case(&self) -> Result<Duration> {
        let (oracle, stop) = (&self.job.challenge.oracle, self.job.request.stop);
        let suite = self.job.default_suite()?;
        let shortest = suite.cases.iter().min_by_key(|case| (case.input.len(), case.input));
        // The first use of the reference has costs that no later one has.
        oracle.answer_drawn(&[], stop)?;
        let clock = WorkClock::start();
        if let Some(case) = shortest {
            oracle.answer(case.input, stop)?;
            self.runner.in_turn(&[case], stop)?;
        }
        Ok(clock.read())
    }

    /// The limit that may explain a failure on a guessed input.
    pub fn limit_behind(&self, failing: &FailingCase) -> Option<Limit> {
        let mismatch = &failing.mismatch;
        self.limits.as_ref()?.explain(&Failure {
            case: failing.calls.case(failing.calls.len() - 1),
            verdict: mismatch.verdict,
            cause: mismatch.wrong.cause.as_ref(),
            answer: &self.runner.grader.shown(&mismatch.output).0,
            stderr: &mismatch.output.stderr,
        })
    }

    /// Fails with a stop if the deadline passes first.
    pub fn try_batch(&self, round: &Round, batch: &Batch, stop: Stop) -> Result<Tried> {
        let (clock, mut tried) = (WorkClock::start(), Tried::default());
        let is_slow = || batch.allowance.is_some_and(|allowance| clock.read() > allowance);
        let is_late = || !batch.is_essential && round.deadline.has_passed();
        let is_over = || stop.is_wanted() || is_slow() || is_late();
        // A call of the entry that may hang is waited for, even past the deadline, unless its input
        // may be too large for it.
        let is_given_up = || stop.is_wanted() || (batch.source.is_grown() && is_slow());
        let done = self
            .new_cases(round, batch, &mut tried, Stop(&is_over), stop)
            .and_then(|suite| self.run(round, batch, &suite, &mut tried, Stop(&is_given_up)));
        match done {
            Err(error) if error.is_stop() && is_slow() && !is_late() && !stop.is_wanted() => {
                tried.ending = Some(Ending::TooSlow)
            }
            done => done?,
        }
        Ok(Tried { work: clock.read(), ..tried })
    }

    /// The cases of a batch that no earlier one had. Its turn among the batches is taken even if
    /// it is over before that, so that the later ones do not wait for ever.
    fn new_cases(
        &self,
        round: &Round,
        batch: &Batch,
        tried: &mut Tried,
        is_over: Stop,
        stop: Stop,
    ) -> Result<Suite> {
        let drawn = is_over.check().and_then(|()| self.draw(round, batch, tried, is_over));
        let cases = drawn.iter().flat_map(Suite::iter);
        let digests = Vec::from_iter(cases.map(|case| Digest::of(case.input)));
        let are_new = round.seen.sift(batch.index, &digests, stop)?;
        let drawn = drawn?;
        let new =
            || drawn.iter().zip(&are_new).filter_map(|(case, &is_new)| is_new.then_some(case));
        // What lay beyond the quota says nothing of how useful the draws are.
        tried.drawn -=
            tried.drawn * (digests.len() - are_new.len()) as u64 / digests.len().max(1) as u64;
        (tried.valid, tried.new) = (are_new.len() as u64, new().count() as u64);

        let (oracle, inputs) =
            (&self.job.challenge.oracle, || Vec::from_iter(new().map(|it| it.input)));
        match (&batch.source.supply, &self.limits) {
            (Supply::Listed(_) | Supply::Oracle, _) => Ok(new().collect()),
            (_, None) => oracle.answer_drawn(&inputs(), is_over),
            (_, Some(_)) => {
                tried.unrun = new().map(|case| Digest::of(case.input)).collect();
                let suite = oracle.answer_drawn(&inputs(), is_over)?;
                tried.set_aside = tried.new - suite.len() as u64;
                Ok(suite)
            }
        }
    }

    /// The valid inputs of a batch. Those that come from types have no answers yet.
    fn draw(&self, round: &Round, batch: &Batch, tried: &mut Tried, stop: Stop) -> Result<Suite> {
        let (oracle, seed) = (&self.job.challenge.oracle, self.job.request.seed);
        let numbers = batch.numbers.clone();
        tried.drawn = numbers.end - numbers.start;
        let inputs = match &batch.source.supply {
            Supply::Listed(cases) => return Ok(cases.clone()),
            Supply::Oracle => return oracle.random(seed, numbers, stop),
            Supply::Random(domain) => domain
                .draw(seed, numbers, round.rarities)
                .map(|it| Arguments(&it).literal())
                .collect(),
            Supply::Walk(domain, all) => domain.walk(all, seed, numbers),
        };
        tried.drawn = inputs.len() as u64;
        // A validator was not written for inputs far past the examples, and may crash on them.
        let valid = match batch.source.is_grown() {
            true => oracle.narrow(inputs, stop)?,
            false => oracle.accepted(inputs, stop)?,
        };
        Ok(valid.iter().map(|input| Case { input, expected: "" }).collect())
    }

    fn run(
        &self,
        round: &Round,
        batch: &Batch,
        suite: &Suite,
        tried: &mut Tried,
        stop: Stop,
    ) -> Result<()> {
        let mut cases =
            Vec::from_iter(suite.iter().filter(|&it| self.is_worth_running(round, batch, it)));
        // A limit ends the batch, so the inputs below it have to come first.
        if self.limits.is_some() {
            cases.sort_by_key(|case| (case.input.len(), case.input));
        }
        let failing = self
            .runner
            .in_bulk(&cases, batch.is_sampled, stop)
            .inspect_err(|_| tried.abandoned = Some(cases.iter().copied().collect()))?;
        let (passed, rest) = cases.split_at(failing.as_ref().map_or(cases.len(), |it| it.index));
        tried.unrun = rest.iter().skip(1).map(|case| Digest::of(case.input)).collect();
        let is_literal = self.job.challenge.contract.calling.notation == Notation::Literal;
        let measure = if is_literal { Extent::of } else { Extent::of_plain_text };
        for &case in passed {
            tried.extent = tried.extent.max(measure(case.input));
            tried.bytes += (case.input.len() + case.expected.len()) as u64;
            tried.answers.add(case);
        }
        tried.passed = passed.len() as u64;
        tried.ending = failing.map(|failing| match (self.limit_behind(&failing), &self.limits) {
            (Some(limit), Some(limits)) => Ending::Limit {
                limit,
                input: rest[0].input.to_owned(),
                may_overflow: limit == Limit::Numbers && limits.may_overflow(rest[0]),
            },
            _ => Ending::Failure(failing.into()),
        });
        Ok(())
    }

    /// Whether a case is smaller than those on which the entry has run into a limit.
    fn is_worth_running(&self, round: &Round, batch: &Batch, case: Case) -> bool {
        let Some(limits) = &self.limits else { return true };
        let is_above = |ceiling: &Extent| ceiling.is_within(Extent::of(case.input));
        let is_too_large = (round.skips_overflow && limits.may_overflow(case))
            || batch.source.ceilings.iter().any(is_above);
        !is_too_large || limits.is_small(case)
    }
}
