//! How the answers of a run divide, and the inputs that have the rare ones.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::seen::Digest;
use crate::exact;
use crate::suite::Case;
use crate::text::clip;

/// How many different answers are counted. Any others are only known to exist.
const MOST_ANSWERS: usize = 256;

/// The most characters of an answer that a report shows.
const LONGEST_ANSWER: usize = 40;

/// How many inputs are kept for one answer: from one batch, and in all. The newest are kept, so
/// that variations of variations move away from where they began.
const KEPT_FROM_A_BATCH: usize = 8;
const KEPT: usize = 32;

/// The longest input that is kept, in bytes.
const LONGEST_INPUT: usize = 256;

/// An answer is rare if under one case in this many has it.
const RARE: u64 = 4;

#[derive(Default)]
pub struct Answers {
    /// In the order in which they were met.
    shares: Vec<Share>,
    places: HashMap<Digest, usize, FixedState>,
    total: u64,
    has_others: bool,
}

struct Share {
    digest: Digest,
    answer: String,
    count: u64,
    inputs: Vec<String>,
}

impl Answers {
    /// Counts a case of one batch.
    pub fn add(&mut self, case: Case) {
        self.total += 1;
        let shown = || clip(exact::lossy(case.expected).trim_end(), LONGEST_ANSWER);
        let kept = KEPT_FROM_A_BATCH.min(MOST_ANSWERS / self.shares.len().max(1));
        let Some(share) = self.share(Digest::of(case.expected), shown) else { return };
        share.count += 1;
        if share.inputs.len() < kept && case.input.len() <= LONGEST_INPUT {
            share.inputs.push(case.input.to_owned());
        }
    }

    /// Adds the answers of a later batch.
    pub fn merge(&mut self, batch: Self) {
        self.total += batch.total;
        self.has_others |= batch.has_others;
        for Share { digest, answer, count, inputs } in batch.shares {
            let Some(share) = self.share(digest, || answer) else { continue };
            share.count += count;
            share.inputs.extend(inputs);
            share.inputs.drain(..share.inputs.len().saturating_sub(KEPT));
        }
    }

    fn share(&mut self, digest: Digest, answer: impl FnOnce() -> String) -> Option<&mut Share> {
        let place = self.places.get(&digest).copied().unwrap_or(self.shares.len());
        if place == MOST_ANSWERS {
            self.has_others = true;
        } else if place == self.shares.len() {
            self.places.insert(digest, place);
            self.shares.push(Share { digest, answer: answer(), count: 0, inputs: Vec::new() });
        }
        self.shares.get_mut(place)
    }

    /// Whether there were more different answers than are counted.
    pub fn has_others(&self) -> bool {
        self.has_others
    }

    /// Each answer with its count, the commonest first.
    pub fn counts(&self) -> Vec<(String, u64)> {
        let mut counts = Vec::from_iter(self.shares.iter().map(|it| (it.answer.clone(), it.count)));
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        counts
    }

    /// The newest inputs of each rare answer. The more answers there are, the fewer each gives.
    pub fn rare_inputs(&self) -> impl Iterator<Item = &str> {
        let each = MOST_ANSWERS / self.shares.len().max(1);
        let rare = self.shares.iter().filter(|share| share.count * RARE < self.total);
        rare.flat_map(move |share| share.inputs.iter().rev().take(each)).map(String::as_str)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn batch(numbers: std::ops::Range<u32>, answer: fn(u32) -> String) -> Answers {
        let mut answers = Answers::default();
        numbers.for_each(|n| answers.add(Case { input: &n.to_string(), expected: &answer(n) }));
        answers
    }

    #[test]
    fn the_inputs_of_the_rare_answer_are_kept() {
        let is_round = |number| (number % 10 == 0).to_string();
        let mut answers = batch(0..20, is_round);
        answers.merge(batch(20..25, is_round));
        assert_eq!(answers.counts(), [("false".to_owned(), 22), ("true".to_owned(), 3)]);
        assert_eq!(Vec::from_iter(answers.rare_inputs()), ["20", "10", "0"]);
        assert!(!answers.has_others());
        answers.merge(batch(0..MOST_ANSWERS as u32, |number| number.to_string()));
        assert!(answers.has_others());
    }
}
