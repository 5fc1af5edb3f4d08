//! The inputs on which a rewrite is held to the original.
//!
//! A rewrite may rely on the bounds that a challenge states, but not on the range of its examples.
//! So where it states none, inputs go as far as their types allow.

use std::collections::HashSet;

use super::variations::{Variation, Variations};
use crate::challenge::{Challenge, default_suite};
use crate::error::Result;
use crate::judge::Request;
use crate::value::{Alphabet, Arguments, Generator, Guess, Int, Size, Takes, Type};

/// How many inputs of one kind are drawn.
const DRAWS: u64 = 1000;
/// How many are drawn if one of the challenge's programs has to make or validate each.
const COSTLY_DRAWS: u64 = 120;
/// How many listed cases are varied.
const EXAMPLES: usize = 200;
/// The most bytes that an input may have.
const LONGEST_INPUT: usize = 1 << 16;

/// The bounds for what a type leaves open.
struct Reach {
    number: i64,
    length: usize,
    alphabet: &'static str,
}

/// Several sizes are tried, because small values often coincide or hit an edge, and an entry may be
/// too slow for large ones.
const REACHES: [Reach; 4] = [
    Reach { number: 9, length: 4, alphabet: "abA01 " },
    Reach { number: 300, length: 12, alphabet: " -~" },
    Reach { number: i32::MAX as i64, length: 6, alphabet: "a-cZ7 \t\néÉß٣€\u{2003}" },
    Reach { number: i64::MAX, length: 40, alphabet: "a-z " },
];

/// Where inputs come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The challenge's bounds, its generator or its enumerator.
    Challenge,
    Types,
    Examples,
}

pub struct Inputs {
    pub origin: Origin,
    /// The inputs, grouped by how they were made. Each is valid, is in canonical form, and occurs
    /// once.
    pub kinds: Vec<Vec<String>>,
}

impl Inputs {
    /// Whether any input that fits the types and the validator is the challenge's.
    pub fn may_vary(challenge: &Challenge) -> bool {
        let rules = &challenge.rules;
        rules.takes.is_some() && rules.generator.is_none() && rules.enumerator.is_none()
    }

    /// Draws the inputs. The literals in `source` are among them, since its behaviour may change
    /// there.
    pub fn draw(challenge: &Challenge, source: &str, request: Request) -> Result<Self> {
        let (Request { seed, jobs, stop, .. }, oracle) = (request, &challenge.oracle);
        let is_costly = challenge.rules.generator.is_some() || challenge.rules.validator.is_some();
        let count = if is_costly { COSTLY_DRAWS } else { DRAWS };
        let defined = oracle.defined_inputs(seed, count, stop)?;
        let is_defined = defined.is_some();
        let is_all = oracle.input_set(stop)?.is_some_and(|set| set.count <= count);
        if let Some(inputs) = defined.filter(|_| is_all || !Self::may_vary(challenge)) {
            return Ok(Self { origin: Origin::Challenge, kinds: distinct(vec![inputs], &[]) });
        }
        let suite = default_suite(challenge, seed, jobs, stop)?;
        let examples = Vec::from_iter(suite.cases.iter().take(EXAMPLES).map(|case| case.input));
        let variations = Variations::new(&examples, source);
        let varied = |how| (0..DRAWS).map(|number| variations.nth(how, seed, number)).collect();
        let (origin, mut kinds) = match &challenge.rules.takes {
            Some(takes) => {
                let mut kinds = typed(takes, &examples, seed);
                let fitting =
                    |input: String| Some(Arguments(&takes.read(&input).ok()?).to_string());
                let near = [Variation::SmallNumbers, Variation::Insertions].map(varied);
                kinds.extend(near.map(|it: Vec<_>| it.into_iter().filter_map(fitting).collect()));
                (if is_defined { Origin::Challenge } else { Origin::Types }, kinds)
            }
            None => (Origin::Examples, Variation::ALL.map(varied).into()),
        };
        for inputs in &mut kinds {
            *inputs = inputs.iter().filter_map(|input| oracle.respell(input).ok()).collect();
            inputs.truncate(count as usize);
        }
        let valid = distinct(kinds, &examples).into_iter().map(|it| oracle.narrow(it, stop));
        Ok(Self { origin, kinds: valid.collect::<Result<_>>()? })
    }
}

