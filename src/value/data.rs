//! Values, their order and their canonical literal.

use std::cmp::Ordering;
use std::fmt::{self, Write};

use super::int::Int;
use crate::text;

/// A value of any type. `==` is structural, so `4` does not equal `4.0`. Answers are compared under
/// a type instead.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    None,
    Bool(bool),
    Int(Int),
    Float(f64),
    /// A text, or a single character.
    Text(String),
    /// A list, a tuple, a set, a bag, a grid or a grid's row.
    List(Vec<Value>),
    /// Its entries, each a list of a key and a value. Their order means nothing.
    Map(Vec<Value>),
}

impl Value {
    pub fn as_list(&self) -> Option<&[Self]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    /// The items of a list, or the entries of a map.
    pub fn as_items(&self) -> Option<&[Self]> {
        if let Self::List(items) | Self::Map(items) = self { Some(items) } else { None }
    }

    /// The key and the value, if this could be an entry of a map.
    pub fn as_entry(&self) -> Option<(&Self, &Self)> {
        if let [key, value] = self.as_list()? { Some((key, value)) } else { None }
    }

    pub fn entry(key: Self, value: Self) -> Self {
        Self::List(vec![key, value])
    }

    /// A list of pairs as the map that has them for its entries. `{}` is read as such a list.
    pub fn pairs_as_map(&self) -> Option<Self> {
        let pairs =
            self.as_list().filter(|items| items.iter().all(|it| it.as_entry().is_some()))?;
        Some(Self::Map(pairs.to_vec()))
    }

    pub fn as_list_mut(&mut self) -> Option<&mut Vec<Self>> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The float nearest a number.
    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Int(int) => Some(int.to_f64()),
            Self::Float(float) => Some(*float),
            _ => None,
        }
    }

    /// A rough size: one for each value within this one, itself included, and for each byte of
    /// text.
    pub fn weight(&self) -> usize {
        1 + match self {
            Self::Text(text) => text.len(),
            Self::List(items) | Self::Map(items) => items.iter().map(Self::weight).sum(),
            _ => 0,
        }
    }

    /// A number itself, or the length of a text, a list or a map. It is none for anything else.
    pub fn measure(&self) -> Self {
        let length = |length: usize| Self::Int(Int::from_u64(length as u64));
        match self {
            Self::Int(_) | Self::Float(_) => self.clone(),
            Self::Text(text) => length(text.chars().count()),
            Self::List(items) | Self::Map(items) => length(items.len()),
            Self::None | Self::Bool(_) => Self::None,
        }
    }

    /// Whether `test` holds for some integer within this value.
    pub fn has_int(&self, test: &impl Fn(&Int) -> bool) -> bool {
        match self {
            Self::Int(int) => test(int),
            Self::List(items) | Self::Map(items) => items.iter().any(|item| item.has_int(test)),
            _ => false,
        }
    }

    /// The character of a text that has just one.
    pub fn as_char(&self) -> Option<char> {
        let mut characters = self.as_text()?.chars();
        characters.next().filter(|_| characters.next().is_none())
    }

    /// A text as the list of its characters.
    pub fn characters(text: &str) -> Vec<Self> {
        text.chars().map(Self::from).collect()
    }

    /// The reverse of [`Self::characters`].
    pub fn joined(characters: &[Self]) -> Self {
        Self::Text(characters.iter().filter_map(Self::as_text).collect())
    }

    /// Appends the canonical literal. It is JSON, with `NaN`, `Infinity` and `-Infinity` besides and any value as a key,
    /// on one line, and holds no invisible character.
    pub fn write(&self, out: &mut String) {
        match self {
            Self::None => out.push_str("null"),
            Self::Bool(truth) => out.push_str(if *truth { "true" } else { "false" }),
            Self::Int(int) => int.write(out),
            Self::Float(f64::INFINITY) => out.push_str("Infinity"),
            Self::Float(f64::NEG_INFINITY) => out.push_str("-Infinity"),
            Self::Float(float) => drop(write!(out, "{float:?}")),
            Self::Text(text) => write_quoted(text, out),
            Self::List(items) => {
                out.push('[');
                Arguments(items).write(out);
                out.push(']');
            }
            Self::Map(entries) => {
                out.push('{');
                for (index, (key, value)) in entries.iter().filter_map(Self::as_entry).enumerate() {
                    out.push_str(if index == 0 { "" } else { ", " });
                    key.write(out);
                    out.push_str(": ");
                    value.write(out);
                }
                out.push('}');
            }
        }
    }

    /// The canonical literal, cut short to name the value in a message.
    pub fn excerpt(&self) -> String {
        text::clip(&self.to_string(), 60)
    }

    /// A total order, in which numbers go by their exact value and NaN comes after them.
    pub fn total_cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => a.cmp(b),
            (Self::Int(a), Self::Int(b)) => a.cmp(b),
            (Self::Int(a), Self::Float(b)) => a.cmp_f64(*b).unwrap_or(Ordering::Less),
            (Self::Float(_), Self::Int(_)) => other.total_cmp(self).reverse(),
            (Self::Float(a), Self::Float(b)) => {
                a.partial_cmp(b).unwrap_or_else(|| a.is_nan().cmp(&b.is_nan()))
            }
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            (Self::List(a), Self::List(b)) | (Self::Map(a), Self::Map(b)) => {
                let mut orders = a.iter().zip(b).map(|(a, b)| a.total_cmp(b));
                orders.find(|order| order.is_ne()).unwrap_or_else(|| a.len().cmp(&b.len()))
            }
            _ => self.kind_order().cmp(&other.kind_order()),
        }
    }

    fn kind_order(&self) -> u8 {
        match self {
            Self::None => 0,
            Self::Bool(_) => 1,
            Self::Int(_) | Self::Float(_) => 2,
            Self::Text(_) => 3,
            Self::List(_) => 4,
            Self::Map(_) => 5,
        }
    }
}

fn write_quoted(text: &str, out: &mut String) {
    out.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' | '\n' | '\r' | '\t' => out.extend(character.escape_default()),
            ' '..='~' => out.push(character),
            _ if text::is_invisible(character) => {
                for unit in character.encode_utf16(&mut [0; 2]) {
                    let _ = write!(out, "\\u{unit:04x}");
                }
            }
            _ => out.push(character),
        }
    }
    out.push('"');
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Arguments(std::slice::from_ref(self)).fmt(formatter)
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

impl From<i64> for Value {
    fn from(int: i64) -> Self {
        Self::Int(int.into())
    }
}

impl From<char> for Value {
    fn from(character: char) -> Self {
        Self::Text(character.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

/// An input as its canonical literal: `[3, 1, 2], 1`.
#[derive(Clone, Copy, Debug)]
pub struct Arguments<'a>(pub &'a [Value]);

impl Arguments<'_> {
    /// As `to_string`, without the cost of a formatter.
    pub fn literal(self) -> String {
        let mut text = String::with_capacity(32);
        self.write(&mut text);
        text
    }

    pub fn write(self, out: &mut String) {
        for (index, value) in self.0.iter().enumerate() {
            if index > 0 {
                out.push_str(", ");
            }
            match value {
                // Integers are the commonest items, so they skip the general call.
                Value::Int(int) => int.write(out),
                _ => value.write(out),
            }
        }
    }
}

impl fmt::Display for Arguments<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut literal = String::new();
        self.write(&mut literal);
        formatter.pad(&literal)
    }
}

/// A place within a value, outermost index first, shown as `[2][0]`. The whole value has the empty
/// path.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path(pub Vec<usize>);

impl fmt::Display for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|index| write!(formatter, "[{index}]"))
    }
}
