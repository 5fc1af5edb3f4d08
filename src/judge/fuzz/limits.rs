//! Tells a limit of a language from a wrong answer, on an input that nobody has vouched for.
//!
//! Golf asks for a right method, which may still run out of time, stack or digits on a large input.
//! So such a failure counts only on an input that is no larger than a listed case. A wrong value
//! or any other crash counts at any size, unless the numbers may have outgrown the language's.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::extent::Extent;
use crate::catalog::{Entry, Role};
use crate::challenge::Challenge;
use crate::judge::result::cause::Cause;
use crate::judge::result::reach::{Limit, Reach};
use crate::language::Integers;
use crate::sandbox::Ending;
use crate::suite::Case;
use crate::value::Type;
use crate::verdict::Verdict;

/// What counts as small where no case is listed.
const SMALL: Extent = Extent { number: 3.0, numeral: 3.0, length: 3 };

/// An answer of this size is small, whatever the listed ones are.
const SMALL_ANSWER: Extent = Extent { number: 99.0, numeral: 99.0, length: 99 };

/// No right method needs more stack on an input of this size than it has on a larger one.
const TINY: Extent = Extent { number: 99.0, numeral: 99.0, length: 9 };

/// A parameter that cannot hold a number below this is too narrow for any challenge.
const NARROWEST_PARAMETER: f64 = 32_768.0;

/// The bits of an integer that a double holds exactly.
const DOUBLE_BITS: i32 = 53;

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
    pub fn new<'a>(
        challenge: &Challenge,
        entry: &Entry,
        listed: impl IntoIterator<Item = Case<'a>>,
    ) -> Self {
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
        let sources = reference.map(|(_, reference)| reference).chain([entry]);
        let arithmetic = sources.filter_map(|entry| {
            let source = String::from_utf8_lossy(entry.source.code());
            Arithmetic::of(entry.language.integers, &source, gives_floats)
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
            _ => (self.may_overflow(failure.case) || is_rounded(failure)).then_some(Limit::Numbers),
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

/// An input on which the entry ran out of stack although it is tiny and larger ones passed. That is
/// a recursion without end, and no limit.
pub fn endless_recursion(reach: &Reach) -> Option<&str> {
    let (_, input) = reach.limits.iter().find(|(limit, _)| *limit == Limit::Stack)?;
    let own = Extent::of(input);
    let is_outgrown =
        own.number * 2.0 <= reach.largest_number && own.length as u64 * 2 <= reach.longest;
    (own.is_within(TINY) && is_outgrown).then_some(input)
}

/// Whether the answer is too large for a double, and is as near as a double can be.
fn is_rounded(failure: &Failure) -> bool {
    let expected = Extent::of(failure.case.expected).number;
    let given = Extent::of(&String::from_utf8_lossy(failure.answer)).number;
    expected >= 2_f64.powi(DOUBLE_BITS) && (given / expected - 1.0).abs() < 1e-12
}

/// How large the numbers of a source can get, and how large they may be.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Arithmetic {
    bits: i32,
    /// How many numbers of the input it may multiply together, up to three.
    factors: i32,
}

impl Arithmetic {
    /// `None` if nothing bounds the numbers.
    fn of(integers: Integers, source: &str, gives_floats: bool) -> Option<Self> {
        let bits = match integers {
            Integers::Bits32 => 31,
            Integers::Double if has_bitwise_operator(source) => 31,
            Integers::Double => DOUBLE_BITS,
            _ if gives_floats => DOUBLE_BITS,
            Integers::Unbounded if may_make_floats(source) => DOUBLE_BITS,
            Integers::Bits64 => 63,
            Integers::Unbounded => return None,
        };
        Some(Self { bits, factors: (1 + products(source)).min(3) })
    }

    fn may_overflow(self, input: Extent, answer: Extent) -> bool {
        let [largest, answer] = [input, answer].map(|it| it.number.max(it.numeral));
        let sum_of_products = largest.powi(self.factors) * input.length.max(2) as f64;
        let before_a_division = answer * if self.factors > 1 { largest.max(2.0) } else { 2.0 };
        sum_of_products.max(before_a_division) >= 2_f64.powi(self.bits)
    }
}

/// Where numbers are doubles, these operators work on 32 bits.
fn has_bitwise_operator(source: &str) -> bool {
    let source = source.replace("&&", " ").replace("||", " ");
    source.contains(['&', '|', '^', '~']) || source.contains("<<") || source.contains(">>")
}

/// Where integers are exact, a true division or a root still makes a float.
fn may_make_floats(source: &str) -> bool {
    source.replace("//", " ").contains('/') || source.contains("**.") || source.contains("**0.")
}

/// How many multiplications and powers a source has, leaving out those by a small constant.
fn products(source: &str) -> i32 {
    static PRODUCT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(\b\d\d?)? *(\*\*|\*=?|\bpow\b) *(\d\d?\b)?").expect("the pattern is valid")
    });
    // A star with no operand before it follows a pointer or spreads a list.
    static UNARY: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"(\b(int|char|long|short|float|double|void|return)|^|[=(\[{,;:?<>+\-/%&|!])\s*\*+",
        )
        .expect("the pattern is valid")
    });
    let source = source.replace("++", "").replace("--", "");
    let source = UNARY.replace_all(&source, "$1 ");
    let factors = PRODUCT.captures_iter(&source).map(|parts| {
        match (parts.get(1), &parts[2], parts.get(3).map(|right| right.as_str())) {
            (None, "**", Some("2")) => 1,
            (None, "**" | "pow", _) => 2,
            (None, _, None) => 1,
            _ => 0,
        }
    });
    factors.sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn may_overflow(integers: Integers, source: &str, input: &str, answer: &str) -> bool {
        Arithmetic::of(integers, source, false)
            .is_some_and(|it| it.may_overflow(Extent::of(input), Extent::of(answer)))
    }

    #[test]
    fn numbers_may_overflow_by_the_language_and_by_what_the_source_does() {
        use Integers::{Bits32, Double, Unbounded};
        for (integers, source, input, answer, expected) in [
            (Unbounded, "lambda n:n**n", "1000000000000", "1e300", false),
            (Double, "n=>n>2**31?0:n*2", "4000000000", "8000000000", false),
            (Unbounded, "lambda n:n*(n+1)/2%2", "134217729", "1", true),
            (Bits32, "f(a,s)int*a;{s=*a<s?*a:s;}", "[12000, 12000]", "12000", false),
            (Double, "n=>n>>1", "4000000000", "2000000000", true),
            (Double, "n=>n>>1||n&&1", "70000", "35000", false),
            (Double, "(a,b)=>a*b%7", "100000, 100000", "4", false),
            (Double, "(a,b)=>a*b%7", "100000000, 100000000", "4", true),
            (Double, "s=>s%7", "\"12345678901234567890\"", "1", true),
            (Bits32, "f(n){n=n*n*n%7;}", "1300", "6", true),
            (Bits32, "f(n){n=n*n*n%7;}", "256", "1", false),
            (Bits32, "f(n){n=n?n*f(n-1):1;}", "13", "6227020800", true),
        ] {
            assert_eq!(may_overflow(integers, source, input, answer), expected, "{source}");
        }
    }
}
