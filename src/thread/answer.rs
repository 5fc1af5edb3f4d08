//! The answers in one post. Each has a heading with a count, and all up to the next such heading.

use super::claim::Unit;
use super::code::{self, Code};
use super::heading::Heading;
use super::markup::{self, Block};
use super::pattern::pattern;

/// The most bytes of a post's HTML. The site takes 65,536 characters of Markdown.
const LARGEST_POST: usize = 512 << 10;

/// The most answers that are taken from one post.
const MOST_ANSWERS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub heading: Heading,
    /// The source, or why there is none.
    pub code: Result<Code, String>,
    /// Whether the post says that a character is one byte.
    pub names_an_encoding: bool,
}

/// There is always at least one, so that every post has a row.
pub fn answers(html: &str) -> Vec<Answer> {
    let blocks = match html.len() {
        ..=LARGEST_POST => markup::blocks(html),
        _ => Err(format!("it is larger than the limit of {} KiB", LARGEST_POST >> 10)),
    };
    let blocks = match blocks {
        Ok(blocks) => blocks,
        Err(cause) => {
            return vec![Answer {
                heading: Heading::default(),
                code: Err(cause),
                names_an_encoding: false,
            }];
        }
    };
    let names_an_encoding = blocks.iter().any(|block| {
        matches!(block, Block::Heading(line) | Block::Paragraph(line) if Heading::names_an_encoding(&line.text))
    });
    let starts = starts(&blocks);
    let ends = starts.iter().skip(1).map(|(start, _)| *start).chain([blocks.len()]);
    let mut answers: Vec<Answer> = Vec::new();
    for ((start, heading), end) in starts.iter().zip(ends).take(MOST_ANSWERS) {
        let own = own_blocks(&blocks[*start..end]);
        let mut heading = heading.clone();
        if let Some(before) = answers.last().filter(|_| is_variant(&heading.language)) {
            let flags =
                if heading.flags.is_empty() { before.heading.flags.clone() } else { heading.flags };
            heading = Heading { language: before.heading.language.clone(), flags, ..heading };
        }
        let answer =
            Answer { code: code::choose(&own, &heading.claim), heading, names_an_encoding };
        answers
            .extend((!is_withdrawn(&answer.heading.text) || answers.is_empty()).then_some(answer));
    }
    if answers.iter().any(|answer| answer.code.is_ok()) {
        answers.retain(|answer| answer.code.is_ok());
    }
    answers
}

/// Where each answer starts, with its heading.
fn starts(blocks: &[Block]) -> Vec<(usize, Heading)> {
    let headings = blocks.iter().enumerate().filter_map(|(index, block)| match block {
        Block::Heading(line) => Some((index, Heading::read(line))),
        _ => None,
    });
    let mut headings = Vec::from_iter(headings);
    let first = headings.first().cloned();
    // A later heading such as `Step 10` has a number, but no unit.
    let is_count =
        |index, unit| unit != Unit::Unstated || first.as_ref().is_some_and(|it| it.0 == index);
    headings.retain(|(index, it)| it.claim.counts.iter().any(|count| is_count(*index, count.unit)));
    let opening = match blocks.first() {
        Some(Block::Paragraph(line)) if line.text.len() <= 60 => Some(Heading::read(line)),
        _ => None,
    };
    let opening = opening.filter(|it| !it.claim.counts.is_empty() && !it.language.is_empty());
    match (headings.is_empty(), opening, first) {
        (false, ..) => headings,
        (true, Some(opening), _) => vec![(0, opening)],
        (true, None, first) => vec![first.unwrap_or_default()],
    }
}

/// The blocks of an answer, with its heading's links but without its words, which label nothing.
fn own_blocks(blocks: &[Block]) -> Vec<Block> {
    let mut own = blocks.to_vec();
    if let Some(Block::Heading(line)) = own.first_mut() {
        line.text.clear();
    }
    own
}

/// Whether a later heading names no language, but another version in the same one.
fn is_variant(language: &str) -> bool {
    pattern!(r"(?i)^$|^(an? |the )?(alternat|another|other|shorter|longer|faster|recursive|non|version|full|function|bonus|similar|as an? |with|using)").is_match(language)
}

/// Whether its author no longer stands by it.
fn is_withdrawn(heading: &str) -> bool {
    pattern!(r"(?i)\b(old(er)?|previous|earlier|original|former|invalid|wrong|incorrect|broken|buggy|ungolfed)\b").is_match(heading)
}
