//! C: calling a function, and setting a program up for replay; `replay.c` says how that works.

mod call;
mod data;
mod function;
mod plan;
mod prototype;
mod unset_locals;

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use object::{Object, ObjectSymbol};

use super::driver::{Driver, NoReplay, Optimisation, build_program};
use super::restoring;
use crate::cache::Build;
use crate::error::{Context, Error, Result};
use crate::key::Key;
use crate::language::build::compile::{Built, Compilation};
use crate::language::build::program::{Program, Restoring};
use crate::language::build::recipe::{BINARY, Recipe};
use crate::language::call::fault::Fault;
use crate::language::call::function::Invocation;
use crate::language::call::keys::Settings;
use crate::language::call::post::Call;
use crate::language::call::settings::{Argument, Form};
use crate::language::table::row::Language;
use crate::sandbox::{CAN_REPLAY, Limits, c_string};
use crate::stop::Stop;
use crate::value::Type;

const DRIVER: [(&str, &str); 7] = [
    ("replay.c", include_str!("replay.c")),
    ("memory.h", include_str!("memory.h")),
    ("pages.h", include_str!("pages.h")),
    ("stdio_table.h", include_str!("stdio_table.h")),
    ("streams.h", include_str!("streams.h")),
    ("system.h", include_str!("system.h")),
    ("wire.h", include_str!("wire.h")),
];
const LIBRARY: &str = "replay.so";

/// Words by which a program can change the processor's state, run outside `main`, or see its caller.
const BEYOND_REPLAY: [&str; 11] = [
    "__builtin_frame_address",
    "__builtin_return_address",
    "asm",
    "constructor",
    "destructor",
    "section",
    "fesetround",
    "fesetenv",
    "feenableexcept",
    "fetestexcept",
    "_mm_setcsr",
];

/// The starts of the names of glibc's functions and variables that would show the driver.
#[rustfmt::skip]
const TELLTALES: [&str; 11] = [
    "backtrace", "dl", "_dl", "getauxval", "mallinfo", "malloc_", "_r_debug", "__libc_stack_end",
    "_IO_file", "_Unwind", "pthread_getattr",
];

/// The time limit is divided by this under replay. A warm process is quicker than a new one, so a
/// slower case is left to a fresh process.
const SHARE_OF_TIME: u32 = 2;

pub struct C;

impl Driver for C {
    fn flaw(&self, row: &Language) -> Option<&'static str> {
        row.compile.is_empty().then_some("the C driver needs `compile`")
    }

    fn keys(&self) -> &'static [&'static str] {
        &["arguments"]
    }

    fn has_argument(&self, form: Argument) -> bool {
        matches!(form, Argument::Length | Argument::Width)
    }

    fn has_functions(&self) -> bool {
        true
    }

    fn form(&self, recipe: &Recipe) -> Option<Form> {
        Some(function::form(recipe))
    }

    fn build(&self, recipe: &Recipe, stop: Stop) -> Built<Program> {
        match function::form(recipe) {
            Form::Program => build_program(recipe, stop),
            Form::Function => function::build(recipe, stop),
        }
    }

    /// A spare parameter may have been taken for a size, by a function that looks for the zero.
    fn other_calls(
        &self,
        recipe: &Recipe,
        failures: &[(Invocation, Fault)],
        _: Stop,
    ) -> Result<Vec<Settings>> {
        let ([(failed, _)], None) = (failures, &recipe.settings.arguments) else {
            return Ok(Vec::new());
        };
        let given = failed.passing().map_or(&[][..], |passing| &passing.arguments);
        let values = Vec::from_iter(given.iter().copied().filter(|form| !form.is_size()));
        let arguments = (values.len() < given.len()).then_some(values);
        let settings =
            |arguments| Settings { arguments: Some(arguments), ..recipe.settings.clone() };
        Ok(Vec::from_iter(arguments.map(settings)))
    }

    /// What a local with no value finds on the stack is not quite the same under the library.
    fn restorings(
        &self,
        recipe: &Recipe,
        function: &Program,
        stop: Stop,
    ) -> Result<Vec<Restoring>> {
        if function::has_unset_locals(recipe, &function.build, stop)? {
            return Ok(Vec::new());
        }
        restoring::by_memory(recipe, function).map(Vec::from_iter)
    }

    fn complete_programs(&self, call: &Call) -> Vec<String> {
        function::programs(call)
    }

    fn outline(&self, _: &[String]) -> String {
        "f(…){…}".to_owned()
    }

    fn how_lists_come(&self, takes: &[Type]) -> Option<&str> {
        Some(match takes.iter().any(|of| matches!(of, Type::Grid { .. })) {
            true => "A grid is a pointer to its rows, their number and their width",
            false => "A list is a pointer and a length, as in `f(a,n)int*a;{…}`",
        })
    }

    fn replays(&self) -> bool {
        true
    }

    /// Replay always uses the entry's own binary, because golfed C may behave differently in any
    /// other build.
    fn build_replay(
        &self,
        recipe: &Recipe,
        _: Optimisation,
        stop: Stop,
    ) -> Result<Result<Program, NoReplay>> {
        if !CAN_REPLAY {
            return Ok(Err(NoReplay::System));
        } else if let Some(word) = word_beyond_replay(recipe.source) {
            return Ok(Err(NoReplay::Word(word.to_owned())));
        }
        let Ok(library) = library(recipe, stop) else {
            stop.check()?;
            return Ok(Err(NoReplay::Driver));
        };
        let Ok(own) = build_program(recipe, stop)? else { return Ok(Err(NoReplay::Build)) };
        if let Some(name) = telltale(&own.build.folder.join(BINARY)) {
            return Ok(Err(NoReplay::Word(name)));
        }
        let mut program = recipe.fresh(side_by_side(recipe, &own.build, &library)?)?;
        let launch = &mut program.launch;
        launch.environment.push(c_string(format!("LD_PRELOAD=./{LIBRARY}")));
        launch.environment.push(c_string("LD_BIND_NOW=1"));
        if unset_locals::are_in(Compilation::plain(recipe), recipe, &own.build, stop)? {
            launch.arguments.push(c_string("unset-locals"));
        }
        launch.limits.cpu /= SHARE_OF_TIME;
        Ok(Ok(program))
    }
}

