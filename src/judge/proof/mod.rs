//! Trying every input, and keeping track of those that have passed.

pub mod chance;
pub mod checks;
pub mod format_1;
mod inherited;
pub mod prove;
pub mod receipt;
mod search;
pub mod store;
