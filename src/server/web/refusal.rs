//! Why a request is not served.

use std::time::Duration;

use axum::Extension;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::json;

use crate::error::Error;
use crate::report;

pub type Reply<T = Response> = Result<T, Refusal>;

pub const JSON: &str = "application/json";

#[derive(Clone)]
pub struct Refusal {
    pub status: u16,
    pub message: String,
    pub retry_after: Option<Duration>,
    /// A fault of ours, which is for the log alone.
    pub fault: Option<Box<Error>>,
}

/// A JSON answer in which, as in every report, no character is invisible.
pub fn json(status: u16, document: &impl Serialize) -> Response {
    (status_code(status), [(header::CONTENT_TYPE, JSON)], report::json::write(document))
        .into_response()
}

pub fn status_code(status: u16) -> StatusCode {
    StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
}

impl Refusal {
    pub fn new(status: u16, message: impl ToString) -> Self {
        Self { status, message: message.to_string(), retry_after: None, fault: None }
    }

    pub fn too_many(what: &str, wait: Duration) -> Self {
        let message = format!("too many {what}; try again in {} s", wait.as_secs() + 1);
        Self { retry_after: Some(wait), ..Self::new(429, message) }
    }

    pub fn cross_site() -> Self {
        Self::new(403, "this request comes from another site")
    }
}

impl From<Error> for Refusal {
    fn from(fault: Error) -> Self {
        let message = "the server could not do this, and has changed nothing; its disk may be \
            full. Try again, and tell the organiser";
        Self { fault: Some(fault.into()), ..Self::new(503, message) }
    }
}

/// The response carries the refusal along, so that it can be logged or drawn as a page.
impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let retry = self.retry_after.map(|wait| [(header::RETRY_AFTER, wait.as_secs() + 1)]);
        let challenge = (self.status == 401).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        let answer = json(self.status, &json!({"message": self.message}));
        (retry, challenge, Extension(self), answer).into_response()
    }
}
