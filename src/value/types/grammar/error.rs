//! Why a text is not a type.

use std::fmt;

use super::forms::suggestion;
use crate::text;
use crate::value::literal::{MAX_DEPTH, Malformed};
use crate::value::types::brackets::Brackets;
use crate::value::types::pattern::PatternError;

/// How many arguments may have names. Relating them takes time in the cube of their number.
pub const MOST_NAMES: usize = 50;

/// A larger power would have more digits than a literal may.
pub const MOST_POWER_BITS: u64 = 300_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypeError {
    /// The byte offset of the fault.
    pub offset: usize,
    /// The column of the fault, in characters from 1.
    pub column: usize,
    pub cause: TypeCause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TypeCause {
    Unknown(String),
    /// What was expected, and an example of the type that it belongs in.
    Expected {
        what: &'static str,
        example: &'static str,
    },
    Malformed(Malformed),
    EmptyRange,
    BadAlphabet,
    BadDepth,
    ListAsLeaf,
    OptionOfNone,
    RepeatedChoice,
    /// A word in a bound, and the names that it could have been.
    UnknownName(String, Vec<String>),
    RepeatedName(String),
    MisplacedName,
    TooManyNames,
    /// A name is used as a number where its length is meant, or the reverse.
    WrongMeasure {
        name: String,
        has_length: bool,
    },
    /// The named argument is neither a number of the right kind nor has a length.
    NoMeasure(String),
    BadSum,
    HugePower,
    AlwaysEmpty,
    /// `sorted` or `distinct` holds something else than a list or a text.
    NoSequence(&'static str),
    UnorderedItems,
    BadBrackets,
    BadPattern(PatternError),
    AmbiguousEscape,
    NoTextOfLength,
}

impl fmt::Display for TypeError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "at column {} of the type: {}", self.column, self.cause)
    }
}

impl std::error::Error for TypeError {}

impl fmt::Display for TypeCause {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown(word) => {
                write!(formatter, "`{}` is not a type; {}", text::clip(word, 40), suggestion(word))
            }
            Self::Expected { what, example } => {
                write!(formatter, "expected {what}, as in `{example}`")
            }
            Self::Malformed(cause) => cause.fmt(formatter),
            Self::EmptyRange => {
                write!(formatter, "this range is empty; the least goes first, as in `1..=9`")
            }
            Self::BadAlphabet => write!(
                formatter,
                "expected characters and rising ranges, as in \"a-z0-9 \"; a plain `-` goes last"
            ),
            Self::BadDepth => write!(
                formatter,
                "a depth starts at 0 or 1 and ends from 1 to {MAX_DEPTH}, as in `1..=4`"
            ),
            Self::ListAsLeaf => write!(
                formatter,
                "`nested` holds single values, as in `nested(int)`, and not lists"
            ),
            Self::OptionOfNone => {
                write!(formatter, "this type can be none already; leave out the `option` around it")
            }
            Self::RepeatedChoice => {
                write!(formatter, "each choice has to differ from the others, and none may be NaN")
            }
            Self::UnknownName(word, names) => {
                let word = text::clip(word, 40);
                write!(formatter, "`{word}` is no number, and names no earlier argument; ")?;
                match names.is_empty() {
                    true => write!(formatter, "`takes` names one as in `n: int, int(0..=n)`"),
                    false => text::suggest(&word, names.iter().map(String::as_str)).fmt(formatter),
                }
            }
            Self::RepeatedName(name) => write!(formatter, "an earlier argument is named `{name}`"),
            Self::TooManyNames => {
                write!(formatter, "at most {MOST_NAMES} arguments can have names")
            }
            Self::MisplacedName => write!(
                formatter,
                "only a whole argument can have a name, as in `l: list(int), int(0..len(l))`"
            ),
            Self::WrongMeasure { name, has_length: true } => {
                write!(formatter, "`{name}` is not a number; its length is `len({name})`")
            }
            Self::WrongMeasure { name, has_length: false } => {
                write!(formatter, "`{name}` is a number and has no length; write just `{name}`")
            }
            Self::NoMeasure(name) => {
                write!(
                    formatter,
                    "`{name}` is no `int` and has no length, so this bound cannot use it"
                )
            }
            Self::BadSum => write!(
                formatter,
                "a bound may add or take away numbers but use only one name, as in `len(l)-1`"
            ),
            Self::HugePower => {
                write!(
                    formatter,
                    "a power may have at most {} bits",
                    text::grouped(MOST_POWER_BITS)
                )
            }
            Self::AlwaysEmpty => {
                write!(
                    formatter,
                    "a range in this type is empty, whatever the earlier arguments are"
                )
            }
            Self::NoSequence(name) => write!(
                formatter,
                "`{name}` holds a `list` or a `text`, as in `{name}(list(int, 0..=6))`"
            ),
            Self::UnorderedItems => {
                write!(formatter, "sets, bags and maps have no order to be `sorted` by")
            }
            Self::BadBrackets => write!(
                formatter,
                "expected 1 to {} pairs of brackets with no character twice, as in \"()[]\"",
                Brackets::MOST_KINDS
            ),
            Self::BadPattern(cause) => cause.fmt(formatter),
            Self::AmbiguousEscape => {
                write!(formatter, "a pattern has no word boundaries and no backreferences")
            }
            Self::NoTextOfLength => write!(formatter, "no such text has one of these lengths"),
        }
    }
}
