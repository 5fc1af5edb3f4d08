//! Trying an entry before it is submitted: on the examples, or on an input of its author's.

use super::observe::{self, Observation};
use crate::error::Result;
use crate::judge::convention;
use crate::judge::counterexample::report::report;
use crate::judge::grade::case_runner::CaseRunner;
use crate::judge::grade::rules;
use crate::judge::job::Job;
use crate::judge::result::judgement::{Judgement, Origin};
use crate::verdict::Verdict;

/// Of a pass, this many examples are shown with all that the entry wrote.
const SHOWN: usize = 3;

pub struct Trial {
    /// The verdict on the examples. On a typed input there is one only if the entry could not run.
    pub judgement: Option<Judgement>,
    pub observations: Vec<Observation>,
}

impl From<Judgement> for Trial {
    fn from(judgement: Judgement) -> Self {
        Self { judgement: Some(judgement), observations: Vec::new() }
    }
}

/// Leaves no counterexample and no proof behind. The job's challenge is an excerpt.
pub fn try_out(job: &Job, typed: Option<&str>) -> Result<Trial> {
    let Some(typed) = typed else { return on_examples(job) };
    let observed = observe::only_observe(job, &[typed.to_owned()])?;
    Ok(observed.map_or_else(Trial::from, |observations| Trial { judgement: None, observations }))
}

fn on_examples(plain: &Job) -> Result<Trial> {
    let rules = &plain.challenge.rules;
    if let Some(cause) = rules::broken_by_source(plain.entry, rules, plain.request.strictness) {
        return Ok(Judgement::because(Verdict::RuleViolation, cause).into());
    }
    let test = |job: &Job| job.build_and_judge(None, |runner| in_turn(job, runner));
    let (job, judgement) = convention::find(plain, &test, &test)?;
    if !judgement.passed() {
        return Ok(judgement.into());
    }
    let suite = job.default_suite()?;
    let shown = Vec::from_iter(suite.cases.iter().take(SHOWN).map(|case| case.input.to_owned()));
    let observations = observe::only_observe(&job, &shown)?.unwrap_or_default();
    Ok(Trial { judgement: Some(judgement), observations })
}

fn in_turn(job: &Job, runner: &CaseRunner) -> Result<Judgement> {
    let suite = job.default_suite()?;
    let cases = Vec::from_iter(suite.cases.iter());
    let Some(failing) = runner.in_turn(&cases, job.request.stop)? else {
        return Ok(Judgement { cases_run: cases.len() as u64, ..Judgement::new(Verdict::Pass) });
    };
    let number = failing.index as u64 + 1;
    let origin = Origin::Listed(format!("example {number} of {}", cases.len()));
    Ok(Judgement { cases_run: number, ..report(runner, failing, origin) })
}
