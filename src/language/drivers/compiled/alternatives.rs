//! The other ways in which a compiled function may want to be called.

use super::plan::{Plan, Role};
use crate::language::table::compiled::Compiled;
use crate::language::{Answer, Argument, Fault, Recipe, Settings};
use crate::value::Type;

/// The forms that a language's table may have, the likeliest first.
const FORMS: [Argument; 7] = {
    use Argument::{Bigint, Bytes, Chars, Float, List, Long, Stream};
    [List, Chars, Long, Float, Stream, Bytes, Bigint]
};

/// The most lists of forms that are offered. Each takes a build.
const MOST: usize = 14;

/// The calls to try after `fault`, the plainest first.
pub fn all(table: &Compiled, recipe: &Recipe, plan: &Plan, fault: Fault) -> Vec<Settings> {
    let own = recipe.settings;
    let mut calls = other_types(table, recipe, plan, fault);
    let may_change = plan.changed_slot().is_some() && plan.answer_slot().is_none();
    if own.answer == Answer::Output && may_change {
        let changing = |it: &Settings| Settings { answer: Answer::Argument, ..it.clone() };
        match fault {
            Fault::Mistyped => {
                calls = calls.iter().flat_map(|it| [it.clone(), changing(it)]).collect()
            }
            Fault::Silence => calls = [own].into_iter().chain(&calls).map(changing).collect(),
            _ => calls.insert(0, changing(own)),
        }
    }
    calls
}

/// The calls with other types for the parameters whose types are open. First one form goes to all
/// that can have it, and then the forms are mixed.
pub fn other_types(table: &Compiled, recipe: &Recipe, plan: &Plan, fault: Fault) -> Vec<Settings> {
    let given =
        recipe.calling.given(plan.forms.len()).filter(|_| recipe.settings.arguments.is_none());
    let open = plan.slots().filter_map(|slot| match slot.role {
        Role::Argument(index) if slot.parameter.is_open => {
            Some((index, given.as_ref()?.get(index)?))
        }
        _ => None,
    });
    let choices = Vec::from_iter(open.map(|(index, of)| (index, forms(table, recipe, of, fault))));
    let mut lists = vec![plan.forms.clone()];
    for form in choices.iter().flat_map(|(_, forms)| forms) {
        let mut list = plan.forms.clone();
        choices
            .iter()
            .filter(|(_, it)| it.contains(form))
            .for_each(|(index, _)| list[*index] = *form);
        lists.push(list);
    }
    let mut mixtures = vec![plan.forms.clone()];
    for (index, forms) in &choices {
        let with = |list: &Vec<_>, form| [&list[..*index], &[form], &list[index + 1..]].concat();
        let more = mixtures.iter().flat_map(|list| forms.iter().map(move |&form| with(list, form)));
        mixtures.extend(Vec::from_iter(more.take(MOST)));
    }
    let mut others = Vec::new();
    for list in lists.into_iter().chain(mixtures) {
        if list != plan.forms && !others.contains(&list) && others.len() < MOST {
            others.push(list);
        }
    }
    others
        .into_iter()
        .map(|it| Settings { arguments: Some(it), ..recipe.settings.clone() })
        .collect()
}

/// The forms for an argument of the type `of`. A function that compiles can only want wider numbers.
fn forms(table: &Compiled, recipe: &Recipe, of: &Type, fault: Fault) -> Vec<Argument> {
    let is_verbatim = recipe.calling.fields.is_some();
    let suits = |form: &Argument| match form {
        Argument::Long | Argument::Float => of.has_integers() || is_verbatim,
        _ if fault != Fault::Mistyped => false,
        Argument::Bigint => of.has_integers(),
        Argument::Chars | Argument::Bytes => of.has(&|part| matches!(part, Type::Text(..))),
        _ => matches!(of, Type::List(..) | Type::Set(..)),
    };
    let own = FORMS.into_iter().filter(|form| table.forms.contains_key(form.name())).filter(suits);
    let parsed = [Argument::Int, Argument::IntList].into_iter().filter(|_| is_verbatim);
    let text = matches!(of, Type::Char(_)).then_some(Argument::Text);
    parsed.chain(text).chain(own).collect()
}
