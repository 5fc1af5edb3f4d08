//! The passes that could not be judged again, as for want of a toolchain. They keep their ranks.

use std::collections::BTreeMap;

use rusqlite::{Connection, Result};

pub fn add(database: &Connection, submission: i64, cause: &str) -> Result<()> {
    database
        .execute("INSERT OR REPLACE INTO postponed VALUES (?, ?)", (submission, cause))
        .map(drop)
}

/// By each submission's number, why it could not be run.
pub fn all(database: &Connection) -> Result<BTreeMap<i64, String>> {
    let query = "SELECT submission, cause FROM postponed";
    database.prepare(query)?.query_map([], |row| row.try_into())?.collect()
}

/// Has them all tried again.
pub fn clear(database: &Connection) -> Result<()> {
    database.execute("DELETE FROM postponed", []).map(drop)
}
