//! The cases that are shown with a challenge's rules.

use std::sync::Arc;

use crate::catalog::ListedCase;
use crate::challenge::{CaseReview, Challenge};
use crate::exact;
use crate::judge::Request;
use crate::stop::Stop;

const SHOWN: usize = 3;

/// A case of more bytes than this is an example only if there is no other.
const READABLE: usize = 2 << 10;

pub struct Example {
    /// The input in canonical form, which may not be as its file spells it.
    pub input: String,
    /// Every right answer that is known.
    pub outputs: Vec<String>,
}

/// The first listed cases that are not hidden, starting with those in a file called `examples`. If
/// there are none, some cases are drawn from the public seed.
pub fn examples(challenge: &Challenge, stop: Stop) -> Arc<[Example]> {
    let mut listed = Vec::from_iter(challenge.cases.iter().filter(|case| !case.hidden));
    listed.sort_by_key(|case| case.place.name.file_stem().is_none_or(|stem| stem != "examples"));
    let is_readable = |case: &&ListedCase| {
        case.input.len() + case.output.as_ref().map_or(0, String::len) <= READABLE
    };
    match listed.iter().any(is_readable) {
        true => listed.retain(is_readable),
        false => listed.truncate(1),
    }
    let example = |case: &ListedCase| {
        let output =
            case.output.clone().or_else(|| CaseReview::of(challenge, case, stop).ok()?.answer)?;
        let outputs = [output].into_iter().chain(case.alternatives.iter().cloned());
        let outputs = outputs.map(|output| exact::lossy(&output).into_owned());
        Some(Example {
            input: challenge.listed_input(case),
            outputs: outputs.take(SHOWN).collect(),
        })
    };
    if !listed.is_empty() || challenge.oracle.is_guessed() {
        return listed.into_iter().take(SHOWN).filter_map(example).collect();
    }
    let drawn = challenge.oracle.random(Request::DEFAULT_SEED, 0..SHOWN as u64, stop);
    let drawn = drawn.unwrap_or_default();
    let shown = drawn.iter().filter(|case| !challenge.hides(case.input)).take(SHOWN);
    shown
        .map(|case| Example { input: case.input.into(), outputs: vec![case.expected.into()] })
        .collect()
}
