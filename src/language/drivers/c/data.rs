//! Arguments in C: as literals, and as the memory that `function.c` is sent.

use super::plan::{Place, Plan, Role};
use super::prototype::{Base, CType};
use crate::key::Key;
use crate::language::call::function::Wire;
use crate::language::call::parameters::Parameters;
use crate::language::call::post::commas;
use crate::value::{Type, Value, item_type};

/// The value that a spare parameter starts with, so that a function cannot count on zero.
const JUNK: i64 = 0x5a5a_5a5a;

/// How many items of junk follow a list whose length is passed, beside a row's worth.
pub const JUNK_ITEMS: usize = 4;

/// Zero bytes after an argument and its junk, which end it and leave it some room to grow.
const SLACK: usize = 256;
const SLOT: usize = 8;

/// The kinds of address that the driver fills in.
const WITHIN: u32 = 0;
const BUFFER: u32 = 1;

#[derive(Clone)]
pub enum Datum {
    Integer(i128),
    Real(f64),
    /// An array, with the type of its items. A zero follows the items in memory.
    Array(CType, Vec<Self>),
    Buffer,
}

/// The data of one call: one datum for each parameter, and then the length and the width of the
/// first value.
pub fn data(plan: &Plan, input: &str) -> Result<Vec<Datum>, String> {
    let values = plan.parameters.arguments(input)?;
    let size = |value: Option<&Value>, of: CType| match value {
        Some(Value::List(items)) => items.len(),
        Some(Value::Text(text)) if of.item().size() == 1 => text.len(),
        Some(Value::Text(text)) => text.chars().count(),
        _ => 0,
    };
    let held = |index| plan.find(Role::Value(index)).map_or(CType::INT, |at| plan.roles[at].0);
    let length = |index| Datum::Integer(size(values.get(index), held(index)) as i128);
    let width = |index: usize| {
        let row = values.get(index).and_then(|rows| rows.as_list()?.first());
        Datum::Integer(size(row, held(index).item()) as i128)
    };
    let each = plan.roles.iter().map(|&(of, role)| match role {
        Role::Value(index) => {
            let value = values.get(index).unwrap_or(&Value::None);
            let misfit = || {
                format!("{} does not fit argument {}, of type `{of}`", value.excerpt(), index + 1)
            };
            datum(value, of).ok_or_else(misfit)
        }
        Role::Length(index) => Ok(length(index)),
        Role::Width(index) => Ok(width(index)),
        Role::Buffer => Ok(Datum::Buffer),
        Role::Spare => Ok(Datum::Integer(JUNK.into())),
    });
    each.chain([Ok(length(0)), Ok(width(0))]).collect()
}

fn datum(value: &Value, of: CType) -> Option<Datum> {
    if of.is_pointer() {
        let mut items = Vec::new();
        return append(value, of.item(), &mut items).map(|()| Datum::Array(of.item(), items));
    }
    let integer: i128 = match (value, of.base) {
        (Value::Int(_) | Value::Float(_), Base::Float(_)) => {
            return value.as_f64().map(Datum::Real);
        }
        (Value::Int(int), _) => {
            int.to_i64().map(i128::from).or_else(|| int.to_big().try_into().ok())?
        }
        (Value::Bool(truth), _) => (*truth).into(),
        _ => u32::from(value.as_char()?).into(),
    };
    let range = match of.base {
        Base::Signed(size) => -(1 << (8 * size - 1))..1 << (8 * size - 1),
        Base::Unsigned(size) => 0..1 << (8 * size),
        Base::Float(_) | Base::Void => return None,
    };
    range.contains(&integer).then_some(Datum::Integer(integer))
}

/// Appends the items of a sequence. A lone number is a list of one, rows are flattened if the type
/// has no pointers for them, and a `char` holds one byte of UTF-8.
fn append(sequence: &Value, item: CType, items: &mut Vec<Datum>) -> Option<()> {
    match sequence {
        Value::Int(_) | Value::Float(_) | Value::Bool(_) => items.push(datum(sequence, item)?),
        Value::Text(_) if item.is_pointer() || matches!(item.base, Base::Float(_)) => return None,
        Value::Text(text) if item.size() == 1 => {
            items.extend(text.bytes().map(|byte| Datum::Integer(byte.into())))
        }
        Value::Text(text) => return append(&Value::List(Value::characters(text)), item, items),
        _ => {
            for value in sequence.as_list()? {
                match value {
                    Value::List(_) if !item.is_pointer() => append(value, item, items)?,
                    _ => items.push(datum(value, item)?),
                }
            }
        }
    }
    Some(())
}

