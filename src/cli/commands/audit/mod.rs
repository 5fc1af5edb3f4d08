//! `audit`: judges every answer of a thread.

mod command;
mod setting;

pub use command::Audit;
