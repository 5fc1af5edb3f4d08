//! A source with all that it takes to build it, and the commands that follow from that.

use std::ffi::OsString;
use std::fs;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use regex_lite::Regex;
use tempfile::TempDir;

use super::program::{Interface, Program};
use crate::cache::Build;
use crate::error::{Context, Result};
use crate::key::Key;
use crate::language::call::calling::Calling;
use crate::language::call::feeding::Feeding;
use crate::language::call::function::{Setup, Wanted};
use crate::language::call::keys::Settings;
use crate::language::call::settings::{Answer, Channel, Yields};
use crate::language::call::signature::Signature;
use crate::language::table::flags;
use crate::language::table::row::{Extras, Language, Mode};
use crate::language::table::site::OnlineCommand;
use crate::language::toolchain::environment::{self, BUILD};
use crate::language::toolchain::host::Host;
use crate::language::toolchain::installation::Toolchain;
use crate::sandbox::{
    Launch, Limits, MIB, Permissions, Quota, ReadOnceFile, Role, ScratchPlan, c_string, rlimits,
};

/// The neutral name of every compiled entry, and its argument 0.
pub const BINARY: &str = "entry";

/// What any process may reserve beyond its memory limit, for stacks and rounding.
const RESERVE: u64 = 64 * MIB;

#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    pub host: &'a Host,
    pub language: &'a Language,
    pub toolchain: &'a Toolchain,
    pub source: &'a [u8],
    pub settings: &'a Settings,
    pub calling: &'a Calling,
    pub limits: Limits,
    pub compile_limits: Limits,
}

