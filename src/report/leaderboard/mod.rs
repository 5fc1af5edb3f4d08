//! A leaderboard in each format, and the phrases that they share. No phrase is escaped yet.

mod brief;
mod calls;
mod drawing;
mod examples;
mod failure;
pub mod filters;
mod html;
mod json;
mod language_numbers;
mod markdown;
mod prose;
mod ranking;
mod recognise;
mod source;
mod text;

pub use html::html;
pub use json::json;
pub use markdown::markdown;
pub use recognise::BOARD;
pub use text::text;
#[cfg(feature = "server")]
pub use {
    brief::RulesView, examples::ReceivedView, failure::FailureView, html::Board, html::Style,
    language_numbers::LanguageNumbers, ranking::Ranking, source::SourceView,
};

use std::path::Path;

use crate::catalog::SOLUTIONS;
use crate::drawing::Drawing;
use crate::judge::{Counterexample, Judged};
use crate::leaderboard::{Exclusion, Gap, Leaderboard, Section, Standing, Unranked, file_name};
use crate::score::Metric;
use crate::text::grouped;

/// The columns of text that is not for a terminal.
pub const FILE_WIDTH: usize = 100;

const NOTHING_RANKED: &str = "No entry is ranked yet.";

/// How many entries are ranked, such as `7 entries ranked, 2 not`.
pub fn tally(board: &Leaderboard) -> String {
    let sum = |count: fn(&Section) -> usize| board.sections.iter().map(count).sum::<usize>() as u64;
    let ranked = match sum(|section| section.ranked.len()) {
        1 => "1 entry ranked".to_owned(),
        count => format!("{} entries ranked", grouped(count)),
    };
    match sum(|section| section.unranked.len()) {
        0 => ranked,
        count => format!("{ranked}, {} not", grouped(count)),
    }
}

pub fn heading(board: &Leaderboard) -> &str {
    board.options.title.as_deref().unwrap_or("Leaderboard")
}

pub fn title(section: &Section) -> &str {
    match (&section.challenge, &section.id) {
        (Some(challenge), _) => &challenge.rules.title,
        (None, Some(id)) => id,
        (None, None) => "In no challenge's folder",
    }
}

pub fn goal(section: &Section) -> Option<&'static str> {
    section.challenge.as_ref().map(|challenge| challenge.rules.score.goal())
}

/// What the score counts, where its name does not say.
pub fn meaning_of_score(section: &Section) -> Option<&'static str> {
    let meaning = "X is the larger of two counts: how many distinct characters the source has, and \
        how often it uses the commonest.";
    (section.challenge.as_ref()?.rules.score == Metric::X).then_some(meaning)
}

/// A section's anchor. It follows from names alone, as an entry's does, so a link outlasts any
/// other change to the board.
fn section_anchor(section: &Section) -> String {
    section.id.as_ref().map_or_else(|| "strays".to_owned(), |id| format!("challenge-{id}"))
}

fn entry_anchor(path: &Path) -> String {
    format!("entry-{}", below_solutions(path))
}

fn below_solutions(path: &Path) -> String {
    path.strip_prefix(SOLUTIONS).unwrap_or(path).to_string_lossy().into_owned()
}

/// An entry's name. It includes the folder if the entry is in no challenge's folder.
fn entry_name(section: &Section, path: &Path) -> String {
    if section.id.is_some() { file_name(path) } else { below_solutions(path) }
}

/// How far a score is behind the best, such as `+12 bytes`.
pub fn gap(gap: Gap, metric: Metric) -> String {
    match (gap, metric) {
        (Gap::None, _) => "best".to_owned(),
        (Gap::Score(behind), Metric::X) => format!("+{behind} in X"),
        (Gap::Score(behind), _) => format!("+{}", metric.show(behind)),
        (Gap::TieBreak(behind), _) => format!("+{}", Metric::Chars.show(behind)),
    }
}

/// The challenge's link, if it leads to a web page and could do nothing else.
fn link(section: &Section) -> Option<&str> {
    let link = section.challenge.as_ref()?.rules.link.as_deref()?;
    let is_plain = |next: char| next.is_alphanumeric() || "-._~:/?#[]@!$&'()*+,;=%".contains(next);
    let is_web = link.starts_with("https://") || link.starts_with("http://");
    (is_web && link.chars().all(is_plain)).then_some(link)
}

/// An entry's score, such as `184 bytes` or `X = 44`.
fn score(judged: &Judged) -> String {
    judged.metric.show(judged.entry.source.score.value(judged.metric))
}

fn tie_break(judged: &Judged) -> Option<String> {
    let chars = || Metric::Chars.show(judged.entry.source.score.chars);
    (judged.metric == Metric::X).then(chars).or_else(|| judged.second_score())
}

pub fn full_score(judged: &Judged) -> String {
    score(judged) + &tie_break(judged).map(|chars| format!(", {chars}")).unwrap_or_default()
}

