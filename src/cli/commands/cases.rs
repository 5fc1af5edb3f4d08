//! `cases`: holds the case files against the reference, and rewrites their outputs on request.

use crate::catalog::ListedCase;
use crate::catalog::editing::{self, NewOutput};
use crate::challenge::{CaseReview, Challenge, Faults};
use crate::cli::flags::common::Format;
use crate::cli::terminal::{console, interrupt};
use crate::cli::{Common, Status};
use crate::error::Result;
use crate::exact;
use crate::judge::Judge;

use crate::report;
use crate::text::{counted, escape};

const CHANGED_MEANWHILE: &str =
    "this case was edited while the reference ran, so it was left alone; bless it again";

const HAS_SEVERAL: &str =
    "none of these `outputs` is the reference's, and `--bless` would lose them; mend them yourself";

/// Hold the case files against the reference
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golfcheck cases
  golfcheck cases descriptive --bless")]
pub struct Cases {
    /// The challenge [default: all]
    #[arg(value_name = "CHALLENGE")]
    name: Option<String>,

    /// Write the reference's answer where a case has another output, or none
    #[arg(long)]
    bless: bool,

    /// Drop the counterexamples that `run`, `fuzz` and `prove` have met on this machine, and
    /// those of the root's live contest
    #[arg(long, conflicts_with = "bless")]
    forget: bool,
}

impl Cases {
    pub fn run(self, common: &Common) -> Result<Status> {
        common.expect_format(&[Format::Text])?;
        let judge = common.judge()?;
        let chosen = self.name.as_deref().or(common.challenge.as_deref());
        let mut worst = Status::AsExpected;
        for id in chosen.map_or_else(|| judge.catalog.challenges().collect(), |id| vec![id]) {
            let checked = judge.challenge(id).and_then(|challenge| match self.forget {
                true => forget(&judge, &challenge),
                false => self.check(&challenge, common),
            });
            interrupt::STOP.check()?;
            worst = worst.max(checked.inspect_err(console::error).unwrap_or(Status::Error));
        }
        Ok(worst)
    }

    fn check(&self, challenge: &Challenge, common: &Common) -> Result<Status> {
        let reviews = CaseReview::of_all(challenge, Faults::All, common.jobs(), interrupt::STOP)?;
        let (mut reviewed, mut errors) = (Vec::new(), Vec::new());
        for (case, review) in challenge.cases.iter().zip(&reviews) {
            match review {
                Ok(review) if !review.disagrees && (case.output.is_some() || !self.bless) => {}
                Ok(review) => reviewed.push((case, review)),
                Err(error) => errors.push(error.clone()),
            }
        }
        let changes = if self.bless { new_outputs(challenge, &reviewed) } else { Vec::new() };
        let missed = editing::set_outputs(&changes, &challenge.rules)?;
        errors.extend(missed.iter().map(|case| {
            case.error(if case.alternatives.is_empty() { CHANGED_MEANWHILE } else { HAS_SEVERAL })
        }));
        let standing = |(case, review): &(&ListedCase, &CaseReview)| {
            review.disagrees && (!self.bless || case.place.embedded)
        };
        let disagreements: Vec<_> = reviewed.into_iter().filter(standing).collect();
        console::print(&report::cases::text(
            challenge,
            &disagreements,
            errors.len(),
            changes.len() - missed.len(),
            &common.words(),
            console::width(),
        ))?;
        errors.dedup();
        errors.iter().for_each(console::error);
        Ok(match (errors.len(), disagreements.len()) {
            (1.., _) => Status::Error,
            (0, 1..) => Status::Unexpected,
            (0, 0) => Status::AsExpected,
        })
    }
}

fn forget(judge: &Judge, challenge: &Challenge) -> Result<Status> {
    let (id, count) = (&challenge.rules.id, judge.forget(challenge)? as u64);
    console::print(&format!("{}: forgot {}\n", escape(id), counted(count, "counterexample")))?;
    #[cfg(feature = "server")]
    if let count @ 1.. = crate::server::organiser::forget(&judge.catalog.root, id)? {
        console::print(&format!("{}: forgot the live contest's {count}\n", escape(id)))?;
    }
    Ok(Status::AsExpected)
}

fn new_outputs<'a>(
    challenge: &Challenge,
    reviewed: &[(&'a ListedCase, &CaseReview)],
) -> Vec<NewOutput<'a>> {
    let new_output = |&(case, review): &(&'a ListedCase, &CaseReview)| {
        let answer = review.answer.as_deref().filter(|_| !case.place.embedded)?;
        if exact::is_exact(answer) {
            return Some((case, answer.to_owned()));
        }
        let is_own_file =
            case.place.line.is_none() && !challenge.contract.matcher.comparison.is_exact();
        Some((case, challenge.tidy(answer).to_owned() + if is_own_file { "\n" } else { "" }))
    };
    reviewed.iter().filter_map(new_output).collect()
}