impl Recipe<'_> {
    /// Names the build of this source with `extras`: drivers, their arguments, and the like.
    ///
    /// The sandbox is part of it, because an unconfined compiler can read anything into a binary.
    pub fn key(&self, extras: &impl serde::Serialize) -> Key {
        let source = Key::of_bytes(self.source);
        let tools =
            (self.language.digest(), self.toolchain, self.host.sandbox, self.compile_limits);
        let rules = (self.extra_files(), self.calling.hides_source);
        Key::of(&(source, self.settings.edition, self.flags(), tools, rules, extras))
    }

    /// The signature that the entry declares, or else the challenge's.
    pub fn signature(&self) -> &Signature {
        self.settings.signature.as_ref().unwrap_or(&self.calling.signature)
    }

    fn own_flags(&self) -> impl Iterator<Item = &String> {
        let optimize = self.language.optimize.iter().filter(|_| self.settings.optimize);
        optimize.chain(&self.settings.flags)
    }

    fn flags(&self) -> Vec<String> {
        let extra = self.extras().flat_map(|extras| &extras.flags).map(|flag| self.sized(flag));
        self.own_flags().cloned().chain(extra).collect()
    }

    /// What the row adds for the rules that apply.
    fn extras(&self) -> impl Iterator<Item = &Extras> {
        let endless = (self.settings.yields == Yields::All).then_some(&self.language.endless);
        let quine = self.calling.hides_source.then_some(&self.language.quine);
        let stack = self.limits.stack.map(|_| &self.language.stack);
        let stdin = (self.settings.input == Channel::Stdin).then_some(&self.language.stdin);
        [endless, stack, quine, stdin].into_iter().flatten()
    }

    fn extra_files(&self) -> Vec<(&str, String)> {
        let files =
            self.language.files.iter().chain(self.extras().flat_map(|extras| &extras.files));
        files.map(|(name, text)| (name.as_str(), self.sized(text))).collect()
    }

    /// Fills in `{memory}` in MiB and `{stack}` in KiB. An eighth of the stack is left for the
    /// interpreter itself.
    fn sized(&self, text: &str) -> String {
        let heap = self.language.heap_mib(self.limits.memory / MIB);
        let text = text.replace("{memory}", &heap.to_string());
        text.replace("{stack}", &(self.limits.stack() / 1024 * 7 / 8).to_string())
    }

    pub fn mode(&self) -> Option<&Mode> {
        self.language.mode(&self.settings.flags)
    }

    /// The row's command that runs a program.
    fn run_template(&self) -> &[String] {
        self.mode().map_or(&self.language.run, |mode| &mode.run)
    }

    /// How Attempt This Online runs the entry, if it has the language.
    pub fn online_command(&self) -> Option<OnlineCommand> {
        let own = &self.language.attempt_this_online;
        let (language, words) =
            self.mode().map_or(own, |it| &it.attempt_this_online).split_first()?;
        let fill = |word: &String| match word.as_str() {
            "{flags}" => self.own_flags().cloned().collect(),
            "{letters}" => vec![self.letters()],
            _ => vec![word.replace("{edition}", &self.settings.edition.to_string())],
        };
        let mut parts = words.splitn(2, |word| word == "{source}");
        let [options, arguments] = [parts.next(), parts.next()]
            .map(|part| part.into_iter().flatten().flat_map(fill).collect());
        let has_code_page = self.language.code_page.is_some();
        Some(OnlineCommand { language: language.clone(), options, arguments, has_code_page })
    }

    /// The flags as one word with no dashes.
    fn letters(&self) -> String {
        self.flags().concat().replace('-', "")
    }

    /// A command from the language table with its placeholders filled.
    pub fn command(&self, template: &[String], source: &str) -> Vec<OsString> {
        let words = template.iter().flat_map(|word| match word.as_str() {
            "{flags}" => self.flags(),
            "{letters}" => vec![self.letters()],
            _ => vec![
                self.sized(&self.toolchain.fill(word))
                    .replace("{edition}", &self.settings.edition.to_string())
                    .replace("{source}", source)
                    .replace("{binary}", BINARY),
            ],
        });
        words.map(OsString::from).collect()
    }

    pub fn readable(&self) -> Vec<PathBuf> {
        environment::readable(self.language, self.toolchain)
    }

    /// Whether any flag could do what the row did not foresee.
    pub fn has_counted_flags(&self) -> bool {
        !flags::counted(self.language, &self.settings.flags).is_empty()
    }

    /// Prepares `command` to run in `folder`; a relative program is one in that folder.
    pub fn launch(
        &self,
        role: Role,
        command: &[OsString],
        folder: &Path,
        mut readable: Vec<PathBuf>,
    ) -> Result<Launch> {
        let place = |text: &str| text.replace(BUILD, &folder.to_string_lossy());
        let command = Vec::from_iter(command.iter().map(|word| match word.to_str() {
            // The source is filled in last, so that nothing in it is taken for a placeholder.
            Some(word) if let Some(rest) = word.strip_prefix("{code}") => {
                OsString::from_vec([self.source, rest.as_bytes()].concat())
            }
            Some(word) => place(word).into(),
            None => word.clone(),
        }));
        let mut variables = environment::variables(self.language, self.toolchain, role);
        variables.extend(self.extras().flat_map(|extras| extras.environment.clone()));
        let variable = |(name, value)| c_string(place(&self.sized(&format!("{name}={value}"))));
        let (limits, meters_children, quota) = match role {
            Role::Compiler => {
                readable.push(environment::linker_folder());
                readable.extend(self.toolchain.own_binutils().into_iter().flatten());
                let runs_code = self.language.compile_runs_code || self.has_counted_flags();
                (self.compile_limits, runs_code, runs_code.then_some(Quota::COMPILE))
            }
            Role::Entry(Permissions { children, scratch }) => {
                let cpu =
                    self.limits.cpu + Duration::from_secs(self.language.overhead_seconds.into());
                (Limits { cpu, ..self.limits }, children || scratch, scratch.then_some(Quota::RUN))
            }
        };
        let launch = Launch {
            program: c_string(folder.join(command.first().cloned().unwrap_or_default())),
            arguments: command.iter().map(c_string).collect(),
            environment: variables.into_iter().map(variable).collect(),
            folder: c_string(folder),
            confinement: self.host.sandbox.confine(role, folder.to_owned(), readable)?.into(),
            limits,
            reserve: RESERVE.max(self.language.reserve_mib.saturating_mul(MIB)),
            role,
            read_once_files: Vec::new(),
            meters_children,
            leaves_servers: self.language.unconfined,
            quota,
            scratch_plan: None,
            denial_log: self.host.denial_log.clone(),
        };
        rlimits::check(&launch).map(|()| launch)
    }

    /// What the row allows a process that runs only one case.
    pub fn permissions(&self) -> Permissions {
        Permissions { children: self.language.children, scratch: self.language.scratch }
    }

    /// Prepares `command` to run as an entry on what was built.
    pub fn launch_on(
        &self,
        build: &Build,
        command: &[OsString],
        permissions: Permissions,
    ) -> Result<Launch> {
        let launch =
            self.launch(Role::Entry(permissions), command, &build.folder, self.readable())?;
        let parent = || self.host.cache.scratch_root().to_owned();
        let scratch_plan =
            permissions.scratch.then(|| ScratchPlan { parent: parent(), files: build.files() });
        Ok(Launch { scratch_plan, ..launch })
    }

    /// The program for a driver, whose process runs many cases. It may have neither children nor a
    /// scratch folder, since those would outlast a case.
    pub fn program(
        &self,
        build: Build,
        command: &[OsString],
        interface: Interface,
    ) -> Result<Program> {
        self.program_with(Permissions::default(), build, command, interface)
    }

    /// The program that the language's `run` command starts, in a process for each case.
    pub fn fresh(&self, build: Build) -> Result<Program> {
        let command = self.command(self.run_template(), &self.language.source_name());
        let interface = Interface::Program(Feeding::new(self.calling, self.settings));
        self.program_with(self.permissions(), build, &command, interface)
    }

    pub fn program_with(
        &self,
        permissions: Permissions,
        build: Build,
        command: &[OsString],
        interface: Interface,
    ) -> Result<Program> {
        let mut launch = self.launch_on(&build, command, permissions)?;
        let has = |placeholder| self.run_template().iter().any(|word| word.contains(placeholder));
        // A quine's source is offered only if the tool will read it, since the entry could read it
        // otherwise.
        let reads_source = has("{source}") || (self.language.compile.is_empty() && !has("{code}"));
        if self.calling.hides_source && reads_source {
            launch.read_once_files.push(ReadOnceFile::new(&self.source_file()));
        }
        let out_of_memory = self.language.out_of_memory.clone();
        Ok(Program {
            launch,
            interface: interface.into(),
            timing: Arc::default(),
            out_of_memory,
            build: build.into(),
            may_depend_on_hash_seed: self.may_depend_on_hash_seed(),
            restorings: Vec::new(),
        })
    }

    /// Whether the source or its flags show a sign of the row's `hash-order`. A counted flag may do
    /// anything.
    fn may_depend_on_hash_seed(&self) -> bool {
        let Some(signs) = &self.language.hash_order else {
            return self.language.hash_seed.is_some();
        };
        let text = format!("{} {}", self.flags().join(" "), String::from_utf8_lossy(self.source));
        self.has_counted_flags() || Regex::new(signs).ok().is_none_or(|signs| signs.is_match(&text))
    }

    /// The source as its tool is given it.
    pub fn source_file(&self) -> Vec<u8> {
        [self.source, if self.language.final_newline { b"\n" } else { b"" }].concat()
    }

    /// A scratch folder with the source, under its neutral name, and `files`.
    pub fn lay_out(&self, files: &[(&str, &[u8])]) -> Result<TempDir> {
        self.folder(&[&[(&*self.language.source_name(), &*self.source_file())], files].concat())
    }

    /// A scratch folder with `files`, and with links named `hidden` to the launch's read-once
    /// files.
    pub fn lay_out_hidden(&self, hidden: &[&str], files: &[(&str, &[u8])]) -> Result<TempDir> {
        let scratch = self.folder(files)?;
        for (place, name) in hidden.iter().enumerate() {
            let path = scratch.path().join(name);
            ReadOnceFile::link(place, &path).cannot("make it", &path)?;
        }
        Ok(scratch)
    }

    fn folder(&self, files: &[(&str, &[u8])]) -> Result<TempDir> {
        let (scratch, extras) = (self.host.cache.scratch()?, self.extra_files());
        let extras = extras.iter().map(|(name, text)| (*name, text.as_bytes()));
        for (name, content) in extras.chain(files.iter().copied()) {
            let path = scratch.path().join(name);
            if let Some((folder, _)) = name.rsplit_once('/') {
                fs::create_dir_all(scratch.path().join(folder)).cannot("write it", &path)?;
            }
            fs::write(&path, content).cannot("write it", &path)?;
        }
        Ok(scratch)
    }

    /// What the driver of this function is told first.
    pub fn setup(&self) -> Setup {
        let answer = match (self.settings.yields, self.settings.answer) {
            (Yields::All, _) => Wanted::Terms,
            (_, Answer::Argument) => Wanted::Argument,
            _ => Wanted::Result,
        };
        Setup {
            answer,
            changed_argument: 0,
            wants_truth: self.calling.wants_truth,
            limit: self.limits.output,
            function: self.settings.function.clone().unwrap_or_default(),
            place: String::new(),
        }
    }
}
