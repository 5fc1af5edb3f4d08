//! The built-in languages with a root's own.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::document::Document;
use crate::error::{Error, Result};
use crate::language::driver;
use crate::language::{BUILT_IN_LANGUAGES, Idiom, Language, flag_pattern};

use crate::link::{Link, Service};
use crate::text::suggest;

pub const FILE: &str = "languages.toml";

#[derive(Clone)]
pub struct Languages(Vec<Arc<Language>>);

impl Languages {
    /// Loads both tables. A root's row replaces the built-in row of the same name, and wins if both
    /// have an extension.
    pub fn load(root: &Path) -> Result<Self> {
        let own = root.join(FILE);
        let table = Document::new(Path::new(FILE), BUILT_IN_LANGUAGES.as_bytes())?;
        let built_in = rows(&table, None)?;
        let mut languages =
            if own.exists() { rows(&Document::read(&own)?, Some(&built_in))? } else { Vec::new() };
        for language in built_in {
            if languages.iter().all(|own| own.id != language.id) {
                languages.push(Language { built_in: true, ..language });
            }
        }
        Ok(Self(languages.into_iter().map(Arc::new).collect()))
    }

    pub fn all(&self) -> &[Arc<Language>] {
        &self.0
    }

    /// The row with this id or name, in any case.
    pub fn named(&self, name: &str) -> Result<&Arc<Language>> {
        let is_named = |row: &&Arc<Language>| {
            [&row.id, &row.name].iter().any(|own| own.eq_ignore_ascii_case(name))
        };
        self.0.iter().find(is_named).ok_or_else(|| {
            let known = suggest(name, self.0.iter().map(|row| row.id.as_str()));
            Error::new(format!("unknown language `{name}`; {known}"))
        })
    }

    /// The ids of the languages that the key `languages` of a `document` lists.
    pub(super) fn listed(&self, names: &[String], document: &Document) -> Result<Vec<String>> {
        let fault = |cause: &str| document.error_at_key(&["languages"], cause);
        if names.is_empty() {
            return Err(fault("with this list empty, no entry could pass"));
        }
        let id = |name: &String| self.named(name).map(|row| row.id.clone());
        names.iter().map(id).collect::<Result<_>>().map_err(|error| fault(&error.cause))
    }

    /// The rows for which a site has another tool.
    pub fn with_tools_of_sites(&self) -> impl Iterator<Item = Language> {
        let rows = self.0.iter().flat_map(|row| row.sites.keys().flat_map(|&site| row.on(site)));
        rows.filter(|row| row.site_sets("tool") && !row.is_only_scored())
    }

    /// The rows that a post may mean by this name, the likeliest first.
    pub fn called(&self, name: &str) -> Vec<&Arc<Language>> {
        let mut rows = Vec::from_iter(self.0.iter().filter(|row| row.is_called(name)));
        rows.sort_by_key(|row| !row.name.eq_ignore_ascii_case(name));
        rows
    }

    pub fn of_link(&self, link: &Link) -> Option<&Arc<Language>> {
        let id = link.language.as_str();
        self.0.iter().find(|row| match (link.service, &row.try_it_online) {
            (Service::TryItOnline, Some(ids)) => ids.matches(id),
            (Service::TryItOnline, None) => row.is_called(id),
            (Service::AttemptThisOnline, _) => {
                row.attempt_this_online.first().map_or_else(|| row.is_called(id), |own| own == id)
            }
        })
    }

    pub fn of(&self, path: &Path) -> Result<&Arc<Language>> {
        let extension = path.extension().unwrap_or_default();
        let claims = |known: &String| extension.eq_ignore_ascii_case(known);
        self.0.iter().find(|language| language.extensions.iter().any(claims)).ok_or_else(|| {
            let known: Vec<_> =
                self.0.iter().filter_map(|language| language.extensions.first().cloned()).collect();
            let cause = format!(
                "no language has this extension; the known ones are .{}, and {FILE} can add more",
                known.join(" .")
            );
            Error::in_file(path, cause)
        })
    }
}

