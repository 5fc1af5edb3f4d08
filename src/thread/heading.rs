//! An answer's heading: its language, its flags and its counts.

use super::claim::{self, Claim};
use super::markup::Line;
use super::pattern::pattern;
use crate::text::clip;

/// The most characters of a heading that are read.
const LONGEST: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Heading {
    /// Without what is struck out.
    pub text: String,
    /// With its version, and without its flags and libraries. It may be empty.
    pub language: String,
    pub flags: Vec<String>,
    /// What else is set as code beside the language: a library, or flags that have no dash.
    pub marks: Vec<String>,
    pub claim: Claim,
}

impl Heading {
    pub fn read(line: &Line) -> Self {
        let text = clip(&line.text, LONGEST).replace(" ,", ",");
        // In a chain of answers, each has its number first.
        let unnumbered = pattern!(r"^(?:[A-Z][a-z]+ )?#?\d+[.:)] +([A-Za-z])").replace(&text, "$1");
        let (named, counts) = divide(&unnumbered);
        let flags = flags(&line.spans, &text);
        let is_mark = |span: &&String| {
            !span.starts_with('-') && named.contains(*span) && !named.starts_with(*span)
        };
        let marks = Vec::from_iter(line.spans.iter().filter(is_mark).cloned());
        let mut language = named.to_owned();
        for word in flags.iter().chain(&marks) {
            let is_apart = |&at: &usize| language[..at].ends_with([' ', '(', '+']);
            if let Some(at) = language.rmatch_indices(word).map(|(at, _)| at).find(is_apart) {
                language.replace_range(at..at + word.len(), "");
            }
        }
        let end =
            pattern!(r"(?i) \+|\+ *[a-z]| with\b| w/| using\b| flags?\b|\( *\)").find(&language);
        let language = &language[..end.map_or(language.len(), |end| end.start())];
        let language = language.trim_matches([' ', ',', ':', '(', '*', '#'].as_slice());
        // The `#` of `C#` is no Markdown.
        let sharp =
            if named.contains(&format!("{language}#")) && !language.is_empty() { "#" } else { "" };
        Self {
            language: format!("{language}{sharp}"),
            flags,
            marks,
            claim: Claim::read(counts),
            text,
        }
    }

    /// Whether it says that the code is counted in an encoding of one byte for each character.
    pub fn names_an_encoding(text: &str) -> bool {
        pattern!(r"(?i)sbcs|code ?page|encoded (in|as|with|using)|(its|own|custom|this|byte|bit) encoding|iso.?8859|latin.?1|\bcp.?\d{3}|windows.?125|\bansi\b").is_match(text)
    }
}

/// The part that names the language, and the part with the counts.
fn divide(text: &str) -> (&str, &str) {
    let first_count = claim::count_with_unit().find(text);
    if let Some(first) =
        first_count.filter(|it| text[..it.start()].chars().all(|one| !one.is_alphabetic()))
    {
        let rest = pattern!(r"^(\W|in\b)*").replace(&text[first.end()..], "").len();
        let (counts, named) = text.split_at(text.len() - rest);
        if !first.as_str().starts_with("05") && text[..first.start()].find([',', ':']).is_none() {
            return (if named.contains(char::is_alphabetic) { named } else { "" }, counts);
        }
    }
    let is_outside = |at: usize| text[..at].matches('(').count() <= text[..at].matches(')').count();
    let separators = pattern!(r"[,;]|:[^:\w]|: ?\d+\b| [-|=] |--+ |[–—]").find_iter(text);
    let separator = separators.map(|it| it.start()).find(|&at| at > 0 && is_outside(at));
    let counts = pattern!(
        r"(?ix) [\s(\[] \s* (?: (?:\d+\s*[+=]\s*)* \d+(?:\.\d+)? \s*(?:bytes?|chars?|characters?)\b
        | \d\d+ [\s\d+=]* [)\]]? $ | score\b | x\s*= )"
    );
    let unseparated = counts.find(text).map(|it| it.start());
    text.split_at(separator.into_iter().chain(unseparated).min().unwrap_or(text.len()))
}

/// The words that start with a dash. A flag that is set as code may hold any character.
fn flags(spans: &[String], text: &str) -> Vec<String> {
    let set_as_code = spans.iter().filter(|span| span.starts_with('-'));
    let mut flags =
        Vec::from_iter(set_as_code.flat_map(|span| span.split_whitespace()).map(str::to_owned));
    if flags.is_empty() {
        let words = pattern!(r"[ (+](--?[A-Za-z](?:[\w:=+.-]*[\w+])?)").captures_iter(text);
        flags.extend(words.map(|word| word[1].to_owned()));
    }
    flags
}
