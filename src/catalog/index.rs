//! What a root holds: its challenges, its languages and its entries.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cases::{self, ListedCase, Place};
use super::declarations;
use super::document::Document;
use super::entry::{Entry, Selection, Submission};
use super::languages::Languages;
use super::posted::{self, Posted};
use super::role::Role;
use super::root::{self, Root, SOLUTIONS};
use super::rules::{self, FOLDERLESS, Rules};
use super::walk;
use crate::error::{Error, Result};
use crate::files;
use crate::language::Declarations;
use crate::language::Source;
use crate::memo::Memos;
use crate::text::suggest;

/// The challenges, languages and entries of a root, together with the built-in ones.
pub struct Catalog {
    pub root: Root,
    pub languages: Languages,
    challenges: Arc<BTreeSet<String>>,
    /// The ids of the only languages that a contest takes.
    contest_languages: Option<Vec<String>>,
    rules: Memos<String, Rules>,
    overrides: Overrides,
}

/// The rules and cases that the command line sets for every challenge. They win over a challenge's
/// folder.
#[derive(Clone, Default)]
pub struct Overrides {
    /// Keys of `challenge.toml`.
    pub rules: toml::Table,
    /// Cases that replace those of any folder. With these, every entry answers the folderless
    /// challenge.
    pub cases: Option<GivenCases>,
}

#[derive(Clone)]
pub enum GivenCases {
    Listed(Arc<[ListedCase]>),
    /// The `.in` files of some pairs.
    Pairs(Arc<[PathBuf]>),
    /// Inputs whose answers nothing knows. They only show what an entry takes.
    Unanswered(Arc<[ListedCase]>),
}

impl Catalog {
    pub fn open(root: Option<&Path>) -> Result<Self> {
        Self::of(Root::find(root)?)
    }

    pub fn of(root: Root) -> Result<Self> {
        let own =
            std::fs::read_dir(root.cases()).into_iter().flatten().flatten().map(|item| item.path());
        let embedded = cases::EMBEDDED.dirs().map(|folder| folder.path().to_owned());
        let folders = own.filter(|path| path.is_dir()).chain(embedded);
        let name = |folder: PathBuf| {
            Some(folder.file_name().filter(|name| !walk::is_hidden(name))?.to_str()?.to_owned())
        };
        let challenges = Arc::new(folders.filter_map(name).collect());
        Ok(Self {
            languages: Languages::load(&root.path)?,
            challenges,
            contest_languages: None,
            root,
            rules: Memos::default(),
            overrides: Overrides::default(),
        })
    }

    pub fn with(self, overrides: Overrides) -> Self {
        Self { overrides, rules: Memos::default(), ..self }
    }

    /// This catalog without some of its challenges.
    #[cfg(feature = "server")]
    pub fn without(mut self, is_left_out: impl Fn(&str) -> bool) -> Self {
        Arc::make_mut(&mut self.challenges).retain(|id| !is_left_out(id));
        self
    }

    /// This catalog with a contest's `languages` as a rule of every challenge. It has read no rules
    /// yet, and making it reads no file.
    pub fn limited_to(&self, contest_languages: Option<Vec<String>>) -> Self {
        Self {
            root: self.root.clone(),
            languages: self.languages.clone(),
            challenges: self.challenges.clone(),
            contest_languages,
            rules: Memos::default(),
            overrides: self.overrides.clone(),
        }
    }

    /// Whether anything could tell a right answer of this file's from a wrong one.
    pub fn can_judge(&self, file: &Path, selection: &Selection) -> Result<bool> {
        match self.challenge_of(file, selection) {
            Some(challenge) if challenge == FOLDERLESS && self.overrides.cases.is_none() => {
                self.rules(&challenge).map(|rules| rules.has_reference() || rules.is_quine())
            }
            challenge => Ok(challenge.is_some()),
        }
    }

    /// A catalog in which every entry is run on `inputs`, and none is judged. `keys` are those of
    /// `challenge.toml` that apply unless a flag has set them.
    pub fn unanswered(&self, inputs: &[String], mut keys: toml::Table) -> Result<Self> {
        let name: Arc<Path> = Path::new("the command line").into();
        let place = Place { file: name.clone(), name, embedded: true, line: None };
        let cases = inputs.iter().map(|input| ListedCase::new(input.clone(), None, place.clone()));
        keys.extend(self.overrides.rules.clone());
        let overrides =
            Overrides { rules: keys, cases: Some(GivenCases::Unanswered(cases.collect())) };
        Ok(Self::of(self.root.clone())?.with(overrides))
    }

    /// The rules that these keys alone would make.
    pub fn check_rules(keys: &toml::Table) -> Result<Rules> {
        Rules::parse(FOLDERLESS, &Document::new(Path::new(rules::FILE), &[])?, keys)
    }

    /// Where a challenge's files are, unless only flags describe it.
    pub fn folder(&self, challenge: &str) -> Option<PathBuf> {
        (challenge != FOLDERLESS).then(|| self.root.cases().join(challenge))
    }

    /// The name of every challenge, in order.
    pub fn challenges(&self) -> impl Iterator<Item = &str> {
        self.challenges.iter().map(String::as_str)
    }

