//! Converts a value to another type, for a function whose parameters ask for that.

use num_bigint::BigInt;

use super::data::Value;
use super::int::Int;
use super::types::{Bounds, Size, Type, TypeCursor};

impl Type {
    /// The type of a byte. A list of bytes stands for a text in UTF-8.
    pub fn byte() -> Self {
        Self::Int(Bounds { least: Some(Int::ZERO), most: Some(255.into()) })
    }

    pub fn list(item: Self) -> Self {
        Self::List(Box::new(item), Size::ANY)
    }

    pub fn has_integers(&self) -> bool {
        self.has(&|of| matches!(of, Self::Int(_) | Self::OneOf(_)))
    }

    pub fn has_text(&self) -> bool {
        self.plain().has(&|of| matches!(of, Self::Text(..) | Self::Char(_)))
    }

    /// This type without refinements, with its bags and grids as lists, and with its `one-of` as
    /// the type of the choices. A `nested` type stays nested.
    pub fn plain(&self) -> Self {
        self.with_leaves(&Self::clone)
    }

    /// The [plain](Self::plain) type, with what `change` makes of each type that holds no other.
    pub fn with_leaves(&self, change: &impl Fn(&Self) -> Self) -> Self {
        let within = |inner: &Self| Box::new(inner.with_leaves(change));
        match self.base() {
            Self::List(item, size) | Self::Bag(item, size) => Self::List(within(item), *size),
            Self::Set(item, size) => Self::Set(within(item), *size),
            Self::Map(entry, size) => Self::Map(within(entry), *size),
            Self::Grid { cell, rows, columns } => {
                Self::List(Box::new(Self::List(within(cell), *columns)), *rows)
            }
            Self::Tuple(items) => Self::Tuple(items.iter().map(|item| *within(item)).collect()),
            Self::Option(inner) => Self::Option(within(inner)),
            Self::OneOf(choices) => match super::infer::infer(choices) {
                Some(common) => common.with_leaves(change),
                None => self.clone(),
            },
            leaf => change(&leaf.relaxed()),
        }
    }
}

/// Converts `value` from the type `from` to the type `to`, if that loses nothing. Both types are
/// [plain](Type::plain). Of the bounds of `to`, only those on numbers and lengths count.
///
/// A character is its code point as an integer, but a text is the number that it spells. A text
/// divides into characters or bytes, into words for other items, and into lines for lists.
pub fn convert(value: Value, from: &Type, to: &Type) -> Option<Value> {
    let from = TypeCursor::Of(from).present()?;
    match (to, value) {
        (Type::Option(_), Value::None) => Some(Value::None),
        (Type::Option(inner), value) => convert(value, from, inner),
        (Type::Int(bounds), value) => {
            integer(value, from).filter(|int| bounds.contains(int)).map(Value::Int)
        }
        (Type::Float(_), Value::Text(text)) => text.trim().parse().ok().map(Value::Float),
        (Type::Float(_), value) => value.as_f64().map(Value::Float),
        (Type::Bool, Value::Text(text)) => Type::Bool.read(&text).ok(),
        (Type::Bool, value) => Type::Bool.fit(value).ok(),
        (Type::Char(_), value) => value.as_char().map(Value::from),
        (Type::Text(..), value) => Some(Value::Text(text(value, from))),
        (Type::List(item, _) | Type::Set(item, _), Value::Text(text)) => {
            let (items, from) = divide(&text, item);
            each(items, &Type::list(from), to)
        }
        (Type::Tuple(_), Value::Text(text)) => each(words(&text), &Type::list(Type::TEXT), to),
        (Type::List(..) | Type::Set(..) | Type::Tuple(_), Value::List(items)) => {
            each(items, from, to)
        }
        (Type::List(..) | Type::Set(..), Value::Map(entries)) => each(entries, from, to),
        (Type::Map(..), Value::Map(entries)) => each(entries, from, to)?.pairs_as_map(),
        (Type::List(..) | Type::Set(..) | Type::Tuple(_), _) => None,
        (_, value) => Some(value),
    }
}

