//! One answer to be audited, from a post or from a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::count::{self, CountCheck};
use super::flags;
use crate::catalog::posted::{self, Posted};
use crate::catalog::{Catalog, Entry, Languages, Rules, Selection, Submission};
use crate::error::{Error, Result};
use crate::language::{Declarations, Language, Yields, driver, is_free_flag};
use crate::link::{self, Harness, Link};
use crate::thread::{self, Answer, Code, Heading, Post, Thread};
use crate::verdict::Verdict;

/// What a report says of an answer, whatever its verdict.
#[derive(Clone, Default)]
pub struct About {
    pub answer_id: Option<u64>,
    pub author: Option<String>,
    /// Where it can be read. This is always an `http` or `https` address.
    pub link: Option<String>,
    pub heading: Option<String>,
    /// As the heading spells it.
    pub language: String,
    pub claim: Option<u64>,
    pub count: Option<CountCheck>,
    /// What its reader should know of how the post was read.
    pub remark: Option<&'static str>,
}

pub struct Subject {
    pub about: About,
    pub submission: Submission,
    /// The link in which its author ran it, unless the post says that its values mean something else.
    pub own_link: Option<Link>,
    /// Why a failure may not be the answer's own, by what its post says.
    pub doubt: Option<&'static str>,
}

impl Subject {
    pub fn of_file(catalog: &Catalog, file: &Path, selection: &Selection) -> Self {
        let mut submission = catalog.submission(file, selection);
        let address = posted::address(file);
        let mut about = About { link: address.map(|it| it.trim().to_owned()), ..About::default() };
        if let Ok(entry) = &mut submission.entry {
            let metric =
                catalog.rules(&entry.challenge).map(|rules| rules.score).unwrap_or_default();
            (about.author, about.language) = (entry.author.clone(), entry.language_label());
            about.count = count::of_file(entry, metric);
            // The count is a finding of its own, and must not keep the entry from being run.
            (about.claim, entry.expect) = (entry.claim.take(), Verdict::Pass);
        }
        Self {
            about,
            submission,
            doubt: None,
            own_link: address.and_then(|it| link::decode(it).ok()),
        }
    }

    /// The answers of one post. The second is named such as `1234-2`.
    pub fn of_post(catalog: &Catalog, rules: &Rules, thread: &Thread, post: &Post) -> Vec<Self> {
        let subject = |(answer, number): (Answer, usize)| {
            let name =
                if number == 1 { post.id.to_string() } else { format!("{}-{number}", post.id) };
            let (path, Heading { text, language, claim, .. }) =
                (PathBuf::from(name), &answer.heading);
            let entry = entry(&catalog.languages, rules, &answer, &path);
            let about = About {
                answer_id: Some(post.id),
                author: post.author.clone(),
                remark: answer.code.as_ref().ok().and_then(|code| code.remark),
                link: thread.link_to(post),
                heading: Some(text.clone()).filter(|text| !text.is_empty()),
                language: match &entry {
                    Ok(entry) if language.is_empty() => entry.language.name.clone(),
                    _ => language.clone(),
                },
                claim: claim.main(rules.score).map(|count| count.value),
                count: entry
                    .as_ref()
                    .ok()
                    .and_then(|entry| count::of_post(&answer, entry, rules.score)),
            };
            let submission = Submission { path, challenge: Some(rules.id.clone()), entry };
            Self {
                about,
                submission,
                doubt: doubt(&answer),
                own_link: answer
                    .code
                    .ok()
                    .and_then(|code| code.link)
                    .filter(|_| !answer.prose.has_own_way),
            }
        };
        thread::answers(&post.body).into_iter().zip(1..).map(subject).collect()
    }
}

fn doubt(answer: &Answer) -> Option<&'static str> {
    let code = answer.code.as_ref().ok()?;
    let footer = code.link.as_ref().map(|link| Harness::of(link).footer).unwrap_or_default();
    let is_generic = memchr::memmem::find(&code.bytes, b"auto").is_some();
    if answer.may_lack_characters() {
        Some("it fails, but the page may have lost characters of its source")
    } else if code.is_only_linked() {
        Some("its link's code fails, but the post shows other code")
    } else {
        (is_generic && (answer.prose.names_a_container || thread::names_a_container(&footer)))
            .then_some("it fails on a vector, but may be meant for another container")
    }
}

