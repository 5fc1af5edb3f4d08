//! Where each answer in a post starts. Not every line that looks like a heading starts one.

use super::claim::Unit;
use super::heading::Heading;
use super::markup::{BOLD, Block, Line};
use super::pattern::pattern;

/// The most bytes of a paragraph that stands in the place of a heading.
const SHORT_LINE: usize = 60;

#[derive(Default)]
pub struct Start {
    /// The place of its heading among the blocks.
    pub index: usize,
    pub heading: Heading,
    /// Whether its author no longer stands by it.
    pub is_withdrawn: bool,
}

/// Makes one heading of a language and a count that stand in two lines.
pub fn with_whole_headings(blocks: Vec<Block>) -> Vec<Block> {
    let is_only_a_count = |line: &Line| {
        pattern!(r"(?i)^\(?\d[\d\s+=]*(bytes?|chars?|characters?)\W*$").is_match(&line.text)
    };
    let mut whole = Vec::new();
    for block in blocks {
        match (whole.last_mut(), block) {
            (Some(Block::Heading(above)), Block::Heading(line) | Block::Paragraph(line))
                if is_only_a_count(&line) && Heading::read(above).claim.counts.is_empty() =>
            {
                above.text = format!("{}, {}", above.text.trim_end_matches([',', ':']), line.text);
                above.links.extend(line.links);
            }
            (_, block) => whole.push(block),
        }
    }
    whole
}

/// There is always at least one.
pub fn starts(blocks: &[Block]) -> Vec<Start> {
    let (mut starts, mut first, mut has_code) = (Vec::new(), None, false);
    // The level of the heading that opened a section of former versions.
    let mut history = None;
    for (index, block) in blocks.iter().enumerate() {
        let Block::Heading(line) = block else {
            has_code |= holds_code(block);
            continue;
        };
        let heading = Heading::read(line);
        let is_first = first.is_none();
        if is_remark(&heading) && !(is_first && line.level < BOLD) {
            continue;
        }
        history = history.filter(|&level| {
            line.level > level || (line.level == level && is_variant(&heading.language))
        });
        if introduces_former_versions(&line.text) {
            history = history.or(Some(line.level));
        }
        first.get_or_insert_with(|| Start { index, heading: heading.clone(), is_withdrawn: false });
        // A later heading such as `Step 10` has a number, but no unit.
        let has_count = heading.claim.counts.iter().any(|it| is_first || it.unit != Unit::Unstated);
        if has_count && (line.level < BOLD || has_code || starts.is_empty()) {
            let is_introduced = matches!(
                blocks[..index].last(),
                Some(Block::Heading(above) | Block::Paragraph(above)) if introduces_former_versions(&above.text)
            );
            let is_withdrawn = history.is_some() || is_introduced || is_disowned(&heading.text);
            starts.push(Start { index, heading, is_withdrawn });
            has_code = false;
        }
    }
    if starts.is_empty() {
        starts.push(plain_opening(blocks).or(first).unwrap_or_default());
    }
    starts
}

/// A first paragraph that has a language and a count.
fn plain_opening(blocks: &[Block]) -> Option<Start> {
    let Block::Paragraph(line) = blocks.first()? else { return None };
    let heading = Heading::read(line);
    let is_whole = !heading.claim.counts.is_empty() && !heading.language.is_empty();
    (is_whole && line.text.len() <= SHORT_LINE).then(|| Start { heading, ..Start::default() })
}

fn holds_code(block: &Block) -> bool {
    match block {
        Block::Code(_) => true,
        Block::Paragraph(line) => line.spans == [line.text.as_str()],
        _ => false,
    }
}

/// Whether it gives credit, tells of an edit or opens an explanation, whatever number it has.
fn is_remark(heading: &Heading) -> bool {
    let words = pattern!(
        r"(?ix) \b(edit|update|note|saved?|saving|shaved|thanks?|credits?|explanation|explained
        | breakdown | comments | commented | how\ it\ works)\b | ^(golfed|off|less|down|now)\b"
    );
    pattern!(r"^\(?[-−–+] ?\d").is_match(&heading.text) || words.is_match(&heading.language)
}

/// Whether a later heading names no language, but another version in the same one.
pub fn is_variant(language: &str) -> bool {
    pattern!(r"(?i)^$|^(an? |the )?(alternat|another|other|shorter|longer|faster|recursive|non|version|full|function|bonus|similar|as an? |with|using)").is_match(language)
}

fn introduces_former_versions(text: &str) -> bool {
    pattern!(
        r"(?ix) ^\W* (?:(?:here|below|these|this|is|are|was|my|the|an?|some|for\ \w+)\S*\ ){0,4}
        (?: (?:old(?:er)?|previous|earlier|original|former)\ (?:\S+\ ){0,2}?
            (?:version|answer|solution|attempt|approach|code|revision|submission|post)
          | history\W*$ )"
    )
    .is_match(text)
}

fn is_disowned(heading: &str) -> bool {
    pattern!(
        r"(?ix) \b( old(er)? | previous | earlier | original | former | invalid | wrong | incorrect
        | broken | buggy | ungolfed | fails | (not|n['’]?t|non)[\ -]work(ing)? )\b | n['’]?t\ work"
    )
    .is_match(heading)
}