/// The strength of a pass, without the seed, which the board gives once.
fn evidence(Judged { judgement, .. }: &Judged) -> String {
    judgement.extent()
}

/// Why an entry has no rank, in a few words.
fn exclusion(unranked: &Unranked) -> String {
    match (&unranked.exclusion, unranked.judged()) {
        (Exclusion::Superseded(better), _) => format!("superseded by {}", file_name(better)),
        (Exclusion::Unproven, Some(judged)) => format!("not proven; passed {}", evidence(judged)),
        (Exclusion::Wrapped, _) => "passed, but with an uncounted header or footer".to_owned(),
        (_, Some(judged)) => judged.judgement.verdict.words(),
        (_, None) => "could not be judged".to_owned(),
    }
}

/// A failure's input as it is typed. A square board is put on one line, where its empty squares can
/// be seen.
fn typed(failure: &Counterexample) -> &str {
    let is_square = matches!(failure.drawing, Some(Drawing::Squares(_)));
    failure.repeat.last().filter(|_| is_square).unwrap_or(&failure.input)
}

/// An author's points in each challenge in which they have a rank, such as `hex-knight 1,000`.
fn shares(standing: &Standing) -> impl Iterator<Item = String> {
    standing.challenges.iter().map(|(id, &points)| format!("{id} {}", grouped(points)))
}

/// What the organiser chose, each as a sentence.
fn option_sentences(board: &Leaderboard) -> Vec<String> {
    let options = &board.options;
    let sentences = [
        options.starts.map(|at| format!("The contest starts on {}.", at.format("%F at %R UTC"))),
        options.language.as_ref().map(|language| format!("Only {} entries count.", language.name)),
        options
            .require_proof
            .then(|| "On a finite challenge, only proven entries rank.".to_owned()),
        options.hide_source.then(|| "Sources are hidden.".to_owned()),
    ];
    sentences.into_iter().flatten().collect()
}

/// Whether `text` could be one of the sentences of [`option_sentences`].
fn is_option_sentence(text: &str) -> bool {
    let starts =
        ["The contest starts on ", "Only ", "On a finite challenge, ", "Sources are hidden"];
    starts.iter().any(|start| text.starts_with(start)) && !text.contains('\n')
}

/// The versions and the seed that it takes to get the same board again.
fn provenance(board: &Leaderboard) -> Vec<String> {
    let seed = board.options.seed.map_or("a secret seed".to_owned(), |seed| format!("seed {seed}"));
    let judge = format!("golfcheck {}, {seed}", env!("CARGO_PKG_VERSION"));
    let toolchains = board.toolchains().into_iter().map(|(id, version)| format!("{id}: {version}"));
    let editions = Vec::from_iter(board.editions().iter().map(ToString::to_string));
    let editions = (!editions.is_empty()).then(|| format!("Rust edition {}", editions.join(", ")));
    [judge].into_iter().chain(toolchains).chain(editions).collect()
}

const RANKED_HEADS: [&str; 7] =
    ["Rank", "Author", "Language", "Score", "Points", "Evidence", "Entry"];
const UNRANKED_HEADS: [&str; 5] = ["Not ranked", "Author", "Language", "Score", "Why"];
const STANDING_HEADS: [&str; 4] = ["Rank", "Author", "Points", "From"];

fn ranked_rows(section: &Section) -> impl Iterator<Item = [String; 7]> {
    section.ranked.iter().map(|ranked| {
        let judged = &ranked.judged;
        [
            ranked.rank.to_string(),
            ranked.author.clone(),
            format!("{} ({})", judged.entry.language_label(), ordinal(ranked.language_rank)),
            full_score(judged),
            grouped(ranked.points),
            evidence(judged),
            file_name(&judged.entry.path),
        ]
    })
}

fn unranked_rows(section: &Section) -> impl Iterator<Item = [String; 5]> {
    section.unranked.iter().map(|unranked| {
        let judged = unranked.judged();
        [
            entry_name(section, unranked.outcome.path()),
            unranked.author.clone(),
            judged.map(|judged| judged.entry.language_label()).unwrap_or_default(),
            judged.map(full_score).unwrap_or_default(),
            exclusion(unranked),
        ]
    })
}

fn standing_rows(board: &Leaderboard) -> impl Iterator<Item = [String; 4]> {
    board.standings.iter().map(|standing| {
        let from = Vec::from_iter(shares(standing)).join(", ");
        [standing.rank.to_string(), standing.author.clone(), grouped(standing.points), from]
    })
}

pub fn ordinal(rank: usize) -> String {
    let suffix = match (rank % 100, rank % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{rank}{suffix}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_teens_end_in_th() {
        let ordinals = [1, 2, 3, 4, 11, 13, 22, 111].map(super::ordinal);
        assert_eq!(ordinals, ["1st", "2nd", "3rd", "4th", "11th", "13th", "22nd", "111th"]);
    }
}
