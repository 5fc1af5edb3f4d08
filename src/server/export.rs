//! Writing the ranked entries to `solutions/`, where `golfcheck leaderboard` finds them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::store::submissions::{self, Submission};
use super::store::{Store, challenges, known_files, verdicts};
use super::{names, organiser, problems, served_challenge};
use crate::catalog::{Catalog, Destination, Phase, Product, declarations_path};
use crate::error::{Context, Result};
use crate::files;
use crate::judge::Judge;

/// This starts the TOML of every entry that an export wrote, which the next export may replace or
/// remove.
const MARK: &str = "# Exported from the live contest, where it is submission ";

pub struct Exported {
    pub written: usize,
    /// How many entries of an earlier export no longer rank.
    pub removed: usize,
    /// Entries under `solutions/` that are not the contest's, and that a board will rank as well.
    pub others: usize,
    pub unjudged: usize,
    /// Submissions that a server has yet to judge again.
    pub outdated: usize,
    pub seed: u64,
    /// Whether the sources and the seed are public.
    pub is_over: bool,
    /// Why the ranks of some challenges are absent, or not those of their files.
    pub warnings: Vec<String>,
}

pub fn export(judge: &Judge) -> Result<Exported> {
    let catalog = &judge.catalog;
    let (root, store) = (&catalog.root, Store::open(&catalog.root)?);
    let known_files = store.read(known_files::read)?;
    let mut contest = known_files.load_contest(catalog)?;
    let seed = organiser::follow_live_contest(root, &mut contest)?.unwrap_or_default();
    let offered = BTreeSet::from_iter(known_files.offered(catalog, &contest));
    // A challenge that has lost its folder keeps its ranks.
    let (entered, unlisted): (BTreeSet<_>, _) = (store.read(challenges::entered)?.into_iter())
        .partition(|id| offered.contains(id) || !catalog.has_challenge(id));
    let placed = |best: Submission| {
        let (challenge, all) = (&best.content.challenge, &catalog.languages);
        let language = all.all().iter().find(|language| language.id == best.content.language)?;
        let path = root.path.join(names::path(challenge, &best.author_name, language, all));
        entered.contains(challenge).then_some((path, best))
    };
    let bests = BTreeMap::from_iter(store.read(submissions::bests)?.into_iter().filter_map(placed));
    let is_exported = |path: &Path| is_exported(&store, path);
    write_entries(catalog, &bests, Product::Export { is_earlier: &is_exported })?;
    let found = catalog.find_entries(&[], None).unwrap_or_default().into_iter();
    let (stale, others): (Vec<_>, Vec<_>) =
        found.filter(|path| !bests.contains_key(path)).partition(|path| is_exported(path));
    for path in stale.iter().flat_map(|path| [path.clone(), declarations_path(path)]) {
        fs::remove_file(&path).cannot("remove it", &path)?;
    }
    let unjudged = store.read(submissions::unjudged)?.len();
    let (records, is_over) = (store.read(challenges::all)?, contest.phase() == Phase::Over);
    let (mut outdated, mut warnings) =
        (0, Vec::from_iter(unlisted.iter().map(|id| problems::unlisted(id))));
    // A server keeps a challenge as it was while its files have a mistake.
    for challenge in entered.iter().filter_map(|id| judge.challenge(id).ok()) {
        let (id, basis) = (&challenge.rules.id, served_challenge::start_of_basis(&challenge));
        let last_basis = records.get(id).and_then(|record| record.basis.as_ref());
        if is_over && !last_basis.is_some_and(|last| last.starts_with(&basis)) {
            warnings.push(problems::changed_since_the_end(id));
        } else {
            outdated += store.read(|database| verdicts::stale(database, id, &basis))?.len();
        }
    }
    Ok(Exported {
        written: bests.len(),
        removed: stale.len(),
        others: others.len(),
        unjudged,
        outdated,
        seed,
        is_over,
        warnings,
    })
}

/// Writes nothing unless every file may be written.
fn write_entries(
    catalog: &Catalog,
    entries: &BTreeMap<PathBuf, Submission>,
    product: Product,
) -> Result<()> {
    let check = |path: &Path| Destination::check(catalog, path, product);
    let destinations =
        entries.keys().map(|path| Ok((check(path)?, check(&declarations_path(path))?)));
    let destinations = destinations.collect::<Result<Vec<_>>>()?;
    for ((source, its_declarations), best) in destinations.iter().zip(entries.values()) {
        // In this order, no source is ever beside the mark of another, so an export that is cut
        // short can be run again.
        let old = source.confirm()?;
        if old.exists() {
            fs::remove_file(old).cannot("replace it", old)?;
        }
        its_declarations.write(declarations(best))?;
        source.write(&best.content.source)?;
    }
    Ok(())
}

/// Whether an export wrote this source or TOML file. A file that was edited since is the user's.
fn is_exported(store: &Store, path: &Path) -> bool {
    let is_toml = path.extension().is_some_and(|extension| extension == "toml");
    let marked =
        marked_submission(&if is_toml { path.to_owned() } else { declarations_path(path) });
    let Some(one) =
        marked.and_then(|id| store.read(|database| submissions::one(database, id)).ok()?)
    else {
        return false;
    };
    let holds = |path: &Path, content: &[u8]| files::read(path).is_ok_and(|now| now == content);
    let is_declared = |path: &Path| holds(path, declarations(&one).as_bytes());
    if is_toml {
        is_declared(path)
    } else {
        holds(path, &one.content.source) && is_declared(&declarations_path(path))
    }
}

fn marked_submission(declarations: &Path) -> Option<i64> {
    let text = files::read_text(declarations).ok()?;
    text.strip_prefix(MARK)?.split_once('.')?.0.parse().ok()
}

fn declarations(best: &Submission) -> String {
    let mut keys: toml::Table = best.content.declares.parse().unwrap_or_default();
    keys.remove("expect");
    keys.insert("author".into(), best.author_name.clone().into());
    keys.insert("submitted".into(), best.time_as_text().into());
    format!("{MARK}{}.\n{keys}", best.id)
}
