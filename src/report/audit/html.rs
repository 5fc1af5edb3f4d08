//! An audit as one page that needs neither the network nor scripts.

use askama::Template;

use super::view::{self, Cells, View};
use crate::audit::Row;
use crate::error::{Error, Result};
use crate::report::leaderboard::filters;
use crate::report::style::unstyled;
use crate::text::escape_lines;

const WIDTH: usize = 96;

#[derive(Template)]
#[template(path = "audit.html")]
struct Page<'a> {
    view: &'a View<'a>,
    answers: Vec<Answer<'a>>,
}

struct Answer<'a> {
    row: &'a Row,
    cells: Cells,
    convention: Option<String>,
    source: String,
    evidence: String,
}

pub fn html(view: &View) -> Result<String> {
    let answers = view.audit.rows.iter().map(|row| Answer {
        row,
        cells: Cells::of(row),
        convention: view::convention(row),
        source: row.judged().map(|it| escape_lines(&it.entry.source.bytes)).unwrap_or_default(),
        evidence: unstyled(view.evidence(row, WIDTH).trim_end()),
    });
    Page { view, answers: answers.collect() }.render().map(|page| page + "\n").map_err(Error::new)
}
