//! Parses bounds: `1..=9`, `..10^6`, `n`, `0..len(l)`, `a+1..`.

use super::error::{MOST_POWER_BITS, TypeCause};
use super::scanner::{Parsed, Scanner};
use crate::value::data::Value;
use crate::value::int::Int;
use crate::value::literal::MAX_DEPTH;
use crate::value::types::bounds::{Bounds, Size};
use crate::value::types::definition::Type;
use crate::value::types::tie::{Tie, Ties};

/// The bounds on a length, which are open where they are tied.
pub type TiedSize = (Size, Ties);

pub struct Ranges<'s, 'a> {
    pub scanner: &'s mut Scanner<'a>,
    /// The arguments whose names a bound may use.
    pub earlier: &'s [Type],
}

#[derive(Clone)]
enum End<T> {
    Fixed(T),
    Tied(Tie),
}

impl End<Int> {
    fn plus(self, offset: &Int) -> Self {
        match self {
            Self::Fixed(int) => Self::Fixed(&int + offset),
            Self::Tied(tie) => Self::Tied(tie.plus(offset)),
        }
    }
}

impl Ranges<'_, '_> {
    pub fn argument_named(&self, name: &str) -> Option<usize> {
        self.earlier.iter().position(|argument| argument.own_name() == Some(name))
    }

    /// Whether what comes next can only be a range of lengths.
    pub fn comes_next(&mut self) -> bool {
        let (word, after) = self.scanner.peek_word("_");
        match word {
            "" => after.starts_with(|next: char| next.is_ascii_digit() || next == '.'),
            _ => word == "len" || self.argument_named(word).is_some(),
        }
    }

    pub fn integers(&mut self) -> Parsed<(Bounds<Int>, Ties)> {
        self.range(|ranges| ranges.sum(false), |ranges| Ok(ranges.sum(false)?.plus(&(-1).into())))
    }

    pub fn floats(&mut self) -> Parsed<(Bounds<f64>, Ties)> {
        self.range(Self::float, |ranges| Err(ranges.scanner.expected("`..=`")))
    }

    pub fn size(&mut self) -> Parsed<TiedSize> {
        let (start, (bounds, ties)) = (self.scanner.offset(), self.integers()?);
        let lengths = Size::between(0, Size::LONGEST).bounds();
        match bounds.ends().all(|end| lengths.contains(end)) {
            true => Ok((Size::within(&bounds), ties)),
            false => Err(self.scanner.expected_at(start, "a length from 0 to 1,000,000,000")),
        }
    }

    pub fn depth(&mut self) -> Parsed<Size> {
        let (start, from_one) = (self.scanner.offset(), self.scanner.rest().starts_with(".."));
        let (mut depth, ties) = self.size()?;
        depth.least += usize::from(from_one);
        let is_valid = ties.is_any()
            && depth.least <= 1
            && depth.most.is_none_or(|most| (1..=MAX_DEPTH).contains(&most));
        if is_valid { Ok(depth) } else { Err(self.scanner.error(start, TypeCause::BadDepth)) }
    }

    /// A range of what `end` reads. `excluded` reads an end after `..`, and gives the one that is
    /// included.
    fn range<T: PartialOrd + Clone>(
        &mut self,
        end: fn(&mut Self) -> Parsed<End<T>>,
        excluded: fn(&mut Self) -> Parsed<End<T>>,
    ) -> Parsed<(Bounds<T>, Ties)> {
        let start = self.scanner.offset();
        let least = if self.scanner.rest().starts_with("..") { None } else { Some(end(self)?) };
        let most = if self.scanner.eat("..=") {
            Some(end(self)?)
        } else if !self.scanner.eat("..") {
            least.clone()
        } else if self.scanner.rest().starts_with([',', ')']) {
            None
        } else {
            Some(excluded(self)?)
        };
        let [least, most] = [least, most].map(|end| match end {
            Some(End::Fixed(number)) => (Some(number), None),
            Some(End::Tied(tie)) => (None, Some(tie)),
            None => (None, None),
        });
        let bounds = Bounds { least: least.0, most: most.0 };
        let is_backward = least.1.as_ref().zip(most.1.as_ref()).is_some_and(|(least, most)| {
            least.argument == most.argument && least.offset > most.offset
        });
        match bounds.is_empty() || is_backward {
            true => Err(self.scanner.error(start, TypeCause::EmptyRange)),
            false => Ok((bounds, Ties { least: least.1, most: most.1 })),
        }
    }

