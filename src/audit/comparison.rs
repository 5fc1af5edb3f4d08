//! With no reference, holds the answers that pass against each other on generated inputs.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use super::inputs;
use super::missing_rule::{self, MissingRule};
use super::split::{Side, Split};
use crate::catalog::Entry;
use crate::challenge::Challenge;
use crate::error::Result;
use crate::judge::{Attempt, Convention, Judge, Limit, Probe, Progress, Request, Response};
use crate::parallel;

/// How much CPU time each answer may spend on the generated inputs.
const WORK: Duration = Duration::from_millis(1500);

/// Shrinking tries this many smaller inputs at a time, at most this often.
const CANDIDATES: usize = 64;
const SHRINKING_ROUNDS: usize = 32;
const SHRINKING_WORK: Duration = Duration::from_millis(500);

/// The most inputs that all answers are run on once more, to make the splits.
const MOST_SPLITS: usize = 48;

/// An answer that takes part, with its place among the rows.
pub struct Member<'a> {
    pub row: usize,
    pub entry: &'a Entry,
    pub other_versions: &'a [Entry],
    pub convention: &'a Convention,
    pub is_function: bool,
}

#[derive(Default)]
pub struct Compared {
    pub splits: Vec<Split>,
    /// The row of each member, with how many inputs it was run on.
    pub inputs: Vec<(usize, usize)>,
    /// The row of each answer that ran out of something, with the input on which it did.
    pub limits: Vec<(usize, Limit, String)>,
}

pub struct Comparison<'a> {
    pub judge: &'a Judge,
    pub challenge: &'a Challenge,
    pub request: Request<'a>,
    /// In the order of their rows.
    pub members: &'a [Member<'a>],
    /// The rules that other answers seem to rely on, and so these may too.
    pub missing_rules: &'a [MissingRule],
}

