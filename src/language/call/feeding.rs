//! Turning an input into a program's standard input and arguments.

use std::borrow::Cow;

use super::calling::Calling;
use super::exact_args::split_args;
use super::keys::Settings;
use super::settings::{Between, Channel};
use crate::error::{Error, Result};
use crate::exact;
use crate::text::excerpt;
use crate::value::{Notation, Spelling, Takes, Value};

/// How one program is given its inputs.
pub struct Feeding {
    pub channel: Channel,
    lists: Spelling,
    quotes_texts: bool,
    between: Between,
    /// What follows an input that does not end in a newline.
    line_end: &'static str,
    takes: Takes,
    notation: Notation,
    has_args: bool,
}

/// What one run is given.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Feed<'a> {
    pub arguments: Vec<Cow<'a, str>>,
    /// The text, which may be [`exact`], and its line end. They are kept apart, so that adding the
    /// line end copies nothing.
    pub stdin: (Cow<'a, str>, &'static str),
}

impl Feeding {
    pub fn new(calling: &Calling, settings: &Settings) -> Self {
        let Calling { takes, notation, has_args, .. } = calling.clone();
        Self {
            channel: settings.input,
            lists: settings.lists,
            quotes_texts: settings.quoted,
            between: settings.between,
            line_end: if settings.no_newline { "" } else { "\n" },
            takes,
            notation,
            has_args,
        }
    }

    /// The feeding for inputs that [`join_args`](crate::language::join_args) made.
    pub fn exact() -> Self {
        Self::new(&Calling { has_args: true, ..Calling::default() }, &Settings::default())
    }

    /// The line end to add, if this input goes to standard input unchanged.
    #[inline]
    pub fn line_end(&self, input: &str) -> Option<&'static str> {
        let is_plain =
            !self.has_args && self.notation == Notation::Verbatim && self.channel == Channel::Stdin;
        (is_plain && !exact::is_exact(input)).then(|| self.line(input).1)
    }

    pub fn feed<'a>(&self, input: &'a str) -> Result<Feed<'a>> {
        let feed = match (self.has_args.then(|| split_args(input)).flatten(), self.notation) {
            (Some((arguments, rest)), _) => {
                Feed { arguments: owned(arguments), stdin: self.line(rest) }
            }
            (None, Notation::Literal) => self.spell(&self.takes, input)?,
            (None, Notation::Verbatim) if self.channel == Channel::Args => Feed {
                arguments: text(input)?.split_whitespace().map(Cow::from).collect(),
                ..Feed::default()
            },
            (None, Notation::Verbatim) => Feed { stdin: self.line(input), ..Feed::default() },
        };
        if feed.arguments.iter().any(|argument| argument.contains('\0')) {
            let input = excerpt(input);
            return Err(Error::new(format!(
                "the input {input} has a NUL, which no argument can hold"
            )));
        }
        Ok(feed)
    }

    fn line<'a>(&self, text: &'a str) -> (Cow<'a, str>, &'static str) {
        let is_whole = text.is_empty() || text.ends_with('\n') || exact::is_exact(text);
        (text.into(), if is_whole { "" } else { self.line_end })
    }

    fn spell(&self, takes: &Takes, input: &str) -> Result<Feed<'static>> {
        let values = takes.read(input).map_err(|cause| {
            Error::new(format!("the input {} is no `{takes}`: {cause}", excerpt(input)))
        })?;
        let quoted = |value: Value| match value {
            Value::Text(_) if self.quotes_texts => Value::Text(value.to_string()),
            value => value,
        };
        let parts = self.lists.parts(&Vec::from_iter(values.into_iter().map(quoted)));
        let between = match (self.channel, self.between) {
            (Channel::Args, _) => return Ok(Feed { arguments: owned(parts), ..Feed::default() }),
            (_, Between::Newline) => "\n",
            (_, Between::Space) => " ",
            (_, Between::Comma) => ",",
        };
        let end = if parts.is_empty() { "" } else { self.line_end };
        Ok(Feed { stdin: (parts.join(between).into(), end), ..Feed::default() })
    }
}

fn owned(words: Vec<String>) -> Vec<Cow<'static, str>> {
    words.into_iter().map(Cow::from).collect()
}

fn text(input: &str) -> Result<&str> {
    let refusal = || format!("the input {} is not UTF-8, so it has no words", excerpt(input));
    exact::as_text(input).ok_or_else(|| Error::new(refusal()))
}
