//! The flags of `audit`, and its steps.

use std::path::PathBuf;

use super::setting::{Setting, usual_freedoms};
use crate::audit::{self, Saving, Subject};
use crate::catalog::{Catalog, Selection};
use crate::cli::commands::new::check_name;
use crate::cli::flags::challenge::ChallengeFlags;
use crate::cli::flags::common::Format;
use crate::cli::flags::thread::ThreadFlags;
use crate::cli::terminal::{console, progress};
use crate::cli::{Common, Status};
use crate::error::{Error, Result};
use crate::judge::{Judge, Request};
use crate::report::audit::{self as report, View};
use crate::sandbox::SandboxMode;
use crate::text::{counted, escape_path};
use crate::thread::{Address, Thread};

/// Judge every answer of a thread, and learn which are wrong or miscounted
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golfcheck audit https://codegolf.stackexchange.com/q/116131
  golfcheck audit thread.html --against plain.py --takes 'int(1..=99)'
  golfcheck audit a.py b.js c.rb --examples tests.txt")]
pub struct Audit {
    /// The address of a question or an answer, a page that a browser saved, or the answers as files or links
    #[arg(value_name = "THREAD", required = true)]
    sources: Vec<PathBuf>,

    /// Keep the thread as cases/NAME and solutions/NAME
    #[arg(long, value_name = "NAME")]
    save: Option<String>,

    /// Only the post with this id; may be repeated
    #[arg(long, value_name = "ID")]
    answer: Vec<u64>,

    #[command(flatten)]
    thread: ThreadFlags,

    #[command(flatten)]
    rules: ChallengeFlags,
}

impl Audit {
    pub fn run(self, common: &Common) -> Result<Status> {
        common.expect_format(&[Format::Text, Format::Json, Format::Markdown, Format::Html])?;
        let Judge { catalog, host, resumes, .. } =
            common.judge_of(common.catalog()?, SandboxMode::Require)?;
        let check =
            |name: &String| check_name(&catalog, name).and_then(|()| Saving::check(&catalog, name));
        let saving = self.save.as_ref().map(check).transpose()?;
        let thread = self.thread.read(&self.sources[0], &host.cache)?;
        let Setting { catalog, challenge, account } = match &thread {
            Some(_) if self.sources.len() > 1 => {
                return Err(Error::new("a thread is audited by itself; give nothing beside it"));
            }
            Some(thread) => Setting::of_thread(common, &self.rules, catalog, thread)?,
            None => Setting::of_files(common, &self.rules, catalog, &self.sources)?,
        };
        let mut judge = Judge::new(catalog, host);
        judge.resumes = resumes;
        let subjects = self.subjects(&judge.catalog, &challenge, thread.as_ref())?;

        let audit = progress::with(common.request(), |request| {
            audit::audit(&judge, &challenge, subjects, request)
        })?;
        let view = View {
            audit: &audit,
            title: thread.as_ref().map(|thread| &*thread.title).filter(|title| !title.is_empty()),
            link: thread
                .as_ref()
                .and_then(|thread| thread.address.as_ref())
                .map(Address::to_string),
            account: &account,
            thread: thread.as_ref().and(self.sources[0].to_str()),
            repeat_flags: self.repeat_flags(common, &judge.catalog, &challenge, thread.is_some()),
        };
        print(common.format, &view)?;
        saving.map_or(Ok(()), |saving| save(&saving, &judge.catalog, &challenge, &audit))?;
        let is_adverse = audit.rows.iter().any(|row| row.finding.is_adverse());
        Ok(if is_adverse { Status::Unexpected } else { Status::AsExpected })
    }

    fn subjects(
        &self,
        catalog: &Catalog,
        challenge: &str,
        thread: Option<&Thread>,
    ) -> Result<Vec<Subject>> {
        let posts = thread.map_or(&[][..], |thread| &thread.posts);
        if let Some(id) = self.answer.iter().find(|&&id| posts.iter().all(|post| post.id != id)) {
            return Err(Error::new(format!("--answer: the thread has no answer {id}")));
        }
        let Some(thread) = thread else {
            let selection =
                Selection { challenge: Some(challenge.to_owned()), ..Selection::default() };
            let files = catalog.find_entries(&self.sources, None)?;
            // A file that cannot be read is the user's to mend, unlike a stranger's post.
            let read = |file: &PathBuf| {
                let subject = Subject::of_file(catalog, file, &selection);
                subject.submission.entry.as_ref().map_err(Error::clone)?;
                Ok(subject)
            };
            return files.iter().map(read).collect();
        };
        let rules = catalog.rules(challenge)?;
        let posts =
            posts.iter().filter(|post| self.answer.is_empty() || self.answer.contains(&post.id));
        Ok(posts.flat_map(|post| Subject::of_post(catalog, &rules, thread, post)).collect())
    }

    /// A failure of a file is repeated by `run`, which has to be told of the freedoms.
    fn repeat_flags(
        &self,
        common: &Common,
        catalog: &Catalog,
        challenge: &str,
        is_thread: bool,
    ) -> Vec<String> {
        let mut words = Vec::from_iter(common.words().into_iter().chain(self.rules.words()));
        let has_freedoms = words.iter().any(|word| word.starts_with("--allow="));
        if is_thread {
            words.extend(self.thread.words());
            words.extend(
                (common.seed != Request::DEFAULT_SEED).then(|| format!("--seed={}", common.seed)),
            );
        } else if catalog.folder(challenge).is_none() && !has_freedoms {
            words.push(format!("--allow={}", usual_freedoms(false).join(",")));
        }
        words
    }
}

fn save(saving: &Saving, catalog: &Catalog, challenge: &str, audit: &audit::Audit) -> Result<()> {
    let entries =
        counted(saving.write(catalog, &*catalog.rules(challenge)?, audit)? as u64, "answer");
    let [cases, solutions] = [&saving.cases, &saving.solutions].map(|it| escape_path(it));
    console::remark(&format!("wrote {cases}, and {entries} in {solutions}"));
    Ok(())
}

fn print(format: Format, view: &View) -> Result<()> {
    match format {
        Format::Json => {
            view.account.lines().for_each(console::remark);
            console::print_raw(report::json(view))
        }
        Format::Markdown => console::print_raw(report::markdown(view)),
        Format::Html => console::print_raw(report::html(view)?),
        _ => console::print(&report::text(view, console::width())),
    }
}
