//! `test`: judges entries on the default suite, once or on every save.

use std::path::PathBuf;

use crate::cli::judging::session::Judging;
use crate::cli::judging::watch;
use crate::cli::{Common, Status};
use crate::error::Result;

/// Judge entries on the listed and the generated cases
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golfcheck test
  golfcheck test a.py --examples tests.txt
  golfcheck test --watch solutions/hex-knight/mine.rs
  golfcheck test --challenge hex-knight --signature 'fn(u8, u8) -> _' entry.rs")]
pub struct Test {
    /// Entries, folders of them, or links to Try It Online or Attempt This Online [default: all under solutions/]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Judge again on every save, and keep each version that improves the score
    #[arg(long, conflicts_with = "save")]
    watch: bool,

    #[command(flatten)]
    judging: Judging,
}

impl Test {
    pub fn run(self, common: &Common) -> Result<Status> {
        if self.watch {
            return watch::run(common, &self.paths, &self.judging);
        }
        self.judging.run(common, &self.paths, common.request())
    }
}
