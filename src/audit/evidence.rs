//! What shows that an answer is called in the way that its author meant.

use std::collections::HashSet;

use crate::catalog::Freedom;
use crate::catalog::posted;
use crate::challenge::Challenge;
use crate::judge::{Attempt, Judged, Probe, Response};
use crate::language::Form;
use crate::link::{Harness, Link};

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

/// Whether its own link hands it a known case just as the judge does, and it gives an answer of the
/// right type to every case.
pub fn is_called_as_linked(
    link: &Link,
    judged: &Judged,
    challenge: &Challenge,
    attempts: &[(&Probe, &Attempt)],
) -> bool {
    let Judged { entry, judgement, .. } = judged;
    let is_known = |typed: &str| {
        let input = challenge.oracle.respell(typed.trim_end()).ok();
        input.is_some_and(|input| {
            attempts.iter().any(|(probe, _)| probe.input.trim_end() == input.trim_end())
        })
    };
    let harness = Harness::around(link, &entry.source.bytes);
    let is_shown = match judgement.form {
        Some(Form::Function) => {
            let bound = harness.binding().map(|(name, _)| name.to_owned());
            let name = bound
                .or_else(|| posted::called_name(&entry.language, &entry.source.bytes, &harness));
            let is_plain = |chain: &Vec<&str>| {
                let typed = chain.join(", ");
                is_known(&typed) || is_known(typed.trim_matches(['"', '\'']))
            };
            // A call on any other input may show that it counts its inputs in another way.
            let calls = name.map(|name| harness.calls(&name)).unwrap_or_default();
            !calls.is_empty() && calls.iter().all(is_plain)
        }
        _ => {
            let lines = String::from_utf8_lossy(&link.input);
            let is_fed = is_known(&lines) || is_known(&lines.trim_end().replace('\n', ", "));
            harness.is_empty() && link.arguments.is_empty() && is_fed
        }
    };
    let is_plain = judgement.convention.clone().without(&["curried", "signature"]).is_plain();
    let answers = |(_, attempt): &(&Probe, &Attempt)| matches!(&attempt.response, Response::Gave(it) if !it.trim_matches('"').is_empty());
    is_shown && is_plain && attempts.iter().all(answers) && !is_relabelled(attempts)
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
