//! Counts and numbers the texts of `matches` and `balanced`. Shorter texts come first, and those of
//! one length come in the order of their moves. Stored proofs depend on that.

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::counting::{Obstacle, Span, within_reach};
use super::unranking::shorter_first;
use crate::value::types::{Move, Rule};

/// How much arithmetic a count may take, in additions of small numbers.
const MOST_WORK: u64 = 2_000_000;

#[derive(Clone, Debug)]
pub struct Spellings {
    rule: Rule,
    shortest: usize,
    /// For each number of remaining characters and each state, the number of ways to end, which
    /// saturates.
    ways: Vec<u64>,
    states: usize,
    /// The arithmetic that the count took.
    pub work: u64,
}

impl Spellings {
    pub fn count(rule: &Rule, (shortest, longest): Span) -> Result<(BigUint, Self), Obstacle> {
        let automaton = rule.automaton().ok_or(Obstacle::NoAlphabet)?;
        let states = automaton.state_count(longest);
        if states as u64 > MOST_WORK.isqrt() * 2 {
            return Err(Obstacle::Laborious);
        }
        let mut own = Self { rule: rule.clone(), shortest, ways: Vec::new(), states, work: 0 };
        let ends_here = |state| BigUint::from(u8::from(automaton.can_end(state, 0)));
        let (mut row, mut moves) = (Vec::from_iter((0..states).map(ends_here)), Vec::new());
        let mut total = BigUint::ZERO;
        for length in 0..=longest {
            if length >= shortest {
                total = within_reach(total + &row[0]).ok_or(Obstacle::Vast)?;
            }
            own.ways.extend(row.iter().map(|ways| ways.to_u64().unwrap_or(u64::MAX)));
            if row.iter().all(BigUint::is_zero) {
                break;
            } else if own.work > MOST_WORK {
                return Err(Obstacle::Laborious);
            }
            let longer = |state| {
                automaton.moves(state, &mut moves);
                let ways =
                    moves.iter().filter_map(|step| Some(row.get(step.target)? * step.width()));
                let ways: BigUint = ways.sum();
                own.work += (moves.len() as u64).max(1) * (1 + ways.bits() / 1024);
                ways
            };
            row = (0..states).map(longer).collect();
        }
        Ok((total, own))
    }

    fn ways(&self, state: usize, remaining: usize) -> u64 {
        let ways = self.ways.get(remaining * self.states + state);
        ways.filter(|_| state < self.states).copied().unwrap_or(0)
    }

    /// The text with this number, which is below the count.
    pub fn nth(&self, number: u64) -> String {
        let (length, mut number) =
            shorter_first(number, self.shortest, |length| self.ways(0, length));
        let choose = |moves: &[Move], remaining| {
            moves.iter().find_map(|step| {
                let each = self.ways(step.target, remaining);
                if let Some(rest) = number.checked_sub(each.saturating_mul(step.width().into())) {
                    number = rest;
                    return None;
                }
                let character = step.nth((number / each) as u32);
                number %= each;
                Some(character)
            })
        };
        let text = self.rule.automaton().and_then(|automaton| automaton.spell(length, choose));
        text.unwrap_or_default()
    }
}
