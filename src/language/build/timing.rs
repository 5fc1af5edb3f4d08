//! How long a program's processes have taken, in ways that do not depend on the machine's load.

use std::cell::Cell;
use std::sync::Mutex;
use std::time::Duration;

use crate::parallel::lock;
use crate::sandbox::CaseTime;

/// A case is not charged for this much idleness, since it may have been waiting for a busy judge.
const FREE_IDLENESS: Duration = Duration::from_millis(500);

thread_local! {
    /// The work of all the processes that this thread has run.
    static WORK_OF_THREAD: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// Measures the work of the processes that one thread runs, whatever other threads run beside it.
#[derive(Clone, Copy)]
pub struct WorkClock(Duration);

impl WorkClock {
    pub fn start() -> Self {
        Self(WORK_OF_THREAD.get())
    }

    /// The work since the start. It has to be read on the same thread.
    pub fn read(&self) -> Duration {
        WORK_OF_THREAD.get().saturating_sub(self.0)
    }
}

#[derive(Default)]
pub struct Timing(Mutex<Totals>);

#[derive(Default)]
struct Totals {
    fresh_count: u32,
    fresh_time: Duration,
    work: Duration,
    slowest: Duration,
}

impl Timing {
    /// Notes a process that has run one case from start to end.
    pub fn add_fresh(&self, time: CaseTime) {
        let totals = &mut *lock(&self.0);
        totals.fresh_count = totals.fresh_count.saturating_add(1);
        totals.fresh_time += time.total;
    }

    /// Notes that a case, which had taken `before`, has now taken `now`.
    pub fn add_work(&self, before: CaseTime, now: CaseTime) {
        let work = |time: CaseTime| time.cpu.max(time.total.saturating_sub(FREE_IDLENESS));
        let added = work(now).saturating_sub(work(before));
        lock(&self.0).work += added;
        WORK_OF_THREAD.set(WORK_OF_THREAD.get() + added);
    }

    /// Notes that one case has surely used this much CPU time.
    pub fn add_case(&self, cpu: Duration) {
        let totals = &mut *lock(&self.0);
        totals.slowest = totals.slowest.max(cpu);
    }

    /// The mean time of a fresh process.
    pub fn mean(&self) -> Duration {
        let totals = lock(&self.0);
        totals.fresh_time / totals.fresh_count.max(1)
    }

    /// The CPU time of all cases so far, with any long sleep.
    pub fn work(&self) -> Duration {
        lock(&self.0).work
    }

    /// The CPU time of the slowest case.
    pub fn slowest(&self) -> Duration {
        lock(&self.0).slowest
    }
}
