//! Inputs from types alone: counted, enumerated, generated and shrunk.

mod enumeration;
mod generator;
mod guess;
mod relations;
mod shrink;
#[cfg(test)]
mod tests;

pub use enumeration::{Enumeration, Uncountable};
pub use generator::{Dictionary, Generator, Scale};
pub use guess::{Growth, Guess, Relation};
pub use shrink::shrink;
