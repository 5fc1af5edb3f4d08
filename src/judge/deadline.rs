//! The point at which a part of a run ends, if its time is limited.

use std::time::{Duration, Instant};

use crate::judge::request::{Budget, Clock};
use crate::language::WorkClock;

#[derive(Clone, Copy, Default)]
pub enum Deadline {
    #[default]
    Never,
    At(Instant),
    /// This has to be read on the thread that set it.
    AfterWork(WorkClock, Duration),
}

impl Deadline {
    /// The point at which this share of the budget's time is over.
    pub fn after(budget: Budget, share: f64) -> Self {
        let part = |time: Duration| Duration::try_from_secs_f64(time.as_secs_f64() * share).ok();
        match (budget.time.and_then(part), budget.clock) {
            (None, _) => Self::Never,
            (Some(part), Clock::Wall) => {
                Instant::now().checked_add(part).map_or(Self::Never, Self::At)
            }
            (Some(part), Clock::Work) => Self::AfterWork(WorkClock::start(), part),
        }
    }

    pub fn time_left(self) -> Option<Duration> {
        match self {
            Self::Never => None,
            Self::At(moment) => Some(moment.saturating_duration_since(Instant::now())),
            Self::AfterWork(clock, work) => Some(work.saturating_sub(clock.read())),
        }
    }

    pub fn has_passed(self) -> bool {
        self.time_left() == Some(Duration::ZERO)
    }
}
