//! The values of a bounded type, each with a number. Stored proofs depend on this order, so it
//! never changes.

use num_bigint::BigUint;

use super::grid_sizes::GridSizes;
use super::spellings::Spellings;
use super::unranking::{self, Binomials, shorter_first};
use crate::value::data::Value;
use crate::value::int::Int;
use crate::value::types::Alphabet;

#[derive(Clone, Debug)]
pub struct Space {
    pub count: BigUint,
    /// The count, or `u64::MAX` if it is larger.
    pub size: u64,
    pub order: Order,
    /// Roughly how long the count took, where that of a range of integers takes 1.
    pub work: u64,
}

#[derive(Clone, Debug)]
pub enum Order {
    Listed(Vec<Value>),
    /// From the integer nearest zero: 0, 1, -1, 2, -2 for so many pairs, and then onward in one
    /// direction.
    Integers {
        origin: Int,
        pairs: u64,
        rising: bool,
    },
    Characters(Alphabet),
    /// Shorter texts come first, and those of one length are in dictionary order. Lists have the
    /// same order.
    Texts {
        alphabet: Alphabet,
        shortest: usize,
    },
    Lists {
        item: Box<Space>,
        shortest: usize,
    },
    /// Sets, or bags if items may repeat. Shorter first, each with its items in their own order.
    Combinations {
        item: Box<Space>,
        shortest: usize,
        repeats: bool,
        binomials: Binomials,
    },
    /// Shorter first, then in the order of their sets of keys, and then in that of their values.
    Maps {
        key: Box<Space>,
        value: Box<Space>,
        shortest: usize,
        binomials: Binomials,
    },
    Grids {
        cell: Box<Space>,
        grid_sizes: GridSizes,
    },
    Tuples {
        items: Vec<Space>,
        sizes: Vec<u64>,
    },
    /// Lists without repeats. Shorter first, and then in dictionary order.
    Arrangements {
        item: Box<Space>,
        shortest: usize,
    },
    /// Shorter first, and then in dictionary order.
    Permutations {
        first: Int,
        shortest: usize,
    },
    /// Smaller first, and then as grids.
    Squares {
        cell: Box<Space>,
        smallest: usize,
    },
    Spellings(Spellings),
    /// The lists of another space, each with its items sorted.
    Sorted(Box<Space>),
    /// The lists of characters of another space, each as a text.
    Joined(Box<Space>),
    /// All of one space, and then all of another.
    Either(Box<Space>, Box<Space>),
}

impl Order {
    /// The [work](Space::work) that the parts of this order took.
    pub fn work(&self) -> u64 {
        match self {
            Self::Integers { .. }
            | Self::Characters(_)
            | Self::Texts { .. }
            | Self::Permutations { .. } => 0,
            Self::Listed(values) => values.len() as u64 / 8,
            Self::Spellings(spellings) => spellings.work / 8,
            Self::Lists { item: part, .. }
            | Self::Combinations { item: part, .. }
            | Self::Arrangements { item: part, .. }
            | Self::Grids { cell: part, .. }
            | Self::Squares { cell: part, .. }
            | Self::Sorted(part)
            | Self::Joined(part) => part.work,
            Self::Maps { key: first, value: second, .. } | Self::Either(first, second) => {
                first.work + second.work
            }
            Self::Tuples { items, .. } => items.iter().map(|item| item.work).sum(),
        }
    }
}

impl Space {
    /// Makes `value` the one with this number, reusing its memory. The number is below the count,
    /// which fits 64 bits.
    pub fn fill(&self, number: u64, value: &mut Value) {
        match &self.order {
            Order::Listed(values) => value.clone_from(&values[number as usize]),
            Order::Integers { origin, pairs, rising } => {
                *value = Value::Int(integer(number, origin, *pairs, *rising))
            }
            Order::Characters(alphabet) => emptied_text(value).push(alphabet.nth(number as usize)),
            Order::Texts { alphabet, shortest } => {
                let (text, base) = (emptied_text(value), alphabet.count() as u64);
                let (length, number, mut weight) = length_of(number, base, *shortest);
                for _ in 0..length {
                    weight /= base;
                    text.push(alphabet.nth((number / weight % base) as usize));
                }
            }
            Order::Lists { item, shortest } => {
                let (length, number, _) = length_of(number, item.size, *shortest);
                item.fill_all(number, resized_list(value, length));
            }
            Order::Combinations { item, shortest, repeats, binomials } => {
                item.fill_combination(number, *shortest, *repeats, binomials, value);
            }
            Order::Maps { key, value: values, shortest, binomials } => {
                *value = key.map(values, number, *shortest, binomials);
            }
            Order::Grids { cell, grid_sizes } => {
                let (rows, columns, number) = grid_sizes.find(number);
                cell.fill_grid(number, rows, columns, value);
            }
            Order::Tuples { items, sizes } => {
                let values = resized_list(value, items.len());
                unranking::tuple(number, sizes, |place, digit| {
                    items[place].fill(digit, &mut values[place])
                });
            }
            Order::Arrangements { item, shortest } => {
                let (length, number) = shorter_first(number, *shortest, |length| {
                    unranking::arrangements(item.size, length)
                });
                let digits = unranking::arrangement(number, item.size, length);
                let values = resized_list(value, length);
                digits.into_iter().zip(values).for_each(|(digit, value)| item.fill(digit, value));
            }
            Order::Permutations { first, shortest } => {
                let (length, number) = shorter_first(number, *shortest, |length| {
                    unranking::arrangements(length as u64, length)
                });
                let digits = unranking::arrangement(number, length as u64, length);
                for (digit, value) in digits.into_iter().zip(resized_list(value, length)) {
                    *value = Value::Int(first + &Int::from_u64(digit));
                }
            }
            Order::Squares { cell, smallest } => {
                let squares = |side: usize| cell.size.saturating_pow(side.pow(2).min(64) as u32);
                let (side, number) = shorter_first(number, *smallest, squares);
                cell.fill_grid(number, side, side, value);
            }
            Order::Spellings(spellings) => *value = Value::Text(spellings.nth(number)),
            Order::Sorted(lists) => {
                lists.fill(number, value);
                value.as_list_mut().into_iter().for_each(|items| items.sort_by(Value::total_cmp));
            }
            Order::Joined(lists) => {
                lists.fill(number, value);
                *value = Value::joined(value.as_list().unwrap_or_default());
            }
            Order::Either(first, _) if number < first.size => first.fill(number, value),
            Order::Either(first, second) => second.fill(number - first.size, value),
        }
    }

