//! How large an input or an answer is, read from its literal without building its value.

/// How deeply nested lists are told apart. Deeper ones are counted together.
const DEPTHS: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    /// The magnitude of the largest number.
    pub number: f64,
    /// The largest number that a run of digits within a text spells.
    pub numeral: f64,
    /// The length of the longest list or text.
    pub length: usize,
}

impl Extent {
    pub fn of(literal: &str) -> Self {
        let mut whole = Self::default();
        scan(literal, |argument| whole = whole.max(argument));
        whole
    }

    pub fn of_each_argument(literal: &str) -> Vec<Self> {
        let mut arguments = Vec::new();
        scan(literal, |argument| arguments.push(argument));
        arguments
    }

    /// The extent of a text that is no literal.
    pub fn of_plain_text(text: &str) -> Self {
        Self { length: text.chars().count(), ..Self::default() }
    }

    pub fn max(self, other: Self) -> Self {
        Self {
            number: self.number.max(other.number),
            numeral: self.numeral.max(other.numeral),
            length: self.length.max(other.length),
        }
    }

    pub fn is_within(self, other: Self) -> bool {
        self.max(other) == other
    }
}

fn scan(literal: &str, mut each_argument: impl FnMut(Extent)) {
    let (mut extent, mut lengths, mut depth) = (Extent::default(), [0; DEPTHS], 0_usize);
    let mut rest = literal.as_bytes();
    while let [first, after @ ..] = rest {
        let level = depth.min(DEPTHS - 1);
        rest = match first {
            b'0'..=b'9' => number(rest, &mut extent),
            b'"' => text(after, &mut extent),
            b'[' | b'{' => {
                depth += 1;
                lengths[depth.min(DEPTHS - 1)] = usize::from(!matches!(after, [b']' | b'}', ..]));
                after
            }
            b']' | b'}' => {
                extent.length = extent.length.max(lengths[level]);
                depth = depth.saturating_sub(1);
                after
            }
            b',' if depth == 0 => {
                each_argument(std::mem::take(&mut extent));
                after
            }
            b',' => {
                lengths[level] += 1;
                after
            }
            _ => after,
        };
    }
    each_argument(extent);
}

/// Measures the number at the start of `bytes`, and returns what follows it.
fn number<'a>(bytes: &'a [u8], extent: &mut Extent) -> &'a [u8] {
    let (mut digits, mut rest) = split_while(bytes, u8::is_ascii_digit);
    let magnitude = if digits.len() > 15 || matches!(rest, [b'.' | b'e', ..]) {
        (digits, rest) = split_while(bytes, |byte| b"0123456789.e+-".contains(byte));
        str::from_utf8(digits).ok().and_then(|float| float.parse().ok()).unwrap_or(0.0)
    } else {
        value_of(digits, 10.0)
    };
    extent.number = extent.number.max(magnitude);
    rest
}

/// Measures the text whose opening quote came before `rest`, and returns what follows it.
fn text<'a>(mut rest: &'a [u8], extent: &mut Extent) -> &'a [u8] {
    let mut length = 0;
    loop {
        let (characters, after) = match rest {
            [b'"', after @ ..] | after @ [] => {
                extent.length = extent.length.max(length);
                return after;
            }
            [b'\\', b'u', _, _, _, _, after @ ..] | [b'\\', _, after @ ..] => (1, after),
            [b'0'..=b'9', ..] => {
                let (digits, after) = split_while(rest, u8::is_ascii_digit);
                let base = if digits.iter().all(|&digit| digit <= b'1') { 2.0 } else { 10.0 };
                extent.numeral = extent.numeral.max(value_of(digits, base));
                (digits.len(), after)
            }
            [0x80..0xc0, after @ ..] => (0, after),
            [_, after @ ..] => (1, after),
        };
        (length, rest) = (length + characters, after);
    }
}

fn split_while(bytes: &[u8], belongs: impl Fn(&u8) -> bool) -> (&[u8], &[u8]) {
    bytes.split_at(bytes.iter().position(|byte| !belongs(byte)).unwrap_or(bytes.len()))
}

fn value_of(digits: &[u8], base: f64) -> f64 {
    digits.iter().fold(0.0, |value, digit| value * base + f64::from(digit - b'0'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_argument_has_its_largest_number_and_its_longest_sequence() {
        let literal = r#"[[1, -70], [], [3, 4, 5]], "é\n\"1101, 25]", 2.5e3, {"a": true}, []"#;
        let measured = Extent::of_each_argument(literal).into_iter();
        assert_eq!(
            Vec::from_iter(measured.map(|it| (it.number, it.numeral, it.length))),
            [(70.0, 0.0, 3), (0.0, 25.0, 12), (2500.0, 0.0, 0), (0.0, 0.0, 1), (0.0, 0.0, 0)]
        );
    }
}
