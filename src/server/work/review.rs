//! Work that nobody waits for: judging again what is out of date, and then doubting the leaders.

use std::time::{Duration, Instant};

use super::upkeep::pause;
use super::{judging, search};
use crate::error::Result;
use crate::server::state::State;
use crate::server::store::{counterexamples, verdicts};
use crate::stop::Stop;

const GLANCE: Duration = Duration::from_millis(100);

/// How long nothing must have happened before a search starts.
const QUIET: Duration = Duration::from_secs(1);

const BETWEEN_ADOPTIONS: Duration = Duration::from_secs(2);

/// While contestants wait, this rests for so many times as long as it works.
const DEFERENCE: u32 = 9;

/// How long to leave off after the machine has failed.
const RESPITE: Duration = Duration::from_secs(5);

pub fn review(state: &State) {
    let stop = state.options.stop;
    let (mut settled, mut exhausted, mut active) = (None, None, Instant::now());
    let mut adopted = Instant::now();
    while pause(GLANCE, stop) {
        let mut step = || -> Result<()> {
            if adopted.elapsed() > BETWEEN_ADOPTIONS {
                adopted = Instant::now();
                adopt_remembered(state)?;
            }
            let now = Some((state.setup().edition, state.store.version()?));
            if settled != now {
                rejudge(state)?;
                (settled, active) = (now, Instant::now());
            } else if state.queue.is_busy() {
                active = Instant::now();
            } else if exhausted != now && active.elapsed() > QUIET && !search::next_round(state)? {
                exhausted = now;
            }
            Ok(())
        };
        if let Err(error) = step() {
            state.warn(format!("judging in the background will be tried again: {error}"));
            pause(RESPITE, stop);
        }
    }
}

/// What the organiser's own `fuzz` or `run` has met fails new entries, so the earlier ones meet it too.
fn adopt_remembered(state: &State) -> Result<()> {
    for offer in &state.setup().offers {
        let mut new = offer.judge.remembered(&offer.challenge)?;
        if new.is_empty() {
            continue;
        }
        let known = state.store.read(|all| counterexamples::since(all, offer.id(), 0))?;
        new.retain(|inputs| known.iter().all(|(_, known)| known != inputs));
        for inputs in new {
            state.store.note(|all| counterexamples::add(all, offer.id(), None, &inputs))?;
        }
    }
    Ok(())
}

/// Everyone's best comes before anyone's second best.
fn rejudge(state: &State) -> Result<()> {
    let (setup, mut stale) = (state.setup(), Vec::new());
    deferring(state, || {
        setup.offers.iter().try_for_each(|offer| {
            stale.extend(state.store.read(|all| verdicts::stale(all, offer.id(), &offer.basis))?);
            Ok(())
        })
    })?;
    stale.sort_by_key(|(preference, _)| *preference);
    let mut outcome = Ok(());
    for (_, id) in stale {
        if state.setup().edition != setup.edition || state.options.stop.is_wanted() {
            break;
        }
        let jobs = if state.queue.is_busy() { 1 } else { state.options.jobs };
        outcome = outcome.and(deferring(state, || judging::bring_up_to_date(state, id, jobs)));
    }
    outcome
}

fn deferring(state: &State, work: impl FnOnce() -> Result<()>) -> Result<()> {
    let start = Instant::now();
    let outcome = work();
    let is_free = || state.options.stop.is_wanted() || !state.queue.is_busy();
    pause((DEFERENCE * start.elapsed()).min(RESPITE), Stop(&is_free));
    outcome
}
