//! The cases that `test` runs: the listed ones, and then the generated ones.

use std::sync::Arc;

use super::loaded::{Challenge, DefaultSuite};
use super::review::{CaseReview, Faults};
use crate::error::{Error, Result};
use crate::key::Key;
use crate::language::Host;

use crate::stop::Stop;
use crate::suite::Suite;
use crate::text::excerpt;

/// The default suite for `seed`, which is made only once.
pub fn default_suite(
    challenge: &Challenge,
    seed: u64,
    jobs: usize,
    stop: Stop,
) -> Result<Arc<DefaultSuite>> {
    challenge.suites.get(seed, || {
        // The suite is cached only if programs make it, since a built-in puzzle is quick
        // enough.
        if challenge.helpers.is_empty() {
            return make(challenge, seed, jobs, stop);
        }
        let Host { cache, sandbox, .. } = &*challenge.host;
        let key = Key::of(&("suite", challenge.suite_key, seed, sandbox, Key::of_this_program()));
        let make_new = || make(challenge, seed, jobs, stop).inspect(|new| cache.remember(key, new));
        cache.recall(key).map_or_else(make_new, Ok)
    })
}

fn make(challenge: &Challenge, seed: u64, jobs: usize, stop: Stop) -> Result<DefaultSuite> {
    let mut cases = checked_cases(challenge, jobs, stop)?;
    let generated = challenge.oracle.generate(seed, jobs, stop)?;
    cases.extend(generated.cases.iter());
    if cases.is_empty()
        && let Some(validator) = challenge.validator().filter(|_| challenge.rules.has_reference())
    {
        return Err(validator.error("refuses every input that was tried; a function has to return true for a valid one\nif valid inputs are rare, give a `--generator`, or say more in `--takes`"));
    } else if cases.is_empty() {
        return Err(Error::new(format!("the challenge `{}` has no cases", challenge.rules.id)));
    }
    let enumerated = generated.complete.then_some(generated.cases.len() as u64);
    Ok(DefaultSuite { cases, complete: if challenge.has_input() { enumerated } else { Some(1) } })
}

/// The listed cases in canonical form. One that the reference disputes is an error, because it
/// would fail a right entry.
fn checked_cases(challenge: &Challenge, jobs: usize, stop: Stop) -> Result<Suite> {
    let mut checked = Suite::default();
    for (case, review) in
        challenge.cases.iter().zip(CaseReview::of_all(challenge, Faults::First, jobs, stop)?)
    {
        let CaseReview { input, answer, disagrees } = review?;
        if disagrees {
            return Err(case.error(format!(
                "this output is not the reference's, which is {}; `golfcheck cases` shows the difference",
                excerpt(challenge.tidy(&answer.unwrap_or_default())),
            )));
        }
        let listed = case.output.as_ref().map(|output| challenge.expected(output));
        checked.push(&input, &listed.or(answer).unwrap_or_default());
    }
    Ok(checked)
}
