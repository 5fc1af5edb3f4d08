//! An input on which the answers differ, and the vote on it.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::judge::Response;

pub struct Split {
    pub input: String,
    /// The one with the most votes first.
    pub sides: Vec<Side>,
}

pub struct Side {
    pub response: Response,
    /// The places of its answers among the rows.
    pub rows: Vec<usize>,
    pub(super) votes: usize,
}

impl Side {
    pub(super) fn is_answer(&self) -> bool {
        matches!(self.response, Response::Gave(_))
    }
}

impl Split {
    pub fn has_majority(&self) -> bool {
        self.sides[0].votes * 2 > self.sides.iter().map(|side| side.votes).sum()
    }

    /// The rows of all answers that no majority backs.
    pub fn disputed(&self) -> impl Iterator<Item = usize> {
        self.sides
            .iter()
            .skip(self.has_majority().into())
            .flat_map(|side| side.rows.iter().copied())
    }

    /// The answers beside which the side with this index may be an overflow: that of the leading other
    /// side, the longest, and a vast number if some side has found no end to it.
    pub(super) fn rivals_of(&self, index: usize) -> impl Iterator<Item = String> {
        let others = self.sides.iter().enumerate().filter(move |(other, _)| *other != index);
        let answers = others.filter_map(|(_, side)| match &side.response {
            Response::Gave(answer) => Some(answer.clone()),
            _ => None,
        });
        let mut rivals =
            Vec::from_iter(answers.clone().take(1).chain(answers.max_by_key(String::len)));
        rivals.dedup();
        let is_endless = |side: &Side| matches!(&side.response, Response::Gave(it) | Response::Unreadable(it) if it.trim_matches('"').parse().is_ok_and(|number: f64| !number.is_finite()));
        rivals.into_iter().chain(self.sides.iter().any(is_endless).then(|| "9".repeat(300)))
    }

    /// A crash has no vote, and neither has an answer that was `outvoted` on a smaller input.
    pub(super) fn count_votes(&mut self, outvoted: &HashSet<usize>) {
        self.sides.retain(|side| !side.rows.is_empty());
        for side in &mut self.sides {
            let voters = side.rows.iter().filter(|row| !outvoted.contains(row));
            side.votes = if side.is_answer() { voters.count() } else { 0 };
        }
        self.sides.sort_by_key(|side| Reverse((side.votes, side.is_answer(), side.rows.len())));
    }
}
