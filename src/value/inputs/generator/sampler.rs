//! Draws random values of a type that has all its bounds, and favours edge cases.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::dictionary::Dictionary;
use super::scale::Scale;
use super::{numbers, sequences, texts};
use crate::value::data::Value;
use crate::value::types::{Rule, Type};

/// Which values to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Simplest,
    /// The least numbers, in the shortest sequences that are not empty.
    Least,
    /// The greatest numbers, in the longest sequences.
    Most,
    Varied,
}

/// The state of drawing one input. A draw returns none if its type has no values.
pub struct Sampler<'a> {
    pub random: ChaCha8Rng,
    pub aim: Aim,
    pub scale: Option<Scale>,
    pub dictionary: &'a Dictionary,
    /// How many more items the input may have; after that, sequences are as short as their bounds
    /// allow.
    pub items_left: usize,
    /// The integers and lengths drawn so far. Later draws often repeat them, because faults hide
    /// where they coincide, as when an index equals a length.
    pub numbers: Vec<i64>,
    pub last_length: usize,
    pub last_character: char,
}

impl Sampler<'_> {
    pub fn new(random: ChaCha8Rng, aim: Aim, items_left: usize) -> Self {
        static NO_WORDS: Dictionary = Dictionary::EMPTY;
        Self {
            random,
            aim,
            scale: None,
            dictionary: &NO_WORDS,
            items_left,
            numbers: Vec::new(),
            last_length: 0,
            last_character: ' ',
        }
    }

    pub fn one_in(&mut self, times: u32) -> bool {
        self.aim == Aim::Varied && self.random.random_ratio(1, times)
    }

    /// One of `entries`, once in so many `times`.
    pub fn now_and_then<'e, T>(&mut self, times: u32, entries: &'e [T]) -> Option<&'e T> {
        (!entries.is_empty() && self.one_in(times)).then(|| entries.choose(&mut self.random))?
    }

    pub fn index(&mut self, count: usize) -> usize {
        match self.aim {
            Aim::Simplest | Aim::Least => 0,
            Aim::Most => count.saturating_sub(1),
            Aim::Varied => self.random.random_range(0..count.max(1)),
        }
    }

    pub fn spend(&mut self, items: usize) {
        self.items_left = self.items_left.saturating_sub(items);
    }

    pub fn value(&mut self, of: &Type) -> Option<Value> {
        self.spend(1);
        Some(match of {
            Type::Int(bounds) => Value::Int(numbers::integer(self, bounds)?),
            Type::Float(bounds) => Value::Float(numbers::float(self, *bounds)?),
            Type::Bool => Value::Bool(self.index(2) == 1),
            Type::OneOf(choices) => choices.get(self.index(choices.len()))?.clone(),
            Type::Char(alphabet) => texts::character(self, alphabet.as_ref()?).into(),
            Type::Text(alphabet, length) => {
                Value::Text(texts::text(self, alphabet.as_ref()?, *length)?)
            }
            Type::List(item, length) | Type::Bag(item, length) => {
                Value::List(sequences::list(self, item, *length)?)
            }
            Type::Set(item, length) => Value::List(sequences::set(self, item, *length)?),
            Type::Map(entry, length) => Value::Map(sequences::map(self, entry, *length)?),
            Type::Grid { cell, rows, columns } => {
                Value::List(sequences::grid(self, cell, *rows, *columns)?)
            }
            Type::Nested { leaf, length, depth }
                if depth.least == 0 && (self.index(8) == 0 || length.is_empty()) =>
            {
                self.value(leaf)?
            }
            Type::Nested { leaf, length, depth } => {
                sequences::nested(self, leaf, *length, depth.most?)?
            }
            Type::Tuple(types) => Value::List(self.tuple(types)?),
            Type::Option(_) if self.index(5) == 0 => Value::None,
            Type::Option(inner) => self.value(inner).unwrap_or(Value::None),
            Type::Refined(base, refinement) => match &refinement.rule {
                Some(rule) => self.under_rule(base, rule)?,
                None => self.value(base)?,
            },
        })
    }

    fn under_rule(&mut self, base: &Type, rule: &Rule) -> Option<Value> {
        let size = base.length()?;
        Some(match (rule, base) {
            (Rule::Square, _) => Value::List(sequences::square(self, base.parts().first()?, size)?),
            (Rule::Permutation { first }, _) => {
                Value::List(sequences::permutation(self, first, size)?)
            }
            (Rule::Arranged { .. }, Type::Text(alphabet, _)) => {
                let characters = Type::List(Type::Char(alphabet.clone()).into(), size);
                Value::joined(self.under_rule(&characters, rule)?.as_list()?)
            }
            (&Rule::Arranged { sorted, distinct }, _) => {
                let draw = if distinct { sequences::set } else { sequences::list };
                let mut items = draw(self, base.parts().first()?, size)?;
                if sorted {
                    items.sort_by(Value::total_cmp);
                }
                Value::List(items)
            }
            (Rule::Matches(_) | Rule::Balanced(_), _) => {
                Value::Text(texts::spelled(self, rule.automaton()?, size)?)
            }
        })
    }

    pub fn tuple(&mut self, types: &[Type]) -> Option<Vec<Value>> {
        let mut values: Vec<Value> = Vec::with_capacity(types.len());
        for (index, of) in types.iter().enumerate() {
            let twin = self
                .one_in(12)
                .then(|| types[..index].iter().rposition(|earlier| earlier == of))
                .flatten();
            values.push(twin.map(|twin| values[twin].clone()).or_else(|| self.value(of))?);
        }
        Some(values)
    }
}
