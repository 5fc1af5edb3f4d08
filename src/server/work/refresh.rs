//! Following the root's files, and keeping the board ready.

use std::thread;
use std::time::{Duration, Instant};

use crate::error::{Error, Kind, Result};
use crate::server::loaded_contest::Stamps;
use crate::server::problems::{self, Reminder};
use crate::server::state::State;
use crate::server::store::challenges;
use crate::stop::Stop;

const BETWEEN_SCANS: Duration = Duration::from_millis(250);
/// A scan seems long when the server was suspended during it.
const LONGEST_BETWEEN_SCANS: Duration = Duration::from_secs(10);
const BETWEEN_RETRIES: Duration = Duration::from_secs(30);
const BETWEEN_BOARDS: Duration = Duration::from_secs(1);

/// Sleeps for `time`. Returns false if a stop cut that short.
pub fn pause(time: Duration, stop: Stop) -> bool {
    let start = Instant::now();
    while let Some(left) = time.checked_sub(start.elapsed()).filter(|_| !stop.is_wanted()) {
        thread::sleep(left.min(Duration::from_millis(50)));
    }
    !stop.is_wanted()
}

/// Reloads the contest when its files change. They are read only once two scans agree, so that none
/// is read half written.
pub fn watch_files(state: &State) {
    let mut read = state.loaded().stamps.clone();
    let (mut seen, mut tried, mut gap) = (read.clone(), Instant::now(), BETWEEN_SCANS);
    let (mut failure, mut reminder) = (None::<Error>, Reminder::default());
    while pause(gap, state.options.stop) {
        let start = Instant::now();
        let (now, loaded) = (Stamps::of(&state.root), state.current());
        match problems(state, failure.as_ref()) {
            Ok(all) => reminder.due(all, start).iter().for_each(|one| (state.options.warn)(one)),
            Err(error) => state.warn(error),
        }
        // Looking through very many files takes at most a twentieth of a core.
        gap = BETWEEN_SCANS.max(20 * start.elapsed()).min(LONGEST_BETWEEN_SCANS);
        let mut errors = loaded.mistakes.iter().map(|(_, error)| error).chain(&failure);
        let is_due =
            errors.any(|error| error.kind == Kind::Transient) && tried.elapsed() > BETWEEN_RETRIES;
        if now == seen && (now != read || is_due) {
            failure = state.reload().err();
            (read, tried) = (now.clone(), Instant::now());
        }
        seen = now;
    }
}

/// What the organiser has to mend. `failure` is why the files could not be read last time.
fn problems(state: &State, failure: Option<&Error>) -> Result<Vec<String>> {
    let loaded = state.loaded();
    let mut all =
        Vec::from_iter(failure.map(|error| format!("the contest stays as it was: {error}")));
    all.extend(loaded.mistakes.iter().map(|(id, error)| {
        let fate = if loaded.served(id).is_some() { "stays as it was" } else { "is left out" };
        format!("`{id}` {fate}: {error}")
    }));
    if !loaded.is_in_doubt {
        all.extend(problems::of_times(&state.store, &state.root, &loaded.written)?);
    } else if loaded.schedule.ended().is_none() {
        all.push(problems::IN_DOUBT.to_owned());
    }
    all.extend(problems::of_postponed(&state.store)?);
    all.extend(problems::of_folders(&state.store, &loaded.catalog)?);
    // These may be meant, so they are told only once.
    for id in state.store.read(challenges::entered)? {
        if loaded.served(&id).is_none() && loaded.catalog.has_challenge(&id) {
            state.warn(problems::unlisted(&id));
        }
    }
    let listed =
        loaded.challenges.iter().flat_map(|it| it.challenge.rules.languages.iter().flatten());
    let can_run = |id: &str| loaded.languages.iter().any(|language| language.id == id);
    for id in listed.filter(|id| loaded.contest.takes_language(id) && !can_run(id)) {
        state.warn(format!("`{id}` is in `languages`, but cannot be run here"));
    }
    Ok(all)
}

pub fn keep_board_fresh(state: &State) {
    while pause(BETWEEN_BOARDS, state.options.stop) {
        if let Err(error) = state.redraw_board() {
            state.warn(format!("the board cannot be drawn: {error}"));
        }
    }
}
