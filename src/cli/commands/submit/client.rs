//! Calling a contest's JSON API.

use serde_json::Value;
use ureq::http::{Response, Uri, header};
use ureq::{Agent, Body, RequestBuilder, ResponseExt};

use crate::error::{Error, Result};
use crate::requests;

const CONTEST: &str = "/api/contest";
const REDIRECTS: u32 = 10;
const LONGEST_ANSWER: u64 = 16 << 20;

pub struct Client {
    agent: Agent,
    /// The scheme and the authority that the user gave, with no slash after them.
    pub origin: String,
    /// What comes before a route's path: the origin, or where that redirects to.
    base: String,
    pub token: Option<String>,
}

impl Client {
    /// A client for the server at `url`, which may be the address of any of its pages.
    pub fn new(url: &str) -> Result<Self> {
        let address = url.parse::<Uri>().unwrap_or_default();
        match (address.scheme_str(), address.authority()) {
            (Some(scheme @ ("http" | "https")), Some(host)) if !host.as_str().contains('@') => {
                let origin = format!("{scheme}://{host}");
                Ok(Self { agent: requests::agent(), base: origin.clone(), origin, token: None })
            }
            _ => {
                Err(Error::new(format!("`{url}` is not an address such as http://127.0.0.1:8080")))
            }
        }
    }

    /// Asks for the contest's description. Only this request follows redirects, since it holds no
    /// secret, and later ones go straight to where it ended.
    pub fn find_contest(&mut self) -> Result<Value> {
        let request = self.agent.get(format!("{}{CONTEST}", self.origin));
        let response = request.config().max_redirects(REDIRECTS).build().call();
        let response = response.map_err(|cause| self.unreachable(cause))?;
        let (given, found) = (self.origin.parse::<Uri>().unwrap_or_default(), response.get_uri());
        let address = found.to_string();
        let base = address.strip_suffix(CONTEST).unwrap_or(&address);
        if !may_share_secrets(&given, found) {
            return Err(Error::new(format!(
                "{} redirects to {base}, where no password or token is sent unless --to names it",
                self.origin
            )));
        }
        self.base = base.to_owned();
        Self::successful(self.read(response)?)
    }

    /// Sends a GET, for which a status other than success is an error.
    pub fn get(&self, path: &str) -> Result<Value> {
        let response = self.authorised(self.agent.get(format!("{}{path}", self.base))).call();
        Self::successful(self.read(response.map_err(|cause| self.unreachable(cause))?)?)
    }

    /// Sends a POST, and returns the status and the answer.
    pub fn post(&self, path: &str, body: &Value) -> Result<(u16, Value)> {
        let request = self.authorised(self.agent.post(format!("{}{path}", self.base)));
        let response = request.content_type("application/json").send(body.to_string());
        self.read(response.map_err(|cause| self.unreachable(cause))?)
    }

    pub fn complaint(status: u16, answer: &Value) -> Error {
        let error = answer["message"].as_str().map_or_else(
            || Error::new(format!("the server answers with status {status}")),
            Error::new,
        );
        if status >= 500 { error.transient() } else { error }
    }

    fn successful((status, answer): (u16, Value)) -> Result<Value> {
        if (200..300).contains(&status) {
            Ok(answer)
        } else {
            Err(Self::complaint(status, &answer))
        }
    }

    fn authorised<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        match self.token.as_ref().filter(|token| !token.contains(char::is_control)) {
            Some(token) => request.header(header::AUTHORIZATION, format!("Bearer {token}")),
            None => request,
        }
    }

    fn read(&self, mut response: Response<Body>) -> Result<(u16, Value)> {
        let status = response.status().as_u16();
        let body = response.body_mut().with_config().limit(LONGEST_ANSWER).read_to_vec();
        let answer = serde_json::from_slice(&body.map_err(|cause| self.unreachable(cause))?);
        answer.map(|answer| (status, answer)).map_err(|_| {
            let error = Error::new(format!(
                "{} answers with status {status}, and not as golfcheck does",
                self.base
            ));
            // A proxy answers like this while its server restarts, so the call is worth repeating.
            if status >= 500 { error.transient() } else { error }
        })
    }

    fn unreachable(&self, cause: ureq::Error) -> Error {
        let address = self.base.parse().unwrap_or_default();
        let proxy = self.agent.config().proxy().filter(|proxy| !proxy.is_no_proxy(&address));
        let route = proxy.map(|proxy| format!(" through the proxy {}", proxy.host()));
        Error::new(format!("cannot reach {}{}: {cause}", self.base, route.unwrap_or_default()))
            .transient()
    }
}

/// Whether what is meant for `given` may go to `found`: the same host, with no loss of encryption.
fn may_share_secrets(given: &Uri, found: &Uri) -> bool {
    given.host().zip(found.host()).is_some_and(|(given, found)| given.eq_ignore_ascii_case(found))
        && (found.scheme() == given.scheme() || found.scheme_str() == Some("https"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_follow_a_redirect_to_https_and_never_one_from_it() {
        let [plain, secure] =
            ["http://golf.example", "https://GOLF.example/a"].map(Uri::from_static);
        assert!(may_share_secrets(&plain, &secure) && !may_share_secrets(&secure, &plain));
    }
}
