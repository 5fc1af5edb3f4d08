//! An audit for the terminal: a row for each answer, and then the evidence.

use super::view::{Cells, View};
use crate::audit::Finding;
use crate::report::style::{BAD, FAINT, GOOD, NOTABLE, STRONG, fill, hang, opening, paint, table};
use crate::text::{escape, escape_prose};

const INDENT: &str = "    ";

pub fn text(view: &View, width: usize) -> String {
    let audit = view.audit;
    let rows = audit.rows.iter().map(|row| {
        let Cells { name, author, language, count, result } = Cells::of(row);
        let [name, author, language, result] =
            [name, author, language, result].map(|it| escape_prose(&it));
        [tag(row.finding), name, author, language, count, result]
    });
    let title =
        view.title.map(|title| paint(STRONG, escape_prose(title)) + "\n").unwrap_or_default();
    let mut parts = vec![title + view.account, table(rows)];
    // What is amiss comes first, however long the thread is.
    let mut rows = Vec::from_iter(&audit.rows);
    rows.sort_by_key(|row| !row.finding.is_adverse());
    for row in rows {
        let evidence = view.evidence(row, width.saturating_sub(INDENT.len()));
        if !evidence.is_empty() {
            let Cells { name, author, .. } = Cells::of(row);
            let link = row.about.link.clone().filter(|_| row.about.answer_id.is_some());
            let words = [name, author].into_iter().chain(link).filter(|it| !it.is_empty());
            let heading = paint(STRONG, escape_prose(&Vec::from_iter(words).join("  ")));
            parts.push(format!("{}  {heading}\n{}", tag(row.finding), hang(INDENT, &evidence)));
        }
    }
    for split in &audit.splits {
        let sides = view.sides(split).into_iter().map(|[gave, who]| {
            let who =
                fill(escape_prose(&who).split(' '), " ", width.saturating_sub(3 * INDENT.len()));
            format!("{}\n{}", escape(gave), hang(INDENT, &who))
        });
        let heading = hang(&format!("{} on ", paint(BAD, "split")), &opening(&split.input));
        parts.push(heading + &hang(INDENT, &String::from_iter(sides)));
    }
    let note = |note: &String| {
        hang("note: ", &fill(escape(note).split(' '), " ", width.saturating_sub(6)))
    };
    parts.extend([audit.notes.iter().map(note).collect(), view.summary() + "\n"]);
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

fn tag(finding: Finding) -> String {
    let style = match finding {
        Finding::Holds => GOOD,
        Finding::Wrong => BAD,
        Finding::Miscounted | Finding::Disputed => NOTABLE,
        Finding::Unclear | Finding::NotRun => FAINT,
    };
    paint(style, finding)
}
