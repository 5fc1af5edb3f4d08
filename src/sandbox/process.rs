//! Talking to a process over its pipes until it ends, without ever blocking on one.

use std::ffi::CString;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::{Duration, Instant};

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio, retry_on_intr};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::group_meter::GroupMeter;
use super::launch::{Launch, is_unstartable};
use super::limits::{Ending, Limit, Limits, MIB};
use super::meter::{CaseTime, Meter};
use super::read_once::{FIRST_DESCRIPTOR, ReadOnceFile};
use super::reap::{expect_children, reap};
use super::system::{self, KillSwitch, Role, Usage};
use super::traced_run;
use crate::error::{Context, Error, Result};
use crate::parallel::lock;
use crate::stop::Stop;

/// How often a running process is checked against its limits.
const TICK: Duration = Duration::from_millis(10);

const READ_SIZE: usize = 64 << 10;

/// How much is kept of a flood on standard error. Its start says what went wrong, and its end how
/// the process ended.
const STDERR_HEAD: usize = READ_SIZE;
const STDERR_TAIL: usize = 4 * READ_SIZE;

/// Where the process reads what it is sent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Feed {
    /// One case on standard input.
    Stdin,
    /// Many cases on descriptor 3, with standard input empty.
    Requests,
}

/// All that one process did.
#[derive(Clone, Debug)]
pub struct Run {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub ending: Ending,
}

/// One of a process's outputs.
pub struct Stream {
    pipe: Option<PipeReader>,
    pub bytes: Vec<u8>,
}

impl Stream {
    /// Takes the bytes without their spare capacity, which would add up over many kept outputs.
    fn take(&mut self) -> Vec<u8> {
        self.bytes.shrink_to_fit();
        std::mem::take(&mut self.bytes)
    }

    fn read(&mut self) {
        let Some(pipe) = &self.pipe else { return };
        self.bytes.reserve(READ_SIZE);
        match rustix::io::read(pipe, spare_capacity(&mut self.bytes)) {
            Ok(1..) | Err(Errno::AGAIN | Errno::INTR) => {}
            _ => self.pipe = None,
        }
    }
}

/// A live process, which is killed with its whole group when this is dropped.
pub struct Process {
    pid: Pid,
    limits: Limits,
    exit_notice: Option<OwnedFd>,
    /// The process dies with the judge by itself, but its children need this.
    _kill_switch: Option<KillSwitch>,
    group_meter: Option<GroupMeter>,
    input: Option<PipeWriter>,
    ending: Option<Ending>,
    pub stdout: Stream,
    pub stderr: Stream,
    meter: Meter,
    checked_at: Instant,
    /// All the CPU time that it used, once it has ended.
    final_cpu: Option<Duration>,
}

impl Process {
    pub fn start(launch: &Launch, arguments: &[CString], feed: Feed) -> Result<Self> {
        expect_children();
        let start = || {
            let (launch, scratch) = launch.for_one_process()?;
            let (read_end, input) = io::pipe()?;
            let ((stdout, stdout_end), (stderr, stderr_end)) = (io::pipe()?, io::pipe()?);
            // The outputs must not block either, because a process can open its own output and
            // empty it between our `poll` and our `read`.
            for ours in [input.as_fd(), stdout.as_fd(), stderr.as_fd()] {
                ioctl_fionbio(ours, true)?;
            }
            let (stdout_end, stderr_end) = (stdout_end.as_fd(), stderr_end.as_fd());
            let kill_switch = launch.role.has_children().then(KillSwitch::new).transpose()?;
            let empty = (feed == Feed::Requests).then(io::pipe).transpose()?.map(|(end, _)| end);
            let (stdin, requests, cpu) = match &empty {
                None => (read_end.as_fd(), None, Some(launch.limits.cpu)),
                Some(empty) => (empty.as_fd(), Some(read_end.as_fd()), None),
            };
            let mut streams =
                Vec::from_iter([stdin, stdout_end, stderr_end].into_iter().chain(requests));
            let read_once_files: Vec<_> =
                launch.read_once_files.iter().map(ReadOnceFile::open).collect::<Result<_, _>>()?;
            if !read_once_files.is_empty() {
                streams.resize(FIRST_DESCRIPTOR, stdin);
                streams.extend(read_once_files.iter().map(AsFd::as_fd));
            }
            let pid = launch.start(arguments, &streams, cpu, kill_switch.as_ref())?;
            let stream = |pipe| Stream { pipe: Some(pipe), bytes: Vec::new() };
            Ok(Self {
                pid,
                limits: launch.limits,
                exit_notice: system::exit_notice(pid),
                _kill_switch: kill_switch,
                group_meter: GroupMeter::new(&launch, pid, scratch),
                input: Some(input),
                ending: None,
                stdout: stream(stdout),
                stderr: stream(stderr),
                meter: Meter::new(launch.limits),
                checked_at: Instant::now(),
                final_cpu: None,
            })
        };
        match start() {
            Err(cause) if is_unstartable(&cause) => {
                Err(Error::in_file(launch.path(), format!("cannot start it: {cause}")))
            }
            started => started.cannot("start it", launch.path()),
        }
    }

