//! Guesses the inputs of a challenge whose types lack bounds.
//!
//! A guess keeps each [`Relation`] that holds in all the examples, and leaves the sizes open. A
//! [`Growth`] then says how far past the examples those go.

mod bounds;
mod comparison;
mod place;
mod property;
mod relation;
#[cfg(test)]
mod tests;
mod texts;

use std::sync::Arc;

use bounds::is_open;
pub use bounds::{DefaultBounds, PRINTABLE, bounded};
pub use relation::Relation;

use crate::value::data::Value;
use crate::value::types::Takes;

/// The steps by which numbers grow. Each lies a little past a place where answers go wrong: 9, 99,
/// 255, 1,000, 10,000, 2¹⁶ and 2³². The last is still far below 2⁵³, so that a reference may take a
/// square root or a logarithm and be right.
const NUMBERS: [i64; 10] =
    [1, 9, 20, 120, 300, 1200, 12_000, 1_200_000, 12_000_000_000, 1_000_000_000_000];

/// The steps by which lengths grow: of one sequence, and of each side where they multiply.
const LENGTHS: [(usize, usize); 6] = [(1, 1), (4, 3), (12, 5), (40, 8), (120, 12), (300, 20)];

#[derive(Clone, Debug)]
pub struct Guess {
    stated: Takes,
    examples: Arc<[Vec<Value>]>,
    relations: Vec<Relation>,
}

/// How many steps the sizes of a guess have grown. At step 0 they are those of the examples.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Growth {
    /// For each argument.
    pub numbers: Vec<usize>,
    pub lengths: usize,
}

impl Growth {
    pub fn is_possible(&self) -> bool {
        self.lengths < LENGTHS.len() && self.numbers.iter().all(|&step| step < NUMBERS.len())
    }

    pub fn max(&self, other: &Self) -> Self {
        let numbers = self.numbers.iter().zip(&other.numbers).map(|(&own, &other)| own.max(other));
        Self { numbers: numbers.collect(), lengths: self.lengths.max(other.lengths) }
    }
}

impl Guess {
    pub fn is_needed(stated: &Takes) -> bool {
        stated.0.iter().any(is_open)
    }

    /// The guess from examples that fit the `stated` types.
    pub fn new(stated: &Takes, examples: &[Vec<Value>]) -> Self {
        let relations = Relation::all(stated, examples);
        Self { stated: stated.clone(), examples: examples.into(), relations }
    }

    /// What holds in all the examples, and so in every input of the guess.
    pub fn relations(&self) -> &[Relation] {
        &self.relations
    }

    /// The same guess, which no longer keeps `relation`.
    pub fn without(&self, relation: &Relation) -> Self {
        let relations = self.relations.iter().filter(|&kept| kept != relation).cloned().collect();
        Self { relations, ..self.clone() }
    }

    /// The sizes of the examples, or small ones if there are none.
    pub fn start(&self) -> Growth {
        let step = usize::from(self.examples.is_empty());
        Growth { numbers: vec![step; self.stated.0.len()], lengths: step }
    }

    pub fn furthest(&self) -> Growth {
        Growth { numbers: vec![NUMBERS.len() - 1; self.stated.0.len()], lengths: LENGTHS.len() - 1 }
    }

    /// The types with all their bounds, and with every relation that a type can state.
    pub fn takes(&self, growth: &Growth) -> Takes {
        let (length, side) = LENGTHS[growth.lengths];
        let (depth, (mut takes, _)) = (1 + growth.lengths.min(4), self.narrowed());
        // Each argument is bounded after those that it depends on, whose bounds it may need.
        for index in 0..takes.0.len() {
            let seen = Vec::from_iter(self.examples.iter().map(|input| &input[index]));
            let gap = self.relations.iter().filter_map(|it| it.gap_below_a_length(index)).max();
            let reach = gap.map_or(NUMBERS[growth.numbers[index]], |gap| length as i64 - gap);
            let defaults =
                DefaultBounds { reach, length, side, depth, ..DefaultBounds::FOR_RANDOM };
            takes.0[index] = bounded(&takes.0[index].widened(&takes.0[..index]), &seen, defaults);
        }
        takes
    }

    /// The relations that [`takes`](Self::takes) cannot state.
    pub fn unstated_relations(&self) -> Vec<&Relation> {
        self.narrowed().1.into_iter().filter(|relation| !relation.is_a_bound()).collect()
    }

    /// Makes an input that fits [`takes`](Self::takes) keep the other relations too, if it can.
    pub fn conform(&self, mut input: Vec<Value>) -> Option<Vec<Value>> {
        let mut is_mended = false;
        // Mending one relation may break an earlier one, as wrapping items around breaks their order.
        for _ in 0..2 {
            for relation in &self.relations {
                if !relation.holds(&input) {
                    relation.mend(&mut input);
                    is_mended = true;
                }
            }
            if !is_mended {
                break;
            }
        }
        self.stated.fit(input).ok().filter(|input| !is_mended || self.keeps(input))
    }

    pub fn keeps(&self, input: &[Value]) -> bool {
        self.relations.iter().all(|relation| relation.holds(input))
    }

    /// The stated types with the relations written into them, and those that could not be.
    fn narrowed(&self) -> (Takes, Vec<&Relation>) {
        let mut takes = self.stated.clone();
        let unstated = self.relations.iter().filter(|relation| {
            let before = takes.clone();
            relation.narrow(&mut takes);
            takes == before
        });
        let unstated = unstated.collect();
        (takes, unstated)
    }
}
