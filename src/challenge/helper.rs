//! One of a challenge's own programs or functions: built, cached, confined and run in batches like
//! an entry, but its failure is an error and never a verdict.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::roles;
use crate::catalog::{Catalog, Contract, Entry, Role, Rules};
use crate::error::{Context, Error, Result};
use crate::exact;
use crate::execute::{self, Called, Executor, Finish, Input, Output, Replayed};
use crate::key::Key;
use crate::language::driver;
use crate::language::{
    Fault, Form, Host, Invocation, Optimisation, ProbedToolchain, Program, Recipe, Settings,
    join_args,
};
use crate::memo::Memo;
use crate::sandbox::{Ending, Limits};
use crate::stop::Stop;
use crate::stored::keys;
use crate::text::excerpt;
use crate::value::Notation;

/// How many inputs make a replay build worth its cost: for a compiled program, and for an
/// interpreted one.
const WORTH_REPLAYING: [u64; 2] = [300, 8];

/// How many inputs make an optimised build of a function worth its cost.
const WORTH_OPTIMISING: u64 = 1 << 19;

/// As a check on replay, one input in `SAMPLE_EVERY` also runs in a fresh process, as does one
/// input of each of the first `SAMPLED_BATCHES` batches.
const SAMPLE_EVERY: u64 = 1 << 14;
const SAMPLED_BATCHES: u64 = 8;

pub type Helpers = BTreeMap<Role, Arc<Helper>>;

pub struct Helper {
    role: Role,
    pub entry: Entry,
    settings: Settings,
    pub contract: Contract,
    limits: [Limits; 2],
    pub host: Arc<Host>,
    program: Memo<Program>,
    executor: Memo<Box<dyn Executor>>,
    optimised: Memo<Box<dyn Executor>>,
    /// Builds with other integers, for inputs that overflow those that were guessed for a function.
    wider: Memo<Vec<Arc<Program>>>,
    /// The replay executor, which is `None` for a function or a program that cannot be replayed.
    replayed: Memo<Option<Replayed>>,
    /// How many inputs it has been given, and how many batches were replayed.
    asked: AtomicU64,
    batches: AtomicU64,
    /// Set once replay gave an output that a fresh process did not.
    distrusted: AtomicBool,
}

impl Helper {
    /// Loads the challenge's programs. `contract` is the contract of its entries.
    pub fn all(
        catalog: &Catalog,
        rules: &Rules,
        contract: &Contract,
        host: &Arc<Host>,
    ) -> Result<Helpers> {
        let load = |(role, name): (_, PathBuf)| {
            let entry = catalog.helper(rules, role, &name)?;
            let (contract, limits) =
                (roles::contract(role, contract, rules), roles::limits(role, rules));
            Ok((role, Self::new(role, entry, contract, limits, host).into()))
        };
        rules.programs().into_iter().map(load).collect()
    }

    fn new(
        role: Role,
        entry: Entry,
        contract: Contract,
        limits: [Limits; 2],
        host: &Arc<Host>,
    ) -> Self {
        Self {
            role,
            settings: roles::settings(role, &entry.settings),
            entry,
            contract,
            limits,
            host: host.clone(),
            program: Memo::default(),
            executor: Memo::default(),
            optimised: Memo::default(),
            wider: Memo::default(),
            replayed: Memo::default(),
            asked: 0.into(),
            batches: 0.into(),
            distrusted: false.into(),
        }
    }

    /// The same program, with at most this much CPU time and this many bytes of output for an input.
    pub fn within(&self, cpu: Duration, output: u64) -> Self {
        let [run, compile] = self.limits;
        let limits =
            [Limits { cpu: cpu.min(run.cpu), output: output.min(run.output), ..run }, compile];
        Self::new(self.role, self.entry.clone(), self.contract.clone(), limits, &self.host)
    }

