//! Proving the leaders, or else fuzzing them, in rounds that give way to any submission.

use std::time::{Duration, Instant};

use super::judging;
use super::time_budget::discounting_stalls;
use crate::catalog::Entry;
use crate::error::{Kind, Result};
use crate::judge::{Budget, Judgement, Request, Shard, Task};
use crate::leaderboard::Ranked;
use crate::server::secrets;
use crate::server::served_challenge::ServedChallenge;
use crate::server::state::State;
use crate::server::store::{postponed, submissions, verdicts};
use crate::stop::Stop;

/// The first round is short, since most faults show at once and every leader waits for its turn.
const FIRST_ROUND: Duration = Duration::from_secs(2);
const ROUND: Duration = Duration::from_secs(10);

/// How many rounds an entry gets if it cannot be proven, and how many if it can.
const FUZZING_ROUNDS: u32 = 30;
const ROUNDS: u32 = 360;

/// Leaders are those down to this rank, and the best in each language.
const PLACES: usize = 3;

/// Gives a round to the leader that has had the fewest. Returns false if no leader is owed one.
pub fn next_round(state: &State) -> Result<bool> {
    let (loaded, snapshot) = (state.loaded(), state.redraw_board()?);
    let leads = |ranked: &&Ranked| {
        (ranked.rank <= PLACES || ranked.language_rank == 1) && !ranked.judged.judgement.is_proven()
    };
    let (mut owed, postponed) = (Vec::new(), state.store.read(postponed::all)?);
    for leader in snapshot.board.sections.iter().flat_map(|one| &one.ranked).filter(leads) {
        let Some(id) = leader.submission.filter(|id| !postponed.contains_key(id)) else { continue };
        owed.push((state.store.read(|database| verdicts::rounds(database, id))?, leader.rank, id));
    }
    let Some((round, _, id)) = owed.into_iter().min().filter(|next| next.0 < ROUNDS) else {
        return Ok(false);
    };
    let Some(submission) = state.store.read(|database| submissions::one(database, id))? else {
        return Ok(false);
    };
    let (Some(served), Some(mut stored_verdict)) =
        (loaded.served(&submission.content.challenge), submission.stored_verdict.clone())
    else {
        return Ok(false);
    };
    let entry = served.entry(&submission.author_name, &submission.content)?;
    let is_needed = || {
        state.options.stop.is_wanted()
            || state.queue.is_busy()
            || state.loaded().generation != loaded.generation
    };
    stored_verdict.rounds += 1;
    match judging::catching_panics(|| search(state, served, &entry, round, Stop(&is_needed))) {
        Ok(RoundResult::Settled(judgement)) => stored_verdict.judgement = Ok(*judgement),
        Ok(RoundResult::Nothing) => {}
        Ok(RoundResult::NoMore) => stored_verdict.rounds = ROUNDS,
        Err(error) if error.is_stop() => return Ok(true),
        Err(error) => state.warn(format!("submission {id} could not be fuzzed or proven: {error}")),
    }
    // What is found after the end must not move the ranks.
    if state.current().generation != loaded.generation {
        return Ok(true);
    }
    judging::record(state, served, &submission, entry, stored_verdict, None).map(|()| true)
}

enum RoundResult {
    /// A proof or a failure.
    Settled(Box<Judgement>),
    Nothing,
    /// No further round would be of use.
    NoMore,
}

fn search(
    state: &State,
    served: &ServedChallenge,
    entry: &Entry,
    round: u32,
    stop: Stop,
) -> Result<RoundResult> {
    let (challenge, time) = (&served.challenge, if round == 0 { FIRST_ROUND } else { ROUND });
    // Only half of the cores are used, because the machine may be someone's laptop.
    let jobs = (state.options.jobs / 2).max(1);
    let has_no_more_inputs =
        || challenge.oracle.random(0, 0..1, stop).is_err_and(|error| error.kind == Kind::Permanent);
    // An input from guessed bounds may lie outside the challenge.
    if challenge.oracle.is_guessed() || has_no_more_inputs() {
        return Ok(RoundResult::NoMore);
    }
    // A proof goes in order, so one round of fuzzing looks at the far end early.
    let is_provable = challenge.oracle.input_set(stop)?.is_some_and(|set| set.count <= 1 << 32);
    if is_provable && round != 1 {
        let start = Instant::now();
        let is_over = || stop.is_wanted() || start.elapsed() > time;
        let request = Request::new(state.store.seed()?, jobs, Stop(&is_over));
        let request = Request { task: Task::Prove(Shard::WHOLE), ..request };
        return match discounting_stalls(|| served.judge.judge(entry, request)) {
            Err(error) if error.is_stop() => stop.check().map(|()| RoundResult::Nothing),
            Ok(judged) if judged.is_interrupted() => stop.check().map(|()| RoundResult::Nothing),
            judged => Ok(RoundResult::Settled(judged?.into())),
        };
    } else if round >= FUZZING_ROUNDS {
        return Ok(RoundResult::NoMore);
    }
    let task = Task::Fuzz(Budget { cases: None, time: Some(time), ..Budget::DEFAULT });
    let request = Request { task, ..Request::new(secrets::seed()?, jobs, stop) };
    let judgement = discounting_stalls(|| served.judge.judge(entry, request))?;
    Ok(if judgement.passed() {
        RoundResult::Nothing
    } else {
        RoundResult::Settled(judgement.into())
    })
}
