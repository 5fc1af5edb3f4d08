//! One request, with who made it and the contest as it stands.

use std::net::IpAddr;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, header};
use serde::de::DeserializeOwned;

use super::refusal::{JSON, Refusal, Reply};
use crate::catalog::Phase;
use crate::server::loaded_contest::LoadedContest;
use crate::server::served_challenge::ServedChallenge;
use crate::server::state::State;
use crate::server::store::authors::{self, Author};
use crate::server::store::notices::{self, Notice};
use crate::server::store::submissions::{self, Submission};
use crate::text::{clip, suggest};

#[derive(Clone)]
pub struct RequestContext {
    pub state: Arc<State>,
    pub loaded: Arc<LoadedContest>,
    headers: HeaderMap,
    peer: IpAddr,
    body: Bytes,
}

impl<S: Sync> FromRequestParts<S> for RequestContext {
    type Rejection = Refusal;

    async fn from_request_parts(head: &mut Parts, _: &S) -> Reply<Self> {
        let context = head.extensions.get::<Self>().cloned();
        let context = context.ok_or_else(|| Refusal::new(500, "the request was not received"))?;
        match head.method == Method::POST && context.may_be_foreign_form() {
            true => Err(Refusal::cross_site()),
            false => Ok(context),
        }
    }
}

impl RequestContext {
    pub fn new(state: Arc<State>, headers: HeaderMap, peer: IpAddr, body: Bytes) -> Self {
        Self { loaded: state.current(), state, headers, peer, body }
    }

    /// The last value of a header.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get_all(name).iter().next_back()?.to_str().ok()
    }

    /// The token in the session's cookie. Other cookies of the host may hold any bytes.
    fn cookie(&self) -> Option<&str> {
        let start = self.cookie_name() + "=";
        let lines = self.headers.get_all(header::COOKIE).into_iter();
        let mut cookies = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
        cookies.find_map(|cookie| str::from_utf8(cookie).ok()?.trim().strip_prefix(&start))
    }

    /// Whether a browser that does not name a request's origin may have sent this for another site.
    /// Such a browser still asks first before it sends JSON.
    fn may_be_foreign_form(&self) -> bool {
        self.header("sec-fetch-site").or(self.header("origin")).is_none()
            && self.cookie().is_some()
            && !self.header("content-type").is_some_and(|kind| kind.starts_with(JSON))
    }

    /// The name of the session's cookie. It is the root's own, because one host may have several
    /// contests, and browsers do not keep cookies apart by port.
    pub fn cookie_name(&self) -> String {
        format!("golfcheck-{:.8}", self.state.root.key().to_string())
    }

    pub fn token(&self) -> Option<&str> {
        let bearer = self.header("authorization").and_then(|value| {
            let (scheme, token) = value.split_once(' ')?;
            scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
        });
        bearer.or_else(|| self.cookie())
    }

    pub fn author(&self) -> Reply<Option<Author>> {
        let Some(token) = self.token() else { return Ok(None) };
        Ok(self.state.store.read(|database| authors::of_session(database, token))?)
    }

    pub fn logged_in(&self) -> Reply<Author> {
        self.author()?.ok_or_else(|| Refusal::new(401, "log in first"))
    }

    /// The visitor, who has to be logged in and not disqualified.
    pub fn contestant(&self) -> Reply<Author> {
        let author = self.logged_in()?;
        if author.is_disqualified {
            return Err(Refusal::new(
                403,
                notices::disqualification("this account", author.reason.as_deref()),
            ));
        }
        Ok(author)
    }

    /// The notices that `author` has not submitted since, as they concern `challenge` or the contest.
    pub fn news(&self, author: Option<&Author>, challenge: Option<&str>) -> Reply<Vec<Notice>> {
        // Before the start, a notice could give away the name of a challenge.
        if self.loaded.phase() == Phase::Before {
            return Ok(Vec::new());
        }
        let author = author.map(|author| author.id);
        Ok(self.state.store.read(|database| notices::news(database, author, challenge))?)
    }

    /// The client's address. A whole IPv6 /64 network counts as one address, because each of its
    /// members can choose among many.
    pub fn address(&self) -> IpAddr {
        let forwarded =
            self.header("x-forwarded-for").filter(|_| self.state.options.is_behind_proxy);
        let forwarded =
            forwarded.and_then(|list| list.rsplit(',').next()?.trim().parse::<IpAddr>().ok());
        match forwarded.unwrap_or(self.peer).to_canonical() {
            IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
            address => address,
        }
    }

    pub fn body<T: DeserializeOwned>(&self) -> Reply<T> {
        serde_json::from_slice(&self.body).map_err(|cause| {
            Refusal::new(
                400,
                format!(
                    "the body is not the JSON that is wanted: {}",
                    clip(&cause.to_string(), 300)
                ),
            )
        })
    }

    pub fn served(&self, id: &str) -> Reply<&Arc<ServedChallenge>> {
        if self.loaded.phase() == Phase::Before {
            return Err(Refusal::new(403, "the contest has not started"));
        }
        self.loaded.served(id).ok_or_else(|| {
            let id = clip(id, 100);
            let known = suggest(&id, self.loaded.challenges.iter().map(|served| served.id()));
            Refusal::new(404, format!("unknown challenge `{id}`; {known}"))
        })
    }

    /// The submission with this id, which has to be the visitor's own unless `is_open`.
    pub fn submission(&self, id: &str, is_open: bool) -> Reply<Submission> {
        let owner = if is_open { None } else { Some(self.logged_in()?.id) };
        let missing = || Refusal::new(404, "there is no such submission, or it is not yours");
        let id = id.parse().map_err(|_| missing())?;
        let found = self.state.store.read(|database| submissions::one(database, id))?;
        found.filter(|one| owner.is_none_or(|owner| owner == one.author)).ok_or_else(missing)
    }
}
