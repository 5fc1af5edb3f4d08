//! What a type may say beyond fixed bounds: a name, bounds that depend on earlier arguments, and a
//! rule that its items keep together.
//!
//! A refinement matters only to what checks, counts, draws or shrinks inputs. Drivers and
//! comparisons get the relaxed type.

use super::automaton::Automaton;
use super::brackets::Brackets;
use super::pattern::Pattern;
use super::tie::{Tie, Ties};
use crate::value::int::Int;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Refinement {
    /// The name by which later bounds refer to this argument.
    pub name: Option<String>,
    pub rule: Option<Rule>,
    /// The ends of the type's first bound that depend on earlier arguments. That bound is on its
    /// number, its length or its rows.
    pub ties: Ties,
    /// Likewise for the columns of a grid.
    pub column_ties: Ties,
}

impl Refinement {
    pub fn all_ties(&self) -> impl Iterator<Item = &Tie> {
        self.ties.ends().chain(self.column_ties.ends())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    /// A grid has as many columns as rows.
    Square,
    /// A list holds consecutive integers from `first` on, in any order.
    Permutation { first: Int },
    /// The items of a list or a text never fall, or never repeat, or both.
    Arranged { sorted: bool, distinct: bool },
    /// A text matches in whole.
    Matches(Pattern),
    /// A text consists of matched brackets.
    Balanced(Brackets),
}

impl Rule {
    pub const SORTED: Self = Self::Arranged { sorted: true, distinct: false };
    pub const DISTINCT: Self = Self::Arranged { sorted: false, distinct: true };

    /// The automaton that spells the texts of this rule, if it is a rule of spelling.
    pub fn automaton(&self) -> Option<&dyn Automaton> {
        match self {
            Self::Matches(pattern) => Some(pattern),
            Self::Balanced(brackets) => Some(brackets),
            _ => None,
        }
    }
}
