//! Divides the inputs into blocks, in each of which the arguments are independent.
//!
//! A block has one choice of every measure that some bound depends on, so types without such bounds
//! are a single block. Blocks come in the dictionary order of their measures, and a measure goes 0,
//! 1, -1, 2 and so on. Stored proofs depend on that.
//!
//! The blocks are never all visited to count them. A range of integers holds `most - least + 1`,
//! and lists, sets and tuples of them multiply such terms. So the number of inputs is a polynomial
//! in a measure, except near a value at which some range becomes empty, and a few samples give its
//! sum over any stretch between those values.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive, Zero};

use super::counting::{Obstacle, within_reach};
use super::smoothness::Smoothness;
use super::space::Space;
use super::sums::Sums;
use super::uncountable::Uncountable;
use crate::value::data::Value;
use crate::value::inputs::relations::Relations;
use crate::value::int::Int;
use crate::value::types::{Bounds, Takes};

/// How much work a count may take, in spaces of small types.
const MOST_WORK: u64 = 200_000;

/// The sums over one measure, by its argument and by the earlier measures that still matter to it.
type Known = HashMap<(usize, Vec<Int>), Arc<Sums>>;

#[derive(Clone, Debug)]
pub struct Blocks {
    relations: Relations,
    smoothness: Smoothness,
    /// The space of each argument that is the same in every block.
    constant: Vec<Option<Space>>,
    /// For each argument, the last one whose bounds use it, or else itself.
    last_use: Vec<usize>,
    known: Known,
}

/// Counts inputs that start with given measures. A start has an integer for each measured
/// argument in it, and none for the others.
struct Counter<'a> {
    blocks: &'a Blocks,
    known: Known,
    work_left: u64,
}

/// An obstacle comes with the index of the argument at which it was met.
type Counted<T> = Result<T, (usize, Obstacle)>;

impl Blocks {
    pub fn count(takes: &Takes) -> Result<(BigUint, Self), Uncountable> {
        let relations = Relations::new(takes);
        let (mut constant, mut last_use) = (Vec::new(), Vec::from_iter(0..takes.0.len()));
        for (index, of) in relations.takes.0.iter().enumerate() {
            of.ties().iter().for_each(|(_, tie)| last_use[tie.argument] = index);
            let varies = of.is_dependent() || relations.measured.contains(&index);
            constant.push(match Space::of(of) {
                Ok(space) => Some(space).filter(|_| !varies),
                // The relations may leave far fewer values than the type has by itself.
                Err(Obstacle::Vast | Obstacle::Laborious) if varies => None,
                Err(obstacle) => return Err(Uncountable::new(index, of, obstacle)),
            });
        }
        let smoothness = Smoothness::new(&relations);
        let blocks = Self { relations, smoothness, constant, last_use, known: Known::new() };
        let mut counter = Counter { blocks: &blocks, known: Known::new(), work_left: MOST_WORK };
        let count = match blocks.relations.is_contradictory() {
            true => Ok(BigInt::ZERO),
            false => counter.count(&mut Vec::new(), 0),
        };
        let known = counter.known;
        let count = count.map_err(|(at, obstacle)| Uncountable::new(at, &takes.0[at], obstacle))?;
        let count = within_reach(count.into_parts().1).ok_or(Uncountable::Vast)?;
        Ok((count, Self { known, ..blocks }))
    }

    /// Visits each block that has some of these inputs, with its spaces and their numbers in it.
    pub fn for_each(&self, numbers: Range<u64>, mut visit: impl FnMut(&[Cow<Space>], Range<u64>)) {
        let mut counter = Counter { blocks: self, known: Known::new(), work_left: u64::MAX };
        let mut next = numbers.start;
        while next < numbers.end {
            let Some((mut measures, mut skipped)) = counter.locate(next) else { return };
            // After an empty block there may be many more, so the next input is located afresh.
            while let Some((spaces, size)) = self.block(&measures).filter(|block| block.1 > 0) {
                let taken = (size - skipped).min(numbers.end - next);
                visit(&spaces, skipped..skipped + taken);
                (next, skipped) = (next + taken, 0);
                if next == numbers.end || self.step(&mut measures).is_none() {
                    return;
                }
            }
        }
    }

    /// The space of the argument at `index`, under measures that reach at least to it.
    fn space(&self, index: usize, measures: &[Value]) -> Counted<Cow<'_, Space>> {
        if let Some(space) = &self.constant[index] {
            return Ok(Cow::Borrowed(space));
        }
        let of = self.relations.takes.0[index].resolved(measures);
        let of = match &measures[index] {
            Value::Int(own) => of.with_measures(Bounds::between(own.clone(), own.clone())),
            _ => of,
        };
        Space::of(&of).map(Cow::Owned).map_err(|obstacle| (index, obstacle))
    }

    fn block(&self, measures: &[Value]) -> Option<(Vec<Cow<'_, Space>>, u64)> {
        let spaces = (0..measures.len()).map(|index| self.space(index, measures).ok());
        let spaces: Vec<_> = spaces.collect::<Option<_>>()?;
        let size = spaces.iter().map(|space| space.size).fold(1, u64::saturating_mul);
        Some((spaces, size))
    }

    /// Moves on to the measures of the next block, if there is one.
    fn step(&self, measures: &mut [Value]) -> Option<()> {
        let following = |&index: &usize| {
            let (Value::Int(own), range) =
                (&measures[index], self.relations.range(&measures[..index])?)
            else {
                return None;
            };
            let further = &own.abs() + &Int::ONE;
            let opposite = (*own > Int::ZERO).then(|| -own);
            let mut later = opposite.into_iter().chain([further.clone(), -&further]);
            Some((index, later.find(|measure| range.contains(measure))?))
        };
        let (index, next) = self.relations.measured.iter().rev().find_map(following)?;
        measures[index] = Value::Int(next);
        for &later in self.relations.measured.iter().filter(|&&later| later > index) {
            measures[later] =
                Value::Int(self.relations.range(&measures[..later])?.nearest(Int::ZERO));
        }
        Some(())
    }
}

