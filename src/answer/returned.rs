//! Reads the tagged value in which a driver sends back what a function returned.
//!
//! It is JSON, with integers of any size, `NaN` and `Infinity`. Every sequence is a list. A value
//! whose meaning depends on the challenge has a tag before it, because a driver knows no challenge:
//!
//! | Sent | For |
//! | --- | --- |
//! | `#bytes [104, 105]` | a byte string, which is a text where one is wanted and else its numbers |
//! | `#u8 104`, `#u8 [104, 105]` | the same, of a type that is as often a number |
//! | `#char 233`, `#char [104, 233]` | the same, for code points |
//! | `#vector [1]` | a list, in a language where one of a single item is also that item |
//! | `#matrix [[1], [2]]` | its rows; or a `#vector` where no rows are wanted, if it is one row or column |
//! | `#object ["1/2", 0.5]` | anything else: how it shows itself, and its number if it has one |
//! | `#untyped ["1", ["2"]]` | all that one call returned, in a language whose scalars have no types |
//! | `#set [1, 2]` | a set, which is a list but tells a reference's type |
//! | `#map [["a", 1]]` | a map, which is its pairs where a list is wanted |
//! | `#dict [["a", 1]]` | the same, but its keys where a list is wanted |
//! | `#record [["1", 2]]` | a map whose keys have all been turned into texts |
//! | `#array [["a", 1]]`, `#indexed [1, 2]` | a list of values that is also a map, from these keys or from 0 up |
//! | `#named [["a"], [1]]` | a value whose items have these names, which count only where a map is wanted |
//! | `#printed "1 2"` | a text that is to be read as if it had been printed |

use super::coercion::restore_keys;
use super::tagged::{Tree, matrix, named, parse, part, parts, vector};
use crate::value::literal::{self, Dialect};
use crate::value::{Type, TypeCursor, Value};

/// An answer once its tags are resolved.
#[derive(Debug, PartialEq)]
pub enum Answer {
    Value(Value),
    Printed(String),
    /// It is no value, and this stands for it in reports.
    Foreign(String),
}

/// How the tags are resolved.
#[derive(Clone, Copy)]
pub struct Reading {
    /// Whether an object stands for the way it shows itself, where a text is wanted.
    pub objects_are_texts: bool,
    /// Whether a `#u8` or a `#char` is a character, where a text is wanted.
    pub u8_is_text: bool,
}

/// Whether a call returned one value, which is a flat list. That may be the whole answer or its only
/// row. Both are accepted, and a report shows the second, which is what the call returned.
pub fn is_lone_row(reply: &[u8]) -> bool {
    let is_flat =
        |items: &[Tree]| !items.is_empty() && items.iter().all(|it| matches!(it, Tree::Scalar(_)));
    let values =
        str::from_utf8(reply).ok().and_then(|text| parse(&mut text.strip_prefix("#untyped ")?, 0));
    matches!(values, Some(Tree::List(values)) if matches!(&values[..], [Tree::List(items)] if is_flat(items)))
}

/// Whether `reply` is sure to be a literal as it stands.
pub fn is_untagged(reply: &[u8]) -> bool {
    !reply.contains(&b'#')
}

pub fn read(reply: &[u8], gives: &Type, reading: Reading) -> Answer {
    let read = |mut text| match is_untagged(reply) {
        true => literal::parse(text, Dialect::STRICT).ok().map(Answer::Value),
        false => Some(reading.answer(parse(&mut text, 0)?, TypeCursor::Of(&gives.plain()))),
    };
    let answer = str::from_utf8(reply).ok().and_then(read);
    answer.unwrap_or_else(|| Answer::Foreign(String::from_utf8_lossy(reply).into_owned()))
}

const MAP_TAGS: [&str; 5] = ["map", "dict", "record", "array", "indexed"];

/// Turns each list within `gives` into a set where `reply` has a set in its place.
pub fn mark_sets(reply: &[u8], gives: &mut Type) {
    fn mark(tree: &Tree, of: &mut Type) {
        match (tree, of) {
            (_, Type::Option(inner)) => mark(tree, inner),
            (Tree::Tagged("set", items), of) => {
                if let Type::List(item, size) = of {
                    *of = Type::Set(item.clone(), *size);
                }
                mark(items, of);
            }
            (Tree::List(items), Type::List(of, _) | Type::Set(of, _)) => {
                items.iter().for_each(|item| mark(item, of))
            }
            (Tree::List(items), Type::Tuple(types)) => {
                items.iter().zip(types).for_each(|(item, of)| mark(item, of))
            }
            _ => {}
        }
    }
    if let Some(tree) = str::from_utf8(reply).ok().and_then(|mut text| parse(&mut text, 0)) {
        mark(&tree, gives);
    }
}

