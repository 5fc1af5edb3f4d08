//! The one way from a submission to an outcome.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::convention;
use super::counterexample::store;
use super::fuzz::fuzz;
use super::grade::restating;
use super::grade::rules;
use super::tasks::listed;

use super::job::{Job, Work};
use super::proof::prove;
use super::request::{Progress, Request, Shard, Strictness, Task};
use super::result::cause::Cause;
use super::result::idioms;
use super::result::judgement::Judgement;
use super::result::note::Note;
use super::result::outcome::{Judged, Outcome};
use super::setup;
use super::tasks::baseline::{self, Baseline, RecordedAnswer};
use super::tasks::demonstration::{self, Demonstration};
use super::tasks::observe::{self, Observation};
use super::tasks::survey::{self, Attempt, Probe};
use super::tasks::{default_suite, remembered};
use crate::catalog::{Catalog, Entry, Stderr, Submission};
use crate::challenge::Challenge;
use crate::error::{Error, Kind, Result};
use crate::language::driver;
use crate::language::{Form, Host, ProbedToolchain, Unavailable};
use crate::memo::Memos;
use crate::parallel;
use crate::stop::Stop;
use crate::verdict::Verdict;

/// How many challenges are held in memory at once.
const CHALLENGES: usize = 32;

/// How often one task is started again for a wider type of answer.
const MOST_WIDENINGS: usize = 3;

/// Keeps the challenges that it has read, so a change to the files takes a new judge.
pub struct Judge {
    pub catalog: Catalog,
    /// Whether a proof goes on from where an earlier run left it.
    pub resumes: bool,
    /// By name, and by the value that `outgrown` had when it was read.
    challenges: Memos<(String, u64), Challenge>,
    /// How often a challenge has outgrown the type that was inferred for its answers.
    outgrown: AtomicU64,
    pub host: Arc<Host>,
    data: PathBuf,
}

impl Judge {
    pub fn new(catalog: Catalog, host: Arc<Host>) -> Self {
        Self {
            catalog,
            resumes: true,
            challenges: Memos::at_most(CHALLENGES),
            outgrown: 0.into(),
            host,
            data: setup::data_folder(),
        }
    }

    pub fn challenge(&self, id: &str) -> Result<Arc<Challenge>> {
        self.challenge_unless(id, Stop::NEVER)
    }

    /// Reading one may take running its reference.
    fn challenge_unless(&self, id: &str, stop: Stop) -> Result<Arc<Challenge>> {
        self.challenges.get((id.to_owned(), self.outgrown.load(Relaxed)), || {
            Challenge::load(&self.catalog, id, &self.host, stop)
        })
    }

    /// Whatever goes wrong is this submission's outcome.
    pub fn outcome(&self, submission: Submission, request: Request) -> Outcome {
        let Submission { path, challenge, entry } = submission;
        match entry.and_then(|entry| self.judged(entry, request)) {
            Ok(judged) => Outcome::Judged(judged.into()),
            Err(error) => Outcome::Broken { path, challenge, error },
        }
    }

    /// The entry under the first of its readings that passes, or else the one that gets furthest.
    pub fn judged(&self, mut entry: Entry, request: Request) -> Result<Judged> {
        let rules = self.catalog.rules(&entry.challenge)?;
        let mut others = std::mem::take(&mut entry.other_readings);
        // A site forgives a quine no final newline, so the one in its file may be a part of it.
        if rules.site.is_some() && rules.is_quine() {
            others.extend(entry.with_final_newline());
        }
        let judgement = self.judge(&entry, request)?;
        let mut best = Judged { metric: rules.score, entry, judgement };
        for entry in others {
            if best.judgement.passed() {
                break;
            }
            let judgement = self.judge(&entry, request)?;
            // A footer that prints its author's own tests may be right on a case by chance.
            let is_further =
                judgement.cases_run > best.judgement.cases_run && entry.settings.footer.is_empty();
            if judgement.passed() || is_further {
                best = Judged { entry, judgement, ..best };
            }
        }
        Ok(best)
    }

    /// The outcome of each file that `read` makes a submission of, in order. Fails only by being
    /// stopped.
    pub fn outcomes(
        &self,
        files: &[PathBuf],
        read: impl Fn(&Path) -> Option<Submission> + Sync,
        request: Request,
    ) -> Result<Vec<Outcome>> {
        let (total, done) = (files.len() as u64, AtomicU64::new(0));
        // The cases of several entries make no one count, but their warnings still matter.
        let tell = |progress: Progress| {
            if total == 1 || matches!(progress, Progress::Warning(_)) {
                (request.progress)(progress);
            }
        };
        let each = Request { progress: &tell, ..request.shared_among(files.len()) };
        if let ([file], Task::Prove(_)) = (files, request.task) {
            // An interrupted proof still has something to report.
            let outcome = read(file).map(|one| self.outcome(one, each));
            if !matches!(&outcome, Some(Outcome::Judged(it)) if it.judgement.is_interrupted()) {
                request.stop.check()?;
            }
            return Ok(Vec::from_iter(outcome));
        }
        let outcomes = parallel::try_map(total, request.jobs, request.stop, |index, _| {
            let outcome = read(&files[index as usize]).map(|one| self.outcome(one, each));
            if total > 1 {
                (request.progress)(Progress::Entries {
                    done: done.fetch_add(1, Relaxed) + 1,
                    total,
                });
            }
            Ok(outcome)
        })?;
        Ok(outcomes.into_iter().flatten().collect())
    }

