//! One entry whose language can be run, with its challenge and the request; and its builds.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use super::grade::case_runner::CaseRunner;
use super::grade::echo;
use super::grade::grader::Grader;
use super::grade::restating;
use super::grade::rules;
use super::grade::sequence::Sequence;
use super::request::{Progress, Request, Task};
use super::result::cause::Cause;
use super::result::convention::Convention;
use super::result::judgement::Judgement;
use super::result::note::Note;
use crate::catalog::{Entry, Root};
use crate::challenge::{Challenge, DefaultSuite, default_suite};
use crate::error::Result;
use crate::key::Key;
use crate::language::driver;
use crate::language::{
    Answer, Calling, Form, Host, NoReplay, Optimisation, Program, Recipe, Rejection, Settings,
    Toolchain, Yields,
};
use crate::sandbox::Limits;
use crate::stop::Stop;
use crate::stored::keys;
use crate::value::Growth;
use crate::verdict::Verdict;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// From this many inputs on, a proof may run on an optimised build.
const WORTH_A_STAND_IN: u64 = 1 << 20;

/// The optimised build gets this fraction of the time limit. A slower input runs again on the
/// entry's own build, which may need a hundred times as long.
const STAND_IN_SHARE_OF_TIME: u32 = 128;

#[derive(Clone)]
pub struct Job<'a> {
    pub entry: &'a Entry,
    pub challenge: Arc<Challenge>,
    pub toolchain: Arc<Toolchain>,
    pub request: Request<'a>,
    /// The entry's, with those that were found for it.
    pub settings: Settings,
    /// The challenge's, as it applies to this entry.
    pub calling: Calling,
    /// A shorter time for a case than the challenge allows.
    pub time_limit: Option<Duration>,
    pub host: &'a Host,
    pub root: &'a Root,
    /// Where proofs and counterexamples are kept.
    pub data: &'a Path,
}

/// A way to judge a job, which may be tried under several conventions.
pub type Work<'a> = &'a dyn Fn(&Job) -> Result<Judgement>;

/// A build for replay, or why there is none.
type ForReplay = Result<Program, NoReplay>;

