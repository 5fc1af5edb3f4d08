//! Holds a listed case to the validator and the reference.

use super::checker::Check;
use super::loaded::Challenge;
use crate::answer::Given;
use crate::catalog::ListedCase;
use crate::error::Result;
use crate::exact;
use crate::parallel;
use crate::stop::Stop;
use crate::suite::Case;

/// The reference's answer to one listed case, and whether the case agrees with it.
pub struct CaseReview {
    pub input: String,
    /// The reference's answer, if the challenge has a reference.
    pub answer: Option<String>,
    /// Whether the case has an output that is not the reference's.
    pub disagrees: bool,
}

/// Which faulty cases are wanted. Under `First`, the reviews that follow one mean nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Faults {
    First,
    All,
}

/// The most cases that the challenge's programs get at once.
const BATCH: usize = 8192;

impl CaseReview {
    /// The review of each listed case, or the error that it has.
    pub fn of_all(
        challenge: &Challenge,
        faults: Faults,
        jobs: usize,
        stop: Stop,
    ) -> Result<Vec<Result<Self>>> {
        // A program may need a process for each case, so even a few are shared among threads.
        let size = challenge.cases.len().div_ceil(jobs).clamp(1, BATCH);
        let batches = Vec::from_iter(challenge.cases.chunks(size));
        let reviews = parallel::try_map(batches.len() as u64, jobs, stop, |index, stop| {
            let cases = batches[index as usize];
            let mut agreed = Self::agreed(challenge, cases, stop).unwrap_or_default().into_iter();
            let mut reviews = Vec::new();
            for case in cases {
                let review =
                    agreed.next().flatten().map_or_else(|| Self::of(challenge, case, stop), Ok);
                let is_faulty = !review.as_ref().is_ok_and(|review| !review.disagrees);
                reviews.push(review);
                if is_faulty && faults == Faults::First {
                    break;
                }
            }
            Ok(reviews)
        })?;
        Ok(reviews.into_iter().flatten().collect())
    }

    /// Reviews these cases in one batch. Any that is not plainly in order is left to
    /// [`of`](Self::of), whose answer comes from a new process.
    fn agreed(
        challenge: &Challenge,
        cases: &[ListedCase],
        stop: Stop,
    ) -> Result<Vec<Option<Self>>> {
        let inputs =
            cases.iter().map(|case| challenge.oracle.respell(&challenge.written_input(case)).ok());
        let inputs = Vec::from_iter(inputs);
        let answered =
            challenge.oracle.answer_all(inputs.iter().flatten().cloned().collect(), stop)?;
        let mut answered = answered.iter().peekable();
        let review = |(case, input): (&ListedCase, Option<String>)| {
            let answer = answered.next_if(|it| Some(it.input) == input.as_deref())?.expected;
            let answer = challenge.rules.has_reference().then(|| answer.to_owned());
            let agrees = |(output, answer): (&String, &String)| {
                let (output, matcher) = (challenge.expected(output), &challenge.contract.matcher);
                let given = Given { bytes: &exact::bytes(&output), ..matcher.of_case(&output) };
                output == *answer || (challenge.checker.is_none() && matcher.accepts(answer, given))
            };
            let agrees = case.output.as_ref().zip(answer.as_ref()).is_none_or(agrees);
            agrees.then_some(Self { input: input?, answer, disagrees: false })
        };
        Ok(cases.iter().zip(inputs).map(review).collect())
    }

    pub fn of(challenge: &Challenge, case: &ListedCase, stop: Stop) -> Result<Self> {
        let input = challenge.oracle.canonical(&challenge.written_input(case), stop)?;
        let input = input.map_err(|refusal| {
            refusal
                .error(|cause| case.error(format!("this input is outside the challenge: {cause}")))
        })?;
        let answer = challenge.oracle.answer(&input, stop)?;
        let mut disagrees = case.output.is_some() && answer.is_some();
        for output in case.output.iter().chain(&case.alternatives) {
            let Some(expected) = answer.as_ref().filter(|_| disagrees) else { break };
            let output = challenge.expected(output);
            let given = Given {
                bytes: &exact::bytes(&output),
                ..challenge.contract.matcher.of_case(&output)
            };
            disagrees = match &challenge.checker {
                Some(checker) => {
                    checker.ask(Case { input: &input, expected }, given, None, stop)?
                        != Check::Right
                }
                None => !challenge.contract.matcher.accepts(expected, given),
            };
        }
        Ok(Self { input, answer, disagrees })
    }
}
