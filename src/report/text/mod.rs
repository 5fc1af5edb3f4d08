//! The terminal report: a line for each entry, then the details, then a closing count.

pub mod board;
mod diagnostic;
mod failure;
mod layout;
mod listed;
mod observation;
mod reach;
#[cfg(test)]
mod tests;

use std::path::Path;

use anstyle::Style;

use super::score;
use super::style::{BAD, GOOD, NOTABLE, STRONG, hang, opening, pad, paint, unstyled};
use crate::judge::{Judged, Outcome};
use crate::language::Source;
use crate::language::driver;
use crate::score::Metric;
use crate::text::{escape, escape_path, grouped};
use crate::verdict::Verdict;

pub use layout::Layout;
pub use observation::observation;

const INDENT: &str = "    ";

/// How a verdict compares with the one that was expected.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Pass,
    ExpectedFailure,
    Failure,
    UnexpectedPass,
    ExpectedNotRun,
    NotRun,
    Broken,
}

impl Status {
    const ALL: [Self; 7] = [
        Self::Pass,
        Self::ExpectedFailure,
        Self::ExpectedNotRun,
        Self::Failure,
        Self::UnexpectedPass,
        Self::NotRun,
        Self::Broken,
    ];

    fn of(outcome: &Outcome) -> Self {
        let Outcome::Judged(judged) = outcome else { return Self::Broken };
        match (judged.judgement.verdict, judged.is_as_expected()) {
            (Verdict::Pass, true) => Self::Pass,
            (Verdict::Pass, false) => Self::UnexpectedPass,
            (Verdict::NotRun, true) => Self::ExpectedNotRun,
            (Verdict::NotRun, false) => Self::NotRun,
            (_, true) => Self::ExpectedFailure,
            (_, false) => Self::Failure,
        }
    }

    /// The status's colour, its tag at the start of a line, and its words in the closing count.
    fn appearance(self) -> (Style, &'static str, &'static str) {
        match self {
            Self::Pass => (GOOD, "PASS", "passed"),
            Self::ExpectedFailure => (NOTABLE, "XFAIL", "failed as expected"),
            Self::ExpectedNotRun => (NOTABLE, "SKIP", "not run as expected"),
            Self::Failure => (BAD, "FAIL", "failed"),
            Self::UnexpectedPass => (BAD, "XPASS", "passed unexpectedly"),
            Self::NotRun => (BAD, "SKIP", "not run"),
            Self::Broken => (BAD, "ERROR", "could not be judged"),
        }
    }

    fn tag(self) -> String {
        let (style, tag, _) = self.appearance();
        pad(&paint(style, tag), 6)
    }
}

/// An entry's path, escaped and without a leading `solutions/`.
pub fn name(path: &Path) -> String {
    let path = path.strip_prefix(".").unwrap_or(path);
    let inside = path.strip_prefix("solutions").ok().filter(|rest| *rest != Path::new(""));
    escape_path(inside.unwrap_or(path))
}

/// The entry's one line, without a newline.
pub fn line(outcome: &Outcome, layout: &Layout) -> String {
    let (tag, name) = (Status::of(outcome).tag(), name(outcome.path()));
    let Outcome::Judged(judged) = outcome else { return tag + &name };
    let entry = &judged.entry;
    let mut columns = vec![tag + &pad(&name, layout.name_width)];
    if !driver(&entry.language).is_assumed() || !entry.settings.flags.is_empty() {
        columns.push(escape(entry.language_label()));
    }
    let second = judged.second_score().map(|score| format!(", {score}")).unwrap_or_default();
    columns.extend([score::headline(&entry.source, judged.metric) + &second, conclusion(judged)]);
    columns.join("  ")
}

/// The verdict in words, or the strength of a pass, and whether that is what `expect` says.
pub(super) fn conclusion(judged: &Judged) -> String {
    let (judgement, expect) = (&judged.judgement, judged.entry.expect);
    match (judgement.verdict, expect) {
        (Verdict::Pass, Verdict::Pass | Verdict::NotRun) => judgement.strength(),
        (Verdict::Pass, _) => {
            format!("passed ({}), but `expect` is {expect}", judgement.strength())
        }
        (verdict, Verdict::Pass) => verdict.words(),
        (verdict, _) if verdict == expect => format!("{}, as expected", verdict.words()),
        (verdict, _) => format!("{}, but `expect` is {expect}", verdict.words()),
    }
}