    /// A key that changes whenever the program's behaviour might.
    pub fn key(&self) -> Key {
        keys::program(
            self.role.key(),
            self.entry.key(self.host.toolchain(&self.entry.language).as_deref()),
        )
    }

    pub fn is_function(&self, stop: Stop) -> Result<bool> {
        Ok(self.program(stop)?.form() == Form::Function)
    }

    /// Runs it on one input, in a new process.
    pub fn run(&self, input: &str, stop: Stop) -> Result<Output<'static>> {
        let fresh = execute::plain(self.program(stop)?);
        let outputs = self.run_widening(&*fresh, &[input.into()], stop)?;
        outputs.into_iter().next().ok_or_else(|| self.error("gave no output"))
    }

    /// Runs it on all these inputs, in the quickest way that gives the same outputs as
    /// [`run`](Self::run).
    pub fn run_all(&self, inputs: &[Input], stop: Stop) -> Result<Vec<Output<'static>>> {
        self.run_quickly(inputs, None, stop)
    }

    /// As [`run_all`](Self::run_all), where each run's arguments are files with these contents.
    pub fn run_on_files(
        &self,
        runs: &[Vec<Cow<[u8]>>],
        stop: Stop,
    ) -> Result<Vec<Output<'static>>> {
        let scratch = self.host.cache.scratch()?;
        let mut inputs = Vec::new();
        for (run, contents) in runs.iter().enumerate() {
            let mut paths = Vec::new();
            for (place, content) in contents.iter().enumerate() {
                let path = scratch.path().join(format!("{run}-{place}"));
                fs::write(&path, content).cannot("write it", &path)?;
                paths.push(path.to_string_lossy().into_owned());
            }
            inputs.push(join_args(&paths, "").into());
        }
        self.run_quickly(&inputs, Some(scratch.path()), stop)
    }

    /// Runs it with no input, and passes what it prints to `sink`.
    pub fn stream(
        &self,
        stop: Stop,
        sink: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<Output<'static>> {
        execute::stream(&*self.program(stop)?, stop, sink)
    }

    /// As [`text`](Self::text), with what a function returned written as a case would have it.
    pub fn written<'a>(
        &self,
        output: &'a Output,
        on: impl FnOnce() -> String,
    ) -> Result<Cow<'a, str>> {
        let text = self.text(output, on)?;
        let returned = output.is_returned.then(|| self.contract.matcher.written(output.given()));
        Ok(returned.flatten().unwrap_or(text))
    }

    /// The text of an output, or an error if the run failed. `on` describes the input for that
    /// error.
    pub fn text<'a>(
        &self,
        output: &'a Output,
        on: impl FnOnce() -> String,
    ) -> Result<Cow<'a, str>> {
        if let Some(ending) = output.finish.abnormal_ending() {
            let error = self.error(format!("{ending} {}", on()));
            return Err(transient_if_machine(
                Error { quoted: last_lines(&output.stderr), ..error },
                Some(ending),
            ));
        } else if let Finish::Uncallable(cause) = &output.finish {
            return Err(self.error(format!("cannot be called: {cause}")));
        } else if self.role == Role::Reference
            && self.contract.matcher.notation == Notation::Verbatim
        {
            return Ok(exact::answer(&output.answer));
        }
        str::from_utf8(&output.answer)
            .map(Cow::from)
            .map_err(|_| self.error(format!("printed invalid UTF-8 {}", on())))
    }

    /// An error whose cause continues "the reference …".
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::in_file(&self.entry.file, format!("the {} {cause}", self.role))
    }

    /// Runs it without replay. `files` is the folder of any files that the inputs name.
    fn run_plainly(
        &self,
        inputs: &[Input],
        files: Option<&Path>,
        stop: Stop,
    ) -> Result<Vec<Output<'static>>> {
        match files {
            Some(folder) => {
                execute::plain(self.program(stop)?.on_files(folder)?.into()).collect(inputs, stop)
            }
            None => self.run_widening(&**self.executor(stop)?, inputs, stop),
        }
    }

    fn run_quickly(
        &self,
        inputs: &[Input],
        files: Option<&Path>,
        stop: Stop,
    ) -> Result<Vec<Output<'static>>> {
        let count = inputs.len() as u64;
        let before = self.asked.fetch_add(count, Relaxed);
        let worth = WORTH_REPLAYING[usize::from(self.entry.language.compile.is_empty())];
        if count > 2
            && before + count >= worth
            && !self.distrusted.load(Relaxed)
            && let Some(replayed) = &*self.replayed(stop)?
        {
            let on_files = files.map(|folder| replayed.on_files(folder)).transpose()?;
            let mut outputs = on_files.as_ref().unwrap_or(replayed).collect(inputs, stop)?;
            let is_sampled = self.batches.fetch_add(1, Relaxed) < SAMPLED_BATCHES
                || before / SAMPLE_EVERY < (before + count) / SAMPLE_EVERY;
            // A failure is repeated in a fresh process, because replay does not keep its whole
            // message. Most of a validator's are only refusals, so its caller chooses which.
            let failed =
                outputs.iter().position(|output| output.finish.abnormal_ending().is_some());
            let sample = is_sampled.then(|| Key::of(&inputs[0]).below(inputs.len()));
            let Some(index) = failed.filter(|_| self.role != Role::Validator).or(sample) else {
                return Ok(outputs);
            };
            let fresh = self.run_plainly(&inputs[index..=index], files, stop)?.pop();
            if let Some(fresh) = fresh.filter(|fresh| is_same_outcome(fresh, &outputs[index])) {
                outputs[index] = fresh;
                return Ok(outputs);
            }
            self.distrusted.store(true, Relaxed);
        }
        self.run_plainly(inputs, files, stop)
    }

    fn program(&self, stop: Stop) -> Result<Arc<Program>> {
        self.program.get(|| {
            let built = self.with_recipe(stop, |recipe| {
                let (driver, built) =
                    (driver(recipe.language), driver(recipe.language).build(recipe, stop)?);
                let is_mistyped =
                    built.as_ref().is_err_and(|it| driver.blames_types(&it.diagnostics));
                let Some(failed) = is_mistyped.then(|| driver.invocation(recipe)).flatten() else {
                    return Ok(built);
                };
                Ok(fallbacks(recipe, &failed, Fault::Mistyped, stop)?
                    .next()
                    .transpose()?
                    .map_or(built, Ok))
            })?;
            built.map_err(|mut rejection| {
                rejection.diagnostics =
                    rejection.diagnostics.into_iter().map(|it| self.entry.locate(it)).collect();
                let position = rejection.diagnostics.first().and_then(|first| first.position);
                let error = self.error(format!("does not compile: {}", rejection.summary()));
                transient_if_machine(Error { position, ..error }, rejection.ending)
            })
        })
    }

    fn run_widening(
        &self,
        executor: &dyn Executor,
        inputs: &[Input],
        stop: Stop,
    ) -> Result<Vec<Output<'static>>> {
        let overflows = |output: &Output| output.fault() == Some(Fault::Overflow);
        let (mut outputs, mut wider) = (Vec::with_capacity(inputs.len()), Arc::default());
        executor.run(inputs, stop, &mut |batch| {
            for output in batch {
                if overflows(output) {
                    wider = self.wider(stop)?;
                }
                if !wider.is_empty() {
                    return Ok(ControlFlow::Break(()));
                }
                outputs.push(output.to_static());
            }
            Ok(ControlFlow::Continue(()))
        })?;
        let rest = &inputs[outputs.len()..];
        for (index, program) in wider.iter().enumerate() {
            let executor = execute::plain(program.clone());
            if index + 1 == wider.len()
                || !executor.collect(&rest[..1], stop)?.iter().any(overflows)
            {
                outputs.extend(executor.collect(rest, stop)?);
                break;
            }
        }
        Ok(outputs)
    }

    fn executor(&self, stop: Stop) -> Result<Arc<Box<dyn Executor>>> {
        let driver = driver(&self.entry.language);
        let is_busy = driver.may_optimise() && self.asked.load(Relaxed) >= WORTH_OPTIMISING;
        (if is_busy { &self.optimised } else { &self.executor }).get(|| {
            let mut program = self.program(stop)?;
            if let Some(function) = program.function().filter(|_| is_busy)
                && driver.optimises_faithfully(self.entry.source.code())
                && let Some(optimised) =
                    self.with_recipe(stop, |recipe| driver.build_optimised(recipe, function, stop))?
            {
                program = optimised.into();
            }
            Ok(match program.form() {
                Form::Function => Box::new(Called::reusing_processes(program)),
                Form::Program => execute::plain(program),
            })
        })
    }

    fn wider(&self, stop: Stop) -> Result<Arc<Vec<Arc<Program>>>> {
        self.wider.get(|| {
            let narrow = self.program(stop)?;
            let Some(function) = narrow.function() else { return Ok(Vec::new()) };
            self.with_recipe(stop, |recipe| {
                fallbacks(recipe, &function.invocation, Fault::Overflow, stop)?
                    .map(|it| it.map(Arc::new))
                    .collect()
            })
        })
    }

    fn replayed(&self, stop: Stop) -> Result<Arc<Option<Replayed>>> {
        self.replayed.get(|| {
            let (fresh, driver) = (self.program(stop)?, driver(&self.entry.language));
            if fresh.form() == Form::Function || !driver.replays() {
                return Ok(None);
            }
            let built = self.with_recipe(stop, |recipe| {
                driver.build_replay(recipe, Optimisation::Full, stop)
            })?;
            Ok(built.ok().map(|program| Replayed::new(program, fresh)))
        })
    }

    fn with_recipe<T>(&self, stop: Stop, build: impl FnOnce(&Recipe) -> Result<T>) -> Result<T> {
        let Entry { source, language, .. } = &self.entry;
        let ProbedToolchain { toolchain, .. } = ProbedToolchain::find(&self.host, language, stop)?
            .map_err(|cause| self.error(format!("cannot be run: {cause}")).transient())?;
        build(&Recipe {
            host: &self.host,
            language,
            toolchain: &toolchain,
            source: source.code(),
            settings: &self.settings,
            calling: &self.contract.calling,
            limits: self.limits[0],
            compile_limits: self.limits[1],
        })
    }
}

