//! Shrinks a failure on a guessed input, within the guess.
//!
//! Such an input may be long and have large numbers, and so take many steps. Each step therefore
//! gives all its candidates to one process of the reference and one of the entry.

use std::collections::HashSet;
use std::time::Duration;

use super::batch::Trial;
use super::seen::Digest;
use crate::error::Result;
use crate::judge::grade::case_runner::FailingCase;
use crate::judge::result::judgement::Origin;
use crate::language::WorkClock;
use crate::stop::Stop;
use crate::verdict::Verdict;

/// The CPU time after which the smallest failure so far is reported.
const WORK: Duration = Duration::from_secs(3);

/// How many bytes of candidates are tried at first, and then at once. Mostly one of the first fails.
const FIRST_BYTES: usize = 2 << 10;
const LATER_BYTES: usize = 64 << 10;

/// The bytes of candidates after which it is reported too, since making them takes time as well.
const MOST_BYTES: usize = 2 << 20;

/// The smallest failure that is found, with an origin that says so. A failure that takes earlier
/// calls is returned as it is.
pub fn shrink(trial: &Trial, failing: FailingCase) -> Result<(FailingCase, Origin)> {
    let (clock, request) = (WorkClock::start(), trial.job.request);
    let origin = Origin::Fuzzed { seed: request.seed };
    let last = failing.calls.case(failing.calls.len() - 1);
    let Some(mut smallest) = trial.runner.in_turn(&[last], request.stop)? else {
        return Ok((failing, origin));
    };
    let is_over = || request.stop.is_wanted() || clock.read() > WORK;
    let mut shrinker = Shrinker { trial, rejected: HashSet::new(), bytes: 0 };
    loop {
        match shrinker.step(&smallest, Stop(&is_over)) {
            Ok(Some(smaller)) => smallest = smaller,
            Err(error) if !error.is_stop() => return Err(error),
            _ => break,
        }
    }
    request.stop.check()?;
    Ok((smallest, Origin::Shrunk(origin.into())))
}

struct Shrinker<'a> {
    trial: &'a Trial<'a>,
    /// The candidates that are known not to fail in the same way.
    rejected: HashSet<Digest>,
    bytes: usize,
}

impl Shrinker<'_> {
    /// The first simpler input that fails with the same verdict.
    fn step(&mut self, failing: &FailingCase, stop: Stop) -> Result<Option<FailingCase>> {
        let input = failing.calls.case(failing.calls.len() - 1).input;
        let (mut simpler, mut room) = (self.trial.job.challenge.oracle.simpler(input), FIRST_BYTES);
        while self.bytes < MOST_BYTES {
            let (mut candidates, end) = (Vec::new(), self.bytes + room);
            while let Some(candidate) = (self.bytes < end).then(|| simpler.next()).flatten() {
                self.bytes += candidate.len() + 1;
                candidates.push(candidate);
            }
            if candidates.is_empty() {
                break;
            }
            candidates.retain(|input| !self.rejected.contains(&Digest::of(input)));
            let found = self.first_to_fail(&candidates, failing.mismatch.verdict, stop)?;
            let input = found.as_ref().map(|it| it.calls.case(it.calls.len() - 1).input);
            let rejected = candidates.iter().take_while(|&it| Some(&it[..]) != input);
            self.rejected.extend(rejected.map(|input| Digest::of(input)));
            if found.is_some() {
                return Ok(found);
            }
            room = LATER_BYTES;
        }
        Ok(None)
    }

    /// The first valid candidate that fails with this verdict, and by no limit of its language.
    fn first_to_fail(
        &self,
        candidates: &[String],
        verdict: Verdict,
        stop: Stop,
    ) -> Result<Option<FailingCase>> {
        let (trial, oracle) = (self.trial, &self.trial.job.challenge.oracle);
        let valid = oracle.narrow(candidates.to_vec(), stop)?;
        let suite = oracle.answer_drawn(&Vec::from_iter(valid.iter().map(String::as_str)), stop)?;
        let cases = Vec::from_iter(suite.iter());
        let mut cases = &cases[..];
        while let Some(found) = trial.runner.in_bulk(cases, false, stop)? {
            if found.mismatch.verdict == verdict && trial.limit_behind(&found).is_none() {
                return Ok(Some(found));
            }
            cases = &cases[found.index + 1..];
        }
        Ok(None)
    }
}
