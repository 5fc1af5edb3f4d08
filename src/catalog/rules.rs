//! `challenge.toml`: the rules of one challenge.

use std::borrow::Cow;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::document::{Document, Format};
use super::freedom::Freedom;
use super::limits::LimitRules;
use super::role::Role;
use super::source_rules::SourceRules;
use super::together::TogetherRules;
use crate::answer::Comparison;
use crate::answer::Tolerance;
use crate::error::{Error, Result};
use crate::field::Field;
use crate::language::{Channel, Form, Signature, Site};
use crate::puzzles::{self, Puzzle};
use crate::score::Metric;
use crate::text::suggest;
use crate::value::{Takes, Type};

pub const FILE: &str = "challenge.toml";

/// The name of the challenge that only flags describe. No folder can have it, because such a folder
/// is hidden.
pub const FOLDERLESS: &str = ".examples";

const BUILT_IN: &str = "builtin:";

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Rules {
    /// The name of the challenge's folder.
    #[serde(skip)]
    pub id: String,
    /// Every key that the file sets, those of `[function]` and `[limits]` as `table.key`.
    #[serde(skip)]
    pub keys: Vec<String>,
    /// The programs that the file names, even if a flag names another reference.
    #[serde(skip)]
    pub own_programs: Vec<PathBuf>,
    #[serde(rename = "format")]
    _format: Format,
    pub title: String,
    pub link: Option<String>,
    pub statement: Option<String>,

    /// The site whose way of running and counting entries applies.
    pub site: Option<Site>,
    pub score: Metric,
    pub max_score: Option<u64>,
    /// The ids of the only languages that are taken.
    pub languages: Option<Vec<String>>,
    pub forms: Vec<Form>,
    pub inputs: Vec<Channel>,
    pub stderr: Stderr,
    pub crash: Crash,
    compare: Option<Comparison>,

    pub takes: Option<Takes>,
    /// Whether `takes` comes from a flag. Its bounds then choose the inputs to generate, and listed
    /// cases may lie outside them.
    #[serde(skip)]
    has_own_bounds: bool,
    pub gives: Option<Type>,
    /// Whether `gives` is only what the reference was seen to give, so that it may have to be widened.
    #[serde(skip)]
    pub is_gives_inferred: bool,
    pub tolerance: Option<Tolerance>,
    pub ignore_case: bool,
    /// As `ignore_case`, for the letters from A to Z alone.
    pub ignore_ascii_case: bool,
    pub allow: Vec<Freedom>,
    /// Whether the cases are terms of a sequence, by their index.
    pub sequence: bool,

    /// Either `builtin:NAME` or, like the four keys below, a program in the challenge's folder.
    reference: Option<String>,
    pub generator: Option<PathBuf>,
    pub enumerator: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    /// How many generated cases `test` adds.
    pub generated: u64,

    /// Rules on an entry's source. If they are present, a checker is given the source too.
    pub source: Option<SourceRules>,
    /// Where this is present, a run gets many cases as one list of arguments.
    pub together: Option<TogetherRules>,
    pub(super) function: FunctionRules,
    pub limits: LimitRules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stderr {
    Ignored,
    Forbidden,
}

/// Whether a program that has printed the right answer may then crash, or exit with a status other than 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Crash {
    Ignored,
    Forbidden,
}

/// The `[function]` table. A key that is absent is derived from the built-in puzzle, or from the
/// cases.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FunctionRules {
    pub signature: Option<Signature>,
    pub fields: Option<Vec<Field>>,
    pub separator: Option<String>,
    pub tuples: Option<bool>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            id: String::new(),
            keys: Vec::new(),
            own_programs: Vec::new(),
            _format: Format,
            title: String::new(),
            link: None,
            statement: None,
            site: None,
            score: Metric::default(),
            max_score: None,
            languages: None,
            forms: vec![Form::Program, Form::Function],
            inputs: vec![Channel::Stdin, Channel::Args],
            stderr: Stderr::Ignored,
            crash: Crash::Ignored,
            compare: None,
            takes: None,
            has_own_bounds: false,
            gives: None,
            is_gives_inferred: false,
            tolerance: None,
            ignore_case: false,
            ignore_ascii_case: false,
            allow: Vec::new(),
            sequence: false,
            reference: None,
            generator: None,
            enumerator: None,
            validator: None,
            checker: None,
            generated: 100,
            source: None,
            together: None,
            function: FunctionRules::default(),
            limits: LimitRules::default(),
        }
    }
}

