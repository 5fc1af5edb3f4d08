//! The organiser's slips that wait to be mended. The server and the `contest` commands tell of them.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::store::{Store, challenges, known_files, postponed, schedule};
use crate::catalog::{Catalog, Contest, Root};
use crate::error::{Error, Result};
use crate::text::escape;

const FIRST_REMINDER: Duration = Duration::from_secs(4);
const BETWEEN_REMINDERS: Duration = Duration::from_mins(5);

pub const IN_DOUBT: &str = "contest.toml may have new times, so the contest neither starts nor \
    ends until the files are mended or you run `golfcheck contest end`";

/// All that is wrong with a root, as far as that shows without running a challenge's programs.
pub fn of_root(root: &Root) -> Result<Vec<String>> {
    let store = Store::open(root)?;
    let known = store.read(known_files::read)?;
    let catalog = match Catalog::of(root.clone()) {
        Ok(catalog) => known.narrow(catalog),
        Err(error) => return Ok(vec![error.to_string()]),
    };
    let mut problems = of_folders(&store, &catalog)?;
    problems.extend(of_postponed(&store)?);
    match known.load_contest(&catalog) {
        Err(error) => problems.push(error.to_string()),
        Ok(contest) => {
            problems.extend(of_times(&store, root, &contest)?);
            let catalog = catalog.limited_to(contest.languages.clone());
            let mistake = |id: &String| {
                let rules = known.check_challenge(root, id).and_then(|()| catalog.rules(id));
                rules.and_then(|rules| catalog.cases(&rules)).err()
            };
            let ids = known.offered(&catalog, &contest);
            problems.extend(ids.is_empty().then(|| no_challenges(root).to_string()));
            problems.extend(ids.iter().filter_map(mistake).map(|error| error.to_string()));
        }
    }
    Ok(problems)
}

pub fn no_challenges(root: &Root) -> Error {
    Error::in_file(&root.cases(), "there is no challenge to serve")
}

/// The passes that stand although they could not be judged again, if there are any.
pub fn of_postponed(store: &Store) -> Result<Option<String>> {
    let causes = BTreeSet::from_iter(store.read(postponed::all)?.into_values());
    let causes = Vec::from_iter(causes).join("; ");
    Ok((!causes.is_empty()).then(|| {
        format!(
            "some passes cannot be judged again, and keep their ranks meanwhile: {causes}. Mend \
             that, and restart the server"
        )
    }))
}

/// Why `starts` or `ends` does not do what it says, if one does not.
pub fn of_times(store: &Store, root: &Root, contest: &Contest) -> Result<Option<String>> {
    let (schedule, written) = (store.read(schedule::read)?, contest.ends);
    let held_start = format!(
        "`starts` was moved into the past, so the earlier time holds; to start early, set it to a \
         time that is still to come, or within the last {} minutes",
        schedule::RECENT.num_minutes()
    );
    let cause = if schedule.is_start_held(contest.starts) {
        held_start.as_str()
    } else if schedule.is_held(written) {
        "`ends` was moved into the past, so the contest goes on; mend it, or run `golfcheck contest \
         end` to make every source public"
    } else if schedule.is_extended_late(written) {
        "the contest has ended and its sources are public, so the new `ends` waits for `golfcheck \
         contest reopen`"
    } else {
        return Ok(None);
    };
    Ok(Some(Error::in_file(&Contest::file(root), cause).to_string()))
}

/// The challenges that have submissions and no folder.
pub fn of_folders(store: &Store, catalog: &Catalog) -> Result<Vec<String>> {
    let problem = |id: String| {
        format!(
            "`{0}` has submissions but no folder, and its ranks stay on the board. If it was \
             renamed, run `golfcheck contest rename {0} NEW`. To withdraw it, put its folder back \
             and leave it out of `challenges` in contest.toml",
            escape(id)
        )
    };
    let entered = store.read(challenges::entered)?.into_iter();
    Ok(entered.filter(|id| !catalog.has_challenge(id)).map(problem).collect())
}

pub fn unlisted(id: &str) -> String {
    format!("`{}` is not among the contest's challenges, so its entries do not rank", escape(id))
}

pub fn changed_since_the_end(id: &str) -> String {
    format!(
        "`{}` or its tools have changed since the end; its ranks stand until `golfcheck contest \
         rejudge`",
        escape(id)
    )
}

/// Tells of each problem when it appears, and then again at growing intervals.
#[derive(Default)]
pub struct Reminder {
    told: Vec<String>,
    /// When all were last told, and how long to wait from then.
    last: Option<(Instant, Duration)>,
}

impl Reminder {
    /// Those of today's `problems` that are to be told now.
    pub fn due(&mut self, problems: Vec<String>, now: Instant) -> Vec<String> {
        let mut due = problems.clone();
        match self.last {
            Some((last, gap)) if now - last >= gap => {
                self.last = Some((now, BETWEEN_REMINDERS.min(2 * gap)));
            }
            _ => due.retain(|problem| !self.told.contains(problem)),
        }
        if problems != self.told {
            (self.told, self.last) = (problems, Some((now, FIRST_REMINDER)));
        }
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_problem_is_told_ever_less_often_until_it_is_mended() {
        let (mut reminder, start) = (Reminder::default(), Instant::now());
        let is_told = |&second: &u64| {
            let problems = Vec::from_iter((second < 30).then(|| "a typo".to_owned()));
            !reminder.due(problems, start + Duration::from_secs(second)).is_empty()
        };
        assert_eq!(Vec::from_iter((0..999).filter(is_told)), [0, 4, 12, 28]);
    }
}
