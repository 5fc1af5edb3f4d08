//! How each type is written. Stored proofs are keyed by this text, so it never changes.

use std::fmt;

use super::bounds::{Alphabet, Bounds, Size};
use super::definition::Type;
use super::refinement::{Refinement, Rule};
use super::tie::Ties;
use crate::value::data::Arguments;
use crate::value::int::Int;

impl Type {
    /// The word that the type starts with, if it has no name and no rule.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Int(_) => "int",
            Self::Float(_) => "float",
            Self::Bool => "bool",
            Self::Char(_) => "char",
            Self::Text(..) => "text",
            Self::List(..) => "list",
            Self::Set(..) => "set",
            Self::Bag(..) => "bag",
            Self::Map(..) => "map",
            Self::Grid { .. } => "grid",
            Self::Nested { .. } => "nested",
            Self::Tuple(_) => "tuple",
            Self::Option(_) => "option",
            Self::OneOf(_) => "one-of",
            Self::Refined(base, _) => base.name(),
        }
    }
}

/// What goes in the brackets after the name, without the bounds that go without saying.
fn parameters(of: &Type, refinement: &Refinement) -> Vec<String> {
    let Refinement { ties, column_ties, .. } = refinement;
    let with_length = |first: Vec<String>, length: Size| {
        first.into_iter().chain(optional_size(length, Size::ANY, ties)).collect()
    };
    let each = |types: &[Type]| types.iter().map(Type::to_string).collect();
    let letters = |alphabet: &Option<Alphabet>| alphabet.iter().map(Alphabet::to_string).collect();
    match of {
        Type::Int(bounds) if !(bounds.is_any() && ties.is_any()) => {
            vec![range(bounds.as_ref(), ties, true)]
        }
        Type::Float(bounds) if !(bounds.is_any() && ties.is_any()) => {
            let spell = |end: f64| format!("{end:?}").trim_end_matches(".0").to_owned();
            vec![range(bounds.map(spell), ties, false)]
        }
        Type::Int(_) | Type::Float(_) | Type::Bool => Vec::new(),
        Type::Char(alphabet) => letters(alphabet),
        Type::Text(alphabet, length) => with_length(letters(alphabet), *length),
        Type::List(_, length)
        | Type::Set(_, length)
        | Type::Bag(_, length)
        | Type::Nested { length, depth: Size::POSITIVE, .. } => {
            with_length(each(of.parts()), *length)
        }
        Type::Map(entry, length) => with_length(each(entry.parts()), *length),
        Type::Grid { cell, rows: Size::ANY, columns: Size::ANY }
            if ties.is_any() && column_ties.is_any() =>
        {
            vec![cell.to_string()]
        }
        Type::Grid { cell, rows, columns } => {
            vec![cell.to_string(), size(*rows, ties), size(*columns, column_ties)]
        }
        Type::Nested { leaf, length, depth } => {
            vec![leaf.to_string(), size(*length, ties), depth.to_string()]
        }
        Type::Tuple(_) | Type::Option(_) => each(of.parts()),
        Type::OneOf(choices) => vec![Arguments(choices).to_string()],
        Type::Refined(base, refinement) => parameters(base, refinement),
    }
}

/// A range with its ties in place of its ends. One of whole numbers may leave out its upper end,
/// as `0..len(l)` does.
fn range(bounds: Bounds<impl ToString>, ties: &Ties, is_whole: bool) -> String {
    let least = ties.least.as_ref().map(ToString::to_string);
    let least = least.or(bounds.least.map(|end| end.to_string())).unwrap_or_default();
    match (&ties.most, bounds.most) {
        (Some(_), _) if ties.least == ties.most => least,
        (Some(tie), _) if is_whole && tie.offset == Int::from(-1) => {
            format!("{least}..{}", tie.plus(&Int::ONE))
        }
        (Some(tie), _) => format!("{least}..={tie}"),
        (None, Some(most)) => format!("{least}..={}", most.to_string()),
        (None, None) => format!("{least}.."),
    }
}

fn size(size: Size, ties: &Ties) -> String {
    range(size.bounds(), ties, true)
}

fn optional_size(own: Size, usual: Size, ties: &Ties) -> Option<String> {
    (own != usual || !ties.is_any()).then(|| size(own, ties))
}

fn call(name: &str, parameters: impl IntoIterator<Item = String>) -> String {
    match &Vec::from_iter(parameters)[..] {
        [] => name.to_owned(),
        parameters => format!("{name}({})", parameters.join(", ")),
    }
}

/// A type as it is written after its name.
fn unnamed(base: &Type, refinement: &Refinement) -> String {
    let plain = || call(base.name(), parameters(base, refinement));
    let length = base.length().unwrap_or(Size::ANY);
    let sized = |name, first: String, usual| {
        call(name, [first].into_iter().chain(optional_size(length, usual, &refinement.ties)))
    };
    match &refinement.rule {
        None => plain(),
        Some(Rule::Square) => sized("square", base.parts()[0].to_string(), Size::ANY),
        Some(Rule::Permutation { first }) if *first == Int::ONE => {
            call("permutation", optional_size(length, Size::ANY, &refinement.ties))
        }
        Some(Rule::Permutation { first }) => {
            call("permutation", [size(length, &refinement.ties), first.to_string()])
        }
        Some(Rule::Arranged { sorted, distinct }) => {
            let inner = if *distinct { call("distinct", [plain()]) } else { plain() };
            if *sorted { call("sorted", [inner]) } else { inner }
        }
        Some(Rule::Matches(pattern)) => sized("matches", pattern.to_string(), pattern.lengths()),
        Some(Rule::Balanced(brackets)) => sized("balanced", brackets.to_string(), Size::ANY),
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let none = Refinement::default();
        let refinement = self.refinement().unwrap_or(&none);
        if let Some(name) = &refinement.name {
            write!(formatter, "{name}: ")?;
        }
        formatter.write_str(&unnamed(self.base(), refinement))
    }
}

impl From<Type> for String {
    fn from(of: Type) -> Self {
        of.to_string()
    }
}
