use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::texts::Diff;
use super::*;
use crate::answer::Comparison::{Boolean, Exact, Lines, List, Tokens, Unordered};
use crate::answer::{self, Comparison, TextRule};
use crate::report::style::unstyled;
use crate::text::{escape, is_invisible};

fn new(expected: &str, printed: &[u8], comparison: Comparison) -> Diff {
    Diff::of_texts(expected, printed, TextRule { comparison, ..TextRule::default() })
}

fn diff(expected: &str, printed: &[u8], rule: Comparison, width: usize) -> String {
    draw(&new(expected, printed, rule), Labels::new(["expected", "printed"]), width)
}

/// `shown` starts with a newline, so that it lines up in the source.
#[track_caller]
fn check(rule: Comparison, expected: &str, printed: impl AsRef<[u8]>, shown: &str) {
    let drawn = format!("\n{}", unstyled(&diff(expected, printed.as_ref(), rule, 100)));
    assert!(drawn == shown, "{drawn}");
}

#[test]
fn one_wrong_word_in_a_long_game_is_one_mark() {
    let game = |word| format!("{0}{word} {0}", "P-K4 Q-KR5 ".repeat(11));
    let shown = "
expected  …P-K4 Q-KR5 P-K4 Q-KR5 P-K4 Q-KR5 Kt-KB3 P-K4 Q-KR5 P-K4 Q-KR5 P-K4 Q-KR5…
printed   …P-K4 Q-KR5 P-K4 Q-KR5 P-K4 Q-KR5 Kt-KB4 P-K4 Q-KR5 P-K4 Q-KR5 P-K4 Q-KR5…
                                            ^^^^^^
";
    check(Lines, &game("Kt-KB3"), game("Kt-KB4"), shown);
}

#[test]
fn a_missing_word_is_marked_on_the_side_that_has_it() {
    let shown = "
expected  QxP ch RxQ
              ^^
printed   QxP RxQ
";
    check(Lines, "QxP ch RxQ", "QxP RxQ", shown);
    check(Tokens, "QxP ch RxQ", "QxP\n RxQ", &shown.replace("P R", r"P\n R"));
}

#[test]
fn each_side_has_its_own_carets_and_only_its_own_spaces() {
    let shown = "
expected  Oh, hello, World!
              ^^^^^^ ^^^^^^
printed   Oh, hello,World!
              ^^^^^^^^^^^^
";
    check(Lines, "Oh, hello, World!", "Oh, hello,World!", shown);
}

#[test]
fn only_the_side_that_was_cut_says_so() {
    for rule in [Lines, Tokens] {
        let drawn = unstyled(&diff(&"a ".repeat(100), b"a", rule, 100));
        assert!(drawn.contains('…') && drawn.ends_with("\nprinted   a\n"), "{drawn}");
    }
}

#[test]
fn white_space_shows_where_the_rule_counts_it() {
    let shown = r"
expected  a b
           ^^
printed   a  b\xff
           ^^^^^^^
";
    check(Lines, "a b", b"a  b\xff \n", shown);
    let shown = r"
expected  a\n
printed   a␣␣
           ^^
          compared as exact bytes
";
    check(Exact, "a\n", "a  ", shown);
}

#[test]
fn lines_are_numbered_and_cut_to_the_differences() {
    let expected: String = (1..=30).map(|number| format!("row {number}\n")).collect();
    let shown = "
             | …
           7 | row 7
           8 | row 8
expected   9 | row 9
             |     ^
printed    9 | row nine
             |     ^^^^
          10 | row 10
printed   11 | (an extra blank line)
          11 | row 11
          12 | row 12
             | …
";
    check(Lines, &expected, expected.replace("row 9\nrow 10", "row nine\nrow 10\n"), shown);
}

#[test]
fn a_blank_line_is_named_as_extra_or_missing() {
    let shown = "
printed   1 | (an extra blank line)
          1 | a
";
    check(Lines, "a", "\na", shown);
    let shown = "
          1 | a
expected  2 | (a blank line, which is missing)
          3 | b
";
    check(Lines, "a\n\nb", "a\nb", shown);
}

#[test]
fn an_answer_in_any_order_that_lacks_one_item_shows_one_difference() {
    let rows = "
expected  a3 c4 d5
printed   PRINTED
missing   c4
          compared as ";
    for (rule, printed) in [(Unordered, "d5\na3"), (List, "['d5', 'a3']")] {
        let rows = rows.replace("PRINTED", &escape(printed));
        check(rule, "a3 c4 d5", printed, &format!("{rows}{}\n", rule.describe()));
    }
}

