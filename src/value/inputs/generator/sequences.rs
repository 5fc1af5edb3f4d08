//! Draws lists, sets, maps, grids and their refinements.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use rand::seq::SliceRandom;

use super::sampler::{Aim, Sampler};
use super::{numbers, patterns, texts};
use crate::value::convert::item_type;
use crate::value::data::Value;
use crate::value::inputs::enumeration::values_in_order;
use crate::value::int::Int;
use crate::value::types::{Size, Type, TypeCursor};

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

pub fn list(sampler: &mut Sampler, of: &Type, size: Size) -> Option<Vec<Value>> {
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

/// A value that equals another just when a set cannot hold both.
#[derive(PartialEq)]
pub struct Member(Value);

impl Member {
    pub fn new(of: &Type, item: &Value) -> Self {
        let mut item = item.clone();
        TypeCursor::Of(of).sort_unordered(&mut item);
        Self(item)
    }
}

impl Eq for Member {}

impl Ord for Member {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Member {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub fn set(sampler: &mut Sampler, of: &Type, size: Size) -> Option<Vec<Value>> {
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

pub fn permutation(sampler: &mut Sampler, first: &Int, size: Size) -> Option<Vec<Value>> {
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

pub fn map(sampler: &mut Sampler, entry: &Type, size: Size) -> Option<Vec<Value>> {
    let keys = set(sampler, item_type(entry, 0), size)?;
    let values = list(sampler, item_type(entry, 1), Size::between(keys.len(), keys.len()));
    // Where no value can be drawn, only the empty map is left.
    let values = values.or_else(|| (size.least == 0).then(Vec::new))?;
    Some(keys.into_iter().zip(values).map(|(key, value)| Value::entry(key, value)).collect())
}

pub fn grid(sampler: &mut Sampler, cell: &Type, rows: Size, columns: Size) -> Option<Vec<Value>> {
    // The second length is often the first again, which makes squares common.
    let (width, height) = (numbers::length(sampler, columns), numbers::length(sampler, rows)?);
    let Some(width) = width else { return (rows.least == 0).then(Vec::new) };
    let height = height.min(sampler.items_left / width.max(1)).max(rows.least);
    let width = width.min(sampler.items_left / height.max(1)).max(columns.least);
    let without_cells = || vec![Value::List(Vec::new()); rows.least];
    filled(sampler, cell, height, width)
        .or_else(|| (rows.least == 0 || columns.least == 0).then(without_cells))
}

pub fn square(sampler: &mut Sampler, cell: &Type, sides: Size) -> Option<Vec<Value>> {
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

pub fn nested(sampler: &mut Sampler, leaf: &Type, size: Size, depth: usize) -> Option<Value> {
    sampler.spend(1);
    let length = numbers::length(sampler, size)?;
    let items = items(sampler, size.least, length, |sampler| {
        let deeper = depth > 1 && sampler.items_left > 0 && sampler.index(3) == 2;
        if deeper { nested(sampler, leaf, size, depth - 1) } else { sampler.value(leaf) }
    });
    items.map(Value::List)
}
