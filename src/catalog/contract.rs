//! Lowers a challenge's rules and cases, as they are written, to the one contract that all else uses.
//!
//! A challenge without types takes a `text` and gives a `text`, both written without quotes, and is
//! compared by `lines`. The keys of `[function]` end here.

use super::cases::ListedCase;
use super::literals::read_output;
use super::rules::{Crash, Rules, Stderr};
use crate::answer::{Comparison, Joining, Matcher, truth};
use crate::exact;
use crate::field::Field;
use crate::key::Key;
use crate::language::{Argument, Calling, Signature};
use crate::puzzles;
use crate::stored::keys;
use crate::value::{self, Notation, Takes, Type};

/// What a challenge takes and gives, and how an answer is compared.
#[derive(Clone)]
pub struct Contract {
    pub calling: Calling,
    pub matcher: Matcher,
}

impl Contract {
    pub fn new(rules: &Rules, cases: &[ListedCase]) -> Self {
        let lowering = Lowering { rules, cases };
        let matcher = lowering.matcher();
        Self { calling: lowering.calling(&matcher), matcher }
    }

    /// The key under which proofs are stored. `programs` are the keys of those that decide.
    pub fn key(&self, rules: &Rules, cases: &[ListedCase], programs: Vec<Key>) -> Key {
        let (Self { calling, matcher }, lowering) = (self, Lowering { rules, cases });
        let outputs = cases.iter().filter_map(|case| case.output.as_deref());
        let by_lines = matches!(matcher.comparison, Comparison::Lines | Comparison::Exact);
        let keyed = keys::Rules {
            puzzle: rules.puzzle().map(|puzzle| (puzzle.name(), puzzles::REVISION)),
            programs,
            stated_takes: rules.takes.as_ref(),
            takes: (calling.notation == Notation::Literal).then_some(&calling.takes),
            gives: (matcher.notation == Notation::Literal).then_some(&matcher.gives),
            comparison: matcher.comparison,
            tolerance: matcher.tolerance,
            ignore_case: matcher.ignore_case,
            ignore_ascii_case: matcher.ignore_ascii_case,
            mixes_numbers_with_words: matcher.takes_numerals,
            infers_truth: rules.is_gives_inferred && calling.wants_truth,
            is_sequence: rules.sequence,
            has_source_rules: rules.source.is_some(),
            tells_language: rules.tells_checker_the_language(),
            forbids_stderr: rules.stderr == Stderr::Forbidden,
            forbids_crash: rules.crash == Crash::Forbidden,
            forms: &rules.forms,
            signature: &calling.signature,
            fields: &lowering.fields(),
            separator: &lowering.separator(by_lines, outputs),
            tuples: lowering.has_tuples(),
            has_args: calling.has_args,
            run_limits: rules.limits.run(),
            compile_limits: rules.limits.compile(),
        };
        keyed.key()
    }
}

pub fn has_input(rules: &Rules, cases: &[ListedCase]) -> bool {
    let makes_inputs = rules.puzzle().is_some()
        || rules.together.is_some()
        || rules.generator.is_some()
        || rules.enumerator.is_some();
    let has_input = |case: &ListedCase| !case.input.is_empty() || case.args.is_some();
    let takes = rules.takes.as_ref();
    takes.map_or(makes_inputs || cases.iter().any(has_input), |takes| !takes.0.is_empty())
}

/// A challenge as it is written, from which the parts of its contract are derived.
struct Lowering<'a> {
    rules: &'a Rules,
    cases: &'a [ListedCase],
}

