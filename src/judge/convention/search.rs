//! The search itself: which calls are tried, in which order, and when it ends.

use std::collections::{HashSet, VecDeque};

use super::sample_run::{self, SampleRun, Score, fault_of};
use super::{calls, readings, sample};
use crate::catalog::Freedom;
use crate::error::Result;
use crate::judge::job::Job;
use crate::judge::result::judgement::Judgement;
use crate::key::Key;
use crate::language::{Argument, Fault, Feeding, Form, Invocation, Settings, driver};
use crate::parallel;
use crate::suite::Suite;
use crate::verdict::Verdict;

/// How many calls are tried at most, in a language that starts an interpreter for each and in one
/// that runs a compiler.
const MOST_RUNS: usize = 48;
const MOST_BUILDS: usize = 16;

/// How many runs may run out of time.
const MOST_CUT_SHORT: usize = 3;

/// An entry that fails within so many cases has not shown that it is called rightly.
pub const FEW_CASES: u64 = 2;

/// One way to call the entry.
#[derive(Clone)]
struct Call {
    settings: Settings,
    /// How many keys the search has changed, other than by the driver's advice.
    changes: usize,
    /// The settings on which the driver gave its advice, and the failures that led to this call.
    advised: Option<(Settings, Vec<(Invocation, Fault)>)>,
}

pub struct Search<'j, 'a> {
    job: &'j Job<'a>,
    form: Form,
    /// How the plain convention failed.
    plain_fault: Fault,
    has_failed_early: bool,
    most_changes: usize,
    sample: Suite,

    waiting: VecDeque<Call>,
    /// Runs that were run side by side with an earlier one.
    ready: VecDeque<(Call, Vec<Settings>, SampleRun)>,
    /// The keys of the calls that were ever waiting.
    seen: HashSet<Key>,
    runs_left: usize,
    cut_short: usize,
    /// The call of the convention that was handed out last, and all those that were.
    last_call: Option<Call>,
    attempted: Vec<Settings>,
    has_timed_out: bool,
    /// The best convention that failed the sample, with what speaks for it.
    nearest: Option<((usize, bool), Settings)>,
    is_over: bool,
}

impl<'j, 'a> Search<'j, 'a> {
    /// The search that the failure of the plain convention calls for, if any.
    pub fn after(job: &'j Job<'a>, plain: &Judgement) -> Result<Option<Self>> {
        let (Some(plain_fault), Some(form)) = (fault_of(job, plain), plain.form) else {
            return Ok(None);
        };
        let is_mistyped_program = form == Form::Program && plain_fault == Fault::Mistyped;
        let is_pinned_draft = job.request.is_draft && plain.signature().is_none();
        if plain.is_by_chance() || is_mistyped_program || is_pinned_draft {
            return Ok(None);
        }
        let sample = sample::with_failure(&sample::of(job)?, plain);

        let is_compiled = form == Form::Function && !job.entry.language.compile.is_empty();
        // An entry that gives an answer, or several right ones, is seldom called far from rightly.
        let has_failed_early = plain.cases_run <= FEW_CASES;
        let most_changes = match plain_fault {
            _ if !has_failed_early => 1,
            Fault::Wrong if form == Form::Function => 1,
            Fault::Wrong => 2,
            _ => 3,
        };
        let first = Call { settings: job.settings.clone(), changes: 0, advised: None };
        let mut search = Self {
            job,
            form,
            plain_fault,
            has_failed_early,
            most_changes,

            sample,
            waiting: VecDeque::new(),
            ready: VecDeque::new(),
            seen: HashSet::new(),
            runs_left: if is_compiled { MOST_BUILDS } else { MOST_RUNS },
            cut_short: 0,
            last_call: None,
            attempted: vec![job.settings.clone()],
            has_timed_out: plain.verdict == Verdict::Timeout,
            nearest: None,
            is_over: false,
        };
        search.seen.insert(search.key_of(&first.settings));
        match plain_fault {
            Fault::Mistyped => search.branch(first, plain.invocation.clone(), plain_fault)?,
            _ => search.waiting.push_back(first),
        }
        Ok(Some(search))
    }

    /// The next convention that passes the sample. After the last, it is the one that came nearest.
    pub fn next(&mut self) -> Result<Option<Settings>> {
        while let Some((call, readings, run)) = self.next_run()? {
            self.cut_short += usize::from(run.is_cut_short);
            let may_pass = !run.is_cut_short || !self.has_timed_out;
            let passing = readings
                .iter()
                .zip(&run.scores)
                .find(|(it, score)| score.failed == 0 && may_pass && self.is_allowed(it));
            match passing {
                // It has failed the task and now passes the same case, so it fails by chance.
                Some((reading, _)) if self.attempted.contains(reading) && !run.is_cut_short => {
                    self.is_over = true
                }
                Some((reading, _)) if !self.attempted.contains(reading) => {
                    self.attempted.push(reading.clone());
                    self.last_call = Some(call);
                    return Ok(Some(reading.clone()));
                }
                _ => {
                    readings
                        .iter()
                        .zip(&run.scores)
                        .for_each(|(it, score)| self.weigh(&call, it, *score, &run));
                    self.branch(call, run.invocation, run.fault.unwrap_or(Fault::Crash))?;
                }
            }
        }
        let nearest = self.nearest.take().filter(|_| !self.is_over).map(|(_, settings)| settings);
        self.is_over = true;
        Ok(nearest.filter(|settings| !self.attempted.contains(settings)))
    }

