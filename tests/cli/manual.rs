//! The manual's commands, run as its reader would run them.
//!
//! A page starts in an empty folder, with the binary installed outside the checkout; one with the
//! line [`IN_CHECKOUT`] starts with the checkout's `cases/` and `solutions/`. A fence marked
//! `file=PATH` is written there. In a `console` fence each `$` line is run, and must print the lines
//! that follow it, where `[..]` stands for any text and `...` for any lines. A server that is
//! started in the background takes a free port, which then stands in for the usual one.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Project, Ran, checkout, has};

const IN_CHECKOUT: &str = "<!-- These examples run in the checkout. -->";

/// Before the names of the programs that a page's examples need.
const NEEDS: &str = "<!-- These examples need: ";

const USUAL_ADDRESS: &str = "127.0.0.1:8080";

struct Reader {
    #[cfg(feature = "server")]
    server: Option<crate::server::Server>,
    address: String,
    project: Project,
    folder: PathBuf,
    page: &'static str,
}

impl Reader {
    /// False if the page cannot be followed here.
    #[cfg(feature = "server")]
    fn serve(&mut self, expected: &str) -> bool {
        assert_eq!(expected.trim_end(), format!("http://{USUAL_ADDRESS}"));
        self.server = crate::server::Server::start(&self.project);
        self.server.as_ref().map(|server| self.address.clone_from(&server.address)).is_some()
    }

    #[cfg(not(feature = "server"))]
    fn serve(&mut self, _: &str) -> bool {
        crate::support::requires("the feature `server`", false)
    }

    fn run(&mut self, line: &str, expected: &str) {
        let line = line.replace(USUAL_ADDRESS, &self.address);
        if let Some(folder) = line.strip_prefix("cd ") {
            self.folder.push(folder);
            return;
        }
        let mut command = Command::new("bash");
        self.project.isolate(&mut command);
        let path =
            format!("{}:{}", self.project.outside("bin").display(), std::env::var("PATH").unwrap());
        command
            .args(["-c", &format!("exec 2>&1; {line}")])
            .current_dir(&self.folder)
            .env("PATH", path);
        for role in ["AUTHOR", "COMMITTER"] {
            command
                .env(format!("GIT_{role}_NAME"), "golfcheck")
                .env(format!("GIT_{role}_EMAIL"), "none");
        }
        let ran = Ran::of(&mut command);
        let printed: String =
            ran.stdout.split_inclusive('\n').filter(|line| !depends_on_the_machine(line)).collect();
        println!("{}: $ {line}", self.page);
        snapbox::Assert::new().normalize_paths(false).eq(printed.trim_end(), expected.trim_end());
        let shows_failure = ["FAIL", "error", "wrong"].iter().any(|sign| expected.contains(sign));
        assert!(ran.code == Some(0) || shows_failure, "{ran:#?}");
    }
}

/// A line of progress, or the warning of a kernel that lacks part of the sandbox.
fn depends_on_the_machine(line: &str) -> bool {
    let counts = line.starts_with(|first: char| first.is_ascii_digit()) && line.contains(" cases");
    let has_no_rate = line.contains(" of ") && line.ends_with(" cases\n");
    let is_progress =
        counts && (has_no_rate || line.contains(" a second") || line.contains(" left"));
    is_progress || line.starts_with("warning: Landlock") || line.starts_with("warning: seccomp")
}

fn follow(page: &'static str) {
    let text = fs::read_to_string(checkout(page)).unwrap();
    let needs = text.lines().filter_map(|line| line.strip_prefix(NEEDS)?.strip_suffix(" -->"));
    if !needs.flat_map(str::split_whitespace).all(has) {
        return;
    }
    let mut reader = start(page, text.contains(IN_CHECKOUT));
    let mut commands = 0;
    for (info, body) in fences(&text) {
        if let Some((_, name)) = info.split_once("file=") {
            let path = reader.folder.join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, body).unwrap();
        } else if info == "console" {
            for step in format!("\n{body}").split("\n$ ").skip(1) {
                let (line, expected) = step.split_once('\n').unwrap_or((step, ""));
                match line {
                    "golfcheck serve &" if !reader.serve(expected) => return,
                    "golfcheck serve &" => {}
                    _ => reader.run(line, expected),
                }
                commands += 1;
            }
        }
    }
    assert!(commands > 0, "{page} has no commands");
}

fn start(page: &'static str, in_checkout: bool) -> Reader {
    let project = Project::new();
    fs::remove_dir(project.path("solutions")).unwrap();
    fs::create_dir(project.outside("bin")).unwrap();
    // Copied by another process, so that no thread of ours can fork with the file open to write.
    let copy =
        |from: &Path, to: PathBuf| Ran::of(Command::new("cp").arg("-R").arg(from).arg(to)).exits(0);
    copy(Path::new(env!("CARGO_BIN_EXE_golfcheck")), project.outside("bin"));
    for folder in ["cases", "solutions"].into_iter().filter(|_| in_checkout) {
        copy(&checkout(folder), project.path(""));
    }
    Reader {
        #[cfg(feature = "server")]
        server: None,
        address: String::new(),
        folder: project.path(""),
        project,
        page,
    }
}

/// Each fence's info string and body.
pub fn fences(text: &str) -> Vec<(&str, String)> {
    let mut lines = text.lines();
    let mut fences = Vec::new();
    while let Some(opening) = lines.find(|line| line.starts_with("```")) {
        let info = opening.trim_start_matches('`');
        let closing = &opening[..opening.len() - info.len()];
        let body = lines.by_ref().take_while(|&line| line != closing).flat_map(|line| [line, "\n"]);
        fences.push((info, body.collect()));
    }
    fences
}

macro_rules! pages {
    ($($test:ident: $page:literal,)*) => {
        $(
            #[test]
            fn $test() {
                follow($page);
            }
        )*

        #[test]
        fn every_page_with_commands_is_followed() {
            for item in walkdir::WalkDir::new(checkout("docs")) {
                let path = item.unwrap().into_path();
                let has_commands = fs::read_to_string(&path).is_ok_and(|text| text.contains("```console"));
                assert!(!has_commands || [$($page),*].iter().any(|page| path.ends_with(page)), "{path:?}");
            }
        }
    };
}

pages! {
    readme: "README.md",
    audit: "docs/audit.md",
    types: "docs/types.md",
    fuzzing: "docs/fuzzing.md",
    proving: "docs/proving.md",
    golfing: "docs/golfing.md",
    challenges: "docs/challenges.md",
    languages: "docs/languages.md",
    functions: "docs/functions.md",
    conventions: "docs/conventions.md",
    adding_a_language: "docs/adding-a-language.md",
    writing_a_challenge: "docs/writing-a-challenge.md",
    contest: "docs/contest.md",
    hosting: "docs/hosting.md",
    code_golf: "docs/code-golf.md",
    rules: "docs/rules.md",
    formats: "docs/formats.md",
    confinement: "docs/confinement.md",
}
