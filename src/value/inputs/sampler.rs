//! Draws random values of a type that has all its bounds, and favours edge cases.

use std::collections::HashSet;

use num_bigint::{BigInt, BigUint};
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{Rng, RngExt};
use rand_chacha::ChaCha8Rng;

use super::space::Space;
use crate::value::convert::item_type;
use crate::value::data::Value;
use crate::value::int::Int;
use crate::value::types::{Alphabet, Bounds, Size, Type, TypeCursor};

/// Which values to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Simplest,
    /// The least numbers, in the shortest sequences that are not empty.
    Least,
    /// The greatest numbers, in the longest sequences.
    Most,
    Varied,
}

/// Draws the values of one input. A draw returns none if its type has no values.
pub struct Sampler {
    pub random: ChaCha8Rng,
    aim: Aim,
    /// How many more items the input may have; after that, sequences are as short as their bounds
    /// allow.
    items_left: usize,
    /// The integers and lengths drawn so far. Later draws often repeat them, because faults hide
    /// where they coincide, as when an index equals a length.
    numbers: Vec<i64>,
    last_length: usize,
    last_character: char,
}

impl Sampler {
    pub fn new(random: ChaCha8Rng, aim: Aim, items_left: usize) -> Self {
        Self { random, aim, items_left, numbers: Vec::new(), last_length: 0, last_character: ' ' }
    }

    pub fn one_in(&mut self, times: u32) -> bool {
        self.aim == Aim::Varied && self.random.random_ratio(1, times)
    }

