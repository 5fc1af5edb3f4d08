//! Any Unix system: resource limits and a process group, and no confinement.

use std::ffi::{CStr, c_char, c_int};
use std::io::{self, Read};
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::Path;
use std::time::Duration;

use rustix::process::{Pid, WaitOptions, waitpid};

use super::{Denial, FIRST_SPARE_DESCRIPTOR, Paths, Role, Usage};

pub const CAN_REPLAY: bool = false;

/// The bytes in one unit of `ru_maxrss`.
pub const MAX_RSS_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

pub fn landlock_abi() -> Option<u32> {
    None
}

pub fn has_seccomp() -> bool {
    false
}

pub struct Confinement;

impl Confinement {
    pub fn new(_: Option<u32>, _: bool, _: Role, _: Paths) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn widened(&self, _: Paths) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn suits_one_process(&self) -> bool {
        false
    }

    pub fn restrict_files(&self) -> io::Result<()> {
        Ok(())
    }

    /// # Safety
    /// `arguments` and `environment` are null-terminated arrays of C strings.
    pub unsafe fn execute(
        &self,
        program: &CStr,
        arguments: &[*const c_char],
        environment: &[*const c_char],
    ) -> io::Error {
        // SAFETY: the caller's promise is all that `execve` asks.
        unsafe { libc::execve(program.as_ptr(), arguments.as_ptr(), environment.as_ptr()) };
        io::Error::last_os_error()
    }
}

/// Runs `child`, which returns only if it could not execute its program, in a new process.
///
/// # Safety
/// `child` is async-signal-safe.
pub unsafe fn start(child: &dyn Fn() -> io::Error) -> io::Result<Pid> {
    let (mut failures, report) = io::pipe()?;
    // SAFETY: the new process makes only async-signal-safe calls, and never returns from here.
    let pid = unsafe {
        let pid = libc::fork();
        if pid == 0 {
            let report =
                libc::fcntl(report.as_raw_fd(), libc::F_DUPFD_CLOEXEC, FIRST_SPARE_DESCRIPTOR);
            let code = child().raw_os_error().unwrap_or(0).to_ne_bytes();
            libc::write(report, code.as_ptr().cast(), code.len());
            libc::_exit(127);
        }
        pid
    };
    let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)?;
    drop(report);
    let mut code = [0; 4];
    if failures.read_exact(&mut code).is_err() {
        return Ok(pid);
    }
    // The cause of the failure is known, so this wait only removes the zombie.
    let _ = waitpid(Some(pid), WaitOptions::empty());
    Err(io::Error::from_raw_os_error(c_int::from_ne_bytes(code)))
}

/// Marks the descriptors from `first` up to be closed by `execve`, so that a failure of `execve`
/// can still be reported.
///
/// # Safety
/// Only for a new process.
pub unsafe fn close_from(first: c_int) {
    for descriptor in first..256 {
        // SAFETY: the call takes no pointer.
        unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
    }
}

pub fn exit_notice(_: Pid) -> Option<OwnedFd> {
    None
}

pub struct KillSwitch;

impl KillSwitch {
    pub fn new() -> io::Result<Self> {
        Ok(Self)
    }

    pub fn arm(&self) {}
}

/// These systems do not report on a process's children, so only the leader is metered.
pub struct ProcessGroup(Pid);

impl ProcessGroup {
    pub fn new(leader: Pid) -> Self {
        Self(leader)
    }

    pub fn adopt_orphans() {}

    pub fn cpu_time(&self) -> Duration {
        cpu_time(self.0)
    }

    pub fn measure(&mut self, _: Duration, _: u64) -> Usage {
        usage(self.0)
    }

    pub fn deleted_bytes(&self, _: &Path, _: u64) -> u64 {
        0
    }

    pub fn wait_until_gone(&self) {}
}

pub fn allow_tracing() {}

pub fn denials(_: Pid) -> Vec<Denial> {
    Vec::new()
}

pub fn cpu_time(_: Pid) -> Duration {
    Duration::ZERO
}

pub fn own_peak() -> Option<u64> {
    None
}

pub fn descriptors_and_data(_: Pid) -> (u64, u64) {
    (0, 0)
}

/// macOS refuses a low limit on data, so only these readings hold a process to its memory.
#[cfg(target_os = "macos")]
pub fn usage(pid: Pid) -> Usage {
    // SAFETY: the record is plain data, for which zeroes are valid, and is the one that this flavour
    // fills in. The call takes its address, whatever the declared type says. A failure leaves it zero.
    let record = unsafe {
        let mut record = std::mem::zeroed::<libc::rusage_info_v0>();
        libc::proc_pid_rusage(pid.as_raw_pid(), libc::RUSAGE_INFO_V0, (&raw mut record).cast());
        record
    };
    Usage { memory: record.ri_phys_footprint, ..Usage::default() }
}

#[cfg(not(target_os = "macos"))]
pub fn usage(_: Pid) -> Usage {
    Usage::default()
}
