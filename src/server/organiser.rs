//! What the organiser can do to a contest, whether or not its server is running.

use std::path::Path;

use super::served_challenge::start_of_basis;
use super::store::authors::{self, Author};
use super::store::challenges::{self, Record};
use super::store::notices::{self, Subject};
use super::store::submissions::{self, Filter, Submission};
use super::store::{BACKUP, Store, counterexamples, known_files, schedule, verdicts};
use super::{problems, secrets};
use crate::catalog::{Catalog, Contest, Destination, Phase, Root, Rules};
use crate::error::{Error, Result};
use crate::judge::Judge;
use crate::text::suggest;

fn author(store: &Store, name: &str) -> Result<Author> {
    let all = store.read(authors::all)?;
    store.read(|database| authors::named(database, name))?.ok_or_else(|| {
        let known = suggest(name, all.iter().map(|author| author.name.as_str()));
        Error::new(format!("no author is called `{name}`; {known}"))
    })
}

/// Gives an author a new password, and returns it. The author is logged out everywhere.
pub fn reset_password(root: &Root, name: &str) -> Result<String> {
    let store = Store::open(root)?;
    let (id, password) = (author(&store, name)?.id, secrets::password()?);
    let hash = secrets::hash(&password)?;
    store.write(|database| authors::set_password(database, id, &hash)).map(|()| password)
}

/// Whether to disqualify or to restore, and the reason that the author is given.
#[derive(Clone, Copy)]
pub struct Ruling<'a> {
    pub is_disqualified: bool,
    pub reason: Option<&'a str>,
}

pub fn disqualify_author(root: &Root, name: &str, ruling: Ruling) -> Result<()> {
    let (store, Ruling { is_disqualified, reason }) = (Store::open(root)?, ruling);
    let id = author(&store, name)?.id;
    let message = is_disqualified.then(|| notices::disqualification("this account", reason));
    store.write(|database| {
        authors::disqualify(database, id, is_disqualified, reason)?;
        notices::set(database, Subject::DisqualifiedAuthor(id), message.as_deref())
    })
}

/// Rules on a submission, and on its author's others with the same source. Returns their numbers.
pub fn disqualify_entry(root: &Root, id: i64, ruling: Ruling) -> Result<Vec<i64>> {
    let (store, Ruling { is_disqualified, reason }) = (Store::open(root)?, ruling);
    let submission = submission(&store, id)?;
    let what = format!("submission {id}");
    let message = is_disqualified.then(|| notices::disqualification(&what, reason));
    store.write(|database| {
        let copies = submissions::copies(database, submission.author, &submission.content, false)?;
        for copy in &copies {
            submissions::disqualify(database, copy.id, is_disqualified, reason)?;
            let message = message.as_deref().filter(|_| copy.id == id);
            notices::set(database, Subject::DisqualifiedEntry(copy), message)?;
        }
        Ok(copies.iter().map(|copy| copy.id).collect())
    })
}

/// The catalog as the root's live contest reads it.
pub fn catalog(catalog: Catalog) -> Result<Catalog> {
    Ok(Store::open(&catalog.root)?.read(known_files::read)?.narrow(catalog))
}

/// Ends the contest now. Returns false if it had ended already.
pub fn end(root: &Root) -> Result<bool> {
    Store::open(root)?.write(schedule::end)
}

/// Takes submissions again after the end, until the `ends` of `contest.toml`. The seed has been
/// public, so all entries are judged again on a new one.
pub fn reopen(catalog: &Catalog) -> Result<()> {
    let (store, seed) = (Store::open(&catalog.root)?, secrets::seed()?);
    let contest = store.read(known_files::read)?.load_contest(catalog)?;
    if contest.phase() == Phase::Over {
        let cause = "`ends` is in the past; move it or remove it first";
        return Err(Error::in_file(&Contest::file(&catalog.root), cause));
    }
    store.write(|database| {
        if schedule::reopen(database, contest.ends, seed)? {
            for id in challenges::entered(database)? {
                verdicts::outdate(database, &id)?;
            }
        }
        Ok(())
    })
}

/// If the root has a live contest, gives `contest` the times that hold there, and returns its seed.
pub fn follow_live_contest(root: &Root, contest: &mut Contest) -> Result<Option<u64>> {
    if !Store::file(root).exists() {
        return Ok(None);
    }
    let store = Store::open(root)?;
    store.read(known_files::read)?.check_contest(root)?;
    let schedule = store.write(|database| match schedule::read(database)? {
        // Whoever reads this may make the sources public, so the end has to be final.
        schedule if schedule.is_undecided(contest.ends) => schedule::follow(database, contest),
        schedule => Ok(schedule),
    })?;
    schedule.apply(contest);
    Ok(Some(schedule.seed()))
}

