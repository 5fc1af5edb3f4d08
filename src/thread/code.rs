//! Tells an answer's source from its ungolfed copy, its explanation and its tests.

use super::claim::Claim;
use super::hexdump;
use super::mangling::{is_shown_as, restored, unnamed};
use super::markup::{Block, Line};
use super::pattern::pattern;
use crate::link::{self, Link};

/// The most links of one answer that are unpacked.
const MOST_LINKS: usize = 16;

/// The most places at which a source may start, and may end, in a block that also has its tests.
const MOST_CUTS: usize = 8;

const TOOK_LINK: &str = "its code block and its link differ; the link's code was judged";
const TOOK_BLOCK: &str = "its code block and its link differ; the block's code was judged";

/// The most characters of a paragraph that names the block below it.
const LONGEST_LABEL: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    pub bytes: Vec<u8>,
    /// The answer's own link: one that holds this source, perhaps among tests.
    pub link: Option<Link>,
    /// False if the bytes are from the page, which turns tabs into spaces.
    pub is_exact: bool,
    /// Whether the post calls it something else, such as an ungolfed copy, and has no other code.
    pub is_stand_in: bool,
    /// Says which was taken, if the post's block and its link hold different code.
    pub remark: Option<&'static str>,
}

impl Code {
    /// Whether it is a link's, although the post shows other code.
    pub fn is_only_linked(&self) -> bool {
        self.remark == Some(TOOK_LINK)
    }
}

/// The source among the blocks under one heading.
pub fn choose(blocks: &[Block], claim: &Claim) -> Result<Code, String> {
    let (links, refusal) = links(blocks);
    let (shown, are_stand_ins) = shown(blocks, claim, &links);
    let counts = |bytes: &[u8]| claim.could_count(bytes);
    let dumped = dumped(blocks, claim);
    let cut = shown.iter().find_map(|block| without_tests(block, claim));
    let block = shown.iter().find(|it| counts(it)).or(cut.as_ref()).or(shown.first());
    let holding = |block: &[u8]| {
        let same = links.iter().filter(|link| is_shown_as(&link.code, block));
        same.min_by_key(|link| (!counts(&link.code), link.code != block))
    };
    let own = dumped.iter().chain(block).find_map(|block| holding(block));
    let linked = |link: &Link| Code {
        bytes: link.code.clone(),
        link: Some(link.clone()),
        is_exact: true,
        is_stand_in: are_stand_ins,
        remark: None,
    };
    let is_settled = dumped.iter().chain(block).any(|it| counts(it));
    if let Some(link) = own.filter(|link| counts(&link.code) || !is_settled) {
        return Ok(linked(link));
    }
    let is_exact = dumped.is_some();
    let counted_link = links.iter().find(|link| counts(&link.code)).filter(|_| !is_settled);
    match (counted_link, dumped.or(block.cloned())) {
        (Some(link), shown) => {
            let differs = shown.is_some_and(|it| !is_shown_as(&link.code, &it));
            Ok(Code { remark: differs.then_some(TOOK_LINK), ..linked(link) })
        }
        (None, Some(bytes)) => {
            let contains = |link: &&Link| memchr::memmem::find(&link.code, &bytes).is_some();
            let link = own.or(links.iter().find(contains)).cloned();
            let remark = (link.is_none() && !links.is_empty()).then_some(TOOK_BLOCK);
            Ok(Code { bytes, link, is_exact, is_stand_in: are_stand_ins && !is_exact, remark })
        }
        (None, None) => links
            .first()
            .map(linked)
            .ok_or_else(|| refusal.unwrap_or("no code was found in it".to_owned())),
    }
}

/// The links that hold a program, and why one could not be read.
fn links(blocks: &[Block]) -> (Vec<Link>, Option<String>) {
    let addresses = blocks.iter().flat_map(|block| match block {
        Block::Heading(line) | Block::Paragraph(line) => &line.links[..],
        _ => &[],
    });
    let addresses = addresses.filter(|address| link::is_link(address)).take(MOST_LINKS);
    let (mut links, mut refusal) = (Vec::new(), None);
    for address in addresses {
        match link::decode(address) {
            Ok(link) => links.extend((!link.code.is_empty()).then_some(link)),
            Err(error) => refusal = Some(error.cause),
        }
    }
    (links, refusal)
}