/// The builds that a function may fall back on after this fault, as far as they compile.
fn fallbacks<'a>(
    recipe: &'a Recipe,
    failed: &Invocation,
    fault: Fault,
    stop: Stop<'a>,
) -> Result<impl Iterator<Item = Result<Program>> + use<'a>> {
    let driver = driver(recipe.language);
    let build = move |settings| {
        driver.build(&Recipe { settings: &settings, ..*recipe }, stop).map(Result::ok)
    };
    Ok(driver
        .fallbacks(recipe, failed, fault, stop)?
        .into_iter()
        .map(build)
        .filter_map(Result::transpose))
}

fn is_same_outcome(fresh: &Output, replayed: &Output) -> bool {
    fresh.answer == replayed.answer
        && fresh.finish.abnormal_ending() == replayed.finish.abnormal_ending()
}

pub fn on_input(input: &str) -> String {
    format!("on the input {}", excerpt(input))
}

fn transient_if_machine(error: Error, ending: Option<Ending>) -> Error {
    if ending.is_some_and(Ending::may_be_the_machine) { error.transient() } else { error }
}

/// The last few lines that are not blank.
pub fn last_lines(stream: &[u8]) -> Box<[String]> {
    let text = String::from_utf8_lossy(&stream[stream.len().saturating_sub(2000)..]);
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    lines[lines.len().saturating_sub(8)..].iter().map(|&line| line.to_owned()).collect()
}
