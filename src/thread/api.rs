//! Reads a thread from version 2.3 of the Stack Exchange API. It only ever asks, and only that host.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::Read;
use std::time::{Duration, Instant};

use serde::Deserialize;

use super::address::Address;
use super::markup::plain_text;
use super::posts::{Post, Thread};
use crate::error::{Error, Result};
use crate::requests;
use crate::stop::Stop;
use crate::text::excerpt;

/// The most bytes of one reply and of a whole thread, once they are unpacked.
const LARGEST_REPLY: u64 = 16 << 20;
const LARGEST_THREAD: usize = 64 << 20;

/// Of 100 answers each, which is the most that the API gives.
const MOST_PAGES: usize = 50;

const LONGEST_BACKOFF: Duration = Duration::from_secs(300);

/// The API bans an address that sends more than 30 requests in a second.
const LEAST_GAP: Duration = Duration::from_millis(50);

/// The `error_id` of a request beyond the quota.
const THROTTLE_VIOLATION: u64 = 502;
const QUOTA_ADVICE: &str = "try again later, or give a key with `--api-key`";

pub struct Api<'a> {
    base: &'a str,
    key: Option<&'a str>,
    agent: ureq::Agent,
    stop: Stop<'a>,
    /// Told of a wait that the API asks for.
    warn: &'a dyn Fn(&str),
    next_request: Instant,
    is_quota_spent: bool,
}

/// The object that wraps every reply.
#[derive(Deserialize)]
struct Reply {
    items: Option<Vec<Item>>,
    #[serde(default)]
    has_more: bool,
    backoff: Option<u64>,
    quota_remaining: Option<i64>,
    error_id: Option<u64>,
    error_name: Option<String>,
    error_message: Option<String>,
}

/// A question or an answer.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Item {
    question_id: Option<u64>,
    answer_id: Option<u64>,
    title: String,
    tags: Vec<String>,
    body: Option<String>,
    owner: Option<Owner>,
}

#[derive(Deserialize)]
struct Owner {
    display_name: Option<String>,
}

impl<'a> Api<'a> {
    pub const USUAL: &'static str = "https://api.stackexchange.com/2.3";

    pub fn new(
        base: &'a str,
        key: Option<&'a str>,
        stop: Stop<'a>,
        warn: &'a dyn Fn(&str),
    ) -> Self {
        let agent = requests::agent();
        let base = base.trim_end_matches('/');
        Self { base, key, agent, stop, warn, next_request: Instant::now(), is_quota_spent: false }
    }

    /// The whole thread of a question, or of one of its answers.
    pub fn thread(&mut self, address: &Address) -> Result<Thread> {
        let absent =
            || Error::new(format!("there is no post at {address}; it may have been deleted"));
        let mut id = address.id;
        if address.is_answer {
            let answer = self.ask(address, &format!("answers/{id}"), &[])?.0.pop();
            id = answer.and_then(|answer| answer.question_id).ok_or_else(absent)?;
        }
        let question =
            self.ask(address, &format!("questions/{id}"), &[])?.0.pop().ok_or_else(absent)?;
        Ok(Thread {
            address: Some(Address { id, is_answer: false, ..address.clone() }),
            title: plain_text(&question.title),
            tags: question.tags,
            question: question.body.unwrap_or_default(),
            posts: self.posts(address, id)?,
            unread: 0,
        })
    }

