//! Supplies the bounds that a type lacks.

use crate::value::data::Value;
use crate::value::int::Int;
use crate::value::literal::MAX_DEPTH;
use crate::value::types::{Alphabet, Bounds, Rule, Size, Type};

/// Printable ASCII, the plainest first.
pub const PRINTABLE: &str = "a-zA-Z0-9 -~";

/// How far floats reach. Sums of larger ones lose digits that a tolerance would miss.
const FURTHEST_FLOAT: f64 = 1200.0;

/// How far the bounds go that a type lacks.
#[derive(Clone, Copy, Debug)]
pub struct DefaultBounds {
    pub(super) reach: i64,
    pub(super) signed: bool,
    pub(super) length: usize,
    /// The longest side of a grid or of sequences within each other. It is shorter than `length`,
    /// because their sizes multiply.
    pub(super) side: usize,
    pub(super) depth: usize,
    pub(super) alphabet: &'static str,
}

impl DefaultBounds {
    pub const FOR_PROOFS: Self =
        Self { reach: 9, signed: false, length: 4, side: 2, depth: 2, alphabet: "a-z" };
    pub const FOR_RANDOM: Self =
        Self { reach: 1000, signed: true, length: 20, side: 6, depth: 4, alphabet: PRINTABLE };
}

/// Whether a type lacks a bound.
pub fn is_open(of: &Type) -> bool {
    bounded(of, &[], DefaultBounds::FOR_PROOFS) != *of
}

/// Returns `of` with all its bounds. Those that it lacks go as far as `defaults` say, or as far as
/// the values that were `seen`.
pub fn bounded(of: &Type, seen: &[&Value], defaults: DefaultBounds) -> Type {
    let lists: Vec<&[Value]> = seen.iter().filter_map(|value| value.as_items()).collect();
    let items: Vec<&Value> = lists.iter().copied().flatten().collect();
    let defaults = with_room(of, defaults);
    let length = |given: &Size| size(*given, lists.iter().map(|list| list.len()), defaults.length);
    let inner = |item: &Type| Box::new(bounded(item, &items, defaults));
    let letters = |given: &Option<Alphabet>| given.clone().or(Alphabet::new(defaults.alphabet));
    match of {
        Type::Int(given) => Type::Int(integers(given, seen, defaults)),
        Type::Float(given) => Type::Float(floats(*given, seen, defaults)),
        Type::Bool | Type::OneOf(_) => of.clone(),
        Type::Char(given) => Type::Char(letters(given)),
        Type::Text(alphabet, given) => {
            let lengths = seen.iter().filter_map(|value| Some(value.as_text()?.chars().count()));
            Type::Text(letters(alphabet), size(*given, lengths, defaults.length))
        }
        Type::List(item, given) => Type::List(inner(item), length(given)),
        Type::Bag(item, given) => Type::Bag(inner(item), length(given)),
        Type::Set(item, given) => Type::Set(inner(item), length(given)),
        Type::Map(entry, given) => Type::Map(inner(entry), length(given)),
        Type::Grid { cell, rows, columns } => grid(cell, *rows, *columns, &lists, defaults),
        Type::Nested { leaf, length, depth } => nested(leaf, *length, *depth, seen, defaults),
        Type::Tuple(types) => {
            let part = |(index, of)| {
                let column = Vec::from_iter(lists.iter().filter_map(|list| list.get(index)));
                bounded(of, &column, defaults)
            };
            Type::Tuple(types.iter().enumerate().map(part).collect())
        }
        Type::Option(inner) => Type::Option(bounded(inner, seen, defaults).into()),
        Type::Refined(base, refinement) => {
            Type::refined(bounded(base, seen, defaults), (**refinement).clone())
        }
    }
}

