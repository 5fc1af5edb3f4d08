//! The regular expressions of a row that have to match a whole text.

use std::sync::OnceLock;

use regex_lite::Regex;
use serde::{Deserialize, Serialize};

/// Compiles `text` so that it has to match all of what it is tried on.
pub fn whole(text: &str) -> Result<Regex, regex_lite::Error> {
    Regex::new(text).and_then(|_| Regex::new(&format!("^(?:{text})$")))
}

/// A regular expression for a whole text. It is compiled on first use, since most runs need none
/// and a proof may need it a million times.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Pattern {
    text: String,
    #[serde(skip)]
    compiled: OnceLock<Option<Regex>>,
}

impl Pattern {
    fn regex(&self) -> Option<&Regex> {
        self.compiled.get_or_init(|| whole(&self.text).ok()).as_ref()
    }

    pub fn is_well_formed(&self) -> bool {
        self.regex().is_some()
    }

    pub fn matches(&self, text: &str) -> bool {
        self.regex().is_some_and(|regex| regex.is_match(text))
    }

    /// The first group that takes part in a match of `text`.
    pub fn group<'a>(&self, text: &'a str) -> Option<&'a str> {
        Some(self.regex()?.captures(text)?.iter().skip(1).flatten().next()?.as_str())
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}
