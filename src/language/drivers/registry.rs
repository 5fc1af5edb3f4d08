//! Which driver a row names.

use super::driver::Driver;
use super::{c, haskell, rust};
use crate::language::table::row::Language;

struct OnlyPrograms;

impl Driver for OnlyPrograms {}

pub fn driver(language: &Language) -> &dyn Driver {
    match (language.driver.as_deref(), &language.script) {
        // No driver of ours imitates the way in which a site starts an entry.
        _ if language.site_sets("run") => &OnlyPrograms,
        (_, Some(script)) => script,
        _ if let Some(compiled) = &language.compiled => compiled,
        (Some("rust"), _) => &rust::Rust,
        (Some("c"), _) => &c::C,
        (Some("haskell"), _) => &haskell::Haskell,
        _ => &OnlyPrograms,
    }
}
