//! Bounds that depend on earlier arguments, as in `l: list(int), int(0..len(l))`.
//!
//! The *measure* of an argument is the argument itself if it is a number, and otherwise its length.
//! A tied end of a bound is a measure plus a constant. The type under the ties keeps, at each such
//! end, the furthest that the end can reach.

use super::bounds::{Bounds, Size};
use super::definition::Type;
use super::refinement::Refinement;
use super::tie::{Tie, Ties};
use crate::value::data::Value;
use crate::value::int::Int;

impl Type {
    /// The bounds on the length of a text or a collection, or on the rows of a grid.
    pub fn length(&self) -> Option<Size> {
        match self.base() {
            Self::Text(_, length)
            | Self::List(_, length)
            | Self::Set(_, length)
            | Self::Bag(_, length)
            | Self::Map(_, length)
            | Self::Grid { rows: length, .. } => Some(*length),
            _ => None,
        }
    }

    /// The bounds on the measure of an integer or of what has a length.
    pub fn measures(&self) -> Option<Bounds<Int>> {
        match self.base() {
            Self::Int(bounds) => Some(bounds.clone()),
            _ => self.length().map(Size::bounds),
        }
    }

    /// This type with other bounds on its measure.
    pub fn with_measures(self, measures: Bounds<Int>) -> Self {
        match self {
            Self::Refined(base, refinement) => {
                Self::refined(base.with_measures(measures), *refinement)
            }
            mut base => {
                let Bounds { least, most } = measures.map(Value::Int);
                base.set_ends(false, Bounds { least: Some(least), most: Some(most) });
                base
            }
        }
    }

    /// Every tie at any depth, with the type whose bound it is an end of.
    pub fn ties(&self) -> Vec<(&Self, &Tie)> {
        let own = self.refinement().into_iter().flat_map(Refinement::all_ties);
        let within = self.parts().iter().flat_map(Self::ties);
        own.map(|tie| (self, tie)).chain(within).collect()
    }

    pub fn is_dependent(&self) -> bool {
        self.has(&|of| of.refinement().is_some_and(|it| it.all_ties().next().is_some()))
    }

    /// The type that this one is after the `earlier` arguments, each of which may be given by its
    /// measure alone. The result has no names and no ties, and may have no values.
    pub fn resolved(&self, earlier: &[Value]) -> Self {
        let mut base = self.base().map_parts(|part| part.resolved(earlier));
        let Some(refinement) = self.refinement() else { return base };
        let end = |tie: &Tie| tie.at(earlier.get(tie.argument)?.measure());
        base.set_ends(false, refinement.ties.as_ref().map(end));
        base.set_ends(true, refinement.column_ties.as_ref().map(end));
        Self::refined(base, Refinement { rule: refinement.rule.clone(), ..Refinement::default() })
    }

    /// This type with each tied end as far out as the types of the `earlier` arguments let it be.
    pub fn widened(&self, earlier: &[Self]) -> Self {
        let mut base = self.base().map_parts(|part| part.widened(earlier));
        let Some(refinement) = self.refinement() else { return base };
        let reach = |tie: &Tie| match earlier.get(tie.argument).map(Self::base) {
            Some(Self::Float(bounds)) => (*bounds).map(Value::Float),
            of => of.and_then(Self::measures).unwrap_or(Bounds::ANY).map(Value::Int),
        };
        let furthest = |ties: &Ties| Bounds {
            least: ties.least.as_ref().map(|tie| tie.at(reach(tie).least?)),
            most: ties.most.as_ref().map(|tie| tie.at(reach(tie).most?)),
        };
        base.set_ends(false, furthest(&refinement.ties));
        base.set_ends(true, furthest(&refinement.column_ties));
        Self::refined(base, refinement.clone())
    }

    /// Replaces some ends of the first bound, or of the columns. An end that is `Some(None)` is
    /// opened.
    fn set_ends(&mut self, of_columns: bool, ends: Bounds<Option<Value>>) {
        fn set<T>(bounds: &mut Bounds<T>, ends: Bounds<Option<Value>>, to: fn(Value) -> Option<T>) {
            for (own, end) in [(&mut bounds.least, ends.least), (&mut bounds.most, ends.most)] {
                if let Some(end) = end {
                    *own = end.and_then(to);
                }
            }
        }
        let int = |end| if let Value::Int(int) = end { Some(int) } else { None };
        match (self, of_columns) {
            _ if ends.is_any() => {}
            (Self::Int(bounds), false) => set(bounds, ends, int),
            (Self::Float(bounds), false) => {
                set(bounds, ends, |end| Some(end.as_f64()?.clamp(f64::MIN, f64::MAX)))
            }
            (Self::Grid { columns: size, .. }, true)
            | (
                Self::Text(_, size)
                | Self::List(_, size)
                | Self::Set(_, size)
                | Self::Bag(_, size)
                | Self::Map(_, size)
                | Self::Grid { rows: size, .. }
                | Self::Nested { length: size, .. },
                false,
            ) => {
                let mut bounds = size.bounds();
                set(&mut bounds, ends, int);
                *size = Size::within(&bounds);
            }
            _ => {}
        }
    }

    /// Whether one of this type's own bounds holds no number.
    pub fn has_empty_bound(&self) -> bool {
        match self.base() {
            Self::Int(bounds) => bounds.is_empty(),
            Self::Float(bounds) => bounds.is_empty(),
            Self::Grid { rows, columns, .. } => rows.is_empty() || columns.is_empty(),
            Self::Nested { length, .. } => length.is_empty(),
            _ => self.length().is_some_and(Size::is_empty),
        }
    }
}
