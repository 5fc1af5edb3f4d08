//! Finding out whether a source has a local variable that may start with no value.

use std::fs;

use crate::cache::Build;
use crate::error::Result;
use crate::language::build::compile::Compilation;
use crate::language::build::recipe::{BINARY, Recipe};
use crate::stop::Stop;

/// True if `own`, which `compilation` made, changes when the compiler gives each local a value, or
/// if the compiler is too old to tell.
pub fn are_in(
    mut compilation: Compilation,
    recipe: &Recipe,
    own: &Build,
    stop: Stop,
) -> Result<bool> {
    compilation.command.push("-ftrivial-auto-var-init=pattern".into());
    let key = recipe.key(&("filled locals", own.folder.file_name()));
    let Ok(filled) = compilation.build(recipe, key, stop)? else { return Ok(true) };
    let [own, filled] = [own, &filled].map(|build| fs::read(build.folder.join(BINARY)).ok());
    Ok(own.is_none() || own != filled)
}
