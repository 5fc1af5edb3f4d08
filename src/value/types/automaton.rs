//! Texts that are spelled a character at a time. `matches` and `balanced` are both counted, drawn
//! and mended through this one view.

use super::bounds::Size;

/// How far from a wanted length one that has a text is looked for. A pattern whose lengths do not
/// repeat within so many is refused.
pub const WIDEST_GAP: usize = 4000;

/// Some consecutive characters, and the state that each of them leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub first: char,
    pub last: char,
    pub target: usize,
}

impl Move {
    /// How many characters there are. A move never spans the surrogates.
    pub fn width(self) -> u32 {
        u32::from(self.last) - u32::from(self.first) + 1
    }

    /// The character at `index`, which is below the width.
    pub fn nth(self, index: u32) -> char {
        char::from_u32(u32::from(self.first) + index).unwrap_or(self.first)
    }

    pub fn contains(self, character: char) -> bool {
        (self.first..=self.last).contains(&character)
    }
}

/// A deterministic automaton that starts in state 0. Each of its texts has exactly one path.
pub trait Automaton {
    /// How many states the texts of up to `longest` characters pass through.
    fn state_count(&self, longest: usize) -> usize;

    /// Replaces `moves` with those from `state`. Stored proofs depend on their order.
    fn moves(&self, state: usize, moves: &mut Vec<Move>);

    /// Whether a text can end after exactly `remaining` more characters from `state`.
    fn can_end(&self, state: usize, remaining: usize) -> bool;

    /// The text that the characters of a whole path stand for.
    fn text(&self, path: String) -> String {
        path
    }

    /// The reverse of [`Self::text`], for any text.
    fn path(&self, text: &str) -> Vec<char> {
        text.chars().collect()
    }
}

impl dyn Automaton + '_ {
    /// The length within `size` that has a text and is nearest `wanted`, or the shorter of two.
    pub fn length_near(&self, wanted: usize, size: Size) -> Option<usize> {
        let wanted = size.nearest(wanted);
        (0..=WIDEST_GAP)
            .map(|gap| [wanted.checked_sub(gap), Some(wanted + gap)])
            .map(|both| both.map(|length| length.filter(|&length| size.contains(length))))
            .take_while(|both| *both != [None, None])
            .flatten()
            .flatten()
            .find(|&length| self.can_end(0, length))
    }

    /// A text within `size` that follows `wanted` wherever it can. A character that cannot come
    /// next is skipped while there are some to spare, and is otherwise replaced.
    pub fn nearest(&self, wanted: &str, size: Size) -> Option<String> {
        let mut wanted = self.path(wanted).into_iter();
        self.spell(self.length_near(wanted.len(), size)?, |moves, remaining| {
            while let Some(character) = wanted.next() {
                if moves.iter().any(|step| step.contains(character)) {
                    return Some(character);
                } else if wanted.len() <= remaining {
                    break;
                }
            }
            Some(moves.first()?.first)
        })
    }

    /// Spells a text of exactly `length` characters. At each step, `choose` is given the moves that
    /// can still end in time and how many characters follow, and picks a character of one of them.
    pub fn spell(
        &self,
        length: usize,
        mut choose: impl FnMut(&[Move], usize) -> Option<char>,
    ) -> Option<String> {
        if !self.can_end(0, length) {
            return None;
        }
        let (mut path, mut state, mut moves) = (String::with_capacity(length), 0, Vec::new());
        for remaining in (0..length).rev() {
            self.moves(state, &mut moves);
            moves.retain(|step| self.can_end(step.target, remaining));
            let character = choose(&moves, remaining)?;
            state = moves.iter().find(|step| step.contains(character))?.target;
            path.push(character);
        }
        Some(self.text(path))
    }
}
