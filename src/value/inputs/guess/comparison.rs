//! How the numbers and the sizes of the arguments stand to each other in every example.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::collections::HashSet;
use std::fmt;

use super::bounds::is_open;
use super::place::Place;
use super::property::{items, length};
use crate::value::data::Value;
use crate::value::types::{Takes, Tie, Type};

/// How many examples it takes to show that numbers within an argument are bounded: by the size of
/// another argument, by another number, and by the size of their own argument. Small examples of
/// any challenge have small numbers.
const ENOUGH_INDICES: usize = 2;
const ENOUGH_VERTICES: usize = 3;
const ENOUGH_OWN_INDICES: usize = 5;

/// `high` is a measure of a whole argument, and `low` may be that of each number within one.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    low: Measure,
    order: Order,
    high: Measure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Order {
    Equal,
    OneBelow,
    Below,
    AtMost,
}

/// A number that each value at a place has.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Measure {
    place: Place,
    kind: MeasureKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum MeasureKind {
    Int,
    Float,
    Length,
    /// The columns of a grid.
    Width,
}

impl Comparison {
    /// For each pair of measures of two arguments, the narrowest comparison that always holds.
    pub fn of_arguments(stated: &Takes, a: usize, b: usize, examples: &[Vec<Value>]) -> Vec<Self> {
        let narrowest = |a: &Measure, b: &Measure| {
            let candidates = candidates(a, b, examples).into_iter();
            candidates
                .map(|(low, order, high)| Self { low: low.clone(), order, high: high.clone() })
                .find(|it| it.always_holds(examples))
        };
        let (firsts, seconds) =
            (Measure::all(stated, a, examples), Measure::all(stated, b, examples));
        firsts.iter().flat_map(|a| seconds.iter().filter_map(|b| narrowest(a, b))).collect()
    }

    /// What bounds the integers at `place`, as a list's length bounds the indices into it, and a
    /// graph's size the ends of its edges. Some example has to reach such a bound.
    pub fn of_items(stated: &Takes, place: &Place, examples: &[Vec<Value>]) -> Vec<Self> {
        let low = Measure { place: place.clone(), kind: MeasureKind::Int };
        let filled = examples.iter().filter(|input| !place.holds(input, &mut |_| false)).count();
        let narrowest = |high: Measure| {
            let bounded = |order| Self { low: low.clone(), order, high: high.clone() };
            let (order, reaching) =
                [(Order::Below, Order::OneBelow), (Order::AtMost, Order::Equal)]
                    .into_iter()
                    .find(|(order, _)| bounded(*order).always_holds(examples))?;
            let reaching = bounded(reaching);
            let reached = examples.iter().filter(|input| reaching.holds_for_some(input)).count();
            let is_shown = match high.kind {
                MeasureKind::Float => false,
                MeasureKind::Int => filled >= ENOUGH_VERTICES && reached * 2 >= filled,
                _ if high.place.argument != place.argument => filled >= ENOUGH_INDICES,
                _ => filled >= ENOUGH_OWN_INDICES && reached * 2 >= filled,
            };
            (is_shown && reached > 0).then(|| bounded(order))
        };
        let highs =
            (0..stated.0.len()).flat_map(|argument| Measure::all(stated, argument, examples));
        highs.filter(|_| low.is_natural(examples)).filter_map(narrowest).collect()
    }

    pub fn holds(&self, input: &[Value]) -> bool {
        let high = self.high.of_argument(input);
        self.low.place.holds(input, &mut |low| self.order.holds(&self.low.of(low), &high))
    }

    fn holds_for_some(&self, input: &[Value]) -> bool {
        let high = self.high.of_argument(input);
        !self.low.place.holds(input, &mut |low| !self.order.holds(&self.low.of(low), &high))
    }

    fn always_holds(&self, examples: &[Vec<Value>]) -> bool {
        examples.iter().all(|input| self.holds(input))
    }

