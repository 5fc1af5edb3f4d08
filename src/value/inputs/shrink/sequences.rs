//! Shorter and simpler sequences, whatever their items are.

use std::iter;
use std::ops::Range;
use std::rc::Rc;

use crate::value::data::Value;

/// In a list up to this long, every pair of items is tried alone.
const PAIRED: usize = 12;

pub type Candidates<'a, T = Value> = Box<dyn Iterator<Item = T> + 'a>;

/// The runs to leave out of a sequence: all of it, each half, each quarter, and so on down to each
/// item.
pub fn runs(length: usize) -> impl Iterator<Item = Range<usize>> {
    let widths = iter::successors(Some(length), |&width| (width > 1).then(|| width.div_ceil(2)))
        .filter(|&width| width > 0);
    widths.flat_map(move |width| {
        (0..length).step_by(width).map(move |start| start..length.min(start + width))
    })
}

pub fn without(items: &[Value], run: &Range<usize>) -> Vec<Value> {
    [&items[..run.start], &items[run.end..]].concat()
}

/// Makes candidates from shared items, but not before the first is asked for.
pub fn lazily<'a, I>(
    items: &Rc<[Value]>,
    make: impl Fn(Rc<[Value]>) -> I + 'a,
) -> Candidates<'a, Vec<Value>>
where
    I: Iterator<Item = Vec<Value>> + 'a,
{
    Box::new(iter::once(items.clone()).flat_map(make))
}

/// Simplifies one item at a time.
pub fn one_by_one<'a>(
    items: Rc<[Value]>,
    simpler: impl Fn(usize, &Value) -> Candidates<'a> + 'a,
) -> Candidates<'a, Vec<Value>> {
    Box::new((0..items.len()).flat_map(move |index| {
        let items = items.clone();
        simpler(index, &items[index])
            .map(move |item| [&items[..index], &[item], &items[index + 1..]].concat())
    }))
}

/// Simplifies all the items that are `alike` at once, since a failure often rests on their being
/// equal.
pub fn together<'a>(
    items: Rc<[Value]>,
    alike: impl Fn(usize, usize) -> bool + 'a,
    simpler: impl Fn(usize, &Value) -> Candidates<'a> + 'a,
) -> Candidates<'a, Vec<Value>> {
    Box::new((0..items.len()).flat_map(move |first| {
        let is_twin = |other: &usize| items[*other] == items[first] && alike(first, *other);
        let is_first = !(0..first).any(|other| is_twin(&other));
        let twins: Vec<usize> =
            (first..items.len()).take_while(|_| is_first).filter(is_twin).collect();
        let (candidates, items) =
            ((twins.len() > 1).then(|| simpler(first, &items[first])), items.clone());
        candidates.into_iter().flatten().map(move |item| {
            let mut changed = items.to_vec();
            twins.iter().for_each(|&twin| changed[twin] = item.clone());
            changed
        })
    }))
}

pub fn sequence<'a>(
    items: Rc<[Value]>,
    simpler: impl Fn(&Value) -> Candidates<'a> + Copy + 'a,
) -> Candidates<'a, Vec<Value>> {
    let length = items.len();
    let shorter = lazily(&items, move |items| runs(length).map(move |run| without(&items, &run)));
    // A failure may need an odd or an even length, which leaving out one item at a time never
    // keeps.
    let few = lazily(&items, move |items| {
        let firsts = (0..length).filter(move |_| (3..=PAIRED).contains(&length));
        let singles = firsts.clone().map(|first| vec![first]);
        let pairs = firsts
            .flat_map(move |first| (first + 1..length).map(move |second| vec![first, second]));
        singles
            .chain(pairs)
            .map(move |kept| kept.iter().map(|&index| items[index].clone()).collect())
    });
    let merged = lazily(&items, move |items| {
        (1..length).filter_map(move |second| match &items[second - 1..=second] {
            [Value::Int(a), Value::Int(b)] => {
                Some([&items[..second - 1], &[Value::Int(a + b)], &items[second + 1..]].concat())
            }
            _ => None,
        })
    });
    let equal = together(items.clone(), |_, _| true, move |_, item| simpler(item));
    Box::new(
        shorter
            .chain(few)
            .chain(merged)
            .chain(equal)
            .chain(one_by_one(items, move |_, item| simpler(item))),
    )
}
