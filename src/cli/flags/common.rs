//! The flags that every command takes, and what they set up.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use serde::de::value::{Error as ValueError, StringDeserializer};
use serde_json::Value;

use crate::catalog::Catalog;
use crate::cli::terminal::{console, interrupt};
use crate::error::{Error, Result};
use crate::judge::{Judge, Request, setup};
use crate::sandbox::SandboxMode;

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// The folder with cases/ and solutions/ [default: the nearest one upward]
    #[arg(long, global = true, value_name = "DIR")]
    pub root: Option<PathBuf>,

    /// The challenge of the entries named [default: that of each one's folder]
    #[arg(long, global = true, value_name = "ID")]
    pub challenge: Option<String>,

    /// How to write the results; not every command has every format
    #[arg(long, global = true, default_value = "text")]
    pub format: Format,

    /// How many processes to run at once [default: one a core]
    #[arg(long, short, global = true, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// What the generated cases follow from
    #[arg(long, global = true, value_name = "N", default_value_t = Request::DEFAULT_SEED)]
    pub seed: u64,

    /// When to use colour; `auto` respects NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: clap::ColorChoice,

    /// Whether to confine entries and compilers [default: auto; require for audit, leaderboard and serve]
    #[arg(long, global = true, value_name = "MODE", value_parser = word::<SandboxMode>(&["auto", "require", "off"]))]
    pub sandbox: Option<SandboxMode>,

    /// Neither read nor write cached builds and verdicts
    #[arg(long, global = true)]
    no_cache: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[value(alias = "table")]
    Text,
    Json,
    Junit,
    Github,
    Markdown,
    Html,
}

/// Reads one of `words` as a file would, which keeps clap out of the types that files use.
pub fn word<T>(words: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: serde::de::DeserializeOwned + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(words)
        .try_map(|word| T::deserialize(StringDeserializer::<ValueError>::new(word)))
}

/// Spells the value of a flag as it would be typed, which is the reverse of [`word`]. A list has
/// commas between its items.
pub fn spelt(value: &Option<impl serde::Serialize>) -> Option<String> {
    fn text(value: &Value) -> String {
        match value {
            Value::String(text) => text.clone(),
            Value::Array(items) => Vec::from_iter(items.iter().map(text)).join(","),
            other => other.to_string(),
        }
    }
    serde_json::to_value(value.as_ref()?).ok().as_ref().map(text)
}

/// `--flag=value`, for each flag that has a value.
pub fn flag_words<'a>(
    values: impl IntoIterator<Item = (&'a str, Option<String>)>,
) -> impl Iterator<Item = String> {
    values.into_iter().filter_map(|(flag, value)| Some(format!("--{flag}={}", value?)))
}

impl Common {
    /// More threads than this would only use up descriptors.
    const MOST_JOBS: usize = 64;

    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(crate::parallel::cores, usize::from).min(Self::MOST_JOBS)
    }

    pub fn request(&self) -> Request<'static> {
        Request::new(self.seed, self.jobs(), interrupt::STOP)
    }

    /// Refuses a format that the command does not have.
    pub fn expect_format(&self, formats: &[Format]) -> Result<()> {
        if formats.contains(&self.format) {
            return Ok(());
        }
        let values = formats.iter().filter_map(ValueEnum::to_possible_value);
        let names: Vec<String> = values.map(|value| value.get_name().to_owned()).collect();
        Err(Error::new(format!("this command's --format can be {}", names.join(", "))))
    }

    pub fn catalog(&self) -> Result<Catalog> {
        Catalog::open(self.root.as_deref())
    }

    pub fn judge(&self) -> Result<Judge> {
        self.judge_of(self.catalog()?, SandboxMode::Auto)
    }

    /// The judge, confined as `usual` unless the command line says otherwise.
    pub fn judge_of(&self, catalog: Catalog, usual: SandboxMode) -> Result<Judge> {
        interrupt::catch();
        let (host, warnings) =
            setup::host(&catalog.root, self.sandbox.unwrap_or(usual), !self.no_cache)?;
        warnings.iter().for_each(|warning| console::warn(warning));
        let mut judge = Judge::new(catalog, host);
        judge.resumes = !self.no_cache;
        Ok(judge)
    }

    /// The common flags that another command needs in order to find the same entry and treat it
    /// alike.
    pub fn words(&self) -> Vec<String> {
        let root = self.root.as_ref().map(|root| format!("--root={}", root.display()));
        let challenge = self.challenge.as_ref().map(|challenge| format!("--challenge={challenge}"));
        let sandbox = (self.sandbox == Some(SandboxMode::Off)).then(|| "--sandbox=off".to_owned());
        [root, challenge, sandbox].into_iter().flatten().collect()
    }
}
