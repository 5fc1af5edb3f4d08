//! An audit as JSON; `docs/json.md` describes each field.

use serde::Serialize;

use super::view::{self, View};
use crate::audit::{Finding, Row, Split};
use crate::judge::Response;
use crate::report::json::{self, FORMAT};

#[derive(Serialize)]
struct Document<'a> {
    format: u32,
    title: Option<&'a str>,
    link: Option<&'a str>,
    entries: Vec<Entry<'a>>,
    splits: Vec<Difference<'a>>,
    notes: &'a [String],
}

#[derive(Serialize)]
struct Entry<'a> {
    answer_id: Option<u64>,
    author: Option<&'a str>,
    link: Option<&'a str>,
    heading: Option<&'a str>,
    claim: Option<u64>,
    count_holds: Option<bool>,
    finding: Finding,
    remarks: &'a [String],
    compared: usize,
    #[serde(flatten)]
    judged: json::Entry<'a>,
}

#[derive(Serialize)]
struct Difference<'a> {
    input: &'a str,
    majority: bool,
    sides: Vec<Side<'a>>,
}

#[derive(Serialize)]
struct Side<'a> {
    output: Option<&'a str>,
    entries: Vec<String>,
}

pub fn json(view: &View) -> String {
    json::write(&Document {
        format: FORMAT,
        title: view.title,
        link: view.link.as_deref(),
        entries: view.audit.rows.iter().map(|row| entry(view, row)).collect(),
        splits: view.audit.splits.iter().map(|split| difference(view, split)).collect(),
        notes: &view.audit.notes,
    })
}

fn entry<'a>(view: &View, row: &'a Row) -> Entry<'a> {
    let about = &row.about;
    Entry {
        answer_id: about.answer_id,
        author: about.author.as_deref(),
        link: about.link.as_deref(),
        heading: about.heading.as_deref(),
        claim: about.claim,
        count_holds: about.count.and_then(|count| count.holds),
        finding: row.finding,
        remarks: &row.remarks,
        compared: row.compared,
        judged: json::Entry::of(&row.outcome, &[]).repeated_by(view.repeat(row)),
    }
}

fn difference<'a>(view: &View, split: &'a Split) -> Difference<'a> {
    let sides = split.sides.iter().map(|side| Side {
        output: match &side.response {
            Response::Gave(output) | Response::Unreadable(output) => Some(output),
            Response::Crashed | Response::Exceeded => None,
        },
        entries: side.rows.iter().map(|&row| view::name(&view.audit.rows[row])).collect(),
    });
    Difference { input: &split.input, majority: split.has_majority(), sides: sides.collect() }
}
