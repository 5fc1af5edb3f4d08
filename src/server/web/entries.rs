//! Submitting an entry, counting a draft, and asking after a verdict.

use std::time::Duration;

use axum::extract::{Path, Query};
use axum::http::header::LOCATION;
use axum::response::IntoResponse;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::context::RequestContext;
use super::refusal::{Refusal, Reply, json};
use crate::catalog::Entry;
use crate::catalog::Phase;
use crate::judge::Outcome;
use crate::language::Source;
use crate::report::{self, style, text::Layout};
use crate::sandbox::size;
use crate::server::limits;
use crate::server::queue::Place;
use crate::server::store::submissions::{self, Content, Usage};
use crate::server::store::{notices, schedule};
use crate::text::{clip, grouped};

/// How long `?wait` holds a request, which is less than the usual timeout of a proxy.
const LONG_POLL: Duration = Duration::from_secs(20);

#[derive(Deserialize)]
struct SubmissionBody {
    challenge: String,
    language: String,
    source: Option<String>,
    source_base64: Option<String>,
    /// The entry's declarations, as an object or as the text of a TOML file.
    #[serde(default)]
    declares: Value,
}

#[derive(Deserialize)]
pub struct StatusQuery {
    wait: Option<String>,
}

#[derive(Serialize)]
struct Status<'a> {
    id: i64,
    state: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<usize>,
    disqualified: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    entry: Option<report::json::Entry<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    report: Option<String>,
}

/// What a client needs to know to submit.
pub async fn contest(context: RequestContext) -> Reply {
    let (loaded, phase) = (&context.loaded, context.loaded.phase());
    let challenges = loaded.challenges.iter().filter(|_| phase != Phase::Before);
    let challenges = challenges.map(|served| {
        let languages =
            Vec::from_iter(loaded.languages_of(served.id()).into_iter().map(|one| &one.id));
        json!({"id": served.id(), "title": served.challenge.rules.title, "languages": languages})
    });
    let languages = loaded
        .languages
        .iter()
        .map(|one| json!({"id": one.id, "name": one.name, "extensions": one.extensions}));
    let [starts, ends] =
        [loaded.contest.starts, loaded.contest.ends].map(|at| at.map(|at| at.to_rfc3339()));
    Ok(json(
        200,
        &json!({
            "title": loaded.title(),
            "phase": phase.name(),
            "starts": starts,
            "ends": ends,
            "needs_join_code": loaded.contest.join_code.is_some(),
            "challenges": Vec::from_iter(challenges),
            "languages": Vec::from_iter(languages),
        }),
    ))
}

pub async fn notices(context: RequestContext) -> Reply {
    let author = context.author()?.map(|author| author.id);
    let all = match context.loaded.phase() {
        Phase::Before => Vec::new(),
        _ => context.state.store.read(|database| notices::all(database, author))?,
    };
    Ok(json(200, &json!({"notices": all})))
}

pub async fn submit(context: RequestContext) -> Reply {
    let (state, author) = (&context.state, context.contestant()?);
    let (content, _) = read(&context, &author.name)?;
    let news = context.news(Some(&author), Some(&content.challenge))?;
    let id = state.store.write(|database| {
        // The end is checked inside the transaction, so that nothing is accepted once the sources
        // are public.
        if context.loaded.phase() == Phase::Over || schedule::read(database)?.ended().is_some() {
            return Ok(Err(Refusal::new(403, "the contest is over")));
        } else if let Some(copy) = submissions::copies(database, author.id, &content, true)?.first()
        {
            let what = format!("this source, as submission {}", copy.id);
            return Ok(Err(Refusal::new(
                403,
                notices::disqualification(&what, copy.reason.as_deref()),
            )));
        }
        match excess(&submissions::usage(database, author.id)?, &content) {
            Some(refusal) => Ok(Err(refusal)),
            None => submissions::add(database, author.id, &content).map(Ok),
        }
    })??;
    state.queue.push(author.id, id);
    Ok((
        [(LOCATION, format!("/api/submissions/{id}"))],
        json(202, &json!({"id": id, "notices": news})),
    )
        .into_response())
}

fn excess(usage: &Usage, content: &Content) -> Option<Refusal> {
    if usage.queued >= limits::QUEUED {
        let message =
            format!("you have {} submissions in the queue; wait for a verdict", usage.queued);
        return Some(Refusal { retry_after: Some(Duration::ZERO), ..Refusal::new(429, message) });
    }
    let is_full = usage.count >= limits::SUBMISSIONS
        || usage.bytes + content.source.len() as i64 > limits::STORED_BYTES;
    let (count, bytes) = (grouped(limits::SUBMISSIONS as u64), size(limits::STORED_BYTES as u64));
    is_full.then(|| {
        Refusal::new(429, format!("an author may send {count} submissions, of {bytes} in all"))
    })
}

/// The count of a draft, by the code that counts a submission.
pub async fn score(context: RequestContext) -> Reply {
    let (_, entry) = read(&context, &context.logged_in()?.name)?;
    let (source, metric) = (&entry.source, context.served(&entry.challenge)?.challenge.rules.score);
    let mut count = json!({
        "value": source.score.value(metric),
        "text": style::unstyled(&report::score::headline(source, metric)),
        "notes": report::score::caveats(source),
    });
    if let Some(text) = as_typed(&entry) {
        count["source"] = text.into();
    }
    Ok(json(200, &count))
}

