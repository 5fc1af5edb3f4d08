//! The values of a bounded type, each with a number. Stored proofs depend on this order, so it
//! never changes.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::counting::{self, Span};
use super::grid_sizes::GridSizes;
use super::unranking::{self, Binomials};
use crate::value::convert::item_type;
use crate::value::data::Value;
use crate::value::int::Int;
use crate::value::types::{Alphabet, Bounds, Size, Type};

/// What keeps a type from being counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    NoLeast,
    NoMost,
    NoAlphabet,
    NoLength,
    NoRows,
    NoColumns,
    NoDepth,
    Float,
    /// The count has over 10,000 digits.
    Vast,
}

#[derive(Clone, Debug)]
pub struct Space {
    pub count: BigUint,
    /// The count, or `u64::MAX` if it is larger.
    pub size: u64,
    order: Order,
}

#[derive(Clone, Debug)]
enum Order {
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
    /// All of one space, and then all of another.
    Either(Box<Space>, Box<Space>),
}

impl Space {
    pub fn of(of: &Type) -> Result<Self, Obstacle> {
        let letters = |alphabet: &Option<Alphabet>| alphabet.clone().ok_or(Obstacle::NoAlphabet);
        match of {
            Type::Int(bounds) => Self::integers(bounds),
            Type::Refined(..) => Err(Obstacle::Vast),
            Type::Float(_) => Err(Obstacle::Float),
            Type::Bool => Self::listed(vec![false.into(), true.into()]),
            Type::OneOf(choices) => Self::listed(choices.clone()),
            Type::Char(alphabet) => letters(alphabet)
                .and_then(|all| Self::new(Some(all.count().into()), Order::Characters(all))),
            Type::Text(alphabet, length) => {
                let (alphabet, span) = (letters(alphabet)?, span(*length, Obstacle::NoLength)?);
                Self::new(
                    counting::lists(&alphabet.count().into(), span),
                    Order::Texts { alphabet, shortest: span.0 },
                )
            }
            Type::List(item, length) => Self::lists(Self::of(item)?, *length),
            Type::Set(item, length) => Self::combinations(Self::of(item)?, *length, false),
            Type::Bag(item, length) => Self::combinations(Self::of(item)?, *length, true),
            Type::Map(entry, length) => {
                Self::maps(Self::of(item_type(entry, 0))?, Self::of(item_type(entry, 1))?, *length)
            }
            Type::Grid { cell, rows, columns } => {
                let (cell, rows, columns) = (
                    Self::of(cell)?,
                    span(*rows, Obstacle::NoRows)?,
                    span(*columns, Obstacle::NoColumns)?,
                );
                let count = counting::grids(&cell.count, rows, columns);
                Self::new(
                    count,
                    Order::Grids {
                        grid_sizes: GridSizes::new(cell.size, rows, columns),
                        cell: cell.into(),
                    },
                )
            }
            Type::Nested { leaf, length, depth } => {
                let leaf = Self::of(leaf)?;
                let mut lists = Self::lists(leaf.clone(), *length)?;
                for _ in 1..span(*depth, Obstacle::NoDepth)?.1 {
                    lists = Self::lists(Self::either(leaf.clone(), lists)?, *length)?;
                }
                if depth.least == 0 { Self::either(leaf, lists) } else { Ok(lists) }
            }
            Type::Tuple(items) => {
                Self::tuples(items.iter().map(Self::of).collect::<Result<_, _>>()?)
            }
            Type::Option(inner) => Self::either(Self::listed(vec![Value::None])?, Self::of(inner)?),
        }
    }

    fn new(count: Option<BigUint>, order: Order) -> Result<Self, Obstacle> {
        let count = count.and_then(counting::within_reach).ok_or(Obstacle::Vast)?;
        Ok(Self { size: count.to_u64().unwrap_or(u64::MAX), count, order })
    }

    fn listed(values: Vec<Value>) -> Result<Self, Obstacle> {
        Self::new(Some(values.len().into()), Order::Listed(values))
    }

