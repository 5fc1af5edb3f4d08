//! Proofs that were stored in format 1: finding them, and keeping those that cannot have been false.
//!
//! A proof's file is named by a digest of JSON, so this module has to write that JSON exactly as
//! format 1 did.

use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::answer::Joining;
use crate::catalog::{Contract, Entry};
use crate::challenge::InputSet;
use crate::error::Result;
use crate::judge::job::Job;
use crate::judge::request::Progress;
use crate::key::{self, Key};

use crate::language::{Form, Language, Toolchain};
use crate::puzzles;
use crate::stored::first_ledger::FirstLedger;
use crate::stored::ledger::{Ledger, LedgerFile};
use crate::text::escape_path;

/// The built-in languages that could be run, one a line.
const ROWS: &str = include_str!("format_1_rows.jsonl");

const SETTINGS: &str =
    "form function signature arguments curried edition optimize flags input dialect";
const ROW: &str = "id name extensions crlf code-page tool install locate chosen-by version source \
    compile check run optimize flags driver read environment out-of-memory reserve-mib overhead-mib \
    program-cases";

const RULES: &str = "format title link statement score max-score forms inputs stderr compare \
    reference generator enumerator validator checker generated function.signature function.fields \
    function.separator function.tuples limits.cpu-seconds limits.memory-mib limits.output-kib \
    limits.compile-seconds limits.compile-memory-mib limits.source-kib limits.case-file-mib";

/// The file in which format 1 kept this job's proof. `None` if the job uses anything that format 1
/// lacked.
pub fn file(job: &Job) -> Option<LedgerFile> {
    key(job).map(|key| LedgerFile::new(job.data, key))
}

/// Converts the job's format 1 proof, if it has one.
///
/// Format 1 never tried an input as a function's first call. It numbered an enumerator's inputs as
/// they were printed, so such a proof is kept only if it is complete and the order is fixed.
pub fn migrate(job: &Job, as_called: impl Fn(InputSet) -> InputSet) -> Result<Option<Ledger>> {
    let Some(old) = key(job).and_then(|key| FirstLedger::read(job.data, key)) else {
        return Ok(None);
    };
    let same_count = |set: &InputSet| set.count <= old.inputs;
    let Some(set) = job.challenge.oracle.input_set(job.request.stop)?.filter(same_count) else {
        return Ok(None);
    };
    let called = as_called(set);
    let mut ledger = Ledger::new(called.count, called.key);
    ledger.caveats.optimised = old.optimised;
    ledger.caveats.first_calls_sampled = true;
    if job.challenge.rules.puzzle().is_some() {
        old.passed.into_iter().for_each(|range| ledger.inherited.add(range));
    } else if old.passed.first() == Some(&(0..old.inputs)) && has_fixed_order(job)? {
        ledger.inherited.add(0..set.count);
    } else {
        let entry = escape_path(&job.entry.path);
        (job.request.progress)(Progress::Warning(&format!(
            "an earlier release's proof of {entry} may have been false, so it needs a new `prove`"
        )));
    }
    Ok(Some(ledger))
}

fn has_fixed_order(job: &Job) -> Result<bool> {
    let first = job.challenge.enumerator_digest(job.request.stop)?;
    // An enumerator may seed a shuffle with the time in seconds, so the two runs must be a second
    // apart.
    thread::sleep(Duration::from_secs(1));
    Ok(job.challenge.enumerator_digest(job.request.stop)? == first)
}

fn key(job: &Job) -> Option<Key> {
    let (challenge, rules) = (&job.challenge, &job.challenge.rules);
    if !are_among(&rules.keys, RULES) || challenge.contract.calling.has_args {
        return None;
    }
    let helper = |(role, entry): (&str, &Entry)| {
        let mut entry = entry.clone();
        entry.settings.form = Some(Form::Program);
        let program = program(&entry, &*job.host.toolchain(&entry.language)?)?;
        Some(Key::of_bytes(format!("[{},{program}]", json!(role))))
    };
    let helpers = challenge.programs().filter(|(role, _)| *role != "generator").map(helper);
    let limits = [rules.limits.run(), rules.limits.compile()].map(|limits| {
        let (cpu, memory, output) = (limits.cpu, limits.memory, limits.output);
        let cpu = format!(r#"{{"secs":{},"nanos":{}}}"#, cpu.as_secs(), cpu.subsec_nanos());
        format!(r#"{{"cpu":{cpu},"memory":{memory},"output":{output}}}"#)
    });
    let rules_key = Key::of_bytes(format!(
        "[{},{},[{},{},{},{},{}]]",
        json!(rules.puzzle().map(|puzzle| (puzzle.name(), puzzles::REVISION))),
        json!(helpers.collect::<Option<Vec<_>>>()?),
        json!(challenge.contract.matcher.comparison),
        json!(rules.stderr),
        json!(rules.forms),
        calling(&challenge.contract),
        limits.join(","),
    ));
    Some(Key::of(&(Key::of_bytes(format!("[{}]", program(job.entry, &job.toolchain)?)), rules_key)))
}

fn calling(Contract { calling, .. }: &Contract) -> String {
    let Joining { separator, tuple_length } = calling.joining.clone().unwrap_or_default();
    let (fields, tuples) = (&calling.fields, tuple_length.is_some());
    let all = json!({ "signature": calling.signature, "fields": fields, "separator": separator, "tuples": tuples });
    object(all, "signature fields separator tuples")
}

/// The source, settings, language and toolchain, with commas between.
fn program(entry: &Entry, toolchain: &Toolchain) -> Option<String> {
    let settings = object(json!(entry.settings), SETTINGS);
    let (source, row) = (json!(Key::of_bytes(&entry.source.bytes)), row(&entry.language)?);
    are_among(key::chosen(&entry.settings).keys(), SETTINGS).then(|| {
        format!("{source},{settings},{row},{}", json!([&toolchain.program, &toolchain.version]))
    })
}

fn row(language: &Language) -> Option<String> {
    if language.built_in {
        let opening = format!(r#"{{"id":{}"#, json!(language.id));
        return ROWS.lines().find(|row| row.starts_with(&opening)).map(str::to_owned);
    }
    are_among(key::chosen(language).keys(), ROW).then(|| object(json!(language), ROW))
}

/// These fields of `value`, in this order.
fn object(value: Value, fields: &str) -> String {
    let members = fields.split(' ').map(|field| format!("\"{field}\":{}", value[field]));
    format!("{{{}}}", Vec::from_iter(members).join(","))
}

fn are_among<'a>(names: impl IntoIterator<Item = &'a String>, known: &str) -> bool {
    names.into_iter().all(|name| known.split(' ').any(|known| known == name))
}
