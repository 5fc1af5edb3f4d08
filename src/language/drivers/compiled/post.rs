//! Complete programs that call a compiled function on some inputs and print its answers.
//!
//! The kind of its answer is not known, so there is a program for each way to print one. The judge
//! runs them in order until one is right.

use super::plan::{Role, Slot};
use super::surround::Parts;
use super::wire::{is_character, length};
use crate::language::call::post::{Call, commas, quoted};
use crate::language::call::settings::Answer;
use crate::language::table::compiled::{Post, Surround};
use crate::language::table::template::fill;
use crate::value::{Type, Value, item_type};

pub fn programs(parts: &Parts, call: &Call) -> Option<Vec<String>> {
    let (post, plan) = (&parts.table.post, parts.plan);
    let name = |index: usize| call.unused(&format!("input{index}"));
    let mut examples = Vec::new();
    for input in call.inputs {
        let values = plan.parameters.arguments(input).ok()?;
        let declare = |(index, slot)| declaration(parts, slot, &name(index), &values);
        examples.push(plan.slots().enumerate().map(declare).collect::<Option<String>>()?);
    }
    if call.inputs.is_empty() {
        let declare = |(index, slot)| declaration(parts, slot, &name(index), &[]);
        examples.push(plan.slots().enumerate().map(declare).collect::<Option<String>>()?);
    }
    let (mut called, mut names) = (parts.callee(), (0..).map(name));
    for (index, link) in plan.links.iter().enumerate() {
        let between = if index > 0 || parts.is_bare() { &post.call } else { "" };
        called += &format!("{between}({})", commas(names.by_ref().take(link.len())));
    }
    let program = |statements: String, is_void: bool| {
        let result = if is_void { "void" } else { &post.surround.result };
        let surround = Surround { result: result.to_owned(), ..post.surround.clone() };
        let blocks = examples.iter().map(|example| format!("  {{ {example}{statements} }}"));
        parts.program(&surround, &Vec::from_iter(blocks).join("\n"))
    };
    let is_in_argument = call.settings.answer == Answer::Argument || plan.answer_slot().is_some();
    let printing = |value: String| post.prints.iter().map(move |it| fill(it, &[("value", &value)]));
    Some(match plan.changed_slot().filter(|_| is_in_argument) {
        Some(index) => {
            printing(name(index)).map(|it| program(format!("{called}; {it}"), true)).collect()
        }
        None => {
            let own = program(format!("{called}; {}", post.newline), true);
            let mut all = Vec::from_iter(printing(called).map(|it| program(it, false)));
            all.insert(if call.settings.answer == Answer::Printed { 0 } else { 1 }, own);
            all
        }
    })
}

/// Declares the variable `name`, with what the parameter gets of an example's `values`.
fn declaration(parts: &Parts, slot: &Slot, name: &str, values: &[Value]) -> Option<String> {
    let post = &parts.table.post;
    let written = slot.parameter.written_type.replace('&', "").replace("...", "[]");
    let of = slot.chosen_type.as_deref().unwrap_or(written.trim());
    // Java makes no `Long` of an `int`.
    let is_long = of.contains("Long");
    let value = match slot.role {
        Role::Argument(index) => {
            literal(post, values.get(index)?, parts.plan.type_of(index), is_long)?
        }
        Role::Length(index) => length(values.get(index)?).to_string(),
        Role::Answer => "{}".to_owned(),
        Role::Unused => "0".to_owned(),
    };
    let shape = format!("{of} = {}", value.chars().next()?);
    let statement = &post.declarations.iter().find(|it| it.shape.matches(&shape))?.statement;
    let items = value.strip_prefix('{').and_then(|it| it.strip_suffix('}')).unwrap_or(&value);
    Some(
        fill(statement, &[("type", of), ("name", name), ("value", &value), ("items", items)]) + " ",
    )
}

/// A value in the notation that these languages share, which has braces round a sequence.
fn literal(post: &Post, value: &Value, of: &Type, is_long: bool) -> Option<String> {
    let escape = |character: char| match character.is_ascii() {
        true => format!("\\{:03o}", u32::from(character)),
        false => character.to_string(),
    };
    let parts = |items: &[Value], of: &Type| -> Option<Vec<String>> {
        items
            .iter()
            .enumerate()
            .map(|(at, item)| literal(post, item, item_type(of, at), is_long))
            .collect()
    };
    Some(match value {
        Value::None => return None,
        Value::Int(int) if is_long || int.bits() > 31 => format!("{value}{}", post.long_suffix),
        Value::Text(text) if is_character(of) => {
            let inner = quoted(text, "'", escape).replace("\\\"", "\"");
            format!("'{}'", inner.strip_prefix('"')?.strip_suffix('"')?)
        }
        Value::Text(text) => quoted(text, "", escape),
        Value::List(items) => format!("{{{}}}", commas(parts(items, of)?)),
        Value::Map(entries) => {
            let entry = |entry: &Value| match &parts(entry.as_list()?, item_type(of, 0))?[..] {
                [key, value] => Some(fill(&post.entry, &[("key", key), ("value", value)])),
                _ => None,
            };
            format!("{{{}}}", commas(entries.iter().map(entry).collect::<Option<Vec<_>>>()?))
        }
        _ => value.to_string(),
    })
}
