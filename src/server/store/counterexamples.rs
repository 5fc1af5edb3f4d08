//! The inputs that entries have failed, which every entry of the challenge then meets.

use rusqlite::{Connection, Result, Row};

/// The most counterexamples that submissions may add to one challenge. Each costs every later entry
/// a run, and an author can fail on purpose. Those that the server's own search finds do not count.
const FROM_ONE_AUTHOR: i64 = 10;
const FROM_ALL_AUTHORS: i64 = 200;

const LONGEST_BYTES: usize = 64 << 10;

/// Adds a counterexample. `author` is the one whose submission failed on it, or `None` if a search
/// found it.
pub fn add(
    database: &Connection,
    challenge: &str,
    author: Option<i64>,
    inputs: &[String],
) -> Result<()> {
    let inputs = serde_json::to_string(inputs).unwrap_or_default();
    let count = "SELECT count(author), count(*) FILTER (WHERE author = ?)
        FROM counterexamples WHERE challenge = ?";
    let (all, own): (i64, i64) =
        database.query_row(count, (author, challenge), |row| row.try_into())?;
    let has_room = author.is_none() || (all < FROM_ALL_AUTHORS && own < FROM_ONE_AUTHOR);
    if has_room && inputs.len() <= LONGEST_BYTES {
        let insert =
            "INSERT OR IGNORE INTO counterexamples (challenge, author, inputs) VALUES (?, ?, ?)";
        database.execute(insert, (challenge, author, inputs))?;
    }
    Ok(())
}

/// A challenge's counterexamples after the id `last`, in order, each with its id.
pub fn since(database: &Connection, challenge: &str, last: i64) -> Result<Vec<(i64, Vec<String>)>> {
    let query = "SELECT id, inputs FROM counterexamples WHERE challenge = ? AND id > ? ORDER BY id";
    let read = |row: &Row| {
        Ok((row.get(0)?, serde_json::from_str(&row.get::<_, String>(1)?).unwrap_or_default()))
    };
    database.prepare(query)?.query_map((challenge, last), read)?.collect()
}

/// Drops a challenge's counterexamples, and returns how many they were.
pub fn forget(database: &Connection, challenge: &str) -> Result<usize> {
    database.execute("DELETE FROM counterexamples WHERE challenge = ?", [challenge])
}