impl Comparison<'_> {
    /// `None` if the challenge does not say what its inputs are.
    pub fn run(&self) -> Result<Option<Compared>> {
        let Some(inputs) = inputs::draw(self.challenge, self.request)? else { return Ok(None) };
        let sheets = self.survey_all(&inputs, WORK)?;
        let mut compared = Compared::default();
        for (member, sheet) in self.members.iter().zip(&sheets) {
            compared.inputs.push((member.row, sheet.len()));
            let slow = sheet.iter().position(|attempt| attempt.response == Response::Exceeded);
            compared
                .limits
                .extend(slow.map(|index| (member.row, Limit::Time, inputs[index].clone())));
        }
        let mut splits = self.splits(&inputs, &sheets);
        splits.sort_by_key(|split| split.input.len());
        let shrunk = self.shrink_each(&splits)?;
        let mut splits = self.splits(&shrunk, &self.survey_all(&shrunk, WORK * 10)?);
        splits.sort_by_key(|split| split.input.len());
        let (mut shown, mut outvoted) = (HashSet::new(), HashSet::new());
        for mut split in splits {
            split.count_votes(&outvoted);
            // A split is worth showing only if it has a dissenter that no smaller one has.
            if split.disputed().all(|row| shown.contains(&row)) {
                continue;
            }
            self.take_out_limits(&mut split, &mut compared.limits)?;
            split.count_votes(&outvoted);
            if split.sides.len() > 1 && split.disputed().any(|row| !shown.contains(&row)) {
                shown.extend(split.disputed());
                outvoted.extend(split.disputed().filter(|_| split.has_majority()));
                compared.splits.push(split);
            }
        }
        Ok(Some(compared))
    }

    fn member(&self, row: usize) -> &Member<'_> {
        &self.members[self.members.partition_point(|member| member.row < row)]
    }

    /// An answer that cannot be run this time takes no part.
    fn survey(&self, member: &Member, probes: &[Probe], work: Duration) -> Result<Vec<Attempt>> {
        let request = Request {
            convention: Some(member.convention),
            ..self.request.shared_among(self.members.len())
        };
        let attempts = self.judge.survey(member.entry, probes, work, request);
        attempts.or_else(|_| request.stop.check().map(|()| Vec::new()))
    }

    fn survey_all(&self, inputs: &[String], work: Duration) -> Result<Vec<Vec<Attempt>>> {
        let (probes, total) = (unanswered(inputs), self.members.len() as u64);
        let mut sheets =
            parallel::try_map(total, self.request.jobs, self.request.stop, |index, _| {
                (self.request.progress)(Progress::Entries { done: index, total });
                match probes.is_empty() {
                    true => Ok(Vec::new()),
                    false => self.survey(&self.members[index as usize], &probes, work),
                }
            })?;
        // The smaller sides go first, so that no two sides trade places.
        for is_leading in [false, true] {
            self.reconcile(inputs, &mut sheets, is_leading, work)?;
        }
        Ok(sheets)
    }

    /// Moves an answer to another side if it would pass a case that expects that side's value. A list
    /// may stand for several texts, and a heading for several versions of a language.
    fn reconcile(
        &self,
        inputs: &[String],
        sheets: &mut [Vec<Attempt>],
        is_leading: bool,
        work: Duration,
    ) -> Result<()> {
        let splits = self.splits(inputs, sheets);
        let gives_text = self.challenge.contract.matcher.gives_text();
        let passed = parallel::try_map(
            self.members.len() as u64,
            self.request.jobs,
            self.request.stop,
            |index, _| {
                let member = &self.members[index as usize];
                // Running the whole of the leading side again is dear, and seldom changes anything.
                if is_leading && !gives_text && member.other_versions.is_empty() {
                    return Ok(Vec::new());
                }
                let (own, other) = if is_leading { (0..1, 1) } else { (1..usize::MAX, 0) };
                let probe = |split: &Split| {
                    let side =
                        split.sides.iter().position(|side| side.rows.contains(&member.row))?;
                    let Response::Gave(expected) = &split.sides[other].response else {
                        return None;
                    };
                    let input = split.input.clone();
                    own.contains(&side).then(|| Probe { input, expected: Some(expected.clone()) })
                };
                self.passed(member, splits.iter().filter_map(probe).collect(), work)
            },
        )?;
        for (sheet, passed) in sheets.iter_mut().zip(passed) {
            let mut values: HashMap<_, _> =
                passed.into_iter().map(|it| (it.input, it.expected)).collect();
            for (attempt, input) in sheet.iter_mut().zip(inputs) {
                if let Some(value) = values.remove(input).flatten() {
                    attempt.response = Response::Gave(value);
                }
            }
        }
        Ok(())
    }

    /// The probes that it passes, as the version of its language that passes most of them. Each
    /// version has to pass the listed cases.
    fn passed(&self, member: &Member, probes: Vec<Probe>, work: Duration) -> Result<Vec<Probe>> {
        if probes.is_empty() {
            return Ok(probes);
        }
        let passed_by = |member: &Member| -> Result<Vec<Probe>> {
            let attempts = probes.iter().zip(self.survey(member, &probes, work)?);
            Ok(attempts.filter(|(_, it)| it.is_right).map(|(probe, _)| probe.clone()).collect())
        };
        let mut most = passed_by(member)?;
        let quiet = Request { progress: &|_| {}, ..self.request.shared_among(self.members.len()) };
        for entry in member.other_versions {
            if let Some(tested) = self.judge.judge(entry, quiet).ok().filter(|it| it.passed()) {
                let passed =
                    passed_by(&Member { entry, convention: &tested.convention, ..*member })?;
                most = std::cmp::max_by_key(passed, most, Vec::len);
            }
        }
        Ok(most)
    }

    fn agree(&self, one: &Response, other: &Response) -> bool {
        let (Response::Gave(one), Response::Gave(other)) = (one, other) else {
            return one == other;
        };
        let matcher = &self.challenge.contract.matcher;
        one == other
            || matcher.accepts(one, matcher.of_case(other))
            || (!matcher.gives.has_text() && missing_rule::are_printed_alike(one, other))
            || self.missing_rules.iter().any(|rule| rule.equates(one, other))
    }

    /// An input that half of the answers have no answer to is taken to lie outside the challenge.
    fn splits(&self, inputs: &[String], sheets: &[Vec<Attempt>]) -> Vec<Split> {
        let split = |(index, input): (usize, &String)| {
            let mut sides: Vec<Side> = Vec::new();
            let responses = self
                .members
                .iter()
                .zip(sheets)
                .filter_map(|(member, sheet)| Some((member.row, &sheet.get(index)?.response)));
            for (row, response) in responses.filter(|(_, it)| **it != Response::Exceeded) {
                match sides.iter_mut().find(|side| self.agree(&side.response, response)) {
                    Some(side) => side.rows.push(row),
                    None => {
                        sides.push(Side { response: response.clone(), rows: vec![row], votes: 0 })
                    }
                }
            }
            let count = |wanted| {
                let sides = sides.iter().filter(|side| side.is_answer() == wanted);
                sides.map(|side| side.rows.len()).sum::<usize>()
            };
            (sides.len() > 1 && count(true) > count(false)).then(|| {
                let mut split = Split { input: input.clone(), sides };
                split.count_votes(&HashSet::new());
                split
            })
        };
        inputs.iter().enumerate().filter_map(split).collect()
    }

    /// For each answer that dissents, a small input on which it does. One serves for all of a side.
    fn shrink_each(&self, splits: &[Split]) -> Result<Vec<String>> {
        let (mut covered, mut starts) = (HashSet::new(), Vec::new());
        for split in splits {
            for side in &split.sides[1..] {
                let new = Vec::from_iter(side.rows.iter().filter(|&&row| covered.insert(row)));
                starts.extend(new.first().map(|&&row| (split, row)));
            }
        }
        starts.truncate(MOST_SPLITS);
        let mut shrunk = parallel::try_map(
            starts.len() as u64,
            self.request.jobs,
            self.request.stop,
            |index, _| {
                let (split, row) = starts[index as usize];
                self.shrink(split, self.member(row))
            },
        )?;
        // The first input stays for the others of a side, whose faults may lie elsewhere.
        let firsts = starts.iter().map(|(split, _)| split.input.clone());
        shrunk.sort_by_key(String::len);
        let mut seen = HashSet::new();
        Ok(shrunk.into_iter().chain(firsts).filter(|input| seen.insert(input.clone())).collect())
    }

    /// The smallest input that is found on which `dissenter` differs from the largest side.
    fn shrink(&self, split: &Split, dissenter: &Member) -> Result<String> {
        let mut input = split.input.clone();
        // A function tries all candidates in one process.
        let backers = split.sides[0].rows.iter().map(|&row| self.member(row));
        let Some(backer) = backers.min_by_key(|member| !member.is_function) else {
            return Ok(input);
        };
        for _ in 0..SHRINKING_ROUNDS {
            let smaller = self.challenge.oracle.simpler(&input).take(CANDIDATES);
            let probes =
                unanswered(&self.challenge.oracle.narrow(smaller.collect(), self.request.stop)?);
            let backed = self.survey(backer, &probes, SHRINKING_WORK)?;
            let own = self.survey(dissenter, &probes, SHRINKING_WORK)?;
            let differs = |(backed, own): (&Attempt, &Attempt)| {
                matches!(backed.response, Response::Gave(_))
                    && own.response != Response::Exceeded
                    && !self.agree(&backed.response, &own.response)
            };
            match backed.iter().zip(&own).position(differs) {
                Some(index) => input.clone_from(&probes[index].input),
                None => break,
            }
        }
        Ok(input)
    }

    /// Takes out each answer that would be right, and only overflows, if another side is right.
    fn take_out_limits(
        &self,
        split: &mut Split,
        limits: &mut Vec<(usize, Limit, String)>,
    ) -> Result<()> {
        let mut limited = Vec::new();
        for (index, side) in split.sides.iter().enumerate() {
            let probes = split
                .rivals_of(index)
                .map(|expected| Probe { input: split.input.clone(), expected: Some(expected) });
            let probes = Vec::from_iter(probes);
            let mut own = Vec::new();
            for &row in &side.rows {
                match self.survey(self.member(row), &probes, WORK)?.iter().find_map(|it| it.limit) {
                    Some(limit) => own.push((row, limit, split.input.clone())),
                    // One answer that cannot have overflowed vouches for all of the largest side.
                    None if index == 0 => {
                        own.clear();
                        break;
                    }
                    None => {}
                }
            }
            limited.extend(own);
        }
        // Where each side may be the one that overflows, a majority has the benefit of the doubt.
        let all: usize = split.sides.iter().map(|side| side.rows.len()).sum();
        if split.has_majority() && limited.len() == all {
            limited.drain(..split.sides[0].rows.len());
        }
        for side in &mut split.sides {
            side.rows.retain(|row| limited.iter().all(|(limited, ..)| limited != row));
        }
        limits.extend(limited);
        Ok(())
    }
}

fn unanswered(inputs: &[String]) -> Vec<Probe> {
    inputs.iter().map(|input| Probe { input: input.clone(), expected: None }).collect()
}
