//! The rows of a diff, and those that two texts make.

use super::align::{self, Aligner, Step};
use crate::answer::list::{self, Flaw};
use crate::answer::{self, Comparison, TextRule};
use crate::exact;
use crate::report::grid::Grid;
use crate::text::{clip, escape, excerpt, grouped};

const CONTEXT_LINES: usize = 2;
const DIFFERENT_LINES: usize = 6;
const CONTEXT_PARTS: usize = 12;
const DIFFERENT_PARTS: usize = 24;
const SHOWN_ITEMS: usize = 24;
/// A word of more bytes than this is split, so that it can be wrapped and cut.
const PART_LENGTH: usize = 16;
/// A number stays whole up to this length, so that a tolerance can apply to it.
const NUMBER_LENGTH: usize = 32;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Diff {
    pub rows: Vec<Row>,
    /// Whether there are several lines, so that their numbers are worth showing.
    pub numbered: bool,
    /// What the rows alone do not tell.
    pub remarks: Vec<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Row {
    /// A line that both sides have, with its expected number.
    Same { number: usize, pieces: Vec<Piece> },
    /// A line of each side, to be compared. A side that lacks the line has no number.
    Pair { numbers: [Option<usize>; 2], pieces: Vec<Piece> },
    /// The start of one side, in parts between which a line may wrap.
    Whole { side: usize, parts: Vec<String> },
    /// The items of one side that the other lacks.
    Unpaired { side: usize, items: Vec<String> },
    /// The expected grid, and the other side's if that is one too.
    Grids(Vec<Grid>),
    /// Lines that were left out.
    Cut,
}

impl Row {
    pub(super) fn whole(side: usize, text: &[u8]) -> Self {
        Self::Whole { side, parts: first_parts(text.trim_ascii_end(), 2 * SHOWN_ITEMS) }
    }
}

/// A word, or the space between words, as each side has it.
#[derive(Debug, PartialEq, Eq)]
pub struct Piece {
    pub sides: [String; 2],
    pub marked: bool,
}

impl Piece {
    fn shared(text: &str) -> Self {
        Self { sides: [text.to_owned(), text.to_owned()], marked: false }
    }

    /// The piece for the cut at `at`, which has an ellipsis on each side that lost something there.
    fn cut(steps: &[Step], at: usize, sides: [&[&[u8]]; 2]) -> Self {
        let shortened = align::shortened(steps, at, sides.map(<[_]>::len));
        Self {
            sides: shortened.map(|lost| if lost { "…" } else { "" }.to_owned()), marked: false
        }
    }
}

impl Diff {
    /// What stands for a line that has no text, in the [`Row::Pair`] with these line numbers.
    pub fn blank_line(&self, numbers: &[Option<usize>; 2]) -> &'static str {
        match numbers {
            [None, _] => "(an extra blank line)",
            [_, None] => "(a blank line, which is missing)",
            _ if self.numbered => "(a blank line)",
            _ => "(nothing)",
        }
    }

    pub(super) fn of_texts(expected: &str, printed: &[u8], text_rule: TextRule) -> Self {
        let (comparison, aligner) = (text_rule.comparison, Aligner::new(text_rule));
        let texts = [&*exact::bytes(expected), printed];
        if text_rule.accepts(expected, printed) {
            return Self::unmarked(texts, "these agree".to_owned());
        }
        let words = || texts.map(|text| Vec::from_iter(answer::words(text)));
        let mut diff = match comparison {
            Comparison::Tokens | Comparison::Boolean => {
                let [left, right] = words();
                Self::of_words(texts, [&left, &right], &aligner)
            }
            Comparison::List if let Ok(printed) = str::from_utf8(printed) => {
                Self::of_lists(expected, printed)
            }
            Comparison::Unordered | Comparison::List => {
                Self::of_items(texts, &aligner.unforgiven(words()), |word| {
                    aligner.fold(word).into()
                })
            }
            Comparison::UnorderedLines | Comparison::UnorderedParagraphs => {
                let pieces = texts.map(|text| comparison.pieces(text));
                let items = pieces.each_ref().map(|all| all.iter().map(Vec::as_slice).collect());
                Self::of_items(texts, &items, |piece| aligner.fold(piece).into())
            }
            // A quine may end in one newline more than its source.
            Comparison::Quine if !expected.ends_with('\n') => {
                Self::of_lines(texts.map(without_newline), Comparison::Value, &aligner)
            }
            Comparison::Value => Self::of_lines(texts, Comparison::Lines, &aligner),
            _ => Self::of_lines(texts, comparison, &aligner),
        };
        let rule_is_evident = match comparison {
            Comparison::Lines | Comparison::Tokens | Comparison::Value => true,
            Comparison::Boolean => answer::truth(printed).is_some(),
            _ => false,
        };
        let rule = (!rule_is_evident).then(|| format!("as {}", comparison.describe()));
        let rules = Vec::from_iter(rule.into_iter().chain(text_rule.leeway_in_words()));
        if !rules.is_empty() && !printed.is_empty() {
            diff.remarks.push(format!("compared {}", rules.join(", ")));
        }
        diff
    }

    /// Two texts as values, in which all counts but one final newline.
    pub(super) fn of_text_values(expected: &str, given: &[u8], text_rule: TextRule) -> Self {
        let expected = exact::bytes(expected);
        let texts = [&*expected, given].map(without_newline);
        let mut diff = Self::of_lines(texts, Comparison::Value, &Aligner::new(text_rule));
        if !diff.rows.iter().any(|row| matches!(row, Row::Pair { .. })) {
            return Self::unmarked(texts, "these agree".to_owned());
        }
        diff.remarks.extend(text_rule.leeway_in_words().map(|words| format!("compared {words}")));
        diff
    }

    fn of_pieces(pieces: Vec<Piece>) -> Self {
        Self { rows: vec![Row::Pair { numbers: [Some(1); 2], pieces }], ..Self::default() }
    }

    /// The start of each text as it stands, where no word is at fault.
    fn unmarked(texts: [&[u8]; 2], remark: String) -> Self {
        let sides = texts.map(|text| clip(&escape(text.trim_ascii_end()), 64));
        Self { remarks: vec![remark], ..Self::of_pieces(vec![Piece { sides, marked: false }]) }
    }

    fn of_lines(texts: [&[u8]; 2], comparison: Comparison, aligner: &Aligner) -> Self {
        let [left, right] = texts.map(|text| match comparison {
            _ if text.is_empty() => vec![text],
            Comparison::Value => text.split(|&byte| byte == b'\n').collect(),
            _ if comparison.is_exact() => text.split_inclusive(|&byte| byte == b'\n').collect(),
            _ => Vec::from_iter(answer::lines(text)),
        });
        let steps = aligner.in_order([&left, &right]);
        let row = |step| match step {
            Step::Cut => Row::Cut,
            Step::Same([at, _]) => {
                let parts = first_parts(left[at], 2 * CONTEXT_PARTS);
                Row::Same {
                    number: at + 1,
                    pieces: parts.iter().map(|part| Piece::shared(part)).collect(),
                }
            }
            Step::Different(indices) => Row::Pair {
                numbers: indices.map(|index| index.map(|at| at + 1)),
                pieces: line_pieces(pick([&left, &right], indices), aligner),
            },
        };
        let steps = align::excerpt(steps, CONTEXT_LINES, DIFFERENT_LINES);
        Self {
            rows: steps.into_iter().map(row).collect(),
            numbered: left.len().max(right.len()) > 1,
            remarks: Vec::new(),
        }
    }

    fn of_words(texts: [&[u8]; 2], sides: [&[&[u8]]; 2], aligner: &Aligner) -> Self {
        let steps = align::excerpt(aligner.in_order(sides), CONTEXT_PARTS, DIFFERENT_PARTS);
        let mut pieces = Vec::new();
        for (at, &step) in steps.iter().enumerate() {
            if step == Step::Cut {
                pieces.push(Piece::cut(&steps, at, sides));
                continue;
            }
            let words = pick(sides, step.indices());
            let gaps = [0, 1].map(|side| shown_gap(texts[side], words[side]));
            if gaps != ["", ""] {
                pieces.push(Piece { sides: gaps, marked: false });
            }
            let marked = matches!(step, Step::Different(_));
            pieces.push(Piece { sides: shown_words(words), marked });
        }
        Self::of_pieces(pieces)
    }

    fn of_items(
        texts: [&[u8]; 2],
        items: &[Vec<&[u8]>; 2],
        key: impl Fn(&[u8]) -> Vec<u8>,
    ) -> Self {
        let left_over = align::unpaired([&items[0], &items[1]], key);
        let whole = [0, 1].map(|side| Row::whole(side, texts[side]));
        let faults = [0, 1].into_iter().filter(|&side| !left_over[side].is_empty());
        let faults =
            faults.map(|side| Row::Unpaired { side, items: shown_items(&left_over[side]) });
        Self { rows: whole.into_iter().chain(faults).collect(), ..Self::default() }
    }

    fn of_lists(expected: &str, printed: &str) -> Self {
        let (expected_items, list) = list::read(expected, printed);
        let items = [expected_items, list.items]
            .map(|items| Vec::from_iter(items.into_iter().map(str::as_bytes)));
        let key = |item: &[u8]| list::key(&String::from_utf8_lossy(item)).into_bytes();
        let texts = [expected, printed].map(str::as_bytes);
        let mut diff = Self::of_items(texts, &items, key);
        let is_fault = |row: &Row| matches!(row, Row::Unpaired { .. });
        match list.flaw.map(describe) {
            Some(flaw) if !diff.rows.iter().any(is_fault) => {
                diff = Self::unmarked(texts, format!("the items are right, but {flaw}"));
            }
            flaw => diff.remarks.extend(flaw),
        }
        diff
    }
}

