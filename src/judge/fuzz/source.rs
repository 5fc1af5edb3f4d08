//! One supply of inputs for a search, and how large its batches are.

use std::ops::Range;
use std::sync::Arc;

use super::extent::Extent;
use super::ladder::Rung;
use crate::error::{Error, Result};
use crate::suite::Suite;
use crate::value::{Arguments, Dictionary, Enumeration, Generator, Guess, Scale, Takes, Value};

/// How many neighbouring inputs a walk takes at once, since the next input is quicker to make than
/// any other.
const BLOCK: u64 = 8;

/// A scale that holds all of any guess. Under it each number of digits is as likely as the next, and
/// sequences get as long as their bounds allow.
const WHOLE_GUESS: Scale = Scale { bits: 62, length: 300 };

pub struct Source {
    pub supply: Supply,
    /// Its size of input, if the bounds are a guess.
    pub rung: Option<Rung>,
    /// The number of its next input.
    pub next: u64,
    /// How many inputs a batch draws, and how many batches it has in a round.
    pub size: u64,
    pub batches: u64,
    /// The share of the last round's draws that became cases.
    pub usefulness: f64,
    /// Whether it has had a batch that showed how its size of input fares.
    pub is_tried: bool,
    /// Whether that batch was too slow, or ran into a limit.
    pub has_stalled: bool,
    pub is_retired: bool,
    /// The sizes at which the entry ran into a limit.
    pub ceilings: Vec<Extent>,
    /// Whether a walk through the same inputs was looked for.
    pub has_walk: bool,
}

pub enum Supply {
    Listed(Suite),
    /// A built-in puzzle, or a challenge's generator or enumerator.
    Oracle,
    Random(Arc<Domain>),
    /// Every input once, for when random ones are mostly repeats.
    Walk(Arc<Domain>, Enumeration),
}

/// The inputs within some bounds.
pub struct Domain {
    pub takes: Takes,
    generator: Generator,
    guess: Option<Guess>,
}

/// Inputs with rare answers, and how many draws make one variation of them.
#[derive(Default)]
pub struct Rarities {
    pub inputs: Vec<Vec<Value>>,
    pub varied_every: u64,
}

impl Source {
    pub fn new(supply: Supply, rung: Option<Rung>, size: u64) -> Self {
        Self {
            supply,
            rung,
            next: 0,
            size,
            batches: 1,
            usefulness: 1.0,
            is_tried: false,
            has_stalled: false,
            is_retired: false,
            ceilings: Vec::new(),
            has_walk: false,
        }
    }

    pub fn listed(cases: Suite) -> Self {
        let size = cases.len() as u64;
        Self::new(Supply::Listed(cases), None, size)
    }

    pub fn is_walk(&self) -> bool {
        matches!(self.supply, Supply::Walk(..))
    }

    /// Whether its inputs are a guess that is larger than the examples.
    pub fn is_grown(&self) -> bool {
        self.rung.as_ref().is_some_and(|rung| !rung.is_start())
    }

    pub fn domain(&self) -> Option<&Arc<Domain>> {
        match &self.supply {
            Supply::Random(domain) | Supply::Walk(domain, _) => Some(domain),
            Supply::Listed(_) | Supply::Oracle => None,
        }
    }

    /// Skips the inputs that are as large as this one. At the size of the examples, where nothing
    /// cuts a slow batch short, only what is no larger than a listed case is left.
    pub fn add_ceiling(&mut self, input: &str) {
        self.ceilings.push(if self.is_grown() { Extent::of(input) } else { Extent::default() });
    }

    pub fn is_exhausted(&self) -> bool {
        match &self.supply {
            Supply::Listed(_) => self.next > 0,
            Supply::Walk(_, all) => self.next / BLOCK >= all.count().div_ceil(BLOCK),
            Supply::Oracle | Supply::Random(_) => false,
        }
    }

    /// A source that goes through all the inputs of this one, if they can be counted.
    pub fn walk(&self) -> Option<Self> {
        let Supply::Random(domain) = &self.supply else { return None };
        let supply = Supply::Walk(domain.clone(), Enumeration::new(&domain.takes).ok()?);
        let (batches, ceilings) = (self.batches, self.ceilings.clone());
        let walk = Self::new(supply, self.rung.clone(), self.size.max(BLOCK));
        Some(Self { batches, ceilings, is_tried: true, has_walk: true, ..walk })
    }
}

impl Domain {
    /// `takes` has all its bounds. Where those come from a `guess`, inputs keep its relations.
    pub fn new(
        takes: Takes,
        guess: Option<Guess>,
        examples: &[Vec<Value>],
        dictionary: &Dictionary,
    ) -> Result<Self> {
        let generator = Generator::new(&takes, examples).map_err(Error::new)?;
        Ok(Self { generator: generator.with_dictionary(dictionary.clone()), takes, guess })
    }

    /// The random inputs with these numbers, less any that break a relation.
    pub fn draw<'a>(
        &'a self,
        seed: u64,
        numbers: Range<u64>,
        rarities: &'a Rarities,
    ) -> impl Iterator<Item = Vec<Value>> + 'a {
        numbers.filter_map(move |number| {
            let varied =
                rarities.pick(number).and_then(|rare| self.generator.vary(seed, number, rare));
            self.conform(varied.unwrap_or_else(|| match self.guess {
                Some(_) => self.generator.nth_at(seed, number, WHOLE_GUESS),
                None => self.generator.nth(seed, number),
            }))
        })
    }

    /// The inputs with these numbers, in an order that soon visits every part of `all`.
    pub fn walk(&self, all: &Enumeration, seed: u64, numbers: Range<u64>) -> Vec<String> {
        let blocks = all.count().div_ceil(BLOCK).max(1);
        let golden = (blocks as f64 * 0.618) as u64;
        let stride = (golden..).find(|&stride| gcd(stride, blocks) == 1).unwrap_or(1);
        let mut inputs = Vec::new();
        for step in numbers.start / BLOCK..blocks.min(numbers.end / BLOCK) {
            let block =
                (u128::from(step) * u128::from(stride) + u128::from(seed)) % u128::from(blocks);
            let first = block as u64 * BLOCK;
            all.for_each(first..first.saturating_add(BLOCK), |input| match &self.guess {
                Some(_) => {
                    inputs.extend(self.conform(input.to_vec()).map(|it| Arguments(&it).literal()))
                }
                None => inputs.push(Arguments(input).literal()),
            });
        }
        inputs
    }

    fn conform(&self, input: Vec<Value>) -> Option<Vec<Value>> {
        match &self.guess {
            Some(guess) => guess.conform(input),
            None => Some(input),
        }
    }
}

impl Rarities {
    /// The input that the draw with this number varies, if it does.
    fn pick(&self, number: u64) -> Option<&[Value]> {
        let turn = number.checked_div(self.varied_every)?.checked_rem(self.inputs.len() as u64)?;
        let is_varied = number % self.varied_every == 1;
        is_varied.then(|| &self.inputs[turn as usize][..])
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
