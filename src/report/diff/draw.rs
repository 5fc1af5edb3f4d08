//! A diff in the terminal: each side over the other, with carets under what differs in it.

use super::texts::{Diff, Piece, Row};
use crate::report::grid::Grid;
use crate::report::style::{BAD, FAINT, GOOD, PLAIN, beside, columns, fill, hang, pad, paint};

/// The width of `expected`, to which the other fields of a report are aligned.
const SHORTEST_LABEL: usize = 8;

/// The labels of the two sides, and of the items that only one side has. No `unpaired` label may be
/// longer than both `sides`.
#[derive(Clone, Copy)]
pub struct Labels {
    pub sides: [&'static str; 2],
    pub unpaired: [&'static str; 2],
}

impl Labels {
    /// The labels for an entry's answer.
    pub fn new(sides: [&'static str; 2]) -> Self {
        Self { sides, unpaired: ["missing", "extra"] }
    }
}

/// Lines of about `width` columns, each ended by a newline.
pub fn draw(diff: &Diff, labels: Labels, width: usize) -> String {
    let numbers = diff.rows.iter().filter_map(|row| match row {
        Row::Same { number, .. } => Some(*number),
        Row::Pair { numbers, .. } => numbers[0].max(numbers[1]),
        Row::Whole { .. } | Row::Unpaired { .. } | Row::Grids(_) | Row::Cut => None,
    });
    let digits = numbers.max().filter(|_| diff.numbered).map(|last| last.to_string().len());
    let page = Page { diff, labels, digits, width };
    let rows = diff.rows.iter().map(|row| page.row(row));
    let remarks = diff.remarks.iter().map(|remark| page.line("", None, remark));
    rows.chain(remarks).collect()
}

struct Page<'d> {
    diff: &'d Diff,
    labels: Labels,
    /// The width of a line number, if they are shown.
    digits: Option<usize>,
    width: usize,
}

impl Page<'_> {
    fn row(&self, row: &Row) -> String {
        match row {
            Row::Cut => self.line("", None, "…"),
            Row::Same { number, pieces } => {
                let text = String::from_iter(pieces.iter().map(|piece| piece.sides[0].as_str()));
                self.line("", Some(*number), &text)
            }
            Row::Grids(grids) => {
                let drawn = grids.iter().enumerate().map(|(side, grid)| self.grid(side, grid));
                drawn.reduce(|left, right| beside(&left, &right, self.width)).unwrap_or_default()
            }
            Row::Pair { numbers, pieces } => self.pair(*numbers, pieces),
            Row::Unpaired { side, items } => {
                let marked = items.iter().map(|item| paint([GOOD, BAD][*side], item));
                self.line(self.labels.unpaired[*side], None, &fill(marked, " ", self.room()))
            }
            Row::Whole { side, parts } if parts.is_empty() => {
                self.line(self.labels.sides[*side], None, &paint(FAINT, "(nothing)"))
            }
            Row::Whole { side, parts } => {
                self.line(self.labels.sides[*side], None, &fill(parts, "", self.room()))
            }
        }
    }

    fn grid(&self, side: usize, Grid { lines, caption }: &Grid) -> String {
        let run = |(text, is_marked): &(String, bool)| {
            paint(if *is_marked { [GOOD, BAD][side] } else { PLAIN }, text)
        };
        let lines = lines.iter().map(|runs| String::from_iter(runs.iter().map(run)) + "\n");
        let text = format!("{}\n{}", paint(FAINT, caption), String::from_iter(lines));
        self.line(self.labels.sides[side], None, &text)
    }

    /// The columns beside the margin.
    fn room(&self) -> usize {
        self.width.saturating_sub(columns(&self.margin("", None))).max(20)
    }

    fn pair(&self, numbers: [Option<usize>; 2], pieces: &[Piece]) -> String {
        let both_have_text = has_text(pieces, 0) && has_text(pieces, 1);
        // Carets tell one part from another, so they need two sides and several parts.
        let wants_carets = both_have_text && pieces.len() > 1;
        let nothing = self.diff.blank_line(&numbers);
        let mut drawn = String::new();
        for (index, stretch) in self.wrap(pieces).into_iter().enumerate() {
            let mut carets = [0, 1].map(|side| draw_carets(stretch, side));
            if carets[0] == carets[1] {
                carets[0].clear();
            }
            for side in [0, 1].into_iter().filter(|&side| numbers[side].is_some()) {
                let text = match index {
                    _ if has_text(stretch, side) => draw_side(stretch, side),
                    0 if !has_text(pieces, side) => paint(FAINT, nothing),
                    _ => continue,
                };
                drawn += &self.line(self.labels.sides[side], numbers[side], &text);
                if wants_carets && !carets[side].is_empty() {
                    drawn += &self.line("", None, &paint(BAD, &carets[side]));
                }
            }
        }
        drawn
    }

    fn wrap<'a>(&self, mut pieces: &'a [Piece]) -> Vec<&'a [Piece]> {
        let room = self.room();
        let mut stretches = Vec::new();
        loop {
            let mut used = 0;
            let overflows = |piece: &Piece| {
                used += width_of(piece);
                used > room && piece.sides != [" ", " "]
            };
            let Some(end) = pieces.iter().position(overflows).filter(|_| pieces.len() > 1) else {
                stretches.push(pieces);
                return stretches;
            };
            let (stretch, rest) = pieces.split_at(end.max(1));
            stretches.push(stretch);
            pieces = rest;
        }
    }

    fn line(&self, label: &str, number: Option<usize>, text: &str) -> String {
        hang(&self.margin(label, number), if text.is_empty() { " " } else { text })
    }

    fn margin(&self, label: &str, number: Option<usize>) -> String {
        let [left, right] = self.labels.sides.map(columns);
        let label = pad(label, left.max(right).max(SHORTEST_LABEL) + 2);
        let number = number.map(|number| number.to_string()).unwrap_or_default();
        match self.digits {
            Some(digits) => label + &paint(FAINT, format!("{number:>digits$} |")) + " ",
            None => label,
        }
    }
}

fn has_text(pieces: &[Piece], side: usize) -> bool {
    pieces.iter().any(|piece| !piece.sides[side].is_empty())
}

fn width_of(piece: &Piece) -> usize {
    columns(&piece.sides[0]).max(columns(&piece.sides[1]))
}

fn draw_side(pieces: &[Piece], side: usize) -> String {
    let draw = |piece: &Piece| {
        let text = &piece.sides[side];
        paint(if piece.marked && !text.is_empty() { [GOOD, BAD][side] } else { PLAIN }, text)
    };
    pieces.iter().map(draw).collect()
}

fn draw_carets(pieces: &[Piece], side: usize) -> String {
    let draw =
        |piece: &Piece| if piece.marked { "^" } else { " " }.repeat(columns(&piece.sides[side]));
    pieces.iter().map(draw).collect::<String>().trim_end().to_owned()
}
