//! `hex-knight`: every cell that a knight reaches on Gliński's hexagonal board.
//!
//! The reference solver is [`rules::knight_moves`].

mod draw;
mod parse;
mod rules;

use std::ops::Range;

use rand::seq::IteratorRandom;

use self::rules::{Cell, knight_moves};
use super::{Dialect, InvalidInput, Puzzle, Random};
use crate::drawing::Drawing;
use crate::field::Field;
use crate::suite::Suite;

pub struct HexKnight;

impl Puzzle for HexKnight {
    fn name(&self) -> &'static str {
        "hex-knight"
    }

    fn canonical(&self, typed: &str) -> Result<String, InvalidInput> {
        parse::cell(typed).map(|cell| cell.to_string())
    }

    fn solve(&self, typed: &str) -> Result<String, InvalidInput> {
        parse::cell(typed).map(answer)
    }

    fn suite(&self, _: &mut Random) -> Suite {
        let mut cases = Suite::default();
        add(Cell::all(), &mut cases);
        cases
    }

    fn random(&self, random: &mut Random, cases: &mut Suite) {
        add(Cell::all().choose(random), cases);
    }

    fn input_count(&self) -> Option<u64> {
        Some(Cell::all().count() as u64)
    }

    fn enumerate(&self, numbers: Range<u64>, cases: &mut Suite) {
        let numbered = (0..).zip(Cell::all());
        add(numbered.filter_map(|(number, cell)| numbers.contains(&number).then_some(cell)), cases);
    }

    fn dialects(&self) -> &'static [Dialect] {
        &[
            Dialect { name: "upper", meaning: "`B6` for `b6`", spell: str::to_ascii_uppercase },
            Dialect { name: "spaced", meaning: "`b 6` for `b6`", spell: spaced },
        ]
    }

    fn fields(&self) -> &'static [Field] {
        &[Field::Char, Field::Int]
    }

    fn draw(&self, input: &str, printed: &str) -> Option<Drawing> {
        parse::cell(input).ok().map(|origin| draw::board(origin, printed))
    }
}

fn answer(from: Cell) -> String {
    knight_moves(from).map(|to| to.to_string()).collect::<Vec<_>>().join(" ")
}

fn add(cells: impl IntoIterator<Item = Cell>, cases: &mut Suite) {
    for cell in cells {
        cases.push(&cell.to_string(), &answer(cell));
    }
}

fn spaced(input: &str) -> String {
    let (file, rank) = input.split_at_checked(1).unwrap_or((input, ""));
    format!("{file} {}", rank.trim_start())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;

    use super::*;

    #[test]
    fn an_answer_is_ordered_by_file_then_rank() {
        assert_eq!(HexKnight.solve("b6").unwrap(), "a3 c4 d5 d9 e7 e8");
        assert_eq!(HexKnight.solve("c7").unwrap(), "a4 b4 d5 e6 e10 f8 f9");
        assert_eq!(HexKnight.solve("i1").unwrap(), "f2 f3 g4 h4 k3 l2");
    }

    #[test]
    fn the_suite_and_the_enumeration_are_every_cell() {
        let mut enumerated = Suite::default();
        HexKnight.enumerate(0..40, &mut enumerated);
        HexKnight.enumerate(40..u64::MAX, &mut enumerated);
        assert_eq!(enumerated, HexKnight.suite(&mut Random::seed_from_u64(1)));
        assert_eq!((enumerated.len(), HexKnight.input_count()), (91, Some(91)));
    }

    #[test]
    fn random_cases_reach_every_cell() {
        let (mut random, mut cases) = (Random::seed_from_u64(1), Suite::default());
        (0..1000).for_each(|_| HexKnight.random(&mut random, &mut cases));
        assert_eq!(cases.iter().map(|case| case.input).collect::<HashSet<_>>().len(), 91);
    }

    #[test]
    fn dialects_compose_in_either_order() {
        let [upper, spaced] = [0, 1].map(|index| HexKnight.dialects()[index].spell);
        assert_eq!((upper("f11"), spaced("f11")), ("F11".into(), "f 11".into()));
        assert_eq!(upper(&spaced("f11")), "F 11");
        assert_eq!(spaced(&upper("f11")), "F 11");
    }
}
