//! What each of a challenge's own programs is given, and what it may use.

use crate::answer::{Comparison, Matcher};
use crate::catalog::{Contract, Role, Rules};
use crate::language::{Calling, Channel, Form, Settings};
use crate::sandbox::Limits;
use crate::value::{Notation, Type};

pub fn settings(role: Role, declared: &Settings) -> Settings {
    match role {
        Role::Generator => Settings { input: Channel::Args, ..declared.clone() },
        Role::Enumerator => Settings { form: Some(Form::Program), ..declared.clone() },
        _ => declared.clone(),
    }
}

/// What the program takes and gives, which follows from the contract of the challenge's entries.
pub fn contract(role: Role, entries: &Contract, rules: &Rules) -> Contract {
    let mut arguments = entries.calling.takes.unbounded().0;
    let (calling, matcher) = match role {
        Role::Reference | Role::Enumerator => {
            // Asking only for the truth of its answers would hide one that is no `bool`.
            let mut own = entries.clone();
            own.calling.wants_truth &= !rules.is_gives_inferred;
            return own;
        }
        Role::Generator => {
            let matcher = match (entries.calling.notation, &arguments[..]) {
                (Notation::Verbatim, _) => Matcher::default(),
                (Notation::Literal, [one]) => Matcher::of_values(one.clone()),
                (Notation::Literal, _) => Matcher::of_values(Type::Tuple(arguments)),
            };
            (Calling::of_values(vec![Type::INT]), matcher)
        }
        Role::Validator => {
            let matcher =
                Matcher { comparison: Comparison::Truthy, ..Matcher::of_values(Type::Bool) };
            (entries.calling.clone(), matcher)
        }
        Role::Checker => {
            let answer = entries.matcher.gives.unbounded();
            arguments.extend([answer.clone(), answer]);
            arguments.extend(rules.source.as_ref().map(|_| Type::TEXT));
            arguments.extend(rules.tells_checker_the_language().then_some(Type::TEXT));
            (Calling::of_values(arguments), Matcher::default())
        }
    };
    let calling = Calling {
        gives: matcher.gives.clone(),
        joining: matcher.joining.clone(),
        may_give_number: matcher.notation == Notation::Verbatim,
        wants_truth: matcher.comparison == Comparison::Truthy,
        ..calling
    };
    Contract { calling, matcher }
}

/// The limits for running the program, and for compiling it. They are never below the defaults,
/// because strict limits are meant only for entries.
pub fn limits(role: Role, rules: &Rules) -> [Limits; 2] {
    let at_least = |own: Limits, least: Limits| Limits {
        cpu: own.cpu.max(least.cpu),
        memory: own.memory.max(least.memory),
        output: own.output.max(least.output),
        ..own
    };
    let cpu = if role == Role::Enumerator { Limits::COMPILE.cpu } else { Limits::RUN.cpu };
    [
        at_least(rules.limits.run(), Limits { cpu, ..Limits::RUN }),
        at_least(rules.limits.compile(), Limits::COMPILE),
    ]
}
