//! Reads, saves and voids the stored proof of one entry.

use super::format_1;
use crate::challenge::InputSet;
use crate::error::Result;
use crate::judge::job::Job;
use crate::judge::request::Progress;
use crate::judge::result::judgement::Judgement;
use crate::stored::keys;
use crate::stored::ledger::{Ledger, LedgerFile};

/// The set of inputs, with the entry's convention added to its key. The convention may follow
/// from the listed cases, and a proof holds only for the one that it used.
pub fn as_called(job: &Job, set: InputSet, tested: &Judgement) -> InputSet {
    let called =
        tested.invocation.as_ref().map_or(set.key, |it| keys::inputs_as_called(set.key, it));
    InputSet { key: keys::under_convention(called, &job.keyed_convention().0), ..set }
}

/// Deletes the entry's proof, in every format.
pub fn void(job: &Job) -> Result<()> {
    format_1::file(job).iter().chain([&file(job)]).try_for_each(LedgerFile::forget)
}

fn file(job: &Job) -> LedgerFile {
    LedgerFile::new(job.data, job.key())
}

/// The entry's stored proof. One of format 1 is migrated when it is first read.
pub fn stored(job: &Job, tested: &Judgement) -> Result<Option<Ledger>> {
    match file(job).read() {
        None if job.keyed_convention().is_plain() => {
            let migrated = format_1::migrate(job, |set| as_called(job, set, tested))?;
            Ok(migrated.inspect(|ledger| save(job, ledger)))
        }
        known => Ok(known),
    }
}

/// Saves the progress. A failure is only a warning, since a proof that cannot be kept is still
/// true.
pub fn save(job: &Job, ledger: &Ledger) {
    // Most drafts are thrown away, so only a whole proof of one is worth keeping.
    if job.request.is_draft && !ledger.is_complete() {
        return;
    }
    if let Err(error) = file(job).merge(ledger) {
        let warning = format!("this proof will not be remembered: {error}");
        (job.request.progress)(Progress::Warning(&warning));
    }
}
