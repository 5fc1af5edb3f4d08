//! What a language can do beyond its row: call functions, and replay programs.
//!
//! All interpreted languages share `script`, and each has its driver in a folder of `scripts/`.
//! Those in which reflection or templates can make the call share `compiled`, and each has its
//! driver in a folder of `libraries/`. Any other has a module here, which writes the whole call.

mod c;
mod compiled;
mod definitions;
pub mod driver;
mod haskell;
pub mod registry;
mod restoring;
pub mod rust;
mod script;
