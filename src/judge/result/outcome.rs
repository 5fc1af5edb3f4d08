//! One entry's row in a report.

use std::path::{Path, PathBuf};

use super::judgement::Judgement;
use crate::catalog::Entry;
use crate::error::Error;
use crate::score::Metric;
use crate::verdict::Verdict;

#[derive(Clone, Debug)]
pub enum Outcome {
    Judged(Box<Judged>),
    /// The entry could not be read, or its challenge or our own tools failed.
    Broken {
        path: PathBuf,
        challenge: Option<String>,
        error: Error,
    },
}

#[derive(Clone, Debug)]
pub struct Judged {
    pub entry: Entry,
    /// How the entry's challenge is scored.
    pub metric: Metric,
    pub judgement: Judgement,
}

impl Outcome {
    pub fn path(&self) -> &Path {
        match self {
            Self::Judged(judged) => &judged.entry.path,
            Self::Broken { path, .. } => path,
        }
    }

    /// Turns a pass of `fuzz` that shows too little into the error that says what it lacks.
    pub fn unless_inconclusive(self) -> Self {
        let Self::Judged(judged) = &self else { return self };
        match judged.judgement.reach.as_ref().and_then(|reach| reach.shortfall.as_ref()) {
            Some(shortfall) => Self::Broken {
                path: judged.entry.path.clone(),
                challenge: Some(judged.entry.challenge.clone()),
                error: Error::new(shortfall),
            },
            None => self,
        }
    }

    pub fn challenge(&self) -> Option<&str> {
        match self {
            Self::Judged(judged) => Some(&judged.entry.challenge),
            Self::Broken { challenge, .. } => challenge.as_deref(),
        }
    }
}

impl Judged {
    /// The count that is shown beside the one that ranks, for a site that keeps both.
    pub fn second_score(&self) -> Option<String> {
        let metric = match self.metric {
            Metric::Bytes => Metric::Chars,
            Metric::Chars => Metric::Bytes,
            Metric::X => return None,
        };
        self.entry.language.site.map(|_| metric.show(self.entry.source.score.value(metric)))
    }

    /// `not-run` says nothing of how an entry fares on a machine that can run it.
    pub fn is_as_expected(&self) -> bool {
        let (expect, was_run) = (self.entry.expect, self.judgement.toolchain.is_some());
        self.judgement.verdict == expect || (expect == Verdict::NotRun && was_run)
    }
}
