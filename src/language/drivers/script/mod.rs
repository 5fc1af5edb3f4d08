//! Functions and replay in every interpreted language, as its row's `script` table describes them.
//!
//! A source is first inspected, which tells whether it is a function and how it wants to be
//! called. Its driver then reads arguments as JSON or as literals, and sends back tagged values.

mod alternatives;
mod arguments;
mod files;
mod inspection;
mod passing;
mod post;
mod replay;

use std::ffi::OsString;

use regex_lite::Regex;

use super::driver::{Driver, NoReplay, Optimisation, build_program};
use crate::cache::Build;
use crate::error::Result;
use crate::language::Fault;
use crate::language::build::compile::{self, Built, and_then};
use crate::language::build::program::{Interface, Program, Restoring};
use crate::language::build::recipe::Recipe;
use crate::language::call::function::{Function, Invocation, Passing, Setup};
use crate::language::call::keys::Settings;
use crate::language::call::parameters::Parameters;
use crate::language::call::post::Call;
use crate::language::call::settings::{Argument, Form, Yields};
use crate::language::table::flags;
use crate::language::table::script::Script;
use crate::stop::Stop;
use crate::value::Type;
use alternatives::Alternatives;
use inspection::Inspection;

impl Driver for Script {
    fn keys(&self) -> &'static [&'static str] {
        &["arguments", "curried"]
    }

    fn has_argument(&self, form: Argument) -> bool {
        match form {
            Argument::Set => self.literals.set.is_some(),
            Argument::Tuple | Argument::TupleList => self.literals.tuple.is_some(),
            Argument::Matrix => self.literals.matrix.is_some(),
            form => form == Argument::Items,
        }
    }

    fn has_functions(&self) -> bool {
        true
    }

    fn form(&self, recipe: &Recipe) -> Option<Form> {
        if recipe.mode().is_some() {
            return Some(Form::Program);
        }
        let source = String::from_utf8_lossy(recipe.source);
        let has = |sign: &String| Regex::new(sign).is_ok_and(|sign| sign.is_match(&source));
        let is_program = !self.signs.is_empty() && !self.signs.iter().any(has);
        recipe.settings.declared_form().or(is_program.then_some(Form::Program))
    }

    fn build(&self, recipe: &Recipe, stop: Stop) -> Built<Program> {
        // Where every source is inspected and the row has no check of syntax, the inspection is that check.
        let has_check = !(recipe.language.check.is_empty() && self.signs.is_empty());
        let form = self.form(recipe);
        if form == Some(Form::Program) && has_check {
            return build_program(recipe, stop);
        }
        let inspected = inspected(self, recipe, form, stop)?;
        let form = form.or(inspected.as_ref().ok().map(|(_, inspection)| inspection.form));
        let is_checked = inspected.as_ref().is_ok_and(|(_, inspection)| inspection.is_checked);
        if form == Some(Form::Program) && has_check && !is_checked {
            return build_program(recipe, stop);
        }
        and_then(Ok(inspected), |(build, inspection)| {
            let mut is_unseeded = inspection.is_unseeded && !recipe.has_counted_flags();
            let mut program = if form == Some(Form::Program) {
                recipe.fresh(build)?
            } else {
                let function = function(self, recipe, inspection);
                is_unseeded &=
                    !takes_a_set(recipe, function.invocation.passing(), &function.parameters);
                let interface = Interface::Function(function.into());
                let permissions = self.needs_permissions.then(|| recipe.permissions());
                let command = run(self, recipe, &self.files[0]);
                recipe.program_with(permissions.unwrap_or_default(), build, &command, interface)?
            };
            program.may_depend_on_hash_seed &= !is_unseeded;
            Ok(program)
        })
    }

    fn other_calls(
        &self,
        recipe: &Recipe,
        failures: &[(Invocation, Fault)],
        stop: Stop,
    ) -> Result<Vec<Settings>> {
        match failures {
            [(failed, fault)] => alternatives(self, recipe, (failed, *fault), stop, |it| it.all()),
            _ => Ok(Vec::new()),
        }
    }

    fn fallbacks(
        &self,
        recipe: &Recipe,
        failed: &Invocation,
        fault: Fault,
        stop: Stop,
    ) -> Result<Vec<Settings>> {
        alternatives(self, recipe, (failed, fault), stop, |it| it.wider())
    }

    fn outline(&self, parameters: &[String]) -> String {
        let variables = parameters.iter().map(|name| self.post.variable.replace("{name}", name));
        self.outline.replace("{parameters}", &Vec::from_iter(variables).join(","))
    }

    fn how_lists_come(&self, _: &[Type]) -> Option<&str> {
        self.lists.as_deref()
    }

    fn replays(&self) -> bool {
        self.replay.is_some()
    }

    fn build_replay(
        &self,
        recipe: &Recipe,
        _: Optimisation,
        stop: Stop,
    ) -> Result<Result<Program, NoReplay>> {
        replay::build(self, recipe, stop)
    }

    fn restorings(&self, recipe: &Recipe, function: &Program, _: Stop) -> Result<Vec<Restoring>> {
        replay::restorings(self, recipe, function)
    }

    fn complete_programs(&self, call: &Call) -> Vec<String> {
        post::programs(self, call).unwrap_or_default()
    }
}

