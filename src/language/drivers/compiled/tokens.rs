//! The tokens of a source in C++, Go or Java, as far as finding its functions needs them.

use crate::language::drivers::definitions::{quotation, run_of};

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
    /// Its depth in brackets. A bracket itself counts as outside its pair.
    pub depth: usize,
    pub starts_line: bool,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_word(&self) -> bool {
        self.text.starts_with(is_in_word)
    }

    /// Whether it is a whole line for the preprocessor.
    pub fn is_directive(&self) -> bool {
        self.text.starts_with('#')
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || "_$".contains(character)
}

/// The tokens of `source` from the byte `start` on.
pub fn split(source: &str, mut start: usize) -> Vec<Token<'_>> {
    let (mut tokens, mut depth, mut starts_line) = (Vec::new(), 0_usize, true);
    while let Some(first) = source[start..].chars().next() {
        let text = first_token(&source[start..], first);
        if first.is_whitespace() || text.starts_with("//") || text.starts_with("/*") {
            starts_line |= text.contains('\n');
        } else {
            depth = depth.saturating_sub(usize::from(matches!(text, ")" | "]" | "}")));
            tokens.push(Token { text, start, depth, starts_line });
            depth += usize::from(matches!(text, "(" | "[" | "{"));
            starts_line = false;
        }
        start += text.len();
    }
    tokens
}

fn first_token(rest: &str, first: char) -> &str {
    let through = |opening: usize, end: &str| {
        rest[opening..].find(end).map_or(rest, |at| &rest[..opening + at + end.len()])
    };
    // `--` is here so that `n-->0` has no arrow.
    let operator = ["...", "--", "->", "::", "=="].into_iter().find(|it| rest.starts_with(it));
    match first {
        _ if let Some(operator) = operator => &rest[..operator.len()],
        '#' => {
            let mut ends = rest.match_indices('\n').map(|(at, _)| &rest[..at]);
            ends.find(|line| !line.ends_with('\\')).unwrap_or(rest)
        }
        _ if rest.starts_with("//") => through(2, "\n"),
        _ if rest.starts_with("/*") => through(2, "*/"),
        _ if rest.starts_with("\"\"\"\n") => through(3, "\"\"\""),
        _ if let Some(raw) = rest.strip_prefix("R\"") => {
            through(2, &format!("){}\"", run_of(raw, is_in_word)))
        }
        '`' => through(1, "`"),
        '"' | '\'' => quotation(rest),
        _ if is_in_word(first) => run_of(rest, is_in_word),
        _ => &rest[..first.len_utf8()],
    }
}

/// The text of the token at `index`, or nothing past the end.
pub fn text_at<'a>(tokens: &[Token<'a>], index: usize) -> &'a str {
    tokens.get(index).map_or("", |token| token.text)
}

/// What is within the bracket that `tokens` start with, and what follows its pair.
pub fn bracketed<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<(&'t [Token<'a>], &'t [Token<'a>])> {
    let (opening, rest) = tokens.split_first()?;
    let closing = rest.iter().position(|token| token.depth <= opening.depth)?;
    Some((&rest[..closing], &rest[closing + 1..]))
}

/// The index of the first token with this text that is no deeper than the first of `tokens`.
pub fn find(tokens: &[Token], text: &str) -> Option<usize> {
    let depth = tokens.first()?.depth;
    let mut level = tokens.iter().take_while(|token| token.depth >= depth);
    level.position(|token| token.depth == depth && token.text == text)
}

/// The part of `source` that `tokens` cover.
pub fn span<'a>(source: &'a str, tokens: &[Token]) -> &'a str {
    tokens.first().zip(tokens.last()).map_or("", |(first, last)| &source[first.start..last.end()])
}
