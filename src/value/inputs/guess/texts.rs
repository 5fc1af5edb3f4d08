//! How the texts of the examples are spelt: their characters, their brackets and their pattern.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::value::data::Value;
use crate::value::types::{Alphabet, Brackets, Pattern, Rule, Type};

const SMALL_LETTERS: RangeInclusive<char> = 'a'..='z';
const CAPITALS: RangeInclusive<char> = 'A'..='Z';
const DIGITS: RangeInclusive<char> = '0'..='9';
const CLASSES: [RangeInclusive<char>; 3] = [SMALL_LETTERS, CAPITALS, DIGITS];

const BRACKETS: [&str; 4] = ["()", "[]", "{}", "<>"];

/// How many texts it takes to show that a run of characters has a fixed width.
const ENOUGH_OF_ONE_WIDTH: usize = 3;

/// The characters of the texts that were `seen`, and any rule by which all of them are spelt. `None`
/// unless `of` is a text or a character whose alphabet is open.
pub fn spelling(of: &Type, seen: &[&Value]) -> Option<(Alphabet, Option<Rule>)> {
    let (Type::Char(None) | Type::Text(None, _)) = of.base() else { return None };
    let texts = Vec::from_iter(seen.iter().filter_map(|value| value.as_text()));
    let alphabet = alphabet(&texts)?;
    let may_have_rule = matches!(of.base(), Type::Text(..)) && of.rule().is_none();
    let rule = may_have_rule.then(|| balanced(&texts).or_else(|| pattern(&texts, &alphabet)));
    Some((alphabet, rule.flatten()))
}

/// The characters of `texts`. A letter or a digit brings in its whole class, unless the texts keep
/// to a part of it, as bits, hexadecimal digits and `ACGT` do.
fn alphabet(texts: &[&str]) -> Option<Alphabet> {
    let characters = || texts.iter().flat_map(|text| text.chars());
    let mut distinct: BTreeSet<char> = characters().collect();
    if distinct.is_empty() {
        return Alphabet::new("a-z");
    }
    let has = |class: RangeInclusive<char>| characters().any(|it| class.contains(&it));
    let is_hexadecimal = has(DIGITS) && characters().all(|it| it.is_ascii_hexdigit());
    let mut spelling = String::new();
    for class in CLASSES {
        let own = String::from_iter(distinct.range(class.clone()));
        let (kinds, uses) = (own.len(), characters().filter(|it| class.contains(it)).count());
        let keeps_to_a_part = match class {
            _ if own == "01" => uses >= 4,
            _ if class == CAPITALS && !has(SMALL_LETTERS) => kinds <= 7 && 2 * uses >= 5 * kinds,
            // Examples start with the first letters or digits, whatever the challenge allows.
            _ if own.contains("abc") || own.contains("123") => false,
            _ => kinds <= 6 && uses >= 5 * kinds,
        };
        if kinds > 0 && !keeps_to_a_part {
            let last = class.clone().nth(5).filter(|_| is_hexadecimal && class != DIGITS);
            spelling.extend([*class.start(), '-', last.unwrap_or(*class.end())]);
            distinct.retain(|it| !class.contains(it));
        }
    }
    let hyphen = distinct.take(&'-');
    spelling.extend(distinct.into_iter().chain(hyphen));
    Alphabet::new(&spelling)
}

fn balanced(texts: &[&str]) -> Option<Rule> {
    let is_used = |pair: &&str| pair.chars().all(|it| texts.iter().any(|text| text.contains(it)));
    let brackets = Brackets::new(&String::from_iter(BRACKETS.into_iter().filter(is_used)))?;
    let holds = texts.iter().all(|text| first_unmatched(&brackets, text).is_none());
    holds.then_some(Rule::Balanced(brackets))
}

/// The byte offset of the first bracket that has no partner. Other characters are passed over.
pub fn first_unmatched(brackets: &Brackets, text: &str) -> Option<usize> {
    let alphabet = brackets.alphabet()?;
    let (offsets, only): (Vec<usize>, String) =
        text.char_indices().filter(|&(_, it)| alphabet.position(it).is_some()).unzip();
    brackets.first_unmatched(&only).map(|index| offsets[index])
}

fn pattern(texts: &[&str], alphabet: &Alphabet) -> Option<Rule> {
    let spellings = [fields(texts, alphabet), words(texts, alphabet)].into_iter().flatten();
    let mut patterns = spellings.filter_map(|spelling| Pattern::new(&spelling).ok());
    let matches_all = |it: &Pattern| texts.iter().all(|text| it.mismatch(text).is_none());
    patterns.find(matches_all).map(Rule::Matches)
}

/// The pattern of texts that all have the same runs in the same order, as `12:30` and `e4` do, or
/// that repeat a number and a letter, as `3a2b` does.
fn fields(texts: &[&str], alphabet: &Alphabet) -> Option<String> {
    let all = Vec::from_iter(texts.iter().map(|text| runs(text)));
    let first = all.first().filter(|first| first.len() > 1 && all.len() > 1)?;
    let is_numeric = |runs: &[&str]| runs.iter().any(|run| class_of(run) == DIGITS);
    let repeats = all.iter().any(|runs| runs.len() != first.len());
    let unit = if repeats { &first[..2] } else { &first[..] };
    let is_of_units = |runs: &Vec<&str>| {
        let classes = |runs: &[&str]| Vec::from_iter(runs.iter().map(|run| class_of(run)));
        runs.chunks(unit.len()).all(|chunk| classes(chunk) == classes(unit))
    };
    // Examples with equally many words do not show that there are always so many.
    if !all.iter().all(is_of_units) || ((repeats || unit.contains(&" ")) && !is_numeric(unit)) {
        return None;
    }
    let is_fixed = texts.len() >= ENOUGH_OF_ONE_WIDTH
        && texts.iter().all(|text| text.len() == texts[0].len() && text.len() == unit.len());
    let field = |place: usize| {
        let column = all.iter().flat_map(|runs| runs.iter().skip(place).step_by(unit.len()));
        run_pattern(&Vec::from_iter(column.copied()), alphabet, is_fixed)
    };
    let spelling = String::from_iter((0..unit.len()).map(field));
    Some(if repeats { format!("({spelling})+") } else { spelling })
}

