//! Why an entry got a verdict other than a pass.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::catalog::Freedom;
use crate::language::{Channel, Form, Rejection, Unavailable};
use crate::sandbox::{Ending, size};
use crate::score::Metric;
use crate::stored::remarks::StoredCause;
use crate::text::{Position, counted, excerpt, grouped};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    /// In bytes.
    SourceTooLong {
        length: u64,
        limit: u64,
    },
    FalseClaim {
        metric: Metric,
        claim: u64,
        score: u64,
    },
    OverCap {
        metric: Metric,
        cap: u64,
        score: u64,
    },
    /// The source has this text, which that pattern forbids.
    Forbidden {
        pattern: String,
        text: String,
        position: Position,
    },
    /// The source has no match of this pattern.
    Required(String),
    /// The challenge takes only these other languages.
    Language(Vec<String>),
    /// The challenge does not take this form.
    Form(Form),
    /// The challenge does not let a program read from there.
    Channel(Channel),
    /// Why its language cannot be run here.
    Unavailable(Box<Unavailable>),
    /// The compiler did not simply refuse it.
    Compiler(Ending),
    /// A program ended so, or a function passed a limit.
    Ended(Ending),
    /// A function's process ended so.
    NoReturn(Ending),
    /// Why an input does not fit a function's parameters.
    Uncallable(String),
    /// The checker's own reason.
    Checker(String),
    WroteToStderr,
    /// It declares a freedom that the challenge does not grant.
    NotAllowed(Freedom),
    /// Under its convention, an entry that hands back its input would pass.
    FormDoesTheWork,
    /// A function printed the right answer, or gave none, where it returns the others.
    NotReturned,
    /// The answer would be right if it were read otherwise than those to the other cases.
    OtherConvention,
    /// It ended well, where it has to crash.
    NoError,
    /// It was wrong with this in its environment, and right without.
    HashSeed(String),
    /// In place of any other, where that and the counterexample may not be shown.
    HiddenCase,
    /// The same, where the failing case is not itself hidden.
    BesideHiddenCase,
    /// All its cases together took more than this many seconds.
    Overtime(u64),
    /// It gave too few terms of a sequence.
    Terms {
        given: u64,
        wanted: u64,
    },
    EmptyQuine,
    /// It could have chosen its values, if the cases had more than one answer.
    OneAnswer,
    /// On this other input it gave `value`: another for the same answer, or the same for another.
    Inconsistent {
        input: String,
        is_same_answer: bool,
        value: String,
    },
    /// Any of the others, as a contest's database gives it back.
    Stored(StoredCause),
}

impl Cause {
    /// Whether the same files could fare otherwise on a quieter machine.
    pub fn may_be_the_machine(&self) -> bool {
        match self {
            Self::Compiler(_) => true,
            Self::Ended(ending) | Self::NoReturn(ending) => ending.may_be_the_machine(),
            Self::Stored(cause) => cause.may_be_the_machine,
            _ => false,
        }
    }

    /// Whether the entry stopped short of a whole answer.
    pub fn ends_early(&self) -> bool {
        match self {
            Self::Ended(_) | Self::NoReturn(_) | Self::Uncallable(_) | Self::Terms { .. } => true,
            Self::Stored(cause) => cause.ends_early,
            _ => false,
        }
    }

    /// Whether the entry could put something of its own into the words.
    pub fn may_quote_the_entry(&self) -> bool {
        match self {
            Self::Ended(ending) => !matches!(ending, Ending::Exceeded(_)),
            Self::Forbidden { .. }
            | Self::Inconsistent { .. }
            | Self::Terms { .. }
            | Self::Compiler(_)
            | Self::NoReturn(_)
            | Self::Uncallable(_)
            | Self::Checker(_) => true,
            Self::Stored(cause) => cause.may_quote_the_entry,
            _ => false,
        }
    }

    /// An input other than the failing one that the words quote.
    pub fn quoted_input(&self) -> Option<&str> {
        match self {
            Self::Inconsistent { input, .. } => Some(input),
            Self::Stored(cause) => cause.quoted_input.as_deref(),
            _ => None,
        }
    }

