//! Why the inputs of some types cannot be gone through.

use std::fmt;

use num_bigint::BigUint;

use super::counting::{MOST_DIGITS, Obstacle};
use crate::text::grouped;
use crate::value::inputs::guess::{self, DefaultBounds};
use crate::value::types::{MAX_ITEMS, Type};

#[derive(Clone, Debug, PartialEq)]
pub enum Uncountable {
    /// The argument at `index`, from 0, lacks a bound that `example` has.
    Unbounded {
        index: usize,
        of: Box<Type>,
        missing: Obstacle,
        example: Box<Type>,
    },
    Float {
        index: usize,
    },
    /// The count has over 10,000 digits.
    Vast,
    /// Counting would take too long.
    Laborious,
    /// There is no input, so a proof would show nothing.
    Empty,
    /// The count does not fit 64 bits.
    TooMany(BigUint),
    /// Every input has over [`MAX_ITEMS`] items.
    TooLarge,
}

impl Uncountable {
    pub(super) fn new(index: usize, of: &Type, obstacle: Obstacle) -> Self {
        match obstacle {
            // No bound would help.
            _ if of.has(&|of| matches!(of, Type::Float(_))) => Self::Float { index },
            Obstacle::Vast => Self::Vast,
            Obstacle::Laborious => Self::Laborious,
            missing => {
                let example = guess::bounded(of, &[], DefaultBounds::FOR_PROOFS).into();
                Self::Unbounded { index, of: of.clone().into(), missing, example }
            }
        }
    }
}

impl fmt::Display for Uncountable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unbounded { index, of, missing, example } => {
                let missing = match missing {
                    Obstacle::NoLeast => "a lower bound on its numbers",
                    Obstacle::NoMost => "an upper bound on its numbers",
                    Obstacle::NoAlphabet => "a bound on its characters",
                    Obstacle::NoLength => "a bound on its length",
                    Obstacle::NoRows => "a bound on its rows",
                    Obstacle::NoColumns => "a bound on its columns",
                    Obstacle::NoDepth => "a bound on its depth",
                    Obstacle::Float | Obstacle::Vast | Obstacle::Laborious => "a bound",
                };
                write!(
                    formatter,
                    "argument {}, `{of}`, lacks {missing}; write something like `{example}`",
                    index + 1
                )
            }
            Self::Float { index } => {
                write!(formatter, "argument {} has floats, which are never counted", index + 1)
            }
            Self::Vast => {
                write!(formatter, "the number of inputs has over {} digits", grouped(MOST_DIGITS))
            }
            Self::Laborious => {
                write!(formatter, "the inputs are too many to count; narrow the bounds")
            }
            Self::Empty => write!(formatter, "no input fits these types"),
            Self::TooMany(count) => {
                write!(
                    formatter,
                    "there are at least 10^{} inputs, too many to go through",
                    count.to_string().len() - 1
                )
            }
            Self::TooLarge => {
                write!(formatter, "every input has over {} items", grouped(MAX_ITEMS as u64))
            }
        }
    }
}

impl std::error::Error for Uncountable {}
