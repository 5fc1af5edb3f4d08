//! One answer by itself: the listed cases, and then the reference.

use std::time::Duration;

use super::finding::{Finding, Row, quoted};
use super::subject::Subject;
use super::weighing::{Conclusion, Failed, Weigher};
use crate::catalog::Entry;
use crate::challenge::Challenge;
use crate::error::Result;
use crate::judge::{Budget, Clock, Judge, Judged, Judgement, Outcome, Request, Shard, Task};
use crate::language::{Form, driver};
use crate::link::Link;
use crate::verdict::Verdict;

/// What each answer may spend on random inputs.
const FUZZING: Budget =
    Budget { cases: Some(20_000), time: Some(Duration::from_millis(1500)), clock: Clock::Work };

/// A function is proven on up to this many inputs, however busy the machine is.
const FEW_INPUTS: u64 = 2000;

pub struct Examiner<'a> {
    judge: &'a Judge,
    request: Request<'a>,
    has_reference: bool,
    has_few_inputs: bool,
    weigher: Weigher<'a>,
}

impl<'a> Examiner<'a> {
    pub fn new(judge: &'a Judge, challenge: &'a Challenge, request: Request<'a>) -> Result<Self> {
        let has_reference = challenge.rules.has_reference();
        let inputs = if has_reference { challenge.oracle.input_set(request.stop)? } else { None };
        let has_few_inputs = inputs.is_some_and(|inputs| inputs.count <= FEW_INPUTS);
        let weigher = Weigher::new(judge, challenge, request)?;
        Ok(Self { judge, request, has_reference, has_few_inputs, weigher })
    }

    /// The answer's row, and the conclusion that it shows. Fails only by being stopped.
    pub fn examine(
        &self,
        Subject { about, submission, own_link, doubt }: Subject,
    ) -> Result<(Row, Conclusion)> {
        let other_versions = submission.entry.as_ref().map(other_versions).unwrap_or_default();
        let mut outcome = self.judge.outcome(submission, self.request);
        let mut remarks = Vec::from_iter(about.remark.map(str::to_owned));
        let conclusion = match &mut outcome {
            Outcome::Judged(judged) => self.conclude(judged, own_link.as_ref(), &mut remarks),
            Outcome::Broken { error, .. } => Err(error.clone()),
        };
        self.request.stop.check()?;
        let conclusion =
            conclusion.unwrap_or_else(|error| Conclusion::new(Finding::Unclear, error.to_string()));
        let conclusion = match doubt.filter(|_| conclusion.finding == Finding::Wrong) {
            Some(doubt) => Conclusion::new(Finding::Unclear, doubt.to_owned()),
            None => conclusion,
        };
        remarks.splice(..0, conclusion.grounds.clone());
        let finding = conclusion.finding;
        let row = Row { about, outcome, finding, remarks, compared: 0, other_versions };
        Ok((row, conclusion))
    }

    /// Leaves in `judged` the judgement that the conclusion rests on.
    fn conclude(
        &self,
        judged: &mut Judged,
        own_link: Option<&Link>,
        remarks: &mut Vec<String>,
    ) -> Result<Conclusion> {
        let tested = judged.judgement.clone();
        if tested.passed() && !tested.is_proven() && self.has_reference {
            judged.judgement = self.fuzz(judged, remarks).unwrap_or_else(|| tested.clone());
        }
        let language = &judged.entry.language;
        let conclusion = match judged.judgement.verdict {
            Verdict::Pass => return Ok(Conclusion::new(Finding::Holds, None::<String>)),
            Verdict::NotRun if !language.built_in && language.is_only_scored() => {
                Conclusion::new(Finding::NotRun, format!("{} is not built in", language.name))
            }
            Verdict::NotRun => Conclusion::new(Finding::NotRun, judged.judgement.reason()),
            _ => self.weigher.weigh(&Failed {
                judged,
                own_link,
                has_passed_suite: tested.passed(),
            })?,
        };
        if conclusion.finding == Finding::Unclear && !driver(language).has_functions() {
            remarks
                .push(format!("only programs can be run in {}, and no functions", language.name));
        }
        // A limit that only a random input ran into leaves the pass standing.
        if conclusion.finding == Finding::Holds {
            judged.judgement = tested;
        }
        Ok(conclusion)
    }

    /// A failure, a proof, or a pass on more cases than the answer has had.
    fn fuzz(
        &self,
        Judged { entry, judgement: tested, .. }: &Judged,
        remarks: &mut Vec<String>,
    ) -> Option<Judgement> {
        let is_quick = self.has_few_inputs && tested.form == Some(Form::Function);
        let task = if is_quick { Task::Prove(Shard::WHOLE) } else { Task::Fuzz(FUZZING) };
        let convention = Some(&tested.convention);
        let fuzzed = match self.judge.judge(entry, Request { task, convention, ..self.request }) {
            Ok(fuzzed) => fuzzed,
            Err(error) => {
                let cause = error.cause.lines().next().unwrap_or_default();
                remarks.push(format!("it was not fuzzed: {cause}"));
                return None;
            }
        };
        for (limit, input) in fuzzed.reach.iter().flat_map(|reach| &reach.limits) {
            remarks.push(format!("it runs out of {limit} on {}", quoted(input)));
        }
        let shows_little = fuzzed.reach.as_ref().is_some_and(|reach| reach.shortfall.is_some());
        let is_stronger =
            fuzzed.is_proven() || (fuzzed.cases_run > tested.cases_run && !shows_little);
        (is_stronger || !fuzzed.passed()).then_some(fuzzed)
    }
}

fn other_versions(entry: &Entry) -> Vec<Entry> {
    let others = entry.other_readings.iter();
    others.filter(|other| other.language.id != entry.language.id).cloned().collect()
}
