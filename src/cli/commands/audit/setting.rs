//! Chooses the challenge that the answers are held to: a known one, or what the question shows.

use std::path::{Path, PathBuf};

use toml::Table;

use crate::catalog::{Catalog, FOLDERLESS, Freedom, Overrides, Selection, merge_keys};
use crate::cli::Common;
use crate::cli::flags::challenge::{self, ChallengeFlags};
use crate::error::{Error, Result};
use crate::import;
use crate::text::escape;
use crate::thread::{self, Address, Thread};
use crate::value::{Takes, Type};

pub struct Setting {
    pub catalog: Catalog,
    pub challenge: String,
    /// Where its cases come from.
    pub account: String,
}

impl Setting {
    pub fn of_files(
        common: &Common,
        flags: &ChallengeFlags,
        catalog: Catalog,
        paths: &[PathBuf],
    ) -> Result<Self> {
        let (stated, account) = flags.overrides(paths)?;
        let catalog = catalog.with(stated.clone());
        let selection = Selection { challenge: common.challenge.clone(), ..Selection::default() };
        let first = &catalog.find_entries(paths, None)?[0];
        let challenge = catalog.challenge_of(first, &selection).ok_or_else(|| {
            let cause = "which challenge is this for? Give --examples or --challenge";
            Error::in_file(&catalog.name_of(first), cause)
        })?;
        let usual =
            if challenge == FOLDERLESS { allowing(usual_freedoms(false)) } else { Table::new() };
        Ok(Self { catalog: catalog.with(over(usual, stated)), challenge, account })
    }

    pub fn of_thread(
        common: &Common,
        flags: &ChallengeFlags,
        catalog: Catalog,
        thread: &Thread,
    ) -> Result<Self> {
        let (mut stated, mut account) = flags.overrides(&[])?;
        let is_linked = |id: &&str| {
            let link =
                catalog.rules(id).ok().and_then(|rules| Address::parse(rules.link.as_ref()?));
            link.is_some() && link == thread.address
        };
        let linked = || catalog.challenges().find(is_linked).map(str::to_owned);
        if stated.cases.is_none() {
            if let Some(challenge) = common.challenge.clone().or_else(linked) {
                account += &format!("the challenge is `{}`\n", escape(&challenge));
                return Ok(Self { catalog: catalog.with(stated), challenge, account });
            }
            let found = question_cases(flags, &stated, thread, &mut account)?;
            stated = Overrides { cases: found.cases, ..over(found.rules, stated) };
        }
        let has_indices = thread::speaks_of_indices(&thread.question, &thread.title, &thread.tags);
        let mut keys = allowing(usual_freedoms(has_indices));
        let takes =
            stated.rules.get("takes").and_then(|takes| takes.as_str()?.parse::<Type>().ok());
        if thread.tags.iter().any(|tag| tag == "sequence") && matches!(takes, Some(Type::Int(_))) {
            keys.insert("sequence".to_owned(), true.into());
        }
        keys.insert("title".to_owned(), thread.title.as_str().into());
        keys.extend(thread.address.as_ref().map(|it| ("link".to_owned(), it.to_string().into())));
        Ok(Self {
            catalog: catalog.with(over(keys, stated)),
            challenge: FOLDERLESS.to_owned(),
            account,
        })
    }
}

/// The question's cases with their types. It needs none if the flags say how to make them.
fn question_cases(
    flags: &ChallengeFlags,
    stated: &Overrides,
    thread: &Thread,
    account: &mut String,
) -> Result<Overrides> {
    // The cases stand whatever bounds the generated inputs have.
    let reading = flags.reading();
    let reading =
        import::Options { takes: reading.takes.as_ref().map(Takes::unbounded), ..reading };
    let has = |key: &str| stated.rules.contains_key(key);
    match thread::cases(&thread.question, &reading) {
        Ok(found) => {
            let used = Vec::from_iter(found.used.iter().map(usize::to_string));
            let noun = if used.len() > 1 { "blocks" } else { "block" };
            let name = format!("the question's {noun} {} of {}", used.join(", "), found.blocks);
            *account += &challenge::account(Path::new(&name), &found.imported);
            challenge::listing(Path::new("the question"), &found.imported)
        }
        Err(_) if has("reference") && (has("takes") || has("generator")) => {
            *account += "no cases were found in the question\n";
            Ok(Overrides::default())
        }
        Err(cause) => Err(Error::new(format!(
            "the question: {cause}; give them with --examples, or give --against and --takes"
        ))),
    }
}

/// What the site's defaults allow. Where there are no indices, to be off by one is to be wrong.
pub fn usual_freedoms(has_indices: bool) -> Vec<String> {
    let usual = Freedom::ALL.into_iter().filter(|&it| has_indices || it != Freedom::IndexBase);
    usual.map(|freedom| freedom.to_string()).collect()
}

fn allowing(freedoms: Vec<String>) -> Table {
    Table::from_iter([("allow".to_owned(), freedoms.into())])
}

/// `stated`, with `keys` for what it leaves open.
fn over(mut keys: Table, stated: Overrides) -> Overrides {
    merge_keys(&mut keys, &stated.rules);
    Overrides { rules: keys, ..stated }
}