impl Lowering<'_> {
    fn matcher(&self) -> Matcher {
        let Rules { tolerance, ignore_case, ignore_ascii_case, .. } = *self.rules;
        let stated = self.rules.gives.clone().or_else(|| self.shown_gives());
        let stated = stated.filter(|_| !self.rules.is_quine());
        let comparison = self.rules.comparison(stated.as_ref());
        let (gives, notation) = lowered(stated.map(|gives| gives.relaxed()), Type::TEXT);
        let gives_text = matches!(gives, Type::Text(..));
        // A value may stand for a text only in a challenge from text to text. Elsewhere, writing a
        // value as text could be the task itself.
        let may_join = gives_text && (notation == Notation::Verbatim || self.takes_text());
        Matcher {
            takes_numerals: gives_text && self.mixes_numbers_with_words(),
            joining: may_join.then(|| self.joining(comparison)),
            gives,
            notation,
            comparison,
            tolerance,
            ignore_case,
            ignore_ascii_case,
        }
    }

    fn calling(&self, matcher: &Matcher) -> Calling {
        let (takes, notation) = lowered(self.takes(), Takes(vec![Type::TEXT]));
        let usual = Signature::usual(has_input(self.rules, self.cases));
        let signature = self.rules.function.signature.clone().unwrap_or(usual);
        let is_stated = ![true, false].map(Signature::usual).contains(&signature);
        let has_args = self.cases.iter().any(|case| case.args.is_some());
        let is_verbatim = notation == Notation::Verbatim;
        // A quoted text is divided into fields only if the answer is a text too. Otherwise,
        // dividing it could be the task itself.
        let may_divide = is_verbatim || (self.takes_text() && matcher.joining.is_some());
        let is_number =
            |text: &str| text.trim().parse::<f64>().is_ok() || truth(text.as_bytes()).is_some();
        let mut outputs = self.cases.iter().filter_map(|case| case.output.as_deref());
        let may_give_number = match matcher.notation {
            Notation::Verbatim => outputs.all(is_number),
            Notation::Literal => {
                outputs.next().is_some() && self.quoted_outputs().all(|it| is_number(&it))
            }
        };
        Calling {
            fields: may_divide.then(|| self.fields()),
            usual_arguments: match is_verbatim {
                true => Argument::for_signature(&signature),
                false => vec![Argument::Value; takes.0.len()],
            },
            signature_binds: is_stated || (is_verbatim && !has_args),
            may_give_number,
            gives: matcher.gives.clone(),
            joining: matcher.joining.clone(),
            wants_truth: matcher.comparison == Comparison::Truthy,
            examples: self.cases.iter().map(|case| exact::lossy(&case.input).into()).collect(),
            hides_source: self.rules.is_quine(),
            takes: takes.relaxed(),
            refined_takes: Some(takes).filter(|takes| *takes != takes.relaxed()),
            notation,
            signature,
            has_args,
            field_order: Vec::new(),
        }
    }

    /// The stated types. Bounds from a flag are dropped if some listed case lies outside them.
    fn takes(&self) -> Option<Takes> {
        let (takes, wider) = self.rules.takes.as_ref().zip(self.rules.takes_of_cases())?;
        let holds_all = || self.cases.iter().all(|case| takes.read(&case.input).is_ok());
        Some(if *takes == *wider || holds_all() { takes.clone() } else { wider.into_owned() })
    }

    /// Whether the input is one text.
    fn takes_text(&self) -> bool {
        self.rules
            .takes
            .as_ref()
            .is_none_or(|takes| matches!(takes.relaxed().0[..], [Type::Text(..)]))
    }

    /// The type that the listed outputs show. Only under `takes` are they literals.
    fn shown_gives(&self) -> Option<Type> {
        self.rules.takes.as_ref()?;
        let outputs =
            self.cases.iter().flat_map(|case| case.output.iter().chain(&case.alternatives));
        let values =
            Vec::from_iter(outputs.filter_map(|output| read_output(self.rules, output).ok()?));
        // Values of no one type are still compared as values.
        (!values.is_empty()).then(|| value::infer(&values).unwrap_or(Type::INT))
    }

    /// The outputs that are written as literals of texts.
    fn quoted_outputs(&self) -> impl Iterator<Item = String> {
        let value = |case: &ListedCase| read_output(self.rules, case.output.as_ref()?).ok()?;
        self.cases.iter().filter_map(move |case| Some(value(case)?.as_text()?.to_owned()))
    }

    /// Whether the outputs are texts only because words stand among numbers, as `Fizz` does.
    fn mixes_numbers_with_words(&self) -> bool {
        let (mut has_number, mut has_word) = (false, false);
        for text in self.quoted_outputs() {
            has_number |= text.parse::<i64>().is_ok_and(|number| number.to_string() == text);
            has_word |= text.contains(char::is_alphabetic) && !text.contains(char::is_numeric);
        }
        has_number && has_word
    }

    fn joining(&self, comparison: Comparison) -> Joining {
        use Comparison::{Exact, Lines, Value};
        let quoted = Vec::from_iter(self.quoted_outputs());
        let written = self.cases.iter().filter_map(|case| case.output.as_deref());
        let outputs = quoted.iter().map(String::as_str).chain(written);
        Joining {
            separator: self.separator(matches!(comparison, Lines | Exact | Value), outputs),
            tuple_length: self.has_tuples().then(|| self.fields().len()).filter(|&it| it > 0),
        }
    }

    /// The stated separator. By default it is a newline if lines count and some output has several,
    /// and otherwise a space.
    fn separator<'a>(&self, by_lines: bool, mut outputs: impl Iterator<Item = &'a str>) -> String {
        let in_lines = by_lines && outputs.any(|output| output.trim().contains('\n'));
        let usual = if in_lines { "\n" } else { " " };
        self.rules.function.separator.as_deref().unwrap_or(usual).to_owned()
    }

    fn fields(&self) -> Vec<Field> {
        self.rules.function.fields.as_deref().unwrap_or(self.puzzle_fields()).to_vec()
    }

    fn has_tuples(&self) -> bool {
        self.rules.function.tuples.unwrap_or(!self.puzzle_fields().is_empty())
    }

    fn puzzle_fields(&self) -> &'static [Field] {
        self.rules.puzzle().map_or(&[], |puzzle| puzzle.fields())
    }
}

/// A stated type has its cases written as literals. Without one, they are plain text.
fn lowered<T>(stated: Option<T>, text: T) -> (T, Notation) {
    stated.map_or((text, Notation::Verbatim), |stated| (stated, Notation::Literal))
}
