//! A challenge's page: its rules, the editor, the reader's own submissions and the ranking.

use std::sync::Arc;

use askama::Template;
use axum::extract::{Path, Query};
use axum::response::{IntoResponse, Redirect};
use serde::Deserialize;

use super::context::RequestContext;
use super::pages::html;
use super::refusal::{Refusal, Reply};
use super::views::{Frame, History, Moment, Report, place_in_words};
use crate::catalog::{Entry, Phase};
use crate::exact;
use crate::language::Language;
use crate::leaderboard::{Gap, Ranked, Section};
use crate::report::leaderboard::{self as report, LanguageNumbers, RulesView, filters};
use crate::server::limits;
use crate::server::queue::Place;
use crate::server::served_challenge::ServedChallenge;
use crate::server::store::challenges;
use crate::server::store::submissions::{Content, Filter};
use crate::value::Notation;

/// How many of the reader's submissions are listed.
const RECENT: usize = 8;

/// The language that is chosen for a reader who has used none yet.
const FIRST_LANGUAGE: &str = "python";

/// The longest example that the field for the reader's own input starts with.
const LONGEST_FIRST_INPUT: usize = 2 << 10;

#[derive(Template)]
#[template(path = "challenge.html")]
struct ChallengePage<'a> {
    frame: Frame<'a>,
    id: &'a str,
    /// The ids under which a browser may still have drafts, as a JSON list.
    former_ids: String,
    served: &'a ServedChallenge,
    languages: &'a [&'a Arc<Language>],
    section: &'a Section,
    rules: &'a str,
    ranking: &'a str,
    language_numbers: &'a LanguageNumbers,
    /// The reader's own best entry. The fields after it are the reader's own too.
    best: Option<&'a Ranked>,
    latest: Option<Report>,
    history: Option<History>,
    place_of_run: Option<Place>,
}

/// What the reader's editor holds, which decides how the examples are shown.
#[derive(Deserialize)]
pub struct EditorQuery {
    language: Option<String>,
    #[serde(default)]
    declares: String,
}

pub async fn challenge(
    context: RequestContext,
    Path(id): Path<String>,
    Query(query): Query<EditorQuery>,
) -> Reply {
    let mut renamed = context.state.store.read(challenges::former_ids)?;
    renamed.retain(|former, _| context.loaded.served(former).is_none());
    if let Some(current) = renamed.get(&id).filter(|current| context.served(current).is_ok()) {
        let Ok(current) = askama::filters::urlencode_strict(current);
        return Ok(Redirect::temporary(&format!("/challenges/{current}")).into_response());
    }
    renamed.retain(|_, current| *current == id);
    let (id, served) = (id.as_str(), context.served(&id)?);
    let (frame, snapshot) =
        (Frame::of_challenge(&context, Some(id))?, context.state.board(&context.loaded)?);
    let (section, [usual_rules, ranking]) =
        snapshot.section(id).ok_or_else(|| Refusal::new(404, "unknown challenge"))?;
    let language_numbers = &snapshot.language_numbers;
    let own_rules = query
        .entry(served)
        .map(|entry| RulesView::new(section, language_numbers).for_entry(&entry).to_string());
    let (mut best, mut latest, mut history, mut place_of_run) = (None, None, None, None);
    if let Some(author) = &frame.author {
        best = section.ranked.iter().find(|ranked| ranked.author == author.name);
        let filter = Filter { author: Some(author.id), challenge: Some(id), before: None };
        if let Some(line) = history.insert(History::new(&context, &filter, RECENT)?).lines.first() {
            latest = Some(Report::new(&context, &context.submission(&line.id.to_string(), false)?));
        }
        place_of_run = context.state.queue.place_of_run(author.id);
    }
    let page = ChallengePage {
        frame,
        id,
        former_ids: serde_json::Value::from_iter(renamed.into_keys()).to_string(),
        served,
        languages: &context.loaded.languages_of(id),
        section,
        rules: own_rules.as_ref().unwrap_or(usual_rules),
        ranking,
        language_numbers,
        best,
        latest,
        history,
        place_of_run,
    };
    html(200, &page)
}

impl EditorQuery {
    /// An entry with no source. Declarations that are only half typed are left out.
    fn entry(&self, served: &ServedChallenge) -> Option<Entry> {
        let declaring = |declares: &str| {
            let content = Content {
                challenge: served.id().to_owned(),
                language: self.language.clone()?,
                declares: declares.to_owned(),
                source: Vec::new(),
            };
            served.entry("reader", &content).ok()
        };
        let is_short = self.declares.len() <= limits::DECLARATION_BYTES;
        is_short.then(|| declaring(&self.declares)).flatten().or_else(|| declaring(""))
    }
}

impl ChallengePage<'_> {
    /// The words after "Input", above the field for the reader's own.
    fn how_to_type_input(&self) -> &'static str {
        let calling = &self.served.challenge.contract.calling;
        match calling.notation {
            Notation::Literal => ": its values as literals with commas between, or one to a line",
            Notation::Verbatim if calling.has_args => {
                ": the arguments as a JSON list, and standard input on the lines after it"
            }
            Notation::Verbatim => "",
        }
    }

    fn first_input(&self) -> String {
        let mut inputs = self.served.examples.iter().map(|example| &example.input);
        let fitting = inputs.find(|it| it.len() <= LONGEST_FIRST_INPUT && !exact::is_exact(it));
        fitting.map(|input| self.served.challenge.one_line(input)).unwrap_or_default()
    }
}
