//! The types of a challenge's arguments.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::cursor::TypeCursor;
use super::definition::Type;
use super::fit;
use super::flaw::{Flaw, Misfit};
use super::grammar::{self, TypeError};
use super::reading::{ReadCause, ReadError};
use crate::value::data::Value;
use crate::value::literal::{Dialect, Parser};

/// No input is made for types whose smallest input has more items than this.
pub const MAX_ITEMS: usize = 1_000_000;

/// One type for each argument, written with commas between. There may be none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Takes(pub Vec<Type>);

impl Takes {
    /// Reads a case's input, such as `[3, 1, 2], 1`, and fits it to these types.
    pub fn read(&self, text: &str) -> Result<Vec<Value>, ReadError> {
        self.read_in(text, Dialect::STRICT)
    }

    /// As [`Self::read`]. A bare word is text wherever a type wants text, even if it looks like a
    /// number.
    pub fn read_in(&self, text: &str, dialect: Dialect) -> Result<Vec<Value>, ReadError> {
        let wants_text = |path: &[usize], word: &str| {
            path.split_first().is_some_and(|(&index, within)| {
                self.0.get(index).is_some_and(|of| TypeCursor::Of(of).wants_text(within, word))
            })
        };
        let parser = || Parser::new(text, dialect).guided(&wants_text);
        self.fit(parser().arguments()?).map_err(|misfit| ReadError {
            offset: match misfit.flaw {
                Flaw::Arguments { wanted, found } if found < wanted => text.trim_end().len(),
                Flaw::Arguments { wanted, .. } => parser().find(&[wanted], Parser::arguments),
                _ => parser().find(&misfit.path.0, Parser::arguments),
            },
            cause: ReadCause::Misfit(misfit.flaw),
        })
    }

    /// Roughly how many items the smallest input has.
    pub fn fewest_items(&self) -> usize {
        self.0.iter().map(Type::fewest_items).fold(0, usize::saturating_add)
    }

    pub fn unbounded(&self) -> Self {
        Self(self.0.iter().map(Type::unbounded).collect())
    }

    /// As [`Type::relaxed`], for each argument.
    pub fn relaxed(&self) -> Self {
        Self(self.0.iter().map(Type::relaxed).collect())
    }

    /// These types with the reach of each dependent bound worked out again. That is due whenever a
    /// tie is added or the bounds of a named argument change.
    pub fn settled(mut self) -> Self {
        for index in 0..self.0.len() {
            self.0[index] = self.0[index].widened(&self.0[..index]);
        }
        self
    }

    /// As [`Type::fit`], for each argument. The path of a misfit starts with the index of its
    /// argument.
    pub fn fit(&self, mut input: Vec<Value>) -> Result<Vec<Value>, Misfit> {
        if input.len() != self.0.len() {
            return Err(Flaw::Arguments { wanted: self.0.len(), found: input.len() }.into());
        }
        for (index, of) in self.0.iter().enumerate() {
            let (earlier, rest) = input.split_at_mut(index);
            fit::fit_after(earlier, of, &mut rest[0]).map_err(|misfit| misfit.within(index))?;
        }
        Ok(input)
    }
}

impl fmt::Display for Takes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.iter().map(Type::to_string).collect::<Vec<_>>().join(", "))
    }
}

impl FromStr for Takes {
    type Err = TypeError;

    fn from_str(text: &str) -> Result<Self, TypeError> {
        grammar::several(text).map(Self)
    }
}

impl TryFrom<String> for Takes {
    type Error = TypeError;

    fn try_from(text: String) -> Result<Self, TypeError> {
        text.parse()
    }
}

impl From<Takes> for String {
    fn from(takes: Takes) -> Self {
        takes.to_string()
    }
}
