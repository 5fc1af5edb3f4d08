//! Keeping each counterexample that a search meets, and trying those on every later entry.

use std::collections::HashSet;

use crate::error::Result;
use crate::execute::{Finish, Output};
use crate::judge::counterexample::minimise::minimise;
use crate::judge::counterexample::report::report;
use crate::judge::counterexample::store;
use crate::judge::grade::case_runner::{CaseRunner, FailingCase};
use crate::judge::grade::mismatch::{Mismatch, Wrong};
use crate::judge::job::Job;
use crate::judge::proof;
use crate::judge::request::{Progress, Request};
use crate::judge::result::judgement::{Judgement, Origin};
use crate::judge::result::note::Note;
use crate::key::Key;
use crate::parallel;
use crate::stored::counterexamples::{Counterexamples, Record, Refutation};
use crate::stored::keys;
use crate::text::escape_path;
use crate::verdict::Verdict;

/// Tries the counterexamples that this machine remembers, if the entry passed when it was `tested`.
pub fn retry(job: &Job, tested: Judgement) -> Result<Judgement> {
    let mut records = if tested.passed() { store(job).all()? } else { Vec::new() };
    records.retain(|record| job.challenge.vouches_for(&record.inputs));
    if records.is_empty() {
        return Ok(tested);
    }
    let judgement = job.cached(Key::of(&(&records, job.challenge.suite_key)), || {
        job.build_and_judge(None, |runner| judge(job, runner, &records))
    })?;
    Ok(match judgement.passed() {
        true => tested,
        false => Judgement { cases_run: tested.cases_run + 1, ..judgement },
    })
}

/// Voids the entry's proof, if `judgement` refutes it, and keeps the counterexample if a `command`
/// went looking for one. An input from guessed bounds does neither.
pub fn learn(job: &Job, judgement: &Judgement, command: Option<&str>) -> Result<()> {
    let Some(found) = judgement.counterexample.as_ref().filter(|_| !job.request.is_draft) else {
        return Ok(());
    };
    if !job.challenge.vouches_for(&found.valid_calls()) {
        return Ok(());
    }
    // A listed case is tried anyway, so only a failure that may not come again is worth keeping.
    let is_chance = |note: &Note| matches!(note, Note::PassedBefore | Note::NotRepeated);
    if matches!(found.origin, Origin::Listed(_)) && !judgement.notes.iter().any(is_chance) {
        return Ok(());
    }
    // A failure that a busy machine could have caused does not void the proof, which would take
    // long to make again.
    if judgement.is_lasting() {
        proof::store::void(job)?;
    }
    let Some(command) = command.filter(|_| !matches!(found.origin, Origin::Remembered(_))) else {
        return Ok(());
    };
    let record = Record {
        inputs: found.valid_calls(),
        found: format!("`{command}` met it on {} ({})", escape_path(&job.entry.path), found.origin),
        refutation: (judgement.is_lasting() && found.unshrunk.is_none()).then(|| Refutation {
            of: refuted(job),
            answer: digest(&found.answer),
            verdict: judgement.verdict,
            is_returned: found.is_returned,
            printed: String::from_utf8_lossy(&found.printed).into_owned(),
        }),
    };
    if let Err(error) = store(job).add(record) {
        let warning = format!("this counterexample will not be remembered: {error}");
        (job.request.progress)(Progress::Warning(&warning));
    }
    Ok(())
}

fn store(job: &Job) -> Counterexamples {
    store::of(job.data, job.root, &job.challenge)
}

fn digest(answer: &str) -> String {
    Key::of(&answer.trim_end()).to_string()
}

fn refuted(job: &Job) -> String {
    keys::refuted(job.key(), job.host.sandbox).to_string()
}

fn judge(job: &Job, runner: &CaseRunner, records: &[Record]) -> Result<Judgement> {
    let Request { jobs, stop, .. } = job.request;
    let own = refuted(job);
    let refutes = |record: &Record| record.refutation.as_ref().is_some_and(|one| one.of == own);
    let mut seen = HashSet::new();
    let records =
        Vec::from_iter(records.iter().filter(|one| seen.insert(&one.inputs) || refutes(one)));
    let failed = parallel::find_first(records.len() as u64, jobs, stop, |index, stop| {
        let record = records[index as usize];
        let Some(calls) = job.challenge.admit_all(&record.inputs, stop)? else { return Ok(None) };
        let origin = Origin::Remembered(record.found.clone());
        if let Some(failing) = runner.in_bulk(&Vec::from_iter(calls.iter()), false, stop)? {
            return minimise(runner, failing, origin, stop).map(Some);
        }
        // This very entry was seen to fail here, and a lucky run does not undo that.
        let answer = digest(calls.case(calls.len() - 1).expected);
        Ok(record.refutation.as_ref().filter(|one| refutes(record) && one.answer == answer).map(
            |refutation| {
                let answer = refutation.printed.clone().into_bytes().into();
                let output = Output {
                    answer,
                    is_returned: refutation.is_returned,
                    ..Output::silent(Finish::Returned)
                };
                let mismatch =
                    Mismatch { verdict: refutation.verdict, wrong: Wrong::default(), output };
                let judgement = report(runner, FailingCase { index: 0, calls, mismatch }, origin);
                Judgement { notes: vec![Note::NotRepeated], ..judgement }
            },
        ))
    })?;
    let Some(mut judgement) = failed else { return Ok(Judgement::new(Verdict::Pass)) };
    let has_folder = !job.challenge.rules.is_folderless();
    judgement.notes.push(Note::Remembered(has_folder.then(|| job.entry.challenge.clone())));
    Ok(judgement)
}
