//! Every entry of a contest, judged and ranked.

mod board;
pub mod conceal;
mod example;
mod folders;
mod git;
mod history;
mod last_words;
mod publish;
mod ranking;
mod section;
mod terms;

pub use board::Leaderboard;
pub use example::Example;
pub use folders::judge_all;
pub use ranking::Standing;
pub use section::{Exclusion, Gap, Ranked, Section, Unranked, file_name};
pub use terms::Terms;
#[cfg(feature = "server")]
pub use {example::examples, git::is_in_repository};
