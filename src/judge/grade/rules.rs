//! The rules that an entry can break without being run.

use crate::catalog::{Entry, Freedom, Rules};
use crate::judge::request::Strictness;
use crate::judge::result::cause::Cause;
use crate::language::{Channel, Form};
use crate::text::Position;

pub fn broken_by_source(entry: &Entry, rules: &Rules, strictness: Strictness) -> Option<Cause> {
    broken_by_language(entry, rules)
        .or_else(|| broken_by_length(entry, rules, strictness))
        .or_else(|| broken_by_text(entry, rules))
        .or_else(|| broken_on_site(entry, rules))
        .or_else(|| {
            Freedom::used_by(&entry.settings)
                .find(|it| !rules.allow.contains(it))
                .map(Cause::NotAllowed)
        })
}

fn broken_by_language(entry: &Entry, rules: &Rules) -> Option<Cause> {
    let taken = rules.languages.as_ref().filter(|_| !rules.takes_language(&entry.language.id));
    taken.cloned().map(Cause::Language)
}

fn broken_on_site(entry: &Entry, rules: &Rules) -> Option<Cause> {
    let source = String::from_utf8_lossy(&entry.source.bytes);
    let position = Position::of(&source, rules.site.and(source.find('\0'))?);
    Some(Cause::Forbidden { pattern: r"\x00".to_owned(), text: "\0".to_owned(), position })
}

fn broken_by_text(entry: &Entry, rules: &Rules) -> Option<Cause> {
    let (rules, counted) = (rules.source.as_ref()?, entry.source.counted());
    let source = String::from_utf8_lossy(&counted);
    let forbidden = rules.forbid.0.iter().find_map(|pattern| {
        let found = pattern.find(&source)?;
        let position = Position::of(&source, found.start());
        Some(Cause::Forbidden {
            pattern: pattern.to_string(),
            text: found.as_str().to_owned(),
            position,
        })
    });
    let lacking = || rules.require.0.iter().find(|pattern| !pattern.is_match(&source));
    forbidden.or_else(|| Some(Cause::Required(lacking()?.to_string())))
}

fn broken_by_length(entry: &Entry, rules: &Rules, strictness: Strictness) -> Option<Cause> {
    let (length, limit) = (entry.source.length, rules.limits.source());
    let (metric, score) = (rules.score, entry.source.score.value(rules.score));
    let claim = entry.claim.filter(|&claim| claim != score && strictness == Strictness::All);
    if length == 0 && rules.is_quine() {
        Some(Cause::EmptyQuine)
    } else if strictness == Strictness::AnyLength {
        None
    } else if length > limit {
        Some(Cause::SourceTooLong { length, limit })
    } else if let Some(claim) = claim {
        Some(Cause::FalseClaim { metric, claim, score })
    } else {
        rules.max_score.filter(|&cap| score > cap).map(|cap| Cause::OverCap { metric, cap, score })
    }
}

pub fn broken_by_form(form: Form, channel: Channel, rules: &Rules) -> Option<Cause> {
    if !rules.forms.contains(&form) {
        return Some(Cause::Form(form));
    }
    (form == Form::Program && !rules.inputs.contains(&channel)).then_some(Cause::Channel(channel))
}
