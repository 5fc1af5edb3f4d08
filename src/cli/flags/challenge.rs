//! A challenge that the command line describes, or changes: pasted cases, a reference and rules.

use std::fs::File;
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use clap::Args;

use super::common::{Common, flag_words};
use super::rules::RuleFlags;
use crate::catalog::{Catalog, GivenCases, ListedCase, Overrides, Place, Role, merge_keys, posted};
use crate::cli::terminal::console;
use crate::error::{Context, Error, Result};
use crate::import::{self, Imported};
use crate::text::{escape, escape_path};
use crate::{files, versions};

/// The value of `--against` that stands for the entry's last kept version.
const LAST: &str = "last";

/// How many of the lines that were skipped are named.
const NAMED_NOTES: usize = 8;

#[derive(Args)]
#[command(next_help_heading = "With no folders")]
pub struct ChallengeFlags {
    /// The cases as they were published, in any usual layout, or a folder of .in and .out files; `-` is standard input
    #[arg(long, value_name = "FILE")]
    examples: Option<PathBuf>,

    /// Any entry as the reference, or `last` for this one's last kept version
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,

    /// A program or a function that refuses the inputs that are not the challenge's
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,

    /// A program or a function that makes an input from a seed, in place of the types
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,

    /// A program or a function that judges an answer, where several may be right
    #[arg(long, value_name = "FILE")]
    checker: Option<PathBuf>,

    #[command(flatten)]
    rules: RuleFlags,
}

impl ChallengeFlags {
    /// The root's catalog under these flags, and an account of any cases that were read.
    pub fn catalog(&self, common: &Common, entries: &[PathBuf]) -> Result<(Catalog, String)> {
        let (overrides, account) = self.overrides(entries)?;
        Ok((common.catalog()?.with(overrides), account))
    }

    /// What these flags set, and an account of any cases that were read.
    pub fn overrides(&self, entries: &[PathBuf]) -> Result<(Overrides, String)> {
        let (mut overrides, mut account) = (Overrides::default(), String::new());
        if let Some(path) = &self.examples {
            let (name, imported) = read(path, &self.reading())?;
            (overrides, account) = (listing(name, &imported)?, self::account(name, &imported));
        }
        merge_keys(&mut overrides.rules, &self.rules.keys());
        for (role, _, path) in self.programs() {
            let path = match path {
                word if role == Role::Reference && word == LAST => {
                    last_version(entries, &mut account)?
                }
                path => path.clone(),
            };
            overrides.rules.insert(role.key().to_owned(), absolute(&path)?.into());
        }
        Ok((overrides, account))
    }

    /// How to read published cases.
    pub fn reading(&self) -> import::Options {
        let mut reading = self.rules.reading();
        // With a reference, bounds choose the inputs to make.
        if self.against.is_some() {
            reading.takes = reading.takes.map(|takes| takes.unbounded());
        }
        reading
    }

    /// The files that a watch has to look at too.
    pub fn files(&self) -> Vec<PathBuf> {
        self.examples.iter().chain(self.programs().map(|(_, _, path)| path)).cloned().collect()
    }

    pub fn words(&self) -> impl Iterator<Item = String> {
        let examples = self.examples.iter().map(|path| ("examples", path));
        let files = examples.chain(self.programs().map(|(_, flag, path)| (flag, path)));
        let shown = files.map(|(flag, path)| (flag, Some(path.display().to_string())));
        flag_words(Vec::from_iter(shown)).chain(self.rules.words())
    }

    /// The challenge's programs that flags name: the role of each, its flag and its file.
    fn programs(&self) -> impl Iterator<Item = (Role, &'static str, &PathBuf)> {
        let all = [
            (Role::Reference, "against", &self.against),
            (Role::Validator, "validator", &self.validator),
            (Role::Generator, "generator", &self.generator),
            (Role::Checker, "checker", &self.checker),
        ];
        all.into_iter().filter_map(|(role, flag, path)| Some((role, flag, path.as_ref()?)))
    }
}

