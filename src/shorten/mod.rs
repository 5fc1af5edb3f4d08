//! Searching for a better-scoring source that still passes.
//!
//! Nothing here knows Rust's types, so many changes are bets. Those are made only where the result can
//! be proven, or on request. Every change has to pass the challenge's cases, and to answer as the
//! original does on generated inputs.

mod attempts;
mod changes;
mod confirm;
mod draft;
mod format;
mod inputs;
mod names;
mod original;
mod rewrites;
mod search;
mod spelling;
mod state;
mod syntax;
#[cfg(test)]
mod tests;
mod tokens;
mod variations;

pub use self::attempts::Obstacle;
pub use self::confirm::{Better, Shortened, shorten_entry};
pub use self::inputs::Origin;
pub use self::original::{Assurance, Bets};
pub use self::rewrites::Unparsed;
