//! What all of a server's threads share.

use std::collections::HashSet;
use std::fs::{File, TryLockError};
use std::sync::{Arc, Mutex};

use super::board::{LiveBoard, Snapshot};
use super::changes;
use super::loaded_contest::{LoadedContest, Stamps};
use super::queue::Queue;
use super::store::{Store, known_files, postponed, schedule, submissions, verdicts};
use crate::catalog::Root;
use crate::error::{Context, Error, Result};
use crate::judge::{Progress, Request};
use crate::language::Host;
use crate::parallel::lock;
use crate::stop::Stop;
use crate::{files, leaderboard};

/// How many warnings are remembered, so that they are not repeated.
const WARNINGS: usize = 1000;

pub struct Options {
    pub jobs: usize,
    /// Whether a request's address is the last in its `X-Forwarded-For`.
    pub is_behind_proxy: bool,
    pub stop: Stop<'static>,
    /// Shows a warning to the organiser.
    pub warn: fn(&str),
}

pub struct State {
    pub options: Options,
    pub root: Root,
    pub store: Store,
    pub queue: Queue,
    host: Arc<Host>,
    loaded: Mutex<Arc<LoadedContest>>,
    /// Held while the next value of `loaded` is recorded, during which requests read the last.
    installing: Mutex<()>,
    board: LiveBoard,
    warned: Mutex<HashSet<String>>,
    /// The database's folder, which is locked so that no other server takes up the same queue.
    _folder: File,
}

impl State {
    /// Opens or makes the root's database, and queues all that an earlier server left unjudged.
    pub fn open(root: Root, host: Arc<Host>, options: Options) -> Result<Self> {
        Store::prepare(&root)?;
        let path = root.contest_folder();
        let taken = || Error::in_file(&path, "another server is running in this root");
        let folder = claim(&root)?.ok_or_else(taken)?;
        if leaderboard::is_in_repository(&root.path) && !path.join(".gitignore").exists() {
            files::replace(&path.join(".gitignore"), "*\n")?;
        }
        let (store, queue) = (Store::open(&root)?, Queue::default());
        for (submission, cause) in store.write_unsynced(verdicts::requeue_inconclusive)? {
            (options.warn)(&format!("submission {submission} will be judged again: {cause}"));
        }
        for (author, submission) in store.read(submissions::unjudged)? {
            queue.push(author, submission);
        }
        store.write_unsynced(postponed::clear)?;
        let loaded = load(&root, &host, None, &store, &options)?;
        let (loaded, board, warned, installing) =
            (Mutex::new(loaded.into()), LiveBoard::default(), Mutex::default(), Mutex::default());
        let state = Self {
            options,
            root,
            store,
            queue,
            host,
            loaded,
            installing,
            board,
            warned,
            _folder: folder,
        };
        state.install(LoadedContest::clone(&state.loaded()))?;
        Ok(state)
    }

    pub fn is_running_in(root: &Root) -> Result<bool> {
        Ok(claim(root)?.is_none())
    }

    pub fn loaded(&self) -> Arc<LoadedContest> {
        lock(&self.loaded).clone()
    }

    /// As [`loaded`](Self::loaded), after any end that the clock or the organiser has just brought.
    pub fn current(&self) -> Arc<LoadedContest> {
        let is_behind = |loaded: &LoadedContest| {
            loaded.is_due()
                || self.store.glance(schedule::read).is_ok_and(|stored| stored != loaded.schedule)
        };
        if is_behind(&self.loaded()) {
            let (_turn, loaded) = (lock(&self.installing), self.loaded());
            if is_behind(&loaded)
                && let Err(error) = self.install(LoadedContest::clone(&loaded))
            {
                self.warn(format!("the end of the contest cannot be recorded: {error}"));
            }
        }
        self.loaded()
    }

    /// Reads the root's files again. If that fails, the contest stays as it was.
    pub fn reload(&self) -> Result<()> {
        let loaded = load(&self.root, &self.host, Some(&self.loaded()), &self.store, &self.options);
        let _turn = lock(&self.installing);
        match loaded {
            Ok(loaded) => {
                self.install(loaded)?;
                self.store.write_unsynced(postponed::clear)
            }
            Err(error) => {
                let mut kept = LoadedContest::clone(&self.loaded());
                if !kept.is_in_doubt && kept.stamps.contest != Stamps::of(&self.root).contest {
                    kept.is_in_doubt = true;
                    self.install(kept)?;
                }
                Err(error)
            }
        }
    }

    /// Records `next` in the database, and then serves it.
    fn install(&self, mut next: LoadedContest) -> Result<()> {
        let before = self.loaded();
        next.generation = before.generation + 1;
        self.store.write(|database| {
            // An end that came before the edit was seen still counts.
            if before.is_due() {
                schedule::follow(database, &before.written)?;
            }
            if next.is_in_doubt {
                next.follow(schedule::read(database)?);
                return Ok(());
            }
            next.follow(schedule::follow(database, &next.written)?);
            changes::record(database, &next)
        })?;
        *lock(&self.loaded) = next.into();
        Ok(())
    }

    /// The board for a request. While submissions are being judged, no request waits for a large
    /// board to be drawn.
    pub fn board(&self, loaded: &LoadedContest) -> Result<Arc<Snapshot>> {
        self.board.get(&self.root, loaded, &self.store, self.queue.authors())
    }

    pub fn redraw_board(&self) -> Result<Arc<Snapshot>> {
        self.board.get(&self.root, &self.loaded(), &self.store, 0)
    }

    /// Warns the organiser, unless the same warning was given before.
    pub fn warn(&self, warning: impl ToString) {
        let (warning, mut warned) = (warning.to_string(), lock(&self.warned));
        if warned.len() >= WARNINGS {
            warned.clear();
        }
        if !self.options.stop.is_wanted() && warned.insert(warning.clone()) {
            (self.options.warn)(&warning);
        }
    }
}

/// Locks the database's folder, unless a server has.
fn claim(root: &Root) -> Result<Option<File>> {
    let path = root.contest_folder();
    let folder = File::open(&path).cannot("open it", &path)?;
    Ok((!matches!(folder.try_lock(), Err(TryLockError::WouldBlock))).then_some(folder))
}

fn load(
    root: &Root,
    host: &Arc<Host>,
    before: Option<&LoadedContest>,
    store: &Store,
    options: &Options,
) -> Result<LoadedContest> {
    let progress = |progress: Progress| {
        if let Progress::Warning(warning) = progress {
            (options.warn)(&warning.to_string());
        }
    };
    let (seed, known) = (store.seed()?, store.read(known_files::read)?);
    let request = Request { progress: &progress, ..Request::new(seed, options.jobs, options.stop) };
    LoadedContest::load(root, host, before, &known, request)
}
