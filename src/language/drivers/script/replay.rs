//! Setting an interpreted program up for replay, and a function for restoring its state.

use std::ffi::OsString;

use super::files;
use crate::error::Result;
use crate::language::build::compile;
use crate::language::build::program::{Interface, Program, Restoring};
use crate::language::build::recipe::Recipe;
use crate::language::call::feeding::Feeding;
use crate::language::drivers::driver::NoReplay;
use crate::language::drivers::restoring;
use crate::language::table::script::{Restored, Script};
use crate::sandbox::Limits;
use crate::stop::Stop;

/// A warm interpreter is quicker than a new one, so a case that takes more than this part of the
/// limit on time is left to a fresh process.
const SHARE_OF_TIME: u32 = 4;

/// The driver's arguments are `vet` or `serve`, the source's name and the entry's flags. To vet, it
/// prints `ok`, or else the word of the source that rules replay out.
pub fn build(script: &Script, recipe: &Recipe, stop: Stop) -> Result<Result<Program, NoReplay>> {
    let Some(replay) = &script.replay else { return Ok(Err(NoReplay::Driver)) };
    let (mut run, driver) = (recipe.language.run.clone(), replay.files[0].as_str());
    run.retain(|word| !(replay.applies_flags && word == "{flags}"));
    let command = |task: &str| {
        let mut command = recipe.command(&run, driver);
        // The options come last, so that they win over the row's own flags.
        let place = command.iter().position(|word| word == driver);
        let place = place.unwrap_or(command.len().min(1));
        command.splice(place..place, replay.options.iter().map(OsString::from));
        command.extend(recipe.command(
            &[task, "{source}", "{flags}"].map(String::from),
            &recipe.language.source_name(),
        ));
        command
    };
    let files = files::named(recipe, &replay.files)?;
    let build = match compile::check(recipe, &command("vet"), &files, stop)? {
        Ok((build, printed)) if printed == "ok\n" => build,
        Ok((_, printed)) if !printed.is_empty() => {
            return Ok(Err(NoReplay::Word(printed.trim_end().to_owned())));
        }
        _ => return Ok(Err(NoReplay::Build)),
    };
    let feeding = Feeding::new(recipe.calling, recipe.settings);
    let mut program = recipe.program(build, &command("serve"), Interface::Program(feeding))?;
    program.launch.limits.cpu /= SHARE_OF_TIME;
    shrink_stack(script, &mut program);
    Ok(Ok(program))
}

/// The ways that the row lists, as far as they suit this entry.
pub fn restorings(script: &Script, recipe: &Recipe, function: &Program) -> Result<Vec<Restoring>> {
    // A driver that runs the source again knows only the free flags and the usual stack.
    let may_reload = !recipe.has_counted_flags() && recipe.limits.stack() >= Limits::RUN.stack();
    let mut restorings = Vec::new();
    for &restored in &script.restores {
        if restored == Restored::Memory {
            restorings.extend(restoring::by_memory(recipe, function)?);
        } else if may_reload {
            let mut restoring = restoring::by(restored, function);
            shrink_stack(script, &mut restoring.program);
            restorings.push(restoring);
        }
    }
    Ok(restorings)
}

fn shrink_stack(script: &Script, program: &mut Program) {
    if let Some(kib) = script.warm_stack_kib {
        program.launch.limits.stack = Some(kib << 10);
    }
}
