//! `shorten`: prints a better-scoring source of a Rust entry, and may write it.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use indicatif::ProgressBar;

use crate::catalog::{Entry, Rules, declarations_path, editing};
use crate::cli::flags::common::Format;
use crate::cli::flags::entry::EntryFlags;
use crate::cli::judging::refusal::refuse;
use crate::cli::terminal::console;
use crate::cli::{Common, Status};
use crate::error::{Error, Result};
use crate::judge::{Evidence, Judged};
use crate::report::versions::score;
use crate::score::{Metric, Score};
use crate::shorten::{
    Assurance, Bets, Better, Obstacle, Origin, Shortened, Unparsed, shorten_entry,
};
use crate::text::{counted, escape_path, grouped};
use crate::verdict::Verdict;
use crate::{files, versions};

/// Print a better-scoring source of a Rust entry, checked by the judge
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golfcheck shorten solutions/hex-knight/readable.rs > solutions/hex-knight/short.rs
  golfcheck shorten solutions/hex-knight/mine.rs --write
  golfcheck shorten a.rs --examples tests.txt")]
pub struct Shorten {
    /// The entry
    file: PathBuf,

    /// Replace the file too, and keep both versions
    #[arg(long)]
    write: bool,

    /// Also make rewrites that may change the meaning, where the result cannot be proven
    #[arg(long)]
    bets: bool,
    #[command(flatten)]
    entry: EntryFlags,
}

impl Shorten {
    pub fn run(self, common: &Common) -> Result<Status> {
        common.expect_format(&[Format::Text])?;
        let judge = self.entry.judge(common, std::slice::from_ref(&self.file))?;
        let read = || judge.catalog.entry(&self.file, &self.entry.selection(common));
        let entry = read()?;
        let rules = judge.catalog.rules(&entry.challenge)?;
        let (metric, spinner) = (rules.score, ProgressBar::new_spinner());
        let show = |reached| spinner.set_message(format!("shortening: {}", score(reached, metric)));
        show(entry.source.score);
        let request = common.request();
        let shortened =
            shorten_entry(&judge, &entry, self.bets, request, &|source| show(Score::of(source)));
        spinner.finish_and_clear();

        match shortened? {
            Shortened::Refused(judgement) => {
                let judged = Judged { entry, metric, judgement: *judgement };
                return Ok(refuse(judged, self.entry.words(common), "shortened"));
            }
            Shortened::Unchanged(assurance, terms, obstacle) => {
                print_source(&entry)?;
                let score = score(entry.source.score, metric);
                console::remark(&format!(
                    "found nothing better than {score}; the source is unchanged"
                ));
                held_to(assurance)
                    .into_iter()
                    .chain(bets(terms, &[]))
                    .chain(obstacle.map(cut_short))
                    .for_each(|line| console::remark(&line));
            }
            Shortened::Better(better) => {
                print_source(&better.entry)?;
                console::remark(&summary(&entry, &better, metric));
                let claim = if self.write {
                    write(&entry, &better.entry, metric, read)?
                } else {
                    entry.claim
                };
                for note in notes(&Entry { claim, expect: entry.expect, ..better.entry }, &rules) {
                    console::remark(&format!("note: {note}"));
                }
            }
        }
        Ok(Status::AsExpected)
    }
}

fn print_source(entry: &Entry) -> Result<()> {
    console::print_raw(&entry.source.saved)?;
    if io::stdout().is_terminal() && !entry.source.saved.ends_with(b"\n") {
        console::print_raw("\n")?;
    }
    Ok(())
}

/// What was gained, and how strong the check was.
fn summary(old: &Entry, better: &Better, metric: Metric) -> String {
    let [from, to] = [old, &better.entry].map(|entry| score(entry.source.score, metric));
    let searched = better.searched.strength();
    let strength = match better.searched.evidence {
        Evidence::Proven { .. } => searched,
        Evidence::Seeded { .. } => {
            let checks = Vec::from_iter(better.checks.iter().map(|check| check.strength()));
            format!("searched with {searched}\nchecked again on {}", checks.join("; "))
        }
        _ => format!("passes the {searched} of the challenge"),
    };
    let discarded = Some(better.discarded as u64).filter(|&count| count > 0);
    let lines = [
        Some(format!("from {from} to {to}\n{strength}")),
        discarded.map(|count| format!("{} failed that check", counted(count, "better source"))),
        held_to(better.assurance),
        bets(better.terms, &better.bets),
        better.obstacle.map(cut_short),
    ];
    Vec::from_iter(lines.into_iter().flatten()).join("\n")
}

