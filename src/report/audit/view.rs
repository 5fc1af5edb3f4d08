//! What every format shows of an audit. No text is escaped yet, unless it says so.

use crate::audit::{Audit, Finding, Row, Split};
use crate::catalog::Freedom;
use crate::judge::{Judged, Note, Response};
use crate::report::style::{hang, opening};
use crate::report::{repeat, shell, text};
use crate::text::{clip, counted, grouped};

/// The most answers that one side of a split names.
const NAMED_ANSWERS: usize = 12;

pub struct View<'a> {
    pub audit: &'a Audit,
    pub title: Option<&'a str>,
    /// The question's address, which is always `https`.
    pub link: Option<String>,
    /// Where the cases come from, in escaped lines.
    pub account: &'a str,
    /// The argument that names the thread, unless the answers are files.
    pub thread: Option<&'a str>,
    /// The flags with which a command treats an answer alike.
    pub repeat_flags: Vec<String>,
}

/// One row of the table.
pub struct Cells {
    pub name: String,
    pub author: String,
    pub language: String,
    pub count: String,
    pub result: String,
}

impl Cells {
    pub fn of(row: &Row) -> Self {
        let about = &row.about;
        let count = match (about.count, row.judged()) {
            (Some(it), _) if it.holds == Some(false) => {
                format!("{}, not {}", it.metric.show(it.counted), grouped(it.claim))
            }
            (Some(it), _) if it.holds.is_none() => {
                format!("{}, unchecked", it.metric.show(it.claim))
            }
            (Some(it), _) => it.metric.show(it.claim),
            (None, Some(Judged { entry, metric, .. })) => {
                metric.show(entry.source.score.value(*metric))
            }
            (None, None) => String::new(),
        };
        let result = match row
            .judged()
            .filter(|_| matches!(row.finding, Finding::Holds | Finding::Miscounted))
        {
            Some(judged) => passed(row, judged),
            None => row.remarks.first().cloned().unwrap_or_default(),
        };
        let flags = row
            .judged()
            .filter(|_| about.answer_id.is_some())
            .map(|it| it.entry.settings.flags.join(" "));
        Self {
            name: name(row),
            author: clip(about.author.as_deref().unwrap_or_default(), 30),
            language: clip(
                format!("{} {}", about.language, flags.unwrap_or_default()).trim_end(),
                30,
            ),
            count,
            result,
        }
    }
}

/// What an answer has passed, and the freedoms that it took to do so.
fn passed(row: &Row, Judged { entry, judgement, .. }: &Judged) -> String {
    let mut words = judgement.extent();
    if row.compared > 0 {
        words += &format!(", and {} with the others", counted(row.compared as u64, "input"));
    }
    let settings = judgement.convention.applied_to(&entry.settings);
    let order = judgement.convention.0.contains_key("order").then_some(Freedom::AnyOrder);
    let mut freedoms = Vec::from_iter(order.into_iter().chain(Freedom::used_by(&settings)));
    freedoms.dedup();
    words.extend(freedoms.iter().map(|freedom| format!("; it {}", freedom.in_words())));
    words
}

pub fn name(row: &Row) -> String {
    row.outcome.path().to_string_lossy().into_owned()
}

/// How an answer was called, if a way was found.
pub fn convention(row: &Row) -> Option<String> {
    let judgement = &row.judged()?.judgement;
    let form = judgement.form.filter(|_| row.finding != Finding::Unclear)?;
    let keys = &judgement.convention;
    Some(if keys.is_plain() { form.to_string() } else { format!("{form}, with {keys}") })
}

pub fn response(response: &Response) -> String {
    match response {
        Response::Gave(answer) => clip(answer, 200),
        Response::Unreadable(output) => format!("no answer, but {:?}", clip(output, 200)),
        Response::Crashed => "a crash".to_owned(),
        Response::Exceeded => "nothing within the limits".to_owned(),
    }
}

impl View<'_> {
    /// `30 answers: 25 holds, 2 wrong, 3 not-run`
    pub fn summary(&self) -> String {
        let rows = &self.audit.rows;
        let counts = Finding::ALL.into_iter().filter_map(|finding| {
            let count = rows.iter().filter(|row| row.finding == finding).count() as u64;
            (count > 0).then(|| format!("{} {finding}", grouped(count)))
        });
        let answers = counted(rows.len() as u64, "answer");
        if rows.is_empty() {
            answers
        } else {
            format!("{answers}: {}", Vec::from_iter(counts).join(", "))
        }
    }

    /// The command that shows an answer's failure again.
    pub fn repeat(&self, row: &Row) -> Option<String> {
        let Judged { entry, judgement, .. } = row.judged()?;
        let failure = judgement.counterexample.as_ref()?;
        Some(match self.thread.zip(row.about.answer_id) {
            Some((thread, id)) => {
                let flags = [&self.repeat_flags[..], &[format!("--answer={id}")]].concat();
                shell::command("audit", thread.as_ref(), &flags)
            }
            None => repeat::command(&entry.file, &self.repeat_flags, failure, judgement),
        })
    }

    /// All that there is to say of an answer beyond its row, in escaped and styled lines.
    pub fn evidence(&self, row: &Row, width: usize) -> String {
        let is_in_row =
            !matches!(row.finding, Finding::Holds | Finding::Miscounted | Finding::Wrong);
        let mut lines = String::from_iter(
            row.remarks.iter().skip(is_in_row.into()).map(|it| opening(it) + "\n"),
        );
        let Some(judged) = row.judged().filter(|_| row.finding != Finding::NotRun) else {
            return lines;
        };
        let is_plain = judged.judgement.convention.is_plain() && row.finding != Finding::Wrong;
        lines.extend(
            convention(row)
                .filter(|_| !is_plain)
                .map(|it| format!("it was run as a {}\n", opening(it))),
        );
        let is_shown = |note: &&Note| match note {
            Note::Chose { .. } | Note::Wrapped => true,
            _ => {
                row.finding == Finding::Wrong
                    && matches!(note, Note::Guessed { .. } | Note::MayStray(_))
            }
        };
        lines.extend(
            judged
                .judgement
                .notes
                .iter()
                .filter(is_shown)
                .map(|note| hang("note: ", &opening(note.to_string()))),
        );
        let failure = text::grounds(judged, width);
        let gap = if lines.is_empty() || failure.is_empty() { "" } else { "\n" };
        let repeat = self.repeat(row).map(|command| format!("repeat: {command}\n"));
        format!("{lines}{gap}{failure}{}", repeat.unwrap_or_default())
    }

    /// What each side of a split gave, and who is on it.
    pub fn sides(&self, split: &Split) -> Vec<[String; 2]> {
        let who = |&row: &usize| {
            let Cells { name, author, language, .. } = Cells::of(&self.audit.rows[row]);
            let known = Vec::from_iter([author, language].into_iter().filter(|it| !it.is_empty()));
            format!("{name} ({})", known.join(", "))
        };
        let sides = split.sides.iter().map(|side| {
            let mut names = Vec::from_iter(side.rows.iter().take(NAMED_ANSWERS).map(who));
            let more = side.rows.len() - names.len();
            names.extend((more > 0).then(|| format!("and {more} more")));
            [response(&side.response), names.join(", ")]
        });
        sides.collect()
    }
}
