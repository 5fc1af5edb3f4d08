//! `run`: one entry on chosen inputs, with all that it did.

use super::remembered;
use crate::answer::Matcher;
use crate::drawing::Drawing;
use crate::error::{Error, Result};
use crate::execute::{Finish, Mode, Output};
use crate::judge::convention;
use crate::judge::counterexample::report::{presentation, report};
use crate::judge::grade::case_runner::FailingCase;
use crate::judge::grade::mismatch::{Mismatch, Wrong};
use crate::judge::job::Job;
use crate::judge::received::Received;
use crate::judge::result::cause::Cause;
use crate::judge::result::judgement::{Judgement, Origin, Presentation};
use crate::language::{Fault, Invocation, Settings, driver};
use crate::suite::{Case, Suite};
use crate::text::excerpt;
use crate::verdict::Verdict;

pub struct Observation {
    /// The input in canonical form.
    pub input: String,
    #[cfg_attr(not(feature = "server"), expect(dead_code))]
    pub received: Received,
    /// The right answer, if a reference or a listed case gives one.
    pub expected: Option<String>,
    pub output: Output<'static>,
    /// The entry's answer, whether it was printed, returned or left elsewhere.
    pub answer: Vec<u8>,
    pub presentation: Presentation,
    /// The verdict, which is `None` if the entry ended normally and no right answer is known.
    pub verdict: Option<Verdict>,
    /// False where there is no challenge, so that no verdict is missed.
    pub is_judged: bool,
    pub cause: Option<Cause>,
    pub matcher: Matcher,
    pub drawing: Option<Drawing>,
}

/// What one run of all the inputs showed.
struct Seen {
    observations: Vec<Observation>,
    invocation: Option<Invocation>,
    /// Each failure, with the calls that its process had had.
    failures: Vec<(Suite, Mismatch)>,
}

/// Runs the entry on inputs as they were typed, or gives the judgement that prevents it. Each
/// failure is remembered as a counterexample.
pub fn observe(plain: &Job, typed: &[String]) -> Result<Result<Vec<Observation>, Judgement>> {
    let (job, seen) = match under_its_convention(plain, typed)? {
        Ok(found) => found,
        Err(judgement) => return Ok(Err(judgement)),
    };
    seen.failures.iter().try_for_each(|(calls, mismatch)| learn(&job, calls, mismatch))?;
    Ok(Ok(seen.observations))
}

/// As [`observe`], but nothing is remembered.
#[cfg(feature = "server")]
pub fn only_observe(plain: &Job, typed: &[String]) -> Result<Result<Vec<Observation>, Judgement>> {
    Ok(under_its_convention(plain, typed)?.map(|(_, seen)| seen.observations))
}

/// The entry's convention is searched for only if the plain one does not give the right answers.
fn under_its_convention<'a>(
    plain: &Job<'a>,
    typed: &[String],
) -> Result<Result<(Job<'a>, Seen), Judgement>> {
    let mut seen = observe_once(plain, typed)?;
    let mut job = plain.clone();
    let is_right = |one: &Observation| one.verdict == Some(Verdict::Pass);
    if !seen.as_ref().is_ok_and(|seen| seen.observations.iter().all(is_right)) {
        job = convention::find_quickly(plain)?;
        let guessed = seen.as_ref().ok().and_then(|seen| seen.invocation.as_ref()?.signature());
        let as_it_ran = Settings { signature: guessed.cloned(), ..plain.settings.clone() };
        if job.settings != plain.settings && job.settings != as_it_ran {
            seen = observe_once(&job, typed)?;
        }
    }
    let mut seen = match seen {
        Ok(seen) => seen,
        Err(judgement) => return Ok(Err(judgement)),
    };
    for wider in wider_jobs(&job, &seen)? {
        if let Some(again) = observe_once(&wider, typed)?.ok().filter(|it| !it.has_overflowed()) {
            (job, seen) = (wider, again);
            break;
        }
    }
    Ok(Ok((job, seen)))
}

impl Seen {
    fn has_overflowed(&self) -> bool {
        self.observations.iter().any(|one| one.output.fault() == Some(Fault::Overflow))
    }
}

/// The job with other integers, if the inputs overflowed those that were only guessed.
fn wider_jobs<'a>(job: &Job<'a>, seen: &Seen) -> Result<Vec<Job<'a>>> {
    let Some(narrow) = seen.invocation.as_ref().filter(|_| seen.has_overflowed()) else {
        return Ok(Vec::new());
    };
    let Settings { signature, arguments, .. } = job.entry.settings.clone();
    let open = job.under(Settings { signature, arguments, ..job.settings.clone() });
    let wider = driver(&job.entry.language).fallbacks(
        &open.recipe(),
        narrow,
        Fault::Overflow,
        job.request.stop,
    )?;
    Ok(wider.into_iter().map(|settings| job.under(settings)).collect())
}

