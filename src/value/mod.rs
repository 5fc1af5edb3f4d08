//! Types and values: the one model behind cases, drivers, comparison and diffs. There is no I/O
//! here.
//!
//! A [`Value`] is shapeless until it meets a [`Type`]: every sequence is a list, and a character is
//! a text. An input is a `Vec<Value>`, one for each argument, and its type is a [`Takes`].
//!
//! | To | Use |
//! | --- | --- |
//! | parse or print a type | `FromStr`, `Display` and serde on [`Type`] and [`Takes`] |
//! | read a case | [`Takes::read`], [`Type::read`] |
//! | hold a value to a type | [`Takes::fit`], [`Type::fit`] |
//! | print the canonical literal | `Display` on [`Value`] and [`Arguments`]; [`Value::write`], [`Arguments::write`] |
//! | read a literal of no known type | [`parse`] |
//! | read pasted text | a [`Dialect`], with that or with [`Takes::read_in`] and [`Type::read_in`] |
//! | work out a type | [`infer`] |
//! | give a program its input | [`Spelling::parts`] |
//! | give a function a value in another form | [`convert`] |
//! | draw a grid | [`grid_cells`] |
//! | count inputs, and go through them by number | [`Enumeration`] |
//! | make inputs from a seed | [`Generator`], after a [`Guess`] if the examples should set the bounds |
//! | go through every order of an input's sets | [`Orders`] |
//! | steer those inputs | [`Dictionary`], [`Scale`], [`Generator::vary`] |
//! | find a simpler input that still fails | [`shrink`] |

mod convert;
mod data;
mod grid;
mod infer;
mod inputs;
mod int;
pub mod literal;
mod notation;
mod orders;
mod spelling;
#[cfg(test)]
mod strategies;
#[cfg(test)]
mod tests;
mod types;

pub use convert::{convert, item_type};
pub use data::{Arguments, Path, Value};
pub use grid::grid_cells;
pub use infer::infer;
pub use inputs::{
    Dictionary, Enumeration, Generator, Growth, Guess, Relation, Scale, Uncountable, shrink,
};
pub use int::Int;
pub use literal::{Dialect, Malformed, SyntaxError, parse};
pub use notation::Notation;
pub use orders::Orders;
pub use spelling::Spelling;
pub use types::{Alphabet, Bounds, ReadCause, ReadError, Size, Takes, Type, TypeCursor};