/// The pattern of some runs of one class. Where a text `is_fixed`, with one character in each run,
/// that is only the range that they span.
fn run_pattern(runs: &[&str], alphabet: &Alphabet, is_fixed: bool) -> String {
    let (class, width) = (class_of(runs[0]), runs[0].chars().count());
    let characters = || runs.iter().flat_map(|run| run.chars());
    let span = characters().min().zip(characters().max()).filter(|_| is_fixed);
    let span = span.map_or(class.clone(), |(first, last)| first..=last);
    let any = one_of(alphabet, |it| span.contains(&it));
    let has_one_width = runs.iter().all(|run| run.chars().count() == width);
    match width {
        1 if has_one_width && (is_fixed || class != DIGITS) => any,
        2.. if has_one_width && runs.len() >= ENOUGH_OF_ONE_WIDTH => format!("{any}{{{width}}}"),
        _ => numerals(runs, alphabet).unwrap_or(any + "+"),
    }
}

/// The pattern of texts whose separators stand singly, and only between words.
fn words(texts: &[&str], alphabet: &Alphabet) -> Option<String> {
    let separates = |separators: &[char]| {
        texts.iter().all(|text| text.is_empty() || !text.split(separators).any(str::is_empty))
    };
    let marks = texts.iter().flat_map(|text| text.chars()).filter(|it| !it.is_alphanumeric());
    let marks = Vec::from_iter(BTreeSet::from_iter(marks));
    let spaces = Vec::from_iter(marks.iter().copied().filter(|it| it.is_whitespace()));
    let has_words = texts.iter().any(|text| text.contains(char::is_alphanumeric));
    let separators = [marks, spaces].into_iter().find(|it| has_words && separates(it))?;
    let filled = texts.iter().filter(|text| !text.is_empty());
    let words = Vec::from_iter(filled.flat_map(|text| text.split(&separators[..])));
    let word = numerals(&words, alphabet).or_else(|| {
        (!separators.is_empty()).then(|| {
            capitalised(&words, alphabet)
                .unwrap_or_else(|| one_of(alphabet, |it| !separators.contains(&it)) + "+")
        })
    })?;
    let spelling = match separators[..] {
        [] => word,
        _ => format!("{word}({}{word})*", one_of(alphabet, |it| separators.contains(&it))),
    };
    Some(if texts.contains(&"") { format!("({spelling})?") } else { spelling })
}

/// The pattern of a capital and small letters, if all these words are such.
fn capitalised(words: &[&str], alphabet: &Alphabet) -> Option<String> {
    let rests = words.iter().map(|word| word.strip_prefix(|it| CAPITALS.contains(&it)));
    let rests: String = rests.collect::<Option<_>>()?;
    let [capital, small] =
        [CAPITALS, SMALL_LETTERS].map(|class| one_of(alphabet, |it| class.contains(&it)));
    (!rests.is_empty() && rests.chars().all(|it| SMALL_LETTERS.contains(&it)))
        .then(|| format!("{capital}{small}*"))
}

/// The pattern of numbers without a leading zero, if all these words are such. It has 0 only if
/// they do.
fn numerals(words: &[&str], alphabet: &Alphabet) -> Option<String> {
    let is_numeral = |word: &&str| {
        word.chars().all(|it| it.is_ascii_digit()) && (*word == "0" || !word.starts_with('0'))
    };
    let digits = |first: char| one_of(alphabet, |it| (first..='9').contains(&it));
    (alphabet.position('0').is_some() && words.iter().all(is_numeral)).then(|| {
        let positive = format!("{}{}*", digits('1'), digits('0'));
        if words.contains(&"0") { format!("(0|{positive})") } else { positive }
    })
}

/// Divides a text into runs of one class.
fn runs(mut text: &str) -> Vec<&str> {
    let mut runs = Vec::new();
    while !text.is_empty() {
        let class = class_of(text);
        let (run, rest) = text.split_at(text.find(|it| !class.contains(&it)).unwrap_or(text.len()));
        runs.push(run);
        text = rest;
    }
    runs
}

/// The class of a text's first character. One that is no letter or digit is a class by itself.
fn class_of(text: &str) -> RangeInclusive<char> {
    let first = text.chars().next().unwrap_or_default();
    CLASSES.into_iter().find(|class| class.contains(&first)).unwrap_or(first..=first)
}

/// The pattern of one character: any of the alphabet that `belongs`.
fn one_of(alphabet: &Alphabet, belongs: impl Fn(char) -> bool) -> String {
    let characters = (0..alphabet.count()).map(|index| alphabet.nth(index));
    let characters = Vec::from_iter(BTreeSet::from_iter(characters.filter(|&it| belongs(it))));
    let spell = |character: &char| regex_syntax::escape(&character.to_string());
    let ranges = characters.chunk_by(|&a, &b| u32::from(a) + 1 == u32::from(b));
    let ranges = ranges.map(|range| match range {
        [first, _, .., last] => format!("{}-{}", spell(first), spell(last)),
        few => few.iter().map(spell).collect(),
    });
    match &characters[..] {
        [only] => spell(only),
        _ => format!("[{}]", String::from_iter(ranges)),
    }
}
