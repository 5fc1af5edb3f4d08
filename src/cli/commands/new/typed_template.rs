//! The files of a new challenge whose rules are given as flags.

use toml::Table;

use crate::answer::Comparison;
use crate::catalog::{Catalog, Rules};
use crate::error::{Error, Result};
use crate::value::{Arguments, Generator, Takes, Type, Value};

pub const REFERENCE: &str = "reference.py";

const EXAMPLES: usize = 3;

/// The most bytes of an example's input, unless the types allow no shorter one.
const LONGEST_EXAMPLE: usize = 60;

/// The name and the content of each file.
pub fn files(mut keys: Table) -> Result<Vec<(&'static str, String)>> {
    let stated = Catalog::check_rules(&keys)?;
    if stated.is_quine() {
        return Ok(vec![("challenge.toml", keys.to_string())]);
    }
    keys.entry("takes").or_insert(if stated.sequence { "int(1..=20)" } else { "text" }.into());
    if stated.comparison(None) == Comparison::Consistent {
        keys.entry("gives").or_insert("bool".into());
    }
    let Rules { takes, gives, .. } = Catalog::check_rules(&keys)?;
    let takes = takes.unwrap_or(Takes(Vec::new()));
    keys.insert("reference".to_owned(), REFERENCE.into());
    Ok(vec![
        ("challenge.toml", keys.to_string()),
        ("examples.toml", examples(&takes)?),
        (REFERENCE, reference(&takes, gives.as_ref())?),
    ])
}

fn examples(takes: &Takes) -> Result<String> {
    let generator = Generator::new(takes, &[]).map_err(Error::new)?;
    let mut inputs = Vec::new();
    for input in (0..100).map(|number| Arguments(&generator.nth(1, number)).to_string()) {
        let is_wanted = inputs.len() < EXAMPLES && input.len() <= LONGEST_EXAMPLE;
        if inputs.is_empty() || (is_wanted && !inputs.contains(&input)) {
            inputs.push(input);
        }
    }
    let case = |input: String| format!("\n[[case]]\ninput = {}\n", toml::Value::from(input));
    let opening = "# An input is its arguments, as in JSON or Python. An `output` is optional, and\n\
        # `golfcheck cases --bless` fills in the reference's.\n";
    Ok(opening.to_owned() + &String::from_iter(inputs.into_iter().map(case)))
}

fn reference(takes: &Takes, gives: Option<&Type>) -> Result<String> {
    let parameter = |(index, of): (usize, &Type)| {
        let is_shared = takes.0.iter().filter(|other| noun(other) == noun(of)).count() > 1;
        let number = if is_shared { format!("_{}", index + 1) } else { String::new() };
        format!("{}{number}: {}", noun(of), annotation(of))
    };
    let parameters = Vec::from_iter(takes.0.iter().enumerate().map(parameter)).join(", ");
    let result = gives.map_or_else(String::new, |gives| format!(" -> {}", annotation(gives)));
    let answers = Generator::new(&Takes(vec![gives.cloned().unwrap_or(Type::INT)]), &[]);
    let answer = literal(&answers.map_err(Error::new)?.nth(1, 0)[0]);
    Ok(format!(
        "def reference({parameters}){result}:\n    \
         \"\"\"The answer for one input. Write it to be read: it defines the challenge.\"\"\"\n    \
         return {answer}\n"
    ))
}

fn noun(of: &Type) -> &'static str {
    match of {
        Type::Int(_) | Type::Float(_) => "number",
        Type::Bool => "flag",
        Type::Char(_) => "character",
        Type::Text(..) => "text",
        Type::Grid { .. } => "grid",
        Type::OneOf(_) => "choice",
        Type::Option(inner) | Type::Refined(inner, _) => noun(inner),
        _ => "items",
    }
}

/// The type as Python has it.
fn annotation(of: &Type) -> String {
    match of {
        Type::Int(_) | Type::Float(_) | Type::Bool => of.name().to_owned(),
        Type::Char(_) | Type::Text(..) => "str".to_owned(),
        Type::List(item, _) | Type::Set(item, _) | Type::Bag(item, _) => {
            format!("list[{}]", annotation(item))
        }
        Type::Map(..) => "dict".to_owned(),
        Type::Refined(base, _) => annotation(base),
        Type::Grid { cell, .. } => format!("list[list[{}]]", annotation(cell)),
        Type::Nested { .. } => "list".to_owned(),
        Type::Tuple(_) => "tuple".to_owned(),
        Type::Option(inner) => format!("{} | None", annotation(inner)),
        Type::OneOf(choices) => {
            crate::value::infer(choices).map_or("object".to_owned(), |of| annotation(&of))
        }
    }
}

/// The value as Python has it.
fn literal(value: &Value) -> String {
    match value {
        Value::None => "None".to_owned(),
        Value::Bool(truth) => if *truth { "True" } else { "False" }.to_owned(),
        Value::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(literal)).join(", ")),
        Value::Map(entries) => {
            let pairs = entries.iter().filter_map(Value::as_entry);
            let pairs = pairs.map(|(key, value)| format!("{}: {}", literal(key), literal(value)));
            format!("{{{}}}", Vec::from_iter(pairs).join(", "))
        }
        _ => value.to_string(),
    }
}