    /// The oldest first, since no vote or edit can then move a post to another page.
    fn posts(&mut self, address: &Address, question: u64) -> Result<Vec<Post>> {
        let (method, mut posts) = (format!("questions/{question}/answers"), Vec::new());
        for page in (1..=MOST_PAGES).map(|page| page.to_string()) {
            let query =
                [("sort", "creation"), ("order", "asc"), ("pagesize", "100"), ("page", &page)];
            let (items, has_more) = self.ask(address, &method, &query)?;
            posts.extend(items.into_iter().filter_map(|item| {
                let author =
                    item.owner.and_then(|owner| owner.display_name).map(|name| plain_text(&name));
                Some(Post { id: item.answer_id?, author, body: item.body.unwrap_or_default() })
            }));
            if posts.iter().map(|post| post.body.len()).sum::<usize>() > LARGEST_THREAD {
                return Err(self.error(format!(
                    "the thread is larger than the limit of {} MiB",
                    LARGEST_THREAD >> 20
                )));
            } else if !has_more {
                let mut seen = HashSet::new();
                posts.retain(|post| seen.insert(post.id));
                return Ok(posts);
            }
        }
        Err(self.error(format!("the thread has more than the limit of {MOST_PAGES} pages")))
    }

    /// The items of one reply, and whether a further page has more.
    fn ask(
        &mut self,
        address: &Address,
        method: &str,
        query: &[(&str, &str)],
    ) -> Result<(Vec<Item>, bool)> {
        if self.is_quota_spent {
            return Err(self.error(format!("today's quota of requests is used up; {QUOTA_ADVICE}")));
        }
        while Instant::now() < self.next_request {
            self.stop.check()?;
            std::thread::sleep(LEAST_GAP / 5);
        }
        let common = [("site", address.site()), ("filter", "withbody")];
        let query =
            common.into_iter().chain(query.iter().copied()).chain(self.key.map(|key| ("key", key)));
        let reply = self.fetch(method, query).map_err(|cause| self.error(cause))?;
        if let Some(id) = reply.error_id {
            let [name, message] = [reply.error_name, reply.error_message]
                .map(|it| plain_text(&it.unwrap_or_default()));
            let advice =
                if id == THROTTLE_VIOLATION { format!("; {QUOTA_ADVICE}") } else { String::new() };
            return Err(self.error(format!("error {id} ({name}): {}{advice}", excerpt(&message))));
        }
        let backoff = Duration::from_secs(reply.backoff.unwrap_or(0));
        if backoff > LONGEST_BACKOFF {
            return Err(self
                .error(format!("it asks for a wait of {} s; try again then", backoff.as_secs())));
        } else if !backoff.is_zero() {
            (self.warn)(&format!(
                "the API asks for {} s before any further request",
                backoff.as_secs()
            ));
        }
        self.next_request = Instant::now() + backoff + LEAST_GAP;
        self.is_quota_spent = reply.quota_remaining.is_some_and(|left| left <= 0);
        let items = reply.items.ok_or_else(|| self.error("its reply has no `items`"))?;
        Ok((items, reply.has_more))
    }

    fn fetch<'q>(
        &self,
        method: &str,
        query: impl Iterator<Item = (&'q str, &'q str)>,
    ) -> Result<Reply, String> {
        let request = self.agent.get(format!("{}/{method}", self.base)).query_pairs(query);
        let mut response = request.call().map_err(|cause| {
            format!("it cannot be reached ({cause}); a page that a browser saved needs no network")
        })?;
        let (status, mut json) = (response.status(), Vec::new());
        if status.is_redirection() {
            return Err("it redirects to another address, which is not followed".to_owned());
        }
        let mut unpacked = response.body_mut().as_reader().take(LARGEST_REPLY + 1);
        unpacked
            .read_to_end(&mut json)
            .map_err(|cause| format!("its reply cannot be read: {cause}"))?;
        if json.len() as u64 > LARGEST_REPLY {
            return Err(format!(
                "its reply is larger than the limit of {} MiB",
                LARGEST_REPLY >> 20
            ));
        }
        serde_json::from_slice(&json).map_err(|cause| {
            format!("its reply, with the status {status}, is not the API's JSON: {cause}")
        })
    }

    /// No message shows the key, even if the other end repeats it.
    fn error(&self, cause: impl Display) -> Error {
        let message = format!("the API at {}: {cause}", self.base);
        let key = self.key.filter(|key| !key.is_empty());
        Error::new(key.map_or_else(|| message.clone(), |key| message.replace(key, "…"))).transient()
    }
}
