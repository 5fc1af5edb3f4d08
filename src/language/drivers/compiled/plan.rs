//! What each parameter of a function is given.

use super::outline::Outline;
use super::parameter::Parameter;
use crate::language::call::calling::Calling;
use crate::language::call::function::Passing;
use crate::language::call::keys::Settings;
use crate::language::call::parameters::Parameters;
use crate::language::call::settings::{Argument, Yields};
use crate::language::table::compiled::Compiled;
use crate::value::{Type, item_type};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// The argument with this number.
    Argument(usize),
    /// The length of that argument.
    Length(usize),
    /// An empty value, in which the function leaves its answer.
    Answer,
    /// An empty value, for a lambda that has a parameter only because `v->` is shorter than `()->`.
    Unused,
}

pub struct Slot {
    pub parameter: Parameter,
    pub role: Role,
    /// The type that we chose, if the source leaves it open.
    pub chosen_type: Option<String>,
}

pub struct Plan {
    pub forms: Vec<Argument>,
    pub parameters: Parameters,
    /// The parameters of each call in the chain, but for those that keep their default values.
    pub links: Vec<Vec<Slot>>,
}

impl Plan {
    /// The error says why the function cannot be called so.
    pub fn new(
        table: &Compiled,
        outline: &Outline,
        calling: &Calling,
        settings: &Settings,
    ) -> Result<Self, String> {
        let is_endless = settings.yields == Yields::All;
        let wanted = match &settings.arguments {
            _ if is_endless => 0,
            Some(declared) => declared.len(),
            None => calling.usual_arguments.len().max(calling.named_fields().len()),
        };
        let links = filled(outline, wanted);
        let all = links.concat();
        let roles = roles(&all, wanted, calling);
        let takers = all.iter().zip(&roles).filter(|(_, role)| matches!(role, Role::Argument(_)));
        let takers = Vec::from_iter(takers.map(|(parameter, _)| parameter));
        let forms = match &settings.arguments {
            _ if is_endless => vec![Argument::Int],
            Some(declared) if declared.len() == takers.len() => declared.clone(),
            Some(_) => {
                return Err("`arguments` needs one form for each argument of the function".into());
            }
            None => plain_forms(table, &takers, calling),
        };
        let mut plan =
            Self { parameters: Parameters::of_script(calling, &forms), forms, links: Vec::new() };
        let mut roles = roles.into_iter();
        for link in links {
            let slot = |(parameter, role)| plan.slot(table, parameter, role, calling);
            let slots = link.into_iter().zip(&mut roles).map(slot).collect::<Result<_, _>>()?;
            plan.links.push(slots);
        }
        Ok(plan)
    }

    fn slot(
        &self,
        table: &Compiled,
        parameter: Parameter,
        role: Role,
        calling: &Calling,
    ) -> Result<Slot, String> {
        let (of, form) = match role {
            Role::Argument(index) => (self.type_of(index).clone(), self.forms[index]),
            Role::Answer => (calling.gives.plain(), Argument::Value),
            Role::Length(_) | Role::Unused => (Type::INT, Argument::Value),
        };
        let pointer = parameter.is_pointer().then_some("pointer");
        let others = [form.name()].into_iter().chain(pointer).filter_map(|it| table.forms.get(it));
        let name = others.fold(table.types.clone(), |names, others| names.with(others)).of(&of);
        if parameter.is_open && name.is_none() {
            return Err(format!(
                "the language has no type for `{of}`, so the function has to name one"
            ));
        }
        Ok(Slot { chosen_type: name.filter(|_| parameter.is_open), parameter, role })
    }

    pub fn type_of(&self, argument: usize) -> &Type {
        self.parameters.type_of(argument).unwrap_or(&Type::TEXT)
    }

    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.links.iter().flatten()
    }

    pub fn passing(&self) -> Passing {
        Passing { arguments: self.forms.clone(), links: Vec::new() }
    }

    /// The number of the parameter that has no other use than to hold the answer.
    pub fn answer_slot(&self) -> Option<usize> {
        self.slots().position(|slot| slot.role == Role::Answer)
    }

    /// The number of the parameter that holds the answer of a function which changes one: the first
    /// reference, or else the first sequence or text.
    pub fn changed_slot(&self) -> Option<usize> {
        let is_sequence = |slot: &Slot| matches!(slot.role, Role::Argument(index) if is_sequence(self.type_of(index)));
        let reference = self.slots().position(|slot| slot.parameter.is_changeable());
        self.answer_slot().or(reference).or_else(|| self.slots().position(is_sequence))
    }

    /// The type for the type parameter `name` in Go, from the first parameter that mentions it.
    pub fn type_argument(&self, table: &Compiled, name: &str) -> Option<String> {
        let slot =
            self.slots().find(|slot| slot.parameter.words.iter().any(|word| word == name))?;
        let Role::Argument(index) = slot.role else { return slot.chosen_type.clone() };
        let written = &slot.parameter.written_type;
        let depth = written.matches("[]").count() + written.matches("...").count();
        let of = (0..depth).fold(self.type_of(index), |of, _| match of {
            Type::Text(..) => &Type::CHAR,
            of => item_type(of, 0),
        });
        table.types.of(of)
    }
}

