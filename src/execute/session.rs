//! Many cases in one process, each held to the limits by itself.
//!
//! Requests stream in and replies stream out, so the judge sees only roughly when a case began. It
//! ends a case that has surely passed a limit, and hands on a reply only if its case surely has
//! not. What lies between is left in doubt, to be tried again one request at a time.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::executor::{Finish, Mode, Output, Receiver};
use super::protocol::{Cursor, Marker, Reply, Requests};
use crate::error::Result;
use crate::language::Program;
use crate::sandbox::{CaseTime, Ending, Feed, Limit, Process, Run};
use crate::stop::Stop;

/// Replies are handed on before the batch is over once they have waited this long, or once they
/// take this many bytes or are this many.
const LONGEST_WAIT: Duration = Duration::from_millis(100);
const MOST_BYTES_WAITING: usize = 256 << 10;
const MOST_REPLIES_WAITING: usize = 4096;

/// How [`Session::serve`] ended. Only after `Finished` can the session be used again.
pub enum Served {
    Finished,
    /// The receiver wanted no more.
    Abandoned,
    /// The process ended in the request with this number; all before it were handed on.
    Died(usize, Run),
    /// One of these requests may have passed a limit; all before them were handed on.
    InDoubt(Range<usize>),
}

/// One running driver, and the replies that it has sent.
pub struct Session {
    program: Arc<Program>,
    process: Process,
    marker: Marker,
    /// The first request, until it has been sent.
    greeting: Vec<u8>,
    mode: Mode,
    /// The last reading of the case that is running.
    case_time: CaseTime,
    /// The replies that have arrived and have yet to be handed on.
    replies: Vec<Reply>,
    /// What a group of calls wrote, where it is not known which of them did. This ends the session.
    pub unattributed_output: Option<Output<'static>>,
}

/// An upper bound on the CPU time of each case, from readings taken after each wait.
struct CpuBound {
    /// The last two readings. A reply that is new after a wait was written after the older one.
    readings: [Duration; 2],
    earliest_start: Duration,
}

impl CpuBound {
    fn new(cpu: Duration) -> Self {
        Self { readings: [cpu; 2], earliest_start: cpu }
    }

    /// Takes a reading after a wait. If some case `replied` in that wait, returns the most CPU time
    /// that any such case can have used, and otherwise zero.
    fn read(&mut self, cpu: Duration, replied: bool) -> Duration {
        let [older, newer] = self.readings;
        self.readings = [newer, cpu];
        let start = if replied { std::mem::replace(&mut self.earliest_start, older) } else { cpu };
        cpu.saturating_sub(start)
    }
}

impl Session {
    pub fn start(program: &Arc<Program>, setup: &[String], mode: Mode) -> Result<Self> {
        let process = Process::start(&program.launch, &[], Feed::Requests)?;
        let (marker, greeting) = Marker::greet(setup);
        Ok(Self {
            program: program.clone(),
            process,
            marker,
            greeting,
            mode,
            case_time: CaseTime::default(),
            replies: Vec::new(),
            unattributed_output: None,
        })
    }

    pub fn is_alive(&self) -> bool {
        !self.process.has_exited()
    }

    pub fn is_near_rlimits(&self) -> bool {
        self.process.is_near_rlimits(&self.program.launch)
    }

    pub fn peak_memory(&self) -> u64 {
        self.process.peak_memory()
    }