/// Gives the submissions of `old` to the challenge `new`, and returns how many they are.
pub fn rename(catalog: &Catalog, old: &str, new: &str) -> Result<usize> {
    let (store, folder) = (Store::open(&catalog.root)?, catalog.root.cases().join(old));
    let entered = store.read(challenges::entered)?;
    let known_files = store.read(known_files::read)?;
    // While `challenges` still names the old folder, the contest cannot be read.
    let offered = known_files.load_contest(catalog).map(|it| known_files.offered(catalog, &it));
    let is_offered = |id: &str| offered.iter().flatten().any(|own| own == id);
    let is_candidate = |id: &&str| is_offered(id) || catalog.root.cases().join(id).is_dir();
    let candidates = Vec::from_iter(catalog.challenges().filter(is_candidate));
    if !entered.contains(old) {
        let known = suggest(old, entered.iter().map(String::as_str));
        return Err(Error::new(format!("nobody has entered `{old}`; {known}")));
    } else if folder.is_dir() {
        return Err(Error::in_file(&folder, "this folder is still there; rename it first"));
    } else if is_offered(old) {
        return Err(Error::new(format!("`{old}` is still among the contest's challenges")));
    } else if !candidates.contains(&new) {
        let known = suggest(new, candidates.iter().copied());
        return Err(Error::new(format!("unknown challenge `{new}`; {known}")));
    } else if store.read(|database| challenges::ran_side_by_side(database, old, new))? {
        return Err(Error::new(format!(
            "`{new}` was served while `{old}` was, so it is another challenge"
        )));
    }
    store.write(|database| challenges::rename(database, old, new))
}

/// Has every entry, or those of `only`, judged again by the files as they are now, even after the
/// end. Returns how many that is.
pub fn rejudge(judge: &Judge, only: Option<&str>) -> Result<usize> {
    let store = Store::open(&judge.catalog.root)?;
    let known_files = store.read(known_files::read)?;
    let mut ids = known_files.offered(&judge.catalog, &known_files.load_contest(&judge.catalog)?);
    if let Some(id) = only.filter(|id| !ids.iter().any(|own| own == id)) {
        let known = suggest(id, ids.iter().map(String::as_str));
        return Err(Error::new(format!("unknown challenge `{id}`; {known}")));
    }
    let entered = store.read(challenges::entered)?;
    ids.retain(|id| entered.contains(id) && only.is_none_or(|only| only == id));
    let bests = store.read(submissions::bests)?;
    let read = |id: String| {
        known_files.check_challenge(&judge.catalog.root, &id)?;
        let challenge = judge.challenge(&id)?;
        check_toolchains(judge, &challenge.rules, &bests)?;
        Ok((id, challenge.rules.score, start_of_basis(&challenge), judge.remembered(&challenge)?))
    };
    let all = ids.into_iter().map(read).collect::<Result<Vec<_>>>()?;
    store.write(|database| {
        let (mut records, mut count) = (challenges::all(database)?, 0);
        for (id, metric, basis, remembered) in all {
            let digest = records.remove(&id).and_then(|record| record.digest);
            challenges::set(database, &id, &Record { metric, digest, basis: Some(basis) })?;
            for inputs in remembered {
                counterexamples::add(database, &id, None, &inputs)?;
            }
            count += verdicts::outdate(database, &id)?;
        }
        Ok(count)
    })
}

/// Fails if one of a challenge's ranked entries is in a language that cannot be run here.
fn check_toolchains(judge: &Judge, rules: &Rules, bests: &[Submission]) -> Result<()> {
    let is_ranked = |id: &str| {
        bests.iter().any(|best| best.content.challenge == rules.id && best.content.language == id)
    };
    let all = judge.catalog.languages.all().iter();
    let mut needed = all.filter(|one| rules.takes_language(&one.id) && is_ranked(&one.id));
    match needed.find(|language| judge.host.toolchain(language).is_none()) {
        Some(language) => Err(Error::new(format!(
            "{} cannot be run here, so nothing is judged again; `golfcheck doctor` says why",
            language.name
        ))),
        None => Ok(()),
    }
}

/// Fails if the last server to try could not judge some passes again.
pub fn check_postponed(root: &Root) -> Result<()> {
    problems::of_postponed(&Store::open(root)?)?.map_or(Ok(()), |problem| Err(Error::new(problem)))
}

/// Drops the counterexamples that a challenge's entries share, if the root has a contest.
pub fn forget(root: &Root, challenge: &str) -> Result<usize> {
    if !Store::file(root).exists() {
        return Ok(0);
    }
    Store::open(root)?.write(|database| {
        let count = counterexamples::forget(database, challenge)?;
        if count > 0 {
            challenges::freeze_if_over(database, challenge)?;
            verdicts::outdate(database, challenge)?;
        }
        Ok(count)
    })
}

pub fn back_up(catalog: &Catalog, target: &Path) -> Result<()> {
    let destination = Destination::check(catalog, target, BACKUP)?;
    Store::open(&catalog.root)?.back_up(&destination)
}

/// Lists submissions, the oldest first, without their sources.
pub fn list(root: &Root, name: Option<&str>, challenge: Option<&str>) -> Result<Vec<Submission>> {
    let store = Store::open(root)?;
    let author = name.map(|name| author(&store, name)).transpose()?.map(|author| author.id);
    let filter = Filter { author, challenge, before: None };
    let mut all = store.read(|database| submissions::history(database, &filter, i64::MAX))?;
    if let Some(id) = challenge.filter(|id| all.is_empty() && !root.cases().join(id).is_dir()) {
        let known = store.read(challenges::entered)?;
        if !known.contains(id) {
            let known = suggest(id, known.iter().map(String::as_str));
            return Err(Error::new(format!("nobody has entered `{id}`; {known}")));
        }
    }
    all.reverse();
    Ok(all)
}

pub fn source(root: &Root, id: i64) -> Result<Vec<u8>> {
    Ok(submission(&Store::open(root)?, id)?.content.source)
}

fn submission(store: &Store, id: i64) -> Result<Submission> {
    let found = store.read(|database| submissions::one(database, id))?;
    found.ok_or_else(|| Error::new(format!("there is no submission {id}")))
}
