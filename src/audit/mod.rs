//! Judges all answers of a thread, and says of each what can be said with certainty.
//!
//! A finding is about a person's work, so every doubt goes the answer's way: a failure is `wrong`
//! only once the answer has shown that it is called rightly, and no unstated rule would mend it.

mod comparison;
mod count;
mod evidence;
mod examination;
mod finding;
mod flags;
mod inputs;
mod missing_rule;
mod rows;
mod saving;
mod split;
mod subject;
mod weighing;

pub use finding::{Audit, Finding, Row};
pub use rows::audit;
pub use saving::Saving;
pub use split::Split;
pub use subject::{Subject, language_of};
