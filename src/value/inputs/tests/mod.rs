mod refined;
mod steering;

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::generator::NoInputs;
use super::*;
use crate::value::data::{Arguments, Value};
use crate::value::strategies::{seeded, small_types, types};
use crate::value::types::{Takes, Type, TypeCursor};

fn takes(written: &str) -> Takes {
    written.parse().unwrap()
}

fn literal(input: &[Value]) -> String {
    Arguments(input).to_string()
}

fn nth(enumeration: &Enumeration, number: u64) -> Option<Vec<Value>> {
    let mut found = None;
    enumeration.for_each(number..number.saturating_add(1), |input| found = Some(input.to_vec()));
    found
}

/// Stored proofs name inputs by number, so these lines can never change.
#[test]
fn the_order_of_inputs_is_pinned() {
    for (written, inputs) in [
        ("", ""),
        ("int(-3..=1)", "0 1 -1 -2 -3"),
        ("int(-1..=3)", "0 1 -1 2 3"),
        ("int(-7..=-5)", "-5 -6 -7"),
        ("option(bool)", "null false true"),
        ("one-of(3, 1)", "3 1"),
        (
            "map(int(0..=1), int(5..=6), 0..=2)",
            "{} {0:5} {0:6} {1:5} {1:6} {0:5,1:5} {0:5,1:6} {0:6,1:5} {0:6,1:6}",
        ),
        ("text('ba', 0..=2)", r#""" "b" "a" "bb" "ba" "ab" "aa""#),
        ("list(int(1..=2), 1..=2)", "[1] [2] [1,1] [1,2] [2,1] [2,2]"),
        ("set(int(0..=3), 0..=2)", "[] [0] [1] [2] [3] [0,1] [0,2] [1,2] [0,3] [1,3] [2,3]"),
        ("bag(int(0..=2), 2..=2)", "[0,0] [0,1] [1,1] [0,2] [1,2] [2,2]"),
        (
            "grid(int(0..=1), 0..=2, 0..=1)",
            "[] [[]] [[],[]] [[0]] [[1]] [[0],[0]] [[0],[1]] [[1],[0]] [[1],[1]]",
        ),
        ("grid(int(0), 1..=2, 1..=2)", "[[0]] [[0],[0]] [[0,0],[0,0]] [[0,0]]"),
        ("nested(int(0), 0..=1, 0..=2)", "0 [] [0] [[]] [[0]]"),
        (
            "list(bool, 0..=1), bool",
            "[],false [false],false [false],true [],true [true],false [true],true",
        ),
        ("int(0..=3), int(0..=2)", "0,0 1,0 1,1 0,1 2,0 2,1 2,2 0,2 1,2 3,0 3,1 3,2"),
    ] {
        let mut all = Vec::new();
        let enumeration = Enumeration::new(&takes(written)).unwrap();
        enumeration.for_each(0..100, |input| all.push(literal(input).replace(' ', "")));
        assert_eq!(all.join(" "), inputs, "{written}");
    }
    for (written, number, input) in [
        ("list(int(0..=9), 0..=7)", 2_345_678, "[1, 2, 3, 4, 5, 6, 7]"),
        ("int(0..=999), int(0..=999), int(0..=9)", 9_999_999, "998, 999, 9"),
        ("grid(int(0..=1), 1..=2, 1..=2)", 7, "[[0], [1]]"),
        ("set(int(0..=999999), 3..=3)", 166_666_166_666_999_999, "[999997, 999998, 999999]"),
        ("int(1..=18446744073709551615)", u64::MAX - 1, "18446744073709551615"),
    ] {
        assert_eq!(
            literal(&nth(&Enumeration::new(&takes(written)).unwrap(), number).unwrap()),
            input
        );
    }
}

#[test]
fn counts_are_exact_or_say_what_is_in_the_way() {
    let counted = |written| match Enumeration::new(&takes(written)) {
        Ok(enumeration) => enumeration.count().to_string(),
        Err(Uncountable::TooMany(count)) => count.to_string(),
        Err(error) => error.to_string(),
    };
    for (written, told) in [
        ("list(int(0..=9), 0..=7)", "11111111"),
        ("map(char('a-c'), int(0..=2), 0..=9)", "64"),
        ("text('0-9', 30)", "1000000000000000000000000000000"),
        ("set(int(1..=100), 0..=1000000000)", "1267650600228229401496703205376"),
        ("bag(bool, 0..=1000000000)", "500000001500000001"),
        (r"char('a-cb-e\ud7ff-\ue000')", "7"),
        (
            "grid(bool, 0..=1000000000, 0..=1000000000)",
            "the number of inputs has over 10,000 digits",
        ),
        ("nested(bool, 0..=9, 1..=256)", "the number of inputs has over 10,000 digits"),
        (
            "bool, int(1..)",
            "argument 2, `int(1..)`, lacks an upper bound on its numbers; write something like `int(1..=9)`",
        ),
        (
            "list(bool)",
            "argument 1, `list(bool)`, lacks a bound on its length; write something like `list(bool, 0..=4)`",
        ),
        ("tuple(int, float(0..=1))", "argument 1 has floats, which are never counted"),
    ] {
        assert_eq!(counted(written), told);
    }
    assert!(matches!(Enumeration::new(&takes("text('0-9', 30)")), Err(Uncountable::TooMany(_))));
    assert_eq!(
        Enumeration::new(&takes("text('a', 1000000000)")).err(),
        Some(Uncountable::TooLarge)
    );
    assert_eq!(
        Generator::new(&takes("grid(int, 9999.., 9999..)"), &[]).err(),
        Some(NoInputs::TooLarge)
    );
    assert_eq!(Generator::new(&takes("set(bool, 3..)"), &[]).err(), Some(NoInputs::Empty));
}

#[test]
fn generation_meets_the_edges_early() {
    let takes = takes("list(int(-500..=500), 0..=30)");
    let generator = Generator::new(&takes, &[takes.read("[101, 202, 303, 404]").unwrap()]).unwrap();
    let number = |item: &Value| item.as_f64().unwrap() as i64;
    let lists: Vec<Vec<i64>> = (0..500)
        .map(|at| generator.nth(1, at)[0].as_list().unwrap().iter().map(number).collect())
        .collect();
    let has = |wanted: fn(&[i64]) -> bool| lists.iter().any(|list| wanted(list));
    let has_long = |wanted: fn(&[i64]) -> bool| {
        lists.iter().any(|list| list.len() > 6 && list[0] != list[5] && wanted(list))
    };
    assert!(
        has(|list| list.is_empty()) && has(|list| list.len() == 1) && has(|list| list.len() == 30)
    );
    assert!(
        [-500, -499, 0, 499, 500].iter().all(|edge| lists.iter().any(|list| list.contains(edge)))
    );
    assert!(has(|list| list.len() > 6
        && list[0].abs() < 500
        && list.iter().all(|&item| item == list[0])));
    assert!(has_long(|list| list.is_sorted()) && has_long(|list| list.iter().rev().is_sorted()));
    assert!(has_long(|list| list.iter().eq(list.iter().rev())));
    assert!(has(|list| list.len() == 4
        && list.iter().zip([101, 202, 303, 404]).map(|(a, b)| (a - b).abs()).sum::<i64>() == 1));
    assert_eq!(generator.nth(1, 77), generator.nth(1, 77));
    assert!((3..10).any(|at| generator.nth(1, at) != generator.nth(2, at)));
}

fn smallest(takes: &Takes, mut input: Vec<Value>, fails: impl Fn(&[Value]) -> bool) -> Vec<Value> {
    for _ in 0..5000 {
        match shrink(takes, &input).find(|simpler| fails(simpler)) {
            Some(simpler) => input = simpler,
            None => return input,
        }
    }
    panic!("shrinking goes on at {}", literal(&input));
}

#[test]
fn a_greedy_search_reaches_the_smallest_failure() {
    fn numbers(input: &[Value]) -> Vec<f64> {
        input
            .iter()
            .flat_map(|value| {
                value.as_items().map_or_else(|| Vec::from_iter(value.as_f64()), numbers)
            })
            .collect()
    }
    let check = |written: &str, input: &str, fails: fn(&[f64]) -> bool, least: &str| {
        let takes = takes(written);
        assert_eq!(
            literal(&smallest(&takes, takes.read(input).unwrap(), |input| fails(&numbers(input)))),
            least
        );
    };
    check("int", "123456789012345678901234567890", |all| all[0] >= 1234.0, "1234");
    check(
        "map(int, int)",
        "{7: 2, 40: 91, 3: 8}",
        |all| all.iter().any(|&it| it > 50.0),
        "{0: 51}",
    );
    check("int(..=-5)", "-997", |all| all[0] % 7.0 == -3.0, "-10");
    check("float", "-731.4159", |all| all[0].fract() != 0.0, "0.4");
    check("list(int)", "[4, 90, 17, 17, 2, 64, 8]", |all| !all.is_sorted(), "[1, 0]");
    check(
        "list(int)",
        "[4, 90, 17, 17, 2]",
        |all| all.windows(2).any(|pair| pair[0] == pair[1]),
        "[0, 0]",
    );
    check("list(int(0..=9), 1..)", "[4, 9, 1, 7, 2, 6]", |all| all.len() % 2 == 0, "[0, 0]");
    check("list(int)", "[30, 30, 30, 30]", |all| all.iter().sum::<f64>() >= 100.0, "[100]");
    check(
        "list(int), int",
        "[5, 700, 3], 701",
        |all| all.contains(&(all[all.len() - 1] - 1.0)),
        "[0], 1",
    );
    check(
        "grid(int, 1.., 1..)",
        "[[1, 2, 3], [4, 55, 6]]",
        |all| all.iter().any(|&cell| cell > 20.0),
        "[[21]]",
    );
    check("nested(int)", "[1, [[2, [9]], 3]]", |all| all.contains(&9.0), "[9]");

    let takes = takes("text, text");
    let differ = |input: &[Value]| input[0] != input[1] && input[0].weight() == input[1].weight();
    assert_eq!(
        literal(&smallest(&takes, takes.read("'Hello', 'Help!'").unwrap(), differ)),
        r#""a", "b""#
    );
}

/// Every list of such items, up to a length.
fn all_lists(items: &[Value], longest: usize) -> Vec<Value> {
    let mut lists = vec![Vec::new()];
    for length in 0..longest {
        let longer = |list: &Vec<Value>| {
            items.iter().map(|item| [list, std::slice::from_ref(item)].concat()).collect::<Vec<_>>()
        };
        lists.extend(
            lists.iter().filter(|list| list.len() == length).flat_map(longer).collect::<Vec<_>>(),
        );
    }
    lists.into_iter().map(Value::List).collect()
}

fn canonical(of: &Type, mut value: Value) -> String {
    TypeCursor::Of(of).sort_unordered(&mut value);
    value.to_string()
}

#[test]
fn enumeration_finds_what_brute_force_does() {
    let scalars = [Value::None, 2.into(), 3.into()];
    let flat = [&scalars[..], &all_lists(&scalars, 2)].concat();
    let universe = [&scalars[..], &all_lists(&flat, 3)].concat();
    for written in [
        "list(option(int(2..=3)), 1..=3)",
        "set(set(int(2..=3), 0..=2), 0..=3)",
        "bag(bag(option(int(2)), 1..=2), 2..=3)",
        "set(list(int(2..=3), 0..=2), 2..=2)",
        "map(option(int(2..=3)), int(2..=3), 0..=3)",
        "map(int(2..=3), option(int(2..=3)), 1..=3)",
        "grid(int(2..=3), 0..=3, 0..=2)",
        "grid(int(2), 0..=3, 1..=2)",
        "nested(option(int(3)), 0..=2, 0..=2)",
        "nested(int(2..=3), 1..=2, 1..=2)",
        "tuple(int(2..=3), list(int(2..=3), 0..=2), option(int(2..=3)))",
    ] {
        let of: Type = written.parse().unwrap();
        let fitting = universe.iter().filter_map(|value| of.fit(value.clone()).ok());
        let expected: BTreeSet<String> = fitting.map(|value| canonical(&of, value)).collect();
        let mut found = Vec::new();
        Enumeration::new(&takes(written))
            .unwrap()
            .for_each(0..u64::MAX, |input| found.push(canonical(&of, input[0].clone())));
        found.sort();
        assert_eq!(found, Vec::from_iter(expected), "{written}");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn enumerated_inputs_fit_and_differ_and_leave_none_out(of in small_types()) {
        let takes = Takes(vec![of.clone()]);
        let (enumeration, generator) = (Enumeration::new(&takes), Generator::new(&takes, &[]));
        prop_assert!(generator.is_err() || !matches!(enumeration, Err(Uncountable::Empty)));
        let Ok(enumeration) = enumeration else { return Err(TestCaseError::reject("no inputs or too many")) };
        let total = enumeration.count();
        let numbers: BTreeSet<u64> =
            (0..total.min(150)).chain(total.saturating_sub(150)..total).collect();
        let mut found = BTreeSet::new();
        for &number in &numbers {
            let input = nth(&enumeration, number).unwrap();
            prop_assert_eq!(takes.read(&literal(&input)), Ok(input.clone()));
            prop_assert!(found.insert(canonical(&of, input[0].clone())));
        }
        let (start, mut in_turn) = (total / 3, Vec::new());
        enumeration.for_each(start..start + 100, |input| in_turn.push(input.to_vec()));
        let one_by_one = (start..start + 100).filter_map(|number| nth(&enumeration, number));
        prop_assert_eq!(in_turn, one_by_one.collect::<Vec<_>>());
        prop_assert_eq!(nth(&enumeration, total), None);
        prop_assert!(generator.is_ok());
        if let (Ok(generator), true) = (generator, total <= 300) {
            let generated = |number| canonical(&of, generator.nth(1, number).remove(0));
            prop_assert!((0..30).all(|number| found.contains(&generated(number))));
        }
    }

    #[test]
    fn generated_inputs_fit_their_types_and_the_bounds_guessed_from_them(
        types in prop::collection::vec(types(), 0..3),
        seed: u64,
    ) {
        let takes = Takes(types);
        let Ok(generator) = Generator::new(&takes, &[]) else { return Err(TestCaseError::reject("no input fits")) };
        let examples: Vec<_> = (0..6).map(|number| generator.nth(seed, number)).collect();
        let generator = Generator::new(&takes, &examples).unwrap();
        let guess = Guess::new(&takes, &examples);
        let guessed = guess.takes(&guess.furthest());
        prop_assert!(examples.iter().all(|input| guess.keeps(input)));
        prop_assert_eq!(guessed.to_string().parse(), Ok(guessed.clone()));
        prop_assert!(examples.iter().all(|input| guessed.fit(input.clone()).is_ok()), "{}", guessed);
        for input in (6..20).map(|number| generator.nth(seed, number)).chain(examples) {
            prop_assert_eq!(takes.fit(input.clone()), Ok(input));
        }
    }

    #[test]
    fn shrunk_inputs_fit_and_never_come_round_again(of in types(), seed: u64) {
        let takes = Takes(vec![of]);
        let Ok(generator) = Generator::new(&takes, &[]) else { return Err(TestCaseError::reject("no input fits")) };
        let mut input = generator.nth(seed, 3);
        let mut visited = BTreeSet::from([literal(&input)]);
        for step in 0..12 {
            let candidates: Vec<_> = shrink(&takes, &input).take(12).collect();
            for candidate in &candidates {
                prop_assert_eq!(takes.fit(candidate.clone()), Ok(candidate.clone()));
                prop_assert!(!visited.contains(&literal(candidate)), "from {}", literal(&input));
            }
            let Some(next) = candidates.iter().cycle().nth(seed as usize % 7 + step) else { break };
            input = next.clone();
            visited.insert(literal(&input));
        }
    }
}
