//! How large a drawn input may be, within bounds that allow more.

use num_bigint::BigInt;

use crate::value::int::Int;
use crate::value::types::Bounds;

/// Within a scale, each number of digits is about as likely as the next, both for numbers and for
/// lengths, and the neighbours of powers of two and of ten are favoured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    /// A number lies within 2 to this power of the one in its bounds that is nearest zero.
    pub bits: u32,
    /// A length is at most this, unless its bounds ask for more.
    pub length: usize,
}

impl Scale {
    pub(super) fn integers(self, bounds: &Bounds<Int>) -> Bounds<Int> {
        let bits = bounds.ends().map(Int::bits).max().unwrap_or(0).min(self.bits.into()) as u32;
        let reach =
            2_i64.checked_pow(bits).map_or_else(|| (BigInt::from(1) << bits).into(), Int::from);
        let origin = bounds.nearest(Int::ZERO);
        Bounds::between(bounds.nearest(&origin - &reach), bounds.nearest(&origin + &reach))
    }

    pub(super) fn floats(self, bounds: Bounds<f64>) -> Bounds<f64> {
        let (origin, reach) = (bounds.nearest(0.0), f64::from(self.bits).exp2());
        Bounds::between(bounds.nearest(origin - reach), bounds.nearest(origin + reach))
    }
}
