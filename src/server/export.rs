//! Writing the ranked entries to `solutions/`, where `golfcheck leaderboard` finds them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use chrono::SecondsFormat;

use super::store::submissions::{self, Submission};
use super::store::{Store, verdicts};
use super::{names, offer, setup};
use crate::catalog::{Contest, declarations_path};
use crate::error::{Context, Error, Result};
use crate::files;
use crate::judge::Judge;

/// Starts the TOML of every entry that an export wrote, and that the next may replace or remove.
const MARK: &str = "# Exported from the live contest";

pub struct Exported {
    pub written: usize,
    /// Those of an earlier export that no longer rank.
    pub removed: usize,
    /// Entries under `solutions/` that are not the contest's, and that a board will rank as well.
    pub others: usize,
    pub unjudged: usize,
    /// Submissions that a server has yet to judge again.
    pub outdated: usize,
    pub seed: u64,
}

pub fn export(judge: &Judge) -> Result<Exported> {
    let catalog = &judge.catalog;
    let (root, store) = (&catalog.root, Store::open(&catalog.root)?);
    let offered = setup::offered(catalog, &Contest::load(catalog)?);
    let placed = |best: Submission| {
        let (challenge, all) = (&best.content.challenge, &catalog.languages);
        let language = all.all().iter().find(|language| language.id == best.content.language)?;
        let path = root.path.join(names::path(challenge, &best.author_name, language, all));
        offered.contains(challenge).then_some((path, best))
    };
    let bests = BTreeMap::from_iter(store.read(submissions::bests)?.into_iter().filter_map(placed));
    let is_there = |path: &Path| path.symlink_metadata().is_ok();
    let is_foreign = |path: &&PathBuf| {
        (is_there(path) || is_there(&declarations_path(path))) && !is_exported(path)
    };
    if let Some(path) = bests.keys().find(is_foreign) {
        return Err(Error::in_file(
            path,
            "an export did not write this, and would replace it; move it",
        ));
    }
    for (path, best) in &bests {
        // The mark goes first, so that an export that is cut short can be run again.
        files::replace(&declarations_path(path), declarations(best))?;
        files::replace(path, &best.content.source)?;
    }
    let found = catalog.find_entries(&[], None).unwrap_or_default().into_iter();
    let (stale, others): (Vec<_>, Vec<_>) =
        found.filter(|path| !bests.contains_key(path)).partition(|path| is_exported(path));
    for path in stale.iter().flat_map(|path| [path.clone(), declarations_path(path)]) {
        fs::remove_file(&path).cannot("remove it", &path)?;
    }
    let unjudged = store.read(submissions::unjudged)?.len();
    let mut outdated = 0;
    // A server keeps a challenge as it was while its files have a mistake.
    for challenge in offered.iter().filter_map(|id| judge.challenge(id).ok()) {
        let (id, basis) = (&challenge.rules.id, offer::start_of_basis(&challenge));
        outdated += store.read(|all| verdicts::stale(all, id, &basis))?.len();
    }
    Ok(Exported {
        written: bests.len(),
        removed: stale.len(),
        others: others.len(),
        unjudged,
        outdated,
        seed: store.seed,
    })
}

fn is_exported(source: &Path) -> bool {
    files::read(&declarations_path(source)).is_ok_and(|text| text.starts_with(MARK.as_bytes()))
}

fn declarations(best: &Submission) -> String {
    let mut keys: toml::Table = best.content.declares.parse().unwrap_or_default();
    keys.remove("expect");
    keys.insert("author".into(), best.author_name.clone().into());
    keys.insert(
        "submitted".into(),
        best.submitted.to_rfc3339_opts(SecondsFormat::Micros, true).into(),
    );
    format!("{MARK}, where it is submission {}.\n{keys}", best.id)
}
