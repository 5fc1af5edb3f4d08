//! Counting the lists, sets, bags, maps and grids of some items. A count is none if it is too large
//! to be worth working out.

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

/// A count that is given up has more digits than this.
pub const MOST_DIGITS: u64 = 10_000;
const MOST_BITS: u64 = MOST_DIGITS * 10 / 3;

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
    /// Counting would take too long.
    Laborious,
}

/// The least and the most, both included.
pub type Span = (usize, usize);

pub fn within_reach(count: BigUint) -> Option<BigUint> {
    (count.bits() <= MOST_BITS).then_some(count)
}

fn power(base: &BigUint, exponent: usize) -> Option<BigUint> {
    let fewest_bits = base.bits().saturating_sub(1).saturating_mul(exponent as u64);
    (fewest_bits <= MOST_BITS).then(|| base.pow(exponent as u32)).and_then(within_reach)
}

fn binomial(from: &BigUint, chosen: &BigUint) -> Option<BigUint> {
    if chosen > from {
        return Some(BigUint::ZERO);
    }
    let steps = chosen.min(&(from - chosen)).to_u64()?;
    (0..steps)
        .try_fold(BigUint::one(), |ways, step| within_reach(ways * (from - step) / (step + 1)))
}

pub fn lists(items: &BigUint, (least, most): Span) -> Option<BigUint> {
    match items.to_u8() {
        _ if least > most => Some(BigUint::ZERO),
        Some(0) => Some(u8::from(least == 0).into()),
        Some(1) => Some((most - least + 1).into()),
        _ => within_reach((power(items, most)? * items - power(items, least)?) / (items - 1_u8)),
    }
}

/// A set is a map whose keys have only one value to choose from.
pub fn sets(items: &BigUint, lengths: Span) -> Option<BigUint> {
    maps(items, &BigUint::one(), lengths)
}

pub fn maps(keys: &BigUint, values: &BigUint, (least, most): Span) -> Option<BigUint> {
    let mut ways = binomial(keys, &least.into())? * power(values, least)?;
    let mut total = BigUint::ZERO;
    for length in least..=most {
        if ways.is_zero() {
            break;
        }
        total = within_reach(total + &ways)?;
        ways = ways * (keys - length) / (length + 1) * values;
    }
    Some(total)
}

/// The sum, over some lengths, of a product that gains the `factor` of each length up to its own.
fn products((least, most): Span, factor: impl Fn(usize) -> Option<BigUint>) -> Option<BigUint> {
    let (mut ways, mut total) = (BigUint::one(), BigUint::from(u8::from(least == 0)));
    for length in 1..=most {
        ways = within_reach(ways * factor(length)?)?;
        if ways.is_zero() {
            break;
        } else if length >= least {
            total += &ways;
        }
    }
    Some(total)
}

/// The lists without repeats.
pub fn arrangements(items: &BigUint, lengths: Span) -> Option<BigUint> {
    if BigUint::from(lengths.0) > *items {
        return Some(BigUint::ZERO);
    }
    products(lengths, |length| Some(items + 1_u8 - length))
}

pub fn permutations(lengths: Span) -> Option<BigUint> {
    products(lengths, |length| Some(length.into()))
}

pub fn squares(cells: &BigUint, sides: Span) -> Option<BigUint> {
    match cells.bits() <= 1 {
        true => lists(cells, sides),
        false => products(sides, |side| power(cells, 2 * side - 1)),
    }
}

pub fn bags(items: &BigUint, (least, most): Span) -> Option<BigUint> {
    let up_to = |length: usize| binomial(&(items + length), &length.into());
    Some(up_to(most)? - least.checked_sub(1).map_or(Some(BigUint::ZERO), up_to)?)
}

/// There is only one grid with no rows, whatever the bounds on its columns.
pub fn grids(cells: &BigUint, rows: Span, (least, most): Span) -> Option<BigUint> {
    let empty = BigUint::from(u8::from(rows.0 == 0));
    let rows = (rows.0.max(1), rows.1);
    let heights = lists(&BigUint::one(), rows)?;
    if heights.is_zero() || cells.bits() <= 1 {
        return Some(empty + heights * lists(cells, (least, most))?);
    }
    // The widest come first, so that a count that is too large is given up at once.
    (least..=most)
        .rev()
        .try_fold(empty, |total, width| within_reach(total + lists(&power(cells, width)?, rows)?))
}
