//! A program run again and again in one process, with its state put back in between.
//!
//! The fields of a request are its standard input and then its arguments. A case's standard error
//! ends in two more bytes: 0 and its exit status, or 1 and the signal that killed it. A driver that
//! meets something which it cannot put back just exits.

use std::iter::once;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::executor::{Executor, Input, Mode, Receiver};
use super::fallback;
use super::fresh::Fresh;
use super::idle::IdleSessions;
use super::protocol::Requests;
use super::session::{Served, Session};
use crate::error::Result;
use crate::exact;
use crate::language::{Feed, Program};
use crate::stop::Stop;

pub struct Replayed {
    program: Arc<Program>,
    fresh: Fresh,
    idle: IdleSessions,
}

impl Replayed {
    /// `program` is the build for replay, and `fresh` is the ordinary build of the same source.
    pub fn new(program: Program, fresh: Arc<Program>) -> Self {
        Self { program: program.into(), fresh: Fresh(fresh), idle: IdleSessions::default() }
    }

    /// The same executor, allowed to read `folder`, as by [`Program::on_files`].
    pub fn on_files(&self, folder: &Path) -> Result<Self> {
        Ok(Self::new(self.program.on_files(folder)?, self.fresh.0.on_files(folder)?.into()))
    }

    fn session(&self) -> Result<Session> {
        let start = || Session::start(&self.program, &[], Mode::Replayed);
        self.idle.take().map_or_else(start, Ok)
    }

    /// Replays these requests until one cannot be replayed, and returns that one's number. `None`
    /// if all were replayed, or if the receiver wants no more.
    fn replay(
        &self,
        requests: &Requests,
        numbers: Range<usize>,
        stop: Stop,
        receive: Receiver,
    ) -> Result<Option<usize>> {
        let end = numbers.end;
        match self.serve(requests, once(numbers), stop, receive)? {
            // A process that ends loses its unsent replies, so the cause may be a later request.
            // Sending the requests one at a time finds it.
            Some(first) if first + 1 < end => {
                self.serve(requests, (first..end).map(|number| number..number + 1), stop, receive)
            }
            certain => Ok(certain),
        }
    }

    /// Sends each part once the last is answered. Returns the first request that got no answer.
    fn serve(
        &self,
        requests: &Requests,
        parts: impl IntoIterator<Item = Range<usize>>,
        stop: Stop,
        receive: Receiver,
    ) -> Result<Option<usize>> {
        let mut session = self.session()?;
        for numbers in parts {
            match session.serve(requests, numbers, stop, receive)? {
                Served::Finished => {}
                Served::Abandoned => return Ok(None),
                Served::Died(number, _) => return Ok(Some(number)),
                Served::InDoubt(numbers) => return Ok(Some(numbers.start)),
            }
        }
        self.idle.keep(session);
        Ok(None)
    }
}

impl Executor for Replayed {
    fn mode(&self) -> Mode {
        Mode::Replayed
    }

    fn run(&self, inputs: &[Input], stop: Stop, receive: Receiver) -> Result<()> {
        let Some(feeding) = self.program.feeding() else { return Ok(()) };
        let mut requests = Requests::with_room(inputs);
        for input in inputs {
            if let Some(end) = feeding.line_end(input) {
                requests.push_joined(&[input, end]);
                continue;
            }
            let Feed { arguments, stdin: (text, end) } = feeding.feed(input)?;
            // A field cannot hold every byte, and the drivers read it as UTF-8.
            let Some(text) = exact::as_text(&text) else {
                return self.fresh.run(inputs, stop, receive);
            };
            requests.push(once([text, end].concat().into()).chain(arguments));
        }
        fallback::alternate(
            inputs,
            receive,
            |numbers, receive| self.replay(&requests, numbers, stop, receive),
            |inputs, receive| self.fresh.run(inputs, stop, receive),
        )
    }
}
