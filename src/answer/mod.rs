//! Turns what an entry printed or returned into a value, and says whether it is the expected one.
//!
//! [`Matcher`] holds a challenge's rules and is the way in. An answer that is a text is compared by
//! `texts`, and any other by `values`. `printed` and `returned` read the two ways of giving one.

mod coercion;
mod comparison;
mod difference;
mod equality;
mod joining;
mod layout;
mod letter_case;
pub mod list;
mod matcher;
mod pairing;
mod parting;
mod printed;
mod returned;
mod tagged;
#[cfg(test)]
mod tests;
mod texts;
mod tolerance;
mod values;

pub use comparison::{Comparison, lines, truth, words};
pub use difference::{Difference, Mismatch};
pub use equality::Leeway;
pub use joining::Joining;
pub use layout::Layout;
pub use matcher::{Given, Matcher};
pub use returned::mark_sets;
pub use texts::TextRule;
pub use tolerance::Tolerance;
pub use values::compare;
