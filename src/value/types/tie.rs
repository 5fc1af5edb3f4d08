//! An end of a bound that follows an earlier argument.

use std::fmt;

use super::bounds::Bounds;
use crate::value::data::Value;
use crate::value::int::Int;

/// One end of a bound: `n`, `n+1` or `len(l)-1`.
#[derive(Clone, Debug, PartialEq)]
pub struct Tie {
    /// The index of the earlier argument, from 0.
    pub argument: usize,
    pub name: String,
    /// Whether that argument has a length, and so is written `len(name)`.
    pub is_length: bool,
    pub offset: Int,
}

/// The ends of one bound that are tied. Both are included.
pub type Ties = Bounds<Tie>;

impl Tie {
    /// Where this end lies, given the measure of its argument.
    pub fn at(&self, measure: Value) -> Option<Value> {
        match measure {
            Value::Int(int) => Some(Value::Int(&int + &self.offset)),
            Value::Float(float) => Some(Value::Float(float + self.offset.to_f64())),
            _ => None,
        }
    }

    pub fn plus(&self, offset: &Int) -> Self {
        Self { offset: &self.offset + offset, ..self.clone() }
    }
}

impl fmt::Display for Tie {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, offset, .. } = self;
        if self.is_length { write!(formatter, "len({name})") } else { name.fmt(formatter) }?;
        match offset.cmp(&Int::ZERO) {
            std::cmp::Ordering::Less => write!(formatter, "{offset}"),
            std::cmp::Ordering::Equal => Ok(()),
            std::cmp::Ordering::Greater => write!(formatter, "+{offset}"),
        }
    }
}