/// The file of the one entry's last kept version that differs from its source.
fn last_version(entries: &[PathBuf], account: &mut String) -> Result<PathBuf> {
    let [entry] = entries else { return Err(Error::new("`--against last` takes one entry")) };
    let cause = "no other version is kept; `test --watch` and `shorten --write` keep them";
    let (now, kept) = (files::read(entry)?, versions::list(entry, None)?);
    let last = kept.into_iter().rfind(|version| version.bytes != now);
    let last = last.ok_or_else(|| Error::in_file(entry, cause))?;
    *account += &format!("against version {}\n", last.number);
    Ok(last.file)
}

/// A program's path as the value of its key, which is otherwise relative to the challenge's folder.
fn absolute(path: &Path) -> Result<String> {
    if let Some(address) = posted::address(path) {
        return Err(Error::in_file(
            &posted::name(address),
            "a link cannot be one of a challenge's programs; save its code as a file",
        ));
    }
    let absolute =
        path.metadata().and_then(|_| std::path::absolute(path)).cannot("read it", path)?;
    let text = absolute.to_str().ok_or_else(|| Error::in_file(path, "its path has to be UTF-8"))?;
    Ok(text.to_owned())
}

/// The cases in a file or a folder, or on standard input for `-`, with the name to give their source.
pub fn read<'a>(path: &'a Path, options: &import::Options) -> Result<(&'a Path, Imported)> {
    // A pipe's content is kept, because a watch reads its cases again and again and a pipe can be
    // read only once.
    static PIPED: OnceLock<Result<Vec<u8>>> = OnceLock::new();
    if path.is_dir() {
        return Ok((path, import::read_folder(path, options)?));
    }
    let open = || console::read_stream(path, File::open(path).cannot("read it", path)?);
    let (name, bytes) = if path == "-" {
        let typed = PIPED.get_or_init(|| console::read_typed("paste the block"));
        (Path::new(console::STANDARD_INPUT), typed.clone()?)
    } else if path.metadata().is_ok_and(|file| file.file_type().is_fifo()) {
        (path, PIPED.get_or_init(open).clone()?)
    } else {
        (path, files::read(path)?)
    };
    Ok((name, import::read_text(name, &files::decode(name, &bytes)?, options)?))
}

/// A summary of the cases that were read and the lines that were skipped.
pub fn account(name: &Path, imported: &Imported) -> String {
    let name = escape_path(name);
    let mut text = format!("{name}: {}\n", escape(imported.summary()));
    let mut skips = 0;
    let (named, rest): (Vec<_>, Vec<_>) = imported.notes.iter().partition(|note| {
        skips += usize::from(!note.is_assumption());
        note.is_assumption() || skips <= NAMED_NOTES
    });
    text.extend(named.iter().map(|note| format!("    {}\n", escape(note.to_string()))));
    text.extend(
        rest.last()
            .map(|last| format!("    and {} more notes, up to line {}\n", rest.len(), last.line)),
    );
    text
}

/// The challenge that some published cases make by themselves.
pub fn listing(name: &Path, imported: &Imported) -> Result<Overrides> {
    let rules = imported.challenge_toml().parse().map_err(Error::new)?;
    Ok(Overrides { rules, cases: Some(given_cases(name, imported)) })
}

fn given_cases(name: &Path, imported: &Imported) -> GivenCases {
    if !imported.pairs.is_empty() {
        return GivenCases::Pairs(imported.pairs.iter().map(|pair| pair.input.clone()).collect());
    }
    let file: Arc<Path> = name.into();
    let case = |case: &import::Case| {
        let place =
            Place { file: file.clone(), name: file.clone(), embedded: true, line: case.line };
        let mut outputs = case.outputs.chunks(1).map(|output| imported.rules.spell(output));
        let listed = ListedCase::new(imported.rules.spell(&case.input), outputs.next(), place);
        ListedCase { name: case.name.clone(), alternatives: outputs.collect(), ..listed }
    };
    GivenCases::Listed(imported.cases.iter().map(case).collect())
}
