//! `[source]` in `challenge.toml`: what an entry's source must not have, and what it must.

use regex_lite::Regex;
use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SourceRules {
    pub forbid: Patterns,
    pub require: Patterns,
    /// Whether a checker is given the id of the entry's language, after its source.
    pub language: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Written")]
pub struct Patterns(pub Vec<Regex>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a regular expression in quotes, or a list of them")]
enum Written {
    One(String),
    Several(Vec<String>),
}

impl TryFrom<Written> for Patterns {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let patterns = match written {
            Written::One(pattern) => vec![pattern],
            Written::Several(patterns) => patterns,
        };
        let compile = |pattern: &String| {
            Regex::new(pattern)
                .map_err(|cause| format!("`{pattern}` is no regular expression: {cause}"))
        };
        patterns.iter().map(compile).collect::<Result<_, _>>().map(Self)
    }
}
