//! What holds in every example: for one place, or between two arguments.

use std::fmt;

use super::bounds::is_open;
use super::place::Place;
use super::property::{Property, items, length};
use crate::value::data::Value;
use crate::value::types::{Takes, Tie, Type};

/// How many examples it takes to show that one argument is always among the items of another.
const ENOUGH_MEMBERS: usize = 3;

/// The most arguments that are compared with each other, since the pairs grow with their square.
const MOST_COMPARED: usize = 26;

#[derive(Clone, Debug, PartialEq)]
pub enum Relation {
    Of(Place, Property),
    Compared(Measure, Comparison, Measure),
    /// The first argument is an item of the second.
    Member(usize, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Below,
    AtMost,
}

/// A number that an argument has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measure {
    argument: usize,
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

impl Relation {
    /// Every relation that holds in all the examples, where the `stated` types leave room for it.
    pub fn all(stated: &Takes, examples: &[Vec<Value>]) -> Vec<Self> {
        let mut relations = Vec::new();
        for (place, of) in Place::all(stated).into_iter().filter(|(_, of)| is_open(of)) {
            let mut seen = Vec::new();
            for input in examples {
                place.holds(input, &mut |value| {
                    seen.push(value);
                    true
                });
            }
            let properties = Property::all(&of, &seen, examples.len());
            relations.extend(properties.into_iter().map(|it| Self::Of(place.clone(), it)));
        }
        // Whoever has named an argument has said how the arguments depend on each other.
        let is_named = |of: &Type| of.refinement().is_some_and(|it| it.name.is_some());
        if !examples.is_empty() && stated.0.len() <= MOST_COMPARED && !stated.0.iter().any(is_named)
        {
            relations.extend(Self::between_arguments(stated, examples));
        }
        relations
    }

    fn between_arguments(stated: &Takes, examples: &[Vec<Value>]) -> Vec<Self> {
        let holds = |relation: &Self| examples.iter().all(|input| relation.holds(input));
        let mut relations = Vec::new();
        // The nearest earlier argument comes first, and so is the one that a bound names.
        let pairs = (0..stated.0.len()).flat_map(|b| (0..b).rev().map(move |a| (a, b)));
        for (a, b) in pairs.filter(|&(a, b)| is_open(&stated.0[a]) || is_open(&stated.0[b])) {
            for first in Measure::all(stated, a) {
                for second in Measure::all(stated, b) {
                    relations.extend(Self::comparisons(first, second, examples).find(holds));
                }
            }
            let members = [(a, b), (b, a)].into_iter().filter(|_| examples.len() >= ENOUGH_MEMBERS);
            relations.extend(members.map(|(item, list)| Self::Member(item, list)).find(holds));
        }
        relations
    }

    /// The comparisons that two measures may be in, the narrowest first.
    fn comparisons(a: Measure, b: Measure, examples: &[Vec<Value>]) -> impl Iterator<Item = Self> {
        use Comparison::{AtMost, Below, Equal};
        let may_index = |index: Measure, size: Measure| {
            let is_natural = |input: &Vec<Value>| Property::AtLeast(0).holds(&index.of(input));
            index.kind == MeasureKind::Int && size.is_size() && examples.iter().all(is_natural)
        };
        let differ = examples.iter().any(|input| a.of(input) != b.of(input));
        let candidates = match () {
            _ if a.is_size() && b.is_size() => vec![(a, Equal, b)],
            _ if a.kind == b.kind && differ => vec![(a, AtMost, b), (b, AtMost, a)],
            _ if may_index(a, b) => vec![(a, Equal, b), (a, Below, b), (a, AtMost, b)],
            _ if may_index(b, a) => vec![(b, Equal, a), (b, Below, a), (b, AtMost, a)],
            _ => Vec::new(),
        };
        candidates.into_iter().map(|(low, comparison, high)| Self::Compared(low, comparison, high))
    }

    pub fn holds(&self, input: &[Value]) -> bool {
        match self {
            Self::Of(place, property) => place.holds(input, &mut |value| property.holds(value)),
            Self::Compared(low, comparison, high) => {
                let order = low.of(input).total_cmp(&high.of(input));
                match comparison {
                    Comparison::Equal => order.is_eq(),
                    Comparison::Below => order.is_lt(),
                    Comparison::AtMost => order.is_le(),
                }
            }
            Self::Member(item, list) => items(&input[*list]).contains(&input[*item]),
        }
    }

    /// Whether it is a plain bound, which any type either states or implies.
    pub(super) fn is_a_bound(&self) -> bool {
        use Property::{AtLeast, AtMost, Length, NotEmpty, NotZero};
        matches!(self, Self::Of(_, AtLeast(_) | AtMost(_) | NotZero(_) | NotEmpty | Length(_)))
    }

