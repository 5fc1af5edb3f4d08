//! Bytes that a post spells in hexadecimal, since a page cannot show them.

use super::pattern::pattern;

/// The bytes of a dump with offsets, as `xxd`, `hexdump` and `od` print it.
pub fn with_offsets(text: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    for line in text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('$')) {
        let found = pattern!(r"^ *([0-9A-Fa-f]{4,10})(?::| |$) *(.*)").captures(line)?;
        let is_offset = |length| {
            [16, 8, 10]
                .into_iter()
                .any(|radix| usize::from_str_radix(&found[1], radix) == Ok(length))
        };
        // A dump of words pads an odd length, which only its last offset shows.
        if found[2].is_empty() && !bytes.is_empty() && is_offset(bytes.len() - 1) {
            bytes.pop();
        } else if !is_offset(bytes.len()) {
            return None;
        }
        // The column of characters stands after a bar, or else after two spaces.
        let has_colon = line.trim_start()[found[1].len()..].starts_with(':');
        let is_barred = found[2].ends_with('|') && !has_colon;
        let digits = found[2].split(if is_barred { "|" } else { "  " }).next()?;
        let mut row = plain(digits)?;
        // Unlike `xxd`, the others print words with the second byte first.
        if !has_colon && digits.split_whitespace().all(|word| word.len() == 4) {
            row.chunks_mut(2).for_each(<[u8]>::reverse);
        }
        bytes.extend(row);
    }
    Some(bytes).filter(|bytes| !bytes.is_empty())
}

/// The bytes of a text that is only pairs of digits.
pub fn plain(text: &str) -> Option<Vec<u8>> {
    let byte = |pair: &[u8]| match pair {
        [high, low] => {
            Some((char::from(*high).to_digit(16)? * 16 + char::from(*low).to_digit(16)?) as u8)
        }
        _ => None,
    };
    text.split_whitespace().flat_map(|word| word.as_bytes().chunks(2)).map(byte).collect()
}
