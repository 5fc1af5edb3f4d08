//! Running an entry without submitting it.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use askama::Template;
use axum::extract::{Query, State};
use serde::Deserialize;
use serde_json::{Value, json};

use super::context::RequestContext;
use super::entries;
use super::refusal::{Refusal, Reply, json};
use super::run_report::RunReport;
use crate::catalog::Entry;
use crate::challenge::Challenge;
use crate::error::{Error, Kind, Result};
use crate::exact;
use crate::judge::{Received, Trial};
use crate::key::Key;
use crate::report;
use crate::sandbox::size;
use crate::server::limits;
use crate::server::pending_run::PendingRun;
use crate::server::throttle::Throttle;
use crate::stop::Stop;
use crate::text::clip;

/// How often a waiting request checks whether the server is stopping.
const POLL_INTERVAL: Duration = Duration::from_millis(200);

/// What a run's body has beyond a submission's.
#[derive(Deserialize)]
struct RunBody {
    input: Option<String>,
}

#[derive(Deserialize)]
pub struct RunQuery {
    /// Asks for the report as a page shows it, too.
    html: Option<String>,
}

pub async fn run(
    State(throttle): State<Arc<Throttle>>,
    context: RequestContext,
    Query(query): Query<RunQuery>,
) -> Reply {
    let author = context.contestant()?;
    let (_, entry) = entries::read(&context, &author.name)?;
    let served = context.served(&entry.challenge)?.clone();
    let excerpt = served.excerpt(context.state.store.seed()?, context.state.options.stop)?;
    let input = match context.body::<RunBody>()?.input {
        Some(typed) => Some(read_input(&excerpt, &entry, &typed)?),
        None if served.examples.is_empty() => {
            return Err(Refusal::new(400, "this challenge shows no examples; give an `input`"));
        }
        None => None,
    };
    throttle
        .take(Key::of(&author.id), Instant::now())
        .map_err(|wait| Refusal::too_many("runs", wait))?;

    let (result, awaited) = mpsc::sync_channel(1);
    let run = Arc::new(PendingRun { served, excerpt, entry, input, result });
    if !context.state.queue.push_run(author.id, run.clone()) {
        let message = format!("you have {} runs in the queue; wait for one", limits::QUEUED_RUNS);
        return Err(Refusal { retry_after: Some(Duration::ZERO), ..Refusal::new(429, message) });
    }
    let trial = wait(&awaited, context.state.options.stop);
    let report = RunReport::new(&run, trial.map_err(|error| refusal(error, &run.entry))?);
    let mut answer = answer(&report);
    if query.html.is_some() {
        answer["html"] = report.render().map_err(Error::new)?.into();
    }
    Ok(json(200, &answer))
}

/// A server that is stopping leaves its queue as it is, so the wait has to end by itself.
fn wait(result: &Receiver<Result<Trial>>, stop: Stop) -> Result<Trial> {
    loop {
        stop.check()?;
        if let Ok(trial) = result.recv_timeout(POLL_INTERVAL) {
            return trial;
        }
    }
}

/// The canonical form of a typed input, if it fits the challenge's types and can reach the entry.
fn read_input(excerpt: &Challenge, entry: &Entry, typed: &str) -> Reply<String> {
    if typed.len() > limits::INPUT_BYTES {
        let most = size(limits::INPUT_BYTES as u64);
        return Err(Refusal::new(413, format!("an input may have at most {most}")));
    }
    let refused = |cause: &str| Refusal::new(400, format!("input: {}", clip(cause, 500)));
    // A text that happens to end like an exact one has to stand for itself.
    let typed = match exact::is_exact(typed) {
        true => exact::input(typed.as_bytes()),
        false => exact::without_final_newline(&typed.replace("\r\n", "\n")).to_owned(),
    };
    let input = excerpt.oracle.respell(&typed).map_err(|refusal| refused(&refusal.cause))?;
    Received::as_declared(excerpt, Some(entry), &input).map_err(|error| refused(&error.cause))?;
    Ok(input)
}

/// Only an error in the entry's own declarations is told. Any other may quote the checker.
fn refusal(error: Error, entry: &Entry) -> Refusal {
    match error.kind {
        Kind::Stopped => Refusal::new(503, "the server is stopping; try again"),
        Kind::Permanent if error.path.as_ref() == Some(&entry.file) => {
            Refusal::new(400, format!("declarations: {}", error.cause))
        }
        _ => {
            let message =
                "the judge failed on this run, and the server's log tells the organiser why";
            Refusal { fault: Some(error.into()), ..Refusal::new(500, message) }
        }
    }
}

fn answer(report: &RunReport) -> Value {
    let mut answer = json!({});
    if let Some(judged) = &report.judged {
        answer["entry"] = json!(report::json::Entry::judged(judged, &[]));
    }
    if let Some(run) = report.own_run() {
        answer["received"] = run.received_text().into();
        answer["output"] = String::from_utf8_lossy(&run.output).into();
        answer["stderr"] = String::from_utf8_lossy(&run.stderr).into();
        answer["returned"] = run.is_returned.into();
        answer["cut"] = run.is_cut.into();
        answer["reason"] = run.reason.clone().into();
    }
    answer
}