fn without_newline(text: &[u8]) -> &[u8] {
    text.strip_suffix(b"\n").unwrap_or(text)
}

fn describe(flaw: Flaw<'_>) -> String {
    match flaw {
        Flaw::Mixed(one, other) => {
            format!("the delimiter changes from {} to {}", excerpt(one), excerpt(other))
        }
        Flaw::Stray(mark) => format!("{} separates nothing", excerpt(mark)),
        Flaw::Unbalanced => "a bracket or a quote has no partner".to_owned(),
        Flaw::RunTogether => "two items have no delimiter between them".to_owned(),
    }
}

/// What `indices` point at; nothing for a side without a counterpart.
fn pick<'a>(sides: [&[&'a [u8]]; 2], indices: [Option<usize>; 2]) -> [&'a [u8]; 2] {
    [0, 1].map(|side| indices[side].map_or(&[][..], |at| sides[side][at]))
}

/// The first items, in quotes where their ends would not show.
fn shown_items(items: &[&[u8]]) -> Vec<String> {
    let show = |&item: &&[u8]| {
        let [shown, _] = shown_words([item; 2]);
        if shown.is_empty() || shown.contains(' ') { format!("\"{shown}\"") } else { shown }
    };
    let left = items.len().saturating_sub(SHOWN_ITEMS) as u64;
    let rest = (left > 0).then(|| format!("… and {} more", grouped(left)));
    items.iter().take(SHOWN_ITEMS).map(show).chain(rest).collect()
}

