//! Holds a value to a type.

use super::bounds::{Alphabet, Size};
use super::cursor::TypeCursor;
use super::definition::Type;
use super::flaw::{Flaw, Misfit};
use super::refinement::Rule;
use crate::value::data::Value;
use crate::value::int::Int;

/// Holds an argument to its type, whose bounds may depend on the `earlier` arguments.
pub fn fit_after(earlier: &[Value], of: &Type, value: &mut Value) -> Result<(), Misfit> {
    if !of.is_dependent() {
        return fit(of, value);
    }
    fit(&of.resolved(earlier), value).map_err(|Misfit { path, flaw }| {
        let flaw = match flaw {
            Flaw::Unfit { wanted, .. } if wanted.has_empty_bound() => {
                Flaw::NoValueLeft(of.clone().into())
            }
            Flaw::Length { wanted, .. } if wanted.is_empty() => {
                Flaw::NoValueLeft(of.clone().into())
            }
            flaw => Flaw::Dependent(flaw.into(), of.clone().into()),
        };
        Misfit { path, flaw }
    })
}

fn fit(of: &Type, value: &mut Value) -> Result<(), Misfit> {
    if let Type::Refined(base, refinement) = of {
        let by_rule = |value: &Value| {
            refinement.rule.as_ref().map_or(Ok(()), |rule| keeps(rule, base, value))
        };
        return match (fit(base, value), &refinement.rule) {
            // A pattern says more of a wrong character or length than its bounds do.
            (Err(misfit), Some(Rule::Matches(_))) => by_rule(value).and(Err(misfit)),
            (fitted, _) => fitted.and_then(|()| by_rule(value)),
        };
    }
    normalise(of, value);
    match (of, &mut *value) {
        (Type::Bool, Value::Bool(_)) | (Type::Option(_), Value::None) => Ok(()),
        (Type::Int(bounds), Value::Int(int)) if bounds.contains(int) => Ok(()),
        (Type::Float(bounds), Value::Float(float)) if bounds.contains(float) => Ok(()),
        (Type::Float(bounds), Value::Int(int)) if bounds.contains(&int.to_f64()) => Ok(()),
        (Type::Char(alphabet), Value::Text(text)) if text.chars().count() == 1 => {
            spelled_in(alphabet.as_ref(), text)
        }
        (Type::Text(alphabet, length), Value::Text(text)) => {
            spelled_in(alphabet.as_ref(), text)?;
            sized(*length, text.chars().count())
        }
        (Type::List(item, length) | Type::Bag(item, length), Value::List(items)) => {
            sequence(item, *length, items)
        }
        (Type::Set(item, length), Value::List(items)) => {
            sequence(item, *length, items)?;
            distinct(TypeCursor::Of(item), items, Flaw::Repeat)
        }
        (Type::Map(entry, length), Value::Map(entries)) => {
            sequence(entry, *length, entries)?;
            let keys = entries.iter().filter_map(Value::as_entry).map(|(key, _)| key.clone());
            distinct(TypeCursor::Of(entry).item(0), &Vec::from_iter(keys), Flaw::RepeatedKey)
        }
        (Type::Grid { cell, rows, columns }, Value::List(items)) => {
            grid(cell, *columns, items)?;
            sized(*rows, items.len())
        }
        (Type::Nested { leaf, length, depth }, found)
            if depth.least == 0 || found.as_list().is_some() =>
        {
            nested(leaf, *length, *depth, 1, found)
        }
        (Type::Tuple(types), Value::List(items)) => {
            sized(Size::between(types.len(), types.len()), items.len())?;
            each(items, |index, item| fit(&types[index], item))
        }
        (Type::Option(inner), found) => fit(inner, found),
        (Type::OneOf(choices), found) if choices.contains(found) => Ok(()),
        _ => Err(Flaw::Unfit { wanted: Box::new(of.clone()), found: value.clone() }.into()),
    }
}

/// Holds a value to the rule that refines `base`.
fn keeps(rule: &Rule, base: &Type, value: &Value) -> Result<(), Misfit> {
    let flaw = match (rule, value) {
        (Rule::Square, Value::List(rows)) => {
            let columns = rows.first().and_then(Value::as_list).map_or(0, <[Value]>::len);
            (columns != rows.len()).then_some(Flaw::NotSquare { rows: rows.len(), columns })
        }
        (Rule::Permutation { first }, Value::List(items)) => {
            let last = first + &Int::from(items.len() as i64 - 1);
            let is_beyond = |item: &Value| item.has_int(&|int| *int > last);
            let Some(index) = items.iter().position(is_beyond) else {
                return keeps(&Rule::DISTINCT, base, value);
            };
            return Err(Misfit::at(
                index,
                Flaw::BeyondPermutation { found: items[index].clone(), last },
            ));
        }
        (Rule::Arranged { .. }, Value::Text(text)) => {
            let characters = Value::List(Value::characters(text));
            keeps(rule, base, &characters).err().map(|misfit| misfit.flaw)
        }
        (&Rule::Arranged { sorted, distinct: differ }, Value::List(items)) => {
            let falls = |&index: &usize| items[index - 1].total_cmp(&items[index]).is_gt();
            if sorted && let Some(index) = (1..items.len()).find(falls) {
                let (from, to) = (items[index - 1].clone(), items[index].clone());
                return Err(Misfit::at(index, Flaw::Falls { from, to }));
            } else if differ {
                distinct(TypeCursor::Of(base).item(0), items, Flaw::NotDistinct)?;
            }
            None
        }
        (Rule::Matches(pattern), Value::Text(text)) => pattern.mismatch(text).map(|matched| {
            Flaw::Mismatch { pattern: pattern.clone(), found: text.clone(), matched }
        }),
        (Rule::Balanced(brackets), Value::Text(text)) => brackets
            .first_unmatched(text)
            .map(|index| Flaw::Unmatched { found: text.clone(), index }),
        _ => None,
    };
    flaw.map_or(Ok(()), |flaw| Err(flaw.into()))
}

