//! The checks that a proof of an earlier release left out, and that a new `prove` has to make.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Release 0.1 stored the first three with a ledger, a receipt or a contest's verdict. The others
/// are worked out from the entry when its proof is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Caveats {
    /// Some inputs ran on an optimised build, and the slowest did not run again.
    pub optimised: bool,
    /// Some inputs were given to a function only after other calls.
    pub first_calls_sampled: bool,
    /// Each set or bag came in only one of its orders.
    pub one_order: bool,
    /// The source may depend on a hash seed, and most inputs ran under only one.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub one_hash_seed: bool,
    /// The driver showed the entry what a fresh run would not: zeros where C has junk, or its replay.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub lenient_driver: bool,
    /// A crash of the validator counted as a refusal.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unchecked_refusals: bool,
}

impl Caveats {
    pub fn and(self, other: Self) -> Self {
        Self {
            optimised: self.optimised || other.optimised,
            first_calls_sampled: self.first_calls_sampled || other.first_calls_sampled,
            one_order: self.one_order || other.one_order,
            one_hash_seed: self.one_hash_seed || other.one_hash_seed,
            lenient_driver: self.lenient_driver || other.lenient_driver,
            unchecked_refusals: self.unchecked_refusals || other.unchecked_refusals,
        }
    }

    pub fn are_none(self) -> bool {
        self == Self::default()
    }

    /// The caveats that apply, each with its name in a JSON report and its words.
    pub fn all(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let all = [
            self.optimised.then_some(("optimised", "optimised beyond the default suite")),
            self.first_calls_sampled.then_some(("first-calls-sampled", "a sample as first calls")),
            self.one_order.then_some(("one-order", "each set in one order")),
            self.one_hash_seed.then_some(("one-hash-seed", "under one hash seed")),
            self.lenient_driver.then_some(("lenient-driver", "with a more lenient driver")),
            self.unchecked_refusals.then_some(("unchecked-refusals", "with unchecked refusals")),
        ];
        all.into_iter().flatten()
    }
}

/// Writes each caveat in brackets, after a space.
impl fmt::Display for Caveats {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.all().try_for_each(|(_, words)| write!(formatter, " ({words})"))
    }
}
