//! Accounts, and the sessions that are open on them.

use chrono::Utc;
use rusqlite::{Connection, OptionalExtension, Result, Row};

use crate::server::{limits, names, secrets};

pub struct Author {
    pub id: i64,
    pub name: String,
    pub password_hash: String,
    pub is_disqualified: bool,
    /// Why the author is disqualified, if the organiser said.
    pub reason: Option<String>,
}

const SELECT: &str = "SELECT id, name, password_hash, disqualified, reason FROM authors";

fn read(row: &Row) -> Result<Author> {
    let (id, name, password_hash, is_disqualified, reason) = row.try_into()?;
    Ok(Author { id, name, password_hash, is_disqualified, reason })
}

pub fn all(database: &Connection) -> Result<Vec<Author>> {
    database.prepare(SELECT)?.query_map([], read)?.collect()
}

pub fn named(database: &Connection, name: &str) -> Result<Option<Author>> {
    database
        .query_row(&format!("{SELECT} WHERE folded = ?"), [names::folded(name)], read)
        .optional()
}

/// Whether an author has this name, or one that looks like it. Likeness is not stored, since it
/// grows with Unicode, and authors who joined before it did keep their accounts.
pub fn is_taken(database: &Connection, name: &str) -> Result<bool> {
    let looks = names::Looks::of(name);
    Ok(all(database)?.iter().any(|author| looks.is_like(&names::Looks::of(&author.name))))
}

/// Adds an author and returns the new id, or `None` if the name is taken.
pub fn add(database: &Connection, name: &str, password_hash: &str) -> Result<Option<i64>> {
    if is_taken(database, name)? {
        return Ok(None);
    }
    let insert = "INSERT INTO authors (name, folded, password_hash) VALUES (?, ?, ?)";
    database.execute(insert, (name, names::folded(name), password_hash))?;
    Ok(Some(database.last_insert_rowid()))
}

/// Sets an author's password, and ends all of that author's sessions.
pub fn set_password(database: &Connection, id: i64, hash: &str) -> Result<()> {
    database.execute("UPDATE authors SET password_hash = ? WHERE id = ?", (hash, id))?;
    database.execute("DELETE FROM sessions WHERE author = ?", [id]).map(drop)
}

/// Stores `renewed`, which is another hash of the same password. Returns false, and does nothing,
/// if the password has changed since `author` was read.
pub fn renew_hash(database: &Connection, author: &Author, renewed: &str) -> Result<bool> {
    let update =
        "UPDATE authors SET password_hash = ?1 WHERE id = ?2 AND password_hash IN (?1, ?3)";
    Ok(database.execute(update, (renewed, author.id, &author.password_hash))? == 1)
}

pub fn disqualify(
    database: &Connection,
    id: i64,
    is_disqualified: bool,
    reason: Option<&str>,
) -> Result<()> {
    let update = "UPDATE authors SET disqualified = ?, reason = ? WHERE id = ?";
    database.execute(update, (is_disqualified, reason, id)).map(drop)
}

pub fn of_session(database: &Connection, token: &str) -> Result<Option<Author>> {
    let query =
        format!("{SELECT} JOIN sessions ON author = id WHERE token_hash = ? AND expires > ?");
    let now = Utc::now().timestamp_micros();
    database.query_row(&query, (secrets::digest(token), now), read).optional()
}

/// Starts a session. If the author then has too many, the oldest is ended.
pub fn start_session(database: &Connection, author: i64, token: &str) -> Result<()> {
    let expires = (Utc::now() + limits::SESSION).timestamp_micros();
    database.execute(
        "INSERT INTO sessions VALUES (?, ?, ?)",
        (secrets::digest(token), author, expires),
    )?;
    let trim = "DELETE FROM sessions WHERE rowid IN
        (SELECT rowid FROM sessions WHERE author = ? ORDER BY expires DESC LIMIT -1 OFFSET ?)";
    database.execute(trim, [author, limits::SESSIONS]).map(drop)
}

pub fn end_session(database: &Connection, token: &str) -> Result<()> {
    database
        .execute("DELETE FROM sessions WHERE token_hash = ?", [secrets::digest(token)])
        .map(drop)
}
