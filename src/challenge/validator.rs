//! Telling a validator's refusal from its crash, which would otherwise narrow a proof in silence.

use super::helper::{Helper, last_lines, on_input};
use super::oracle::Refusal;
use crate::error::Result;
use crate::execute::{Finish, Output};
use crate::sandbox::Ending;
use crate::stop::Stop;

/// How most languages report a failed assertion, in lower case.
const ASSERTIONS: [&str; 4] = ["assertionerror", "assertion failed", "assertion `", "assertion '"];

/// The validator's refusal in this output, if it is one. It refuses by a falsy answer, a failed
/// assertion or a plain exit status, and any other failure is an error.
pub fn refusal(
    validator: &Helper,
    input: &str,
    output: &Output,
    stop: Stop,
) -> Result<Option<Refusal>> {
    let refuses = match output.finish.abnormal_ending() {
        Some(ending) if is_deliberate(validator, output, ending) => true,
        // Replay keeps only the start of a message.
        Some(_) if output.finish.is_replayed() => {
            return refusal(validator, input, &validator.run(input, stop)?, stop);
        }
        _ => {
            let answer = validator.text(output, || on_input(input))?;
            output.finish == Finish::Returned && !matches!(answer.trim(), "true" | "1" | "True")
        }
    };
    let printed = if output.is_returned { &[][..] } else { &output.answer };
    Ok(refuses.then(|| Refusal {
        output_tail: last_lines(&[printed, &output.stderr].concat()),
        ..Refusal::new("the validator refuses it")
    }))
}

fn is_deliberate(validator: &Helper, output: &Output, ending: Ending) -> bool {
    let (language, message) = (&validator.entry.language, String::from_utf8_lossy(&output.stderr));
    let has_any = |signs: &[String]| signs.iter().any(|sign| message.contains(sign));
    let is_assertion = ASSERTIONS.iter().any(|sign| message.to_lowercase().contains(sign))
        || has_any(&language.assertion_signs)
        || points_at_an_assertion(validator, &message);
    let is_crash = match &language.crash_signs[..] {
        _ if matches!(output.finish, Finish::Died(_)) => !message.trim().is_empty(),
        _ if output.finish.is_replayed() && message.contains("Uncaught") => true,
        [] => message.contains(&language.source_name()),
        signs => has_any(signs),
    };
    match ending {
        Ending::Exited(_) => is_assertion || !is_crash,
        Ending::Signalled(libc::SIGABRT) => is_assertion,
        _ => false,
    }
}

/// Whether the message gives a line and a column at which the source has an assertion. One with a
/// message of its own, such as Rust's `assert!(n < 5, "too large")`, shows in no other way.
fn points_at_an_assertion(validator: &Helper, message: &str) -> bool {
    let at_place = || {
        let (_, place) = message.split_once(&(validator.entry.language.source_name() + ":"))?;
        let mut numbers =
            place.split(':').map(|number| number.parse::<usize>().ok()?.checked_sub(1));
        let (line, column) = (numbers.next()??, numbers.next()??);
        let line = str::from_utf8(validator.entry.source.code()).ok()?.lines().nth(line)?;
        Some(&line[line.char_indices().nth(column)?.0..])
    };
    at_place().is_some_and(|code| code.trim_start_matches("debug_").starts_with("assert"))
}
