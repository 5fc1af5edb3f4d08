//! Reads an entry's declarations, and holds them to its language and its challenge.

use std::path::{Path, PathBuf};

use super::document::{Document, Format};
use super::rules::Rules;
use crate::error::{Error, Result};
use crate::files;
use crate::language::{
    Argument, Channel, CodePage, Counting, Declarations, Encoding, Form, Language, Wrapping,
    driver, is_free_flag,
};
use crate::text::suggest;

/// In bytes. An entrant writes the file, and parsed TOML takes some fifty times the room of its text.
const LONGEST_FILE: u64 = 128 << 10;

/// `a.rs.toml` for `a.rs`.
pub fn path_for(source: &Path) -> PathBuf {
    source.with_added_extension("toml")
}

/// A key, and what is wrong with its value.
type BadKey = (&'static str, String);

impl Declarations {
    /// Those beside `source`, under `overrides`, checked as far as the language and rules are known.
    pub fn load(
        source: &Path,
        overrides: &Self,
        language: Option<&Language>,
        rules: Option<&Rules>,
    ) -> Result<Self> {
        let path = path_for(source);
        if let Some((key, cause)) = language.and_then(|language| overrides.bad_key(language, rules))
        {
            return Err(Error::in_file(source, format!("--{key}: {cause}")));
        }
        if path.symlink_metadata().is_err() {
            return Ok(overrides.clone());
        }
        let document = Document::new(&path, &files::read_at_most(&path, LONGEST_FILE)?)?;
        Ok(overrides.clone().or(Self::parse(&document, language, rules)?))
    }

    pub(super) fn parse(
        document: &Document,
        language: Option<&Language>,
        rules: Option<&Rules>,
    ) -> Result<Self> {
        let own: Self = document.parse()?;
        Format::check(own.format.unwrap_or(1))
            .map_err(|cause| document.error_at_key(&["format"], cause))?;
        let bad_key = |language| own.bad_key(language, rules).or_else(|| own.misplaced(language));
        match language.and_then(bad_key) {
            Some((key, cause)) => Err(document.error_at_key(&[key], cause)),
            None => Ok(own),
        }
    }

    /// The author that the TOML beside `source` names, even under a misspelt key or among bad lines.
    pub fn salvage_author(source: &Path) -> Option<String> {
        // A link could lead to any file of the organiser's.
        let path = Some(path_for(source)).filter(|path| !path.is_symlink())?;
        let text = files::decode(&path, &files::read_at_most(&path, LONGEST_FILE).ok()?).ok()?;
        let bare = |text: &str| text.trim_matches([' ', '\t', '"', '\'', '“', '”']).to_owned();
        let slips = |key: &str| strsim::osa_distance(&bare(key).to_lowercase(), "author");
        let pairs = text.lines().filter(|line| !line.trim_start().starts_with('#'));
        let pairs = pairs.filter_map(|line| line.split_once(['=', ':']));
        let (_, value) =
            pairs.filter(|(key, _)| slips(key) <= 2).min_by_key(|(key, _)| slips(key))?;
        let parsed = format!("author = {value}").parse::<toml::Table>().ok();
        let quoted = parsed.and_then(|table| Some(table.get("author")?.as_str()?.to_owned()));
        Some(quoted.unwrap_or_else(|| bare(value)))
    }

    /// With what a site settles, unless this is a function: a program has arguments for its values.
    pub fn under(self, rules: &Rules) -> Self {
        if rules.site.is_none() || self.chosen_form() == Some(Form::Function) {
            return self;
        }
        self.or(Self {
            form: Some(Form::Program),
            input: rules.takes.as_ref().map(|_| Channel::Args),
            ..Self::default()
        })
    }

    /// The first of the keys with uncounted text.
    pub fn wrapping_key(&self) -> Option<&'static str> {
        let Wrapping { header, footer } = self.counting().wrapping;
        let mut keys = [("header", header), ("footer", footer)].into_iter();
        keys.find(|(_, text)| !text.is_empty()).map(|(key, _)| key)
    }

    pub fn counting(&self) -> Counting<'_> {
        let flags = self.flags.as_deref().unwrap_or_default();
        let [header, footer] =
            [&self.header, &self.footer].map(|it| it.as_deref().unwrap_or_default());
        let wrapping = Wrapping { header, footer };
        Counting { raw: self.raw.unwrap_or_default(), encoding: self.encoding, flags, wrapping }
    }

    /// A value outside its closed list. But for flags, a free-form one could carry uncounted code.
    pub(super) fn bad_key(&self, language: &Language, rules: Option<&Rules>) -> Option<BadKey> {
        let name = &language.name;
        let flags = self.flags.as_deref().unwrap_or_default();
        for (index, flag) in flags.iter().enumerate() {
            if let Some(site) = rules.and_then(|rules| rules.site) {
                return Some(("flags", format!("{site} takes no flags")));
            } else if !language.takes_flags() {
                return Some(("flags", format!("{name} takes no flags")));
            } else if flag.contains('\0') {
                return Some(("flags", "a flag cannot hold a NUL".to_owned()));
            } else if flags[..index].contains(flag) && is_free_flag(language, flag) {
                return Some(("flags", format!("`{flag}` is given twice")));
            }
        }
        let in_name = |character: char| character.is_alphanumeric() || "_$".contains(character);
        if let Some(function) =
            self.function.as_ref().filter(|name| name.is_empty() || !name.chars().all(in_name))
        {
            return Some(("function", format!("`{function}` is not the name of a function")));
        } else if self.chosen_form() == Some(Form::Function)
            && !driver(language).has_functions()
            && !language.is_only_scored()
        {
            let key = if self.form.is_some() { "form" } else { "function" };
            return Some((key, format!("{name} entries can only be run as programs")));
        } else if let Some(cause) = self.misfit_of_answer(language) {
            return Some(("answer", cause.to_owned()));
        } else if self.raw == Some(true) && language.crlf {
            return Some(("raw", format!("`raw` is refused, because {name} needs CRLF line ends")));
        } else if self.encoding == Some(Encoding::CodePage)
            && !CodePage::of(language).is_some_and(CodePage::converts)
        {
            return Some(("encoding", format!("{name} has no code page of 256 characters")));
        }
        if let Some(flag) = flags
            .iter()
            .find(|flag| rules.is_some_and(Rules::is_quine) && !is_free_flag(language, flag))
        {
            return Some((
                "flags",
                format!("`{flag}` may carry code, which a quine would not print"),
            ));
        } else if let Some(clash) = self.clash(rules?) {
            return Some(clash);
        }
        let offered = rules?.dialects().iter().map(|dialect| dialect.name);
        let unknown = self
            .dialect
            .iter()
            .flatten()
            .find(|chosen| offered.clone().all(|name| name != *chosen))?;
        Some((
            "dialect",
            format!("the challenge has no dialect `{unknown}`; {}", suggest(unknown, offered)),
        ))
    }

    /// Why `answer` does not suit the entry's form, where that is known without the source.
    fn misfit_of_answer(&self, language: &Language) -> Option<&'static str> {
        let has_only_programs = !driver(language).has_functions() && !language.is_only_scored();
        let form = self.chosen_form().or(has_only_programs.then_some(Form::Program))?;
        self.answer?.misfit(form)
    }

    /// A key that the challenge gives no meaning.
    fn clash(&self, rules: &Rules) -> Option<BadKey> {
        if let Some(key) = self.wrapping_key().filter(|_| rules.is_quine()) {
            return Some((key, format!("a quine has no `{key}`, which it would not print")));
        }
        let is_set = [("index-from", self.index_from.is_some()), ("yields", self.yields.is_some())];
        match is_set.into_iter().find(|(_, is_set)| *is_set && !rules.sequence) {
            Some((key, _)) => {
                Some((key, format!("`{key}` is for a challenge with `sequence = true`")))
            }
            None if self.index_from.is_some_and(|first| first > 1) => {
                Some(("index-from", "`index-from` is 0 or 1".to_owned()))
            }
            None if self.offset.is_some_and(|offset| !(-1..=1).contains(&offset)) => {
                Some(("offset", "`offset` is -1, 0 or 1".to_owned()))
            }
            None => None,
        }
    }

    /// A key that means nothing in this language. Flags are let off, as they go to every entry.
    fn misplaced(&self, language: &Language) -> Option<BadKey> {
        let keys = [
            ("signature", self.signature.is_some()),
            ("edition", self.edition.is_some()),
            ("arguments", self.arguments.is_some()),
            ("curried", self.curried == Some(true)),
        ];
        let is_foreign =
            |form: &&Argument| !form.is_common() && !driver(language).has_argument(**form);
        if let Some(form) = self.arguments.iter().flatten().find(is_foreign) {
            let cause = format!("`{}` does not apply to {} entries", form.name(), language.name);
            return Some(("arguments", cause));
        }
        let applying = driver(language).keys();
        let (key, _) = keys.into_iter().find(|(key, is_set)| *is_set && !applying.contains(key))?;
        Some((key, format!("`{key}` does not apply to {} entries", language.name)))
    }
}
