//! The part of a challenge that a contestant may know.
//!
//! An excerpt has no hidden or generated case, and of the challenge's programs only the checker. So
//! whatever the judge does with one, an entry meets nothing secret and cannot question the reference.

use std::ops::Range;
use std::sync::Arc;

use super::default_suite::default_suite;
use super::helper::Helpers;
use super::loaded::{Challenge, DefaultSuite};
use super::oracle::{Candidates, Generated, InputSet, Oracle, Refusal};
use crate::catalog::ListedCase;
use crate::error::Result;
use crate::exact;
use crate::key::Key;
use crate::language::{join_args, split_args};
use crate::memo::Memos;
use crate::stop::Stop;
use crate::suite::{Case, Suite};
use crate::value::{Notation, Type, Value};

/// An excerpt ends at this many cases, or with the case that takes it past this many bytes.
const MOST_CASES: usize = 100;
const MOST_BYTES: usize = 1 << 20;

impl Challenge {
    /// The seed that an excerpt is judged with. Nothing is drawn from it.
    pub const EXCERPT_SEED: u64 = 0;

    /// The excerpt with the first listed cases that are not hidden, or with `others` if there are
    /// none. Their answers come from the default suite of `seed`.
    pub fn excerpt(self: &Arc<Self>, others: Suite, seed: u64, stop: Stop) -> Result<Self> {
        let whole = default_suite(self, seed, 1, stop)?;
        let mut bytes = 0;
        let has_room = |(_, case): &(&ListedCase, Case)| {
            let before = bytes;
            bytes += case.input.len() + case.expected.len();
            before < MOST_BYTES
        };
        let visible = self.cases.iter().zip(whole.cases.iter()).filter(|(case, _)| !case.hidden);
        let (listed, examples): (Vec<&ListedCase>, Suite) =
            visible.take(MOST_CASES).take_while(has_room).unzip();
        let examples = if listed.is_empty() { others } else { examples };
        let alternatives =
            examples.iter().map(|case| (case.input.into(), self.right_answers(case.input).into()));
        let excerpt = Self {
            rules: self.rules.clone(),
            cases: listed.into_iter().cloned().collect(),
            together: self.together.clone(),
            contract: self.contract.clone(),
            assumes_truth: self.assumes_truth,
            oracle: Box::new(Examples { cases: examples.clone(), whole: self.clone() }),
            rules_key: Key::of(&(self.rules_key, &examples)),
            suite_key: Key::of(&(self.suite_key, &examples)),
            content_key: Key::of(&(self.content_key, &examples)),
            alternatives: alternatives.collect(),
            helpers: Helpers::new(),
            checker: self.checker.clone(),
            host: self.host.clone(),
            suites: Memos::at_most(1),
        };
        let suite = DefaultSuite { cases: examples, complete: None };
        excerpt.suites.get(Self::EXCERPT_SEED, || Ok(suite))?;
        Ok(excerpt)
    }
}

/// An oracle that knows the answers of these cases, and no others.
struct Examples {
    cases: Suite,
    /// Only for reading an input, which runs none of its programs.
    whole: Arc<Challenge>,
}

impl Examples {
    /// The literal of an input that is typed as a program reads it: one value to a line.
    fn literal_of_lines(&self, typed: &str) -> Option<String> {
        let calling = &self.whole.contract.calling;
        let (types, lines) = (&calling.takes.0, Vec::from_iter(typed.split('\n')));
        let literal = |(of, line): (&Type, &str)| match of.plain() {
            Type::Text(..) | Type::Char(_) => Value::from(line).to_string(),
            _ => line.to_owned(),
        };
        (calling.notation == Notation::Literal && lines.len() == types.len())
            .then(|| Vec::from_iter(types.iter().zip(lines).map(literal)).join(", "))
    }
}

impl Oracle for Examples {
    fn respell(&self, typed: &str) -> Result<String, Refusal> {
        let oracle = &self.whole.oracle;
        oracle.respell(typed).or_else(|refusal| {
            // Cases that run together are known by their arguments, but any others can be tried.
            if self.whole.together.is_some() {
                let arguments = split_args(typed).map_or_else(|| vec![typed.into()], |it| it.0);
                return Ok(join_args(&arguments, ""));
            }
            let literal = self.literal_of_lines(typed);
            literal.and_then(|literal| oracle.respell(&literal).ok()).ok_or(refusal)
        })
    }

    fn answer(&self, input: &str, _: Stop) -> Result<Option<String>> {
        let is_same = |case: &Case| {
            exact::without_final_newline(case.input) == exact::without_final_newline(input)
        };
        Ok(self.cases.iter().find(is_same).map(|case| case.expected.to_owned()))
    }

    fn admit(&self, input: &str, stop: Stop) -> Result<Option<String>> {
        self.answer(input, stop)
    }

    fn generate(&self, _: u64, _: usize, _: Stop) -> Result<Generated> {
        Ok(Generated::default())
    }

    fn random(&self, _: u64, _: Range<u64>, _: Stop) -> Result<Suite> {
        Ok(Suite::default())
    }

    fn input_set(&self, _: Stop) -> Result<Option<InputSet>> {
        Ok(None)
    }

    fn enumerate(&self, _: Range<u64>, _: Stop) -> Result<Suite> {
        Ok(Suite::default())
    }

    fn batch_size(&self) -> Option<u64> {
        None
    }

    fn smaller<'a>(&'a self, _: &str, _: Stop<'a>) -> Candidates<'a> {
        Box::new(std::iter::empty())
    }
}
