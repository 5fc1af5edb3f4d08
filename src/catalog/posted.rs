//! Entries that come from a link or a post, and so have no files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use regex_lite::Regex;

use super::entry::Entry;
use super::languages::Languages;
use super::rules::Rules;
use crate::error::{Error, Result};
use crate::language::{
    Declarations, Edition, Encoding, Form, Language, Source, driver, is_free_flag,
};
use crate::link::{self, Harness, Link};

/// How a function gets its name in the compiled languages, whose rows have no patterns for that.
const DEFINITION: &str = r"\b(?:fn|func)\s+(\w+)";

/// A source with the ways in which it may be meant to run, the likeliest first.
pub struct Posted {
    pub language: Arc<Language>,
    pub code: Vec<u8>,
    /// There is at least one.
    pub readings: Vec<Declarations>,
}

impl Posted {
    /// What the link at `address` holds.
    pub fn at(address: &str, languages: &Languages) -> Result<Self> {
        let link = link::decode(address)?;
        match languages.of_link(&link) {
            Some(language) => Ok(Self::new(language, &link.code, &link.flags, &Harness::of(&link))),
            None if link == (Link { service: link.service, ..Link::default() }) => {
                Err(Error::new("this link holds no program"))
            }
            None => Err(Error::new(format!(
                "this link's language is `{}`, which is not built in; a row in a `languages.toml` can add it",
                link.language
            ))),
        }
    }

    /// `code` is exact: it has no final newline that an editor added.
    pub fn new(language: &Arc<Language>, code: &[u8], flags: &[String], harness: &Harness) -> Self {
        let encoding = language.code_page.as_ref().and(str::from_utf8(code).ok());
        let plain = Declarations {
            raw: (!language.crlf).then_some(true),
            encoding: encoding.map(|_| Encoding::Utf8),
            ..declared_flags(language, flags)
        };
        let readings = readings(language, code, harness).into_iter().map(|it| it.or(plain.clone()));
        Self { language: language.clone(), code: code.to_vec(), readings: readings.collect() }
    }

    /// The entry under its first reading, with the others beside it. `overrides` win over them all.
    pub fn entry(&self, name: &Path, rules: &Rules, overrides: &Declarations) -> Result<Entry> {
        let entry = |reading: &Declarations| {
            let declared = overrides.clone().or(reading.clone());
            if let Some((key, cause)) = declared.bad_key(&self.language, Some(rules)) {
                return Err(Error::in_file(name, format!("{key}: {cause}")));
            }
            let declared = declared.under(rules);
            let source = Source::new(&self.code, Some(&self.language), declared.counting())?;
            Entry::new(name.to_owned(), rules, &self.language, source, declared)
        };
        let other_readings = self.readings[1..].iter().flat_map(entry).collect();
        Ok(Entry { other_readings, ..entry(&self.readings[0])? })
    }
}

/// The address, if this argument of a command is a link and no file.
pub fn address(file: &Path) -> Option<&str> {
    file.to_str().filter(|text| link::is_link(text))
}

/// The name of a link in reports.
pub fn name(address: &str) -> PathBuf {
    link::name(address).into()
}

/// The flags, without those that the row gives to every entry anyway.
fn declared_flags(language: &Language, flags: &[String]) -> Declarations {
    let has_editions = driver(language).keys().contains(&"edition");
    let edition_of = |flag: &String| {
        let year = flag.trim_start_matches("--edition=");
        Edition::ALL.into_iter().find(|edition| has_editions && edition.to_string() == year)
    };
    let mut own: Vec<String> = Vec::new();
    for flag in flags.iter().filter(|_| language.takes_flags()) {
        let is_usual = language.attempt_this_online.iter().skip(1).any(|word| word == flag);
        let is_edition = edition_of(flag).is_some() || (has_editions && flag == "--edition");
        let is_repeated = own.contains(flag) && is_free_flag(language, flag);
        own.extend((!is_usual && !is_edition && !is_repeated).then(|| flag.clone()));
    }
    Declarations {
        edition: flags.iter().find_map(edition_of),
        flags: Some(own).filter(|own| !own.is_empty()),
        ..Declarations::default()
    }
}

/// A harness is mostly its author's tests, so the code is first tried without it.
fn readings(language: &Language, code: &[u8], harness: &Harness) -> Vec<Declarations> {
    let Harness { header, footer } = harness;
    let bare = Declarations::default();
    let with_header = |header: &str, reading: &Declarations| {
        (!header.is_empty())
            .then(|| Declarations { header: Some(header.to_owned()), ..reading.clone() })
    };
    let called = |name: &str| {
        let calls = harness.calls(name);
        let is_chain = |chain: &Vec<&str>| chain.len() > 1 && !chain.concat().contains(',');
        let is_curried = !calls.is_empty() && calls.iter().all(is_chain);
        let may_curry = driver(language).keys().contains(&"curried");
        let curried = (is_curried && may_curry).then_some(true);
        Declarations { form: Some(Form::Function), curried, ..Declarations::default() }
    };
    let has_functions = driver(language).has_functions();
    let readings = if let Some((name, prelude)) = harness.binding().filter(|_| has_functions) {
        let function = called(name);
        // A recursive function may have its name only in the header.
        let named = Declarations { function: Some(name.to_owned()), ..function.clone() };
        let is_recursive =
            Harness { footer: String::from_utf8_lossy(code).into(), ..Harness::default() }
                .uses(name);
        [
            Some(function.clone()),
            with_header(prelude, &function),
            with_header(header, &named).filter(|_| is_recursive),
        ]
    } else if let Some(name) = called_name(language, code, harness).filter(|_| has_functions) {
        let function = Declarations { function: Some(name.clone()), ..called(&name) };
        [Some(function.clone()), with_header(header, &function), Some(bare)]
    } else {
        let (header, footer) = (Some(header.clone()), Some(footer.clone()));
        let prelude = with_header(&harness.header, &bare).filter(|_| has_functions);
        let whole = Declarations { header, footer, ..bare.clone() };
        [Some(bare), prelude, (!harness.is_empty()).then_some(whole)]
    };
    readings.into_iter().flatten().collect()
}

/// The only function that the code defines and the footer uses.
pub fn called_name(language: &Language, code: &[u8], harness: &Harness) -> Option<String> {
    const MOST_NAMES: usize = 256;

    let named = language.script.iter().flat_map(|script| &script.post.named);
    let patterns = named.map(|named| named.pattern.as_str()).chain([DEFINITION]);
    let patterns =
        Vec::from_iter(patterns.filter(|_| !harness.footer.is_empty()).flat_map(Regex::new));
    let names_in = |text: &str| {
        let found =
            patterns.iter().flat_map(|pattern| pattern.captures_iter(text).take(MOST_NAMES));
        BTreeSet::from_iter(found.filter_map(|it| Some(it.get(1)?.as_str().to_owned())))
    };
    let (defined, redefined) =
        (names_in(&String::from_utf8_lossy(code)), names_in(&harness.footer));
    let is_word = |name: &str| name.chars().all(|one| one.is_alphanumeric() || one == '_');
    let mut used =
        defined.difference(&redefined).filter(|name| is_word(name) && harness.uses(name));
    used.next().filter(|_| used.next().is_none()).cloned()
}
