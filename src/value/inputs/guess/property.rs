//! What may hold for all the values that the examples have at one place.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::HashSet;
use std::fmt;

use super::texts;
use crate::value::data::Value;
use crate::value::int::Int;
use crate::value::types::{Alphabet, Bounds, Brackets, Pattern, Rule, Size, Type};

/// How many values it takes to show that numbers are bits, or that they are digits. Small examples
/// of any challenge have small numbers.
const ENOUGH_BITS: usize = 4;
const ENOUGH_DIGITS: usize = 20;

/// How many examples it takes to show that a length is fixed, and how many pairs do.
const ENOUGH_OF_ONE_LENGTH: usize = 4;

/// How many steps it takes to show that lists fall, or that the texts or lists within them rise.
const ENOUGH_FALLS: usize = 5;

/// How many examples it takes to show that a list has at least two items, and that the texts or
/// the lists within one differ.
const ENOUGH_LISTS: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    AtLeast(i64),
    AtMost(i64),
    /// With the number that is nearest zero in the guess.
    NotZero(Value),
    LeastLength(usize),
    Length(usize),
    Square,
    /// All the items of one list have one length.
    Rectangular,
    /// With the least item.
    Permutation(i64),
    Sorted,
    Falling,
    Distinct,
    Characters(Alphabet),
    Matches(Pattern),
    /// The brackets match, whatever lies between them.
    Balanced(Brackets),
}

impl Property {
    /// What holds for all the values `seen` in so many `examples`, and is not stated by their type.
    pub fn all(of: &Type, seen: &[&Value], examples: usize) -> Vec<Self> {
        let is_tied = of.refinement().is_some_and(|it| it.all_ties().next().is_some());
        let mut candidates = match of.base() {
            _ if is_tied => Vec::new(),
            Type::Int(given) => of_numbers(given.as_ref().map(drop), seen, true),
            Type::Float(given) => of_numbers(given.map(drop), seen, false),
            _ if of.length() == Some(Size::ANY) && !seen.is_empty() => {
                of_lengths(of, seen, examples)
            }
            _ => Vec::new(),
        };
        let (alphabet, rule) = texts::spelling(of, seen).unzip();
        // The alphabet comes first, because it decides whether a type can state the rule.
        candidates.splice(0..0, alphabet.map(Self::Characters));
        match rule.flatten() {
            Some(Rule::Matches(pattern)) => candidates.push(Self::Matches(pattern)),
            Some(Rule::Balanced(brackets)) => candidates.push(Self::Balanced(brackets)),
            _ if of.rule().is_none() => candidates.extend(of_arrangement(of, seen)),
            _ => {}
        }
        candidates.retain(|property| seen.iter().all(|value| property.holds(value)));
        candidates
    }

    pub fn holds(&self, value: &Value) -> bool {
        let compared = |number: i64| value.total_cmp(&number.into());
        let text = || value.as_text().unwrap_or_default();
        match self {
            Self::AtLeast(least) => compared(*least).is_ge(),
            Self::AtMost(most) => compared(*most).is_le(),
            Self::NotZero(_) => compared(0).is_ne(),
            Self::LeastLength(least) => length(value) >= *least,
            Self::Length(fixed) => length(value) == *fixed,
            Self::Square => items(value).iter().all(|row| length(row) == length(value)),
            Self::Rectangular => items(value).is_sorted_by(|a, b| length(a) == length(b)),
            Self::Permutation(first) => {
                sorted(value).into_iter().zip(*first..).all(|(item, own)| item == Value::from(own))
            }
            Self::Sorted => items(value).is_sorted_by(|a, b| a.total_cmp(b).is_le()),
            Self::Falling => items(value).is_sorted_by(|a, b| a.total_cmp(b).is_ge()),
            Self::Distinct => sorted(value).is_sorted_by(|a, b| a != b),
            Self::Characters(alphabet) => text().chars().all(|it| alphabet.position(it).is_some()),
            Self::Matches(pattern) => pattern.mismatch(text()).is_none(),
            Self::Balanced(brackets) => texts::first_unmatched(brackets, text()).is_none(),
        }
    }

