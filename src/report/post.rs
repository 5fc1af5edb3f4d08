//! An answer for Code Golf Stack Exchange, in Markdown.

use super::markdown::{fence, literal};
use super::online;
use crate::answer::Layout;
use crate::catalog::Freedom;
use crate::judge::{Demonstration, Judged, Note, Standalone};
use crate::language::{Answer, Argument, Channel, Form, Invocation, Passing, Yields};
use crate::language::{Between, Settings};
use crate::score::Metric;
use crate::text::{counted, escape_lines, is_invisible};
use crate::value::Spelling;
use serde_json::json;

/// The whole answer. `earlier` are the entry's past scores, oldest first.
pub fn answer(judged: &Judged, earlier: &[u64], shown: Option<&Demonstration>) -> String {
    let language = &judged.entry.language.id;
    let mut paragraphs = vec![heading(judged, earlier), code(language, &judged.entry.source.bytes)];
    paragraphs.extend(shown.and_then(|shown| links(judged, shown)));
    paragraphs.extend(tie_break(judged));
    let site = judged.entry.language.site.zip(judged.second_score());
    paragraphs.extend(site.map(|(site, score)| format!("It runs as on {site}, and has {score}.")));
    paragraphs.extend([usage(judged), verification(judged)]);
    if let Some(program) = shown.and_then(|shown| shown.standalone.as_ref()) {
        paragraphs.push(format!("A complete program, which calls it{}:", coverage(program)));
        paragraphs
            .push(code(language, program.source.strip_suffix(b"\n").unwrap_or(&program.source)));
    }
    paragraphs.join("\n\n") + "\n"
}

fn links(Judged { entry, .. }: &Judged, shown: &Demonstration) -> Option<String> {
    let mut links = format!("[Attempt This Online!]({})", online::link(&entry.source, shown)?);
    if let Some(link) = online::link_to_all(entry.source.code(), shown, entry.settings.answer) {
        links +=
            &format!(" Or [run it on {}]({link}).", counted(shown.runs.len() as u64, "example"));
    }
    Some(links)
}

fn coverage(&Standalone { calls, examples, .. }: &Standalone) -> String {
    match examples {
        _ if calls == 0 => String::new(),
        0 => format!(" on {}", counted(calls as u64, "sample input")),
        1 => " on the example".to_owned(),
        _ if calls == examples => " on each example".to_owned(),
        _ => format!(" on {calls} of the {examples} examples"),
    }
}

/// The answer's heading. Leaderboard scripts take the language up to the first comma, and the last
/// number as the score.
fn heading(judged: &Judged, earlier: &[u64]) -> String {
    let score = judged.entry.source.score.value(judged.metric);
    let mut scores = [earlier, &[score]].concat();
    scores.dedup();
    scores.pop();
    let struck: String = scores.iter().map(|score| format!("<s>{score}</s> ")).collect();
    let scores = match judged.metric {
        Metric::X => format!("X = {struck}{score}"),
        metric => struck + &metric.show(score),
    };
    format!("# {}, {scores}", literal(&judged.entry.language_label().replace(',', " ")))
}

fn tie_break(judged: &Judged) -> Option<String> {
    let crate::Score { chars, distinct, max_count, .. } = judged.entry.source.score;
    (judged.metric == Metric::X).then(|| {
        format!("{distinct} distinct characters, none more than {max_count} times; {chars} in all.")
    })
}

fn usage(Judged { entry, judgement, .. }: &Judged) -> String {
    let settings = &judgement.convention.applied_to(&entry.settings);
    let is_curried = matches!(&judgement.invocation, Some(Invocation::Arguments(passing)) if passing.is_curried());
    let mut usage = match (judgement.form, settings.input) {
        (Some(Form::Function), _) if is_curried => "A curried function",
        (Some(Form::Function), _) => "A function",
        _ if settings.yields == Yields::All => "A full program",
        (_, Channel::Stdin) => "A full program that reads standard input",
        (_, Channel::Args) => "A full program that reads its arguments",
    }
    .to_owned();
    if let Some(signature) = judgement.signature() {
        usage += &format!(" with the signature `{signature}`");
    } else if let Some(Invocation::Arguments(Passing { arguments, .. })) = &judgement.invocation
        && arguments.iter().any(|&argument| argument != Argument::Value)
    {
        let names = Vec::from_iter(arguments.iter().map(|argument| argument.name()));
        usage += &format!(" that takes `{}`", names.join("`, `"));
    }
    usage += ".";
    if settings.answer == Answer::Argument {
        usage += " It changes an argument in place.";
    }
    usage.extend(particulars(settings).map(|words| format!(" It {words}.")));
    usage += match settings.yields {
        Yields::Nth => "",
        Yields::First => " Given a count, it gives that many terms.",
        Yields::All => " It gives the terms without end.",
    };
    if let Some(first) = settings.index_from.filter(|_| settings.yields == Yields::Nth) {
        usage += &format!(" It counts terms from {first}.");
    }
    match judgement.notes.iter().find(|note| matches!(note, Note::Chose { .. })) {
        Some(chose) => usage += &format!(" By its own choice, {}.", literal(&chose.to_string())),
        None if settings.answer == Answer::ExitCode => usage += " Its exit code is the answer.",
        None => {}
    }
    if entry.source.wrapped.is_some() {
        usage += " It needs a header or a footer, which is not counted.";
    }
    if !settings.dialect.is_empty() {
        usage += &format!(" Input spelling: {}.", literal(&settings.dialect.join(", ")));
    }
    if let Some(edition) = entry.edition() {
        let build = if settings.optimize { ", compiled with `-O`" } else { "" };
        usage += &format!(" Edition {edition}{build}.");
    }
    usage
}