    pub fn has_challenge(&self, id: &str) -> bool {
        self.challenges.contains(id)
    }

    pub fn rules(&self, challenge: &str) -> Result<Arc<Rules>> {
        self.rules.get(challenge.to_owned(), || self.read_rules(challenge))
    }

    fn read_rules(&self, challenge: &str) -> Result<Rules> {
        if !self.challenges.contains(challenge) && challenge != FOLDERLESS {
            let known = suggest(challenge, self.challenges());
            return Err(Error::new(format!("unknown challenge `{challenge}`; {known}")));
        }
        let document = self.document(challenge)?;
        let mut rules = Rules::parse(challenge, &document, &self.overrides.rules)?;
        rules.languages = self.languages_taken(rules.languages.as_deref(), &document)?;
        Ok(rules)
    }

    /// The keys of a challenge's file, with those of the flags.
    pub fn keys(&self, challenge: &str) -> Result<toml::Table> {
        let mut keys = self.document(challenge)?.parse()?;
        rules::merge_keys(&mut keys, &self.overrides.rules);
        Ok(keys)
    }

    fn document(&self, challenge: &str) -> Result<Document> {
        let name = Path::new(challenge).join(rules::FILE);
        let path = self.root.cases().join(&name);
        match cases::EMBEDDED.get_file(&name) {
            _ if path.symlink_metadata().is_ok() => Document::read(&path),
            Some(embedded) => Document::new(&path, embedded.contents()),
            // A folder of cases alone has the default rules.
            None => Document::new(&path, &[]),
        }
    }

    /// The ids of those of a challenge's `own` languages that the contest takes too.
    fn languages_taken(
        &self,
        own: Option<&[String]>,
        document: &Document,
    ) -> Result<Option<Vec<String>>> {
        let Some(own) = own else { return Ok(self.contest_languages.clone()) };
        let mut ids = self.languages.listed(own, document)?;
        ids.retain(|id| self.contest_languages.as_ref().is_none_or(|all| all.contains(id)));
        if ids.is_empty() {
            let cause = "none of these is among the `languages` of contest.toml";
            return Err(document.error_at_key(&["languages"], cause));
        }
        Ok(Some(ids))
    }

    pub fn cases(&self, rules: &Rules) -> Result<Vec<ListedCase>> {
        let folder = self.root.cases().join(&rules.id);
        let mut cases = match &self.overrides.cases {
            Some(GivenCases::Listed(cases)) => cases.to_vec(),
            Some(GivenCases::Unanswered(cases)) => return Ok(cases.to_vec()),
            Some(GivenCases::Pairs(inputs)) => cases::load_pairs(inputs, rules)?,
            None => cases::load(&self.root, rules)?,
        };
        // Hidden cases go last, because a failure that can be shown helps the golfer more.
        cases.sort_by_key(|case| case.hidden);
        if rules.is_quine() && cases.is_empty() {
            let name: Arc<Path> = self.root.name_of(&folder.join(rules::FILE)).into();
            let place = Place { file: name.clone(), name, embedded: true, line: None };
            cases.push(ListedCase::new(String::new(), None, place));
        }
        match cases.iter().find(|case| case.output.is_none()) {
            _ if rules.has_reference() || rules.is_quine() => Ok(cases),
            Some(case) => {
                Err(case.error("this case has no output, and the challenge has no reference"))
            }
            None if cases.is_empty() && rules.is_folderless() => Err(Error::new(
                "there is nothing to judge by; give --examples, --against or --challenge",
            )),
            None if cases.is_empty() => Err(cases::no_cases(&folder)),
            None => Ok(cases),
        }
    }

    /// The entries at or below `paths`, or with no paths those under `solutions/`: all of them, or
    /// only one challenge's.
    pub fn find_entries(&self, paths: &[PathBuf], only: Option<&str>) -> Result<Vec<PathBuf>> {
        let mut everything = [self.root.solutions()];
        if let Some(challenge) = only {
            everything[0].push(&self.rules(challenge)?.id);
        }
        let places = if paths.is_empty() { &everything[..] } else { paths };
        let mut found = Vec::new();
        for place in places {
            if place.is_dir() {
                found.extend(walk::entries(place, |path| self.languages.of(path).is_ok()));
            } else if !paths.is_empty() {
                // A shell pattern such as `*` names an entry's declarations beside the entry.
                let source = place.with_extension("");
                let declares = *place == declarations::path_for(&source) && source.is_file();
                found.push(if declares { source } else { place.clone() });
            }
        }
        let mut seen = BTreeSet::new();
        found.retain(|path| seen.insert(root::absolute(path)));
        if found.is_empty() {
            let cause = "no entries to judge; put one in solutions/CHALLENGE/, or name a file";
            return Err(Error::in_file(&places[0], cause));
        }
        Ok(found)
    }

    /// Reads an entry for the judge. Any problem with the file becomes the submission's error. A
    /// source that is too long to be judged is only counted.
    pub fn submission(&self, file: &Path, selection: &Selection) -> Submission {
        Submission {
            path: self.name_of(file),
            challenge: self.challenge_of(file, selection),
            entry: self.read_entry(file, selection, |rules| rules.limits.source()),
        }
    }

