//! What the judge is asked to do, and how.

use std::ops::Range;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use super::result::convention::Convention;
use crate::catalog::Destination;
use crate::stop::Stop;

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub task: Task,
    /// The seed of the generated cases.
    pub seed: u64,
    pub strictness: Strictness,
    /// Set for a source that golfcheck wrote itself. It gets no hints, and its counterexamples are
    /// not remembered.
    pub is_draft: bool,
    /// Whether an entry need only be right within numbers that are narrower than its language's, if
    /// it chooses those: the 32 bits of a bitwise operator, or floats in the place of big integers.
    pub grants_narrow_numbers: bool,
    /// The convention that the entry has to have, where it is a rewrite of another.
    pub convention: Option<&'a Convention>,
    pub tally: Tally,
    pub receipts: Receipts<'a>,
    pub jobs: usize,
    pub stop: Stop<'a>,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

impl<'a> Request<'a> {
    pub const DEFAULT_SEED: u64 = 1;

    /// A request to run the default suite under all the rules, without reporting progress.
    pub fn new(seed: u64, jobs: usize, stop: Stop<'a>) -> Self {
        let (task, strictness) = (Task::Test, Strictness::All);
        Self {
            task,
            seed,
            strictness,
            is_draft: false,
            grants_narrow_numbers: false,
            convention: None,
            tally: Tally::None,
            receipts: Receipts::None,
            jobs,
            stop,
            progress: &|_| {},
        }
    }

    /// This request with its jobs divided among `count` pieces of work that run side by side.
    pub fn shared_among(self, count: usize) -> Self {
        match count {
            0 | 1 => self,
            _ => Self { jobs: self.jobs.div_ceil(count), progress: &|_| {}, ..self },
        }
    }
}

/// How thoroughly to judge.
#[derive(Clone, Copy, Debug)]
pub enum Task {
    Test,
    Fuzz(Budget),
    Prove(Shard),
}

/// Which of the rules on a source's length hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    All,
    /// A false claim is only noted.
    AnyClaim,
    /// Neither a claim nor a cap on the length is enforced.
    AnyLength,
}

/// What is reported about the listed cases after the first that fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Tally {
    None,
    /// How many fail, if that is quickly known.
    Count,
    /// How each fares, however long that takes.
    Rows,
}

/// What a proof does with files that carry it between machines.
#[derive(Clone, Copy)]
pub enum Receipts<'a> {
    None,
    Write(&'a Destination<'a>),
    /// These receipts make up the proof, and no input is run again.
    Merge(&'a [PathBuf]),
}

/// When fuzzing ends: after a number of cases or after a time, whichever comes first.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    pub clock: Clock,
}

/// How a budget's time is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// As the user who waits feels it.
    Wall,
    /// As CPU time of the entry and the challenge's programs, so that a busy machine tries as much.
    /// Such a run has one thread.
    Work,
}

impl Budget {
    pub const DEFAULT: Self =
        Self { cases: Some(1_000_000), time: Some(Duration::from_secs(10)), clock: Clock::Wall };
}

/// Part `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    pub fn of(self, inputs: u64) -> Range<u64> {
        let edge = |index| (u128::from(inputs) * u128::from(index) / u128::from(self.count)) as u64;
        edge(self.index - 1)..edge(self.index)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        let shard = numbers.map(|(index, count)| Self { index, count });
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("expected I/N with I from 1 to N, such as 1/4")
    }
}

pub enum Progress<'a> {
    /// How many cases are done. `total` is 0 if only a time limit ends the run.
    Cases {
        done: u64,
        total: u64,
    },
    /// An earlier run did this many of the cases that follow.
    Resumed {
        done: u64,
    },
    /// The cases that follow end this long from now, if not before.
    Deadline(Duration),
    Entries {
        done: u64,
        total: u64,
    },
    /// A warning that should be seen before a long run is over. The same one may come more than
    /// once.
    Warning(&'a dyn std::fmt::Display),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_cover_every_input_once() {
        for (inputs, count) in [(91, 4), (3, 7), (1_165_600_545, 1000)] {
            let end = (1..=count).fold(0, |start, index| {
                let range = Shard { index, count }.of(inputs);
                assert_eq!(range.start, start);
                range.end
            });
            assert_eq!(end, inputs);
        }
    }
}
