//! One module for each command.

pub mod audit;
pub mod cases;
pub mod completions;
#[cfg(feature = "server")]
pub mod contest;
pub mod doctor;
pub mod fuzz;
pub mod import;
pub mod leaderboard;
pub mod list;
pub mod new;
pub mod post;
pub mod prove;
pub mod run;
pub mod score;
#[cfg(feature = "server")]
pub mod serve;
pub mod shorten;
pub mod show;
pub mod solve;
#[cfg(feature = "server")]
pub mod submit;
pub mod test;
pub mod versions;
