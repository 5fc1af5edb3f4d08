//! The addresses of Try It Online.
//!
//! The language is in the host (`jelly.tryitonline.net`), the path (`/nexus/jelly`), the fragment
//! (`#jelly#…`) or the packed state (`##…`). The state is either `code=…&input=…` with each value in
//! Base64, or packed fields that bytes which UTF-8 never has keep apart.

use super::content::{Link, Service};
use super::packing::{self, DAMAGED};

const BETWEEN_FIELDS: u8 = 0xff;
/// Before the name of a further list, such as the compiler's flags.
const BEFORE_LIST: u8 = 0xfe;
const BEFORE_SETTINGS: u8 = 0xf5;

/// Reads an address, of which `path` is all that follows the host.
pub fn decode(host: &str, path: &str) -> Result<Link, String> {
    let path = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
    let (path, fragment) = path.split_once('#').unwrap_or((&path, ""));
    let outside = path.strip_prefix("/nexus/").or(host.strip_suffix(".tryitonline.net"));
    let (language, state) = match (outside, fragment.split_once('#')) {
        (Some(language), _) => (language, fragment),
        (None, Some(parts)) => parts,
        (None, None) if fragment.contains('=') => ("", fragment),
        (None, None) => (fragment, ""),
    };
    let mut link =
        Link { service: Service::TryItOnline, language: language.to_owned(), ..Link::default() };
    if state.starts_with("code=") || state.trim_end_matches('=').contains('=') {
        read_pairs(state, &mut link)?;
    } else if !state.is_empty() {
        read_fields(&packing::unpack(state)?, &mut link)?;
    }
    link.language.make_ascii_lowercase();
    // Links with this name are older than the box for flags, and have them as arguments.
    if link.language == "perl" {
        link.flags.append(&mut link.arguments);
    }
    Ok(link)
}

fn read_pairs(state: &str, link: &mut Link) -> Result<(), String> {
    for (key, value) in state.split('&').filter_map(|pair| pair.split_once('=')) {
        match key {
            "header" => link.header = packing::from_base64(value)?,
            "code" => link.code = packing::from_base64(value)?,
            "footer" => link.footer = packing::from_base64(value)?,
            "input" => link.input = packing::from_base64(value)?,
            "args" => {
                let word = |word| packing::from_base64(word).map(|bytes| text(&bytes));
                link.arguments = value.split('+').map(word).collect::<Result<_, _>>()?;
            }
            _ => {}
        }
    }
    Ok(())
}

fn read_fields(state: &[u8], link: &mut Link) -> Result<(), String> {
    let state = state.split(|&byte| byte == BEFORE_SETTINGS).next().unwrap_or_default();
    let mut lists = state
        .split(|&byte| byte == BEFORE_LIST)
        .map(|list| list.split(|&byte| byte == BETWEEN_FIELDS));
    let mut fields = lists.next().ok_or(DAMAGED)?;
    if link.language.is_empty() {
        link.language = text(fields.next().ok_or(DAMAGED)?);
    }
    for content in [&mut link.header, &mut link.code, &mut link.footer, &mut link.input] {
        *content = fields.next().ok_or(DAMAGED)?.to_vec();
    }
    link.arguments = fields.map(text).collect();
    for mut list in lists {
        if matches!(list.next(), Some(b"cflags" | b"options")) {
            link.flags.extend(list.map(text).filter(|flag| !flag.is_empty()));
        }
    }
    Ok(())
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
