//! What the dependent bounds of some arguments say about their measures, all taken together.
//!
//! Each bound says that one measure is at least another plus a constant, or a constant alone. Once
//! these are closed under addition, a measure can be chosen with regard to the earlier ones only,
//! and no later bound is left empty by it. So in `a: int, b: int, int(a..b)`, `b` is above `a`.

use std::borrow::Cow;

use crate::value::data::Value;
use crate::value::int::Int;
use crate::value::types::{Bounds, Rule, Size, Takes, Tie, Ties, Type};

#[derive(Clone, Debug)]
pub struct Relations {
    pub takes: Takes,
    /// The arguments, in order, whose integer or length some later bound uses.
    pub measured: Vec<usize>,
    /// The least that each variable exceeds each other by: `gaps[lower][upper]`. Variable 0 is
    /// zero, and the others are the measures.
    gaps: Vec<Vec<Option<Int>>>,
}

/// A variable plus a constant.
type End = (usize, Int);

impl Relations {
    pub fn new(takes: &Takes) -> Self {
        let takes = takes.clone().settled();
        let ties = takes.0.iter().flat_map(Type::ties).map(|(_, tie)| tie.argument);
        let mut measured = Vec::from_iter(ties.filter(|&at| takes.0[at].measures().is_some()));
        measured.sort_unstable();
        measured.dedup();
        let gaps = vec![vec![None; measured.len() + 1]; measured.len() + 1];
        let mut relations = Self { takes: Takes::default(), measured, gaps };
        for (index, of) in takes.0.iter().enumerate() {
            relations.require_value(of, relations.variable(index));
        }
        relations.close();
        Self { takes, ..relations }
    }

    fn variable(&self, argument: usize) -> Option<usize> {
        self.measured.binary_search(&argument).ok().map(|place| place + 1)
    }

    /// Records what has to hold for `of` to have a value. `own` is the variable of its measure.
    fn require_value(&mut self, of: &Type, own: Option<usize>) {
        let refinement = of.refinement().cloned().unwrap_or_default();
        if let Some(measures) = of.measures() {
            self.require_between(&measures, &refinement.ties, own);
        }
        if of.length().is_some() {
            let possible = match &refinement.rule {
                Some(Rule::Matches(pattern)) => pattern.lengths().bounds(),
                _ => Size::ANY.bounds(),
            };
            let Ties { least, most } = refinement.ties;
            self.require_between(&possible, &Ties { least: None, most }, own);
            self.require_between(&possible, &Ties { least, most: None }, own);
        }
        let is_filled = of.length().is_some_and(|length| length.least > 0);
        let needs_parts = match of.base() {
            Type::Grid { columns, .. } if is_filled => {
                self.require_between(&columns.bounds(), &refinement.column_ties, None);
                columns.least > 0
            }
            Type::Tuple(_) => true,
            _ => is_filled,
        };
        for part in of.parts().iter().filter(|_| needs_parts) {
            self.require_value(part, None);
        }
    }

    fn require_between(&mut self, fixed: &Bounds<Int>, ties: &Ties, own: Option<usize>) {
        let end = |tie: &Option<Tie>, fixed: &Option<Int>| match tie {
            Some(tie) => Some((self.variable(tie.argument)?, tie.offset.clone())),
            None => Some((0, fixed.clone()?)),
        };
        let own = own.map(|variable| (variable, Int::ZERO));
        let rising = [end(&ties.least, &fixed.least), own, end(&ties.most, &fixed.most)];
        let rising: Vec<End> = rising.into_iter().flatten().collect();
        for [(lower, below), (upper, above)] in rising.array_windows() {
            self.raise(*lower, *upper, below - above);
        }
    }

    fn raise(&mut self, lower: usize, upper: usize, gap: Int) {
        let known = &mut self.gaps[lower][upper];
        *known = known.take().max(Some(gap));
    }

    /// Adds every gap that follows from two others, by the method of Floyd and Warshall.
    fn close(&mut self) {
        let count = self.gaps.len();
        for middle in 0..count {
            for (lower, upper) in (0..count * count).map(|pair| (pair / count, pair % count)) {
                let halves = (&self.gaps[lower][middle], &self.gaps[middle][upper]);
                if let (Some(first), Some(second)) = halves {
                    self.raise(lower, upper, first + second);
                }
            }
        }
    }

    /// Whether the bounds ask some measure to exceed itself, so that there is no input.
    pub fn is_contradictory(&self) -> bool {
        (0..self.gaps.len()).any(|variable| self.gaps[variable][variable] > Some(Int::ZERO))
    }

    /// The measures that the argument after the `earlier` ones may have, if it is measured.
    pub fn range(&self, earlier: &[Value]) -> Option<Bounds<Int>> {
        let own = self.variable(earlier.len())?;
        let mut range = Bounds::ANY;
        for other in 0..own {
            let measure = other.checked_sub(1).map(|place| earlier[self.measured[place]].measure());
            let Value::Int(measure) = measure.unwrap_or(0.into()) else { continue };
            let least = self.gaps[other][own].as_ref().map(|gap| &measure + gap);
            let most = self.gaps[own][other].as_ref().map(|gap| &measure - gap);
            range.least = range.least.max(least);
            range.most = range.most.into_iter().chain(most).min();
        }
        Some(range)
    }

    /// The type of the argument after the `earlier` ones, without the measures that would leave a
    /// later bound empty.
    pub fn next_type(&self, earlier: &[Value]) -> Cow<'_, Type> {
        let of = &self.takes.0[earlier.len()];
        match self.range(earlier) {
            Some(range) => Cow::Owned(of.resolved(earlier).with_measures(range)),
            None if of.is_dependent() => Cow::Owned(of.resolved(earlier)),
            None => Cow::Borrowed(of),
        }
    }
}
