//! The requests for a driver, in a form that takes few lines to read.
//!
//! A value is a letter, a size, a colon, and then that many items or bytes:
//!
//! | Letter | Value |
//! | --- | --- |
//! | `l` | a sequence of so many values; a map is a sequence of pairs |
//! | `i`, `f`, `b` | an integer, a float, and a Boolean as 1 or 0, in decimal |
//! | `t`, `c` | a text and a character, in UTF-8 |
//! | `n` | none |
//! | `z` | the empty value of the parameter's own type |
//!
//! A request is a sequence of two: how many terms are wanted, if any, and the calls of the chain.
//! Each call is the sequence of its arguments.

use super::plan::{Plan, Role};
use crate::language::call::function::Wire;
use crate::language::call::parameters::Parameters;
use crate::value::{Type, TypeCursor, Value, item_type};

pub struct Request {
    links: Vec<Vec<Role>>,
    is_endless: bool,
}

impl Request {
    pub fn new(plan: &Plan, is_endless: bool) -> Self {
        let links = plan.links.iter().map(|link| link.iter().map(|slot| slot.role).collect());
        Self { links: links.collect(), is_endless }
    }
}

impl Wire for Request {
    fn write(&self, parameters: &Parameters, input: &str, out: &mut Vec<u8>) -> Result<(), String> {
        let values = parameters.arguments(input)?;
        let value = |index| values.get(index).ok_or("the input has too few arguments");
        open('l', 2, out);
        write(if self.is_endless { value(0)? } else { &Value::None }, &Type::INT, out);
        open('l', self.links.len(), out);
        for link in &self.links {
            open('l', link.len(), out);
            for role in link {
                match *role {
                    Role::Argument(index) => {
                        write(value(index)?, parameters.type_of(index).unwrap_or(&Type::TEXT), out)
                    }
                    Role::Length(index) => scalar('i', &length(value(index)?).to_string(), out),
                    Role::Answer | Role::Unused => open('z', 0, out),
                }
            }
        }
        Ok(())
    }
}

/// The number of items in a list, or of bytes in a text.
pub fn length(value: &Value) -> usize {
    value.as_list().map(<[_]>::len).or(value.as_text().map(str::len)).unwrap_or(0)
}

pub fn is_character(of: &Type) -> bool {
    matches!(TypeCursor::Of(of).scalar(), Some(Type::Char(_)))
}

fn write(value: &Value, of: &Type, out: &mut Vec<u8>) {
    match value {
        Value::None => open('n', 0, out),
        Value::Bool(truth) => scalar('b', if *truth { "1" } else { "0" }, out),
        Value::Int(_) => scalar('i', &value.to_string(), out),
        Value::Float(_) => scalar('f', &value.to_string(), out),
        Value::Text(text) => scalar(if is_character(of) { 'c' } else { 't' }, text, out),
        Value::List(items) | Value::Map(items) => {
            open('l', items.len(), out);
            items.iter().enumerate().for_each(|(at, item)| write(item, item_type(of, at), out));
        }
    }
}

fn scalar(letter: char, text: &str, out: &mut Vec<u8>) {
    open(letter, text.len(), out);
    out.extend(text.as_bytes());
}

fn open(letter: char, size: usize, out: &mut Vec<u8>) {
    out.extend(format!("{letter}{size}:").as_bytes());
}
