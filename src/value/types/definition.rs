//! The types.

use serde::{Deserialize, Serialize};

use super::bounds::{Alphabet, Bounds, Size};
use super::refinement::{Refinement, Rule};
use crate::value::data::Value;
use crate::value::int::Int;

/// A bound is written `1..=5`, `1..6`, `1..`, `..=5` or `..`, or as one number that is both its
/// ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Type {
    /// `int(1..=500)`
    Int(Bounds<Int>),
    /// `float(0..=1)`
    Float(Bounds<f64>),
    /// `bool`
    Bool,
    /// `char("a-z")`
    Char(Option<Alphabet>),
    /// `text("a-z ", 0..=8)`, with either bound or both; the length is in characters.
    Text(Option<Alphabet>, Size),
    /// `list(T, 0..=6)`
    List(Box<Type>, Size),
    /// `set(T, 0..=6)`: in any order, without repeats.
    Set(Box<Type>, Size),
    /// `bag(T, 0..=6)`: in any order, with repeats.
    Bag(Box<Type>, Size),
    /// `map(K, V, 0..=3)`: entries in any order, without repeated keys. It holds the type of an
    /// entry, which is `tuple(K, V)`.
    Map(Box<Type>, Size),
    /// `grid(T, 1..=4, 1..=4)`: a list of rows of one length.
    Grid { cell: Box<Type>, rows: Size, columns: Size },
    /// `nested(T, 0..=3, 1..=4)`: a list of `T`s and of such lists, where a `T` is never a list
    /// itself. The length bounds every list. The depth counts brackets, and starts at 1, or at 0 to
    /// allow a lone `T`.
    Nested { leaf: Box<Type>, length: Size, depth: Size },
    /// `tuple(T, U)`
    Tuple(Vec<Type>),
    /// `option(T)`: none, or a `T`, which is never none itself.
    Option(Box<Type>),
    /// `one-of("rock", "paper")`: any distinct literals.
    OneOf(Vec<Value>),
    /// Some of the values of a type that is not itself refined: `sorted(list(int))`, `int(0..=n)`.
    /// It is made by [`Type::refined`].
    Refined(Box<Type>, Box<Refinement>),
}

impl Type {
    pub const INT: Self = Self::Int(Bounds::ANY);
    pub const FLOAT: Self = Self::Float(Bounds::ANY);
    pub const CHAR: Self = Self::Char(None);
    pub const TEXT: Self = Self::Text(None, Size::ANY);

    /// `base` with a refinement. Those bounds of `base` that follow from the rule are set by it.
    pub fn refined(mut base: Self, refinement: Refinement) -> Self {
        if refinement == Refinement::default() {
            return base;
        }
        match (&refinement.rule, &mut base) {
            (Some(Rule::Square), Self::Grid { rows, columns, .. }) => *columns = *rows,
            (Some(Rule::Permutation { first }), Self::List(item, length)) => {
                let last = length.most.map(|most| first + &Int::from(most.max(1) as i64 - 1));
                **item = Self::Int(Bounds { least: Some(first.clone()), most: last });
            }
            (Some(Rule::Matches(pattern)), Self::Text(alphabet, length)) => {
                *alphabet = pattern.alphabet();
                if length.most.is_none() {
                    let Size { least, most } = pattern.lengths();
                    *length = Size::new(least.max(length.least), most);
                }
            }
            (Some(Rule::Balanced(brackets)), Self::Text(alphabet, _)) => {
                *alphabet = brackets.alphabet()
            }
            _ => {}
        }
        Self::Refined(Box::new(base), Box::new(refinement))
    }

    /// This type with a change to its refinement, which starts empty if it has none.
    pub fn refine(self, change: impl FnOnce(&mut Refinement)) -> Self {
        let (base, mut refinement) = match self {
            Self::Refined(base, refinement) => (*base, *refinement),
            base => (base, Refinement::default()),
        };
        change(&mut refinement);
        Self::refined(base, refinement)
    }

    /// This type under `rule`, which has to be one for its kind of value.
    pub fn with_rule(self, rule: Rule) -> Self {
        self.refine(|refinement| refinement.rule = Some(rule))
    }

    /// This type without its own refinement. The types within it keep theirs.
    pub fn base(&self) -> &Self {
        if let Self::Refined(base, _) = self { base } else { self }
    }

    pub fn refinement(&self) -> Option<&Refinement> {
        if let Self::Refined(_, refinement) = self { Some(refinement) } else { None }
    }

