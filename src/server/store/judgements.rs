//! Converting between the judge's live types and the record that a database keeps of a verdict.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Result, Value};

use crate::answer::{Matcher, Tolerance};
use crate::judge::{
    Cause, Convention, Counterexample, Evidence, Judgement, Note, Origin, Presentation,
};
use crate::language::{Diagnostic, Invocation};
use crate::stored::caveats::Caveats;
use crate::stored::verdict as stored;
use crate::text::Position;
use crate::value::{Notation, Type};

/// A judgement, or the words that tell its author why there is none.
type Column = std::result::Result<Judgement, String>;

pub fn to_json(column: &Column) -> Result<String> {
    let record: stored::Column = match column {
        Ok(judgement) => Ok(store(judgement.clone())?),
        Err(words) => Err(words.clone()),
    };
    serde_json::to_string(&record)
}

/// A counterexample comes back without its drawing, which only its challenge can make.
pub fn from_json(json: &str) -> Result<Column> {
    match serde_json::from_str::<stored::Column>(json)? {
        Ok(record) => restore(record).map(Ok),
        Err(words) => Ok(Err(words)),
    }
}

fn store(judgement: Judgement) -> Result<stored::Judgement> {
    let signature = judgement.signature().map(|one| ("signature".into(), one.to_string().into()));
    let diagnostic = |Diagnostic { position, message }| stored::Diagnostic {
        position: position.map(|Position { line, column }| stored::Position { line, column }),
        message,
    };
    Ok(stored::Judgement {
        verdict: judgement.verdict,
        cases_run: judgement.cases_run,
        evidence: store_evidence(judgement.evidence),
        is_cut_by_time: judgement.is_cut_by_time,
        cause: judgement.cause.as_ref().map(Cause::to_stored),
        counterexample: judgement.counterexample.map(store_counterexample).transpose()?,
        diagnostics: judgement.diagnostics.into_iter().map(diagnostic).collect(),
        notes: judgement.notes.iter().map(Note::to_stored).collect(),
        form: judgement.form.map(to_word).transpose()?,
        convention: judgement.convention.0.into_iter().chain(signature).collect(),
        toolchain: judgement.toolchain,
    })
}

fn restore(record: stored::Judgement) -> Result<Judgement> {
    let signature =
        record.convention.get("signature").cloned().map(serde_json::from_value).transpose()?;
    let diagnostic = |stored::Diagnostic { position, message }| Diagnostic {
        position: position.map(|stored::Position { line, column }| Position { line, column }),
        message,
    };
    Ok(Judgement {
        verdict: record.verdict,
        cases_run: record.cases_run,
        evidence: restore_evidence(record.evidence),
        is_cut_by_time: record.is_cut_by_time,
        cause: record.cause.map(Cause::Stored),
        counterexample: record.counterexample.map(restore_counterexample).transpose()?,
        listed: None,
        reach: None,
        diagnostics: record.diagnostics.into_iter().map(diagnostic).collect(),
        notes: record.notes.into_iter().map(Note::Stored).collect(),
        form: record.form.map(from_word).transpose()?,
        invocation: signature.map(Invocation::Signature),
        convention: Convention(record.convention),
        toolchain: record.toolchain,
    })
}

fn store_evidence(evidence: Evidence) -> stored::Evidence {
    use stored::Evidence as Stored;
    match evidence {
        Evidence::Listed => Stored::Listed,
        Evidence::Seeded { available, .. } | Evidence::Secret { available } => {
            Stored::Secret { available }
        }
        Evidence::Shard { index, count } => {
            Stored::Shard { index, count, caveats: Caveats::default() }
        }
        Evidence::Proven { inputs } => Stored::Proven { inputs, caveats: Caveats::default() },
        Evidence::Unfinished { inputs, caveats } => Stored::Unfinished { inputs, caveats },
    }
}

fn restore_evidence(record: stored::Evidence) -> Evidence {
    use stored::Evidence as Stored;
    match record {
        Stored::Listed => Evidence::Listed,
        Stored::Secret { available } => Evidence::Secret { available },
        Stored::Shard { index, count, .. } => Evidence::Shard { index, count },
        Stored::Proven { inputs, caveats } if caveats.are_none() => Evidence::Proven { inputs },
        Stored::Proven { inputs, caveats } | Stored::Unfinished { inputs, caveats } => {
            Evidence::Unfinished { inputs, caveats }
        }
    }
}

fn store_counterexample(failure: Counterexample) -> Result<stored::Counterexample> {
    Ok(stored::Counterexample {
        input: failure.input,
        earlier: failure.earlier,
        answer: failure.answer,
        expected: failure.expected,
        printed: failure.printed,
        is_returned: failure.is_returned,
        cut: failure.cut,
        stderr: failure.stderr,
        matcher: store_matcher(failure.matcher)?,
        origin: store_origin(failure.origin),
        repeat: failure.repeat,
        case: failure.case,
        framing: store_presentation(failure.presentation)?,
    })
}

fn restore_counterexample(record: stored::Counterexample) -> Result<Counterexample> {
    Ok(Counterexample {
        input: record.input,
        earlier: record.earlier,
        answer: record.answer,
        expected: record.expected,
        printed: record.printed,
        // Plain text is stored as it is shown, which is no literal.
        is_returned: record.is_returned && record.matcher.gives.is_some(),
        cut: record.cut,
        stderr: record.stderr,
        matcher: restore_matcher(record.matcher)?,
        origin: restore_origin(record.origin),
        drawing: None,
        repeat: record.repeat,
        case: record.case,
        presentation: restore_presentation(record.framing)?,
        unshrunk: None,
    })
}