/// Whether the answer is a list that ends at a zero, and may be one of the arguments.
fn ends_at_zero(plan: &Plan) -> bool {
    matches!(plan.place, Place::Result(of) if of.is_pointer())
        && plan.gives.may_be_list()
        && plan.find(Role::Buffer).is_none()
}

/// Whether the value with this index is a list of numbers whose length the function gets.
fn is_sized_list(plan: &Plan, index: usize) -> bool {
    plan.find(Role::Value(index)).is_some_and(|at| plan.roles[at].0.stars == 1)
        && plan.find(Role::Length(index)).is_some()
        && plan.find(Role::Width(index)).is_none()
        && plan
            .parameters
            .type_of(index)
            .is_some_and(|of| !of.has_text() && !item_type(of, 0).may_be_list())
}

/// Whether the value with this index is a text that cannot be where the answer is written.
fn is_only_read_text(plan: &Plan, index: usize) -> bool {
    matches!(plan.parameters.type_of(index), Some(Type::Text(..)))
        && matches!(plan.place, Place::Printed | Place::Result(CType { stars: 0, .. }))
}

/// The places of each list and its length among the parameters, if the junk after it has to become
/// zeros once the call is over, so that the list can be read as the answer.
pub fn lists_to_end(plan: &Plan) -> impl Iterator<Item = (usize, usize)> {
    let lists =
        (0..plan.roles.len()).filter(|&index| ends_at_zero(plan) && is_sized_list(plan, index));
    lists.filter_map(|index| plan.find(Role::Value(index)).zip(plan.find(Role::Length(index))))
}

/// Puts junk round each list whose length the function gets, so that reading outside it shows. Returns
/// the places of the lists that now have one item before their first.
fn add_junk(plan: &Plan, input: &str, data: &mut [Datum]) -> Vec<usize> {
    let (ends_at_zero, mut preceded) = (ends_at_zero(plan), Vec::new());
    let size = |data: &[Datum], role| match plan.find(role).map(|at| &data[at]) {
        Some(&Datum::Integer(size)) => Some(size as usize),
        _ => None,
    };
    for (at, &(_, role)) in plan.roles.iter().enumerate() {
        let Role::Value(index) = role else { continue };
        let is_flat = is_sized_list(plan, index);
        if let Datum::Array(_, characters) = &mut data[at]
            && is_only_read_text(plan, index)
        {
            // A copy follows its zero, as another literal would.
            *characters = [&characters[..], &[Datum::Integer(0)], characters].concat();
            continue;
        } else if ends_at_zero && !is_flat {
            continue;
        }
        let (length, width) = (size(data, Role::Length(index)), size(data, Role::Width(index)));
        let (Some(_), Datum::Array(item, items)) = (length, &mut data[at]) else { continue };
        let has_text = plan.parameters.type_of(index).is_none_or(Type::has_text);
        let mut junk = Junk(Key::of(&(input, index)).below(1 << 24) as u64);
        if is_flat {
            // A comparison with a neighbour shows only where the junk equals the item beside it.
            let repeats_ends = !ends_at_zero && junk.0.is_multiple_of(3);
            let [first, last] =
                [items.first(), items.last()].map(|it| it.filter(|_| repeats_ends).cloned());
            items.insert(0, first.unwrap_or_else(|| Junk(junk.0 / 2).item(*item, 0)));
            items.extend(last);
            preceded.push(at);
        }
        for row in items.iter_mut().filter(|_| width.is_some() && !has_text) {
            if let Datum::Array(cell, cells) = row {
                cells.extend(junk.items(*cell, JUNK_ITEMS));
            }
        }
        if item.is_pointer() || !has_text {
            items.extend(junk.items(*item, JUNK_ITEMS + width.unwrap_or(0)));
        }
    }
    preceded
}

/// Numbers that are far from zero, and by turns great and small. The state follows from the input,
/// so a call always gets the same, and about half of all inputs start with either kind.
struct Junk(u64);

impl Junk {
    fn items(&mut self, of: CType, count: usize) -> Vec<Datum> {
        // A second row is enough for a loop that looks for the null pointer.
        let length = if of.is_pointer() { 2 } else { count };
        (0..length).map(|_| self.item(of, count)).collect()
    }

    fn item(&mut self, of: CType, row_length: usize) -> Datum {
        if of.is_pointer() {
            return Datum::Array(of.item(), self.items(of.item(), row_length));
        }
        // The lowest bit of this generator alternates, and gives the sign.
        self.0 = self.0.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        let is_great = self.0 & 1 == 0;
        let size = i128::from((self.0 | 1 << 63) >> (65 - 8 * of.size().clamp(1, 8)));
        match of.base {
            Base::Float(_) => Datum::Real(size as f64 * if is_great { 1e9 } else { -1e9 }),
            Base::Unsigned(_) => Datum::Integer(if is_great { size * 2 } else { 1 }),
            _ => Datum::Integer(if is_great { size } else { -size }),
        }
    }
}

