//! One challenge with its rules, its cases and its programs.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use super::inferred_gives::inferred_gives;

use super::checker::{Check, Checker};
use super::helper::{Helper, Helpers};
use super::inputs::Inputs;
use super::oracle::{BuiltIn, Oracle};
use super::programs::Programs;

use super::together::Together;
use crate::answer::Given;
use crate::catalog::{
    self, Catalog, Contract, Entry, ListedCase, Role, Rules, has_input, read_output,
};
use crate::drawing::Drawing;
use crate::error::{Error, Result};
use crate::exact;
use crate::key::Key;
use crate::language::{Host, join_args};
use crate::memo::Memos;
use crate::stop::Stop;
use crate::stored::keys;
use crate::suite::{Case, Suite};
use crate::value::Type;

/// How many seeds' default suites are held at once.
const SUITES: usize = 4;

pub struct Challenge {
    pub rules: Arc<Rules>,
    /// The listed cases that are run one by one. Empty under `[together]`.
    pub cases: Vec<ListedCase>,
    pub(super) together: Option<Together>,
    pub contract: Contract,
    /// Whether `gives` was inferred to be `bool`, so that only an answer's truth counts although
    /// nobody asked for that.
    pub assumes_truth: bool,
    pub oracle: Box<dyn Oracle>,
    /// A key that changes with anything that decides whether an entry is right on an input.
    pub rules_key: Key,
    /// A key that changes with `rules_key`, and with anything but the seed that decides the default
    /// suite.
    pub suite_key: Key,
    /// As `suite_key`, but the same whatever the challenge's folder is called.
    #[cfg(feature = "server")]
    pub content_key: Key,
    /// By canonical input, all the right answers of the cases that list several.
    pub(super) alternatives: HashMap<String, Vec<String>>,
    pub(super) helpers: Helpers,
    pub checker: Option<Checker>,
    pub(super) host: Arc<Host>,
    pub(super) suites: Memos<u64, DefaultSuite>,
}

/// What `test` runs: the listed cases, and then the generated ones.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct DefaultSuite {
    pub cases: Suite,
    /// How many inputs the challenge has, if every one is here.
    pub complete: Option<u64>,
}

impl Challenge {
    pub fn load(catalog: &Catalog, id: &str, host: &Arc<Host>, stop: Stop) -> Result<Self> {
        let mut rules = catalog.rules(id)?;
        let cases = catalog.cases(&rules)?;
        if cases.is_empty() && !has_input(&rules, &cases) {
            let no_inputs = || Error::new("--against needs inputs; give --takes or --examples");
            return Err(catalog
                .folder(id)
                .map_or_else(no_inputs, |folder| catalog::no_cases(&folder)));
        }
        let inferred = inferred_gives(catalog, &rules, &cases, host, stop)?;
        if inferred.is_some() {
            let rules = Arc::make_mut(&mut rules);
            (rules.gives, rules.is_gives_inferred) = (inferred, true);
        }
        let contract = Contract::new(&rules, &cases);
        let helpers = Helper::all(catalog, &rules, &contract, host)?;
        let deciding = helpers.iter().filter(|(role, _)| **role != Role::Generator);
        let rules_key = contract.key(&rules, &cases, deciding.map(|(_, it)| it.key()).collect());
        let folder = format!("cases/{id}/");
        let listed = cases.iter().map(|case| {
            let place = (case.origin().replacen(&folder, "", 1), case.hidden);
            Key::of(&(&case.input, &case.args, &case.output, &case.alternatives, place))
        });
        let generator = helpers.get(&Role::Generator).map(|generator| generator.key());
        let listed = Vec::from_iter(listed.chain(rules.together.iter().map(Key::of)));
        let together = rules.together.as_ref().map(|own| Together::new(own, &cases)).transpose()?;
        let content_key = Key::of(&(rules_key, listed, generator, rules.generated));
        let mut challenge = Self {
            assumes_truth: rules.is_gives_inferred && contract.calling.wants_truth,
            alternatives: HashMap::new(),
            suite_key: Key::of(&(content_key, id)),
            #[cfg(feature = "server")]
            content_key,
            oracle: match (rules.puzzle(), &together) {
                (Some(puzzle), _) => Box::new(BuiltIn(puzzle)),
                (None, Some(together)) => Box::new(together.clone()),
                (None, None) => {
                    let inputs = Inputs::new(&rules, &cases, &contract.calling, &helpers, host);
                    Box::new(Programs::new(inputs, &helpers, &rules, !cases.is_empty()))
                }
            },
            checker: helpers.get(&Role::Checker).map(|helper| Checker {
                helper: helper.clone(),
                contract: contract.clone(),
                reads_source: rules.source.is_some(),
                reads_language: rules.tells_checker_the_language(),
            }),
            host: host.clone(),
            suites: Memos::at_most(SUITES),
            rules,
            cases: if together.is_some() { Vec::new() } else { cases },
            together,
            contract,
            rules_key,
            helpers,
        };
        let several = challenge.cases.iter().filter(|case| !case.alternatives.is_empty());
        let answers = |case: &ListedCase| {
            let outputs = case.output.iter().chain(&case.alternatives);
            (
                challenge.listed_input(case),
                outputs.map(|output| challenge.expected(output)).collect(),
            )
        };
        challenge.alternatives = several.map(answers).collect();
        Ok(challenge)
    }