/// The rows that an answer may be meant for, the likeliest first. There is none for a language
/// that the table lacks.
pub fn language_of<'a>(languages: &'a Languages, answer: &Answer) -> Vec<&'a Arc<Language>> {
    let named = languages.called(&answer.heading.language);
    let link = answer.code.as_ref().ok().and_then(|code| code.link.as_ref());
    let Some(link) = link.filter(|link| !link.language.is_empty()) else { return named };
    // A link may also run the answer through an interpreter that is written in another language.
    let harness = Harness::of(link);
    let is_alone = answer.code.as_ref().is_ok_and(|code| code.bytes == link.code);
    let runs_it = is_alone && (harness.header.is_empty() || harness.binding().is_some());
    match languages.of_link(link) {
        Some(row) if runs_it || named.contains(&row) => vec![row],
        // The link is for a version or a dialect that the table lacks.
        None if runs_it => Vec::new(),
        _ => named,
    }
}

fn entry(languages: &Languages, rules: &Rules, answer: &Answer, name: &Path) -> Result<Entry> {
    let code = answer.code.as_ref().map_err(Error::new)?;
    let rows = language_of(languages, answer);
    let mut entries = rows.into_iter().map(|row| posted(row, rules, answer, code));
    let unknown = || {
        let linked = code.link.as_ref().map(|link| &link.language).filter(|it| !it.is_empty());
        // A heading may name a row although its link is for a dialect that the table lacks.
        let is_other = |name: &&String| !name.is_empty() && languages.called(name).is_empty();
        let name = Some(&answer.heading.language).filter(is_other).or(linked);
        let name = name.ok_or_else(|| Error::new("it names no language"))?;
        let id = linked.unwrap_or(name).to_lowercase();
        let row = Arc::new(Language { id, name: name.clone(), ..Language::default() });
        Ok(Posted::new(&row, &code.bytes, &[], &Harness::default()))
    };
    let entry_of = |posted: Posted| posted.entry(name, rules, &Declarations::default());
    let mut first = entry_of(entries.next().map_or_else(unknown, Ok)?)?;
    for mut other in entries.flat_map(entry_of) {
        let more = std::mem::take(&mut other.other_readings);
        first.other_readings.extend([other].into_iter().chain(more));
    }
    Ok(first)
}

fn posted(language: &Arc<Language>, rules: &Rules, answer: &Answer, code: &Code) -> Posted {
    let Answer { heading, prose, .. } = answer;
    let marks = heading.marks.iter().filter(|mark| is_free_flag(language, mark));
    let stated = Vec::from_iter(heading.flags.iter().chain(marks).cloned());
    let linked = code.link.as_ref().map(|link| &link.flags).filter(|flags| !flags.is_empty());
    let harness =
        code.link.as_ref().map(|link| Harness::around(link, &code.bytes)).unwrap_or_default();
    let with = |flags: &[String]| {
        let mut posted = Posted::new(language, &code.bytes, flags, &harness);
        if rules.sequence {
            posted.readings.extend(ways_to_give_a_sequence(&posted.readings[0].clone()));
        }
        posted
    };
    let stated = flags::for_a_file(language, linked.unwrap_or(&stated));
    let mut posted = with(&stated);
    for other in flags::other_sets(language, &code.bytes, &stated, &prose.flags) {
        posted.readings.extend(with(&other).readings);
    }
    // Rust checks for overflow unless it optimises, and a post seldom says which build it means.
    if driver(language).may_optimise() {
        posted.readings.push(Declarations { optimize: Some(true), ..posted.readings[0].clone() });
    }
    posted
}

/// The site lets an answer count from 0 or 1, and give one term, the first terms or all of them.
fn ways_to_give_a_sequence(plain: &Declarations) -> impl Iterator<Item = Declarations> {
    let ways = [
        (Some(0), Yields::Nth),
        (Some(1), Yields::Nth),
        (None, Yields::First),
        (None, Yields::All),
    ];
    ways.into_iter().map(|(index_from, yields)| Declarations {
        index_from,
        yields: Some(yields),
        ..plain.clone()
    })
}