    /// `of` with this property written into it, or unchanged if no type can state that.
    pub fn narrow(&self, of: Type) -> Type {
        let is_grid = matches!(of.base(), Type::Grid { .. });
        let is_free = of.rule().is_none() && !is_grid;
        let (is_sorted, is_distinct) = (*self == Self::Sorted, *self == Self::Distinct);
        match (self, of.base()) {
            (Self::AtLeast(least), _) => with_end(of, Ordering::Less, &Value::from(*least)),
            (Self::AtMost(most), _) => with_end(of, Ordering::Greater, &Value::from(*most)),
            (Self::NotZero(end), _) => with_end(of, Value::from(0).total_cmp(end), end),
            (Self::LeastLength(least), _) => of.with_measures(Size::new(*least, None).bounds()),
            (Self::Length(fixed), _) => of.with_measures(Size::between(*fixed, *fixed).bounds()),
            (Self::Square, _) if is_grid => of.with_rule(Rule::Square),
            (Self::Permutation(first), _) => {
                of.with_rule(Rule::Permutation { first: (*first).into() })
            }
            (Self::Sorted | Self::Distinct, _) if is_free => {
                of.with_rule(Rule::Arranged { sorted: is_sorted, distinct: is_distinct })
            }
            (Self::Distinct, _) if of.rule() == Some(&Rule::SORTED) => {
                of.with_rule(Rule::Arranged { sorted: true, distinct: true })
            }
            (Self::Characters(alphabet), Type::Char(_)) => {
                rebased(&of, Type::Char(Some(alphabet.clone())))
            }
            (Self::Characters(alphabet), Type::Text(_, length)) => {
                rebased(&of, Type::Text(Some(alphabet.clone()), *length))
            }
            (Self::Matches(pattern), _) => of.with_rule(Rule::Matches(pattern.clone())),
            (Self::Balanced(brackets), Type::Text(alphabet, _))
                if alphabet.as_ref().map(Alphabet::count)
                    == brackets.alphabet().as_ref().map(Alphabet::count) =>
            {
                of.with_rule(Rule::Balanced(brackets.clone()))
            }
            _ => of,
        }
    }

    /// Gives a value one of the properties that no type states, and that chance seldom brings.
    pub fn mend(&self, value: &mut Value) {
        match (self, value) {
            (Self::Sorted, Value::List(items)) => items.sort_by(Value::total_cmp),
            (Self::Falling, Value::List(items)) => items.sort_by(|a, b| b.total_cmp(a)),
            (Self::Distinct, Value::List(items)) => {
                let mut taken = HashSet::new();
                items.retain(|item| taken.insert(item.to_string()));
            }
            (Self::Rectangular | Self::Square, Value::List(rows)) => {
                let mut width = rows.iter().map(length).min().unwrap_or(0);
                if *self == Self::Square {
                    width = width.min(rows.len());
                    rows.truncate(width);
                }
                for row in rows {
                    match row {
                        Value::Text(text) => *text = text.chars().take(width).collect(),
                        Value::List(cells) => cells.truncate(width),
                        _ => {}
                    }
                }
            }
            (Self::Balanced(brackets), Value::Text(text)) => {
                while let Some(offset) = texts::first_unmatched(brackets, text) {
                    text.remove(offset);
                }
            }
            _ => {}
        }
    }
}

/// The candidates for numbers. `stated` has the ends that their type has.
fn of_numbers(stated: Bounds<()>, seen: &[&Value], are_whole: bool) -> Vec<Property> {
    let floats = || seen.iter().filter_map(|value| value.as_f64());
    let (least, most) = (floats().fold(f64::MAX, f64::min), floats().fold(f64::MIN, f64::max));
    let beside_zero = |nearest: f64| match are_whole {
        true => Property::NotZero(Value::from(nearest.signum() as i64)),
        false => Property::NotZero(Value::Float(nearest.clamp(-2.0, 2.0) / 2.0)),
    };
    let mut candidates = Vec::new();
    if stated.least.is_none() && least >= 0.0 && (stated.most.is_none() || !seen.is_empty()) {
        candidates.push(Property::AtLeast(0));
        candidates.extend((least > 0.0 && !seen.is_empty()).then(|| beside_zero(least)));
    }
    if stated.most.is_some() || seen.is_empty() {
        return candidates;
    } else if most <= 0.0 && least < 0.0 {
        candidates.push(Property::AtMost(0));
        candidates.extend((most < 0.0).then(|| beside_zero(most)));
    } else if most <= 1.0 && least >= -1.0 && least < most && seen.len() >= ENOUGH_BITS {
        candidates.push(Property::AtMost(1));
        candidates.extend((least < 0.0 && stated.least.is_none()).then_some(Property::AtLeast(-1)));
    } else if (least, most) == (0.0, 9.0) && are_whole && seen.len() >= ENOUGH_DIGITS {
        candidates.push(Property::AtMost(9));
    }
    candidates
}

fn of_lengths(of: &Type, seen: &[&Value], examples: usize) -> Vec<Property> {
    let first = length(seen[0]);
    let evidence = if first == 2 { seen.len() } else { examples };
    let is_fixed = first > 1
        && evidence >= ENOUGH_OF_ONE_LENGTH
        && seen.iter().all(|value| length(value) == first);
    let needs_a_pair = matches!(of.base(), Type::List(..))
        && examples >= ENOUGH_LISTS
        && !is_fixed
        && seen.iter().any(|value| length(value) == 2);
    let candidates = [
        (true, Property::LeastLength(1)),
        (needs_a_pair, Property::LeastLength(2)),
        (is_fixed, Property::Length(first)),
    ];
    shown(candidates)
}