    pub fn judge(&self, entry: &Entry, request: Request) -> Result<Judgement> {
        self.widening_gives(|| self.judge_once(entry, request))
    }

    /// Does `work`, and all of it again if the reference gives what its inferred type does not hold.
    fn widening_gives<T>(&self, work: impl Fn() -> Result<T>) -> Result<T> {
        for _ in 0..MOST_WIDENINGS {
            match work() {
                Err(error) if error.kind == Kind::Outgrown => self.outgrown.fetch_add(1, Relaxed),
                done => return done,
            };
        }
        work().map_err(|error| {
            if error.kind == Kind::Outgrown {
                Error { kind: Kind::Permanent, ..error }
            } else {
                error
            }
        })
    }

    fn judge_once(&self, entry: &Entry, request: Request) -> Result<Judgement> {
        let challenge = self.challenge_unless(&entry.challenge, request.stop)?;
        if let Some(cause) = rules::broken_by_source(entry, &challenge.rules, request.strictness) {
            return Ok(Judgement::because(Verdict::RuleViolation, cause));
        }
        let mut judgement =
            self.job(entry, request)?.map_or_else(Ok, |job| self.carry_out(&job))?;
        if let Some(note) = idioms::note(entry, &judgement) {
            judgement.notes.retain(|other| *other != Note::AssumedProgram);
            judgement.notes.push(note);
        }
        judgement.notes.extend(
            (judgement.passed() && entry.source.wrapped.is_some()).then_some(Note::Wrapped),
        );
        let score = entry.source.score.value(challenge.rules.score);
        let stale = entry.claim.filter(|&claim| claim != score && judgement.passed());
        if let (Some(claim), Strictness::AnyClaim) = (stale, request.strictness) {
            judgement.notes.push(Note::StaleClaim { claim, score });
        }
        Ok(judgement)
    }

    /// Tries the entry only on these series of canonical inputs, which others have failed.
    #[cfg(feature = "server")]
    pub fn retry(
        &self,
        entry: &Entry,
        series: &[Vec<String>],
        request: Request,
    ) -> Result<Judgement> {
        self.settled_job(entry, request)?
            .map_or_else(Ok, |job| super::tasks::contest_failures::retry(&job, series))
    }

    /// Runs the entry on inputs as they were typed, whatever it claims and whatever its form.
    pub fn observe(
        &self,
        entry: &Entry,
        typed: &[String],
        request: Request,
    ) -> Result<Result<Vec<Observation>, Judgement>> {
        self.widening_gives(|| match self.job(entry, request)? {
            Ok(job) => observe::observe(&job, typed),
            Err(judgement) => Ok(Err(judgement)),
        })
    }

    /// Tries the entry on an [excerpt](Challenge::excerpt) of its challenge: on the `typed` input,
    /// or else on the examples.
    #[cfg(feature = "server")]
    pub fn try_out(
        &self,
        entry: &Entry,
        excerpt: Arc<Challenge>,
        typed: Option<&str>,
        request: Request,
    ) -> Result<super::tasks::trial::Trial> {
        match self.job(entry, request)? {
            Ok(job) => super::tasks::trial::try_out(&Job { challenge: excerpt, ..job }, typed),
            Err(judgement) => Ok(judgement.into()),
        }
    }

    /// Whether the entry is a program or a function, unless it cannot be built.
    pub fn form(&self, entry: &Entry, request: Request) -> Result<Option<Form>> {
        let Ok(job) = self.job(entry, request)? else { return Ok(None) };
        match driver(&entry.language).form(&job.recipe()) {
            None => Ok(job.build_as_it_is()?.ok().map(|runner| runner.program.form())),
            told => Ok(told),
        }
    }

    /// What the entry makes of these kinds of canonical inputs.
    pub fn record(
        &self,
        entry: &Entry,
        kinds: &[Vec<String>],
        request: Request,
    ) -> Result<Baseline> {
        self.settled_job(entry, request)?
            .map_or(Ok(Baseline::default()), |job| baseline::record(&job, kinds))
    }

    /// The place of the first precedent that the entry does not follow.
    pub fn first_difference(
        &self,
        entry: &Entry,
        recorded_answers: &[RecordedAnswer],
        request: Request,
    ) -> Result<Option<usize>> {
        match self.settled_job(entry, request)? {
            _ if recorded_answers.is_empty() => Ok(None),
            Ok(job) => baseline::first_difference(&job, recorded_answers),
            Err(_) => Ok(Some(0)),
        }
    }

