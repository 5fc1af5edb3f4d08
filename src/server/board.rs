//! The live board, which is rendered once and shared by all requests.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, OnceLock};

use askama::Template;
use axum::body::Bytes;

use super::loaded_contest::LoadedContest;
use super::names;
use super::store::submissions::{self, Submission};
use super::store::{Store, challenges};
use crate::catalog::{Entry, Phase, Root, Rules};
use crate::error::{Error, Result};
use crate::judge::{Judged, Outcome};
use crate::leaderboard::{BoardOptions, Leaderboard, Section};
use crate::parallel::lock;
use crate::report::leaderboard::{self as report, LanguageNumbers, Ranking, RulesView};
use crate::score::Metric;
use crate::verdict::Verdict;

/// Up to this many entries, a board is drawn in less time than anyone could notice.
const FEW: usize = 50;

/// With more authors than this in the queue, drawing even a small board has to wait its turn at the
/// database and for a core.
const CROWD: usize = 10;

#[derive(Default)]
pub struct LiveBoard {
    latest: Mutex<Option<Arc<Snapshot>>>,
    drawing: Mutex<()>,
}

pub struct Snapshot {
    pub board: Leaderboard,
    pub language_numbers: LanguageNumbers,
    pub html: String,
    pub json: Bytes,
    /// Each section's rules and ranking, once its own page has been asked for.
    parts: Vec<OnceLock<[String; 2]>>,
    /// The generation and the phase of the contest that this was drawn from.
    drawn_from: (u64, Phase),
    /// The version of the store that this was drawn from.
    version: i64,
}

impl LiveBoard {
    /// The current board. While some authors are `waiting` for verdicts, it may lack the latest
    /// ones, unless it is quick to draw.
    pub fn get(
        &self,
        root: &Root,
        loaded: &LoadedContest,
        store: &Store,
        waiting: usize,
    ) -> Result<Arc<Snapshot>> {
        let drawn_from = (loaded.generation, loaded.phase());
        let held = || lock(&self.latest).clone().filter(|held| held.drawn_from == drawn_from);
        let version = store.version()?;
        let is_enough = |held: &Arc<Snapshot>| {
            let is_large = || held.board.judged().nth(FEW).is_some();
            held.version == version || waiting > CROWD || (waiting > 0 && is_large())
        };
        if let Some(held) = held().filter(is_enough) {
            return Ok(held);
        }
        let _drawing = lock(&self.drawing);
        let version = store.version()?;
        if let Some(held) = held().filter(|held| held.version == version) {
            return Ok(held);
        }
        let board = rank(root, loaded, drawn_from.1, store)?;
        let language_numbers = LanguageNumbers::new(&board);
        let html =
            report::Board::new(&board, &language_numbers, true).render().map_err(Error::new)?;
        let json = report::json(&board).into_bytes().into();
        let parts = vec![OnceLock::new(); board.sections.len()];
        let snapshot =
            Arc::new(Snapshot { board, language_numbers, html, json, parts, drawn_from, version });
        Ok(lock(&self.latest).insert(snapshot).clone())
    }
}

impl Snapshot {
    /// A challenge's section, with its rules and its ranking in HTML.
    pub fn section(&self, id: &str) -> Option<(&Section, &[String; 2])> {
        let mut all = self.board.sections.iter().zip(&self.parts);
        let (section, parts) = all.find(|(section, _)| section.id.as_deref() == Some(id))?;
        let (rules, ranking) = (
            RulesView::new(section, &self.language_numbers),
            Ranking::new(section, &self.language_numbers),
        );
        Some((section, parts.get_or_init(|| [rules.to_string(), ranking.to_string()])))
    }
}

fn rank(root: &Root, loaded: &LoadedContest, phase: Phase, store: &Store) -> Result<Leaderboard> {
    let mut bests = BTreeMap::<_, Vec<_>>::new();
    for best in store.read(submissions::bests)? {
        bests.entry(best.content.challenge.clone()).or_default().push(best);
    }
    let served = loaded.challenges.iter().map(|served| {
        let (id, challenge) = (served.id().to_owned(), served.challenge.clone());
        Section::new(Some(id), Some(challenge), served.examples.clone())
    });
    // A challenge that has lost its folder keeps its ranks.
    let lost = bests.keys().filter(|id| !loaded.catalog.has_challenge(id));
    let lost = lost.map(|id| Section::new(Some(id.clone()), None, Arc::default()));
    let (records, mut numbers) = (store.read(challenges::all)?, HashMap::new());
    let enter = |section: Section| {
        let id = section.id.as_deref().unwrap_or_default();
        // The record has the metric of the files, or after the end the one that they had then.
        let metric = records.get(id).map(|record| record.metric).unwrap_or_default();
        let outcome = |best: &Submission| {
            let judged = judged(loaded, best, metric)?;
            numbers.insert(judged.entry.path.clone(), best.id);
            Some(Outcome::Judged(judged.into()))
        };
        let outcomes = bests.get(id).into_iter().flatten().filter_map(outcome).collect();
        (section, outcomes)
    };
    let entered = served.chain(lost).filter(|_| phase != Phase::Before).map(enter).collect();
    let options = BoardOptions {
        title: loaded.contest.title.clone(),
        seed: loaded.schedule.ended().map(|_| loaded.schedule.seed()),
        offered: loaded.languages.clone(),
        hide_source: phase != Phase::Over,
        ..BoardOptions::default()
    };
    let mut board = Leaderboard::new(root, options, entered, |_| HashMap::new());
    for ranked in board.sections.iter_mut().flat_map(|section| &mut section.ranked) {
        ranked.submission = numbers.get(&ranked.judged.entry.path).copied();
    }
    Ok(board)
}

/// A pass as it was judged, whatever has become of its challenge since.
fn judged(loaded: &LoadedContest, best: &Submission, metric: Metric) -> Option<Judged> {
    let (content, languages) = (&best.content, &loaded.catalog.languages);
    let language = languages.all().iter().find(|language| language.id == content.language)?;
    let path = names::path(&content.challenge, &best.author_name, language, languages);
    let served = loaded.served(&content.challenge);
    let rules = served.map_or_else(|| Arc::new(Rules::default()), |it| it.challenge.rules.clone());
    let entry = Entry::of_judged_texts(path, &rules, language, &content.source, &content.declares);
    let entry = Entry {
        challenge: content.challenge.clone(),
        author: Some(best.author_name.clone()),
        submitted: Some(best.time_as_text()),
        expect: Verdict::Pass,
        ..entry.ok()?
    };
    Some(Judged { entry, metric, judgement: best.stored_verdict.as_ref()?.judgement.clone().ok()? })
}
