//! Whether the numbers that a source forms may outgrow those of its language.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::extent::Extent;
use crate::language::Integers;

/// The bits of an integer that a double holds exactly.
pub const DOUBLE_BITS: i32 = 53;

/// How large the numbers of a source can get, and how large they may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arithmetic {
    bits: i32,
    /// How many numbers of the input it may multiply together, up to three.
    factors: i32,
    /// Whether it multiplies at all, which in a loop can take a number as far as its square.
    multiplies: bool,
    steepness: Option<Steepness>,
}

/// A way to make a vast number of a small one. The answer may not show it, if that is a remainder
/// or a bit of it.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Steepness {
    /// Its binary digits are read as a decimal number.
    BinaryDigits,
    /// It is the exponent of a constant.
    Exponential,
    /// It is the exponent of another number of the input.
    Power,
    Factorial,
}

impl Arithmetic {
    /// `None` if nothing bounds the numbers. With `may_narrow`, what the source does to them bounds
    /// them too.
    pub fn of(
        integers: Integers,
        source: &str,
        gives_floats: bool,
        may_narrow: bool,
    ) -> Option<Self> {
        let bits = match integers {
            Integers::Bits32 => 31,
            Integers::Double if may_narrow && has_bitwise_operator(source) => 31,
            Integers::Double => DOUBLE_BITS,
            _ if gives_floats => DOUBLE_BITS,
            Integers::Unbounded if may_narrow && may_make_floats(source) => DOUBLE_BITS,
            Integers::Bits64 => 63,
            Integers::Unbounded => return None,
        };
        let source = without_unary_stars(source);
        let steepness = Steepness::of(&source).filter(|_| integers != Integers::Unbounded);
        Some(Self {
            bits,
            factors: (1 + products(&source)).min(3),
            multiplies: source.contains('*'),
            steepness,
        })
    }

    pub fn may_overflow(self, input: Extent, answer: Extent) -> bool {
        let [largest, answer] = [input, answer].map(|it| it.number.max(it.numeral));
        let least_factors = if self.multiplies && self.bits <= 31 { 2 } else { 1 };
        let sum_of_products =
            largest.powi(self.factors.max(least_factors)) * input.length.max(2) as f64;
        let before_a_division = answer * if self.factors > 1 { largest.max(2.0) } else { 2.0 };
        let steep =
            self.steepness.map_or(0.0, |it| it.applied_to(largest.max(input.length as f64)));
        sum_of_products.max(before_a_division).max(steep) >= 2_f64.powi(self.bits)
    }
}

impl Steepness {
    fn of(source: &str) -> Option<Self> {
        static SIGNS: LazyLock<[(Steepness, Regex); 4]> = LazyLock::new(|| {
            let signs = [
                (Steepness::Factorial, r"[^*]\*(=[^\d]|[a-zA-Z]\()|\b(prod|factorial|gamma)\("),
                (Steepness::Power, r"[^\d *] *\*\*=? *[^\d. ]|\bpow\([^\d,][^(),]*,[^\d.]"),
                (Steepness::Exponential, r"\*\*=? *[^\d. ]|\bpow\([^(),]*,[^\d.]|\b\dL?<< *[^\d ]"),
                (Steepness::BinaryDigits, r"toString(\(2\)|`2`)|decbin|%b"),
            ];
            signs.map(|(steepness, sign)| {
                (steepness, Regex::new(sign).expect("the pattern is valid"))
            })
        });
        let hides_size = source.contains(['%', '/']) || source.contains("<<");
        // A product over digits has few factors, however large the number is.
        let takes_digits = source
            .split('/')
            .skip(1)
            .any(|rest| rest.trim_start_matches('=').starts_with(char::is_numeric));
        let may_apply = |it: Self| hides_size && !(takes_digits && it == Self::Factorial);
        SIGNS.iter().find(|(it, sign)| may_apply(*it) && sign.is_match(source)).map(|(it, _)| *it)
    }

    fn applied_to(self, size: f64) -> f64 {
        match self {
            Self::BinaryDigits => 10_f64.powf(size.log2().floor()),
            Self::Exponential => size.exp2(),
            Self::Power => size.powf(size),
            Self::Factorial => (2..=size.min(99.0) as u32).map(f64::from).product(),
        }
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

/// A star with no operand before it follows a pointer or spreads a list.
fn without_unary_stars(source: &str) -> String {
    static UNARY: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"(\b(int|char|long|short|float|double|void|return)|^|[=(\[{,;:?<>+\-/%&|!])\s*\*+",
        )
        .expect("the pattern is valid")
    });
    UNARY.replace_all(&source.replace("++", "").replace("--", ""), "$1 ").into_owned()
}

/// How many multiplications and powers a source without unary stars has, leaving out those by a
/// small constant.
fn products(source: &str) -> i32 {
    static PRODUCT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(\b\d\d?)? *(\*\*|\*=?|\bpow\b) *(\d\d?\b)?").expect("the pattern is valid")
    });
    let factors = PRODUCT.captures_iter(source).map(|parts| {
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
        Arithmetic::of(integers, source, false, true)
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
            (Double, "n=>n.toString(2)%7", "65536", "4", true),
            (Double, "n=>n.toString(2)%7", "65535", "4", false),
            (Double, "n=>2**n%7", "54", "1", true),
            (Double, "(a,b)=>a**b%10", "9, 17", "9", true),
            (Bits32, "f(n){n=n>1?1+f(n%2?3*n+1:n/2):0;}", "113383", "247", true),
            (Bits32, "f(n){n=n>9?n%10*f(n/10):n;}", "221", "4", false),
            (Double, "n=>2**n%7", "52", "2", false),
            (Bits32, "f(n,i,p){for(i=p=1;i<n;)p*=i++;n=-~p%n<1;}", "17", "1", true),
            (Bits32, "f(n,i,p){for(i=p=1;i<n;)p*=i++;n=-~p%n<1;}", "11", "1", false),
            (Bits32, "f(n){n=n*n*n%7;}", "1300", "6", true),
            (Bits32, "f(n){n=n*n*n%7;}", "256", "1", false),
            (Bits32, "f(n){n=n?n*f(n-1):1;}", "13", "6227020800", true),
        ] {
            assert_eq!(may_overflow(integers, source, input, answer), expected, "{source}");
        }
    }
}
