//! Holding the inputs and outputs of case files to a challenge's types.

use super::rules::Rules;
use crate::value::{self, Dialect, ReadError, Type, Value};

pub fn check_input(rules: &Rules, text: &str) -> Result<(), ReadError> {
    rules.takes_of_cases().map_or(Ok(()), |takes| takes.read(text).map(drop))
}

pub fn check_output(rules: &Rules, text: &str) -> Result<(), ReadError> {
    read_output(rules, text).map(drop)
}

/// An output as a value, in a challenge whose outputs are literals.
pub fn read_output(rules: &Rules, text: &str) -> Result<Option<Value>, ReadError> {
    match (&rules.takes, &rules.gives) {
        _ if rules.is_quine() => Ok(None),
        // Where inputs are plain text, an output may be too.
        (None, Some(gives)) if matches!(gives.base(), Type::Text(..) | Type::Char(_)) => {
            gives.read(text).or_else(|error| gives.fit(text.into()).map_err(|_| error)).map(Some)
        }
        (_, Some(gives)) => gives.read(text).map(Some),
        (Some(_), None) => Ok(Some(value::parse(text, Dialect::STRICT)?)),
        (None, None) => Ok(None),
    }
}

/// Where byte `offset` of a string's value is written within `toml`, the string with its quotes.
pub fn offset_in_toml(toml: &str, offset: usize) -> usize {
    let opening =
        ["\"\"\"\n", "'''\n", "\"\"\"", "'''"].into_iter().find(|quotes| toml.starts_with(quotes));
    let (mut at, mut decoded) = (opening.map_or(1, str::len), 0);
    while at < toml.len() {
        let (written, meant) = match &toml.as_bytes()[at..] {
            [b'\\', ..] if toml.starts_with('"') => escape(&toml[at..]),
            _ => (1, 1),
        };
        if decoded + meant > offset {
            break;
        }
        (at, decoded) = (at + written, decoded + meant);
    }
    at.min(toml.len())
}

/// The length of the escape at the start of `text`, and the length of the text that it stands for.
fn escape(text: &str) -> (usize, usize) {
    let digits = match text.as_bytes().get(1) {
        Some(b'x') => 2,
        Some(b'u') => 4,
        Some(b'U') => 8,
        Some(next) if next.is_ascii_whitespace() => {
            return (text.len() - text[1..].trim_ascii_start().len(), 0);
        }
        _ => return (2, 1),
    };
    let code = text.get(2..2 + digits).and_then(|hex| u32::from_str_radix(hex, 16).ok());
    (2 + digits, code.and_then(char::from_u32).map_or(1, char::len_utf8))
}

#[cfg(test)]
mod tests {
    use super::offset_in_toml;

    #[test]
    fn a_place_in_a_value_is_found_in_any_kind_of_string() {
        for toml in
            [r#""\"\u00e9\n\", X""#, r"'\n, X'", "'''\n[1,\n X]'''", "\"\"\"a\\\n   X\"\"\""]
        {
            let value = toml.parse::<toml::Value>().unwrap();
            let offset = value.as_str().unwrap().find('X').unwrap();
            assert_eq!(offset_in_toml(toml, offset), toml.find('X').unwrap(), "{toml}");
        }
    }
}
