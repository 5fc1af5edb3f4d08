//! `fuzz`: tries an entry on random inputs.

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use crate::cli::judging::session::Judging;
use crate::cli::{Common, Status};
use crate::error::Result;
use crate::judge::{Budget, Request, Task};

/// Try an entry on random inputs: by default a million, or ten seconds of them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golfcheck fuzz solutions/descriptive/closure.rs --seconds 60 --seed 7 --save
  golfcheck fuzz a.rs --against plain.py --takes 'list(int(-9..=9), 0..=8)'")]
pub struct Fuzz {
    /// The entry
    file: PathBuf,

    /// Stop after this many cases
    #[arg(long, value_name = "N")]
    cases: Option<NonZeroU64>,

    /// Stop after this long
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,

    #[command(flatten)]
    judging: Judging,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}

impl Fuzz {
    pub fn run(self, common: &Common) -> Result<Status> {
        let budget = match (self.cases.map(u64::from), self.seconds) {
            (None, None) => Budget::DEFAULT,
            (cases, time) => Budget { cases, time, ..Budget::DEFAULT },
        };
        self.judging.run(
            common,
            &[self.file],
            Request { task: Task::Fuzz(budget), ..common.request() },
        )
    }
}
