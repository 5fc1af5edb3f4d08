//! What a challenge takes and gives.

mod automaton;
mod bounds;
mod brackets;
mod cursor;
mod definition;
mod dependence;
mod fit;
mod flaw;
mod grammar;
mod pattern;
mod printing;
mod reading;
mod refinement;
mod takes;
mod tie;

pub use automaton::{Automaton, Move};
pub use bounds::{Alphabet, Bounds, Size};
pub use brackets::Brackets;
pub use cursor::TypeCursor;
pub use definition::Type;
#[cfg(test)]
pub use grammar::TypeCause;
pub use pattern::Pattern;
#[cfg(test)]
pub use pattern::PatternError;
pub use reading::{ReadCause, ReadError};
pub use refinement::Rule;
pub use takes::{MAX_ITEMS, Takes};
pub use tie::{Tie, Ties};
