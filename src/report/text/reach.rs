//! What a run of `fuzz` reached, and what it saw beyond its verdict.

use crate::judge::{Outside, Reach};
use crate::report::style::{hang, pad};
use crate::text::{clip, counted, escape, grouped};
use crate::verdict::Verdict;

/// How many answers are named, and how many characters of an input are shown.
const NAMED_ANSWERS: usize = 4;
const LONGEST_INPUT: usize = 60;

pub fn lines(reach: &Reach) -> String {
    let mut lines = field("reached", &sizes(reach)) + &field("answers", &answers(reach));
    if reach.set_aside > 0 {
        let inputs = counted(reach.set_aside, "input");
        lines += &field("set aside", &format!("{inputs} that the reference did not answer"));
    }
    for (limit, input) in &reach.limits {
        let input = shown(input);
        let words = format!("it ran out of {limit} on {input}, which is past the listed cases");
        lines += &field("limit", &words);
    }
    lines + &String::from_iter(reach.outside.iter().map(|it| field("outside", &outside(it))))
}

fn field(label: &str, text: &str) -> String {
    hang(&pad(label, 10), text)
}

fn shown(text: &str) -> String {
    if text.is_empty() { "(nothing)".to_owned() } else { escape(clip(text, LONGEST_INPUT)) }
}

fn sizes(reach: &Reach) -> String {
    let number = match reach.largest_number {
        0.0 => None,
        whole @ ..1e15 if whole.fract() == 0.0 => Some(grouped(whole as u64)),
        other => Some(format!("{other:?}")),
    };
    let number = number.map(|number| format!("numbers up to {number}"));
    let length = (reach.longest > 0 || number.is_none())
        .then(|| format!("lengths up to {}", grouped(reach.longest)));
    let ending = if reach.is_held_back { "; larger inputs took too long" } else { "" };
    Vec::from_iter(number.into_iter().chain(length)).join(", ") + ending
}

fn answers(reach: &Reach) -> String {
    let different = reach.answers.len();
    if reach.has_other_answers {
        return format!("over {different} different ones");
    }
    let named = reach.answers.iter().take(NAMED_ANSWERS);
    let named = named.map(|(answer, count)| format!("{} × {}", grouped(*count), shown(answer)));
    let others = different.saturating_sub(NAMED_ANSWERS) as u64;
    let others = (others > 0).then(|| format!("and {}", counted(others, "other")));
    Vec::from_iter(named.chain(others)).join(", ")
}

fn outside(Outside { input, relation, expected, actual, verdict }: &Outside) -> String {
    let result = match verdict {
        Verdict::WrongAnswer => format!("gives {}", shown(actual)),
        _ => format!("ends in {}", verdict.words()),
    };
    let (input, expected, relation) = (shown(input), shown(expected), escape(relation));
    format!("on {input} it {result}, not {expected};\nbut in every listed case, {relation}")
}
