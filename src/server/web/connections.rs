//! Accepting connections, and bounding the time and memory that they take.
//!
//! When there are too many, the one that has kept us waiting longest makes room, so that idle or
//! slow clients cannot shut others out.

use std::collections::HashMap;
use std::io;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes, HttpBody};
use axum::{Extension, Router};
use http_body_util::BodyExt;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::{AbortHandle, yield_now};
use tokio::time::{sleep, timeout};

use super::refusal::{Refusal, Reply};
use crate::parallel::lock;
use crate::server::limits;
use crate::stop::Stop;
use crate::text::grouped;

/// The most bytes of request bodies that are held at once, not counting small bodies.
const BODY_BYTES: usize = 24 << 20;
const SMALL_BODY: usize = 16 << 10;

/// How long the rest of a refused request is read and dropped.
const LINGER: Duration = Duration::from_secs(2);

const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// hyper ends a connection in silence if its headers are late.
const LATE_HEADERS: &[u8] =
    b"HTTP/1.1 408 Request Timeout\r\nConnection: close\r\nContent-Length: 0\r\n\r\n";

/// One connection, which each of its requests has as an extension.
#[derive(Clone)]
pub struct Connection {
    pub peer: IpAddr,
    id: u64,
    all: Arc<Mutex<Table>>,
}

#[derive(Default)]
struct Table(HashMap<u64, Row>);

struct Row {
    task: AbortHandle,
    /// Since when we have been waiting for the client, or `None` while we work on its request.
    waiting_since: Option<Instant>,
    /// The bytes that are set aside for a large body.
    reserved_bytes: usize,
}

/// Serves connections until a stop is wanted. A request that is being served then still gets its
/// answer.
pub async fn accept(
    listener: std::net::TcpListener,
    site: Router,
    stop: Stop<'_>,
) -> io::Result<()> {
    // The default backlog is too short for a whole class that connects at once.
    rustix::net::listen(&listener, limits::CONNECTIONS as i32)?;
    listener.set_nonblocking(true)?;
    let listener = TcpListener::from_std(listener)?;
    let (all, most) = (Arc::new(Mutex::new(Table::default())), most_connections());
    for id in (0..).take_while(|_| !stop.is_wanted()) {
        match timeout(POLL_INTERVAL, listener.accept()).await {
            Ok(Ok((stream, peer))) if lock(&all).make_room(most) => {
                let connection = Connection { peer: peer.ip(), id, all: all.clone() };
                let task = tokio::spawn(connection.serve(stream, site.clone())).abort_handle();
                let row = Row { task, waiting_since: Some(Instant::now()), reserved_bytes: 0 };
                lock(&all).0.insert(id, row);
            }
            // When no descriptor is free the listener stays ready, and this loop must not spin.
            Ok(Err(_)) => sleep(POLL_INTERVAL).await,
            Ok(Ok(_)) | Err(_) => {}
        }
        lock(&all).close_waiting(limits::READING);
        // A connection that was closed gives up its descriptor only when its task next runs.
        yield_now().await;
    }
    while !lock(&all).close_waiting(Duration::ZERO).0.is_empty() {
        sleep(POLL_INTERVAL).await;
    }
    Ok(())
}

/// How many connections may be open at once. Half of the descriptors are left to the judge.
fn most_connections() -> usize {
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let wanted = maximum.unwrap_or(u64::MAX).min(4 * limits::CONNECTIONS as u64);
    if current.is_some_and(|current| current < wanted) {
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), maximum });
    }
    let descriptors = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    (descriptors / 2).min(limits::CONNECTIONS as u64) as usize
}