/// The blocks that may be the source, in order, each as it was most likely written; and whether
/// all of them are labelled as something else.
fn shown(blocks: &[Block], claim: &Claim, links: &[Link]) -> (Vec<Vec<u8>>, bool) {
    let is_other = pattern!(
        r"(?ix) un-?golf | de-?golf | less\ golf | explanation | explained | readab | commented | expanded
        | how\ it\ works | ^how\b | formatted | indented | whitespace | usage | example | output | \btests?\b"
    );
    let is_former = pattern!(
        r"(?i)\b(old(er)?|previous|earlier|original|former|fail(s|ed)|broken|invalid)\b|(not|n['’]t) work"
    );
    let (mut codes, mut label) = (Vec::new(), "");
    for block in blocks {
        match block {
            Block::Paragraph(line) if line.spans == [line.text.as_str()] => {
                codes.push((label, &line.text))
            }
            // A short source may open a sentence.
            Block::Paragraph(Line { text, spans, .. })
                if let Some(span) = spans.first()
                    && codes.is_empty()
                    && text.starts_with(span)
                    && claim.could_count(span.as_bytes()) =>
            {
                codes.push((label, span))
            }
            Block::Heading(line) | Block::Paragraph(line) => label = &line.text,
            Block::Code(_) if !codes.is_empty() && is_former.is_match(label) => {}
            Block::Code(code) if hexdump::with_offsets(code).is_none() => codes.push((label, code)),
            _ => {}
        }
    }
    let codes = codes.into_iter().map(|(label, code)| {
        // A link with the very same bytes shows that the page has changed nothing.
        let is_exact = links.iter().any(|link| link.code == code.as_bytes());
        let code = if is_exact {
            unnamed(code, claim).unwrap_or(code).into()
        } else {
            restored(code, claim)
        };
        (label.len() <= LONGEST_LABEL && is_other.is_match(label), code)
    });
    let (others, likely): (Vec<_>, Vec<_>) = codes.partition(|(is_other, _)| *is_other);
    // A label may speak of an example and still stand above the source.
    let first_counts = others.first().is_some_and(|(_, code)| claim.could_count(code));
    let are_stand_ins = likely.is_empty() && !others.is_empty();
    let others = others.into_iter().take(usize::from(first_counts || likely.is_empty()));
    (likely.into_iter().chain(others).map(|(_, code)| code).collect(), are_stand_ins)
}

/// The run of lines that has the stated count, in a block that also names and tests it. Only a
/// line such as `f=`, an empty line or a comment sets it off, so that no miscounted program is cut.
fn without_tests(block: &[u8], claim: &Claim) -> Option<Vec<u8>> {
    let block = str::from_utf8(block).ok()?;
    let names = pattern!(r"(?m)^(?:let |const |var )?\w+ ?= *\\?\n+").find_iter(block);
    let starts = [0].into_iter().chain(names.map(|name| name.end()));
    starts.take(MOST_CUTS).find_map(|start| {
        let rest = &block[start..];
        let gap = match start {
            0 => pattern!(r";?\n(?: *\n|// |# |;?console\.log)"),
            _ => pattern!(r";?\n"),
        };
        // A final semicolon may be the source's, or may only part it from the tests.
        let ends = gap.find_iter(rest).take(MOST_CUTS).flat_map(|it| [it.start(), it.start() + 1]);
        let runs = ends.chain([rest.len()]).map(|end| rest[..end].trim_end_matches('\n'));
        let mut runs = runs.map(|run| restored(run, claim));
        runs.find(|run| claim.counts.iter().any(|count| count.value == run.len() as u64))
    })
}

/// The bytes of a hexdump, if it is one of the source.
fn dumped(blocks: &[Block], claim: &Claim) -> Option<Vec<u8>> {
    let is_hex = |block: &Block| matches!(block, Block::Heading(line) | Block::Paragraph(line) if pattern!(r"(?i)\bhex|\bxxd").is_match(&line.text));
    let codes = blocks
        .iter()
        .filter_map(|block| if let Block::Code(code) = block { Some(code) } else { None });
    // The file that was dumped may end in a newline that is no part of the source.
    let trimmed = |mut bytes: Vec<u8>| {
        let is_counted = claim.is_length(bytes.len());
        bytes.pop_if(|last| *last == b'\n' && !is_counted);
        bytes
    };
    let has_its_length = |bytes: &Vec<u8>| claim.is_length(bytes.len());
    codes.enumerate().find_map(|(index, code)| {
        let unmarked =
            || hexdump::plain(code).filter(|_| code.contains(' ') || blocks.iter().any(is_hex));
        let marked = hexdump::with_offsets(code)
            .map(trimmed)
            .filter(|bytes| index == 0 || has_its_length(bytes));
        marked.or_else(|| unmarked().map(trimmed).filter(has_its_length))
    })
}