/// Lists the bets that no proof settles, or says that none was made.
fn bets(terms: Bets, made: &[String]) -> Option<String> {
    match terms {
        Bets::None => Some(
            "only rewrites that cannot change meaning were tried; `--bets` tries the others"
                .to_owned(),
        ),
        Bets::Requested if !made.is_empty() => {
            let heading =
                format!("{} may have changed its meaning:", counted(made.len() as u64, "bet"));
            Some(made.iter().fold(heading, |lines, bet| format!("{lines}\n    {bet}")))
        }
        Bets::Requested | Bets::Proven => None,
    }
}

fn held_to(assurance: Assurance) -> Option<String> {
    let Assurance::Original { inputs, left_out, origin } = assurance else {
        let text =
            "too few inputs could be made that the original answers, so only the cases were tried";
        return (assurance == Assurance::Cases).then(|| text.to_owned());
    };
    let origin = match origin {
        Origin::Challenge => "within the challenge",
        Origin::Types => "as wide as `takes` allows",
        Origin::Examples => "varied from the cases",
    };
    let left_out = match left_out as u64 {
        0 => String::new(),
        count => format!("; {} more did not fit it, crashed it or took long", grouped(count)),
    };
    let inputs = counted(inputs as u64, "generated input");
    Some(format!("held to the original on {inputs}, {origin}{left_out}"))
}

fn cut_short(obstacle: Obstacle) -> String {
    let cause = match obstacle {
        Obstacle::Layout => {
            return "note: the source needs its comments or white space, so it was not rewritten"
                .to_owned();
        }
        Obstacle::Attempts(count) => {
            return format!(
                "note: the search ends after {count} attempts; another run may find more"
            );
        }
        Obstacle::Unparsed(Unparsed::TooLong { tokens, most }) => {
            let [tokens, most] = [tokens, most].map(|count| grouped(count as u64));
            format!("is too long to rewrite ({tokens} tokens; the most is {most})")
        }
        Obstacle::Unparsed(Unparsed::TooDeep { most }) => {
            format!("is nested too deeply to rewrite (over {most} brackets)")
        }
        Obstacle::Unparsed(Unparsed::Syntax) => {
            "has syntax that the rewriter cannot read".to_owned()
        }
    };
    format!("note: the source {cause}, so only comments and white space could go")
}

/// Replaces the source, once both are safely kept, and returns the claim that then holds.
fn write(
    old: &Entry,
    new: &Entry,
    metric: Metric,
    read_again: impl Fn() -> Result<Entry>,
) -> Result<Option<u64>> {
    let (mut before, mut after) = (0, 0);
    files::update(&old.file, |on_disk| {
        if on_disk != Some(&old.source.saved) {
            let cause = "it changed during the search, so it was left alone";
            return Err(Error::in_file(&old.file, cause));
        }
        // The new source was checked under the old declarations only.
        let now = read_again()?;
        if now.settings != old.settings
            || now.source.raw != old.source.raw
            || now.claim != old.claim
        {
            let cause = "it changed during the search, so the source was left alone";
            return Err(Error::in_file(&declarations_path(&old.file), cause));
        }
        (before, after) = (versions::keep(old)?, versions::keep(new)?);
        Ok(Some(new.source.saved.clone()))
    })?;
    let file = escape_path(&old.file);
    console::remark(&format!(
        "wrote {file}; versions {before} and {after} keep the old and the new"
    ));
    let (declarations, value) = (declarations_path(&old.file), new.source.score.value(metric));
    if !editing::update_claim(&declarations, value)? {
        return Ok(old.claim);
    }
    console::remark(&format!("set `claim` to {value} in {}", escape_path(&declarations)));
    Ok(Some(value))
}

/// What still stands between the new source and a pass, or a better score.
fn notes(entry: &Entry, rules: &Rules) -> impl Iterator<Item = String> {
    let value = entry.source.score.value(rules.score);
    let claim = entry.claim.filter(|&claim| claim != value);
    let function = entry.settings.function.as_ref();
    let cap = rules.max_score.filter(|&cap| value > cap);
    let notes = [
        claim.map(|claim| format!("`claim` is {claim}, and has to be {value} for this source")),
        (entry.expect != Verdict::Pass)
            .then(|| format!("`expect` is {}, but the entry passes", entry.expect)),
        function.map(|name| {
            format!("`function` pins `fn {name}`; without that key it may get shorter")
        }),
        cap.map(|cap| {
            format!("this is still over the challenge's cap of {}", rules.score.show(cap))
        }),
    ];
    notes.into_iter().flatten()
}