impl Reading {
    fn answer(self, tree: Tree, cursor: TypeCursor) -> Answer {
        let value = match tree {
            Tree::Tagged(tag, inner) => match (tag, *inner) {
                ("printed", Tree::Scalar(Value::Text(text))) => return Answer::Printed(text),
                ("untyped", Tree::List(values)) => match whole(values, cursor) {
                    Ok(tree) => self.value(tree, cursor, true),
                    Err(printed) => return Answer::Printed(printed),
                },
                ("set", items) => self.value(items, cursor, false),
                (tag, inner) => self.tagged(tag, inner, cursor, false),
            },
            tree => self.value(tree, cursor, false),
        };
        value.map_or_else(|shown| Answer::Foreign(format!("<{shown}>")), Answer::Value)
    }

    /// Resolves the tags in `tree`. If some part is no value, the error is the text by which that
    /// part shows itself.
    fn value(self, tree: Tree, cursor: TypeCursor, is_untyped: bool) -> Result<Value, String> {
        match tree {
            Tree::Scalar(Value::Text(text)) if is_untyped && !wants_text(cursor) => {
                Ok(number(&text).unwrap_or(Value::Text(text)))
            }
            Tree::Scalar(value) => Ok(value),
            Tree::List(items) => {
                // Where a list stands for a text, its items are texts too.
                let within = |index| if cursor.may_be_list() { cursor.item(index) } else { cursor };
                let each = |(index, item)| self.value(item, within(index), is_untyped);
                items.into_iter().enumerate().map(each).collect::<Result<_, _>>().map(Value::List)
            }
            Tree::Tagged("set", items) => self.value(*items, cursor, is_untyped),
            Tree::Tagged(tag, inner) => self.tagged(tag, *inner, cursor, is_untyped),
        }
    }

    /// A map, or the list that it stands for in its language where one is wanted.
    fn map(
        self,
        tag: &str,
        items: Vec<Tree>,
        cursor: TypeCursor,
        is_untyped: bool,
    ) -> Result<Value, String> {
        let has_values =
            || items.iter().any(|entry| !matches!(part(entry, 1), Some(Tree::Scalar(Value::None))));
        // A map where a single value is wanted is shown as what it is, and tells a reference's type.
        let is_shown = !cursor.may_be_list()
            && !wants_text(cursor)
            && matches!(tag, "map" | "dict")
            && has_values();
        if !(cursor.is_map() || is_shown || tag == "record") {
            let items = match tag {
                "dict" => parts(items, 0),
                "array" => parts(items, 1),
                _ => items,
            };
            return self.value(Tree::List(items), cursor, is_untyped);
        }
        let entry = |(index, item): (i64, _)| match tag {
            "indexed" => Tree::List(vec![Tree::Scalar(index.into()), item]),
            _ => item,
        };
        let pairs =
            self.value(Tree::List((0..).zip(items).map(entry).collect()), cursor, is_untyped)?;
        let mut map = pairs.pairs_as_map().ok_or_else(|| format!("#{tag} {pairs}"))?;
        if let (Value::Map(entries), true) =
            (&mut map, cursor.is_map() && !matches!(tag, "map" | "dict"))
        {
            restore_keys(cursor, entries);
        }
        Ok(map)
    }

