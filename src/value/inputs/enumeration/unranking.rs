//! The arithmetic that turns a number into a combination of numbers. Stored proofs depend on every
//! result here.

use std::sync::OnceLock;

/// The length of the sequence with this number, and its number among those of that length, where
/// there are `count` of each length and the shorter come first.
pub fn shorter_first(
    mut number: u64,
    mut length: usize,
    count: impl Fn(usize) -> u64,
) -> (usize, u64) {
    while let Some(rest) = number.checked_sub(count(length)) {
        (number, length) = (rest, length + 1);
    }
    (length, number)
}

/// How many sequences there are of `length` different digits below `from`. It saturates.
pub fn arrangements(from: u64, length: usize) -> u64 {
    (0..length as u64).fold(1, |ways, place| ways.saturating_mul(from.saturating_sub(place)))
}

/// The sequence that has this number, in dictionary order, among those [`arrangements`].
pub fn arrangement(mut number: u64, from: u64, length: usize) -> Vec<u64> {
    let mut digits = vec![0; length];
    for place in (0..length).rev() {
        let choices = from - place as u64;
        let digit = number % choices;
        (digits[place], number) = (digit, number / choices);
        // The later digits were chosen among those that this one leaves.
        digits[place + 1..].iter_mut().for_each(|later| *later += u64::from(*later >= digit));
    }
    digits
}

/// Calls `found` with each place and its digit, for the tuple that has this number among those
/// whose digits are below `counts`. Tuples come in the order of their largest digit, so that no
/// place runs ahead of the others.
pub fn tuple(number: u64, counts: &[u64], mut found: impl FnMut(usize, u64)) {
    match counts {
        [] => return,
        [_] => return found(0, number),
        _ => {}
    }
    let largest = largest_digit(number, counts);
    let mut rest = number - counts.iter().map(|&count| count.min(largest)).product::<u64>();
    // Find the first place that has the largest digit. The digits before it are smaller, and those
    // after it are no larger.
    for first in (0..counts.len()).filter(|&first| counts[first] > largest) {
        let choices = |place: usize| {
            if place == first { 1 } else { counts[place].min(largest + u64::from(place > first)) }
        };
        let tuples: u64 = (0..counts.len()).map(choices).product();
        if rest >= tuples {
            rest -= tuples;
            continue;
        }
        for place in (0..counts.len()).rev() {
            found(place, if place == first { largest } else { rest % choices(place) });
            rest /= choices(place);
        }
        return;
    }
}

/// The largest digit of a tuple: the greatest bound with at most `number` tuples wholly below it.
fn largest_digit(number: u64, counts: &[u64]) -> u64 {
    let mut largest = 0;
    loop {
        let outgrown: u64 = counts.iter().filter(|&&count| count <= largest).product();
        let growing = || counts.iter().copied().filter(|&count| count > largest);
        let root = root(number / outgrown, growing().count() as u32);
        match growing().min() {
            Some(next) if next <= root => largest = next,
            _ => return root,
        }
    }
}

fn root(number: u64, degree: u32) -> u64 {
    let mut root = match degree {
        0 | 1 => return number,
        2 => return number.isqrt(),
        _ => (number as f64).powf(1.0 / f64::from(degree)) as u64 + 1,
    };
    while root.checked_pow(degree).is_none_or(|power| power > number) {
        root -= 1;
    }
    root
}

/// Binomial coefficients, which saturate at `u64::MAX`. The small ones are kept in a table, which
/// is made only once it is needed, since counting makes many spaces and fills none.
#[derive(Clone, Debug)]
pub struct Binomials {
    most_from: u64,
    most_chosen: usize,
    kept: OnceLock<Vec<Vec<u64>>>,
}

impl Binomials {
    pub fn new(most_from: u64, most_chosen: usize) -> Self {
        Self {
            most_from: most_from.min(1024),
            most_chosen: most_chosen.min(32),
            kept: OnceLock::new(),
        }
    }

    pub fn get(&self, from: u64, chosen: usize) -> u64 {
        let column = |chosen| (0..=self.most_from).map(|from| binomial(from, chosen)).collect();
        let table = self.kept.get_or_init(|| (0..=self.most_chosen as u64).map(column).collect());
        let kept = table.get(chosen).and_then(|column| column.get(usize::try_from(from).ok()?));
        kept.copied().unwrap_or_else(|| binomial(from, chosen as u64))
    }

    /// Calls `found` with each place and its digit, for the rising sequence that has this number
    /// among those of `length` digits below `from`. They come in the order of their last digit,
    /// then of the one before, and so on.
    pub fn combination(
        &self,
        mut number: u64,
        mut from: u64,
        length: usize,
        mut found: impl FnMut(usize, u64),
    ) {
        for place in (0..length).rev() {
            let mut digit = place as u64;
            while from - digit > 1 {
                let middle = digit.midpoint(from);
                if self.get(middle, place + 1) <= number {
                    digit = middle;
                } else {
                    from = middle;
                }
            }
            number -= self.get(digit, place + 1);
            from = digit;
            found(place, digit);
        }
    }
}

fn binomial(from: u64, chosen: u64) -> u64 {
    let Some(left) = from.checked_sub(chosen) else { return 0 };
    let next = |ways: u64, step| {
        u64::try_from(u128::from(ways) * u128::from(from - step) / u128::from(step + 1)).ok()
    };
    (0..chosen.min(left)).try_fold(1, next).unwrap_or(u64::MAX)
}