    pub fn value(&mut self, of: &Type) -> Option<Value> {
        self.items_left = self.items_left.saturating_sub(1);
        Some(match of {
            Type::Int(bounds) => Value::Int(self.integer(bounds)?),
            Type::Float(bounds) => Value::Float(self.float(*bounds)?),
            Type::Bool => Value::Bool(self.index(2) == 1),
            Type::OneOf(choices) => choices.get(self.index(choices.len()))?.clone(),
            Type::Char(alphabet) => self.character(alphabet.as_ref()?).into(),
            Type::Text(alphabet, length) => {
                let (alphabet, length) = (alphabet.as_ref()?, self.length(*length));
                self.items_left = self.items_left.saturating_sub(length);
                let mut characters: Vec<char> =
                    (0..length).map(|_| self.character(alphabet)).collect();
                self.arrange(&mut characters, char::cmp, true);
                Value::Text(characters.into_iter().collect())
            }
            Type::List(item, length) | Type::Bag(item, length) => {
                Value::List(self.list(item, *length)?)
            }
            Type::Set(item, length) => Value::List(self.set(item, *length)?),
            Type::Map(entry, length) => Value::Map(self.map(entry, *length)?),
            Type::Grid { cell, rows, columns } => Value::List(self.grid(cell, *rows, *columns)?),
            Type::Nested { leaf, depth, .. } if depth.least == 0 && self.index(8) == 0 => {
                self.value(leaf)?
            }
            Type::Nested { leaf, length, depth } => self.nested(leaf, *length, depth.most?)?,
            Type::Tuple(types) => Value::List(self.tuple(types)?),
            Type::Option(_) if self.index(5) == 0 => Value::None,
            Type::Refined(base, _) => self.value(base).filter(|it| of.fit(it.clone()).is_ok())?,
            Type::Option(inner) => self.value(inner).unwrap_or(Value::None),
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

    fn index(&mut self, count: usize) -> usize {
        match self.aim {
            Aim::Simplest | Aim::Least => 0,
            Aim::Most => count.saturating_sub(1),
            Aim::Varied => self.random.random_range(0..count.max(1)),
        }
    }

    fn integer(&mut self, bounds: &Bounds<Int>) -> Option<Int> {
        let (least, most, origin) =
            (bounds.least.as_ref()?, bounds.most.as_ref()?, bounds.nearest(Int::ZERO));
        let step = Int::from(*[-1, 0, 0, 1].choose(&mut self.random)?);
        let preferred = match (self.aim, self.random.random_range(0..20)) {
            (Aim::Simplest, _) => Some(origin),
            (Aim::Least, _) => Some(least.clone()),
            (Aim::Most, _) => Some(most.clone()),
            (_, 0..2) => Some(least + &step.abs()),
            (_, 2..4) => Some(most - &step.abs()),
            (_, 4) => Some(&origin + &step),
            (_, 5..8) => {
                self.numbers.choose(&mut self.random).map(|&earlier| &Int::from(earlier) + &step)
            }
            (_, 8..11) => Some(&origin + &self.random.random_range(-12..=12_i64).into()),
            (_, 11) => Some(&self.round_number(least, most) + &step),
            // Each number of digits is as likely as the next.
            (_, 12..15) => {
                let reach = self.round_number(least, most);
                Some(&origin + &self.up_to(&reach.abs()).with_sign_of(&reach))
            }
            _ => None,
        };
        let int = preferred
            .filter(|preferred| bounds.contains(preferred))
            .unwrap_or_else(|| least + &self.up_to(&(most - least)));
        self.numbers.extend(int.to_i64());
        Some(int)
    }

    /// A random power of two or of ten, with a size and a sign that the bounds roughly allow.
    fn round_number(&mut self, least: &Int, most: &Int) -> Int {
        let end = if least.is_negative() && (*most <= Int::ZERO || self.one_in(2)) {
            least
        } else {
            most
        };
        let bits = self.random.random_range(0..=end.bits()) as u32;
        let (base, exponent) = if self.one_in(3) { (10_i64, bits * 3 / 10) } else { (2, bits) };
        base.checked_pow(exponent)
            .map_or_else(|| BigInt::from(base).pow(exponent).into(), Int::from)
            .with_sign_of(end)
    }

    /// Any integer from zero to `most`, each as likely as the next.
    fn up_to(&mut self, most: &Int) -> Int {
        if let Some(most) = most.to_i64() {
            return self.random.random_range(0..=most).into();
        }
        let digits = (0..most.bits() / 32 + 3).map(|_| self.random.next_u32()).collect();
        (BigInt::from(BigUint::new(digits)) % (most.to_big() + 1_u8)).into()
    }

    fn float(&mut self, bounds: Bounds<f64>) -> Option<f64> {
        let (least, most, origin) = (bounds.least?, bounds.most?, bounds.nearest(0.0));
        let share: f64 = self.random.random();
        let any = least * (1.0 - share) + most * share;
        let preferred = match (self.aim, self.random.random_range(0..12)) {
            (Aim::Simplest, _) | (Aim::Varied, 0) => origin,
            (Aim::Least, _) | (Aim::Varied, 1) => least,
            (Aim::Most, _) | (Aim::Varied, 2) => most,
            (_, 3) => any.round(),
            (_, 4) => any.floor() + 0.5,
            (_, 5..7) => (any * 100.0).round() / 100.0,
            (_, 7) => origin + f64::from(self.random.random_range(-16..=16)) / 4.0,
            (_, 8) => origin + (any - origin) / 10_f64.powi(self.random.random_range(1..=6)),
            _ => any,
        };
        // Adding zero turns -0.0 into 0.0.
        Some(if bounds.contains(&preferred) { preferred } else { bounds.nearest(any) } + 0.0)
    }

    pub fn character(&mut self, alphabet: &Alphabet) -> char {
        let preferred = if self.one_in(5) {
            alphabet.ends().choose(&mut self.random)
        } else {
            self.one_in(10)
                .then_some(self.last_character)
                .filter(|&last| alphabet.position(last).is_some())
        };
        self.last_character =
            preferred.unwrap_or_else(|| alphabet.nth(self.index(alphabet.count())));
        self.last_character
    }

    fn length(&mut self, size: Size) -> usize {
        let most = size.most.unwrap_or(usize::MAX).min(self.items_left).max(size.least);
        let preferred = match (self.aim, self.random.random_range(0..20)) {
            (Aim::Simplest, _) | (Aim::Varied, 0) => size.least,
            (Aim::Least, _) => 1,
            (Aim::Most, _) | (Aim::Varied, 1..3) => most,
            (_, 3) => most.saturating_sub(1),
            (_, 4..7) => size.least + self.random.random_range(1..=2),
            (_, 7..11) if self.last_length > 0 => self.last_length,
            (_, 11..14) => self.random.random_range(size.least..=most),
            _ => self.random.random_range(size.least..=most.min(size.least + 10)),
        };
        self.last_length = preferred.clamp(size.least, most);
        self.numbers.push(self.last_length as i64);
        self.last_length
    }

    /// Draws up to `length` items, and at least `least`. It stops early if the input has no items
    /// left, or if `item` finds no value.
    fn items(
        &mut self,
        least: usize,
        length: usize,
        mut item: impl FnMut(&mut Self) -> Option<Value>,
    ) -> Option<Vec<Value>> {
        let mut items = Vec::with_capacity(length);
        while items.len() < length && (items.len() < least || self.items_left > 0) {
            let Some(next) = item(self) else { break };
            items.push(next);
        }
        (items.len() >= least).then_some(items)
    }

    fn list(&mut self, of: &Type, size: Size) -> Option<Vec<Value>> {
        let length = self.length(size);
        let mut items = self.items(size.least, length, |sampler| sampler.value(of))?;
        if let (Type::Int(bounds), Some(Value::Int(first)), true) =
            (of, items.first(), self.one_in(10))
        {
            // These are consecutive numbers, which are a permutation once shuffled.
            let first = if self.one_in(2) {
                first.clone()
            } else {
                bounds.nearest(Int::from_u64(self.index(2) as u64))
            };
            items = (0..items.len() as i64)
                .map(|step| Value::Int(bounds.nearest(&first + &step.into())))
                .collect();
            items.shuffle(&mut self.random);
        }
        self.arrange_values(&mut items);
        Some(items)
    }

    fn set(&mut self, of: &Type, size: Size) -> Option<Vec<Value>> {
        let (length, aim) = (self.length(size), self.aim);
        let mut taken = HashSet::new();
        let mut is_new = |item: &Value| {
            let mut key = item.clone();
            TypeCursor::Of(of).sort_unordered(&mut key);
            taken.insert(key.to_string())
        };
        // A set that needs nearly every value would wait long for chance to bring the last ones.
        let mut listed =
            std::iter::once(of).filter_map(|of| Space::of(of).ok()).flat_map(Space::into_values);
        let mut count = 0;
        let items = self.items(size.least, length, |sampler| {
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
        self.arrange(&mut items, Value::total_cmp, false);
        Some(items)
    }

    fn map(&mut self, entry: &Type, size: Size) -> Option<Vec<Value>> {
        let keys = self.set(item_type(entry, 0), size)?;
        let values = self.list(item_type(entry, 1), Size::between(keys.len(), keys.len()));
        // Where no value can be drawn, only the empty map is left.
        let values = values.or_else(|| (size.least == 0).then(Vec::new))?;
        Some(keys.into_iter().zip(values).map(|(key, value)| Value::entry(key, value)).collect())
    }

    fn grid(&mut self, cell: &Type, rows: Size, columns: Size) -> Option<Vec<Value>> {
        // The second length is often the first again, which makes squares common.
        let (width, height) = (self.length(columns), self.length(rows));
        let height = height.min(self.items_left / width.max(1)).max(rows.least);
        let width = width.min(self.items_left / height.max(1)).max(columns.least);
        let Some(mut cells) =
            self.items(height * width, height * width, |sampler| sampler.value(cell))
        else {
            return (rows.least == 0 || columns.least == 0)
                .then(|| vec![Value::List(Vec::new()); rows.least]);
        };
        self.arrange_values(&mut cells);
        let mut cells = cells.into_iter();
        Some((0..height).map(|_| Value::List(cells.by_ref().take(width).collect())).collect())
    }

    fn nested(&mut self, leaf: &Type, size: Size, depth: usize) -> Option<Value> {
        self.items_left = self.items_left.saturating_sub(1);
        let length = self.length(size);
        let items = self.items(size.least, length, |sampler| {
            let deeper = depth > 1 && sampler.items_left > 0 && sampler.index(3) == 2;
            if deeper { sampler.nested(leaf, size, depth - 1) } else { sampler.value(leaf) }
        });
        items.map(Value::List)
    }

    fn arrange_values(&mut self, items: &mut [Value]) {
        // Copies of one long item could go far beyond `items_left`.
        let may_copy = items.len() <= 16 || items.iter().all(|item| item.weight() <= 16);
        self.arrange(items, Value::total_cmp, may_copy);
    }

    /// Often puts items into a pattern that chance would seldom make.
    fn arrange<T: Clone>(
        &mut self,
        items: &mut [T],
        order: fn(&T, &T) -> std::cmp::Ordering,
        may_copy: bool,
    ) {
        let length = items.len();
        if self.aim != Aim::Varied || length < 2 {
            return;
        }
        let pattern = if may_copy { self.index(20) } else { usize::MAX };
        let (chosen, few) = (self.index(length), 2 + self.index(2));
        for place in 0..length {
            let source = match pattern {
                0 => 0,                                     // all equal
                1 if place != chosen => 0,                  // all equal but one
                2..5 if place >= few => self.index(few),    // few distinct
                5 => place.min(length - 1 - place),         // a palindrome
                6 if place == chosen => self.index(length), // one duplicate
                7 => place % few,                           // periodic
                _ => continue,
            };
            items[place] = items[source].clone();
        }
        match self.index(10) {
            0 => items.sort_by(order),
            1 => items.sort_by(|a, b| order(b, a)),
            _ => {}
        }
    }
}
