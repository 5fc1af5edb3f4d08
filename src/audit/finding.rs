//! The result of an audit.

use std::fmt;

use serde::Serialize;

use super::split::Split;
use super::subject::About;
use crate::catalog::Entry;
use crate::judge::{Judged, Outcome};
use crate::text::{clip, escape};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finding {
    Holds,
    Miscounted,
    Wrong,
    Disputed,
    Unclear,
    NotRun,
}

impl Finding {
    pub const ALL: [Self; 6] =
        [Self::Holds, Self::Miscounted, Self::Wrong, Self::Disputed, Self::Unclear, Self::NotRun];

    /// Whether it says that something is amiss with an answer.
    pub fn is_adverse(self) -> bool {
        matches!(self, Self::Miscounted | Self::Wrong | Self::Disputed)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Holds => "holds",
            Self::Miscounted => "miscounted",
            Self::Wrong => "wrong",
            Self::Disputed => "disputed",
            Self::Unclear => "unclear",
            Self::NotRun => "not-run",
        })
    }
}

pub struct Row {
    pub about: About,
    pub outcome: Outcome,
    pub finding: Finding,
    /// Sentences without their full stops. The first gives the grounds of any finding but `holds`.
    pub remarks: Vec<String>,
    /// On how many generated inputs it was held against the other answers.
    pub compared: usize,
    /// The same source in the other versions of its language that its heading may mean.
    pub other_versions: Vec<Entry>,
}

impl Row {
    pub fn judged(&self) -> Option<&Judged> {
        if let Outcome::Judged(judged) = &self.outcome { Some(judged) } else { None }
    }
}

pub struct Audit {
    pub rows: Vec<Row>,
    pub splits: Vec<Split>,
    /// What concerns the whole thread, such as a rule that seems to be missing.
    pub notes: Vec<String>,
}

/// The start of an input, to name it in a remark.
pub fn quoted(input: &str) -> String {
    const LONGEST: usize = 48;

    format!("`{}`", escape(clip(input.trim_end_matches('\n'), LONGEST)))
}
