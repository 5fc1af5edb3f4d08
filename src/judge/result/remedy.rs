//! The one change with which a failing entry would pass.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::convention::Convention;
use crate::catalog::Freedom;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Remedy {
    /// The challenge would have to grant this.
    Freedom(Freedom),
    /// The entry would have to declare these keys.
    Keys(Convention),
    /// The entry would have to declare this flag.
    Flag(String),
    /// The challenge would have to have this flag, which is a tolerance or the type of its answers.
    Rule(String),
    /// It ran into the limit that this flag sets.
    Limit(String),
    /// It tried to start a process, which no function may, and a program only if the row of
    /// this language allows it.
    Child { language: Option<String> },
    /// It seems to be written for the older version of its language that has this name. It has
    /// an extension if there is a row for it.
    OlderVersion { name: String, extension: Option<String> },
}

impl fmt::Display for Remedy {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Freedom(freedom) => format!(
                "it {};\nit passes with `--allow {freedom}`, if the challenge allows that",
                freedom.in_words()
            ),
            Self::Keys(keys) => format!("it passes with {keys} in its TOML, or as a flag"),
            Self::Flag(flag) => format!("it passes with `{flag}`: give `--flags={flag}`, or declare `flags = [\"{flag}\"]`"),
            Self::Rule(flag) => format!("if the challenge allows this answer, say so with `{flag}`"),
            Self::Limit(flag) => format!("if it is right and only needs more, `{flag}` raises that limit"),
            Self::Child { language: None } => "it seems to start another process, which the sandbox denies to a function;\n\
                write it as a program, or give `--sandbox off`".to_owned(),
            Self::Child { language: Some(language) } => format!(
                "it tried to start another process, and the sandbox denied that;\n\
                 `children = true` under `[{language}]` in a `languages.toml` allows it, as does `--sandbox off`"
            ),
            Self::OlderVersion { name, extension: None } => {
                format!("it seems to be {name}; a row in a `languages.toml` can add that")
            }
            Self::OlderVersion { name, extension: Some(extension) } => {
                format!("it seems to be {name}; give it the extension `.{extension}` to run it as that")
            }
        })
    }
}