fn word_beyond_replay(source: &[u8]) -> Option<&'static str> {
    let source = String::from_utf8_lossy(source);
    let mut words = source.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    words.find_map(|word| {
        BEYOND_REPLAY.into_iter().find(|beyond| beyond.trim_matches('_') == word.trim_matches('_'))
    })
}

/// The first of the [`TELLTALES`] that a binary takes from a library, however its source spells it.
fn telltale(binary: &Path) -> Option<String> {
    let bytes = fs::read(binary).ok()?;
    let file = object::File::parse(&*bytes).ok()?;
    let mut names = file.dynamic_symbols().filter_map(|symbol| symbol.name().ok());
    names.find(|name| TELLTALES.iter().any(|start| name.starts_with(start))).map(str::to_owned)
}

/// The driver, compiled once for each compiler.
fn library(recipe: &Recipe, stop: Stop) -> Result<Arc<Build>> {
    let tool = recipe.toolchain.program.as_str();
    let command = [tool, "-std=gnu17", "-O2", "-shared", "-fPIC", "-U_FORTIFY_SOURCE"];
    let command = [&command[..], &["-Wl,-Bsymbolic", "-o", LIBRARY, DRIVER[0].0, "-ldl"]].concat();
    let key = Key::of(&(DRIVER, &command, recipe.toolchain));
    recipe.host.driver(key, || {
        let compilation = Compilation {
            command: command.iter().map(OsString::from).collect(),
            files: DRIVER.iter().map(|(name, text)| (*name, text.as_bytes())).collect(),
            ..Compilation::default()
        };
        let neutral = Recipe { source: &[], compile_limits: Limits::COMPILE, ..*recipe };
        let built = compilation.build_own(&neutral, key, stop)?;
        built.map_err(|rejection| Error::new(rejection.summary()))
    })
}

/// A folder with the entry's binary and the driver, so that `LD_PRELOAD` can use a relative path.
/// That variable cannot express every absolute one.
fn side_by_side(recipe: &Recipe, own: &Build, library: &Build) -> Result<Build> {
    let (cache, key) = (&recipe.host.cache, recipe.key(&("replay", DRIVER)));
    if let Some(build) = cache.build(key) {
        return Ok(build);
    }
    let scratch = recipe.lay_out(&[])?;
    for (build, name) in [(own, BINARY), (library, LIBRARY)] {
        let path = build.folder.join(name);
        fs::copy(&path, scratch.path().join(name)).cannot("copy it", &path)?;
    }
    cache.keep(key, scratch)
}
