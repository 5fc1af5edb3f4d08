//! The moment at which a part of a run ends, if its time is limited.

use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub struct Deadline(pub Option<Instant>);

impl Deadline {
    /// The moment when this share of the time is over.
    pub fn after(time: Option<Duration>, share: f64) -> Self {
        let part = time.and_then(|it| Duration::try_from_secs_f64(it.as_secs_f64() * share).ok());
        Self(part.and_then(|part| Instant::now().checked_add(part)))
    }

    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|moment| Instant::now() > moment)
    }
}
