//! Which inputs a run has met, so that none is tried or counted twice.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use foldhash::quality::FixedState;

use crate::error::Result;
use crate::parallel::lock;
use crate::stop::Stop;

/// The size of the filter in words: from 1 MiB to 32 MiB.
const FEWEST_WORDS: u64 = 1 << 17;
const MOST_WORDS: u64 = 1 << 22;

/// How many bits of its word an input sets.
const BITS_FOR_AN_INPUT: u32 = 6;

/// A fuller filter would take too many new inputs for old ones, so it is emptied instead.
const MOST_INPUTS_FOR_A_WORD: u64 = 4;

/// How often a batch that waits for its turn asks whether to stop.
pub const POLL: Duration = Duration::from_millis(10);

/// A digest of a text that is the same in every run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digest(u64);

impl Digest {
    pub fn of(text: &str) -> Self {
        Self(FixedState::default().hash_one(text))
    }
}

/// The inputs that have been met. The batches of a round consult it in their order, whichever
/// threads run them, so an input that two of them draw always goes to the earlier one.
pub struct Seen {
    state: Mutex<State>,
    turn_has_passed: Condvar,
}

struct State {
    filter: Filter,
    /// The batch whose turn it is.
    turn: usize,
    /// How many more new inputs the round may have.
    quota: u64,
}

impl Seen {
    /// Makes room for about this many inputs.
    pub fn new(inputs: u64) -> Self {
        let state = State { filter: Filter::new(inputs), turn: 0, quota: 0 };
        Self { state: Mutex::new(state), turn_has_passed: Condvar::new() }
    }

    pub fn start_round(&self, quota: u64) {
        let mut state = lock(&self.state);
        (state.turn, state.quota) = (0, quota);
    }

    /// Waits for the turn of `batch`, and says of each input whether it is new. The list ends
    /// where the round's quota does.
    pub fn sift(&self, batch: usize, inputs: &[Digest], stop: Stop) -> Result<Vec<bool>> {
        let mut state = lock(&self.state);
        while state.turn < batch {
            stop.check()?;
            let waited = self.turn_has_passed.wait_timeout(state, POLL);
            state = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        let State { filter, turn, quota } = &mut *state;
        let are_new = Vec::from_iter(inputs.iter().map_while(|&input| {
            let is_new = (*quota > 0).then(|| filter.insert(input))?;
            *quota -= u64::from(is_new);
            Some(is_new)
        }));
        *turn += 1;
        self.turn_has_passed.notify_all();
        Ok(are_new)
    }

    /// Lets inputs come again that were drawn but never run.
    pub fn forget(&self, inputs: &[Digest]) {
        lock(&self.state).filter.forgotten.extend(inputs);
    }
}

/// A Bloom filter with one word for each input. It never takes an old input for a new one. At ten
/// million inputs, it takes about one new input in a thousand for an old one.
struct Filter {
    words: Vec<u64>,
    count: u64,
    /// The inputs that count as new although their bits are set.
    forgotten: HashSet<Digest>,
}

impl Filter {
    fn new(inputs: u64) -> Self {
        let words = inputs.clamp(FEWEST_WORDS, MOST_WORDS).next_power_of_two();
        Self { words: vec![0; words as usize], count: 0, forgotten: HashSet::new() }
    }

    /// Returns whether the input is new.
    fn insert(&mut self, input: Digest) -> bool {
        if self.count == self.words.len() as u64 * MOST_INPUTS_FOR_A_WORD {
            self.words.fill(0);
            self.count = 0;
        }
        let bits = (0..BITS_FOR_AN_INPUT).map(|place| 1 << (input.0 >> (place * 6) & 63));
        let mask = bits.fold(0, |mask: u64, bit| mask | bit);
        let place = (input.0 >> (BITS_FOR_AN_INPUT * 6)) as usize & (self.words.len() - 1);
        let is_new = self.words[place] & mask != mask;
        self.words[place] |= mask;
        self.count += u64::from(is_new);
        is_new || (!self.forgotten.is_empty() && self.forgotten.remove(&input))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn digests(numbers: impl IntoIterator<Item = u32>) -> Vec<Digest> {
        numbers.into_iter().map(|number| Digest::of(&number.to_string())).collect()
    }

    #[test]
    fn a_repeat_is_never_new_and_a_new_input_is_seldom_lost() {
        let (mut filter, inputs) = (Filter::new(0), digests(0..300_000));
        assert!(inputs.iter().filter(|&&input| filter.insert(input)).count() > 299_700);
        assert!(!inputs.iter().any(|&input| filter.insert(input)));
    }

    #[test]
    fn the_earlier_batch_gets_an_input_even_if_it_comes_last() {
        let seen = Seen::new(0);
        seen.start_round(3);
        let sift = |batch, numbers: [u32; 3]| seen.sift(batch, &digests(numbers), Stop::NEVER);
        std::thread::scope(|scope| {
            let later = scope.spawn(|| sift(1, [2, 3, 4]));
            assert_eq!(sift(0, [1, 2, 1]), Ok(vec![true, true, false]));
            assert_eq!(later.join().unwrap(), Ok(vec![false, true]));
        });
        seen.forget(&digests([2]));
        seen.start_round(9);
        assert_eq!(sift(0, [2, 2, 4]), Ok(vec![true, false, true]));
    }
}
