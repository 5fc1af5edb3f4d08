//! The root's files as they were last read: the contest, its challenges and its languages.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::served_challenge::{ServedChallenge, machine_key};
use super::store::known_files::KnownFiles;
use super::store::schedule::Schedule;
use super::store::submissions::Submission;
use super::{names, problems};
use crate::catalog::{Catalog, Contest, Phase, Root, visible};
use crate::error::{Error, Result};
use crate::judge::{Judgement, Outcome, Request};
use crate::key::Key;
use crate::language::{Host, Language, readable};

#[derive(Clone)]
pub struct LoadedContest {
    /// The contest with the times that hold under `schedule`.
    pub contest: Contest,
    /// The contest as its file has it.
    pub written: Contest,
    /// Whether that file has changed since, and could not be read. Its times may have been moved,
    /// so neither the start nor the end comes.
    pub is_in_doubt: bool,
    waits_to_start: bool,
    /// The optional files that this was read from.
    pub files: KnownFiles,
    pub schedule: Schedule,
    pub catalog: Arc<Catalog>,
    /// The challenges, in the order in which they are shown.
    pub challenges: Vec<Arc<ServedChallenge>>,
    /// The languages that the contest takes and that can be run here.
    pub languages: Vec<Arc<Language>>,
    pub stamps: Stamps,
    /// The challenges that could not be read, by their ids.
    pub mistakes: Vec<(String, Error)>,
    /// How many other states of the contest this server has had.
    pub generation: u64,
    /// By each challenge's id, its place in `challenges` and a stamp of the files that it was read
    /// from.
    index: BTreeMap<String, (usize, Option<Key>)>,
}

/// Digests that change when any of the contest's files is saved.
#[derive(Clone, PartialEq, Eq)]
pub struct Stamps {
    pub contest: Key,
    languages: Key,
    challenges: BTreeMap<PathBuf, Key>,
}

impl LoadedContest {
    /// Reads the root's files. At the start, any mistake is an error. Later, a challenge with a
    /// mistake stays as it was `before`, or is left out if it is new.
    pub fn load(
        root: &Root,
        host: &Arc<Host>,
        before: Option<&Self>,
        known: &KnownFiles,
        request: Request,
    ) -> Result<Self> {
        let stamps = Stamps::of(root);
        let catalog = known.narrow(Catalog::of(root.clone())?);
        let contest = known.load_contest(&catalog)?;
        let (languages, machine) =
            (runnable(&catalog, &contest, host)?, machine_key(&catalog, host));
        let (mut challenges, mut index, mut mistakes) = (Vec::new(), BTreeMap::new(), Vec::new());
        for id in known.offered(&catalog, &contest) {
            let folder = stamps.challenges.get(&root.cases().join(&id));
            let stamp = Some(Key::of(&(stamps.languages, &contest.languages, folder)));
            let old = before.and_then(|before| {
                let &(place, stamp) = before.index.get(&id)?;
                Some((before.challenges[place].clone(), stamp))
            });
            let loaded = match &old {
                Some((old, old_stamp)) if *old_stamp == stamp => Ok(old.clone()),
                _ => {
                    let own = catalog.limited_to(contest.languages.clone());
                    let load = |()| ServedChallenge::load(own, &id, host, machine, request);
                    known.check_challenge(root, &id).and_then(load).map(Arc::new)
                }
            };
            request.stop.check()?;
            let (served, stamp) = match loaded {
                Ok(served) => (served, stamp),
                Err(error) if before.is_none() => return Err(error.or_in(&root.cases().join(id))),
                Err(error) => {
                    mistakes.push((id.clone(), error));
                    let Some((old, _)) = old else { continue };
                    (old, None)
                }
            };
            index.insert(id, (challenges.len(), stamp));
            challenges.push(served);
        }
        if challenges.is_empty() {
            return Err(mistakes
                .pop()
                .map_or_else(|| problems::no_challenges(root), |(_, error)| error));
        }
        let (written, schedule, catalog) = (contest.clone(), Schedule::default(), catalog.into());
        Ok(Self {
            contest,
            written,
            is_in_doubt: false,
            waits_to_start: false,
            files: KnownFiles::present(root, index.keys()),
            schedule,
            catalog,
            challenges,
            languages,
            stamps,
            mistakes,
            generation: 0,
            index,
        })
    }

    /// Whether the announced end has come, and has yet to be recorded.
    pub fn is_due(&self) -> bool {
        !self.is_in_doubt && self.schedule.is_due(self.written.ends)
    }

