//! The board of the entries under `solutions/`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::board::Leaderboard;
use super::example::examples;
use super::history::{self, Seniority};
use super::options::BoardOptions;
use super::section::Section;
use crate::catalog::{Catalog, Contest, Entry, Selection};
use crate::challenge::default_suite;
use crate::error::{Error, Result};
use crate::judge::{Judge, Outcome, Progress, Request};
use crate::text::{escape_path, suggest};
use crate::verdict::Verdict;

/// Judges and ranks every entry. This fails if any challenge on the board cannot be read, since the
/// standings would be wrong without it.
pub fn judge_all(
    judge: &Judge,
    contest: &Contest,
    options: BoardOptions,
    request: Request,
) -> Result<Leaderboard> {
    let catalog = &judge.catalog;
    check_chosen_challenge(catalog, contest, &options)?;
    if options.starts.is_some() {
        return Ok(Leaderboard::new(&catalog.root, options, Vec::new(), |_| Seniority::new()));
    }
    let files = entry_files(catalog, contest, &options, request)?;
    let mut sections = Vec::new();
    for id in shown_challenges(catalog, contest, &options, &files) {
        let challenge = judge.challenge(&id)?;
        challenge.check_rankable()?;
        let examples = examples(&challenge, request.stop);
        sections.push(Section::new(Some(id), Some(challenge), examples));
    }
    let mut outcomes = outcomes_by_challenge(judge, &files, request)?;
    if outcomes.contains_key(&None) {
        sections.push(Section::new(None, None, Default::default()));
    }
    let mut entered = Vec::new();
    for section in sections {
        let outcomes = outcomes.remove(&section.id).unwrap_or_default();
        // A mistake in a challenge's programs shows only when they run, and breaks its entries.
        if let Some(challenge) = &section.challenge
            && outcomes.iter().any(|outcome| matches!(outcome, Outcome::Broken { .. }))
        {
            default_suite(challenge, request.seed, request.jobs, request.stop)?;
        }
        entered.push((section, outcomes));
    }
    let board = Leaderboard::new(&catalog.root, options, entered, |tied| {
        history::seniority(&catalog.root.path, tied, request)
    });
    request.stop.check().map(|()| board)
}

fn check_chosen_challenge(
    catalog: &Catalog,
    contest: &Contest,
    options: &BoardOptions,
) -> Result<()> {
    let Some(chosen) = &options.challenge else { return Ok(()) };
    match &contest.challenges {
        Some(listed) if !listed.contains(chosen) => {
            let known = suggest(chosen, listed.iter().map(String::as_str));
            let cause = format!("`{chosen}` is not among its `challenges`; {known}");
            Err(Error::in_file(&Contest::file(&catalog.root), cause))
        }
        _ => catalog.rules(chosen).map(drop),
    }
}

/// The challenge that a file answers, unless its folder under `solutions/` is mistyped.
fn challenge_of(catalog: &Catalog, file: &Path) -> Option<String> {
    catalog.challenge_of(file, &Selection::default()).filter(|id| catalog.has_challenge(id))
}

/// The challenges that the contest lists, or else the root's own and any built-in one that has
/// entries.
fn shown_challenges(
    catalog: &Catalog,
    contest: &Contest,
    options: &BoardOptions,
    files: &[PathBuf],
) -> Vec<String> {
    let mut ids = contest.challenges.clone().unwrap_or_else(|| {
        let own = catalog.challenges().filter(|id| catalog.root.cases().join(id).is_dir());
        let entered = files.iter().filter_map(|file| challenge_of(catalog, file));
        BTreeSet::from_iter(own.map(str::to_owned).chain(entered)).into_iter().collect()
    });
    ids.retain(|id| options.challenge.as_ref().is_none_or(|only| only == id));
    ids
}

fn entry_files(
    catalog: &Catalog,
    contest: &Contest,
    options: &BoardOptions,
    request: Request,
) -> Result<Vec<PathBuf>> {
    let mut files = match catalog.find_entries(&[], options.challenge.as_deref()) {
        // A contest that nobody has entered needs its board, to show the challenges.
        Err(_) if catalog.root.cases().is_dir() || Contest::file(&catalog.root).exists() => {
            return Ok(Vec::new());
        }
        found => found?,
    };
    if let Some(language) = &options.language {
        files.retain(|file| catalog.languages.of(file).is_ok_and(|own| own.id == language.id));
        if files.is_empty() {
            let cause = format!("no entries in {} to judge", language.name);
            return Err(Error::in_file(&catalog.root.solutions(), cause));
        }
    }
    if let Some(listed) = &contest.challenges {
        files.retain(|file| match challenge_of(catalog, file) {
            Some(id) => listed.contains(&id),
            // On the board, its folder or its error could name a challenge that is held back.
            None => {
                let file = escape_path(file);
                let warning = format!("left off the board: {file} is in no challenge's folder");
                (request.progress)(Progress::Warning(&warning));
                false
            }
        });
    }
    Ok(files)
}

fn outcomes_by_challenge(
    judge: &Judge,
    files: &[PathBuf],
    request: Request,
) -> Result<BTreeMap<Option<String>, Vec<Outcome>>> {
    let catalog = &judge.catalog;
    // An entry that is meant to fail is not even run.
    let competes = |entry: &Entry| matches!(entry.expect, Verdict::Pass | Verdict::NotRun);
    let read = |file: &Path| {
        let submission = catalog.submission(file, &Selection::default());
        submission.entry.as_ref().map_or(true, competes).then_some(submission)
    };
    let mut outcomes = BTreeMap::<_, Vec<_>>::new();
    for outcome in judge.outcomes(files, read, request)? {
        let id = outcome.challenge().filter(|id| catalog.has_challenge(id));
        outcomes.entry(id.map(str::to_owned)).or_default().push(outcome);
    }
    Ok(outcomes)
}
