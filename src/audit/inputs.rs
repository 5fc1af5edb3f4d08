//! The inputs on which answers are held against each other.

use std::collections::HashSet;

use crate::challenge::Challenge;
use crate::error::Result;
use crate::judge::Request;
use crate::value::{Arguments, Generator, Growth, Guess, Value};

/// How many inputs are drawn within stated bounds.
const DRAWS: u64 = 600;

/// The steps by which the numbers and the lengths of a guess grow, with how many inputs each has.
/// The small ones take turns, so that an answer that starts slowly meets some of each.
const SMALL_STEPS: [(usize, usize, u64); 3] = [(0, 0, 100), (1, 1, 100), (2, 2, 100)];
const LARGE_STEPS: [(usize, usize, u64); 5] =
    [(3, 2, 100), (4, 3, 80), (5, 3, 40), (7, 2, 20), (8, 1, 20)];

/// New and valid inputs, the large ones last. `None` if nothing says what the inputs are.
pub fn draw(
    challenge: &Challenge,
    Request { seed, stop, .. }: Request,
) -> Result<Option<Vec<String>>> {
    let oracle = &challenge.oracle;
    let drawn = match oracle.guess() {
        Some(guess) => {
            Some(oracle.narrow(guessed(guess, oracle.examples().unwrap_or_default(), seed), stop)?)
        }
        None => oracle.defined_inputs(seed, DRAWS, stop)?,
    };
    let mut seen: HashSet<String> =
        challenge.cases.iter().map(|case| challenge.listed_input(case)).collect();
    Ok(drawn.map(|inputs| inputs.into_iter().filter(|input| seen.insert(input.clone())).collect()))
}

fn guessed(guess: &Guess, examples: &[Vec<Value>], seed: u64) -> Vec<String> {
    let at = |(numbers, lengths, count): (usize, usize, u64)| {
        let growth = Growth { numbers: vec![numbers; guess.start().numbers.len()], lengths };
        let Ok(generator) = Generator::new(&guess.takes(&growth), examples) else {
            return Vec::new();
        };
        let inputs = (0..count).filter_map(|number| guess.conform(generator.nth(seed, number)));
        Vec::from_iter(inputs.map(|input| Arguments(&input).to_string()))
    };
    let mut small =
        Vec::from_iter(SMALL_STEPS.into_iter().flat_map(|step| at(step).into_iter().enumerate()));
    small.sort_by_key(|(turn, _)| *turn);
    small.into_iter().map(|(_, input)| input).chain(LARGE_STEPS.into_iter().flat_map(at)).collect()
}
