//! Calls a function so that each call is the first that it has had.
//!
//! A process that can restore the function's state says so before its first call, by writing
//! [`ACKNOWLEDGEMENT`] to both streams. When it meets something that it cannot put back, it just
//! exits, and that call gets a new process.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::called::{Called, encode};
use super::executor::{Executor, Input, Mode, Output, Receiver};
use super::protocol::Requests;
use super::reusable::Reusable;
use super::session::{Served, Session};
use super::{fallback, grouped};
use crate::error::Result;
use crate::language::{Function, Program, Restored};
use crate::stop::Stop;

const ACKNOWLEDGEMENT: &[u8] = b"restoring\n";

pub struct FirstCalls {
    program: Arc<Program>,
    /// The ways to restore the function's state, the quickest first.
    restorers: Vec<Restorer>,
    /// Whether the last process that was started to restore got no further than its first call.
    is_failing: AtomicBool,
    in_new_processes: Called,
    /// Whether a call has had a new process although there are ways to restore.
    fell_back: AtomicBool,
}

struct Restorer {
    processes: Reusable,
    /// Whether replies may come in groups. They stop doing so once a group has been lost.
    groups_replies: AtomicBool,
}

/// What came of the first call in a new process that is to restore.
enum Start {
    Ready(Box<Session>),
    /// It would restore, but the call ended it.
    Died,
    /// It cannot restore this function.
    Unacknowledged,
}

impl FirstCalls {
    pub fn new(program: Arc<Program>) -> Self {
        let ways = program.restorings.iter().filter(|it| it.restored != Restored::SourceOnRequest);
        let restorers = ways.map(|restoring| Restorer {
            processes: Reusable::restoring(restoring),
            // A reply that waited in memory would be lost when that is put back.
            groups_replies: (restoring.restored != Restored::Memory).into(),
        });
        Self {
            restorers: restorers.collect(),
            is_failing: false.into(),
            fell_back: false.into(),
            in_new_processes: Called::new(program.clone()),
            program,
        }
    }

    /// Whether, as far as is known yet, a call needs no new process.
    pub fn restores(&self) -> bool {
        self.may_restore() && !self.is_failing.load(Relaxed)
    }

    /// Whether any output could still come from a restored process.
    pub fn may_restore(&self) -> bool {
        self.restorers.iter().any(|restorer| restorer.processes.is_usable())
    }

    pub fn fell_back(&self) -> bool {
        self.fell_back.load(Relaxed)
    }

    /// Gives every further call a new process.
    pub fn distrust(&self) {
        self.restorers.iter().for_each(|restorer| restorer.processes.give_up());
    }

    /// A process that restores by the first way that works. A new one is tried on `input`.
    fn session(
        &self,
        function: &Function,
        input: &[Input],
        stop: Stop,
    ) -> Result<Option<(&Restorer, Session)>> {
        for restorer in self.restorers.iter().filter(|it| it.processes.is_usable()) {
            if let Some(session) = restorer.processes.take() {
                return Ok(Some((restorer, session)));
            }
            let started = start(&restorer.processes, &encode(function, input).0, stop)?;
            self.is_failing.store(!matches!(started, Start::Ready(_)), Relaxed);
            match started {
                Start::Ready(session) => return Ok(Some((restorer, *session))),
                Start::Died => break,
                Start::Unacknowledged => restorer.processes.give_up(),
            }
        }
        Ok(None)
    }

    /// Makes the requests from `next` on, and returns the number of the first that got no reply.
    /// `None` if the receiver wants no more. The requests end before any input that does not fit.
    fn restore(
        &self,
        function: &Function,
        inputs: &[Input],
        requests: &mut Requests,
        mut next: usize,
        stop: Stop,
        receive: Receiver,
    ) -> Result<Option<usize>> {
        let count = requests.count();
        while next < count
            && let Some((restorer, mut session)) =
                self.session(function, &inputs[next..=next], stop)?
        {
            let is_grouped = restorer.groups_replies.load(Relaxed);
            match is_grouped {
                true => grouped::let_wait(requests),
                false => requests.let_wait(|_| false),
            }
            next = match session.serve(requests, next..count, stop, receive)? {
                Served::Finished => {
                    restorer.processes.keep(session);
                    return Ok(Some(count));
                }
                Served::Abandoned => return Ok(None),
                Served::Died(number, _) => number,
                Served::InDoubt(numbers) => numbers.start,
            };
            if !is_grouped {
                break;
            }
            // Only single replies show which call of the group was the cause.
            restorer.groups_replies.store(false, Relaxed);
        }
        Ok(Some(next))
    }

    fn run_in_new_processes(&self, inputs: &[Input], stop: Stop, receive: Receiver) -> Result<()> {
        self.fell_back.store(!self.restorers.is_empty(), Relaxed);
        let mut flow = ControlFlow::Continue(());
        for input in inputs.chunks(1) {
            self.in_new_processes.run(input, stop, &mut |outputs| {
                flow = receive(outputs)?;
                Ok(flow)
            })?;
            if flow.is_break() {
                break;
            }
        }
        Ok(())
    }
}

impl Executor for FirstCalls {
    fn mode(&self) -> Mode {
        Mode::Fresh
    }

    fn run(&self, inputs: &[Input], stop: Stop, receive: Receiver) -> Result<()> {
        let Some(function) = self.program.function() else { return Ok(()) };
        let (mut requests, _) = encode(function, inputs);
        let restored = |numbers: Range<usize>, receive: Receiver| {
            let reached =
                self.restore(function, inputs, &mut requests, numbers.start, stop, receive)?;
            Ok(reached.filter(|number| numbers.contains(number)))
        };
        let fresh =
            |inputs: &[Input], receive: Receiver| self.run_in_new_processes(inputs, stop, receive);
        fallback::alternate(inputs, receive, restored, fresh)
    }
}

/// Starts a process, and makes one call whose output only shows whether it restores. That is so if
/// the acknowledgement comes first, since what a source prints as it is loaded is part of every first
/// call.
fn start(processes: &Reusable, request: &Requests, stop: Stop) -> Result<Start> {
    let acknowledges =
        |streams: [&[u8]; 2]| streams.iter().all(|it| it.starts_with(ACKNOWLEDGEMENT));
    let (mut session, mut is_ready) = (processes.start()?, false);
    let served = session.serve(request, 0..1, stop, &mut |outputs: &[Output]| {
        is_ready |= outputs.iter().any(|it| acknowledges([&it.answer, &it.stderr]));
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(match served {
        Served::Finished if is_ready => Start::Ready(session.into()),
        Served::Died(_, run) if acknowledges([&run.stdout, &run.stderr]) => Start::Died,
        _ => Start::Unacknowledged,
    })
}
