//! Joining, and logging in and out.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::State;
use axum::http::header::SET_COOKIE;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use serde_json::json;

use super::context::RequestContext;
use super::refusal::{Refusal, Reply, json};
use crate::key::Key;
use crate::server::store::authors;
use crate::server::throttle::Throttle;
use crate::server::{limits, names, secrets};

pub struct Accounts {
    sign_ups: Throttle,
    log_ins: Throttle,
    guesses_here: Throttle,
    guesses: Throttle,
}

#[derive(Deserialize)]
struct Credentials {
    name: String,
    password: String,
    join_code: Option<String>,
}

impl Accounts {
    pub fn new() -> Self {
        Self {
            sign_ups: Throttle::new(limits::SIGN_UPS_AT_AN_ADDRESS),
            log_ins: Throttle::new(limits::LOG_INS_AT_AN_ADDRESS),
            guesses_here: Throttle::new(limits::GUESSES_AT_AN_ADDRESS),
            guesses: Throttle::new(limits::GUESSES),
        }
    }
}

pub async fn sign_up(State(accounts): State<Arc<Accounts>>, context: RequestContext) -> Reply {
    let Credentials { name, password, join_code } = context.body()?;
    let name = names::checked(&name).map_err(|cause| Refusal::new(400, cause))?;
    let lengths = limits::PASSWORD_CHARACTERS;
    if !lengths.contains(&password.chars().count()) {
        let (least, most) = lengths.into_inner();
        return Err(Refusal::new(400, format!("a password has {least} to {most} characters")));
    }
    take(&accounts.sign_ups, Key::of(&context.address()), "sign-ups from this address")?;
    match (&context.loaded.contest.join_code, join_code.as_deref().unwrap_or_default().trim()) {
        (Some(_), "") => return Err(Refusal::new(403, "this contest needs its join code")),
        (Some(code), given) if !secrets::are_equal(code.trim(), given) => {
            return Err(Refusal::new(403, "that is not the join code"));
        }
        _ => {}
    }
    let (store, taken) = (&context.state.store, || {
        Refusal::new(409, "that name, or one that looks like it, is taken")
    });
    if store.read(|database| authors::is_taken(database, &name))? {
        return Err(taken());
    }
    let (hash, token) = (secrets::hash(&password)?, secrets::token()?);
    let added = store.write(|database| {
        authors::add(database, &name, &hash)?
            .map(|id| authors::start_session(database, id, &token))
            .transpose()
    })?;
    added.map(|()| session(&context, 201, &name, &token)).ok_or_else(taken)
}

pub async fn log_in(State(accounts): State<Arc<Accounts>>, context: RequestContext) -> Reply {
    let Credentials { name, password, .. } = context.body()?;
    let (store, address) = (&context.state.store, context.address());
    let author = store.read(|database| authors::named(database, &name))?;
    // A new password starts a new count.
    let account = (names::folded(&name), author.as_ref().map(|one| &one.password_hash));
    let (here, anywhere) = (Key::of(&(&account, address)), Key::of(&account));
    // A guess is counted before it is checked. Otherwise guesses that arrive together would all
    // be tried.
    take(&accounts.guesses_here, here, "wrong passwords")?;
    take(&accounts.log_ins, Key::of(&address), "log-ins from this address")
        .and_then(|()| take(&accounts.guesses, anywhere, "wrong passwords"))
        .inspect_err(|_| accounts.guesses_here.give_back(here))?;
    let wrong = || Refusal::new(401, "the name or the password is wrong");
    let author = author.ok_or_else(wrong)?;
    let renewed = secrets::verify(&password, &author.password_hash)?.ok_or_else(wrong)?;
    accounts.guesses_here.give_back(here);
    accounts.guesses.give_back(anywhere);
    let token = secrets::token()?;
    let started = store.write(|database| {
        // The organiser may have reset the password meanwhile.
        let is_unchanged = authors::renew_hash(database, &author, &renewed)?;
        is_unchanged.then(|| authors::start_session(database, author.id, &token)).transpose()
    })?;
    started.map(|()| session(&context, 200, &author.name, &token)).ok_or_else(wrong)
}

pub async fn log_out(context: RequestContext) -> Reply {
    if let (Some(token), Some(_)) = (context.token(), context.author()?) {
        context.state.store.write(|database| authors::end_session(database, token))?;
    }
    Ok(([(SET_COOKIE, cookie(&context, "", Duration::ZERO))], json(200, &json!({})))
        .into_response())
}

fn take(throttle: &Throttle, client: Key, what: &str) -> Reply<()> {
    throttle.take(client, Instant::now()).map_err(|wait| Refusal::too_many(what, wait))
}

fn session(context: &RequestContext, status: u16, name: &str, token: &str) -> Response {
    let cookie = [(SET_COOKIE, cookie(context, token, limits::SESSION))];
    (cookie, json(status, &json!({"token": token, "name": name}))).into_response()
}

fn cookie(context: &RequestContext, token: &str, life: Duration) -> String {
    let header = |name| context.header(name).unwrap_or_default();
    let is_https = header("x-forwarded-proto") == "https" || header("origin").starts_with("https:");
    let (name, life, secure) =
        (context.cookie_name(), life.as_secs(), if is_https { "; Secure" } else { "" });
    format!("{name}={token}; Path=/; Max-Age={life}; HttpOnly; SameSite=Lax{secure}")
}
