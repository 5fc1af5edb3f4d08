//! Work that nobody waits for: judging again what is out of date, and then fuzzing or proving the
//! leaders. After the end, only what was owed by then is done.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::refresh::pause;
use super::{judging, search};
use crate::catalog::Phase;
use crate::error::Result;
use crate::server::loaded_contest::LoadedContest;
use crate::server::problems;
use crate::server::served_challenge::ServedChallenge;
use crate::server::state::State;
use crate::server::store::{challenges, counterexamples, postponed, submissions, verdicts};
use crate::stop::Stop;

const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// How long nothing must have happened before a search starts.
const QUIET: Duration = Duration::from_secs(1);

const BETWEEN_ADOPTIONS: Duration = Duration::from_secs(2);

/// While contestants wait for verdicts, background work rests this many times as long as it works.
const REST_FACTOR: u32 = 9;

/// How long to wait before trying again after the machine has failed.
const RETRY_DELAY: Duration = Duration::from_secs(5);

pub fn judge_in_background(state: &State) {
    let stop = state.options.stop;
    let (mut settled, mut exhausted, mut active) = (None, None, Instant::now());
    let mut adopted = Instant::now();
    while pause(POLL_INTERVAL, stop) {
        let mut step = || -> Result<()> {
            let is_over = state.loaded().phase() == Phase::Over;
            if !is_over && adopted.elapsed() > BETWEEN_ADOPTIONS {
                adopted = Instant::now();
                adopt_remembered(state)?;
            }
            let now = Some((state.loaded().generation, state.store.version()?));
            if settled != now {
                rejudge(state)?;
                (settled, active) = (now, Instant::now());
            } else if is_over || state.queue.is_busy() {
                active = Instant::now();
            } else if exhausted != now && active.elapsed() > QUIET && !search::next_round(state)? {
                exhausted = now;
            }
            Ok(())
        };
        if let Err(error) = step() {
            state.warn(format!("judging in the background will be tried again: {error}"));
            pause(RETRY_DELAY, stop);
        }
    }
}

/// Gives every submission its verdict, without a server.
pub fn settle(state: &State) -> Result<()> {
    for (_, id) in state.store.read(submissions::unjudged)? {
        judging::bring_up_to_date(state, id, state.options.jobs)?;
    }
    // One entry's new counterexample makes the others' verdicts stale.
    while let owed @ [_, ..] = &stale(state, &state.loaded())?[..] {
        owed.iter().try_for_each(|&id| judging::bring_up_to_date(state, id, state.options.jobs))?;
    }
    Ok(())
}

/// The challenges that have submissions.
fn entered(state: &State, loaded: &LoadedContest) -> Result<Vec<Arc<ServedChallenge>>> {
    let ids = state.store.read(challenges::entered)?;
    Ok(ids.iter().filter_map(|id| loaded.served(id).cloned()).collect())
}

/// Shares the counterexamples that the organiser's own `fuzz` or `run` has found. New entries are
/// held to them, so earlier entries have to be too.
fn adopt_remembered(state: &State) -> Result<()> {
    for served in entered(state, &state.loaded())? {
        let mut new = served.judge.remembered(&served.challenge)?;
        if new.is_empty() {
            continue;
        }
        let known =
            state.store.read(|database| counterexamples::since(database, served.id(), 0))?;
        new.retain(|inputs| known.iter().all(|(_, known)| known != inputs));
        for inputs in new {
            state.store.write_unsynced(|database| {
                counterexamples::add(database, served.id(), None, &inputs)
            })?;
        }
    }
    Ok(())
}

/// The submissions to judge again. Every author's best entry comes before anyone's second best.
fn stale(state: &State, loaded: &LoadedContest) -> Result<Vec<i64>> {
    let is_over = loaded.phase() == Phase::Over;
    let records = is_over.then(|| state.store.read(challenges::all)).transpose()?;
    let mut stale = Vec::new();
    for served in entered(state, loaded)? {
        let (id, basis) = (served.id(), &served.basis);
        if let Some(records) = &records {
            let Some(record) = records.get(id).filter(|record| record.permits(basis)) else {
                state.warn(problems::changed_since_the_end(id));
                continue;
            };
            // `contest rejudge` knows only the files. It must not permit a later upgrade too.
            if record.basis.as_ref() != Some(basis) {
                state.store.write(|database| challenges::set(database, id, &served.record()))?;
            }
        }
        stale.extend(state.store.read(|database| verdicts::stale(database, id, basis))?);
    }
    let postponed = state.store.read(postponed::all)?;
    stale.retain(|(_, id)| !postponed.contains_key(id));
    stale.sort_by_key(|(preference, _)| *preference);
    Ok(stale.into_iter().map(|(_, id)| id).collect())
}

fn rejudge(state: &State) -> Result<()> {
    let loaded = state.loaded();
    let stale = then_rest(state, || stale(state, &loaded))?;
    let mut outcome = Ok(());
    for id in stale {
        if state.loaded().generation != loaded.generation || state.options.stop.is_wanted() {
            break;
        }
        let jobs = if state.queue.is_busy() { 1 } else { state.options.jobs };
        outcome = outcome.and(then_rest(state, || judging::bring_up_to_date(state, id, jobs)));
    }
    outcome
}

fn then_rest<T>(state: &State, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let start = Instant::now();
    let outcome = work();
    let is_free = || state.options.stop.is_wanted() || !state.queue.is_busy();
    pause((REST_FACTOR * start.elapsed()).min(RETRY_DELAY), Stop(&is_free));
    outcome
}
