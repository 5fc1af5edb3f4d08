//! The bounds that a type may put on numbers, lengths and characters.

use std::fmt;

use crate::value::data::Value;
use crate::value::int::Int;

/// Bounds on a number. Both ends are included, and either may be absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds<T> {
    pub least: Option<T>,
    pub most: Option<T>,
}

impl<T> Bounds<T> {
    pub const ANY: Self = Self { least: None, most: None };

    pub fn is_any(&self) -> bool {
        self.least.is_none() && self.most.is_none()
    }

    pub fn ends(&self) -> impl Iterator<Item = &T> {
        self.least.iter().chain(&self.most)
    }

    pub fn as_ref(&self) -> Bounds<&T> {
        Bounds { least: self.least.as_ref(), most: self.most.as_ref() }
    }

    pub fn map<U>(self, change: impl Fn(T) -> U) -> Bounds<U> {
        Bounds { least: self.least.map(&change), most: self.most.map(&change) }
    }
}

impl<T> Default for Bounds<T> {
    fn default() -> Self {
        Self::ANY
    }
}

impl<T: PartialOrd> Bounds<T> {
    pub fn contains(&self, number: &T) -> bool {
        self.least.as_ref().is_none_or(|least| least <= number)
            && self.most.as_ref().is_none_or(|most| number <= most)
    }

    pub fn is_empty(&self) -> bool {
        matches!((&self.least, &self.most), (Some(least), Some(most)) if least > most)
    }
}

impl<T: PartialOrd + Clone> Bounds<T> {
    pub fn between(least: T, most: T) -> Self {
        Self { least: Some(least), most: Some(most) }
    }

    /// The number within the bounds that is nearest this one.
    pub fn nearest(&self, number: T) -> T {
        match (&self.least, &self.most) {
            (Some(least), _) if number < *least => least.clone(),
            (_, Some(most)) if number > *most => most.clone(),
            _ => number,
        }
    }

    /// These bounds, with the given ends where they have none.
    pub fn or(&self, least: T, most: T) -> Self {
        let end = |own: &Option<T>, other| own.clone().or_else(|| Some(self.nearest(other)));
        Self { least: end(&self.least, least), most: end(&self.most, most) }
    }
}

impl<T: fmt::Display> fmt::Display for Bounds<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(least) = &self.least {
            write!(formatter, "{least}")?;
        }
        match &self.most {
            Some(most) => write!(formatter, "..={most}"),
            None => write!(formatter, ".."),
        }
    }
}

/// Bounds on a length or a depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub least: usize,
    pub most: Option<usize>,
}

impl Size {
    pub const ANY: Self = Self { least: 0, most: None };
    pub const POSITIVE: Self = Self { least: 1, most: None };
    /// No length is greater than this.
    pub const LONGEST: usize = 1_000_000_000;
    /// The one form of bounds that hold no length, which a dependent bound may come to.
    const EMPTY: Self = Self { least: 1, most: Some(0) };

    pub fn new(least: usize, most: Option<usize>) -> Self {
        Some(Self { least, most }).filter(|size| !size.is_empty()).unwrap_or(Self::EMPTY)
    }

    /// The lengths that lie within `bounds`.
    pub fn within(bounds: &Bounds<Int>) -> Self {
        let length = |end: &Int| end.to_f64().clamp(0.0, Self::LONGEST as f64 + 1.0) as usize;
        let least = bounds.least.as_ref().map_or(0, length);
        if least > Self::LONGEST || bounds.most.as_ref().is_some_and(Int::is_negative) {
            return Self::EMPTY;
        }
        Self::new(least, bounds.most.as_ref().map(|most| length(most).min(Self::LONGEST)))
    }

    pub fn bounds(self) -> Bounds<Int> {
        Bounds { least: Some(self.least), most: self.most }.map(|end| Int::from_u64(end as u64))
    }

