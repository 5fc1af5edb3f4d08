//! Keeping the database's record of the challenges in step with their files, until the end.

use rusqlite::{Connection, Result};

use super::loaded_contest::LoadedContest;
use super::store::challenges::{self, Record};
use super::store::known_files;
use super::store::notices::{self, Subject};
use crate::catalog::Phase;

const CHANGED: &str = "the challenge has changed; read it again";
const WITHDRAWN: &str = "the challenge has left the contest, and its ranks with it";

/// Records the challenges as they are now served, and tells the contestants what has changed.
pub fn record(database: &Connection, loaded: &LoadedContest) -> Result<()> {
    known_files::add(database, &loaded.files)?;
    challenges::serve(database, loaded.challenges.iter().map(|served| served.id()))?;
    let (mut records, phase) = (challenges::all(database)?, loaded.phase());
    let tell = |id: &str, message| match phase {
        Phase::Open => notices::set(database, Subject::Challenge(id), Some(message)),
        Phase::Before | Phase::Over => Ok(()),
    };
    for served in &loaded.challenges {
        let (id, old, new) = (served.id(), records.remove(served.id()), served.record());
        match old {
            None if phase == Phase::Over => {
                challenges::set(database, id, &Record { basis: None, ..new })?;
            }
            Some(old) if phase == Phase::Over || old == new => {}
            old => {
                challenges::set(database, id, &new)?;
                match old.map(|old| old.digest) {
                    Some(Some(old)) if has_changed(&old, &served.digest) => tell(id, CHANGED)?,
                    Some(None) => notices::set(database, Subject::Challenge(id), None)?,
                    _ => {}
                }
            }
        }
    }
    // A challenge whose folder is gone keeps its ranks, since it was probably renamed.
    records.retain(|id, record| record.digest.is_some() && loaded.catalog.has_challenge(id));
    for (id, record) in records {
        challenges::set(database, &id, &Record { digest: None, ..record })?;
        tell(&id, WITHDRAWN)?;
    }
    Ok(())
}

/// Digests from different versions of golfcheck cannot be compared.
fn has_changed(old: &str, new: &str) -> bool {
    old != new && old.split(' ').next() == new.split(' ').next()
}