    /// The name that this argument was given.
    pub fn own_name(&self) -> Option<&str> {
        self.refinement()?.name.as_deref()
    }

    pub fn rule(&self) -> Option<&Rule> {
        self.refinement()?.rule.as_ref()
    }

    /// The narrowest type without any refinement that holds all the values of this one.
    pub fn relaxed(&self) -> Self {
        self.base().map_parts(Self::relaxed)
    }

    pub fn map(key: Self, value: Self, length: Size) -> Self {
        Self::Map(Self::Tuple(vec![key, value]).into(), length)
    }

    /// The types of the keys and of the values, if this is a map.
    pub fn key_and_value(&self) -> Option<(&Self, &Self)> {
        let Self::Map(entry, _) = self.base() else { return None };
        let Self::Tuple(parts) = &**entry else { return None };
        parts.first().zip(parts.last())
    }

    /// Whether a value of this type may be a list. A map may, since it can be given as its pairs.
    pub fn may_be_list(&self) -> bool {
        match self.base() {
            Self::Int(_) | Self::Float(_) | Self::Bool | Self::Char(_) | Self::Text(..) => false,
            Self::Option(inner) => inner.may_be_list(),
            Self::OneOf(choices) => choices.iter().any(|choice| choice.as_list().is_some()),
            _ => true,
        }
    }

    /// Roughly how many items the type's smallest value has.
    pub fn fewest_items(&self) -> usize {
        let times = |item: &Self, length: usize| item.fewest_items().saturating_mul(length).max(1);
        match self.base() {
            Self::Text(_, length) => length.least.max(1),
            Self::List(item, length)
            | Self::Set(item, length)
            | Self::Bag(item, length)
            | Self::Map(item, length) => times(item, length.least),
            Self::Nested { leaf, length, .. } => times(leaf, length.least),
            Self::Grid { cell, rows, columns } => {
                times(cell, rows.least.saturating_mul(columns.least.max(1)))
            }
            Self::Tuple(items) => {
                items.iter().map(Self::fewest_items).fold(0, usize::saturating_add)
            }
            _ => 1,
        }
    }

    /// The types directly within this one.
    pub fn parts(&self) -> &[Self] {
        match self.base() {
            Self::List(inner, _)
            | Self::Set(inner, _)
            | Self::Bag(inner, _)
            | Self::Map(inner, _)
            | Self::Grid { cell: inner, .. }
            | Self::Nested { leaf: inner, .. }
            | Self::Option(inner) => std::slice::from_ref(inner),
            Self::Tuple(items) => items,
            _ => &[],
        }
    }

    /// This type with what `change` makes of each of its [parts](Self::parts).
    pub fn map_parts(&self, change: impl Fn(&Self) -> Self) -> Self {
        let inner = |of: &Self| Box::new(change(of));
        let changed = match *self.base() {
            Self::List(ref item, length) => Self::List(inner(item), length),
            Self::Set(ref item, length) => Self::Set(inner(item), length),
            Self::Bag(ref item, length) => Self::Bag(inner(item), length),
            Self::Map(ref entry, length) => Self::Map(inner(entry), length),
            Self::Grid { ref cell, rows, columns } => {
                Self::Grid { cell: inner(cell), rows, columns }
            }
            Self::Nested { ref leaf, length, depth } => {
                Self::Nested { leaf: inner(leaf), length, depth }
            }
            Self::Tuple(ref items) => Self::Tuple(items.iter().map(&change).collect()),
            Self::Option(ref of) => Self::Option(inner(of)),
            ref leaf => leaf.clone(),
        };
        match self.refinement() {
            Some(refinement) => Self::refined(changed, refinement.clone()),
            None => changed,
        }
    }

    /// Whether `test` holds for this type or for one within it. A refined type is tested both with
    /// and without its refinement.
    pub fn has(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self)
            || matches!(self, Self::Refined(base, _) if test(base))
            || self.parts().iter().any(|part| part.has(test))
    }

    /// This type without any of its bounds or refinements.
    pub fn unbounded(&self) -> Self {
        match self.base().map_parts(Self::unbounded) {
            Self::Float(_) => Self::FLOAT,
            Self::Char(_) => Self::CHAR,
            Self::Text(..) => Self::TEXT,
            Self::Grid { cell, .. } => Self::Grid { cell, rows: Size::ANY, columns: Size::ANY },
            Self::Nested { leaf, depth, .. } => {
                Self::Nested { leaf, length: Size::ANY, depth: Size { most: None, ..depth } }
            }
            other => other.with_measures(Bounds::ANY),
        }
    }
}
