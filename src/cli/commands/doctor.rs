//! `doctor`: reports the toolchains and the confinement that this machine has.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::audit;
use crate::catalog::Languages;
use crate::cli::flags::common::Format;
use crate::cli::flags::thread::ThreadFlags;
use crate::cli::terminal::console;
use crate::cli::terminal::interrupt::STOP;
use crate::cli::{Common, Status};
use crate::error::{Error, Result};
use crate::judge::setup;
use crate::language::{Host, Language, ProbedToolchain, Unavailable};
use crate::parallel;
use crate::report::style::table;
use crate::stop::Stop;
use crate::text::{counted, escape, escape_path, grouped, suggest};
use crate::thread::{self, Thread};

/// Report the toolchains and the confinement found here
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golfcheck doctor --sandbox require
  golfcheck doctor ruby bash
  golfcheck doctor https://codegolf.stackexchange.com/q/116131")]
pub struct Doctor {
    /// The languages to try, by default all; or a thread, as `audit` takes it, to try those that it needs
    #[arg(value_name = "LANGUAGE")]
    languages: Vec<String>,

    #[command(flatten)]
    thread: ThreadFlags,
}

impl Doctor {
    pub fn run(self, common: &Common) -> Result<Status> {
        common.expect_format(&[Format::Text])?;
        let judge = common.judge()?;
        let host = &judge.host;
        let rows = &judge.catalog.languages;
        if let [argument] = &self.languages[..]
            && let Some(thread) = self.thread.read(argument.as_ref(), &host.cache)?
        {
            console::print(&needs(&thread, rows, host, common.jobs())?)?;
            return Ok(Status::AsExpected);
        }
        let of_sites = rows.with_tools_of_sites().map(Arc::new);
        let all = Vec::from_iter(rows.all().iter().cloned().chain(of_sites));
        let languages = self.chosen(&all)?;
        let toolchains =
            parallel::try_map(languages.len() as u64, common.jobs(), STOP, |index, stop| {
                toolchain(host, languages[index as usize], stop)
            })?;

        let sandbox = host.sandbox;
        let absent = || "not in force".to_owned();
        let verdict = sandbox.gap().map_or_else(
            || "complete".to_owned(),
            |_| "incomplete: not for a stranger's entry".to_owned(),
        );
        let protection = [
            [
                "Landlock".to_owned(),
                sandbox.landlock_abi.map_or_else(absent, |abi| format!("in force, ABI {abi}")),
            ],
            ["seccomp".to_owned(), if sandbox.seccomp { "in force".to_owned() } else { absent() }],
            ["limits".to_owned(), "in force: CPU, clock, memory and output".to_owned()],
            ["sandbox".to_owned(), verdict],
        ];
        let folders = [
            ["cache".to_owned(), escape_path(host.cache.root())],
            ["proofs".to_owned(), escape_path(&setup::data_folder())],
        ];
        let blank = || [[String::new(), String::new()]];
        console::print(&table(
            toolchains.into_iter().chain(blank()).chain(protection).chain(blank()).chain(folders),
        ))?;
        Ok(Status::AsExpected)
    }

    fn chosen<'a>(&self, all: &'a [Arc<Language>]) -> Result<Vec<&'a Arc<Language>>> {
        let find = |name: &String| {
            let is_named = |it: &&Arc<Language>| {
                [&it.id, &it.name].iter().any(|it| it.eq_ignore_ascii_case(name))
            };
            all.iter().find(is_named).ok_or_else(|| {
                let known = BTreeSet::from_iter(all.iter().map(|language| language.id.as_str()));
                Error::new(format!("there is no language `{name}`; {}", suggest(name, known)))
            })
        };
        if self.languages.is_empty() {
            Ok(all.iter().collect())
        } else {
            self.languages.iter().map(find).collect()
        }
    }
}

/// The languages of a thread's answers, with those that cannot be run here first.
fn needs(thread: &Thread, languages: &Languages, host: &Host, jobs: usize) -> Result<String> {
    let mut counts = BTreeMap::<&str, (Option<&Arc<Language>>, u64)>::new();
    let answers = Vec::from_iter(thread.posts.iter().flat_map(|post| thread::answers(&post.body)));
    for answer in answers.iter().filter(|answer| answer.code.is_ok()) {
        let row = audit::language_of(languages, answer).first().copied();
        let name = row.map_or(&answer.heading.language, |row| &row.name);
        counts.entry(name).or_insert((row, 0)).1 += 1;
    }
    let counts = Vec::from_iter(counts);
    let mut rows = parallel::try_map(counts.len() as u64, jobs, STOP, |index, stop| {
        let (name, (row, count)) = counts[index as usize];
        let runs =
            row.is_some_and(|row| matches!(ProbedToolchain::find(host, row, stop), Ok(Ok(_))));
        let [_, state] = match row {
            Some(row) => toolchain(host, row, stop)?,
            None => {
                [String::new(), "not built in; a row in a `languages.toml` can add it".to_owned()]
            }
        };
        Ok((runs, count, [escape(name), counted(count, "answer"), state]))
    })?;
    rows.sort_by_key(|(runs, count, _)| (*runs, Reverse(*count)));
    let runnable = rows.iter().filter(|(runs, ..)| *runs).map(|(_, count, _)| count).sum();
    let all = counted(answers.len() as u64, "answer");
    let rows = table(rows.into_iter().map(|(.., cells)| cells));
    Ok(format!("{rows}\n{} of {all} can be run here\n", grouped(runnable)))
}

fn toolchain(host: &Host, language: &Language, stop: Stop) -> Result<[String; 2]> {
    let state = match ProbedToolchain::find(host, language, stop) {
        Ok(Ok(probed)) => {
            let found = format!("{}, at {}", probed.toolchain.version, probed.toolchain.program);
            match probed.quiet() {
                Err(Unavailable::Noisy { complaint, .. }) => {
                    format!("{found}; it writes to standard error by itself ({complaint})")
                }
                _ => found,
            }
        }
        Ok(Err(Unavailable::OnlyScored { .. })) => "scored, but not run".to_owned(),
        Ok(Err(cause)) => cause.to_string(),
        Err(error) if error.is_stop() => return Err(error),
        Err(error) => error.to_string(),
    };
    Ok([escape(&language.name), escape(state)])
}
