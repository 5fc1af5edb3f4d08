//! Simpler inputs to try in place of one that fails.

mod refined;
mod scalars;
mod sequences;

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::iter;
use std::ops::Range;
use std::rc::Rc;

use scalars::{characters, floats, integers};
use sequences::{Candidates, lazily, one_by_one, runs, sequence, together, without};

use super::generator::mend_simply;
use super::relations::Relations;
use crate::value::data::{Arguments, Value};
use crate::value::int::Int;
use crate::value::types::{Takes, Type, TypeCursor};

/// Inputs that fit `takes` and are strictly simpler than `input`, the boldest first; they are made
/// as they are asked for. A search that moves to the first that still fails, and starts again,
/// always ends. An input that does not fit has none.
pub fn shrink<'a>(takes: &'a Takes, input: &[Value]) -> impl Iterator<Item = Vec<Value>> + use<'a> {
    let input: Option<Rc<[Value]>> = takes.fit(input.to_vec()).ok().map(Rc::from);
    // Mending makes many candidates alike, and each would cost a run of the entry.
    let mut tried = HashSet::new();
    let is_new = move |candidate: &Vec<Value>| {
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        tried.insert(hasher.hash_one(Arguments(candidate).to_string()))
    };
    let candidates = input.into_iter().flat_map(move |input| {
        let relations = Relations::new(takes);
        let cuts = refined::cuts(takes, relations.measured.clone(), input.clone());
        // The first argument that changes is simpler, so whatever becomes of those after it, no
        // input comes round again.
        cuts.chain(tuple(&takes.0, input.clone())).filter_map(move |mut candidate| {
            if takes.0.iter().any(Type::is_dependent) {
                let is_same = |(new, old): (&Value, &Value)| new.to_string() == old.to_string();
                let same = candidate.iter().zip(&*input).take_while(|&pair| is_same(pair)).count();
                mend_simply(&relations, &mut candidate, same + 1)?;
            }
            takes.fit(candidate).ok()
        })
    });
    candidates.filter(is_new)
}

/// Simpler values, some of which may be out of bounds.
fn simpler<'a>(cursor: TypeCursor<'a>, value: &Value) -> Candidates<'a> {
    let present: Candidates = match (cursor.present(), cursor.scalar(), value) {
        (_, Some(Type::OneOf(choices)), _) if choices.contains(value) => Box::new(
            choices
                .iter()
                .take(choices.iter().position(|choice| choice == value).unwrap_or(0))
                .cloned(),
        ),
        (_, _, Value::None) => return Box::new(iter::empty()),
        (_, Some(Type::Int(bounds)), Value::Int(int)) => {
            Box::new(integers(bounds, int).map(Value::Int))
        }
        (_, Some(Type::Float(bounds)), Value::Float(_) | Value::Int(_)) => {
            Box::new(floats(*bounds, value).into_iter().map(Value::Float))
        }
        (_, _, Value::Bool(true)) => Box::new(iter::once(false.into())),
        (_, Some(Type::Char(alphabet)), _) => characters(alphabet.as_ref(), value),
        (_, Some(Type::Text(alphabet, _)), Value::Text(text)) => {
            let texts = sequence(Value::characters(text).into(), move |item| {
                characters(alphabet.as_ref(), item)
            });
            Box::new(texts.map(|items| Value::joined(&items)))
        }
        (Some(Type::Tuple(types)), _, Value::List(items)) => {
            Box::new(tuple(types, items[..].into()).map(Value::List))
        }
        (Some(Type::Grid { cell, .. }), _, Value::List(rows)) => {
            Box::new(grid(cell, rows[..].into()).map(Value::List))
        }
        // Fitting a candidate to its types makes a map of its pairs again.
        (Some(of), _, Value::List(items) | Value::Map(items)) => {
            let children =
                if matches!(of, Type::Nested { .. }) { items.clone() } else { Vec::new() };
            let lists = sequence(items[..].into(), move |item| simpler(cursor.item(0), item));
            Box::new(children.into_iter().chain(lists.map(Value::List)))
        }
        _ => Box::new(iter::empty()),
    };
    let refined =
        if value.as_list().is_some() { cursor.refined() } else { cursor.refined_scalar() };
    let present = match refined.filter(|of| of.rule().is_some()) {
        Some(of) => {
            let value = value.clone();
            Box::new(present.filter_map(move |simpler| refined::under_rule(of, &value, simpler)))
        }
        None => present,
    };
    Box::new(
        matches!(cursor, TypeCursor::Of(Type::Option(_)))
            .then_some(Value::None)
            .into_iter()
            .chain(present),
    )
}

