//! Runs a function entry: its driver calls it once for each input of a batch.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::executor::{Executor, Finish, Input, Mode, Output, Receiver};
use super::grouped;
use super::protocol::Requests;
use super::reusable::Reusable;
use super::session::{Served, Session};
use crate::error::Result;
use crate::language::{Function, Program, Restored};
use crate::sandbox::{Ending, Limit};
use crate::stop::Stop;

/// A batch of fewer calls gains too little from grouped replies.
const WORTH_GROUPING: usize = 1024;

pub struct Called {
    program: Arc<Program>,
    /// Set once the function is known to write to a stream. Each call then has to reply at once, so
    /// that what it wrote can be attributed to it.
    writes: AtomicBool,
    reuse: Reuse,
}

/// Whether a process that has served one batch may serve another.
enum Reuse {
    Never,
    /// The function is trusted to keep no state.
    Trusted(Reusable),
    /// The driver first puts the function's state back, when it gets an empty request.
    Restored(Reusable),
}

impl Called {
    pub fn new(program: Arc<Program>) -> Self {
        Self { program, writes: false.into(), reuse: Reuse::Never }
    }

    /// An executor for a function that is trusted to keep no state. Reusing its process spares an
    /// interpreter the time to start and to warm up.
    pub fn reusing_processes(program: Arc<Program>) -> Self {
        Self { reuse: Reuse::Trusted(Reusable::new(program.clone())), ..Self::new(program) }
    }

    /// An executor that reuses its processes, if the driver can make one as good as new.
    pub fn restoring_processes(program: Arc<Program>) -> Option<Self> {
        let mut restorings = program.restorings.iter();
        let restoring = restorings.find(|it| it.restored == Restored::SourceOnRequest)?;
        Some(Self { reuse: Reuse::Restored(Reusable::restoring(restoring)), ..Self::new(program) })
    }

    /// A process for a batch, with the place to keep it afterwards, if processes are reused.
    fn reused(&self, stop: Stop) -> Result<Option<(Session, &Reusable)>> {
        let (Reuse::Trusted(processes) | Reuse::Restored(processes)) = &self.reuse else {
            return Ok(None);
        };
        if !processes.is_usable() {
            return Ok(None);
        }
        let mut session = processes.take().map_or_else(|| processes.start(), Ok)?;
        if matches!(self.reuse, Reuse::Restored(_)) && !restore(&mut session, stop)? {
            processes.give_up();
            return Ok(None);
        }
        Ok(Some((session, processes)))
    }

    fn make(&self, calls: &mut Calls, receive: Receiver) -> Result<ControlFlow<()>> {
        if self.writes.load(Relaxed) {
            return calls.make(receive);
        }
        let (mut session, processes) = match self.reused(calls.stop)? {
            Some((session, processes)) => (session, Some(processes)),
            None if calls.requests.count() < WORTH_GROUPING => return calls.make(receive),
            None => (calls.session()?, None),
        };
        match grouped::make(&mut session, &mut calls.requests, calls.stop, receive)? {
            Ok(flow) => {
                if let Some(processes) = processes.filter(|_| flow.is_continue()) {
                    processes.keep(session);
                }
                Ok(flow)
            }
            Err(mut interruption) => {
                drop(session);
                if let (Reuse::Restored(processes), Some(_)) = (&self.reuse, processes) {
                    processes.give_up();
                    interruption.excuse_giving_up();
                }
                self.writes.fetch_or(interruption.was_caused_by_output, Relaxed);
                calls.make(&mut |outputs| interruption.resume(outputs, receive))
            }
        }
    }
}

