//! What the batches of a search add up to.

use super::answers::Answers;
use super::batch::{Ending, Tried};
use super::extent::Extent;
use crate::challenge::Challenge;
use crate::judge::result::reach::{Limit, Reach, Shortfall};
use crate::suite::Suite;
use crate::value::Type;

/// A run that wanted more cases than this is starved if it got fewer, from under one draw in
/// `STARVING_DRAWS`.
const ENOUGH_CASES: u64 = 1000;
const STARVING_DRAWS: u64 = 100;

/// The same, where it is the reference that fails on most guessed inputs.
const ENOUGH_ANSWERS: u64 = 50;
const STARVING_FAILURES: u64 = 10;

#[derive(Default)]
pub struct Tally {
    pub answers: Answers,
    /// Of the inputs that are not listed: how many were drawn, valid, valid and new, and set aside.
    pub drawn: u64,
    valid: u64,
    new: u64,
    set_aside: u64,
    extent: Extent,
    limits: Vec<(Limit, String)>,
    pub is_held_back: bool,
    pub slow_batch: Option<Suite>,
}

impl Tally {
    pub fn add(&mut self, tried: &mut Tried, is_listed: bool) {
        self.answers.merge(std::mem::take(&mut tried.answers));
        self.extent = self.extent.max(tried.extent);
        self.slow_batch = self.slow_batch.take().or(tried.abandoned.take());
        if !is_listed {
            self.drawn += tried.drawn;
            self.valid += tried.valid;
            self.new += tried.new;
            self.set_aside += tried.set_aside;
        }
        if let Some(Ending::Limit { limit, input, .. }) = &tried.ending
            && self.limits.iter().all(|(known, _)| known != limit)
        {
            self.limits.push((*limit, input.clone()));
        }
    }

    /// `is_complete` says whether the run had all the cases that it was asked for.
    pub fn reach(&self, challenge: &Challenge, is_complete: bool) -> Reach {
        Reach {
            largest_number: self.extent.number,
            longest: self.extent.length as u64,
            answers: self.answers.counts(),
            has_other_answers: self.answers.has_others(),
            set_aside: self.set_aside,
            is_held_back: self.is_held_back,
            limits: self.limits.clone(),
            outside: Vec::new(),
            shortfall: self.starvation().filter(|_| !is_complete).or(self.one_answer(challenge)),
        }
    }

    fn starvation(&self) -> Option<Shortfall> {
        let Self { drawn, valid, new, set_aside, .. } = *self;
        let answered = new - set_aside;
        if new < ENOUGH_CASES && new * STARVING_DRAWS < drawn - valid.min(drawn) {
            Some(Shortfall::Refused { drawn, accepted: new })
        } else {
            let is_starved = answered < ENOUGH_ANSWERS && answered * STARVING_FAILURES < set_aside;
            is_starved.then_some(Shortfall::Unanswered { set_aside, answered })
        }
    }

    fn one_answer(&self, challenge: &Challenge) -> Option<Shortfall> {
        let [(answer, cases)] = <[_; 1]>::try_from(self.answers.counts()).ok()?;
        let gives = &challenge.contract.matcher.gives;
        let has_one = matches!(gives, Type::OneOf(choices) if choices.len() == 1)
            || gives.measures().is_some_and(|it| {
                matches!(gives, Type::Int(_)) && it.least.is_some() && it.least == it.most
            });
        (!has_one && !challenge.rules.is_quine()).then_some(Shortfall::OneAnswer { answer, cases })
    }
}