fn grid<'a>(cell: &'a Type, rows: Rc<[Value]>) -> Candidates<'a, Vec<Value>> {
    let (height, width) =
        (rows.len(), rows.first().and_then(Value::as_list).map_or(0, <[Value]>::len));
    let narrowed = |rows: &[Value], run: &Range<usize>| -> Vec<Value> {
        rows.iter().filter_map(Value::as_list).map(|row| Value::List(without(row, run))).collect()
    };
    let lower = lazily(&rows, move |rows| runs(height).map(move |run| without(&rows, &run)));
    let narrower = lazily(&rows, move |rows| runs(width).map(move |run| narrowed(&rows, &run)));
    let still_square = lazily(&rows, move |rows| {
        runs(height.min(width)).map(move |run| narrowed(&without(&rows, &run), &run))
    });
    let plainer = lazily(&rows, move |rows| {
        let cells: Rc<[Value]> =
            rows.iter().filter_map(Value::as_list).flatten().cloned().collect();
        let simpler = move |_, value: &Value| simpler(TypeCursor::Of(cell), value);
        let changed =
            together(cells.clone(), |_, _| true, simpler).chain(one_by_one(cells, simpler));
        changed.map(move |cells| cells.chunks(width).map(|row| Value::List(row.to_vec())).collect())
    });
    Box::new(still_square.chain(lower).chain(narrower).chain(plainer))
}

fn tuple<'a>(types: &'a [Type], items: Rc<[Value]>) -> Candidates<'a, Vec<Value>> {
    let simpler = move |index: usize, item: &Value| simpler(TypeCursor::Of(&types[index]), item);
    let equal = together(items.clone(), move |a, b| types[a] == types[b], simpler);
    let in_step = lazily(&items, move |items| shorter_in_step(types, items));
    let shifted = lazily(&items, move |items| shifted(types, items));
    Box::new(equal.chain(in_step).chain(one_by_one(items, simpler)).chain(shifted))
}

/// Leaves the same run out of all the lists and texts that are as long as the first, if there are
/// several.
fn shorter_in_step(types: &[Type], items: Rc<[Value]>) -> impl Iterator<Item = Vec<Value>> + use<> {
    let length = |(of, item): (&Type, &Value)| match (of.base(), item) {
        (Type::List(..), Value::List(items)) => Some(items.len()),
        (Type::Text(..), Value::Text(text)) => Some(text.chars().count()),
        _ => None,
    };
    let lengths: Vec<Option<usize>> = types.iter().zip(&*items).map(length).collect();
    let shared = lengths.iter().flatten().next().copied();
    let shared = shared.filter(|_| lengths.iter().filter(|&&length| length == shared).count() > 1);
    runs(shared.unwrap_or(0)).map(move |run| {
        let shorter = |(item, &length): (&Value, &Option<usize>)| match item {
            Value::List(items) if length == shared => Value::List(without(items, &run)),
            Value::Text(text) if length == shared => Value::Text(
                text.chars().take(run.start).chain(text.chars().skip(run.end)).collect(),
            ),
            _ => item.clone(),
        };
        items.iter().zip(&lengths).map(shorter).collect()
    })
}

/// Moves all the integers toward zero by one step, since a failure often rests on how far apart
/// they are.
fn shifted(types: &[Type], items: Rc<[Value]>) -> impl Iterator<Item = Vec<Value>> {
    let map = move |change: &mut dyn FnMut(&mut Int)| {
        let mut items = items.to_vec();
        types
            .iter()
            .zip(&mut items)
            .for_each(|(of, item)| each_integer(TypeCursor::Of(of), item, change));
        items
    };
    let mut magnitudes = Vec::new();
    map(&mut |int| magnitudes.extend((*int != Int::ZERO).then(|| int.abs())));
    let longest = magnitudes.iter().min().filter(|_| magnitudes.len() > 1).cloned();
    iter::successors(longest, |step| Some(step.half()).filter(|step| *step != Int::ZERO)).map(
        move |step| {
            map(&mut |int| {
                if *int != Int::ZERO {
                    *int = &*int - &step.with_sign_of(int);
                }
            })
        },
    )
}

fn each_integer(cursor: TypeCursor, value: &mut Value, visit: &mut dyn FnMut(&mut Int)) {
    match (cursor.scalar(), value) {
        (Some(Type::Int(_)), Value::Int(int)) => visit(int),
        (_, Value::List(items) | Value::Map(items)) => items
            .iter_mut()
            .enumerate()
            .for_each(|(index, item)| each_integer(cursor.item(index), item, visit)),
        _ => {}
    }
}