    /// Whether the words are to be shown even where the counterexample may not be.
    pub fn stands_alone(&self) -> bool {
        matches!(self, Self::HashSeed(_) | Self::Stored(StoredCause { stands_alone: true, .. }))
    }

    #[cfg(feature = "server")]
    pub fn to_stored(&self) -> StoredCause {
        StoredCause {
            words: self.to_string(),
            ends_early: self.ends_early(),
            may_be_the_machine: self.may_be_the_machine(),
            may_quote_the_entry: self.may_quote_the_entry(),
            quoted_input: self.quoted_input().map(str::to_owned),
            stands_alone: self.stands_alone(),
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match *self {
            Self::SourceTooLong { length, limit } => {
                format!(
                    "the source has {} bytes, over the limit of {}",
                    grouped(length),
                    size(limit)
                )
            }
            Self::FalseClaim { metric, claim, score } => {
                format!("it claims {}, but counts {}", metric.show(claim), metric.show(score))
            }
            Self::OverCap { metric, cap, score } => {
                let (score, cap) = (metric.show(score), metric.show(cap));
                format!("it counts {score}, over the challenge's cap of {cap}")
            }
            Self::Forbidden { ref pattern, ref text, position } => {
                format!(
                    "the source has {} at {position}, and the challenge forbids `{pattern}`",
                    excerpt(text)
                )
            }
            Self::Required(ref pattern) => {
                format!("the source lacks `{pattern}`, which the challenge requires")
            }
            Self::Language(ref taken) => format!("the challenge takes only `{}`", taken.join("`, `")),
            Self::Form(Form::Function) => {
                "this is a function, and the challenge takes only full programs".into()
            }
            Self::Form(Form::Program) => {
                "this is a full program, and the challenge takes only functions".into()
            }
            Self::Channel(Channel::Args) => {
                "a program for this challenge must read standard input, not arguments".into()
            }
            Self::Channel(Channel::Stdin) => {
                "a program for this challenge must read arguments, not standard input".into()
            }
            Self::Unavailable(ref cause) => cause.to_string(),
            Self::Compiler(ending) => Rejection::describe(ending),
            Self::Ended(ending) => format!("it {ending}"),
            Self::NoReturn(ending) => format!("it {ending} before the function returned"),
            Self::Uncallable(ref cause) => format!("the function cannot be called: {cause}"),
            Self::Checker(ref said) => format!("the checker says {}", excerpt(said)),
            Self::Inconsistent { ref input, is_same_answer, ref value } => {
                let (input, value) = (excerpt(input), excerpt(value));
                match is_same_answer {
                    true => {
                        format!("the input {input} has the same answer, and there it gives {value}")
                    }
                    false => format!(
                        "the input {input} has another answer, and there too it gives {value}"
                    ),
                }
            }
            Self::Terms { given, wanted } => {
                format!("it gives {} of the {}", grouped(given), counted(wanted, "wanted term"))
            }
            Self::Stored(ref cause) => cause.words.clone(),
            Self::EmptyQuine => "the empty program is no quine".into(),
            Self::OneAnswer => "all cases have one answer, so it cannot choose its own value; \
                as an exit code, true is 0"
                .into(),
            Self::HashSeed(ref setting) => format!(
                "it is wrong with {setting}, so it depends on the order of a hash table or on chance"
            ),
            Self::HiddenCase => "it fails on a hidden case".into(),
            Self::BesideHiddenCase => "its failure cannot be shown without showing a hidden case".into(),
            Self::Overtime(seconds) => format!("its cases took more than {seconds} s in all"),
            Self::NotAllowed(freedom) => {
                format!("it {}, which needs `{freedom}` in the challenge's `allow`", freedom.in_words())
            }
            Self::FormDoesTheWork => "the way in which it is called does the challenge's work: \
                an entry that only hands back its input would pass".into(),
            Self::NotReturned => "it returns no answer here; a function has to return all its answers, or print them all".into(),
            Self::OtherConvention => "this answer would be right only in another layout; one layout holds for all cases, \
 and none may do the challenge's work".into(),
            Self::NoError => "it ended well, although it crashes for false".into(),
            Self::WroteToStderr => {
                "it wrote to standard error, which this challenge forbids".into()
            }
        })
    }
}
