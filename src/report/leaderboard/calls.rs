//! How a function is called on a challenge, in each language's own terms.

use crate::language::{Calling, DriverName, Signature};
use crate::leaderboard::Example;
use crate::value::Type;

/// What a function in this language is given, and what it gives. `in_rust` is for a challenge
/// without types, where Rust goes by a signature.
pub fn in_words(driver: DriverName, calling: &Calling, shown: &[Example], in_rust: &str) -> String {
    let (count, gets, more) = match &calling.takes {
        None if driver == DriverName::Rust => return format!("a closure or a `fn` is {in_rust}"),
        Some(takes) if !takes.0.is_empty() => {
            (takes.0.len(), "each value as an argument".to_owned(), lists(driver, &takes.0))
        }
        None if calling.signature != Signature::usual(false) => {
            let fields = Vec::from_iter(calling.fields.iter().map(|field| field.name()));
            let parts = match fields.is_empty() {
                true => "its words or lines".to_owned(),
                false => format!("its fields ({})", fields.join(", ")),
            };
            let gets = format!("the whole input or, with several parameters, {parts}");
            (1, gets, numbers(driver, calling, shown))
        }
        _ => (0, "nothing".to_owned(), None),
    };
    let more = more.map(|sentence| format!(". {sentence}")).unwrap_or_default();
    let outline = outline(driver, count);
    format!("a function such as `{outline}` gets {gets}, and returns or prints the answer{more}")
}

/// A function of `count` parameters, without its body.
fn outline(driver: DriverName, count: usize) -> String {
    let names = |between| Vec::from_iter(('a'..='z').take(count).map(String::from)).join(between);
    let (commas, space) = (names(","), if count == 0 { "" } else { " " });
    match driver {
        DriverName::Rust => format!("|{commas}|…"),
        DriverName::Python => format!("lambda{space}{commas}:…"),
        DriverName::JavaScript if count == 1 => "a=>…".to_owned(),
        DriverName::JavaScript => format!("({commas})=>…"),
        DriverName::Ruby => format!("->{commas}{{…}}"),
        DriverName::Haskell => format!("f{space}{}=…", names(" ")),
        DriverName::Perl => "sub{…}".to_owned(),
        DriverName::C => "f(…){…}".to_owned(),
    }
}

/// How lists come, in a language that cannot pass one as a plain value.
fn lists(driver: DriverName, takes: &[Type]) -> Option<String> {
    let has_grid = takes.iter().any(|of| matches!(of, Type::Grid { .. }));
    let has_list = takes.iter().any(|of| matches!(of.plain(), Type::List(..) | Type::Set(..)));
    let sentence = match driver {
        DriverName::C if has_grid => {
            "A grid is a pointer to its rows, their number and their width"
        }
        DriverName::C if has_list => "A list is a pointer and a length, as in `f(a,n)int*a;{…}`",
        DriverName::Perl if has_list => {
            "A list is a reference or, if it is the only one, items of `@_`"
        }
        _ => return None,
    };
    Some(sentence.to_owned())
}

/// How to get numbers, where the examples are numbers that would come as text.
fn numbers(driver: DriverName, calling: &Calling, shown: &[Example]) -> Option<String> {
    let words = || shown.iter().map(|example| example.input.split_whitespace());
    let gets_text =
        matches!(driver, DriverName::Python | DriverName::JavaScript | DriverName::Ruby)
            && calling.signature == Signature::usual(true)
            && calling.fields.is_empty();
    let count = words().next()?.count();
    let forms = match (1..=4).contains(&count) && words().all(|one| one.count() == count) {
        true => vec!["int"; count],
        false => vec!["int-list"],
    };
    let mut all = words().flatten().peekable();
    (gets_text && all.peek().is_some() && all.all(|word| word.parse::<i128>().is_ok()))
        .then(|| format!("To get numbers and not text, declare `arguments = {forms:?}`"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::Field;

    #[test]
    fn the_outline_and_the_advice_fit_the_challenge() {
        let said = |driver, calling: &Calling, input: &str| {
            in_words(driver, calling, &[Example { input: input.into(), outputs: Vec::new() }], "")
        };
        let typed = |takes: &str| Calling { takes: takes.parse().ok(), ..Calling::default() };
        assert!(said(DriverName::Rust, &typed("list(int)"), "").contains("`|a|…`"));
        assert!(said(DriverName::Ruby, &typed("int, text"), "").contains("`->a,b{…}`"));
        assert!(said(DriverName::C, &typed("bag(int)"), "").contains("a pointer and a length"));

        let plain = Calling::default();
        assert!(said(DriverName::Python, &plain, "1 -2").contains(r#"["int", "int"]"#));
        assert!(!said(DriverName::Python, &plain, "e4 e5").contains("declare"));
        let divided = Calling { fields: vec![Field::Int], ..plain };
        assert!(!said(DriverName::Python, &divided, "1").contains("declare"));
    }
}
