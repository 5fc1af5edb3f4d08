//! What a compiler said, with its places in the golfer's own source.

use serde::{Deserialize, Serialize};

use crate::text::Position;

/// One complaint. The message is the compiler's own text, and may hold anything.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub position: Option<Position>,
    pub message: String,
}

/// The most diagnostics that are kept. The first ones are those to fix.
const MOST: usize = 8;
const LONGEST_MESSAGE: usize = 600;

/// Reads a tool's complaints about the source that it knows as `name`.
///
/// A line of the form `name:line:column: message`, with or without the column, or `… at name line
/// N` or `name(line,column): message`, gets its position. If no line has a position, the first lines
/// are kept as they are.
pub fn parse(stderr: &[u8], name: &str) -> Vec<Diagnostic> {
    let text = String::from_utf8_lossy(stderr);
    let lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
    let lines = lines.filter(|line| !line.starts_with("error: aborting due to"));
    let lines = Vec::from_iter(lines.take(1000));
    let mut all = Vec::from_iter((0..lines.len()).map(|at| read_line(&whole(&lines[at..]), name)));
    let is_placed = |one: &Diagnostic| one.position.is_some() && !one.message.starts_with("note");
    if all.iter().any(is_placed) {
        all.retain(is_placed);
    }
    all.dedup();
    all.truncate(MOST);
    all
}

/// The first of `lines`, joined with the next if it is only a heading for that, as in GHC's
/// messages.
fn whole(lines: &[&str]) -> String {
    match lines {
        [heading, words, ..]
            if words.starts_with(' ')
                && heading.split(" [").next().is_some_and(|it| it.ends_with(": error:")) =>
        {
            format!("{heading} {}", words.trim_start_matches([' ', '•']))
        }
        _ => lines[0].to_owned(),
    }
}

/// The parts of `name:line:column: message`.
pub fn placed<'a>(line: &'a str, name: &str) -> Option<(Position, &'a str)> {
    let (file, rest) = line.trim_start_matches("./").split_once(':')?;
    let (number, rest) = rest.split_once(':')?;
    let (column, message) = rest.split_once(": ")?;
    let position = Position { line: number.parse().ok()?, column: column.parse().ok()? };
    (file == name).then_some((position, message))
}

fn read_line(line: &str, name: &str) -> Diagnostic {
    let leading = || placed(line, name).map(|(position, message)| (Some(position), message));
    let columnless = || {
        let (_, rest) = line.split_once(&format!("{name}:"))?;
        let (number, message) = rest.split_once(": ")?;
        Some((Some(Position { line: number.parse().ok()?, column: 1 }), message))
    };
    let bracketed = || {
        let (place, message) = line.strip_prefix(name)?.strip_prefix('(')?.split_once("): ")?;
        let (line, column) = place.split_once(',')?;
        Some((Some(Position { line: line.parse().ok()?, column: column.parse().ok()? }), message))
    };
    let trailing = || {
        let (_, rest) = line.split_once(&format!(" at {name} line "))?;
        let number = rest.split(|next: char| !next.is_ascii_digit()).next()?.parse().ok()?;
        Some((Some(Position { line: number, column: 1 }), line))
    };
    let (position, message) =
        leading().or_else(columnless).or_else(bracketed).or_else(trailing).unwrap_or((None, line));
    let cut = message.floor_char_boundary(LONGEST_MESSAGE);
    let message =
        if cut < message.len() { format!("{}…", &message[..cut]) } else { message.to_owned() };
    Diagnostic { position, message }
}
