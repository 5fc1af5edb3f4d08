//! Draws arguments whose bounds depend on each other, one after another.

use std::borrow::Cow;

use super::sampler::{Aim, Sampler};
use crate::value::data::Value;
use crate::value::inputs::relations::Relations;
use crate::value::int::Int;
use crate::value::types::{MAX_ITEMS, Type};

#[derive(Clone, Debug)]
pub struct Dependent {
    /// For each argument, whether a later one has to grow in length when its measure grows.
    forces_length: Vec<bool>,
}

/// Why some arguments could not be followed by the rest.
enum DeadEnd {
    TooLarge,
    /// This is seldom, as when `balanced("()", n)` follows an odd `n`. The relations cannot express
    /// that.
    NoValue,
}

impl Dependent {
    /// Returns none if no argument depends on another.
    pub fn new(relations: &Relations) -> Option<Self> {
        let types = &relations.takes.0;
        let mut forces_length = vec![false; types.len()];
        for (index, of) in types.iter().enumerate().rev() {
            let is_forcing = forces_length[index];
            for (bounded, tie) in of.ties() {
                let is_least = bounded.refinement().is_some_and(|own| {
                    [&own.ties, &own.column_ties].iter().any(|it| it.least.as_ref() == Some(tie))
                });
                let is_number = matches!(bounded.base(), Type::Int(_) | Type::Float(_));
                forces_length[tie.argument] |= is_least && (is_forcing || !is_number);
            }
        }
        types.iter().any(Type::is_dependent).then_some(Self { forces_length })
    }

    pub fn draw(
        &self,
        sampler: &mut Sampler,
        relations: &Relations,
        attempts: usize,
    ) -> Option<Vec<Value>> {
        let items = sampler.items_left;
        let mut longest = sampler.scale.map_or(items, |scale| scale.length.min(items));
        for _ in (0..attempts).filter(|_| !relations.is_contradictory()) {
            sampler.items_left = items;
            match self.attempt(sampler, relations, longest) {
                Ok(input) => return Some(input),
                Err(DeadEnd::TooLarge) => longest /= 3,
                Err(DeadEnd::NoValue) if sampler.aim == Aim::Varied => longest += 1,
                Err(DeadEnd::NoValue) => (sampler.aim, longest) = (Aim::Varied, 1),
            }
        }
        None
    }

    /// Draws an input in which no measure that forces a length is over `longest` above its least.
    fn attempt(
        &self,
        sampler: &mut Sampler,
        relations: &Relations,
        longest: usize,
    ) -> Result<Vec<Value>, DeadEnd> {
        let spare = if longest == 0 { MAX_ITEMS } else { sampler.items_left.max(longest) };
        let mut input = Vec::with_capacity(self.forces_length.len());
        for (&forces_length, stated) in self.forces_length.iter().zip(&relations.takes.0) {
            let mut of = relations.next_type(&input);
            if let Some(mut measures) = forces_length.then(|| of.measures()).flatten() {
                let most = &measures.nearest(Int::ZERO) + &Int::from_u64(longest as u64);
                measures.most = measures.most.into_iter().chain([most]).min();
                of = Cow::Owned(of.into_owned().with_measures(measures));
            }
            if of.fewest_items() > ((spare + stated.fewest_items()) * 2).min(MAX_ITEMS) {
                return Err(DeadEnd::TooLarge);
            }
            let value = twin(sampler, &of, &input).or_else(|| sampler.value(&of));
            input.push(value.ok_or(DeadEnd::NoValue)?);
        }
        Ok(input)
    }
}

/// Now and then, an earlier argument again, since faults hide where two are equal.
fn twin(sampler: &mut Sampler, of: &Type, earlier: &[Value]) -> Option<Value> {
    of.fit(sampler.now_and_then(12, earlier)?.clone()).ok()
}
