//! What a failure amounts to: a wrong answer, or a doubt about how the answer is meant to be run.

use std::collections::HashSet;
use std::time::Duration;

use super::evidence;
use super::finding::{Finding, quoted};
use super::missing_rule::{self, MissingRule};
use crate::catalog::Freedom;
use crate::challenge::{Challenge, default_suite};
use crate::error::Result;
use crate::judge::{
    Attempt, Cause, Judge, Judged, Judgement, Note, Probe, Remedy, Request, Response,
};
use crate::link::Link;
use crate::text::counted;
use crate::verdict::Verdict;

/// How many cases a failing answer is surveyed on, and for how much CPU time.
const SURVEYED: usize = 200;
const SURVEY_WORK: Duration = Duration::from_secs(2);

/// What interpreters say of a library that the author's own machine had.
const MISSING_LIBRARY: [&str; 4] =
    ["ModuleNotFoundError", "ImportError", "Cannot find module", "LoadError"];

/// A finding with its grounds.
pub struct Conclusion {
    pub finding: Finding,
    pub grounds: Option<String>,
    /// The rule that would mend all of its failures.
    pub missing_rule: Option<MissingRule>,
    /// The first input that it fails and what it gave there, which other answers may share.
    pub first_failure: Option<(String, Response)>,
}

impl Conclusion {
    pub fn new(finding: Finding, grounds: impl Into<Option<String>>) -> Self {
        Self { finding, grounds: grounds.into(), missing_rule: None, first_failure: None }
    }
}

/// An answer that has failed.
pub struct Failed<'a> {
    pub judged: &'a Judged,
    pub own_link: Option<&'a Link>,
    /// Whether it passed the default suite, and failed only under fuzzing.
    pub has_passed_suite: bool,
}

pub struct Weigher<'a> {
    judge: &'a Judge,
    challenge: &'a Challenge,
    request: Request<'a>,
    /// The listed cases, and then the first generated ones.
    probes: Vec<Probe>,
    /// False where the rules that count are in a question's prose.
    knows_the_rules: bool,
}

impl<'a> Weigher<'a> {
    pub fn new(judge: &'a Judge, challenge: &'a Challenge, request: Request<'a>) -> Result<Self> {
        let suite = default_suite(challenge, request.seed, request.jobs, request.stop)?;
        let mut seen = HashSet::new();
        let cases = suite.cases.iter().filter(|case| seen.insert(case.input));
        let cases = cases.take(SURVEYED.max(challenge.cases.len()));
        let probes = cases.map(|case| probe(case.input, case.expected)).collect();
        let knows_the_rules = challenge.rules.puzzle().is_some() || challenge.checker.is_some();
        Ok(Self { judge, challenge, request, probes, knows_the_rules })
    }

    pub fn weigh(&self, failed: &Failed) -> Result<Conclusion> {
        let Judged { entry, judgement, .. } = failed.judged;
        let excuse = self.excuse(judgement);
        let Some(found) = judgement.counterexample.as_ref().filter(|_| excuse.is_none()) else {
            let grounds = excuse.or(judgement.reason()).unwrap_or(judgement.verdict.words());
            let needs_tolerance = |note: &Note| match note {
                Note::Remedy(Remedy::Rule(flag)) => {
                    flag.starts_with(missing_rule::BY_ROUNDING.flag)
                }
                _ => false,
            };
            let missing_rule =
                judgement.notes.iter().any(needs_tolerance).then_some(missing_rule::BY_ROUNDING);
            return Ok(Conclusion { missing_rule, ..Conclusion::new(Finding::Unclear, grounds) });
        };
        let mut probes = self.probes.clone();
        if probes.iter().all(|probe| probe.input != found.input) {
            probes.insert(0, probe(&found.input, &found.answer));
        }
        let request = Request { convention: Some(&judgement.convention), ..self.request };
        let attempts = self.judge.survey(entry, &probes, SURVEY_WORK, request)?;
        Ok(self.conclude(failed, &probes, &Vec::from_iter(probes.iter().zip(&attempts))))
    }

