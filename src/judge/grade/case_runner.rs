//! One built entry meeting cases, and what is wrong with what it gives.

use std::collections::HashSet;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::choices::Choices;
use super::grader::Grader;
use super::mismatch::Mismatch;
use super::sequence::Sequence;
use crate::catalog::Entry;
use crate::challenge::Challenge;
use crate::error::{Error, Result};
use crate::execute::{self, Called, Endless, Executor, FirstCalls, Mode, Output, Replayed};
use crate::judge::deadline::Deadline;
use crate::judge::result::cause::Cause;
use crate::key::Key;
use crate::language::driver;
use crate::language::{Form, Program, TruthAs};
use crate::parallel::lock;
use crate::sandbox::Denial;
use crate::stop::Stop;
use crate::suite::{Case, Suite};

/// The most cases, and bytes of input, that one process gets at once in the default suite.
const BATCH_CASES: usize = 512;
const BATCH_BYTES: usize = 32 << 10;

/// The most different answers for which an entry may choose values of its own.
const MOST_CHOICES: usize = 64;

pub struct FailingCase {
    /// Its place among the cases that were tried.
    pub index: usize,
    /// For a program just that case; for a function, every call of its process up to that one.
    pub calls: Suite,
    pub mismatch: Mismatch,
}

pub struct CaseRunner<'a> {
    pub challenge: &'a Challenge,
    pub entry: &'a Entry,
    pub program: Arc<Program>,
    pub grader: Arc<Grader<'a>>,
    /// Fresh processes or calls, which define the verdict.
    plain: Box<dyn Executor>,
    first_calls: FirstCalls,
    /// Makes a function's later calls, if its batches can share a restored process.
    later_calls: Option<Called>,
    /// The build for many cases, if there is one: a program's for replay, or a function's optimised.
    bulk_build: Option<Program>,
    bulk: Option<Box<dyn Executor>>,
    /// How many cases had to run fresh after all.
    fallbacks: AtomicUsize,
    /// Set once replay gave an answer that a fresh process did not; it is then not used again.
    distrusted: AtomicBool,

    deadline: Mutex<Deadline>,
}

impl<'a> CaseRunner<'a> {
    pub fn new(
        challenge: &'a Challenge,
        entry: &'a Entry,
        grader: Arc<Grader<'a>>,
        program: Program,
        bulk_build: Option<Program>,
    ) -> Self {
        let program = Arc::new(program);
        let bulk = |build: Program| -> Box<dyn Executor> {
            match build.form() {
                Form::Program => Box::new(Replayed::new(build, program.clone())),
                Form::Function => Box::new(Called::new(build.into())),
            }
        };
        Self {
            challenge,
            entry,
            plain: plain(&program, &grader),
            first_calls: FirstCalls::new(program.clone()),
            later_calls: Called::restoring_processes(program.clone()),
            bulk: bulk_build.clone().map(bulk),
            bulk_build,
            grader,
            program,
            fallbacks: 0.into(),
            distrusted: false.into(),
            deadline: Mutex::default(),
        }
    }

    /// The same runner with another order in the entry's hash tables, if that could matter. Where no
    /// variable sets the seed, each new process draws its own.
    pub fn with_hash_seed(&self, seed: u64) -> Option<Self> {
        let variable = self.has_hash_seed().then(|| self.entry.language.hash_seed.as_deref())?;
        let seeded = |program: &Program| {
            variable.map_or_else(|| program.clone(), |name| program.with_variable(name, seed))
        };
        let (program, bulk_build) = (seeded(&self.program), self.bulk_build.as_ref().map(seeded));
        Some(Self::new(self.challenge, self.entry, self.grader.clone(), program, bulk_build))
    }

    /// How [`in_bulk`](Self::in_bulk) sets out to run cases.
    pub fn mode(&self) -> Mode {
        self.bulk.as_ref().unwrap_or(&self.plain).mode()
    }

    /// Whether a case could fare otherwise after other cases than alone.
    pub fn may_keep_state(&self) -> bool {
        self.program.function().is_some_and(|function| !function.is_pure)
            && driver(&self.entry.language).may_keep_state(self.entry.source.code())
    }

    /// Whether it is a function that is known to depend on its arguments alone.
    pub fn is_pure(&self) -> bool {
        self.program.function().is_some_and(|function| function.is_pure)
    }

    pub fn has_hash_seed(&self) -> bool {
        self.program.may_depend_on_hash_seed
    }

    pub fn fell_back(&self) -> bool {
        self.fallbacks() > 0 || self.first_calls.fell_back()
    }

    pub fn fallbacks(&self) -> usize {
        self.fallbacks.load(Relaxed)
    }

    /// Whether each of a function's first calls needs a new process.
    pub fn has_costly_first_calls(&self) -> bool {
        self.may_keep_state() && !self.first_calls.restores()
    }

    /// The first of these cases to fail in fresh processes, or in one new process of a function's.
    pub fn in_turn(&self, cases: &[Case], stop: Stop) -> Result<Option<FailingCase>> {
        self.past_leaks(&*self.plain, cases, stop)
    }