    pub fn is_empty(self) -> bool {
        self.most.is_some_and(|most| most < self.least)
    }

    pub fn between(least: usize, most: usize) -> Self {
        Self { least, most: Some(most) }
    }

    /// The length within the bounds that is nearest this one.
    pub fn nearest(self, length: usize) -> usize {
        length.min(self.most.unwrap_or(usize::MAX)).max(self.least)
    }

    pub fn contains(self, size: usize) -> bool {
        self.least <= size && self.most.is_none_or(|most| size <= most)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Bounds { least: Some(self.least), most: self.most }.fmt(formatter)
    }
}

/// Some characters, at least one, in the order written: `a-z ` is the small letters and then a
/// space. A hyphen that is first or last stands for itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alphabet {
    spelling: String,
    /// Code points, with both ends included. The runs are disjoint and hold no surrogate.
    runs: Vec<(u32, u32)>,
}

impl Alphabet {
    /// Returns none if the spelling is empty, or has a range that runs backward.
    pub fn new(spelling: &str) -> Option<Self> {
        let mut runs: Vec<(u32, u32)> = Vec::new();
        let characters: Vec<char> = spelling.chars().collect();
        let mut rest = &characters[..];
        while let [first, '-', last, after @ ..] | [first @ last, after @ ..] = rest {
            if first > last {
                return None;
            }
            let mut pieces = vec![(u32::from(*first), u32::from(*last))];
            for &taken in runs.iter().chain(&[(0xd800, 0xdfff)]) {
                if pieces.iter().any(|piece| piece.0 <= taken.1 && taken.0 <= piece.1) {
                    pieces = pieces.into_iter().flat_map(|piece| without(piece, taken)).collect();
                }
            }
            runs.extend(pieces);
            rest = after;
        }
        (!runs.is_empty()).then(|| Self { spelling: spelling.to_owned(), runs })
    }

    /// The alphabet of these runs, each of which includes both its ends.
    pub fn of_runs(runs: impl IntoIterator<Item = (char, char)>) -> Option<Self> {
        let runs = Vec::from_iter(runs);
        // A hyphen after a lone character would be taken for a range from that character.
        let has_hyphen = runs.iter().any(|run| run.0 == '-');
        let spell = |&(first, last): &(char, char)| match first == last && !has_hyphen {
            true => first.to_string(),
            false => format!("{first}-{last}"),
        };
        Self::new(&String::from_iter(runs.iter().map(spell)))
    }

    pub fn count(&self) -> usize {
        self.runs.iter().map(|(first, last)| (last - first + 1) as usize).sum()
    }

    /// The character at `index`, which is below the count.
    pub fn nth(&self, index: usize) -> char {
        let mut index = index as u32;
        for (first, last) in &self.runs {
            if index <= last - first {
                return char::from_u32(first + index).unwrap_or_default();
            }
            index -= last - first + 1;
        }
        char::default()
    }

    pub fn position(&self, character: char) -> Option<usize> {
        let code = u32::from(character);
        let mut before = 0;
        for &(first, last) in &self.runs {
            if (first..=last).contains(&code) {
                return Some((before + code - first) as usize);
            }
            before += last - first + 1;
        }
        None
    }

    /// The first and last character of each range.
    pub fn ends(&self) -> impl Iterator<Item = char> {
        self.runs.iter().flat_map(|&(first, last)| [first, last]).filter_map(char::from_u32)
    }
}

/// The parts of a run that lie below and above the run `taken`.
fn without((first, last): (u32, u32), taken: (u32, u32)) -> impl Iterator<Item = (u32, u32)> {
    let below = (first < taken.0).then(|| (first, last.min(taken.0 - 1)));
    let above = (last > taken.1).then(|| (first.max(taken.1 + 1), last));
    below.into_iter().chain(above)
}

impl fmt::Display for Alphabet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Value::from(self.spelling.as_str()).fmt(formatter)
    }
}
