//! Which function answers a request.

use std::sync::Arc;

use askama::Template;
use axum::Router;
use axum::extract::Path;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use include_dir::{Dir, include_dir};

use super::accounts::{self, Accounts};
use super::context::RequestContext;
use super::refusal::{JSON, Refusal, Reply};
use super::{challenge_page, entries, pages, runs};
use crate::error::Error;
use crate::report::leaderboard::Style;
use crate::server::limits;
use crate::server::throttle::Throttle;

static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/server/web/scripts");
const STYLE: &str =
    concat!(include_str!("templates/contest.css"), include_str!("templates/editor.css"));

/// The routes whose bodies hold a source, and so may be large.
pub const WITH_SOURCE: [&str; 3] = ["/api/submissions", "/api/runs", "/api/score"];

/// Each handler runs on a thread of its own, so it may block.
pub fn all() -> Router {
    Router::new()
        .route("/", get(pages::board))
        .route("/challenges/{id}", get(challenge_page::challenge))
        .route("/submissions", get(pages::history))
        .route("/submissions/{id}", get(pages::submission))
        .route("/submissions/{id}/source", get(pages::source))
        .route("/join", get(|context| pages::login_form(context, true)))
        .route("/login", get(|context| pages::login_form(context, false)))
        .route("/scripts/{name}", get(script))
        .route("/contest.css", get(style))
        .route("/api/accounts", post(accounts::sign_up))
        .route("/api/sessions", post(accounts::log_in).delete(accounts::log_out))
        .route("/api/submissions", post(entries::submit))
        .route("/api/submissions/{id}", get(entries::status))
        .route("/api/runs", post(runs::run).with_state(Arc::new(Throttle::new(limits::RUNS))))
        .route("/api/score", post(entries::score))
        .route("/api/contest", get(entries::contest))
        .route("/api/notices", get(entries::notices))
        .route("/api/leaderboard", get(leaderboard))
        .fallback(async || Refusal::new(404, "there is nothing at this address"))
        .with_state(Arc::new(Accounts::new()))
}

async fn script(Path(name): Path<String>) -> Reply {
    let script =
        SCRIPTS.get_file(name).ok_or_else(|| Refusal::new(404, "there is no such script"))?;
    Ok(([(CONTENT_TYPE, "text/javascript; charset=utf-8")], script.contents()).into_response())
}

async fn style(context: RequestContext) -> Reply {
    let languages = context.state.board(&context.loaded)?.language_numbers.0.len();
    let style = Style { languages }.render().map_err(Error::new)? + "\n" + STYLE;
    Ok(([(CONTENT_TYPE, "text/css; charset=utf-8")], style).into_response())
}

async fn leaderboard(context: RequestContext) -> Reply {
    Ok(([(CONTENT_TYPE, JSON)], context.state.board(&context.loaded)?.json.clone()).into_response())
}