    /// What the entry makes of the first probes, under the request's convention. It is given as
    /// many as it does in `work` of CPU time, and none if it cannot be run.
    pub fn survey(
        &self,
        entry: &Entry,
        probes: &[Probe],
        work: Duration,
        request: Request,
    ) -> Result<Vec<Attempt>> {
        self.job(entry, request)?.map_or(Ok(Vec::new()), |job| survey::survey(&job, probes, work))
    }

    /// How a reader can see the entry work, unless it cannot be run.
    pub fn demonstrate(&self, entry: &Entry, request: Request) -> Result<Option<Demonstration>> {
        let job = self.settled_job(entry, request)?;
        job.map_or(Ok(None), |job| demonstration::find(&job))
    }

    /// Each counterexample that is remembered for a challenge, after any calls that must come first.
    #[cfg(feature = "server")]
    pub fn remembered(&self, challenge: &Challenge) -> Result<Vec<Vec<String>>> {
        let all = store::of(&self.data, &self.catalog.root, challenge).all()?;
        Ok(all.into_iter().map(|it| it.inputs).filter(|it| challenge.vouches_for(it)).collect())
    }

    /// Drops the counterexamples that are remembered for a challenge, and returns how many.
    pub fn forget(&self, challenge: &Challenge) -> Result<usize> {
        store::of(&self.data, &self.catalog.root, challenge).forget()
    }

    /// As [`job`](Self::job), under the convention that `test` finds for it.
    fn settled_job<'a>(
        &'a self,
        entry: &'a Entry,
        request: Request<'a>,
    ) -> Result<Result<Job<'a>, Judgement>> {
        match self.job(entry, request)? {
            Ok(job) if !job.challenge.is_unanswered() => {
                Ok(Ok(convention::find(&job, &test, &test)?.0))
            }
            as_it_is => Ok(as_it_is),
        }
    }

    /// The job, or the judgement that the entry's language cannot be run.
    fn job<'a>(
        &'a self,
        entry: &'a Entry,
        request: Request<'a>,
    ) -> Result<Result<Job<'a>, Judgement>> {
        let challenge = self.challenge_unless(&entry.challenge, request.stop)?;
        if let Some(flaw) = restating::flaw(&challenge.contract, &entry.settings) {
            return Err(Error::in_file(&entry.file, flaw));
        }
        let settings = request
            .convention
            .map_or_else(|| entry.settings.clone(), |it| it.applied_to(&entry.settings));
        let calling = Job::calling(&challenge, &settings);
        let (host, root, data) = (&*self.host, &self.catalog.root, &*self.data);
        let working = ProbedToolchain::find(host, &entry.language, request.stop)?;
        let toolchain = match challenge.rules.stderr {
            Stderr::Forbidden => working.and_then(ProbedToolchain::quiet),
            Stderr::Ignored => working.map(|working| working.toolchain),
        };
        match toolchain {
            Ok(toolchain) => Ok(Ok(Job {
                entry,
                challenge,
                toolchain,
                request,
                calling,
                host,
                root,
                data,
                settings,
                time_limit: None,
            })),
            Err(cause @ Unavailable::Missing { .. }) if driver(&entry.language).is_assumed() => {
                Err(Error::in_file(&entry.file, cause))
            }
            Err(cause) => {
                Ok(Err(Judgement::because(Verdict::NotRun, Cause::Unavailable(cause.into()))))
            }
        }
    }

    fn carry_out(&self, job: &Job) -> Result<Judgement> {
        let find = |task: Work| convention::find_and_advise(job, task, &test);
        let ((job, mut judgement), command) = match job.request.task {
            Task::Test => {
                let (job, tested) = find(&test)?;
                let judgement = prove::with_proof(&job, tested)?;
                ((job, judgement), None)
            }
            Task::Fuzz(budget) => {
                let prove = |job: &Job| self.prove(job, Shard::WHOLE);
                (find(&|job| fuzz(job, budget, &prove))?, Some("fuzz"))
            }
            Task::Prove(shard) => (find(&|job| self.prove(job, shard))?, Some("prove")),
        };
        if !matches!(job.request.task, Task::Fuzz(_)) && !judgement.is_interrupted() {
            judgement.listed = listed::tally(&job, &judgement)?;
        }
        remembered::learn(&job, &judgement, command)?;
        super::proof::chance::withhold_proof(job.entry, &mut judgement);
        judgement.notes.extend(job.challenge.assumes_truth.then_some(Note::AssumedTruth));
        Ok(judgement)
    }

    /// The default suite, and then every input of the shard.
    fn prove(&self, job: &Job, shard: Shard) -> Result<Judgement> {
        let set = prove::input_set(job, shard)?;
        match (test(job)?, set) {
            (tested, Some(set)) if tested.passed() => {
                prove::prove(&job.pinned(&tested), set, shard, tested, self.resumes)
            }
            (tested, _) => Ok(tested),
        }
    }
}

/// The default suite, and then the counterexamples that this machine knows.
fn test(job: &Job) -> Result<Judgement> {
    let tested = default_suite::test(job)?;
    remembered::retry(&job.pinned(&tested), tested)
}