    /// As [`in_turn`](Self::in_turn), with another order in its hash tables, if the language has one.
    pub fn reseeded(&self, cases: &[Case], seed: u64, stop: Stop) -> Result<Option<FailingCase>> {
        let Some(seeded) = self.with_hash_seed(seed) else { return self.in_turn(cases, stop) };
        seeded
            .in_turn(cases, stop)?
            .map(|failing| self.blaming_seed(failing, seed, stop))
            .transpose()
    }

    /// Gives a failure under another hash seed that seed as its cause, unless it needs none.
    pub fn blaming_seed(
        &self,
        mut failing: FailingCase,
        seed: u64,
        stop: Stop,
    ) -> Result<FailingCase> {
        if let Some(again) = self.in_turn(&Vec::from_iter(failing.calls.iter()), stop)? {
            let index = (failing.index + again.calls.len()).saturating_sub(failing.calls.len());
            return Ok(FailingCase { index, ..again });
        }
        let setting = self.entry.language.hash_seed.as_deref().map(|name| format!("{name}={seed}"));
        let cause = &mut failing.mismatch.wrong.cause;
        *cause = cause.take().or(setting.map(Cause::HashSeed));
        Ok(failing)
    }

    /// The first of these cases to fail as the first call that a function gets.
    pub fn as_first_calls(&self, cases: &[Case], stop: Stop) -> Result<Option<FailingCase>> {
        if self.grader.sequence.as_ref().and_then(Sequence::endless_terms).is_some() {
            // Only the plain executor can end a function that prints for ever.
            let alone = |index| self.in_turn_at(cases, index..index + 1, stop).transpose();
            return (0..cases.len()).find_map(alone).transpose();
        }
        let may_restore = self.first_calls.may_restore();
        let suspect = match self.first_to_fail(&self.first_calls, cases, stop)? {
            Some(suspect) if may_restore => suspect.index,
            certain => return Ok(certain),
        };
        // A failure under restoring counts only once a new process repeats it.
        if let Some(failing) = self.in_turn_at(cases, suspect..suspect + 1, stop)? {
            return Ok(Some(failing));
        }
        self.first_calls.distrust();
        let failing = self.as_first_calls(&cases[suspect + 1..], stop)?;
        Ok(failing.map(|one| FailingCase { index: suspect + 1 + one.index, ..one }))
    }

    /// The first of these cases to fail, by the quickest way that the entry allows.
    ///
    /// With `sample`, one case that passed on the bulk build is held against the entry's own too.
    pub fn in_bulk(&self, cases: &[Case], sample: bool, stop: Stop) -> Result<Option<FailingCase>> {
        let Some(first) = cases.first() else { return Ok(None) };
        match self.bulk.as_deref() {
            Some(bulk) if !self.distrusted.load(Relaxed) => {
                let failing = match self.first_to_fail(bulk, cases, stop)? {
                    // Only a function's own build can fail it.
                    Some(_) if bulk.mode() == Mode::Called => self.in_turn(cases, stop)?,
                    Some(suspect) if suspect.mismatch.output.finish.is_replayed() => {
                        self.after_replay(cases, suspect.index, stop)?
                    }
                    certain => certain,
                };
                if failing.is_some() || !sample {
                    return Ok(failing);
                }
                let index = Key::of(&first.input).below(cases.len());
                self.in_turn_at(cases, index..index + 1, stop)
            }
            Some(_) => {
                self.fallbacks.fetch_add(cases.len(), Relaxed);
                self.in_turn(cases, stop)
            }
            // The first case comes again, so that each is met as a later call.
            _ if self.plain.mode() == Mode::Called => {
                let calls =
                    self.later_calls.as_ref().map_or(&*self.plain, |it| it as &dyn Executor);
                let failing = self.past_leaks(calls, &[cases, &[*first]].concat(), stop)?;
                Ok(failing.map(|one| FailingCase { index: one.index % cases.len(), ..one }))
            }
            _ => self.in_turn(cases, stop),
        }
    }

    /// Divides `range` of `cases` into what one process gets at once.
    pub fn batches(&self, cases: &[Case], range: Range<usize>) -> Vec<Range<usize>> {
        let most = match self.mode() {
            Mode::Fresh => 1,
            Mode::Called => BATCH_CASES,
            // Even a few cases are shared among threads, since they may all fall back.
            Mode::Replayed => BATCH_CASES.min(range.len().div_ceil(4)),
        };
        let (mut batches, mut start, mut bytes) = (Vec::new(), range.start, 0);
        for index in range.clone() {
            bytes += cases[index].input.len();
            if index + 1 - start == most || bytes >= BATCH_BYTES || index + 1 == range.end {
                batches.push(start..index + 1);
                (start, bytes) = (index + 1, 0);
            }
        }
        batches
    }

    /// Has every run that is under way at `deadline` end, as if stopped, at its next output. A case
    /// that hangs is still waited for.
    pub fn end_runs_at(&self, deadline: Deadline) {
        *lock(&self.deadline) = deadline;
    }