fn distinct(mut kinds: Vec<Vec<String>>, known: &[&str]) -> Vec<Vec<String>> {
    let mut seen: HashSet<String> = known.iter().map(|&input| input.to_owned()).collect();
    for inputs in &mut kinds {
        inputs.retain(|it| it.len() <= LONGEST_INPUT && !it.contains('\0'));
        inputs.retain(|input| seen.insert(input.clone()));
    }
    kinds
}

/// Inputs like the examples, and then those of each reach.
fn typed(takes: &Takes, examples: &[&str], seed: u64) -> Vec<Vec<String>> {
    let examples = Vec::from_iter(examples.iter().filter_map(|input| takes.read(input).ok()));
    let reaching = |reach: &Reach| Takes(takes.0.iter().map(|of| reach.bound(of)).collect());
    let guess = Guess::new(takes, &examples);
    let all = [guess.takes(&guess.start())].into_iter().chain(REACHES.iter().map(reaching));
    let generators = all.filter_map(|takes| Generator::new(&takes, &examples).ok());
    let literals = |generator: Generator| {
        (0..DRAWS).map(|number| Arguments(&generator.nth(seed, number)).to_string()).collect()
    };
    generators.map(literals).collect()
}

impl Reach {
    fn bound(&self, of: &Type) -> Type {
        let inner = |of: &Type| Box::new(self.bound(of));
        let size =
            |given: &Size| Size { most: given.most.or(Some(given.least + self.length)), ..*given };
        let letters = |given: &Option<Alphabet>| given.clone().or(Alphabet::new(self.alphabet));
        match of {
            Type::Int(given) => {
                let (origin, reach) = (given.nearest(Int::ZERO), Int::from(self.number));
                Type::Int(given.or(&origin - &reach, &origin + &reach))
            }
            Type::Float(given) => {
                let (origin, reach) = (given.nearest(0.0), self.number as f64);
                Type::Float(given.or(origin - reach, origin + reach))
            }
            Type::Bool | Type::OneOf(_) => of.clone(),
            Type::Char(given) => Type::Char(letters(given)),
            Type::Text(given, length) => Type::Text(letters(given), size(length)),
            Type::List(item, length) => Type::List(inner(item), size(length)),
            Type::Set(item, length) => Type::Set(inner(item), size(length)),
            Type::Bag(item, length) => Type::Bag(inner(item), size(length)),
            Type::Map(entry, length) => Type::Map(inner(entry), size(length)),
            // A grid's sides multiply, as do a nested list's, so those keep the generator's own
            // bounds.
            &Type::Grid { ref cell, rows, columns } => {
                Type::Grid { cell: inner(cell), rows, columns }
            }
            &Type::Nested { ref leaf, length, depth } => {
                Type::Nested { leaf: inner(leaf), length, depth }
            }
            Type::Tuple(items) => Type::Tuple(items.iter().map(|item| self.bound(item)).collect()),
            Type::Option(item) => Type::Option(inner(item)),
            Type::Refined(base, refinement) => {
                Type::refined(self.bound(base), (**refinement).clone())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inputs_pass_the_examples_but_not_the_bounds_that_are_given() {
        let takes: Takes = "list(int), int(1..)".parse().unwrap();
        let inputs = typed(&takes, &["[1, 2], 3"], 1).concat();
        assert!(inputs.iter().all(|input| takes.read(input).is_ok()));
        for start in ["[], ", "[-3", "[0", "[2147483647"] {
            assert!(inputs.iter().any(|input| input.starts_with(start)), "{start}");
        }
    }
}
