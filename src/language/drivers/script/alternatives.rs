//! The other forms in which an interpreted function may want its arguments.

use std::collections::HashSet;

use super::inspection::Inspection;

use crate::language::{Answer, Argument, Fault, Passing, Recipe, Script, Settings};
use crate::value::Type;

/// A function that has failed under its plain call.
pub struct Alternatives<'a> {
    pub script: &'a Script,
    pub recipe: &'a Recipe<'a>,
    pub inspection: &'a Inspection,
    pub failed: &'a Passing,
    pub fault: Fault,
}

impl Alternatives<'_> {
    /// Every other call that its parameters leave room for, the plainest first.
    pub fn all(&self) -> Vec<Settings> {
        let own = self.recipe.settings;
        let mut calls = self.other_shapes();
        if own.arguments.is_none() {
            calls.extend(self.other_forms(|index, of| self.forms(index, of)));
        }
        let may_change = |settings: &Settings| {
            let forms = settings.arguments.as_ref().unwrap_or(&self.failed.arguments);
            forms.iter().zip(self.given()).any(|(form, of)| match form.value_type(&of) {
                Type::Text(..) => self.fault == Fault::Silence,
                of => of.may_be_list() && !matches!(form, Argument::Tuple | Argument::Set),
            })
        };
        if own.answer == Answer::Output {
            // A function that changes its argument need not be silent: `map` returns a list too.
            let tried = if self.fault == Fault::Wrong { &[][..] } else { &calls };
            let changing = [own].into_iter().chain(tried).filter(|it| may_change(it));
            let changing = Vec::from_iter(
                changing.map(|it| Settings { answer: Answer::Argument, ..it.clone() }),
            );
            let at = if self.fault == Fault::Silence { 0 } else { calls.len() };
            calls.splice(at..at, changing);
        }
        calls
    }

    /// The calls with the other kind of integer in some of its arguments.
    pub fn wider(&self) -> Vec<Settings> {
        let is_open = self.fault == Fault::Overflow && self.recipe.settings.arguments.is_none();
        self.other_forms(|index, of| {
            Vec::from_iter(self.other_integers(index, of).filter(|_| is_open))
        })
    }

    fn given(&self) -> Vec<Type> {
        self.recipe.calling.given(self.failed.arguments.len().max(1)).unwrap_or_default()
    }

    fn called_with(&self, arguments: Vec<Argument>) -> Settings {
        Settings { arguments: Some(arguments), ..self.recipe.settings.clone() }
    }

    /// The calls that share the challenge's values otherwise among its parameters.
    fn other_shapes(&self) -> Vec<Settings> {
        let (Recipe { calling, settings, .. }, links) = (self.recipe, &self.inspection.links);
        let (count, given) = (calling.takes.0.len(), self.failed.arguments.len());
        let takes_one =
            links.first().is_none_or(|link| link.least <= 1 || self.script.spare_parameters);
        if settings.arguments.is_some()
            || settings.curried
            || links.len() > 1
            || calling.fields.is_some()
            || !takes_one
        {
            return Vec::new();
        }
        let each = || self.called_with(vec![Argument::Value; count]);
        let curried = (count > 1 && !links.is_empty())
            .then(|| Settings { curried: true, ..(*settings).clone() });
        let as_one = (count > 1 && given != 1).then(|| self.called_with(vec![Argument::Value]));
        let whole = (count == 1 && given != 1).then(each);
        [whole, curried, as_one].into_iter().flatten().collect()
    }

    /// The calls that give one form to every argument that can have it, and then those that mix
    /// forms. Only a failure that looks like a wrong type is worth the many mixtures.
    fn other_forms(&self, forms: impl Fn(usize, &Type) -> Vec<Argument>) -> Vec<Settings> {
        const MOST_MIXTURES: usize = 12;
        let given = self.given();
        let choices = Vec::from_iter(given.iter().enumerate().map(|(index, of)| forms(index, of)));
        let own = Vec::from_iter((0..given.len()).map(|index| self.failed.argument(index)));
        let mut all = vec![own.clone()];
        for &form in choices.iter().flatten() {
            let chosen = |(choices, own): (&Vec<_>, &Argument)| {
                if choices.contains(&form) { form } else { *own }
            };
            all.push(choices.iter().zip(&own).map(chosen).collect());
        }
        let mut mixtures = vec![own];
        for (index, forms) in choices
            .iter()
            .enumerate()
            .filter(|_| self.fault != Fault::Wrong || self.is_about_bigints())
        {
            for (earlier, &form) in
                mixtures.clone().iter().flat_map(|it| forms.iter().map(move |form| (it, form)))
            {
                mixtures.push([&earlier[..index], &[form], &earlier[index + 1..]].concat());
            }
            mixtures
                .sort_by_key(|forms| forms.iter().filter(|form| **form != Argument::Value).count());
            mixtures.truncate(MOST_MIXTURES);
        }
        let mut seen = HashSet::new();
        let is_new =
            |forms: &Vec<Argument>| seen.insert(Vec::from_iter(forms.iter().map(|it| it.name())));
        let is_possible =
            |forms: &Vec<_>| forms.iter().filter(|it| **it == Argument::Items).count() < 2;
        let others = all.into_iter().chain(mixtures).filter(is_new).skip(1).filter(is_possible);
        others.map(|forms| self.called_with(forms)).collect()
    }

    /// The forms, other than its present one, that the argument at `index` can have.
    fn forms(&self, index: usize, of: &Type) -> Vec<Argument> {
        let (literals, present) = (&self.script.literals, self.failed.argument(index));

        let is_word = matches!(present, Argument::Value | Argument::Text | Argument::Items);
        let item = if let Type::List(item, _) = of { Some(&**item) } else { None };
        let is_picture =
            matches!(item, Some(Type::List(cell, _)) if matches!(**cell, Type::Char(_)));
        let has_rows = matches!(item, Some(Type::List(..) | Type::Text(..)));
        let is_vector = literals.vector.is_some() && item.is_some();
        let is_own_char = literals.char.is_some() && matches!(of, Type::Char(_));
        let room = self.inspection.links.iter().map(|link| link.most).reduce(usize::saturating_add);
        let may_spread =
            room.is_none_or(|room| room > self.given().len()) && !self.failed.arguments.is_empty();
        let forms = [
            (Argument::Value, present == Argument::Items),
            (Argument::Items, may_spread && of.may_be_list()),
            (Argument::Matrix, literals.matrix.is_some() && has_rows),
            (Argument::Text, is_own_char || matches!(item, Some(Type::Char(_)))),
            (Argument::TextList, is_picture),
            (Argument::List, is_vector || matches!(of, Type::Set(..) | Type::Tuple(_))),
            (Argument::Chars, of.has(&|of| matches!(of, Type::Text(..)))),
            (Argument::Bytes, of.has_text()),
            (Argument::Tuple, literals.tuple.is_some() && item.is_some()),
            (Argument::TupleList, literals.tuple.is_some() && item.is_some_and(Type::may_be_list)),
            // A set reorders small numbers, so it could sort for a function that already takes a list.
            (Argument::Set, literals.set.is_some() && item.is_some() && self.fault != Fault::Wrong),
        ];
        let offered = forms
            .into_iter()
            .filter(|&(form, is_offered)| is_offered && form != present && is_word);
        let bigint = self.other_integers(index, of).filter(|_| self.is_about_bigints());
        bigint.into_iter().chain(offered.map(|(form, _)| form)).collect()
    }

    fn other_integers(&self, index: usize, of: &Type) -> Option<Argument> {
        let is_big = self.failed.argument(index) == Argument::Bigint;
        let other = if is_big { Argument::Value } else { Argument::Bigint };
        (of.has_integers() && self.script.literals.bigint.is_some()).then_some(other)
    }

    /// Whether the failure or the source speaks of a `bigint`. Without that, one would only round a
    /// division for a function that forgot to.
    fn is_about_bigints(&self) -> bool {
        let source = self.recipe.source;
        let is_named = memchr::memmem::find(source, b"BigInt").is_some()
            || source.windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b'n');
        self.script.literals.bigint.is_some()
            && (is_named || self.script.integers_wrap || self.fault == Fault::Overflow)
    }
}