/// The defaults for a sequence and its items. Lengths that multiply are shorter, and items that
/// have to differ get enough values to choose from.
fn with_room(of: &Type, defaults: DefaultBounds) -> DefaultBounds {
    let is_endless = |of: &Type| of.length().is_some_and(|length| length.most.is_none());
    let multiplies = is_endless(of) && of.parts().iter().any(|part| part.has(&is_endless));
    let length = if multiplies { defaults.side } else { defaults.length };
    let must_differ = matches!(of, Type::Set(..) | Type::Map(..))
        || matches!(of.rule(), Some(Rule::Arranged { distinct: true, .. }));
    let needed = of.length().filter(|_| must_differ).map_or(0, |given| given.least.max(2 * length));
    DefaultBounds { length, reach: defaults.reach.max(needed as i64), ..defaults }
}

fn grid(
    cell: &Type,
    rows: Size,
    columns: Size,
    seen: &[&[Value]],
    defaults: DefaultBounds,
) -> Type {
    let seen_rows = || seen.iter().copied().flatten().filter_map(Value::as_list);
    // Few challenges mean an empty grid unless they say so.
    let filled =
        |given: Size| if given == Size::ANY && seen.is_empty() { Size::POSITIVE } else { given };
    let height = if columns.most.is_some() { defaults.length } else { defaults.side };
    Type::Grid {
        cell: bounded(cell, &Vec::from_iter(seen_rows().flatten()), defaults).into(),
        rows: size(filled(rows), seen.iter().map(|rows| rows.len()), height),
        columns: size(filled(columns), seen_rows().map(<[Value]>::len), defaults.side),
    }
}

fn nested(
    leaf: &Type,
    length: Size,
    depth: Size,
    seen: &[&Value],
    defaults: DefaultBounds,
) -> Type {
    let (mut leaves, mut lengths, mut deepest) = (Vec::new(), Vec::new(), defaults.depth);
    let mut pending: Vec<(&Value, usize)> = seen.iter().map(|&value| (value, 1)).collect();
    while let Some((value, level)) = pending.pop() {
        if let Value::List(items) = value {
            lengths.push(items.len());
            deepest = deepest.max(level);
            pending.extend(items.iter().map(|item| (item, level + 1)));
        } else {
            leaves.push(value);
        }
    }
    let is_never_empty = length == Size::ANY && lengths.iter().min().is_some_and(|&it| it > 0);
    let length = if is_never_empty { Size::POSITIVE } else { length };
    Type::Nested {
        leaf: bounded(leaf, &leaves, defaults).into(),
        length: size(length, lengths.into_iter(), defaults.side),
        depth: Size::between(depth.least, depth.most.unwrap_or(deepest.min(MAX_DEPTH))),
    }
}

fn size(given: Size, seen: impl Iterator<Item = usize>, spare: usize) -> Size {
    let most = || seen.fold(given.least.saturating_sub(1) + spare, usize::max);
    Size::between(given.least, given.most.unwrap_or_else(most))
}

fn integers(given: &Bounds<Int>, seen: &[&Value], defaults: DefaultBounds) -> Bounds<Int> {
    let nearest = given.nearest(Int::ZERO);
    let origin = if nearest.bits() > 1 { nearest.clone() } else { Int::ZERO };
    let distances = seen.iter().filter_map(|value| match value {
        Value::Int(int) => Some((int - &origin).abs()),
        _ => None,
    });
    let reach = distances.fold(Int::from(defaults.reach), Int::max);
    let falls = defaults.signed || given.most.as_ref() == Some(&nearest);
    given.or(if falls { &origin - &reach } else { origin.clone() }, &origin + &reach)
}

fn floats(given: Bounds<f64>, seen: &[&Value], defaults: DefaultBounds) -> Bounds<f64> {
    let origin = given.nearest(0.0).trunc();
    let seen = seen.iter().filter_map(|value| value.as_f64()).filter(|float| float.is_finite());
    let reach = FURTHEST_FLOAT.min(defaults.reach as f64);
    let ends = (origin - reach, origin + reach);
    let (least, most) = seen.fold(ends, |(least, most), float| (least.min(float), most.max(float)));
    given.or(least, most)
}
