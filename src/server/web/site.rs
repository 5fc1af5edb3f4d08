//! What happens to every request before and after its route.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::body::to_bytes;
use axum::extract::{self, Request};
use axum::http::{Method, StatusCode, header};
use axum::middleware::{Next, from_fn, from_fn_with_state, map_response};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Router};
use tokio::runtime::{self, Handle};
use tokio::task::spawn_blocking;
use tower_http::csrf::{CsrfLayer, ProtectionError};
use tower_http::normalize_path::NormalizePathLayer;

use super::connections::{self, Connection};
use super::context::RequestContext;
use super::refusal::{Refusal, Reply};
use super::{pages, routes};
use crate::error::Error;
use crate::key::Key;
use crate::server::limits;
use crate::server::state::State;

const SECURITY_HEADERS: [(&str, &str); 6] = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
         img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
    ("Referrer-Policy", "same-origin"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Cache-Control", "no-store"),
];

/// Serves the pages and the API until a stop is wanted. This thread moves the bytes of all
/// connections, and requests are answered on others, with stacks of `stack` bytes.
pub fn listen(state: &Arc<State>, listener: TcpListener, stack: usize) -> io::Result<()> {
    let cross_site = |_: ProtectionError| Refusal::cross_site().into_response();
    // A request passes these layers from the last to the first.
    let site = Router::new()
        .fallback_service(routes::all())
        .layer(CsrfLayer::new().with_rejection_response(cross_site))
        .layer(from_fn(tag))
        .layer(from_fn(explain))
        .layer(from_fn_with_state(state.clone(), hand_over))
        .layer(NormalizePathLayer::trim_trailing_slash())
        .layer(map_response(async |response: Response| (SECURITY_HEADERS, response)));
    runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(limits::CONNECTIONS)
        .thread_stack_size(stack)
        .build()?
        .block_on(connections::accept(listener, site, state.options.stop))
}

/// Receives a request whole, and has it answered on a thread that may wait for the database or the
/// queue.
async fn hand_over(
    extract::State(state): extract::State<Arc<State>>,
    Extension(connection): Extension<Connection>,
    request: Request,
    next: Next,
) -> Reply {
    let (mut head, body) = request.into_parts();
    let most = match routes::WITH_SOURCE.contains(&head.uri.path()) {
        true => limits::body_bytes(state.loaded().longest_source()),
        false => limits::SHORT_BODY_BYTES,
    };
    let body = connection.receive(body, most).await?;
    let (peer, runtime) = (connection.peer, Handle::current());
    let answer = spawn_blocking(move || {
        let context = RequestContext::new(state, head.headers.clone(), peer, body.clone());
        head.extensions.insert(context);
        runtime.block_on(next.run(Request::from_parts(head, body.into())))
    });
    let failed = |_| Refusal::new(500, "the server failed on this request");
    connection.while_working(answer).await.map_err(failed)
}

/// Gives every refusal a `message`, or a page if a page was asked for, and logs our own faults.
async fn explain(context: RequestContext, request: Request, next: Next) -> Response {
    let is_page = !request.uri().path().starts_with("/api/");
    let mut response = next.run(request).await;
    let (status, methods) = (response.status(), response.headers().get(header::ALLOW).cloned());
    let refusal = match (response.extensions_mut().remove::<Refusal>(), &methods) {
        (Some(refusal), _) => refusal,
        _ if !status.is_client_error() => return response,
        (None, Some(methods)) => {
            Refusal::new(405, format!("this route takes {}", methods.to_str().unwrap_or_default()))
        }
        // An extractor says in plain text what it could not read.
        (None, None) => {
            let said = to_bytes(response.into_body(), usize::MAX).await.unwrap_or_default();
            Refusal::new(status.as_u16(), String::from_utf8_lossy(&said))
        }
    };
    if let Some(fault) = &refusal.fault {
        context.state.warn(format!("a request failed: {fault}"));
    }
    let page = is_page.then(|| pages::refusal(&context, &refusal).ok()).flatten();
    let response = page.unwrap_or_else(|| refusal.into_response());
    (methods.map(|methods| [(header::ALLOW, methods)]), response).into_response()
}

/// Adds an `ETag`, so that a page that polls is sent a body only when that has changed.
async fn tag(context: RequestContext, request: Request, next: Next) -> Reply {
    let is_get = request.method() == Method::GET;
    let response = next.run(request).await;
    if !is_get || response.status() != StatusCode::OK {
        return Ok(response);
    }
    let (head, body) = response.into_parts();
    let body = to_bytes(body, usize::MAX).await.map_err(Error::new)?;
    let tag = Key::of_bytes(&body).to_string();
    // A proxy that compresses may add to the tag.
    let is_known = context.header("if-none-match").is_some_and(|known| known.contains(&tag));
    let tag = [(header::ETAG, format!("\"{tag}\""))];
    Ok(match is_known {
        true => (StatusCode::NOT_MODIFIED, tag).into_response(),
        false => (head, tag, body).into_response(),
    })
}
