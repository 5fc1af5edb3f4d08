//! Languages, as data: how each is recognised, counted, compiled and run.

use super::pattern::Pattern;
use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::compiled::Compiled;
use super::script::Script;
use super::site::{Idiom, Site};
use super::truth::Truth;
use crate::key::Key;

/// The built-in table, in the format of a root's own `languages.toml`.
pub const BUILT_IN: &str = concat!(include_str!("languages.toml"), include_str!("sites.toml"));

/// One row of the table; `docs/adding-a-language.md` explains each key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Language {
    /// The row's name in the table, such as `javascript`.
    #[serde(skip_deserializing)]
    pub id: String,
    /// Whether the row is golfcheck's own, and not a root's.
    #[serde(skip)]
    pub built_in: bool,
    /// The name as reports spell it, such as `JavaScript`.
    pub name: String,
    pub extensions: Vec<String>,
    pub crlf: bool,
    pub code_page: Option<String>,
    pub code_page_aliases: String,

    pub tool: Vec<String>,
    pub interpreter: Vec<String>,
    pub install: Option<String>,
    pub install_with: Vec<String>,
    pub locate: Vec<String>,
    pub chosen_by: Vec<String>,
    pub version: Vec<String>,
    pub oldest_version: Option<u64>,
    pub probe: Option<String>,

    pub source: Option<String>,
    pub final_newline: bool,
    pub files: BTreeMap<String, String>,
    pub prepare: Vec<String>,
    pub compile: Vec<String>,
    pub check: Vec<String>,
    pub run: Vec<String>,
    pub optimize: Vec<String>,
    pub flags: Vec<String>,
    pub flag_patterns: Vec<String>,
    pub modes: Vec<Mode>,
    /// The name of the built-in row whose driver calls its functions and replays its programs.
    pub driver: Option<String>,
    /// That row's table for its driver. It is no part of any key, since it changes no verdict.
    #[serde(skip_serializing)]
    pub script: Option<Script>,
    /// The same, for a compiled language whose driver needs no Rust.
    #[serde(skip_serializing)]
    pub compiled: Option<Compiled>,
    pub attempt_this_online: Vec<String>,
    /// Its ids on Try It Online, if they are not its own id.
    #[serde(skip_serializing)]
    pub try_it_online: Option<Pattern>,
    /// What else posts call it, as [`Self::is_called`] spells names.
    #[serde(skip_serializing)]
    pub also_called: Option<Pattern>,

    pub children: bool,
    pub scratch: bool,
    pub compile_runs_code: bool,
    pub reads_files_by: Vec<String>,
    pub unconfined: bool,
    pub inherit: Vec<String>,
    pub read: Vec<String>,
    pub modules: Vec<String>,
    pub environment: BTreeMap<String, String>,
    pub out_of_memory: Vec<String>,
    /// Texts on standard error that show a crash. Without any, the name of the source file does.
    pub crash_signs: Vec<String>,
    /// Texts on standard error, beside the usual ones, that show a failed assertion.
    pub assertion_signs: Vec<String>,
    pub reserve_mib: u64,
    pub overhead_mib: u64,
    pub overhead_seconds: u16,
    /// This has no effect. A root's row may have it, and it is then in the keys of stored proofs.
    pub program_cases: Option<usize>,
    pub truth: Option<Truth>,
    /// A simpler rule in the place of `truth`: what is false, beside zero and a Boolean's spellings.
    pub falsy: Option<Vec<String>>,

    /// What its usual integers hold.
    #[serde(skip_serializing)]
    pub integers: Integers,
    /// A word that the language's own printing puts before each line of a value.
    pub mark: Option<Pattern>,
    /// All that the language's own printing makes of a value, with a group for the value itself.
    pub frame: Option<Pattern>,
    /// The letter that it puts after a long integer within a list.
    pub long_suffix: Option<char>,
    /// Flags that make a loop over the input of a source, which a failure may be for lack of.
    #[serde(skip_serializing)]
    pub loop_flags: Vec<String>,
    /// The variable that sets the order of its hash tables, which is otherwise random.
    #[serde(skip_serializing)]
    pub hash_seed: Option<String>,
    /// A regular expression for the sources that could see the order of a seeded hash table.
    #[serde(skip_serializing)]
    pub hash_order: Option<String>,
    /// A regular expression for the sources that draw other random numbers in each run.
    #[serde(skip_serializing)]
    pub chance: Option<String>,
    /// The signs of a source for an older version of the language.
    #[serde(skip_serializing)]
    pub older_version: Option<Idiom>,

    /// For an entry that never ends: what makes its output leave at once.
    pub endless: Extras,
    /// For a challenge that sets `stack-mib`: what lets an entry use that.
    pub stack: Extras,
    /// For a quine: what has all of the source read before any of it runs.
    pub quine: Extras,
    /// What is added for an entry that gets its input on standard input, and not as arguments.
    pub stdin: Extras,

    /// Whether `run` passes the arguments on to standard input, each ended by a NUL. Only what is
    /// shown depends on it.
    #[serde(skip_serializing)]
    pub pipes_arguments: bool,

    /// For each site, the keys that replace those of this row.
    #[serde(skip_serializing)]
    pub sites: BTreeMap<Site, toml::Table>,
    /// The site whose keys have been applied to this row.
    #[serde(skip_deserializing)]
    pub site: Option<Site>,
    pub idioms: Vec<Idiom>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Integers {
    #[default]
    #[serde(rename = "32-bit")]
    Bits32,
    #[serde(rename = "64-bit")]
    Bits64,
    /// They are floats of 64 bits, or turn into those.
    Double,
    Unbounded,
}

