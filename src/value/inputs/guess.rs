//! Supplies the bounds that a type lacks.

use std::collections::BTreeSet;

use crate::value::data::Value;
use crate::value::int::Int;
use crate::value::literal::MAX_DEPTH;
use crate::value::types::{Alphabet, Bounds, Size, Takes, Type};

/// Printable ASCII, the plainest first.
pub const PRINTABLE: &str = "a-zA-Z0-9 -~";

/// `takes` with every bound that it lacks taken from the examples, which fit it. A guess goes a
/// little beyond what they show, but reaches zero, the other sign or emptiness only if they do.
pub fn guess_bounds(takes: &Takes, examples: &[Vec<Value>]) -> Takes {
    let column =
        |index: usize| examples.iter().filter_map(|input| input.get(index)).collect::<Vec<_>>();
    Takes(
        takes
            .0
            .iter()
            .enumerate()
            .map(|(index, of)| bounded(of, &column(index), DefaultBounds::FOR_PROOFS))
            .collect(),
    )
    .settled()
}

/// The bounds that are used where there is no example to go by.
#[derive(Clone, Copy, Debug)]
pub struct DefaultBounds {
    reach: i64,
    signed: bool,
    length: usize,
    /// The longest side of a grid or a nested list. It is shorter than `length`, because their
    /// sizes multiply.
    side: usize,
    depth: usize,
    alphabet: &'static str,
}

impl DefaultBounds {
    pub const FOR_PROOFS: Self =
        Self { reach: 9, signed: false, length: 4, side: 2, depth: 2, alphabet: "a-z" };
    pub const FOR_RANDOM: Self =
        Self { reach: 1000, signed: true, length: 20, side: 6, depth: 4, alphabet: PRINTABLE };
}

/// Returns `of` with all its bounds, guessing those that it lacks from the values that were `seen`.
pub fn bounded(of: &Type, seen: &[&Value], defaults: DefaultBounds) -> Type {
    let lists: Vec<&[Value]> = seen.iter().filter_map(|value| value.as_items()).collect();
    let texts: Vec<&str> = seen.iter().filter_map(|value| value.as_text()).collect();
    let items: Vec<&Value> = lists.iter().copied().flatten().collect();
    let length = |given: &Size| size(*given, lists.iter().map(|list| list.len()), defaults.length);
    // Items that have to differ need enough values to choose from.
    let distinct = |item: &Type, given: &Size| {
        let defaults = DefaultBounds { reach: defaults.reach.max(given.least as i64), ..defaults };
        Box::new(bounded(item, &items, defaults))
    };
    match of {
        Type::Int(given) => Type::Int(integers(given, seen, defaults)),
        Type::Float(given) => Type::Float(floats(*given, seen, defaults)),
        Type::Bool | Type::OneOf(_) => of.clone(),
        Type::Char(given) => Type::Char(given.clone().or_else(|| alphabet(&texts, defaults))),
        Type::Text(letters, given) => Type::Text(
            letters.clone().or_else(|| alphabet(&texts, defaults)),
            size(*given, texts.iter().map(|text| text.chars().count()), defaults.length),
        ),
        Type::List(item, given) => {
            Type::List(bounded(item, &items, defaults).into(), length(given))
        }
        Type::Bag(item, given) => Type::Bag(bounded(item, &items, defaults).into(), length(given)),
        Type::Set(item, given) => Type::Set(distinct(item, given), length(given)),
        Type::Map(entry, given) => Type::Map(distinct(entry, given), length(given)),
        Type::Grid { cell, rows, columns } => {
            let cells: Vec<&Value> =
                items.iter().filter_map(|row| row.as_list()).flatten().collect();
            let widths = lists.iter().filter_map(|rows| Some(rows.first()?.as_list()?.len()));
            // Few challenges mean an empty grid unless they say so.
            let filled = |given: Size| {
                if given == Size::ANY && lists.is_empty() { Size::POSITIVE } else { given }
            };
            Type::Grid {
                cell: bounded(cell, &cells, defaults).into(),
                rows: size(filled(*rows), lists.iter().map(|rows| rows.len()), defaults.side),
                columns: size(filled(*columns), widths, defaults.side),
            }
        }
        Type::Nested { leaf, length, depth } => nested(leaf, *length, *depth, seen, defaults),
        Type::Tuple(types) => {
            let column =
                |index: usize| lists.iter().filter_map(|list| list.get(index)).collect::<Vec<_>>();
            Type::Tuple(
                types
                    .iter()
                    .enumerate()
                    .map(|(index, of)| bounded(of, &column(index), defaults))
                    .collect(),
            )
        }
        Type::Option(inner) => Type::Option(bounded(inner, seen, defaults).into()),
        Type::Refined(base, refinement) => {
            // Items that have to differ need enough values to choose from.
            let reach = defaults.reach.max(of.length().map_or(0, |given| given.least as i64));
            let base = bounded(base, seen, DefaultBounds { reach, ..defaults });
            Type::refined(base, (**refinement).clone())
        }
    }
}

