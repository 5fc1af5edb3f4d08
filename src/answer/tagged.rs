//! A reply with its tags still in place, and the tags that only say what shape a sequence has.

use crate::value::literal::{self, Dialect, MAX_DEPTH};
use crate::value::{Type, TypeCursor, Value};

pub enum Tree<'a> {
    Scalar(Value),
    List(Vec<Self>),
    Tagged(&'a str, Box<Self>),
}

/// Takes one value off the front of `rest`.
pub fn parse<'a>(rest: &mut &'a str, depth: usize) -> Option<Tree<'a>> {
    if depth > 2 * MAX_DEPTH {
        return None;
    } else if let Some((tag, tagged)) = rest.strip_prefix('#').and_then(|it| it.split_once(' ')) {
        *rest = tagged;
        return Some(Tree::Tagged(tag, parse(rest, depth + 1)?.into()));
    } else if let Some(inner) = rest.strip_prefix('[') {
        let mut items = Vec::new();
        *rest = inner;
        while !rest.starts_with(']') {
            items.push(parse(rest, depth + 1)?);
            *rest = rest.trim_start_matches([',', ' ']);
        }
        *rest = &rest[1..];
        return Some(Tree::List(items));
    }
    let (value, length) = literal::parse_start(rest, Dialect::STRICT).ok()?;
    *rest = &rest[length..];
    Some(Tree::Scalar(value))
}

/// The key or the value of an entry.
pub fn part<'a>(entry: &'a Tree, index: usize) -> Option<&'a Tree<'a>> {
    if let Tree::List(parts) = entry { parts.get(index) } else { None }
}

/// The keys or the values of some entries.
pub fn parts(entries: Vec<Tree>, index: usize) -> Vec<Tree> {
    let part =
        |entry| if let Tree::List(parts) = entry { parts.into_iter().nth(index) } else { None };
    entries.into_iter().filter_map(part).collect()
}

/// What a `#vector` stands for in its place. An empty one is none where that is allowed.
pub fn vector<'a>(mut items: Vec<Tree<'a>>, cursor: TypeCursor) -> Tree<'a> {
    let takes_scalar = cursor.scalar().is_some() || matches!(cursor, TypeCursor::Unknown);
    match items.as_slice() {
        [] if cursor.may_be_none() && !cursor.may_be_list() => Tree::Scalar(Value::None),
        [Tree::Scalar(Value::None)] if cursor.may_be_none() => items.remove(0),
        [_] if takes_scalar || cursor.holds_characters() => items.remove(0),
        _ => Tree::List(items),
    }
}

/// The map of a `#named` value if one is wanted, and else the value without its names.
pub fn named<'a>(mut parts: Vec<Tree<'a>>, cursor: TypeCursor) -> Tree<'a> {
    let value = parts.pop().unwrap_or(Tree::List(Vec::new()));
    let Some(Tree::List(names)) = parts.pop().filter(|_| cursor.is_map()) else { return value };
    let value = if let Tree::Tagged(_, vector) = value { *vector } else { value };
    let Tree::List(items) = value else { return value };
    let pairs = names.into_iter().zip(items).map(|(name, item)| Tree::List(vec![name, item]));
    Tree::Tagged("record", Tree::List(pairs.collect()).into())
}

/// What a `#matrix` stands for in its place.
pub fn matrix<'a>(rows: Vec<Tree<'a>>, cursor: TypeCursor) -> Tree<'a> {
    let is_column = rows.iter().all(|row| part(row, 1).is_none());
    // A row of characters may stand for a text.
    let has_characters = || {
        let first = rows.first().and_then(|row| part(row, 0));
        matches!(first, Some(Tree::Scalar(cell)) if cell.as_char().is_some())
    };
    let is_flat = cursor.scalar().or(cursor.item(0).scalar()).is_some_and(|of| match of {
        Type::Text(..) => !has_characters(),
        _ => true,
    });
    let is_nested = matches!(cursor.present(), Some(Type::Nested { .. }));
    if !is_flat || is_nested || !(rows.len() == 1 || is_column) {
        return Tree::List(rows);
    }
    let cells = |row| if let Tree::List(cells) = row { cells } else { vec![row] };
    vector(rows.into_iter().flat_map(cells).collect(), cursor)
}
