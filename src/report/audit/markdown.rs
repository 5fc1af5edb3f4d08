//! An audit as Markdown.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::view::{Cells, View};
use crate::report::markdown::{fence, literal};
use crate::report::style::{opening, table, unstyled};
use crate::text::escape_prose;

const WIDTH: usize = 100;

pub fn markdown(view: &View) -> String {
    let audit = view.audit;
    let mut rows = vec![
        "| Finding | Answer | Author | Language | Count | Result |".to_owned(),
        "| --- | --- | --- | --- | --- | --- |".to_owned(),
    ];
    let mut evidence = Vec::new();
    for row in &audit.rows {
        let Cells { name, author, language, count, result } = Cells::of(row);
        let [author, language, count, result] =
            [author, language, count, result].map(|it| inert(&it));
        let (finding, name) = (row.finding, linked(&name, row.about.link.as_deref()));
        rows.push(format!("| {finding} | {name} | {author} | {language} | {count} | {result} |"));
        let lines = unstyled(&view.evidence(row, WIDTH));
        if !lines.is_empty() {
            evidence.push(format!("## {name}: {finding}\n\n{}", fence("text", lines.trim_end())));
        }
    }
    let title = linked(view.title.unwrap_or("Audit"), view.link.as_deref());
    let mut parts = vec![format!("# {title}"), view.summary()];
    parts.extend((!view.account.is_empty()).then(|| fence("text", view.account.trim_end())));
    parts.extend(audit.notes.iter().map(|note| format!("Note: {}", inert(note))));
    parts.push(rows.join("\n"));
    parts.extend(evidence);
    for (split, number) in audit.splits.iter().zip(1..) {
        let sides =
            table(view.sides(split).into_iter().map(|side| side.map(|it| escape_prose(&it))));
        let lines = format!("on {}\n\n{}", opening(&split.input), sides.trim_end());
        parts.push(format!("## Split {number}\n\n{}", fence("text", &lines)));
    }
    parts.join("\n\n") + "\n"
}

/// Text that can end no cell, and that no renderer turns into a link or a mention.
fn inert(text: &str) -> String {
    literal(text)
        .replace('|', "&#124;")
        .replace("://", "&#58;//")
        .replace('@', "&#64;")
        .replace("www.", "www&#46;")
}

fn linked(text: &str, address: Option<&str>) -> String {
    const SPECIAL: &AsciiSet =
        &CONTROLS.add(b' ').add(b'(').add(b')').add(b'<').add(b'>').add(b'|').add(b'\\').add(b'`');
    match address {
        Some(address) => format!("[{}]({})", inert(text), utf8_percent_encode(address, SPECIAL)),
        None => inert(text),
    }
}
