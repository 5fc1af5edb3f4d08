//! The addresses of Attempt This Online: `run?VERSION=` and a packed MessagePack array of strings.
//!
//! Version 1 has the language, the options, the header, the code, the footer, the arguments and the
//! input. Each box is followed by its encoding, and the two lists are JSON. A twelfth string makes
//! the options a script, and is its encoding. Version 0 lacks the two lists.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use super::content::{Link, Service};
use super::packing::{self, DAMAGED};

const START: &str = "https://ato.pxeger.com/run?1=";

pub fn encode(link: &Link) -> String {
    let [header, mut code, footer, input] =
        [&link.header, &link.code, &link.footer, &link.input].map(|bytes| write_box(bytes));
    // The site still sends such a text as UTF-8, but counts a byte for each character.
    if link.has_code_page && code[1] == "utf-8" {
        code[1] = "sbcs".to_owned();
    }
    let options = link.runner.clone().unwrap_or_else(|| write_list(&link.flags));
    let mut fields = vec![link.language.clone(), options];
    fields.extend([header, code, footer].into_iter().flatten());
    fields.push(write_list(&link.arguments));
    fields.extend(input);
    fields.extend(link.runner.as_ref().map(|_| "utf-8".to_owned()));
    let array = rmp_serde::to_vec(&fields).expect("a list of strings is always MessagePack");
    format!("{START}{}", packing::pack(&array))
}

/// Reads what follows the host in an address.
pub fn decode(path: &str) -> Result<Link, String> {
    let query = path.split_once('?').map_or("", |(_, query)| query);
    let pairs = query.split('#').take(1).flat_map(|query| query.split('&'));
    let pairs = Vec::from_iter(pairs.filter_map(|pair| pair.split_once('=')));
    let versions = pairs.iter().filter_map(|(key, value)| Some((key.parse::<u32>().ok()?, value)));
    let Some((version, packed)) = versions.max() else {
        let chosen = pairs.iter().find(|(key, _)| key.eq_ignore_ascii_case("l"));
        let language = chosen.map(|(_, language)| (*language).to_owned()).unwrap_or_default();
        return Ok(Link { language, ..Link::default() });
    };
    if version > 1 {
        return Err(format!("its format is version {version}, and only 0 and 1 are known"));
    }
    let mut fields: Vec<String> =
        rmp_serde::from_slice(&packing::unpack(packed)?).map_err(|_| DAMAGED)?;
    match (version, fields.len()) {
        (0, 9) => [1, 8].into_iter().for_each(|list| fields.insert(list, String::new())),
        (1, 11 | 12) => {}
        _ => return Err(DAMAGED.to_owned()),
    }
    let has_runner = fields.get(11).is_some_and(|encoding| !encoding.is_empty());
    let read_box = |at: usize| match fields[at + 1].as_str() {
        "base64" => packing::from_base64(&fields[at]),
        _ => Ok(fields[at].clone().into_bytes()),
    };
    Ok(Link {
        service: Service::AttemptThisOnline,
        language: fields[0].clone(),
        flags: if has_runner { Vec::new() } else { read_list(&fields[1]) },
        runner: has_runner.then(|| fields[1].clone()),
        header: read_box(2)?,
        code: read_box(4)?,
        footer: read_box(6)?,
        has_code_page: fields[5] == "sbcs",
        arguments: read_list(&fields[8]),
        input: read_box(9)?,
    })
}

/// The content of a box, and its encoding. Text with a carriage return goes as Base64, since a
/// browser would change it.
fn write_box(bytes: &[u8]) -> [String; 2] {
    match str::from_utf8(bytes).ok().filter(|text| !text.contains('\r')) {
        Some(text) => [text.to_owned(), "utf-8".to_owned()],
        None => [STANDARD.encode(bytes), "base64".to_owned()],
    }
}

fn write_list(words: &[String]) -> String {
    if words.is_empty() { String::new() } else { Value::from(words).to_string() }
}

/// The page saves whatever was typed. What is no list there is none here.
fn read_list(json: &str) -> Vec<String> {
    let word = |item: Value| item.as_str().map_or_else(|| item.to_string(), str::to_owned);
    serde_json::from_str::<Vec<Value>>(json).unwrap_or_default().into_iter().map(word).collect()
}
