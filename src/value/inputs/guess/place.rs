//! A place within the arguments, such as each item of the first. An input may have many values there.

use std::fmt;

use crate::value::data::Value;
use crate::value::types::{Takes, Type};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub argument: usize,
    path: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    /// Each item of a collection, or each row of a grid.
    Items,
    /// Each single value within a nested list.
    Leaves,
    /// One part of a tuple.
    Part(usize),
    /// An option's value, if it has one.
    Present,
}

impl Place {
    pub fn of_argument(argument: usize) -> Self {
        Self { argument, path: Vec::new() }
    }

    pub fn is_argument(&self) -> bool {
        self.path.is_empty()
    }

    /// Whether `other` is this place, or lies within it.
    pub fn contains(&self, other: &Self) -> bool {
        self.argument == other.argument && other.path.starts_with(&self.path)
    }

    /// Every place of these types with the type that it has, the outer before the inner.
    pub fn all(takes: &Takes) -> Vec<(Self, Type)> {
        let mut places = Vec::new();
        for (argument, of) in takes.0.iter().enumerate() {
            Self::of_argument(argument).collect(of, &mut places);
        }
        places
    }

    fn collect(self, of: &Type, places: &mut Vec<(Self, Type)>) {
        let after = |step| Self { path: [&self.path[..], &[step]].concat(), ..self };
        places.push((self.clone(), of.clone()));
        for (index, part) in of.parts().iter().enumerate() {
            match *of.base() {
                Type::Grid { columns, .. } => {
                    after(Step::Items).collect(&Type::List(part.clone().into(), columns), places)
                }
                Type::Tuple(_) => after(Step::Part(index)).collect(part, places),
                Type::Nested { .. } => after(Step::Leaves).collect(part, places),
                Type::Option(_) => after(Step::Present).collect(part, places),
                _ => after(Step::Items).collect(part, places),
            }
        }
    }

    /// Whether `test` holds for every value that `input` has here.
    pub fn holds<'a>(&self, input: &'a [Value], test: &mut impl FnMut(&'a Value) -> bool) -> bool {
        holds(&self.path, &input[self.argument], test)
    }

    pub fn change_values(&self, input: &mut [Value], change: &impl Fn(&mut Value)) {
        change_values(&self.path, &mut input[self.argument], change);
    }

    pub fn change_type(&self, takes: &mut Takes, change: &impl Fn(Type) -> Type) {
        takes.0[self.argument] = changed(&self.path, &takes.0[self.argument], change);
    }
}

fn holds<'a>(path: &[Step], value: &'a Value, test: &mut impl FnMut(&'a Value) -> bool) -> bool {
    match (path, value.as_items()) {
        ([], _) => test(value),
        ([Step::Present, ..], _) if *value == Value::None => true,
        ([Step::Present, rest @ ..], _) | ([Step::Leaves, rest @ ..], None) => {
            holds(rest, value, test)
        }
        ([Step::Leaves, ..], Some(items)) => items.iter().all(|item| holds(path, item, test)),
        ([Step::Items, rest @ ..], Some(items)) => items.iter().all(|item| holds(rest, item, test)),
        ([Step::Part(index), rest @ ..], Some(parts)) => holds(rest, &parts[*index], test),
        (_, None) => true,
    }
}

fn change_values(path: &[Step], value: &mut Value, change: &impl Fn(&mut Value)) {
    match (path, value) {
        ([], value) => change(value),
        ([Step::Leaves, ..], Value::List(items)) => {
            items.iter_mut().for_each(|item| change_values(path, item, change))
        }
        ([Step::Present | Step::Leaves, rest @ ..], value) => change_values(rest, value, change),
        ([Step::Items, rest @ ..], Value::List(items) | Value::Map(items)) => {
            items.iter_mut().for_each(|item| change_values(rest, item, change))
        }
        ([Step::Part(index), rest @ ..], Value::List(parts)) => {
            change_values(rest, &mut parts[*index], change)
        }
        _ => {}
    }
}

fn changed(path: &[Step], of: &Type, change: &impl Fn(Type) -> Type) -> Type {
    match (path, of.base()) {
        ([], _) => change(of.clone()),
        ([_], Type::Grid { cell, rows, columns }) => {
            let row = change(Type::List(cell.clone(), *columns));
            let columns = row.length().unwrap_or(*columns);
            // A grid has no rule for its rows. Where they have one length, a list of lists can.
            let has_rule = row.rule().is_some() && columns.most == Some(columns.least);
            let base = match has_rule && of.refinement().is_none() {
                true => Type::List(row.into(), *rows),
                false => Type::Grid { cell: cell.clone(), rows: *rows, columns },
            };
            Type::refined(base, of.refinement().cloned().unwrap_or_default())
        }
        ([Step::Part(index), rest @ ..], Type::Tuple(parts)) => {
            let mut parts = parts.clone();
            parts[*index] = changed(rest, &parts[*index], change);
            Type::refined(Type::Tuple(parts), of.refinement().cloned().unwrap_or_default())
        }
        ([_, _, rest @ ..], Type::Grid { .. }) | ([_, rest @ ..], _) => {
            of.map_parts(|part| changed(rest, part, change))
        }
    }
}

/// `each item of argument 1`
impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for step in self.path.iter().rev() {
            match step {
                Step::Items | Step::Leaves => write!(formatter, "each item of ")?,
                Step::Part(index) => write!(formatter, "part {} of ", index + 1)?,
                Step::Present => {}
            }
        }
        write!(formatter, "argument {}", self.argument + 1)
    }
}