    /// Makes the requests with these numbers, and gives `receive` their outputs.
    pub fn serve(
        &mut self,
        requests: &Requests,
        numbers: Range<usize>,
        stop: Stop,
        receive: Receiver,
    ) -> Result<Served> {
        let greeting = std::mem::take(&mut self.greeting);
        let mut unsent = [greeting.as_slice(), requests.bytes(numbers.clone())];
        let limits = self.program.launch.limits;
        let cpu = if greeting.is_empty() { self.process.cpu_time() } else { Duration::ZERO };
        let (mut bound, mut handed_on) = (CpuBound::new(cpu), Instant::now());
        self.next_case(cpu);
        let mut next = numbers.start;
        while next < numbers.end {
            let sending = self.send(&mut unsent);
            let mut ending = self.process.wait(sending, stop)?;
            let earlier = self.replies.len();
            let flooded = self.take_replies(numbers.end - next);
            let (cpu, replied) = (self.process.cpu_time(), self.replies.len() > earlier);
            self.note_time(cpu, replied);
            let answered = next + self.replies.len();
            let is_over = flooded || answered == numbers.end;
            let is_due = !self.replies.is_empty() && self.has_waited(handed_on);
            let was_slow = bound.read(cpu, replied) > limits.cpu;
            if !(is_over || is_due || was_slow || ending.is_some()) {
                continue;
            }
            ending = ending.or(self.process.check_limits()?);
            let limit = match ending {
                Some(Ending::Exceeded(limit @ (Limit::Memory(_) | Limit::Threads))) => Some(limit),
                _ => was_slow.then_some(Limit::Cpu(limits.cpu)),
            };
            if let Some(limit) = limit.filter(|_| !self.replies.is_empty()) {
                return Ok(match numbers.len() {
                    1 => Served::Died(next, self.run_past_limit(limit)),
                    _ => Served::InDoubt(next..numbers.end.min(answered + 1)),
                });
            } else if self.hand_on(answered < numbers.end, receive)?.is_break() {
                return Ok(Served::Abandoned);
            } else if answered < numbers.end && (flooded || ending.is_some()) {
                return Ok(Served::Died(
                    answered,
                    self.unfinished_run(ending.filter(|_| !flooded)),
                ));
            }
            (next, handed_on) = (answered, Instant::now());
        }
        Ok(Served::Finished)
    }

    fn next_case(&mut self, cpu: Duration) {
        self.process.next_case(cpu);
        self.case_time = CaseTime::default();
    }

    /// Time that is read together with a reply may be shared among several cases.
    fn note_time(&mut self, cpu: Duration, replied: bool) {
        let (timing, now) = (&self.program.timing, self.process.case_time(cpu));
        timing.add_work(std::mem::replace(&mut self.case_time, now), now);
        if replied { self.next_case(cpu) } else { timing.add_case(now.cpu) }
    }

    /// Sends as much as the process takes, and returns whether anything is left to send.
    fn send(&mut self, unsent: &mut [&[u8]; 2]) -> bool {
        unsent.iter_mut().any(|bytes| {
            self.process.send(bytes);
            !bytes.is_empty()
        })
    }

    fn cursor(&self) -> Cursor {
        self.replies.last().map(|reply| reply.end).unwrap_or_default()
    }

    /// Collects complete replies, up to `most` in all. Returns whether the next one has too much
    /// output. For grouped calls, any output besides their values is too much.
    fn take_replies(&mut self, most: usize) -> bool {
        let limit = self.program.launch.limits.output as usize;
        let (stdout, stderr) = (&self.process.stdout.bytes, &self.process.stderr.bytes);
        while self.replies.len() < most {
            match self.marker.reply(stdout, stderr, self.cursor()) {
                Some(reply) if reply.has_several => {
                    let wrote = !(reply.printed.is_empty() && reply.stderr.is_empty());
                    if wrote
                        || (reply.size > limit && reply.divide(stdout).any(|one| one.size > limit))
                    {
                        self.unattributed_output = wrote.then(|| Output {
                            answer: stdout[reply.printed].to_vec().into(),
                            stderr: stderr[reply.stderr].to_vec().into(),
                            ..Output::silent(Finish::Returned)
                        });
                        return true;
                    }
                    self.replies.extend(reply.divide(stdout).take(most - self.replies.len()));
                }
                Some(reply) if reply.size > limit => return true,
                Some(reply) => self.replies.push(reply),
                // The slack is for replies whose marker on standard error is still to be read.
                None => return stdout.len() - self.cursor().stdout > limit + MOST_BYTES_WAITING,
            }
        }
        false
    }

