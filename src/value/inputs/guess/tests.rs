use super::*;
use crate::value::Generator;

/// The guess from some examples, with `;` between them.
fn guess(stated: &str, examples: &str) -> Guess {
    let stated: Takes = stated.parse().unwrap();
    let examples = examples.split_terminator(';').map(|input| stated.read(input).unwrap());
    Guess::new(&stated, &Vec::from_iter(examples))
}

/// Stated types, examples, and the guess with numbers to 120 and lengths to 12.
const GUESSES: [(&str, &str, &str); 36] = [
    ("int", "3; 20", "int(1..=120)"),
    ("int", "0; 500", "int(0..=500)"),
    ("int", "-9; -2", "int(-120..=-1)"),
    ("int", "-4; 4", "int(-120..=120)"),
    ("list(int), text", "", r#"list(int(0..=120), 0..=12), text("a-z", 0..=12)"#),
    ("int(0..), int(1..=3)", "1, 2; 9, 2", "int(0..=120), int(1..=3)"),
    ("float, option(char)", "0.5, 'Q'; 3, null", r#"float(0.25..=120), option(char("A-Z"))"#),
    ("int, int", "1, 5; 3, 3", "a: int(1..=120), int(a..=120)"),
    ("int, int", "1, 5; 3, 4", "a: int(1..=120), int(a+1..=122)"),
    ("float, float", "1, 1.5; -3, -2", "a: float(-120..=120), float(a..=120)"),
    (
        "text, list(int)",
        "'aba', [2, 0, 0]; 'x', [0, 0]",
        r#"a: text("a-z", 1..=12), list(int(0..len(a)), 1..=12)"#,
    ),
    (
        "int, grid(int)",
        "3, [[2, 0], [1, 2]]; 2, [[0, 1]]; 9, [[4, 4]]",
        "a: int(1..=120), grid(int(0..a), 1..=12, 2..=2)",
    ),
    (
        "list(bool), list(bool)",
        "[true], []; [true, true], [true]",
        "a: list(bool, 1..=12), list(bool, len(a)-1)",
    ),
    ("list(bool), int", "[], 1; [true, true], 3", "a: list(bool, 0..=12), int(len(a)+1)"),
    (
        "list(text)",
        "['a', 'a', 'by', 'c', 'do']; ['no', 'on', 'soon']",
        r#"sorted(list(text("a-z", 1..=5), 1..=5))"#,
    ),
    ("list(int)", "[7, 7]; [9, -1]; [0, 5, 9]; [4, 1]; [3, 8]", "list(int(-120..=120), 2..=13)"),
    ("int, int", "5, 0; 4, 4", "a: int(1..=120), int(0..=a)"),
    ("list(int), int", "[5, 4, 4], 1; [7], 0", "a: list(int(1..=120), 1..=12), int(0..len(a))"),
    ("int, list(bool)", "1, [true, true]; 0, [false]", "a: int(0..=11), list(bool, a+1..=12)"),
    ("int, list(bool)", "2, [true, true]; 0, []", "a: int(0..=12), list(bool, a)"),
    (
        "list(bool), list(bool)",
        "[true], [true]; [], []",
        "a: list(bool, 0..=12), list(bool, len(a))",
    ),
    ("list(int)", "[2, 1]; [3, 1, 2]", "permutation(1..=12)"),
    ("list(int)", "[1, 2]; [1, 2, 3]", "sorted(distinct(list(int(1..=120), 1..=12)))"),
    ("list(int)", "[0, 5, 5]; []", "sorted(list(int(0..=120), 0..=12))"),
    ("grid(int)", "[[1, 1], [1, 0]]; [[0]]", "square(int(0..=1), 1..=5)"),
    (
        "grid(int)",
        "[[1, 3], [2, 2]]; [[4, 9], [1, 2], [5, 6]]",
        "list(sorted(list(int(1..=120), 2..=2)), 1..=12)",
    ),
    ("nested(bool)", "[true, [false]]", "nested(bool, 1..=5, 1..=3)"),
    ("text", "'([])'; ''", r#"balanced("()[]", 0..=12)"#),
    ("text", "'0110'; '1110'; '0001'; '1000'", r#"text("01", 4..=4)"#),
    ("text", "'GATTACA'; 'CCG'", r#"text("ACGT", 1..=12)"#),
    ("text", "'well met'; 'so long'", r#"matches("[a-z]+( [a-z]+)*", 1..=12)"#),
    ("text", "'Well Met'; 'So Long'", r#"matches("[A-Z][a-z]*( [A-Z][a-z]*)*", 1..=12)"#),
    ("text", "'a  b'; 'hello '", r#"text("a-z ", 1..=12)"#),
    ("text", "'e4'; 'a1'; 'h8'", r#"matches("[a-h][1-8]")"#),
    ("text", "'0:05'; '12:30'; '23:59'", r#"matches("(0|[1-9][0-9]*):[0-9]{2}", 4..=15)"#),
    ("text", "'3x'; '2y14z'", r#"matches("([1-9][0-9]*[a-z])+", 2..=13)"#),
];

#[test]
fn a_guess_keeps_what_holds_in_every_example_and_grows() {
    for (stated, examples, expected) in GUESSES {
        let guess = guess(stated, examples);
        let takes = guess.takes(&Growth { numbers: vec![3; guess.stated.0.len()], lengths: 2 });
        assert_eq!(takes.to_string(), expected, "{examples}");
    }
}

#[test]
fn at_any_growth_a_guess_holds_its_examples_and_can_be_typed() {
    for (stated, examples, _) in GUESSES {
        let guess = guess(stated, examples);
        for takes in [guess.start(), guess.furthest()].map(|growth| guess.takes(&growth)) {
            let typed: Takes = takes.to_string().parse().unwrap();
            assert!(guess.examples.iter().all(|it| typed.fit(it.clone()).is_ok()), "{takes}");
        }
    }
}

#[test]
fn drawn_inputs_are_made_to_keep_what_no_type_can_state() {
    for (stated, examples, unstated) in [
        (
            "list(int), int",
            "[7, 9, 7], 9; [8], 8; [5, 6], 5",
            "argument 2 is an item of argument 1",
        ),
        ("text", "'(a(bb))c'; 'x()'", r#"argument 1 is balanced in "()""#),
        ("list(text)", "['#.', '..']; ['.##']", "argument 1 has items of one length"),
        ("list(text)", "['#.', '..']; ['#']", "argument 1 is square"),
        (
            "list(int), list(bool)",
            "[3, 1, 3], [true, false, true]; [1], [true, true]; [1, 1, 1, 1], [false]",
            "each item of argument 1 is at most the length of argument 2",
        ),
        (
            "list(int)",
            "[1, 1]; [0]; [2, 0, 0]; [3, 3, 1, 2]; [1, 2, 1]",
            "each item of argument 1 is below the length of argument 1",
        ),
        (
            "list(int), int",
            "[1, 3], 3; [2, 3, 4], 4; [1, 2, 4, 5], 5",
            "each item of argument 1 is at most argument 2",
        ),
        (
            "grid(int)",
            "[[1, 9], [2, 0], [4, 4], [7, 3]]; [[0, 8], [5, 6], [9, 1]]",
            "argument 1 is sorted",
        ),
    ] {
        let guess = guess(stated, examples);
        let relations = Vec::from_iter(guess.unstated_relations().iter().map(ToString::to_string));
        assert_eq!(relations, [unstated]);
        let generator = Generator::new(&guess.takes(&guess.furthest()), &[]).unwrap();
        let inputs = (0..100).filter_map(|number| guess.conform(generator.nth(1, number)));
        assert!(inputs.filter(|input| guess.keeps(input)).count() > 80, "{unstated}");
    }
}
