//! Tells a limit of a language from a wrong answer, on an input that nobody has vouched for.
//!
//! Golf asks for a right method, which may still run out of time, stack or digits on a large input.
//! So such a failure counts only on an input that is no larger than a listed case. A wrong value
//! or any other crash counts at any size, unless the numbers may have outgrown the language's.

use super::arithmetic::{Arithmetic, DOUBLE_BITS};
use super::extent::Extent;
use crate::catalog::Role;
use crate::judge::job::Job;
use crate::judge::result::cause::Cause;
use crate::judge::result::reach::Limit;
use crate::sandbox::Ending;
use crate::suite::Case;
use crate::value::Type;
use crate::verdict::Verdict;

/// What counts as small where no case is listed.
const SMALL: Extent = Extent { number: 3.0, numeral: 3.0, length: 3 };

/// An answer of this size is small, whatever the listed ones are.
const SMALL_ANSWER: Extent = Extent { number: 99.0, numeral: 99.0, length: 99 };

/// A parameter that cannot hold a number below this is too narrow for any challenge.
const NARROWEST_PARAMETER: f64 = 32_768.0;

/// What languages write when they run out of stack, and when a number or a length is too large.
const OUT_OF_STACK: [&str; 7] = [
    "recursion depth",
    "call stack size",
    "stack level too deep",
    "stack overflow",
    "overflowed its stack",
    "stackoverflowerror",
    "stack usage",
];
const TOO_LARGE: [&str; 7] = [
    " with overflow",
    "overflowerror",
    "integer string conversion",
    "invalid string length",
    "maximum bigint size",
    "numberformatexception",
    "posoverflow",
];

/// How an entry failed on a case.
pub struct Failure<'a> {
    pub case: Case<'a>,
    pub verdict: Verdict,
    pub cause: Option<&'a Cause>,
    pub answer: &'a [u8],
    pub stderr: &'a [u8],
}

/// What may limit one entry on the inputs of one challenge.
pub struct Limits {
    /// The size of each argument of each listed case.
    listed: Vec<Vec<Extent>>,
    largest_answer: Extent,
    /// That of the entry and that of the reference, since either may be the one that overflows.
    arithmetic: Vec<Arithmetic>,
}

impl Limits {
    /// `listed` are the cases that every right entry is known to manage.
    pub fn new<'a>(job: &Job, listed: impl IntoIterator<Item = Case<'a>>) -> Self {
        let challenge = &job.challenge;
        let (mut inputs, mut largest_answer) = (Vec::new(), SMALL_ANSWER);
        for case in listed {
            inputs.push(Extent::of_each_argument(case.input));
            largest_answer = largest_answer.max(Extent::of(case.expected));
        }
        if inputs.is_empty() {
            inputs.push(vec![SMALL; challenge.contract.calling.takes.0.len()]);
        }
        let gives_floats = challenge.contract.matcher.gives.has(&|of| matches!(of, Type::Float(_)));
        let reference = challenge.programs().filter(|(role, _)| *role == Role::Reference.key());
        let sources = reference
            .map(|(_, it)| (it, true))
            .chain([(job.entry, job.request.grants_narrow_numbers)]);
        let arithmetic = sources.filter_map(|(entry, grants_narrow_numbers)| {
            let source = String::from_utf8_lossy(entry.source.code());
            Arithmetic::of(entry.language.integers, &source, gives_floats, grants_narrow_numbers)
        });
        Self { listed: inputs, largest_answer, arithmetic: arithmetic.collect() }
    }

    /// The limit that may explain a failure. Without one, the entry is wrong.
    pub fn explain(&self, failure: &Failure) -> Option<Limit> {
        let stderr = String::from_utf8_lossy(failure.stderr).to_lowercase();
        let says = |signs: &[&str]| signs.iter().any(|sign| stderr.contains(sign));
        let is_stack = |ending: &Ending| *ending == Ending::Signalled(libc::SIGSEGV);
        match (failure.verdict, failure.cause) {
            _ if self.is_small(failure.case) => None,
            (Verdict::Timeout, _) => Some(Limit::Time),
            (Verdict::MemoryLimit, _) => Some(Limit::Memory),
            (Verdict::OutputLimit, _) => Some(Limit::Output),
            (Verdict::RuntimeError, _) if says(&OUT_OF_STACK) => Some(Limit::Stack),
            (_, Some(Cause::Ended(ending) | Cause::NoReturn(ending))) if is_stack(ending) => {
                Some(Limit::Stack)
            }
            (Verdict::RuntimeError, _) if says(&TOO_LARGE) => Some(Limit::Numbers),
            (_, Some(Cause::Uncallable(_))) => {
                let is_large = Extent::of(failure.case.input).number >= NARROWEST_PARAMETER;
                is_large.then_some(Limit::Numbers)
            }
            _ => {
                let is_rounded = !self.arithmetic.is_empty() && is_rounded(failure);
                (is_rounded || self.may_overflow(failure.case)).then_some(Limit::Numbers)
            }
        }
    }

    /// Whether some listed case is as large in every argument, and the answer is not large either.
    pub fn is_small(&self, case: Case) -> bool {
        let arguments = Extent::of_each_argument(case.input);
        let is_as_large = |listed: &Vec<Extent>| {
            arguments.iter().zip(listed).all(|(own, &listed)| own.is_within(listed))
        };
        self.listed.iter().any(is_as_large)
            && Extent::of(case.expected).is_within(self.largest_answer)
    }

    /// Whether a number on the way to the answer may be beyond the integers of a language.
    pub fn may_overflow(&self, case: Case) -> bool {
        let (input, answer) = (Extent::of(case.input), Extent::of(case.expected));
        self.arithmetic.iter().any(|arithmetic| arithmetic.may_overflow(input, answer))
    }
}

/// Whether the answer is too large for a double and is as near as a double can be, or is so large that
/// its language prints only five digits and an exponent.
fn is_rounded(failure: &Failure) -> bool {
    let (expected, answer) = (
        Extent::of(failure.case.expected).number,
        String::from_utf8_lossy(failure.answer).to_lowercase(),
    );
    let error = (Extent::of(&answer).number / expected - 1.0).abs();
    (expected >= 2_f64.powi(DOUBLE_BITS) && error < 1e-12)
        || (answer.contains("e+") && error < 1e-4)
}
