//! A challenge as the judge sees it, whether a built-in puzzle or a user's programs lie behind.

mod inferred_gives;

mod checker;
mod default_suite;
#[cfg(feature = "server")]
mod excerpt;
mod helper;
mod inputs;
mod listing;
mod loaded;
mod oracle;
mod programs;
mod review;
mod roles;
mod simplify;
mod together;
mod validator;

pub use checker::Check;
pub use default_suite::default_suite;
pub use loaded::{Challenge, DefaultSuite};
pub use oracle::InputSet;
pub use review::{CaseReview, Faults};
