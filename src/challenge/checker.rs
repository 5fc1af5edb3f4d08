//! Asking a challenge's own program or function whether an answer is right.

use std::sync::Arc;

use super::helper::{Helper, on_input};
use crate::answer::Given;
use crate::catalog::{Contract, Entry};
use crate::error::Result;
use crate::exact;
use crate::execute::Output;
use crate::stop::Stop;
use crate::suite::Case;
use crate::text::excerpt;
use crate::value::{Notation, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Check {
    Right,
    /// The answer is wrong, for the reason that the checker gave, if it gave one.
    Wrong(Option<String>),
}

#[derive(Clone)]
pub struct Checker {
    pub helper: Arc<Helper>,
    /// The contract of the challenge's entries, not that of the checker.
    pub contract: Contract,
    pub reads_source: bool,
    pub reads_language: bool,
}

impl Checker {
    /// Asks about one answer, in a new process. That of a listed case comes from no entry.
    pub fn ask(
        &self,
        case: Case,
        given: Given,
        entry: Option<&Entry>,
        stop: Stop,
    ) -> Result<Check> {
        // A checker should not have to guard against what is no answer at all.
        let Some(answer) = self.spell(case, given) else { return Ok(Check::Wrong(None)) };
        match self.run(&[(case, &answer)], entry, stop)?.first() {
            Some(output) => self.read(output, case, &answer),
            None => Err(self.helper.error("gave no output")),
        }
    }

    /// Asks about several answers in one batch, and returns whether each was accepted. The caller
    /// repeats any other outcome with [`ask`](Self::ask), so the list may end at the first such
    /// answer.
    pub fn accepts_all(
        &self,
        given: &[(Case, Given)],
        entry: &Entry,
        stop: Stop,
    ) -> Result<Vec<bool>> {
        let answers =
            Vec::from_iter(given.iter().map_while(|&(case, given)| self.spell(case, given)));
        let asked =
            Vec::from_iter(given.iter().zip(&answers).map(|(it, answer)| (it.0, &**answer)));
        let outputs = self.run(&asked, Some(entry), stop)?;
        let accepts =
            |(output, (case, answer))| matches!(self.read(output, case, answer), Ok(Check::Right));
        Ok(outputs.iter().zip(asked).map(accepts).collect())
    }

    fn run(
        &self,
        asked: &[(Case, &str)],
        entry: Option<&Entry>,
        stop: Stop,
    ) -> Result<Vec<Output<'static>>> {
        if self.helper.is_function(stop)? {
            let input = |&(case, answer)| self.arguments(case, answer, entry).into();
            return self.helper.run_all(&Vec::from_iter(asked.iter().map(input)), stop);
        }
        let files = asked.iter().map(|(case, answer)| {
            let texts = [case.input, answer, case.expected].map(exact::bytes);
            Vec::from_iter(texts.into_iter().chain(self.told_of(entry).map(Into::into)))
        });
        self.helper.run_on_files(&Vec::from_iter(files), stop)
    }

    /// As much of an entry's source and language as the checker has asked for.
    fn told_of<'a>(&self, entry: Option<&'a Entry>) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let both = entry.map(|entry| (&entry.source.bytes[..], entry.language.id.as_bytes()));
        let (source, language) = both.unwrap_or_default();
        self.reads_source
            .then_some(source)
            .into_iter()
            .chain(self.reads_language.then_some(language))
    }

    fn read(&self, output: &Output, case: Case, answer: &str) -> Result<Check> {
        let on = || format!("{} and the output {}", on_input(case.input), excerpt(answer));
        let reply = self.helper.written(output, on)?;
        let reply = reply.trim();
        match (reply, reply.strip_prefix("wrong")) {
            ("ok", _) => Ok(Check::Right),
            ("true", _) if output.is_returned => Ok(Check::Right),
            ("false", _) if output.is_returned => Ok(Check::Wrong(None)),
            (_, Some(reason)) => {
                let reason = reason.trim_start_matches(':').trim();
                Ok(Check::Wrong((!reason.is_empty()).then(|| reason.to_owned())))
            }
            _ => {
                let cause =
                    format!("must print `ok` or `wrong`, but printed {} {}", excerpt(reply), on());
                Err(self.helper.error(cause))
            }
        }
    }

    /// The answer as a case would have it, unless it is not of the challenge's type.
    fn spell(&self, case: Case, given: Given) -> Option<String> {
        let matcher = &self.contract.matcher;
        match matcher.notation {
            // Only a checker whose own answer is not UTF-8 is ready for such bytes.
            Notation::Verbatim => (matcher.written(given).map(String::from))
                .filter(|answer| !exact::is_exact(answer) || exact::is_exact(case.expected)),
            Notation::Literal => {
                Some(matcher.gives.unbounded().fit(matcher.value(given)?).ok()?.to_string())
            }
        }
    }

    /// The input for a checker that is a function: the case's arguments, both answers and perhaps
    /// the source and its language.
    fn arguments(&self, case: Case, answer: &str, entry: Option<&Entry>) -> String {
        let literal = |text: &str, notation| match notation {
            Notation::Literal => text.to_owned(),
            Notation::Verbatim => Value::from(&*exact::lossy(text)).to_string(),
        };
        let Contract { calling, matcher } = &self.contract;
        let mut all = vec![
            literal(case.input, calling.notation),
            literal(answer, matcher.notation),
            literal(case.expected, matcher.notation),
        ];
        let told = self.told_of(entry).map(String::from_utf8_lossy);
        all.extend(told.map(|text| literal(&text, Notation::Verbatim)));
        all.retain(|argument| !argument.is_empty());
        all.join(", ")
    }
}
