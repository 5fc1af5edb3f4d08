//! The steps of an audit: each answer by itself, failures that are alike, and then all together.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::comparison::{Compared, Comparison, Member};
use super::examination::Examiner;
use super::finding::{Audit, Finding, Row, quoted};
use super::missing_rule::MissingRule;
use super::subject::Subject;
use super::weighing::Conclusion;
use crate::challenge::Challenge;
use crate::error::Result;
use crate::judge::{Judge, Progress, Request, Response};
use crate::language::Form;
use crate::parallel::{self, lock};
use crate::text::counted;

/// Fails only for a fault of the challenge, or by being stopped.
pub fn audit(
    judge: &Judge,
    challenge: &str,
    subjects: Vec<Subject>,
    request: Request,
) -> Result<Audit> {
    let (challenge, request) =
        (judge.challenge(challenge)?, Request { grants_narrow_numbers: true, ..request });
    let each = Request { progress: &|_| {}, ..request.shared_among(subjects.len()) };
    let examiner = Examiner::new(judge, &challenge, each)?;
    let (total, done) = (subjects.len() as u64, AtomicU64::new(0));
    let waiting = Mutex::new(Vec::from_iter(subjects.into_iter().map(Some)));
    let examined = parallel::try_map(total, request.jobs, request.stop, |index, _| {
        let subject = lock(&waiting)[index as usize].take();
        let examined = subject.map(|subject| examiner.examine(subject)).transpose();
        (request.progress)(Progress::Entries { done: done.fetch_add(1, Relaxed) + 1, total });
        examined
    })?;
    let mut examined = Vec::from_iter(examined.into_iter().flatten());
    let mut notes = missing_rules(&examined);
    let relied_on = Vec::from_iter(HashSet::<_>::from_iter(
        examined.iter().filter_map(|(_, it)| it.missing_rule),
    ));
    notes.extend(alike_failures(&mut examined, &challenge));
    let mut audit = Audit {
        rows: examined.into_iter().map(|(row, _)| row).collect(),
        splits: Vec::new(),
        notes,
    };
    if !challenge.rules.has_reference() {
        compare(&mut audit, judge, &challenge, &relied_on, request)?;
    }
    audit.rows.iter_mut().for_each(check_count);
    Ok(audit)
}

/// A note for each rule that several answers rely on.
fn missing_rules(examined: &[(Row, Conclusion)]) -> Vec<String> {
    let mut rules = Vec::from_iter(examined.iter().filter_map(|(_, it)| it.missing_rule));
    rules.sort_by_key(|rule| rule.flag);
    let shared = rules.chunk_by(PartialEq::eq).filter(|same| same.len() > 1);
    let note = |same: &[MissingRule]| {
        let answers = counted(same.len() as u64, "answer");
        format!(
            "a rule is probably missing: {answers} differ only {}; give `{}`",
            same[0].difference, same[0].flag
        )
    };
    shared.map(note).collect()
}

/// Where half of the answers fail in one way, the fault is more likely the case's than theirs.
fn alike_failures(examined: &mut [(Row, Conclusion)], challenge: &Challenge) -> Vec<String> {
    let passing = examined.iter().filter(|(row, _)| row.finding == Finding::Holds).count();
    let mut groups = HashMap::<(String, Response), Vec<usize>>::new();
    for (index, (_, conclusion)) in examined.iter().enumerate() {
        if let (Some(failure), None) = (&conclusion.first_failure, conclusion.missing_rule) {
            groups.entry(failure.clone()).or_default().push(index);
        }
    }
    let least = if passing == 0 { 2 } else { passing.max(3) };
    let mut groups =
        Vec::from_iter(groups.into_iter().filter(|(_, members)| members.len() >= least));
    groups.sort_by_key(|(_, members)| members[0]);
    let mut notes = Vec::new();
    for ((input, _), members) in groups {
        let (answers, place) = (counted(members.len() as u64, "answer"), quoted(&input));
        if !challenge.lists(&input) && !challenge.oracle.is_guessed() {
            // Whoever gave the reference and the bounds has vouched for this input.
            notes.push(format!("a rule is probably missing, unless {answers} share one fault: they fail alike on {place}; if they are right, mend `--against` or narrow `--takes`"));
            continue;
        }
        let advice = match challenge.lists(&input) {
            true => {
                "if that case is mistaken, give the right ones with `--examples`; if it has other right answers, give a `--checker`"
            }
            false => {
                "if that input lies outside the challenge, narrow the inputs with `--takes` or a `--validator`"
            }
        };
        notes
            .push(format!("a rule is probably missing: {answers} fail alike on {place}; {advice}"));
        for index in members {
            let row = &mut examined[index].0;
            row.finding = Finding::Unclear;
            row.remarks.splice(..1, [format!("it is one of {answers} that fail alike on {place}")]);
        }
    }
    notes
}

fn compare(
    audit: &mut Audit,
    judge: &Judge,
    challenge: &Challenge,
    missing_rules: &[MissingRule],
    request: Request,
) -> Result<()> {
    let has_one_answer =
        challenge.checker.is_none() && challenge.cases.iter().all(|it| it.alternatives.is_empty());

    let members = audit.rows.iter().enumerate().filter_map(|(row, own)| {
        let judged = own.judged().filter(|_| own.finding == Finding::Holds)?;
        Some(Member {
            row,
            entry: &judged.entry,
            other_versions: &own.other_versions,
            convention: &judged.judgement.convention,
            is_function: judged.judgement.form == Some(Form::Function),
        })
    });
    let members = Vec::from_iter(members);
    if members.len() < 2 || !challenge.has_input() {
        return Ok(());
    }
    let comparison = Comparison { judge, challenge, request, members: &members, missing_rules };
    let compared = if has_one_answer { comparison.run()? } else { None };
    let Some(compared) = compared else {
        let cause = if has_one_answer {
            "no `--takes` says what the inputs are"
        } else {
            "an input may have several right answers"
        };
        audit.notes.push(format!("the answers were not held against each other, since {cause}"));
        return Ok(());
    };
    record(audit, compared);
    Ok(())
}

fn record(audit: &mut Audit, compared: Compared) {
    for (row, inputs) in compared.inputs {
        audit.rows[row].compared = inputs;
    }
    let mut limits = compared.limits;
    limits.sort_by_key(|(row, ..)| *row);
    limits.dedup_by_key(|(row, ..)| *row);
    for (row, limit, input) in limits {
        audit.rows[row].remarks.push(format!("it may run out of {limit} on {}", quoted(&input)));
    }
    for split in &compared.splits {
        let how = if split.has_majority() {
            "it differs from most other answers"
        } else {
            "the answers differ, with no majority,"
        };
        for row in split.disputed() {
            let row = &mut audit.rows[row];
            if std::mem::replace(&mut row.finding, Finding::Disputed) == Finding::Holds {
                row.remarks.insert(0, format!("{how} on {}", quoted(&split.input)));
            }
        }
    }
    audit.splits = compared.splits;
}

fn check_count(row: &mut Row) {
    let Some(count) = row.about.count.filter(|count| count.holds == Some(false)) else { return };
    let [counted, claim] = [count.counted, count.claim].map(|value| count.metric.show(value));
    let remark = format!("its source counts {counted}, and it claims {claim}");
    if row.finding == Finding::Holds {
        row.finding = Finding::Miscounted;
        row.remarks.insert(0, remark);
    } else {
        row.remarks.push(remark);
    }
}
