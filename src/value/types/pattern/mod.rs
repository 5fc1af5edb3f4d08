//! The texts of `matches("[A-Z][a-z]*")`.

mod compile;

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

pub use compile::PatternError;
use compile::State;

use super::automaton::{Automaton, Move, WIDEST_GAP};
use super::bounds::{Alphabet, Size};
use crate::value::data::Value;

/// A regular expression, compiled. Its characters are printable ASCII and any others that it names.
#[derive(Clone)]
pub struct Pattern(Arc<Compiled>);

struct Compiled {
    spelling: String,
    states: Vec<State>,
    lengths: Size,
    alphabet: Option<Alphabet>,
    endings: Endings,
}

/// For each number of remaining characters, the states that can end after just so many.
struct Endings {
    rows: Vec<Vec<bool>>,
    /// The row that follows the last, from which they repeat for ever.
    repeats_from: usize,
}

impl Pattern {
    pub fn new(spelling: &str) -> Result<Self, PatternError> {
        let (states, lengths) = compile::states(spelling)?;
        let moves = states.iter().flat_map(|state| &state.moves);
        let mut runs = Vec::from_iter(moves.map(|step| (step.first, step.last)));
        runs.sort_unstable();
        runs.dedup_by(|next, run| {
            let touches = u32::from(next.0) <= u32::from(run.1) + 1;
            run.1 = if touches { run.1.max(next.1) } else { run.1 };
            touches
        });
        let (spelling, alphabet) = (spelling.to_owned(), Alphabet::of_runs(runs));
        let endings = Endings::new(&states).ok_or(PatternError::TooLarge)?;
        Ok(Self(Arc::new(Compiled { spelling, states, lengths, alphabet, endings })))
    }

    /// Bounds that hold the length of every text that matches.
    pub fn lengths(&self) -> Size {
        self.0.lengths
    }

    /// The characters that its texts may have, or any one if they have none.
    pub fn alphabet(&self) -> Option<Alphabet> {
        self.0.alphabet.clone().or_else(|| Alphabet::new("a"))
    }

    /// How many characters of `text` are right, if it does not match.
    pub fn mismatch(&self, text: &str) -> Option<usize> {
        let mut state = &self.0.states[0];
        for (index, character) in text.chars().enumerate() {
            match state.moves.iter().find(|step| step.contains(character)) {
                Some(step) => state = &self.0.states[step.target],
                None => return Some(index),
            }
        }
        (!state.is_final).then(|| text.chars().count())
    }
}

impl Endings {
    fn new(states: &[State]) -> Option<Self> {
        let (mut rows, mut seen) = (Vec::new(), HashMap::new());
        let mut row = Vec::from_iter(states.iter().map(|state| state.is_final));
        while rows.len() < WIDEST_GAP && !seen.contains_key(&row) {
            let leads_on = |state: &State| state.moves.iter().any(|step| row[step.target]);
            let next = states.iter().map(leads_on).collect();
            seen.insert(row.clone(), rows.len());
            rows.push(std::mem::replace(&mut row, next));
        }
        Some(Self { rows, repeats_from: *seen.get(&row)? })
    }
}

impl Automaton for Pattern {
    fn state_count(&self, _: usize) -> usize {
        self.0.states.len()
    }

    fn moves(&self, state: usize, moves: &mut Vec<Move>) {
        moves.clone_from(&self.0.states[state].moves);
    }

    fn can_end(&self, state: usize, remaining: usize) -> bool {
        let Endings { rows, repeats_from: from } = &self.0.endings;
        let repeated = || &rows[from + (remaining - from) % (rows.len() - from)];
        rows.get(remaining).unwrap_or_else(repeated)[state]
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.0.spelling == other.0.spelling
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Value::from(self.0.spelling.as_str()).fmt(formatter)
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.spelling.fmt(formatter)
    }
}
