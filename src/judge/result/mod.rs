//! What the judge found out about an entry.

pub mod cause;
pub mod convention;
pub mod idioms;
pub mod judgement;
pub mod note;
pub mod outcome;
pub mod reach;
pub mod remedy;
