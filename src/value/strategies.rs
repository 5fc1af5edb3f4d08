//! Random types and values for property tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::data::Value;
use super::int::Int;
use super::types::Type;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Any value without NaN, which does not equal itself.
pub fn values() -> impl Strategy<Value = Value> {
    let scalar =
        prop_oneof![
            Just(Value::None),
            any::<bool>().prop_map(Value::Bool),
            any::<i64>().prop_map(Value::from),
            any::<i128>().prop_map(|big| Value::Int(Int::from(num_bigint::BigInt::from(big)))),
            any::<u64>()
                .prop_map(f64::from_bits)
                .prop_map(|float| Value::Float(if float.is_nan() { f64::INFINITY } else { float })),
            prop::collection::vec(any::<char>(), 0..6)
                .prop_map(|characters| Value::Text(characters.into_iter().collect())),
        ];
    scalar.prop_recursive(3, 20, 4, |inner| {
        let map =
            prop::collection::vec((inner.clone(), inner.clone()), 1..3).prop_map(|mut pairs| {
                pairs.dedup_by(|a, b| a.0.total_cmp(&b.0).is_eq());
                Value::Map(pairs.into_iter().map(|(key, value)| Value::entry(key, value)).collect())
            });
        prop_oneof![3 => prop::collection::vec(inner, 0..4).prop_map(Value::List), 1 => map]
    })
}

const SMALL: &[&str] = &[
    "int(0..=1)",
    "int(-2..=1)",
    "int(-4..=-3)",
    "int(7)",
    "bool",
    "char('ba')",
    "text('a', 0..=2)",
    "text('xy', 1..=2)",
    "one-of('rock', 2, [1])",
    "option(bool)",
    "nested(int(0), 0..=2, 1..=2)",
    "nested(bool, 1..=1, 0..=3)",
    "set(bool, 3..=3)",
    "map(char('ab'), bool, 0..=2)",
    "permutation(0..=3)",
    "square(bool, 0..=2)",
    "sorted(text('ba', 0..=3))",
    "distinct(list(int(-1..=1), 1..=4))",
    "matches('a?[b-d]+', 0..=2)",
    "balanced('()[]', 0..=4)",
];
const LARGE: &[&str] = &[
    "int",
    "int(5..)",
    "int(..=-5)",
    "int(-99999999999999999999999..=99999999999999999999999)",
    "float",
    "float(0.25..=1e300)",
    "char",
    "text",
    "text('\\ud7fe-\\ue001 -', 2..)",
    "nested(option(text))",
    "grid(char)",
    "set(int(1..=30), 28..)",
    "bag(float)",
    "map(text, int)",
    "permutation",
    "square(float)",
    "sorted(distinct(list(float)))",
    "distinct(text)",
    "matches('(é|\\\\w\\\\w)+-?')",
    "balanced('<>')",
];

/// Types that have all their bounds, most of them with few values, and some with none.
pub fn small_types() -> impl Strategy<Value = Type> {
    built_from(SMALL.to_vec())
}

pub fn types() -> impl Strategy<Value = Type> {
    built_from([SMALL, LARGE].concat())
}

fn built_from(leaves: Vec<&'static str>) -> impl Strategy<Value = Type> {
    let size = || (0..3, 0..3).prop_map(|(least, spare)| format!("{least}..={}", least + spare));
    let leaves = prop::sample::select(leaves).prop_map(String::from);
    let spelled = leaves.prop_recursive(2, 4, 2, move |inner| {
        let sequence = ("list|set|bag", inner.clone(), size())
            .prop_map(|(name, item, size)| format!("{name}({item}, {size})"));
        let grid = (inner.clone(), size(), size())
            .prop_map(|(cell, rows, columns)| format!("grid({cell}, {rows}, {columns})"));
        let tuple = prop::collection::vec(inner.clone(), 1..4)
            .prop_map(|items| format!("tuple({})", items.join(",")));
        let map = (inner.clone(), inner.clone(), size())
            .prop_map(|(key, value, size)| format!("map({key}, {value}, {size})"));
        let option = inner.prop_map(|item| format!("option(tuple({item}))"));
        prop_oneof![3 => sequence, 1 => grid, 1 => tuple, 1 => option, 1 => map]
    });
    spelled.prop_map(|spelled| spelled.parse().unwrap())
}
