//! What a link's header and footer show of the function between them.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::content::Link;

/// The end of a header that gives the code a name, as in `f=\`, `my &f =` or `let f: fn(u8) =`.
static BINDING: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x) (?:^|[\n;{]) [\ \t]* ( (?:[\w<>\[\],.]+\ +)*? [$&]? ([\w.]+)
        \ * (?::[^=\n]*)? (?:=|<-|←) [\s\\(]* ) $";
    Regex::new(pattern).expect("the pattern is well formed")
});

/// The names of functions that leave a value as it is, and what may follow a value that is left so.
static PRINTS: LazyLock<Regex> = LazyLock::new(|| {
    let names = "(?i)^(|f?print(f|ln)?|log|p|puts|say|echo|cat|show|display|write(line)?|str|repr|stringify|assert|foreach|map|each)$";
    Regex::new(names).expect("the pattern is well formed")
});
static ENDS_A_VALUE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^ *($|[\n),;}#]|==|//|for\b)").expect("the pattern is well formed")
});

/// The most calls that are read from a footer.
const MOST_CALLS: usize = 64;

/// The uncounted text around a link's code.
#[derive(Default)]
pub struct Harness {
    pub header: String,
    pub footer: String,
}

impl Harness {
    pub fn of(link: &Link) -> Self {
        let [header, footer] =
            [&link.header, &link.footer].map(|bytes| String::from_utf8_lossy(bytes));
        let kept =
            |text: &str| if text.trim().is_empty() { String::new() } else { text.to_owned() };
        Self { header: kept(&header), footer: kept(&footer) }
    }

    /// The harness of a `source` that may have some of it beside it, in the box for the code.
    pub fn around(link: &Link, source: &[u8]) -> Self {
        let found = memchr::memmem::find(&link.code, source).filter(|_| source != link.code);
        let Some(at) = found else { return Self::of(link) };
        let header = [&link.header[..], &link.code[..at]].join(&b'\n');
        let footer = [&link.code[at + source.len()..], &link.footer[..]].join(&b'\n');
        Self::of(&Link { header, footer, ..Link::default() })
    }

    pub fn is_empty(&self) -> bool {
        self.header.is_empty() && self.footer.is_empty()
    }

    /// The name that the header gives to the code, and the header without that.
    pub fn binding(&self) -> Option<(&str, &str)> {
        let found = BINDING.captures(&self.header)?;
        Some((found.get(2)?.as_str(), self.header[..found.get(1)?.start()].trim_end()))
    }

    /// Whether the footer calls the function with this name, or hands it to another.
    pub fn uses(&self, name: &str) -> bool {
        self.after_each(name).any(|rest| {
            ["(", "[", ".(", ".call", "->(", ",", ")"].iter().any(|next| rest.starts_with(next))
        })
    }

    /// The footer's calls of a function. Each is a chain, as `f(1)(2, 3)` has `1` and `2, 3`.
    pub fn calls(&self, name: &str) -> Vec<Vec<&str>> {
        self.after_each(name)
            .take(MOST_CALLS)
            .map(|rest| chain(rest).0)
            .filter(|chain| !chain.is_empty())
            .collect()
    }

    /// Whether the footer does nothing to what the function gives but print it or compare it.
    pub fn only_prints(&self, name: &str) -> bool {
        self.after_each(name).take(MOST_CALLS).all(|after| {
            let before = &self.footer[..self.footer.len() - after.len() - name.len()];
            let (chain, rest) = chain(after);
            !chain.is_empty()
                && ENDS_A_VALUE.is_match(rest)
                && callers(before).all(|it| PRINTS.is_match(it))
        })
    }

    /// The rest of the footer after each place where `name` is a whole word.
    fn after_each<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        let in_word = |character: char| character.is_alphanumeric() || character == '_';
        self.footer.match_indices(name).filter_map(move |(at, name)| {
            let (before, after) = (&self.footer[..at], &self.footer[at + name.len()..]);
            let is_whole = !before.ends_with(|last| in_word(last) || last == '.')
                && !after.starts_with(in_word);
            is_whole.then_some(after)
        })
    }
}

/// The arguments of each call of the chain that `text` starts with, and what follows the chain.
fn chain(mut text: &str) -> (Vec<&str>, &str) {
    let mut chain = Vec::new();
    while let Some((arguments, after)) = bracketed(text) {
        chain.push(arguments);
        text = after;
    }
    (chain, text)
}

/// The word before each bracket that is still open at the end of `text`, within its last line.
fn callers(text: &str) -> impl Iterator<Item = &str> {
    let (line, mut open) = (text.rsplit('\n').next().unwrap_or_default(), Vec::new());
    for (at, bracket) in line.match_indices(['(', ')']) {
        if bracket == "(" {
            open.push(at)
        } else {
            open.pop();
        }
    }
    open.into_iter().filter_map(|at| line[..at].rsplit(|it: char| !it.is_alphanumeric()).next())
}

/// What stands in the brackets at the start of `text`, and what follows them.
fn bracketed(text: &str) -> Option<(&str, &str)> {
    let text = [".call", ".", "->"].iter().find_map(|sign| text.strip_prefix(sign)).unwrap_or(text);
    let inside = text.strip_prefix(['(', '['])?;
    let (mut depth, mut quote, mut characters) = (0_usize, None, inside.char_indices());
    while let Some((at, character)) = characters.next() {
        match (quote, character) {
            (Some(_), '\\') => _ = characters.next(),
            (Some(open), _) => quote = quote.filter(|_| character != open),
            (None, '"' | '\'') => quote = Some(character),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') if depth == 0 => {
                return Some((&inside[..at], &inside[at + 1..]));
            }
            (None, ')' | ']' | '}') => depth -= 1,
            _ => {}
        }
    }
    None
}