impl Job<'_> {
    /// Changes with anything but the sandbox that could change a verdict on an input.
    pub fn key(&self) -> Key {
        let entry = self.entry.key(Some(&self.toolchain));
        let guessed =
            self.settings.signature.as_ref().filter(|_| self.entry.settings.signature.is_none());
        keys::under_convention(
            keys::proof(entry, self.challenge.rules_key, guessed),
            &self.keyed_convention().0,
        )
    }

    /// The keys that were found for the entry, and that a proof has to name. How a function is called
    /// has a key of its own, and the rest cannot change what an output is taken for.
    pub fn keyed_convention(&self) -> Convention {
        if self.settings == self.entry.settings {
            return Convention::default();
        }
        let mut unkeyed = vec!["signature", "arguments", "curried"];
        unkeyed.extend((self.settings.answer == Answer::Printed).then_some("answer"));
        unkeyed.extend((!self.calling.gives.has_text()).then_some("prints"));
        Convention::of(&self.settings)
            .beyond(&Convention::of(&self.entry.settings))
            .without(&unkeyed)
    }

    /// The same job under other settings.
    pub fn under(&self, settings: Settings) -> Self {
        Self { calling: Self::calling(&self.challenge, &settings), settings, ..self.clone() }
    }

    /// How an entry with these settings is called.
    pub fn calling(challenge: &Challenge, settings: &Settings) -> Calling {
        match challenge.rules.sequence {
            true => Sequence::calling(&challenge.contract.calling, settings),
            false => restating::calling(&challenge.contract.calling, settings),
        }
    }

    /// The job with the signature that was guessed for it on the way to `judgement`.
    pub fn pinned(&self, judgement: &Judgement) -> Self {
        let guessed =
            judgement.signature().filter(|_| judgement.convention.0.contains_key("signature"));
        let signature = self.settings.signature.as_ref().or(guessed).cloned();
        Self { settings: Settings { signature, ..self.settings.clone() }, ..self.clone() }
    }

    pub fn default_suite(&self) -> Result<Arc<DefaultSuite>> {
        default_suite(&self.challenge, self.request.seed, self.request.jobs, self.request.stop)
    }

    /// The judgement that `context` had before, or else the one that `judge` gives.
    pub fn cached(
        &self,
        context: Key,
        judge: impl FnOnce() -> Result<Judgement>,
    ) -> Result<Judgement> {
        self.cached_if(context, |it: &Judgement| it.is_lasting() && !it.is_bulky(), judge)
    }

    /// What `work` gave for `context` before, if that was worth keeping, or else what it gives now.
    pub fn cached_if<T: Serialize + DeserializeOwned>(
        &self,
        context: Key,
        is_worth_keeping: impl Fn(&T) -> bool,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let machine = (self.host.sandbox, &*self.toolchain, Key::of_this_program());
        let asked = (&self.challenge.rules.inputs, self.request.is_draft, &self.settings);
        let judged = (self.entry.key(Some(&self.toolchain)), self.challenge.rules_key);
        let key = Key::of(&("verdict", judged, context, machine, asked));
        if let Some(known) = self.host.cache.recall(key) {
            return Ok(known);
        }
        let result = work()?;
        if is_worth_keeping(&result) {
            self.host.cache.remember(key, &result);
        }
        Ok(result)
    }

    /// Builds the entry, for replay too if that is asked and can be done, and has `judge` run it.
    pub fn build_and_judge(
        &self,
        replay: Option<Optimisation>,
        judge: impl FnOnce(&CaseRunner) -> Result<Judgement>,
    ) -> Result<Judgement> {
        let (recipe, driver) = (self.recipe(), driver(&self.entry.language));
        let form = driver.form(&recipe);
        if let Some(judgement) = form.and_then(|form| self.refuse(form)) {
            return Ok(self.with_particulars(judgement, None));
        }
        let replay = replay.filter(|_| driver.replays());
        let replay = replay.filter(|_| self.allows_replay());
        let (mut program, for_replay) = match self.build(replay)? {
            Ok(built) => built,
            Err(rejection) => return Ok(self.with_particulars(self.reject(rejection)?, None)),
        };
        if let Some(judgement) = self.refuse(program.form()) {
            return Ok(self.with_particulars(judgement, Some(&program)));
        }
        let (for_replay, slow) = match for_replay.transpose() {
            Ok(Some(mut build)) if replay == Some(Optimisation::StandIn) => {
                build.launch.limits.cpu /= STAND_IN_SHARE_OF_TIME;
                (Some(build), None)
            }
            Ok(for_replay) => (for_replay, None),
            Err(cause) => (None, Some(Note::NotReplayed(cause))),
        };
        if let Some(slow) = slow.as_ref().filter(|_| !matches!(self.request.task, Task::Test)) {
            (self.request.progress)(Progress::Warning(slow));
        }
        if self.wants_restoring(&program) {
            program.restorings = driver.restorings(&recipe, &program, self.request.stop)?;
        }
        let runner = self.runner(program, for_replay)?;
        let judgement = judge(&runner)?;
        let judgement = match judgement.passed()
            && self.is_passed_by_an_echo(&runner.program, &runner.grader)?
        {
            true => Judgement::because(Verdict::RuleViolation, Cause::FormDoesTheWork),
            false => judgement,
        };
        let mut judgement = self.with_particulars(judgement, Some(&runner.program));
        if judgement.passed() {
            judgement.notes.extend(slow.or(runner.fell_back().then_some(Note::FellBack)));
            judgement.notes.extend(Note::near_limit(&runner.program));
        }
        let chose = runner.grader.choices.note(self.settings.answer == Answer::ExitCode);
        judgement.notes.extend(chose.filter(|_| judgement.passed()));
        judgement.notes.extend(self.assumption(&judgement));
        Ok(judgement)
    }

    /// Whether the convention of this program and this grader does the challenge's work.
    pub fn is_passed_by_an_echo(&self, program: &Program, grader: &Grader) -> Result<bool> {
        echo::passes_for_its_form(program, grader, || self.default_suite(), self.request.stop)
    }

    /// The entry's own build, whatever its form, or the judgement that it has none.
    pub fn build_as_it_is(&self) -> Result<Result<CaseRunner<'_>, Judgement>> {
        match self.build(None)? {
            Ok((program, _)) => self.runner(program, None).map(Ok),
            Err(rejection) => self.reject(rejection).map(Err),
        }
    }

    /// The same job, with at most this much CPU time for a case.
    pub fn within(&self, time_limit: Duration) -> Self {
        Self { time_limit: Some(time_limit), ..self.clone() }
    }

    /// Tells of bounds that were guessed for the random inputs behind `judgement`, and that had
    /// this `growth`, or else none.
    pub fn guess(&self, growth: Option<&Growth>, judgement: &Judgement) -> Option<Note> {
        let guess = self.challenge.oracle.guess()?;
        Some(Note::Guessed {
            takes: guess.takes(growth.unwrap_or(&guess.start())).to_string(),
            relations: guess.unstated_relations().iter().map(ToString::to_string).collect(),
            has_failed: !judgement.passed(),
        })
    }

    /// The build on which millions of cases run soonest.
    pub fn fastest(&self) -> Optimisation {
        let gains = driver(&self.entry.language).may_optimise() && !self.settings.optimize;
        if gains { Optimisation::Full } else { Optimisation::Own }
    }

    /// The build on which a proof of so many inputs runs. The count decides, and not a measured
    /// time, so that every machine and every shard makes the same checks.
    pub fn build_to_prove(&self, inputs: u64) -> Optimisation {
        let may_stand_in = inputs >= WORTH_A_STAND_IN
            && self.fastest() == Optimisation::Full
            && self.challenge.rules.limits.run().cpu >= Duration::from_secs(1)
            && driver(&self.entry.language).optimises_faithfully(self.entry.source.code());
        if may_stand_in { Optimisation::StandIn } else { Optimisation::Own }
    }

    /// An endless program has to be stopped, a hidden source can be read only once, a counted flag
    /// is code that no driver vets, and a driver may have a stack of its own, of the usual size.
    fn allows_replay(&self) -> bool {
        self.entry.settings.yields != Yields::All
            && self.entry.source.counted_flags.is_empty()
            && !self.calling.hides_source
            && self.challenge.rules.limits.run().stack() >= Limits::RUN.stack()
    }

    /// A compiled function starts quickly, so only a proof has enough first calls to gain.
    fn wants_restoring(&self, program: &Program) -> bool {
        let is_proof = matches!(self.request.task, Task::Prove(_));
        program.function().is_some_and(|function| !function.is_pure)
            && self.entry.settings.yields != Yields::All
            && (is_proof || self.entry.language.compile.is_empty())
    }

    pub fn runner<'b>(
        &'b self,
        program: Program,
        for_replay: Option<Program>,
    ) -> Result<CaseRunner<'b>> {
        let runner = |grader: Grader<'b>, program, bulk_build| {
            CaseRunner::new(&self.challenge, self.entry, grader.into(), program, bulk_build)
        };
        let mut grader = self.grader(&self.settings, program.form())?;
        if grader.has_choices() {
            let choosing =
                runner(self.grader(&self.settings, program.form())?, program.clone(), None);
            grader.choices = choosing.choices(&self.default_suite()?.cases, self.request.stop)?;
        }
        Ok(runner(grader, program, for_replay))
    }

    /// The grader for an entry of this form that gives its answers as `settings` say.
    pub fn grader<'b>(&'b self, settings: &'b Settings, form: Form) -> Result<Grader<'b>> {
        let challenge = &*self.challenge;
        let terms = challenge.rules.sequence.then(|| self.default_suite()).transpose()?;
        let sequence = terms.map(|suite| Sequence::new(challenge, settings, &suite.cases));
        Grader::new(challenge, self.entry, settings, form, sequence)
    }

    pub fn recipe(&self) -> Recipe<'_> {
        let limits = self.challenge.rules.limits.run();
        Recipe {
            host: self.host,
            language: &self.entry.language,
            toolchain: &self.toolchain,
            source: self.entry.source.code(),
            settings: &self.settings,
            calling: &self.calling,
            limits: Limits {
                cpu: self.time_limit.map_or(limits.cpu, |time| time.min(limits.cpu)),
                ..limits
            },
            compile_limits: self.challenge.rules.limits.compile(),
        }
    }

    /// The two builds run side by side where there is a core to spare.
    fn build(
        &self,
        replay: Option<Optimisation>,
    ) -> Result<Result<(Program, Option<ForReplay>), Rejection>> {
        let (recipe, driver, stop) =
            (self.recipe(), driver(&self.entry.language), self.request.stop);
        let pointless = AtomicBool::new(false);
        let build_replay = || {
            let unwanted = || pointless.load(Relaxed) || stop.is_wanted();
            replay.map(|how| driver.build_replay(&recipe, how, Stop(&unwanted))).transpose()
        };
        thread::scope(|scope| {
            let is_program = driver.form(&recipe) == Some(Form::Program);
            let spare = replay.is_some() && is_program && self.request.jobs > 1;
            let beside = spare
                .then(|| thread::Builder::new().spawn_scoped(scope, build_replay).ok())
                .flatten();
            let built = driver.build(&recipe, stop);
            pointless.store(!matches!(built, Ok(Ok(_))), Relaxed);
            let program = match built? {
                Ok(program) if program.form() == Form::Function => {
                    let optimised = match replay.zip(program.function()) {
                        Some((Optimisation::StandIn, function)) => {
                            driver.build_optimised(&recipe, function, stop)?
                        }
                        _ => None,
                    };
                    return Ok(Ok((program, optimised.map(Ok))));
                }
                Ok(program) => program,
                Err(rejection) => return Ok(Err(rejection)),
            };
            let for_replay =
                beside.and_then(|thread| thread.join().ok()).unwrap_or_else(build_replay)?;
            Ok(Ok((program, for_replay)))
        })
    }

    fn refuse(&self, form: Form) -> Option<Judgement> {
        let cause = rules::broken_by_form(form, self.settings.input, &self.challenge.rules)?;
        Some(Judgement::because(Verdict::RuleViolation, cause))
    }

    fn reject(&self, rejection: Rejection) -> Result<Judgement> {
        let Request { jobs, stop, is_draft, .. } = self.request;
        let mut hint = None;
        if !is_draft && self.time_limit.is_none() {
            hint = driver(&self.entry.language).hint(&self.recipe(), &rejection, jobs, stop)?;
        }
        Ok(Judgement {
            cause: rejection.ending.map(Cause::Compiler),
            diagnostics: rejection
                .diagnostics
                .into_iter()
                .map(|it| self.entry.locate(it))
                .collect(),
            notes: Vec::from_iter(hint.map(Note::Hint)),
            ..Judgement::new(Verdict::CompileError)
        })
    }

    /// Adds what the entry was judged as, and with what.
    fn with_particulars(&self, judgement: Judgement, built: Option<&Program>) -> Judgement {
        let (recipe, driver) = (self.recipe(), driver(&self.entry.language));
        let (form, invocation) = match built {
            Some(program) => {
                (Some(program.form()), program.function().map(|it| it.invocation.clone()))
            }
            None => (driver.form(&recipe), driver.invocation(&recipe)),
        };
        let called = invocation.as_ref().filter(|_| built.is_some());
        let convention = called.map_or_else(
            || Convention::of(&self.settings),
            |it| Convention::of(&driver.declaring(&recipe, it)),
        );
        let toolchain = Some(self.toolchain.version.clone());
        Judgement { form, invocation, convention, toolchain, ..judgement }
    }

    /// A function that is taken for a program ends well and prints nothing.
    fn assumption(&self, judgement: &Judgement) -> Option<Note> {
        let Entry { language, settings, .. } = self.entry;
        let is_silent = judgement.verdict == Verdict::WrongAnswer
            && judgement.counterexample.as_ref()?.printed.is_empty();
        let is_assumed = judgement.form == Some(Form::Program) && settings.form.is_none();
        (is_silent && is_assumed && language.compile.is_empty()).then(|| {
            match driver(language).has_functions() {
                true => Note::AssumedProgram,
                false => Note::OnlyPrograms(language.name.clone()),
            }
        })
    }
}
