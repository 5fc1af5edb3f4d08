//! A live contest: accounts and submissions in one SQLite file, judged in turn and served over HTTP.

mod board;
mod changes;
mod export;
mod limits;
mod loaded_contest;
mod names;
pub mod organiser;
mod pending_run;
pub mod problems;
mod queue;
mod run;
mod secrets;
mod served_challenge;
mod state;
mod store;
mod throttle;
mod web;
mod work;

pub use export::export;
pub use run::serve;
pub use state::{Options, State};
pub use work::settle;