/// Commands in the place of a row's own, for an entry whose flag changes how the source is read.
/// Such an entry is a program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Mode {
    /// Any one of them chooses it.
    pub flags: Vec<String>,
    #[serde(default)]
    pub check: Vec<String>,
    pub run: Vec<String>,
    #[serde(default)]
    pub attempt_this_online: Vec<String>,
}

/// What a row adds under one rule.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Extras {
    pub flags: Vec<String>,
    pub environment: BTreeMap<String, String>,
    /// By name, the contents of files to put beside the source.
    pub files: BTreeMap<String, String>,
}

impl Language {
    /// The row as `site` runs it. Its `files` and `environment` add to the row's own.
    pub fn on(&self, site: Site) -> Result<Self, String> {
        let mut keys = toml::Table::try_from(self).map_err(|error| error.to_string())?;
        keys.remove("id");
        keys.extend(self.sites.get(&site).cloned().unwrap_or_default());
        let mut changed: Self = keys.try_into().map_err(|error| error.message().to_owned())?;
        changed.files = self.files.clone().into_iter().chain(changed.files).collect();
        changed.environment =
            self.environment.clone().into_iter().chain(changed.environment).collect();
        let (id, sites) = (self.id.clone(), self.sites.clone());
        Ok(Self {
            id,
            built_in: self.built_in,
            sites,
            site: Some(site),
            script: self.script.clone(),
            hash_seed: self.hash_seed.clone(),
            hash_order: self.hash_order.clone(),
            chance: self.chance.clone(),
            compiled: self.compiled.clone(),
            integers: self.integers,
            ..changed
        })
    }

    /// The mode that one of an entry's `flags` chooses.
    pub fn mode(&self, flags: &[String]) -> Option<&Mode> {
        self.modes.iter().find(|mode| mode.flags.iter().any(|flag| flags.contains(flag)))
    }

