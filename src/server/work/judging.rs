//! From a stored submission to a stored verdict.

use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use rusqlite::Connection;

use super::time_budget::{TimeBudget, discounting_stalls};
use crate::catalog::{Entry, Phase};
use crate::challenge::{Challenge, default_suite};
use crate::error::{Error, Kind, Result};
use crate::judge::{Counterexample, Judged, Judgement, Origin, Request, Trial};
use crate::leaderboard::conceal;
use crate::server::loaded_contest::LoadedContest;
use crate::server::pending_run::PendingRun;
use crate::server::queue::Work;
use crate::server::served_challenge::ServedChallenge;
use crate::server::state::State;
use crate::server::store::notices::{self, Subject};
use crate::server::store::submissions::{self, Submission};
use crate::server::store::verdicts::{self, StoredVerdict};
use crate::server::store::{challenges, counterexamples, postponed};
use crate::server::{limits, problems};
use crate::verdict::Verdict;

/// How long a submission waits after the machine has failed it, as by a full disk.
const RETRY_DELAY: Duration = Duration::from_secs(2);

/// What an author is told when judging fails. The error itself may quote a hidden case, the seed or
/// the challenge's programs.
const NOT_JUDGED: &str = "the judge failed on this entry, and the server's log tells the organiser \
    why; it is judged again when the challenge changes or the server restarts";

/// Takes submissions and runs from the queue until the server stops.
pub fn judge_in_turn(state: &State) {
    while let Some(turn) = state.queue.take(state.options.stop) {
        let jobs = (state.options.jobs / turn.authors).max(1);
        match &turn.work {
            Work::Submission(id) => {
                let judged = bring_up_to_date(state, *id, jobs);
                if let Err(error) = &judged {
                    state.warn(format!("submission {id} stays in the queue: {error}"));
                }
                state.queue.finish(&turn, judged.is_err().then_some(RETRY_DELAY));
            }
            Work::Run(run) => {
                let trial = catching_panics(|| try_out(state, run, jobs));
                // The run leaves the queue first, so that its author's next one finds room there.
                state.queue.finish(&turn, None);
                // Nobody waits for the result of a server that is stopping.
                let _ = run.result.send(trial);
            }
        }
    }
}

fn try_out(state: &State, run: &PendingRun, jobs: usize) -> Result<Trial> {
    let mut budget = TimeBudget::new(limits::running(run.excerpt.rules.limits.run().cpu));
    budget.spend(state.options.stop, |stop| {
        let request = Request::new(Challenge::EXCERPT_SEED, jobs, stop);
        run.served.judge.try_out(&run.entry, run.excerpt.clone(), run.input.as_deref(), request)
    })
}

/// Judges a submission, or does whatever part of that is out of date. After an error, it is worth
/// trying again.
pub fn bring_up_to_date(state: &State, id: i64, jobs: usize) -> Result<()> {
    let Some(submission) = state.store.read(|database| submissions::one(database, id))? else {
        return Ok(());
    };
    let loaded = state.loaded();
    let unjudged = |cause: String, basis: &str| {
        state.store.write_unsynced(|database| {
            store_verdict(database, &submission, &StoredVerdict::unjudged(cause, basis))
        })
    };
    let Some(served) = loaded.served(&submission.content.challenge) else {
        return match submission.stored_verdict {
            Some(_) => Ok(()),
            None => unjudged(LoadedContest::WITHDRAWN.to_owned(), ""),
        };
    };
    if loaded.phase() == Phase::Over && has_changed_since_the_end(state, served)? {
        return Err(Error::new(problems::changed_since_the_end(served.id())));
    }
    let entry = match served.entry(&submission.author_name, &submission.content) {
        Ok(entry) => entry,
        Err(error) => return unjudged(error.cause, &served.basis),
    };
    match catching_panics(|| find_verdict(state, served, &submission, &entry, jobs)) {
        Ok(stored_verdict) => {
            record(state, served, &submission, entry, stored_verdict, Some(submission.author))
        }
        // An error in the entry's own file is about what it declares, and quotes no secret.
        Err(error) if error.kind == Kind::Permanent && error.path.as_ref() == Some(&entry.file) => {
            unjudged(error.cause, &served.basis)
        }
        Err(error) if error.kind == Kind::Permanent => {
            state.warn(format!("submission {id} could not be judged: {error}"));
            unjudged(NOT_JUDGED.to_owned(), &served.basis)
        }
        Err(error) => Err(error),
    }
}

/// Whether a challenge's files are no longer those by which its other entries were judged.
fn has_changed_since_the_end(state: &State, served: &ServedChallenge) -> Result<bool> {
    let record = state.store.read(challenges::all)?.remove(served.id());
    Ok(record.is_some_and(|record| record.has_other_files(&served.basis)))
}

/// Turns a panic in `work` into an error, so that no entry can take a judging thread out of
/// service.
pub fn catching_panics<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Error::new("the judge panicked")))
}

