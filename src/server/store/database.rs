//! The SQLite file: opening it, migrating it, and sharing it among threads and processes.

use std::fs::{DirBuilder, File};
use std::io::Read;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use super::schedule::{self, Schedule};
use crate::catalog::{Destination, Product, Root};
use crate::error::{Context, Error, Result};
use crate::files;
use crate::parallel::lock;
use crate::server::secrets;

/// The schema's version is how many of these steps have run. Add to them, and never edit one.
const MIGRATIONS: [&str; 2] = [include_str!("1.sql"), include_str!("2.sql")];

/// `golf` in ASCII, by which a file is known to be ours.
const APPLICATION: i64 = 0x676f_6c66;

/// How long to wait for another process, such as an organiser's command.
const TIMEOUT: Duration = Duration::from_secs(10);

const READERS: usize = 3;

pub const BACKUP: Product = Product::Report { name: "backup", is_earlier: is_backup };

pub struct Store {
    path: PathBuf,
    writer: Mutex<Connection>,
    readers: Vec<Mutex<Connection>>,
    /// This connection never writes. SQLite's `data_version` counts only other connections' writes,
    /// so here it counts them all.
    watcher: Mutex<Connection>,
}

impl Store {
    pub fn file(root: &Root) -> PathBuf {
        root.contest_folder().join("contest.sqlite")
    }

    /// Makes the folder and an empty file, where they are missing, that only their owner may read.
    pub fn prepare(root: &Root) -> Result<()> {
        let (folder, path) = (root.contest_folder(), Self::file(root));
        DirBuilder::new().recursive(true).mode(0o700).create(&folder).cannot("make it", &folder)?;
        if !path.exists() {
            let mut options = File::options();
            options.append(true).create(true).mode(0o600).open(&path).cannot("make it", &path)?;
        }
        Ok(())
    }

    pub fn open(root: &Root) -> Result<Self> {
        let path = Self::file(root);
        if !path.exists() {
            return Err(Error::in_file(
                &path,
                "there is no contest here; `golfcheck serve` starts one",
            ));
        }
        let failure = |cause| failure(&path, cause);
        let mut writer = connect(&path).map_err(failure)?;
        migrate(&mut writer, secrets::seed()?)
            .map_err(failure)?
            .map_err(|cause| Error::in_file(&path, cause))?;
        writer.pragma_update(None, "journal_mode", "wal").map_err(failure)?;
        let another = || connect(&path).map(Mutex::new).map_err(failure);
        let (readers, watcher) =
            ((0..READERS).map(|_| another()).collect::<Result<_>>()?, another()?);
        Ok(Self { writer: writer.into(), readers, watcher, path })
    }

    /// The seed of the generated cases, which `contest reopen` may replace at any time.
    pub fn seed(&self) -> Result<u64> {
        self.glance(schedule::read).map(Schedule::seed)
    }

    pub fn read<T>(&self, query: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        let free = self.readers.iter().find_map(|reader| reader.try_lock().ok());
        let reader = free.unwrap_or_else(|| lock(&self.readers[READERS - 1]));
        query(&reader).map_err(|cause| failure(&self.path, cause))
    }

    /// Runs one transaction, which is on the disk when this returns.
    pub fn write<T>(&self, change: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        self.transact("full", change)
    }

    /// Runs one transaction that a power cut may undo. It is for what can be worked out again.
    pub fn write_unsynced<T>(
        &self,
        change: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T> {
        self.transact("normal", change)
    }

    fn transact<T>(
        &self,
        synchronous: &str,
        change: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T> {
        let mut writer = lock(&self.writer);
        let transact = || {
            writer.pragma_update(None, "synchronous", synchronous)?;
            let transaction = writer.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let result = change(&transaction)?;
            transaction.commit().map(|()| result)
        };
        transact().map_err(|cause| failure(&self.path, cause))
    }

    /// A number that changes with every write, by this process or another.
    pub fn version(&self) -> Result<i64> {
        self.glance(|database| pragma(database, "data_version"))
    }

    /// Runs a tiny query, which does not wait behind the long ones of [`read`](Self::read).
    pub fn glance<T>(&self, query: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        query(&lock(&self.watcher)).map_err(|cause| failure(&self.path, cause))
    }

    /// Writes a copy of one moment, whatever is being written meanwhile.
    pub fn back_up(&self, destination: &Destination) -> Result<()> {
        let path = destination.confirm()?;
        if files::is_stream(path) {
            return Err(Error::in_file(path, "a backup needs a file of its own"));
        }
        let target = files::target_of(path).cannot("write it", path)?;
        let folder = target.parent().unwrap_or(&target);
        let staged = tempfile::NamedTempFile::new_in(folder).cannot("write it", path)?;
        lock(&self.watcher)
            .execute("VACUUM INTO CAST(? AS TEXT)", [staged.path().as_os_str().as_encoded_bytes()])
            .map_err(|cause| failure(path, cause))?;
        staged.as_file().sync_all().cannot("write it", path)?;
        staged.persist(&target).map(drop).map_err(Into::into).cannot("write it", path)
    }
}

/// Whether `path` is a contest's database that was never in use. Only its header is read, since
/// SQLite may write to a database that it opens.
fn is_backup(path: &Path) -> bool {
    const WRITE_VERSION: usize = 18;
    const APPLICATION_ID: usize = 68;
    /// A database that golfcheck has opened is in write-ahead mode instead, which is version 2.
    const ROLLBACK_JOURNAL: u8 = 1;
    let mut header = [0; APPLICATION_ID + 4];
    File::open(path).and_then(|mut file| file.read_exact(&mut header)).is_ok()
        && header.starts_with(b"SQLite format 3\0")
        && header[WRITE_VERSION] == ROLLBACK_JOURNAL
        && header[APPLICATION_ID..] == (APPLICATION as u32).to_be_bytes()
}

fn failure(path: &Path, cause: rusqlite::Error) -> Error {
    Error::in_file(path, cause).transient()
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(Path::new(".").join(path), flags)?;
    connection.busy_timeout(TIMEOUT)?;
    // Sorting must not need room on a disk that may be full.
    connection.execute_batch("PRAGMA foreign_keys = on; PRAGMA temp_store = memory")?;
    Ok(connection)
}

fn pragma(connection: &Connection, name: &str) -> rusqlite::Result<i64> {
    connection.pragma_query_value(None, name, |row| row.get(0))
}

/// Brings the schema up to date, or says why this file is not to be touched.
fn migrate(connection: &mut Connection, seed: u64) -> rusqlite::Result<Result<(), String>> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let (version, latest) = (pragma(&transaction, "user_version")?, MIGRATIONS.len() as i64);
    let is_empty = pragma(&transaction, "schema_version")? == 0;
    if !is_empty && pragma(&transaction, "application_id")? != APPLICATION {
        return Ok(Err("this is not a golfcheck contest's database".to_owned()));
    } else if !(0..=latest).contains(&version) {
        return Ok(Err(format!(
            "this golfcheck reads schemas up to version {latest}, not {version}"
        )));
    } else if version == latest {
        return Ok(Ok(()));
    }
    MIGRATIONS[version as usize..].iter().try_for_each(|step| transaction.execute_batch(step))?;
    if version == 0 {
        transaction.execute("INSERT INTO contest (seed) VALUES (?)", [seed as i64])?;
        transaction.pragma_update(None, "application_id", APPLICATION)?;
    }
    transaction.pragma_update(None, "user_version", latest)?;
    transaction.commit().map(Ok)
}