    /// What was printed, without the language's `frame`, `long-suffix` or `mark`. If every line
    /// starts with a mark, the lines are one value that has been wrapped, and are joined.
    pub fn without_marks<'a>(&self, printed: &'a [u8]) -> Cow<'a, [u8]> {
        let framed = |frame: &Pattern| frame.group(str::from_utf8(printed).ok()?.trim_end());
        if let Some(value) = self.frame.as_ref().and_then(framed) {
            return value.as_bytes().into();
        }
        let is_in_numbers = |byte: &u8| b"[(0123456789.e+-, )]\n".contains(byte);
        if let Some(suffix) = self.long_suffix.filter(|_| matches!(printed, [b'[' | b'(', ..])) {
            let rest =
                Vec::from_iter(printed.iter().copied().filter(|&it| char::from(it) != suffix));
            return if rest.iter().all(is_in_numbers) { rest.into() } else { printed.into() };
        }
        let unmarked = |mark: &Pattern| {
            let words =
                str::from_utf8(printed).ok()?.lines().map(|line| line.trim_start().split_once(' '));
            let parts = words.map(|words| {
                words.filter(|(first, _)| mark.matches(first)).map(|(_, rest)| rest.trim())
            });
            Some(parts.collect::<Option<Vec<_>>>()?.join(" "))
        };
        self.mark
            .as_ref()
            .and_then(unmarked)
            .map_or(printed.into(), |text| text.into_bytes().into())
    }

    /// Whether this is a site's row, and the site has its own value for `key`.
    pub fn site_sets(&self, key: &str) -> bool {
        self.site.and_then(|site| self.sites.get(&site)).is_some_and(|keys| keys.contains_key(key))
    }

    /// A key that changes with the row's values, but not when a release adds a key that the row
    /// does not use.
    pub fn digest(&self) -> Key {
        Key::of_chosen(self)
    }

    /// Whether a post may mean this language by `name`. Names are compared in lower case, and with
    /// only their letters, digits, `+` and `#`.
    pub fn is_called(&self, name: &str) -> bool {
        let plain = |name: &str| {
            name.to_lowercase()
                .replace(|one: char| !one.is_alphanumeric() && !"+#".contains(one), "")
        };
        let name = plain(name);
        [&self.id, &self.name].iter().any(|own| plain(own) == name)
            || self.also_called.as_ref().is_some_and(|pattern| pattern.matches(&name))
    }

    pub fn has_driver(&self, name: &str) -> bool {
        self.driver.as_deref() == Some(name)
    }

    pub fn is_only_scored(&self) -> bool {
        self.tool.is_empty()
    }

    /// Whether its commands have a place for an entry's flags, or it has no commands.
    pub fn takes_flags(&self) -> bool {
        let mut words = self.compile.iter().chain(&self.run);
        self.is_only_scored() || words.any(|word| word == "{flags}" || word == "{letters}")
    }

    /// The environment variable that can name its interpreter or else its tool, instead of a search
    /// of `PATH`.
    pub fn variable(&self) -> String {
        let site = self.site.filter(|_| self.site_sets("tool"));
        let id = site.map_or_else(|| self.id.clone(), |site| format!("{}_{site}", self.id));
        let id = id.replace(|one: char| !one.is_ascii_alphanumeric(), "_");
        format!("GOLFCHECK_TOOL_{}", id.to_ascii_uppercase())
    }

    /// The memory limit less the interpreter's own overhead, which never takes more than half.
    pub fn heap_mib(&self, limit_mib: u64) -> u64 {
        limit_mib - self.overhead_mib.min(limit_mib / 2)
    }

    /// The truth of a printed answer. `as_boolean` is the Boolean that it spells in any language,
    /// such as `1`, which stands where the language's own rule gives it no truth.
    pub fn truth_of(&self, printed: &str, as_boolean: Option<bool>) -> Option<bool> {
        let by_list = || {
            let (falsy, printed) = (self.falsy.as_ref()?, printed.trim());
            Some(!(printed.parse() == Ok(0.0) || falsy.iter().any(|falsy| falsy == printed)))
        };
        self.truth.as_ref().and_then(|truth| truth.of(printed)).or(as_boolean).or_else(by_list)
    }

    /// The neutral name under which every source is compiled and run.
    pub fn source_name(&self) -> String {
        let extension = self.extensions.first().map_or("txt", String::as_str);
        self.source.clone().unwrap_or_else(|| format!("entry.{extension}"))
    }
}