    fn tagged(
        self,
        tag: &str,
        inner: Tree,
        cursor: TypeCursor,
        is_untyped: bool,
    ) -> Result<Value, String> {
        let inner = match inner {
            Tree::List(items) if tag == "vector" => {
                return self.value(vector(items, cursor), cursor, is_untyped);
            }
            Tree::List(parts) if tag == "named" => {
                return self.value(named(parts, cursor), cursor, is_untyped);
            }
            Tree::List(rows) if tag == "matrix" => {
                return self.value(matrix(rows, cursor), cursor, is_untyped);
            }
            Tree::List(items) if MAP_TAGS.contains(&tag) => {
                return self.map(tag, items, cursor, is_untyped);
            }
            inner => self.value(inner, TypeCursor::Unknown, false)?,
        };
        let may_be_text = wants_text(cursor) || wants_text(cursor.item(0));
        let shows_itself = wants_text(cursor) && self.objects_are_texts;
        match (tag, inner.as_list()) {
            ("bytes" | "u8", _) if may_be_text && (tag == "bytes" || self.u8_is_text) => {
                Ok(decoded(&inner).unwrap_or(inner))
            }
            ("char", _) if may_be_text && self.u8_is_text => {
                Ok(characters(&inner).unwrap_or(inner))
            }
            ("bytes" | "u8" | "char", _) => Ok(inner),
            ("object", Some([shown, ..])) if shows_itself => Ok(shown.clone()),
            ("object", Some([shown, _])) if is_untyped && wants_text(cursor) => Ok(shown.clone()),
            ("object", Some([_, number])) => Ok(number.clone()),
            ("object", Some([Value::Text(shown)])) => {
                Err(shown.trim_matches(['<', '>']).to_owned())
            }
            _ => Err(format!("#{tag} {inner}")),
        }
    }
}

fn wants_text(cursor: TypeCursor) -> bool {
    matches!(cursor.scalar(), Some(Type::Text(..) | Type::Char(_)))
}

/// One byte as a character, or several as the text that they encode.
fn decoded(bytes: &Value) -> Option<Value> {
    let byte = |value: &Value| value.as_f64().map(|byte| byte as u8);
    match bytes.as_list() {
        Some(all) => String::from_utf8(all.iter().flat_map(byte).collect()).ok().map(Value::Text),
        None => byte(bytes).map(|byte| char::from(byte).into()),
    }
}

/// The text with this code point, or with these.
fn characters(codes: &Value) -> Option<Value> {
    let character = |code: &Value| char::from_u32(u32::try_from(code.as_f64()? as i64).ok()?);
    let codes = codes.as_list().unwrap_or(std::slice::from_ref(codes));
    codes.iter().map(character).collect::<Option<_>>().map(Value::Text)
}

/// The number that an untyped scalar spells. A failed comparison gives the empty text.
fn number(text: &str) -> Option<Value> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    if text.is_empty() {
        Some(false.into())
    } else if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        crate::value::convert(text.into(), &Type::TEXT, &Type::INT)
    } else {
        text.parse().ok().map(Value::Float)
    }
}

/// The answer among the `values` that one call returned, since a list may come as its items or by
/// itself. The error is a lone text where a list is wanted, which is read as if it had been printed.
fn whole<'a>(mut values: Vec<Tree<'a>>, cursor: TypeCursor) -> Result<Tree<'a>, String> {
    let is_whole = match values.as_slice() {
        [] if !cursor.may_be_list() => return Ok(Tree::Scalar(Value::None)),
        [Tree::Scalar(Value::None)] => true,
        [_] if !cursor.may_be_list() => true,
        [Tree::Tagged("record", _)] if cursor.is_map() => true,
        // Perl returns a hash as its keys and its values by turns.
        [Tree::Scalar(_), _, ..] if cursor.is_map() && values.len().is_multiple_of(2) => {
            let mut values = values.into_iter();
            let pairs =
                std::iter::from_fn(|| Some(Tree::List(vec![values.next()?, values.next()?])));
            return Ok(Tree::List(pairs.collect()));
        }
        [only @ Tree::List(items)] => items.is_empty() || depth(only) >= wanted_depth(cursor),
        [Tree::Scalar(Value::Text(text))] => match cursor.item(0).scalar() {
            Some(Type::Text(..)) => false,
            Some(Type::Char(_)) | None => return Err(text.clone()),
            Some(_) if text.is_empty() || number(text).is_none() => return Err(text.clone()),
            Some(_) => false,
        },
        _ => false,
    };
    Ok(if is_whole { values.remove(0) } else { Tree::List(values) })
}

/// How many lists are open at the first scalar.
fn depth(tree: &Tree) -> usize {
    match tree {
        Tree::List(items) => 1 + items.first().map_or(0, depth),
        _ => 0,
    }
}

