//! The state of drawing one input.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::dictionary::Dictionary;
use super::scale::Scale;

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
}
