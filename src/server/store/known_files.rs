//! The optional files and folders that a contest has been served from. The defaults would silently
//! take the place of one that goes missing, so its loss is a mistake.

use std::collections::BTreeSet;

use rusqlite::Connection;

use crate::catalog::{Catalog, Contest, Root};
use crate::error::{Error, Result};

/// The files that bear on every challenge.
const OF_THE_CONTEST: [&str; 2] = ["contest.toml", "languages.toml"];

/// Paths relative to the root.
#[derive(Clone)]
pub struct KnownFiles(BTreeSet<String>);

fn folder(id: &str) -> String {
    format!("cases/{id}")
}

fn rules(id: &str) -> String {
    format!("cases/{id}/challenge.toml")
}

fn exists(root: &Root, path: &str) -> bool {
    root.path.join(path).symlink_metadata().is_ok()
}

impl KnownFiles {
    /// Those that the root has now, for the contest and the challenges `ids`.
    pub fn present<'a>(root: &Root, ids: impl Iterator<Item = &'a String>) -> Self {
        let paths =
            ids.flat_map(|id| [folder(id), rules(id)]).chain(OF_THE_CONTEST.map(str::to_owned));
        Self(paths.filter(|path| exists(root, path)).collect())
    }

    /// The catalog without any built-in challenge that would stand in for a lost folder.
    pub fn narrow(&self, catalog: Catalog) -> Catalog {
        let root = catalog.root.clone();
        catalog.without(|id| self.is_lost(&root, &folder(id)))
    }

    pub fn load_contest(&self, catalog: &Catalog) -> Result<Contest> {
        self.check_contest(&catalog.root)?;
        Contest::load(catalog)
    }

    pub fn check_contest(&self, root: &Root) -> Result<()> {
        OF_THE_CONTEST.iter().try_for_each(|path| self.check(root, path))
    }

    pub fn check_challenge(&self, root: &Root, id: &str) -> Result<()> {
        self.check(root, &rules(id))
    }

    /// The challenges that the contest names, or else the root's own, or else the built-in ones if
    /// it has never served any of its own.
    pub fn offered(&self, catalog: &Catalog, contest: &Contest) -> Vec<String> {
        let is_own = |id: &&str| catalog.root.cases().join(id).is_dir();
        let has_own = self.0.iter().any(|path| !OF_THE_CONTEST.contains(&path.as_str()))
            || catalog.challenges().any(|id| is_own(&id));
        let usual = catalog.challenges().filter(|id| !has_own || is_own(id)).map(str::to_owned);
        contest.challenges.clone().unwrap_or_else(|| usual.collect())
    }

    fn is_lost(&self, root: &Root, path: &str) -> bool {
        self.0.contains(path) && !exists(root, path)
    }

    fn check(&self, root: &Root, path: &str) -> Result<()> {
        if self.is_lost(root, path) {
            let cause = "this file is gone; put it back, or make an empty one to use the defaults";
            return Err(Error::in_file(&root.path.join(path), cause));
        }
        Ok(())
    }
}

pub fn read(database: &Connection) -> rusqlite::Result<KnownFiles> {
    let mut query = database.prepare("SELECT path FROM known_files")?;
    query.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>().map(KnownFiles)
}

pub fn add(database: &Connection, files: &KnownFiles) -> rusqlite::Result<()> {
    let mut insert = database.prepare("INSERT OR IGNORE INTO known_files VALUES (?)")?;
    files.0.iter().try_for_each(|path| insert.execute([path]).map(drop))
}

/// Expects the files of the challenge `old` in the folder of `new`.
pub fn rename(database: &Connection, old: &str, new: &str) -> rusqlite::Result<()> {
    let update = "UPDATE OR REPLACE known_files SET path = ?2 WHERE path = ?1";
    database.execute(update, [folder(old), folder(new)])?;
    database.execute(update, [rules(old), rules(new)]).map(drop)
}
