//! `serve`: hosts the root's challenges as a live contest.

use std::net::TcpListener;

use crate::cli::flags::common::Format;
use crate::cli::terminal::{console, interrupt};
use crate::cli::{Common, Status};
use crate::error::{Error, Result};
use crate::judge::{Judge, Request};
use crate::sandbox::{Sandbox, SandboxMode};
use crate::server::{self, Options, State};

/// Host the root's challenges as a live contest
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golfcheck serve
  golfcheck serve --listen 0.0.0.0:8080")]
pub struct Serve {
    /// The address and the port; port 0 takes any that is free
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080")]
    listen: String,

    /// Take each visitor's address from the X-Forwarded-For that your proxy sets
    #[arg(long)]
    behind_proxy: bool,
}

impl Serve {
    pub fn run(self, common: &Common) -> Result<Status> {
        common.expect_format(&[Format::Text])?;
        if common.seed != Request::DEFAULT_SEED || common.challenge.is_some() {
            return Err(Error::new(
                "a server takes neither --seed nor --challenge: it draws a secret seed, \
                 and `challenges` in contest.toml chooses what it serves",
            ));
        }
        require_sandbox(common)?;
        let listener = TcpListener::bind(&self.listen).and_then(|one| Ok((one.local_addr()?, one)));
        let (address, listener) = listener
            .map_err(|cause| Error::new(format!("cannot listen on {}: {cause}", self.listen)))?;
        let state = open(
            common,
            common.judge_of(common.catalog()?, SandboxMode::Require)?,
            self.behind_proxy,
        )?;
        console::print(&format!("http://{address}\n"))?;
        server::serve(&state.into(), listener)?;
        Ok(Status::AsExpected)
    }
}

pub(super) fn require_sandbox(common: &Common) -> Result<()> {
    let mode = common.sandbox.filter(|&mode| mode == SandboxMode::Off).unwrap_or_default();
    if let Some(gap) = Sandbox::new(mode)?.gap() {
        let gap = if mode == SandboxMode::Off { "--sandbox is off" } else { gap };
        return Err(Error::new(format!("a server needs the complete sandbox, but {gap}")));
    }
    Ok(())
}

pub(super) fn open(common: &Common, judge: Judge, is_behind_proxy: bool) -> Result<State> {
    let options = Options {
        jobs: common.jobs(),
        is_behind_proxy,
        stop: interrupt::STOP,
        warn: console::warn,
    };
    State::open(judge.catalog.root, judge.host, options)
}