/// Runs the default suite, unless its verdict is still current, and then the counterexamples that
/// the entry has not met.
fn find_verdict(
    state: &State,
    served: &ServedChallenge,
    submission: &Submission,
    entry: &Entry,
    jobs: usize,
) -> Result<StoredVerdict> {
    let (stop, seed) = (state.options.stop, state.store.seed()?);
    let mut budget = TimeBudget::new(limits::judging(served.challenge.rules.limits.run().cpu));
    let mut in_time = |judge: &dyn Fn(Request) -> Result<Judgement>| {
        discounting_stalls(|| budget.spend(stop, |stop| judge(Request::new(seed, jobs, stop))))
    };
    let mut stored_verdict =
        match submission.stored_verdict.clone().filter(|known| known.basis == served.basis) {
            Some(known) => known,
            None => {
                let score = entry.source.score.key(served.challenge.rules.score);
                StoredVerdict::new(
                    Ok(in_time(&|request| served.judge.judge(entry, request))?),
                    score,
                    &served.basis,
                )
            }
        };
    let new = state.store.read(|database| {
        counterexamples::since(database, served.id(), stored_verdict.last_counterexample)
    })?;
    let (ids, mut series): (Vec<_>, Vec<_>) = new.into_iter().unzip();
    stored_verdict.last_counterexample =
        ids.last().copied().unwrap_or(stored_verdict.last_counterexample);
    let doubted =
        stored_verdict.judgement.as_mut().ok().filter(|one| one.passed() && !one.is_proven());
    let Some(tested) = doubted else { return Ok(stored_verdict) };
    let suite = default_suite(&served.challenge, seed, jobs, stop)?;
    let has_passed = |input: &str| {
        suite.cases.iter().take(tested.cases_run as usize).any(|case| case.input == input)
    };
    series.retain(|inputs| !matches!(&inputs[..], [input] if has_passed(input)));
    if !series.is_empty() {
        let retried = in_time(&|request| served.judge.retry(entry, &series, request))?;
        if !retried.passed() {
            *tested = Judgement { cases_run: tested.cases_run + 1, ..retried };
        }
    }
    Ok(stored_verdict)
}

/// Stores a verdict with nothing secret in it. Its counterexample is shared with the other entries,
/// and counts against `finder`'s limit.
pub fn record(
    state: &State,
    served: &ServedChallenge,
    submission: &Submission,
    entry: Entry,
    mut stored_verdict: StoredVerdict,
    finder: Option<i64>,
) -> Result<()> {
    stored_verdict.judgement = stored_verdict.judgement.map(|judgement| {
        let mut judged = Judged { entry, metric: served.challenge.rules.score, judgement };
        conceal::hidden_cases(&mut judged, &served.challenge);
        conceal::seed(&mut judged.judgement);
        judged.judgement
    });
    let found =
        stored_verdict.judgement.iter_mut().find_map(|judgement| judgement.counterexample.as_mut());
    let shared_inputs = found.and_then(|found| {
        let is_new = !matches!(found.origin, Origin::Listed(_) | Origin::Shared);
        let shared_inputs = is_new.then(|| found.valid_calls());
        abridge(found);
        shared_inputs
    });
    state.store.write_unsynced(|database| {
        if let Some(inputs) = shared_inputs {
            counterexamples::add(database, served.id(), finder, &inputs)?;
        }
        store_verdict(database, submission, &stored_verdict)
    })
}

/// Stores a verdict, and tells the author if it takes a rank away. A pass that could not be run
/// again stands.
fn store_verdict(
    database: &Connection,
    submission: &Submission,
    new: &StoredVerdict,
) -> rusqlite::Result<()> {
    let (had_passed, subject) = (
        submission.stored_verdict.as_ref().map(StoredVerdict::passed),
        Subject::LostRank(submission),
    );
    if let (Some(true), Ok(judgement)) = (had_passed, &new.judgement)
        && judgement.verdict == Verdict::NotRun
    {
        return postponed::add(database, submission.id, &judgement.reason().unwrap_or_default());
    }
    match (had_passed, new.passed()) {
        (Some(true), false) if submissions::is_ranked(database, submission)? => {
            let why = new.judgement.as_ref().map_or_else(Clone::clone, |it| it.verdict.words());
            let message = format!(
                "submission {} was judged again, and has lost its rank: {why}",
                submission.id
            );
            notices::set(database, subject, Some(&message))?;
        }
        (Some(false), true) => notices::set(database, subject, None)?,
        _ => {}
    }
    verdicts::set(database, submission.id, new)
}

/// Cuts a failure's output short, or an author could have a flood stored with each of very many
/// submissions.
fn abridge(failure: &mut Counterexample) {
    let most = (4 << 10) + 2 * failure.expected.len();
    failure.cut |= failure.printed.len() > most;
    failure.printed.truncate(most);
    failure.unshrunk = None;
}
