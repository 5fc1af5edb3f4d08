//! The entry as it was, whose answers every rewrite has to match.

use super::inputs::{Inputs, Origin};
use crate::catalog::Entry;
use crate::error::Result;
use crate::judge::{
    Baseline, Convention, Evidence, Judge, Judgement, RecordedAnswer, Request, Shard, Task,
};
use crate::language::Signature;

/// If the original answers fewer varied examples than this, and fails on more, then the variations
/// missed the form of its input.
const FEWEST_VARIED: usize = 20;
/// The same limit for inputs that come from types. It is lower, because a slow original may get
/// through only the simplest.
const FEWEST_TYPED: usize = 8;
/// The search tries one input in `SAMPLED`, but no fewer than `SMALLEST_SAMPLE`.
const SAMPLED: usize = 10;
const SMALLEST_SAMPLE: usize = 32;

/// Why a rewrite can be trusted, beyond passing the cases that `test` runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assurance {
    /// The challenge generates inputs, and its reference answers them.
    Reference,
    /// The rewrite answers as the original does on so many inputs.
    Original { inputs: usize, left_out: usize, origin: Origin },
    /// Too few inputs could be made, so nothing but the cases vouches for a bet.
    Cases,
}

/// On what terms changes that may alter the meaning are made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bets {
    None,
    /// The result has to be proven.
    Proven,
    Requested,
}

pub struct Original<'a> {
    entry: &'a Entry,
    pub assurance: Assurance,
    pub terms: Bets,
    signature: Option<Signature>,
    /// The rest of its convention, which a rewrite has to keep.
    convention: Convention,
    recorded_answers: Vec<RecordedAnswer>,
    /// How many of the `recorded_answers` the search tries.
    sample: usize,
}

impl<'a> Original<'a> {
    /// Records the answers of `entry`, which has passed with `judgement`.
    pub fn new(
        judge: &Judge,
        entry: &'a Entry,
        judgement: &Judgement,
        terms: Bets,
        request: Request,
    ) -> Result<Self> {
        let challenge = judge.challenge(&entry.challenge)?;
        let signature = judgement.signature().cloned();
        let convention = judgement.convention.clone().without(&["signature"]);
        let alone = |assurance| Self {
            entry,
            assurance,
            terms,
            signature,
            convention,
            recorded_answers: Vec::new(),
            sample: 0,
        };
        let is_searched = judgement.evidence != Evidence::Listed && !challenge.oracle.is_guessed();
        if is_searched && (judgement.is_proven() || !Inputs::may_vary(&challenge)) {
            return Ok(alone(Assurance::Reference));
        }
        let source = String::from_utf8_lossy(&entry.source.bytes);
        let Inputs { origin, kinds } = Inputs::draw(&challenge, &source, request)?;
        let Baseline { recorded_answers, left_out } = judge.record(entry, &kinds, request)?;
        let inputs = recorded_answers.len();
        let fewest = if origin == Origin::Examples { FEWEST_VARIED } else { FEWEST_TYPED };
        if inputs == 0 || inputs < fewest.min(left_out) {
            return Ok(alone(if is_searched { Assurance::Reference } else { Assurance::Cases }));
        }
        let sample = (inputs / SAMPLED).max(SMALLEST_SAMPLE).min(inputs);
        Ok(Self {
            recorded_answers,
            sample,
            ..alone(Assurance::Original { inputs, left_out, origin })
        })
    }

    /// Whether `rewritten` passes, is called as the original is, and does the same on the sample.
    pub fn admits(&self, judge: &Judge, rewritten: &Entry, request: Request) -> Result<bool> {
        let request = Request { convention: Some(&self.convention), ..request };
        let judgement = judge.judge(rewritten, request)?;
        let signatures = self.signature.as_ref().zip(judgement.signature());
        Ok(judgement.passed()
            && signatures.is_none_or(|(own, other)| own.has_parameters_of(other))
            && judge
                .first_difference(rewritten, &self.recorded_answers[..self.sample], request)?
                .is_none())
    }

    /// Whether `rewritten` answers as the original does on every input, and is proven if it has to
    /// be. If not, the input that shows it joins the sample.
    pub fn confirms(&mut self, judge: &Judge, rewritten: &Entry, request: Request) -> Result<bool> {
        let as_original = Request { convention: Some(&self.convention), ..request };
        let departure = judge.first_difference(rewritten, &self.recorded_answers, as_original)?;
        if let Some(index) = departure.filter(|&index| index >= self.sample) {
            self.recorded_answers[..=index].rotate_right(1);
            self.sample += 1;
        }
        if departure.is_some() || self.terms != Bets::Proven {
            return Ok(departure.is_none());
        }
        let proof =
            judge.judge(rewritten, Request { task: Task::Prove(Shard::WHOLE), ..request })?;
        request.stop.check()?;
        if let Some(found) = &proof.counterexample {
            let answers =
                judge.record(self.entry, &[vec![found.input.clone()]], request)?.recorded_answers;
            self.sample += answers.len();
            self.recorded_answers.splice(..0, answers);
        }
        Ok(proof.is_proven())
    }
}
