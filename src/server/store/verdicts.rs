//! The latest verdict on each submission.

use rusqlite::{Connection, Result, Row};

use super::judgements;
use crate::judge::Judgement;
use crate::verdict::Verdict;

#[derive(Clone)]
pub struct StoredVerdict {
    /// The judgement, with nothing secret in it. If there is none, this says why, in words for the
    /// author.
    pub judgement: Result<Judgement, String>,
    /// The score and its tie-break.
    pub score: (u64, u64),
    /// A digest of the challenge and the toolchains with which it was judged.
    pub basis: String,
    /// The id of the last of the challenge's counterexamples that a passing entry has been tried
    /// on.
    pub last_counterexample: i64,
    /// How many rounds of fuzzing or proof the entry has had since it passed.
    pub rounds: u32,
    /// Whether the stored record could not be read, in which case `judgement` says why.
    pub is_unreadable: bool,
}

impl StoredVerdict {
    pub(super) const COLUMNS: &str =
        "judgement, score, tie_break, basis, last_counterexample, rounds";

    /// The row for a submission that got no verdict, with the `cause` for its author.
    pub fn unjudged(cause: String, basis: &str) -> Self {
        Self::new(Err(cause), (0, 0), basis)
    }

    pub fn new(judgement: Result<Judgement, String>, score: (u64, u64), basis: &str) -> Self {
        let basis = basis.to_owned();
        Self { judgement, score, basis, last_counterexample: 0, rounds: 0, is_unreadable: false }
    }

    /// Reads [`COLUMNS`](Self::COLUMNS) from the start of a row. They are null in the queue.
    pub(super) fn read(row: &Row) -> Result<Option<Self>> {
        let Some(json) = row.get::<_, Option<String>>(0)? else { return Ok(None) };
        Ok(Some(match judgements::from_json(&json) {
            Ok(judgement) => Self {
                judgement,
                score: (row.get::<_, i64>(1)? as u64, row.get::<_, i64>(2)? as u64),
                basis: row.get(3)?,
                last_counterexample: row.get(4)?,
                rounds: row.get(5)?,
                is_unreadable: false,
            },
            Err(cause) => {
                let cause = format!("its stored verdict cannot be read ({cause})");
                Self { is_unreadable: true, ..Self::unjudged(cause, "") }
            }
        }))
    }

    pub fn passed(&self) -> bool {
        self.judgement.as_ref().is_ok_and(Judgement::passed)
    }
}

pub fn set(database: &Connection, submission: i64, stored_verdict: &StoredVerdict) -> Result<()> {
    let StoredVerdict { judgement, score, basis, last_counterexample, rounds, .. } = stored_verdict;
    let json = judgements::to_json(judgement)
        .map_err(|cause| rusqlite::Error::ToSqlConversionFailure(cause.into()))?;
    let (score, tie_break) = (score.0 as i64, score.1 as i64);
    let row = (
        submission,
        stored_verdict.passed(),
        score,
        tie_break,
        basis,
        last_counterexample,
        rounds,
        json,
    );
    database
        .execute("INSERT OR REPLACE INTO verdicts VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        .map(drop)
}

/// Puts back in the queue what the machine could not judge, and what this release cannot read.
/// Returns each of the latter with the cause, for the organiser.
pub fn requeue_inconclusive(database: &Connection) -> Result<Vec<(i64, String)>> {
    let mut all = database
        .prepare(&format!("SELECT {}, submission FROM verdicts", StoredVerdict::COLUMNS))?;
    let (mut rows, mut inconclusive, mut unreadable) = (all.query([])?, Vec::new(), Vec::new());
    while let Some(row) = rows.next()? {
        let submission: i64 = row.get("submission")?;
        let Some(StoredVerdict { judgement, is_unreadable, .. }) = StoredVerdict::read(row)? else {
            continue;
        };
        match judgement {
            Ok(judgement) if judgement.verdict != Verdict::NotRun => continue,
            Err(cause) if is_unreadable => unreadable.push((submission, cause)),
            _ => {}
        }
        inconclusive.push(submission);
    }
    for submission in inconclusive {
        database.execute("DELETE FROM verdicts WHERE submission = ?", [submission])?;
    }
    Ok(unreadable)
}

/// A challenge's submissions that need judging again, because their basis does not start with
/// `basis` or they have yet to meet a counterexample. Each is its rank among its author's
/// submissions, from 1, and its id.
pub fn stale(database: &Connection, challenge: &str, basis: &str) -> Result<Vec<(i64, i64)>> {
    let query =
        "SELECT preference, id FROM eligible WHERE challenge = ?1 AND (instr(basis, ?2) <> 1 OR passed
        AND last_counterexample < (SELECT max(id) FROM counterexamples WHERE challenge = ?1))
        ORDER BY score, id";
    database.prepare(query)?.query_map([challenge, basis], |row| row.try_into())?.collect()
}

/// Makes all of a challenge's verdicts [`stale`], and returns how many they are.
pub fn outdate(database: &Connection, challenge: &str) -> Result<usize> {
    let update = "UPDATE verdicts SET basis = ''
        WHERE submission IN (SELECT id FROM submissions WHERE challenge = ?)";
    database.execute(update, [challenge])
}

/// How many rounds of fuzzing or proof a submission has had.
pub fn rounds(database: &Connection, submission: i64) -> Result<u32> {
    database.query_row("SELECT rounds FROM verdicts WHERE submission = ?", [submission], |row| {
        row.get(0)
    })
}