/// The text that gives the same source when it is typed into a browser's field, if any text does.
fn as_typed(entry: &Entry) -> Option<String> {
    let Source { bytes, raw, .. } = &entry.source;
    let mut text = str::from_utf8(bytes).ok()?.replace("\r\n", "\n");
    text.extend((text.ends_with('\n') && !raw).then_some('\n'));
    let typed = Source::new(text.as_bytes(), Some(&entry.language), entry.counting()).ok()?;
    (!text.contains('\r') && typed.bytes == *bytes).then_some(text)
}

/// What the body of a request submits, and the entry that this makes.
pub fn read(context: &RequestContext, author: &str) -> Reply<(Content, Entry)> {
    let SubmissionBody { challenge, language, source, source_base64, declares } = context.body()?;
    let served = context.served(&challenge)?;
    let source = match (source, source_base64) {
        (Some(text), None) => text.into_bytes(),
        (None, Some(encoded)) => {
            BASE64_STANDARD.decode(encoded.replace(['\n', '\r'], "")).map_err(|cause| {
                Refusal::new(400, format!("`source_base64` is not Base64: {cause}"))
            })?
        }
        _ => return Err(Refusal::new(400, "give either `source` or `source_base64`")),
    };
    let is_typed = declares.is_string();
    let content =
        Content { challenge, language: clip(&language, 100), declares: toml_of(declares)?, source };
    let entry = served.entry(author, &content).map_err(|error| {
        let place = error.position.map(|at| {
            if is_typed {
                return format!("declarations, line {}: ", at.line);
            }
            // The sender of an object never saw these lines.
            let line = content.declares.lines().nth(at.line - 1).unwrap_or_default();
            let key = line.split_once(" = ").map_or(line.trim_matches(['[', ']']), |(key, _)| key);
            format!("declarations, `{key}`: ")
        });
        Refusal::new(400, place.unwrap_or_default() + &error.cause)
    })?;
    let offered =
        context.loaded.languages_of(served.id()).into_iter().map(|language| language.id.as_str());
    if !offered.clone().any(|id| id == entry.language.id) {
        let (name, all) = (&entry.language.name, Vec::from_iter(offered).join("`, `"));
        return Err(Refusal::new(400, format!("this challenge does not run {name}, but `{all}`")));
    }
    let longest = served.challenge.rules.limits.source();
    if entry.source.length > longest {
        return Err(Refusal::new(413, format!("a source may have at most {}", size(longest))));
    }
    Ok((Content { language: entry.language.id.clone(), ..content }, entry))
}

fn toml_of(declares: Value) -> Reply<String> {
    let text = match declares {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Object(mut keys) => {
            keys.retain(|_, value| !value.is_null());
            toml::to_string(&keys)
                .map_err(|cause| Refusal::new(400, format!("declarations: {cause}")))?
        }
        _ => return Err(Refusal::new(400, "`declares` is an object, or TOML in a string")),
    };
    if text.len() > limits::DECLARATION_BYTES {
        let most = size(limits::DECLARATION_BYTES as u64);
        return Err(Refusal::new(413, format!("declarations may have at most {most}")));
    }
    // An export puts these under a comment, where a byte-order mark could not stand.
    Ok(crate::files::text_of(text.as_bytes())?)
}

pub async fn status(
    context: RequestContext,
    Path(id): Path<String>,
    Query(query): Query<StatusQuery>,
) -> Reply {
    let mut submission = context.submission(&id, false)?;
    let timeout = query.wait.map_or(Duration::ZERO, |_| LONG_POLL);
    let place = context.state.queue.place(submission.id, timeout, context.state.options.stop);
    if place.is_none() && submission.stored_verdict.is_none() {
        submission = context.submission(&id, false)?;
    }
    let stored_verdict = submission.stored_verdict.take().filter(|_| place.is_none());
    let outcome = stored_verdict
        .map(|stored_verdict| context.loaded.outcome(&submission, stored_verdict.judgement));
    let state = match (&outcome, place) {
        (Some(_), _) => "done",
        (None, Some(Place::Judging)) => "judging",
        (None, _) => "queued",
    };
    let place = place.and_then(Place::number);
    let entry = outcome.as_ref().map(|outcome| report::json::Entry::of(outcome, &[]));
    let (id, disqualified) = (submission.id, submission.is_disqualified);
    Ok(json(
        200,
        &Status { id, state, place, disqualified, entry, report: outcome.as_ref().map(in_words) },
    ))
}

/// The report that `golfcheck test` would print, without the repeat command, which needs the
/// challenge's files.
fn in_words(outcome: &Outcome) -> String {
    let layout = Layout { name_width: 0, width: 80, repeat_flags: Vec::new() };
    let report = format!(
        "{}\n{}",
        report::text::line(outcome, &layout),
        report::text::details(outcome, &layout, false)
    );
    let mut report = style::unstyled(&report);
    if let Outcome::Broken { error, .. } = outcome {
        report += &format!("    {}\n", crate::text::escape(&error.cause));
    }
    report.split_inclusive('\n').filter(|line| !line.starts_with("    repeat: ")).collect()
}
