//! A compiler or an interpreter, and the files that it needs.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::libraries::{self, Libraries, SEARCH_PATH};
use crate::key::Key;
use crate::language::table::row::Language;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Toolchain {
    pub program: String,
    /// The first line that it prints when asked for its version.
    pub version: String,
    libraries: Libraries,
    stamp: String,
    /// The program that runs this one, if it is a script.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    runner: Option<Box<Self>>,
    /// The file that the program runs, as Java does a jar.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    interpreter: Option<String>,
}

impl Toolchain {
    pub fn new(language: &Language, program: String, version: String) -> Self {
        let runner = libraries::shebang(Path::new(&program));
        let runner = runner.map(|runner| Self::alone(language, runner, String::new()).into());
        Self { runner, ..Self::alone(language, program, version) }
    }

    fn alone(language: &Language, program: String, version: String) -> Self {
        let real = real(&program);
        let libraries = Libraries::of(&real, &modules(language, prefix(&real)));
        Self {
            stamp: stamp(&program, &libraries),
            program,
            version,
            libraries,
            runner: None,
            interpreter: None,
        }
    }

    /// Adds the file that the tool runs. Such a file reports no version, so its digest stands for
    /// one.
    pub fn with_interpreter(self, language: &Language, file: &Path) -> io::Result<Self> {
        let digest = Key::of_reader(File::open(file)?)?.to_string();
        let name = file.file_name().unwrap_or_default().display();
        let host = if language.version.is_empty() { &self.program } else { &self.version };
        let version = format!("{name} ({}) on {host}", &digest[..12]);
        Ok(Self { version, interpreter: Some(file.to_string_lossy().into_owned()), ..self })
    }

    /// Fills in the placeholders that stand for its files.
    pub fn fill(&self, text: &str) -> String {
        let text = text.replace("{tool}", &self.program);
        let text = text.replace("{interpreter}", self.interpreter.as_deref().unwrap_or_default());
        if !text.contains("{prefix}") && !text.contains("{folder}") {
            return text;
        }
        let real = real(&self.program);
        let text = text.replace("{folder}", &real.parent().unwrap_or(&real).to_string_lossy());
        text.replace("{prefix}", &prefix(&real).to_string_lossy())
    }

    /// Whether its files are still the ones that were found.
    pub fn is_unchanged(&self) -> bool {
        self.stamp == stamp(&self.program, &self.libraries)
            && self.runner.as_deref().is_none_or(Self::is_unchanged)
    }

    /// What identifies this toolchain in a proof's key. If it reports a version, that is the same
    /// wherever it is installed.
    pub fn identity(&self, language: &Language) -> &str {
        if language.version.is_empty() && self.interpreter.is_none() {
            &self.program
        } else {
            &self.version
        }
    }

    /// The files that it may read: the program, the libraries that it is linked to, and those
    /// installed with it. A whole prefix such as `/usr` is not included, because users keep files
    /// there too.
    pub fn files(&self) -> Vec<PathBuf> {
        let real = real(&self.program);
        let prefix = prefix(&real);
        let mut files =
            ["lib", "lib64", "libexec", "include"].map(|part| prefix.join(part)).to_vec();
        files.extend(package_store(prefix).map(Path::to_owned));
        // Each file adds a Landlock rule to every start, so those already covered by a folder are
        // left out.
        let linked = self.libraries.files.iter().map(PathBuf::from).filter(|library| {
            let library = library.canonicalize().unwrap_or_default();
            !files.iter().any(|folder| library.starts_with(folder))
        });
        let linked = Vec::from_iter(linked);
        files.extend(self.runner.iter().flat_map(|runner| runner.files()));
        files.extend(self.interpreter.iter().map(PathBuf::from));
        [files, linked, vec![real]].concat()
    }

    /// The variable without which it cannot be loaded, if there is one.
    pub fn variable(&self) -> Option<(&str, &str)> {
        let loaded = self.runner.as_deref().unwrap_or(self);
        loaded.libraries.search_path.as_deref().map(|path| (SEARCH_PATH, path))
    }

    /// The headers, assembler and linker of a compiler that brings its own, as conda's GCC does:
    /// beside `bin/TARGET-gcc` lies a folder `TARGET`.
    pub fn own_binutils(&self) -> Option<[PathBuf; 2]> {
        let real = real(&self.program);
        let (target, _) = real.file_name()?.to_str()?.rsplit_once('-')?;
        let bin = real.parent()?;
        let folder = bin.with_file_name(target);
        folder.is_dir().then(|| [folder, bin.to_owned()])
    }
}

/// The folder of Homebrew's or Spack's packages that holds `prefix`. Each package has a prefix of
/// its own there, and a tool's modules and inner programs load libraries from the others.
fn package_store(prefix: &Path) -> Option<&Path> {
    let is_store = |folder: &&Path| folder.ends_with("Cellar") || folder.join(".spack-db").is_dir();
    prefix.ancestors().find(is_store)
}

/// The files in the row's `modules` folders. A tool under `/usr` is skipped, since its modules need
/// only the system's libraries.
fn modules(language: &Language, prefix: &Path) -> Vec<PathBuf> {
    if language.modules.is_empty() || prefix == Path::new("/usr") {
        return Vec::new();
    }
    let items = |folder: PathBuf| folder.read_dir().into_iter().flatten().flatten();
    let homes =
        items(prefix.join("lib")).filter(|item| item.file_type().is_ok_and(|kind| kind.is_dir()));
    let folders =
        homes.flat_map(|home| language.modules.iter().map(move |name| home.path().join(name)));
    folders.flat_map(items).map(|item| item.path()).collect()
}

/// The folder above the program's `bin`.
fn prefix(program: &Path) -> &Path {
    program.ancestors().nth(2).unwrap_or(Path::new("/"))
}

fn real(program: &str) -> PathBuf {
    Path::new(program).canonicalize().unwrap_or_else(|_| program.into())
}

fn stamp(program: &str, libraries: &Libraries) -> String {
    let files = libraries.files.iter().map(String::as_str).chain([program]);
    Key::of(&Vec::from_iter(files.map(|file| Key::of_stamp(Path::new(file))))).to_string()
}
