//! The arguments of an interpreted function, as JSON for its driver and as literals for a post.
//!
//! A request is a list with the arguments of each call in a chain. A value that JSON lacks is an
//! object with one key, its tag: `{"tuple":[1,2]}`, `{"bigint":"1"}`, `{"float":"NaN"}`.
//! A language that cannot read JSON is sent the same list as a literal.

use std::ops::Range;

use crate::language::call::calling::Calling;
use crate::language::call::function::{Passing, Wire};
use crate::language::call::parameters::Parameters;
use crate::language::call::post::{commas, quoted};
use crate::language::call::settings::Argument;
use crate::language::table::script::{Literals, Script};
use crate::language::table::template::fill;
use crate::value::{Int, Notation, Type, TypeCursor, Value, item_type};

/// Writes one argument in the kinds of value that a language has.
#[derive(Clone, Copy)]
pub struct Writer<'a> {
    literals: &'a Literals,
    argument: Argument,
    /// Whether this is the argument itself, and not a part of it.
    is_whole: bool,
    /// Whether this is within a set, where a language may allow only what cannot change.
    is_frozen: bool,
    /// Whether this is an entry of a map, whose key is frozen in the same way.
    is_entry: bool,
}

impl<'a> Writer<'a> {
    pub fn new(literals: &'a Literals, argument: Argument) -> Self {
        Self { literals, argument, is_whole: true, is_frozen: false, is_entry: false }
    }

    /// The tag and the literal of a sequence, unless it is a plain list in this language.
    fn kind(self, of: &Type) -> Option<(&'static str, &'a str)> {
        let Literals { tuple, set, frozen_set, map, record, bytes, items, matrix, .. } =
            self.literals;
        let (tag, literal) = match of {
            Type::Option(inner) => return self.kind(inner),
            _ if self.is_spread() => return Some(("items", items.as_deref().unwrap_or("{items}"))),
            _ if self.argument == Argument::Set && self.is_whole => ("set", set),
            _ if self.argument == Argument::Matrix && self.is_whole => ("matrix", matrix),
            Type::List(..) if self.argument == Argument::Tuple => ("tuple", tuple),
            Type::List(..) if self.argument == Argument::TupleList && !self.is_whole => {
                ("tuple", tuple)
            }
            Type::List(item, _) if self.argument == Argument::Bytes && **item == Type::byte() => {
                ("bytes", bytes)
            }
            Type::Set(..) if self.is_frozen => ("frozen-set", frozen_set),
            Type::Set(..) => ("set", set),
            Type::Tuple(_) if self.argument != Argument::List => ("tuple", tuple),
            _ if self.is_frozen => ("tuple", tuple),
            Type::Map(..) if record.is_some() && has_plain_keys(of) => ("record", record),
            Type::Map(..) => ("map", map),
            _ => return None,
        };
        Some((tag, literal.as_deref()?))
    }

    fn is_spread(self) -> bool {
        self.argument == Argument::Items && self.is_whole
    }

    /// The writer of the item at `index` in a sequence with this tag.
    fn within(self, tag: Option<&str>, index: usize) -> Self {
        let is_key = tag == Some("set") || (self.is_entry && index == 0);
        let is_frozen = self.is_frozen || (is_key && self.literals.frozen_set.is_some());
        Self { is_whole: false, is_frozen, is_entry: tag == Some("map"), ..self }
    }

