//! The address of a question or an answer.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::pattern::pattern;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address {
    pub host: String,
    pub id: u64,
    pub is_answer: bool,
}

impl Address {
    /// Reads any of the site's forms, with or without the scheme and the title.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase();
        let found = pattern!(
            r"(?x) ^ (?:https?://)? (?:www\.)? ( (?:[a-z0-9-]+\.)+stackexchange\.com | stackoverflow\.com )
            / (q|questions|a|answers) / (\d+) (?:[/?\#]|$)"
        )
        .captures(&text)?;
        Some(Self {
            host: found[1].to_owned(),
            id: found[3].parse().ok()?,
            is_answer: found[2].starts_with('a'),
        })
    }

    /// The site as the API names it, such as `codegolf`.
    pub fn site(&self) -> &str {
        self.host.trim_end_matches(".com").trim_end_matches(".stackexchange")
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.is_answer { "a" } else { "q" };
        write!(formatter, "https://{}/{kind}/{}", self.host, self.id)
    }
}