    /// How many cases its files have.
    pub fn case_count(&self) -> usize {
        self.together.as_ref().map_or(self.cases.len(), Together::count)
    }

    /// Whether no answer is known, so that an entry can be run but not judged.
    pub fn is_unanswered(&self) -> bool {
        let has_rule =
            self.rules.has_reference() || self.rules.is_quine() || self.together.is_some();
        !has_rule && self.cases.iter().all(|case| case.output.is_none())
    }

    pub fn has_input(&self) -> bool {
        has_input(&self.rules, &self.cases)
    }

    pub fn has_unordered_inputs(&self) -> bool {
        let is_unordered = |of: &Type| matches!(of, Type::Set(..) | Type::Bag(..) | Type::Map(..));
        self.rules.takes.iter().flat_map(|takes| &takes.0).any(|of| of.has(&is_unordered))
    }

    pub fn validator(&self) -> Option<&Helper> {
        self.helpers.get(&Role::Validator).map(|it| &**it)
    }

    /// The challenge's own programs with the names of their roles, in alphabetical order.
    pub fn programs(&self) -> impl Iterator<Item = (&'static str, &Entry)> {
        self.helpers.iter().map(|(role, helper)| (role.key(), &helper.entry))
    }

    /// A digest of all that the enumerator, if there is one, prints in a new run.
    pub fn enumerator_digest(&self, stop: Stop) -> Result<blake3::Hash> {
        let mut hasher = blake3::Hasher::new();
        if let Some(enumerator) = self.helpers.get(&Role::Enumerator) {
            enumerator.stream(stop, |bytes| {
                hasher.update(bytes);
                Ok(())
            })?;
        }
        Ok(hasher.finalize())
    }

    /// Checks the answer that an entry gave to a case.
    pub fn check(&self, case: Case, given: Given, entry: &Entry, stop: Stop) -> Result<Check> {
        let accepts = |expected: &String| self.contract.matcher.accepts(expected, given);
        match &self.checker {
            Some(checker) => checker.ask(case, given, Some(entry), stop),
            None if self.contract.matcher.accepts(case.expected, given) => Ok(Check::Right),
            None if self.right_answers(case.input).iter().any(accepts) => Ok(Check::Right),
            None => Ok(Check::Wrong(None)),
        }
    }

    /// The right answers to this input, if its listed case has several, and otherwise none.
    pub fn right_answers(&self, input: &str) -> &[String] {
        self.alternatives.get(input).map_or(&[], Vec::as_slice)
    }

    /// The answer, if this canonical input is one of the challenge's and its answer is known.
    pub fn admit(&self, input: &str, stop: Stop) -> Result<Option<String>> {
        let is_within = self.rules.takes.as_ref().is_none_or(|takes| takes.read(input).is_ok());
        let answer = if is_within { self.oracle.admit(input, stop)? } else { None };
        let quine = || self.rules.is_quine().then(String::new);
        Ok(answer.or_else(|| self.listed_answer(input)).or_else(quine))
    }

