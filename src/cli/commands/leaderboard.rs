//! `leaderboard`: judges every entry under `solutions/`, and writes the board.

use std::path::{Path, PathBuf};

use clap::parser::ValueSource;

use crate::catalog::{Contest, Destination, Phase};
use crate::cli::flags::common::Format;
use crate::cli::terminal::{console, progress};
use crate::cli::{Common, Status};
use crate::error::Result;
use crate::leaderboard::{self, BoardOptions};
use crate::report::{leaderboard as report, style};
use crate::sandbox::SandboxMode;
#[cfg(feature = "server")]
use crate::server::organiser::follow_live_contest;
use crate::text::escape_path;

/// Judge every entry under solutions/, and rank those that pass
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golfcheck leaderboard
  golfcheck leaderboard --hide-source --output site/index.html
  golfcheck leaderboard --language rust --require-proof --format markdown")]
pub struct Leaderboard {
    /// Write the board to a file; .html, .md and .json choose the format unless --format does
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The name of the contest, to head the board [default: that of contest.toml]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Make it a contest in one language
    #[arg(long, value_name = "ID")]
    language: Option<String>,

    /// On a finite challenge, rank only the entries that are proven
    #[arg(long)]
    require_proof: bool,

    /// Leave out the sources and all that gives them away [default: until contest.toml's `ends`]
    #[arg(long)]
    hide_source: bool,

    /// Show the sources although the contest has yet to end
    #[arg(long, conflicts_with = "hide_source")]
    show_source: bool,

    #[command(flatten)]
    format: FormatFlag,
}

impl Leaderboard {
    pub fn run(self, common: &Common) -> Result<Status> {
        common.expect_format(&[Format::Text, Format::Markdown, Format::Json, Format::Html])?;
        let catalog = common.catalog()?;
        let mut contest = Contest::load(&catalog)?;
        let catalog = catalog.limited_to(contest.languages.clone());
        let judge = common.judge_of(catalog, SandboxMode::Require)?;
        let named = self.language.as_ref().map(|name| judge.catalog.languages.named(name).cloned());
        let language = named.transpose()?;
        let check = |file| Destination::check(&judge.catalog, file, report::BOARD);
        let destination = self.output.as_deref().map(check).transpose()?;
        let live_seed = follow_live_contest(&judge.catalog.root, &mut contest)?;
        let phase = contest.phase();
        let is_running = (contest.ends.is_some() || live_seed.is_some()) && phase != Phase::Over;
        let is_secret = is_running && !self.show_source;
        let all = judge.catalog.languages.all().iter();
        let runnable = all.filter(|one| !one.is_only_scored() && contest.takes_language(&one.id));
        let options = BoardOptions {
            title: self.title.or(contest.title.clone()),
            about: contest.about.clone(),
            starts: contest.starts.filter(|_| phase == Phase::Before),
            seed: Some(common.seed).filter(|&seed| !is_secret || live_seed != Some(seed)),
            offered: language.clone().map_or_else(|| runnable.cloned().collect(), |one| vec![one]),
            challenge: common.challenge.clone(),
            language,
            require_proof: self.require_proof,
            hide_source: self.hide_source || is_secret,
        };
        let board = progress::with(common.request(), |request| {
            leaderboard::judge_all(&judge, &contest, options, request)
        })?;

        let implied = self.output.as_deref().filter(|_| !self.format.given).and_then(format_of);
        let drawn = match (implied.unwrap_or(common.format), &self.output) {
            (Format::Markdown, _) => report::markdown(&board),
            (Format::Json, _) => report::json(&board),
            (Format::Html, _) => report::html(&board)?,
            (_, Some(_)) => style::unstyled(&report::text(&board, report::FILE_WIDTH)),
            (_, None) => report::text(&board, console::width()),
        };
        match destination.zip(self.output.as_deref()) {
            Some((destination, file)) => {
                destination.write(drawn)?;
                console::remark(&format!("wrote {}: {}", escape_path(file), report::tally(&board)));
            }
            None if common.format == Format::Text => console::print(&drawn)?,
            None => console::print_raw(drawn)?,
        }
        Ok(Status::AsExpected)
    }
}

/// A build without the server cannot ask a live contest whether it is over, so it never takes it
/// to be.
#[cfg(not(feature = "server"))]
fn follow_live_contest(root: &crate::catalog::Root, contest: &mut Contest) -> Result<Option<u64>> {
    if root.contest_folder().exists() {
        contest.ends = Some(chrono::DateTime::<chrono::Utc>::MAX_UTC);
    }
    Ok(None)
}

fn format_of(file: &Path) -> Option<Format> {
    match file.extension()?.to_ascii_lowercase().to_str()? {
        "html" | "htm" => Some(Format::Html),
        "md" | "markdown" => Some(Format::Markdown),
        "json" => Some(Format::Json),
        _ => None,
    }
}

/// Whether the common `--format` was typed, which its value does not tell.
struct FormatFlag {
    given: bool,
}

impl clap::FromArgMatches for FormatFlag {
    fn from_arg_matches(matches: &clap::ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self { given: matches.value_source("format") == Some(ValueSource::CommandLine) })
    }

    fn update_from_arg_matches(&mut self, matches: &clap::ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}

impl clap::Args for FormatFlag {
    fn augment_args(command: clap::Command) -> clap::Command {
        command
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        command
    }
}
