//! The calls that differ from one call in one key, as far as all languages share them. A driver adds
//! its own for a function's arguments.

use crate::answer::Comparison;
use crate::catalog::Freedom;
use crate::judge::grade::restating::{argument_count, recoded_type};
use crate::judge::job::Job;
use crate::language::{Answer, Between, Channel, Form, Recoding, Settings, TruthAs};
use crate::value::{Notation, Spelling, Type};

/// The most arguments whose orders are all tried. Of more, only the reverse is.
const MOST_TO_ARRANGE: usize = 4;

/// The neighbours of the job's call that need no freedom but those `granted`, the plainest first.
pub fn neighbours(job: &Job, form: Form, granted: &[Freedom]) -> Vec<Settings> {
    let spellings = if form == Form::Program { spellings(job) } else { dialects(job).collect() };
    let orders = orders(job, form, granted.contains(&Freedom::AnyOrder));
    [spellings, orders, with_one_freedom(job, granted)].concat()
}

fn is_open(job: &Job, key: &str) -> bool {
    !job.entry.declared_keys.contains(&key)
        && !job.calling.has_args
        && job.entry.language.site.is_none()
}

fn spellings(job: &Job) -> Vec<Settings> {
    let (own, rules, takes) = (&job.settings, &job.challenge.rules, &job.calling.takes.0);
    let is_typed = job.calling.notation == Notation::Literal;
    let mut calls = Vec::new();
    if is_open(job, "input") && rules.inputs.contains(&Channel::Args) {
        calls.push(Settings { input: Channel::Args, ..own.clone() });
    }
    if is_open(job, "lists") && own.lists == Spelling::Json && takes.iter().any(Type::may_be_list) {
        let lists = [Spelling::Words, Spelling::Lines, Spelling::Joined];
        calls.extend(lists.map(|lists| Settings { lists, ..own.clone() }));
    }
    if is_open(job, "between")
        && own.between == Between::Newline
        && own.input == Channel::Stdin
        && takes.len() > 1
    {
        calls.extend(
            [Between::Space, Between::Comma].map(|between| Settings { between, ..own.clone() }),
        );
    }
    if is_open(job, "quoted")
        && is_typed
        && takes.iter().any(|of| of.has_text() && !of.may_be_list())
    {
        calls.push(Settings { quoted: true, ..own.clone() });
    }
    if is_open(job, "no-newline") && own.input == Channel::Stdin {
        calls.push(Settings { no_newline: true, ..own.clone() });
    }
    calls.extend(dialects(job));
    calls
}

/// Each dialect is added after those that the challenge lists before it, so a set comes only once.
fn dialects(job: &Job) -> impl Iterator<Item = Settings> {
    let own = &job.settings;
    let names = job.challenge.rules.dialects().iter().map(|dialect| dialect.name.to_owned());
    let later = names
        .rev()
        .take_while(|name| !own.dialect.contains(name))
        .filter(|_| is_open(job, "dialect"));
    Vec::from_iter(later)
        .into_iter()
        .rev()
        .map(|name| Settings { dialect: [&own.dialect[..], &[name]].concat(), ..own.clone() })
}

/// The other orders of the arguments. Those of one type keep theirs, unless any order is allowed.
pub fn orders(job: &Job, form: Form, allows_any: bool) -> Vec<Settings> {
    let (own, stated) = (&job.settings, &job.challenge.contract.calling);
    let types = match stated.named_fields() {
        [] => Vec::from_iter(stated.takes.0.iter().map(|of| of.unbounded().plain())),
        _ if form == Form::Program => return Vec::new(),
        fields => fields.iter().map(|field| field.value_type()).collect(),
    };
    if !is_open(job, "order") || !own.order.is_empty() || !own.takes_as.is_empty() {
        return Vec::new();
    }
    let keeps_like_arguments = |order: &Vec<usize>| {
        let is_kept = |(at, first): (usize, &usize)| {
            order[at..].iter().all(|later| later >= first || types[later - 1] != types[first - 1])
        };
        order.iter().enumerate().all(is_kept)
    };
    let count = argument_count(stated);
    let mut all = if count <= MOST_TO_ARRANGE { arrangements(count) } else { Vec::new() };
    all.insert(0, (1..=count).rev().collect());
    all.retain(|order| !order.is_sorted() && (allows_any || keeps_like_arguments(order)));
    all.into_iter().map(|order| Settings { order, ..own.clone() }).collect()
}

fn arrangements(count: usize) -> Vec<Vec<usize>> {
    (1..=count).fold(vec![Vec::new()], |shorter, number| {
        let with_number = |order: Vec<usize>| {
            (0..number).rev().map(move |at| [&order[..at], &[number], &order[at..]].concat())
        };
        shorter.into_iter().flat_map(with_number).collect()
    })
}

/// The calls that each use one more of these freedoms, other than `any-order`.
pub fn with_one_freedom(job: &Job, freedoms: &[Freedom]) -> Vec<Settings> {
    let (own, takes) = (&job.settings, &job.calling.takes.0);
    let mut calls = Vec::new();
    let is_truth = job.challenge.contract.matcher.comparison == Comparison::Truthy
        && own.answer != Answer::ExitCode;
    if freedoms.contains(&Freedom::Consistent)
        && is_truth
        && is_open(job, "truth")
        && own.truth == TruthAs::Own
    {
        calls.push(Settings { truth: TruthAs::Consistent, ..own.clone() });
    }
    let may_recode = is_open(job, "takes-as")
        && own.takes_as.is_empty()
        && job.calling.notation == Notation::Literal
        && !job.challenge.rules.sequence;
    for (freedom, recoding) in
        [(Freedom::Digits, Recoding::Digits), (Freedom::CodePoints, Recoding::CodePoints)]
    {
        let applies =
            |&index: &usize| recoded_type(&takes[index], recoding) != takes[index].plain();
        let indices = Vec::from_iter(
            (0..takes.len()).filter(|_| may_recode && freedoms.contains(&freedom)).filter(applies),
        );
        let alone = indices.chunks(1).filter(|_| indices.len() > 1);
        for chosen in [&indices[..]].into_iter().filter(|all| !all.is_empty()).chain(alone) {
            let each = |index| if chosen.contains(&index) { recoding } else { Recoding::Value };
            calls.push(Settings { takes_as: (0..takes.len()).map(each).collect(), ..own.clone() });
        }
    }
    calls
}
