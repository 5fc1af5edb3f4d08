//! A set of input numbers.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// The ranges are in order, and never touch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ranges(Vec<Range<u64>>);

impl Ranges {
    pub fn add(&mut self, range: Range<u64>) {
        self.0.push(range);
        self.0.sort_by_key(|range| range.start);
        self.0.dedup_by(|later, earlier| {
            let touches = later.start <= earlier.end;
            if touches {
                earlier.end = earlier.end.max(later.end);
            }
            touches
        });
    }

    pub fn add_all(&mut self, other: &Self) {
        other.0.iter().for_each(|range| self.add(range.clone()));
    }

    /// The parts of `range` that are not in the set.
    pub fn missing(&self, range: Range<u64>) -> Vec<Range<u64>> {
        let starts = [0].into_iter().chain(self.0.iter().map(|own| own.end));
        let ends = self.0.iter().map(|own| own.start).chain([u64::MAX]);
        let gaps = starts.zip(ends).map(|(start, end)| start.max(range.start)..end.min(range.end));
        gaps.filter(|gap| !gap.is_empty()).collect()
    }

    /// How many numbers of `range` are in the set.
    pub fn count_within(&self, range: Range<u64>) -> u64 {
        let shared =
            |own: &Range<u64>| own.end.min(range.end).saturating_sub(own.start.max(range.start));
        self.0.iter().map(shared).sum()
    }

    pub fn covers(&self, range: Range<u64>) -> bool {
        self.missing(range).is_empty()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<Range<u64>> for Ranges {
    fn from(range: Range<u64>) -> Self {
        Self(vec![range])
    }
}
