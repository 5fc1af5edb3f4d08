//! What holds in every example: for one place, or between two arguments.

use std::fmt;

use super::bounds::is_open;
use super::comparison::Comparison;
use super::place::Place;
use super::property::{Property, items};
use crate::value::data::Value;
use crate::value::types::{Takes, Type};

/// How many examples it takes to show that one argument is always among the items of another.
const ENOUGH_MEMBERS: usize = 3;

/// The most arguments that are compared with each other, since the pairs grow with their square.
const MOST_COMPARED: usize = 26;

#[derive(Clone, Debug, PartialEq)]
pub enum Relation {
    Of(Place, Property),
    Compared(Comparison),
    /// The first argument is an item of the second.
    Member(usize, usize),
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
            let of_items = Self::of_items(stated, &relations, examples);
            relations.extend(Self::between_arguments(stated, examples).into_iter().chain(of_items));
        }
        relations
    }

    fn between_arguments(stated: &Takes, examples: &[Vec<Value>]) -> Vec<Self> {
        let holds = |relation: &Self| examples.iter().all(|input| relation.holds(input));
        let mut relations = Vec::new();
        // The nearest earlier argument comes first, and so is the one that a bound names.
        let pairs = (0..stated.0.len()).flat_map(|b| (0..b).rev().map(move |a| (a, b)));
        for (a, b) in pairs.filter(|&(a, b)| is_open(&stated.0[a]) || is_open(&stated.0[b])) {
            let comparisons = Comparison::of_arguments(stated, a, b, examples);
            let is_free = |item| !comparisons.iter().any(|it| it.fixes(item));
            let members = [(a, b), (b, a)]
                .into_iter()
                .filter(|&(item, _)| examples.len() >= ENOUGH_MEMBERS && is_free(item));
            let member = members.map(|(item, list)| Self::Member(item, list)).find(holds);
            relations.extend(comparisons.into_iter().map(Self::Compared).chain(member));
        }
        relations
    }

    /// The bounds on integers within an argument, unless a `known` relation bounds them already.
    fn of_items(stated: &Takes, known: &[Self], examples: &[Vec<Value>]) -> Vec<Self> {
        let is_bounded = |place: &Place| {
            known.iter().any(|relation| match relation {
                Self::Of(own, Property::Permutation(_) | Property::AtMost(_)) => {
                    own.contains(place)
                }
                _ => false,
            })
        };
        let is_free = |(place, of): &(Place, Type)| {
            matches!(of, Type::Int(bounds) if bounds.most.is_none())
                && !place.is_argument()
                && !is_bounded(place)
        };
        let places = Place::all(stated).into_iter().filter(is_free);
        places
            .flat_map(|(place, _)| Comparison::of_items(stated, &place, examples))
            .map(Self::Compared)
            .collect()
    }

    pub fn holds(&self, input: &[Value]) -> bool {
        match self {
            Self::Of(place, property) => place.holds(input, &mut |value| property.holds(value)),
            Self::Compared(comparison) => comparison.holds(input),
            Self::Member(item, list) => items(&input[*list]).contains(&input[*item]),
        }
    }

    /// Whether it is a plain bound, which any type either states or implies.
    pub(super) fn is_a_bound(&self) -> bool {
        use Property::{AtLeast, AtMost, LeastLength, Length, NotZero};
        matches!(
            self,
            Self::Of(_, AtLeast(_) | AtMost(_) | NotZero(_) | LeastLength(_) | Length(_))
        )
    }

    /// Writes the relation into the types, unless no type can state it.
    pub(super) fn narrow(&self, takes: &mut Takes) {
        match self {
            Self::Of(place, property) => place.change_type(takes, &|of| property.narrow(of)),
            Self::Compared(comparison) => comparison.narrow(takes),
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
            Self::Compared(ref comparison) => comparison.mend(input),
        }
    }

    /// If this argument is a number that a length bounds, how far below that length it stays.
    pub(super) fn gap_below_a_length(&self, argument: usize) -> Option<i64> {
        let Self::Compared(comparison) = self else { return None };
        comparison.gap_below_a_length(argument)
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Of(place, property) => write!(formatter, "{place} {property}"),
            Self::Compared(comparison) => comparison.fmt(formatter),
            Self::Member(item, list) => {
                write!(formatter, "argument {} is an item of argument {}", item + 1, list + 1)
            }
        }
    }
}
