//! The numbers and texts that a source spells out. Its behaviour is likely to change at them.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::value::{Dialect, Value, parse};

/// How much of a source is read, and how many constants are taken from it.
const LONGEST_SOURCE: usize = 64 << 10;
const MOST_CONSTANTS: usize = 200;

/// The longest text that is taken, in bytes.
const LONGEST_TEXT: usize = 64;

/// The constants of a source in any language. Some may be mere words of a comment, which does no
/// harm.
pub fn of(source: &[u8]) -> Vec<Value> {
    let source = String::from_utf8_lossy(&source[..source.len().min(LONGEST_SOURCE)]);
    let mut constants = Vec::new();
    for constant in texts(&source).chain(numbers(&source)) {
        if constants.len() < MOST_CONSTANTS && !constants.contains(&constant) {
            constants.push(constant);
        }
    }
    constants
}

fn pattern(spelling: &str) -> Regex {
    Regex::new(spelling).expect("the pattern is valid")
}

/// Each number, and the value of each power or shift of two numbers.
fn numbers(source: &str) -> impl Iterator<Item = Value> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"0[xX]([0-9a-fA-F]+)|(\d[\d_]*\.?\d*|\.\d+)([eE]-?\d+)?(?: *(\*\*|<<|\^) *(\d+))?")
    });
    NUMBER.captures_iter(source).flat_map(|parts| {
        let part = |index| parts.get(index).map_or("", |part| part.as_str());
        let decimal = [&part(2).replace('_', ""), part(3)].concat();
        let whole = i64::from_str_radix(part(1), 16).or_else(|_| decimal.parse()).ok();
        let exponent = part(5).parse::<u32>().ok();
        let power = whole.zip(exponent).and_then(|(base, exponent)| match part(4) {
            "<<" => base.checked_mul(2_i64.checked_pow(exponent)?),
            _ => base.checked_pow(exponent),
        });
        let float = decimal.parse::<f64>().ok().filter(|it| whole.is_none() && it.is_finite());
        let float = float.map(|float| match float.fract() == 0.0 && float < 9e18 {
            true => Value::from(float as i64),
            false => Value::Float(float),
        });
        [whole, exponent.map(i64::from), power].into_iter().flatten().map(Value::from).chain(float)
    })
}

/// What stands between quotes, or between the slashes of a regular expression, and its words.
fn texts(source: &str) -> impl Iterator<Item = Value> {
    static QUOTED: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#""(?:[^"\\\n]|\\.)+"|'(?:[^'\\\n]|\\.)+'|`[^`]+`|/[^/\s"']+/"#));
    QUOTED.find_iter(source).flat_map(|quoted| {
        let (quoted, inner) = (quoted.as_str(), &quoted.as_str()[1..quoted.len() - 1]);
        let unescaped = parse(quoted, Dialect::PASTED).ok();
        let whole = unescaped.as_ref().and_then(Value::as_text).unwrap_or(inner);
        let words = whole.split(|it: char| !it.is_alphanumeric());
        let texts = [whole].into_iter().chain(words);
        Vec::from_iter(texts.filter(|it| (1..=LONGEST_TEXT).contains(&it.len())).map(Value::from))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::Arguments;

    #[test]
    fn numbers_powers_and_quoted_texts_are_found() {
        let source = br#"s=>s=="a\nb"|/go|lf/.test(s)?2**31+0xff:1e3*.5+1_000_003+(1<<4)"#;
        assert_eq!(
            Arguments(&of(source)).to_string(),
            r#""a\nb", "a", "b", "go|lf", "go", "lf", 2, 31, 2147483648, 255, 1000, 0.5, 1000003, 1, 4, 16"#
        );
    }
}