/// The white space before `word`, if that is a part of `text`.
fn shown_gap(text: &[u8], word: &[u8]) -> String {
    let start = word.first().and_then(|first| text.element_offset(first));
    let before = &text[..start.unwrap_or(0)];
    first_parts(&before[before.trim_ascii_end().len()..], 1).concat()
}

/// Two words to show. Long ones are cut down to the place where they start to differ.
fn shown_words(words: [&[u8]; 2]) -> [String; 2] {
    let [left, right] = words.map(parts);
    let shared = left.iter().zip(&right).take_while(|(left, right)| left == right).count();
    let start = if left == right { 0 } else { shared.saturating_sub(1) };
    [left, right].map(|parts| {
        let end = parts.len().min(start + 3);
        let ellipsis = |cut| if cut { "…" } else { "" };
        let shown = escape(parts[start..end].concat());
        format!("{}{shown}{}", ellipsis(start > 0), ellipsis(end < parts.len()))
    })
}

/// A line as its words and the runs of white space between them.
fn parts(line: &[u8]) -> Vec<&[u8]> {
    let mut parts = Vec::new();
    for mut run in line.chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace()) {
        let is_number = run.len() <= NUMBER_LENGTH
            && str::from_utf8(run).is_ok_and(|word| word.parse::<f64>().is_ok());
        while run.len() > PART_LENGTH && !is_number {
            let starts_character = |&at: &usize| run[at] & 0xc0 != 0x80;
            let end = (1..=PART_LENGTH).rfind(starts_character).unwrap_or(PART_LENGTH);
            parts.push(&run[..end]);
            run = &run[end..];
        }
        parts.push(run);
    }
    parts
}

fn first_parts(text: &[u8], most: usize) -> Vec<String> {
    let parts = parts(&text[..text.len().min((most + 1) * NUMBER_LENGTH)]);
    parts
        .iter()
        .take(most)
        .map(escape)
        .chain((parts.len() > most).then(|| "…".to_owned()))
        .collect()
}

fn line_pieces(lines: [&[u8]; 2], aligner: &Aligner) -> Vec<Piece> {
    let [left, right] = lines.map(parts);
    let sides = [&left[..], &right];
    let steps = align::excerpt(aligner.in_order(sides), CONTEXT_PARTS, DIFFERENT_PARTS);
    let differs = |at: usize| matches!(steps.get(at), Some(Step::Different(_)));
    let piece = |(at, step): (usize, &Step)| {
        if *step == Step::Cut {
            return Piece::cut(&steps, at, sides);
        }
        let parts = pick(sides, step.indices());
        // The one space that comes with a missing or extra word is not worth marking.
        let inside = at > 0 && at + 1 < steps.len();
        let comes_along = parts.concat() == b" " && inside && (differs(at - 1) || differs(at + 1));
        let show = |side: usize| {
            // Spaces that end a line could not be seen.
            let ends_line =
                step.indices()[side].is_some_and(|index| index + 1 == sides[side].len());
            escape(parts[side]).replace(' ', if ends_line { "␣" } else { " " })
        };
        Piece { sides: [0, 1].map(show), marked: differs(at) && !comes_along }
    };
    steps.iter().enumerate().map(piece).collect()
}
