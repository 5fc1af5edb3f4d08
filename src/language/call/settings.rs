//! The values of the settings by which an entry chooses how it is built and called.

use std::fmt;

use serde::de::{Deserializer, Error as _};
use serde::{Deserialize, Serialize};

use super::signature::Signature;
use crate::value::Type;

/// Where an entry leaves its answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Answer {
    /// A program prints it. A function returns it, unless it is found to print it.
    #[default]
    Output,
    Returned,
    Printed,
    ExitCode,
    /// A function changes its first argument.
    Argument,
}

impl Answer {
    /// Why an entry of this form cannot answer so, if it cannot.
    pub fn misfit(self, form: Form) -> Option<&'static str> {
        match (self, form) {
            (Self::ExitCode, Form::Function) => {
                Some("`answer = \"exit-code\"` is for a program, and this is a function")
            }
            (Self::Argument, Form::Program) => {
                Some("`answer = \"argument\"` is for a function, and this is a program")
            }
            (Self::Returned, Form::Program) => {
                Some("`answer = \"returned\"` is for a function, and this is a program")
            }
            _ => None,
        }
    }
}

/// How an entry gives the answer to a yes-or-no question.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TruthAs {
    /// As a value that is truthy or falsy in its language.
    #[default]
    Own,
    Swapped,
    /// As any two fixed values.
    Consistent,
    ErrorForFalse,
}

/// What stands for the numbers or the texts within one value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Recoding {
    #[default]
    Value,
    /// Each integer is the list of its decimal digits.
    Digits,
    /// Each text is the list of its code points, and each character is its code point.
    CodePoints,
}

impl Recoding {
    pub const NAMES: [&str; 3] = ["value", "digits", "code-points"];
}

/// What stands between a program's arguments on standard input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Between {
    #[default]
    Newline,
    Space,
    Comma,
}

/// What an entry gives of a sequence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Yields {
    /// Given an index, that term.
    #[default]
    Nth,
    /// Given a count, that many terms.
    First,
    /// Given nothing, terms without end.
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    Program,
    Function,
}

impl fmt::Display for Form {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Program => "program",
            Self::Function => "function",
        })
    }
}

/// How a program gets its input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Channel {
    #[default]
    Stdin,
    /// Split at white space.
    Args,
}

/// The form in which an interpreted function wants one argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Argument {
    /// As the challenge has it.
    Value,
    Text,
    Int,
    /// In JavaScript, with a `BigInt` for each integer in it.
    Bigint,
    Float,
    /// Of a text, its words.
    List,
    IntList,
    TextList,
    /// With a list of characters for each text in it.
    Chars,
    Bytes,
    /// A list's items as arguments of their own. Only some languages have the forms from here on.
    Items,
    /// In C, no value of the challenge's but the length of one, or of a grid's rows.
    Length,
    Width,
    /// With a tuple for each list in it. In Haskell, all of the challenge's arguments as one.
    Tuple,
    /// A list, with a tuple for each list in it.
    TupleList,
    /// A list as a set.
    Set,
    /// Lists of one length, or texts of one length, as the rows of a matrix.
    Matrix,
    /// With 64 bits for each integer, where the source leaves the type open.
    Long,
    /// In Java, a list as a stream.
    Stream,
}

impl Argument {
    pub const NAMES: [&str; 19] = [
        "value",
        "text",
        "int",
        "bigint",
        "float",
        "list",
        "int-list",
        "text-list",
        "chars",
        "bytes",
        "items",
        "length",
        "width",
        "tuple",
        "tuple-list",
        "set",
        "matrix",
        "long",
        "stream",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Whether every language that has `arguments` has this form.
    pub fn is_common(self) -> bool {
        (self as usize) < Self::Items as usize
    }

    pub fn is_size(self) -> bool {
        matches!(self, Self::Length | Self::Width)
    }

    /// The forms in which another language's function gets what a Rust function with this signature does.
    pub fn for_signature(signature: &Signature) -> Vec<Self> {
        signature.value_types().iter().flatten().map(Self::like).collect()
    }

    /// The form that is nearest to this type, for a text that has to be converted to it.
    pub fn like(of: &Type) -> Self {
        match of {
            Type::Int(_) => Self::Int,
            Type::Float(_) => Self::Float,
            Type::List(item, _) => match &**item {
                Type::Int(_) if **item != Type::byte() => Self::IntList,
                Type::Text(..) => Self::List,
                _ => Self::Text,
            },
            _ => Self::Text,
        }
    }

    /// What it makes of a value of the plain type `given`.
    pub fn value_type(self, given: &Type) -> Type {
        let is_text = |of: &Type| matches!(of, Type::Char(_) | Type::Text(..));
        let texts_as = |item: Type| {
            given.with_leaves(&|leaf| match leaf {
                Type::Text(..) => Type::list(item.clone()),
                Type::Char(_) => item.clone(),
                _ => leaf.clone(),
            })
        };
        match (self, given) {
            (Self::Text, _) => Type::TEXT,
            (Self::Int, _) => Type::INT,
            (Self::Bigint, _) if is_text(given) => Type::INT,
            (Self::Float, _) if is_text(given) => Type::FLOAT,
            (Self::Float, _) => given.with_leaves(&|leaf| match leaf {
                Type::Int(_) => Type::FLOAT,
                _ => leaf.clone(),
            }),
            (Self::List, Type::Set(item, _) | Type::Map(item, _)) => Type::list((**item).clone()),
            (Self::List, Type::List(..) | Type::Tuple(_) | Type::Nested { .. }) => given.clone(),
            (Self::List | Self::TextList, _) => Type::list(Type::TEXT),
            (Self::IntList, _) => Type::list(Type::INT),
            (Self::Long, _) if is_text(given) => Type::INT,
            (Self::Matrix, Type::List(row, _)) if is_text(row) => texts_as(Type::CHAR),
            (Self::Chars, _) => texts_as(Type::CHAR),
            (Self::Bytes, _) => texts_as(Type::byte()),
            (Self::Items, _) if is_text(given) => Type::list(Type::TEXT),
            _ => given.clone(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Edition {
    #[serde(rename = "2015")]
    E2015 = 2015,
    #[serde(rename = "2018")]
    E2018 = 2018,
    #[serde(rename = "2021")]
    E2021 = 2021,
    #[default]
    #[serde(rename = "2024")]
    E2024 = 2024,
}

impl Edition {
    /// The newest first.
    pub const ALL: [Self; 4] = [Self::E2024, Self::E2021, Self::E2018, Self::E2015];
}

/// TOML may have it in quotes or not.
impl<'de> Deserialize<'de> for Edition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = toml::Value::deserialize(deserializer)?;
        let year =
            value.as_integer().map(|year| year.to_string()).or(value.as_str().map(str::to_owned));
        let edition = Self::ALL.into_iter().find(|edition| Some(edition.to_string()) == year);
        edition.ok_or_else(|| D::Error::custom("the editions are 2015, 2018, 2021 and 2024"))
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (*self as u16).fmt(formatter)
    }
}