    fn has_waited(&self, since: Instant) -> bool {
        let waiting = self.process.stdout.bytes.len() + self.process.stderr.bytes.len();
        waiting > MOST_BYTES_WAITING
            || self.replies.len() >= MOST_REPLIES_WAITING
            || since.elapsed() > LONGEST_WAIT
    }

    /// Gives the replies to `receive`, with the process paused if it `is_busy`.
    fn hand_on(&mut self, is_busy: bool, receive: Receiver) -> Result<ControlFlow<()>> {
        let used = self.cursor();
        let mut deliver = |process: &Process| {
            let (stdout, stderr) = (&*process.stdout.bytes, &*process.stderr.bytes);
            let replies = self.replies.drain(..);
            receive(&match self.mode {
                Mode::Called => Vec::from_iter(replies.map(|it| called(it, stdout, stderr))),
                _ => Vec::from_iter(replies.map(|it| replayed(it, stdout, stderr))),
            })
        };
        let flow = if is_busy { self.process.paused(deliver) } else { deliver(&self.process) };
        self.process.stdout.bytes.drain(..used.stdout);
        self.process.stderr.bytes.drain(..used.stderr);
        flow
    }

    /// The run of the only case that was sent, which replied after it had passed `limit`.
    fn run_past_limit(&self, limit: Limit) -> Run {
        let reply = &self.replies[0];
        Run {
            stdout: self.process.stdout.bytes[reply.answer.clone()].to_vec(),
            stderr: self.process.stderr.bytes[reply.stderr.clone()].to_vec(),
            ending: Ending::Exceeded(limit),
        }
    }

    /// The run of a case that never replied: its process ended or, if there is no `ending`, it
    /// printed too much.
    fn unfinished_run(&mut self, ending: Option<Ending>) -> Run {
        let mut run = self.program.explain(self.process.take_run(ending));
        self.marker.erase(&mut run.stderr);
        run
    }
}

fn called<'a>(reply: Reply, stdout: &'a [u8], stderr: &'a [u8]) -> Output<'a> {
    Output {
        answer: stdout[reply.answer].into(),
        blank: if reply.is_returned { stdout[reply.printed].into() } else { Default::default() },
        stderr: stderr[reply.stderr].into(),
        is_returned: reply.is_returned,
        finish: Finish::Returned,
    }
}

/// The output of a replayed case. The driver sends the case's ending as the last two bytes of
/// standard error.
fn replayed<'a>(reply: Reply, stdout: &'a [u8], stderr: &'a [u8]) -> Output<'a> {
    let (stderr, ending) = match &stderr[reply.stderr] {
        [stderr @ .., 0, status] => (stderr, Ending::Exited((*status).into())),
        [stderr @ .., 1, signal] => (stderr, Ending::Signalled((*signal).into())),
        // Only an entry that writes markers itself gets here.
        stderr => (stderr, Ending::Signalled(libc::SIGKILL)),
    };
    let (answer, finish) = (stdout[reply.answer].into(), Finish::Replayed(ending));
    Output { answer, stderr: stderr.into(), ..Output::silent(finish) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bound after each wait, given the CPU time then and whether a reply came.
    fn bounds<const N: usize>(waits: [(u64, bool); N]) -> [u128; N] {
        let mut bound = CpuBound::new(Duration::ZERO);
        waits.map(|(cpu, replied)| bound.read(Duration::from_millis(cpu), replied).as_millis())
    }

    #[test]
    fn a_watched_case_is_charged_two_readings_at_most_of_those_before_it() {
        let waits = [(10, false), (20, false), (30, true), (40, false), (50, true)];
        assert_eq!(bounds(waits), [0, 0, 30, 0, 40]);
    }

    #[test]
    fn a_case_that_ran_ahead_unwatched_is_charged_for_that() {
        assert_eq!(bounds([(10, false), (900, true), (1500, true)]), [0, 900, 1500]);
    }
}
