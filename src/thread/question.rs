//! Finds a question's cases among its blocks and tables.

use std::collections::HashSet;
use std::path::Path;

use super::markup::{self, Block, Line};
use super::pattern::pattern;
use crate::import::{self, Imported, Options};
use crate::value::Arguments;

/// The most blocks that are tried.
const MOST_PIECES: usize = 128;

/// The most bytes of a line that is a title or a value, and no prose.
const SHORT_LINE: usize = 60;

/// The cases, and where they come from.
pub struct Cases {
    pub imported: Imported,
    /// The numbers of the blocks that were used, from 1.
    pub used: Vec<usize>,
    pub blocks: usize,
}

/// A block, a table, or some lines of prose with arrows.
struct Piece {
    text: String,
    /// A line such as `Input:` or `Truthy`, which stands just above and belongs to the cases.
    label: Option<String>,
    /// Whether it stands under words that announce tests or examples.
    is_announced: bool,
    /// Whether it stands under words that say that it shows no right answers.
    is_disowned: bool,
}

/// What some pieces in a row were read as.
struct Reading {
    imported: Imported,
    used: Vec<usize>,
    is_announced: bool,
}

/// The reading with the most cases, and all other announced ones of the same types.
pub fn cases(html: &str, options: &Options) -> Result<Cases, String> {
    let pieces = pieces(&markup::blocks(html)?);
    let (mut readings, refusal) = readings(&pieces, options);
    readings.sort_by_key(|it| std::cmp::Reverse((it.is_announced, it.imported.cases.len())));
    let mut readings = readings.into_iter();
    let Reading { mut imported, mut used, .. } = readings.next().ok_or_else(|| {
        let why = refusal.map(|cause| format!(" ({cause})")).unwrap_or_default();
        format!("no cases were found in it{why}")
    })?;
    let input_of = |case: &import::Case| Arguments(&case.input).to_string();
    let mut known: HashSet<String> = imported.cases.iter().map(input_of).collect();
    for other in readings.filter(|other| other.is_announced) {
        if other.imported.rules == imported.rules {
            used.extend(other.used);
            imported
                .cases
                .extend(other.imported.cases.into_iter().filter(|it| known.insert(input_of(it))));
            imported.notes.extend(other.imported.notes);
        }
    }
    used.sort_unstable();
    Ok(Cases { imported, used, blocks: pieces.len() })
}

/// Labelled pieces in a row are read together, and any other by itself. The second result is why
/// the longest announced piece that could not be read was refused.
fn readings(pieces: &[Piece], options: &Options) -> (Vec<Reading>, Option<String>) {
    let numbered = Vec::from_iter((1..).zip(pieces).filter(|(_, piece)| !piece.is_disowned));
    let (mut readings, mut refusals) = (Vec::new(), Vec::new());
    for row in numbered.chunk_by(|(_, one), (_, next)| one.label.is_some() && next.label.is_some())
    {
        let texts = row.iter().map(|(_, piece)| match &piece.label {
            Some(label) => format!("{label}:\n{}\n", piece.text),
            None => format!("{}\n", piece.text),
        });
        let text = Vec::from_iter(texts).join("\n");
        let used = Vec::from_iter(row.iter().map(|(number, _)| *number));
        let is_announced = row[0].1.is_announced || row.len() > 1;
        let name = format!("block {}", used[0]);
        let read = |text: &str| import::read_text(Path::new(&name), text, options);
        // A lone label, such as `Output:` above whole cases, may be no part of them.
        let unlabelled = |error| match row {
            [(_, piece)] if piece.label.is_some() => read(&piece.text),
            _ => Err(error),
        };
        match read(&text).or_else(unlabelled) {
            // Nearly any line can be cut in two, so a lone case needs its announcement.
            Ok(imported) if !is_announced && imported.cases.len() < 2 => {}
            Ok(mut imported) => {
                imported
                    .cases
                    .iter_mut()
                    .for_each(|case| _ = case.name.get_or_insert(name.clone()));
                readings.push(Reading { imported, used, is_announced });
            }
            Err(error) => refusals.push(((is_announced, text.len()), error.to_string())),
        }
    }
    (readings, refusals.into_iter().max().map(|(_, cause)| cause))
}

/// What says that the blocks from here on are no cases.
#[derive(Default)]
struct Disowning {
    by_line: bool,
    /// The level of the heading that says so of its whole section.
    by_section: Option<u8>,
}

impl Disowning {
    fn read(&mut self, line: &Line, label: Option<&str>) {
        match labelled(&line.text) {
            // What is invalid and falsy is a case after all.
            Some((own, _)) if !is_for_a_value(own) => *self = Self::default(),
            Some(_) => {}
            None if line.level == 0 && is_value_after(label, &line.text) => {}
            None => {
                self.by_line = disowns(&line.text);
                if line.level > 0 && self.by_section.is_none_or(|level| line.level <= level) {
                    self.by_section = self.by_line.then_some(line.level);
                }
            }
        }
    }
}