fn wanted_depth(cursor: TypeCursor) -> usize {
    match cursor.present() {
        Some(Type::Nested { .. }) => 1,
        Some(of) if of.may_be_list() => 1 + wanted_depth(cursor.item(0)),
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(gives: &str, reply: &str, wanted: &str) {
        let reading = Reading { objects_are_texts: false, u8_is_text: true };
        let shown = match read(reply.as_bytes(), &gives.parse().unwrap(), reading) {
            Answer::Value(value) => value.to_string(),
            Answer::Printed(text) => format!("printed {text}"),
            Answer::Foreign(shown) => shown,
        };
        assert_eq!(shown, wanted);
    }

    #[test]
    fn bytes_are_what_their_place_wants() {
        check("tuple(text, list(int))", "[#bytes [104, 105], #bytes [104]]", r#"["hi", [104]]"#);
        check("tuple(char, int)", "[#u8 104, #u8 104]", r#"["h", 104]"#);
        check("text", "#bytes [255]", "[255]");
    }

    #[test]
    fn code_points_are_what_their_place_wants() {
        check(
            "tuple(text, char, int)",
            "[#char [104, 233], #char 233, #char 97]",
            r#"["hé", "é", 97]"#,
        );
        check("text", "#char [-1]", "[-1]");
    }

    #[test]
    fn a_vector_of_one_item_is_a_list_only_where_one_is_wanted() {
        check("tuple(int, list(int))", "[#vector [1], #vector [1]]", "[1, [1]]");
        check(
            "tuple(list(char), list(text))",
            r#"[#vector ["ab"], #vector ["ab"]]"#,
            r#"["ab", ["ab"]]"#,
        );
        check("tuple(option(int), list(int))", "[#vector [], #vector []]", "[null, []]");
        check("int", "#vector [1, 1]", "[1, 1]");
        check("int", r#"#named [["7"], #vector [1]]"#, "1");
        check("map(int, int)", r#"#named [["7"], #vector [1]]"#, "{7: 1}");
    }

    #[test]
    fn a_thin_matrix_is_flat_only_where_no_rows_are_wanted() {
        check("int", "#matrix [[1]]", "1");
        check("list(int)", "#matrix [[1], [2]]", "[1, 2]");
        check("list(int)", "#matrix [[1, 2], [3, 4]]", "[[1, 2], [3, 4]]");
        check("grid(int)", "#matrix [[1, 2]]", "[[1, 2]]");
        check("list(text)", r#"#matrix [["a", "b"]]"#, r#"[["a", "b"]]"#);
    }

    #[test]
    fn an_object_is_its_number_or_no_value() {
        check("list(float)", r#"[#object ["1/2", 0.5]]"#, "[0.5]");
        check("list(text)", r##"["#", #object ["<function f>"]]"##, "<function f>");
    }

    #[test]
    fn untyped_scalars_take_the_type_of_their_place() {
        check("tuple(int, text)", r#"#untyped ["007", "007"]"#, r#"[7, "007"]"#);
        check("grid(int)", r#"#untyped [["1"]]"#, "[[1]]");
        check("grid(int)", r#"#untyped [[["1"]]]"#, "[[1]]");
        check("list(int)", r#"#untyped ["1"]"#, "[1]");
        check("list(int)", r#"#untyped ["1 2"]"#, "printed 1 2");
        check("int", "#untyped []", "null");
    }

    #[test]
    fn a_map_is_what_its_language_makes_of_it_where_a_list_is_wanted() {
        for (tag, as_list) in [("map", r#"[["1", 2]]"#), ("dict", r#"["1"]"#), ("array", "[2]")] {
            check("map(text, int)", &format!(r#"#{tag} [["1", 2]]"#), r#"{"1": 2}"#);
            check("list(text)", &format!(r#"#{tag} [["1", 2]]"#), as_list);
        }
        check("map(int, int)", r#"#record [["1", 2], ["01", 3]]"#, r#"{1: 2, "01": 3}"#);
        check("map(char, int)", "#indexed [5, 6]", r#"{"0": 5, "1": 6}"#);
        check("map(text, int)", r#"#untyped ["a", "1", "b", "2"]"#, r#"[["a", 1], ["b", 2]]"#);
    }

    #[test]
    fn a_reply_that_is_cut_or_forged_is_no_value() {
        for reply in ["[#u8 1", "#", "#u8", "[#u8 1,,", &"#a ".repeat(100_000)] {
            check("int", reply, reply);
        }
    }
}
