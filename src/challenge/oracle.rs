//! The one trait by which a challenge's inputs and answers are known.

use std::ops::Range;

use rand_chacha::rand_core::SeedableRng;

use crate::error::{Error, Result};
use crate::key::Key;
use crate::puzzles::{Puzzle, Random};
use crate::stop::Stop;
use crate::suite::Suite;
use crate::value::{Guess, Uncountable, Value};

/// The generated part of the default suite.
#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Generated {
    pub cases: Suite,
    /// Whether these are all the inputs that there are.
    pub complete: bool,
}

/// Why a text is not an input of the challenge.
pub struct Refusal {
    pub cause: String,
    /// The last lines that the validator wrote.
    pub output_tail: Box<[String]>,
}

impl Refusal {
    pub fn new(cause: impl ToString) -> Self {
        Self { cause: cause.to_string(), output_tail: Box::default() }
    }

    /// Makes an error that quotes the validator. `word` turns the cause into a message.
    pub fn error(self, word: impl FnOnce(&str) -> Error) -> Error {
        Error { quoted: self.output_tail, ..word(&self.cause) }
    }
}

/// All the valid inputs of a challenge, in an order that follows from the set alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InputSet {
    pub count: u64,
    pub key: Key,
    /// Whether a validator may refuse some of the inputs. `count` then includes the refused ones.
    pub is_narrowed: bool,
}

/// Inputs that might be valid, each with its answer if it is.
pub type Candidates<'a> = Box<dyn Iterator<Item = Result<Option<(String, String)>>> + 'a>;

/// The source of a challenge's inputs and right answers. An `Err` from any method is the
/// challenge's own fault.
pub trait Oracle: Send + Sync {
    /// Turns a typed input into its canonical form, without running any of the challenge's
    /// programs.
    fn respell(&self, typed: &str) -> Result<String, Refusal>;

    /// As [`respell`](Self::respell), but the validator has to accept the input too.
    fn canonical(&self, typed: &str, _stop: Stop) -> Result<Result<String, Refusal>> {
        Ok(self.respell(typed))
    }

    /// The reference's answer for a canonical input, if there is a reference.
    fn answer(&self, input: &str, stop: Stop) -> Result<Option<String>>;

    /// Cases for these canonical inputs, leaving out any that a validator refuses. An answer is empty
    /// if there is no reference.
    fn answer_all(&self, inputs: Vec<String>, stop: Stop) -> Result<Suite> {
        let mut cases = Suite::default();
        for input in inputs {
            cases.push(&input, &self.answer(&input, stop)?.unwrap_or_default());
        }
        Ok(cases)
    }

    fn generate(&self, seed: u64, jobs: usize, stop: Stop) -> Result<Generated>;

    /// The random cases with these numbers, leaving out any that a validator refuses.
    fn random(&self, seed: u64, numbers: Range<u64>, stop: Stop) -> Result<Suite>;

    /// The answer to `input`, unless it can be shown not to be an input of the challenge.
    fn admit(&self, input: &str, stop: Stop) -> Result<Option<String>>;

    /// The valid inputs, if they can be enumerated.
    fn input_set(&self, stop: Stop) -> Result<Option<InputSet>>;

    fn enumerate(&self, numbers: Range<u64>, stop: Stop) -> Result<Suite>;

    /// How many cases `enumerate` would give.
    fn count_valid(&self, numbers: Range<u64>, _stop: Stop) -> Result<u64> {
        Ok(numbers.end - numbers.start)
    }

    /// Why its types do not let the inputs be enumerated.
    fn uncountable(&self) -> Option<&Uncountable> {
        None
    }

    /// Whether random inputs come from bounds that the challenge does not give.
    fn is_guessed(&self) -> bool {
        false
    }

    /// The guess at those bounds.
    fn guess(&self) -> Option<&Guess> {
        None
    }

    /// The listed inputs that random ones may resemble. `None` unless those come from types alone.
    fn examples(&self) -> Option<&[Vec<Value>]> {
        None
    }

