//! The root's files as they were last read: the contest, its challenges and its languages.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::names;
use super::served_challenge::ServedChallenge;
use super::store::submissions::Submission;
use crate::catalog::{Catalog, Contest, Phase, Root, visible};
use crate::error::{Error, Kind, Result};
use crate::judge::{Judgement, Outcome, Progress, Request};
use crate::key::Key;
use crate::language::{Host, Language, readable};

pub struct LoadedContest {
    pub contest: Contest,
    /// The challenges, in the order in which they are shown.
    pub challenges: Vec<Arc<ServedChallenge>>,
    /// The languages that can be run here.
    pub languages: Vec<Arc<Language>>,
    pub stamps: Stamps,
    /// Whether a challenge failed for a cause that may pass.
    pub is_worth_retrying: bool,
    /// How many times the files have been read before.
    pub generation: u64,
    /// By each challenge's id, the stamps that the languages and its own folder had when it was
    /// read.
    read_at: BTreeMap<String, (Key, Option<Key>)>,
}

/// Digests that change when any of the contest's files is saved.
#[derive(Clone, PartialEq, Eq)]
pub struct Stamps {
    contest: Key,
    languages: Key,
    challenges: BTreeMap<PathBuf, Key>,
}

impl LoadedContest {
    /// Reads the root's files. A challenge that cannot be read gets a warning, and stays as it was
    /// `before` or is left out.
    pub fn load(
        root: &Root,
        host: &Arc<Host>,
        before: Option<&Self>,
        request: Request,
    ) -> Result<Self> {
        let stamps = Stamps::of(root);
        let open = || Catalog::of(root.clone());
        let catalog = open()?;
        let contest = Contest::load(&catalog)?;
        let languages = runnable(&catalog, host)?;
        let (mut challenges, mut read_at, mut is_worth_retrying) =
            (Vec::new(), BTreeMap::new(), false);
        for id in offered(&catalog, &contest) {
            let stamp = (stamps.languages, stamps.challenges.get(&root.cases().join(&id)).copied());
            let old = before.and_then(|before| before.served(&id)).cloned();
            let served = match &old {
                Some(old) if before.and_then(|one| one.read_at.get(&id)) == Some(&stamp) => {
                    Ok(old.clone())
                }
                _ => ServedChallenge::load(open()?, &id, host, request).map(Arc::new),
            };
            request.stop.check()?;
            match served {
                Ok(served) => {
                    read_at.insert(id, stamp);
                    challenges.push(served);
                }
                Err(error) => {
                    let fate = if old.is_some() { "stays as it was" } else { "is left out" };
                    (request.progress)(Progress::Warning(&format!("`{id}` {fate}: {error}")));
                    is_worth_retrying |= error.kind == Kind::Transient;
                    challenges.extend(old);
                }
            }
        }
        if challenges.is_empty() {
            return Err(Error::in_file(&root.cases(), "there is no challenge to serve"));
        }
        let generation = before.map_or(0, |before| before.generation + 1);
        Ok(Self { contest, challenges, languages, stamps, is_worth_retrying, generation, read_at })
    }

    pub fn served(&self, id: &str) -> Option<&Arc<ServedChallenge>> {
        self.challenges.iter().find(|served| served.id() == id)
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
        self.contest.phase()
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

/// The challenges that the contest names, or else the root's own, or else the built-in ones.
pub fn offered(catalog: &Catalog, contest: &Contest) -> Vec<String> {
    let is_own = |id: &&str| catalog.root.cases().join(id).is_dir();
    let has_own = catalog.challenges().any(|id| is_own(&id));
    let usual = catalog.challenges().filter(|id| !has_own || is_own(id)).map(str::to_owned);
    contest.challenges.clone().unwrap_or_else(|| usual.collect())
}

/// The languages that can be run here. This fails if entries in any of them could read the
/// database, or the cases with their answers.
fn runnable(catalog: &Catalog, host: &Host) -> Result<Vec<Arc<Language>>> {
    let real = |path: &Path| Path::new(".").join(path).canonicalize().ok();
    let secrets = [catalog.root.contest_folder(), catalog.root.cases(), host.cache.root().into()];
    let mut runnable = Vec::new();
    for language in
        catalog.languages.all().iter().filter(|it| !it.unconfined || host.sandbox.is_off)
    {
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
