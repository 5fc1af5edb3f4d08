//! Counts the inputs of bounded types, and gives each its number.

mod blocks;
mod construction;
mod counting;
mod grid_sizes;
mod smoothness;
mod space;
mod spellings;
mod sums;
mod uncountable;
mod unranking;

use std::ops::Range;

use blocks::Blocks;
use num_traits::ToPrimitive;
use space::Space;
pub use uncountable::Uncountable;

use crate::value::data::Value;
use crate::value::types::{MAX_ITEMS, Takes, Type};

/// Every input exactly once, by a number that never changes between releases.
///
/// The simplest come first: shorter before longer, small magnitudes before large, and characters
/// and choices as they are written. Several arguments grow together. A set, a bag or a map
/// comes in one order only. Where bounds depend on earlier arguments, the inputs come in the order
/// of those arguments' numbers and lengths first.
#[derive(Clone, Debug)]
pub struct Enumeration {
    blocks: Blocks,
    count: u64,
}

impl Enumeration {
    pub fn new(takes: &Takes) -> Result<Self, Uncountable> {
        let (count, blocks) = Blocks::count(takes)?;
        let count = count.to_u64().ok_or(Uncountable::TooMany(count))?;
        if count == 0 {
            Err(Uncountable::Empty)
        } else if takes.fewest_items() > MAX_ITEMS {
            Err(Uncountable::TooLarge)
        } else {
            Ok(Self { blocks, count })
        }
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// Visits the inputs that have these numbers. Each reuses the memory of the one before.
    pub fn for_each(&self, numbers: Range<u64>, mut visit: impl FnMut(&[Value])) {
        let mut input = Vec::new();
        self.blocks.for_each(numbers.start..numbers.end.min(self.count), |spaces, numbers| {
            let sizes = Vec::from_iter(spaces.iter().map(|space| space.size));
            let mut held = vec![None; sizes.len()];
            input.resize(sizes.len(), Value::None);
            for number in numbers {
                unranking::tuple(number, &sizes, |place, digit| match held[place].replace(digit) {
                    Some(held) if held == digit => {}
                    Some(held) if held + 1 == digit => {
                        spaces[place].advance(digit, &mut input[place])
                    }
                    _ => spaces[place].fill(digit, &mut input[place]),
                });
                visit(&input);
            }
        });
    }
}

/// All the values of a type in order, or none if they are too many to number.
pub(super) fn values_in_order(of: &Type) -> impl Iterator<Item = Value> + use<> {
    Space::of(of).into_iter().flat_map(|space| {
        (0..space.count.to_u64().unwrap_or(0)).map(move |number| {
            let mut value = Value::None;
            space.fill(number, &mut value);
            value
        })
    })
}
