//! Running the search with the real judge, and confirming its result on cases that the search never
//! saw.

use std::time::Duration;

use super::attempts::{Improvement, Obstacle, SearchResult, shorten};
use super::original::{Assurance, Bets, Original};
use super::search::Search;
use crate::catalog::Entry;
use crate::error::{Error, Result};
use crate::judge::{Budget, Evidence, Judge, Judgement, Request, Shard, Strictness, Task};
use crate::language::Source;
use crate::parallel;
use crate::verdict::Verdict;

/// The checks that follow the search, each on a seed of its own.
const CHECKS: [Task; 3] = [
    Task::Test,
    Task::Test,
    Task::Fuzz(Budget {
        cases: Some(20_000),
        time: Some(Duration::from_secs(3)),
        ..Budget::DEFAULT
    }),
];

/// The most times that the search is run. Each run knows the input on which the last one's result
/// was wrong.
const SEARCHES: usize = 4;

/// The most inputs on which a result is proven, so that bets need no request.
const MOST_INPUTS_TO_PROVE: u64 = 1 << 22;

pub enum Shortened {
    /// The entry itself fails.
    Refused(Box<Judgement>),
    Unchanged(Assurance, Bets, Option<Obstacle>),
    Better(Box<Better>),
}

pub struct Better {
    pub entry: Entry,
    /// The judgement on the cases that the search used.
    pub searched: Judgement,
    pub assurance: Assurance,
    pub terms: Bets,
    /// The changes in it that may alter its meaning, in words.
    pub bets: Vec<String>,
    /// The judgements on other seeds. There are none if the challenge has no further cases.
    pub checks: Vec<Judgement>,
    /// How many sources with a better score failed those checks.
    pub discarded: usize,
    pub obstacle: Option<Obstacle>,
}

/// Finds the best source that passes both the search's cases and others. `progress` is told of each
/// better source on the way.
pub fn shorten_entry(
    judge: &Judge,
    entry: &Entry,
    wants_bets: bool,
    request: Request,
    progress: &dyn Fn(&str),
) -> Result<Shortened> {
    if !entry.language.has_driver("rust") {
        let cause = format!("only Rust can be shortened, and this is {}", entry.language.name);
        return Err(Error::in_file(&entry.file, cause));
    }
    let request = Request { strictness: Strictness::AnyLength, ..request };
    let challenge = judge.challenge(&entry.challenge)?;
    let inputs =
        challenge.oracle.input_set(request.stop)?.filter(|_| challenge.rules.has_reference());
    let is_provable =
        inputs.is_some_and(|set| set.count <= MOST_INPUTS_TO_PROVE) || !challenge.has_input();
    let terms = match (is_provable, wants_bets) {
        (true, _) => Bets::Proven,
        (false, true) => Bets::Requested,
        (false, false) => Bets::None,
    };
    // The original is proven first, so that a fault of its own is not blamed on every rewrite.
    let task = if is_provable { Task::Prove(Shard::WHOLE) } else { Task::Test };
    let judgement = judge.judge(entry, Request { task, ..request })?;
    request.stop.check()?;
    if !judgement.passed() {
        return Ok(Shortened::Refused(judgement.into()));
    }
    let drafting = Request { is_draft: true, ..request };
    let mut original = Original::new(judge, entry, &judgement, terms, drafting)?;
    let SearchResult { improvements, obstacle } =
        confirmed_search(judge, entry, &mut original, drafting, progress)?;
    let assurance = original.assurance;
    for (discarded, Improvement { source, bets }) in improvements.into_iter().rev().enumerate() {
        let better = with_source(entry, &source)?;
        if discarded > 0 && !original.confirms(judge, &better, drafting)? {
            continue;
        }
        let searched = judge.judge(&better, drafting)?;
        let checks = match searched.evidence {
            Evidence::Seeded { .. } => check(judge, &better, drafting)?,
            _ => Ok(Vec::new()),
        };
        if let (Ok(checks), true) = (checks, searched.passed()) {
            let better = Better {
                entry: better,
                searched,
                assurance,
                terms,
                bets,
                checks,
                discarded,
                obstacle,
            };
            return Ok(Shortened::Better(better.into()));
        }
        // The fault may have been there from the start.
        if discarded == 0
            && let Err(failed) = check(judge, entry, request)?
        {
            return Ok(Shortened::Refused(failed));
        }
    }
    Ok(Shortened::Unchanged(assurance, terms, obstacle))
}

/// Searches until the best result answers as the original does on all the inputs, and not only on
/// the sample.
fn confirmed_search(
    judge: &Judge,
    entry: &Entry,
    original: &mut Original,
    request: Request,
    progress: &dyn Fn(&str),
) -> Result<SearchResult> {
    let (mut found, mut searches) = (search(judge, entry, original, request, progress)?, 1);
    while let Some(best) = found.improvements.last()
        && !original.confirms(judge, &with_source(entry, &best.source)?, request)?
    {
        // Searching again is better than falling back to an earlier improvement, which would lose
        // all that was gained after the faulty change.
        if searches < SEARCHES {
            (found, searches) = (search(judge, entry, original, request, progress)?, searches + 1);
        } else {
            found.improvements.pop();
        }
    }
    Ok(found)
}

fn search(
    judge: &Judge,
    entry: &Entry,
    original: &Original,
    request: Request,
    progress: &dyn Fn(&str),
) -> Result<SearchResult> {
    let pass = |sources: &[String]| {
        parallel::try_map(sources.len() as u64, request.jobs, request.stop, |index, stop| {
            let request = Request { stop, ..request.shared_among(sources.len()) };
            original.admits(judge, &with_source(entry, &sources[index as usize])?, request)
        })
    };
    let search = Search {
        metric: judge.catalog.rules(&entry.challenge)?.score,
        keep: entry.settings.function.as_slice(),
        is_safe_only: original.terms == Bets::None,
        judge: &pass,
        jobs: request.jobs,
        progress,
    };
    shorten(&String::from_utf8_lossy(&entry.source.bytes), &search)
}

/// `entry` as it would be with `source` saved over it, its final newline kept.
fn with_source(entry: &Entry, source: &str) -> Result<Entry> {
    let ending = if entry.source.changes.contains(&Source::FINAL_NEWLINE) { "\n" } else { "" };
    let saved = [source, ending].concat();
    let source = Source::new(saved.as_bytes(), Some(&entry.language), entry.counting())?;
    Ok(Entry { source, claim: None, expect: Verdict::Pass, ..entry.clone() })
}

/// Runs the checks. Returns all their judgements, or else the first that is not a pass.
fn check(
    judge: &Judge,
    entry: &Entry,
    request: Request,
) -> Result<Result<Vec<Judgement>, Box<Judgement>>> {
    let mut passes = Vec::new();
    for (step, task) in (1..).zip(CHECKS) {
        match judge
            .judge(entry, Request { task, seed: request.seed.wrapping_add(step), ..request })?
        {
            pass if pass.passed() => passes.push(pass),
            failure => return Ok(Err(failure.into())),
        }
    }
    Ok(Ok(passes))
}
