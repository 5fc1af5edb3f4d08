//! The answers in one post. Each has a heading with a count, and all up to the next such heading.

use super::code::{self, Code};
use super::heading::Heading;
use super::markup::{self, Block};
use super::outline::{self, is_variant};
use super::prose::Prose;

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
    pub prose: Prose,
}

impl Answer {
    /// Whether the page may have lost characters of the source, with no link or dump to give them.
    pub fn may_lack_characters(&self) -> bool {
        let is_whole =
            |code: &Code| code.is_exact || self.heading.claim.is_length(code.bytes.len());
        self.prose.has_unprintables && !self.code.as_ref().is_ok_and(is_whole)
    }
}

/// There is always at least one, so that every post has a row.
pub fn answers(html: &str) -> Vec<Answer> {
    let blocks = match html.len() {
        ..=LARGEST_POST => markup::blocks(html),
        _ => Err(format!("it is larger than the limit of {} KiB", LARGEST_POST >> 10)),
    };
    let blocks = match blocks {
        Ok(blocks) => outline::with_whole_headings(blocks),
        Err(cause) => {
            return vec![Answer {
                heading: Heading::default(),
                code: Err(cause),
                names_an_encoding: false,
                prose: Prose::default(),
            }];
        }
    };
    let names_an_encoding = blocks.iter().any(|block| {
        matches!(block, Block::Heading(line) | Block::Paragraph(line) if Heading::names_an_encoding(&line.text))
    });
    let starts = outline::starts(&blocks);
    let ends = starts.iter().skip(1).map(|start| start.index).chain([blocks.len()]);
    let mut answers: Vec<Answer> = Vec::new();
    for (start, end) in starts.iter().zip(ends).take(MOST_ANSWERS) {
        let own = own_blocks(&blocks[start.index..end]);
        let mut heading = start.heading.clone();
        if let Some(before) = answers.last().filter(|_| is_variant(&heading.language)) {
            let flags =
                if heading.flags.is_empty() { before.heading.flags.clone() } else { heading.flags };
            heading = Heading { language: before.heading.language.clone(), flags, ..heading };
        }
        if !start.is_withdrawn || answers.is_empty() {
            let (code, prose) = (code::choose(&own, &heading.claim), Prose::read(&heading, &own));
            answers.push(Answer { heading, code, names_an_encoding, prose });
        }
    }
    if answers.iter().any(|answer| answer.code.is_ok()) {
        answers.retain(|answer| answer.code.is_ok());
    }
    answers
}

/// The blocks of an answer, with its heading's links but without its words, which label nothing.
fn own_blocks(blocks: &[Block]) -> Vec<Block> {
    let mut own = blocks.to_vec();
    if let Some(Block::Heading(line)) = own.first_mut() {
        line.text.clear();
    }
    own
}
