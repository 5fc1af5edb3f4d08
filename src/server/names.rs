//! Authors' names, and the files that are named after them.

use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

use super::limits;
use crate::catalog::{Languages, SOLUTIONS};
use crate::language::Language;
use crate::text::{escape_prose, is_invisible};

/// The name as it is shown, or why it cannot be one.
pub fn checked(typed: &str) -> Result<String, String> {
    let is_space = |character: char| character.is_whitespace() && !character.is_control();
    let name = Vec::from_iter(typed.split(is_space).filter(|word| !word.is_empty())).join(" ");
    if folded(&name).is_empty() {
        Err("a name cannot be empty".to_owned())
    } else if folded(&name.replace(is_combining_mark, "")).is_empty() {
        Err("a name cannot be only accents".to_owned())
    } else if name.len() > limits::NAME_BYTES {
        Err(format!("a name has at most {} bytes", limits::NAME_BYTES))
    } else if escape_prose(&name) != name {
        Err("a name cannot have invisible characters".to_owned())
    } else {
        Ok(name)
    }
}

/// What a name looks like, by Unicode's table of confusable characters. It is taken both as the
/// name is written and in lower case, since `I` looks like `l` and is the same letter as `i`.
pub struct Looks([String; 2]);

impl Looks {
    pub fn of(name: &str) -> Self {
        let look = |name: &str| folded(&String::from_iter(skeleton(name)));
        Self([look(&look(&String::from_iter(name.nfkd()))), look(&look(&folded(name)))])
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(own, other)| own == other)
    }
}

/// A key that is the same for names that differ only in case, spacing, encoding or invisible
/// characters. Accounts are stored under it, so it must never change.
pub fn folded(name: &str) -> String {
    // These are the space, the empty Braille cell, and the rest of Unicode's default ignorable code
    // points.
    let is_blank = |character: char| {
        matches!(character,
            ' ' | '\u{2800}' | '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{fff0}'..='\u{fff8}'
            | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}' | '\u{e0080}'..='\u{e0fff}')
    };
    let seen = name.nfkd().filter(|&character| !is_invisible(character) && !is_blank(character));
    seen.flat_map(char::to_lowercase).collect()
}

/// `solutions/CHALLENGE/AUTHOR.EXTENSION`, which no other author shares.
pub fn path(challenge: &str, author: &str, language: &Language, all: &Languages) -> PathBuf {
    let spell = |character: char| match character {
        ' ' => "+".to_owned(),
        _ if character.is_alphanumeric() || "-_".contains(character) => character.to_string(),
        _ => character.to_string().bytes().map(|byte| format!("~{byte:02x}")).collect(),
    };
    let stem = PathBuf::from(String::from_iter(author.chars().map(spell)));
    let extension = extension(language, all).unwrap_or(&language.extensions[0]);
    Path::new(SOLUTIONS).join(challenge).join(stem.with_extension(extension))
}

/// The first of a language's extensions that no other has taken from it.
pub fn extension<'a>(language: &'a Language, all: &Languages) -> Option<&'a String> {
    language.extensions.iter().find(|extension| {
        all.of(&Path::new("entry").with_extension(extension)).is_ok_and(|own| own.id == language.id)
    })
}