impl Rules {
    /// Reads and checks the rules. `flags` are keys from the command line, which win over those of
    /// the file.
    pub(super) fn parse(id: &str, document: &Document, flags: &toml::Table) -> Result<Self> {
        let (mut rules, mut table): (Self, toml::Table) = (document.parse()?, document.parse()?);
        let own_programs = Vec::from_iter(rules.programs().into_iter().map(|(_, path)| path));
        if rules.puzzle().is_some() && flags.contains_key("reference") {
            return Err(Error::new(format!(
                "`{id}` has a built-in reference, which --against cannot replace"
            )));
        } else if !flags.is_empty() {
            merge_keys(&mut table, flags);
            rules = Self::of_keys(table.clone())?;
        }
        if let Some(mut keys) = rules.site.map(Site::rules) {
            merge_keys(&mut keys, &table);
            rules = Self::of_keys(keys)?;
        }
        (rules.id, rules.keys, rules.own_programs) = (id.to_owned(), keys(table), own_programs);
        rules.has_own_bounds = flags.contains_key("takes");
        if rules.title.is_empty() {
            rules.title.clone_from(&rules.id);
        }
        if rules.compare == Some(Comparison::Truthy) {
            rules.gives.get_or_insert(Type::Bool);
        }
        if rules.sequence {
            rules.takes.get_or_insert(Takes(vec![Type::INT]));
        }
        match rules.fault(document) {
            Some((keys, cause)) if flags.contains_key(keys[0]) => Err(Error::new(cause)),
            Some((keys, cause)) => Err(document.error_at_key(&keys, cause)),
            None => Ok(rules),
        }
    }

    fn of_keys(keys: toml::Table) -> Result<Self> {
        keys.try_into().map_err(|error: toml::de::Error| Error::new(error.message()))
    }

    /// The key at which the rules contradict themselves, and how.
    fn fault(&self, document: &Document) -> Option<(Vec<&'static str>, String)> {
        let fault = |key, cause: &str| Some((vec![key], cause.to_owned()));
        if let Some(key) = self.limits.out_of_range() {
            return Some((
                vec!["limits", key],
                format!("`{key}` must be above 0 and at most 1000000"),
            ));
        } else if let (Some(name), None) = (self.puzzle_name(), self.puzzle()) {
            let known = suggest(name, puzzles::ALL.map(Puzzle::name));
            return fault("reference", &format!("no reference `{name}` is built in; {known}"));
        } else if self.forms.is_empty() || self.inputs.is_empty() {
            let key = if self.forms.is_empty() { "forms" } else { "inputs" };
            return fault(key, "with this list empty, no entry could pass");
        } else if self.generated > 1_000_000 {
            return fault("generated", "`generated` is at most 1000000");
        } else if let Some((key, cause)) = self.clash_of_types() {
            return fault(key, cause);
        }
        self.programs().into_iter().find_map(|(role, path)| match role {
            _ if !path.is_absolute() && !document.path.with_file_name(&path).is_file() => fault(
                role.key(),
                &format!("the challenge's folder has no file `{}`", path.display()),
            ),
            Role::Generator | Role::Enumerator | Role::Validator if self.puzzle().is_some() => {
                fault(role.key(), &format!("a built-in reference brings its own {role}"))
            }
            Role::Generator | Role::Enumerator if self.reference.is_none() => {
                let flag = if path.is_absolute() { "; give --against" } else { "" };
                fault(
                    role.key(),
                    &format!("the {role} needs a `reference` to answer its inputs{flag}"),
                )
            }
            _ => None,
        })
    }

