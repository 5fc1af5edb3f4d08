//! What shows that an answer is called in the way that its author meant.

use std::collections::HashSet;

use crate::catalog::Freedom;
use crate::catalog::posted;
use crate::challenge::Challenge;
use crate::judge::{Attempt, Judged, Probe, Response};
use crate::language::Form;
use crate::link::{Harness, Link};
use crate::value::Notation;

/// Answers that an entry which is called wrongly may well give.
const LIKELY_BY_CHANCE: [&str; 9] = ["", "0", "1", "-1", "[]", "\"\"", "true", "false", "null"];

/// Whether it is right on too many cases, or on too unlikely ones, for that to be chance.
pub fn is_right_on_others(attempts: &[(&Probe, &Attempt)], judged: &Judged) -> bool {
    let right = Vec::from_iter(
        attempts.iter().filter(|(_, attempt)| attempt.is_right).map(|(probe, _)| *probe),
    );
    let answers: HashSet<_> = right.iter().map(|probe| &probe.expected).collect();
    let is_telling = |probe: &&Probe| {
        probe
            .expected
            .as_deref()
            .is_some_and(|it| !LIKELY_BY_CHANCE.contains(&it) && it != probe.input)
    };
    let all_answers: HashSet<_> = attempts.iter().map(|(probe, _)| &probe.expected).collect();
    // Among a few possible answers, none is unlikely.
    let has_telling = right.iter().any(is_telling)
        && (all_answers.len() > 3 || all_answers.len() == attempts.len());
    // Among the many conventions with a freedom, one or another is right on a few cases by chance.
    let settings = judged.judgement.convention.applied_to(&judged.entry.settings);
    let has_freedom = Freedom::used_by(&settings).next().is_some();
    match answers.len() {
        0 => false,
        _ if has_freedom && right.len() * 2 <= attempts.len() => false,
        1 => has_telling && right.len() * 3 >= attempts.len(),
        _ => has_telling || right.len() * 3 >= attempts.len() * 2,
    }
}

/// Whether its own link hands it inputs just as the judge does, and it gives an answer of the
/// right type to every case.
pub fn is_called_as_linked(
    link: &Link,
    judged: &Judged,
    challenge: &Challenge,
    attempts: &[(&Probe, &Attempt)],
) -> bool {
    let Judged { entry, judgement, .. } = judged;
    let is_input = |typed: &str| {
        !typed.trim().is_empty() && challenge.oracle.respell(typed.trim_end()).is_ok()
    };
    let harness = Harness::around(link, &entry.source.bytes);
    let is_shown = match judgement.form {
        Some(Form::Function) => {
            let bound = harness.binding().map(|(name, _)| name.to_owned());
            let name = bound
                .or_else(|| posted::called_name(&entry.language, &entry.source.bytes, &harness));
            let is_plain = |chain: &Vec<&str>| {
                let typed = chain.join(", ");
                is_input(&typed) || loops_over_cases(&typed, &harness.footer, attempts)
            };
            name.is_some_and(|name| {
                let calls = harness.calls(&name);
                !calls.is_empty() && calls.iter().all(is_plain) && harness.only_prints(&name)
            })
        }
        _ => {
            let lines = String::from_utf8_lossy(&link.input);
            let is_fed = is_input(&lines) || is_input(&lines.trim_end().replace('\n', ", "));
            harness.is_empty() && link.arguments.is_empty() && is_fed
        }
    };
    let is_plain = judgement.convention.clone().without(&["curried", "signature"]).is_plain();
    let matcher = &challenge.contract.matcher;
    let gives = matcher.gives.unbounded();
    let is_answer = |text: &str| {
        !text.trim_matches('"').is_empty()
            && (matcher.notation == Notation::Verbatim || gives.read(text).is_ok())
    };
    let answers = |(_, attempt): &(&Probe, &Attempt)| matches!(&attempt.response, Response::Gave(it) if is_answer(it));
    is_shown && is_plain && attempts.iter().all(answers) && !is_relabelled(attempts)
}

/// Whether a call's arguments are plain variables, and the footer spells out a known input for them.
fn loops_over_cases(arguments: &str, footer: &str, attempts: &[(&Probe, &Attempt)]) -> bool {
    let is_variable =
        |word: &str| word.trim_start_matches([' ', '*', '.', '$']).chars().all(char::is_alphabetic);
    let bare = |text: &str| text.replace(char::is_whitespace, "").replace('\'', "\"");
    let footer = bare(footer);
    arguments.split(',').all(is_variable)
        && attempts.iter().any(|(probe, _)| footer.contains(&bare(&probe.input)))
}

/// Whether it only has other symbols for those of the expected answers, which questions often allow.
fn is_relabelled(attempts: &[(&Probe, &Attempt)]) -> bool {
    let (mut pairs, mut symbols) = (HashSet::new(), 0);
    for (probe, attempt) in attempts {
        let (Some(expected), Response::Gave(given)) = (&probe.expected, &attempt.response) else {
            return false;
        };
        if expected.chars().count() != given.chars().count() {
            return false;
        }
        symbols += expected.chars().count();
        pairs.extend(expected.chars().zip(given.chars()));
    }
    let (ours, theirs): (HashSet<char>, HashSet<char>) = pairs.iter().copied().unzip();
    // Any few symbols can be paired, so each has to come more than once.
    ours.len() == pairs.len() && theirs.len() == pairs.len() && symbols >= 2 * pairs.len()
}