    /// As [`Self::fill`], for a value that holds the number before, most of which stays as it is.
    pub fn advance(&self, number: u64, value: &mut Value) {
        let advanced = match (&self.order, &mut *value) {
            (Order::Lists { item, shortest }, Value::List(items)) => {
                item.advance_all(length_of(number, item.size, *shortest).1, items.iter_mut())
            }
            (Order::Grids { cell, grid_sizes }, Value::List(rows)) => cell.advance_all(
                grid_sizes.find(number).2,
                rows.iter_mut().filter_map(Value::as_list_mut).flatten(),
            ),
            _ => false,
        };
        if !advanced {
            self.fill(number, value);
        }
    }

    /// Steps `values` on by one, as an odometer does. Returns false for the number 0, at which the
    /// length or the size changes.
    fn advance_all<'a>(
        &self,
        mut number: u64,
        values: impl DoubleEndedIterator<Item = &'a mut Value>,
    ) -> bool {
        for value in values.rev() {
            match number % self.size {
                0 => self.fill(0, value),
                digit => {
                    self.advance(digit, value);
                    return true;
                }
            }
            number /= self.size;
        }
        false
    }

    /// Fills `values` from the last digits of `number`, and returns what is left of `number`.
    fn fill_all(&self, number: u64, values: &mut [Value]) -> u64 {
        values.iter_mut().rfold(number, |number, value| {
            self.fill(number % self.size, value);
            number / self.size
        })
    }

    fn fill_grid(&self, number: u64, rows: usize, columns: usize, value: &mut Value) {
        let rows = resized_list(value, rows).iter_mut();
        rows.rfold(number, |number, row| self.fill_all(number, resized_list(row, columns)));
    }

    /// The map with this number, among those from these keys to `values`.
    fn map(&self, values: &Self, number: u64, shortest: usize, binomials: &Binomials) -> Value {
        let count = |length: usize| {
            binomials
                .get(self.size, length)
                .saturating_mul(values.size.saturating_pow(length as u32))
        };
        let (length, number) = shorter_first(number, shortest, count);
        let (mut keys, mut chosen) = (vec![Value::None; length], vec![Value::None; length]);
        let number = values.fill_all(number, &mut chosen);
        binomials.combination(number, self.size, length, |place, digit| {
            self.fill(digit, &mut keys[place])
        });
        Value::Map(
            keys.into_iter().zip(chosen).map(|(key, value)| Value::entry(key, value)).collect(),
        )
    }

    fn fill_combination(
        &self,
        number: u64,
        shortest: usize,
        repeats: bool,
        binomials: &Binomials,
        value: &mut Value,
    ) {
        // Adding each item's index to it turns a sorted bag into a set, so both are numbered alike.
        let raised = |place: usize| if repeats { place as u64 } else { 0 };
        let from = |length: usize| self.size.saturating_add(raised(length.saturating_sub(1)));
        let (length, number) =
            shorter_first(number, shortest, |length| binomials.get(from(length), length));
        let values = resized_list(value, length);
        binomials.combination(number, from(length), length, |place, digit| {
            self.fill(digit - raised(place), &mut values[place])
        });
    }
}

fn integer(number: u64, origin: &Int, pairs: u64, rising: bool) -> Int {
    let (distance, rising) = if number <= 2 * pairs {
        (number.div_ceil(2), number % 2 == 1)
    } else {
        (number - pairs, rising)
    };
    if rising { origin + &Int::from_u64(distance) } else { origin - &Int::from_u64(distance) }
}

/// The length of the list with this number, its number among the lists of that length, and how many
/// of those there are.
fn length_of(mut number: u64, base: u64, mut length: usize) -> (usize, u64, u64) {
    let mut as_long = base.saturating_pow(length as u32);
    while number >= as_long {
        (number, length, as_long) = (number - as_long, length + 1, as_long.saturating_mul(base));
    }
    (length, number, as_long)
}

fn emptied_text(value: &mut Value) -> &mut String {
    match value {
        Value::Text(text) => {
            text.clear();
            text
        }
        _ => {
            *value = Value::Text(String::new());
            emptied_text(value)
        }
    }
}

fn resized_list(value: &mut Value, length: usize) -> &mut [Value] {
    match value {
        Value::List(items) => {
            items.resize(length, Value::None);
            items
        }
        _ => {
            *value = Value::List(Vec::new());
            resized_list(value, length)
        }
    }
}
