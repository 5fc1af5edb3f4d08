//! The parts that several pages have.

use askama::Template;
use chrono::{DateTime, Utc};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::context::RequestContext;
use super::refusal::Reply;
use crate::catalog::Phase;
use crate::judge::Outcome;
use crate::report::leaderboard::{self as report, FailureView, filters};
use crate::score::Metric;
use crate::server::loaded_contest::LoadedContest;
use crate::server::queue::Place;
use crate::server::store::authors::Author;
use crate::server::store::notices::Notice;
use crate::server::store::submissions::{self, Filter, Submission};

/// What a link escapes of a challenge's name. It agrees with the templates' `urlencode_strict`, so
/// that a link to the page that is open does not load it again.
const IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// The most notices that head a page.
const NOTICES: usize = 4;

/// What the header and the footer of every page need.
pub struct Frame<'a> {
    pub loaded: &'a LoadedContest,
    pub phase: Phase,
    pub author: Option<Author>,
    pub notices: Vec<Notice>,
}

impl<'a> Frame<'a> {
    pub fn new(context: &'a RequestContext) -> Reply<Self> {
        Self::of_challenge(context, None)
    }

    pub fn of_challenge(context: &'a RequestContext, challenge: Option<&str>) -> Reply<Self> {
        let author = context.author()?;
        let mut notices = context.news(author.as_ref(), challenge)?;
        // The reader's own come first, and then those on this page's challenge.
        notices.sort_by_key(|it| (it.kind == "changed", it.challenge.as_deref() != challenge));
        notices.truncate(NOTICES);
        Ok(Self { loaded: &context.loaded, phase: context.loaded.phase(), author, notices })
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
    /// The address that loads it into the editor.
    pub editor_link: String,
}

/// `at_work` is what is said once the wait is over.
pub fn place_in_words(place: Place, at_work: &str) -> String {
    match place {
        Place::Queued(number) => format!("{} in the queue", report::ordinal(number)),
        Place::Judging => at_work.to_owned(),
    }
}

impl Line {
    pub fn new(context: &RequestContext, submission: &Submission) -> Self {
        let (loaded, content) = (&context.loaded, &submission.content);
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
        let queue = &context.state.queue;
        let place = (tone == "waiting").then(|| queue.place_now(submission.id)).flatten();
        let challenge = utf8_percent_encode(&content.challenge, IN_A_PATH);
        Self {
            id: submission.id,
            author: submission.author_name.clone(),
            challenge: rules.map_or(&content.challenge, |rules| &rules.title).clone(),
            language: language.map_or(&content.language, |language| &language.name).clone(),
            submitted: Moment(submission.submitted),
            score: counted
                .map(|stored_verdict| metric.show(stored_verdict.score.0))
                .unwrap_or_default(),
            verdict: place.map_or_else(
                || submission.verdict_in_words(),
                |place| place_in_words(place, "being judged"),
            ),
            tone,
            editor_link: format!("/challenges/{challenge}#load-{}", submission.id),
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
    /// Whether the reader has an editor to load a submission into.
    can_load: bool,
}

impl History {
    pub fn new(context: &RequestContext, filter: &Filter, most: usize) -> Reply<Self> {
        let found = context
            .state
            .store
            .read(|database| submissions::history(database, filter, most as i64 + 1))?;
        Ok(Self {
            lines: found.iter().take(most).map(|one| Line::new(context, one)).collect(),
            has_more: found.len() > most,
            names_authors: filter.author.is_none(),
            names_challenges: filter.challenge.is_none(),
            can_load: filter.author.is_some() || context.author()?.is_some(),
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
    pub fn new(context: &RequestContext, submission: &Submission) -> Self {
        let judgement = submission
            .stored_verdict
            .as_ref()
            .map(|stored_verdict| stored_verdict.judgement.clone());
        let outcome = judgement.map(|judgement| context.loaded.outcome(submission, judgement));
        Self { line: Line::new(context, submission), outcome }
    }
}
