//! The submissions and runs that wait for a judge. Authors take turns, and each has one judged at a
//! time.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::limits;
use super::pending_run::PendingRun;
use crate::parallel::lock;
use crate::stop::Stop;

/// How often a waiting thread checks whether it should stop.
const POLL_INTERVAL: Duration = Duration::from_millis(200);

/// How many requests may wait for one author's verdicts. Any more are answered at once.
const WAITERS: usize = 32;

#[derive(Default)]
pub struct Queue {
    /// One lane for each author, in the order of their turns.
    lanes: Mutex<VecDeque<Lane>>,
    has_work: Condvar,
}

/// One author's work, of which there is at least one piece.
struct Lane {
    author: i64,
    work: VecDeque<Work>,
    /// Whether the first piece is being judged.
    is_taken: bool,
    resumes: Instant,
    moved: Arc<Condvar>,
}

#[derive(Clone)]
pub enum Work {
    Submission(i64),
    Run(Arc<PendingRun>),
}

pub struct Turn {
    pub work: Work,
    author: i64,
    /// How many authors are in the queue, this one included.
    pub authors: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// With its number among all that wait, where 1 is the next to be judged.
    Queued(usize),
    Judging,
}

impl Place {
    pub fn number(self) -> Option<usize> {
        if let Self::Queued(number) = self { Some(number) } else { None }
    }
}

impl Work {
    fn is_run(&self) -> bool {
        matches!(self, Self::Run(_))
    }

    fn is(&self, submission: i64) -> bool {
        matches!(self, Self::Submission(id) if *id == submission)
    }
}

impl Queue {
    pub fn push(&self, author: i64, submission: i64) {
        self.add(&mut lock(&self.lanes), author, Work::Submission(submission));
    }

    /// Returns false, and queues nothing, if its author has too many in the queue.
    pub fn push_run(&self, author: i64, run: Arc<PendingRun>) -> bool {
        let mut lanes = lock(&self.lanes);
        let own = lanes.iter().filter(|lane| lane.author == author).flat_map(|lane| &lane.work);
        let has_room = own.filter(|work| work.is_run()).count() < limits::QUEUED_RUNS;
        if has_room {
            self.add(&mut lanes, author, Work::Run(run));
        }
        has_room
    }

    fn add(&self, lanes: &mut VecDeque<Lane>, author: i64, work: Work) {
        match lanes.iter_mut().find(|lane| lane.author == author) {
            Some(lane) => lane.work.push_back(work),
            None => lanes.push_back(Lane {
                author,
                work: [work].into(),
                is_taken: false,
                resumes: Instant::now(),
                moved: Arc::default(),
            }),
        }
        self.has_work.notify_one();
    }

    /// Waits for the next turn, unless stopped.
    pub fn take(&self, stop: Stop) -> Option<Turn> {
        let mut lanes = lock(&self.lanes);
        while !stop.is_wanted() {
            let (authors, now) = (lanes.len(), Instant::now());
            if let Some(lane) = lanes.iter_mut().find(|lane| !lane.is_taken && lane.resumes <= now)
            {
                lane.is_taken = true;
                return Some(Turn { work: lane.work[0].clone(), author: lane.author, authors });
            }
            lanes = wait(&self.has_work, lanes);
        }
        None
    }

    /// Ends a turn, and sends its author to the back. If `again` is given, the work stays in the
    /// queue, and is tried again after that long.
    pub fn finish(&self, turn: &Turn, again: Option<Duration>) {
        let mut lanes = lock(&self.lanes);
        let index = lanes.iter().position(|lane| lane.author == turn.author);
        let Some(mut lane) = index.and_then(|index| lanes.remove(index)) else { return };
        let done = lane.work.pop_front();
        lane.work.extend(again.and(done));
        (lane.is_taken, lane.resumes) = (false, Instant::now() + again.unwrap_or_default());
        lane.moved.notify_all();
        if !lane.work.is_empty() {
            lanes.push_back(lane);
        }
    }

    /// How many authors have work in the queue.
    pub fn authors(&self) -> usize {
        lock(&self.lanes).len()
    }

    pub fn is_busy(&self) -> bool {
        !lock(&self.lanes).is_empty()
    }

    pub fn place_now(&self, submission: i64) -> Option<Place> {
        self.place(submission, Duration::ZERO, Stop::NEVER)
    }

    /// The place of an author's first run.
    pub fn place_of_run(&self, author: i64) -> Option<Place> {
        let lanes = lock(&self.lanes);
        let own = lanes.iter().position(|lane| lane.author == author)?;
        Some(place_at(&lanes, own, lanes[own].work.iter().position(Work::is_run)?))
    }

    /// Waits until a submission has left the queue or `timeout` has passed, and returns where it is
    /// then.
    pub fn place(&self, submission: i64, timeout: Duration, stop: Stop) -> Option<Place> {
        let (mut lanes, start) = (lock(&self.lanes), Instant::now());
        loop {
            let (own, index) = lanes.iter().enumerate().find_map(|(own, lane)| {
                Some((own, lane.work.iter().position(|work| work.is(submission))?))
            })?;
            let is_crowded = Arc::strong_count(&lanes[own].moved) > WAITERS;
            if start.elapsed() >= timeout || is_crowded || stop.is_wanted() {
                return Some(place_at(&lanes, own, index));
            }
            lanes = wait(&lanes[own].moved.clone(), lanes);
        }
    }
}

/// The place of the work at `index` in the lane at `own`, if nothing more is queued.
///
/// Each lane has a turn in each of the `index` rounds before this work's. A lane that is further
/// ahead has one more, unless it is being judged and so is about to go to the back.
fn place_at(lanes: &VecDeque<Lane>, own: usize, index: usize) -> Place {
    if index == 0 && lanes[own].is_taken {
        return Place::Judging;
    }
    let turns_before = |(position, lane): (usize, &Lane)| match position == own {
        true => index - usize::from(lane.is_taken),
        false => {
            let waiting = lane.work.len() - usize::from(lane.is_taken);
            waiting.min(index + usize::from(position < own && !lane.is_taken))
        }
    };
    Place::Queued(1 + lanes.iter().enumerate().map(turns_before).sum::<usize>())
}

fn wait<'a, T>(condition: &Condvar, guard: MutexGuard<'a, T>) -> MutexGuard<'a, T> {
    condition.wait_timeout(guard, POLL_INTERVAL).unwrap_or_else(PoisonError::into_inner).0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newcomer_waits_for_one_job_of_an_author_who_has_many() {
        let queue = Queue::default();
        (10..14).for_each(|submission| queue.push(1, submission));
        let first = queue.take(Stop::NEVER).unwrap();
        (20..22).for_each(|submission| queue.push(2, submission));
        assert_eq!(queue.place_now(10), Some(Place::Judging));
        let places = [20, 11, 21, 12, 13].map(|one| queue.place_now(one).unwrap());
        assert_eq!(places, [1, 2, 3, 4, 5].map(Place::Queued));
        queue.finish(&first, None);
        let next = |_| {
            let turn = queue.take(Stop::NEVER).unwrap();
            queue.finish(&turn, None);
            let Work::Submission(id) = turn.work else { panic!("no run was queued") };
            id
        };
        assert_eq!([(); 5].map(next), [20, 11, 21, 12, 13]);
        assert!(!queue.is_busy());
    }
}
