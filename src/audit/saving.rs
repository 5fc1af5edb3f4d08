//! Keeps an audited thread as a challenge with its entries.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde::Serialize;
use toml::{Table, Value};

use super::finding::{Audit, Row};
use crate::catalog::{Catalog, Destination, ListedCase, Product, Rules, declarations_path};
use crate::error::{Context, Error, Result};
use crate::files;
use crate::judge::Judged;
use crate::key;
use crate::language::{Counting, Source};

/// A file's name within its folder, and its content.
type File = (PathBuf, Vec<u8>);

/// The two folders that a thread is to be saved in, of which neither exists.
pub struct Saving {
    pub cases: PathBuf,
    pub solutions: PathBuf,
}

impl Saving {
    /// Call this before the audit, so that a refusal costs nothing.
    pub fn check(catalog: &Catalog, name: &str) -> Result<Self> {
        let [cases, solutions] =
            [catalog.root.cases(), catalog.root.solutions()].map(|it| it.join(name));
        for folder in [&cases, &solutions] {
            Destination::check(catalog, folder, Product::Challenge)?;
        }
        Ok(Self { cases, solutions })
    }

    /// Writes both folders, and returns how many entries there are. An answer in a language that the
    /// table lacks is left out, since no file could say what it is.
    pub fn write(&self, catalog: &Catalog, rules: &Rules, audit: &Audit) -> Result<usize> {
        let mut entries = Vec::new();
        for row in &audit.rows {
            let files =
                row.judged().map(|judged| entry_files(row, judged, &entries)).transpose()?;
            entries.extend(files.into_iter().flatten());
        }
        let drafts = [
            stage(&self.cases, &challenge_files(catalog, rules)?)?,
            stage(&self.solutions, &entries)?,
        ];
        for (draft, folder) in drafts.iter().zip([&self.cases, &self.solutions]) {
            // This fails if anyone has put a file there meanwhile.
            fs::rename(draft, folder).cannot("make it", folder)?;
        }
        Ok(entries.len() / 2)
    }
}

/// A hidden folder beside `folder`, with all of its files.
fn stage(folder: &Path, files: &[File]) -> Result<tempfile::TempDir> {
    let parent = folder.parent().unwrap_or(folder);
    let draft = fs::create_dir_all(parent)
        .and_then(|()| {
            tempfile::Builder::new()
                .permissions(fs::Permissions::from_mode(0o777))
                .tempdir_in(parent)
        })
        .cannot("write there", parent)?;
    for (name, content) in files {
        fs::write(draft.path().join(name), content).cannot("write it", &folder.join(name))?;
    }
    Ok(draft)
}

fn challenge_files(catalog: &Catalog, rules: &Rules) -> Result<Vec<File>> {
    let (mut keys, mut written) = (catalog.keys(&rules.id)?, Vec::new());
    for (role, path) in rules.programs() {
        let file = catalog.root.cases().join(&rules.id).join(&path);
        let name = Path::new(role.key()).with_extension(path.extension().unwrap_or_default());
        let declarations = declarations_path(&file);
        if declarations.exists() {
            written.push((declarations_path(&name), files::read(&declarations)?));
        }
        keys.insert(role.key().to_owned(), name.to_string_lossy().as_ref().into());
        written.push((name, files::read(&file)?));
    }
    let cases = catalog.cases(rules)?;
    // Listed cases may lie outside the bounds of a flag, but not outside those of a file.
    if let Some(takes) =
        rules.takes.as_ref().filter(|it| cases.iter().any(|case| it.read(&case.input).is_err()))
    {
        keys.insert("takes".to_owned(), takes.unbounded().to_string().into());
    }
    written.push(("challenge.toml".into(), keys.to_string().into()));
    if !cases.is_empty() && !rules.is_quine() {
        let file = CaseFile { case: cases.iter().map(SavedCase::from).collect() };
        written.push(("examples.toml".into(), toml::to_string(&file).map_err(Error::new)?.into()));
    }
    Ok(written)
}

#[derive(Serialize)]
struct CaseFile<'a> {
    case: Vec<SavedCase<'a>>,
}

#[derive(Serialize)]
struct SavedCase<'a> {
    name: Option<&'a String>,
    args: Option<&'a Vec<String>>,
    input: &'a str,
    output: Option<&'a String>,
    outputs: Option<Vec<&'a String>>,
    hidden: Option<bool>,
}

impl<'a> From<&'a ListedCase> for SavedCase<'a> {
    fn from(case: &'a ListedCase) -> Self {
        let has_several = !case.alternatives.is_empty();
        Self {
            name: case.name.as_ref(),
            args: case.args.as_ref(),
            input: &case.input,
            output: case.output.as_ref().filter(|_| !has_several),
            outputs: has_several.then(|| case.output.iter().chain(&case.alternatives).collect()),
            hidden: case.hidden.then_some(true),
        }
    }
}

/// The source and its TOML, under a name that none of `taken` has.
fn entry_files(
    row: &Row,
    Judged { entry, judgement, metric }: &Judged,
    taken: &[File],
) -> Result<Vec<File>> {
    let Some(extension) = entry.language.extensions.first() else { return Ok(Vec::new()) };
    let stem = entry.path.file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.replace(|one: char| !one.is_alphanumeric() && one != '_', "-");
    let mut name = PathBuf::from(format!("{stem}.{extension}"));
    if taken.iter().any(|(other, _)| *other == name) {
        name = format!("{stem}-{}.{extension}", taken.len()).into();
    }
    // A convention under which it fails would keep `test` from looking for a better one.
    let settings = if judgement.passed() {
        judgement.convention.applied_to(&entry.settings)
    } else {
        entry.settings.clone()
    };
    let mut keys = Table::try_from(key::chosen(&settings)).map_err(Error::new)?;
    keys.extend(row.about.author.clone().map(|author| ("author".to_owned(), author.into())));
    // A count that holds only with a bonus or a flag would be a false claim here.
    let score = entry.source.score.value(*metric);
    let claim = row
        .about
        .count
        .filter(|it| it.metric == *metric && (it.claim == score || it.holds == Some(false)));
    keys.extend(
        claim.and_then(|it| Some(("claim".to_owned(), Value::Integer(it.claim.try_into().ok()?)))),
    );
    let bytes = &entry.source.bytes;
    let as_read = Source::new(bytes, Some(&entry.language), Counting::default());
    if !as_read.is_ok_and(|source| source.bytes == *bytes) && !entry.language.crlf {
        keys.insert("raw".to_owned(), true.into());
        keys.extend(
            entry.language.code_page.as_ref().map(|_| ("encoding".to_owned(), "utf-8".into())),
        );
    }
    let credit = row.about.link.as_ref().filter(|_| row.about.answer_id.is_some());
    let credit = credit.map(|link| format!("# From {link}\n")).unwrap_or_default();
    Ok(vec![(declarations_path(&name), format!("{credit}{keys}").into()), (name, bytes.clone())])
}
