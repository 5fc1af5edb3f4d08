//! How one entry takes its arguments and gives its answer, as the keys of its TOML.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::key;
use crate::language::Settings;

/// The keys whose values are not the plain ones. Declaring them gives the same verdict with no
/// search.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Convention(pub BTreeMap<String, Value>);

impl Convention {
    /// The keys of an entry that a search may find.
    const KEYS: [&str; 16] = [
        "signature",
        "arguments",
        "curried",
        "order",
        "takes-as",
        "input",
        "dialect",
        "lists",
        "quoted",
        "between",
        "no-newline",
        "answer",
        "prints",
        "truth",
        "offset",
        "gives-as",
    ];

    pub fn of(settings: &Settings) -> Self {
        let chosen = key::chosen(settings).into_iter();
        Self(chosen.filter(|(key, _)| Self::KEYS.contains(&key.as_str())).collect())
    }

    pub fn is_plain(&self) -> bool {
        self.0.is_empty()
    }

    pub fn without(mut self, keys: &[&str]) -> Self {
        self.0.retain(|key, _| !keys.contains(&key.as_str()));
        self
    }

    /// The keys in which this differs from `other`.
    pub fn beyond(mut self, other: &Self) -> Self {
        self.0.retain(|key, value| other.0.get(key) != Some(value));
        self
    }

    /// `settings`, with these keys declared.
    pub fn applied_to(&self, settings: &Settings) -> Settings {
        let mut all = serde_json::json!(settings);
        self.0.iter().for_each(|(key, value)| all[key] = value.clone());
        serde_json::from_value(all).unwrap_or_else(|_| settings.clone())
    }
}

/// The keys as a TOML file has them, each in backticks.
impl fmt::Display for Convention {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |value: &Value| match value.as_array() {
            Some(items) => {
                format!("[{}]", Vec::from_iter(items.iter().map(Value::to_string)).join(", "))
            }
            None => value.to_string(),
        };
        let keys = Self::KEYS
            .iter()
            .filter_map(|key| Some(format!("`{key} = {}`", written(self.0.get(*key)?))));
        formatter.write_str(&Vec::from_iter(keys).join(", "))
    }
}
