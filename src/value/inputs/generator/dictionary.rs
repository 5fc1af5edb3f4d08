//! Numbers and texts that deserve to be tried, such as those in a source.

use crate::value::data::Value;
use crate::value::int::Int;

/// Each entry is drawn now and then wherever the types allow it, at any scale. A number also comes
/// one higher and one lower, and an integer also as a length. A text is also spliced into others.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dictionary {
    pub ints: Vec<Int>,
    pub floats: Vec<f64>,
    pub texts: Vec<String>,
}

impl Dictionary {
    pub const EMPTY: Self = Self { ints: Vec::new(), floats: Vec::new(), texts: Vec::new() };
}

/// Values that are neither numbers nor texts are left out.
impl FromIterator<Value> for Dictionary {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        let mut dictionary = Self::EMPTY;
        for value in values {
            match value {
                Value::Int(int) => dictionary.ints.push(int),
                Value::Float(float) if float.is_finite() => dictionary.floats.push(float),
                Value::Text(text) if !text.is_empty() => dictionary.texts.push(text),
                _ => {}
            }
        }
        dictionary
    }
}
