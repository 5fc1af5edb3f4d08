//! Running a compiler or a syntax check, confined, and keeping what it makes.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::diagnostic::{self, Diagnostic};
use super::preparation::prepared;
use super::recipe::{BINARY, Recipe};
use crate::cache::Build;
use crate::error::{Context, Error, Result};
use crate::key::Key;
use crate::language::toolchain::libraries;
use crate::sandbox::{Ending, Launch, Limit, Process, ReadOnceFile, Role, Run, Sandbox};
use crate::stop::Stop;

/// How rustc's complaint begins when the machine has no linker that it can start.
const NO_LINKER: [&str; 2] = ["linker `cc` not found", "could not exec the linker"];

/// Why a source could not be built.
#[derive(Clone, Debug, Default)]
pub struct Rejection {
    pub diagnostics: Vec<Diagnostic>,
    /// Set when the compiler did not simply refuse, but crashed or passed a limit.
    pub ending: Option<Ending>,
}

impl Rejection {
    pub fn because(message: String) -> Self {
        Self { diagnostics: vec![Diagnostic { position: None, message }], ending: None }
    }

    /// Says in words how a compiler ended.
    pub fn describe(ending: Ending) -> String {
        match ending {
            Ending::Exceeded(Limit::Output(_)) => {
                "the compiler was stopped in a flood of messages".to_owned()
            }
            ending => format!("the compiler {ending}"),
        }
    }

    /// The first thing that is wrong, in words.
    pub fn summary(&self) -> String {
        let first = || Some(self.diagnostics.first()?.message.clone());
        self.ending.map(Self::describe).or_else(first).unwrap_or_default()
    }
}

/// The outer error is ours, and the inner one says why the entry's source was rejected.
pub type Built<T> = Result<Result<T, Rejection>>;

/// One call of a compiler.
#[derive(Default)]
pub struct Compilation<'a> {
    pub command: Vec<OsString>,
    /// Files that only the compiler sees, beside the source.
    pub files: Vec<(&'a str, &'a [u8])>,
    pub readable: Vec<PathBuf>,
}

impl Compilation<'_> {
    /// The language's own `compile` command on the whole source.
    pub fn plain(recipe: &Recipe) -> Self {
        let command = recipe.command(&recipe.language.compile, &recipe.language.source_name());
        Self { command, ..Self::default() }
    }

    /// The cached build for `key`, or else what the compiler makes.
    pub fn build(&self, recipe: &Recipe, key: Key, stop: Stop) -> Built<Build> {
        if let Some(build) = recipe.host.cache.build(key) {
            return Ok(Ok(build));
        }
        and_then(self.attempt(recipe, stop), |made| self.keep(recipe, key, made))
    }

    /// Compiles a library of our own, with no part of an entry in it.
    ///
    /// It goes without Landlock, whose first ABI denies every move between folders: rustc makes a
    /// library in one folder and moves it to another.
    pub fn build_own(&self, recipe: &Recipe, key: Key, stop: Stop) -> Built<Build> {
        let scratch = recipe.lay_out(&self.files)?;
        let folder = scratch.path();
        let mut launch = recipe.launch(Role::Compiler, &self.command, folder, Vec::new())?;
        let sandbox = Sandbox { landlock_abi: None, ..recipe.host.sandbox };
        launch.confinement = sandbox.confine(Role::Compiler, folder.into(), Vec::new())?.into();
        let accepted = acceptance(recipe, &Process::run(&launch, &[], &[], stop)?, folder);
        and_then(accepted, |()| self.keep(recipe, key, scratch))
    }

    /// Runs the compiler in a new scratch folder.
    pub fn attempt(&self, recipe: &Recipe, stop: Stop) -> Built<TempDir> {
        if let Some(word) = source_reading_word(recipe) {
            return Ok(Err(Rejection::because(format!(
                "a quine cannot use `{word}`, which can read its source"
            ))));
        }
        let (scratch, read_once_files) = self.lay_out(recipe)?;
        let mut readable = [recipe.readable(), self.readable.clone()].concat();
        let mut command = self.command.clone();
        if let Some(prepared) = prepared(recipe, stop)? {
            let folder = prepared.folder.to_string_lossy();
            for word in &mut command {
                *word = word.to_string_lossy().replace("{prepared}", &folder).into();
            }
            readable.push(prepared.folder.clone());
        }
        let launch = recipe.launch(Role::Compiler, &command, scratch.path(), readable)?;
        let run = Process::run(&Launch { read_once_files, ..launch }, &[], &[], stop)?;
        let accepted = acceptance(recipe, &run, scratch.path())?;
        Ok(accepted.and_then(|()| made_a_program(recipe, scratch.path())).map(|()| scratch))
    }

    /// Lays out the compiler's folder. A quine's source is given through files that can be read
    /// only once, and only in the form that the compiler reads, since the entry could include a
    /// copy that was left unread. A compiler that needs a real file gets one.
    fn lay_out(&self, recipe: &Recipe) -> Result<(TempDir, Vec<ReadOnceFile>)> {
        if !recipe.calling.hides_source || !recipe.language.reads_files_by.is_empty() {
            return Ok((recipe.lay_out(&self.files)?, Vec::new()));
        }
        let (name, source) = (recipe.language.source_name(), recipe.source_file());
        let whole = [(name.as_str(), &*source)];
        let files = if self.files.is_empty() { &whole[..] } else { &self.files };
        let (names, read_once_files): (Vec<_>, _) =
            files.iter().map(|(name, content)| (*name, ReadOnceFile::new(content))).unzip();
        Ok((recipe.lay_out_hidden(&names, &[])?, read_once_files))
    }

    fn keep(&self, recipe: &Recipe, key: Key, scratch: TempDir) -> Result<Build> {
        let binary = scratch.path().join(BINARY);
        if binary.symlink_metadata().is_ok_and(|binary| binary.is_file()) {
            // The linker is not allowed `chmod`.
            let executable = fs::Permissions::from_mode(0o755);
            fs::set_permissions(&binary, executable).cannot("make it executable", &binary)?;
        }
        let is_exposed = recipe.calling.hides_source && !recipe.language.reads_files_by.is_empty();
        let source = is_exposed.then(|| recipe.language.source_name());
        for name in
            BTreeSet::from_iter(self.files.iter().map(|(name, _)| *name).chain(source.as_deref()))
        {
            let path = scratch.path().join(name);
            fs::remove_file(&path).cannot("remove it", &path)?;
        }
        recipe.host.cache.keep(key, scratch)
    }
}