/// The parts of a convention that a reader could not guess, each in words that follow "It".
fn particulars(settings: &Settings) -> impl Iterator<Item = String> {
    let word = |value: serde_json::Value| value.as_str().unwrap_or_default().replace('-', " ");
    let order = Vec::from_iter(settings.order.iter().map(usize::to_string)).join(", ");
    let layout = settings.prints != Layout::LITERAL;
    let forms = [
        (!order.is_empty()).then(|| format!("takes the arguments in the order {order}")),
        (settings.lists != Spelling::Json)
            .then(|| format!("takes lists as {}", word(json!(settings.lists)))),
        settings.quoted.then(|| "takes texts in quotes".to_owned()),
        settings.no_newline.then(|| "takes its input with no final newline".to_owned()),
        (settings.between != Between::Newline).then(|| {
            format!(
                "takes the arguments on one line, with a {} between them",
                word(json!(settings.between))
            )
        }),
        layout.then(|| format!("prints the answer as {}", word(json!(settings.prints)))),
        (!layout && settings.answer == Answer::Printed).then(|| "prints the answer".to_owned()),
    ];
    let freedoms = Freedom::used_by(settings).filter(|it| *it != Freedom::Consistent);
    forms.into_iter().flatten().chain(freedoms.map(|freedom| freedom.in_words().to_owned()))
}

fn verification(Judged { judgement, .. }: &Judged) -> String {
    let toolchain = judgement.toolchain.as_ref().map(|version| format!(" on {}", literal(version)));
    format!("Verified with golfcheck{}: {}.", toolchain.unwrap_or_default(), judgement.strength())
}

/// A fenced block, followed by a hex dump if a web page would lose some of its bytes.
fn code(language: &str, source: &[u8]) -> String {
    let is_lost = |character| is_invisible(character) && !matches!(character, '\n' | '\t');
    if let Ok(source) = str::from_utf8(source)
        && !source.contains(is_lost)
    {
        return if source.contains('\t') { with_tabs(source) } else { fence(language, source) };
    }
    let hex = |row: &[u8]| String::from_iter(row.iter().map(|byte| format!("{byte:02x}")));
    format!(
        "{}\n\nUnprintable characters are shown as escapes; `xxd -r -p` restores the bytes from:\n\n{}",
        fence(language, &escape_lines(source)),
        fence("text", &Vec::from_iter(source.chunks(32).map(hex)).join("\n"))
    )
}

/// Stack Exchange turns a tab in a fenced block into spaces, but keeps one that is an HTML entity.
fn with_tabs(source: &str) -> String {
    let escaped = source.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("<pre><code>{}\n</code></pre>", escaped.replace('\t', "&#9;"))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::report::fixtures::{jumper, passing};

    #[test]
    fn an_answer_says_how_to_call_the_entry_and_what_was_verified() {
        let mut judged = passing();
        judged.judgement.form = Some(Form::Function);
        judged.judgement.invocation = "fn(&str) -> _".parse().ok().map(Invocation::Signature);
        judged.judgement.toolchain = Some("rustc 1.95.0".to_owned());
        let posted = "\
# Rust, <s>1200</s> <s>12</s> 4 bytes

```rust
|c|c
```

A function with the signature `fn(&str) -> _`. Edition 2024.

Verified with golfcheck on rustc 1.95.0: proven on all 91 inputs.

A complete program, which calls it on 2 of the 3 examples:

```rust
fn main() {}
```
";
        let standalone = Standalone { source: b"fn main() {}\n".into(), calls: 2, examples: 3 };
        let shown = Demonstration { standalone: Some(standalone), ..Demonstration::default() };
        assert_eq!(answer(&judged, &[1200, 12, 12, 4], Some(&shown)), posted);
    }

    #[test]
    fn the_score_is_the_last_number_and_the_language_ends_at_the_comma() {
        let mut judged = jumper();
        Arc::make_mut(&mut judged.entry.language).name = "><>, v3".to_owned();
        assert_eq!(heading(&judged, &[53]), "# &gt;&lt;&gt;  v3, X = <s>53</s> 10");
    }

    #[test]
    fn a_source_cannot_end_its_fence_or_lose_a_byte() {
        assert_eq!(code("perl", b"a\n````\nb"), "`````perl\na\n````\nb\n`````");
        let tabbed = "<pre><code>if a&lt;b&amp;c:\n\n&#9;d\n</code></pre>";
        assert_eq!(code("python", b"if a<b&c:\n\n\td"), tabbed);
        let block = code("c", b"a\x1b");
        assert!(
            block.starts_with("```c\na\\x1b\n```") && block.ends_with("\n611b\n```"),
            "{block}"
        );
    }
}
