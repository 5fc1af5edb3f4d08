//! The dictionary, the scale and the variation of a given input.

use super::*;
use crate::value::{Dialect, parse};

fn drawn(written: &str, dictionary: &str, scale: Option<Scale>) -> Vec<String> {
    let (takes, known) = (takes(written), parse(dictionary, Dialect::STRICT).unwrap());
    let dictionary = known.as_list().unwrap().iter().cloned().collect();
    let generator = Generator::new(&takes, &[]).unwrap().with_dictionary(dictionary);
    let input = |number| match scale {
        Some(scale) => generator.nth_at(1, number, scale),
        None => generator.nth(1, number),
    };
    let fitting = |number| literal(&takes.fit(input(number)).unwrap());
    (3..999).map(fitting).collect()
}

#[test]
fn the_dictionary_is_drawn_on_wherever_the_types_allow() {
    let known = "[48271, 37, 2.75, 'ould', 'É']";
    for (written, wanted) in [
        ("int(0..=10^9)", &["48270", "48271", "48272"][..]),
        ("float(0..=100)", &["2.75", "2.7500000000000004", "37.0"]),
        ("text('a-z', 0..=12)", &["\"ould\"", "aould", "ouldould"]),
        ("list(char('a-z'), 5)", &[r#""o", "u", "l", "d""#]),
        ("list(int(0..=10^9), 0..=3)", &["48271, 48271"]),
        ("matches('[A-Z][a-z]*', 1..=9)", &["ould"]),
        ("text('a', 0..=999)", &[&format!("\"{}\"", "a".repeat(37))]),
        ("a: int(0..=10^9), int(a..=10^9)", &[", 48271"]),
    ] {
        let inputs = drawn(written, known, None);
        for wanted in wanted {
            assert!(inputs.iter().any(|input| input.contains(wanted)), "{wanted} in {written}");
        }
    }
}

#[test]
fn a_scale_keeps_inputs_small_and_meets_round_numbers() {
    let numbers = |bits| -> Vec<u64> {
        let inputs = drawn("int(0..=2^40)", "[]", Some(Scale { bits, length: 0 }));
        inputs.iter().map(|input| input.parse().unwrap()).collect()
    };
    let (small, large) = (numbers(10), numbers(33));
    assert_eq!(small.iter().max(), Some(&1024));
    assert!([9, 10, 99, 100, 255, 256].iter().all(|edge| small.contains(edge)));
    assert!((0..10).all(|digits| large.iter().any(|it| it.checked_ilog10() == Some(digits))));
    for (written, length) in [
        ("text('a', 0..=9999)", 5),
        ("text('a', 0..=9999)", 300),
        ("n: int(0..=9999), text('a', n)", 7),
    ] {
        let inputs = drawn(written, "[]", Some(Scale { bits: 20, length }));
        assert_eq!(inputs.iter().map(|input| input.matches('a').count()).max(), Some(length));
    }
}

#[test]
fn floats_include_negative_zero_and_the_neighbours_of_their_bounds() {
    let inputs = drawn("float(-1..=1)", "[]", None);
    for wanted in ["-0.0", "0.0", "-0.9999999999999999", "0.9999999999999999"] {
        assert!(inputs.iter().any(|input| input == wanted), "{wanted}");
    }
    assert!(drawn("float(0..=1)", "[]", None).iter().all(|input| !input.starts_with('-')));
    let takes = takes("float");
    assert_eq!(literal(&smallest(&takes, vec![Value::Float(-0.0)], |_| true)), "0.0");
}

#[test]
fn a_variation_is_another_input_near_the_given_one() {
    for (written, input) in [
        ("list(int(0..=9), 6)", "[1, 2, 3, 4, 5, 6]"),
        ("permutation", "[3, 1, 2, 6, 5, 4]"),
        ("sorted(distinct(text('a-z')))", "'acegik'"),
        ("square(int)", "[[1, 2, 3], [4, 5, 6], [7, 8, 9]]"),
        (r"matches('\w+@\w+')", "'abc@def'"),
        ("balanced('()[]')", "'([])[()]'"),
        ("l: list(int), list(int, len(l)), int(0..len(l))", "[1, 2, 3, 4], [5, 6, 7, 8], 3"),
    ] {
        let (takes, mut different) = (takes(written), BTreeSet::new());
        let (input, generator) = (takes.read(input).unwrap(), Generator::new(&takes, &[]).unwrap());
        for number in 0..100 {
            let near = generator.vary(1, number, &input).unwrap();
            assert!(near != input && takes.fit(near.clone()).is_ok(), "{written}");
            assert!(
                near[0].measure().as_f64().unwrap() - input[0].measure().as_f64().unwrap() <= 2.0
            );
            different.insert(literal(&near));
        }
        assert!(different.len() >= 8, "{written} gave {different:?}");
    }
}
