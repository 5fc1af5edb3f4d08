//! Seeded inputs, each of which can be made again from its seed and its number alone.

mod dependent;
mod dictionary;
mod member;
mod mending;
mod mutation;
mod numbers;
mod patterns;
mod sampler;
mod scale;
mod texts;
mod values;

use std::fmt;

use dependent::Dependent;
pub use dictionary::Dictionary;
pub(super) use mending::{keep_rule, mend_simply};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;
use sampler::{Aim, Sampler};
pub use scale::Scale;

use super::guess::{self, DefaultBounds};
use super::relations::Relations;
use crate::text::grouped;
use crate::value::data::Value;
use crate::value::types::{MAX_ITEMS, Takes, TypeCursor};

/// How many items an input may have, unless its bounds or its scale ask for more. Most inputs are
/// small, since small ones run quickly.
const USUAL_ITEMS: usize = 200;
const RARE_ITEMS: usize = 100_000;
const RARE_EVERY: u64 = 1000;

/// How often dependent arguments are started anew for one input, and for the first of all.
const ATTEMPTS: usize = 30;
const FIRST_ATTEMPTS: usize = 1000;

/// Makes inputs that fit their types, and favours edges: empty, single, all equal, sorted,
/// reversed, duplicates, the bounds and their neighbours, and near misses of the examples.
///
/// Where a bound is absent, numbers reach ±1,000, lengths 20, the sides of a grid 1 to 6, and text
/// is printable ASCII.
#[derive(Clone, Debug)]
pub struct Generator {
    takes: Takes,
    /// The types of `takes` with all their bounds.
    relations: Relations,
    dependent: Option<Dependent>,
    is_refined: bool,
    dictionary: Dictionary,
    examples: Vec<Vec<Value>>,
    simplest: Vec<Value>,
}

impl Generator {
    /// A generator for `takes`. Any of the `examples` that do not fit it are left out.
    pub fn new(takes: &Takes, examples: &[Vec<Value>]) -> Result<Self, NoInputs> {
        if takes.fewest_items() > MAX_ITEMS {
            return Err(NoInputs::TooLarge);
        }
        let mut bounded = takes.clone();
        // Each argument is bounded after those that it depends on, whose bounds it may need.
        for index in 0..bounded.0.len() {
            let of = bounded.0[index].widened(&bounded.0[..index]);
            bounded.0[index] = guess::bounded(&of, &[], DefaultBounds::FOR_RANDOM);
        }
        let relations = Relations::new(&bounded);
        let mut generator = Self {
            takes: takes.clone(),
            dependent: Dependent::new(&relations),
            relations,
            is_refined: *takes != takes.relaxed(),
            dictionary: Dictionary::EMPTY,
            examples: examples.iter().filter_map(|input| takes.fit(input.clone()).ok()).collect(),
            simplest: Vec::new(),
        };
        let mut sampler = Sampler::new(ChaCha8Rng::seed_from_u64(0), Aim::Simplest, USUAL_ITEMS);
        let simplest = generator.fresh(&mut sampler, FIRST_ATTEMPTS);
        let simplest = simplest.or_else(|| generator.examples.first().cloned());
        generator.simplest = simplest.ok_or(NoInputs::Empty)?;
        Ok(generator)
    }

    pub fn with_dictionary(self, dictionary: Dictionary) -> Self {
        Self { dictionary, ..self }
    }

    /// The input with this number, from 0. The first three are the simplest, the least and the
    /// greatest. Inputs may repeat.
    pub fn nth(&self, seed: u64, number: u64) -> Vec<Value> {
        self.draw(seed, number, None)
    }

    /// As [`Self::nth`], within a scale. Near misses of the examples keep their own sizes.
    pub fn nth_at(&self, seed: u64, number: u64, scale: Scale) -> Vec<Value> {
        self.draw(seed, number, Some(scale))
    }

    /// Another input that differs a little from `input`, which has to fit the types. It is none if
    /// no such input was found.
    pub fn vary(&self, seed: u64, number: u64, input: &[Value]) -> Option<Vec<Value>> {
        let mut sampler = self.sampler(seed, number, Aim::Varied, USUAL_ITEMS);
        let input = self.takes.fit(input.to_vec()).ok()?;
        (0..ATTEMPTS).find_map(|_| self.variation(&mut sampler, &input))
    }

    fn sampler(&self, seed: u64, number: u64, aim: Aim, items: usize) -> Sampler<'_> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(number);
        Sampler { dictionary: &self.dictionary, ..Sampler::new(random, aim, items) }
    }

    fn draw(&self, seed: u64, number: u64, scale: Option<Scale>) -> Vec<Value> {
        let usual = scale.map_or(0, |scale| scale.length.min(MAX_ITEMS) * 2).max(USUAL_ITEMS);
        let (aim, items) = match number {
            0 => return self.simplest.clone(),
            1 => (Aim::Least, usual),
            2 => (Aim::Most, usual.max(RARE_ITEMS)),
            _ if number.is_multiple_of(RARE_EVERY) => (Aim::Varied, usual.max(RARE_ITEMS)),
            _ => (Aim::Varied, usual),
        };
        let mut sampler = Sampler { scale, ..self.sampler(seed, number, aim, items) };
        let near_miss =
            sampler.one_in(4).then(|| (0..4).find_map(|_| self.near_miss(&mut sampler))).flatten();
        let input = near_miss.or_else(|| self.fresh(&mut sampler, ATTEMPTS));
        input.unwrap_or_else(|| self.simplest.clone())
    }

    fn fresh(&self, sampler: &mut Sampler, attempts: usize) -> Option<Vec<Value>> {
        match &self.dependent {
            Some(dependent) => dependent.draw(sampler, &self.relations, attempts),
            None => sampler.tuple(&self.relations.takes.0),
        }
    }

    fn near_miss(&self, sampler: &mut Sampler) -> Option<Vec<Value>> {
        let example = self.examples.choose(&mut sampler.random)?;
        self.variation(sampler, example)
    }

    fn variation(&self, sampler: &mut Sampler, original: &[Value]) -> Option<Vec<Value>> {
        let mut input = original.to_vec();
        let index = (0..input.len()).choose(&mut sampler.random)?;
        let of = self.relations.next_type(&input[..index]);
        mutation::mutate(sampler, TypeCursor::Of(&of), &mut input[index])?;
        if self.is_refined && self.takes.fit(input.clone()).is_err() {
            mending::mend_input(sampler, &self.relations, &mut input, index)?;
        }
        self.takes.fit(input).ok().filter(|input| input != original)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoInputs {
    Empty,
    /// Every input has over [`MAX_ITEMS`] items.
    TooLarge,
}

impl fmt::Display for NoInputs {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(
                formatter,
                "no input fits these types: their bounds contradict each other, or more items have \
                 to differ than there are values"
            ),
            Self::TooLarge => {
                write!(formatter, "every input has over {} items", grouped(MAX_ITEMS as u64))
            }
        }
    }
}

impl std::error::Error for NoInputs {}
