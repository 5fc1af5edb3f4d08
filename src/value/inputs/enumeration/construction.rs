//! Makes the space of a bounded type, and so counts its values.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::counting::{self, Obstacle, Span};
use super::grid_sizes::GridSizes;
use super::space::{Order, Space};
use super::spellings::Spellings;
use super::unranking::Binomials;
use crate::value::convert::item_type;
use crate::value::data::Value;
use crate::value::int::Int;
use crate::value::types::{Alphabet, Bounds, Rule, Size, Type};

impl Space {
    pub fn of(of: &Type) -> Result<Self, Obstacle> {
        let letters = |alphabet: &Option<Alphabet>| alphabet.clone().ok_or(Obstacle::NoAlphabet);
        match of {
            Type::Int(bounds) => Self::integers(bounds),
            Type::Refined(base, refinement) => match &refinement.rule {
                Some(rule) => Self::under_rule(base, rule),
                None => Self::of(base),
            },
            Type::Float(_) => Err(Obstacle::Float),
            Type::Bool => Self::listed(vec![false.into(), true.into()]),
            Type::OneOf(choices) => Self::listed(choices.clone()),
            Type::Char(alphabet) => letters(alphabet)
                .and_then(|all| Self::new(Some(all.count().into()), Order::Characters(all))),
            Type::Text(alphabet, length) => {
                let (alphabet, span) = (letters(alphabet)?, span(*length, Obstacle::NoLength)?);
                Self::new(
                    counting::lists(&alphabet.count().into(), span),
                    Order::Texts { alphabet, shortest: span.0 },
                )
            }
            Type::List(item, length) => Self::lists(Self::of(item)?, *length),
            Type::Set(item, length) => Self::combinations(Self::of(item)?, *length, false),
            Type::Bag(item, length) => Self::combinations(Self::of(item)?, *length, true),
            Type::Map(entry, length) => {
                Self::maps(Self::of(item_type(entry, 0))?, Self::of(item_type(entry, 1))?, *length)
            }
            Type::Grid { cell, rows, columns } => {
                let (cell, rows, columns) = (
                    Self::of(cell)?,
                    span(*rows, Obstacle::NoRows)?,
                    span(*columns, Obstacle::NoColumns)?,
                );
                let count = counting::grids(&cell.count, rows, columns);
                Self::new(
                    count,
                    Order::Grids {
                        grid_sizes: GridSizes::new(cell.size, rows, columns),
                        cell: cell.into(),
                    },
                )
            }
            Type::Nested { leaf, length, depth } => {
                let leaf = Self::of(leaf)?;
                let mut lists = Self::lists(leaf.clone(), *length)?;
                for _ in 1..span(*depth, Obstacle::NoDepth)?.1 {
                    lists = Self::lists(Self::either(leaf.clone(), lists)?, *length)?;
                }
                if depth.least == 0 { Self::either(leaf, lists) } else { Ok(lists) }
            }
            Type::Tuple(items) => {
                Self::tuples(items.iter().map(Self::of).collect::<Result<_, _>>()?)
            }
            Type::Option(inner) => Self::either(Self::listed(vec![Value::None])?, Self::of(inner)?),
        }
    }

