//! What a row's compiler makes once, for all entries: a warm cache, or a helper of its own.

use std::sync::Arc;
use std::time::Duration;

use super::recipe::Recipe;
use crate::cache::Build;
use crate::error::{Error, Result};
use crate::language::call::calling::Calling;
use crate::language::call::keys::Settings;
use crate::language::table::compiled;
use crate::sandbox::{Ending, Limits, Process, Role};
use crate::stop::Stop;

/// The limits of `prepare`, which leave time to compile a standard library.
const LIMITS: Limits = Limits { cpu: Duration::from_secs(300), ..Limits::COMPILE };

/// The folder that the row's `prepare` command leaves. No part of an entry goes into it.
pub fn prepared(recipe: &Recipe, stop: Stop) -> Result<Option<Arc<Build>>> {
    let (host, language) = (recipe.host, recipe.language);
    if language.prepare.is_empty() {
        return Ok(None);
    }
    let (settings, calling) = (&Settings::default(), &Calling::default());
    let neutral = Recipe {
        source: &[],
        settings,
        calling,
        limits: Limits::RUN,
        compile_limits: LIMITS,
        ..*recipe
    };
    let files = compiled::files(
        language.driver.as_deref(),
        language.compiled.as_ref().map_or(&[], |it| &it.prepare),
    )?;
    let key = neutral.key(&("prepared", &files));
    let prepare = || {
        let folder = neutral.lay_out(&files)?;
        let command = neutral.command(&language.prepare, &language.source_name());
        let launch = neutral.launch(Role::Compiler, &command, folder.path(), neutral.readable())?;
        let run = Process::run(&launch, &[], &[], stop)?;
        if run.ending == Ending::SUCCESS {
            return host.cache.keep(key, folder);
        }
        host.cache.check_room()?;
        let messages = String::from_utf8_lossy(&run.stderr);
        Err(Error::new(format!("`prepare` {}: {messages}", run.ending)))
    };
    host.driver(key, prepare).map(Some)
}
