//! How many cases an entry gets, in which batches, and which of them are run again.

pub mod process_budget;
pub mod repeat;
pub mod steps;

pub mod work_budget;
