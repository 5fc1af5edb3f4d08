//! All that a server keeps. Each table has its queries in a file, as functions of a connection.

pub mod authors;
pub mod challenges;
pub mod counterexamples;
mod database;
mod judgements;
pub mod known_files;
pub mod notices;
pub mod postponed;
pub mod schedule;
pub mod submissions;
pub mod verdicts;

pub use database::{BACKUP, Store};
