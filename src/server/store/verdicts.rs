//! What the judge last made of each submission.

use rusqlite::{Connection, Result, Row};

use crate::judge::Judgement;
use crate::verdict::Verdict;

#[derive(Clone)]
pub struct Ruling {
    /// With nothing secret in it; or why there is none, in words for the author.
    pub judgement: Result<Judgement, String>,
    /// With its tie-break.
    pub score: (u64, u64),
    /// A digest of the challenge and the toolchains that it follows from.
    pub basis: String,
    /// A pass has met the challenge's counterexamples up to this one.
    pub last_counterexample: i64,
    /// How many rounds of fuzzing or proof it has had since.
    pub rounds: u32,
}

impl Ruling {
    pub(super) const COLUMNS: &str =
        "judgement, score, tie_break, basis, last_counterexample, rounds";

    /// From [`COLUMNS`](Self::COLUMNS) at the start of a row. One that another release wrote in
    /// another shape is as good as none.
    pub(super) fn read(row: &Row) -> Result<Option<Self>> {
        let json: Option<String> = row.get(0)?;
        let Some(judgement) = json.and_then(|json| serde_json::from_slice(json.as_bytes()).ok())
        else {
            return Ok(None);
        };
        Ok(Some(Self {
            judgement,
            score: (row.get::<_, i64>(1)? as u64, row.get::<_, i64>(2)? as u64),
            basis: row.get(3)?,
            last_counterexample: row.get(4)?,
            rounds: row.get(5)?,
        }))
    }

    pub fn passed(&self) -> bool {
        self.judgement.as_ref().is_ok_and(Judgement::passed)
    }
}

pub fn set(database: &Connection, submission: i64, ruling: &Ruling) -> Result<()> {
    let Ruling { judgement, score, basis, last_counterexample, rounds } = ruling;
    let json = serde_json::to_string(judgement)
        .map_err(|cause| rusqlite::Error::ToSqlConversionFailure(cause.into()))?;
    let (score, tie_break) = (score.0 as i64, score.1 as i64);
    let row =
        (submission, ruling.passed(), score, tie_break, basis, last_counterexample, rounds, json);
    database
        .execute("INSERT OR REPLACE INTO verdicts VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        .map(drop)
}

/// Puts back in the queue what this release cannot read, and what the machine could not judge.
pub fn drop_inconclusive(database: &Connection) -> Result<()> {
    let mut all =
        database.prepare(&format!("SELECT {}, submission FROM verdicts", Ruling::COLUMNS))?;
    let inconclusive = |row: &Row| {
        let verdict = Ruling::read(row)?.and_then(|ruling| Some(ruling.judgement.ok()?.verdict));
        Ok(matches!(verdict, None | Some(Verdict::NotRun)).then_some(row.get("submission")?))
    };
    let rows: Vec<Option<i64>> = all.query_map([], inconclusive)?.collect::<Result<_>>()?;
    rows.into_iter().flatten().try_for_each(|submission| {
        database.execute("DELETE FROM verdicts WHERE submission = ?", [submission]).map(drop)
    })
}

/// A challenge's submissions that were judged on a basis that does not start with `basis`, or have a
/// counterexample yet to meet. Each comes after its place among its author's, counted from 1.
pub fn stale(database: &Connection, challenge: &str, basis: &str) -> Result<Vec<(i64, i64)>> {
    let query =
        "SELECT preference, id FROM eligible WHERE challenge = ?1 AND (instr(basis, ?2) <> 1 OR passed
        AND last_counterexample < (SELECT max(id) FROM counterexamples WHERE challenge = ?1))
        ORDER BY score, id";
    database.prepare(query)?.query_map([challenge, basis], |row| row.try_into())?.collect()
}

/// How many rounds of fuzzing or proof a submission has had.
pub fn rounds(database: &Connection, submission: i64) -> Result<u32> {
    database.query_row("SELECT rounds FROM verdicts WHERE submission = ?", [submission], |row| {
        row.get(0)
    })
}
