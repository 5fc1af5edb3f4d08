//! How far a run of `fuzz` got, and what it saw beyond the inputs that its verdict is about.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::{counted, grouped};
use crate::verdict::Verdict;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reach {
    /// The magnitude of the largest number in an input that passed.
    pub largest_number: f64,
    /// The length of the longest list or text in one.
    pub longest: u64,
    /// Each answer that was counted, the commonest first.
    pub answers: Vec<(String, u64)>,
    /// Whether there were too many different answers to count them all.
    pub has_other_answers: bool,
    /// How many guessed inputs the reference did not answer.
    pub set_aside: u64,
    /// Whether guessed inputs would have grown further, had the larger ones been quicker.
    pub is_held_back: bool,
    /// For each limit that the entry ran into, the first input on which it did.
    pub limits: Vec<(Limit, String)>,
    pub outside: Vec<Outside>,
    pub shortfall: Option<Shortfall>,
}

/// What a right entry may run out of on a large input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Limit {
    Time,
    Memory,
    Output,
    Stack,
    /// The range or the precision of a language's numbers.
    Numbers,
}

/// A difference from the reference on an input that breaks a relation of the listed cases.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outside {
    pub input: String,
    /// What holds in every listed case and not for this input, in words.
    pub relation: String,
    pub expected: String,
    pub actual: String,
    pub verdict: Verdict,
}

/// Why a run in which nothing failed still shows too little to be a pass.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shortfall {
    OneAnswer { answer: String, cases: u64 },
    Refused { drawn: u64, accepted: u64 },
    Unanswered { set_aside: u64, answered: u64 },
}

/// The words follow "it ran out of".
impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Time => "time",
            Self::Memory => "memory",
            Self::Output => "room for its output",
            Self::Stack => "stack",
            Self::Numbers => "digits",
        })
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OneAnswer { ref answer, cases } => write!(
                formatter,
                "no verdict: the answer was {answer} on all of {}, so a constant would pass\n\
                 list a case with another answer, narrow `--takes`, or give a `--generator`",
                counted(cases, "input")
            ),
            Self::Refused { drawn, accepted } => write!(
                formatter,
                "no verdict: the validator let through {} in {}\n\
                 give a `--generator` that makes valid inputs, or say more in `--takes`",
                counted(accepted, "new input"),
                counted(drawn, "draw")
            ),
            Self::Unanswered { set_aside, answered } => write!(
                formatter,
                "no verdict: the reference failed on {} of {}\n\
                 state the inputs with `--takes`, or give a `--generator`",
                grouped(set_aside),
                counted(set_aside + answered, "guessed input")
            ),
        }
    }
}
