//! When the contest ends. The end makes every source public, which cannot be undone, so it takes
//! more than the `ends` of `contest.toml`: that time has to have been announced before it came.

use chrono::{DateTime, Utc};
use rusqlite::{Connection, Result};

use crate::catalog::Contest;

/// The `ends` of `contest.toml`.
pub type WrittenEnd = Option<DateTime<Utc>>;

/// Its times are microseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Schedule {
    /// Whether a server has seen the contest before its end. A release before schema 2 did not say.
    is_announced: bool,
    /// The last `ends` that a server saw while it was still to come.
    announced_end: Option<i64>,
    ended: Option<i64>,
}

fn micros(written: WrittenEnd) -> Option<i64> {
    written.map(|end| end.timestamp_micros())
}

fn has_passed(written: WrittenEnd) -> bool {
    written.is_some_and(|end| end <= Utc::now())
}

impl Schedule {
    pub fn ended(self) -> Option<DateTime<Utc>> {
        DateTime::from_timestamp_micros(self.ended?)
    }

    /// Whether the announced end has come, and has yet to be recorded.
    pub fn is_due(self, written: WrittenEnd) -> bool {
        self.ended.is_none() && has_passed(written) && self.announced_end == micros(written)
    }

    /// Whether an edit has moved `ends` into the past, so that the contest waits for the organiser.
    pub fn is_held(self, written: WrittenEnd) -> bool {
        self.is_announced && self.ended.is_none() && has_passed(written) && !self.is_due(written)
    }

    /// Whether an edit after the end asks for more time.
    pub fn is_extended_late(self, written: WrittenEnd) -> bool {
        let is_to_come = written.is_some() && !has_passed(written);
        self.ended.is_some() && is_to_come && self.announced_end != micros(written)
    }

    /// Gives `contest` the times that hold, in place of those that are written.
    pub fn apply(self, contest: &mut Contest, written: WrittenEnd) {
        contest.ends = self.ended().or(written.filter(|_| !self.is_held(written)));
        contest.starts = contest.starts.filter(|_| self.ended.is_none());
    }
}

pub fn read(database: &Connection) -> Result<Schedule> {
    let query = "SELECT is_announced, announced_end, ended FROM contest";
    let (is_announced, announced_end, ended) =
        database.query_row(query, [], |row| row.try_into())?;
    Ok(Schedule { is_announced, announced_end, ended })
}

fn write(database: &Connection, schedule: Schedule) -> Result<Schedule> {
    if read(database)? != schedule {
        let Schedule { is_announced, announced_end, ended } = schedule;
        let update = "UPDATE contest SET is_announced = ?, announced_end = ?, ended = ?";
        database.execute(update, (is_announced, announced_end, ended))?;
    }
    Ok(schedule)
}

/// Announces `written` if it is still to come, and records the end if that is due.
pub fn follow(database: &Connection, written: WrittenEnd) -> Result<Schedule> {
    let schedule = read(database)?;
    if schedule.ended.is_some() {
        return Ok(schedule);
    } else if !has_passed(written) {
        return reopen(database, written);
    }
    // Submissions with no announcement come from an earlier release, under which a past `ends` had
    // ended the contest. With none, nothing is lost if a mended `ends` opens the contest after all.
    let is_entered = || database.prepare("SELECT 1 FROM submissions")?.exists([]);
    let is_over = if schedule.is_announced { schedule.is_due(written) } else { is_entered()? };
    write(database, Schedule { ended: micros(written).filter(|_| is_over), ..schedule })
}

/// Ends the contest now. Returns false if it had ended already.
pub fn end(database: &Connection) -> Result<bool> {
    let update = "UPDATE contest SET ended = ? WHERE ended IS NULL";
    Ok(database.execute(update, [Utc::now().timestamp_micros()])? == 1)
}

pub fn reopen(database: &Connection, written: WrittenEnd) -> Result<Schedule> {
    write(database, Schedule { is_announced: true, announced_end: micros(written), ended: None })
}