impl Connection {
    async fn serve(self, mut stream: TcpStream, site: Router) {
        let _ = stream.set_nodelay(true);
        let service = TowerToHyperService::new(site.layer(Extension(self.clone())));
        let mut exchange = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(limits::ARRIVAL)
            .max_header_size(limits::HEADER_BYTES)
            .max_buf_size(4 * limits::HEADER_BYTES)
            .title_case_headers(true)
            // A request keeps its place until it is answered, even if its client has left.
            .half_close(true)
            .serve_connection(TokioIo::new(&mut stream), service);
        let is_late = (&mut exchange).await.is_err_and(|error| error.is_timeout());
        let is_within_request = !exchange.into_parts().read_buf.is_empty();
        // Closing with bytes unread would reset the connection, and the client could lose our
        // answer.
        let linger = async {
            if is_late && is_within_request {
                stream.write_all(LATE_HEADERS).await?;
            }
            let _ = stream.shutdown().await;
            tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
        };
        let _ = timeout(LINGER, linger).await;
        lock(&self.all).0.remove(&self.id);
    }

    /// Reads a request's body, of at most `most` bytes.
    pub async fn receive(&self, mut body: Body, most: usize) -> Reply<Bytes> {
        let too_large = || {
            let most = grouped(most as u64);
            Refusal::new(413, format!("this request may have at most {most} bytes"))
        };
        let expected = body.size_hint().exact().unwrap_or(most as u64);
        if expected > most as u64 {
            return Err(too_large());
        }
        self.update(|own| own.waiting_since = Some(Instant::now()));
        lock(&self.all).reserve(self.id, expected as usize)?;
        let read = async {
            let mut bytes = Vec::new();
            while let Some(frame) = body.frame().await {
                let frame =
                    frame.map_err(|_| Refusal::new(400, "the body is malformed or cut short"))?;
                bytes.extend_from_slice(&frame.into_data().unwrap_or_default());
                if bytes.len() > most {
                    return Err(too_large());
                }
            }
            Ok(bytes.into())
        };
        let late = |_| Refusal::new(408, "the request took too long to arrive");
        timeout(limits::ARRIVAL, read).await.map_err(late)?
    }

    /// Awaits `work`, during which this connection is not closed to make room.
    pub async fn while_working<T>(&self, work: impl Future<Output = T>) -> T {
        self.update(|own| own.waiting_since = None);
        let result = work.await;
        self.update(|own| (own.waiting_since, own.reserved_bytes) = (Some(Instant::now()), 0));
        result
    }

    fn update(&self, change: impl FnOnce(&mut Row)) {
        lock(&self.all).0.get_mut(&self.id).map(change);
    }
}

impl Table {
    fn make_room(&mut self, most: usize) -> bool {
        self.0.len() < most || self.close_slowest(|_| true)
    }

    fn reserve(&mut self, id: u64, bytes: usize) -> Reply<()> {
        if bytes <= SMALL_BODY {
            return Ok(());
        }
        let room = BODY_BYTES.saturating_sub(bytes);
        while self.0.values().map(|row| row.reserved_bytes).sum::<usize>() > room {
            if !self.close_slowest(|row| row.reserved_bytes > 0) {
                return Err(Refusal::too_many("large requests at once", Duration::ZERO));
            }
        }
        self.0.entry(id).and_modify(|own| own.reserved_bytes = bytes);
        Ok(())
    }

    /// Closes the `chosen` connection that has kept us waiting longest. Returns whether there was
    /// one.
    fn close_slowest(&mut self, chosen: fn(&Row) -> bool) -> bool {
        let rows = self.0.iter().filter(|(_, row)| chosen(row));
        let slowest = rows.filter_map(|(id, row)| Some((row.waiting_since?, *id))).min();
        slowest.and_then(|(_, id)| self.0.remove(&id)).map(|row| row.task.abort()).is_some()
    }

    /// Closes every connection that has kept us waiting for `time`, or whose task has died.
    fn close_waiting(&mut self, time: Duration) -> &Self {
        let now = Instant::now();
        let is_over = |_: &u64, row: &mut Row| {
            row.task.is_finished() || row.waiting_since.is_some_and(|since| now - since >= time)
        };
        self.0.extract_if(is_over).for_each(|(_, row)| row.task.abort());
        self
    }
}
