//! How many inputs a source draws at once.
//!
//! Within stated bounds, batches grow by a fixed rule. Within a guess they do so too for as long as
//! they are quick, and a slow source then keeps to what fits in a fraction of a second of CPU time.

use std::time::Duration;

use super::batch::{Ending, Tried};
use super::source::Source;

/// The size of a source's first batch, and how many times larger the next one is.
const STATED: (u64, u64) = (8, 4);
const GUESSED: (u64, u64) = (32, 8);

/// The largest batch of a guess: in inputs, and in bytes of inputs and answers.
const LARGEST_GUESSED: u64 = 8192;
const LARGEST_GUESSED_BYTES: u64 = 256 << 10;

/// The most batches of one source in a round.
const MOST_BATCHES: u64 = 64;

/// What a batch may cost besides starting its processes: in all, and for each input.
const WORK_FOR_A_BATCH: Duration = Duration::from_millis(150);
const WORK_FOR_AN_INPUT: Duration = Duration::from_micros(30);

/// How many times the cost of one case a first batch is taken to cost at most. More than that is the
/// slowness of its inputs, and not the starting of processes.
const MOST_START_UPS: u32 = 8;

pub struct Pace {
    /// The size of a new source's batches, and how many it has in a round.
    pub first: u64,
    pub first_batches: u64,
    factor: u64,
    largest: u64,
    /// Within a guess, the CPU time that a batch needs however quick its inputs are.
    start_up: Option<Duration>,
}

impl Pace {
    pub fn stated(largest: u64) -> Self {
        let first = STATED.0.min(largest);
        Self { first, first_batches: 2, factor: STATED.1, largest, start_up: None }
    }

    /// A run of few `cases` has smaller first batches, so that it still gets to every size.
    /// `one_case` is the CPU time of the reference and the entry on a small input.
    pub fn guessed(largest: u64, cases: u64, one_case: Duration) -> Self {
        let first = GUESSED.0.min(cases / GUESSED.0).min(largest / 8).max(2);
        let largest = largest.min(LARGEST_GUESSED);
        Self { first, first_batches: 1, factor: GUESSED.1, largest, start_up: Some(one_case) }
    }

    /// Takes in the CPU time of the first random batch, which is more than that of one case where
    /// each input has a process of its own.
    pub fn note_first_batch(&mut self, work: Duration) {
        self.start_up = self.start_up.map(|one| work.clamp(one, one * MOST_START_UPS));
    }

    /// The CPU time after which a batch of this size is abandoned.
    pub fn allowance(&self, source: &Source, size: u64) -> Option<Duration> {
        let margin = if source.is_grown() || source.is_tried { 2 } else { MOST_START_UPS };
        self.start_up.map(|start_up| margin * aim(start_up, size))
    }

    /// Sets the size of a source's batches after a round in which it drew `drawn` inputs.
    pub fn adjust(&self, source: &mut Source, drawn: u64, tried: &Tried) {
        let mut size = self.largest.min(source.size * self.factor);
        match (self.start_up, &tried.ending) {
            (None, _) if size == source.size => {
                source.batches = MOST_BATCHES.min(source.batches * 2)
            }
            (None, _) => {}
            (Some(_), Some(Ending::TooSlow)) => size = source.size / self.factor,
            (Some(start_up), _) => {
                size = size.min(LARGEST_GUESSED_BYTES * tried.passed.max(1) / tried.bytes.max(1));
                let each = tried.work.saturating_sub(start_up).div_f64(drawn.max(1) as f64);
                while size > 1 && start_up + each.mul_f64(size as f64) > aim(start_up, size) {
                    size /= 2;
                }
            }
        }
        source.size = size.max(1);
    }
}

/// The CPU time that a batch of this size should stay within.
fn aim(start_up: Duration, size: u64) -> Duration {
    2 * start_up + WORK_FOR_A_BATCH + WORK_FOR_AN_INPUT.mul_f64(size as f64)
}