    /// As [`narrow`](Self::narrow), but a crash of the validator is an error.
    fn accepted(&self, inputs: Vec<String>, _stop: Stop) -> Result<Vec<String>> {
        Ok(inputs)
    }

    /// Cases for valid inputs that were drawn. Where the bounds are a guess, an input that the
    /// reference does not answer promptly is left out.
    fn answer_drawn(&self, inputs: &[&str], stop: Stop) -> Result<Suite> {
        self.answer_all(inputs.iter().map(|&input| input.to_owned()).collect(), stop)
    }

    /// At most `count` valid inputs, without their answers. `None` if the challenge does not define
    /// which inputs are valid.
    fn defined_inputs(&self, _seed: u64, _count: u64, _stop: Stop) -> Result<Option<Vec<String>>> {
        Ok(None)
    }

    /// Keeps only the canonical inputs that the validator accepts, if there is a validator.
    fn narrow(&self, inputs: Vec<String>, _stop: Stop) -> Result<Vec<String>> {
        Ok(inputs)
    }

    /// The most cases to ask `random` or `enumerate` for at once, unless only memory limits that.
    fn batch_size(&self) -> Option<u64>;

    /// Simpler inputs, the boldest cuts first.
    fn smaller<'a>(&'a self, input: &str, stop: Stop<'a>) -> Candidates<'a>;

    /// The inputs that [`smaller`](Self::smaller) would try, before any of the challenge's programs
    /// has seen them.
    fn simpler<'a>(&'a self, _input: &str) -> Box<dyn Iterator<Item = String> + 'a> {
        Box::new(std::iter::empty())
    }

    /// Whether the inputs from [`smaller`](Self::smaller) may be invalid, because only a program
    /// knows which are valid.
    fn smaller_may_stray(&self) -> bool {
        false
    }
}

/// The oracle of a built-in puzzle.
pub struct BuiltIn(pub &'static dyn Puzzle);

/// One of the independent random streams of a seed. Stream 0 belongs to the default suite.
pub fn random_stream(seed: u64, stream: u64) -> Random {
    let mut random = Random::seed_from_u64(seed);
    random.set_stream(stream);
    random
}

impl Oracle for BuiltIn {
    fn respell(&self, typed: &str) -> Result<String, Refusal> {
        self.0.canonical(typed).map_err(Refusal::new)
    }

    fn answer(&self, input: &str, _: Stop) -> Result<Option<String>> {
        self.0.solve(input).map(Some).map_err(Error::new)
    }

    fn generate(&self, seed: u64, _: usize, _: Stop) -> Result<Generated> {
        let cases = self.0.suite(&mut random_stream(seed, 0));
        Ok(Generated { complete: self.0.input_count() == Some(cases.len() as u64), cases })
    }

    fn random(&self, seed: u64, numbers: Range<u64>, _: Stop) -> Result<Suite> {
        let mut random = random_stream(seed, numbers.start + 1);
        let mut cases = Suite::default();
        numbers.for_each(|_| self.0.random(&mut random, &mut cases));
        Ok(cases)
    }

    fn admit(&self, input: &str, _: Stop) -> Result<Option<String>> {
        Ok(self.0.solve(input).ok())
    }

    fn input_set(&self, _: Stop) -> Result<Option<InputSet>> {
        Ok(self.0.input_count().map(|count| InputSet {
            count,
            key: Key::of(&self.0.name()),
            is_narrowed: false,
        }))
    }

    fn enumerate(&self, numbers: Range<u64>, _: Stop) -> Result<Suite> {
        let mut cases = Suite::default();
        self.0.enumerate(numbers, &mut cases);
        Ok(cases)
    }

    /// Puzzles whose inputs can be counted have short ones. The other's inputs are whole games, so
    /// its batches are smaller.
    fn batch_size(&self) -> Option<u64> {
        Some(if self.0.input_count().is_some() { 2048 } else { 128 })
    }

    fn smaller<'a>(&'a self, input: &str, _: Stop<'a>) -> Candidates<'a> {
        let answered = |input: String| Ok(self.0.solve(&input).ok().map(|answer| (input, answer)));
        Box::new(self.0.smaller(input).map(answered))
    }
}
