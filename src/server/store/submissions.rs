//! What the contestants sent. A source is never changed or removed.

use chrono::{DateTime, SecondsFormat, Utc};
use rusqlite::{Connection, OptionalExtension, Result, Row};

use super::verdicts::StoredVerdict;
use crate::language::{Counting, Source};

pub struct Submission {
    pub id: i64,
    pub author: i64,
    pub author_name: String,
    pub submitted: DateTime<Utc>,
    /// Whether the submission or its author is disqualified.
    pub is_disqualified: bool,
    /// Why the submission itself is disqualified, if the organiser said.
    pub reason: Option<String>,
    pub content: Content,
    pub stored_verdict: Option<StoredVerdict>,
}

pub struct Content {
    pub challenge: String,
    pub language: String,
    /// What the entry declares, as its TOML file would have it.
    pub declares: String,
    pub source: Vec<u8>,
}

/// What one author has on the server.
pub struct Usage {
    pub queued: i64,
    pub count: i64,
    pub bytes: i64,
}

/// Which part of the history to list.
#[derive(Default)]
pub struct Filter<'a> {
    pub author: Option<i64>,
    pub challenge: Option<&'a str>,
    pub before: Option<i64>,
}

impl Submission {
    /// Its time as an entry's `submitted`.
    pub fn time_as_text(&self) -> String {
        self.submitted.to_rfc3339_opts(SecondsFormat::Micros, true)
    }

    pub fn verdict_in_words(&self) -> String {
        match &self.stored_verdict {
            _ if self.is_disqualified => "disqualified".to_owned(),
            Some(StoredVerdict { judgement: Ok(judgement), .. }) => judgement.verdict.words(),
            Some(StoredVerdict { is_unreadable: true, .. }) => "unreadable verdict".to_owned(),
            Some(_) => "could not be judged".to_owned(),
            None => "not judged yet".to_owned(),
        }
    }
}

fn select(source: &str, rest: &str) -> String {
    format!(
        "SELECT {}, submissions.id, author, name, submitted,
            submissions.disqualified OR authors.disqualified, challenge, language, declares, {source},
            submissions.reason
        FROM submissions JOIN authors ON author = authors.id
        LEFT JOIN verdicts ON submission = submissions.id {rest}",
        StoredVerdict::COLUMNS
    )
}

fn read(row: &Row) -> Result<Submission> {
    Ok(Submission {
        stored_verdict: StoredVerdict::read(row)?,
        id: row.get(6)?,
        author: row.get(7)?,
        author_name: row.get(8)?,
        submitted: DateTime::from_timestamp_micros(row.get(9)?).unwrap_or_default(),
        is_disqualified: row.get(10)?,
        reason: row.get(15)?,
        content: Content {
            challenge: row.get(11)?,
            language: row.get(12)?,
            declares: row.get(13)?,
            source: row.get(14)?,
        },
    })
}

/// Adds a submission. Its time is later than any other's, even if the clock was set back, because
/// times break ties.
pub fn add(database: &Connection, author: i64, content: &Content) -> Result<i64> {
    let Content { challenge, language, declares, source } = content;
    let insert =
        "INSERT INTO submissions (author, challenge, language, declares, source, submitted)
        VALUES (?, ?, ?, ?, ?,
            max(?, coalesce((SELECT submitted + 1 FROM submissions ORDER BY id DESC LIMIT 1), 0)))";
    let now = Utc::now().timestamp_micros();
    database.execute(insert, (author, challenge, language, declares, source, now))?;
    Ok(database.last_insert_rowid())
}

pub fn one(database: &Connection, id: i64) -> Result<Option<Submission>> {
    database.query_row(&select("source", "WHERE submissions.id = ?"), [id], read).optional()
}

/// Lists submissions, the newest first, without their sources.
pub fn history(database: &Connection, filter: &Filter, most: i64) -> Result<Vec<Submission>> {
    // The two conditions are separate, so that SQLite uses the index to find one author's
    // submissions.
    let whose = if filter.author.is_some() { "author = ?1" } else { "?1 IS NULL" };
    let rest = format!(
        "WHERE {whose} AND challenge = coalesce(?2, challenge) AND submissions.id < ?3
        ORDER BY submissions.id DESC LIMIT ?4"
    );
    let values = (filter.author, filter.challenge, filter.before.unwrap_or(i64::MAX), most);
    database.prepare(&select("x''", &rest))?.query_map(values, read)?.collect()
}

/// Each author's best pass in each challenge and language; of equals, the earliest.
pub fn bests(database: &Connection) -> Result<Vec<Submission>> {
    let rest = "WHERE submissions.id IN (SELECT id FROM eligible WHERE passed AND preference = 1)";
    database.prepare(&select("source", rest))?.query_map([], read)?.collect()
}

/// The author and the id of each submission that has no verdict, the oldest first.
pub fn unjudged(database: &Connection) -> Result<Vec<(i64, i64)>> {
    let query = "SELECT author, id FROM submissions
        WHERE id NOT IN (SELECT submission FROM verdicts) ORDER BY id";
    database.prepare(query)?.query_map([], |row| row.try_into())?.collect()
}

pub fn usage(database: &Connection, author: i64) -> Result<Usage> {
    let query = "SELECT count(*) - count(submission), count(*), coalesce(sum(length(source)), 0)
        FROM submissions LEFT JOIN verdicts ON submission = id WHERE author = ?";
    let (queued, count, bytes) = database.query_row(query, [author], |row| row.try_into())?;
    Ok(Usage { queued, count, bytes })
}

/// An author's submissions to the same challenge with the same source, however an editor saved it.
pub fn copies(
    database: &Connection,
    author: i64,
    content: &Content,
    only_disqualified: bool,
) -> Result<Vec<Submission>> {
    let counted = |saved: &[u8]| {
        Source::new(saved, None, Counting::default()).map_or_else(|_| saved.to_vec(), |it| it.bytes)
    };
    let rest = "WHERE author = ? AND challenge = ? AND submissions.disqualified >= ?
        ORDER BY submissions.id";
    let (mut query, source) =
        (database.prepare(&select("source", rest))?, counted(&content.source));
    let all = query.query_map((author, &content.challenge, only_disqualified), read)?;
    all.filter(|one| one.as_ref().map_or(true, |one| counted(&one.content.source) == source))
        .collect()
}

/// Whether a submission is on the board.
pub fn is_ranked(database: &Connection, submission: &Submission) -> Result<bool> {
    let query = "SELECT 1 FROM eligible
        WHERE challenge = ? AND author = ? AND id = ? AND passed AND preference = 1";
    database.prepare(query)?.exists((
        &submission.content.challenge,
        submission.author,
        submission.id,
    ))
}

pub fn disqualify(
    database: &Connection,
    id: i64,
    is_disqualified: bool,
    reason: Option<&str>,
) -> Result<()> {
    let update = "UPDATE submissions SET disqualified = ?, reason = ? WHERE id = ?";
    database.execute(update, (is_disqualified, reason, id)).map(drop)
}
