//! Where the number of inputs is a polynomial in a measure, and of what degree.
//!
//! It stops being one where some range becomes empty. That happens where the measure meets a fixed
//! end or another measure, give or take the constants in the ties between them. A measure that is
//! or sets a length is an exponent, so every value that it can have is such a place.

use num_bigint::BigInt;

use crate::value::inputs::relations::Relations;
use crate::value::int::Int;
use crate::value::types::{Bounds, Size, Type};

/// Beyond this degree every value is counted by itself. Few enough inputs to go through then leave
/// only a few values.
const HIGHEST_DEGREE: usize = 64;

#[derive(Clone, Debug)]
pub struct Smoothness {
    /// The distances from zero near which the polynomial may change, as ranges with both ends.
    breaks: Vec<[BigInt; 2]>,
    /// How near that is.
    margin: BigInt,
    degree: usize,
}

impl Smoothness {
    pub fn new(relations: &Relations) -> Self {
        let types = &relations.takes.0;
        let ties = Vec::from_iter(types.iter().flat_map(Type::ties));
        let is_int = |of: &Type| matches!(of.base(), Type::Int(_));
        let mut breaks = Vec::new();
        for &(bounded, tie) in &ties {
            let measured = &types[tie.argument];
            let measures = measured.measures().unwrap_or(Bounds::ANY);
            if !is_int(bounded) || !is_int(measured) {
                breaks.extend(distances(&measures));
            }
            breaks.extend(
                measures.ends().chain(bounded.measures().unwrap_or_default().ends()).map(point),
            );
        }
        let margin: BigInt = ties.iter().map(|(_, tie)| tie.offset.abs().to_big() + 1_u8).sum();
        let degree = types.iter().map(degree).fold(relations.measured.len(), usize::saturating_add);
        Self { breaks, margin: margin * 2_u8, degree }
    }

    /// Divides the distances from zero of the measures in `range` into stretches that are
    /// polynomials, given the `earlier` measures. Each is its first distance, its length, and how
    /// many samples fix it.
    pub fn stretches(
        &self,
        range: &Bounds<Int>,
        earlier: &[Int],
    ) -> impl Iterator<Item = (BigInt, BigInt, usize)> + use<'_> {
        let own = Vec::from_iter(range.ends().chain(earlier).chain([&Int::ZERO]).map(point));
        let [mut next, last] = distances(range).unwrap_or([1.into(), 0.into()]);
        std::iter::from_fn(move || {
            let ahead = self.breaks.iter().chain(&own).filter(|[_, to]| to + &self.margin >= next);
            let clear = ahead.map(|[from, _]| from - &self.margin - &next).min()?;
            let is_smooth = self.degree <= HIGHEST_DEGREE && clear > BigInt::from(self.degree);
            let (length, samples) =
                if is_smooth { (clear, self.degree + 1) } else { (1.into(), 1) };
            let first = next.clone();
            next += &length;
            (first <= last).then_some((first, length, samples))
        })
    }
}

fn point(end: &Int) -> [BigInt; 2] {
    [end.abs().to_big(), end.abs().to_big()]
}

/// The least and the greatest distance from zero within `range`, if it holds anything.
fn distances(range: &Bounds<Int>) -> Option<[BigInt; 2]> {
    let furthest = range.ends().map(Int::abs).max().filter(|_| !range.is_empty())?;
    Some([range.nearest(Int::ZERO).abs().to_big(), furthest.to_big()])
}

/// At most how many integers with a dependent bound one value of this type has.
fn degree(of: &Type) -> usize {
    let most = |size: &Size| size.most.unwrap_or(usize::MAX);
    let within = of.parts().iter().map(degree).fold(0, usize::saturating_add);
    within.saturating_mul(match of.base() {
        Type::Int(_) => return of.is_dependent().into(),
        Type::Grid { rows, columns, .. } => most(rows).saturating_mul(most(columns)),
        Type::Nested { length, depth, .. } => {
            most(length).max(1).saturating_pow(most(depth) as u32)
        }
        base => base.length().as_ref().map_or(1, most),
    })
}
