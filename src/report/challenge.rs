//! A challenge's rules, for a golfer to read.

use super::style::{STRONG, fill, hang, opening, pad, paint, table};
use crate::answer::Matcher;
use crate::catalog::{Contract, Crash, ListedCase, Rules, Stderr};
use crate::exact;
use crate::language::{Calling, Channel, Form, join_args};
use crate::puzzles::Dialect;
use crate::sandbox::size;
use crate::text::{counted, escape, grouped};
use crate::value::{Notation, Takes};

const EXAMPLES: usize = 3;
const LABEL: usize = 12;

const SEQUENCE: &str = "an entry may count from 0 or 1 (`index-from`), and give one term, \
    the first terms or all of them (`yields`)";
const SPELLING: &str = ", one value to a line or an argument: text as it is, and all else as JSON";
const TYPED_FUNCTION: &str = "gets each value as its own language has it, and returns the answer";

pub fn list(challenges: &[&Rules]) -> String {
    let row = |rules: &&Rules| {
        [paint(STRONG, escape(&rules.id)), escape(&rules.title), rules.score.goal().to_owned()]
    };
    table(challenges.iter().map(row))
}

pub fn show(rules: &Rules, contract: &Contract, cases: &[ListedCase], width: usize) -> String {
    let wrap = |text: &str, width: usize| fill(escape(text).split(' '), " ", width);
    let mut text = format!("{}: {}\n", paint(STRONG, escape(&rules.id)), escape(&rules.title));
    text.extend(rules.link.iter().map(|link| escape(link) + "\n"));
    if let Some(statement) = &rules.statement {
        text += "\n";
        text.extend(statement.trim().lines().map(|line| wrap(line, width) + "\n"));
    }
    text += "\n";
    for (label, fact) in facts(rules, contract) {
        text += &hang(&pad(label, LABEL), &wrap(&fact, width.saturating_sub(LABEL)));
    }
    let (hidden, cases): (Vec<_>, Vec<_>) = cases.iter().partition(|case| case.hidden);
    let listed = counted((cases.len() + hidden.len()) as u64, "listed case");
    let hidden = match hidden.len() {
        0 => String::new(),
        count => format!(" ({} hidden)", grouped(count as u64)),
    };
    text += &format!("\n{}\n", paint(STRONG, format!("Examples, of {listed}{hidden}")));
    for case in cases.iter().take(EXAMPLES) {
        let solved = || rules.puzzle()?.solve(&case.input).ok();
        let sides = [
            ("arguments", case.args.as_ref().map(|args| join_args(args, ""))),
            ("input", Some(case.input.clone())),
            ("output", case.output.clone().or_else(solved)),
        ];
        let others =
            case.alternatives.iter().take(EXAMPLES).map(|other| ("or", Some(other.clone())));
        text += "\n";
        for (label, side) in sides.into_iter().chain(others) {
            let lines = side.iter().flat_map(|side| {
                Vec::from_iter(
                    opening(exact::bytes(side))
                        .lines()
                        .map(|line| fill(line.split(' '), " ", width.saturating_sub(LABEL))),
                )
            });
            text += &hang(&pad(label, LABEL), &Vec::from_iter(lines).join("\n"));
        }
    }
    text
}