/// The measures within `range` that are this far from zero, in order.
fn at_distance(distance: &BigInt, range: &Bounds<Int>) -> impl Iterator<Item = Int> {
    let above = Int::from(distance.clone());
    let below = (!distance.is_zero()).then(|| -&above);
    [above].into_iter().chain(below).filter(|measure| range.contains(measure))
}

impl Counter<'_> {
    /// How many ways there are to choose the arguments from `first` on, after this start.
    fn count(&mut self, start: &mut Vec<Value>, first: usize) -> Counted<BigInt> {
        let length = start.len();
        let (mut count, range) = self.extend(start, first)?;
        if let Some(range) = range.filter(|_| !count.is_zero()) {
            count *= &self.sums(start, &range)?.total;
        }
        start.truncate(length);
        Ok(count)
    }

    /// Extends a start up to the next measured argument. Returns how many ways there are to choose
    /// the arguments from `first` to there, and the range of that measure.
    fn extend(
        &mut self,
        start: &mut Vec<Value>,
        first: usize,
    ) -> Counted<(BigInt, Option<Bounds<Int>>)> {
        let mut ways = BigUint::one();
        for index in first..self.blocks.constant.len() {
            if index == start.len() {
                match self.blocks.relations.range(start) {
                    Some(range) if range.ends().count() < 2 => {
                        return Err((index, Obstacle::NoLength));
                    }
                    Some(range) => return Ok((ways.into(), Some(range))),
                    None => start.push(Value::None),
                }
            }
            let space = self.blocks.space(index, start)?;
            let work = if let Cow::Owned(space) = &space { space.work } else { 0 };
            self.work_left =
                self.work_left.checked_sub(work).ok_or((index, Obstacle::Laborious))?;
            ways = within_reach(ways * &space.count).ok_or((index, Obstacle::Vast))?;
        }
        Ok((ways.into(), None))
    }

    /// How many ways there are to go on from a start with this as its next measure.
    fn count_with(&mut self, start: &mut Vec<Value>, measure: Int) -> Counted<BigInt> {
        let index = start.len();
        start.push(Value::Int(measure));
        let count = self.count(start, index);
        start.truncate(index);
        count
    }

    /// The ways to go on from a start, by the distance of its next measure from zero.
    fn sums(&mut self, start: &mut Vec<Value>, range: &Bounds<Int>) -> Counted<Arc<Sums>> {
        let Blocks { smoothness, last_use, known, .. } = self.blocks;
        let used = start.iter().zip(last_use).filter(|(_, last)| **last >= start.len());
        let measures =
            used.filter_map(|(it, _)| if let Value::Int(it) = it { Some(it) } else { None });
        let key = (start.len(), Vec::from_iter(measures.cloned()));
        if let Some(sums) = known.get(&key).or_else(|| self.known.get(&key)) {
            return Ok(sums.clone());
        }
        let mut sums = Sums::default();
        for (first, length, samples) in smoothness.stretches(range, &key.1) {
            let mut sample = |step: usize| -> Counted<BigInt> {
                let distance = &first + step;
                at_distance(&distance, range).map(|measure| self.count_with(start, measure)).sum()
            };
            let samples = (0..samples).map(&mut sample).collect::<Counted<_>>()?;
            sums.push(first, length, samples);
        }
        Ok(self.known.entry(key).or_insert(Arc::new(sums)).clone())
    }

    /// The measures of the block that has the input with this number, and its number there.
    fn locate(&mut self, number: u64) -> Option<(Vec<Value>, u64)> {
        let (mut start, mut number) = (Vec::new(), BigInt::from(number));
        // Each way to go on stands for as many inputs as there are ways to choose what came before.
        let (mut weight, mut range) = self.extend(&mut start, 0).ok()?;
        while let Some(own) = range {
            let (distance, before) =
                self.sums(&mut start, &own).ok()?.find(&(&number / &weight))?;
            number -= before * &weight;
            let measure = at_distance(&distance, &own).find(|measure| {
                let inputs =
                    self.count_with(&mut start, measure.clone()).unwrap_or_default() * &weight;
                let is_here = number < inputs;
                number -= if is_here { BigInt::ZERO } else { inputs };
                is_here
            })?;
            let index = start.len();
            start.push(Value::Int(measure));
            let (ways, next) = self.extend(&mut start, index).ok()?;
            (weight, range) = (weight * ways, next);
        }
        Some((start, number.to_u64()?))
    }
}
