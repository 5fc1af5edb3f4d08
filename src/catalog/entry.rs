//! An entry: its source and what it declares.

use std::path::PathBuf;
use std::sync::Arc;

use super::rules::Rules;
use crate::error::{Error, Result};
use crate::key::Key;
use crate::language::Declarations;
use crate::language::driver;
use crate::language::{
    Counting, Diagnostic, Edition, Form, Language, Settings, Source, Toolchain, Wrapping,
};
use crate::stored::keys;
use crate::verdict::Verdict;

#[derive(Clone, Debug)]
pub struct Entry {
    /// The entry's name in reports, which is its path from the root if it lies inside the root.
    pub path: PathBuf,
    /// The entry's path from the working folder.
    pub file: PathBuf,
    pub challenge: String,
    pub language: Arc<Language>,
    pub source: Source,
    pub settings: Settings,
    /// The keys of the settings that it declares. No other value is searched for in their place.
    pub declared_keys: Vec<&'static str>,
    pub author: Option<String>,
    /// A date, or a date and time, in the order that sorts as text.
    pub submitted: Option<String>,
    pub claim: Option<u64>,
    pub expect: Verdict,
    /// Other ways in which a link or a post may mean its source to run. They are tried if this fails.
    pub other_readings: Vec<Entry>,
}

impl Entry {
    pub(super) fn new(
        path: PathBuf,
        rules: &Rules,
        language: &Arc<Language>,
        source: Source,
        declared: Declarations,
    ) -> Result<Self> {
        let settings = declared.settings();
        let language = match rules.site.filter(|_| settings.form == Some(Form::Program)) {
            Some(site) => language.on(site).map_err(Error::new)?.into(),
            None => language.clone(),
        };
        Ok(Self {
            file: path.clone(),
            path,
            challenge: rules.id.clone(),
            language,
            source,
            settings,
            declared_keys: declared.keys(),
            author: declared.author,
            submitted: declared.submitted.map(|date| date.0),
            claim: declared.claim,
            expect: declared.expect.unwrap_or_default(),
            other_readings: Vec::new(),
        })
    }

    /// Makes an entry that has no files, from the contents of its source and its TOML.
    #[cfg(feature = "server")]
    pub fn of_texts(
        path: PathBuf,
        rules: &Rules,
        language: &Arc<Language>,
        source: &[u8],
        toml: &str,
    ) -> Result<Self> {
        let document = super::document::Document::new(&path, toml.as_bytes())?;
        let declared = Declarations::parse(&document, Some(language), Some(rules))?.under(rules);
        if let Some(key) = declared.wrapping_key() {
            let cause = format!("a contest takes no `{key}`, since that is not counted");
            return Err(document.error_at_key(&[key], cause));
        }
        let source = Source::new(source, Some(language), declared.counting())?;
        Self::new(path, rules, language, source, declared)
    }

    /// As [`of_texts`](Self::of_texts), for showing an entry that was judged before. Its
    /// declarations are not held to `rules`, which may have changed since.
    #[cfg(feature = "server")]
    pub fn of_judged_texts(
        path: PathBuf,
        rules: &Rules,
        language: &Arc<Language>,
        source: &[u8],
        toml: &str,
    ) -> Result<Self> {
        let document = super::document::Document::new(&path, toml.as_bytes())?;
        let declared = Declarations::parse(&document, None, None)?.under(rules);
        let source = Source::new(source, Some(language), declared.counting())?;
        Self::new(path, rules, language, source, declared)
    }

    /// The language with the entry's flags: `Perl -p`.
    pub fn language_label(&self) -> String {
        let words = std::iter::once(&self.language.name).chain(&self.settings.flags);
        words.map(String::as_str).collect::<Vec<_>>().join(" ")
    }

    /// The rules for counting another source that is to take this one's place.
    pub fn counting(&self) -> Counting<'_> {
        let (flags, wrapping) = (&self.settings.flags, Wrapping::of(&self.settings));
        Counting { raw: self.source.raw, encoding: None, flags, wrapping }
    }

    /// This entry with the final newline of its file put back. `None` if none was dropped.
    pub fn with_final_newline(&self) -> Option<Self> {
        let counting = Counting { raw: true, ..self.counting() };
        let whole = [&self.source.bytes[..], b"\n"].concat();
        let source = Source::new(&whole, Some(&self.language), counting).ok()?;
        let was_dropped = self.source.changes.contains(&Source::FINAL_NEWLINE);
        was_dropped.then(|| Self { source, ..self.clone() })
    }

    /// A compiler's complaint, with its place in the entry's own source.
    pub fn locate(&self, diagnostic: Diagnostic) -> Diagnostic {
        Wrapping::of(&self.settings).locate(&self.source.bytes, diagnostic)
    }

    /// Its edition, in a language that has them.
    pub fn edition(&self) -> Option<Edition> {
        driver(&self.language).keys().contains(&"edition").then_some(self.settings.edition)
    }

    /// A key that changes with anything about the entry or its toolchain that could change its
    /// behaviour.
    pub fn key(&self, toolchain: Option<&Toolchain>) -> Key {
        let toolchain = toolchain.map(|toolchain| toolchain.identity(&self.language));
        keys::entry(&self.source.bytes, &self.settings, &self.language, toolchain)
    }
}

/// The challenge and the declarations that the command line sets for every entry. They win over an
/// entry's folder and TOML.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub challenge: Option<String>,
    pub overrides: Declarations,
}

/// What the judge is handed: an entry, or why none could be made of a file.
pub struct Submission {
    /// Its name in reports.
    pub path: PathBuf,
    pub challenge: Option<String>,
    pub entry: Result<Entry>,
}
