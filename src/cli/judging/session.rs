//! What `test`, `fuzz` and `prove` share: judge, report, and keep counterexamples.

use std::path::{Path, PathBuf};

use clap::Args;

use super::save::save;
use crate::cli::Status;
use crate::cli::flags::common::{Common, Format};
use crate::cli::flags::entry::EntryFlags;
use crate::cli::terminal::{console, progress};
use crate::error::Result;
use crate::judge::{Outcome, Request, Tally};
use crate::report::{self, style, text::Layout};
use crate::sandbox::SandboxMode;

#[derive(Args)]
pub struct Judging {
    /// Add each counterexample to the challenge's case files
    #[arg(long)]
    pub save: bool,

    /// Run every listed case even after one has failed, and show a row for each
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    pub entry: EntryFlags,
}

impl Judging {
    pub fn tally(&self) -> Tally {
        if self.all { Tally::Rows } else { Tally::Count }
    }

    /// Judges the entries at `paths`, or all of the root's.
    pub fn run(&self, common: &Common, paths: &[PathBuf], request: Request) -> Result<Status> {
        common.expect_format(&[Format::Text, Format::Json, Format::Junit, Format::Github])?;
        let (catalog, account) = self.entry.challenge.catalog(common, paths)?;
        print_account(common, &account)?;
        let judge = common.judge_of(catalog, SandboxMode::Auto)?;
        let mut selection = self.entry.selection(common);
        // With no paths, each entry's folder is its challenge, and the flag picks among them.
        let only = selection.challenge.take_if(|_| paths.is_empty());
        let files = judge.catalog.find_entries(paths, only.as_deref())?;
        let read = |file: &Path| Some(judge.catalog.submission(file, &selection));
        let request = Request { tally: self.tally(), ..request };
        let outcomes = progress::with(request, |request| judge.outcomes(&files, read, request))?;
        let outcomes = Vec::from_iter(outcomes.into_iter().map(Outcome::unless_inconclusive));

        let repeat_flags = self.entry.words(common);
        match common.format {
            Format::Json => console::print_raw(report::json::outcomes(&outcomes, &repeat_flags)),
            Format::Junit => console::print_raw(report::junit::outcomes(&outcomes, &repeat_flags)?),
            Format::Github => {
                console::print_raw(report::github::outcomes(&outcomes, &repeat_flags))
            }
            _ => console::print(&text(&outcomes, repeat_flags)),
        }?;
        print_errors(&outcomes);
        if self.save {
            save(&judge, &outcomes)?;
        }
        Ok(outcomes.iter().map(status).max().unwrap_or(Status::AsExpected))
    }
}

/// Prints the summary of the pasted cases: as part of a text report, and on standard error for any
/// other format.
pub fn print_account(common: &Common, account: &str) -> Result<()> {
    match common.format {
        Format::Text => console::print(account),
        _ => {
            account.lines().for_each(console::remark);
            Ok(())
        }
    }
}

pub fn text(outcomes: &[Outcome], repeat_flags: Vec<String>) -> String {
    let names = outcomes.iter().map(|outcome| style::columns(&report::text::name(outcome.path())));
    let layout =
        Layout { name_width: names.max().unwrap_or(0), width: console::width(), repeat_flags };
    let several = outcomes.len() > 1;
    let lines = outcomes.iter().map(|outcome| report::text::line(outcome, &layout) + "\n");
    let details = outcomes.iter().map(|outcome| report::text::details(outcome, &layout, several));
    let summary = several.then(|| format!("\n{}\n", report::text::summary(outcomes)));
    lines.chain(details).chain(summary).collect()
}

/// Prints each error once, although a broken challenge gives all its entries the same one.
pub fn print_errors(outcomes: &[Outcome]) {
    let mut seen = Vec::new();
    for outcome in outcomes {
        if let Outcome::Broken { error, .. } = outcome
            && !seen.contains(&error)
        {
            console::error(error);
            seen.push(error);
        }
    }
}

pub fn status(outcome: &Outcome) -> Status {
    match outcome {
        Outcome::Judged(judged) if judged.is_as_expected() => Status::AsExpected,
        Outcome::Judged(_) => Status::Unexpected,
        Outcome::Broken { .. } => Status::Error,
    }
}
