//! Draws random values of a type that has all its bounds, and favours edge cases.

use std::collections::BTreeSet;

use rand::seq::SliceRandom;

use super::member::Member;
use super::sampler::{Aim, Sampler};
use super::{numbers, patterns, texts};
use crate::value::convert::item_type;
use crate::value::data::Value;
use crate::value::inputs::enumeration::values_in_order;
use crate::value::int::Int;
use crate::value::types::{Rule, Size, Type};

impl Sampler<'_> {
    /// Returns none if the type has no values.
    pub fn value(&mut self, of: &Type) -> Option<Value> {
        self.spend(1);
        Some(match of {
            Type::Int(bounds) => Value::Int(numbers::integer(self, bounds)?),
            Type::Float(bounds) => Value::Float(numbers::float(self, *bounds)?),
            Type::Bool => Value::Bool(self.index(2) == 1),
            Type::OneOf(choices) => choices.get(self.index(choices.len()))?.clone(),
            Type::Char(alphabet) => texts::character(self, alphabet.as_ref()?).into(),
            Type::Text(alphabet, length) => {
                Value::Text(texts::text(self, alphabet.as_ref()?, *length)?)
            }
            Type::List(item, length) | Type::Bag(item, length) => {
                Value::List(list(self, item, *length)?)
            }
            Type::Set(item, length) => Value::List(set(self, item, *length)?),
            Type::Map(entry, length) => Value::Map(map(self, entry, *length)?),
            Type::Grid { cell, rows, columns } => Value::List(grid(self, cell, *rows, *columns)?),
            Type::Nested { leaf, length, depth }
                if depth.least == 0 && (self.index(8) == 0 || length.is_empty()) =>
            {
                self.value(leaf)?
            }
            Type::Nested { leaf, length, depth } => nested(self, leaf, *length, depth.most?)?,
            Type::Tuple(types) => Value::List(self.tuple(types)?),
            Type::Option(_) if self.index(5) == 0 => Value::None,
            Type::Option(inner) => self.value(inner).unwrap_or(Value::None),
            Type::Refined(base, refinement) => match &refinement.rule {
                Some(rule) => self.under_rule(base, rule)?,
                None => self.value(base)?,
            },
        })
    }

    fn under_rule(&mut self, base: &Type, rule: &Rule) -> Option<Value> {
        let size = base.length()?;
        Some(match (rule, base) {
            (Rule::Square, _) => Value::List(square(self, base.parts().first()?, size)?),
            (Rule::Permutation { first }, _) => Value::List(permutation(self, first, size)?),
            (Rule::Arranged { .. }, Type::Text(alphabet, _)) => {
                let characters = Type::List(Type::Char(alphabet.clone()).into(), size);
                Value::joined(self.under_rule(&characters, rule)?.as_list()?)
            }
            (&Rule::Arranged { sorted, distinct }, _) => {
                let draw = if distinct { set } else { list };
                let mut items = draw(self, base.parts().first()?, size)?;
                if sorted {
                    items.sort_by(Value::total_cmp);
                }
                Value::List(items)
            }
            (Rule::Matches(_) | Rule::Balanced(_), _) => {
                Value::Text(texts::spelled(self, rule.automaton()?, size)?)
            }
        })
    }

    pub fn tuple(&mut self, types: &[Type]) -> Option<Vec<Value>> {
        let mut values: Vec<Value> = Vec::with_capacity(types.len());
        for (index, of) in types.iter().enumerate() {
            let twin = self
                .one_in(12)
                .then(|| types[..index].iter().rposition(|earlier| earlier == of))
                .flatten();
            values.push(twin.map(|twin| values[twin].clone()).or_else(|| self.value(of))?);
        }
        Some(values)
    }
}

/// Draws up to `length` items, and at least `least`. It stops early if the input has no items left,
/// or if `item` finds no value.
fn items(
    sampler: &mut Sampler,
    least: usize,
    length: usize,
    mut item: impl FnMut(&mut Sampler) -> Option<Value>,
) -> Option<Vec<Value>> {
    let mut items = Vec::with_capacity(length);
    while items.len() < length && (items.len() < least || sampler.items_left > 0) {
        let Some(next) = item(sampler) else { break };
        items.push(next);
    }
    (items.len() >= least).then_some(items)
}

fn list(sampler: &mut Sampler, of: &Type, size: Size) -> Option<Vec<Value>> {
    let length = numbers::length(sampler, size)?;
    let mut items = items(sampler, size.least, length, |sampler| sampler.value(of))?;
    if let (Type::Int(bounds), Some(Value::Int(first)), true) =
        (of, items.first(), sampler.one_in(10))
    {
        // These are consecutive numbers, which are a permutation once shuffled.
        let first = if sampler.one_in(2) {
            first.clone()
        } else {
            bounds.nearest(Int::from_u64(sampler.index(2) as u64))
        };
        items = (0..items.len() as i64)
            .map(|step| Value::Int(bounds.nearest(&first + &step.into())))
            .collect();
        items.shuffle(&mut sampler.random);
    }
    patterns::arrange_values(sampler, &mut items);
    if let Some(known) = known_items(sampler, of) {
        patterns::splice(sampler, &mut items, &known, size);
    }
    Some(items)
}