/// Converts a value to the form that its type has for it, such as `4` to `4.0`, where that loses
/// nothing.
fn normalise(of: &Type, value: &mut Value) {
    let normalised = match (of, &*value) {
        // Beyond 2^53 a float need not be the integer that was written.
        (Type::Int(_), Value::Float(float)) if float.abs() <= 2_f64.powi(53) => {
            Int::from_f64(*float).map(Value::Int)
        }
        (Type::Float(_), Value::Int(int)) => Some(int.to_f64())
            .filter(|&float| int.cmp_f64(float).is_some_and(|order| order.is_eq()))
            .map(Value::Float),
        (Type::Bool, Value::Int(int)) => {
            int.to_i64().filter(|int| matches!(int, 0 | 1)).map(|int| Value::Bool(int == 1))
        }
        (Type::OneOf(choices), _) => {
            choices.iter().find(|choice| choice.total_cmp(value).is_eq()).cloned()
        }
        (Type::Map(..), _) => value.pairs_as_map(),
        _ => split(TypeCursor::Of(of), value),
    };
    if let Some(normalised) = normalised {
        *value = normalised;
    }
}

fn split(cursor: TypeCursor, value: &Value) -> Option<Value> {
    value
        .as_text()
        .filter(|_| cursor.holds_characters())
        .map(|text| Value::List(Value::characters(text)))
}

/// Checks each item, and adds its index to the path of a misfit.
fn each(
    items: &mut [Value],
    mut check: impl FnMut(usize, &mut Value) -> Result<(), Misfit>,
) -> Result<(), Misfit> {
    for (index, item) in items.iter_mut().enumerate() {
        check(index, item).map_err(|misfit| misfit.within(index))?;
    }
    Ok(())
}

fn sized(wanted: Size, found: usize) -> Result<(), Misfit> {
    if wanted.contains(found) { Ok(()) } else { Err(Flaw::Length { wanted, found }.into()) }
}

fn spelled_in(alphabet: Option<&Alphabet>, text: &str) -> Result<(), Misfit> {
    let Some(alphabet) = alphabet else { return Ok(()) };
    match text.chars().find(|&character| alphabet.position(character).is_none()) {
        Some(found) => Err(Flaw::Character { wanted: alphabet.clone(), found }.into()),
        None => Ok(()),
    }
}

fn sequence(of: &Type, length: Size, items: &mut [Value]) -> Result<(), Misfit> {
    each(items, |_, item| fit(of, item))?;
    sized(length, items.len())
}

fn distinct(cursor: TypeCursor, items: &[Value], repeat: fn(Value) -> Flaw) -> Result<(), Misfit> {
    let mut sorted: Vec<(usize, Value)> = items.iter().cloned().enumerate().collect();
    sorted.iter_mut().for_each(|(_, item)| cursor.sort_unordered(item));
    sorted.sort_by(|a, b| a.1.total_cmp(&b.1));
    match sorted
        .windows(2)
        .filter(|pair| pair[0].1.total_cmp(&pair[1].1).is_eq())
        .map(|pair| pair[1].0)
        .min()
    {
        Some(index) => Err(Misfit::at(index, repeat(items[index].clone()))),
        None => Ok(()),
    }
}

fn grid(cell: &Type, columns: Size, rows: &mut [Value]) -> Result<(), Misfit> {
    let mut width = None;
    each(rows, |_, row| {
        if let Some(cells) = split(TypeCursor::Row(cell), row) {
            *row = cells;
        }
        let Value::List(cells) = row else { return Err(Flaw::NoRow(row.clone()).into()) };
        match *width.get_or_insert(cells.len()) {
            wanted if wanted == cells.len() => sequence(cell, columns, cells),
            wanted => Err(Flaw::Ragged { wanted, found: cells.len() }.into()),
        }
    })
}

fn nested(
    leaf: &Type,
    length: Size,
    depth: Size,
    level: usize,
    value: &mut Value,
) -> Result<(), Misfit> {
    let Value::List(items) = value else { return fit(leaf, value) };
    if let Some(most) = depth.most.filter(|&most| level > most) {
        return Err(Flaw::TooDeep { most }.into());
    }
    each(items, |_, item| nested(leaf, length, depth, level + 1, item))?;
    sized(length, items.len())
}

impl Type {
    /// Holds a value to this type and its bounds, and gives it the type's own form: `4` becomes
    /// `4.0` for a `float` and the reverse for an `int`, 0 and 1 become a `bool`, and a text
    /// becomes a sequence of `char`.
    pub fn fit(&self, mut value: Value) -> Result<Value, Misfit> {
        fit(self, &mut value).map(|()| value)
    }
}
