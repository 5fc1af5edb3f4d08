//! An entry that draws random numbers may be right on every input and wrong in the next run.

use regex_lite::Regex;

use crate::catalog::Entry;
use crate::judge::result::judgement::{Evidence, Judgement};
use crate::judge::result::note::Note;

/// How a source gives its generator a constant seed, after which it draws the same in every run.
const SEEDING: &str = r#"(srand|seed|Random(\.new)?)[ (]*[\d"']"#;

/// Lowers a proof of such an entry to a pass on as many cases.
pub fn withhold_proof(entry: &Entry, judgement: &mut Judgement) {
    let (Evidence::Proven { inputs }, Some(sign)) = (judgement.evidence, &entry.language.chance)
    else {
        return;
    };
    let source = String::from_utf8_lossy(entry.source.code());
    let has = |pattern| Regex::new(pattern).is_ok_and(|it| it.is_match(&source));
    if has(sign) && !has(SEEDING) {
        (judgement.evidence, judgement.cases_run) = (Evidence::Listed, inputs);
        judgement.notes.push(Note::Chance);
    }
}
