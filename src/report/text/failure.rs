//! A failing case: its input, the diff, and the command that repeats it.

use std::path::Path;

use super::board;
use super::layout::Layout;
use crate::drawing::Drawing;
use crate::judge::{Counterexample, Judgement};
use crate::report::diff::{self, Answers, Labels};
use crate::report::style::{beside, hang, opening, pad};
use crate::report::{input, repeat};
use crate::text::{counted, escape};

pub fn paragraphs(
    path: &Path,
    failure: &Counterexample,
    judgement: &Judgement,
    layout: &Layout,
) -> [String; 2] {
    let command = repeat::command(path, &layout.repeat_flags, failure, judgement);
    [picture(failure, judgement, layout.width), format!("{}repeat: {command}\n", origin(failure))]
}

/// The input and the diff, beside the drawing if there is one.
pub fn picture(failure: &Counterexample, judgement: &Judgement, width: usize) -> String {
    let facts = facts(failure, Answers::of(failure, judgement), width);
    match &failure.drawing {
        Some(drawing) => beside(&board::draw(drawing), &facts, width),
        None => facts,
    }
}

pub fn origin(failure: &Counterexample) -> String {
    hang("from: ", &escape(failure.origin.to_string()))
}

fn facts(failure: &Counterexample, answers: Answers, width: usize) -> String {
    let Counterexample { input, earlier, presentation, .. } = failure;
    let field = |label, text: &str| hang(&pad(label, 10), text);
    let mut facts = String::new();
    // A square board is the whole input.
    if !matches!(failure.drawing, Some(Drawing::Squares(_))) {
        facts += &field("input", &input::shown(input, presentation, width.saturating_sub(10)));
    }
    if !earlier.is_empty() && !repeat::is_spelt_out(failure) {
        let calls = counted(earlier.len() as u64, "other call");
        facts += &field("after", &format!("{calls}, cut from this report"));
    }
    facts += &diff::draw(&answers.diff(), Labels::new(answers.sides()), width);
    if failure.cut {
        facts += &field("", "only the start of the output is compared here");
    }
    let stderr = failure.stderr.trim_ascii();
    if !stderr.is_empty() {
        // The last line is always shown, as a traceback ends with its cause.
        let shown = match stderr.iter().rposition(|&byte| byte == b'\n') {
            Some(at) => format!("{}\n{}", opening(&stderr[..=at]), opening(&stderr[at + 1..])),
            None => opening(stderr),
        };
        facts += &field("stderr", &shown);
    }
    facts
}
