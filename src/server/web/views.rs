//! The parts that several pages have.

use askama::Template;
use chrono::{DateTime, Utc};

use super::context::RequestContext;
use super::refusal::Reply;
use crate::catalog::Phase;
use crate::judge::Outcome;
use crate::report::leaderboard::{self as report, FailureView, filters};
use crate::score::Metric;
use crate::server::loaded_contest::LoadedContest;
use crate::server::store::authors::Author;
use crate::server::store::submissions::{self, Filter, Submission};

/// What the header and the footer of every page need.
pub struct Frame<'a> {
    pub loaded: &'a LoadedContest,
    pub phase: Phase,
    pub author: Option<Author>,
}

impl<'a> Frame<'a> {
    pub fn new(context: &'a RequestContext) -> Reply<Self> {
        Ok(Self {
            loaded: &context.loaded,
            phase: context.loaded.phase(),
            author: context.author()?,
        })
    }
}

/// A time, which is shown in UTC until the page's script has put it in the reader's own zone.
#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<time datetime="{{ self.0.to_rfc3339() }}">{{ self.0.format("%Y-%m-%d %H:%M UTC") }}</time>"#
)]
pub struct Moment(pub DateTime<Utc>);

/// A submission in a list.
pub struct Line {
    pub id: i64,
    pub author: String,
    pub challenge: String,
    pub language: String,
    pub submitted: Moment,
    pub score: String,
    pub verdict: String,
    /// The class that colours the verdict.
    pub tone: &'static str,
}

impl Line {
    pub fn new(loaded: &LoadedContest, submission: &Submission) -> Self {
        let content = &submission.content;
        let rules = loaded.served(&content.challenge).map(|served| &served.challenge.rules);
        let language = loaded.languages.iter().find(|language| language.id == content.language);
        let counted = submission
            .stored_verdict
            .as_ref()
            .filter(|stored_verdict| stored_verdict.judgement.is_ok());
        let metric = rules.map_or(Metric::Bytes, |rules| rules.score);
        let tone = match &submission.stored_verdict {
            _ if submission.is_disqualified => "bad",
            Some(stored_verdict) if stored_verdict.passed() => "good",
            Some(_) => "bad",
            None => "waiting",
        };
        Self {
            id: submission.id,
            author: submission.author_name.clone(),
            challenge: rules.map_or(&content.challenge, |rules| &rules.title).clone(),
            language: language.map_or(&content.language, |language| &language.name).clone(),
            submitted: Moment(submission.submitted),
            score: counted
                .map(|stored_verdict| metric.show(stored_verdict.score.0))
                .unwrap_or_default(),
            verdict: submission.verdict_in_words(),
            tone,
        }
    }
}

#[derive(Template)]
#[template(path = "history.html")]
pub struct History {
    pub lines: Vec<Line>,
    /// Whether there are older submissions than the last line's.
    pub has_more: bool,
    names_authors: bool,
    names_challenges: bool,
}

impl History {
    pub fn new(context: &RequestContext, filter: &Filter, most: usize) -> Reply<Self> {
        let found = context
            .state
            .store
            .read(|database| submissions::history(database, filter, most as i64 + 1))?;
        Ok(Self {
            lines: found.iter().take(most).map(|one| Line::new(&context.loaded, one)).collect(),
            has_more: found.len() > most,
            names_authors: filter.author.is_none(),
            names_challenges: filter.challenge.is_none(),
        })
    }
}

/// A verdict with its grounds.
#[derive(Template)]
#[template(path = "verdict.html")]
pub struct Report {
    pub line: Line,
    pub outcome: Option<Outcome>,
}

impl Report {
    pub fn new(loaded: &LoadedContest, submission: &Submission) -> Self {
        let judgement = submission
            .stored_verdict
            .as_ref()
            .map(|stored_verdict| stored_verdict.judgement.clone());
        let outcome = judgement.map(|judgement| loaded.outcome(submission, judgement));
        Self { line: Line::new(loaded, submission), outcome }
    }
}
