//! Starting a confined process.
//!
//! Every process gets a session of its own, resource limits, pipes for its streams and no other
//! descriptor, a fixed environment, and then the confinement. The judge watches it from the thread
//! that started it, and ends its whole group.

use std::borrow::Cow;
use std::ffi::{CString, OsStr, c_char, c_int};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{ptr, thread};

use rustix::process::Pid;

use super::limits::{Limits, MIB, Quota};
use super::read_once::ReadOnceFile;
use super::scratch::Scratch;
use super::system::{self, Confinement, Denial, KillSwitch, Paths, ProcessGroup, Role};

/// In the value of an environment variable, this stands for the scratch folder.
pub const SCRATCH: &str = "{scratch}";

const LARGEST_FILE: u64 = 256 * MIB;
pub(super) const OPEN_FILES: u64 = 256;
const LAST_SIGNAL: c_int = 64;

/// How many threads a runtime may start unasked. Each reserves a stack as large as the main one.
const RUNTIME_THREADS: u64 = 16;

/// The limit that turns core dumps off. Linux ignores a limit of 0 where cores are piped to a
/// program. It takes 1 to mean no core there, and 1 byte is too little for a core file.
const NO_CORE: u64 = if cfg!(target_os = "linux") { 1 } else { 0 };

/// A program, and everything about starting it that is the same each time.
#[derive(Clone)]
pub struct Launch {
    pub program: CString,
    /// The arguments, starting with argument 0.
    pub arguments: Vec<CString>,
    pub environment: Vec<CString>,
    pub folder: CString,
    pub confinement: Arc<Confinement>,
    pub limits: Limits,
    /// The bytes of memory that may be reserved beyond the limit, which counts only what is really
    /// used.
    pub reserve: u64,
    pub role: Role,
    pub read_once_files: Vec<ReadOnceFile>,
    /// Whether the process's children are counted, and metered together with it.
    pub meters_children: bool,
    /// Whether it may leave a server for later cases, which must not inherit one case's limits.
    pub leaves_servers: bool,
    /// How much the process and its children may keep in the folder that they work in.
    pub quota: Option<Quota>,
    /// If this is set, each process works in a scratch folder of its own, and not in `folder`.
    pub scratch_plan: Option<ScratchPlan>,
    /// If this is set, the process is traced instead of judged, and this receives what the sandbox
    /// denied it.
    pub denial_log: Option<Arc<Mutex<Vec<Denial>>>>,
}

/// Where scratch folders are made, and the files that each one has links to.
#[derive(Clone)]
pub struct ScratchPlan {
    pub parent: PathBuf,
    pub files: Vec<PathBuf>,
}

/// `text` as C needs it, up to any NUL.
pub fn c_string(text: impl AsRef<OsStr>) -> CString {
    let bytes = text.as_ref().as_encoded_bytes().iter().copied();
    CString::new(Vec::from_iter(bytes.take_while(|&byte| byte != 0))).unwrap_or_default()
}

/// Whether a start failed because of the program or its loader, and not of a busy machine.
pub fn is_unstartable(error: &io::Error) -> bool {
    use rustix::io::Errno;
    let causes = [Errno::NOENT, Errno::ACCESS, Errno::PERM, Errno::NOEXEC, Errno::LOOP];
    Errno::from_io_error(error).is_some_and(|cause| causes.contains(&cause))
}

impl Launch {
    pub fn path(&self) -> &Path {
        Path::new(OsStr::from_bytes(self.program.as_bytes()))
    }

    pub(super) fn folder(&self) -> &Path {
        Path::new(OsStr::from_bytes(self.folder.as_bytes()))
    }

    /// A copy of this launch that may read `folder` as well.
    pub fn reading(&self, folder: &Path) -> io::Result<Self> {
        let more = Paths { readable: vec![folder.to_owned()], ..Paths::default() };
        Ok(Self { confinement: self.confinement.widened(more)?.into(), ..self.clone() })
    }

    /// The launch of a single process, with its scratch folder if it gets one.
    pub(super) fn for_one_process(&self) -> io::Result<(Cow<'_, Self>, Option<Scratch>)> {
        let Some(ScratchPlan { parent, files }) = &self.scratch_plan else {
            if !self.confinement.suits_one_process() {
                return Ok((Cow::Borrowed(self), None));
            }
            let confinement = self.confinement.widened(Paths::default())?.into();
            return Ok((Cow::Owned(Self { confinement, ..self.clone() }), None));
        };
        // The error's own kind is hidden, since `is_unstartable` could take it for the program's
        // fault.
        let scratch = Scratch::new(parent, files).map_err(io::Error::other)?;
        let folder = scratch.path();
        let more = Paths { writable: vec![folder.to_owned()], ..Paths::default() };
        let fill = |variable: &CString| {
            c_string(variable.to_string_lossy().replace(SCRATCH, &folder.to_string_lossy()))
        };
        let launch = Self {
            folder: c_string(folder),
            environment: self.environment.iter().map(fill).collect(),
            confinement: self.confinement.widened(more)?.into(),
            ..self.clone()
        };
        Ok((Cow::Owned(launch), Some(scratch)))
    }

