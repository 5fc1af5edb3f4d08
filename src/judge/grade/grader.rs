//! Whether an answer is right, for one entry: the challenge's rule, as the entry chose to meet it.

use super::choices::Choices;
use super::mismatch::Wrong;
use super::reader::{Reader, Reply};
use super::restating;
use super::sequence::Sequence;

use crate::answer::{Comparison, Given, Layout, Matcher};
use crate::catalog::Entry;
use crate::challenge::{Challenge, Check};
use crate::error::{Error, Result};
use crate::execute::{Finish, Input, Output};
use crate::judge::result::cause::Cause;

use crate::language::{Answer, Form, Settings, TruthAs, Yields};
use crate::sandbox::Ending;
use crate::stop::Stop;
use crate::suite::Case;
use crate::value::TypeCursor;

pub struct Grader<'a> {
    pub challenge: &'a Challenge,
    pub entry: &'a Entry,
    /// The entry's settings, with those that were found for it.
    pub settings: &'a Settings,
    form: Form,
    reader: Reader<'a>,
    pub sequence: Option<Sequence>,
    /// The values that the entry chose, where it may.
    pub choices: Choices,
}

/// A canonical input as an entry with these settings takes it.
pub fn own_input<'a>(
    challenge: &Challenge,
    settings: &Settings,
    sequence: Option<&Sequence>,
    input: &'a str,
) -> Input<'a> {
    let restated = match sequence {
        Some(sequence) => Some(sequence.input(input)),
        None => restating::input(&challenge.contract.calling, settings, input),
    };
    restated.map_or_else(|| challenge.spell(input, &settings.dialect), Input::from)
}

impl<'a> Grader<'a> {
    pub fn new(
        challenge: &'a Challenge,
        entry: &'a Entry,
        settings: &'a Settings,
        form: Form,
        sequence: Option<Sequence>,
    ) -> Result<Self> {
        if let Some(cause) = settings.answer.misfit(form) {
            return Err(Error::in_file(&entry.file, cause));
        }
        let (reader, choices) =
            (Reader::new(&challenge.contract.matcher, settings), Choices::default());
        Ok(Self { challenge, entry, settings, form, reader, sequence, choices })
    }

