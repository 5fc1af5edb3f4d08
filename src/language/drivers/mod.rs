//! What a language can do beyond its row: call functions, and replay programs.
//!
//! A compiled language has a module here, which writes the call for each entry. All interpreted
//! ones share `script`, and each has its driver in a folder of `scripts/`.

mod c;
mod definitions;
pub mod driver;
mod haskell;
pub mod registry;
mod restoring;
pub mod rust;
mod script;
