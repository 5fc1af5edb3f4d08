//! Whatever else a golfer should know of a judgement.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::convention::Convention;
use super::remedy::Remedy;
use crate::language::{Hint, NoReplay, Program, Site};
use crate::stored::remarks::StoredNote;
use crate::text::{excerpt, grouped};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Note {
    /// It would compile with this.
    Hint(Hint),
    Remedy(Remedy),
    /// These keys were found for it.
    Found(Convention),
    /// It seems to be written for a site, which has what is named.
    Idiom {
        site: Site,
        name: String,
    },
    NotReplayed(NoReplay),
    FellBack,
    /// Random inputs were drawn from these bounds, and kept these further relations.
    Guessed {
        takes: String,
        relations: Vec<String>,
        has_failed: bool,
    },
    /// No validator vouches for the input that this one was shrunk to.
    MayStray(String),

    /// The entry's own two values, each with the answer that it stands for.
    Chose {
        is_exit_code: bool,
        values: [(String, String); 2],
    },

    /// The type of the answers was worked out, and is `bool`.
    AssumedTruth,
    /// The validator refused this many inputs.
    Refused(u64),

    /// It could have been a function.
    AssumedProgram,
    /// The language with this name has no functions.
    OnlyPrograms(String),
    /// The line of standard error that names the cause, where the rest is left out.
    CrashMessage(String),
    /// It fails only after other calls.
    LaterCall,
    /// It failed, and then passed on the same calls.
    NotRepeated,
    /// It passed on the same input before.
    PassedBefore,
    /// It passed with a header or a footer.
    Wrapped,
    /// The CPU time of a pass's slowest case, which is at least half of the limit.
    NearLimit {
        slowest: Duration,
        limit: Duration,
    },
    /// It passed on every input, but draws random numbers.
    Chance,
    /// Its proof was interrupted, or lacks some checks.
    Unfinished,
    /// An earlier run had passed this many inputs.
    Resumed(u64),
    StaleClaim {
        claim: u64,
        score: u64,
    },
    /// The counterexample is remembered for the challenge with this name, or for one with no folder.
    Remembered(Option<String>),
    /// Any of the others, as a contest's database gives it back.
    Stored(StoredNote),
}

impl Note {
    /// Warns that a slower machine might not pass a program that this one did.
    pub fn near_limit(program: &Program) -> Option<Self> {
        let (slowest, limit) = (program.timing.slowest(), program.launch.limits.cpu);
        (slowest >= limit / 2).then_some(Self::NearLimit { slowest, limit })
    }

    /// Whether the words may tell something of any listed case, even a hidden one.
    pub fn may_reveal_any_case(&self) -> bool {
        match self {
            Self::Stored(note) => note.may_reveal_any_case,
            _ => matches!(self, Self::Guessed { .. } | Self::Chose { .. } | Self::NearLimit { .. }),
        }
    }

    /// Whether the words are to be shown even where the counterexample may not be.
    pub fn stands_alone(&self) -> bool {
        match self {
            Self::Stored(note) => note.stands_alone,
            _ => matches!(self, Self::LaterCall | Self::NotRepeated),
        }
    }

    /// Whether it says that the failure did not come again.
    pub fn is_not_repeated(&self) -> bool {
        matches!(self, Self::NotRepeated | Self::Stored(StoredNote { is_not_repeated: true, .. }))
    }

    #[cfg(feature = "server")]
    pub fn to_stored(&self) -> StoredNote {
        StoredNote {
            words: self.to_string(),
            may_reveal_any_case: self.may_reveal_any_case(),
            stands_alone: self.stands_alone(),
            is_not_repeated: self.is_not_repeated(),
        }
    }
}

/// A sentence without its full stop.
impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Hint(Hint { key, value }) => {
                format!("it would compile with `{key} = \"{value}\"` in its TOML, or with `--{key}`")
            }
            Self::Remedy(remedy) => remedy.to_string(),
            Self::Found(keys) => {
let signature = keys.0.get("signature").and_then(|it| it.as_str());
match (signature, keys.clone().without(&["signature"])) {
(Some(signature), rest) if rest.is_plain() => format!("it was called as `{signature}`"),
_ => format!("it was run with {keys}"), } }
            Self::Idiom { site, name } => {
                format!("{site} {name}; to run it as that site does, give `--site {site}`")
            }
            Self::NotReplayed(cause) => format!("each case runs in a fresh process, because {cause}"),
            Self::Guessed { takes, relations, has_failed } => {
                let kept = String::from_iter(relations.iter().map(|it| format!(",\nand {it}")));
                let doubt = if *has_failed { ",\nso this input may lie outside the challenge" } else { "" };
                format!("the bounds are a guess: --takes '{}'{kept}{doubt}", takes.replace('\'', r"'\''"))
            }
            Self::MayStray(first) => {
                format!("with no validator, a shrunk input may lie outside the challenge;\nit first failed on {first}")
            }
            Self::FellBack => {
                "some cases ran in fresh processes, because it does what replay cannot reproduce".into()
            }
            Self::Chose { is_exit_code, values } => {
                let [first, second] = values.each_ref().map(|(value, answer)| {
                    let value = if *is_exit_code { value.clone() } else { excerpt(value) };
                    format!("{value} for {}", excerpt(answer))
                });
                let gives = if *is_exit_code { "its exit code is" } else { "it gives" };
                format!("{gives} {first} and {second}")
            }
            Self::AssumedTruth => {
                "the reference seems to give `bool`, so only truth counts; `--gives` says otherwise".into()
            }
            Self::Refused(count) => format!("the validator refused {} more", grouped(*count)),
            Self::AssumedProgram => {
                "it was run as a program; for a function, declare `form = \"function\"`".into()
            }
            Self::OnlyPrograms(language) => format!("it was run as a program, as every {language} entry is"),
            Self::CrashMessage(line) => format!("it ended with: {line}"),
            Self::LaterCall => {
                "it is right on a first call, but a function must be right on every call".into()
            }
            Self::NotRepeated => {
                "the same calls passed when tried again, so it fails only by chance".into()
            }
            Self::PassedBefore => {
                "it got this input right in another run, so it depends on chance or on earlier calls".into()
            }
            Self::Wrapped => "it ran with an uncounted header or footer, so it cannot rank".into(),
            Self::NearLimit { slowest, limit } => {
                let [slowest, limit] = [slowest, limit].map(Duration::as_secs_f64);
                format!("its slowest case took {slowest:.2} s of CPU time, and the limit is {limit} s")
            }
            Self::Chance => "it passed on every input, but it draws random numbers or reads the clock, so that is no proof".into(),
            Self::Unfinished => "this is no proof yet; `golfcheck prove` goes on from here".into(),
Self::Resumed(count) => format!("an earlier run had passed {} of these", grouped(*count)),
            Self::StaleClaim { claim, score } => {
                format!("`claim` is {claim}; outside a watch it has to be {score}")
            }
            Self::Stored(note) => note.words.clone(),
            Self::Remembered(None) => {
                "if this input is outside the challenge, narrow the bounds with `--takes`".into()
            }
            Self::Remembered(Some(challenge)) => format!(
                "`golfcheck test --save` adds this input to the case files, for everyone;\n\
                 if it is outside the challenge, `golfcheck cases {challenge} --forget` drops it"
            ),
        })
    }
}
