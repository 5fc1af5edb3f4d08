//! Every order in which the sets, bags and maps within an input can come.

use super::data::Value;
use super::types::{Takes, TypeCursor};

/// Steps through the distinct orders of one input.
pub struct Orders<'a> {
    takes: &'a Takes,
    input: Vec<Value>,
}

impl<'a> Orders<'a> {
    /// Starts at the order in which all items are sorted.
    pub fn new(takes: &'a Takes, mut input: Vec<Value>) -> Self {
        let arguments = takes.0.iter().zip(&mut input);
        arguments.for_each(|(of, value)| TypeCursor::Of(of).sort_unordered(value));
        Self { takes, input }
    }

    pub fn current(&self) -> &[Value] {
        &self.input
    }

    /// Moves to the next order, and returns false once all have been seen.
    pub fn advance(&mut self) -> bool {
        let mut arguments = self.takes.0.iter().zip(&mut self.input);
        arguments.any(|(of, value)| advance(TypeCursor::Of(of), value))
    }

    /// How many orders there are, if none has been left yet.
    pub fn count(&self) -> f64 {
        let arguments = self.takes.0.iter().zip(&self.input);
        arguments.map(|(of, value)| count(TypeCursor::Of(of), value)).product()
    }
}

/// Works as an odometer does: a value that has had all its orders returns to the first, and gives
/// false. So items are permuted only while each is in its own first order, where equal ones compare
/// as equal.
fn advance(place: TypeCursor, value: &mut Value) -> bool {
    let (Value::List(items) | Value::Map(items)) = value else { return false };
    items.iter_mut().enumerate().any(|(index, item)| advance(place.item(index), item))
        || (place.is_unordered() && next_permutation(items))
}

fn next_permutation(items: &mut [Value]) -> bool {
    let Some(rise) = items.windows(2).rposition(|pair| pair[0].total_cmp(&pair[1]).is_lt()) else {
        items.reverse();
        return false;
    };
    let larger = items.iter().rposition(|item| items[rise].total_cmp(item).is_lt());
    items.swap(rise, larger.unwrap_or(rise));
    items[rise + 1..].reverse();
    true
}

fn count(place: TypeCursor, value: &Value) -> f64 {
    let items = value.as_items().unwrap_or_default();
    let (mut orders, mut repeats) = (1.0, 0);
    for (index, item) in items.iter().enumerate() {
        orders *= count(place.item(index), item);
        if place.is_unordered() {
            repeats = if index > 0 && items[index - 1] == *item { repeats + 1 } else { 1 };
            orders *= (index + 1) as f64 / f64::from(repeats);
        }
    }
    orders
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::value::Arguments;

    #[test]
    fn each_order_comes_once() {
        for (takes, input, expected) in [
            ("list(int), int", "[2, 1], 3", 1),
            ("set(int)", "[]", 1),
            ("set(int)", "[3, 1, 2, 0]", 24),
            ("bag(int), set(int)", "[1, 0, 1], [5, 4]", 6),
            ("bag(set(int))", "[[1, 2], [3], [2, 1]]", 12),
            ("list(option(set(int)))", "[[1, 2], null, [3, 4]]", 4),
            ("map(int, bag(int))", "{1: [1, 2], 2: [3, 3]}", 4),
        ] {
            let takes: Takes = takes.parse().unwrap();
            let mut orders = Orders::new(&takes, takes.read(input).unwrap());
            assert_eq!(orders.count().round() as usize, expected, "{input}");
            let mut seen = HashSet::from([Arguments(orders.current()).to_string()]);
            while orders.advance() {
                assert!(seen.insert(Arguments(orders.current()).to_string()), "{input}");
            }
            assert_eq!(seen.len(), expected, "{input}");
        }
    }
}
