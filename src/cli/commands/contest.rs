//! `contest`: the organiser's commands on a live contest's database.

use std::path::PathBuf;

use clap::Subcommand;

use super::serve;
use crate::catalog::{self, Root};
use crate::cli::flags::common::Format;
use crate::cli::terminal::console;
use crate::cli::{Common, Status};
use crate::error::Result;
use crate::judge::Judge;
use crate::report::style::table;
use crate::sandbox::SandboxMode;
use crate::server::organiser::{self, Ruling};
use crate::server::{self, State, problems};
use crate::text::{counted, escape_path, escape_prose, grouped};

/// Look after the root's live contest, whether or not its server is running
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golfcheck contest reset-password NAME
  golfcheck contest disqualify --entry 17 --reason 'It prints the examples.'
  golfcheck contest end
  golfcheck contest export")]
pub struct Contest {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// List the submissions with their numbers and verdicts
    List {
        /// Only this author's
        #[arg(long, value_name = "NAME")]
        author: Option<String>,
    },
    /// Print a submission's source
    Source { number: i64 },
    /// Print a new password for an author, and log them out everywhere
    ResetPassword { name: String },
    /// Take an entry, or all of an author's, off the board
    Disqualify {
        #[command(flatten)]
        whom: Whom,
        /// Why, in words for the author
        #[arg(long, value_name = "TEXT", conflicts_with = "undo")]
        reason: Option<String>,
        /// Put back what was disqualified
        #[arg(long)]
        undo: bool,
    },
    /// End the contest now, and make every source public
    End,
    /// Take submissions again after the end, although the sources have been public
    Reopen,
    /// Give a challenge's submissions to its renamed folder
    Rename { old: String, new: String },
    /// Judge all entries again by the files as they are now, even after the end
    Rejudge,
    /// Copy the database as it is at this moment
    Backup { file: PathBuf },
    /// Write the ranked entries to solutions/
    Export,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Whom {
    /// A submission's number, as the board shows it
    #[arg(long, value_name = "NUMBER")]
    entry: Option<i64>,
    /// An author, who can then submit no more
    #[arg(long, value_name = "NAME")]
    author: Option<String>,
}

impl Contest {
    pub fn run(self, common: &Common) -> Result<Status> {
        common.expect_format(&[Format::Text])?;
        let root = &Root::find(common.root.as_deref())?;
        let done = self.action.run(common, root);
        // An action that fails for want of a readable database has said so itself.
        let error = done.as_ref().err().map(ToString::to_string);
        for problem in problems::of_root(root).unwrap_or_default() {
            if error.as_ref() != Some(&problem) {
                console::warn(&problem);
            }
        }
        done.map(|()| Status::AsExpected)
    }
}

impl Action {
    fn run(self, common: &Common, root: &Root) -> Result<()> {
        match self {
            Self::List { author } => list(root, author.as_deref(), common.challenge.as_deref())?,
            Self::Source { number } => console::print_raw(organiser::source(root, number)?)?,
            Self::ResetPassword { name } => {
                console::print(&(organiser::reset_password(root, &name)? + "\n"))?;
            }
            Self::Disqualify { whom, reason, undo } => {
                disqualify(
                    root,
                    whom,
                    Ruling { is_disqualified: !undo, reason: reason.as_deref() },
                )?;
            }
            Self::End => console::remark(match organiser::end(root)? {
                true => "the contest is over, and every source is public",
                false => "the contest was over already",
            }),
            Self::Reopen => {
                organiser::reopen(&organiser::catalog(common.catalog()?)?)?;
                console::remark("the contest takes submissions again");
            }
            Self::Rename { old, new } => {
                let catalog = organiser::catalog(common.catalog()?)?;
                let count = organiser::rename(&catalog, &old, &new)?;
                let moved = counted(count as u64, "submission");
                console::remark(&escape_prose(&format!("moved {moved} from `{old}` to `{new}`")));
            }
            Self::Rejudge => rejudge(common, root)?,
            Self::Backup { file } => {
                organiser::back_up(&common.catalog()?, &file)?;
                console::remark(&format!("wrote {}", escape_path(&file)));
            }
            Self::Export => export(common)?,
        }
        Ok(())
    }
}

fn list(root: &Root, author: Option<&str>, challenge: Option<&str>) -> Result<()> {
    let heads = ["No.", "Author", "Challenge", "Language", "Score", "Verdict"].map(str::to_owned);
    let rows = organiser::list(root, author, challenge)?.into_iter().map(|one| {
        let counted = one.stored_verdict.as_ref().filter(|stored| stored.judgement.is_ok());
        let score = counted.map(|stored| grouped(stored.score.0)).unwrap_or_default();
        let (id, verdict) = (one.id.to_string(), one.verdict_in_words());
        [id, one.author_name, one.content.challenge, one.content.language, score, verdict]
            .map(|cell| escape_prose(&cell))
    });
    console::print(&table([heads].into_iter().chain(rows)))
}

fn disqualify(root: &Root, whom: Whom, ruling: Ruling) -> Result<()> {
    let all = match (whom.entry, whom.author.unwrap_or_default()) {
        (Some(id), _) => {
            let copies = organiser::disqualify_entry(root, id, ruling)?;
            copies.iter().map(|id| format!("submission {id}")).collect()
        }
        (None, name) => {
            organiser::disqualify_author(root, &name, ruling)?;
            vec![escape_prose(&name)]
        }
    };
    let negation = if ruling.is_disqualified { "" } else { "no longer " };
    all.iter().for_each(|who| console::remark(&format!("{who} is {negation}disqualified")));
    Ok(())
}

/// A judge that reads the challenges as the server does.
fn judge(common: &Common) -> Result<Judge> {
    let catalog = organiser::catalog(common.catalog()?)?;
    let languages = catalog::Contest::load(&catalog)?.languages;
    common.judge_of(catalog.limited_to(languages), SandboxMode::Auto)
}

fn rejudge(common: &Common, root: &Root) -> Result<()> {
    let judge = judge(common)?;
    let is_served = State::is_running_in(root)?;
    if is_served {
        organiser::check_postponed(root)?;
    }
    let count = organiser::rejudge(&judge, common.challenge.as_deref())?;
    let all = counted(count as u64, "submission");
    if is_served {
        console::remark(&format!("the server is judging {all} again"));
        return Ok(());
    }
    serve::require_sandbox(common)?;
    server::settle(&serve::open(common, judge, false)?)?;
    organiser::check_postponed(root)?;
    console::remark(&format!("judged {all} again"));
    Ok(())
}

fn export(common: &Common) -> Result<()> {
    let exported = server::export(&judge(common)?)?;
    let entries =
        |count| if count == 1 { "1 entry".to_owned() } else { format!("{count} entries") };
    let removed = match exported.removed {
        0 => String::new(),
        count => format!(", and removed {count} of an earlier export"),
    };
    console::remark(&format!("wrote {} to solutions/{removed}", entries(exported.written)));
    console::remark(&format!(
        "`golfcheck leaderboard --seed {}` tries the contest's own cases",
        exported.seed
    ));
    if !exported.is_over {
        console::warn("the contest is not over, so keep solutions/ and the seed to yourself");
    }
    exported.warnings.iter().for_each(|warning| console::warn(warning));
    if exported.others > 0 {
        let others = entries(exported.others);
        console::warn(&format!(
            "solutions/ also has {others} from elsewhere, which a board will rank too"
        ));
    }
    if exported.unjudged > 0 {
        let waiting = counted(exported.unjudged as u64, "submission");
        console::warn(&format!("left out for want of a verdict: {waiting}"));
    }
    if exported.outdated > 0 {
        let outdated = counted(exported.outdated as u64, "submission");
        console::warn(&format!(
            "the ranks may change, as the server has yet to judge {outdated} again; \
             let it run, and then export again"
        ));
    }
    Ok(())
}
