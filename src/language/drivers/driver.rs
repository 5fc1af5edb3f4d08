//! What a language can do beyond its row in the table.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::language::build::compile::{self, Built, Compilation, Rejection, and_then};
use crate::language::build::program::{Program, Restoring};
use crate::language::build::recipe::Recipe;
use crate::language::call::function::{Function, Invocation};
use crate::language::call::post::Call;
use crate::language::call::settings::{Argument, Form};
use crate::language::table::row::Language;
use crate::language::{Diagnostic, Fault, Passing, Settings, Yields};
use crate::stop::Stop;
use crate::value::Type;

/// The language-specific part of building an entry. The default methods suit a language that is
/// only a row: it has programs, and each case gets a new process.
pub trait Driver: Sync {
    /// Which of the language-specific keys of an entry's TOML apply to this language.
    fn keys(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether the language has this form of `arguments`, which is not a common one.
    fn has_argument(&self, _form: Argument) -> bool {
        false
    }

    /// Whether this is the language that golfcheck is written in. Every user has its compiler, and
    /// reports do not name it.
    fn is_assumed(&self) -> bool {
        false
    }

    /// What is missing from a row that names this driver, if anything is.
    fn flaw(&self, _row: &Language) -> Option<&'static str> {
        None
    }

    /// Whether an entry can be a function.
    fn has_functions(&self) -> bool {
        false
    }

    /// The entry's form, where that is known without running anything.
    fn form(&self, recipe: &Recipe) -> Option<Form> {
        recipe.settings.form.or(Some(Form::Program))
    }

    /// How a function is called, where that is known without building it.
    fn invocation(&self, _recipe: &Recipe) -> Option<Invocation> {
        None
    }

    fn build(&self, recipe: &Recipe, stop: Stop) -> Built<Program> {
        build_program(recipe, stop)
    }

    /// The recipe's settings, with the keys that declare an invocation which is not the plain one.
    fn declaring(&self, recipe: &Recipe, invocation: &Invocation) -> Settings {
        let settings = recipe.settings.clone();
        let Some(Passing { arguments, links }) = invocation.passing() else { return settings };
        let is_spread = arguments.is_empty() && recipe.calling.is_one_sequence();
        let is_plain =
            *arguments == recipe.calling.usual_arguments || settings.yields == Yields::All;
        let arguments = if is_spread { vec![Argument::Items] } else { arguments.clone() };
        Settings {
            curried: !links.is_empty() && *links == vec![1; arguments.len().saturating_sub(1)],
            arguments: (!is_plain && !arguments.is_empty())
                .then_some(arguments)
                .or(settings.arguments.clone()),
            ..settings
        }
    }

    /// Whether the source itself says all that an invocation does.
    fn is_written(&self, _recipe: &Recipe, _invocation: &Invocation) -> bool {
        false
    }

    /// Whether a function that was rejected with these messages might compile with other arguments.
    fn blames_types(&self, _diagnostics: &[Diagnostic]) -> bool {
        false
    }

    /// The next settings under which to call a function, the likeliest first. `failures` start with
    /// that of the recipe's own settings, and each later one follows from those before it.
    fn other_calls(
        &self,
        _recipe: &Recipe,
        _failures: &[(Invocation, Fault)],
        _stop: Stop,
    ) -> Result<Vec<Settings>> {
        Ok(Vec::new())
    }

    /// Those other calls that only get past this fault, and change no answer. They serve where
    /// no right answer is known to choose by, as for a reference.
    fn fallbacks(
        &self,
        _recipe: &Recipe,
        _failed: &Invocation,
        _fault: Fault,
        _stop: Stop,
    ) -> Result<Vec<Settings>> {
        Ok(Vec::new())
    }

    /// Whether one call may leave something behind for the next. This is false only if the source
    /// rules that out.
    fn may_keep_state(&self, _source: &[u8]) -> bool {
        true
    }

    /// The ways in which a process can put this function's state back, the quickest first.
    fn restorings(
        &self,
        _recipe: &Recipe,
        _function: &Program,
        _stop: Stop,
    ) -> Result<Vec<Restoring>> {
        Ok(Vec::new())
    }

    /// A function with parameters of these names and no body, for a challenge's page.
    fn outline(&self, _parameters: &[String]) -> String {
        String::new()
    }

    /// A sentence for a challenge's page on how lists are passed, if a list among these types does
    /// not come as a plain value.
    fn how_lists_come(&self, _takes: &[Type]) -> Option<&str> {
        None
    }

    /// Whether programs can be replayed, unless they do something that rules it out.
    fn replays(&self) -> bool {
        false
    }

    /// Whether [`Optimisation::Full`] keeps what a program means, and makes it faster.
    fn may_optimise(&self) -> bool {
        false
    }

    /// Whether an optimised build of this source can differ from its own in nothing but speed.
    fn optimises_faithfully(&self, _source: &[u8]) -> bool {
        false
    }

    /// A function that was built from `recipe`, built again for speed.
    fn build_optimised(
        &self,
        _recipe: &Recipe,
        _function: &Function,
        _stop: Stop,
    ) -> Result<Option<Program>> {
        Ok(None)
    }

    fn build_replay(
        &self,
        _recipe: &Recipe,
        _optimisation: Optimisation,
        _stop: Stop,
    ) -> Result<Result<Program, NoReplay>> {
        Ok(Err(NoReplay::Driver))
    }

    /// Another setting under which a rejected source compiles.
    fn hint(
        &self,
        _recipe: &Recipe,
        _rejection: &Rejection,
        _jobs: usize,
        _stop: Stop,
    ) -> Result<Option<Hint>> {
        Ok(None)
    }

    /// Complete programs that call the function without our driver: one for each kind of answer
    /// that it might give.
    fn complete_programs(&self, _call: &Call) -> Vec<String> {
        Vec::new()
    }
}

/// Builds a program by its row alone.
pub fn build_program(recipe: &Recipe, stop: Stop) -> Built<Program> {
    let language = recipe.language;
    let build = if language.compile.is_empty() {
        let check = recipe.mode().map_or(&language.check, |mode| &mode.check);
        let command = recipe.command(check, &language.source_name());
        compile::check(recipe, &command, &[], stop).map(|checked| checked.map(|(build, _)| build))
    } else {
        Compilation::plain(recipe).build(recipe, recipe.key(&"program"), stop)
    };
    and_then(build, |build| recipe.fresh(build))
}

/// How a replayed program is compiled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Optimisation {
    /// With the optimisation that the entry chose.
    Own,
    /// Optimised for speed, but with the overflow checks and debug assertions that the entry chose.
    Full,
    /// As `Full`, in a proof. A case that is slow on it runs again on the entry's own build.
    StandIn,
}

/// Why a program can only be run in fresh processes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NoReplay {
    System,
    /// The source has this word, which may do something that replay cannot undo.
    Word(String),
    Driver,
    Build,
}

impl fmt::Display for NoReplay {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::System => write!(formatter, "replay needs Linux and glibc"),
            Self::Word(word) => write!(formatter, "replay cannot undo what `{word}` may do"),
            Self::Driver => write!(formatter, "this compiler cannot build the replay driver"),
            Self::Build => write!(formatter, "it does not build for replay"),
        }
    }
}

/// A key of an entry's TOML, with a value for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hint {
    pub key: String,
    pub value: String,
}
