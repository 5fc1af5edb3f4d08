//! Functions in C++, Go and Java, as a row's `compiled` table describes them.
//!
//! The function is found in the source, and compiled with a call of its language's driver. That
//! reads each argument into whatever type the parameter has. Only where the source leaves a type
//! open is one chosen here.

mod alternatives;
mod outline;
mod parameter;
mod plan;
mod post;
mod surround;
mod tokens;
mod wire;

use super::driver::{Driver, build_program};
use crate::error::Result;
use crate::language::build::compile::{Built, Compilation, Rejection, and_then};
use crate::language::build::program::{Interface, Program};
use crate::language::call::function::{Function, Invocation, Setup, Wanted};
use crate::language::table::compiled::{self, Compiled};
use crate::language::{
    Argument, Call, Calling, Diagnostic, Fault, Form, Language, Recipe, Settings, Yields,
};
use crate::stop::Stop;
use outline::Outline;
use plan::Plan;
use surround::Parts;

impl Driver for Compiled {
    fn keys(&self) -> &'static [&'static str] {
        &["arguments"]
    }

    fn has_argument(&self, form: Argument) -> bool {
        self.forms.contains_key(form.name())
    }

    fn flaw(&self, row: &Language) -> Option<&'static str> {
        row.compile.is_empty().then_some("this driver needs `compile`")
    }

    fn has_functions(&self) -> bool {
        true
    }

    fn form(&self, recipe: &Recipe) -> Option<Form> {
        let source = String::from_utf8_lossy(recipe.source);
        let is_function = || {
            !outline::has_main(&source) && Outline::of(&source, None, self.is_name_first).is_some()
        };
        let detected = || if is_function() { Form::Function } else { Form::Program };
        Some(recipe.settings.declared_form().unwrap_or_else(detected))
    }

    fn invocation(&self, recipe: &Recipe) -> Option<Invocation> {
        self.form(recipe).filter(|form| *form == Form::Function)?;
        with_parts(self, recipe, |parts| Invocation::Arguments(parts.plan.passing())).ok()
    }

    fn build(&self, recipe: &Recipe, stop: Stop) -> Built<Program> {
        if self.form(recipe) == Some(Form::Program) {
            return build_program(recipe, stop);
        }
        with_parts(self, recipe, |parts| build_function(parts, recipe, stop))
            .unwrap_or_else(|cause| Ok(Err(Rejection::because(cause))))
    }

    fn blames_types(&self, diagnostics: &[Diagnostic]) -> bool {
        let is_own = |one: &Diagnostic| self.own_faults.iter().any(|it| it.matches(&one.message));
        !diagnostics.first().is_some_and(is_own)
    }

    fn other_calls(
        &self,
        recipe: &Recipe,
        failures: &[(Invocation, Fault)],
        _: Stop,
    ) -> Result<Vec<Settings>> {
        let [(_, fault)] = failures else { return Ok(Vec::new()) };
        let calls = with_parts(self, recipe, |it| alternatives::all(self, recipe, it.plan, *fault));
        Ok(calls.unwrap_or_default())
    }

    fn fallbacks(
        &self,
        recipe: &Recipe,
        _: &Invocation,
        fault: Fault,
        _: Stop,
    ) -> Result<Vec<Settings>> {
        let calls =
            with_parts(self, recipe, |it| alternatives::other_types(self, recipe, it.plan, fault));
        let mut calls = calls.unwrap_or_default();
        // A float would change the result of a division.
        calls.retain(|it| !it.arguments.iter().flatten().any(|form| *form == Argument::Float));
        Ok(calls)
    }

    fn outline(&self, parameters: &[String]) -> String {
        self.outline.replace("{parameters}", &parameters.join(","))
    }

    fn complete_programs(&self, call: &Call) -> Vec<String> {
        let arguments = call.invocation.passing().map(|passing| passing.arguments.clone());
        let settings = Settings { arguments, ..call.settings.clone() };
        let programs =
            planned(self, call.source, call.calling, &settings, |it| post::programs(it, call));
        programs.ok().flatten().unwrap_or_default()
    }
}

fn with_parts<T>(
    table: &Compiled,
    recipe: &Recipe,
    work: impl FnOnce(&Parts) -> T,
) -> Result<T, String> {
    let source = str::from_utf8(recipe.source).map_err(|_| "a function has to be in UTF-8")?;
    planned(table, source, recipe.calling, recipe.settings, work)
}

/// Gives `work` the function in `source` and the plan of its call, or says why there is none.
fn planned<T>(
    table: &Compiled,
    source: &str,
    calling: &Calling,
    settings: &Settings,
    work: impl FnOnce(&Parts) -> T,
) -> Result<T, String> {
    let declared = settings.function.as_deref();
    let outline =
        &Outline::of(source, declared, table.is_name_first).ok_or_else(|| match declared {
            Some(name) => format!("no function `{name}` is defined"),
            None => "the source defines no function".to_owned(),
        })?;
    let plan = &Plan::new(table, outline, calling, settings)?;
    Ok(work(&Parts { table, source, outline, plan }))
}

fn build_function(parts: &Parts, recipe: &Recipe, stop: Stop) -> Built<Program> {
    let (table, name) = (parts.table, recipe.language.source_name());
    let program = parts.program(&table.driven, "");
    let driver = recipe.language.driver.as_deref();
    let mut files = compiled::files(driver, &table.files)?;
    files.push((&name, program.as_bytes()));
    let key = recipe.key(&("function", &files, compiled::files(driver, &table.prepare)?));
    let mut built = Compilation { files, ..Compilation::plain(recipe) }.build(recipe, key, stop)?;
    if let Err(rejection) = &mut built {
        rejection.diagnostics.iter_mut().for_each(|diagnostic| parts.locate(diagnostic));
    }
    and_then(Ok(built), |build| {
        let interface = Interface::Function(function(parts.plan, recipe).into());
        recipe.program(build, &recipe.command(&recipe.language.run, &name), interface)
    })
}

fn function(plan: &Plan, recipe: &Recipe) -> Function {
    let (setup, is_endless) = (recipe.setup(), recipe.settings.yields == Yields::All);
    Function {
        is_pure: false,
        parameters: plan.parameters.clone(),
        wire: Box::new(wire::Request::new(plan, is_endless)),
        setup: Setup {
            answer: plan.answer_slot().map_or(setup.answer, |_| Wanted::Argument),
            changed_argument: plan.changed_slot().unwrap_or(0),
            ..setup
        },
        invocation: Invocation::Arguments(plan.passing()),
    }
}