fn each(items: Vec<Value>, from: &Type, to: &Type) -> Option<Value> {
    let fits = match to {
        Type::Tuple(types) => types.len() == items.len(),
        Type::List(_, size) | Type::Set(_, size) | Type::Map(_, size) => size.contains(items.len()),
        _ => false,
    };
    let item = |(index, item)| convert(item, item_type(from, index), item_type(to, index));
    fits.then(|| items.into_iter().enumerate().map(item).collect::<Option<_>>())?.map(Value::List)
}

/// The type of the item at `index` in a `sequence`. For a `nested` type, that is the type itself.
pub fn item_type(sequence: &Type, index: usize) -> &Type {
    match TypeCursor::Of(sequence).item(index) {
        TypeCursor::Of(item) => item,
        _ => sequence,
    }
}

fn integer(value: Value, from: &Type) -> Option<Int> {
    match (value, from) {
        (Value::Int(int), _) => Some(int),
        (Value::Bool(truth), _) => Some(i64::from(truth).into()),
        (value, Type::Char(_)) => Some(i64::from(u32::from(value.as_char()?)).into()),
        // The parser of big integers would let `1_000` pass.
        (Value::Text(text), _) if !text.contains('_') => match text.trim().parse::<i64>() {
            Ok(small) => Some(small.into()),
            Err(_) => text.trim().parse::<BigInt>().ok().map(Int::from),
        },
        _ => None,
    }
}

/// A value as text. Characters are joined, a list of texts becomes lines, and anything else is its
/// literal.
fn text(value: Value, from: &Type) -> String {
    let is_text = |of: &Type| matches!(of, Type::Char(_) | Type::Text(..));
    match (value, from) {
        (Value::Text(text), _) => text,
        (Value::List(items), Type::List(item, _)) if item.has(&is_text) => {
            let between = if matches!(**item, Type::Char(_)) { "" } else { "\n" };
            Vec::from_iter(items.into_iter().map(|one| text(one, item))).join(between)
        }
        (value, _) => value.to_string(),
    }
}

/// Splits a text into the parts that will become items of the type `item`. Returns the parts, and
/// the type that they have so far.
fn divide(text: &str, item: &Type) -> (Vec<Value>, Type) {
    match item {
        Type::Char(_) => (Value::characters(text), Type::CHAR),
        Type::List(..) | Type::Set(..) | Type::Tuple(_) => {
            (text.lines().map(Value::from).collect(), Type::TEXT)
        }
        _ if *item == Type::byte() => {
            (text.bytes().map(|byte| i64::from(byte).into()).collect(), Type::INT)
        }
        _ => (words(text), Type::TEXT),
    }
}

fn words(text: &str) -> Vec<Value> {
    text.split_whitespace().map(Value::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn converted(literal: &str, from: &str, to: &str) -> Option<String> {
        let [from, to] = [from, to].map(|of| of.parse::<Type>().unwrap().plain());
        convert(from.read(literal).unwrap(), &from, &to).map(|value| value.to_string())
    }

    #[test]
    fn a_value_takes_the_forms_that_functions_ask_for() {
        for (literal, from, to, expected) in [
            ("'7'", "char", "int", "55"),
            ("' +07'", "text", "int", "7"),
            ("'é'", "text", "list(int(0..=255))", "[195, 169]"),
            ("'1 -2\\n3'", "text", "list(list(int))", "[[1, -2], [3]]"),
            ("['ab', 'cd']", "grid(char)", "list(text)", r#"["ab", "cd"]"#),
            ("['ab', 'cd']", "grid(char)", "text", r#""ab\ncd""#),
            ("[1, [2]]", "nested(int)", "text", r#""[1, [2]]""#),
            ("(true, 2)", "tuple(bool, int)", "list(int)", "[1, 2]"),
            ("[None, 2]", "list(option(int))", "list(option(float))", "[null, 2.0]"),
        ] {
            assert_eq!(converted(literal, from, to).as_deref(), Some(expected), "{literal}");
        }
    }

    #[test]
    fn nothing_is_lost_to_make_a_value_fit() {
        for (literal, from, to) in [
            ("256", "int", "int(0..=255)"),
            ("1.5", "float", "int"),
            ("'1_0'", "text", "int"),
            ("'ab'", "text", "char"),
            ("[1, 2]", "list(int)", "list(int, 3)"),
            ("None", "option(int)", "int"),
        ] {
            assert_eq!(converted(literal, from, to), None, "{literal}");
        }
    }
}
