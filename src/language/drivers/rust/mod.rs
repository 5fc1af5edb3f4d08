//! Rust: reads a source's outline, finds a function's signature, builds it with the function driver
//! or the replay driver, and gives hints when it does not compile.

mod binding;
mod candidates;

mod forms;
mod function;
mod guesses;
mod hints;
mod library;
mod literals;
mod optimising;
mod outline;
mod parts;
mod post;
mod replay;
mod root;
mod sensitivity;
mod written;

use crate::language::build::diagnostic::Diagnostic;
use crate::language::call::fault::Fault;
use crate::language::call::keys::Settings;
use crate::language::call::signature::Signature;
use guesses::Guesses;

use self::parts::Parts;
use super::driver::{Driver, Hint, NoReplay, Optimisation, build_program};
use super::restoring;
use crate::error::Result;
use crate::language::build::compile::{Built, Rejection};
use crate::language::build::program::{Program, Restoring};
use crate::language::build::recipe::Recipe;
use crate::language::call::function::{Function, Invocation};
use crate::language::call::post::Call;
use crate::language::call::settings::Form;
use crate::language::table::row::Language;
use crate::stop::Stop;

pub struct Rust;

impl Driver for Rust {
    fn keys(&self) -> &'static [&'static str] {
        &["signature", "edition"]
    }

    fn is_assumed(&self) -> bool {
        true
    }

    fn flaw(&self, row: &Language) -> Option<&'static str> {
        row.compile.is_empty().then_some("the Rust driver needs `compile`")
    }

    fn has_functions(&self) -> bool {
        true
    }

    fn form(&self, recipe: &Recipe) -> Option<Form> {
        Some(form(recipe))
    }

    fn invocation(&self, recipe: &Recipe) -> Option<Invocation> {
        let likeliest = |parts: Parts| candidates::list(recipe, &parts).swap_remove(0);
        let signature = || parts(recipe).map_or_else(|_| recipe.signature().clone(), likeliest);
        (form(recipe) == Form::Function).then(|| Invocation::Signature(signature()))
    }

    fn build(&self, recipe: &Recipe, stop: Stop) -> Built<Program> {
        if form(recipe) == Form::Program {
            return build_program(recipe, stop);
        }
        match parts(recipe) {
            Ok(parts) => Guesses::new(recipe, parts).first(stop),
            Err(refusal) => Ok(Err(refusal)),
        }
    }

    fn declaring(&self, recipe: &Recipe, invocation: &Invocation) -> Settings {
        let guessed = invocation.signature().filter(|it| Guesses::behind(recipe, it).is_some());
        guessed.map_or_else(|| recipe.settings.clone(), |it| called_as(recipe, it.clone()))
    }

    fn is_written(&self, recipe: &Recipe, invocation: &Invocation) -> bool {
        invocation
            .signature()
            .is_some_and(|it| Guesses::behind(recipe, it).is_some_and(|all| all.is_written(it)))
    }

    fn blames_types(&self, diagnostics: &[Diagnostic]) -> bool {
        guesses::blames_types(diagnostics)
    }

    fn other_calls(
        &self,
        recipe: &Recipe,
        failures: &[(Invocation, Fault)],
        stop: Stop,
    ) -> Result<Vec<Settings>> {
        let failures = failures.iter().filter(|(_, fault)| *fault != Fault::Mistyped);
        let failures = Vec::from_iter(
            failures.filter_map(|(it, fault)| Some((it.signature()?.clone(), *fault))),
        );
        let guesses = failures.first().and_then(|(first, _)| Guesses::behind(recipe, first));
        let next = guesses.map_or(Ok(None), |guesses| guesses.after(&failures, stop))?;
        Ok(Vec::from_iter(next.map(|signature| called_as(recipe, signature))))
    }

    fn fallbacks(
        &self,
        recipe: &Recipe,
        failed: &Invocation,
        fault: Fault,
        stop: Stop,
    ) -> Result<Vec<Settings>> {
        let narrow = failed.signature().filter(|_| fault == Fault::Overflow);
        let guesses = narrow.and_then(|narrow| Some((Guesses::behind(recipe, narrow)?, narrow)));
        let wider = guesses.map_or(Ok(None), |(guesses, narrow)| guesses.wider(narrow, stop))?;
        Ok(Vec::from_iter(wider.map(|signature| called_as(recipe, signature))))
    }

    fn outline(&self, parameters: &[String]) -> String {
        format!("|{}|…", parameters.join(","))
    }

    fn may_keep_state(&self, source: &[u8]) -> bool {
        outline::first_of(source, &function::STATEFUL).is_some()
    }

    fn restorings(&self, recipe: &Recipe, function: &Program, _: Stop) -> Result<Vec<Restoring>> {
        restoring::by_memory(recipe, function).map(Vec::from_iter)
    }

    fn replays(&self) -> bool {
        true
    }

    fn may_optimise(&self) -> bool {
        true
    }

    fn optimises_faithfully(&self, source: &[u8]) -> bool {
        optimising::is_faithful(source)
    }

    fn build_optimised(
        &self,
        recipe: &Recipe,
        function: &Function,
        stop: Stop,
    ) -> Result<Option<Program>> {
        let (Ok(parts), Some(signature)) = (parts(recipe), function.invocation.signature()) else {
            return Ok(None);
        };
        Ok(function::build_with(recipe, &parts, signature, &optimising::flags(recipe), stop)?.ok())
    }

    fn build_replay(
        &self,
        recipe: &Recipe,
        optimisation: Optimisation,
        stop: Stop,
    ) -> Result<Result<Program, NoReplay>> {
        replay::build(recipe, optimisation, stop)
    }

    fn hint(
        &self,
        recipe: &Recipe,
        rejection: &Rejection,
        jobs: usize,
        stop: Stop,
    ) -> Result<Option<Hint>> {
        hints::find(recipe, rejection, jobs, stop)
    }

    fn complete_programs(&self, call: &Call) -> Vec<String> {
        post::programs(call).unwrap_or_default()
    }
}

fn called_as(recipe: &Recipe, signature: Signature) -> Settings {
    Settings { signature: Some(signature), ..recipe.settings.clone() }
}

fn form(recipe: &Recipe) -> Form {
    recipe.settings.form.unwrap_or_else(|| outline::form(recipe.source))
}

fn parts<'a>(recipe: &Recipe<'a>) -> Result<Parts<'a>, Rejection> {
    Parts::of(recipe.source, recipe.settings.function.as_deref())
}
