//! One challenge as the server holds it.

use std::sync::Arc;

use super::names;
use super::store::challenges::Record;
use super::store::submissions::{Content, Submission};
use crate::catalog::{Catalog, Entry, Rules};
use crate::challenge::{Challenge, default_suite};
use crate::error::{Error, Result};
use crate::judge::{self, Judge, Judged, Judgement, Request};
use crate::key::Key;
use crate::language::Host;
use crate::leaderboard::{self, Example, conceal};
use crate::memo::Memo;
use crate::stop::Stop;
use crate::stored::keys;
use crate::suite::Suite;
use crate::text::suggest;
use crate::verdict::Verdict;

pub struct ServedChallenge {
    /// The challenge's own judge, which keeps the files as they were read, whatever becomes of
    /// them.
    pub judge: Judge,
    pub challenge: Arc<Challenge>,
    pub examples: Arc<[Example]>,
    excerpt: Memo<Challenge>,
    /// A digest that changes with anything that could change a verdict or a score.
    pub basis: String,
    /// The version of golfcheck, and a digest of all that contestants should hear of a change in.
    pub digest: String,
}

impl ServedChallenge {
    /// Loads a challenge. It makes the default suite too, so that a fault shows now and no
    /// contestant waits for the suite. `machine` is from [`machine_key`].
    pub fn load(
        catalog: Catalog,
        id: &str,
        host: &Arc<Host>,
        machine: Key,
        request: Request,
    ) -> Result<Self> {
        let judge = Judge::new(catalog, host.clone());
        let challenge = judge.challenge(id)?;
        challenge.check_rankable()?;
        default_suite(&challenge, request.seed, request.jobs, request.stop)?;
        let (files, rules) = (start_of_basis(&challenge), &challenge.rules);
        let (basis, told) = (format!("{files} {machine}"), Key::of(&(&files, &rules.statement)));
        let digest = format!("{} {told}", env!("CARGO_PKG_VERSION"));
        let examples = leaderboard::examples(&challenge, request.stop);
        Ok(Self { judge, challenge, examples, excerpt: Memo::default(), basis, digest })
    }

    pub fn id(&self) -> &str {
        &self.challenge.rules.id
    }

    pub fn record(&self) -> Record {
        let (digest, basis) = (Some(self.digest.clone()), Some(self.basis.clone()));
        Record { metric: self.challenge.rules.score, digest, basis }
    }

    /// All that a run may meet of the challenge.
    pub fn excerpt(&self, seed: u64, stop: Stop) -> Result<Arc<Challenge>> {
        self.excerpt.get(|| {
            let mut shown = Suite::default();
            for Example { input, outputs } in self.examples.iter() {
                shown.push(input, outputs.first().map_or("", String::as_str));
            }
            self.challenge.excerpt(shown, seed, stop)
        })
    }

    /// The entry that a submission holds. Whatever it declares, it is by `author`, and is meant to
    /// pass.
    pub fn entry(&self, author: &str, content: &Content) -> Result<Entry> {
        let languages = &self.judge.catalog.languages;
        let (id, all) = (&content.language, languages.all().iter());
        let all = all.filter(|language| names::extension(language, languages).is_some());
        let language = all
            .clone()
            .find(|one| [&one.id, &one.name].iter().any(|own| own.eq_ignore_ascii_case(id)));
        let language = language.ok_or_else(|| {
            let known = suggest(id, all.map(|language| language.id.as_str()));
            Error::new(format!("unknown language `{id}`; {known}"))
        })?;
        let path = names::path(self.id(), author, language, languages);
        let entry = Entry::of_texts(
            path,
            &self.challenge.rules,
            language,
            &content.source,
            &content.declares,
        )?;
        if let Some(flaw) = judge::flaw_of_settings(&self.challenge.contract, &entry.settings) {
            return Err(Error::new(format!("declarations: {flaw}")));
        }
        Ok(Entry {
            author: Some(author.to_owned()),
            submitted: None,
            expect: Verdict::Pass,
            ..entry
        })
    }

    /// Makes a stored judgement ready to show: with its drawing, and without any case that has been
    /// hidden since.
    pub fn judged(&self, submission: &Submission, mut judgement: Judgement) -> Result<Judged> {
        let mut entry = self.entry(&submission.author_name, &submission.content)?;
        entry.submitted = Some(submission.time_as_text());
        if let Some(failure) = &mut judgement.counterexample {
            failure.drawing = self.challenge.draw(&failure.input, &failure.printed);
        }
        let mut judged = Judged { entry, metric: self.challenge.rules.score, judgement };
        conceal::hidden_cases(&mut judged, &self.challenge);
        Ok(judged)
    }
}

/// The part of a basis that follows from the machine: the languages, their toolchains and golfcheck.
pub fn machine_key(catalog: &Catalog, host: &Host) -> Key {
    let version = |language| host.toolchain(language).map(|own| own.version.clone());
    let languages = catalog.languages.all().iter().map(|one| (keys::row(one), version(one)));
    Key::of(&(Vec::from_iter(languages), Key::of_this_program()))
}

/// The part of a basis that follows from the challenge's files alone, and not from the machine
/// or the name of their folder.
pub fn start_of_basis(challenge: &Challenge) -> String {
    let mut rules = Rules::clone(&challenge.rules);
    (rules.id, rules.title, rules.statement, rules.link, rules.keys) = Default::default();
    Key::of(&(challenge.content_key, format!("{rules:?}"))).to_string()
}