#[test]
fn missing_and_extra_items_are_listed_apart() {
    let rows = r#"
expected  a3 c4 d5
printed   ['D5', 'e 7', 'd5', '']
missing   a3 c4
extra     "e 7" d5 ""
          compared as "#;
    check(List, "a3 c4 d5", "['D5', 'e 7', 'd5', '']", &format!("{rows}{}\n", List.describe()));
}

#[test]
fn a_list_with_the_right_items_names_its_flaw() {
    let shown = r#"
expected  a3 c4 d5
printed   A3,C4 D5
          the items are right, but the delimiter changes from "," to " "
          compared as a list in any order and letter case, with one consistent delimiter
"#;
    check(List, "a3 c4 d5", "A3,C4 D5", shown);
}

#[test]
fn short_answers_need_no_carets() {
    check(Boolean, "false", "1\n", "\nexpected  false\nprinted   1\n");
    check(Lines, "a b", "", "\nexpected  a b\nprinted   (nothing)\n");
    check(Boolean, "true", "1", "\nexpected  true\nprinted   1\n          these agree\n");
}

#[test]
fn a_narrow_terminal_wraps_both_sides_together() {
    let shown = "\
case file  one two three four
           ^^^
reference  1 two three four
           ^
case file  five six
                ^^^
reference  five 6
                ^
";
    let (left, right) = ("one two three four five six", b"1 two three four five 6");
    let labels = Labels { sides: ["case file", "reference"], unpaired: [""; 2] };
    assert_eq!(unstyled(&draw(&new(left, right, Lines), labels, 31)), shown);
}

#[test]
fn a_huge_output_gives_a_short_diff_that_shows_the_fault() {
    for gap in ["", " ", "\n"] {
        let half = format!("1234567{gap}").repeat(10_000);
        let (expected, printed) = (format!("{half}a{gap}{half}"), format!("{half}Z{gap}{half}"));
        for rule in [Lines, Exact, Tokens] {
            let drawn = diff(&expected, printed.as_bytes(), rule, 80);
            assert!(drawn.len() < 2000 && drawn.contains('Z'), "{rule:?}: {drawn}");
        }
        for rule in [Lines, Exact, Tokens, Unordered, List, Boolean] {
            assert!(diff("a b", printed.as_bytes(), rule, 80).len() < 4000, "{rule:?}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_short_line_is_shown_exactly(
        expected in "[ab♘ ,]{0,9}[ab]",
        printed in "[abé ,]{0,9}[ab]",
    ) {
        for rule in [Lines, Exact, Tokens, Unordered, List, Boolean] {
            let drawn = unstyled(&diff(&expected, printed.as_bytes(), rule, 100));
            for line in [format!("expected  {expected}"), format!("printed   {printed}")] {
                prop_assert!(drawn.lines().any(|shown| shown == line), "{rule:?}\n{drawn}");
            }
        }
    }

    #[test]
    fn a_diff_finds_fault_exactly_when_the_rule_does(
        expected in "[ab1é ,\n-]{0,8}",
        printed in "[aB1é ,\n\r\x1b'()\\[\\]-]{0,8}",
        width in 0..40_usize,
    ) {
        for rule in [Lines, Exact, Tokens, Unordered, List, Boolean] {
            let drawn = unstyled(&diff(&expected, printed.as_bytes(), rule, width));
            prop_assert!(!drawn.replace('\n', "").contains(is_invisible));
            let Diff { rows, remarks, .. } = new(&expected, printed.as_bytes(), rule);
            let is_marked = |row: &Row| matches!(row, Row::Pair { numbers, pieces }
                if numbers.contains(&None) || pieces.iter().any(|piece| piece.marked));
            let faulted = rows.iter().any(is_marked)
                || rows.iter().any(|row| matches!(row, Row::Unpaired { .. }))
                || remarks.iter().any(|remark| remark.starts_with("the items are right"));
            let accepted = rule.accepts(&expected, printed.as_bytes());
            let is_answerable = rule != Boolean || answer::truth(expected.as_bytes()).is_some();
            prop_assert!(faulted != accepted || !is_answerable, "{rule:?}\n{drawn}");
        }
    }
}
