//! What posting does to a source, and how that is undone.

use super::claim::Claim;
use super::pattern::pattern;

/// Undoes what posting did to a source, if the heading's count shows that it did.
pub fn restored(code: &str, claim: &Claim) -> Vec<u8> {
    // A tab becomes spaces up to the next multiple of four columns.
    let tabs = |spaces: &regex_lite::Captures| {
        "\t".repeat(spaces[0].len() / 4) + &" ".repeat(spaces[0].len() % 4)
    };
    let with_tabs = pattern!(r"(?m)^ {4,}").replace_all(code, tabs).into_owned();
    let trimmed = code.trim_matches('\n').to_owned();
    // Markdown needs spaces at the end of a line for a break, and authors leave them in.
    let unpadded = pattern!(r"(?m) +$").replace_all(&trimmed, "").into_owned();
    let versions = [code.to_owned(), with_controls(code), with_tabs, trimmed, unpadded];
    let versions = Vec::from_iter(
        versions.into_iter().chain(unnamed(code, claim).map(str::to_owned)).map(encoded),
    );
    // A picture is one character, so the count may fit a version that has too many bytes.
    let exact = versions.iter().find(|it| claim.is_length(it.len()));
    exact
        .or_else(|| versions.iter().find(|it| claim.could_count(it)))
        .unwrap_or(&versions[0])
        .clone()
}

/// A function without a name that only serves a demonstration, if the count is of that.
pub fn unnamed<'a>(code: &'a str, claim: &Claim) -> Option<&'a str> {
    let found = pattern!(r"^(?:let |const |var )?(\w+) ?= ?\\?\n?").captures(code)?;
    let rest = &code[found[0].len()..];
    let mut words = rest.split(|one: char| !one.is_alphanumeric() && one != '_');
    let is_function =
        pattern!(r"^(lambda|function|->|\\\(|(\([^()]*\)|[\w$]+) ?=>)").is_match(rest);
    let is_counted = claim.could_count(rest.as_bytes()) && !claim.could_count(code.as_bytes());
    (is_function && is_counted && !words.any(|word| *word == found[1])).then_some(rest)
}

/// Whether a page could show `source` as `block`: it changes white space and drops what is unprintable.
/// It also reads the controls from U+0080 on as the characters of Windows-1252.
pub fn is_shown_as(source: &[u8], block: &[u8]) -> bool {
    let visible = |bytes| {
        let is_lost = |one: char| one.is_whitespace() || one.is_control() || one == '\u{fffd}';
        let as_read = |one: char| match u8::try_from(one) {
            Ok(byte @ 0x80..) => encoding_rs::WINDOWS_1252.decode(&[byte]).0.chars().next(),
            _ => Some(one),
        };
        String::from_iter(String::from_utf8_lossy(bytes).chars().filter_map(as_read))
            .replace(is_lost, "")
    };
    visible(source) == visible(block)
}

/// How many fewer bytes a source may have had, if its spaces before each tab stop were a tab.
pub fn bytes_from_tabs(shown: &str) -> u64 {
    let of_line = |line: &str| {
        let characters = Vec::from_iter(line.chars());
        let spaces = |stop: &[char]| stop.iter().rev().take_while(|&&it| it == ' ').count();
        characters.chunks_exact(4).map(|stop| spaces(stop).saturating_sub(1) as u64).sum::<u64>()
    };
    shown.lines().map(of_line).sum()
}

/// The text with a control character for each picture of one, and for each escape such as `\x01`.
fn with_controls(code: &str) -> String {
    let control = |found: &regex_lite::Captures| {
        let pictured = || found[0].chars().next().map(|it| u32::from(it) - u32::from('␀'));
        let code =
            found.get(1).map_or_else(pictured, |it| u32::from_str_radix(it.as_str(), 16).ok());
        String::from_iter(code.and_then(char::from_u32))
    };
    pattern!(r"[␀-␟]|\\x([01][0-9a-fA-F]|7[fF])").replace_all(code, control).into_owned()
}

/// The bytes of the file, which is in Latin-1 if its first line says so.
fn encoded(code: String) -> Vec<u8> {
    let is_latin = pattern!(r"(?i)^#.*coding[:=] *(l1|latin|iso.?8859.?1)").is_match(&code);
    let bytes = is_latin.then(|| code.chars().map(|it| u8::try_from(it).ok()).collect());
    bytes.flatten().unwrap_or_else(|| code.into_bytes())
}