    /// The name in reports of an entry's file, or of its link.
    pub fn name_of(&self, file: &Path) -> PathBuf {
        posted::address(file).map_or_else(|| self.root.name_of(file), posted::name)
    }

    /// Reads an entry with its whole source, however long that is.
    pub fn entry(&self, file: &Path, selection: &Selection) -> Result<Entry> {
        self.read_entry(file, selection, |_| u64::MAX)
    }

    fn read_entry(
        &self,
        file: &Path,
        selection: &Selection,
        longest: fn(&Rules) -> u64,
    ) -> Result<Entry> {
        if let Some(address) = posted::address(file) {
            let name = posted::name(address);
            return self
                .linked_entry(address, &name, selection)
                .map_err(|error| error.or_in(&name));
        }
        self.refuse_links(file)?;
        // An unreadable file is reported before any other problem.
        files::open(file, files::SIZE_LIMIT)?;
        if file.extension().is_some_and(|extension| extension == "toml") {
            let cause = "no entry has these declarations; those of `a.rs` go in `a.rs.toml`";
            return Err(Error::in_file(file, cause));
        }
        let challenge = self.challenge_of(file, selection).ok_or_else(|| {
            let cause =
                "which challenge is this for? Give --examples or --challenge, or put it in solutions/CHALLENGE/";
            Error::in_file(file, cause)
        })?;
        let rules = self.rules(&challenge).map_err(|error| error.or_in(file))?;
        self.assemble(file, longest(&rules), &rules, &selection.overrides)
    }

    fn linked_entry(&self, address: &str, name: &Path, selection: &Selection) -> Result<Entry> {
        let posted = Posted::at(address, &self.languages)?;
        let challenge = self.challenge_of(Path::new(address), selection).ok_or_else(|| {
            Error::new("which challenge is this for? Give --examples or --challenge")
        })?;
        let mut entry = posted.entry(name, &*self.rules(&challenge)?, &selection.overrides)?;
        // The command that repeats a failure needs the whole address.
        entry.other_readings.iter_mut().for_each(|other| other.file = address.into());
        Ok(Entry { file: address.into(), ..entry })
    }

    /// One of a challenge's own programs, which may declare its settings as an entry does.
    pub fn helper(&self, rules: &Rules, role: Role, name: &Path) -> Result<Entry> {
        let file = self.root.cases().join(&rules.id).join(name);
        let file =
            if name.is_absolute() { self.root.path.join(self.root.name_of(name)) } else { file };
        // Only a reference from `--against`, whose path is absolute, was written as an entry for
        // the site.
        let mut rules = rules.clone();
        rules.site = rules.site.filter(|_| role == Role::Reference && name.is_absolute());
        self.assemble(&file, u64::MAX, &rules, &Declarations::default())
    }

    fn assemble(
        &self,
        file: &Path,
        longest: u64,
        rules: &Rules,
        overrides: &Declarations,
    ) -> Result<Entry> {
        let language = self.languages.of(file)?;
        let declared =
            Declarations::load(file, overrides, Some(language), Some(rules))?.under(rules);
        let source = Source::read(file, Some(language), declared.counting(), longest)?;
        let entry = Entry::new(self.root.name_of(file), rules, language, source, declared)?;
        Ok(Entry { file: file.to_owned(), ..entry })
    }

    /// The challenge that a file answers. The first of these decides: the selection, the folder
    /// below `solutions/`, a folder above the file that has a challenge's name, the file's own
    /// name, and rules from flags.
    pub fn challenge_of(&self, file: &Path, selection: &Selection) -> Option<String> {
        if self.overrides.cases.is_some() {
            return Some(FOLDERLESS.to_owned());
        }
        let placed = || {
            let name = self.root.name_of(file);
            let folder = name.parent()?.strip_prefix(SOLUTIONS).ok()?.iter().next()?;
            Some(folder.to_string_lossy().into_owned())
        };
        let named = || {
            let absolute = root::absolute(file);
            let names = absolute.parent()?.iter().rev().chain(file.file_stem());
            let mut names = names.filter_map(|name| name.to_str());
            names.find(|name| self.challenges.contains(*name)).map(str::to_owned)
        };
        let described = || (!self.overrides.rules.is_empty()).then(|| FOLDERLESS.to_owned());
        selection.challenge.clone().or_else(placed).or_else(named).or_else(described)
    }

    /// Refuses symbolic links under `solutions/`, through which a report could publish any file of
    /// the organiser's.
    fn refuse_links(&self, file: &Path) -> Result<()> {
        let name = self.root.name_of(file);
        let Ok(inside) = name.strip_prefix(SOLUTIONS) else { return Ok(()) };
        let declarations = declarations::path_for(file);
        let mut parts =
            file.ancestors().take(inside.iter().count()).chain([declarations.as_path()]);
        match parts.find(|part| part.is_symlink()) {
            Some(link) => {
                Err(Error::in_file(link, "a symlink is refused under solutions/; copy the file"))
            }
            None => Ok(()),
        }
    }
}