    fn clash_of_types(&self) -> Option<(&'static str, &'static str)> {
        let is_index = |takes: &Takes| matches!(takes.relaxed().0[..], [Type::Int(_)]);
        if self.puzzle().is_some() && (self.takes.is_some() || self.gives.is_some()) {
            let key = if self.takes.is_some() { "takes" } else { "gives" };
            Some((key, "a built-in reference has inputs and answers of its own"))
        } else if self.compare == Some(Comparison::Truthy) && self.gives != Some(Type::Bool) {
            Some(("compare", "only a challenge that gives `bool` can be compared as `truthy`"))
        } else if self.compare == Some(Comparison::Value)
            && self.takes.is_none()
            && self.gives.is_none()
        {
            Some(("compare", "comparing by `value` needs `gives`"))
        } else if self.ignore_ascii_case && (self.takes.is_some() || self.gives.is_some()) {
            Some(("ignore-ascii-case", "this is for plain text; with types, use `ignore-case`"))
        } else if self.sequence && !self.takes.as_ref().is_some_and(is_index) {
            Some(("sequence", "a sequence takes one `int`, the index of a term"))
        } else if self.together.as_ref().is_some_and(|together| together.runs.is_empty()) {
            Some(("together", "with no `runs`, nothing would be tested"))
        } else if self.together.is_some()
            && (self.takes.is_some() || self.gives.is_some() || self.has_reference())
        {
            Some(("together", "`[together]` is for listed texts, with no types or reference"))
        } else {
            None
        }
    }

    /// The rule that was chosen, or else the usual one for a challenge that `gives` this.
    pub fn comparison(&self, gives: Option<&Type>) -> Comparison {
        self.compare.unwrap_or(match gives {
            Some(Type::Bool) => Comparison::Truthy,
            Some(_) => Comparison::Value,
            None => Comparison::Lines,
        })
    }

    /// The types that every listed case has to fit.
    pub fn takes_of_cases(&self) -> Option<Cow<'_, Takes>> {
        let takes = self.takes.as_ref()?;
        Some(if self.has_own_bounds { Cow::Owned(takes.unbounded()) } else { Cow::Borrowed(takes) })
    }

    /// Whether an input is given to a program as it is, and never read as a value.
    pub fn takes_bytes(&self) -> bool {
        self.takes.is_none() && self.puzzle().is_none()
    }

    /// Whether an answer is compared as it is, and never read as a value.
    pub fn gives_bytes(&self) -> bool {
        self.takes_bytes() && self.gives.is_none()
    }

    /// Whether each entry's source is its answer, so that no case needs an output.
    pub fn is_quine(&self) -> bool {
        self.compare == Some(Comparison::Quine)
    }

    fn puzzle_name(&self) -> Option<&str> {
        self.reference.as_deref()?.strip_prefix(BUILT_IN)
    }

    /// The built-in puzzle that is the reference, if one is.
    pub fn puzzle(&self) -> Option<&'static dyn Puzzle> {
        puzzles::named(self.puzzle_name()?)
    }

    pub fn takes_language(&self, id: &str) -> bool {
        self.languages.as_ref().is_none_or(|all| all.iter().any(|own| own == id))
    }

    pub fn tells_checker_the_language(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.language)
    }

    pub fn is_folderless(&self) -> bool {
        self.id == FOLDERLESS
    }

    pub fn has_reference(&self) -> bool {
        self.reference.is_some()
    }

    /// The challenge's own programs.
    pub fn programs(&self) -> Vec<(Role, PathBuf)> {
        let reference = self.reference.as_ref().filter(|_| self.puzzle_name().is_none());
        let all = [
            (Role::Reference, reference.map(PathBuf::from)),
            (Role::Generator, self.generator.clone()),
            (Role::Enumerator, self.enumerator.clone()),
            (Role::Validator, self.validator.clone()),
            (Role::Checker, self.checker.clone()),
        ];
        all.into_iter().filter_map(|(key, path)| Some((key, path?))).collect()
    }

    pub fn dialects(&self) -> &'static [puzzles::Dialect] {
        self.puzzle().map_or(&[], Puzzle::dialects)
    }
}

fn keys(table: toml::Table) -> Vec<String> {
    let dotted = |(name, value): (String, toml::Value)| match value.as_table() {
        Some(inner) if name == "function" || name == "limits" => {
            inner.keys().map(|key| format!("{name}.{key}")).collect()
        }
        _ => vec![name],
    };
    table.into_iter().flat_map(dotted).collect()
}

/// Sets the keys of `over`, also within tables.
pub fn merge_keys(table: &mut toml::Table, over: &toml::Table) {
    for (key, value) in over {
        match (table.get_mut(key).and_then(toml::Value::as_table_mut), value.as_table()) {
            (Some(inner), Some(over)) => merge_keys(inner, over),
            _ => drop(table.insert(key.clone(), value.clone())),
        }
    }
}
