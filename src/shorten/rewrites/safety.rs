//! Which changes cannot alter what a source means, provided that it still compiles.

use super::parsed::Parsed;
use super::risk::SAFE;
use crate::shorten::draft::Rewrite;
use crate::shorten::names::{Name, Namespace};
use crate::shorten::tokens;

/// Rules whose only risk is that the compiler refuses them, or that the entry is called otherwise.
const SAFE_IF_BUILT: [&str; 3] = ["mut", "prefix", "entry's parameter type"];

/// Rules that are as safe, unless the entry gives a method or an operator a meaning of its own.
#[rustfmt::skip]
const SAFE_FOR_STD: [&str; 23] = [
    "&'static", "merge", "nested if", "no copy", "bound", "digit",
    "read", "by value", "by reference", ".is_some()", ".is_none()", ".filter_map", ".push_str($)",
    ".lock()", ".as_str()", ".to_owned()", ".to_string()", ".to_vec()", "String::from($)",
    "char::from($)", "usize::from($)", "i32::from($)", ".into_iter()",
];

/// The ways in which a source can see its own text, names or layout.
const REFLECTIVE: [&str; 8] = [
    "stringify",
    "line",
    "column",
    "Location",
    "type_name",
    "type_name_of_val",
    "module_path",
    "include_str",
];

pub struct Safety<'a> {
    parsed: &'a Parsed<'a>,
    /// Whether the entry defines a macro, which may match any token and paste it in without
    /// brackets.
    has_macros: bool,
    /// Whether the entry may print the names of its types, variants and fields.
    shows_names: bool,
    has_own_methods: bool,
}

impl<'a> Safety<'a> {
    pub fn new(parsed: &'a Parsed<'a>) -> Self {
        let has = |word| parsed.mentions(0..parsed.text.len(), &[word]);
        Self {
            parsed,
            has_macros: has("macro_rules"),
            shows_names: has("Debug"),
            has_own_methods: has("impl"),
        }
    }

    /// Whether even white space may mean something.
    pub fn is_reflective(source: &str) -> bool {
        tokens::lex(source).windows(2).any(|pair| {
            REFLECTIVE.contains(&pair[0].text) && matches!(pair[1].text, "!" | "::" | "(")
        })
    }

    pub fn allows(&self, rewrite: &Rewrite) -> bool {
        let is_safe_if_built = SAFE_IF_BUILT.contains(&rewrite.rule)
            || (!self.has_own_methods && SAFE_FOR_STD.contains(&rewrite.rule));
        !self.has_macros && (rewrite.risk <= SAFE || is_safe_if_built)
    }

    pub fn allows_renaming(&self, name: &Name) -> bool {
        match self.parsed.names.locals.contains(name) {
            // A name in capitals may be an imported constant, which would match anything once
            // renamed.
            true => !name.1.starts_with(char::is_uppercase),
            // A method may share its spelling with one of `std`, whose calls would be renamed too.
            false => !self.shows_names && name.0 != Namespace::Method,
        }
    }
}