    /// A canonical input as this entry takes it.
    pub fn input<'b>(&self, input: &'b str) -> Input<'b> {
        own_input(self.challenge, self.settings, self.sequence.as_ref(), input)
    }

    /// Whether the entry's own values have to be added to `choices` before it is graded.
    pub fn has_choices(&self) -> bool {
        match self.challenge.contract.matcher.comparison {
            Comparison::Consistent => true,
            // Answers are published with 0 for true, and with 0 for false.
            Comparison::Truthy => {
                self.settings.answer == Answer::ExitCode
                    || self.settings.truth == TruthAs::Consistent
            }
            _ => false,
        }
    }

    /// The value by which an output is told from others.
    pub fn chosen(&self, output: &Output) -> Vec<u8> {
        match (self.exit_code(output), self.challenge.contract.matcher.comparison) {
            (Some(1..), Comparison::Truthy) => b"not 0".to_vec(),
            _ => self.shown(output).0,
        }
    }

    /// What the entry gave, wherever it leaves that.
    pub fn answer<'b>(&self, output: &'b Output) -> Reply<'b> {
        let (rules, matcher) = (&self.challenge.rules, &self.challenge.contract.matcher);
        let printed = match (self.exit_code(output), output.is_returned) {
            (Some(code), _) => {
                return Reply { bytes: code.to_string().into_bytes().into(), is_returned: false };
            }
            (None, true) if self.settings.answer != Answer::Printed => {
                return output.given().into();
            }
            (None, true) => &*output.blank,
            (None, false) => &*output.answer,
        };
        let bytes = match rules.site {
            Some(site) if !matcher.comparison.is_exact() => site.trim(printed).into(),
            _ if matcher.gives_text() && self.settings.prints != Layout::QUOTED => printed.into(),
            _ if matcher.comparison == Comparison::Truthy => printed.into(),
            _ => self.entry.language.without_marks(printed),
        };
        Reply { bytes, is_returned: false }
    }

    /// Whether a function that has to return its answer printed one, or gave none.
    pub fn is_misplaced(&self, output: &Output) -> bool {
        let is_none =
            if output.is_returned { *output.answer == *b"null" } else { output.answer.is_empty() };
        let may_be_none = || TypeCursor::Of(&self.challenge.contract.matcher.gives).may_be_none();
        self.form == Form::Function
            && if is_none { !may_be_none() } else { !output.is_returned }
            && self.settings.answer != Answer::Printed
            && self.settings.yields != Yields::All
            && !self.has_choices()
    }

    /// The answer as a report shows it, and whether that is the literal of a returned value.
    pub fn shown(&self, output: &Output) -> (Vec<u8>, bool) {
        let answer = self.answer(output);
        let (shown, is_literal) = self.challenge.contract.matcher.shown(answer.given());
        (shown.into_owned(), is_literal)
    }

    /// The answer as a case would have it, unless it is none of the challenge's kind.
    pub fn written(&self, input: &str, output: &Output) -> Option<String> {
        if let Some(sequence) = self.sequence.as_ref().filter(|it| it.gives_terms()) {
            return Some(sequence.term(input, self.answer(output).given())?.to_string());
        }
        let reply = self.reader.restated(Case { input, expected: "" }, self.answer(output))?;
        self.challenge.contract.matcher.written(reply.given()).map(String::from)
    }

    /// A death by signal has the code that a shell would show.
    pub fn exit_code(&self, output: &Output) -> Option<i32> {
        let (Finish::Ended(ending) | Finish::Replayed(ending)) = output.finish else { return None };
        match ending {
            _ if self.settings.answer != Answer::ExitCode => None,
            Ending::Exited(code) => Some(code),
            Ending::Signalled(signal) => Some(128 + signal),
            _ => None,
        }
    }

    /// For each of these outputs, true if its answer is surely right. This is the quick way for
    /// many; it leaves the rest to [`grade`](Self::grade).
    pub fn accepted(&self, cases: &[Case], outputs: &[Output], stop: Stop) -> Result<Vec<bool>> {
        let (checker, matcher) = (&self.challenge.checker, &self.challenge.contract.matcher);
        let is_plain = self.choices.is_empty()
            && self.settings.answer != Answer::ExitCode
            && self.settings.truth == TruthAs::Own
            && matcher.comparison != Comparison::Quine
            && !self.sequence.as_ref().is_some_and(Sequence::gives_terms);
        if !is_plain || outputs.len() < 2 {
            return Ok(Vec::new());
        }
        // The list may end early, at an output that is left to `grade` anyway.
        let replies = cases.iter().zip(outputs).map_while(|(&case, output)| {
            let reply = self.reader.restated(case, self.answer(output))?;
            (!self.is_misplaced(output)).then_some((case, reply))
        });
        match checker {
            _ if matcher.comparison == Comparison::Truthy => {
                Ok(replies.map(|(case, reply)| *case.expected.as_bytes() == *reply.bytes).collect())
            }
            None => Ok(replies
                .map(|(case, reply)| matcher.accepts(case.expected, reply.given()))
                .collect()),
            Some(checker) => {
                let replies = Vec::from_iter(replies);
                let given =
                    Vec::from_iter(replies.iter().map(|(case, reply)| (*case, reply.given())));
                checker.accepts_all(&given, self.entry, stop)
            }
        }
    }

    pub fn grade(&self, case: Case, output: &Output, stop: Stop) -> Result<Option<Wrong>> {
        let answer = self.answer(output);
        let given = answer.given();
        let matcher = &self.challenge.contract.matcher;
        // No output at all may spell false or an empty list, but not when a crash is the reason.
        let is_mute = given.bytes.is_empty() && output.finish.abnormal_ending().is_some();
        if is_mute && (!matcher.gives_text() || !self.choices.is_empty()) {
            return Ok(Some(Wrong::default()));
        }
        Ok(match (matcher.comparison, &self.sequence) {
            (_, Some(sequence)) if sequence.gives_terms() => sequence.grade(case, given),
            _ if !self.choices.is_empty() => self
                .choices
                .clash(case, &self.chosen(output))
                .map(|cause| Wrong { cause: Some(cause), against: None }),
            (Comparison::Quine, _) => {
                let source = String::from_utf8_lossy(&self.entry.source.bytes);
                // A site forgives no final newline.
                let comparison = match self.challenge.rules.site {
                    Some(_) => Comparison::Exact,
                    None => Comparison::Quine,
                };
                let (answer, _) = matcher.shown(given);
                let is_right = answer.strip_prefix(&*self.entry.source.bytes).is_some_and(|rest| {
                    rest.is_empty() || (rest == b"\n" && comparison == Comparison::Quine)
                });
                let against = || Some((source.into(), Matcher { comparison, ..matcher.clone() }));
                (!is_right).then(|| Wrong { cause: None, against: against() })
            }
            (Comparison::Truthy, _) if let Some(code) = self.exit_code(output) => {
                let wrong = || Wrong { cause: Some(Cause::OneAnswer), against: None };
                (!self.is_right(case, code == 0)).then(wrong)
            }
            (Comparison::Truthy, _) if let Some(truth) = self.truth(given) => {
                let is_swapped = self.settings.truth == TruthAs::Swapped;
                (!self.is_right(case, truth != is_swapped)).then(Wrong::default)
            }
            (Comparison::Truthy, _) if self.settings.truth != TruthAs::Own => {
                Some(Wrong::default())
            }
            _ => self.grade_value(case, given, stop)?,
        })
    }

    fn grade_value(&self, case: Case, given: Given, stop: Stop) -> Result<Option<Wrong>> {
        let matcher = &self.challenge.contract.matcher;
        let restated = self.reader.restated(case, given.into());
        let said = match restated
            .map(|it| self.challenge.check(case, it.given(), self.entry, stop))
            .transpose()?
        {
            Some(Check::Right) => return Ok(None),
            Some(Check::Wrong(said)) => said,
            None => None,
        };
        let is_one_answer = matcher.comparison == Comparison::Consistent;
        let cause = said.map(Cause::Checker).or(is_one_answer.then_some(Cause::OneAnswer));
        Ok(Some(Wrong { cause, against: self.nearest(case, given) }))
    }

    /// Whether a wrong answer would be right if it were not read by the entry's convention.
    pub fn is_right_otherwise(&self, case: Case, output: &Output) -> bool {
        let answer = self.answer(output);
        self.reader.is_needed(case.expected, answer.given())
            && self.challenge.contract.matcher.accepts(case.expected, answer.given())
    }

    pub(super) fn is_right(&self, case: Case, truth: bool) -> bool {
        let truth = truth.to_string();
        case.expected == truth || self.challenge.right_answers(case.input).contains(&truth)
    }

    /// The truth of an answer, unless the entry's language gives it none.
    fn truth(&self, given: Given) -> Option<bool> {
        let by_language = |text: &str, as_boolean| self.entry.language.truth_of(text, as_boolean);
        self.challenge.contract.matcher.truth(given, by_language)
    }

    /// Of several right answers, the one that is most like the entry's.
    fn nearest(&self, case: Case, given: Given) -> Option<(String, Matcher)> {
        let start =
            |bytes: &[u8]| String::from_utf8_lossy(&bytes[..bytes.len().min(2000)]).into_owned();
        let given = start(&self.challenge.contract.matcher.shown(given).0);
        let distance = |answer: &&String| strsim::levenshtein(&start(answer.as_bytes()), &given);
        let nearest = self.challenge.right_answers(case.input).iter().min_by_key(distance)?;
        Some((nearest.clone(), self.challenge.contract.matcher.clone()))
    }
}
