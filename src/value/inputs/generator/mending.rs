//! Brings a value that was changed, or whose bounds were, back into its type with as little further
//! change as will do.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::member::Member;
use super::sampler::{Aim, Sampler};
use crate::value::data::Value;
use crate::value::inputs::relations::Relations;
use crate::value::types::{MAX_ITEMS, Rule, Size, Type};

/// Mends the arguments from `first` on, each under the bounds that those before it set.
pub(super) fn mend_input(
    sampler: &mut Sampler,
    relations: &Relations,
    input: &mut [Value],
    first: usize,
) -> Option<()> {
    let most_items = input.iter().map(Value::weight).sum::<usize>().min(MAX_ITEMS) * 4 + 100;
    for index in first..input.len() {
        let of = relations.next_type(&input[..index]);
        // One step in a number may ask for a vast list, which would be no small change.
        (of.fewest_items() <= most_items).then(|| mend(sampler, &of, &mut input[index]))??;
    }
    Some(())
}

/// As [`mend_input`], with the simplest values wherever new ones are needed.
pub fn mend_simply(relations: &Relations, input: &mut [Value], first: usize) -> Option<()> {
    let mut sampler = Sampler::new(ChaCha8Rng::seed_from_u64(0), Aim::Simplest, 0);
    mend_input(&mut sampler, relations, input, first)
}

/// A value that cannot be adjusted is drawn anew.
fn mend(sampler: &mut Sampler, of: &Type, value: &mut Value) -> Option<()> {
    let fitted = |value: &Value| of.fit(value.clone()).ok();
    *value = fitted(value)
        .or_else(|| adjust(sampler, of, value).and_then(|()| fitted(value)))
        .or_else(|| sampler.value(of))?;
    Some(())
}

fn adjust(sampler: &mut Sampler, of: &Type, value: &mut Value) -> Option<()> {
    match (of.base(), of.rule(), &mut *value) {
        (Type::Int(bounds), _, Value::Int(int)) => *int = bounds.nearest(int.clone()),
        (Type::Float(bounds), _, Value::Float(float)) => *float = bounds.nearest(*float),
        (Type::Text(..), Some(Rule::Matches(_) | Rule::Balanced(_)), _) => {}
        (Type::Text(alphabet, size), _, Value::Text(text)) => {
            let mut characters = Value::characters(text);
            adjust_items(sampler, &Type::Char(alphabet.clone()), *size, &mut characters)?;
            *value = Value::joined(&characters);
        }
        (Type::Grid { cell, rows, columns }, rule, Value::List(items)) => {
            let height = rows.nearest(items.len());
            let width = match rule {
                Some(Rule::Square) => height,
                _ => columns.nearest(items.first()?.as_list()?.len()),
            };
            let row = Type::List(cell.clone(), Size::between(width, width));
            adjust_items(sampler, &row, *rows, items)?;
        }
        (Type::Tuple(types), _, Value::List(items)) => {
            types.iter().zip(items).try_for_each(|(of, item)| mend(sampler, of, item))?
        }
        (Type::Option(inner), ..) => mend(sampler, inner, value)?,
        (base, _, Value::List(items) | Value::Map(items)) => {
            adjust_items(sampler, base.parts().first()?, base.length()?, items)?
        }
        _ => {}
    }
    keep_rule(of, value)
}

fn adjust_items(
    sampler: &mut Sampler,
    of: &Type,
    size: Size,
    items: &mut Vec<Value>,
) -> Option<()> {
    let length = size.nearest(items.len());
    items.truncate(length);
    items.iter_mut().try_for_each(|item| mend(sampler, of, item))?;
    while items.len() < length {
        items.push(sampler.value(of)?);
    }
    Some(())
}

/// Makes a value keep the rule of its type, if that has one. Only a spelled text can grow by it.
pub fn keep_rule(of: &Type, value: &mut Value) -> Option<()> {
    let Some(rule) = of.rule() else { return Some(()) };
    match (rule, &mut *value) {
        (Rule::Square, Value::List(rows)) => {
            let side = rows.first().and_then(Value::as_list).map_or(0, <[Value]>::len);
            let side = side.min(rows.len());
            rows.truncate(side);
            rows.iter_mut().filter_map(Value::as_list_mut).for_each(|row| row.truncate(side));
        }
        // Each item is replaced by its rank, which keeps their order.
        (Rule::Permutation { first }, Value::List(items)) => {
            let mut places = Vec::from_iter(0..items.len());
            places.sort_by(|&a, &b| items[a].total_cmp(&items[b]));
            for (rank, place) in (0..).zip(places) {
                items[place] = Value::Int(first + &rank.into());
            }
        }
        (Rule::Arranged { .. }, Value::Text(text)) => {
            let mut characters = Value::List(Value::characters(text));
            keep_rule(of, &mut characters)?;
            *value = Value::joined(characters.as_list()?);
        }
        (&Rule::Arranged { sorted, distinct }, Value::List(items)) => {
            let (item_type, mut taken) = (of.parts().first().unwrap_or(of), BTreeSet::new());
            items.retain(|item| !distinct || taken.insert(Member::new(item_type, item)));
            if sorted {
                items.sort_by(Value::total_cmp);
            }
        }
        (_, Value::Text(text)) => *text = rule.automaton()?.nearest(text, of.length()?)?,
        _ => {}
    }
    Some(())
}
