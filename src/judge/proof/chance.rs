//! An entry that draws random numbers, or reads the clock, may be right on every input and wrong in the next run.

use regex_lite::Regex;

use crate::catalog::Entry;
use crate::judge::result::judgement::{Evidence, Judgement};
use crate::judge::result::note::Note;

/// How a source gives its generator a constant seed, after which it draws the same in every run.
const SEEDING: &str = r#"(srand|seed|Random(\.new)?)[ (]*[\d"']"#;

/// A text of plain words, and Perl's and Ruby's lists of them.
const WORDS_AS_DATA: &str = r#""[\w ,]*"|'[\w ,]*'|(qw|%w)\W[\w ]*"#;

/// Lowers a proof of such an entry to a pass on as many cases.
pub fn withhold_proof(entry: &Entry, judgement: &mut Judgement) {
    let (Evidence::Proven { inputs }, Some(sign)) = (judgement.evidence, &entry.language.chance)
    else {
        return;
    };
    let source = String::from_utf8_lossy(entry.source.code());
    let source =
        Regex::new(WORDS_AS_DATA).map_or(source.clone(), |it| it.replace_all(&source, "''"));
    let has = |pattern| Regex::new(pattern).is_ok_and(|it| it.is_match(&source));
    if has(sign) && !has(SEEDING) {
        (judgement.evidence, judgement.cases_run) = (Evidence::Listed, inputs);
        judgement.notes.push(Note::Chance);
    }
}
