//! Sites that run entries in a way of their own, and what each changes in a row of the table.

use std::fmt;

use regex_lite::Regex;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Site {
    #[serde(rename = "code.golf")]
    CodeGolf,
}

impl Site {
    pub const NAMES: [&str; 1] = ["code.golf"];

    /// The keys of `challenge.toml` that it sets, unless a challenge does.
    pub fn rules(self) -> toml::Table {
        toml::toml! {
            forms = ["program"]
            limits = { cpu-seconds = 5.0, output-kib = 128 }
        }
    }

    /// An output without the blanks that end its lines, and without empty lines at its end.
    pub fn trim(self, output: &[u8]) -> Vec<u8> {
        let without = |text: &[u8], blanks: &[u8]| {
            text.iter().rposition(|byte| !blanks.contains(byte)).map_or(0, |last| last + 1)
        };
        let lines = output.split(|&byte| byte == b'\n');
        let lines = lines.map(|line| &line[..without(line, b"\t\x0b\x0c\r ")]);
        let mut trimmed = Vec::from_iter(lines).join(&b'\n');
        trimmed.truncate(without(&trimmed, b"\n"));
        trimmed
    }
}

impl fmt::Display for Site {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(Self::NAMES[*self as usize])
    }
}

/// What Attempt This Online is told in order to run an entry.
pub struct OnlineCommand {
    /// The site's name for it.
    pub language: String,
    pub options: Vec<String>,
    /// What goes before an example's own arguments.
    pub arguments: Vec<String>,
    /// Whether a character is counted as one byte.
    pub has_code_page: bool,
}

/// Something that works only on a site, with the regular expressions by which it is known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Idiom {
    /// What the idiom is, in words that follow the site's name.
    pub name: String,
    /// A pattern that the entry's flags and source, in that order, must match.
    pub source: String,
    /// A pattern that they must not match.
    pub unless: Option<String>,
    /// A pattern that the message of the compiler, or of the failing entry, must match.
    pub complaint: String,
    /// The extension of a row under which it does work.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extension: Option<String>,
}

impl Idiom {
    pub fn is_well_formed(&self) -> bool {
        let mut patterns = [&self.source, &self.complaint].into_iter().chain(&self.unless);
        patterns.all(|pattern| Regex::new(pattern).is_ok())
    }

    pub fn explains(&self, source: &str, complaint: &str) -> bool {
        let has = |text, pattern: &str| Regex::new(pattern).is_ok_and(|it| it.is_match(text));
        has(complaint, &self.complaint)
            && has(source, &self.source)
            && !self.unless.as_ref().is_some_and(|unless| has(source, unless))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_ends_of_lines_and_of_the_output_are_trimmed() {
        let trimmed = Site::CodeGolf.trim(b"\n a \x0b\r\n\t\nb\0 \n \n\n");
        assert_eq!(trimmed, b"\n a\n\nb\0");
    }
}