fn store_matcher(matcher: Matcher) -> Result<stored::Matcher> {
    let tolerance = |Tolerance { absolute, relative }| stored::Tolerance { absolute, relative };
    Ok(stored::Matcher {
        comparison: to_word(matcher.comparison)?,
        gives: (matcher.notation == Notation::Literal)
            .then(|| to_word(matcher.gives))
            .transpose()?,
        tolerance: matcher.tolerance.map(tolerance),
        ignore_case: matcher.ignore_case,
        ignore_ascii_case: matcher.ignore_ascii_case,
        takes_numerals: matcher.takes_numerals,
    })
}

fn restore_matcher(record: stored::Matcher) -> Result<Matcher> {
    let tolerance = |stored::Tolerance { absolute, relative }| Tolerance { absolute, relative };
    Ok(Matcher {
        comparison: from_word(record.comparison)?,
        notation: if record.gives.is_some() { Notation::Literal } else { Notation::Verbatim },
        gives: record.gives.map_or(Ok(Type::TEXT), from_word)?,
        joining: None,
        tolerance: record.tolerance.map(tolerance),
        ignore_case: record.ignore_case,
        ignore_ascii_case: record.ignore_ascii_case,
        takes_numerals: record.takes_numerals,
    })
}

fn store_presentation(presentation: Presentation) -> Result<stored::Framing> {
    Ok(stored::Framing {
        takes: presentation.takes.map(to_word).transpose()?,
        own_index: presentation.own_index,
        answer: to_word(presentation.answer)?,
    })
}

fn restore_presentation(record: stored::Framing) -> Result<Presentation> {
    Ok(Presentation {
        takes: record.takes.map(from_word).transpose()?,
        own_index: record.own_index,
        answer: from_word(record.answer)?,
    })
}

fn store_origin(origin: Origin) -> stored::Origin {
    use stored::Origin as Stored;
    match origin {
        Origin::Listed(place) => Stored::Listed(place),
        Origin::Enumerated { number, inputs } => Stored::Enumerated { number, inputs },
        Origin::Narrowed => Stored::Narrowed,
        Origin::Shrunk(origin) => Stored::Shrunk(store_origin(*origin).into()),
        Origin::Generated { .. } | Origin::Fuzzed { .. } | Origin::Secret => Stored::Secret,
        Origin::Typed | Origin::Remembered(_) | Origin::Shared => Stored::Shared,
    }
}

fn restore_origin(record: stored::Origin) -> Origin {
    use stored::Origin as Stored;
    match record {
        Stored::Listed(place) => Origin::Listed(place),
        Stored::Enumerated { number, inputs } => Origin::Enumerated { number, inputs },
        Stored::Narrowed => Origin::Narrowed,
        Stored::Shrunk(origin) => Origin::Shrunk(restore_origin(*origin).into()),
        Stored::Secret => Origin::Secret,
        Stored::Shared => Origin::Shared,
    }
}

/// The text that users write for `setting` in TOML, which every later release has to read anyway.
fn to_word(setting: impl Serialize) -> Result<String> {
    serde_json::from_value(serde_json::to_value(setting)?)
}

fn from_word<T: DeserializeOwned>(word: String) -> Result<T> {
    serde_json::from_value(Value::String(word))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::Verdict;

    /// A verdict with every field, as this release writes it.
    const WRITTEN: &str = concat!(
        r#"{"Ok":{"verdict":"wrong-answer","cases_run":7,"evidence":{"Secret":{"available":90}},"#,
        r#""is_cut_by_time":true,"cause":{"words":"why","ends_early":true,"#,
        r#""may_be_the_machine":false,"may_quote_the_entry":true,"quoted_input":"3","#,
        r#""stands_alone":false},"counterexample":{"input":"2","earlier":["1"],"answer":"4.0","#,
        r#""expected":"4.0","printed":[53,255],"is_returned":true,"cut":false,"stderr":[33],"#,
        r#""matcher":{"comparison":"value","gives":"float","#,
        r#""tolerance":{"absolute":0.5,"relative":0.25},"ignore_case":false,"takes_numerals":true},"#,
        r#""origin":{"Shrunk":{"Enumerated":{"number":7,"inputs":9}}},"repeat":["1","2"],"#,
        r#""case":"a.toml:1","framing":{"takes":"int(1..=9)","own_index":"1","answer":"exit-code"}},"#,
        r#""diagnostics":[{"position":{"line":1,"column":2},"message":"unused"}],"#,
        r#""notes":[{"words":"also","may_reveal_any_case":false,"stands_alone":true,"#,
        r#""is_not_repeated":true}],"form":"function","convention":{"signature":"fn(u8) -> f64"},"#,
        r#""toolchain":"rustc 1"}}"#,
    );

    #[test]
    fn a_verdict_is_written_as_it_was_read() {
        for json in [WRITTEN, r#"{"Err":"the judge failed"}"#] {
            assert_eq!(to_json(&from_json(json).unwrap()).unwrap(), json);
        }
    }

    #[test]
    fn every_verdict_of_the_first_release_is_the_same_once_written_again() {
        let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/verdicts-1.jsonl");
        for line in std::fs::read_to_string(fixture).unwrap().lines() {
            let old = serde_json::from_str::<Value>(line).unwrap()["stored"].to_string();
            let read = from_json(&old).expect(line);
            assert_eq!(from_json(&to_json(&read).unwrap()).unwrap(), read);
        }
    }

    #[test]
    fn no_seed_is_written() {
        let evidence = Evidence::Seeded { seed: 424_242, available: 9 };
        let judgement = Judgement { evidence, ..Judgement::new(Verdict::Pass) };
        assert!(!to_json(&Ok(judgement)).unwrap().contains("424242"));
    }
}
