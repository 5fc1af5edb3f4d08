//! A user's challenge: its inputs, narrowed by any validator and answered by its reference.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::helper::{Helper, Helpers, on_input};
use super::inferred_gives::{add_outlier, has_formatted_number};
use super::inputs::{InputBatch, Inputs};
use super::oracle::{Candidates, Generated, InputSet, Oracle, Refusal};
use super::{simplify, validator};
use crate::answer::{Comparison, Matcher};
use crate::catalog::{Role, Rules};
use crate::error::{Error, Kind, Result};
use crate::execute::{Input, Output};
use crate::key::Key;
use crate::language::WorkClock;
use crate::memo::{Memo, Memos};
use crate::parallel;
use crate::stop::Stop;
use crate::suite::{Case, Suite};
use crate::value::{Arguments, Guess, Uncountable, Value};

/// How many draws the default suite may take for each case, where a validator refuses some.
const DRAWS_FOR_A_CASE: u64 = 50;

/// How many answers are remembered during shrinking, which asks about the same inputs again and
/// again.
const KEPT_ANSWERS: usize = 2048;

/// The most cases of the default suite that one thread makes at once.
const PART: u64 = 4096;

/// The CPU time and the output that the reference has for a guessed input, unless this many examples
/// need more.
const LEAST_TIME_FOR_A_GUESS: Duration = Duration::from_millis(150);
const LEAST_OUTPUT_FOR_A_GUESS: u64 = 32 << 10;
const TIMED_EXAMPLES: usize = 16;

pub struct Programs {
    inputs: Inputs,
    reference: Option<Arc<Helper>>,
    prompt_reference: Memo<Helper>,
    validator: Option<Arc<Helper>>,
    /// How many cases `generate` makes.
    generated: u64,
    has_listed_cases: bool,
    is_gives_inferred: bool,
    admitted: Memos<Key, Option<String>>,
}

impl Programs {
    pub fn new(inputs: Inputs, helpers: &Helpers, rules: &Rules, has_listed_cases: bool) -> Self {
        Self {
            inputs,
            reference: helpers.get(&Role::Reference).cloned(),
            validator: helpers.get(&Role::Validator).cloned(),
            prompt_reference: Memo::default(),
            generated: rules.generated,
            is_gives_inferred: rules.is_gives_inferred,
            has_listed_cases,
            admitted: Memos::at_most(KEPT_ANSWERS),
        }
    }

    /// The inputs that the validator accepts. It is an error if it refuses one that a generator or
    /// an enumerator made.
    fn valid(
        &self,
        InputBatch { inputs, producer }: InputBatch,
        stop: Stop,
    ) -> Result<Vec<String>> {
        let Some(validator) = &self.validator else { return Ok(inputs) };
        let outputs = validator.run_all(&borrowed(&inputs), stop)?;
        let mut valid = Vec::new();
        for (input, output) in inputs.into_iter().zip(outputs) {
            match (validator::refusal(validator, &input, &output, stop)?, producer) {
                (None, _) => valid.push(input),
                (Some(_), None) => {}
                (Some(_), Some(producer)) => {
                    let input = self.canonical(&input, stop)?.map_err(|refusal| {
                        let on = on_input(&input);
                        refusal.error(|cause| {
                            producer.error(format!("is at odds with the validator {on}: {cause}"))
                        })
                    });
                    valid.push(input?);
                }
            }
        }
        Ok(valid)
    }

    fn cases(&self, batch: InputBatch, stop: Stop) -> Result<Suite> {
        self.answered(&borrowed(&self.valid(batch, stop)?), stop)
    }

    fn reference(&self) -> Result<&Helper> {
        self.reference.as_deref().ok_or_else(|| {
            Error::new(
                "nothing answers the inputs of this challenge; give `--against`, or a `reference`",
            )
        })
    }

    /// Cases for valid inputs. It is an error if the reference fails on one.
    fn answered(&self, inputs: &[Input], stop: Stop) -> Result<Suite> {
        let (reference, mut cases) = (self.reference()?, Suite::default());
        for (input, output) in inputs.iter().zip(reference.run_all(inputs, stop)?) {
            match reference.text(&output, String::new) {
                Ok(text) if reference.contract.matcher.is_written(output.given()) => {
                    cases.push(input, &text)
                }
                Ok(text) => cases.push(input, &self.expected(reference, input, &text, &output)?),
                // The reference's failure counts only if it happens again in a new process.
                Err(_) => cases.push(input, &self.answer(input, stop)?.unwrap_or_default()),
            }
        }
        Ok(cases)
    }

