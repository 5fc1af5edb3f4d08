//! `score`: counts files without running them.

use std::path::{Path, PathBuf};

use crate::catalog::posted::{self, Posted};
use crate::catalog::{Catalog, Selection};
use crate::cli::flags::common::Format;
use crate::cli::flags::entry::EntryFlags;
use crate::cli::terminal::console;
use crate::cli::{Common, Status};
use crate::error::{Error, Result};
use crate::files;
use crate::language::Declarations;
use crate::language::Source;
use crate::link::{self, Harness};
use crate::report::{self, score::Counted};

/// Count any file, without running it
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  golfcheck score --challenge tic-tac-chec entry.c")]
pub struct Score {
    /// The files to count, or links to Try It Online or Attempt This Online
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    entry: EntryFlags,
}

impl Score {
    pub fn run(self, common: &Common) -> Result<Status> {
        common.expect_format(&[Format::Text, Format::Json])?;
        let (catalog, selection) = (common.catalog()?, self.entry.selection(common));
        let one = |file: &PathBuf| {
            count(&catalog, file, &selection).map_err(|error| (catalog.name_of(file), error))
        };
        let scores: Vec<Result<Counted, (PathBuf, Error)>> = self.files.iter().map(one).collect();
        if common.format == Format::Json {
            console::print_raw(report::json::scores(&scores))?;
        } else {
            let shown = scores
                .iter()
                .flatten()
                .map(|counted| report::score::text(counted, console::width()));
            console::print(&Vec::from_iter(shown).join("\n"))?;
        }
        let errors = scores.iter().filter_map(|score| score.as_ref().err());
        let errors = errors.inspect(|(_, error)| console::error(error)).count();
        Ok(if errors > 0 { Status::Error } else { Status::AsExpected })
    }
}

/// A file of no known language or challenge is still counted, as bytes.
fn count(catalog: &Catalog, file: &Path, selection: &Selection) -> Result<Counted> {
    let rules = match catalog.challenge_of(file, selection) {
        Some(id)
            if selection.challenge.is_some() || catalog.challenges().any(|known| known == id) =>
        {
            Some(catalog.rules(&id)?)
        }
        _ => None,
    };
    let name = catalog.name_of(file);
    let (bytes, language, declared) = match posted::address(file) {
        Some(address) => {
            let link = link::decode(address).map_err(|error| error.or_in(&name))?;
            let language = catalog.languages.of_link(&link);
            let posted =
                language.map(|it| Posted::new(it, &link.code, &link.flags, &Harness::of(&link)));
            let exact = Declarations { raw: Some(true), ..Declarations::default() };
            let own = posted.map_or(exact, |posted| posted.readings[0].clone());
            (link.code, language, selection.overrides.clone().or(own))
        }
        None => {
            let (bytes, language) = (files::read(file)?, catalog.languages.of(file).ok());
            let (row, rules) = (language.map(|it| &**it), rules.as_deref());
            (bytes, language, Declarations::load(file, &selection.overrides, row, rules)?)
        }
    };
    let source = Source::new(&bytes, language.map(|it| &**it), declared.counting());
    Ok(Counted {
        path: name,
        challenge: rules.as_ref().map(|rules| rules.id.clone()),
        language: language.map(|language| language.id.clone()),
        metric: rules.map(|rules| rules.score).unwrap_or_default(),
        source: source.map_err(|error| error.or_in(file))?,
    })
}