    /// All that the entry does on these inputs, a function in one process for as long as it lives.
    pub fn outputs(&self, inputs: &[&str], stop: Stop) -> Result<Vec<Output<'static>>> {
        self.plain
            .collect(&Vec::from_iter(inputs.iter().map(|input| self.grader.input(input))), stop)
    }

    /// Gives `receive` each case with its output, for as long as it wants more. If the entry was
    /// built for many cases, its own build has not confirmed those.
    pub fn each_output(
        &self,
        cases: &[Case],
        stop: Stop,
        mut receive: impl FnMut(Case, &Output) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let inputs = Vec::from_iter(cases.iter().map(|case| self.grader.input(case.input)));
        let mut cases = cases.iter();
        let executor = self.bulk.as_ref().unwrap_or(&self.plain);
        executor.run(&inputs, stop, &mut |outputs| {
            for (output, &case) in outputs.iter().zip(&mut cases) {
                if receive(case, output)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        })
    }

    /// What the sandbox denies a program on this input. A function's driver cannot be traced so.
    pub fn denials(&self, input: &str, stop: Stop) -> Result<Vec<Denial>> {
        execute::denials(&self.program, &self.grader.input(input), stop)
    }

    /// The values that the entry gives for the answers, each on the first case that has that one.
    pub fn choices(&self, suite: &Suite, stop: Stop) -> Result<Choices> {
        let (mut choices, mut answers) = (Choices::default(), HashSet::new());
        for case in suite.iter().filter(|case| answers.insert(case.expected)).take(MOST_CHOICES) {
            for output in self.outputs(&[case.input], stop)? {
                choices.add(case, self.grader.chosen(&output));
            }
        }
        // A reference may yet give the other truth value.
        if !(self.grader.settings.truth == TruthAs::Consistent
            && self.challenge.rules.has_reference())
        {
            choices.settle();
        }
        Ok(choices)
    }

    /// Goes on in a new process from a call that may have failed for what earlier ones leaked.
    fn past_leaks(
        &self,
        executor: &dyn Executor,
        cases: &[Case],
        stop: Stop,
    ) -> Result<Option<FailingCase>> {
        let mut start = 0;
        while let Some(failing) = self.first_to_fail(executor, &cases[start..], stop)? {
            let earlier = cases[start..][..failing.index].iter();
            let earlier = Vec::from_iter(earlier.map(|case| self.grader.input(case.input)));
            start += failing.index;
            if earlier.is_empty() || !executor.leaks(&earlier, stop)? {
                return Ok(Some(FailingCase { index: start, ..failing }));
            }
        }
        Ok(None)
    }

    fn first_to_fail(
        &self,
        executor: &dyn Executor,
        cases: &[Case],
        stop: Stop,
    ) -> Result<Option<FailingCase>> {
        let inputs = Vec::from_iter(cases.iter().map(|case| self.grader.input(case.input)));
        let (mut index, mut mismatch) = (0, None);
        let mode = executor.mode();
        executor.run(&inputs, stop, &mut |outputs| {
            let mut accepted = self.grader.accepted(&cases[index..], outputs, stop)?.into_iter();
            for output in outputs {
                if !(accepted.next() == Some(true) && self.grader.may_end_so(output))
                    && let Some(found) = self.grader.assess(cases[index], output, stop)?
                {
                    mismatch = Some(found);
                    return Ok(ControlFlow::Break(()));
                } else if mode == Mode::Replayed && !output.finish.is_replayed() {
                    self.fallbacks.fetch_add(1, Relaxed);
                }
                index += 1;
            }

            if index < cases.len() && lock(&self.deadline).has_passed() {
                return Err(Error::stopped());
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(mismatch.map(|mismatch| {
            let earliest = if mode == Mode::Called { 0 } else { index };
            FailingCase {
                index,
                calls: cases[earliest..=index].iter().copied().collect(),
                mismatch,
            }
        }))
    }

    fn in_turn_at(
        &self,
        cases: &[Case],
        part: Range<usize>,
        stop: Stop,
    ) -> Result<Option<FailingCase>> {
        let failing = self.in_turn(&cases[part.clone()], stop)?;
        Ok(failing.map(|failing| FailingCase { index: part.start + failing.index, ..failing }))
    }

    /// Gives fresh processes the case that failed under replay, which is at `suspect`, and the rest.
    fn after_replay(
        &self,
        cases: &[Case],
        suspect: usize,
        stop: Stop,
    ) -> Result<Option<FailingCase>> {
        let failing = self.in_turn_at(cases, suspect..cases.len(), stop)?;
        if failing.as_ref().is_none_or(|failing| failing.index != suspect) {
            self.distrusted.store(true, Relaxed);
            self.fallbacks.fetch_add(cases.len() - suspect, Relaxed);
        }
        Ok(failing)
    }
}

fn plain(program: &Arc<Program>, grader: &Grader) -> Box<dyn Executor> {
    let plain = execute::plain(program.clone());
    match grader.sequence.as_ref().and_then(Sequence::endless_terms) {
        Some(gives) => Box::new(Endless::new(program.clone(), gives, plain)),
        None => plain,
    }
}
