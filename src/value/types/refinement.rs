//! What a type may say beyond fixed bounds: a name, bounds that depend on earlier arguments, and a
//! rule that its items keep together.
//!
//! A refinement matters only to what checks, counts, draws or shrinks inputs. Drivers and
//! comparisons get the [relaxed](Type::relaxed) type.

use super::automaton::Automaton;
use super::bounds::{Bounds, Size};
use super::brackets::Brackets;
use super::definition::Type;
use super::pattern::Pattern;
use super::ties::Ties;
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

impl Type {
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
}