fn nested(
    leaf: &Type,
    length: Size,
    depth: Size,
    seen: &[&Value],
    defaults: DefaultBounds,
) -> Type {
    let (mut leaves, mut lengths, mut deepest) = (Vec::new(), Vec::new(), None);
    let mut pending: Vec<(&Value, usize)> = seen.iter().map(|&value| (value, 1)).collect();
    while let Some((value, level)) = pending.pop() {
        if let Value::List(items) = value {
            lengths.push(items.len());
            deepest = deepest.max(Some(level));
            pending.extend(items.iter().map(|item| (item, level + 1)));
        } else {
            leaves.push(value);
        }
    }
    let most = depth
        .most
        .unwrap_or(deepest.map_or(defaults.depth, |deepest| (deepest + 1).min(MAX_DEPTH)));
    Type::Nested {
        leaf: bounded(leaf, &leaves, defaults).into(),
        length: size(length, lengths.into_iter(), defaults.side),
        depth: Size::between(depth.least, most),
    }
}

fn size(given: Size, seen: impl Iterator<Item = usize>, spare: usize) -> Size {
    let seen: Vec<usize> = seen.collect();
    match (seen.iter().min(), seen.iter().max()) {
        _ if given.most.is_some() => given,
        // Four or more examples of one length suggest that the length is fixed.
        (Some(&shortest), Some(&longest))
            if shortest == longest && longest > 1 && seen.len() >= 4 =>
        {
            Size::between(shortest, longest)
        }
        (Some(&shortest), Some(&longest)) => {
            let least = if given.least > 0 { given.least } else { shortest.div_ceil(2) };
            Size::between(least, least.max(longest + 1 + longest / 4))
        }
        _ => Size::between(given.least, given.least.saturating_sub(1) + spare),
    }
}

fn integers(given: &Bounds<Int>, seen: &[&Value], defaults: DefaultBounds) -> Bounds<Int> {
    let seen: Vec<&Int> = seen
        .iter()
        .filter_map(|value| if let Value::Int(int) = value { Some(int) } else { None })
        .collect();
    let (least, most) = match (seen.iter().min(), seen.iter().max()) {
        (Some(&least), Some(&most)) => {
            let margin = &(most - least).half().half() + &Int::from(2);
            // Numbers that look like bits or digits keep 1 or 9 as their upper bound.
            let is_top = |digit: i64, enough: usize| {
                !least.is_negative() && *most == digit.into() && seen.len() >= enough
            };
            let lower = if least.is_negative() {
                least - &margin
            } else {
                (least - &margin).max(Int::ONE).min(least.clone())
            };
            let upper = match most + &margin {
                _ if is_top(1, 4) || is_top(9, 20) => most.clone(),
                upper if least.is_negative() && *most <= Int::ZERO => {
                    upper.min((-1).into()).max(most.clone())
                }
                upper => upper,
            };
            (lower, upper)
        }
        _ => {
            let (origin, reach) = (given.nearest(Int::ZERO), Int::from(defaults.reach));
            let falls = defaults.signed || given.most.as_ref() == Some(&origin);
            (if falls { &origin - &reach } else { origin.clone() }, &origin + &reach)
        }
    };
    given.or(least, most)
}

fn floats(given: Bounds<f64>, seen: &[&Value], defaults: DefaultBounds) -> Bounds<f64> {
    let seen = || seen.iter().filter_map(|value| value.as_f64()).filter(|float| float.is_finite());
    // Doubling and halving keep the sign, and keep a short decimal short.
    let (least, most) = match (seen().reduce(f64::min), seen().reduce(f64::max)) {
        (Some(0.0), Some(0.0)) => (0.0, 1.0),
        (Some(least), Some(most)) => ((least * 2.0).min(least / 2.0), (most * 2.0).max(most / 2.0)),
        _ => {
            (given.nearest(0.0) - defaults.reach as f64, given.nearest(0.0) + defaults.reach as f64)
        }
    };
    given.or(least.max(f64::MIN), most.min(f64::MAX))
}

/// The alphabet of the characters in `texts`. A letter or a digit brings in all of its kind, unless
/// a few of them are each seen often, as in `ACGT`.
fn alphabet(texts: &[&str], defaults: DefaultBounds) -> Option<Alphabet> {
    let characters = || texts.iter().flat_map(|text| text.chars());
    let mut distinct: BTreeSet<char> = characters().collect();
    if distinct.is_empty() {
        return Alphabet::new(defaults.alphabet);
    }
    let mut spelling = String::new();
    for (first, last) in [('a', 'z'), ('A', 'Z'), ('0', '9')] {
        let (kinds, uses) = (
            distinct.range(first..=last).count(),
            characters().filter(|seen| (first..=last).contains(seen)).count(),
        );
        if kinds > 6 || uses < 5 * kinds {
            spelling.extend([first, '-', last]);
            distinct.retain(|seen| !(first..=last).contains(seen));
        }
    }
    let hyphen = distinct.take(&'-');
    spelling.extend(distinct.into_iter().chain(hyphen));
    Alphabet::new(&spelling)
}