    /// Wraps each item that is past its bound around to 1, since 0 may be ruled out. Items that differ
    /// go on differing if there is room.
    pub fn mend(&self, input: &mut [Value]) {
        let whole = |value: &Value| if let Value::Int(int) = value { int.to_i64() } else { None };
        let most =
            whole(&self.high.of_argument(input)).map(|high| high.saturating_sub(self.order.gap()));
        let Some(most) = most.filter(|&most| most >= 0 && !self.low.place.is_argument()) else {
            return;
        };
        let mut taken = HashSet::new();
        let differ = self.low.place.holds(input, &mut |item| taken.insert(whole(item)));
        let (has_room, taken) = (differ && taken.len() as i64 <= most, RefCell::new(taken));
        self.low.place.change_values(input, &|value| {
            if let Some(item) = whole(value).filter(|&item| item > most) {
                let mut wrapped =
                    (item - 1..).map(|it| it.checked_rem(most).map_or(0, |rest| rest + 1));
                *value = wrapped
                    .find(|&it| !has_room || taken.borrow_mut().insert(Some(it)))
                    .unwrap_or(0)
                    .into();
            }
        });
    }

    /// Whether it leaves this argument no choice.
    pub fn fixes(&self, argument: usize) -> bool {
        let is_own = |it: &Measure| it.place.argument == argument && !it.is_size();
        matches!(self.order, Order::Equal | Order::OneBelow)
            && (is_own(&self.low) || is_own(&self.high))
    }

    /// If this argument is a number that a length bounds, how far below that length it stays.
    pub fn gap_below_a_length(&self, argument: usize) -> Option<i64> {
        let own = Measure { place: Place::of_argument(argument), kind: MeasureKind::Int };
        (self.low == own && self.high.is_size()).then_some(self.order.gap())
    }

    /// Makes a bound of the later argument depend on the earlier one, if that end is still free.
    pub fn narrow(&self, takes: &mut Takes) {
        let Self { low, order, high } = self;
        let is_high_later = high.place.argument > low.place.argument;
        let (earlier, later) = if is_high_later { (low, high) } else { (high, low) };
        let argument = earlier.place.argument;
        let can_be_named = earlier.place.is_argument() && earlier.kind != MeasureKind::Width;
        if !can_be_named || argument == later.place.argument {
            return;
        }
        let gap = if later.kind == MeasureKind::Float { 0 } else { order.gap() };
        let end = Tie {
            argument,
            name: char::from(b'a' + argument as u8).to_string(),
            is_length: earlier.is_size(),
            offset: if is_high_later { gap } else { -gap }.into(),
        };
        let is_exact = matches!(order, Order::Equal | Order::OneBelow);
        let before = takes.clone();
        later.place.change_type(takes, &|of| {
            later.tied(of, &end, [is_high_later || is_exact, !is_high_later || is_exact])
        });
        if *takes != before {
            takes.0[argument] = takes.0[argument].clone().refine(|it| it.name = Some(end.name));
        }
    }
}

/// The comparisons that two measures may be in, the narrowest first.
fn candidates<'a>(
    a: &'a Measure,
    b: &'a Measure,
    examples: &[Vec<Value>],
) -> Vec<(&'a Measure, Order, &'a Measure)> {
    use Order::{AtMost, Below, Equal, OneBelow};
    let differ = examples.iter().any(|input| a.of_argument(input) != b.of_argument(input));
    let varies = examples.iter().any(|input| a.of_argument(input) != a.of_argument(&examples[0]));
    let as_index = |index, size| {
        vec![
            (index, Equal, size),
            (index, Below, size),
            (index, AtMost, size),
            (size, OneBelow, index),
        ]
    };
    let mut candidates = match () {
        _ if a.is_size() && b.is_size() => vec![(a, Equal, b), (a, OneBelow, b), (b, OneBelow, a)],
        _ if a.kind == b.kind && differ => {
            vec![(a, Below, b), (b, Below, a), (a, AtMost, b), (b, AtMost, a)]
        }
        _ if a.is_natural(examples) && b.is_size() => as_index(a, b),
        _ if b.is_natural(examples) && a.is_size() => as_index(b, a),
        _ => Vec::new(),
    };
    // Any two fixed sizes are some distance apart.
    candidates.retain(|(_, order, _)| varies || *order != OneBelow);
    candidates
}