    fn under_rule(base: &Type, rule: &Rule) -> Result<Self, Obstacle> {
        let size = base.length().unwrap_or(Size::ANY);
        let (item, lengths) = (|| Self::of(&base.parts()[0]), span(size, Obstacle::NoLength));
        let wrap = |inner: Self, order: fn(Box<Self>) -> Order| {
            Self::new(Some(inner.count.clone()), order(inner.into()))
        };
        match (rule, base) {
            (Rule::Square, _) => {
                let (cell, sides) = (item()?, span(size, Obstacle::NoRows)?);
                let count = counting::squares(&cell.count, sides);
                Self::new(count, Order::Squares { cell: cell.into(), smallest: sides.0 })
            }
            (Rule::Permutation { first }, _) => Self::new(
                counting::permutations(lengths?),
                Order::Permutations { first: first.clone(), shortest: size.least },
            ),
            (Rule::Arranged { .. }, Type::Text(alphabet, _)) => {
                let characters = Type::List(Type::Char(alphabet.clone()).into(), size);
                wrap(Self::under_rule(&characters, rule)?, Order::Joined)
            }
            (&Rule::Arranged { sorted: true, distinct }, _) => {
                wrap(Self::combinations(item()?, size, !distinct)?, Order::Sorted)
            }
            (Rule::Arranged { sorted: false, .. }, _) => {
                let item = item()?;
                let count = counting::arrangements(&item.count, lengths?);
                Self::new(count, Order::Arrangements { item: item.into(), shortest: size.least })
            }
            (Rule::Matches(_) | Rule::Balanced(_), _) => {
                let (count, spellings) = Spellings::count(rule, lengths?)?;
                Self::new(Some(count), Order::Spellings(spellings))
            }
        }
    }

    fn new(count: Option<BigUint>, order: Order) -> Result<Self, Obstacle> {
        let count = count.and_then(counting::within_reach).ok_or(Obstacle::Vast)?;
        let work = 1 + count.bits() / 16 + order.work();
        Ok(Self { size: count.to_u64().unwrap_or(u64::MAX), count, order, work })
    }

    fn listed(values: Vec<Value>) -> Result<Self, Obstacle> {
        Self::new(Some(values.len().into()), Order::Listed(values))
    }

    fn integers(bounds: &Bounds<Int>) -> Result<Self, Obstacle> {
        let most = bounds.most.as_ref().ok_or(Obstacle::NoMost)?;
        let least = bounds.least.as_ref().ok_or(Obstacle::NoLeast)?;
        if least > most {
            return Self::listed(Vec::new());
        }
        let origin = bounds.nearest(Int::ZERO);
        let (below, above) = (&origin - least, most - &origin);
        let pairs = (&below).min(&above).to_i64().unwrap_or(i64::MAX) as u64;
        Self::new(
            (&(most - least) + &Int::ONE).to_big().to_biguint(),
            Order::Integers { origin, pairs, rising: above > below },
        )
    }

    fn lists(item: Self, length: Size) -> Result<Self, Obstacle> {
        let count = counting::lists(&item.count, span(length, Obstacle::NoLength)?);
        Self::new(count, Order::Lists { item: item.into(), shortest: length.least })
    }

    fn combinations(item: Self, length: Size, repeats: bool) -> Result<Self, Obstacle> {
        let (shortest, longest) = span(length, Obstacle::NoLength)?;
        let count =
            if repeats { counting::bags } else { counting::sets }(&item.count, (shortest, longest));
        let binomials = Binomials::new(item.size.saturating_add(longest as u64), longest);
        Self::new(count, Order::Combinations { item: item.into(), shortest, repeats, binomials })
    }

    fn maps(key: Self, value: Self, length: Size) -> Result<Self, Obstacle> {
        let (shortest, longest) = span(length, Obstacle::NoLength)?;
        let count = counting::maps(&key.count, &value.count, (shortest, longest));
        let binomials = Binomials::new(key.size, longest);
        Self::new(count, Order::Maps { key: key.into(), value: value.into(), shortest, binomials })
    }

    fn tuples(items: Vec<Self>) -> Result<Self, Obstacle> {
        let count = product(&items);
        Self::new(
            count,
            Order::Tuples { sizes: items.iter().map(|item| item.size).collect(), items },
        )
    }

    fn either(first: Self, second: Self) -> Result<Self, Obstacle> {
        Self::new(Some(&first.count + &second.count), Order::Either(first.into(), second.into()))
    }
}

/// How many ways there are to take one value from each space.
fn product(spaces: &[Space]) -> Option<BigUint> {
    spaces
        .iter()
        .try_fold(1_u8.into(), |count: BigUint, space| counting::within_reach(count * &space.count))
}

fn span(size: Size, absent: Obstacle) -> Result<Span, Obstacle> {
    Ok((size.least, size.most.ok_or(absent)?))
}
