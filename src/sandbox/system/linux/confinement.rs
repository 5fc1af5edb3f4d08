//! Landlock and seccomp: prepared once in the judge, and entered by each new process.

use std::ffi::{CStr, CString, c_char};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::ptr;
use std::sync::Arc;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};
use rustix::fs::{Mode, OFlags};
use seccompiler::sock_filter;

use super::syscalls::{self, Filter, Guards};
use crate::sandbox::system::{Paths, Role};

/// Later ABIs add nothing that seccomp does not already deny.
const NEWEST_ABI_FOR_FILES: u32 = 5;
const FIRST_ABI_FOR_SIGNALS: u32 = 6;

/// The files in this folder are different ones for each process.
const OWN_FOLDER: &str = "/proc/self";

pub fn landlock_abi() -> Option<u32> {
    const ASK_VERSION: u32 = 1;
    // SAFETY: with this flag Landlock reads no attributes.
    let abi = unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, ptr::null::<u8>(), 0, ASK_VERSION)
    };
    u32::try_from(abi).ok()
}

pub fn has_seccomp() -> bool {
    // SAFETY: the null filter is never installed: a kernel that has filters answers `EFAULT`, and
    // one without them `EINVAL`.
    unsafe { libc::prctl(libc::PR_SET_SECCOMP, libc::SECCOMP_MODE_FILTER, ptr::null::<u8>()) };
    io::Error::last_os_error().raw_os_error() == Some(libc::EFAULT)
}

pub struct Confinement {
    rules: Rules,
    ruleset: Option<OwnedFd>,
    filter: Option<Arc<Filter>>,
}

/// What a Landlock ruleset is made of.
#[derive(Clone)]
struct Rules {
    abi: Option<u32>,
    role: Role,
    paths: Paths,
    /// The readable files in [`OWN_FOLDER`], which only the new process can add to the ruleset.
    own_files: Vec<CString>,
}

impl Confinement {
    pub fn new(abi: Option<u32>, seccomp: bool, role: Role, mut paths: Paths) -> io::Result<Self> {
        let own_files = paths.readable.extract_if(.., |path| path.starts_with(OWN_FOLDER));
        let own_files =
            own_files.flat_map(|path| CString::new(path.as_os_str().as_bytes())).collect();
        let rules = Rules { abi, role, paths, own_files };
        let guards = Guards { files: abi.is_some(), signals: rules.scopes_signals() };
        let filter = seccomp.then(|| syscalls::filter(role, guards).map(Arc::new));
        let filter = filter.transpose().map_err(io::Error::other)?;
        Ok(Self { ruleset: rules.ruleset()?, rules, filter })
    }

    /// A copy of this confinement that allows `more` paths as well.
    pub fn widened(&self, more: Paths) -> io::Result<Self> {
        let mut rules = self.rules.clone();
        rules.paths.readable.extend(more.readable);
        rules.paths.writable.extend(more.writable);
        Ok(Self { ruleset: rules.ruleset()?, rules, filter: self.filter.clone() })
    }

    /// Whether a process changes the ruleset as it enters it, and so needs a copy of its own.
    pub fn suits_one_process(&self) -> bool {
        !self.rules.own_files.is_empty()
    }

    /// Enters the Landlock ruleset. Async-signal-safe.
    pub fn restrict_files(&self) -> io::Result<()> {
        // SAFETY: the call takes no pointer.
        succeeded(unsafe { libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) }.into())?;
        let Some(ruleset) = &self.ruleset else { return Ok(()) };
        self.rules.own_files.iter().try_for_each(|file| allow_reading(ruleset, file))?;
        // SAFETY: the call takes no pointer.
        succeeded(unsafe {
            libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0)
        })
    }

    /// Installs the filter and executes `program`; returns only on failure. Async-signal-safe.
    ///
    /// # Safety
    /// `arguments` and `environment` are null-terminated arrays of C strings.
    pub unsafe fn execute(
        &self,
        program: &CStr,
        arguments: &[*const c_char],
        environment: &[*const c_char],
    ) -> io::Error {
        if let Some(Err(error)) = self.filter.as_deref().map(install) {
            return error;
        }
        let password = self.filter.as_ref().map_or(0, |filter| filter.password);
        let (arguments, environment) = (arguments.as_ptr(), environment.as_ptr());
        // SAFETY: the caller's promise is all that `execve` asks; it ignores a fourth argument.
        unsafe {
            libc::syscall(libc::SYS_execve, program.as_ptr(), arguments, environment, password)
        };
        io::Error::last_os_error()
    }
}

