//! A contest's verdict, as JSON in the `judgement` column of its database.
//!
//! The record has no place for a seed, which is the contest's secret. It has none for a drawing
//! either, since that is made again from the input and the output. A setting is kept as the word
//! that users write for it in TOML.

mod diagnostic;
mod first_remarks;

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::caveats::Caveats;
use super::remarks::{StoredCause, StoredNote};
use crate::verdict::Verdict;

pub use diagnostic::{Diagnostic, Position};

/// A judgement, or the words that tell its author why there is none.
pub type Column = Result<Judgement, String>;

#[derive(Serialize, Deserialize)]
pub struct Judgement {
    pub verdict: Verdict,
    pub cases_run: u64,
    pub evidence: Evidence,
    #[serde(default)]
    pub is_cut_by_time: bool,
    #[serde(deserialize_with = "first_remarks::cause")]
    pub cause: Option<StoredCause>,
    pub counterexample: Option<Counterexample>,
    pub diagnostics: Vec<Diagnostic>,
    #[serde(deserialize_with = "first_remarks::notes")]
    pub notes: Vec<StoredNote>,
    pub form: Option<String>,
    /// How the entry was called, by the keys of an entry's TOML.
    #[serde(deserialize_with = "convention")]
    pub convention: BTreeMap<String, Value>,
    pub toolchain: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub enum Evidence {
    Listed,
    Secret {
        available: u64,
    },
    Shard {
        index: u64,
        count: u64,
        caveats: Caveats,
    },
    /// With a caveat, which only release 0.1 gave, it is no proof.
    Proven {
        inputs: u64,
        caveats: Caveats,
    },
    Unfinished {
        inputs: u64,
        caveats: Caveats,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Counterexample {
    pub input: String,
    pub earlier: Vec<String>,
    pub answer: String,
    pub expected: String,
    pub printed: Vec<u8>,
    pub is_returned: bool,
    pub cut: bool,
    pub stderr: Vec<u8>,
    pub matcher: Matcher,
    pub origin: Origin,
    pub repeat: Vec<String>,
    pub case: Option<String>,
    pub framing: Framing,
}

/// The rule by which the expected and the given answer were held to differ.
#[derive(Serialize, Deserialize)]
pub struct Matcher {
    pub comparison: String,
    /// The answers' type. Without one, they are texts as they stand and not literals.
    pub gives: Option<String>,
    pub tolerance: Option<Tolerance>,
    pub ignore_case: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ignore_ascii_case: bool,
    #[serde(default)]
    pub takes_numerals: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

/// How the entry got its input and gave its answer.
#[derive(Serialize, Deserialize)]
pub struct Framing {
    /// The arguments' types. Without them, the input is a text as it stands and not a literal.
    pub takes: Option<String>,
    pub own_index: Option<String>,
    pub answer: String,
}

#[derive(Serialize, Deserialize)]
pub enum Origin {
    Listed(String),
    Enumerated { number: u64, inputs: u64 },
    Narrowed,
    Shrunk(Box<Origin>),
    Secret,
    Shared,
}

/// Release 0.1 wrote `null`, `{"Signature": …}` or `{"Arguments": {"arguments": …, "links": …}}`.
fn convention<'de, D: Deserializer<'de>>(json: D) -> Result<BTreeMap<String, Value>, D::Error> {
    let keys = Option::<BTreeMap<String, Value>>::deserialize(json)?.into_iter().flatten();
    let current = |(key, value): (String, Value)| match key.as_str() {
        "Signature" => ("signature".to_owned(), value),
        "Arguments" => ("arguments".to_owned(), value["arguments"].clone()),
        _ => (key, value),
    };
    Ok(keys.map(current).collect())
}
