//! What the running text of a post says of how it is run and counted.

use regex_lite::Regex;

use super::heading::Heading;
use super::markup::{self, Block, Line};
use super::pattern::pattern;

/// The most flags that are taken from one answer's text.
const MOST_FLAGS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prose {
    /// The flags that it says to run the source with.
    pub flags: Vec<String>,
    /// Whether it says that the count is not just the source's length, as with a bonus.
    pub adjusts_count: bool,
    /// Whether it speaks of characters that a page cannot show.
    pub has_unprintables: bool,
    /// Whether it names a container of C++ other than a vector or a string.
    pub names_a_container: bool,
    /// Whether it says that the input or the output is in some way of its own.
    pub has_own_way: bool,
}

impl Prose {
    pub(super) fn read(heading: &Heading, blocks: &[Block]) -> Self {
        let tells_of_flags =
            pattern!(r"(?i)\b(flags?|switch(es)?|options?|run|invoked?|requires?|needs?)\b|\+ ?\d");
        let spans =
            lines(blocks).filter(|it| tells_of_flags.is_match(&it.text)).flat_map(|it| &it.spans);
        // A span may hold a whole command, such as `perl -pl file`.
        let words = spans.flat_map(|span| span.split_whitespace());
        let mut flags = Vec::new();
        for word in words.filter(|word| pattern!(r"^-[A-Za-z0]").is_match(word)).take(MOST_FLAGS) {
            if !flags.iter().any(|flag| flag == word) {
                flags.push(word.to_owned());
            }
        }
        let adjusts = pattern!(
            r"(?ix) \+\ ?\d+\ (\w+\ ){0,2}for\b | \bbonus | \bpenalt | \bincludes\ \+?\d
            | \b(count|score)\ (in|ex)cludes | \b(bytes?|chars?)\ (of\ code\ )?\+
            | \b(added|adds?|plus)\ \w+\ (bytes?|chars?|characters?)\ for\b"
        );
        let texts = || lines(blocks).map(|line| &line.text).chain([&heading.text]);
        let says = |words: &Regex| texts().any(|text| words.is_match(text));
        let unprintables = pattern!(
            r"(?i)(un|non.?)printable|hex ?dump|\bod -|control (char|code|byte)|\bliteral (\w+ )?(byte|tab|char)|\b0x[01][0-9a-f]\b"
        );
        Self {
            flags,
            adjusts_count: heading.text.contains('%') || says(adjusts),
            has_unprintables: says(unprintables),
            has_own_way: says(pattern!(
                r"(?i)unary|binary|indexed|-based|revers|instead|swap|invert"
            )),
            names_a_container: texts().any(|text| names_a_container(text)),
        }
    }
}

pub fn names_a_container(text: &str) -> bool {
    pattern!(r"std::(\w*(set|map|list|queue)|deque|stack)\b|\b(multiset|deque)\b|\b(set|map|list)<")
        .is_match(text)
}

/// Whether a question has indices or positions, which an answer may count from either base.
pub fn speaks_of_indices(question: &str, title: &str, tags: &[String]) -> bool {
    let words = pattern!(
        r"(?ix) \b( index(es|ed|ing)? | indices | positions? | (0|1|zero|one)[\ -]?(based|index\w*)
        | (count|number)\w*\ from\ (0|1|zero|one) )\b"
    );
    let blocks = markup::blocks(question).unwrap_or_default();
    let texts = lines(&blocks).map(|line| &line.text).chain(tags).map(String::as_str);
    texts.chain([title]).any(|text| words.is_match(text))
}

fn lines(blocks: &[Block]) -> impl Iterator<Item = &Line> {
    blocks.iter().filter_map(|block| match block {
        Block::Heading(line) | Block::Paragraph(line) => Some(line),
        _ => None,
    })
}