    /// Runs one process from start to end.
    pub fn run(launch: &Launch, arguments: &[CString], input: &[u8], stop: Stop) -> Result<Run> {
        let Some(denials) = &launch.denial_log else {
            return Self::run_watched(launch, arguments, input, stop, |_| {});
        };
        let (ending, denied) =
            traced_run::run(launch, arguments, input, stop).cannot("trace it", launch.path())?;
        *lock(denials) = denied;
        stop.check().map(|()| Run { stdout: Vec::new(), stderr: Vec::new(), ending })
    }

    /// As [`Self::run`], and tells `watch` now and then, and at the end, how long it has taken.
    pub fn run_watched(
        launch: &Launch,
        arguments: &[CString],
        mut input: &[u8],
        stop: Stop,
        mut watch: impl FnMut(CaseTime),
    ) -> Result<Run> {
        let mut process = Self::start(launch, arguments, Feed::Stdin)?;
        loop {
            process.send(&mut input);
            if input.is_empty() {
                process.close_input();
            }
            let ending = process.wait(!input.is_empty(), stop)?;
            watch(process.case_time(process.cpu_time()));
            // A compiler that has said this much has failed, and may never finish saying so.
            let is_flooding =
                launch.role == Role::Compiler && process.stderr.bytes.len() > STDERR_TAIL;
            if ending.is_some()
                || is_flooding
                || process.stdout.bytes.len() as u64 > launch.limits.output
            {
                return Ok(process.take_run(ending));
            }
        }
    }

