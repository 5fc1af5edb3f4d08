//! Holds an entry that chooses its own value for each answer to the values that it chose first.

use std::sync::OnceLock;

use crate::judge::result::cause::Cause;
use crate::judge::result::note::Note;
use crate::suite::Case;

#[derive(Default)]
pub struct Choices {
    early: Vec<Choice>,
    /// The choice for the other truth value, if the default suite has only one of the two.
    late: OnceLock<Choice>,
}

struct Choice {
    input: String,
    expected: String,
    value: Vec<u8>,
}

impl Choice {
    fn new(case: Case, value: Vec<u8>) -> Self {
        Self { input: case.input.to_owned(), expected: case.expected.to_owned(), value }
    }

    fn shown(&self) -> String {
        let value = self.value.strip_suffix(b"\n").filter(|line| !line.is_empty());
        String::from_utf8_lossy(value.unwrap_or(&self.value)).into_owned()
    }
}

impl Choices {
    pub fn is_empty(&self) -> bool {
        self.early.is_empty()
    }

    pub fn add(&mut self, case: Case, value: Vec<u8>) {
        self.early.push(Choice::new(case, value));
    }

    /// Where all cases have one answer, any constant would be consistent, so there is no choice.
    pub fn settle(&mut self) {
        if self.early.len() < 2 {
            self.early.clear();
        }
    }

    /// Whether the value for one answer is still to be chosen, by whichever case first has it.
    pub fn is_open(&self) -> bool {
        self.early.len() == 1
    }

    /// What the entry chose, if it had a choice between two.
    pub fn note(&self, is_exit_code: bool) -> Option<Note> {
        let values = self
            .early
            .as_array()?
            .each_ref()
            .map(|choice| (choice.shown(), choice.expected.clone()));
        Some(Note::Chose { is_exit_code, values })
    }

    /// The earlier choice that `value` for this case goes against, if any.
    pub fn clash(&self, case: Case, value: &[u8]) -> Option<Cause> {
        let clashes =
            |choice: &&Choice| (choice.expected == case.expected) != (choice.value == value);
        // A case is held only to those before it, so that the later of two is the one that fails.
        let mut earlier =
            self.early.iter().take_while(|choice| choice.input != case.input || clashes(choice));
        let is_late = matches!(&self.early[..], [only] if only.expected != case.expected);
        let late = || {
            is_late
                .then(|| self.late.get_or_init(|| Choice::new(case, value.to_vec())))
                .filter(clashes)
        };
        earlier.find(clashes).or_else(late).map(|other| Cause::Inconsistent {
            input: other.input.clone(),
            is_same_answer: other.expected == case.expected,
            value: other.shown(),
        })
    }
}
