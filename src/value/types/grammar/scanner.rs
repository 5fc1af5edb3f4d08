//! The smallest pieces of a type: punctuation, words and literals.

use super::error::{TypeCause, TypeError};
use crate::value::data::Value;
use crate::value::literal::{self, Dialect, Malformed};

pub type Parsed<T> = Result<T, TypeError>;

pub struct Scanner<'a> {
    text: &'a str,
    at: usize,
    /// An example of the type that is being read, for error messages.
    pub example: &'static str,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, example: &'static str) -> Self {
        Self { text, at: 0, example }
    }

    /// Moves past white space, and gives what is left.
    pub fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    pub fn offset(&mut self) -> usize {
        self.rest();
        self.at
    }

    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token);
        self.at += if found { token.len() } else { 0 };
        found
    }

    /// The word that comes next, of letters, digits and the `extra` characters, and what follows
    /// it. The word is empty unless it starts with a letter.
    pub fn peek_word(&mut self, extra: &str) -> (&'a str, &'a str) {
        let rest = self.rest();
        let is_part = |next: char| next.is_alphanumeric() || extra.contains(next);
        let after = rest.trim_start_matches(is_part);
        match rest.starts_with(char::is_alphabetic) {
            true => (&rest[..rest.len() - after.len()], after.trim_start()),
            false => ("", rest),
        }
    }

    pub fn error(&self, offset: usize, cause: TypeCause) -> TypeError {
        TypeError { offset, column: self.text[..offset].chars().count() + 1, cause }
    }

    pub fn expected(&self, what: &'static str) -> TypeError {
        self.expected_at(self.at, what)
    }

    pub fn expected_at(&self, offset: usize, what: &'static str) -> TypeError {
        self.error(offset, TypeCause::Expected { what, example: self.example })
    }

    pub fn literal(&mut self, what: &'static str) -> Parsed<Value> {
        match literal::parse_start(self.rest(), Dialect::STRICT) {
            Ok((value, length)) => {
                self.at += length;
                Ok(value)
            }
            Err(error) => Err(match error.cause {
                Malformed::NoValue | Malformed::BareWord | Malformed::BadNumber => {
                    self.expected(what)
                }
                cause => self.error(self.at + error.offset, TypeCause::Malformed(cause)),
            }),
        }
    }

    /// A literal that `convert` accepts.
    pub fn literal_as<T>(
        &mut self,
        what: &'static str,
        convert: impl Fn(Value) -> Option<T>,
    ) -> Parsed<T> {
        let start = self.offset();
        convert(self.literal(what)?).ok_or_else(|| self.expected_at(start, what))
    }

    /// A text in quotes, as `make` reads it.
    pub fn quoted<T>(
        &mut self,
        what: &'static str,
        make: impl Fn(&str) -> Result<T, TypeCause>,
    ) -> Parsed<T> {
        let start = self.offset();
        let spelling = self.literal_as(what, |value| value.as_text().map(str::to_owned))?;
        make(&spelling).map_err(|cause| self.error(start, cause))
    }

    /// Refuses `\b` and `\1` in the quoted pattern that comes next. A text would take them for
    /// control characters, which their writer never means.
    pub fn refuse_ambiguous_escapes(&mut self) -> Parsed<()> {
        let (rest, start) = (self.rest(), self.at);
        let length = literal::parse_start(rest, Dialect::STRICT).map_or(0, |(_, length)| length);
        let mut characters = rest[..length].char_indices();
        while let Some((index, character)) = characters.next() {
            if character == '\\' && matches!(characters.next(), Some((_, 'b' | '1'..='9'))) {
                return Err(self.error(start + index, TypeCause::AmbiguousEscape));
            }
        }
        Ok(())
    }
}