impl Order {
    fn holds(self, low: &Value, high: &Value) -> bool {
        match (self, low.total_cmp(high)) {
            (Self::OneBelow, _) => {
                matches!(low, Value::Int(low) if Value::Int(low + &1.into()) == *high)
            }
            (Self::Equal | Self::AtMost, Ordering::Equal) => true,
            (Self::Below | Self::AtMost, Ordering::Less) => true,
            _ => false,
        }
    }

    /// The least distance between two integers in this order.
    fn gap(self) -> i64 {
        matches!(self, Self::OneBelow | Self::Below).into()
    }
}

impl Measure {
    fn all(takes: &Takes, argument: usize, examples: &[Vec<Value>]) -> Vec<Self> {
        let kinds: &[MeasureKind] = match takes.0[argument].base() {
            Type::Int(_) => &[MeasureKind::Int],
            Type::Float(_) => &[MeasureKind::Float],
            Type::Grid { .. } => &[MeasureKind::Length, MeasureKind::Width],
            of if of.length().is_some() => &[MeasureKind::Length],
            _ => &[],
        };
        // The width of a list of pairs says nothing of any other number.
        let is_of_pairs = |it: &Self| {
            it.kind == MeasureKind::Width
                && examples
                    .iter()
                    .all(|input| [0.into(), 2.into()].contains(&it.of_argument(input)))
        };
        let all = kinds.iter().map(|&kind| Self { place: Place::of_argument(argument), kind });
        all.filter(|it| !is_of_pairs(it)).collect()
    }

    fn is_size(&self) -> bool {
        matches!(self.kind, MeasureKind::Length | MeasureKind::Width)
    }

    /// Whether it is an integer that no example has below zero.
    fn is_natural(&self, examples: &[Vec<Value>]) -> bool {
        let mut is_natural = |value: &Value| value.total_cmp(&0.into()).is_ge();
        self.kind == MeasureKind::Int
            && examples.iter().all(|input| self.place.holds(input, &mut is_natural))
    }

    fn of(&self, value: &Value) -> Value {
        match self.kind {
            MeasureKind::Width => Value::from(items(value).first().map_or(0, length) as i64),
            _ => value.measure(),
        }
    }

    fn of_argument(&self, input: &[Value]) -> Value {
        self.of(&input[self.place.argument])
    }

    /// `of` with `end` as the least and the most of this measure, as far as each is `wanted`.
    fn tied(&self, of: Type, end: &Tie, wanted: [bool; 2]) -> Type {
        let is_width = self.kind == MeasureKind::Width;
        let is_free_grid = matches!(of.base(), Type::Grid { .. }) && of.rule().is_none();
        // A tie replaces an end, which must not be one that the challenge has stated.
        let is_stated = of.measures().map_or(!is_open(&of), |it| it.most.is_some());
        if is_stated || (is_width && !is_free_grid) {
            return of;
        }
        of.refine(|refinement| {
            let ties = if is_width { &mut refinement.column_ties } else { &mut refinement.ties };
            for (own, is_wanted) in [&mut ties.least, &mut ties.most].into_iter().zip(wanted) {
                *own = own.take().or(is_wanted.then(|| end.clone()));
            }
        })
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let measure = match self.kind {
            MeasureKind::Int | MeasureKind::Float => "",
            MeasureKind::Length => "the length of ",
            MeasureKind::Width => "the width of ",
        };
        write!(formatter, "{measure}{}", self.place)
    }
}

/// `argument 2 is below the length of argument 1`
impl fmt::Display for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let order = match self.order {
            Order::Equal => "equals",
            Order::OneBelow => "is one below",
            Order::Below => "is below",
            Order::AtMost => "is at most",
        };
        write!(formatter, "{} {order} {}", self.low, self.high)
    }
}