fn inspected(
    script: &Script,
    recipe: &Recipe,
    form: Option<Form>,
    stop: Stop,
) -> Built<(Build, Inspection)> {
    let (command, files) = (inspect(script, recipe, form), files::named(recipe, &script.files)?);
    let checked = compile::check(recipe, &command, &files, stop)?;
    Ok(checked.map(|(build, printed)| (build, Inspection::read(&printed))))
}

fn alternatives(
    script: &Script,
    recipe: &Recipe,
    (failed, fault): (&Invocation, Fault),
    stop: Stop,
    choose: impl Fn(&Alternatives) -> Vec<Settings>,
) -> Result<Vec<Settings>> {
    let inspection = inspected(script, recipe, script.form(recipe), stop)?.ok();
    let Some(((_, inspection), failed)) = inspection.zip(failed.passing()) else {
        return Ok(Vec::new());
    };
    Ok(choose(&Alternatives { script, recipe, inspection: &inspection, failed, fault }))
}

/// The command that runs one of the driver's files on the source.
fn run(script: &Script, recipe: &Recipe, file: &str) -> Vec<OsString> {
    let source = String::from_utf8_lossy(recipe.source);
    // A quick start would skip whatever sets the depth of recursion.
    let quick_start = script.quick_start.iter().filter(|quick| {
        recipe.limits.stack.is_none()
            && flags::is_free(recipe.language, &quick.flag)
            && Regex::new(&quick.unless).is_ok_and(|unless| !unless.is_match(&source))
    });
    let flags = recipe.settings.flags.iter().chain(quick_start.map(|quick| &quick.flag));
    let settings = &Settings { flags: flags.cloned().collect(), ..recipe.settings.clone() };
    let template = if script.run_with.is_empty() { &recipe.language.run } else { &script.run_with };
    let mut command = Recipe { settings, ..*recipe }.command(template, file);
    command.push(recipe.language.source_name().into());
    command
}

/// The command that prints the [`Inspection`] of the source, whose `form` may be known.
fn inspect(script: &Script, recipe: &Recipe, form: Option<Form>) -> Vec<OsString> {
    let mut command = match script.inspect_with.as_slice() {
        [] => run(script, recipe, &script.inspect),
        own => [recipe.command(own, ""), vec![recipe.language.source_name().into()]].concat(),
    };
    let sought = match (form, recipe.settings.yields) {
        (Some(form), _) => form.to_string(),
        (None, Yields::All) => "terms".to_owned(),
        (None, _) => "form".to_owned(),
    };
    let name = recipe.settings.function.as_deref().unwrap_or_default();
    command.extend([format!("function={name}").into(), format!("sought={sought}").into()]);

    command
}

/// Whether a function gets a set, the order of whose items follows from the hash seed.
fn takes_a_set(recipe: &Recipe, passing: Option<&Passing>, parameters: &Parameters) -> bool {
    let arguments = passing.map_or(&[][..], |passing| &passing.arguments);
    let has_set = |of: &Type| of.has(&|part| matches!(part, Type::Set(..)));
    let converted = (0..arguments.len()).filter_map(|index| parameters.type_of(index));
    arguments.contains(&Argument::Set) || converted.chain(&recipe.calling.takes.0).any(has_set)
}

fn function(script: &Script, recipe: &Recipe, inspection: Inspection) -> Function {
    let passing = passing::choose(script, &inspection, recipe);
    let parameters = Parameters::of_script(recipe.calling, &passing.arguments);
    let is_pure = inspection.is_pure && !takes_a_set(recipe, Some(&passing), &parameters);
    Function {
        is_pure,
        wire: Box::new(arguments::Request::new(script, recipe.calling, passing.clone())),
        setup: Setup {
            place: inspection.place,
            changed_argument: passing.changed_argument(&parameters),
            ..recipe.setup()
        },
        parameters,
        invocation: Invocation::Arguments(passing),
    }
}
