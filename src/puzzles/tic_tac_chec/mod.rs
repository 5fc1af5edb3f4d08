//! `tic-tac-chec`: can White get four pieces in a line on this move?
//!
//! The reference solver is [`rules::white_can_win`].

mod board;
#[cfg(test)]
mod census;
mod enumerate;
mod parse;
mod random;
mod rules;
mod squares;
mod suite;

use std::ops::Range;

use self::board::{Board, Piece, Side};
use self::squares::Squares;
use super::{Dialect, InvalidInput, Puzzle, Random};
use crate::drawing::{self, Drawing};
use crate::suite::Suite;

pub struct TicTacChec;

impl Puzzle for TicTacChec {
    fn name(&self) -> &'static str {
        "tic-tac-chec"
    }

    fn canonical(&self, typed: &str) -> Result<String, InvalidInput> {
        parse::board(typed).map(|board| board.to_string())
    }

    fn solve(&self, typed: &str) -> Result<String, InvalidInput> {
        parse::board(typed).map(|board| answer(&board).to_owned())
    }

    fn suite(&self, random: &mut Random) -> Suite {
        let mut cases = Suite::default();
        suite::boards(random).iter().for_each(|board| add(board, &mut cases));
        cases
    }

    fn random(&self, random: &mut Random, cases: &mut Suite) {
        add(&random::board(random), cases);
    }

    fn input_count(&self) -> Option<u64> {
        Some(enumerate::count())
    }

    fn enumerate(&self, numbers: Range<u64>, cases: &mut Suite) {
        enumerate::visit(numbers, |board| add(&board, cases));
    }

    fn smaller(&self, input: &str) -> Box<dyn Iterator<Item = String>> {
        let boards = parse::board(input).into_iter().flat_map(with_fewer_pieces);
        Box::new(boards.map(|board| board.to_string()))
    }

    fn one_line(&self, input: &str) -> String {
        input.replace(' ', ".").replace('\n', "/")
    }

    fn dialects(&self) -> &'static [Dialect] {
        &[Dialect {
            name: "unicode", meaning: "the pieces as ♖♗♘♕ and ♜♝♞♛", spell: with_symbols
        }]
    }

    fn draw(&self, input: &str, _printed: &str) -> Option<Drawing> {
        let mut rows = vec![vec![None; 4]; 4];
        for (piece, square) in parse::board(input).ok()?.pieces() {
            rows[square.row() as usize][square.column() as usize] =
                Some(drawing::Piece { letter: piece.letter(), symbol: piece.symbol() });
        }
        Some(Drawing::Squares(rows))
    }
}

fn answer(board: &Board) -> &'static str {
    if rules::white_can_win(board) { "true" } else { "false" }
}

fn add(board: &Board, cases: &mut Suite) {
    cases.push(str::from_utf8(&board.text()).expect("a board is ASCII"), answer(board));
}

/// The board without everything, a whole side, any two pieces or any one; emptiest first.
fn with_fewer_pieces(board: Board) -> impl Iterator<Item = Board> {
    let occupied = !board.empty_squares();
    let mut cuts = vec![occupied, board.held_by(Side::White), board.held_by(Side::Black)];
    for one in occupied.iter() {
        cuts.extend(occupied.iter().map(|other| Squares::from_iter([one, other])));
    }
    cuts.retain(|cut| !cut.is_empty());
    cuts.sort_unstable_by_key(|cut| (std::cmp::Reverse(cut.len()), cut.0));
    cuts.dedup();
    cuts.into_iter().map(move |cut| board.without(cut))
}

fn with_symbols(input: &str) -> String {
    input.chars().map(|letter| Piece::spelled(letter).map_or(letter, Piece::symbol)).collect()
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    const BLOCKED_QUEEN: &str = "RBK \n  q \n Q  \n    ";

    #[test]
    fn generated_cases_are_canonical_and_agree_with_solve() {
        let (mut random, mut cases) = (Random::seed_from_u64(1), Suite::default());
        (0..500).for_each(|_| TicTacChec.random(&mut random, &mut cases));
        TicTacChec.enumerate(900_000_000..900_000_500, &mut cases);
        assert_eq!(cases.len(), 1000);
        for case in cases.iter() {
            assert_eq!(TicTacChec.canonical(case.input).unwrap(), case.input);
            assert_eq!(TicTacChec.solve(case.input).unwrap(), case.expected);
        }
    }

    #[test]
    fn other_spellings_read_back_as_the_same_board() {
        let one_line = TicTacChec.one_line(BLOCKED_QUEEN);
        let unicode = (TicTacChec.dialects()[0].spell)(BLOCKED_QUEEN);
        assert_eq!(one_line, "RBK./..q./.Q../....");
        assert_eq!(unicode, "♖♗♘ \n  ♛ \n ♕  \n    ");
        for spelling in [one_line, unicode] {
            assert_eq!(TicTacChec.canonical(&spelling).unwrap(), BLOCKED_QUEEN);
        }
    }

    #[test]
    fn smaller_boards_have_fewer_pieces_and_the_emptiest_come_first() {
        let pieces = |input: String| parse::board(&input).unwrap().pieces().count();
        let sizes: Vec<_> = TicTacChec.smaller(BLOCKED_QUEEN).map(pieces).collect();
        assert_eq!(sizes, [&[0, 1][..], &[3; 10], &[4; 5]].concat());
        assert_eq!(TicTacChec.smaller(&Board::default().to_string()).count(), 0);
    }

    #[test]
    fn a_board_is_drawn_from_the_top() {
        let Some(Drawing::Squares(rows)) = TicTacChec.draw(BLOCKED_QUEEN, "true") else {
            panic!("not drawn as squares");
        };
        assert_eq!(rows[1], [None, None, Some(drawing::Piece { letter: 'q', symbol: '♛' }), None]);
        assert_eq!(rows[3], [None; 4]);
    }
}
