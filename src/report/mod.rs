//! Draws results as text, JSON, JUnit, Markdown or HTML. Nothing here decides or does I/O.
//!
//! Text is styled with escapes that the caller may strip, so colour never carries meaning alone.

pub mod audit;
pub mod cases;
pub mod challenge;
pub mod diff;
#[cfg(test)]
mod fixtures;
mod fuzzed;
pub mod github;
mod grid;
mod input;
pub mod json;
pub mod junit;
pub mod leaderboard;
mod markdown;
mod observed;
mod online;
pub mod post;
mod repeat;
pub mod score;
pub mod shell;
pub mod style;
pub mod text;
pub mod versions;