fn pieces(blocks: &[Block]) -> Vec<Piece> {
    let (mut pieces, mut label, mut is_announced) = (Vec::new(), None, false);
    let mut disowning = Disowning::default();
    for block in &with_listed_cases(blocks) {
        if let Block::Heading(line) | Block::Paragraph(line) = block {
            disowning.read(line, label.as_deref());
        }
        let text = match block {
            Block::Code(text) => text.clone(),
            Block::Table(rows) => framed(rows),
            Block::Heading(line) | Block::Paragraph(line) => match labelled(&line.text) {
                Some((own, "")) => {
                    is_announced |= announces(&line.text);
                    label = Some(own.to_owned());
                    continue;
                }
                // Under "Input" outside the examples stands a description, and no value.
                Some((own, value)) if is_announced => {
                    label = Some(own.to_owned());
                    value.to_owned()
                }
                None if is_announced
                    && matches!(block, Block::Paragraph(_))
                    && is_value_after(label.as_deref(), &line.text) =>
                {
                    line.text.clone()
                }
                _ => {
                    let ends_section = matches!(block, Block::Heading(_));
                    is_announced = announces(&line.text) || (is_announced && !ends_section);
                    label = None;
                    continue;
                }
            },
        };
        let is_disowned = disowning.by_line || disowning.by_section.is_some();
        pieces.push(Piece { text, label: label.take(), is_announced, is_disowned });
    }
    pieces.truncate(MOST_PIECES);
    pieces
}

/// A long paragraph that speaks of an example mostly goes on to work one through.
fn announces(text: &str) -> bool {
    pattern!(r"(?i)\btest(s|cases?)?\b").is_match(text)
        || (text.len() <= SHORT_LINE && pattern!(r"(?i)\b(examples?|samples?)\b").is_match(text))
}

/// Whether a line introduces wrong outputs, or inputs that need no answer. A whole sentence on
/// them is only a rule.
fn disowns(text: &str) -> bool {
    let words = pattern!(
        r"(?ix) \b(incorrect|invalid|wrong|bad|illegal|unacceptable)
            (\W*$ | \ (\w+\ )?(output|input|answer|example|result|case|solution))
        | (\bnot|n['’]t)\ (be\ )?(valid|correct|allowed|acceptable|(need|have)\ to\ (handle|support|work))
        | \bneed\ not\b | \bundefined\ behavio"
    );
    !text.ends_with('.') && text.rsplit(". ").next().is_some_and(|last| words.is_match(last))
}

fn is_for_a_value(label: &str) -> bool {
    label.to_lowercase().ends_with("put")
}

/// The label that a line is or starts with, and any value after it.
fn labelled(text: &str) -> Option<(&str, &str)> {
    let found = pattern!(
        r"(?ix) ^ (?:(?:example|sample|expected)\ )? (input|output|result) s? \ ?\d* (?::\ ?(?<value>.*))? $
        | ^ [^.]{0,50}? \b(truthy|fals[ey]+)\b [^.]{0,30} $ | ^ (true)\b [^.]{0,20} $"
    )
    .captures(text)?;
    let label = found.iter().skip(1).flatten().next()?.as_str();
    Some((label, found.name("value").map_or("", |value| value.as_str())))
}

/// Whether a paragraph below a label is a value that was quoted, and not set as a block.
fn is_value_after(label: Option<&str>, text: &str) -> bool {
    label.is_some_and(is_for_a_value) && text.len() <= SHORT_LINE && !text.ends_with(':')
}

/// Makes a block of each list whose items are such as `3` → `9`.
fn with_listed_cases(blocks: &[Block]) -> Vec<Block> {
    fn case(block: &Block) -> Option<&str> {
        let Block::Paragraph(line) = block else { return None };
        let is_case =
            !line.spans.is_empty() && pattern!(r"^.{1,200}(-+>|=+>|→) ?\S").is_match(&line.text);
        is_case.then_some(&line.text)
    }
    let rows = blocks.chunk_by(|one, next| case(one).is_some() && case(next).is_some());
    let join = |row: &[Block]| Block::Code(Vec::from_iter(row.iter().filter_map(case)).join("\n"));
    rows.map(|row| if row.len() > 1 { join(row) } else { row[0].clone() }).collect()
}

fn framed(rows: &[Vec<String>]) -> String {
    let line = |cells: &[String]| format!("| {} |", cells.join(" | "));
    let mut lines = Vec::from_iter(rows.iter().map(|cells| line(cells)));
    if let Some(names) = rows.first() {
        lines.insert(1, line(&vec!["---".to_owned(); names.len()]));
    }
    lines.join("\n")
}
