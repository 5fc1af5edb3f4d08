//! Recognises failures that a rule from a question's prose would mend, such as "in any order".

use crate::judge::{Probe, Response};

/// How far off a number may be, relatively, and still be taken for a rounded one.
const ROUNDING: f64 = 0.01;

/// The answers that stand for "there is none".
const SENTINELS: [&str; 2] = ["-1", "null"];

/// A rule that an answer seems to rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MissingRule {
    /// What the answer does, to follow "it differs only".
    pub difference: &'static str,
    pub flag: &'static str,
}

pub const BY_ROUNDING: MissingRule = MissingRule { difference: "by rounding", flag: "--tolerance" };

impl MissingRule {
    /// Whether two answers are the same under this rule.
    pub fn equates(self, one: &str, other: &str) -> bool {
        LOOSER_COMPARISONS.iter().any(|(is_same, rule)| *rule == self && is_same(one, other))
    }
}

/// Whether two texts are the same under a rule.
type Sameness = fn(&str, &str) -> bool;

const LOOSER_COMPARISONS: [(Sameness, MissingRule); 6] = [
    (
        |a, b| a.to_lowercase() == b.to_lowercase(),
        MissingRule { difference: "in letter case", flag: "--ignore-case" },
    ),
    (
        |a, b| unspaced(a) == unspaced(b),
        MissingRule { difference: "in white space", flag: "--compare tokens" },
    ),
    (
        |a, b| tokens(a) == tokens(b),
        MissingRule { difference: "in brackets and delimiters", flag: "--compare list" },
    ),
    (are_near, BY_ROUNDING),
    (
        |a, b| sorted(a, false) == sorted(b, false),
        MissingRule { difference: "in order", flag: "--compare unordered" },
    ),
    (
        |a, b| sorted(a, true) == sorted(b, true),
        MissingRule { difference: "in order and repeats", flag: "--gives 'set(…)'" },
    ),
];

/// The rule that would mend all of `failures`. `probes` are all the cases that are known.
pub fn find(probes: &[Probe], failures: &[(&Probe, &Response)]) -> Option<MissingRule> {
    let mends = |is_same: Sameness| {
        failures.iter().all(|(probe, response)| match (&probe.expected, response) {
            (Some(expected), Response::Gave(given) | Response::Unreadable(given)) => {
                expected != given && is_same(expected, given)
            }
            _ => false,
        })
    };
    // A challenge to sort does not allow any order.
    let does_the_work = |is_same: Sameness| {
        probes
            .iter()
            .all(|probe| probe.expected.as_ref().is_some_and(|it| is_same(it, &probe.input)))
    };
    let mut comparisons = LOOSER_COMPARISONS.into_iter();
    let looser = comparisons.find(|(is_same, _)| mends(*is_same) && !does_the_work(*is_same));
    let shifted = MissingRule { difference: "in where it starts to count", flag: "--sequence" };
    let sentinel =
        MissingRule { difference: "in how it says that there is no answer", flag: "--checker" };
    looser
        .map(|(_, rule)| rule)
        .or_else(|| {
            [-1, 1].into_iter().any(|by| is_shifted(probes, failures, by)).then_some(shifted)
        })
        .or_else(|| has_own_sentinel(probes, failures).then_some(sentinel))
}

/// Whether each failure gives the answer to a neighbouring integer, as far as that is known.
fn is_shifted(probes: &[Probe], failures: &[(&Probe, &Response)], by: i64) -> bool {
    let matches = |(probe, response): &(&Probe, &Response)| {
        let neighbour = probe.input.parse::<i64>().ok()?.checked_add(by)?.to_string();
        let expected = probes.iter().find(|probe| probe.input == neighbour)?.expected.clone()?;
        Some(**response == Response::Gave(expected))
    };
    let known = Vec::from_iter(failures.iter().filter_map(matches));
    known.len() > 1 && !known.contains(&false)
}

/// Whether it fails in one way on all the cases that have no answer, and on no others.
fn has_own_sentinel(probes: &[Probe], failures: &[(&Probe, &Response)]) -> bool {
    let Some((Probe { expected: Some(sentinel), .. }, own)) = failures.first() else {
        return false;
    };
    let answers = || probes.iter().filter_map(|probe| probe.expected.as_ref());
    let is_an_answer = answers().any(|it| **own == Response::Gave(it.clone()) && it != "0");
    SENTINELS.contains(&sentinel.as_str())
        && !is_an_answer
        && answers().all(|answer| answer == sentinel || !answer.starts_with('-'))
        && failures.iter().all(|(probe, it)| probe.expected.as_ref() == Some(sentinel) && it == own)
}

