//! Which printed values a language takes for true, and which for false.

use serde::{Deserialize, Serialize};

use super::pattern::Pattern;

/// A row's rule. What is not `falsy` is true, unless the row says what is `truthy`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Truth {
    falsy: Pattern,
    /// It is tried first, so that `falsy` can stand for all else.
    truthy: Option<Pattern>,
}

impl Truth {
    pub fn is_well_formed(&self) -> bool {
        self.truthy.iter().chain([&self.falsy]).all(Pattern::is_well_formed)
    }

    /// The truth of the value that prints as `printed`, if it is one value and has a truth.
    pub fn of(&self, printed: &str) -> Option<bool> {
        let value = match printed.trim() {
            // A text of blanks is not an empty one.
            "" => printed.trim_matches(['\r', '\n']),
            value => value,
        };
        // The word is the answer itself, even in a language that would take it for a text.
        if value.eq_ignore_ascii_case("true") {
            return Some(true);
        }
        match &self.truthy {
            Some(truthy) if truthy.matches(value) => Some(true),
            _ if value.is_empty() || self.is_false(value) => Some(false),
            Some(_) => None,
            None => (!self.has_false_part(value)).then_some(true),
        }
    }

    fn is_false(&self, value: &str) -> bool {
        value.eq_ignore_ascii_case("false") || self.falsy.matches(value)
    }

    /// Whether a text looks like several values with a false one among them. Inner words and
    /// indented lines are passed over, since they may be the items of one list.
    fn has_false_part(&self, text: &str) -> bool {
        let mut words = text.split_whitespace();
        let outer_words = [words.next(), words.next_back()].into_iter().flatten();
        let lines = text.lines().filter(|line| !line.is_empty());
        text.contains(char::is_whitespace) && outer_words.chain(lines).any(|it| self.is_false(it))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use crate::language::table::row::{BUILT_IN, Language};

    fn rows() -> BTreeMap<String, Language> {
        toml::from_str(BUILT_IN).unwrap()
    }

    #[test]
    fn every_row_has_a_rule_under_which_a_boolean_word_is_itself_and_nothing_is_false() {
        for (id, row) in rows() {
            let truth = row.truth.unwrap_or_else(|| panic!("{id} has no rule"));
            assert!(truth.is_well_formed(), "{id}");
            let truths = ["true", "True\r\n", "false", "FALSE\n", "", "\n"].map(|it| truth.of(it));
            assert_eq!(truths, [true, true, false, false, false, false].map(Some), "{id}");
        }
    }

    #[test]
    fn several_values_have_no_truth_if_one_of_them_is_false() {
        let truth = rows().remove("python").unwrap().truth.unwrap();
        for printed in ["False\nFalse\n", "False False", "True\n[]\nTrue", "1 0"] {
            assert_eq!(truth.of(printed), None, "{printed:?}");
        }
        for printed in ["True\n\nTrue\n", "[1, 0, 0]", "[[0 0]\n [0 0]]", " \n"] {
            assert_eq!(truth.of(printed), Some(true), "{printed:?}");
        }
    }

    /// The other rows are tested against their own `if`, in `tests/cli/languages/truth.rs`.
    #[test]
    fn a_language_that_is_seldom_installed_has_its_rule() {
        let rows = rows();
        for (id, truthy, falsy, neither) in [
            ("jelly", &["2", "[0, 0]", "a"][..], &["0", "0.0", "[]"][..], &[][..]),
            ("thunno2", &["2", "[0]", "a"], &["0", "0.0", "[]"], &[]),
            ("brainfuck", &["1", "\u{1}"], &["0", "\0"], &[]),
            ("05ab1e", &["1", "1.0"], &["0", "2", "-1", "a", "[1]"], &["1\n1"]),
            ("golfscript", &["2", "[0]", "00"], &["0", "[]", "\"\"", "{}"], &[]),
            ("cjam", &["2", "[0]"], &["0", "0.0", "\"\"", "\0"], &[]),
            ("apl", &["1"], &["0"], &["2", "¯1", "1 1", "a"]),
            ("batch", &["1\r\n", "-2"], &["0\r\n"], &["ECHO is on.\r\n"]),
        ] {
            for (texts, truth) in [(truthy, Some(true)), (falsy, Some(false)), (neither, None)] {
                for text in texts {
                    assert_eq!(rows[id].truth.as_ref().unwrap().of(text), truth, "{id}: {text}");
                }
            }
        }
    }

    #[test]
    fn a_list_of_falsy_texts_only_adds_to_the_spellings_of_a_boolean() {
        let row: Language = toml::from_str("falsy = ['no', '1']").unwrap();
        let truths = ["no\n", "0.00", "yes", "no\nno"].map(|it| row.truth_of(it, None));
        assert_eq!(truths, [false, false, true, true].map(Some));
        assert_eq!(row.truth_of("1", Some(true)), Some(true));
        assert_eq!(Language::default().truth_of("yes", None), None);
    }
}