    fn conclude(
        &self,
        failed: &Failed,
        probes: &[Probe],
        attempts: &[(&Probe, &Attempt)],
    ) -> Conclusion {
        let is_called_rightly =
            failed.has_passed_suite || evidence::is_right_on_others(attempts, failed.judged);
        let failures =
            attempts.iter().filter(|(_, attempt)| !attempt.is_right && attempt.limit.is_none());
        let failures = Vec::from_iter(failures.map(|(probe, attempt)| (*probe, &attempt.response)));
        let Some(&(first, response)) = failures.first() else {
            return self.without_a_failure(failed, attempts, is_called_rightly);
        };
        let missing_rule = missing_rule::find(probes, &failures).filter(|_| !self.knows_the_rules);
        let is_linked =
            |link| evidence::is_called_as_linked(link, failed.judged, self.challenge, attempts);
        let right = attempts.iter().filter(|(_, attempt)| attempt.is_right).count();
        let tally = format!("it is right on {right} of {}", counted(attempts.len() as u64, "case"));
        let place = quoted(&self.challenge.one_line(&first.input));
        let (finding, grounds) = if let Some(MissingRule { difference, flag }) = missing_rule {
            let advice = format!("if the question allows that, give `{flag}`");
            (Finding::Unclear, format!("it differs only {difference}; {advice}"))
        } else if is_called_rightly {
            let plainly = || format!("{tally}, and wrong on {place}");
            (Finding::Wrong, self.later_call(failed).unwrap_or_else(plainly))
        } else if failed.own_link.is_some_and(is_linked) {
            (Finding::Wrong, format!("called as in its own link, it is wrong on {place}"))
        } else {
            (Finding::Unclear, format!("no way was found to call it: {tally}"))
        };
        let may_be_shared =
            !self.knows_the_rules && (is_called_rightly || matches!(response, Response::Gave(_)));
        let first_failure = may_be_shared.then(|| (first.input.clone(), response.clone()));
        Conclusion { finding, grounds: Some(grounds), missing_rule, first_failure }
    }

    /// For a failure that the survey could not repeat, or that only a limit explains.
    fn without_a_failure(
        &self,
        failed: &Failed,
        attempts: &[(&Probe, &Attempt)],
        is_called_rightly: bool,
    ) -> Conclusion {
        let limited = attempts.iter().find_map(|(probe, attempt)| Some((*probe, attempt.limit?)));
        if let Some((probe, limit)) = limited {
            let finding = if failed.has_passed_suite { Finding::Holds } else { Finding::Unclear };
            Conclusion::new(finding, format!("it runs out of {limit} on {}", quoted(&probe.input)))
        } else if let Some(grounds) = self.later_call(failed).filter(|_| is_called_rightly) {
            Conclusion::new(Finding::Wrong, grounds)
        } else {
            Conclusion::new(Finding::Unclear, "its failure does not come every time".to_owned())
        }
    }

    /// The grounds against a function that fails only once it has been used.
    fn later_call(&self, failed: &Failed) -> Option<String> {
        let Judgement { notes, counterexample, .. } = &failed.judged.judgement;
        let found = counterexample.as_ref().filter(|_| notes.contains(&Note::LaterCall))?;
        let after = match &found.earlier[..] {
            [only] => format!("a call on {}", quoted(&self.challenge.one_line(only))),
            _ => "other calls".to_owned(),
        };
        Some(format!("{}; it fails after {after}", Note::LaterCall))
    }

    /// Why a failure says nothing against an answer, if that is plain from the judgement.
    fn excuse(&self, judgement: &Judgement) -> Option<String> {
        let remedy = judgement.notes.iter().find(|note| match note {
            // Where a question has no indices, an answer that is off by one may well be wrong.
            Note::Remedy(Remedy::Limit(_) | Remedy::Freedom(Freedom::IndexBase)) => false,
            Note::Remedy(Remedy::Freedom(_) | Remedy::Rule(_)) => !self.knows_the_rules,
            _ => matches!(note, Note::Remedy(_) | Note::Hint(_) | Note::Idiom { .. }),
        });
        let complaints = judgement.complaints();
        if let Some(remedy) = remedy {
            Some(remedy.to_string().replace('\n', " "))
        } else if MISSING_LIBRARY.iter().any(|sign| complaints.contains(sign)) {
            Some("it needs a library that is not here".to_owned())
        } else if judgement.verdict == Verdict::CompileError {
            Some("it does not compile here".to_owned())
        } else {
            // Its value may be right, and another version of its language may be quieter.
            let is_of_form =
                matches!(judgement.cause, Some(Cause::OtherConvention | Cause::NotReturned));
            judgement.reason().filter(|_| is_of_form || judgement.verdict == Verdict::RuleViolation)
        }
    }
}

fn probe(input: &str, expected: &str) -> Probe {
    Probe { input: input.to_owned(), expected: Some(expected.to_owned()) }
}