    /// Writes the relation into the types, unless no type can state it.
    pub(super) fn narrow(&self, takes: &mut Takes) {
        match self {
            Self::Of(place, property) => place.change_type(takes, &|of| property.narrow(of)),
            Self::Compared(low, comparison, high) => tie(takes, *low, *comparison, *high),
            Self::Member(..) => {}
        }
    }

    /// Changes an input toward keeping the relation, where chance would seldom bring that about.
    pub(super) fn mend(&self, input: &mut [Value]) {
        match *self {
            Self::Of(ref place, ref property) => {
                place.change_values(input, &|value| property.mend(value))
            }
            Self::Member(item, list) => {
                let items = items(&input[list]);
                let chosen = input[item].to_string().bytes().map(usize::from).sum::<usize>();
                if let Some(member) = items.get(chosen % items.len().max(1)).cloned() {
                    input[item] = member;
                }
            }
            Self::Compared(..) => {}
        }
    }

    /// If this argument is a number that a length bounds, how far below that length it stays.
    pub(super) fn gap_below_a_length(&self, argument: usize) -> Option<i64> {
        let Self::Compared(low, comparison, high) = *self else { return None };
        let is_bounded = low == Measure { argument, kind: MeasureKind::Int } && high.is_size();
        is_bounded.then_some((comparison == Comparison::Below).into())
    }
}

/// Makes a bound of the later argument depend on the earlier one, if that end is still free.
fn tie(takes: &mut Takes, low: Measure, comparison: Comparison, high: Measure) {
    let is_high_later = high.argument > low.argument;
    let (earlier, later) = if is_high_later { (low, high) } else { (high, low) };
    let gap = i64::from(comparison == Comparison::Below);
    let name = char::from(b'a' + earlier.argument as u8).to_string();
    let end = Tie {
        argument: earlier.argument,
        name: name.clone(),
        is_length: earlier.is_size(),
        offset: if is_high_later { gap } else { -gap }.into(),
    };
    let of = &takes.0[later.argument];
    let is_square_side = later.kind == MeasureKind::Width && of.rule().is_some();
    // A tie replaces an end, which must not be one that the challenge has stated.
    let is_stated = of.measures().map_or(!is_open(of), |it| it.most.is_some());
    if earlier.kind == MeasureKind::Width || is_square_side || is_stated {
        return;
    }
    let tied = of.clone().refine(|refinement| {
        let is_width = later.kind == MeasureKind::Width;
        let ties = if is_width { &mut refinement.column_ties } else { &mut refinement.ties };
        if is_high_later || comparison == Comparison::Equal {
            ties.least.get_or_insert_with(|| end.clone());
        }
        if !is_high_later || comparison == Comparison::Equal {
            ties.most.get_or_insert(end);
        }
    });
    if tied != *of {
        takes.0[later.argument] = tied;
        let named = takes.0[earlier.argument].clone().refine(|it| it.name = Some(name));
        takes.0[earlier.argument] = named;
    }
}

impl Measure {
    fn all(takes: &Takes, argument: usize) -> impl Iterator<Item = Self> {
        let kinds: &[MeasureKind] = match takes.0[argument].base() {
            Type::Int(_) => &[MeasureKind::Int],
            Type::Float(_) => &[MeasureKind::Float],
            Type::Grid { .. } => &[MeasureKind::Length, MeasureKind::Width],
            of if of.length().is_some() => &[MeasureKind::Length],
            _ => &[],
        };
        kinds.iter().map(move |&kind| Self { argument, kind })
    }

    fn is_size(self) -> bool {
        matches!(self.kind, MeasureKind::Length | MeasureKind::Width)
    }

    fn of(self, input: &[Value]) -> Value {
        let value = &input[self.argument];
        match self.kind {
            MeasureKind::Width => Value::from(items(value).first().map_or(0, length) as i64),
            _ => value.measure(),
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let measure = match self.kind {
            MeasureKind::Int | MeasureKind::Float => "",
            MeasureKind::Length => "the length of ",
            MeasureKind::Width => "the width of ",
        };
        write!(formatter, "{measure}argument {}", self.argument + 1)
    }
}

/// `argument 2 is below the length of argument 1`
impl fmt::Display for Relation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Of(place, property) => write!(formatter, "{place} {property}"),
            Self::Compared(low, Comparison::Equal, high) => {
                write!(formatter, "{low} equals {high}")
            }
            Self::Compared(low, Comparison::Below, high) => {
                write!(formatter, "{low} is below {high}")
            }
            Self::Compared(low, Comparison::AtMost, high) => {
                write!(formatter, "{low} is at most {high}")
            }
            Self::Member(item, list) => {
                write!(formatter, "argument {} is an item of argument {}", item + 1, list + 1)
            }
        }
    }
}
