//! What the judge found out about one entry.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::cause::Cause;
use super::convention::Convention;
use super::note::Note;
use super::reach::Reach;
use crate::answer::Matcher;
use crate::drawing::Drawing;
use crate::language::{Answer, Diagnostic, Form, Invocation, Signature};
use crate::stored::caveats::Caveats;
use crate::text::{counted, grouped};
use crate::value::Takes;
use crate::verdict::Verdict;

/// A verdict with its grounds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub verdict: Verdict,
    /// In suite order, up to and including a failing one.
    pub cases_run: u64,
    pub evidence: Evidence,
    /// Whether it met only as many cases as there was time for.
    pub is_cut_by_time: bool,
    pub cause: Option<Cause>,
    pub counterexample: Option<Counterexample>,
    /// Present where that was asked for, and all of them were run.
    pub listed: Option<Listed>,
    /// Present for a pass of random inputs under `fuzz`.
    pub reach: Option<Reach>,
    pub diagnostics: Vec<Diagnostic>,
    pub notes: Vec<Note>,
    pub form: Option<Form>,
    /// How a function was called, in full.
    pub invocation: Option<Invocation>,
    pub convention: Convention,
    /// The compiler or interpreter, as it states its version.
    pub toolchain: Option<String>,
}

/// How strong a pass is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Evidence {
    /// The case files alone.
    Listed,
    /// Generated cases as well. A slow starter ran only the first of `available`.
    Seeded { seed: u64, available: u64 },
    /// The same, from a seed that is not told.
    Secret { available: u64 },
    /// One part of the inputs, numbered from 1.
    Shard { index: u64, count: u64 },
    /// Part of a proof of so many inputs: one that was interrupted, or one that an earlier release
    /// made with these caveats.
    Unfinished { inputs: u64, caveats: Caveats },
    /// Every valid input, through every check.
    Proven { inputs: u64 },
}

/// An input on which the entry fails in a fresh process.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counterexample {
    /// In canonical form, as are `earlier`, the calls that must come first.
    pub input: String,
    pub earlier: Vec<String>,
    /// The case's answer, as a case file would have it.
    pub answer: String,
    /// What `printed` is held against: that, or the nearest of several, or an entry's source.
    pub expected: String,
    pub printed: Vec<u8>,
    /// Whether a function returned it.
    pub is_returned: bool,
    /// Whether `printed` is only the start of a very long output.
    pub cut: bool,
    /// The start and the end of what it wrote to standard error.
    pub stderr: Vec<u8>,
    /// The rule by which the two were held to differ; with a checker, the rule for the diff.
    pub matcher: Matcher,
    pub origin: Origin,
    pub drawing: Option<Drawing>,
    /// The inputs to give `golfcheck run`, as they are best typed.
    pub repeat: Vec<String>,
    /// The place of the listed case that has the input, as `run --case` takes it.
    pub case: Option<String>,
    pub presentation: Presentation,
    /// The calls as they were met, where shrinking may have taken them outside the challenge.
    pub unshrunk: Option<Vec<String>>,
}

impl Counterexample {
    /// The calls that every right entry passes, and so that others can be held to.
    pub fn valid_calls(&self) -> Vec<String> {
        let calls = || self.earlier.iter().chain([&self.input]).cloned().collect();
        self.unshrunk.clone().unwrap_or_else(calls)
    }
}

/// What a report has to know of how an entry gets its input and gives its answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Presentation {
    pub takes: Option<Takes>,
    /// In a sequence, the number that the entry gets, where that is not the case's index.
    pub own_index: Option<String>,
    pub answer: Answer,
}

/// How the listed cases fared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listed {
    pub total: u64,
    pub failed: u64,
    /// One for each, if they were asked for.
    pub rows: Vec<Row>,
}

/// Each text is cut to what a row can show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub origin: String,
    pub input: String,
    pub expected: String,
    pub printed: String,
    pub verdict: Verdict,
}

/// Where an input comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    /// With its file, line and name.
    Listed(String),
    Generated {
        seed: u64,
    },
    Fuzzed {
        seed: u64,
    },
    /// Numbered from 1.
    Enumerated {
        number: u64,
        inputs: u64,
    },
    /// It was enumerated, among inputs that a validator narrows.
    Narrowed,
    /// It was given to `golfcheck run`.
    Typed,
    Shrunk(Box<Origin>),
    /// With an account of how it was found.
    Remembered(String),
    /// It was drawn from a seed that is not told.
    Secret,
    /// An entry of the same contest failed on it.
    Shared,
}

impl Judgement {
    /// One with no grounds as yet.
    pub fn new(verdict: Verdict) -> Self {
        Self {
            verdict,
            cases_run: 0,
            evidence: Evidence::Listed,
            is_cut_by_time: false,
            cause: None,
            counterexample: None,
            listed: None,
            reach: None,
            diagnostics: Vec::new(),
            notes: Vec::new(),
            form: None,
            invocation: None,
            convention: Convention::default(),
            toolchain: None,
        }
    }

