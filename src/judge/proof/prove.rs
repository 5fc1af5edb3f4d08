//! `prove`: decides what is left of a proof, has it searched, and states the result.

use std::ops::Range;

use num_traits::ToPrimitive;

use super::search::ProofSearch;
use super::store::{as_called, save, stored};
use super::{inherited, receipt};
use crate::challenge::InputSet;
use crate::error::{Error, Result};
use crate::judge::job::Job;
use crate::judge::request::{Receipts, Shard};
use crate::judge::result::judgement::{Evidence, Judgement};
use crate::judge::result::note::Note;
use crate::judge::schedule::process_budget::ProcessBudget;
use crate::key::Key;
use crate::parallel::{self};
use crate::stop::Stop;
use crate::stored::caveats::Caveats;
use crate::stored::ledger::Ledger;
use crate::text::grouped;
use crate::value::Uncountable;

/// Below this many inputs, fresh processes are done before a replay build would be.
const WORTH_REPLAYING: u64 = 1000;

/// A shard of more inputs than this is refused.
const MOST_INPUTS: f64 = 1e12;

/// The inputs that a proof has to cover. `None` for a challenge that has no input.
pub fn input_set(job: &Job, shard: Shard) -> Result<Option<InputSet>> {
    let oracle = &job.challenge.oracle;
    let cause = match (oracle.input_set(job.request.stop)?, oracle.uncountable()) {
        (Some(set), _) if set.count as f64 / shard.count as f64 > MOST_INPUTS => {
            too_many(set.count as f64)
        }
        (None, Some(Uncountable::TooMany(count))) => {
            too_many(count.to_f64().unwrap_or(f64::MAX).min(f64::MAX))
        }
        (None, Some(cause)) => cause.to_string(),
        (None, None) if job.challenge.has_input() => {
            "its inputs are infinite, or it has no bounded `takes` and no enumerator".to_owned()
        }
        (set, _) => return Ok(set),
    };
    let rules = &job.challenge.rules;
    let name = if rules.is_folderless() { "this".to_owned() } else { format!("`{}`", rules.id) };
    Err(Error::new(format!("{name} cannot be proven: {cause}; or try `golfcheck fuzz`")))
}

fn too_many(inputs: f64) -> String {
    let days = inputs / 1e6 / 86_400.0;
    let time = match days / 365.25 {
        ..2.0 => format!("{days:.0} days"),
        years @ ..1e12 => format!("{} years", grouped(years as u64)),
        years => format!("{years:.0e} years"),
    };
    format!("at a million a second, its {inputs:.1e} inputs would take {time}; narrow the bounds")
}

