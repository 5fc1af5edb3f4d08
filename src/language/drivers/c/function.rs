//! Building a C function with its driver.

use std::ffi::OsString;
use std::sync::Arc;

use super::plan::Plan;
use super::prototype::Prototype;
use super::{call, unset_locals};
use crate::cache::Build;
use crate::error::{Error, Result};
use crate::key::Key;
use crate::language::build::compile::{Built, Compilation, Rejection, and_then};
use crate::language::build::program::{Interface, Program};
use crate::language::build::recipe::Recipe;
use crate::language::call::calling::Calling;
use crate::language::call::function::{Function, Invocation, Passing};
use crate::language::call::keys::Settings;
use crate::language::call::post::Call;
use crate::language::call::settings::Form;
use crate::sandbox::Limits;
use crate::stop::Stop;

const DRIVER: (&str, &str) = ("function.c", include_str!("function.c"));
const OBJECT: &str = "function.o";
const CALLER: &str = "call.c";

fn prototype(source: &[u8], settings: &Settings) -> Option<Prototype> {
    Prototype::of(&String::from_utf8_lossy(source), &settings.flags, settings.function.as_deref())
}

pub fn form(Recipe { source, settings, .. }: &Recipe) -> Form {
    let detected = || prototype(source, settings).map_or(Form::Program, |_| Form::Function);
    settings.declared_form().unwrap_or_else(detected)
}

pub fn build(recipe: &Recipe, stop: Stop) -> Built<Program> {
    let Some(prototype) = prototype(recipe.source, recipe.settings) else {
        let message = match &recipe.settings.function {
            Some(name) => format!("no function `{name}` is defined"),
            None => "the source has a `main`, or defines no function".to_owned(),
        };
        return Ok(Err(Rejection::because(message)));
    };
    let plan = Plan::new(&prototype, recipe.calling, recipe.settings);
    let caller = call::for_driver(&plan, recipe.source, &recipe.language.source_name());
    let compilation = compilation(recipe, &caller, &*driver(recipe, stop)?);
    let key = recipe.key(&("function", DRIVER, Key::of_bytes(&caller)));
    and_then(compilation.build(recipe, key, stop), |build| {
        let function = Function {
            is_pure: false,
            parameters: plan.parameters.clone(),
            setup: recipe.setup(),
            invocation: Invocation::Arguments(Passing {
                arguments: plan.arguments.clone(),
                links: Vec::new(),
            }),
            wire: Box::new(plan.clone()),
        };
        let command = recipe.command(&recipe.language.run, CALLER);
        recipe.program(build, &command, Interface::Function(function.into()))
    })
}

fn compilation<'a>(recipe: &Recipe, caller: &'a [u8], driver: &Build) -> Compilation<'a> {
    let mut command = recipe.command(&recipe.language.compile, CALLER);
    command.push(driver.folder.join(OBJECT).into());
    Compilation { command, files: vec![(CALLER, caller)], readable: vec![driver.folder.clone()] }
}

/// Whether the function that was built as `own` may read a local variable that it has not set.
pub fn has_unset_locals(recipe: &Recipe, own: &Build, stop: Stop) -> Result<bool> {
    let Some(prototype) = prototype(recipe.source, recipe.settings) else { return Ok(true) };
    let plan = Plan::new(&prototype, recipe.calling, recipe.settings);
    let caller = call::for_driver(&plan, recipe.source, &recipe.language.source_name());
    unset_locals::are_in(compilation(recipe, &caller, &*driver(recipe, stop)?), recipe, own, stop)
}

/// Builds the driver, once for each compiler. Being compiled apart keeps it safe from an entry's
/// macros.
fn driver(recipe: &Recipe, stop: Stop) -> Result<Arc<Build>> {
    let command =
        [recipe.toolchain.program.as_str(), "-std=gnu17", "-O1", "-c", "-o", OBJECT, DRIVER.0];
    let key = Key::of(&(DRIVER, command, recipe.toolchain));
    recipe.host.driver(key, || {
        let compilation = Compilation {
            command: command.map(OsString::from).into(),
            files: vec![(DRIVER.0, DRIVER.1.as_bytes())],
            ..Compilation::default()
        };
        let calling = &Calling::default();
        let neutral = Recipe { source: &[], calling, compile_limits: Limits::COMPILE, ..*recipe };
        compilation.build_own(&neutral, key, stop)?.map_err(|rejection| {
            Error::new(format!("cannot compile the driver of C functions: {}", rejection.summary()))
        })
    })
}

pub fn programs(call: &Call) -> Vec<String> {
    let plan = |prototype| Plan::new(&prototype, call.calling, call.settings);
    let plan = prototype(call.source.as_bytes(), call.settings).map(plan);
    plan.map(|plan| call::programs(&plan, call)).unwrap_or_default()
}
