//! What contestants are told unasked: that a challenge has changed, or that a rank is gone.

use std::fmt;

use chrono::{DateTime, Utc};
use rusqlite::{Connection, Result, Row};
use serde::{Serialize, Serializer};

use super::submissions::Submission;

/// The most notices that are listed, which are the newest.
const LISTED: i64 = 100;

#[derive(Serialize)]
pub struct Notice {
    pub id: i64,
    #[serde(serialize_with = "as_rfc_3339")]
    pub time: DateTime<Utc>,
    pub kind: String,
    pub challenge: Option<String>,
    pub submission: Option<i64>,
    pub message: String,
}

impl fmt::Display for Notice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.challenge.iter().try_for_each(|challenge| write!(formatter, "{challenge}: "))?;
        formatter.write_str(&self.message)
    }
}

fn as_rfc_3339<S: Serializer>(time: &DateTime<Utc>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&time.to_rfc3339())
}

/// What a notice is about. Each subject has one notice at most, so that their number is bounded.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Challenge(&'a str),
    LostRank(&'a Submission),
    DisqualifiedEntry(&'a Submission),
    DisqualifiedAuthor(i64),
}

impl<'a> Subject<'a> {
    /// The kind, the author, the challenge and the submission.
    fn columns(self) -> (&'static str, Option<i64>, Option<&'a str>, Option<i64>) {
        let of = |kind, one: &'a Submission| {
            (kind, Some(one.author), Some(one.content.challenge.as_str()), Some(one.id))
        };
        match self {
            Self::Challenge(id) => ("changed", None, Some(id), None),
            Self::LostRank(submission) => of("unranked", submission),
            Self::DisqualifiedEntry(submission) => of("disqualified", submission),
            Self::DisqualifiedAuthor(id) => ("disqualified", Some(id), None, None),
        }
    }
}

/// The words for the author of `what`, with the organiser's `reason`.
pub fn disqualification(what: &str, reason: Option<&str>) -> String {
    let reason = reason.map(|reason| format!(": {reason}")).unwrap_or_default();
    format!("the organiser has disqualified {what}{reason}")
}

/// Replaces the notice on a subject, or with no `message` takes it back.
pub fn set(database: &Connection, subject: Subject, message: Option<&str>) -> Result<()> {
    let delete = "DELETE FROM notices
        WHERE kind = ? AND author IS ? AND challenge IS ? AND submission IS ?";
    database.execute(delete, subject.columns())?;
    let Some(message) = message else { return Ok(()) };
    let ((kind, author, challenge, submission), now) = (subject.columns(), Utc::now());
    let insert = "INSERT INTO notices VALUES (NULL, ?, ?, ?, ?, ?, ?)";
    let row = (now.timestamp_micros(), kind, author, challenge, submission, message);
    database.execute(insert, row).map(drop)
}

/// The notices for everyone and for `author`, the newest first.
pub fn all(database: &Connection, author: Option<i64>) -> Result<Vec<Notice>> {
    select(database, "?2 IS NULL", author, None)
}

/// Those that are newer than the author's last submission, or than their last to `challenge` if
/// they are about that.
pub fn news(
    database: &Connection,
    author: Option<i64>,
    challenge: Option<&str>,
) -> Result<Vec<Notice>> {
    let last = "SELECT coalesce(max(submitted), 0) FROM submissions WHERE author = ?1";
    let is_new =
        format!("time > ({last}) OR challenge = ?2 AND time > ({last} AND challenge = ?2)");
    select(database, &is_new, author, challenge)
}

fn select(
    database: &Connection,
    condition: &str,
    author: Option<i64>,
    challenge: Option<&str>,
) -> Result<Vec<Notice>> {
    let query = format!(
        "SELECT id, time, kind, challenge, submission, message FROM notices
        WHERE (author IS NULL OR author = ?1) AND ({condition}) ORDER BY id DESC LIMIT {LISTED}"
    );
    let read = |row: &Row| {
        let (id, time, kind, challenge, submission, message) = row.try_into()?;
        let time = DateTime::from_timestamp_micros(time).unwrap_or_default();
        Ok(Notice { id, time, kind, challenge, submission, message })
    };
    database.prepare(&query)?.query_map((author, challenge), read)?.collect()
}