/// What there is to say beyond the [`line()`]: nothing, or a blank line and then whole lines.
///
/// Among several entries the details are `headed`, and brief for one that did as expected.
pub fn details(outcome: &Outcome, layout: &Layout, headed: bool) -> String {
    let Outcome::Judged(judged) = outcome else { return String::new() };
    let layout = Layout { width: layout.width.saturating_sub(INDENT.len()), ..layout.clone() };
    let status = Status::of(outcome);
    let body = match status {
        Status::ExpectedFailure if headed => rows(judged, &layout) + &lines(caveats(judged, true)),
        _ => body(judged, &layout, headed),
    };
    match (body.is_empty(), headed) {
        (true, _) => String::new(),
        (false, false) => format!("\n{}", hang(INDENT, &body)),
        (false, true) => {
            let name = paint(STRONG, name(outcome.path()));
            format!("\n{}{name}\n{}", status.tag(), hang(INDENT, &body))
        }
    }
}

/// The details without style or indent, for a format that carries them as a message.
pub(super) fn plain_details(judged: &Judged, repeat_flags: &[String]) -> String {
    let layout = Layout { name_width: 0, width: 100, repeat_flags: repeat_flags.to_vec() };
    unstyled(&body(judged, &layout, false))
}

/// What a verdict rests on, without the notes and the command that repeats it.
pub(super) fn grounds(Judged { entry, judgement, .. }: &Judged, width: usize) -> String {
    let failure = judgement.counterexample.as_ref();
    let mut paragraphs = vec![
        lines(failure.and(judgement.reason()).map(opening)),
        diagnostic::all(entry, &judgement.diagnostics, width),
    ];
    paragraphs.extend(failure.map(|it| failure::picture(it, judgement, width)));
    paragraphs.extend(failure.map(failure::origin));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n")
}

/// Why the count differs from the file's size. Most editors end a file in a newline, so among
/// several entries the [`summary`] says that once.
fn caveats(judged: &Judged, among_several: bool) -> Vec<String> {
    let source = &judged.entry.source;
    let caveats = score::caveats(source);
    let is_usual = source.changes == [Source::FINAL_NEWLINE] && caveats.len() == 1;
    if among_several && is_usual { Vec::new() } else { caveats }
}

fn body(judged: &Judged, layout: &Layout, among_several: bool) -> String {
    let Judged { entry, metric, judgement } = judged;
    let mut remarks = Vec::from_iter(
        judgement
            .notes
            .iter()
            .map(|note| hang("note: ", &opening(note.to_string())).trim_end().to_owned()),
    );
    if judgement.passed() && !judged.is_as_expected() {
        remarks.push("this entry was expected to fail: mend the cases, or drop `expect`".into());
    }
    remarks.extend(score::most_frequent(&entry.source).filter(|_| *metric == Metric::X));
    remarks.extend(caveats(judged, among_several));

    let mut paragraphs = vec![
        rows(judged, layout),
        lines(judgement.listed.as_ref().and_then(listed::count)),
        judgement.reach.as_ref().map(reach::lines).unwrap_or_default(),
        lines(judgement.reason().map(opening)),
        diagnostic::all(entry, &judgement.diagnostics, layout.width),
    ];
    if let Some(failure) = &judgement.counterexample {
        paragraphs.extend(failure::paragraphs(&entry.file, failure, judgement, layout));
    }
    paragraphs.push(lines(remarks));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n")
}

fn rows(judged: &Judged, layout: &Layout) -> String {
    judged.judgement.listed.iter().map(|one| listed::rows(&one.rows, layout.width)).collect()
}

fn lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| line + "\n").collect()
}

/// The closing count without a newline, such as `7 entries: 5 passed, 2 failed as expected`.
pub fn summary(outcomes: &[Outcome]) -> String {
    let counts = Status::ALL.into_iter().filter_map(|status| {
        let count = outcomes.iter().filter(|outcome| Status::of(outcome) == status).count();
        let (style, _, words) = status.appearance();
        (count > 0).then(|| paint(style, format!("{} {words}", grouped(count as u64))))
    });
    let counts = Vec::from_iter(counts).join(", ");
    let trimmed = outcomes.iter().filter(|outcome| {
        matches!(outcome, Outcome::Judged(judged) if judged.entry.source.changes.contains(&Source::FINAL_NEWLINE))
    });
    let counts = match trimmed.count() {
        0 => counts,
        trimmed => format!(
            "{counts}; {} from the count of {}",
            Source::FINAL_NEWLINE,
            grouped(trimmed as u64)
        ),
    };
    match outcomes.len() {
        0 => "no entries".to_owned(),
        1 => format!("1 entry: {counts}"),
        total => format!("{} entries: {counts}", grouped(total as u64)),
    }
}