    /// Takes the outputs of a process that has ended or, if there is no `ending`, has printed too
    /// much.
    pub fn take_run(&mut self, ending: Option<Ending>) -> Run {
        let within_limit = self.stdout.bytes.len() as u64 <= self.limits.output;
        let flooded = Ending::Exceeded(Limit::Output(self.limits.output));
        Run {
            stdout: self.stdout.take(),
            stderr: self.stderr.take(),
            ending: ending.filter(|_| within_limit).unwrap_or(flooded),
        }
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Writes as much of `pending` as the pipe has room for, and removes that from `pending`. If
    /// the process no longer reads, all of it is dropped.
    pub fn send(&mut self, pending: &mut &[u8]) {
        let Some(input) = self.input.as_mut().filter(|_| !pending.is_empty()) else { return };
        match input.write(pending) {
            Ok(count) => *pending = &pending[count..],
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            Err(_) => *pending = &[],
        }
    }

    /// Waits at most one tick for something to happen. Returns the process's ending once all of its
    /// output is in.
    pub fn wait(&mut self, sending: bool, stop: Stop) -> Result<Option<Ending>> {
        stop.check()?;
        // A process may end just after its last reply. Its id is then no longer ours to wait for.
        if self.ending.is_some() {
            return Ok(self.ending);
        }
        let silent = self.stdout.pipe.is_none() && self.stderr.pipe.is_none();
        let exit_is_unannounced = silent && self.exit_notice.is_none();
        let patience = if exit_is_unannounced { Duration::from_millis(1) } else { TICK };
        let (read, noticed) = self.poll(sending, patience)?;
        if noticed || (!read && self.exit_notice.is_none() && self.has_exited()) {
            self.end(None)?;
        } else if self.checked_at.elapsed() >= TICK {
            self.check_limits()?;
        }
        Ok(self.ending)
    }

    /// Ends the process if it has passed a limit, and returns its ending if it has one.
    pub fn check_limits(&mut self) -> Result<Option<Ending>> {
        if self.ending.is_none() {
            let gap = std::mem::replace(&mut self.checked_at, Instant::now()).elapsed();
            let (usage, overfull) = match &mut self.group_meter {
                Some(group_meter) => group_meter.measure(gap),
                None => (system::usage(self.pid), None),
            };
            if let Some(limit) = overfull.or(self.meter.read(usage, self.cpu_time(), gap)) {
                self.end(Some(limit))?;
            }
        }
        Ok(self.ending)
    }

    pub fn cpu_time(&self) -> Duration {
        let own = self.final_cpu.unwrap_or_else(|| system::cpu_time(self.pid));
        self.group_meter.as_ref().map_or(own, |group_meter| own.max(group_meter.cpu_time()))
    }

    /// The time of the current case, when the process has used `cpu`.
    pub fn case_time(&self, cpu: Duration) -> CaseTime {
        self.meter.time(cpu)
    }

    /// Whether the process holds so many descriptors or so much memory that a later case could run
    /// out.
    pub fn is_near_rlimits(&self, launch: &Launch) -> bool {
        super::rlimits::is_near_rlimits(self.pid, launch.data_limit())
    }

    /// The most bytes of memory that the process had used by the last check.
    pub fn peak_memory(&self) -> u64 {
        self.meter.peak_memory()
    }

    /// Starts the time limits afresh, for a case that began when the process had used `cpu`.
    pub fn next_case(&mut self, cpu: Duration) {
        self.meter.next_case(cpu);
        self.checked_at = self.checked_at.max(Instant::now() - TICK);
    }

    /// Does `work` with the process stopped, so that it uses nothing while it is not being metered.
    pub fn paused<T>(&mut self, work: impl FnOnce(&Self) -> T) -> T {
        let signal = |process: &Self, signal| {
            if process.ending.is_none() {
                // This fails only if it has just ended, which the next wait finds.
                let _ = kill_process_group(process.pid, signal);
            }
        };
        signal(self, Signal::STOP);
        let result = work(self);
        signal(self, Signal::CONT);
        self.checked_at = Instant::now();
        result
    }

    /// Reads what is ready. Returns whether anything was, and whether the process has ended.
    fn poll(&mut self, sending: bool, patience: Duration) -> Result<(bool, bool)> {
        let wanted: [(Option<BorrowedFd>, _); 4] = [
            (self.stdout.pipe.as_ref().map(AsFd::as_fd), PollFlags::IN),
            (self.stderr.pipe.as_ref().map(AsFd::as_fd), PollFlags::IN),
            (self.exit_notice.as_ref().map(AsFd::as_fd), PollFlags::IN),
            (self.input.as_ref().filter(|_| sending).map(AsFd::as_fd), PollFlags::OUT),
        ];
        let open =
            wanted.iter().filter_map(|(end, events)| Some(PollFd::new(end.as_ref()?, *events)));
        let (mut open, patience) = (Vec::from_iter(open), Timespec::try_from(patience).ok());
        retry_on_intr(|| poll(&mut open, patience.as_ref())).map_err(|cause| {
            Error::new(format!("cannot wait for a process: {cause}")).transient()
        })?;
        let mut ready = open.iter().map(|end| !end.revents().is_empty());
        let [stdout, stderr, ended, _] =
            wanted.map(|(end, _)| end.is_some() && ready.next() == Some(true));
        if stdout {
            self.stdout.read();
        }
        if stderr {
            self.stderr.read();
            let length = self.stderr.bytes.len();
            if length as u64 > MIB {
                self.stderr.bytes.drain(STDERR_HEAD..length - STDERR_TAIL);
            }
        }
        Ok((stdout || stderr, ended))
    }

    /// Whether the process has ended. It is left unreaped, so that its id still names its group and
    /// no other.
    pub fn has_exited(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        self.ending.is_some() || !matches!(waitid(WaitId::Pid(self.pid), options), Ok(None))
    }

    /// Kills whatever is left of the group, notes how it ended, and reads the rest of its output.
    fn end(&mut self, passed: Option<Limit>) -> Result<()> {
        self.exit_notice = None;
        // Even a wait that fails leaves the id free for another process.
        self.ending = Some(Ending::Signalled(libc::SIGKILL));
        let reaped = reap(self.pid).map_err(|cause| {
            Error::new(format!("cannot learn how a process ended: {cause}")).transient()
        })?;
        self.final_cpu = Some(reaped.cpu);
        let usage = Usage { memory: reaped.memory, ..Usage::default() };
        let passed = passed.or(self.group_meter.as_ref().and_then(GroupMeter::finish));
        let passed = passed.or_else(|| self.meter.read(usage, reaped.cpu, Duration::ZERO));
        self.ending = Some(passed.map_or(reaped.ending, Ending::Exceeded));
        // The loop is bounded, because an unconfined process can leave a writer behind.
        for _ in 0..32 {
            if !self.poll(false, Duration::ZERO)?.0 {
                break;
            }
        }
        Ok(())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.ending.is_none() {
            let _ = reap(self.pid);
            self.group_meter.as_ref().and_then(GroupMeter::finish);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sandbox::launch::c_string;
    use crate::sandbox::{Permissions, Sandbox, SandboxMode};

    #[test]
    fn a_process_that_has_ended_keeps_its_ending() {
        let (folder, role) = (tempfile::tempdir().unwrap(), Role::Entry(Permissions::default()));
        let (shell, sandbox) = ("/bin/sh", Sandbox::new(SandboxMode::default()).unwrap());
        let confinement = sandbox.confine(role, folder.path().into(), vec![shell.into()]).unwrap();
        let launch = Launch {
            program: c_string(shell),
            arguments: [shell, "-c", "exit 3"].map(c_string).into(),
            environment: Vec::new(),
            folder: c_string(folder.path()),
            confinement: confinement.into(),
            limits: Limits::RUN,
            reserve: 0,
            role,
            read_once_files: Vec::new(),
            meters_children: false,
            leaves_servers: false,
            quota: None,
            scratch_plan: None,
            denial_log: None,
        };
        let mut process = Process::start(&launch, &[], Feed::Stdin).unwrap();
        while process.wait(false, Stop::NEVER).unwrap().is_none() {}
        assert_eq!(process.wait(false, Stop::NEVER).unwrap(), Some(Ending::Exited(3)));
    }
}
