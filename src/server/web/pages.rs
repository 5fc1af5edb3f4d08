//! The pages. Each is rendered whole on the server, and its script only asks for it again.

use askama::Template;
use axum::extract::{Path, Query};
use axum::http::header::CONTENT_DISPOSITION;
use axum::response::{Html, IntoResponse};
use serde::Deserialize;

use super::context::RequestContext;
use super::refusal::{Refusal, Reply, status_code};
use super::views::{Frame, History, Moment, Report};
use crate::catalog::Phase;
use crate::error::Error;
use crate::judge::Outcome;
use crate::report::leaderboard::{SourceView, filters};
use crate::server::limits;
use crate::server::store::submissions::{Content, Filter};
use crate::text::escape_lines;

/// How many submissions a page of the history lists.
const PAGE: usize = 100;

#[derive(Template)]
#[template(path = "home.html")]
struct Home<'a> {
    frame: Frame<'a>,
    board: &'a str,
}

#[derive(Template)]
#[template(path = "login.html")]
struct LoginPage<'a> {
    frame: Frame<'a>,
    is_new: bool,
}

#[derive(Template)]
#[template(path = "submissions.html")]
struct HistoryPage<'a> {
    frame: Frame<'a>,
    history: History,
    is_own: bool,
}

#[derive(Template)]
#[template(path = "submission.html")]
struct SubmissionPage<'a> {
    frame: Frame<'a>,
    report: Report,
    challenge: &'a str,
    language: &'a str,
    declares: &'a str,
    source: &'a [u8],
}

#[derive(Template)]
#[template(path = "refusal.html")]
struct RefusalPage<'a> {
    frame: Frame<'a>,
    refusal: &'a Refusal,
}

#[derive(Deserialize)]
pub struct HistoryQuery {
    own: Option<String>,
    before: Option<String>,
}

pub fn html(status: u16, page: &impl Template) -> Reply {
    let page = page.render().map_err(Error::new)?;
    Ok((status_code(status), Html(page)).into_response())
}

pub async fn board(context: RequestContext) -> Reply {
    let frame = Frame::new(&context)?;
    html(200, &Home { frame, board: &context.state.board(&context.loaded)?.html })
}

/// The form for joining if `is_new`, and otherwise the form for logging in.
pub async fn login_form(context: RequestContext, is_new: bool) -> Reply {
    html(200, &LoginPage { frame: Frame::new(&context)?, is_new })
}

/// A list of the visitor's submissions. Once the contest is over it lists everyone's, unless the
/// query has `own`.
pub async fn history(context: RequestContext, Query(query): Query<HistoryQuery>) -> Reply {
    let frame = Frame::new(&context)?;
    let is_own = frame.phase != Phase::Over || query.own.is_some();
    let author = is_own.then(|| context.logged_in()).transpose()?.map(|author| author.id);
    let before = query.before.and_then(|id| id.parse().ok());
    let history = History::new(&context, &Filter { author, challenge: None, before }, PAGE)?;
    html(200, &HistoryPage { frame, history, is_own })
}

pub async fn submission(context: RequestContext, Path(id): Path<String>) -> Reply {
    let frame = Frame::new(&context)?;
    let submission = context.submission(&id, frame.phase == Phase::Over)?;
    let (report, content) = (Report::new(&context, &submission), &submission.content);
    let Content { challenge, language, declares, source } = content;
    let declares = declares.trim();
    html(200, &SubmissionPage { frame, report, challenge, language, declares, source })
}

pub async fn source(context: RequestContext, Path(id): Path<String>) -> Reply {
    let submission = context.submission(&id, context.loaded.phase() == Phase::Over)?;
    let language =
        context.loaded.languages.iter().find(|one| one.id == submission.content.language);
    let extension = language.map(|language| &*language.extensions[0]);
    let extension = extension.filter(|own| own.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    let name = format!("attachment; filename=\"{}.{}\"", submission.id, extension.unwrap_or("txt"));
    Ok(([(CONTENT_DISPOSITION, name)], submission.content.source).into_response())
}

pub fn refusal(context: &RequestContext, refusal: &Refusal) -> Reply {
    html(refusal.status, &RefusalPage { frame: Frame::new(context)?, refusal })
}