/// Reads and checks a table. `built_in` is given for a root's own table, whose rows may name
/// built-in drivers. Regular expressions are checked only in such a table, because compiling them
/// is slow.
fn rows(document: &Document, built_in: Option<&[Language]>) -> Result<Vec<Language>> {
    let is_own = built_in.is_some();
    let table: BTreeMap<String, Language> = document.parse()?;
    let check = |(id, mut language): (String, Language)| {
        let fault = |key, cause| Err(document.error_at_key(&[&id, key], cause));
        if let Some(built_in) = built_in {
            if language.script.is_some() {
                return fault(
                    "script",
                    "only a built-in row has `script`; name its driver with `driver`",
                );
            } else if language.compiled.is_some() {
                return fault(
                    "compiled",
                    "only a built-in row has `compiled`; name its driver with `driver`",
                );
            }
            let row = row_of_driver(&language, built_in)
                .map_err(|cause| document.error_at_key(&[&id, "driver"], cause))?;
            language.script = row.and_then(|row| row.script.clone());
            language.compiled = row.and_then(|row| row.compiled.clone());
        }
        let plain =
            |name: &String| !name.is_empty() && !name.contains('/') && !name.starts_with('.');
        let files = [
            ("endless", &language.endless.files),
            ("stack", &language.stack.files),
            ("quine", &language.quine.files),
            ("stdin", &language.stdin.files),
            ("files", &language.files),
        ];
        if language.extensions.is_empty() || !language.extensions.iter().all(plain) {
            return fault("extensions", "a language needs `extensions`, each without its dot");
        } else if !language.source.iter().all(plain) {
            return fault("source", "`source` is a file name with no folder");
        } else if let Some((key, _)) = files.into_iter().find(|(_, files)| !files.keys().all(plain))
        {
            return fault(key, "each of `files` has a name with no folder");
        } else if language.tool.is_empty() && !language.interpreter.is_empty() {
            return fault("interpreter", "`interpreter` needs a `tool` that runs it");
        } else if !language.inherit.is_empty() && !language.unconfined {
            return fault("inherit", "`inherit` is for a row with `unconfined = true`");
        } else if is_own && language.flag_patterns.iter().any(|it| flag_pattern(it).is_err()) {
            return fault("flag-patterns", "each of `flag-patterns` is a regular expression");
        } else if is_own && language.truth.as_ref().is_some_and(|it| !it.is_well_formed()) {
            return fault("truth", "`falsy` and `truthy` of `truth` are regular expressions");
        } else if language.truth.is_some() && language.falsy.is_some() {
            return fault("falsy", "a row has `truth` or `falsy`, and not both");
        } else if language.modes.iter().any(|mode| mode.run.is_empty()) {
            return fault("modes", "each of `modes` needs a `run`");
        } else if language.tool.is_empty() != language.run.is_empty() {
            return fault(
                "run",
                "`tool` and `run` go together; a language with neither is only scored",
            );
        } else if let Some(flaw) = driver(&language).flaw(&language) {
            return fault("driver", flaw);
        } else if is_own && language.mark.as_ref().is_some_and(|it| !it.is_well_formed()) {
            return fault("mark", "`mark` is a regular expression");
        } else if is_own && language.also_called.as_ref().is_some_and(|it| !it.is_well_formed()) {
            return fault("also-called", "`also-called` is a regular expression");
        } else if is_own && language.try_it_online.as_ref().is_some_and(|it| !it.is_well_formed()) {
            return fault("try-it-online", "`try-it-online` is a regular expression");
        } else if is_own && language.frame.as_ref().is_some_and(|it| !it.is_well_formed()) {
            return fault("frame", "`frame` is a regular expression");
        } else if is_own && !language.older_version.iter().all(Idiom::is_well_formed) {
            return fault("older-version", "an older version is known by regular expressions");
        } else if !language.idioms.iter().all(Idiom::is_well_formed) {
            return fault("idioms", "an idiom is known by regular expressions");
        }
        if language.name.is_empty() {
            language.name.clone_from(&id);
        }
        Ok(Language { id, ..language })
    };
    let check_with_sites = |row| {
        let language = check(row)?;
        for &site in language.sites.keys().filter(|_| is_own) {
            let fault = |cause| document.error_at_key(&[&language.id, "sites"], cause);
            let on_site =
                Language { script: None, compiled: None, ..language.on(site).map_err(fault)? };
            check((language.id.clone(), on_site))?;
        }
        Ok(language)
    };
    table.into_iter().map(check_with_sites).collect()
}

/// The built-in row whose driver a root's own row names.
fn row_of_driver<'a>(
    own: &Language,
    built_in: &'a [Language],
) -> Result<Option<&'a Language>, String> {
    let Some(name) = &own.driver else { return Ok(None) };
    let row =
        built_in.iter().find(|row| row.id == *name && row.has_driver(name)).ok_or_else(|| {
            let known = built_in.iter().filter(|row| row.has_driver(&row.id)).map(|row| &*row.id);
            format!("unknown value `{name}`; {}", suggest(name, known))
        })?;
    Ok(Some(row))
}
