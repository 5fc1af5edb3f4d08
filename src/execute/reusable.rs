//! The processes of a function that may serve one batch after another.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::executor::Mode;
use super::idle::IdleSessions;
use super::session::Session;
use crate::error::Result;
use crate::language::{Program, Restoring};

pub struct Reusable {
    program: Arc<Program>,
    setup: Vec<String>,
    idle: IdleSessions,
    is_usable: AtomicBool,
}

impl Reusable {
    pub fn new(program: Arc<Program>) -> Self {
        let setup = program.function().map(|function| function.setup.fields()).unwrap_or_default();
        Self { program, setup, idle: IdleSessions::default(), is_usable: true.into() }
    }

    pub fn restoring(restoring: &Restoring) -> Self {
        let mut reusable = Self::new(restoring.program.clone().into());
        reusable.setup.push(restoring.field().to_owned());
        reusable
    }

    pub fn is_usable(&self) -> bool {
        self.is_usable.load(Relaxed)
    }

    /// Notes that these processes do not work for this function.
    pub fn give_up(&self) {
        self.is_usable.store(false, Relaxed);
    }

    pub fn start(&self) -> Result<Session> {
        Session::start(&self.program, &self.setup, Mode::Called)
    }

    /// This thread's idle process, if it has one.
    pub fn take(&self) -> Option<Session> {
        self.idle.take()
    }

    pub fn keep(&self, session: Session) {
        if !session.is_near_rlimits() {
            self.idle.keep(session);
        }
    }
}