    /// Takes in how the last convention fared. Its call is tried again, on the case that it failed.
    pub fn learn(&mut self, judgement: &Judgement) {
        self.is_over |= judgement.passed() || judgement.is_by_chance();
        self.has_timed_out |= judgement.verdict == Verdict::Timeout;
        self.sample = sample::with_failure(&self.sample, judgement);
        self.nearest = None;
        let stale = self.ready.drain(..).map(|(call, ..)| call).rev();
        stale.chain(self.last_call.take()).for_each(|call| self.waiting.push_front(call));
    }

    fn next_run(&mut self) -> Result<Option<(Call, Vec<Settings>, SampleRun)>> {
        if self.is_over || self.runs_left == 0 || self.cut_short >= MOST_CUT_SHORT {
            return Ok(None);
        } else if self.ready.is_empty() {
            let (jobs, stop) = (self.job.request.jobs, self.job.request.stop);
            let calls = Vec::from_iter(self.waiting.drain(..jobs.min(self.waiting.len())));
            let tried = parallel::try_map(calls.len() as u64, jobs, stop, |index, _| {
                let (call, is_progress) =
                    (calls[index as usize].clone(), self.plain_fault != Fault::Wrong);
                let job = self.job.under(call.settings.clone());
                let readings = readings::all(&job, self.form, &self.job.challenge.rules.allow);
                sample_run::run(&job, &readings, &self.sample, is_progress)
                    .map(|run| (call, readings, run))
            });
            self.ready = tried?.into();
        }
        self.runs_left -= 1;
        Ok(self.ready.pop_front())
    }

    fn is_allowed(&self, settings: &Settings) -> bool {
        self.form == Form::Function || self.job.challenge.rules.inputs.contains(&settings.input)
    }

    /// Keeps a failing convention if the report would be truer under it. That takes evidence, since
    /// some odd call or other is often right on a case or two.
    fn weigh(&mut self, call: &Call, reading: &Settings, score: Score, run: &SampleRun) {
        let is_plain_call = call.changes == 0 && call.advised.is_none();
        let is_same_value = Freedom::used_by(reading).next().is_none();
        let is_own = run.fault.is_none_or(Fault::is_own);
        let is_likely = match score.passed {
            0 => {
                is_own
                    && matches!(self.plain_fault, Fault::Mistyped | Fault::Overflow)
                    && *reading == call.settings
            }
            passed => passed * 2 >= self.sample.len() || (is_plain_call && is_same_value),
        };
        let weight = (score.passed, is_own);
        if is_likely
            && self.is_allowed(reading)
            && self.nearest.as_ref().is_none_or(|(best, _)| weight > *best)
        {
            self.nearest = Some((weight, reading.clone()));
        }
    }

    /// Adds the calls that follow from the failure of `call`.
    fn branch(&mut self, call: Call, invocation: Option<Invocation>, fault: Fault) -> Result<()> {
        if fault == Fault::UnknownName && self.form == Form::Function && self.plain_fault == fault {
            return Ok(());
        }
        let may_change = call.advised.is_none()
            && call.changes < self.most_changes
            && !self.job.request.is_draft;
        let (base, mut failures) =
            call.advised.unwrap_or_else(|| (call.settings.clone(), Vec::new()));
        let job = self.job.under(base.clone());
        let mut calls = Vec::new();
        // A rest parameter takes any order without a crash, so a list is spread under each.
        let is_within_reach = call.changes < self.most_changes;
        let is_spread =
            |it: &Settings| it.arguments.iter().flatten().any(|form| *form == Argument::Items);
        let may_advise = is_within_reach || (fault == Fault::Crash && self.has_failed_early);
        if let Some(invocation) = invocation.filter(|_| may_advise) {
            failures.push((invocation, fault));
            let advice = driver(&job.entry.language).other_calls(
                &job.recipe(),
                &failures,
                job.request.stop,
            )?;
            let advice = advice.into_iter().filter(|it| is_within_reach || is_spread(it));
            let advised = Some((base, failures));
            calls.extend(advice.map(|settings| Call {
                settings,
                advised: advised.clone(),
                ..call
            }));
        }
        let neighbours = if may_change {
            calls::neighbours(&job, self.form, &self.job.challenge.rules.allow)
        } else {
            Vec::new()
        };
        calls.extend(neighbours.into_iter().map(|settings| Call {
            settings,
            changes: call.changes + 1,
            advised: None,
        }));
        for call in calls {
            if self.seen.insert(self.key_of(&call.settings)) {
                self.waiting.push_back(call);
            }
        }
        Ok(())
    }

    /// Two calls of a program are the same if they feed it the same on the whole sample.
    fn key_of(&self, settings: &Settings) -> Key {
        let job = self.job.under(settings.clone());
        let grader =
            job.grader(settings, Form::Program).ok().filter(|_| self.form == Form::Program);
        let Some(grader) = grader else { return Key::of(settings) };
        let feeding = Feeding::new(&job.calling, settings);
        let feeds = self
            .sample
            .iter()
            .map(|case| format!("{:?}", feeding.feed(&grader.input(case.input)).ok()));
        Key::of(&(Vec::from_iter(feeds), settings.truth, settings.input))
    }
}
