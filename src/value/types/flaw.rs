//! Why a value does not fit its type.

use std::fmt;

use super::bounds::{Alphabet, Size};
use super::definition::Type;
use super::pattern::Pattern;
use crate::text::counted;
use crate::value::data::{Path, Value};
use crate::value::int::Int;

/// The first item of a value that does not fit its type.
#[derive(Clone, Debug, PartialEq)]
pub struct Misfit {
    pub path: Path,
    pub flaw: Flaw,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Flaw {
    /// The value is of another kind, or is a number out of bounds.
    Unfit {
        wanted: Box<Type>,
        found: Value,
    },
    Character {
        wanted: Alphabet,
        found: char,
    },
    Length {
        wanted: Size,
        found: usize,
    },
    /// A grid has something else where a row belongs.
    NoRow(Value),
    /// A row is not as long as the first.
    Ragged {
        wanted: usize,
        found: usize,
    },
    /// A set has this item already.
    Repeat(Value),
    RepeatedKey(Value),
    /// A `distinct` list or text, or a permutation, has this item already.
    NotDistinct(Value),
    /// An item of a `sorted` list or text is less than the one before.
    Falls {
        from: Value,
        to: Value,
    },
    NotSquare {
        rows: usize,
        columns: usize,
    },
    /// A list is too short to be a permutation with an item as great as this.
    BeyondPermutation {
        found: Value,
        last: Int,
    },
    /// A text stops matching after so many characters.
    Mismatch {
        pattern: Pattern,
        found: String,
        matched: usize,
    },
    /// The bracket at this index has no partner.
    Unmatched {
        found: String,
        index: usize,
    },
    /// A flaw under bounds that depend on earlier arguments, with the type as it is written.
    Dependent(Box<Flaw>, Box<Type>),
    /// The earlier arguments make a bound of this type empty.
    NoValueLeft(Box<Type>),
    TooDeep {
        most: usize,
    },
    Arguments {
        wanted: usize,
        found: usize,
    },
}

impl Misfit {
    /// A flaw in the item at `index`.
    pub(super) fn at(index: usize, flaw: Flaw) -> Self {
        Self { path: Path(vec![index]), flaw }
    }

    /// This misfit of an item, as one of the list that has the item at `index`.
    pub(super) fn within(mut self, index: usize) -> Self {
        self.path.0.insert(0, index);
        self
    }
}

impl From<Flaw> for Misfit {
    fn from(flaw: Flaw) -> Self {
        Self { path: Path::default(), flaw }
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.0[..] {
            [] => self.flaw.fmt(formatter),
            _ => write!(formatter, "at {}, {}", self.path, self.flaw),
        }
    }
}

impl std::error::Error for Misfit {}

impl fmt::Display for Flaw {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unfit { wanted, found } => {
                write!(formatter, "{} does not fit `{wanted}`", found.excerpt())
            }
            Self::Character { wanted, found } => {
                write!(formatter, "{} is not among {wanted}", Value::from(*found))
            }
            Self::Length { wanted, found } if wanted.most == Some(wanted.least) => {
                write!(formatter, "the length is {found}, not {}", wanted.least)
            }
            Self::Length { wanted, found } => {
                write!(formatter, "the length is {found}, outside {wanted}")
            }
            Self::NoRow(found) => write!(formatter, "{} is not a row of a grid", found.excerpt()),
            Self::Ragged { wanted, found } => {
                write!(
                    formatter,
                    "this row has {}, but the first has {wanted}",
                    counted(*found as u64, "cell")
                )
            }
            Self::Repeat(found) => write!(formatter, "{} is in the set twice", found.excerpt()),
            Self::RepeatedKey(key) => {
                write!(formatter, "the map has the key {} twice", key.excerpt())
            }
            Self::NotDistinct(found) => {
                write!(formatter, "{} is here twice, but items have to differ", found.excerpt())
            }
            Self::Falls { from, to } => {
                write!(formatter, "{} after {} is not sorted", to.excerpt(), from.excerpt())
            }
            Self::NotSquare { rows, columns } => {
                write!(formatter, "a grid of {rows} by {columns} is not square")
            }
            Self::BeyondPermutation { found, last } => {
                write!(
                    formatter,
                    "a permutation of this length ends at {last}, not {}",
                    found.excerpt()
                )
            }
            Self::Mismatch { pattern, found, matched } => {
                let text = Value::from(found.as_str()).excerpt();
                write!(formatter, "{text} does not match {pattern}: ")?;
                match found.chars().nth(*matched).map(Value::from) {
                    Some(wrong) => write!(formatter, "character {} cannot be {wrong}", matched + 1),
                    None => write!(formatter, "it ends too soon"),
                }
            }
            Self::Unmatched { found, index } => {
                let text = Value::from(found.as_str()).excerpt();
                write!(formatter, "{text} is not balanced: character {} has no partner", index + 1)
            }
            Self::Dependent(flaw, written) => write!(formatter, "{flaw} (from `{written}`)"),
            Self::NoValueLeft(written) => {
                write!(formatter, "the earlier arguments leave no value for `{written}`")
            }
            Self::TooDeep { most } => {
                write!(formatter, "lists may be nested at most {most} deep here")
            }
            Self::Arguments { wanted, found } => {
                write!(formatter, "expected {}, found {found}", counted(*wanted as u64, "argument"))
            }
        }
    }
}
