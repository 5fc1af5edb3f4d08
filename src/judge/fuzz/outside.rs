//! Inputs that break one relation of the listed cases.
//!
//! The examples may keep a relation by chance. An entry that differs from the reference without it
//! has not failed, but its author should know.

use std::collections::BTreeSet;
use std::time::Duration;

use super::batch::Trial;
use super::source::Rarities;
use crate::error::Result;
use crate::exact;
use crate::judge::deadline::Deadline;
use crate::judge::request::Request;
use crate::judge::result::reach::Outside;
use crate::language::WorkClock;
use crate::parallel;
use crate::stop::Stop;
use crate::text::clip;
use crate::value::{Arguments, Growth, Guess, Relation, Value};

/// How many inputs are drawn for a relation, and how many of those that break it are tried.
const DRAWS: u64 = 1000;
const INPUTS: usize = 200;

/// So many of the shortest inputs go first. If the reference fails on most of them, it relies on
/// the relation too.
const FIRST_INPUTS: usize = 6;

/// The CPU time for one relation.
const WORK: Duration = Duration::from_secs(1);

/// The most characters of an answer that are kept.
const LONGEST_ANSWER: usize = 200;

/// For each relation, the shortest input that breaks it alone and on which the entry differs.
pub fn differences(trial: &Trial, guess: &Guess, deadline: Deadline) -> Result<Vec<Outside>> {
    let (Request { jobs, stop, .. }, relations) = (trial.job.request, guess.relations());
    let found = parallel::try_map(relations.len() as u64, jobs, stop, |index, stop| {
        let clock = WorkClock::start();
        let is_over = || stop.is_wanted() || deadline.has_passed() || clock.read() > WORK;
        match difference(trial, guess, &relations[index as usize], Stop(&is_over)) {
            Err(error) if error.is_stop() => stop.check().map(|()| None),
            found => found,
        }
    })?;
    Ok(found.into_iter().flatten().collect())
}

fn difference(
    trial: &Trial,
    guess: &Guess,
    relation: &Relation,
    stop: Stop,
) -> Result<Option<Outside>> {
    stop.check()?;
    let (oracle, runner) = (&trial.job.challenge.oracle, trial.runner);
    let inputs = oracle.narrow(breaking(trial, guess, relation), stop)?;
    let inputs = Vec::from_iter(inputs.iter().map(String::as_str));
    let (first, rest) = inputs.split_at(inputs.len().min(FIRST_INPUTS));
    for part in [first, rest] {
        let suite = oracle.answer_drawn(part, stop)?;
        let cases = Vec::from_iter(suite.iter());
        if let Some(failing) = runner.in_bulk(&cases, false, stop)? {
            let shown = |answer: &str| clip(exact::lossy(answer).trim_end(), LONGEST_ANSWER);
            let actual = runner.grader.shown(&failing.mismatch.output).0;
            return Ok(trial.limit_behind(&failing).is_none().then(|| Outside {
                input: cases[failing.index].input.to_owned(),
                relation: relation.to_string(),
                expected: shown(cases[failing.index].expected),
                actual: shown(&String::from_utf8_lossy(&actual)),
                verdict: failing.mismatch.verdict,
            }));
        } else if cases.len() * 2 < part.len() {
            break;
        }
    }
    Ok(None)
}

/// Inputs that break `relation` and keep the others: small ones, the shortest first, and then
/// listed ones with two arguments swapped, whose answers may be rare.
fn breaking(trial: &Trial, guess: &Guess, relation: &Relation) -> Vec<String> {
    let growth = Growth { numbers: vec![2; guess.start().numbers.len()], lengths: 1 };
    let others = guess.without(relation);
    let Ok(domain) = trial.guessed_domain(&others, &growth) else {
        return Vec::new();
    };
    let rarities = Rarities::default();
    let drawn = domain.draw(trial.job.request.seed, 0..DRAWS, &rarities);
    let broken =
        drawn.filter(|input| !relation.holds(input)).map(|input| Arguments(&input).literal());
    let by_length = BTreeSet::from_iter(broken.map(|input| (input.len(), input)));
    let mut inputs = Vec::from_iter(by_length.into_iter().take(INPUTS).map(|(_, input)| input));
    let examples = trial.job.challenge.oracle.examples().unwrap_or_default();
    let swapped = examples
        .iter()
        .flat_map(|it| swaps(it))
        .take(INPUTS)
        .filter_map(|it| domain.takes.unbounded().fit(it).ok())
        .filter_map(|it| others.conform(it));
    inputs.extend(
        swapped.filter(|input| !relation.holds(input)).map(|input| Arguments(&input).literal()),
    );
    inputs
}

fn swaps(input: &[Value]) -> impl Iterator<Item = Vec<Value>> {
    let pairs = (0..input.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    pairs.map(|(a, b)| {
        let mut swapped = input.to_vec();
        swapped.swap(a, b);
        swapped
    })
}
