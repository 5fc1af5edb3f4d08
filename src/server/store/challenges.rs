//! What each challenge was when it last counted, which outlasts an edit after the end and the loss
//! of its folder.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use chrono::Utc;
use rusqlite::{Connection, Result, Row};
use serde_json::Value;

use super::known_files;
use crate::score::Metric;

#[derive(Clone, PartialEq, Eq)]
pub struct Record {
    pub metric: Metric,
    /// What its contestants were last told of: the version of golfcheck, a space and a digest.
    pub digest: Option<String>,
    /// The basis, or the start of it, on which its entries may still be judged after the end.
    pub basis: Option<String>,
}

impl Record {
    pub fn permits(&self, basis: &str) -> bool {
        self.basis.as_ref().is_some_and(|own| basis.starts_with(own))
    }

    /// Whether `basis` follows from other files than this record, whatever the machine.
    pub fn has_other_files(&self, basis: &str) -> bool {
        self.basis.as_ref().is_some_and(|own| own.split(' ').next() != basis.split(' ').next())
    }
}

pub fn all(database: &Connection) -> Result<HashMap<String, Record>> {
    let read = |row: &Row| {
        let (id, metric, digest, basis) = row.try_into()?;
        let metric = serde_json::from_value(Value::String(metric)).unwrap_or_default();
        Ok((id, Record { metric, digest, basis }))
    };
    let query = "SELECT id, metric, digest, basis FROM challenges";
    database.prepare(query)?.query_map([], read)?.collect()
}

pub fn set(database: &Connection, id: &str, record: &Record) -> Result<()> {
    let metric = serde_json::json!(record.metric);
    let row = (id, metric.as_str(), &record.digest, &record.basis);
    database.execute("INSERT OR REPLACE INTO challenges VALUES (?, ?, ?, ?)", row).map(drop)
}

/// If the contest is over, keeps a challenge's entries from being judged again.
pub fn freeze_if_over(database: &Connection, id: &str) -> Result<()> {
    let update = "UPDATE challenges SET basis = NULL
        WHERE id = ? AND (SELECT coalesce(ended, announced_end) FROM contest) <= ?";
    database.execute(update, (id, Utc::now().timestamp_micros())).map(drop)
}

/// The challenges that have submissions.
pub fn entered(database: &Connection) -> Result<BTreeSet<String>> {
    let query = "SELECT DISTINCT challenge FROM submissions";
    database.prepare(query)?.query_map([], |row| row.get(0))?.collect()
}

/// Records that one more reading of the root serves these challenges.
pub fn serve<'a>(database: &Connection, ids: impl Iterator<Item = &'a str>) -> Result<()> {
    let query = "SELECT coalesce(max(last_reading), 0) + 1 FROM stints";
    let reading: i64 = database.query_row(query, [], |row| row.get(0))?;
    let mut extend = database.prepare(
        "UPDATE stints SET last_reading = ?2 WHERE challenge = ?1 AND last_reading = ?2 - 1",
    )?;
    for id in ids {
        if extend.execute((id, reading))? == 0 {
            database.execute("INSERT INTO stints VALUES (?1, ?2, ?2)", (id, reading))?;
        }
    }
    Ok(())
}

/// Whether `new` was served while `old` was, and so is another challenge. Of a challenge that was
/// last served under schema 1, only the order of the submissions tells.
pub fn ran_side_by_side(database: &Connection, old: &str, new: &str) -> Result<bool> {
    let query = "SELECT 1 FROM stints AS one, stints AS other
        WHERE one.challenge = ?1 AND other.challenge = ?2
        AND one.first_reading <= other.last_reading AND other.first_reading <= one.last_reading
        UNION ALL SELECT 1 FROM submissions
        WHERE challenge = ?2 AND id < (SELECT max(id) FROM submissions WHERE challenge = ?1)
        AND ?1 NOT IN (SELECT challenge FROM stints)";
    database.prepare(query)?.exists([old, new])
}

/// By each id that a challenge has had before, the one that it has now.
pub fn former_ids(database: &Connection) -> Result<BTreeMap<String, String>> {
    let query = "SELECT id, challenge FROM former_ids";
    database.prepare(query)?.query_map([], |row| row.try_into())?.collect()
}

/// Gives all that belongs to `old` to `new`, and returns how many submissions that is.
pub fn rename(database: &Connection, old: &str, new: &str) -> Result<usize> {
    for statement in [
        "UPDATE OR REPLACE counterexamples SET challenge = ?2 WHERE challenge = ?1",
        "UPDATE OR REPLACE challenges
            SET id = ?2, digest = (SELECT digest FROM challenges WHERE id = ?2) WHERE id = ?1",
        "UPDATE notices SET challenge = ?2 WHERE challenge = ?1",
        "UPDATE stints SET challenge = ?2 WHERE challenge = ?1",
        "UPDATE former_ids SET challenge = ?2 WHERE challenge = ?1",
        "INSERT OR REPLACE INTO former_ids VALUES (?1, ?2)",
    ] {
        database.execute(statement, [old, new])?;
    }
    database.execute("DELETE FROM former_ids WHERE id = ?", [new])?;
    known_files::rename(database, old, new)?;
    database.execute("UPDATE submissions SET challenge = ?2 WHERE challenge = ?1", [old, new])
}