/// The candidates for how items go together, as far as some example could have refuted them.
fn of_arrangement(of: &Type, seen: &[&Value]) -> Vec<Property> {
    let all = |property: Property| seen.iter().all(|value| property.holds(value));
    let changes = |value: &&Value| items(value).windows(2).filter(|it| it[0] != it[1]).count();
    let changes: usize = seen.iter().map(changes).sum();
    let item = of.parts().first().map(Type::base);
    let is_ordered = matches!(item, None | Some(Type::Int(_) | Type::Float(_) | Type::Char(_)));
    match of.base() {
        _ if seen.iter().all(|value| length(value) < 2) => Vec::new(),
        Type::Grid { .. } if all(Property::Square) => vec![Property::Square],
        Type::List(..) | Type::Text(..) if is_ordered => {
            // Examples often count from 1 to n without meaning a permutation.
            let may_permute = item == Some(&Type::INT) && !all(Property::Sorted);
            let first = [0, 1].into_iter().find(|&first| all(Property::Permutation(first)));
            if let Some(first) = first.filter(|_| may_permute) {
                return vec![Property::Permutation(first)];
            }
            let falls = changes >= ENOUGH_FALLS && item.is_some();
            shown([
                (changes > 0, Property::Sorted),
                (falls, Property::Falling),
                (true, Property::Distinct),
            ])
        }
        Type::List(..) | Type::Grid { .. } => {
            let has_rows = matches!(item, Some(Type::Text(..) | Type::List(..)));
            let is_square = has_rows && all(Property::Square);
            let long = seen.iter().filter(|value| length(value) > 1).count();
            shown([
                (is_square, Property::Square),
                (has_rows && !is_square, Property::Rectangular),
                (changes >= ENOUGH_FALLS, Property::Sorted),
                (long >= ENOUGH_LISTS, Property::Distinct),
            ])
        }
        _ => Vec::new(),
    }
}

fn shown(candidates: impl IntoIterator<Item = (bool, Property)>) -> Vec<Property> {
    candidates.into_iter().filter_map(|(is_shown, it)| is_shown.then_some(it)).collect()
}

/// A number's type with another lower end, for `Less`, or another upper end.
fn with_end(of: Type, side: Ordering, end: &Value) -> Type {
    fn moved<T>(bounds: Bounds<T>, side: Ordering, end: Option<T>) -> Bounds<T> {
        if side.is_lt() { Bounds { least: end, ..bounds } } else { Bounds { most: end, ..bounds } }
    }
    let float = end.as_f64();
    match of.base().clone() {
        Type::Int(bounds) => of.with_measures(moved(bounds, side, float.and_then(Int::from_f64))),
        Type::Float(bounds) => rebased(&of, Type::Float(moved(bounds, side, float))),
        _ => of,
    }
}

/// `base` with the refinement that `of` has.
fn rebased(of: &Type, base: Type) -> Type {
    Type::refined(base, of.refinement().cloned().unwrap_or_default())
}

pub fn length(value: &Value) -> usize {
    value.as_text().map_or(value.as_items().map_or(0, <[Value]>::len), |text| text.chars().count())
}

/// The items of a list, or the characters of a text.
pub fn items(value: &Value) -> Cow<'_, [Value]> {
    match value {
        Value::Text(text) => Value::characters(text).into(),
        _ => value.as_items().unwrap_or_default().into(),
    }
}

fn sorted(value: &Value) -> Vec<Value> {
    let mut items = items(value).into_owned();
    items.sort_by(Value::total_cmp);
    items
}

/// The words follow a place, as in `argument 1 is sorted`.
impl fmt::Display for Property {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtLeast(least) => write!(formatter, "is at least {least}"),
            Self::AtMost(most) => write!(formatter, "is at most {most}"),
            Self::NotZero(_) => write!(formatter, "is not 0"),
            Self::LeastLength(1) => write!(formatter, "is not empty"),
            Self::LeastLength(least) => write!(formatter, "has at least {least} items"),
            Self::Length(fixed) => write!(formatter, "has the length {fixed}"),
            Self::Square => write!(formatter, "is square"),
            Self::Rectangular => write!(formatter, "has items of one length"),
            Self::Permutation(first) => write!(formatter, "is a permutation from {first}"),
            Self::Sorted => write!(formatter, "is sorted"),
            Self::Falling => write!(formatter, "is sorted from the largest down"),
            Self::Distinct => write!(formatter, "has distinct items"),
            Self::Characters(alphabet) => write!(formatter, "has only the characters {alphabet}"),
            Self::Matches(pattern) => write!(formatter, "matches {pattern}"),
            Self::Balanced(brackets) => write!(formatter, "is balanced in {brackets}"),
        }
    }
}
