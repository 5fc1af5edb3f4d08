//! The counts that a heading states, such as `43 + 1 = 44 bytes` or `20 chars (31 bytes)`.

use super::pattern::pattern;
use crate::score::{Metric, Score};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Bytes,
    Chars,
    /// A bare number, which is in whatever the challenge counts.
    Unstated,
    /// What the heading calls a score. That need not be a length.
    Score,
    /// Bits, keystrokes, a part of a byte, and all else that no source shows.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    pub value: u64,
    pub unit: Unit,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Claim {
    /// At most one for each unit.
    pub counts: Vec<Count>,
    /// The numbers that a sum or a bonus is worked out from, and further counts in one unit. One of
    /// them may be the source's length.
    pub terms: Vec<u64>,
}

/// A number, perhaps a remark or a word or two, and its unit.
pub fn count_with_unit() -> &'static regex_lite::Regex {
    pattern!(
        r"(?ix) (\d+(?:\.\d+)?) \s* (?:\([^()]*\)\s*)? (?:[a-z][\w-]*\s+){0,2}?
        (bytes?|b|chars?|characters?|bits?|keystrokes?|nibbles?|codels?|tokens?|points?)\b"
    )
}

impl Claim {
    /// Reads the part of a heading that follows the language.
    pub fn read(text: &str) -> Self {
        let text = pattern!(r"(\d),(\d{3})\b").replace_all(text, "$1$2");
        // A former count that is not struck out in HTML.
        let former = pattern!(r"(?i)~~.*?~~|\((was|from|previously|formerly)\b[^()]*\)");
        let text = former.replace_all(&text, " ");
        let is_worked_out =
            pattern!(r"\d[a-z\s]*([+*×/]|[-−].*=)\s*\d|\(\s*\+\s*\d").is_match(&text);
        let numbers = pattern!(r"\b\d+").find_iter(&text).flat_map(|it| it.as_str().parse());
        let mut terms: Vec<u64> = numbers.filter(|_| is_worked_out).collect();
        let with_units =
            count_with_unit().captures_iter(&text).map(|it| count(&it[1], unit(&it[2])));
        let with_units = Vec::from_iter(with_units);
        let main = total(&text, with_units.first()).or_else(|| latest(&text)).or_else(|| {
            bare(&text)
                .filter(|_| with_units.is_empty() || pattern!(r"^\W*\d+ *\(").is_match(&text))
        });
        let mut counts = Vec::new();
        for count in main.into_iter().chain(with_units) {
            if counts.iter().all(|known: &Count| known.unit != count.unit) {
                counts.push(count);
            } else if latest(&text).is_none() {
                terms.push(count.value);
            }
        }
        Self { counts, terms }
    }

    /// The count that stands for the answer where the challenge counts by `metric`.
    pub fn main(&self, metric: Metric) -> Option<Count> {
        let wanted = match metric {
            Metric::Bytes => Unit::Bytes,
            Metric::Chars => Unit::Chars,
            Metric::X => Unit::Score,
        };
        let has_unit = |count: &&Count| count.unit != Unit::Unstated && metric != Metric::X;
        let counts = || self.counts.iter();
        counts()
            .find(|count| count.unit == wanted)
            .or(counts().find(has_unit))
            .or(counts().next())
            .copied()
    }

    /// Whether any of the numbers is a length of `code`, which tells it from other blocks.
    pub fn could_count(&self, code: &[u8]) -> bool {
        let score = Score::of(code);
        let with_crlf = score.bytes + code.iter().filter(|&&byte| byte == b'\n').count() as u64;
        let lengths = [score.bytes, score.chars, with_crlf];
        let is_x =
            |count: &Count| count.unit == Unit::Score && count.value == score.value(Metric::X);
        self.numbers().any(|number| lengths.contains(&number)) || self.counts.iter().any(is_x)
    }

    pub fn is_length(&self, bytes: usize) -> bool {
        self.numbers().any(|number| number == bytes as u64)
    }

    pub fn numbers(&self) -> impl Iterator<Item = u64> {
        self.counts.iter().map(|count| count.value).chain(self.terms.iter().copied())
    }
}

/// A named score, the result of an equation, or the sum of some numbers.
fn total(text: &str, first: Option<&Count>) -> Option<Count> {
    let usual = first.map_or(Unit::Unstated, |count| count.unit);
    let outside_brackets = pattern!(r"\([^()]*\)").replace_all(text, " ");
    let is_named = pattern!(r"(?i)\b(?:x\s*[=:]|score\s*(?:[=:]|of)?)\s*(\d+(?:\.\d+)?)");
    let equation = pattern!(r"\d[^=]*=\s*(\d+(?:\.\d+)?)[^=]*$");
    if let Some(found) = equation.captures(&outside_brackets) {
        let unit = if is_named.is_match(text) { Unit::Score } else { usual };
        return Some(count(&found[1], unit));
    } else if let Some(found) = is_named.captures(text) {
        return Some(count(&found[1], Unit::Score));
    }
    let sum = pattern!(r"\d+(?:[a-z\s]*\+\s*\d+)+").find(&outside_brackets)?.as_str();
    let terms = pattern!(r"\d+").find_iter(sum).flat_map(|term| term.as_str().parse::<u64>());
    Some(Count { value: terms.fold(0, u64::saturating_add), unit: usual })
}

/// The last of several counts in a row, whose author did not strike out the former ones.
fn latest(text: &str) -> Option<Count> {
    let found =
        pattern!(r"(?i)^\W*(?:\d+ ?bytes? ?(?:-*>|→)? ?)+(\d+) ?bytes?\b").captures(text)?;
    Some(count(&found[1], Unit::Bytes))
}

/// The last of the numbers that the text starts with, since the others are former counts.
fn bare(text: &str) -> Option<Count> {
    let found = pattern!(r"^\W*(?:\d+[\s>→-]+)*(\d+(?:\.\d+)?)\s*($|[^\w\s])").captures(text)?;
    Some(count(&found[1], Unit::Unstated))
}

fn count(number: &str, unit: Unit) -> Count {
    match number.parse() {
        Ok(value) => Count { value, unit },
        Err(_) => {
            Count { value: number.parse::<f64>().unwrap_or_default() as u64, unit: Unit::Other }
        }
    }
}

fn unit(word: &str) -> Unit {
    match word.to_lowercase().trim_end_matches('s') {
        "b" | "byte" => Unit::Bytes,
        "char" | "character" => Unit::Chars,
        _ => Unit::Other,
    }
}