/// The rules in brief, each with a label. The text is not escaped.
pub fn facts(
    rules: &Rules,
    Contract { calling, matcher }: &Contract,
) -> Vec<(&'static str, String)> {
    let cap = rules.max_score.map(|cap| format!("; at most {}", rules.score.show(cap)));
    let compared = match rules.checker {
        Some(_) => "judged by the challenge's checker".to_owned(),
        None => compared(matcher),
    };
    let stderr =
        if rules.stderr == Stderr::Forbidden { "; nothing may go to standard error" } else { "" };
    let crash =
        if rules.crash == Crash::Forbidden { "; a program has to exit with status 0" } else { "" };
    let mut facts = vec![("score", rules.score.goal().to_owned() + &cap.unwrap_or_default())];
    let only = |ids: &Vec<String>| ("languages", format!("only `{}`", ids.join("`, `")));
    facts.extend(rules.languages.as_ref().map(only));
    facts.extend(rules.site.map(|site| ("site", format!("entries run as on {site}"))));
    let together = "a run gets many cases, as one list of arguments";
    facts.extend(rules.together.as_ref().map(|_| ("cases", together.to_owned())));
    let has_literals = calling.notation == Notation::Literal;
    let takes =
        |takes: &Takes| if takes.0.is_empty() { "nothing".into() } else { format!("`{takes}`") };
    facts.extend(has_literals.then(|| ("takes", takes(calling.exact_takes()))));
    let gives = || ("gives", format!("`{}`", rules.gives.as_ref().unwrap_or(&matcher.gives)));
    facts.extend((matcher.notation == Notation::Literal).then(gives));
    facts.push(("output", compared + stderr + crash));
    if let Some(source) = &rules.source {
        let kinds = [("must not", &source.forbid), ("must", &source.require)];
        facts.extend(kinds.into_iter().flat_map(|(verb, patterns)| {
            patterns.0.iter().map(move |pattern| ("source", format!("{verb} match `{pattern}`")))
        }));
    }
    facts.extend(rules.sequence.then(|| ("sequence", SEQUENCE.to_owned())));

    let channel = |channel: &Channel| match channel {
        Channel::Args if calling.has_args || rules.site.is_some() => "its arguments",
        Channel::Args => "its arguments (declare `input = \"args\"`)",
        Channel::Stdin => "standard input",
    };
    let reads = format!("reads {}", Vec::from_iter(rules.inputs.iter().map(channel)).join(" or "));
    let reads = if has_literals { reads + SPELLING } else { reads };
    let refused = || "not accepted".to_owned();
    facts.push(("program", if rules.forms.contains(&Form::Program) { reads } else { refused() }));
    if !rules.forms.contains(&Form::Function) {
        facts.push(("function", refused()));
    } else if has_literals {
        facts.push(("function", TYPED_FUNCTION.to_owned()));
    } else {
        facts.extend(function(calling));
    }

    facts.extend(rules.dialects().iter().map(|Dialect { name, meaning, .. }| {
        ("dialect", format!("declare `dialect = [\"{name}\"]` to get {meaning}"))
    }));
    let limits = rules.limits.run();
    let (time, memory, output) =
        (limits.cpu.as_secs_f32(), size(limits.memory), size(limits.output));
    facts.push((
        "limits",
        format!("{time} s of CPU, {memory} of memory and {output} of output a case"),
    ));
    facts
}

fn compared(matcher: &Matcher) -> String {
    let leeway = matcher.text_rule().leeway_in_words().map(|words| format!(", {words}"));
    format!("compared as {}{}", matcher.comparison.describe(), leeway.unwrap_or_default())
}

fn function(calling: &Calling) -> [(&'static str, String); 3] {
    let fields = Vec::from_iter(calling.named_fields().iter().map(|field| field.name())).join(", ");
    let divided = if fields.is_empty() {
        "each of its words or lines".to_owned()
    } else {
        format!("each of its fields ({fields})")
    };
    let has_tuples = calling.joining.as_ref().is_some_and(|it| it.tuple_length.is_some());
    let tuples = if has_tuples { ", or of tuples of the fields" } else { "" };
    [
        ("function", format!("{} unless the entry declares another signature", calling.signature)),
        (
            "  takes",
            format!(
                "the whole input or {divided}, as &str, String, &[u8], Vec<u8>, char, an integer, or a slice or vector of its words"
            ),
        ),
        (
            "  gives",
            format!(
                "what it prints, or else returns: a string, a number, a bool, or a vector or iterator of those{tuples}"
            ),
        ),
    ]
}
