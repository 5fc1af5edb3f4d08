//! Reads a block of test cases as it was copied from a post.
//!
//! There are three steps, and each decides for the block as a whole, never line by line. The `page` is the text
//! without what copying added. A `layout` cuts it into rows of cells, which are still text. Each `column` then gets
//! one type. A cell is a slice of the page, so it carries its own place for notes and refusals, and the `accounting` can
//! report whatever no step used.

mod accounting;
mod appearance;
mod block;
mod column;
mod draft;
mod layout;
mod options;
mod page;
mod refusal;
mod splitting;
mod usage;

pub use options::Options;
#[cfg(test)]
pub use options::{Chains, Layout};
pub use refusal::{Cause, Refusal};

use std::collections::HashMap;

use super::case::Case;
use super::imported::Imported;
use super::rules::Rules;
use crate::text::Position;
use crate::value::{Arguments, ReadCause, ReadError, Takes, Type};
use accounting::Lines;
use block::Block;
use page::Page;
use refusal::Side;

pub fn read(text: &str, options: &Options) -> Result<Imported, Refusal> {
    // A column is read as its relaxed type. The rest of the stated types is checked case by case.
    let (stated, page) = (options, Page::new(text));
    let refined_takes = stated.takes.clone().filter(|takes| *takes != takes.relaxed());
    let refined_gives = stated.gives.clone().filter(|gives| *gives != gives.relaxed());
    let options = &Options {
        takes: stated.takes.as_ref().map(Takes::relaxed),
        gives: stated.gives.as_ref().map(Type::relaxed),
        ..stated.clone()
    };
    let mut draft = layout::read(&Block::new(&page.text, options))
        .map_err(|fault| Refusal { position: page.position(fault.span), cause: fault.cause })?;
    let mut usage = std::mem::take(&mut draft.usage);
    let typed = column::read(&draft, options, &mut usage).map_err(|fault| Refusal {
        position: page.position(Lines::new(&page, &draft.rows).in_page(fault.span)),
        cause: fault.cause,
    })?;

    let mut cases = typed.cases;
    for (case, row) in cases.iter_mut().zip(&draft.rows) {
        case.line = Some(page.line(row.start));
    }
    cases
        .iter()
        .try_for_each(|case| refuse_misfit(case, refined_takes.as_ref(), refined_gives.as_ref()))?;
    refuse_contradictions(&cases)?;
    let notes = accounting::notes(usage, &page, &draft.rows, options);
    let rules = Rules::Typed {
        takes: refined_takes.unwrap_or(typed.takes),
        gives: refined_gives.unwrap_or(typed.gives),
        tolerance: typed.tolerance,
        sequence: draft.sequence,
    };
    Ok(Imported::new(rules, cases, notes))
}

fn refuse_misfit(case: &Case, takes: Option<&Takes>, gives: Option<&Type>) -> Result<(), Refusal> {
    let input = takes.iter().filter_map(|takes| takes.fit(case.input.clone()).err());
    let outputs = case.outputs.iter().filter_map(|it| gives?.fit(it.clone()).err());
    let mut misfits = input.map(|it| (Side::Input, it)).chain(outputs.map(|it| (Side::Output, it)));
    misfits.next().map_or(Ok(()), |(side, misfit)| {
        let error = ReadError { offset: 0, cause: ReadCause::Misfit(misfit.flaw) };
        let position = Position { line: case.line.unwrap_or(1), column: 1 };
        Err(Refusal { position, cause: Cause::Unreadable(side, error) })
    })
}

/// No entry could pass two cases that disagree, and they are the usual sign of a block that was cut wrongly.
fn refuse_contradictions(cases: &[Case]) -> Result<(), Refusal> {
    let mut seen: HashMap<String, &Case> = HashMap::new();
    for case in cases {
        let first = *seen.entry(Arguments(&case.input).to_string()).or_insert(case);
        let [ours, theirs] = [case, first].map(|case| Arguments(&case.outputs));
        if !std::ptr::eq(first, case) && ours.to_string() != theirs.to_string() {
            return Err(Refusal {
                position: Position { line: case.line.unwrap_or(1), column: 1 },
                cause: Cause::Contradiction { line: first.line.unwrap_or(1) },
            });
        }
    }
    Ok(())
}