/// Proves an entry whose pass of the default suite is `tested`. With `resumes`, inputs that passed
/// in earlier runs are skipped. If it is stopped, what has passed so far is the result.
pub fn prove(
    job: &Job,
    set: InputSet,
    shard: Shard,
    tested: Judgement,
    resumes: bool,
) -> Result<Judgement> {
    let set = as_called(job, set, &tested);
    let known = match job.request.receipts {
        Receipts::Merge(paths) => Some(receipt::merge(job, set, paths)?),
        _ if resumes => stored(job, &tested)?,
        _ => None,
    };
    let mut ledger = known
        .filter(|known| known.is_about(set.count, set.key))
        .unwrap_or_else(|| Ledger::new(set.count, set.key));
    inherited::review(job, set, &mut ledger)?;
    let range = shard.of(set.count);
    let done = ledger.ever_passed().count_within(range.clone());
    if tested.is_proven() {
        ledger.passed.add(range.clone());
    }
    let left = range.end - range.start - ledger.passed.count_within(range.clone());
    let search = ProofSearch::new(job, set, range.clone(), ledger);
    let starts_slowly = ProcessBudget::of_programs(&job.entry.language) != ProcessBudget::Unlimited;
    let searched = match left {
        0 => Ok(tested.clone()),
        _ => search.complete(left >= WORTH_REPLAYING || starts_slowly),
    };
    let mut ledger = search.ledger();
    save(job, &ledger);
    let mut judgement = match searched {
        Err(error) if error.is_stop() => {
            let passed = ledger.passed.count_within(range.clone());
            return Ok(unfinished(tested, passed, range.end - range.start, Caveats::default()));
        }
        searched => searched?,
    };
    if !judgement.passed() {
        return Ok(judgement);
    }
    let cases_run = valid_inputs(job, set, &mut ledger, range.clone())?;
    let refused = range.end - range.start - cases_run;
    judgement.notes.extend((refused > 0).then_some(Note::Refused(refused)));
    match job.request.receipts {
        Receipts::Write(file) => receipt::write(job, ledger.part(range, cases_run), file)?,
        Receipts::None if done > 0 && !set.is_narrowed => judgement.notes.push(Note::Resumed(done)),
        _ => {}
    }
    let evidence = match shard {
        Shard::WHOLE if cases_run == 0 => {
            return Err(Error::new("the validator refuses every input"));
        }
        Shard::WHOLE => Evidence::Proven { inputs: cases_run },
        Shard { index, count } => Evidence::Shard { index, count },
    };
    Ok(Judgement { cases_run, evidence, ..judgement })
}

fn unfinished(mut tested: Judgement, passed: u64, inputs: u64, caveats: Caveats) -> Judgement {
    tested.notes.push(Note::Unfinished);
    let evidence = Evidence::Unfinished { inputs, caveats };
    Judgement { cases_run: passed, evidence, is_cut_by_time: false, ..tested }
}

/// Raises a pass to a proof, if one was finished on this machine. One that an earlier release
/// finished with too few checks is only reported.
pub fn with_proof(job: &Job, judgement: Judgement) -> Result<Judgement> {
    if !judgement.passed() || judgement.is_proven() {
        return Ok(judgement);
    }
    let is_finished =
        |ledger: &Ledger| ledger.inputs > 0 && ledger.ever_passed().covers(0..ledger.inputs);
    let Some(mut ledger) = stored(job, &judgement)?.filter(is_finished) else {
        return Ok(judgement);
    };
    // The result is cached, because an enumerator may take seconds to list its inputs.
    job.cached(Key::of(&(&judgement, &ledger)), || {
        let set = job.challenge.oracle.input_set(job.request.stop)?;
        let set = set.map(|set| as_called(job, set, &judgement));
        let Some(set) = set.filter(|&set| ledger.is_about(set.count, set.key)) else {
            return Ok(judgement);
        };
        inherited::review(job, set, &mut ledger)?;
        if !ledger.is_complete() {
            return Ok(unfinished(judgement, set.count, set.count, ledger.caveats));
        }
        let inputs = valid_inputs(job, set, &mut ledger, 0..set.count)?;
        Ok(Judgement { evidence: Evidence::Proven { inputs }, ..judgement })
    })
}

/// How many of the inputs with these numbers the validator accepts. Those that an interrupted run
/// left uncounted are counted now.
fn valid_inputs(job: &Job, set: InputSet, ledger: &mut Ledger, range: Range<u64>) -> Result<u64> {
    const BATCH: u64 = 1 << 14;
    if !set.is_narrowed {
        return Ok(range.end - range.start);
    }
    let (mut valid, gaps) = ledger.valid(range.clone());
    for gap in gaps {
        let count = |step, stop: Stop| {
            let first = gap.start + step * BATCH;
            job.challenge.oracle.count_valid(first..gap.end.min(first + BATCH), stop)
        };
        let steps = (gap.end - gap.start).div_ceil(BATCH);
        valid += parallel::try_map(steps, job.request.jobs, job.request.stop, count)?
            .iter()
            .sum::<u64>();
    }
    ledger.count(range, valid);
    save(job, ledger);
    Ok(valid)
}
