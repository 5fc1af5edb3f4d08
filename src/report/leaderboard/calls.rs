//! How a function is called on a challenge, in each language's own terms.

use crate::exact;
use crate::language::{Argument, Calling, Language, driver};
use crate::leaderboard::Example;
use crate::value::Type;

/// What a function in this language is given, and what it gives. `in_rust` describes the
/// challenge's signature, for a challenge whose Rust entries go by that.
pub fn in_words(
    language: &Language,
    calling: &Calling,
    shown: &[Example],
    in_rust: &str,
) -> String {
    let (driver, count) = (driver(language), calling.usual_arguments.len());
    let is_list = |of: &Type| matches!(of.plain(), Type::List(..) | Type::Set(..));
    let (count, gets, more) = match &calling.fields {
        Some(_) if language.has_driver("rust") && calling.signature_binds => {
            return format!("a closure or a `fn` is {in_rust}");
        }
        _ if count == 0 => (0, "nothing".to_owned(), None),
        None => {
            let takes = &calling.takes.0;
            let lists = driver.how_lists_come(takes).filter(|_| takes.iter().any(is_list));
            (count, "each value as an argument".to_owned(), lists.map(str::to_owned))
        }
        Some(fields) => {
            let parts = match Vec::from_iter(fields.iter().map(|field| field.name())).join(", ") {
                names if names.is_empty() => "its words or lines".to_owned(),
                names => format!("its fields ({names})"),
            };
            let gets = format!("the whole input or, with several parameters, {parts}");
            (1, gets, language.script.as_ref().and_then(|_| numbers(calling, shown)))
        }
    };
    let more = more.map(|sentence| format!(". {sentence}")).unwrap_or_default();
    let outline = driver.outline(&Vec::from_iter(('a'..='z').take(count).map(String::from)));
    format!("a function such as `{outline}` gets {gets}, and returns or prints the answer{more}")
}

/// How to get numbers, where the examples are numbers that would come as text.
fn numbers(calling: &Calling, shown: &[Example]) -> Option<String> {
    let words =
        || shown.iter().map(|it| exact::as_text(&it.input).unwrap_or("").split_whitespace());
    let gets_text =
        calling.usual_arguments == [Argument::Text] && calling.named_fields().is_empty();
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
    use crate::catalog::Languages;
    use crate::field::Field;
    use crate::value::Takes;

    #[test]
    fn the_outline_and_the_advice_fit_the_challenge() {
        let languages = Languages::load("no root".as_ref()).unwrap();
        let said = |file: &str, calling: &Calling, input: &str| {
            let shown = [Example { input: input.into(), outputs: Vec::new() }];
            in_words(languages.of(file.as_ref()).unwrap(), calling, &shown, "")
        };
        let typed = |takes: &str| Calling::of_values(takes.parse::<Takes>().unwrap().0);
        assert!(said("a.rs", &typed("list(int)"), "").contains("`|a|…`"));
        assert!(said("a.rb", &typed("int, text"), "").contains("`->a,b{…}`"));
        assert!(said("a.php", &typed("int, text"), "").contains("`fn($a,$b)=>…`"));
        assert!(said("a.c", &typed("bag(int)"), "").contains("a pointer and a length"));

        let plain = Calling::default();
        assert!(said("a.py", &plain, "1 -2").contains(r#"["int", "int"]"#));
        assert!(!said("a.py", &plain, "e4 e5").contains("declare"));
        let divided = Calling { fields: Some(vec![Field::Int]), ..plain };
        assert!(!said("a.py", &divided, "1").contains("declare"));
    }
}