    fn bigint(self) -> Option<&'a str> {
        self.literals.bigint.as_deref().filter(|_| self.argument == Argument::Bigint)
    }

    fn json(self, value: &Value, of: &Type, out: &mut String) {
        match value {
            Value::Int(_) if self.bigint().is_some() => {
                *out += &format!(r#"{{"bigint":"{value}"}}"#)
            }
            Value::Float(float) if !float.is_finite() => {
                *out += &format!(r#"{{"float":"{value}"}}"#)
            }
            Value::Text(text) => *out += &serde_json::Value::from(text.as_str()).to_string(),
            Value::List(items) | Value::Map(items) => {
                let tag = self.kind(of).map(|(tag, _)| tag);
                out.extend(tag.iter().flat_map(|tag| ["{\"", tag, "\":"]));
                out.push('[');
                for (index, item) in items.iter().enumerate() {
                    out.push_str(if index == 0 { "" } else { "," });
                    self.within(tag, index).json(item, item_type(of, index), out);
                }
                out.push_str(if tag.is_some() { "]}" } else { "]" });
            }
            _ => value.write(out),
        }
    }

    pub fn literal(self, value: &Value, of: &Type) -> String {
        let Literals { none, r#true, r#false, float, long_integer, .. } = self.literals;
        let template = match value {
            Value::None => none.as_deref(),
            Value::Bool(truth) => if *truth { r#true } else { r#false }.as_deref(),
            Value::Int(int) => {
                self.bigint().or(long_integer.as_deref().filter(|_| int.to_i64().is_none()))
            }
            Value::Float(number) => float.as_deref().filter(|_| !number.is_finite()),
            Value::Text(text) => return self.text(text, of),
            Value::List(items) | Value::Map(items) => return self.sequence(items, of),
        };
        template.unwrap_or("{value}").replace("{value}", &value.to_string())
    }

    fn text(self, text: &str, of: &Type) -> String {
        let Literals { special, escape, char, .. } = self.literals;
        let literal = match escape {
            Some(escape) => quoted(text, special, |character| escaped(character, escape)),
            None => Value::from(text).to_string(),
        };
        let is_char = matches!(TypeCursor::Of(of).scalar(), Some(Type::Char(_)));
        fill(char.as_deref().filter(|_| is_char).unwrap_or("{value}"), &[("value", &literal)])
    }

    fn sequence(self, items: &[Value], of: &Type) -> String {
        let (tag, template) = self.kind(of).unzip();
        let template = template.unwrap_or_else(|| self.list_template(items, of));
        if template.contains("{keys}") {
            let [keys, values] = [0, 1].map(|index| {
                let parts = items.iter().filter_map(|entry| entry.as_list()?.get(index).cloned());
                let of = Type::list(item_type(item_type(of, 0), index).clone());
                self.within(None, 0).sequence(&Vec::from_iter(parts), &of)
            });
            return fill(template, &[("keys", &keys), ("values", &values)]);
        }
        let each = |(index, item)| self.within(tag, index).literal(item, item_type(of, index));
        // Brackets round one item make no tuple.
        let comma = if tag == Some("tuple") && items.len() == 1 { "," } else { "" };
        let literals = commas(items.iter().enumerate().map(each)) + comma;
        let name = items.is_empty().then(|| self.literals.types.of(item_type(of, 0))).flatten();
        fill(template, &[("items", &literals), ("type", &name.unwrap_or_default())])
    }

    fn list_template(self, items: &[Value], of: &Type) -> &'a str {
        let Literals { list, vector, empty, types, .. } = self.literals;
        let scalar = |index| {
            let item = TypeCursor::Of(of).item(index);
            item.scalar().filter(|_| !item.may_be_list()).map(Type::name)
        };
        let is_uniform =
            || scalar(0).is_some() && (1..items.len()).all(|at| scalar(at) == scalar(0));
        let is_typed = self.argument != Argument::List;
        let empty =
            empty.as_ref().filter(|_| items.is_empty() && types.of(item_type(of, 0)).is_some());
        let typed = empty.or(vector.as_ref().filter(|_| is_uniform())).filter(|_| is_typed);
        typed.or(list.as_ref()).map_or("[{items}]", String::as_str)
    }
}

fn escaped(character: char, escape: &str) -> String {
    let text = character.to_string();
    if escape.contains("{byte}") {
        return text
            .bytes()
            .map(|byte| fill(escape, &[("byte", &format!("{byte:02x}"))]))
            .collect();
    }
    fill(escape, &[("code", &format!("{:x}", u32::from(character))), ("character", &text)])
}

fn has_plain_keys(map: &Type) -> bool {
    matches!(map.key_and_value(), Some((Type::Text(..) | Type::Char(_) | Type::Int(_), _)))
}

pub struct Request {
    literals: Literals,
    /// The literal for a list in a request, unless that is JSON.
    template: Option<String>,
    integer_bits: Option<u64>,
    passing: Passing,
    /// Whether the arguments are the input's own values in one call, with no tags.
    takes_as_written: bool,
}

impl Request {
    pub fn new(script: &Script, calling: &Calling, passing: Passing) -> Self {
        let writer = Writer::new(&script.literals, Argument::Value);
        let may_be_tagged =
            |of: &Type| matches!(of, Type::Float(_) | Type::Map(..)) || writer.kind(of).is_some();
        let takes_as_written = calling.notation == Notation::Literal
            && script.request.is_none()
            && !passing.is_curried()
            && passing.arguments == vec![Argument::Value; calling.takes.0.len()]
            && !calling.takes.0.iter().any(|of| of.plain().has(&may_be_tagged));
        let (literals, integer_bits) = (script.literals.clone(), script.integer_bits);
        Self { literals, template: script.request.clone(), integer_bits, passing, takes_as_written }
    }

    /// Whether a canonical literal has no escape, and no number that could be too long.
    fn is_simple(&self, literal: &str) -> bool {
        let mut digits = 0;
        literal.bytes().all(|byte| {
            digits = if byte.is_ascii_digit() { digits + 1 } else { 0 };
            byte != b'\\' && (digits <= f64::DIGITS || self.integer_bits.is_none())
        })
    }

    /// Refuses an argument that its form cannot hold.
    fn check(&self, value: &Value, writer: Writer) -> Result<(), String> {
        let items = value.as_list().unwrap_or_default();
        let width = |row: &Value| row.as_list().map(<[_]>::len);
        match writer.argument {
            Argument::Set if has_repeats(items) => {
                Err(format!("a set would lose the repeated items of {}", value.excerpt()))
            }
            Argument::Matrix if items.iter().any(|row| width(row) != width(&items[0])) => {
                Err(format!("the rows of {} make no matrix", value.excerpt()))
            }
            _ => self.check_integers(value, writer),
        }
    }

    fn literal(&self, template: &str, parameters: &Parameters, values: &[Value]) -> String {
        let list = |items: Vec<String>| fill(template, &[("items", &commas(items))]);
        let argument = |index: usize| {
            let writer = Writer::new(&self.literals, self.passing.argument(index));
            writer.literal(&values[index], parameters.type_of(index).unwrap_or(&Type::TEXT))
        };
        // The items of an empty list are no arguments.
        let call = |numbers: Range<usize>| {
            list(numbers.map(argument).filter(|it| !it.is_empty()).collect())
        };
        list(self.passing.calls(values.len()).map(call).collect())
    }

    /// Refuses an argument with an integer that the language would round.
    fn check_integers(&self, value: &Value, writer: Writer) -> Result<(), String> {
        let Some(bits) = self.integer_bits.filter(|_| writer.bigint().is_none()) else {
            return Ok(());
        };
        let is_a_float = |int: &Int| Int::from_f64(int.to_f64()).as_ref() == Some(int);
        if !value.has_int(&|int| int.bits() > bits && !is_a_float(int)) {
            return Ok(());
        }
        Err(format!("{} would be rounded", value.excerpt()))
    }
}

fn has_repeats(items: &[Value]) -> bool {
    let mut sorted = Vec::from_iter(items);
    sorted.sort_by(|one, other| one.total_cmp(other));
    sorted.windows(2).any(|pair| pair[0] == pair[1])
}

impl Wire for Request {
    fn write(&self, parameters: &Parameters, input: &str, out: &mut Vec<u8>) -> Result<(), String> {
        if self.takes_as_written && self.is_simple(input) {
            [b"[[", input.as_bytes(), b"]]"].iter().for_each(|part| out.extend_from_slice(part));
            return Ok(());
        }
        let (values, mut json) = (parameters.arguments(input)?, String::new());
        for (index, value) in values.iter().enumerate() {
            self.check(value, Writer::new(&self.literals, self.passing.argument(index)))?;
        }
        if let Some(template) = &self.template {
            out.extend(self.literal(template, parameters, &values).as_bytes());
            return Ok(());
        }
        for (link, call) in self.passing.calls(values.len()).enumerate() {
            json.push_str(if link == 0 { "[[" } else { "],[" });
            for index in call {
                let writer = Writer::new(&self.literals, self.passing.argument(index));
                let (value, of) =
                    (&values[index], parameters.type_of(index).unwrap_or(&Type::TEXT));
                let mut write = |writer: Writer, value, of| {
                    json.push_str(if json.ends_with('[') { "" } else { "," });
                    writer.json(value, of, &mut json);
                };
                // A driver is told of spread items only if its language has a literal for them.
                match value
                    .as_list()
                    .filter(|_| writer.is_spread() && self.literals.items.is_none())
                {
                    Some(items) => items.iter().enumerate().for_each(|(at, item)| {
                        write(writer.within(None, at), item, item_type(of, at))
                    }),
                    None => write(writer, value, of),
                }
            }
        }
        out.extend(json.as_bytes());
        out.extend(b"]]");
        Ok(())
    }
}