    /// Cases for those of some guessed inputs that the reference answers promptly.
    fn answered_if_it_can(&self, inputs: &[Input], stop: Stop) -> Result<Suite> {
        let (reference, mut cases) = (self.prompt_reference(stop)?, Suite::default());
        for (input, output) in inputs.iter().zip(reference.run_all(inputs, stop)?) {
            let Ok(text) = reference.text(&output, String::new) else { continue };
            if reference.contract.matcher.is_written(output.given()) {
                cases.push(input, &text);
                continue;
            }
            match self.expected(&reference, input, &text, &output) {
                Ok(expected) => cases.push(input, &expected),
                Err(error) if error.kind == Kind::Outgrown => return Err(error),
                Err(_) => {}
            }
        }
        Ok(cases)
    }

    /// The reference, with little more time and output for a case than it needs for the first examples.
    fn prompt_reference(&self, stop: Stop) -> Result<Arc<Helper>> {
        self.prompt_reference.get(|| {
            let examples = self.inputs.examples().unwrap_or_default().iter().take(TIMED_EXAMPLES);
            let mut inputs = Vec::from_iter(examples.map(|input| Arguments(input).literal()));
            if inputs.is_empty() {
                inputs = self.inputs.draw(0, 0..1, stop)?.inputs;
            }
            let (reference, clock) = (self.reference()?, WorkClock::start());
            let outputs = reference.run_all(&borrowed(&inputs), stop)?;
            let bytes: usize = outputs.iter().map(|output| output.answer.len()).sum();
            let time = LEAST_TIME_FOR_A_GUESS.max(3 * clock.read());
            Ok(reference.within(time, LEAST_OUTPUT_FOR_A_GUESS.max(3 * bytes as u64)))
        })
    }

    /// What the reference gave, as a suite has it.
    fn expected(
        &self,
        reference: &Helper,
        input: &str,
        text: &str,
        output: &Output,
    ) -> Result<String> {
        let matcher @ Matcher { gives, comparison, .. } = &reference.contract.matcher;
        let by_language = |text: &str, boolean| reference.entry.language.truth_of(text, boolean);
        let fits = |value: &Value| gives.unbounded().fit(value.clone()).is_ok();
        let is_formatted =
            || !output.is_returned && !matcher.gives_text() && has_formatted_number(text);
        let expected = match comparison {
            Comparison::Truthy if matches!(text, "true" | "false") && output.is_returned => {
                Some(text.to_owned())
            }
            _ if self.is_gives_inferred
                && (is_formatted()
                    || !matcher.value(output.given()).as_ref().is_some_and(fits)) =>
            {
                add_outlier(reference, input);
                return Err(Self::misfit(reference, input, text).outgrown());
            }
            Comparison::Truthy => {
                matcher.truth(output.given(), by_language).map(|it| it.to_string())
            }
            _ => matcher.written(output.given()).map(String::from),
        };
        expected.ok_or_else(|| Self::misfit(reference, input, text))
    }

    fn misfit(reference: &Helper, input: &str, text: &str) -> Error {
        let (gives, text) = (&reference.contract.matcher.gives, crate::text::excerpt(text));
        reference.error(format!(
            "gave {text}, which is no `{gives}`, {}; `gives` or `--gives` sets the type",
            on_input(input)
        ))
    }

