//! The search's main loop, which has attempts judged until none is left.

use std::collections::{HashMap, VecDeque};
use std::iter::successors;

use super::rewrites::{Parsed, Safety, Unparsed};
use super::search::Search;
use super::state::{Attempt, State};
use crate::error::{Error, Result};
use crate::score::Score;

/// How many verdicts a search acts on.
pub const ATTEMPTS: usize = 64;
/// How many attempts are judged at once. Each further attempt is half as likely to be needed.
const LOOKAHEAD: usize = 3;

/// What kept a search from trying all that it might have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Unparsed(Unparsed),
    /// The source needs its comments or its white space.
    Layout,
    Attempts(usize),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Improvement {
    pub source: String,
    /// The changes in it that may alter its meaning, in words.
    pub bets: Vec<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct SearchResult {
    /// Every improvement that passed, the best last.
    pub improvements: Vec<Improvement>,
    pub obstacle: Option<Obstacle>,
}

pub fn shorten(source: &str, search: &Search) -> Result<SearchResult> {
    let key = |source: &str| Score::of(source).key(search.metric);
    let mut verdicts = HashMap::from([(source.to_owned(), true)]);
    let mut improvements: Vec<Improvement> = Vec::new();
    let mut state = State::new(source, search);
    // An entry that depends on its own layout would fail every attempt.
    judge(search, [state.source()], &mut verdicts)?;
    if !verdicts[state.source()] || search.is_safe_only && Safety::is_reflective(source) {
        return Ok(SearchResult { improvements, obstacle: Some(Obstacle::Layout) });
    }
    // These attempts are judged ahead of time, in case those before them fail.
    let mut ahead = VecDeque::<Attempt>::new();
    for done in 0..=ATTEMPTS {
        if key(state.source()) < key(improvements.last().map_or(source, |best| &best.source)) {
            (search.progress)(state.source());
            improvements.push(Improvement {
                source: state.source().to_owned(),
                bets: state.bets().to_vec(),
            });
        }
        if ahead.is_empty() && done < ATTEMPTS {
            let width = search.jobs.clamp(1, LOOKAHEAD).min(ATTEMPTS - done);
            let mut left = 1..width;
            let next = |attempt: &Attempt| left.next().and_then(|_| attempt.failed.attempt(search));
            ahead.extend(successors(state.attempt(search), next));
            judge(search, ahead.iter().map(|attempt| attempt.passed.source()), &mut verdicts)?;
        }
        let Some(attempt) = ahead.pop_front() else { break };
        state = if verdicts[attempt.passed.source()] {
            ahead.clear();
            attempt.passed
        } else {
            attempt.failed
        };
    }
    let unread = Parsed::parse(state.source(), search.keep).err().map(Obstacle::Unparsed);
    let obstacle = unread.or_else(|| state.attempt(search).map(|_| Obstacle::Attempts(ATTEMPTS)));
    Ok(SearchResult { improvements, obstacle })
}

/// Judges those of `sources` that have no verdict yet, and adds them to `verdicts`.
fn judge<'a>(
    search: &Search,
    sources: impl IntoIterator<Item = &'a str>,
    verdicts: &mut HashMap<String, bool>,
) -> Result<()> {
    let unknown = sources.into_iter().filter(|source| !verdicts.contains_key(*source));
    let unknown: Vec<_> = unknown.map(str::to_owned).collect();
    if unknown.is_empty() {
        return Ok(());
    }
    let passes = (search.judge)(&unknown)?;
    if passes.len() != unknown.len() {
        return Err(Error::new("the judge did not give one verdict for each source"));
    }
    verdicts.extend(unknown.into_iter().zip(passes));
    Ok(())
}
