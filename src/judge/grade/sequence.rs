//! An entry's own way of giving a sequence: from 0 or 1, and a term, the first terms or all.

use std::collections::BTreeMap;

use super::mismatch::Wrong;
use crate::answer::{Comparison, Given, Matcher};
use crate::challenge::Challenge;
use crate::judge::result::cause::Cause;
use crate::language::{Calling, Settings, Yields};
use crate::suite::{Case, Suite};
use crate::value::{self, Dialect, Int, Notation, Size, Takes, Type, Value};

pub struct Sequence {
    /// The index of the first term in the cases, and for the entry.
    first: Int,
    own_first: Int,
    yields: Yields,
    /// For a list of terms.
    matcher: Matcher,
    /// The terms that the default suite has, by their place from 0.
    terms: BTreeMap<usize, Value>,
}

impl Sequence {
    pub fn new(challenge: &Challenge, settings: &Settings, suite: &Suite) -> Self {
        let lowest = match &challenge.contract.calling.takes.0[..] {
            [Type::Int(bounds)] => bounds.least.as_ref().and_then(Int::to_i64),
            _ => None,
        };
        let first = i64::from(lowest != Some(0) && suite.iter().all(|case| case.input != "0"));
        let mut sequence = Self {
            first: first.into(),
            own_first: settings.index_from.map_or(first, i64::from).into(),
            yields: settings.yields,
            matcher: Matcher {
                comparison: Comparison::Value,
                gives: list_of_terms(&challenge.contract.calling),
                notation: Notation::Literal,
                joining: None,
                ..challenge.contract.matcher.clone()
            },
            terms: BTreeMap::new(),
        };
        let term = |case: Case| Some((sequence.place(case.input)?, literal(case.expected)?));
        sequence.terms = suite.iter().filter_map(term).collect();
        sequence
    }

    /// How an entry with these settings is called.
    pub fn calling(calling: &Calling, settings: &Settings) -> Calling {
        let mut own = Calling { takes: Takes(vec![Type::INT]), ..calling.clone() };
        if settings.yields != Yields::Nth {
            (own.gives, own.wants_truth) = (list_of_terms(calling), false);
        }
        own
    }

    pub fn gives_terms(&self) -> bool {
        self.yields != Yields::Nth
    }

    /// The type of a term, if the entry gives them without end.
    pub fn endless_terms(&self) -> Option<&Type> {
        match &self.matcher.gives {
            Type::List(term, _) if self.yields == Yields::All => Some(term),
            _ => None,
        }
    }

    /// The entry's index for a case's, or how many terms reach as far.
    pub fn input(&self, index: &str) -> String {
        let Some(Value::Int(index)) = literal(index) else { return index.to_owned() };
        let start = if self.gives_terms() { &1.into() } else { &self.own_first };
        (&(&index - &self.first) + start).to_string()
    }

    /// Holds a list of terms to the case's, which is its last, and to all others that are known.
    pub fn grade(&self, case: Case, given: Given) -> Option<Wrong> {
        let (count, answer) = self.terms_up_to(case.input, given);
        // A term that no case has cannot be wrong, but has to be there.
        let term = |place: usize| match self.terms.get(&place).or(answer.get(place)) {
            _ if place + 1 == count => literal(case.expected).unwrap_or(Value::None),
            known => known.cloned().unwrap_or(Value::None),
        };
        let expected = Value::List((0..count.min(answer.len() + SHOWN_BEYOND)).map(term).collect())
            .to_string();
        let cause = (1..count)
            .contains(&answer.len())
            .then_some(Cause::Terms { given: answer.len() as u64, wanted: count as u64 });
        let is_right = answer.len() == count && {
            let answer = Value::List(answer).to_string();
            self.matcher.accepts(&expected, Given::literal(&answer))
        };
        (!is_right).then(|| Wrong { cause, against: Some((expected, self.matcher.clone())) })
    }

    /// The term with this index, if a list of terms ends with that one.
    pub fn term(&self, index: &str, given: Given) -> Option<Value> {
        let (count, mut terms) = self.terms_up_to(index, given);
        terms.pop().filter(|_| terms.len() + 1 == count)
    }

    /// How many terms reach as far as this index, and those that were given for it.
    fn terms_up_to(&self, index: &str, given: Given) -> (usize, Vec<Value>) {
        let count = self.place(index).map_or(0, |place| place + 1);
        let mut terms = match self.matcher.value(given) {
            Some(Value::List(terms)) => terms,
            _ => Vec::new(),
        };
        if self.yields == Yields::All {
            terms.truncate(count);
        }
        (count, terms)
    }

    fn place(&self, index: &str) -> Option<usize> {
        let Value::Int(index) = literal(index)? else { return None };
        (&index - &self.first).to_i64()?.try_into().ok()
    }
}

/// How many terms that an answer lacks are shown.
const SHOWN_BEYOND: usize = 100;

fn list_of_terms(calling: &Calling) -> Type {
    Type::List(calling.gives.clone().into(), Size::ANY)
}

fn literal(text: &str) -> Option<Value> {
    value::parse(text, Dialect::STRICT).ok()
}