/// Now and then, an entry of the dictionary as items of the type `of`.
pub fn known_items(sampler: &mut Sampler, of: &Type) -> Option<Vec<Value>> {
    let known = match of.base() {
        Type::Char(alphabet) => {
            let characters = texts::known_text(sampler, alphabet.as_ref()?)?;
            return Some(characters.into_iter().map(Value::from).collect());
        }
        Type::Int(_) => Value::Int(numbers::known_integer(sampler, 8)?),
        Type::Float(_) => Value::Float(*sampler.now_and_then(8, &sampler.dictionary.floats)?),
        Type::Text(..) => sampler.now_and_then(8, &sampler.dictionary.texts)?.as_str().into(),
        _ => return None,
    };
    Some(vec![of.fit(known).ok()?])
}

fn set(sampler: &mut Sampler, of: &Type, size: Size) -> Option<Vec<Value>> {
    let (length, aim) = (numbers::length(sampler, size)?, sampler.aim);
    let mut taken = BTreeSet::new();
    let mut is_new = |item: &Value| taken.insert(Member::new(of, item));
    // A set that needs nearly every value would wait long for chance to bring the last ones.
    let mut listed = std::iter::once(of).flat_map(values_in_order);
    let mut count = 0;
    let items = items(sampler, size.least, length, |sampler| {
        count += 1;
        let tries = if count <= size.least { 100 } else { 8 };
        let drawn = (0..tries).map_while(|_| {
            let item = sampler.value(of);
            sampler.aim = Aim::Varied;
            item
        });
        let item = drawn
            .chain(listed.by_ref().take(if count <= size.least { usize::MAX } else { 0 }))
            .find(&mut is_new);
        sampler.aim = aim;
        item
    });
    let mut items = items?;
    patterns::arrange(sampler, &mut items, Value::total_cmp, false);
    Some(items)
}

fn permutation(sampler: &mut Sampler, first: &Int, size: Size) -> Option<Vec<Value>> {
    let length = numbers::length(sampler, size)?;
    sampler.spend(length);
    let mut items = Vec::from_iter((0..length as i64).map(|step| Value::Int(first + &step.into())));
    let (one, another) = (sampler.index(length), sampler.index(length));
    match (sampler.aim, sampler.index(20)) {
        _ if length == 0 => {}
        (Aim::Simplest | Aim::Least, _) | (Aim::Varied, 0) => {}
        (Aim::Most, _) | (_, 1) => items.reverse(),
        (_, 2) => items.swap(one, another),
        (_, 3) => items.rotate_left(one),
        _ => items.shuffle(&mut sampler.random),
    }
    Some(items)
}

fn map(sampler: &mut Sampler, entry: &Type, size: Size) -> Option<Vec<Value>> {
    let keys = set(sampler, item_type(entry, 0), size)?;
    let values = list(sampler, item_type(entry, 1), Size::between(keys.len(), keys.len()));
    // Where no value can be drawn, only the empty map is left.
    let values = values.or_else(|| (size.least == 0).then(Vec::new))?;
    Some(keys.into_iter().zip(values).map(|(key, value)| Value::entry(key, value)).collect())
}

fn grid(sampler: &mut Sampler, cell: &Type, rows: Size, columns: Size) -> Option<Vec<Value>> {
    // The second length is often the first again, which makes squares common.
    let (width, height) = (numbers::length(sampler, columns), numbers::length(sampler, rows)?);
    let Some(width) = width else { return (rows.least == 0).then(Vec::new) };
    let height = height.min(sampler.items_left / width.max(1)).max(rows.least);
    let width = width.min(sampler.items_left / height.max(1)).max(columns.least);
    let without_cells = || vec![Value::List(Vec::new()); rows.least];
    filled(sampler, cell, height, width)
        .or_else(|| (rows.least == 0 || columns.least == 0).then(without_cells))
}

fn square(sampler: &mut Sampler, cell: &Type, sides: Size) -> Option<Vec<Value>> {
    let side = numbers::length(sampler, sides)?.min(sampler.items_left.isqrt()).max(sides.least);
    let mut rows = filled(sampler, cell, side, side).or((sides.least == 0).then(Vec::new))?;
    // A symmetric matrix is an edge case that only a square has.
    if sampler.one_in(8) {
        for (row, column) in (0..rows.len()).flat_map(|row| (0..row).map(move |at| (row, at))) {
            let mirrored = rows[column].as_list()?[row].clone();
            rows[row].as_list_mut()?[column] = mirrored;
        }
    }
    Some(rows)
}

fn filled(sampler: &mut Sampler, cell: &Type, height: usize, width: usize) -> Option<Vec<Value>> {
    let mut cells = items(sampler, height * width, height * width, |sampler| sampler.value(cell))?;
    patterns::arrange_values(sampler, &mut cells);
    let mut cells = cells.into_iter();
    Some((0..height).map(|_| Value::List(cells.by_ref().take(width).collect())).collect())
}

fn nested(sampler: &mut Sampler, leaf: &Type, size: Size, depth: usize) -> Option<Value> {
    sampler.spend(1);
    let length = numbers::length(sampler, size)?;
    let items = items(sampler, size.least, length, |sampler| {
        let deeper = depth > 1 && sampler.items_left > 0 && sampler.index(3) == 2;
        if deeper { nested(sampler, leaf, size, depth - 1) } else { sampler.value(leaf) }
    });
    items.map(Value::List)
}