    fn integers(bounds: &Bounds<Int>) -> Result<Self, Obstacle> {
        let most = bounds.most.as_ref().ok_or(Obstacle::NoMost)?;
        let least = bounds.least.as_ref().ok_or(Obstacle::NoLeast)?;
        let origin = bounds.nearest(Int::ZERO);
        let (below, above) = (&origin - least, most - &origin);
        let pairs = (&below).min(&above).to_i64().unwrap_or(i64::MAX) as u64;
        Self::new(
            (&(most - least) + &Int::ONE).to_big().to_biguint(),
            Order::Integers { origin, pairs, rising: above > below },
        )
    }

    fn lists(item: Self, length: Size) -> Result<Self, Obstacle> {
        let count = counting::lists(&item.count, span(length, Obstacle::NoLength)?);
        Self::new(count, Order::Lists { item: item.into(), shortest: length.least })
    }

    fn combinations(item: Self, length: Size, repeats: bool) -> Result<Self, Obstacle> {
        let (shortest, longest) = span(length, Obstacle::NoLength)?;
        let count =
            if repeats { counting::bags } else { counting::sets }(&item.count, (shortest, longest));
        let binomials = Binomials::new(item.size.saturating_add(longest as u64), longest);
        Self::new(count, Order::Combinations { item: item.into(), shortest, repeats, binomials })
    }

    fn maps(key: Self, value: Self, length: Size) -> Result<Self, Obstacle> {
        let (shortest, longest) = span(length, Obstacle::NoLength)?;
        let count = counting::maps(&key.count, &value.count, (shortest, longest));
        let binomials = Binomials::new(key.size, longest);
        Self::new(count, Order::Maps { key: key.into(), value: value.into(), shortest, binomials })
    }

    fn tuples(items: Vec<Self>) -> Result<Self, Obstacle> {
        let count = product(&items);
        Self::new(
            count,
            Order::Tuples { sizes: items.iter().map(|item| item.size).collect(), items },
        )
    }

    fn either(first: Self, second: Self) -> Result<Self, Obstacle> {
        Self::new(Some(&first.count + &second.count), Order::Either(first.into(), second.into()))
    }

    /// All the values in order, or none if they are too many to number.
    pub fn into_values(self) -> impl Iterator<Item = Value> {
        (0..self.count.to_u64().unwrap_or(0)).map(move |number| {
            let mut value = Value::None;
            self.fill(number, &mut value);
            value
        })
    }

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
                let rows = resized_list(value, rows).iter_mut();
                rows.rfold(number, |number, row| cell.fill_all(number, resized_list(row, columns)));
            }
            Order::Tuples { items, sizes } => {
                let values = resized_list(value, items.len());
                unranking::tuple(number, sizes, |place, digit| {
                    items[place].fill(digit, &mut values[place])
                });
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

    /// The map with this number, among those from these keys to `values`.
    fn map(
        &self,
        values: &Self,
        mut number: u64,
        mut length: usize,
        binomials: &Binomials,
    ) -> Value {
        let count = |length: usize| {
            binomials
                .get(self.size, length)
                .saturating_mul(values.size.saturating_pow(length as u32))
        };
        while let Some(rest) = number.checked_sub(count(length)) {
            (number, length) = (rest, length + 1);
        }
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
        mut number: u64,
        mut length: usize,
        repeats: bool,
        binomials: &Binomials,
        value: &mut Value,
    ) {
        // Adding each item's index to it turns a sorted bag into a set, so both are numbered alike.
        let raised = |place: usize| if repeats { place as u64 } else { 0 };
        let from = |length: usize| self.size.saturating_add(raised(length.saturating_sub(1)));
        while let Some(rest) = number.checked_sub(binomials.get(from(length), length)) {
            (number, length) = (rest, length + 1);
        }
        let values = resized_list(value, length);
        binomials.combination(number, from(length), length, |place, digit| {
            self.fill(digit - raised(place), &mut values[place])
        });
    }
}

/// How many ways there are to take one value from each space.
pub fn product(spaces: &[Space]) -> Option<BigUint> {
    spaces
        .iter()
        .try_fold(1_u8.into(), |count: BigUint, space| counting::within_reach(count * &space.count))
}

fn span(size: Size, absent: Obstacle) -> Result<Span, Obstacle> {
    Ok((size.least, size.most.ok_or(absent)?))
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
