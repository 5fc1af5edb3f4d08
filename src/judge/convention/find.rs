//! Carries out a task under one convention after another, as the search offers them.

use super::sample_run::{self, fault_of};
use super::search::{FEW_CASES, Search};
use super::{remedy, sample};
use crate::error::Result;
use crate::judge::counterexample::report::report;
use crate::judge::grade::case_runner::CaseRunner;
use crate::judge::job::{Job, Work};
use crate::judge::result::convention::Convention;
use crate::judge::result::judgement::{Judgement, Origin};
use crate::judge::result::note::Note;
use crate::key::Key;
use crate::language::{Answer, Fault, driver};
use crate::suite::Suite;
use crate::verdict::Verdict;

/// How many conventions may pass the sample and then fail the task.
const MOST_ATTEMPTS: usize = 6;

/// The job under the plainest convention that passes `task`, or else the one that gets furthest.
/// `test` runs the default suite.
pub fn find<'a>(job: &Job<'a>, task: Work, test: Work) -> Result<(Job<'a>, Judgement)> {
    let attempt = |job: &Job<'a>| task(job).map(|judgement| (job.pinned(&judgement), judgement));
    let mut best = attempt(job)?;
    // An untouched argument may be right for long, but says nothing of a function that returns answers.
    let returns_answers = best.1.cases_run > FEW_CASES;
    if let Some(mut search) = Search::after(job, &best.1)? {
        for _ in 0..MOST_ATTEMPTS {
            let Some(settings) = search.next()? else { break };
            // An entry that passes the default suite has shown that it copes with a final newline.
            let drops_newline = settings.no_newline && !job.settings.no_newline;
            if drops_newline && has_passed_the_suite(&test(job)?) {
                continue;
            }
            let tried = attempt(&job.under(settings))?;
            search.learn(&tried.1);
            let is_chance = returns_answers
                && !tried.1.passed()
                && tried.0.settings.answer == Answer::Argument
                && job.settings.answer != Answer::Argument;
            if merit(&tried) > merit(&best) && !is_chance {
                best = tried;
            }
        }
    }
    let found = found_keys(job, &best.1);
    best.1.notes.splice(0..0, (!found.is_plain()).then_some(Note::Found(found)));
    Ok(best)
}

/// As [`find`], and a failure names the change that would mend it, if there is one.
pub fn find_and_advise<'a>(job: &Job<'a>, task: Work, test: Work) -> Result<(Job<'a>, Judgement)> {
    let (found, mut judgement) = find(job, task, test)?;
    if !job.request.is_draft && !judgement.is_by_chance() {
        let searched = |changed: &Job| Ok(find(changed, test, test)?.1);
        judgement.notes.extend(remedy::find(&found, &judgement, &searched)?.map(Note::Remedy));
    }
    Ok((found, judgement))
}

/// The job under the convention that the sample alone speaks for.
pub fn find_quickly<'a>(job: &Job<'a>) -> Result<Job<'a>> {
    // A challenge's own faults are for the commands that judge by it to report.
    let sample =
        sample::of(job).or_else(|_| job.request.stop.check().map(|()| Suite::default()))?;
    if sample.is_empty() && job.entry.language.compile.is_empty() {
        return Ok(job.clone());
    }
    let on_sample = |job: &Job| {
        let judge = |runner: &CaseRunner| {
            let cases = Vec::from_iter(sample.iter());
            let failing = runner.in_turn(&cases, job.request.stop)?;
            Ok(match failing.filter(|it| it.mismatch.verdict != Verdict::Timeout) {
                Some(failing) => Judgement {
                    cases_run: failing.index as u64 + 1,
                    ..report(runner, failing, Origin::Typed)
                },
                None => Judgement::new(Verdict::Pass),
            })
        };
        let limited = job.within(sample_run::time_limit(job));
        job.cached(Key::of(&("sample", &sample)), || limited.build_and_judge(None, judge))
    };
    Ok(find(job, &on_sample, &on_sample)?.0)
}

/// Remembered counterexamples are tried only after the whole suite.
fn has_passed_the_suite(tested: &Judgement) -> bool {
    let origin = tested.counterexample.as_ref().map(|found| &found.origin);
    tested.passed() || matches!(origin, Some(Origin::Remembered(_)))
}

/// The keys of a judgement's convention that neither the entry's TOML nor its source says.
fn found_keys(job: &Job, judgement: &Judgement) -> Convention {
    if judgement.convention.is_plain() {
        return Convention::default();
    }
    let found = judgement.convention.clone().beyond(&Convention::of(&job.entry.settings));
    let is_written = |invocation| driver(&job.entry.language).is_written(&job.recipe(), invocation);
    found.without(if judgement.invocation.as_ref().is_some_and(is_written) {
        &["signature"]
    } else {
        &[]
    })
}

/// Where two get as far, a failure that is the entry's own says more.
fn merit((job, judgement): &(Job, Judgement)) -> (bool, u64, bool) {
    (judgement.passed(), judgement.cases_run, fault_of(job, judgement).is_some_and(Fault::is_own))
}
