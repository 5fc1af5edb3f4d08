//! Judges, proves and scores code-golf entries against a readable reference.
//!
//! This is the library behind the `golfcheck` command. It offers three things:
//!
//! - [`solve`], the reference solvers of the built-in challenges;
//! - [`Score`], the counts of a source;
//! - [`Judge`], which compiles an entry, runs it confined and gives a [`Verdict`].

mod answer;
mod api;
mod audit;
mod cache;
mod catalog;
mod challenge;
#[doc(hidden)]
pub mod cli;

mod drawing;
mod error;
mod exact;
mod execute;
mod field;
mod files;
mod import;
mod judge;
mod key;
mod language;
mod leaderboard;
mod link;
mod memo;
mod parallel;
mod puzzles;
mod report;
mod requests;
mod sandbox;
mod score;
#[cfg(feature = "server")]
mod server;
mod shorten;
mod stop;
mod stored;
mod suite;
mod text;
mod thread;
mod value;
mod verdict;
mod versions;

pub use api::{Counterexample, Judge, Options, Report, solve};
pub use error::Error;
pub use sandbox::SandboxMode;
pub use score::{Metric, Score};
pub use verdict::Verdict;
