//! A source that is ready to run.

use std::path::Path;
use std::sync::Arc;

use super::timing::Timing;
use crate::cache::Build;
use crate::error::{Context, Result};
use crate::language::call::feeding::Feeding;
use crate::language::call::function::Function;
use crate::language::call::settings::Form;
use crate::language::table::script::Restored;
use crate::sandbox::{Ending, Launch, Limit, Run, c_string};

/// How cases reach the code.
pub enum Interface {
    Program(Feeding),
    Function(Box<Function>),
}

#[derive(Clone)]
pub struct Program {
    pub launch: Launch,
    pub interface: Arc<Interface>,
    /// How long its fresh processes have taken.
    pub timing: Arc<Timing>,
    /// What the language writes to standard error when it is refused memory.
    pub out_of_memory: Vec<String>,
    pub build: Arc<Build>,
    /// False only if the source rules out that it depends on the order of a seeded hash table.
    pub may_depend_on_hash_seed: bool,
    /// For a function, the ways to make a first call without a new process.
    pub restorings: Vec<Restoring>,
}

/// A function's driver, as it is started to restore its state in one way.
#[derive(Clone)]
pub struct Restoring {
    pub restored: Restored,
    pub program: Program,
}

impl Restoring {
    /// The field that is added to the driver's setup.
    pub fn field(&self) -> &'static str {
        match self.restored {
            Restored::Source => "restore=source",
            Restored::SourceOnRequest => "restore=source-on-request",
            Restored::Memory => "restore=memory",
        }
    }
}

impl Program {
    pub fn function(&self) -> Option<&Function> {
        match &*self.interface {
            Interface::Function(function) => Some(function),
            Interface::Program(_) => None,
        }
    }

    pub fn feeding(&self) -> Option<&Feeding> {
        match &*self.interface {
            Interface::Program(feeding) => Some(feeding),
            Interface::Function(_) => None,
        }
    }

    pub fn form(&self) -> Form {
        self.function().map_or(Form::Program, |_| Form::Function)
    }

    /// The same program, allowed to read `folder`, and with exact arguments as its inputs.
    pub fn on_files(&self, folder: &Path) -> Result<Self> {
        let launch = self.launch.reading(folder).cannot("confine it", self.launch.path())?;
        Ok(Self { launch, ..self.with_exact_inputs() })
    }

    pub fn with_exact_inputs(&self) -> Self {
        Self { interface: Interface::Program(Feeding::exact()).into(), ..self.clone() }
    }

    /// The same program, with another value for a variable of its environment.
    pub fn with_variable(&self, name: &str, value: u64) -> Self {
        let (mut program, start) = (self.clone(), format!("{name}="));
        let environment = &mut program.launch.environment;
        environment.retain(|variable| !variable.as_bytes().starts_with(start.as_bytes()));
        environment.push(c_string(format!("{start}{value}")));
        for restoring in &mut program.restorings {
            restoring.program = restoring.program.with_variable(name, value);
        }
        program
    }

    /// Turns a crash for lack of memory into a passed memory limit, and removes our folder from the
    /// paths in a crash's message.
    pub fn explain(&self, mut run: Run) -> Run {
        let crashed = !matches!(run.ending, Ending::SUCCESS | Ending::Exceeded(_));
        if crashed && let Ok(message) = str::from_utf8(&run.stderr) {
            run.stderr = message.replace(&format!("{}/", self.build.folder.display()), "").into();
        }
        let is_in_stderr =
            |sign: &String| memchr::memmem::find(&run.stderr, sign.as_bytes()).is_some();
        if crashed && self.out_of_memory.iter().any(is_in_stderr) {
            let ending = Ending::Exceeded(Limit::Memory(self.launch.limits.memory));
            return Run { ending, ..run };
        }
        run
    }
}
