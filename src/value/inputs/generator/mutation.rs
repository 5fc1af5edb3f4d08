//! Near misses: a value with one small change, which may take it out of its bounds.

use rand::RngExt;

use super::sampler::Sampler;
use super::{patterns, texts, values};
use crate::value::convert::item_type;
use crate::value::data::Value;
use crate::value::int::Int;
use crate::value::types::{Type, TypeCursor};

/// Changes a value whose type has all its bounds. None if the change could not be made.
pub fn mutate(sampler: &mut Sampler, cursor: TypeCursor, value: &mut Value) -> Option<()> {
    match (cursor.present(), &mut *value) {
        (Some(Type::Grid { .. }), Value::List(rows)) if sampler.one_in(4) => {
            resize_grid(sampler, rows)?
        }
        (Some(Type::Grid { .. } | Type::Tuple(_)) | None, Value::List(items)) => {
            mutate_item(sampler, cursor, items)?
        }
        (Some(Type::OneOf(_)), _) => *value = fresh(sampler, cursor)?,
        // Fitting the input to its types makes a map of the pairs again.
        (_, Value::Map(entries)) => {
            *value = Value::List(std::mem::take(entries));
            mutate(sampler, cursor, value)?
        }
        (_, Value::List(items)) if !items.is_empty() && sampler.one_in(2) => {
            mutate_item(sampler, cursor, items)?
        }
        (Some(of), Value::List(items)) => match values::known_items(sampler, item_type(of, 0)) {
            Some(known) => patterns::splice(sampler, items, &known, of.length()?),
            None => {
                let new = fresh(sampler, cursor.item(0))?;
                edit(sampler, items, new);
            }
        },
        (Some(Type::Text(alphabet, size)), Value::Text(text)) => {
            let (mut characters, alphabet) = (text.chars().collect(), alphabet.as_ref()?);
            match texts::known_text(sampler, alphabet) {
                Some(known) => patterns::splice(sampler, &mut characters, &known, *size),
                None => {
                    let new = texts::character(sampler, alphabet);
                    edit(sampler, &mut characters, new);
                }
            }
            *text = characters.into_iter().collect();
        }
        (_, Value::Int(int)) if !sampler.one_in(5) => {
            *int = match sampler.random.random_range(0..8) {
                0..3 => &*int + &Int::ONE,
                3..6 => &*int - &Int::ONE,
                6 => -&*int,
                _ => int.half(),
            };
        }
        (_, Value::Float(float)) if !sampler.one_in(5) => {
            *float += [-1.0, -0.5, -0.001, 0.001, 0.5, 1.0][sampler.random.random_range(0..6)];
        }
        (_, Value::Bool(truth)) => *truth = !*truth,
        _ => *value = fresh(sampler, cursor)?,
    }
    Some(())
}

fn fresh(sampler: &mut Sampler, cursor: TypeCursor) -> Option<Value> {
    match cursor {
        TypeCursor::Of(Type::Nested { leaf: of, .. }) => sampler.value(of),
        TypeCursor::Of(of) => sampler.value(of),
        TypeCursor::Row(_) | TypeCursor::Unknown => None,
    }
}

fn place_in(sampler: &mut Sampler, length: usize) -> Option<usize> {
    (length > 0).then(|| sampler.random.random_range(0..length))
}

fn mutate_item(sampler: &mut Sampler, cursor: TypeCursor, items: &mut [Value]) -> Option<()> {
    let index = place_in(sampler, items.len())?;
    mutate(sampler, cursor.item(index), &mut items[index])
}

/// Drops, doubles, swaps, replaces or inserts one item.
fn edit<T: Clone>(sampler: &mut Sampler, items: &mut Vec<T>, new: T) {
    match (place_in(sampler, items.len()), sampler.random.random_range(0..5)) {
        (Some(place), 0) => drop(items.remove(place)),
        (Some(place), 1) => items.insert(place, items[place].clone()),
        (Some(place), 2) => items.swap(place, place.saturating_sub(1)),
        (Some(place), 3) => items[place] = new,
        _ => items.insert(sampler.random.random_range(0..=items.len()), new),
    }
}

/// Drops or doubles one row or one column.
fn resize_grid(sampler: &mut Sampler, rows: &mut Vec<Value>) -> Option<()> {
    let doubles = sampler.one_in(2);
    let change = |items: &mut Vec<Value>, place: usize| {
        if doubles { items.insert(place, items[place].clone()) } else { drop(items.remove(place)) }
    };
    if sampler.one_in(2) {
        let row = place_in(sampler, rows.len())?;
        change(rows, row);
    } else {
        let column = place_in(sampler, rows.first()?.as_list()?.len())?;
        for row in rows {
            if let Value::List(cells) = row {
                change(cells, column);
            }
        }
    }
    Some(())
}