    /// A verdict that needed no case.
    pub fn because(verdict: Verdict, cause: Cause) -> Self {
        Self { cause: Some(cause), ..Self::new(verdict) }
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Pass
    }

    pub fn is_proven(&self) -> bool {
        self.passed() && matches!(self.evidence, Evidence::Proven { .. })
    }

    /// Whether it is what a proof had reached when it was stopped.
    pub fn is_interrupted(&self) -> bool {
        matches!(self.evidence, Evidence::Unfinished { caveats, .. } if caveats.are_none())
    }

    /// Whether it follows from the files alone, and not from the state of the machine.
    pub fn is_lasting(&self) -> bool {
        let placed = self.diagnostics.iter().any(|diagnostic| diagnostic.position.is_some());
        (placed || self.verdict != Verdict::CompileError)
            && !self.cause.as_ref().is_some_and(Cause::may_be_the_machine)
    }

    /// Whether the failure does not come on every first call. Another convention could then pass
    /// only by luck.
    pub fn is_by_chance(&self) -> bool {
        let is_chance =
            |note: &Note| matches!(note, Note::NotRepeated | Note::PassedBefore | Note::LaterCall);
        self.notes.iter().any(is_chance) || matches!(self.cause, Some(Cause::HashSeed(_)))
    }

    /// Whether its counterexample is quicker to find again than to store and read back.
    pub fn is_bulky(&self) -> bool {
        self.counterexample.as_ref().is_some_and(|found| {
            let texts = found.repeat.iter().chain([&found.expected]);
            texts.map(String::len).sum::<usize>() + found.printed.len() > 256 << 10
        })
    }

    /// The cause in words.
    pub fn reason(&self) -> Option<String> {
        self.cause.as_ref().map(Cause::to_string)
    }

    /// All that the compiler said, and that the failing run wrote to standard error.
    pub fn complaints(&self) -> String {
        let stderr = self.counterexample.iter().map(|one| String::from_utf8_lossy(&one.stderr));
        let diagnostics = self.diagnostics.iter().map(|one| one.message.as_str().into());
        Vec::from_iter(stderr.chain(diagnostics)).join("\n")
    }

    /// What a Rust function was called as.
    pub fn signature(&self) -> Option<&Signature> {
        self.invocation.as_ref()?.signature()
    }

    /// `proven on all 91 inputs`, `7,412 cases, seed 1`
    pub fn strength(&self) -> String {
        match self.evidence {
            Evidence::Seeded { seed, .. } => format!("{}, seed {seed}", self.extent()),
            _ => self.extent(),
        }
    }

    /// The strength without its seed.
    pub fn extent(&self) -> String {
        let cases = counted(self.cases_run, "case");
        match self.evidence {
            Evidence::Seeded { available, .. } | Evidence::Secret { available }
                if self.cases_run < available =>
            {
                let why = if self.is_cut_by_time { ", as time allowed" } else { "" };
                format!("the first {cases} of {}{why}", grouped(available))
            }
            Evidence::Listed | Evidence::Seeded { .. } | Evidence::Secret { .. } => cases,
            Evidence::Shard { index, count } => {
                format!("{} of shard {index}/{count}", counted(self.cases_run, "input"))
            }
            Evidence::Unfinished { inputs, caveats } => {
                format!(
                    "{} of {} so far{caveats}",
                    grouped(self.cases_run),
                    counted(inputs, "input")
                )
            }
            Evidence::Proven { inputs: 1 } => "proven on its only input".to_owned(),
            Evidence::Proven { inputs } => format!("proven on all {}", counted(inputs, "input")),
        }
    }
}

impl Evidence {
    pub fn caveats(self) -> Caveats {
        if let Self::Unfinished { caveats, .. } = self { caveats } else { Caveats::default() }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Listed(place) => write!(formatter, "{place}"),
            Self::Generated { seed } => write!(formatter, "the generated suite, seed {seed}"),
            Self::Fuzzed { seed } => write!(formatter, "fuzzing with seed {seed}"),
            Self::Enumerated { number, inputs } => {
                write!(formatter, "input {} of {}", grouped(*number), counted(*inputs, "input"))
            }
            Self::Narrowed => write!(formatter, "going through all valid inputs"),
            Self::Secret => write!(formatter, "a generated case"),
            Self::Shared => write!(formatter, "a counterexample that was found in this contest"),
            Self::Typed => write!(formatter, "typed by hand"),
            Self::Shrunk(origin) => write!(formatter, "{origin}, shrunk"),
            Self::Remembered(found) => write!(formatter, "remembered on this machine; {found}"),
        }
    }
}