    /// The valid inputs of the default suite, without repeats and as yet without answers.
    fn different_inputs(&self, seed: u64, jobs: usize, stop: Stop) -> Result<Suite> {
        // For a generator, the suite takes random streams from the top, because `random` takes them
        // from the bottom. Types start at the bottom too, since their first inputs are the edge
        // cases.
        let is_from_types = self.inputs.examples().is_some();
        let stream = |number| if is_from_types { number } else { u64::MAX - number };
        let (mut cases, mut seen, mut valid) = (Suite::default(), HashSet::new(), 0);
        for round in (0..DRAWS_FOR_A_CASE).map(|round| round * self.generated) {
            let drawn = Self::in_parts(self.generated, jobs, stop, |numbers, stop| {
                let batch = self.inputs.draw(seed, numbers.map(|it| stream(round + it)), stop)?;
                Ok(self
                    .valid(batch, stop)?
                    .iter()
                    .map(|input| Case { input, expected: "" })
                    .collect())
            })?;
            let wanted = drawn.iter().take(self.generated as usize - valid);
            cases.extend(wanted.filter(|case| seen.insert(Key::of(&case.input))));
            valid += drawn.len();
            if valid as u64 >= self.generated {
                break;
            }
        }
        Ok(cases)
    }

    /// The cases of `count` numbers, made a part at a time on several threads.
    fn in_parts(
        count: u64,
        jobs: usize,
        stop: Stop,
        make: impl Fn(Range<u64>, Stop) -> Result<Suite> + Sync,
    ) -> Result<Suite> {
        let size = count.div_ceil(jobs as u64).clamp(1, PART);
        let parts = parallel::try_map(count.div_ceil(size), jobs, stop, |part, stop| {
            make(part * size..count.min((part + 1) * size), stop)
        })?;
        Ok(parts.iter().flat_map(Suite::iter).collect())
    }
}

impl Oracle for Programs {
    fn respell(&self, typed: &str) -> Result<String, Refusal> {
        self.inputs.respell(typed)
    }

    fn canonical(&self, typed: &str, stop: Stop) -> Result<Result<String, Refusal>> {
        Ok(match (self.respell(typed), &self.validator) {
            (Ok(input), Some(validator)) => {
                validator::refusal(validator, &input, &validator.run(&input, stop)?, stop)?
                    .map_or(Ok(input), Err)
            }
            (respelt, _) => respelt,
        })
    }

    fn answer(&self, input: &str, stop: Stop) -> Result<Option<String>> {
        let Some(reference) = &self.reference else { return Ok(None) };
        let output = reference.run(input, stop)?;
        self.expected(reference, input, &reference.text(&output, || on_input(input))?, &output)
            .map(Some)
    }

    /// A crash of the reference or the validator is no error here: it shows that the input is not the challenge's.
    fn admit(&self, input: &str, stop: Stop) -> Result<Option<String>> {
        let Some(reference) = &self.reference else { return Ok(None) };
        let answer = self.admitted.get(Key::of(&input), || {
            let respelt = Vec::from_iter(self.respell(input));
            if !self.inputs.may_have(input, stop)? || self.narrow(respelt, stop)?.is_empty() {
                return Ok(None);
            }
            let output = reference.run(input, stop)?;
            let text = reference.text(&output, String::new);
            Ok(text.and_then(|text| self.expected(reference, input, &text, &output)).ok())
        })?;
        Ok((*answer).clone())
    }

    fn answer_all(&self, inputs: Vec<String>, stop: Stop) -> Result<Suite> {
        let batch = InputBatch { inputs, producer: None };
        if self.reference.is_some() {
            return self.cases(batch, stop);
        }
        Ok(self.valid(batch, stop)?.iter().map(|input| Case { input, expected: "" }).collect())
    }

    fn generate(&self, seed: u64, jobs: usize, stop: Stop) -> Result<Generated> {
        // Inputs from guessed bounds may lie outside the challenge, so none are added to listed
        // cases.
        let is_doubtful = self.is_guessed() && self.has_listed_cases;
        if self.reference.is_none() || !self.inputs.can_draw() || is_doubtful {
            return Ok(Generated::default());
        } else if let Some(set) = self.input_set(stop)?.filter(|set| set.count <= self.generated) {
            let cases = Self::in_parts(set.count, jobs, stop, |numbers, stop| {
                self.enumerate(numbers, stop)
            })?;
            return Ok(Generated { cases, complete: true });
        }
        let drawn = self.different_inputs(seed, jobs, stop)?;
        let inputs = Vec::from_iter(drawn.iter().map(|case| case.input));
        let cases = Self::in_parts(inputs.len() as u64, jobs, stop, |part, stop| {
            self.answer_drawn(&inputs[part.start as usize..part.end as usize], stop)
        })?;
        // A reference that answers no guessed input at all is at fault, and this says how.
        if let Some(first) = inputs.first().filter(|_| cases.is_empty()) {
            self.answer(first, stop)?;
        }
        Ok(Generated { cases, complete: false })
    }

