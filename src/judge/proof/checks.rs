//! All that an input has to pass before it counts towards a proof.

use crate::error::Result;
use crate::execute::Mode;
use crate::judge::grade::case_runner::{CaseRunner, FailingCase};
use crate::judge::schedule::repeat;
use crate::stop::Stop;
use crate::stored::caveats::Caveats;
use crate::suite::Case;
use crate::value::{Arguments, Orders, Takes};

/// A set of two items keeps its order under every second seed, so a small proof tries several.
const SEEDS_OF_A_SMALL_PROOF: u64 = 4;
const SMALL_PROOF: u64 = 20_000;

/// The most reordered inputs that are held at once.
const ORDERS_AT_ONCE: usize = 1 << 14;

/// Which checks some inputs still need. A check that cannot matter for an entry is never made.
#[derive(Clone, Copy)]
pub struct Owed {
    /// A run as a later call, or under replay, or in a fresh process where there is neither.
    pub plain_run: bool,
    pub first_call: bool,
    pub other_seeds: bool,
    pub other_orders: bool,
}

impl Owed {
    pub const ALL: Self =
        Self { plain_run: true, first_call: true, other_seeds: true, other_orders: true };

    /// What is owed by inputs that passed with these caveats.
    pub fn after(caveats: Caveats) -> Self {
        let is_void = caveats.optimised || caveats.lenient_driver;
        Self {
            plain_run: is_void,
            first_call: is_void || caveats.first_calls_sampled,
            other_seeds: is_void || caveats.one_hash_seed,
            other_orders: is_void || caveats.one_order,
        }
    }
}

pub struct Checks<'a> {
    runner: &'a CaseRunner<'a>,
    /// The entry under each further hash seed.
    reseeded: Vec<(u64, CaseRunner<'a>)>,
    /// The types of the inputs, if they have a set, a bag or a map.
    unordered: Option<&'a Takes>,
    /// This is told how many inputs have passed in other orders.
    on_orders: &'a (dyn Fn(u64) + Sync),
}

impl<'a> Checks<'a> {
    /// The checks for a proof of so many `inputs`.
    pub fn new(
        runner: &'a CaseRunner<'a>,
        inputs: u64,
        on_orders: &'a (dyn Fn(u64) + Sync),
    ) -> Self {
        let seeds = match runner.has_hash_seed() {
            true if inputs <= SMALL_PROOF && runner.mode() != Mode::Fresh => SEEDS_OF_A_SMALL_PROOF,
            has_seed => u64::from(has_seed),
        };
        let reseeded = (1..=seeds).filter_map(|seed| Some((seed, runner.with_hash_seed(seed)?)));
        let challenge = runner.challenge;
        let unordered = challenge.rules.takes.as_ref().filter(|_| challenge.has_unordered_inputs());
        Self { runner, reseeded: reseeded.collect(), unordered, on_orders }
    }

    /// How many orders these cases have in all.
    pub fn orders(&self, cases: &[Case]) -> f64 {
        cases.iter().map(|case| self.orders_of(case).map_or(1.0, |orders| orders.count())).sum()
    }

    pub fn has_orders(&self) -> bool {
        self.unordered.is_some()
    }

    /// The first failure that the `owed` checks find. `sample` is as for [`CaseRunner::in_bulk`].
    pub fn first_failure(
        &self,
        cases: &[Case],
        owed: Owed,
        sample: bool,
        stop: Stop,
    ) -> Result<Option<FailingCase>> {
        match self.in_one_order(cases, owed, sample, stop)? {
            None if owed.other_orders && self.has_orders() => self.in_other_orders(cases, stop),
            failing => Ok(failing),
        }
    }

    fn in_one_order(
        &self,
        cases: &[Case],
        owed: Owed,
        sample: bool,
        stop: Stop,
    ) -> Result<Option<FailingCase>> {
        let runner = self.runner;
        if owed.plain_run
            && let Some(failing) = runner.in_bulk(cases, sample, stop)?
        {
            return Ok(Some(failing));
        }
        if owed.first_call
            && runner.may_keep_state()
            && let Some(failing) = self.as_first_and_repeated_calls(cases, stop)?
        {
            return Ok(Some(failing));
        }
        for (seed, reseeded) in self.reseeded.iter().filter(|_| owed.other_seeds) {
            if let Some(failing) = reseeded.in_bulk(cases, false, stop)? {
                return runner.blaming_seed(failing, *seed, stop).map(Some);
            }
        }
        Ok(None)
    }

    fn as_first_and_repeated_calls(
        &self,
        cases: &[Case],
        stop: Stop,
    ) -> Result<Option<FailingCase>> {
        match self.runner.as_first_calls(cases, stop)? {
            None => repeat::twice_each(self.runner, cases, stop),
            failing => Ok(failing),
        }
    }

    fn orders_of(&self, case: &Case) -> Option<Orders<'a>> {
        let takes = self.unordered?;
        Some(Orders::new(takes, takes.read(case.input).ok()?))
    }

    /// The reference answers each order anew, since a right answer may follow the order.
    fn in_other_orders(&self, cases: &[Case], stop: Stop) -> Result<Option<FailingCase>> {
        let of_case = |(index, case): (usize, &Case)| {
            let (mut orders, listed) = (self.orders_of(case), case.input.to_owned());
            let next = move || {
                let input = Arguments(orders.as_ref()?.current()).to_string();
                orders.take_if(|orders| !orders.advance());
                Some(input)
            };
            std::iter::from_fn(next)
                .filter(move |input| *input != listed)
                .map(move |input| (index, input))
        };
        let mut all = cases.iter().enumerate().flat_map(of_case).peekable();
        // A slow entry gets few at first, so that its progress shows.
        let mut size = 64;
        while all.peek().is_some() {
            let (indices, inputs): (Vec<_>, Vec<_>) = all.by_ref().take(size).unzip();
            let suite = self.runner.challenge.oracle.answer_all(inputs, stop)?;
            if let Some(failing) =
                self.in_one_order(&Vec::from_iter(suite.iter()), Owed::ALL, false, stop)?
            {
                return Ok(Some(FailingCase { index: indices[failing.index], ..failing }));
            }
            (self.on_orders)(indices.len() as u64);
            if self.runner.mode() != Mode::Fresh && !self.runner.has_costly_first_calls() {
                size = ORDERS_AT_ONCE.min(size * 16);
            }
        }
        Ok(None)
    }
}