/// Rejects a build that made nothing to start, as happens with a flag such as `-E` or `-c`.
fn made_a_program(recipe: &Recipe, folder: &Path) -> Result<(), Rejection> {
    let runs_binary = recipe.language.run.first().is_some_and(|word| word == "{binary}");
    if !runs_binary || !recipe.has_counted_flags() || libraries::is_program(&folder.join(BINARY)) {
        return Ok(());
    }
    Err(Rejection::because("with these flags the compiler makes no program".to_owned()))
}

/// The first word of the row's `reads-files-by` that a quine's source contains.
fn source_reading_word<'a>(recipe: &Recipe<'a>) -> Option<&'a String> {
    let mut words = recipe.language.reads_files_by.iter().filter(|_| recipe.calling.hides_source);
    words.find(|word| memchr::memmem::find(recipe.source, word.as_bytes()).is_some())
}

/// Applies `next` to the result of a step, unless that step failed or rejected the source.
pub fn and_then<T, U>(built: Built<T>, next: impl FnOnce(T) -> Result<U>) -> Built<U> {
    built?.map_or_else(|rejection| Ok(Err(rejection)), |made| next(made).map(Ok))
}

/// Lays an interpreted source out and checks its syntax; returns what the check printed.
pub fn check(
    recipe: &Recipe,
    command: &[OsString],
    files: &[(&str, &[u8])],
    stop: Stop,
) -> Built<(Build, String)> {
    let checked = check_with_visible_source(recipe, command, files, stop);
    if !recipe.calling.hides_source {
        return checked;
    }
    let (cache, key) = (&recipe.host.cache, recipe.key(&("hidden", files)));
    let hide = || cache.keep(key, recipe.lay_out_hidden(&[&recipe.language.source_name()], files)?);
    and_then(checked, |(_, printed)| Ok((cache.build(key).map_or_else(hide, Ok)?, printed)))
}

/// Runs the syntax check. It may run the entry's code, so it is confined and limited as an entry
/// is. A check that passes a limit is ignored, because the cases will then show the problem.
fn check_with_visible_source(
    recipe: &Recipe,
    command: &[OsString],
    files: &[(&str, &[u8])],
    stop: Stop,
) -> Built<(Build, String)> {
    let cache = &recipe.host.cache;
    let key = recipe.key(&("checked", command, files));
    let build = match cache.build(key) {
        Some(build) => build,
        None => cache.keep(key, recipe.lay_out(files)?)?,
    };
    if let Some(printed) = cache.recall(key).or_else(|| command.is_empty().then(String::new)) {
        return Ok(Ok((build, printed)));
    }
    let launch = recipe.launch_on(&build, command, recipe.permissions())?;
    let run = Process::run(&launch, &[], &[], stop)?;
    if !matches!(run.ending, Ending::Exited(_)) {
        return Ok(Ok((build, String::new())));
    }
    Ok(acceptance(recipe, &run, &build.folder)?.map(|()| {
        let printed = String::from_utf8_lossy(&run.stdout).into_owned();
        cache.remember(key, &printed);
        (build, printed)
    }))
}

/// Reads how a compiler or a syntax check, which worked in `folder`, ended.
fn acceptance(recipe: &Recipe, run: &Run, folder: &Path) -> Built<()> {
    let language = recipe.language;
    let messages = if run.stderr.is_empty() { &run.stdout } else { &run.stderr };
    let messages = String::from_utf8_lossy(messages).replace(&format!("{}/", folder.display()), "");
    let ending = match run.ending {
        Ending::SUCCESS => return Ok(Ok(())),
        Ending::Exited(_) => None,
        Ending::Signalled(_)
            if language.out_of_memory.iter().any(|sign| messages.contains(sign)) =>
        {
            Some(Ending::Exceeded(Limit::Memory(recipe.compile_limits.memory)))
        }
        ending => Some(ending),
    };
    let diagnostics = diagnostic::parse(messages.as_bytes(), &language.source_name());
    if !diagnostics.iter().any(|diagnostic| diagnostic.position.is_some()) {
        rule_out_the_machine(recipe, &messages)?;
    }
    Ok(Err(Rejection { diagnostics, ending }))
}

/// Fails if a failure with no place in the source may be the machine's.
///
/// A full disk is detected by writing to it. Messages cannot be trusted for that: rustc hides those
/// of its linker, and a source can make a tool quote any text.
fn rule_out_the_machine(recipe: &Recipe, messages: &str) -> Result<()> {
    let opening = messages.strip_prefix("error: ").unwrap_or_default();
    match NO_LINKER.into_iter().find(|sign| opening.starts_with(sign)) {
        Some(fault) => {
            let name = &recipe.language.name;
            Err(Error::new(format!("cannot compile {name} here: {fault}")).transient())
        }
        None => recipe.host.cache.check_room(),
    }
}
