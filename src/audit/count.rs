//! Whether a source has the count that its heading states.

use crate::catalog::Entry;
use crate::language::{Counting, Source};
use crate::score::Metric;
use crate::thread::{self, Answer, Count, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CountCheck {
    pub metric: Metric,
    pub claim: u64,
    /// The source's own count, without flags.
    pub counted: u64,
    /// `None` if the two differ and the encoding or the source is in doubt.
    pub holds: Option<bool>,
}

/// The check of the heading's main count, or of another that fails. `None` if it has no count
/// that a source could show.
pub fn of_post(answer: &Answer, entry: &Entry, metric: Metric) -> Option<CountCheck> {
    let claim = &answer.heading.claim;
    let counting = Counting { flags: &[], raw: true, ..entry.counting() };
    let source = Source::new(&entry.source.bytes, Some(&entry.language), counting).ok()?;
    let check = |count: &Count| {
        let is_alone = claim.counts.len() == 1;
        let metric = match (count.unit, metric) {
            // Under X, people also call their distinct characters just that.
            (Unit::Chars, Metric::X) if count.value != source.score.chars => {
                is_alone.then_some(metric)?
            }
            // Beside a count with a unit, a bare number may be a former count.
            (Unit::Unstated, _) if !is_alone && metric != Metric::X => return None,
            (Unit::Bytes, _) => Metric::Bytes,
            (Unit::Chars, _) => Metric::Chars,
            (Unit::Unstated, _) | (Unit::Score, Metric::X) => metric,
            (Unit::Score | Unit::Other, _) => return None,
        };
        let counted = source.score.value(metric);
        let lengths = lengths(answer, entry, &source, *count, counted);
        let mut stated = claim.terms.iter().chain([&count.value]);
        let holds = stated.any(|number| lengths.contains(number));
        let is_certain = holds || !is_in_doubt(answer, entry, count.value, counted);
        Some(CountCheck { metric, claim: count.value, counted, holds: is_certain.then_some(holds) })
    };
    let main = check(&claim.main(metric)?)?;
    let mut failing = claim.counts.iter().filter_map(check).filter(|it| it.holds == Some(false));
    Some(failing.next().unwrap_or(main))
}

/// The check of what an entry's file declares as its `claim`.
pub fn of_file(entry: &Entry, metric: Metric) -> Option<CountCheck> {
    let (claim, counted) = (entry.claim?, entry.source.score.value(metric));
    Some(CountCheck { metric, claim, counted, holds: Some(claim == counted) })
}

/// Every number that the source may rightly be counted as.
fn lengths(answer: &Answer, entry: &Entry, source: &Source, count: Count, own: u64) -> Vec<u64> {
    let mut lengths = vec![own];
    let is_loose =
        count.unit == Unit::Unstated || (count.unit == Unit::Bytes && answer.names_an_encoding);
    lengths.extend(is_loose.then_some(source.score.chars));
    // A language with a code page may still be counted in UTF-8.
    lengths.extend((count.unit == Unit::Bytes).then_some(source.length));
    // The site used to count flags, with or without their dashes and spaces.
    let sets = [&entry.settings.flags, &answer.heading.flags, &answer.prose.flags];
    let length = |set: &Vec<String>| set.iter().map(|flag| flag.len() + 1).sum::<usize>();
    let flags = sets.map(length).into_iter().max().unwrap_or_default();
    lengths.extend((1..=flags as u64).map(|added| own + added));
    lengths
}

fn is_in_doubt(answer: &Answer, entry: &Entry, claim: u64, counted: u64) -> bool {
    // A language that the table lacks may have a code page, or pack its characters.
    let is_unknown = entry.language.extensions.is_empty();
    // A code page may have changed since the answer was posted.
    let source = &entry.source;
    let has_other_page = !source.outside_code_page.is_empty() && claim == source.score.chars;
    let spare = thread::bytes_from_tabs(&String::from_utf8_lossy(&source.bytes));
    let is_exact = answer.code.as_ref().is_ok_and(|code| code.is_exact);
    let may_have_tabs = !is_exact && (counted.saturating_sub(spare)..counted).contains(&claim);
    // A shebang line used to be counted as only its flags.
    let link = answer.code.as_ref().ok().and_then(|code| code.link.as_ref());
    let has_shebang = (source.bytes.starts_with(b"#!") && claim < counted)
        || link.is_some_and(|link| link.header.starts_with(b"#!") && claim > counted);
    let is_stand_in = answer.code.as_ref().is_ok_and(|code| code.is_stand_in);
    // Its link may have an escape too, where the text says that it stands for a byte.
    let has_escapes =
        answer.prose.has_unprintables && memchr::memmem::find(&source.bytes, b"\\x").is_some();
    is_unknown
        || has_escapes
        || answer.may_lack_characters()
        || is_stand_in
        || has_other_page
        || may_have_tabs
        || has_shebang
        || answer.prose.adjusts_count
}
