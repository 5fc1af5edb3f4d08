//! Writing a shard's receipt, and merging the receipts of several machines into one proof.

use std::path::PathBuf;

use crate::catalog::{Destination, Product};
use crate::challenge::InputSet;
use crate::error::{Error, Result};
use crate::judge::job::Job;
use crate::key::Key;
use crate::stored::keys;
use crate::stored::ledger::Ledger;
use crate::stored::receipt::{Receipt, Subject};
use crate::text::grouped;

pub const RECEIPT: Product = Product::Report { name: "receipt", is_earlier: Receipt::is_at };

fn subject_of(job: &Job) -> Subject {
    let entry = job.entry;
    Subject {
        source: Key::of_bytes(&entry.source.bytes).to_string(),
        settings: keys::settings(&entry.settings, &entry.language).to_string(),
        compiler: job.toolchain.identity(&entry.language).to_owned(),
        rules: job.challenge.rules_key.to_string(),
    }
}

/// How the subject of a receipt differs from our `own`, in words that follow "this receipt is for".
fn difference(other: &Subject, own: &Subject) -> Option<String> {
    let parts = [
        (other.source != own.source, "another source".to_owned()),
        (other.settings != own.settings, "other settings".to_owned()),
        (
            other.compiler != own.compiler,
            format!("{}, and this is {}", other.compiler, own.compiler),
        ),
        (
            other.rules != own.rules,
            "other rules, or another reference or toolchain for it".to_owned(),
        ),
    ];
    parts.into_iter().find_map(|(differs, words)| differs.then_some(words))
}

pub fn write(job: &Job, ledger: Ledger, destination: &Destination) -> Result<()> {
    destination.write(Receipt { subject: subject_of(job), ledger }.to_json()?)
}

/// The whole proof that these receipts add up to.
pub fn merge(job: &Job, set: InputSet, paths: &[PathBuf]) -> Result<Ledger> {
    let (own, mut whole) = (subject_of(job), Ledger::new(set.count, set.key));
    for path in paths {
        let Receipt { subject, ledger } = Receipt::read(path)?;
        let other_inputs =
            || (!ledger.is_about(set.count, set.key)).then(|| "other inputs".to_owned());
        if let Some(difference) = difference(&subject, &own).or_else(other_inputs) {
            return Err(Error::in_file(path, format!("this receipt is for {difference}")));
        }
        whole.absorb(&ledger);
    }
    match whole.ever_passed().missing(0..set.count).first() {
        None => Ok(whole),
        Some(gap) => {
            let [first, last, count] = [gap.start + 1, gap.end, set.count].map(grouped);
            Err(Error::new(format!(
                "a receipt is missing: none has the inputs {first} to {last} of {count}"
            )))
        }
    }
}
