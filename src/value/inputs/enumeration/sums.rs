//! The running total of a function over a range that may be too long to go through.

use num_bigint::BigInt;
use num_traits::{One, Zero};

/// A function of consecutive integers that is never negative, in pieces that are polynomials.
#[derive(Clone, Debug, Default)]
pub struct Sums {
    pieces: Vec<Piece>,
    pub total: BigInt,
}

#[derive(Clone, Debug)]
struct Piece {
    start: BigInt,
    length: BigInt,
    /// The total of the earlier pieces.
    before: BigInt,
    /// The first value, its difference from the second, the difference of differences, and so on.
    differences: Vec<BigInt>,
}

impl Piece {
    /// The sum of the first `count` values, by Newton's forward formula.
    fn sum(&self, count: &BigInt) -> BigInt {
        let (mut sum, mut binomial) = (BigInt::ZERO, BigInt::one());
        for (order, difference) in self.differences.iter().enumerate() {
            binomial = binomial * (count - order) / (order + 1);
            sum += difference * &binomial;
        }
        sum
    }
}

impl Sums {
    /// Adds `length` values from `start` on. They follow the lowest polynomial through `first`,
    /// which are the first few of them.
    pub fn push(&mut self, start: BigInt, length: BigInt, first: Vec<BigInt>) {
        let mut differences = first;
        for order in 1..differences.len() {
            for place in (order..differences.len()).rev() {
                differences[place] = &differences[place] - &differences[place - 1];
            }
        }
        while differences.pop_if(|highest| highest.is_zero()).is_some() {}
        if !differences.is_empty() {
            let piece = Piece { start, length, before: self.total.clone(), differences };
            self.total += piece.sum(&piece.length);
            self.pieces.push(piece);
        }
    }

    /// The integer at which the running total first exceeds `number`, and the total before it.
    pub fn find(&self, number: &BigInt) -> Option<(BigInt, BigInt)> {
        let piece = self.pieces[..self.pieces.partition_point(|it| it.before <= *number)].last()?;
        let (mut low, mut high) = (BigInt::ZERO, piece.length.clone());
        while &low + 1_u8 < high {
            let middle = (&low + &high) / 2_u8;
            match &piece.before + piece.sum(&middle) <= *number {
                true => low = middle,
                false => high = middle,
            }
        }
        Some((&piece.start + &low, &piece.before + piece.sum(&low)))
    }
}