fn observe_once(job: &Job, typed: &[String]) -> Result<Result<Seen, Judgement>> {
    let (challenge, stop) = (&job.challenge, job.request.stop);
    let cases = typed.iter().map(|typed| case(job, typed)).collect::<Result<Vec<_>>>()?;
    let runner = match job.build_as_it_is()? {
        Ok(runner) => runner,
        Err(judgement) => return Ok(Err(judgement)),
    };
    let outputs = runner.outputs(&Vec::from_iter(cases.iter().map(|(input, _)| &**input)), stop)?;
    // The calls that the current process has had so far.
    let (mut calls, mut failures) = (Suite::default(), Vec::new());
    let mut observe = |((input, expected), output): ((String, Option<String>), Output<'static>)| {
        let case = Case { input: &input, expected: expected.as_deref().unwrap_or_default() };
        let ended_well = runner.grader.exit_code(&output).is_some()
            || output.finish.abnormal_ending().is_none()
                && !matches!(output.finish, Finish::Uncallable(_));
        // A checker cannot be asked about an answer without the right one beside it.
        let needs_checker = challenge.checker.is_some() && !output.answer.is_empty();
        let mismatch = match expected.is_none() && (ended_well || needs_checker) {
            true => None,
            false => runner.grader.assess(case, &output, stop)?,
        };
        calls.push(case.input, case.expected);
        failures.extend(mismatch.clone().map(|mismatch| (calls.clone(), mismatch)));
        if runner.mode() != Mode::Called || output.finish != Finish::Returned {
            calls = Suite::default();
        }
        let verdict =
            mismatch.as_ref().map(|one| one.verdict).or(expected.as_ref().map(|_| Verdict::Pass));
        let Wrong { cause, against } = mismatch.map(|mismatch| mismatch.wrong).unwrap_or_default();
        let (expected, matcher) = match against {
            Some((against, matcher)) => (expected.and(Some(against)), matcher),
            None => (expected, challenge.contract.matcher.clone()),
        };
        let (answer, is_returned) = runner.grader.shown(&output);
        let (drawing, presentation) =
            (challenge.draw(&input, &answer), presentation(&runner, &input));
        let stdout = if output.is_returned { answer.clone().into() } else { output.answer };
        let output = Output { answer: stdout, is_returned, ..output };
        Ok(Observation {
            received: Received::in_run(&runner, &input)?,
            input,
            expected,
            output,
            answer,
            presentation,
            verdict,
            is_judged: !challenge.is_unanswered(),
            cause,
            matcher,
            drawing,
        })
    };
    let observations = cases.into_iter().zip(outputs).map(&mut observe).collect::<Result<_>>()?;
    let invocation = runner.program.function().map(|function| function.invocation.clone());
    Ok(Ok(Seen { observations, invocation, failures }))
}

/// The canonical input, with its answer if that is known.
fn case(job: &Job, typed: &str) -> Result<(String, Option<String>)> {
    let (challenge, stop) = (&job.challenge, job.request.stop);
    let input = challenge.oracle.canonical(typed, stop)?.map_err(|refusal| {
        refusal.error(|cause| {
            Error::new(format!("{} is outside the challenge: {cause}", excerpt(typed)))
        })
    })?;
    let expected = match challenge.rules.is_quine() {
        true => Some(String::new()),
        false => challenge.oracle.answer(&input, stop)?.or_else(|| challenge.listed_answer(&input)),
    };
    Ok((input, expected))
}

/// Remembers the failure of the last of `calls`, unless one of them is not an input of the
/// challenge.
fn learn(job: &Job, calls: &Suite, mismatch: &Mismatch) -> Result<()> {
    let stop = job.request.stop;
    if job.request.is_draft || job.challenge.is_unanswered() {
        return Ok(());
    }
    let Ok(runner) = &job.build_as_it_is()? else { return Ok(()) };
    let mut failing = FailingCase { index: 0, calls: calls.clone(), mismatch: mismatch.clone() };
    if calls.len() > 1 {
        failing = runner.in_turn(&[calls.case(calls.len() - 1)], stop)?.unwrap_or(failing);
    }
    for case in failing.calls.iter() {
        if job.challenge.admit(case.input, stop)?.is_none() {
            return Ok(());
        }
    }
    remembered::learn(job, &report(runner, failing, Origin::Typed), Some("run"))
}