    fn random(&self, seed: u64, numbers: Range<u64>, stop: Stop) -> Result<Suite> {
        let inputs = self.valid(self.inputs.draw(seed, numbers, stop)?, stop)?;
        self.answer_drawn(&Vec::from_iter(inputs.iter().map(String::as_str)), stop)
    }

    fn input_set(&self, stop: Stop) -> Result<Option<InputSet>> {
        let is_narrowed = self.validator.is_some() && !self.inputs.is_listed_by_a_program();
        Ok(self.inputs.set(stop)?.map(|set| InputSet { is_narrowed, ..set }))
    }

    fn uncountable(&self) -> Option<&Uncountable> {
        self.inputs.types.as_ref()?.enumeration.as_ref().err()
    }

    fn is_guessed(&self) -> bool {
        self.inputs.is_guessed()
    }

    fn guess(&self) -> Option<&Guess> {
        self.inputs.guess()
    }

    fn examples(&self) -> Option<&[Vec<Value>]> {
        self.inputs.examples()
    }

    fn accepted(&self, inputs: Vec<String>, stop: Stop) -> Result<Vec<String>> {
        self.valid(InputBatch { inputs, producer: None }, stop)
    }

    fn answer_drawn(&self, inputs: &[&str], stop: Stop) -> Result<Suite> {
        let inputs = Vec::from_iter(inputs.iter().map(|&input| Input::from(input)));
        match self.is_guessed() {
            true => self.answered_if_it_can(&inputs, stop),
            false => self.answered(&inputs, stop),
        }
    }

    fn enumerate(&self, numbers: Range<u64>, stop: Stop) -> Result<Suite> {
        self.cases(self.inputs.enumerate(numbers, stop)?, stop)
    }

    fn count_valid(&self, numbers: Range<u64>, stop: Stop) -> Result<u64> {
        Ok(self.valid(self.inputs.enumerate(numbers, stop)?, stop)?.len() as u64)
    }

    fn defined_inputs(&self, seed: u64, count: u64, stop: Stop) -> Result<Option<Vec<String>>> {
        if !self.inputs.can_draw() || self.is_guessed() {
            return Ok(None);
        }
        let batch = match self.inputs.set(stop)?.filter(|set| set.count <= count) {
            Some(set) => self.inputs.enumerate(0..set.count, stop)?,
            None => self.inputs.draw(seed, 0..count, stop)?,
        };
        self.valid(batch, stop).map(Some)
    }

    /// Any failure of the validator is a refusal here, because these inputs may be far from those
    /// that it was written for.
    fn narrow(&self, mut inputs: Vec<String>, stop: Stop) -> Result<Vec<String>> {
        let Some(validator) = &self.validator else { return Ok(inputs) };
        let mut outputs = validator.run_all(&borrowed(&inputs), stop)?.into_iter();
        inputs.retain(|input| {
            outputs.next().is_some_and(|it| {
                matches!(validator::refusal(validator, input, &it, stop), Ok(None))
            })
        });
        stop.check().map(|()| inputs)
    }

    fn batch_size(&self) -> Option<u64> {
        None
    }

    fn smaller<'a>(&'a self, input: &str, stop: Stop<'a>) -> Candidates<'a> {
        let answered =
            move |input: String| Ok(self.admit(&input, stop)?.map(|answer| (input, answer)));
        Box::new(self.simpler(input).map(answered))
    }

    fn simpler<'a>(&'a self, input: &str) -> Box<dyn Iterator<Item = String> + 'a> {
        match self.inputs.simpler(input) {
            Some(typed) => Box::new(typed),
            None => Box::new(simplify::candidates(input)),
        }
    }

    fn smaller_may_stray(&self) -> bool {
        self.validator.is_none() && !self.inputs.knows_valid_inputs()
    }
}

fn borrowed(inputs: &[String]) -> Vec<Input<'_>> {
    inputs.iter().map(Input::from).collect()
}
