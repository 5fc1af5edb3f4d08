use proptest::prelude::*;

use super::literal::{MAX_DEPTH, parse_start};
use super::strategies::{seeded, types, values};
use super::types::{PatternError, TypeCause};
use super::*;
use crate::answer::{Given, Matcher};

fn value(literal: &str) -> Value {
    parse(literal, Dialect::STRICT).unwrap()
}

#[test]
fn literals_are_read_as_each_language_writes_them() {
    for (literal, canonical) in [
        ("Counter({'a': [1], (2, 3): {4 => 5,}})", r#"{"a": [1], [2, 3]: {4: 5}}"#),
        ("Map(1) { 'a' => 1 }", r#"{"a": 1}"#),
        (" ( 1, [2,], {3}, (), (4,), ) ", "[1, [2], [3], [], [4]]"),
        (
            "[True, false, None, null, undefined, Some(Some(1))]",
            "[true, false, null, null, null, 1]",
        ),
        (
            "[set(), frozenset({1}), Set(2) { 1, 2 }, Uint8Array(1) [ 7 ], np.int64(3)]",
            "[[], [1], [1, 2], [7], 3]",
        ),
        (
            "[12n, -0, +5, -9223372036854775808, 99999999999999999999]",
            "[12, 0, 5, -9223372036854775808, 99999999999999999999]",
        ),
        (
            "[1e-7, 1E+3, .5, 2., -inf, nan, Infinity]",
            "[1e-7, 1000.0, 0.5, 2.0, -Infinity, NaN, Infinity]",
        ),
        (
            r#"['a\'"', "\u{1b}\x41\101\0\/", `'"`, '''a'b''', '\d']"#,
            r#"["a'\"", "\u001bAA\u0000/", "'\"", "a'b", "\\d"]"#,
        ),
        (
            r#"["\ud83d\ude00", '\U0001F600', b'\xc3\xa9', b'\xff', "\01"]"#,
            r#"["😀", "😀", "é", "ÿ", "\u00001"]"#,
        ),
        ("[\n  'a\\n' +\n    'b'\n]", r#"["a\nb"]"#),
    ] {
        assert_eq!(value(literal).to_string(), canonical);
    }
}

#[test]
fn a_malformed_literal_has_a_place_and_a_cause() {
    for (literal, offset, cause) in [
        ("", 0, Malformed::NoValue),
        ("{1: 2, 3}", 8, Malformed::NoColon),
        ("[1,,2]", 3, Malformed::NoValue),
        ("[1 2]", 3, Malformed::NoComma { closer: Some(']') }),
        ("[1)", 2, Malformed::NoComma { closer: Some(']') }),
        ("[[1], [2", 6, Malformed::UnclosedBracket),
        ("[1, 'a]", 4, Malformed::UnclosedQuote),
        ("[cat]", 1, Malformed::BareWord),
        ("0010", 0, Malformed::LeadingZero),
        ("12px", 0, Malformed::BadNumber),
        (r"'é\ud83d'", 3, Malformed::BadEscape),
        ("1 2", 2, Malformed::Trailing),
        (&"[".repeat(1_000_000), MAX_DEPTH, Malformed::TooDeep),
        (&"Some(".repeat(1000), MAX_DEPTH * 5 + 4, Malformed::TooDeep),
        (&"9".repeat(100_001), 0, Malformed::TooManyDigits),
    ] {
        assert_eq!(parse(literal, Dialect::STRICT), Err(SyntaxError { offset, cause }));
    }
}

#[test]
fn the_deepest_value_can_be_used() {
    let deepest = value(&format!("{}1{}", "[".repeat(MAX_DEPTH), "]".repeat(MAX_DEPTH)));
    let gives: Type = infer([&deepest]).unwrap().to_string().parse().unwrap();
    let literal = deepest.to_string();
    let matcher = Matcher::of_values(gives.clone());
    assert_eq!(matcher.difference(&literal, Given::printed(literal.as_bytes())), None);
    let guess = Guess::new(&Takes(vec![gives]), &[vec![deepest.clone()]]);
    let takes = guess.takes(&guess.start());
    assert!(takes.fit(Generator::new(&takes, &[vec![deepest]]).unwrap().nth(1, 2)).is_ok());
}

#[test]
fn pasted_text_is_read_leniently() {
    let start = |text, dialect| {
        parse_start(text, dialect).map(|(value, end)| (value.to_string(), end)).ok()
    };
    assert_eq!(start(" [1, 2] -> 3", Dialect::STRICT), Some(("[1, 2]".into(), 7)));
    assert_eq!(start("1->2", Dialect::STRICT), Some(("1".into(), 1)));
    assert_eq!(
        start("[red fox , 0010, 2, −1, “a,b”]", Dialect::PASTED).unwrap().0,
        r#"["red fox", "0010", 2, -1, "a,b"]"#
    );
    assert_eq!(
        start("[[1 2][a b]]", Dialect { spaced: true, ..Dialect::PASTED }).unwrap().0,
        r#"[[1, 2], ["a", "b"]]"#
    );
    assert_eq!(start("[1 2 3]", Dialect::PASTED), None);
    assert_eq!(start("cat", Dialect::PASTED), None);
    let takes: Takes = "list(text), int".parse().unwrap();
    assert_eq!(
        Arguments(&takes.read_in("[nan, 12], 12", Dialect::PASTED).unwrap()).to_string(),
        r#"["nan", "12"], 12"#
    );
}

#[test]
fn a_case_takes_the_form_of_its_types() {
    let takes: Takes =
        "float, int, bool, grid(char), one-of(1, 2), option(list(char))".parse().unwrap();
    let input = takes.read("4, 4.0, 1, ['ab'], 2.0, 'c',").unwrap();
    assert_eq!(Arguments(&input).to_string(), r#"4.0, 4, true, [["a", "b"]], 2, ["c"]"#);
    assert_eq!(Takes::default().read(" "), Ok(Vec::new()));
}

#[test]
fn a_case_that_does_not_fit_is_refused_at_the_very_item() {
    for (takes, input, offset, message) in [
        ("list(int(0..=9)), int", "[3, 10], 1", 4, "10 does not fit `int(0..=9)`"),
        ("list(option(int))", "[Some(1), Some('a')]", 15, r#""a" does not fit `int`"#),
        ("int, list(int, 1..=2)", "1,  []", 4, "the length is 0, outside 1..=2"),
        ("text('a-c')", " 'abd'", 1, r#""d" is not among "a-c""#),
        ("grid(int)", "[[1, 2], [3]]", 9, "this row has 1 cell, but the first has 2"),
        ("map(int, bool)", "{1: true, 2: 7}", 13, "7 does not fit `bool`"),
        ("map(int, int)", "{1: 2, 1: 3}", 7, "the map has the key 1 twice"),
        ("grid(int)", "[1]", 1, "1 is not a row of a grid"),
        ("set(set(int))", "[[1, 2], [2, 1]]", 9, "[2, 1] is in the set twice"),
        ("nested(int, .., ..=2)", "[1, [[2]]]", 5, "lists may be nested at most 2 deep here"),
        ("tuple(int, int)", "(1,)", 0, "the length is 1, not 2"),
        ("float(0..=1)", "nan", 0, "NaN does not fit `float(0..=1)`"),
        ("permutation", "[1, 3]", 4, "a permutation of this length ends at 2, not 3"),
        ("permutation(.., 0)", "[0, 0]", 4, "0 is here twice, but items have to differ"),
        ("sorted(list(int))", "[1, 3, 2]", 7, "2 after 3 is not sorted"),
        ("distinct(text)", "'aba'", 0, r#""a" is here twice, but items have to differ"#),
        ("square(int)", "[[1, 2]]", 0, "a grid of 1 by 2 is not square"),
        ("matches('a+b')", "'aac'", 0, r#""aac" does not match "a+b": character 3 cannot be "c""#),
        ("matches('a+b')", "'a'", 0, r#""a" does not match "a+b": it ends too soon"#),
        ("matches('a+', 1..=2)", "'aaa'", 0, "the length is 3, outside 1..=2"),
        ("balanced('()[]')", "'([)]'", 0, r#""([)]" is not balanced: character 3 has no partner"#),
        (
            "l: list(int), int(0..len(l))",
            "[7, 8], 2",
            8,
            "2 does not fit `int(0..=1)` (from `int(0..len(l))`)",
        ),
        (
            "l: list(int), int(0..len(l))",
            "[], 0",
            4,
            "the earlier arguments leave no value for `int(0..len(l))`",
        ),
        (
            "n: int, list(list(int, n+1))",
            "1, [[1, 2], [3]]",
            12,
            "the length is 1, not 2 (from `list(list(int, n+1))`)",
        ),
        ("int", "1, 2", 3, "expected 1 argument, found 2"),
        ("int, int", "1 ", 1, "expected 2 arguments, found 1"),
        ("text", "hello", 0, "this word is not a value; text goes in quotes"),
    ] {
        let error = takes.parse::<Takes>().unwrap().read(input).unwrap_err();
        assert_eq!((error.offset, error.to_string().as_str()), (offset, message), "{takes}");
    }
}

#[test]
fn types_have_one_printed_form() {
    for (written, printed) in [
        (" list( int(0..10) , ..=6 ),int(1..=1e6)", "list(int(0..=9), 0..=6), int(1..=1000000)"),
        (
            "int(..), int(-3..), text(5), text('a-z ')",
            r#"int, int(-3..), text(5..=5), text("a-z ")"#,
        ),
        (
            "float(0..=1), float(..=1e-7), grid(bool, 1.., ..)",
            "float(0..=1), float(..=1e-7), grid(bool, 1.., 0..)",
        ),
        (
            "nested(int, .., ..=3), nested(int, .., 0..)",
            "nested(int, 0.., 1..=3), nested(int, 0.., 0..)",
        ),
        ("", ""),
        (
            "int(-2^31..2**31), int(10^9 + 7)",
            "int(-2147483648..=2147483647), int(1000000007..=1000000007)",
        ),
        ("a : int(1..=9),int(1 + a..=a+3-1)", "a: int(1..=9), int(a+1..=a+2)"),
        (
            "l:text, int(0..=len( l )-1), text(len(l)..=len(l)), grid(bool, 1..=2, ..len(l))",
            "l: text, int(0..len(l)), text(len(l)), grid(bool, 1..=2, 0..len(l))",
        ),
        ("x: float, float(x-1..=x-1), float(..=x-1)", "x: float, float(x-1), float(..=x-1)"),
        (
            "len: int, text: text(len), square(bool, len(text)..)",
            "len: int, text: text(len), square(bool, len(text)..)",
        ),
        (
            "permutation(..), permutation(1..=6, 1), permutation(.., 0)",
            "permutation, permutation(1..=6), permutation(0.., 0)",
        ),
        ("distinct(sorted(distinct(text('a-c'))))", r#"sorted(distinct(text("a-c")))"#),
        (r"matches('\d{2}', ..), matches('a+', 3..)", r#"matches("\\d{2}"), matches("a+", 3..)"#),
    ] {
        assert_eq!(written.parse::<Takes>().unwrap().to_string(), printed);
    }
    assert_eq!(
        serde_json::to_string(&serde_json::from_str::<Type>("\"set( int )\"").unwrap()).unwrap(),
        "\"set(int)\""
    );
}

#[test]
fn a_bad_type_has_a_column_and_a_suggestion() {
    for (written, column, message) in [
        ("list(integer)", 6, "`integer` is not a type; did you mean `int`?"),
        ("one-of('é'), String", 14, "`String` is not a type; did you mean `text`?"),
        ("list[int]", 5, "expected `(`, as in `list(int, 0..=6)`"),
        ("int(1, 9)", 6, "expected `)`, as in `int(1..=500)`"),
        ("int(9..=1)", 5, "this range is empty; the least goes first, as in `1..=9`"),
        ("char(a-z)", 6, "expected characters in quotes, as in `char(\"a-z\")`"),
        ("float(0..1)", 10, "expected `..=`, as in `float(0..=1)`"),
        (
            "int(0..=n), n: int",
            9,
            "`n` is no number, and names no earlier argument; `takes` names one as in `n: int, int(0..=n)`",
        ),
        (
            "size: int, list(int, sise)",
            22,
            "`sise` is no number, and names no earlier argument; did you mean `size`?",
        ),
        ("l: list(int), int(0..l)", 22, "`l` is not a number; its length is `len(l)`"),
        ("n: int, int(len(n))", 17, "`n` is a number and has no length; write just `n`"),
        ("n: int, n: int", 9, "an earlier argument is named `n`"),
        ("n: int, int(n+1..=n)", 13, "this range is empty; the least goes first, as in `1..=9`"),
        (
            "n: int(5..), int(n..=3)",
            14,
            "a range in this type is empty, whatever the earlier arguments are",
        ),
        (
            "sorted(set(int))",
            8,
            "`sorted` holds a `list` or a `text`, as in `sorted(list(int, 0..=6))`",
        ),
        ("matches('a(b')", 9, "at character 2 of the pattern: unclosed group"),
        ("int int", 5, "expected a comma, as in `list(int), int`"),
    ] {
        let error = written.parse::<Takes>().unwrap_err();
        assert_eq!((error.column, error.cause.to_string().as_str()), (column, message));
    }
    for (written, cause) in [
        ("char('z-a')", TypeCause::BadAlphabet),
        ("nested(int, .., 2..=3)", TypeCause::BadDepth),
        ("nested(list(int))", TypeCause::ListAsLeaf),
        ("option(option(int))", TypeCause::OptionOfNone),
        ("one-of(1, 1.0)", TypeCause::RepeatedChoice),
        ("list(n: int)", TypeCause::MisplacedName),
        ("int(9^99999999999)", TypeCause::HugePower),
        ("int(2*3)", TypeCause::BadSum),
        ("sorted(list(set(int)))", TypeCause::UnorderedItems),
        ("balanced('(()')", TypeCause::BadBrackets),
        ("balanced('()', 3)", TypeCause::NoTextOfLength),
        ("matches('(aa)+', 5)", TypeCause::NoTextOfLength),
        (r"matches('(a)\1')", TypeCause::AmbiguousEscape),
        (r"matches('a\\b')", TypeCause::BadPattern(PatternError::Boundary)),
        (r"matches('\p{Greek}')", TypeCause::BadPattern(PatternError::Property)),
        ("matches('a^b')", TypeCause::BadPattern(PatternError::MatchesNothing)),
        ("matches('[ab]*a[ab]{40}')", TypeCause::BadPattern(PatternError::TooLarge)),
        ("matches('((a{1000}){1000}){1000}')", TypeCause::BadPattern(PatternError::TooLarge)),
        ("matches('a(x{61})*|b(x{67})*|c(x{71})*')", TypeCause::BadPattern(PatternError::TooLarge)),
        (&"list(".repeat(100_000), TypeCause::Malformed(Malformed::TooDeep)),
    ] {
        assert_eq!(written.parse::<Type>().unwrap_err().cause, cause);
    }
}

#[test]
fn the_narrowest_type_is_inferred() {
    for (column, inferred) in [
        ("[1, 2]", "int"),
        ("[1, 2.5]", "float"),
        ("['a', 'b']", "char"),
        ("['a', '']", "text"),
        ("[1, null]", "option(int)"),
        ("[[], [true]]", "list(bool)"),
        ("[[[5]], [[1, 2], [3, 4]]]", "grid(int)"),
        ("[[[1], [2]]]", "list(list(int))"),
        ("[[[1, 2], [3]]]", "list(list(int))"),
        ("[[4], [[[4]], []], [2, [2]]]", "nested(int)"),
        ("[4, [4]]", "nested(int, 0.., 0..)"),
        ("[[1, [2]], [3, []]]", "tuple(int, list(int))"),
        ("[[('ab', 2)], []]", "list(tuple(text, int))"),
        ("[1, 'a']", ""),
        ("[[1, 'a'], [1]]", ""),
    ] {
        assert_eq!(
            infer(value(column).as_list().unwrap()).map(String::from).unwrap_or_default(),
            inferred,
            "{column}"
        );
    }
}

#[test]
fn a_program_gets_its_input_in_the_spelling_that_it_asks_for() {
    let Value::List(input) = value("['a b', [1, 2], [['#', '.'], ['.', '#']], true]") else {
        unreachable!()
    };
    for (spelling, lines) in [
        (Spelling::Json, "a b\n[1, 2]\n[[\"#\", \".\"], [\".\", \"#\"]]\ntrue\n"),
        (Spelling::Words, "a b\n1 2\n# .\n. #\ntrue\n"),
        (Spelling::Lines, "a b\n1\n2\n# .\n. #\ntrue\n"),
        (Spelling::Joined, "a b\n12\n#.\n.#\ntrue\n"),
    ] {
        assert_eq!(spelling.parts(&input), Vec::from_iter(lines.lines()));
    }
}

#[test]
fn grids_are_drawn_with_their_columns_aligned() {
    let draw_grid = |grid| Some(Vec::from_iter(grid_cells(&grid)?.iter().map(|row| row.join(" "))));
    assert_eq!(draw_grid(value("[[1, 20], [-3, 4], [5]]")).unwrap(), [" 1 20", "-3  4", " 5"]);
    assert_eq!(draw_grid(value(r"[['字', ' '], ['a', '\t']]")).unwrap(), ["字   ", r" a \t"]);
    assert_eq!(draw_grid(value("[[1, '1']]")).unwrap(), [r#"1 "1""#]);
    assert_eq!(["[1]", "[[]]", "[[[1]]]"].map(|other| draw_grid(value(other))), [None, None, None]);
}

const LITERAL_PIECES: &str =
    r#"([\[\](){},'"`\\ \n.+−“”é-]|[0-9]|[beunx]|Some\(|Set\(|np\.|None|u\{|ud83d| \+\n){0,14}"#;
const TYPE_PIECES: &str = r"(int|float|text|char|list|set|grid|nested|tuple|option|one-of|sorted|square|permutation|matches|n:|n|len|[(), é^+-]|\(|\.\.=?|-?[0-9]|'a-z'){0,12}";

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_printed_value_reads_back(value in values()) {
        let literal = value.to_string();
        prop_assert!(!literal.contains(crate::text::is_invisible));
        prop_assert_eq!(parse(&literal, Dialect::STRICT), Ok(value.clone()));
        prop_assert_eq!(parse(&literal, Dialect::PASTED), Ok(value));
    }

    #[test]
    fn text_reads_back_as_rust_prints_it(text in any::<String>()) {
        prop_assert_eq!(value(&format!("{text:?}")), Value::Text(text));
    }

    #[test]
    fn a_printed_type_reads_back(of in types()) {
        prop_assert_eq!(of.to_string().parse(), Ok(of));
    }

    #[test]
    fn an_inferred_type_fits_its_column(column in prop::collection::vec(values(), 1..3)) {
        if let Some(of) = infer(&column) {
            prop_assert_eq!(of.to_string().parse(), Ok(of.clone()));
            prop_assert!(column.into_iter().all(|value| of.fit(value).is_ok()), "{}", of);
        }
    }

    #[test]
    fn any_text_is_a_literal_or_an_error_within_it(
        text in LITERAL_PIECES,
        of in types(),
        flags: [bool; 3],
    ) {
        let dialect = Dialect { bare_words: flags[0], spaced: flags[1], typographic: flags[2] };
        let end = parse_start(&text, dialect).map_or_else(|error| error.offset, |(_, end)| end);
        prop_assert!(text.is_char_boundary(end));
        prop_assert!(Matcher::of_values(of.clone()).value(Given::printed(text.as_bytes())).is_none_or(|value| parse(&value.to_string(), Dialect::STRICT).is_ok()));
        let read = Takes(vec![of]).read_in(&text, dialect);
        prop_assert!(read.err().is_none_or(|error| text.is_char_boundary(error.offset)));
    }

    #[test]
    fn any_text_is_a_type_or_an_error_within_it(text in TYPE_PIECES) {
        match text.parse::<Takes>() {
            Ok(takes) => prop_assert_eq!(takes.to_string().parse(), Ok(takes)),
            Err(error) => prop_assert!(text.is_char_boundary(error.offset)),
        }
    }

    #[test]
    fn a_printed_literal_passes_just_when_its_value_does(
        of in types(),
        numbers in [0..40_u64, 0..40_u64],
    ) {
        let gives = Type::Tuple(vec![of]);
        if let Ok(generator) = Generator::new(&Takes(vec![gives.clone()]), &[]) {
            let [expected, answer] = numbers.map(|number| generator.nth(1, number).remove(0));
            let (matcher, [expected, answer]) = (Matcher::of_values(gives), [expected, answer].map(|it| it.to_string()));
            let right = format!("{expected}\n");
            prop_assert_eq!(matcher.difference(&expected, Given::printed(right.as_bytes())), None);
            let printed = matcher.difference(&expected, Given::printed(answer.as_bytes()));
            let returned = matcher.difference(&expected, Given::literal(&answer));
            prop_assert_eq!(printed.is_none(), returned.is_none(), "{} {}", expected, answer);
        }
    }
}