impl Datum {
    pub fn literal(&self) -> String {
        match self {
            Self::Integer(integer) if i32::try_from(*integer).is_ok() => integer.to_string(),
            Self::Integer(integer) => format!("{integer}L"),
            Self::Real(real) if real.is_nan() => "0. / 0".to_owned(),
            Self::Real(real) if real.is_infinite() => format!("{:?} / 0", real.signum()),
            Self::Real(real) => format!("{real:?}"),
            Self::Array(item, items) if item.size() == 1 => {
                let byte = |one: &Self| match *one {
                    Self::Integer(byte @ 32..127) if !b"\"\\?".contains(&(byte as u8)) => {
                        char::from(byte as u8).to_string()
                    }
                    Self::Integer(byte) => format!("\\{:03o}", byte as u8),
                    _ => String::new(),
                };
                format!(
                    "({item}[{}]){{\"{}\"}}",
                    items.len() + SLACK,
                    String::from_iter(items.iter().map(byte))
                )
            }
            Self::Array(item, items) => {
                format!(
                    "({item}[]){{{}}}",
                    commas(items.iter().map(Self::literal).chain(["0".to_owned()]))
                )
            }
            Self::Buffer => "(void*)(long[9999]){0}".to_owned(),
        }
    }

    /// The declaration of a static array with this name, if this datum is an array without
    /// pointers.
    pub fn array(&self, name: &str) -> Option<String> {
        let Self::Array(item @ CType { stars: 0, .. }, _) = self else { return None };
        let literal = self.literal();
        let (size, items) = literal.strip_prefix(&format!("({item}"))?.split_once(')')?;
        Some(format!("static {item} {name}{size} = {items};"))
    }

    /// Writes it as a value of type `of` at `place`, and whatever it points to at the end.
    fn lay(&self, of: CType, place: usize, image: &mut Image) {
        let bytes = match (self, of.base) {
            (Self::Integer(integer), _) => (*integer as u64).to_le_bytes(),
            (Self::Real(real), Base::Float(4)) => u64::from((*real as f32).to_bits()).to_le_bytes(),
            (Self::Real(real), _) => real.to_le_bytes(),
            (Self::Buffer, _) => return image.addresses.extend([place as u32, BUFFER]),
            (Self::Array(item, items), _) => {
                let start = image.bytes.len();
                let slack = if place < image.slots { SLACK } else { SLOT };
                image
                    .bytes
                    .resize((start + items.len() * item.size() + slack).next_multiple_of(SLOT), 0);
                for (index, one) in items.iter().enumerate() {
                    one.lay(*item, start + index * item.size(), image);
                }
                image.addresses.extend([place as u32, WITHIN]);
                (start as u64).to_le_bytes()
            }
        };
        image.bytes[place..][..of.size()].copy_from_slice(&bytes[..of.size()]);
    }
}

struct Image {
    bytes: Vec<u8>,
    /// How many of those bytes are the slots of the arguments themselves.
    slots: usize,
    /// The offset and the kind of each address that the driver has to fill in.
    addresses: Vec<u32>,
}

/// A request has the number of addresses, the offset and the kind of each, and then the memory: a
/// slot for each datum, followed by what those point to.
impl Wire for Plan {
    fn write(&self, _: &Parameters, input: &str, out: &mut Vec<u8>) -> Result<(), String> {
        let mut data = data(self, input)?;
        let preceded = add_junk(self, input, &mut data);
        let slots = data.len() * SLOT;
        let mut image = Image { bytes: vec![0; slots], slots, addresses: Vec::new() };
        for (index, datum) in data.iter().enumerate() {
            datum.lay(
                self.roles.get(index).map_or(CType::INT, |(of, _)| *of),
                index * SLOT,
                &mut image,
            );
        }
        for at in preceded {
            if let Some(offset) = image.bytes[at * SLOT..].first_chunk_mut() {
                let skipped = self.roles[at].0.item().size() as u64;
                *offset = (u64::from_le_bytes(*offset) + skipped).to_le_bytes();
            }
        }
        out.extend((image.addresses.len() as u32 / 2).to_le_bytes());
        out.extend(image.addresses.iter().flat_map(|word| word.to_le_bytes()));
        out.extend(image.bytes);
        Ok(())
    }
}
