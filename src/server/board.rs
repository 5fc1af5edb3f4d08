//! The live board, which is rendered once and shared by all requests.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use askama::Template;
use axum::body::Bytes;

use super::loaded_contest::LoadedContest;
use super::served_challenge::ServedChallenge;
use super::store::Store;
use super::store::submissions::{self, Submission};
use crate::catalog::{Phase, Root};
use crate::error::{Error, Result};
use crate::judge::Outcome;
use crate::leaderboard::{BoardOptions, Leaderboard, Section};
use crate::parallel::lock;
use crate::report::leaderboard::{self as report, LanguageNumbers, Ranking, RulesView};

/// Up to this many entries, a board is drawn in less time than anyone could notice.
const FEW: usize = 50;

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
    /// The current board. With `may_lag`, a large board may lack the latest verdicts.
    pub fn get(
        &self,
        root: &Root,
        loaded: &LoadedContest,
        store: &Store,
        may_lag: bool,
    ) -> Result<Arc<Snapshot>> {
        let drawn_from = (loaded.generation, loaded.phase());
        let held = || lock(&self.latest).clone().filter(|held| held.drawn_from == drawn_from);
        let version = store.version()?;
        let is_enough = |held: &Arc<Snapshot>| {
            held.version == version || (may_lag && held.board.judged().nth(FEW).is_some())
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
    let bests = store.read(submissions::bests)?;
    let mut numbers = HashMap::new();
    let mut enter = |served: &Arc<ServedChallenge>| {
        let outcome = |best: &Submission| {
            let judged =
                served.judged(best, best.stored_verdict.as_ref()?.judgement.clone().ok()?).ok()?;
            numbers.insert(judged.entry.path.clone(), best.id);
            Some(Outcome::Judged(judged.into()))
        };
        let own = bests.iter().filter(|best| best.content.challenge == served.id());
        let (id, challenge) = (served.id().to_owned(), served.challenge.clone());
        (
            Section::new(Some(id), Some(challenge), served.examples.clone()),
            own.filter_map(outcome).collect(),
        )
    };
    let entered =
        loaded.challenges.iter().filter(|_| phase != Phase::Before).map(&mut enter).collect();
    let options = BoardOptions {
        title: loaded.contest.title.clone(),
        seed: (phase == Phase::Over).then_some(store.seed),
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