    fn float(&mut self) -> Parsed<End<f64>> {
        if !self.scanner.peek_word("_").0.is_empty()
            && let End::Tied(tie) = self.sum(true)?
        {
            return Ok(End::Tied(tie));
        }
        let finite = |value: Value| value.as_f64().filter(|float| float.is_finite());
        self.scanner.literal_as("a finite number", finite).map(End::Fixed)
    }

    /// Whole numbers and at most one measure, with `+` or `-` between.
    fn sum(&mut self, may_be_float: bool) -> Parsed<End<Int>> {
        let (mut tie, mut constant, mut is_added) = (None, Int::ZERO, true);
        loop {
            let start = self.scanner.offset();
            match self.tie(may_be_float)? {
                Some(_) if tie.is_some() || !is_added => {
                    return Err(self.scanner.error(start, TypeCause::BadSum));
                }
                Some(found) => tie = Some(found),
                None if is_added => constant = &constant + &self.integer()?,
                None => constant = &constant - &self.integer()?,
            }
            is_added = self.scanner.eat("+");
            if self.scanner.rest().starts_with(['*', '/']) {
                let at = self.scanner.offset();
                return Err(self.scanner.error(at, TypeCause::BadSum));
            } else if !is_added && !self.scanner.eat("-") {
                return Ok(tie.map_or(End::Fixed(Int::ZERO), End::Tied).plus(&constant));
            }
        }
    }

    /// `NAME` or `len(NAME)`, if a word comes next.
    fn tie(&mut self, may_be_float: bool) -> Parsed<Option<Tie>> {
        let (word, after) = self.scanner.peek_word("_");
        if word.is_empty() {
            return Ok(None);
        }
        let is_length = word == "len"
            && after.starts_with('(')
            && self.scanner.eat(word)
            && self.scanner.eat("(");
        let (start, (word, _)) = (self.scanner.offset(), self.scanner.peek_word("_"));
        if word.is_empty() {
            return Err(self.scanner.expected("the name of an earlier argument"));
        }
        let name = word.to_owned();
        let Some(argument) = self.argument_named(word) else {
            let names = self.earlier.iter().filter_map(Type::own_name).map(String::from).collect();
            return Err(self.scanner.error(start, TypeCause::UnknownName(name, names)));
        };
        let has_length = match self.earlier[argument].base() {
            Type::Int(_) => false,
            Type::Float(_) if may_be_float => false,
            of if of.length().is_some() => true,
            _ => return Err(self.scanner.error(start, TypeCause::NoMeasure(name))),
        };
        if has_length != is_length {
            return Err(self.scanner.error(start, TypeCause::WrongMeasure { name, has_length }));
        }
        self.scanner.eat(word);
        if is_length && !self.scanner.eat(")") {
            return Err(self.scanner.expected("`)`"));
        }
        Ok(Some(Tie { argument, name, is_length, offset: Int::ZERO }))
    }

    /// A whole number, or a power such as `10^9`. `-2^31` is the negative of `2^31`.
    pub fn integer(&mut self) -> Parsed<Int> {
        let (start, base) = (self.scanner.offset(), self.whole_literal()?);
        if !self.scanner.eat("^") && !self.scanner.eat("**") {
            return Ok(base);
        }
        let (exponent_start, exponent) = (self.scanner.offset(), self.whole_literal()?);
        if exponent.is_negative() {
            return Err(self.scanner.expected_at(exponent_start, "an exponent of 0 or more"));
        }
        let bits = base.abs().to_f64().log2().max(1.0) * exponent.to_f64();
        match exponent.to_i64().filter(|_| bits <= MOST_POWER_BITS as f64) {
            Some(exponent) => {
                Ok(Int::from(base.abs().to_big().pow(exponent as u32)).with_sign_of(&base))
            }
            None => Err(self.scanner.error(start, TypeCause::HugePower)),
        }
    }

    fn whole_literal(&mut self) -> Parsed<Int> {
        self.scanner.literal_as("a whole number", |value| match value {
            Value::Int(int) => Some(int),
            // Up to here, the float `1e9` is exactly the power of ten that it looks like.
            Value::Float(float) if float.abs() <= 1e18 => Int::from_f64(float),
            _ => None,
        })
    }
}
