//! The parameters of a function, as its source writes them.

use super::tokens::{Token, find, span};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parameter {
    /// Its type and its name, without a default value.
    pub declaration: String,
    /// The type alone, which is empty if the source has none.
    pub written_type: String,
    /// The words of that type.
    pub words: Vec<String>,
    /// Whether the type is ours to choose: it is missing, `auto`, or generic.
    pub is_open: bool,
    pub is_optional: bool,
}

impl Parameter {
    pub fn open() -> Self {
        Self { is_open: true, ..Self::default() }
    }

    pub fn is_pointer(&self) -> bool {
        self.written_type.contains(['*', '['])
    }

    pub fn is_changeable(&self) -> bool {
        self.written_type.contains('&') && !self.has_word(&["const"])
    }

    /// Whether a word of its type starts with one of these, in either case.
    pub fn has_word(&self, starts: &[&str]) -> bool {
        let mut words = self.words.iter().map(|word| word.to_lowercase());
        words.any(|word| starts.iter().any(|start| word.starts_with(start)))
    }
}

/// Reads the lists of parameters in one source.
pub struct Reader<'a> {
    pub source: &'a str,
    pub is_name_first: bool,
    /// The names of the type parameters.
    pub generics: Vec<&'a str>,
}

impl Reader<'_> {
    pub fn parameters(&self, tokens: &[Token]) -> Vec<Parameter> {
        let parts =
            between_commas(tokens).filter(|part| !matches!(span(self.source, part), "" | "void"));
        let mut parameters = Vec::from_iter(parts.map(|part| self.parameter(part)));
        // In Go, `a, b int` gives both one type.
        for index in (1..parameters.len()).rev().filter(|_| self.is_name_first) {
            if parameters[index - 1].written_type.is_empty() {
                parameters[index - 1] = parameters[index].clone();
            }
        }
        parameters
    }

    fn parameter(&self, all: &[Token]) -> Parameter {
        let tokens = &all[..find(all, "=").unwrap_or(all.len())];
        let name = match self.is_name_first {
            true => Some(0),
            false => tokens.iter().rposition(|it| it.is_word() && it.text.parse::<u64>().is_err()),
        };
        let name = name.unwrap_or(tokens.len());
        let (before, after) = (&tokens[..name], tokens.get(name + 1..).unwrap_or_default());
        let words = before.iter().chain(after).filter(|token| token.is_word());
        let words = Vec::from_iter(words.map(|word| word.text.to_owned()));
        let is_open = |word: &String| {
            matches!(&**word, "auto" | "var") || self.generics.contains(&word.as_str())
        };
        Parameter {
            declaration: span(self.source, tokens).to_owned(),
            written_type: [before, after].map(|part| span(self.source, part)).concat(),
            is_open: words.is_empty() || words.iter().any(is_open),
            is_optional: tokens.len() < all.len(),
            words,
        }
    }
}

/// The parts of a list, whose types may have commas within their angle brackets.
pub fn between_commas<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    let depth = tokens.first().map_or(0, |first| first.depth);
    let (mut angles, mut is_in_default) = (0_usize, false);
    tokens.split(move |token| {
        match token.text {
            _ if token.depth > depth => {}
            "," if angles == 0 => {
                is_in_default = false;
                return true;
            }
            "=" => is_in_default = true,
            "<" if !is_in_default => angles += 1,
            ">" => angles = angles.saturating_sub(1),
            _ => {}
        }
        false
    })
}