fn is_sequence(of: &Type) -> bool {
    of.may_be_list() || matches!(of, Type::Text(..))
}

/// The parameters that get a value when there are so many arguments.
fn filled(outline: &Outline, wanted: usize) -> Vec<Vec<Parameter>> {
    if outline.links.is_empty() {
        return vec![vec![Parameter::open(); wanted]];
    }
    let mut seen = 0;
    let mut is_filled = |parameter: &&Parameter| {
        seen += 1;
        !parameter.is_optional || seen <= wanted
    };
    outline.links.iter().map(|link| link.iter().filter(&mut is_filled).cloned().collect()).collect()
}

/// Parameters beyond the `wanted` arguments hold the answer or a length where they can, and
/// otherwise share the arguments with the others.
fn roles(parameters: &[Parameter], wanted: usize, calling: &Calling) -> Vec<Role> {
    let mut spare = parameters.len().saturating_sub(wanted);
    let answer = parameters.iter().rposition(Parameter::is_changeable).filter(|_| spare > 0);
    spare -= usize::from(answer.is_some());
    let takes = if calling.fields.is_none() { calling.takes.0.as_slice() } else { &[] };
    let (mut roles, mut next) = (Vec::new(), 0_usize);
    for index in 0..parameters.len() {
        let has_length = |argument: usize| {
            let is_container = parameters[index - 1].is_pointer() || parameters[index - 1].is_open;
            let is_number = !parameters[index].is_pointer();
            is_container && is_number && takes.get(argument).is_some_and(is_sequence)
        };
        let is_pair = wanted == 1 && parameters[0].is_open && parameters[index].is_open;
        roles.push(match roles.last() {
            _ if answer == Some(index) => Role::Answer,
            _ if wanted == 0 => Role::Unused,
            Some(&Role::Argument(last)) if spare > 0 && !is_pair && has_length(last) => {
                spare -= 1;
                Role::Length(last)
            }
            _ => {
                next += 1;
                Role::Argument(next - 1)
            }
        });
    }
    roles
}

/// The forms that the parameters' own types and the challenge's numbers call for.
fn plain_forms(table: &Compiled, takers: &[&Parameter], calling: &Calling) -> Vec<Argument> {
    let given = calling.given(takers.len()).unwrap_or_default();
    let wider = [(63, Argument::Bigint), (31, Argument::Long)].into_iter().find(|(bits, form)| {
        table.forms.contains_key(form.name()) && calling.has_integers_beyond(*bits)
    });
    let fields = Some(calling.named_fields()).filter(|fields| fields.len() == takers.len());
    let form = |(index, parameter): (usize, &&Parameter)| match given.get(index) {
        Some(Type::Char(_)) => Argument::Value,
        _ if calling.fields.is_some() && !parameter.is_open => form_of_text(parameter),
        _ if let Some(fields) = fields => Argument::like(&fields[index].value_type()),
        _ if calling.fields.is_some() => Argument::Text,
        Some(of) if parameter.is_open && of.has_integers() => {
            wider.map_or(Argument::Value, |it| it.1)
        }
        _ => Argument::Value,
    };
    takers.iter().enumerate().map(form).collect()
}

/// What a parameter makes of a text, in a challenge from text to text.
fn form_of_text(parameter: &Parameter) -> Argument {
    let is_list = parameter.is_pointer()
        || ["<", "..."].iter().any(|sign| parameter.written_type.contains(sign));
    let is_integer =
        parameter.has_word(&["int", "uint", "long", "short", "unsigned", "size_t", "biginteger"]);
    match is_list {
        _ if parameter.has_word(&["char", "byte", "rune"]) => Argument::Text,
        true if is_integer => Argument::IntList,
        true if parameter.has_word(&["string"]) => Argument::TextList,
        false if parameter.has_word(&["float", "double"]) => Argument::Float,
        false if is_integer => Argument::Int,
        _ => Argument::Text,
    }
}