    /// A key for the reference and its types, which stays the same under other bounds and limits.
    /// `None` if there is no reference.
    pub fn subject_key(&self) -> Option<Key> {
        Some(keys::subject(self.helpers.get(&Role::Reference)?.key(), self.rules.takes.as_ref()))
    }

    /// The listed output for a canonical input.
    pub fn listed_answer(&self, input: &str) -> Option<String> {
        let case = self
            .cases
            .iter()
            .find(|case| self.listed_input(case).trim_end() == input.trim_end())?;
        Some(self.expected(case.output.as_ref()?))
    }

    /// A case's input as one text, as it would be typed.
    pub fn written_input<'a>(&self, case: &'a ListedCase) -> Cow<'a, str> {
        case.args
            .as_ref()
            .map_or(case.input.as_str().into(), |args| join_args(args, &case.input).into())
    }

    /// A case's input in canonical form, whether or not a validator would accept it.
    pub fn listed_input(&self, case: &ListedCase) -> String {
        let written = self.written_input(case);
        self.oracle.respell(&written).unwrap_or_else(|_| written.into_owned())
    }

    /// An output of a case file as a suite has it.
    pub fn expected(&self, output: &str) -> String {
        let value = read_output(&self.rules, output).ok().flatten();
        value.map_or_else(|| output.to_owned(), |value| value.to_string())
    }

    /// `input` in the dialects that an entry chose.
    pub fn spell<'a>(&self, input: &'a str, chosen: &[String]) -> Cow<'a, str> {
        if chosen.is_empty() {
            return input.into();
        }
        let dialects = self
            .rules
            .dialects()
            .iter()
            .filter(|dialect| chosen.iter().any(|name| name == dialect.name));
        dialects.fold(input.into(), |input, dialect| (dialect.spell)(&input).into())
    }

    /// `input` as it is best typed on a command line.
    pub fn one_line(&self, input: &str) -> String {
        self.rules.puzzle().map_or_else(|| input.to_owned(), |puzzle| puzzle.one_line(input))
    }

    pub fn draw(&self, input: &str, printed: &[u8]) -> Option<Drawing> {
        self.rules.puzzle()?.draw(input, &String::from_utf8_lossy(printed))
    }

    /// Whether a case file has this canonical input.
    pub fn lists(&self, input: &str) -> bool {
        self.cases.iter().any(|case| self.listed_input(case) == input)
            || self.together.as_ref().is_some_and(|together| together.has(input))
    }

    /// Whether an entry may be held to these inputs for good. Where the bounds are a guess, only the
    /// listed inputs are known to be the challenge's.
    pub fn vouches_for(&self, inputs: &[String]) -> bool {
        !self.oracle.is_guessed() || inputs.iter().all(|input| self.lists(input))
    }

    /// Refuses a challenge whose entries could be ranked only on guessed inputs.
    pub fn check_rankable(&self) -> Result<()> {
        match self.cases.is_empty() && self.oracle.is_guessed() {
            true => Err(Error::new(format!(
                "`{}` cannot be ranked on guessed inputs; list some cases, or give `takes` all its bounds",
                self.rules.id
            ))),
            false => Ok(()),
        }
    }

    pub fn has_hidden_cases(&self) -> bool {
        self.cases.iter().any(|case| case.hidden)
    }

    /// Whether a hidden case has this canonical input.
    pub fn hides(&self, input: &str) -> bool {
        let mut hidden = self.cases.iter().filter(|case| case.hidden);
        let input = exact::lossy(input);
        hidden.any(|case| exact::lossy(&self.listed_input(case)).trim_end() == input.trim_end())
    }

    /// Cases for these canonical inputs, with the answers that the challenge now gives. `None` if
    /// any of them is no longer valid.
    pub fn admit_all(&self, inputs: &[String], stop: Stop) -> Result<Option<Suite>> {
        let mut calls = Suite::default();
        for input in inputs {
            let Some(answer) = self.admit(input, stop)? else { return Ok(None) };
            calls.push(input, &answer);
        }
        Ok(Some(calls))
    }

    /// An answer without the white space at its end, unless that counts.
    pub fn tidy<'a>(&self, answer: &'a str) -> &'a str {
        if self.contract.matcher.comparison.is_exact() { answer } else { answer.trim_ascii_end() }
    }
}