/// The words and numbers of a literal.
fn tokens(literal: &str) -> Vec<String> {
    let spaced = literal.replace("\\n", " ");
    let words = spaced.split(|one: char| one.is_whitespace() || "[](){},\"'".contains(one));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn unspaced(literal: &str) -> Vec<String> {
    literal.trim_matches('"').replace("\\n", " ").split_whitespace().map(str::to_owned).collect()
}

fn sorted(literal: &str, is_set: bool) -> Vec<String> {
    let mut tokens = tokens(literal);
    tokens.sort_unstable();
    if is_set {
        tokens.dedup();
    }
    tokens
}

/// Whether two answers differ only as far as languages print numbers by default: to five or six
/// digits, to six decimals, or as floats of 32 bits.
pub fn are_printed_alike(one: &str, other: &str) -> bool {
    let rounds_to = |exact: f64, shown: f64| {
        [4, 5].iter().any(|decimals| format!("{exact:.decimals$e}").parse() == Ok(shown))
    };
    let is_alike = |(a, b): (&String, &String)| match (a.parse::<f64>(), b.parse::<f64>()) {
        (Ok(x), Ok(y)) if a != b => {
            let has_fraction =
                x.fract() != 0.0 || y.fract() != 0.0 || a.contains('e') || b.contains('e');
            (x != y && (rounds_to(x, y) || rounds_to(y, x)))
                || (has_fraction && (x - y).abs() <= 1e-6 * x.abs().max(1.0))
        }
        _ => a == b,
    };
    let frame = |text: &str| text.replace(|it| !"[]{}".contains(it), "");
    let (ours, theirs) = (tokens(one), tokens(other));
    frame(one) == frame(other)
        && ours.len() == theirs.len()
        && ours.iter().zip(&theirs).all(is_alike)
}

/// Two integers are never near, since nobody rounds one to another.
fn are_near(expected: &str, given: &str) -> bool {
    let (expected, given) = (tokens(expected), tokens(given));
    let is_near = |(a, b): (&String, &String)| match (a.parse::<f64>(), b.parse::<f64>()) {
        (Ok(x), Ok(y)) if a.contains('.') => (x - y).abs() <= ROUNDING * x.abs().max(1.0),
        (Ok(x), Ok(y)) if b.contains('.') => (x - y).abs() <= 1e-6 * x.abs().max(1.0),
        _ => a == b,
    };
    expected.len() == given.len() && expected.iter().zip(&given).all(is_near)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The flag that is named for cases of an input, its answer and what was given.
    fn flag(cases: &[[&str; 3]]) -> Option<&'static str> {
        let probe = |[input, expected, _]: &[&str; 3]| Probe {
            input: (*input).into(),
            expected: Some((*expected).into()),
        };
        let probes = Vec::from_iter(cases.iter().map(probe));
        let given = Vec::from_iter(cases.iter().map(|case| Response::Gave(case[2].into())));
        let failures = probes.iter().zip(&given).zip(cases).filter(|(_, case)| case[1] != case[2]);
        find(&probes, &Vec::from_iter(failures.map(|(failure, _)| failure))).map(|rule| rule.flag)
    }

    #[test]
    fn a_rule_is_named_only_if_it_mends_every_failure() {
        let reordered = ["6", "[2, 3]", "[3, 2]"];
        assert_eq!(flag(&[reordered]), Some("--compare unordered"));
        assert_eq!(flag(&[reordered, ["4", "[2]", "[4]"]]), None);
        assert_eq!(flag(&[["10", "\"A\"", "\"a\""]]), Some("--ignore-case"));
        assert_eq!(flag(&[["3", "0.333", "0.3333333"]]), Some("--tolerance"));
        assert_eq!(flag(&[["3", "1000", "1001"]]), None);
        assert_eq!(flag(&[["1", "0", "1"], ["2", "1", "2"], ["3", "2", "2"]]), Some("--sequence"));
        assert_eq!(flag(&[["1", "-1", "null"], ["5", "2", "2"]]), Some("--checker"));
    }

    #[test]
    fn a_rule_that_would_do_the_work_is_not_named() {
        assert_eq!(flag(&[["[10, 9]", "[9, 10]", "[10, 9]"]]), None);
    }
}