    /// The most bytes of memory that the process may reserve.
    pub(super) fn data_limit(&self) -> u64 {
        self.limits.memory + self.reserve + self.limits.stack.unwrap_or(0) * RUNTIME_THREADS
    }

    /// Starts the program with `streams` as its descriptors from 0.
    ///
    /// If `cpu` is given, the kernel ends the process soon after that much time, in case the judge
    /// fails to.
    pub fn start(
        &self,
        more_arguments: &[CString],
        streams: &[BorrowedFd],
        cpu: Option<Duration>,
        kill_switch: Option<&KillSwitch>,
    ) -> io::Result<Pid> {
        let arguments = pointers(self.arguments.iter().chain(more_arguments));
        let environment = pointers(&self.environment);
        let child = || match self.prepare(streams, cpu, kill_switch) {
            // SAFETY: `pointers` made both arrays.
            Ok(()) => unsafe { self.confinement.execute(&self.program, &arguments, &environment) },
            Err(error) => error,
        };
        let mut pause = Duration::from_millis(1);
        loop {
            // Our handlers must not run in the child, which may share our memory.
            let mask = set_signal_mask(&signal_set(libc::sigfillset));
            // SAFETY: `child` allocates nothing, takes no lock and makes only system calls.
            let started = unsafe { system::start(&child) };
            set_signal_mask(&mask);
            match started {
                // Only linkers write our binaries, but a dying one may hold its file a moment more.
                Err(error)
                    if error.raw_os_error() == Some(libc::ETXTBSY) && pause.as_secs() < 1 =>
                {
                    thread::sleep(pause);
                    pause *= 2;
                }
                started => return started,
            }
        }
    }

    /// All that the new process does before it executes the program.
    fn prepare(
        &self,
        streams: &[BorrowedFd],
        cpu: Option<Duration>,
        kill_switch: Option<&KillSwitch>,
    ) -> io::Result<()> {
        // SAFETY: only `chdir` takes a pointer, to a live C string.
        unsafe {
            check(libc::setsid())?;
            check(libc::chdir(self.folder.as_ptr()))?;
        }
        if let Some(kill_switch) = kill_switch {
            kill_switch.arm();
        }
        if self.meters_children {
            ProcessGroup::adopt_orphans();
        }
        if self.denial_log.is_some() {
            system::allow_tracing();
        }
        self.confinement.restrict_files()?;
        // SAFETY: this process has its own table of descriptors and of signal handlers, and uses
        // nothing of the judge's from here on.
        unsafe {
            for (target, stream) in (0..).zip(streams) {
                check(libc::dup2(stream.as_raw_fd(), target))?;
                check(libc::fcntl(target, libc::F_SETFD, 0))?;
            }
            system::close_from(streams.len() as c_int);
            // A signal that the judge ignores would otherwise stay ignored in the program.
            for signal in 1..=LAST_SIGNAL {
                libc::signal(signal, libc::SIG_DFL);
            }
        }
        set_signal_mask(&signal_set(libc::sigemptyset));
        let for_one_case = |most| if self.leaves_servers { u64::MAX } else { most };
        for (resource, most) in [
            (libc::RLIMIT_CORE, NO_CORE),
            (libc::RLIMIT_STACK, self.limits.stack()),
            // This allows one byte over the quota, so that the folder shows why the write failed.
            (libc::RLIMIT_FSIZE, self.quota.map_or(LARGEST_FILE, |quota| quota.bytes + 1)),
            (libc::RLIMIT_NOFILE, for_one_case(OPEN_FILES)),
            (libc::RLIMIT_CPU, cpu.map_or(u64::MAX, |cpu| for_one_case(cpu.as_secs() + 2))),
            // The limit is on data and not on address space, of which Node reserves many gigabytes.
            (libc::RLIMIT_DATA, for_one_case(self.data_limit())),
        ] {
            let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            // SAFETY: both pointers are to a live local. Lowering a limit fails only where the
            // system refuses it, as macOS does a low one on data; the meter then has to do.
            unsafe {
                libc::getrlimit(resource, &mut limit);
                let most = limit.rlim_max.min(most as libc::rlim_t);
                libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most });
            }
        }
        Ok(())
    }
}

fn pointers<'a>(strings: impl IntoIterator<Item = &'a CString>) -> Vec<*const c_char> {
    strings.into_iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect()
}

fn signal_set(fill: unsafe extern "C" fn(*mut libc::sigset_t) -> c_int) -> libc::sigset_t {
    let mut set = MaybeUninit::zeroed();
    // SAFETY: a set is plain bits, for which zeroes are valid, and `fill` writes only to it.
    unsafe {
        fill(set.as_mut_ptr());
        set.assume_init()
    }
}

/// Sets this thread's signal mask, and returns the one that it had.
fn set_signal_mask(mask: &libc::sigset_t) -> libc::sigset_t {
    let mut old = *mask;
    // SAFETY: both pointers are to live sets.
    unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, mask, &mut old) };
    old
}

pub fn check(result: c_int) -> io::Result<c_int> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}
