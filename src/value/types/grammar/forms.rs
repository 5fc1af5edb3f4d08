//! The words that a type can start with.

use crate::text;

/// The name of each type, and an example of it with all its bounds.
pub const FORMS: [(&str, &str); 20] = [
    ("int", "int(1..=500)"),
    ("float", "float(0..=1)"),
    ("bool", "bool"),
    ("char", "char(\"a-z\")"),
    ("text", "text(\"a-z\", 0..=8)"),
    ("list", "list(int, 0..=6)"),
    ("set", "set(int, 0..=6)"),
    ("bag", "bag(int, 0..=6)"),
    ("map", "map(char(\"a-c\"), int(0..=2), 0..=3)"),
    ("grid", "grid(int, 1..=4, 1..=4)"),
    ("nested", "nested(int, 0..=3, 1..=4)"),
    ("tuple", "tuple(int, text)"),
    ("option", "option(int)"),
    ("one-of", "one-of(\"rock\", \"paper\")"),
    ("square", "square(int(0..=1), 1..=3)"),
    ("permutation", "permutation(1..=6, 0)"),
    ("sorted", "sorted(list(int, 0..=6))"),
    ("distinct", "distinct(list(int, 0..=6))"),
    ("matches", "matches(\"[A-Z][a-z]*\", 1..=6)"),
    ("balanced", "balanced(\"()[]\", 0..=8)"),
];

/// Suggests our name for a type that programming languages call `word`, or else the nearest in
/// spelling.
pub fn suggestion(word: &str) -> String {
    let word = word.to_lowercase();
    let ours = match word.as_str() {
        "str" | "string" => "text",
        "number" | "long" | "bigint" | "usize" | "i32" | "i64" | "u32" | "u64" => "int",
        "double" | "real" | "f32" | "f64" => "float",
        "vec" | "vector" | "array" => "list",
        "dict" | "dictionary" | "hash" | "hashmap" | "object" => "map",
        "matrix" => "grid",
        "multiset" => "bag",
        "ragged" | "tree" => "nested",
        "pair" => "tuple",
        "enum" => "one-of",
        "regex" | "regexp" | "pattern" => "matches",
        "unique" => "distinct",
        "brackets" => "balanced",
        other => other,
    };
    text::suggest(ours, FORMS.map(|(name, _)| name))
}