    pub fn follow(&mut self, schedule: Schedule) {
        let has_started = self.phase() != Phase::Before;
        (self.contest, self.schedule) = (self.written.clone(), schedule);
        schedule.apply(&mut self.contest);
        let waits = self.is_in_doubt && schedule.ended().is_none();
        self.waits_to_start = waits && !has_started;
        if waits {
            (self.contest.starts, self.contest.ends) = (None, None);
        }
    }

    pub fn served(&self, id: &str) -> Option<&Arc<ServedChallenge>> {
        self.index.get(id).map(|&(place, _)| &self.challenges[place])
    }

    /// The languages in which a challenge can be entered.
    pub fn languages_of(&self, id: &str) -> Vec<&Arc<Language>> {
        let rules = self.served(id).map(|served| &served.challenge.rules);
        let is_taken =
            |one: &&Arc<Language>| rules.is_some_and(|rules| rules.takes_language(&one.id));
        self.languages.iter().filter(is_taken).collect()
    }

    /// The most bytes that a source may have in any challenge.
    pub fn longest_source(&self) -> u64 {
        let limits = self.challenges.iter().map(|served| served.challenge.rules.limits.source());
        limits.max().unwrap_or(0)
    }

    pub fn title(&self) -> &str {
        self.contest.title.as_deref().unwrap_or("Code golf")
    }

    pub fn phase(&self) -> Phase {
        if self.waits_to_start { Phase::Before } else { self.contest.phase() }
    }

    /// What its author may see of a submission that has this judgement.
    pub fn outcome(
        &self,
        submission: &Submission,
        judgement: Result<Judgement, String>,
    ) -> Outcome {
        let challenge = &submission.content.challenge;
        let served = self.served(challenge).ok_or_else(|| Error::new(Self::WITHDRAWN));
        match served.and_then(|served| served.judged(submission, judgement.map_err(Error::new)?)) {
            Ok(judged) => Outcome::Judged(judged.into()),
            Err(error) => Outcome::Broken {
                path: format!("submission {}", submission.id).into(),
                challenge: Some(challenge.clone()),
                error,
            },
        }
    }

    pub const WITHDRAWN: &str = "its challenge is not in the contest now";
}

/// The contest's languages that can be run here. This fails if entries in any of them could read
/// the database, or the cases with their answers.
fn runnable(catalog: &Catalog, contest: &Contest, host: &Host) -> Result<Vec<Arc<Language>>> {
    let real = |path: &Path| Path::new(".").join(path).canonicalize().ok();
    let secrets = [catalog.root.contest_folder(), catalog.root.cases(), host.cache.root().into()];
    let is_wanted =
        |it: &Language| contest.takes_language(&it.id) && (!it.unconfined || host.sandbox.is_off);
    let mut runnable = Vec::new();
    for language in catalog.languages.all().iter().filter(|it| is_wanted(it)) {
        let Some(toolchain) = host.toolchain(language) else { continue };
        let readable = readable(language, &toolchain).into_iter();
        let readable = Vec::from_iter(readable.filter_map(|path| real(&path)));
        let is_open = |secret: &&PathBuf| {
            let overlaps = |secret: PathBuf| {
                readable.iter().any(|open| secret.starts_with(open) || open.starts_with(&secret))
            };
            host.sandbox.exposes(secret).is_some() || real(secret).is_some_and(overlaps)
        };
        if let Some(secret) = secrets.iter().find(is_open) {
            let cause = format!(
                "{} entries could read this; move it, or narrow the language's `read`",
                language.name
            );
            return Err(Error::in_file(secret, cause));
        }
        runnable.extend(names::extension(language, &catalog.languages).map(|_| language.clone()));
    }
    if runnable.is_empty() && contest.languages.is_some() {
        let cause = "none of its `languages` can be run here; `golfcheck doctor` says why";
        return Err(Error::in_file(&Contest::file(&catalog.root), cause));
    }
    Ok(runnable)
}

impl Stamps {
    pub fn of(root: &Root) -> Self {
        let file = |path: &Path| {
            let changed =
                path.metadata().ok().map(|file| (file.ino(), file.ctime(), file.ctime_nsec()));
            Key::of(&(Key::of_stamp(path), changed))
        };
        let folder = |path: PathBuf| {
            let files = Vec::from_iter(visible(&path, true).flatten().map(|one| file(one.path())));
            (path, Key::of(&files))
        };
        let folders = std::fs::read_dir(root.cases()).into_iter().flatten().flatten();
        Self {
            contest: file(&Contest::file(root)),
            languages: file(&root.path.join("languages.toml")),
            challenges: folders
                .map(|item| item.path())
                .filter(|path| path.is_dir())
                .map(folder)
                .collect(),
        }
    }
}
