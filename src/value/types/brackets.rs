//! The texts of `balanced("()[]")`.

use std::fmt;

use super::automaton::{Automaton, Move};
use super::bounds::Alphabet;
use crate::value::data::Value;

/// The kinds of bracket, at least one, each as its opening and its closing character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Brackets(Vec<[char; 2]>);

impl Brackets {
    pub const MOST_KINDS: usize = 100;

    /// Returns none unless `spelling` consists of pairs, with no character twice.
    pub fn new(spelling: &str) -> Option<Self> {
        let characters = Vec::from_iter(spelling.chars());
        let (pairs, rest) = characters.as_chunks();
        let is_new = |index: usize| !characters[..index].contains(&characters[index]);
        let is_valid = (1..=Self::MOST_KINDS).contains(&pairs.len())
            && rest.is_empty()
            && (0..characters.len()).all(is_new);
        is_valid.then(|| Self(pairs.to_vec()))
    }

    pub fn alphabet(&self) -> Option<Alphabet> {
        Alphabet::of_runs(self.0.as_flattened().iter().map(|&bracket| (bracket, bracket)))
    }

    fn closer_of(&self, opener: char) -> Option<char> {
        self.0.iter().find(|pair| pair[0] == opener).map(|pair| pair[1])
    }

    /// The index of the first character that has no partner, if there is one.
    pub fn first_unmatched(&self, text: &str) -> Option<usize> {
        let mut open = Vec::new();
        for (index, character) in text.chars().enumerate() {
            match self.closer_of(character) {
                Some(closer) => open.push((index, closer)),
                None if open.pop().is_some_and(|(_, closer)| closer == character) => {}
                None => return Some(index),
            }
        }
        open.first().map(|&(index, _)| index)
    }
}

/// The state is the number of open brackets. Which bracket closes is never a choice, so on a path
/// the closer of the first kind stands for all of them.
impl Automaton for Brackets {
    fn state_count(&self, longest: usize) -> usize {
        longest / 2 + 1
    }

    fn moves(&self, depth: usize, moves: &mut Vec<Move>) {
        let single = |bracket, target| Move { first: bracket, last: bracket, target };
        moves.clear();
        moves.extend(depth.checked_sub(1).map(|outer| single(self.0[0][1], outer)));
        moves.extend(self.0.iter().map(|pair| single(pair[0], depth + 1)));
    }

    fn can_end(&self, depth: usize, remaining: usize) -> bool {
        remaining.checked_sub(depth).is_some_and(|spare| spare.is_multiple_of(2))
    }

    fn text(&self, path: String) -> String {
        let mut closers = Vec::new();
        let bracket = |step: char| match self.closer_of(step) {
            Some(closer) => {
                closers.push(closer);
                step
            }
            None => closers.pop().unwrap_or(step),
        };
        path.chars().map(bracket).collect()
    }

    fn path(&self, text: &str) -> Vec<char> {
        let is_closer = |character| self.0.iter().any(|pair| pair[1] == character);
        text.chars()
            .map(|bracket| if is_closer(bracket) { self.0[0][1] } else { bracket })
            .collect()
    }
}

impl fmt::Display for Brackets {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Value::Text(self.0.as_flattened().iter().collect()).fmt(formatter)
    }
}
