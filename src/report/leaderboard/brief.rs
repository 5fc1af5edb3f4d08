//! A challenge on a page: its statement, its examples, and its rules in each language's own terms.

use askama::Template;

use super::examples::ExamplesView;
use super::language_numbers::LanguageNumbers;
use super::{calls, filters};
use crate::catalog::Entry;
use crate::challenge::Challenge;
use crate::language::Form;
use crate::language::driver;
use crate::leaderboard::Section;
use crate::report::challenge;

const RANGES: &str =
    "`1..=9` is from 1 to 9; in a text, a list or a grid, the last ranges give the size";

#[derive(Template)]
#[template(path = "brief.html")]
pub struct RulesView<'a> {
    section: &'a Section,
    language_numbers: &'a LanguageNumbers,
    /// The entry whose language and declarations decide how the examples are shown.
    entry: Option<&'a Entry>,
}

/// A rule with its label, and the number of its language if it is for only one.
type Fact = (String, String, Option<usize>);

impl<'a> RulesView<'a> {
    pub fn new(section: &'a Section, language_numbers: &'a LanguageNumbers) -> Self {
        Self { section, language_numbers, entry: None }
    }

    #[cfg(feature = "server")]
    pub fn for_entry(self, entry: &'a Entry) -> Self {
        Self { entry: Some(entry), ..self }
    }

    fn facts(&self, challenge: &Challenge) -> Vec<Fact> {
        let (mut facts, mut in_rust) = (Vec::new(), Vec::new());
        for (label, fact) in challenge::facts(&challenge.rules, &challenge.contract) {
            match label.strip_prefix("  ") {
                Some(verb) => in_rust.push(format!("It {verb} {fact}")),
                None if label == "function" => in_rust.push(fact),
                None => facts.push((label.to_owned(), fact, None)),
            }
        }
        if let Some(last) = facts.iter().rposition(|(label, fact, _)| {
            matches!(&**label, "takes" | "gives") && fact.contains("..")
        }) {
            facts.insert(last + 1, ("ranges".to_owned(), RANGES.to_owned(), None));
        }
        if !challenge.rules.forms.contains(&Form::Function) {
            facts.push(("function".to_owned(), "not accepted".to_owned(), None));
            return facts;
        }
        let callable = self.language_numbers.0.iter().filter(|language| {
            driver(language).has_functions() && challenge.rules.takes_language(&language.id)
        });
        let names = Vec::from_iter(callable.clone().map(|language| &*language.name));
        let rule = match names.is_empty() {
            true => "not accepted in these languages".to_owned(),
            false => format!("accepted only in {}", names.join(", ")),
        };
        facts.push(("function".to_owned(), rule, None));
        facts.extend(callable.map(|language| {
            let (calling, shown) = (&challenge.contract.calling, &self.section.examples);
            let rule = calls::in_words(language, calling, shown, &in_rust.join(". "));
            (format!("in {}", language.name), rule, Some(self.language_numbers.of(language)))
        }));
        facts
    }
}

/// The text in runs, each with whether it stood between backticks.
fn code_runs(text: &str) -> Vec<(&str, bool)> {
    if text.matches('`').count() % 2 == 1 {
        return vec![(text, false)];
    }
    text.split('`').zip([false, true].into_iter().cycle()).collect()
}
