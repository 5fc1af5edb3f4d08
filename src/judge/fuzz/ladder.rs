//! In which order the sizes of a guess grow.
//!
//! Numbers and lengths grow apart, because a reference that loops up to a number may take any
//! length, and one that tries every subset may take any number. Where all numbers together can grow
//! no further, those of each argument try alone, as the base of a power can and its exponent cannot.

use crate::value::Growth;

/// Long sequences have numbers of this step once, so that both are past the examples' together.
const NUMBERS_WITH_LENGTHS: usize = 3;

/// One size of input, and how it came from the one below.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rung {
    pub growth: Growth,
    below: Growth,
    direction: Direction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Direction {
    /// The sizes of the examples.
    Start,
    /// One step past them in everything.
    Everything,
    Numbers,
    NumbersOf(usize),
    Lengths,
    NumbersWithLengths,
}

impl Rung {
    pub fn start(growth: Growth) -> Self {
        Self { below: growth.clone(), growth, direction: Direction::Start }
    }

    pub fn is_start(&self) -> bool {
        self.direction == Direction::Start
    }

    /// The rungs to try after this one, given whether it `was_reached`.
    pub fn next(&self, was_reached: bool) -> Vec<Self> {
        use Direction::*;
        let arguments = self.growth.numbers.len();
        let directions = match (self.direction, was_reached) {
            (Start, _) => vec![Everything],
            (Everything, _) => vec![Numbers, Lengths],
            (Lengths, true) if self.growth.lengths == 2 => vec![Lengths, NumbersWithLengths],
            (Numbers | NumbersOf(_) | Lengths, true) => vec![self.direction],
            (Numbers, false) if arguments > 1 => (0..arguments).map(NumbersOf).collect(),
            _ => Vec::new(),
        };
        let below = if was_reached { &self.growth } else { &self.below };
        let rungs = directions.into_iter().map(|direction| Self::above(below, direction));
        rungs.filter(|rung| rung.growth.is_possible()).collect()
    }

    fn above(below: &Growth, direction: Direction) -> Self {
        let Growth { mut numbers, mut lengths } = below.clone();
        match direction {
            Direction::Everything | Direction::Numbers => {
                numbers.iter_mut().for_each(|it| *it += 1)
            }
            Direction::NumbersOf(argument) => numbers[argument] += 1,
            Direction::NumbersWithLengths => numbers.fill(NUMBERS_WITH_LENGTHS),
            Direction::Start | Direction::Lengths => {}
        }
        lengths += usize::from(matches!(direction, Direction::Everything | Direction::Lengths));
        Self { growth: Growth { numbers, lengths }, below: below.clone(), direction }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_quick_grows_although_the_rest_is_slow() {
        let start = Growth { numbers: vec![0, 0], lengths: 0 };
        let (mut waiting, mut furthest) = (vec![Rung::start(start.clone())], start);
        while let Some(rung) = waiting.pop() {
            let is_quick = rung.growth.numbers[1] <= 3 && rung.growth.lengths <= 2;
            furthest = if is_quick { furthest.max(&rung.growth) } else { furthest };
            waiting.extend(rung.next(is_quick));
        }
        assert_eq!(furthest, Growth { numbers: vec![9, 3], lengths: 2 });
    }
}