impl Rules {
    /// Whether Landlock keeps signals among an entry's own processes.
    fn scopes_signals(&self) -> bool {
        let meters_children = self.role != Role::Compiler && self.role.has_children();
        meters_children && self.abi >= Some(FIRST_ABI_FOR_SIGNALS)
    }

    fn ruleset(&self) -> io::Result<Option<OwnedFd>> {
        let Some(abi) = self.abi else { return Ok(None) };
        let ruleset = self.create(ABI::from(abi.min(NEWEST_ABI_FOR_FILES) as i32));
        let refusal = || io::Error::other("the kernel refused a Landlock ruleset");
        ruleset.map_err(io::Error::other)?.ok_or_else(refusal).map(Some)
    }

    fn create(&self, abi: ABI) -> Result<Option<OwnedFd>, RulesetError> {
        let mut ruleset = Ruleset::default().handle_access(AccessFs::from_all(abi))?;
        if self.scopes_signals() {
            // The seccomp filter then allows every signal, so this scope must not be dropped
            // silently.
            ruleset = ruleset
                .set_compatibility(CompatLevel::HardRequirement)
                .scope(Scope::Signal)?
                .set_compatibility(CompatLevel::BestEffort);
        }
        let ruleset = ruleset
            .create()?
            .add_rules(path_beneath_rules(&self.paths.readable, AccessFs::from_read(abi)))?
            .add_rules(path_beneath_rules(&self.paths.writable, AccessFs::from_all(abi)))?;
        Ok(ruleset.into())
    }
}

/// Adds a rule for `file`, if that exists. Async-signal-safe.
fn allow_reading(ruleset: &OwnedFd, file: &CStr) -> io::Result<()> {
    const PATH_BENEATH: u32 = 1;
    #[repr(C, packed)]
    struct Rule {
        access: u64,
        file: i32,
    }
    let Ok(file) = rustix::fs::open(file, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) else {
        return Ok(());
    };
    let rule = Rule { access: AccessFs::ReadFile as u64, file: file.as_raw_fd() };
    // SAFETY: the pointer is to a live rule, which is laid out as the kernel's is.
    succeeded(unsafe {
        libc::syscall(libc::SYS_landlock_add_rule, ruleset.as_raw_fd(), PATH_BENEATH, &rule, 0)
    })
}

/// Installs a copy of the filter that has this process's own id filled in.
fn install(filter: &Filter) -> io::Result<()> {
    let mut copy = [const { MaybeUninit::<sock_filter>::uninit() }; syscalls::LONGEST_FILTER];
    let own_id = std::process::id();
    for (slot, instruction) in copy.iter_mut().zip(&filter.program) {
        let k = if instruction.k == syscalls::OWN_ID { own_id } else { instruction.k };
        slot.write(sock_filter { k, ..*instruction });
    }
    let length = filter.program.len().min(copy.len());
    let program = libc::sock_fprog { len: length as u16, filter: copy.as_mut_ptr().cast() };
    // SAFETY: the first `length` instructions are initialised, and laid out as the kernel's are.
    succeeded(
        unsafe { libc::prctl(libc::PR_SET_SECCOMP, libc::SECCOMP_MODE_FILTER, &program) }.into(),
    )
}

fn succeeded(result: libc::c_long) -> io::Result<()> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
