//! Reduces a failing case to a small counterexample that fails again in a new process.

use std::collections::HashSet;

use super::report::report;
use crate::error::{Error, Result};
use crate::judge::grade::case_runner::{CaseRunner, FailingCase};
use crate::judge::result::judgement::{Judgement, Origin};
use crate::judge::result::note::Note;
use crate::judge::schedule::process_budget::ProcessBudget;
use crate::key::Key;
use crate::stop::Stop;
use crate::suite::Case;
use crate::text::excerpt;
use crate::verdict::Verdict;

/// How many smaller inputs are tried in all, unless the language is a slow starter.
const ATTEMPTS: usize = 1500;

/// How many of those attempts may run into the time limit.
const TIMEOUTS: usize = 2;

/// How many earlier calls are each tried as the only call before the failing one.
const SUSPECTS: usize = 8;

/// The judgement for `failing`. An input that a person chose is reported as it stands, and any
/// other is shrunk unless its origin says that it has been.
pub fn minimise(
    runner: &CaseRunner,
    mut failing: FailingCase,
    origin: Origin,
    stop: Stop,
) -> Result<Judgement> {
    let is_chosen = matches!(
        origin,
        Origin::Listed(_) | Origin::Typed | Origin::Remembered(_) | Origin::Shared
    );
    if !is_chosen {
        failing = with_fresh_answer(runner, failing, stop)?;
    }
    let by_chance = |failing, origin| Judgement {
        notes: vec![Note::NotRepeated],
        ..report(runner, failing, origin)
    };
    if failing.calls.len() > 1 {
        match isolate(runner, &failing, stop)? {
            Some(isolated) => failing = isolated,
            None => return Ok(by_chance(failing, origin)),
        }
    }
    // A function can read ahead in its batch, and so could print a hidden case as its answer to
    // another. Running the failing calls alone prevents that leak.
    if runner.challenge.has_hidden_cases() && runner.program.function().is_some() {
        match runner.in_turn(&Vec::from_iter(failing.calls.iter()), stop)? {
            Some(alone) => failing = alone,
            None => return Ok(by_chance(failing, origin)),
        }
    }
    let later = (failing.calls.len() > 1).then_some(Note::LaterCall);
    let found = failing.calls.clone();
    // A hidden case is never shrunk, because the result would reveal most of it and no longer count
    // as hidden.
    let stays_unshrunk = is_chosen
        || matches!(origin, Origin::Shrunk(_))
        || found.iter().any(|call| runner.challenge.hides(call.input));
    for place in (0..found.len()).rev().filter(|_| !stays_unshrunk && found.len() <= 2) {
        failing = shrink(runner, failing, place, stop)?;
    }
    let is_shrunk = failing.calls != found;
    let origin = if is_shrunk { Origin::Shrunk(origin.into()) } else { origin };
    let mut judgement = report(runner, failing, origin);
    judgement.notes.extend(later);
    let may_stray = is_shrunk && runner.challenge.oracle.smaller_may_stray();
    if let Some(shrunk) = judgement.counterexample.as_mut().filter(|_| may_stray) {
        shrunk.unshrunk = Some(found.iter().map(|call| call.input.to_owned()).collect());
        judgement.notes.push(Note::MayStray(excerpt(found.case(found.len() - 1).input)));
    }
    Ok(judgement)
}

/// Asks the reference again in a new process, because its first answer came from a batch. It is an
/// error if the new answer differs and makes the entry right.
fn with_fresh_answer(
    runner: &CaseRunner,
    mut failing: FailingCase,
    stop: Stop,
) -> Result<FailingCase> {
    let mut calls: Vec<Case> = failing.calls.iter().collect();
    let Some(last) = calls.pop() else { return Ok(failing) };
    let fresh = runner.challenge.oracle.answer(last.input, stop)?;
    let Some(expected) = fresh.as_deref().filter(|&fresh| fresh != last.expected) else {
        return Ok(failing);
    };
    calls.push(Case { expected, ..last });
    let [one, other] = [last.expected, expected].map(|answer| excerpt(answer.trim_end()));
    failing.mismatch = runner
        .grader
        .assess(Case { expected, ..last }, &failing.mismatch.output, stop)?
        .ok_or_else(|| {
            Error::new(format!(
                "the reference gave both {one} and {other} on the input {}",
                excerpt(last.input)
            ))
        })?;
    Ok(FailingCase { calls: calls.into_iter().collect(), ..failing })
}

/// The fewest of a function's calls that fail again in a new process.
fn isolate(runner: &CaseRunner, failing: &FailingCase, stop: Stop) -> Result<Option<FailingCase>> {
    let all: Vec<Case> = failing.calls.iter().collect();
    let Some((&last, earlier)) = all.split_last() else { return Ok(None) };
    let pairs = earlier.iter().rev().take(SUSPECTS).map(|&suspect| vec![suspect, last]);
    let attempts = [vec![last]].into_iter().chain(pairs).chain([all.clone()]);
    let Some(mut fewest) = first_to_fail(runner, attempts, stop)? else { return Ok(None) };
    while fewest.calls.len() > 2 && fewest.mismatch.verdict != Verdict::Timeout {
        let all: Vec<Case> = fewest.calls.iter().collect();
        let (earlier, last) = all.split_at(all.len() - 1);
        let halves = earlier.chunks(earlier.len().div_ceil(2));
        match first_to_fail(runner, halves.map(|half| [half, last].concat()), stop)? {
            Some(fewer) => fewest = fewer,
            None => break,
        }
    }
    Ok(Some(fewest))
}

/// Runs each series of calls until one fails, and returns that series up to its failing call.
fn first_to_fail<'a>(
    runner: &CaseRunner,
    attempts: impl Iterator<Item = Vec<Case<'a>>>,
    stop: Stop,
) -> Result<Option<FailingCase>> {
    attempts.filter_map(|calls| runner.in_turn(&calls, stop).transpose()).next().transpose()
}

/// Shrinks the input of the call at `place`, for as long as the last call keeps its verdict.
fn shrink(
    runner: &CaseRunner,
    mut smallest: FailingCase,
    place: usize,
    stop: Stop,
) -> Result<FailingCase> {
    let oracle = &runner.challenge.oracle;
    let budget = ProcessBudget::of(runner);
    let mut candidates = oracle.smaller(smallest.calls.case(place).input, stop);
    // Each success starts the candidates afresh, and many of them come round again.
    let (mut tried, mut invalid, mut timeouts) = (HashSet::new(), 0, 0);
    while tried.len() + invalid < ATTEMPTS
        && timeouts < TIMEOUTS
        && !budget.is_spent(runner, tried.len())
    {
        let Some(candidate) = candidates.next() else { break };
        let Some(candidate) = candidate? else {
            invalid += 1;
            continue;
        };
        if !tried.insert(Key::of(&candidate.0)) {
            continue;
        }
        let mut attempt: Vec<Case> = smallest.calls.iter().collect();
        attempt[place] = (&candidate).into();
        let Some(failing) = runner.in_turn(&attempt, stop)? else { continue };
        let verdict = failing.mismatch.verdict;
        timeouts += usize::from(verdict == Verdict::Timeout);
        if verdict == smallest.mismatch.verdict && failing.calls.len() == attempt.len() {
            candidates = oracle.smaller(&candidate.0, stop);
            smallest = failing;
        }
    }
    Ok(smallest)
}
