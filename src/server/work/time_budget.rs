//! The time that one submission may take, and the stalls of ours for which it is not blamed.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::judge::{Cause, Judgement};
use crate::stop::Stop;
use crate::verdict::Verdict;

const BEAT: Duration = Duration::from_millis(100);

/// A longer time between two beats means that the server was suspended, or the machine thrashing.
const STALL: Duration = Duration::from_millis(600);

pub struct TimeBudget {
    allowed: Duration,
    spent: Duration,
}

impl TimeBudget {
    pub fn new(allowed: Duration) -> Self {
        Self { allowed, spent: Duration::ZERO }
    }

    /// Judges under a stop that also comes when the budget runs out, which is a `timeout`.
    pub fn spend<T: From<Judgement>>(
        &mut self,
        stop: Stop,
        judge: impl FnOnce(Stop) -> Result<T>,
    ) -> Result<T> {
        let start = Instant::now();
        let is_over = || stop.is_wanted() || self.spent + start.elapsed() >= self.allowed;
        let judged = judge(Stop(&is_over));
        self.spent += start.elapsed();
        match judged {
            Err(error) if error.is_stop() && !stop.is_wanted() => {
                Ok(Judgement::because(Verdict::Timeout, Cause::Overtime(self.allowed.as_secs()))
                    .into())
            }
            judged => judged,
        }
    }
}

/// Judges. If the server stalled meanwhile, a failure that this may have caused becomes an error
/// that is worth another try.
pub fn discounting_stalls(judge: impl FnOnce() -> Result<Judgement>) -> Result<Judgement> {
    let (running, done) = mpsc::channel::<()>();
    let mut last_beat = Instant::now();
    let watch = move || {
        loop {
            let is_done = done.recv_timeout(BEAT) != Err(RecvTimeoutError::Timeout);
            let has_stalled = std::mem::replace(&mut last_beat, Instant::now()).elapsed() > STALL;
            if has_stalled || is_done {
                return has_stalled;
            }
        }
    };
    let watcher = thread::Builder::new().spawn(watch);
    let watcher = watcher.map_err(|cause| Error::new(cause).transient())?;
    let judgement = judge()?;
    drop(running);
    let is_doubtful = judgement.verdict == Verdict::Timeout || !judgement.is_lasting();
    if is_doubtful && watcher.join().unwrap_or(true) {
        return Err(Error::new("the server stalled while it was being judged").transient());
    }
    Ok(judgement)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::server::limits;

    #[test]
    fn a_spent_budget_is_a_timeout_and_a_stop_of_the_server_is_none() {
        let allowed = limits::judging(Duration::from_secs(2));
        let judge = |stop: Stop| stop.check().map(|()| Judgement::new(Verdict::Pass));
        assert!(TimeBudget::new(allowed).spend(Stop::NEVER, judge).unwrap().passed());
        let spend = |stop| TimeBudget { allowed, spent: allowed }.spend(stop, judge);
        assert!(spend(Stop(&|| true)).unwrap_err().is_stop());
        assert_eq!(spend(Stop::NEVER).unwrap().cause, Some(Cause::Overtime(180)));
    }

    #[test]
    fn an_entrys_own_fault_stands() {
        let wrong = Judgement::new(Verdict::WrongAnswer);
        assert_eq!(discounting_stalls(|| Ok(wrong.clone())), Ok(wrong));
    }
}
