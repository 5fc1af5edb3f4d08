//! Makes many quick calls whose replies come in groups, which saves two system calls on each.
//!
//! This works only while no call writes, dies or nears a limit, because such an event cannot be
//! attributed to one call of a group. After such an interruption all the calls are made again, and
//! each replies at once.

use std::ops::{ControlFlow, Range};

use super::executor::{Finish, Output, Receiver};
use super::protocol::Requests;
use super::session::{Served, Session};
use crate::error::Result;
use crate::sandbox::Ending;
use crate::stop::Stop;

/// The most calls that reply together.
const GROUP_SIZE: usize = 1024;

/// The exit status of a driver that cannot put its state back.
const GAVE_UP: i32 = 125;

/// An event that ended a run of grouped calls, and the state of the search for the call that caused
/// it.
pub struct Interruption {
    pub was_caused_by_output: bool,
    /// The calls among which the cause lies. The outputs of all earlier calls have been handed on.
    suspects: Range<usize>,
    /// The output or the crash that was seen. It is dropped once a suspect does something similar
    /// again. A passed limit leaves no evidence, since the calls may have passed it only together.
    evidence: Option<Output<'static>>,
    /// How many calls have been made again.
    repeated: usize,
}

/// Lets each reply wait, but for the last of each group.
pub fn let_wait(requests: &mut Requests) {
    let count = requests.count();
    requests.let_wait(|number| number + 1 < count && (number + 1) % GROUP_SIZE > 0);
}

/// Makes all the calls with grouped replies. The inner error says what interrupted them.
pub fn make(
    session: &mut Session,
    requests: &mut Requests,
    stop: Stop,
    receive: Receiver,
) -> Result<Result<ControlFlow<()>, Interruption>> {
    let count = requests.count();
    let_wait(requests);
    let (first, evidence) = match session.serve(requests, 0..count, stop, receive)? {
        Served::Finished => return Ok(Ok(ControlFlow::Continue(()))),
        Served::Abandoned => return Ok(Ok(ControlFlow::Break(()))),
        Served::InDoubt(calls) => (calls.start, None),
        Served::Died(call, run) if matches!(run.ending, Ending::Exceeded(_)) => {
            (call, session.unattributed_output.clone().filter(is_irregular))
        }
        Served::Died(call, run) => (call, Some(Output::of(run, Finish::Died))),
    };
    requests.let_wait(|_| false);
    Ok(Err(Interruption {
        was_caused_by_output: session.unattributed_output.is_some(),
        suspects: first..count.min((first + 1).next_multiple_of(GROUP_SIZE)),
        evidence,
        repeated: 0,
    }))
}

impl Interruption {
    /// Drops the evidence if it is how a restoring process gives up: by its own exit status, or by
    /// overflowing its smaller stack.
    pub fn excuse_giving_up(&mut self) {
        let gave_up = [Ending::Exited(GAVE_UP), Ending::Signalled(libc::SIGSEGV)].map(Finish::Died);
        self.evidence.take_if(|evidence| gave_up.contains(&evidence.finish));
    }

    /// Hands on the outputs of the repeated calls, except those that were handed on before.
    ///
    /// If no suspect misbehaves again, the entry did so by chance. That must not pass, so the last
    /// suspect is given the evidence as its output.
    pub fn resume(&mut self, outputs: &[Output], receive: Receiver) -> Result<ControlFlow<()>> {
        let start = self.repeated;
        self.repeated += outputs.len();
        let place = |call: usize| call.saturating_sub(start).min(outputs.len());
        let (first, end) = (place(self.suspects.start), place(self.suspects.end));
        if outputs[first..end].iter().any(is_irregular) {
            self.evidence = None;
        }
        match self.evidence.take_if(|_| self.repeated >= self.suspects.end) {
            Some(mut evidence) => {
                let last = &outputs[end - 1];
                if evidence.finish == Finish::Returned && evidence.answer.trim_ascii().is_empty() {
                    evidence = Output { stderr: evidence.stderr, ..last.to_static() };
                }
                receive(&[&outputs[first..end - 1], &[evidence], &outputs[end..]].concat())
            }
            None if first == outputs.len() => Ok(ControlFlow::Continue(())),
            None => receive(&outputs[first..]),
        }
    }
}

fn is_irregular(output: &Output) -> bool {
    let printed = !output.is_returned && !output.answer.trim_ascii().is_empty();
    printed || !output.stderr.is_empty() || output.finish != Finish::Returned
}
