//! Runs the rounds of a search on threads that last from the first to the last.
//!
//! A process dies with the thread that started it, so new threads for each round would have to start
//! and warm up their interpreters again. Instead the batches of all rounds are numbered in one
//! series, and whichever thread finishes a round plans the next.

use std::sync::{Condvar, Mutex, PoisonError, RwLock};

use super::batch::{Ending, Tried};
use super::search::Search;
use super::seen::POLL;
use crate::error::Result;
use crate::judge::grade::case_runner::FailingCase;
use crate::judge::request::Request;
use crate::judge::result::judgement::Origin;
use crate::parallel::{self, lock};

/// The round that is under way. One with no batches ends the search.
struct Pending {
    /// The number of its first batch in the whole series.
    start: u64,
    /// For each batch, what came of it. There is nothing for one that was cut short.
    results: Vec<Option<Tried>>,
    unfinished: usize,
}

impl Pending {
    fn new(start: u64, batches: usize) -> Self {
        Self { start, results: (0..batches).map(|_| None).collect(), unfinished: batches }
    }

    fn end(&self) -> u64 {
        self.start + self.results.len() as u64
    }
}

/// Goes on until a case fails, or the budget or the inputs are at an end.
pub fn run(search: &mut Search) -> Result<Option<(FailingCase, Origin)>> {
    let Request { jobs, stop, .. } = search.trial.job.request;
    let pending = Mutex::new(Pending::new(0, search.plan_round()));
    let (search, is_planned) = (RwLock::new(search), Condvar::new());
    let read = || search.read().unwrap_or_else(PoisonError::into_inner);
    let write = || search.write().unwrap_or_else(PoisonError::into_inner);
    parallel::find_first(u64::MAX, jobs, stop, |number, stop| {
        let mut round = lock(&pending);
        while number >= round.end() {
            if round.results.is_empty() || stop.is_wanted() {
                return Ok(Some(()));
            }
            round = is_planned.wait_timeout(round, POLL).unwrap_or_else(PoisonError::into_inner).0;
        }
        let index = (number - round.start) as usize;
        drop(round);

        let tried = read().try_batch(index, stop)?;
        let has_failed = matches!(tried, Some(Tried { ending: Some(Ending::Failure(_)), .. }));
        let mut round = lock(&pending);
        round.results[index] = tried;
        round.unfinished -= usize::from(!has_failed);
        if round.unfinished == 0 {
            let (mut search, end) = (write(), round.end());
            search.take_in(std::mem::take(&mut round.results))?;
            *round = Pending::new(end, search.plan_round());
            is_planned.notify_all();
        }
        Ok(has_failed.then_some(()))
    })?;
    let results = std::mem::take(&mut lock(&pending).results);
    write().take_in(results)
}