/// Has the driver put the function's state back, and returns whether it did so in silence.
fn restore(session: &mut Session, stop: Stop) -> Result<bool> {
    let (mut request, mut is_silent) = (Requests::default(), true);
    request.push([""; 0]);
    let served = session.serve(&request, 0..1, stop, &mut |outputs| {
        is_silent &= outputs.iter().all(|it| it.answer.is_empty() && it.stderr.is_empty());
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(is_silent && matches!(served, Served::Finished))
}

/// Encodes the inputs up to the first that does not fit the parameters, and returns the reason if
/// there is such an input.
pub(super) fn encode(function: &Function, inputs: &[Input]) -> (Requests, Option<String>) {
    let mut requests = Requests::with_room(inputs);
    let unfit = inputs
        .iter()
        .find_map(|input| requests.try_push(|out| function.write_request(input, out)).err());
    (requests, unfit)
}

impl Executor for Called {
    fn mode(&self) -> Mode {
        Mode::Called
    }

    /// An entry gets a new or a restored process for each batch, so that no output depends on which
    /// batches a thread happened to run before.
    fn run(&self, mut inputs: &[Input], stop: Stop, receive: Receiver) -> Result<()> {
        let Some(function) = self.program.function() else { return Ok(()) };
        while !inputs.is_empty() {
            let (mut calls, unfit) = Calls::new(&self.program, function, inputs, stop);
            let made = self.make(&mut calls, receive)?;
            let Some(cause) = unfit.filter(|_| made.is_continue()) else { break };
            if receive(&[Output::silent(Finish::Uncallable(cause.into()))])?.is_break() {
                break;
            }
            inputs = &inputs[calls.requests.count() + 1..];
        }
        Ok(())
    }

    fn leaks(&self, inputs: &[Input], stop: Stop) -> Result<bool> {
        let Some(function) = self.program.function() else { return Ok(false) };
        let (calls, _) = Calls::new(&self.program, function, inputs, stop);
        let (mut session, all) = (calls.session()?, 0..calls.requests.count());
        let ignore: Receiver = &mut |_| Ok(ControlFlow::Continue(()));
        Ok(match session.serve(&calls.requests, all, stop, ignore)? {
            Served::Finished => session.is_near_rlimits(),
            _ => false,
        })
    }
}

/// The requests of one batch, with all that is needed to start a process for them.
struct Calls<'a> {
    program: &'a Arc<Program>,
    setup: Vec<String>,
    requests: Requests,
    stop: Stop<'a>,
}

impl<'a> Calls<'a> {
    /// The calls that [`encode`] makes of the inputs, and its reason for leaving any out.
    fn new(
        program: &'a Arc<Program>,
        function: &'a Function,
        inputs: &[Input],
        stop: Stop<'a>,
    ) -> (Self, Option<String>) {
        let (requests, unfit) = encode(function, inputs);
        (Self { program, setup: function.setup.fields(), requests, stop }, unfit)
    }

    fn session(&self) -> Result<Session> {
        Session::start(self.program, &self.setup, Mode::Called)
    }

    /// Makes every call, going on in a new process whenever one ends.
    fn make(&self, receive: Receiver) -> Result<ControlFlow<()>> {
        let (mut next, mut doubted, count) = (0, 0..0, self.requests.count());
        while next < count {
            let (first, mut session) = (next, self.session()?);
            while next < count {
                let end = if doubted.contains(&next) { next + 1 } else { count };
                match session.serve(&self.requests, next..end, self.stop, receive)? {
                    Served::Finished => {
                        next = end;
                        continue;
                    }
                    Served::Abandoned => return Ok(ControlFlow::Break(())),
                    Served::InDoubt(calls) => (next, doubted) = (calls.start, calls),
                    Served::Died(call, run) => {
                        drop(session);
                        next = call;
                        if call == first || !self.was_caused_by_leaks(call, run.ending)? {
                            next += 1;
                            if receive(&[Output::of(run, Finish::Died)])?.is_break() {
                                return Ok(ControlFlow::Break(()));
                            }
                        }
                    }
                }
                break;
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Whether `call` passed a limit because of what earlier calls leaked, and not because of its
    /// own needs.
    ///
    /// The call itself is to blame if it fails even after a single other call, although the peaks
    /// of the two together are within the limit.
    fn was_caused_by_leaks(&self, call: usize, ending: Ending) -> Result<bool> {
        let limit = match ending {
            Ending::Exceeded(Limit::Memory(limit)) => limit,
            ending => return Ok(ending == Ending::Exceeded(Limit::Threads)),
        };
        let mut pair = self.session()?;
        let Some(before) = self.peak(&mut pair, call - 1)? else { return Ok(true) };
        if self.peak(&mut pair, call)?.is_some() {
            return Ok(true);
        }
        drop(pair);
        Ok(self.peak(&mut self.session()?, call)?.is_some_and(|alone| before + alone > limit))
    }

    /// Makes one call, and returns the process's peak memory. `None` if the call does not return.
    fn peak(&self, session: &mut Session, call: usize) -> Result<Option<u64>> {
        let ignore: Receiver = &mut |_| Ok(ControlFlow::Continue(()));
        let served = session.serve(&self.requests, call..call + 1, self.stop, ignore)?;
        Ok(matches!(served, Served::Finished).then(|| session.peak_memory()))
    }
}
