//! When the contest starts and ends. The start makes the challenges public and the end every source,
//! which cannot be undone, so a time in `contest.toml` has to have been announced before it came.

use chrono::{DateTime, TimeDelta, Utc};
use rusqlite::{Connection, Result};

use crate::catalog::Contest;

/// How far into the past an edit may move `starts` and still be taken to mean "now".
pub const RECENT: TimeDelta = TimeDelta::minutes(5);

/// The `ends` of `contest.toml`.
pub type WrittenEnd = Option<DateTime<Utc>>;

/// Its times are microseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Schedule {
    /// Whether a server has seen the contest before its end. A release before schema 2 did not say.
    is_announced: bool,
    /// The last `starts` that a server accepted.
    announced_start: Option<i64>,
    /// The last `ends` that a server saw while it was still to come.
    announced_end: Option<i64>,
    ended: Option<i64>,
    /// It is read together with the end, which decides whether it is public.
    seed: i64,
}

fn micros(written: WrittenEnd) -> Option<i64> {
    written.map(|end| end.timestamp_micros())
}

fn has_passed(written: WrittenEnd) -> bool {
    written.is_some_and(|end| end <= Utc::now())
}

impl Schedule {
    pub fn seed(self) -> u64 {
        self.seed as u64
    }

    /// Whether the contest has yet to start, and an edit has moved `starts` well into the past.
    pub fn is_start_held(self, written: Option<DateTime<Utc>>) -> bool {
        let now = Utc::now();
        self.ended.is_none()
            && self.announced_start.is_some_and(|start| start > now.timestamp_micros())
            && written.is_some_and(|start| start < now - RECENT)
    }

    /// Whether `ends` has passed, and [`follow`] has yet to say what comes of that.
    pub fn is_undecided(self, written: WrittenEnd) -> bool {
        self.ended.is_none() && has_passed(written) && !self.is_held(written)
    }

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
    pub fn apply(self, contest: &mut Contest) {
        let written = contest.ends;
        if self.is_start_held(contest.starts) {
            contest.starts = self.announced_start.and_then(DateTime::from_timestamp_micros);
        }
        contest.ends = self.ended().or(written.filter(|_| !self.is_held(written)));
        contest.starts = contest.starts.filter(|_| self.ended.is_none());
    }
}

pub fn read(database: &Connection) -> Result<Schedule> {
    let query = "SELECT is_announced, announced_start, announced_end, ended, seed FROM contest";
    let (is_announced, announced_start, announced_end, ended, seed) =
        database.query_row(query, [], |row| row.try_into())?;
    Ok(Schedule { is_announced, announced_start, announced_end, ended, seed })
}

fn write(database: &Connection, schedule: Schedule) -> Result<Schedule> {
    if read(database)? != schedule {
        let Schedule { is_announced, announced_start, announced_end, ended, seed } = schedule;
        let update = "UPDATE contest
            SET is_announced = ?, announced_start = ?, announced_end = ?, ended = ?, seed = ?";
        database.execute(update, (is_announced, announced_start, announced_end, ended, seed))?;
    }
    Ok(schedule)
}

/// Announces the `written` times that are still to come, and records the end if that is due.
pub fn follow(database: &Connection, written: &Contest) -> Result<Schedule> {
    let (mut schedule, end) = (read(database)?, micros(written.ends));
    if schedule.ended.is_some() {
        return Ok(schedule);
    } else if !schedule.is_start_held(written.starts) {
        schedule.announced_start = micros(written.starts);
    }
    if !has_passed(written.ends) {
        (schedule.is_announced, schedule.announced_end) = (true, end);
    } else if schedule.is_due(written.ends) {
        // Submissions go on while `contest.toml` has a mistake, in case that was meant to move the end.
        let update = "UPDATE submissions SET disqualified = 1, reason = 'it came after the end'
            WHERE submitted > ? AND NOT disqualified";
        database.execute(update, [end])?;
        schedule.ended = end;
    } else if !schedule.is_announced {
        // Submissions with no announcement come from an earlier release, under which a past `ends`
        // had ended the contest, unless one of them is later and so shows that `ends` was moved.
        // With none, nothing is lost if a mended `ends` opens the contest after all.
        let query = "SELECT max(submitted) FROM submissions";
        match database.query_row(query, [], |row| row.get::<_, Option<i64>>(0))? {
            None => {}
            last if last > end => schedule.is_announced = true,
            Some(_) => schedule.ended = end,
        }
    }
    write(database, schedule)
}

/// Ends the contest now. Returns false if it had ended already.
pub fn end(database: &Connection) -> Result<bool> {
    let update = "UPDATE contest SET ended = ? WHERE ended IS NULL";
    Ok(database.execute(update, [Utc::now().timestamp_micros()])? == 1)
}

/// Takes submissions again. If the end has published the seed, `new_seed` replaces it, and the
/// answer is true.
pub fn reopen(database: &Connection, written: WrittenEnd, new_seed: u64) -> Result<bool> {
    let old = read(database)?;
    let seed = if old.ended.is_some() { new_seed as i64 } else { old.seed };
    let announced_end = micros(written);
    write(database, Schedule { is_announced: true, announced_end, ended: None, seed, ..old })?;
    Ok(old.ended.is_some())
}
