//! The fields that `fuzz` adds to a pass; `docs/json.md` describes each.

use serde::Serialize;

use crate::judge::{Limit, Outside, Reach};
use crate::text::clip;

/// The most characters of an input on which an entry ran into a limit.
const LONGEST_INPUT: usize = 1 << 10;

#[derive(Serialize)]
pub struct Fuzzed<'a> {
    reached: Reached<'a>,
    set_aside: u64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    limits: Vec<LimitMet>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    outside: &'a [Outside],
}

#[derive(Serialize)]
struct Reached<'a> {
    number: serde_json::Value,
    length: u64,
    held_back: bool,
    answers: Vec<Answer<'a>>,
    other_answers: bool,
}

#[derive(Serialize)]
struct Answer<'a> {
    answer: &'a str,
    cases: u64,
}

#[derive(Serialize)]
struct LimitMet {
    limit: Limit,
    input: String,
}

impl<'a> From<&'a Reach> for Fuzzed<'a> {
    fn from(reach: &'a Reach) -> Self {
        let number = match reach.largest_number {
            whole @ ..1e15 if whole.fract() == 0.0 => (whole as u64).into(),
            other => other.min(f64::MAX).into(),
        };
        let answers = reach.answers.iter().map(|(answer, cases)| Answer { answer, cases: *cases });
        let limits = reach.limits.iter();
        Self {
            reached: Reached {
                number,
                length: reach.longest,
                held_back: reach.is_held_back,
                answers: if reach.has_other_answers { Vec::new() } else { answers.collect() },
                other_answers: reach.has_other_answers,
            },
            set_aside: reach.set_aside,
            limits: Vec::from_iter(limits.map(|(limit, input)| LimitMet {
                limit: *limit,
                input: clip(input, LONGEST_INPUT),
            })),
            outside: &reach.outside,
        }
    }
}
