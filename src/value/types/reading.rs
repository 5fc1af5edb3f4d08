//! Reading a text as a value of some type, and why it may not be one.

use std::fmt;

use super::cursor::TypeCursor;
use super::definition::Type;
use super::flaw::Flaw;
use crate::value::data::Value;
use crate::value::literal::{Dialect, Malformed, Parser, SyntaxError};

/// Why and where a text is not a value of a type. `Display` gives the cause alone, since only the
/// caller knows the line and column of the offset.
#[derive(Clone, Debug, PartialEq)]
pub struct ReadError {
    /// The byte offset of the item that is at fault.
    pub offset: usize,
    pub cause: ReadCause,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ReadCause {
    Malformed(Malformed),
    Misfit(Flaw),
}

impl From<SyntaxError> for ReadError {
    fn from(error: SyntaxError) -> Self {
        Self { offset: error.offset, cause: ReadCause::Malformed(error.cause) }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.cause {
            ReadCause::Malformed(cause) => cause.fmt(formatter),
            ReadCause::Misfit(flaw) => flaw.fmt(formatter),
        }
    }
}

impl std::error::Error for ReadError {}

impl Type {
    /// Reads a case's literal, and fits it to this type.
    pub fn read(&self, text: &str) -> Result<Value, ReadError> {
        self.read_in(text, Dialect::STRICT)
    }

    /// As [`Self::read`]. A bare word is text wherever this type wants text, even if it looks like
    /// a number.
    pub fn read_in(&self, text: &str, dialect: Dialect) -> Result<Value, ReadError> {
        let wants_text = |path: &[usize], word: &str| TypeCursor::Of(self).wants_text(path, word);
        let parser = || Parser::new(text, dialect).guided(&wants_text);
        self.fit(parser().whole()?).map_err(|misfit| ReadError {
            offset: parser().find(&misfit.path.0, Parser::whole),
            cause: ReadCause::Misfit(misfit.flaw),
        })
    }
}
