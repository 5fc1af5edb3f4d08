//! Calls a function so that each call is the first that it has had.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::called::Called;
use super::executor::{Executor, Input, Mode, Receiver};
use crate::error::Result;
use crate::language::Program;
use crate::stop::Stop;

pub struct FirstCalls(Called);

impl FirstCalls {
    pub fn new(program: Arc<Program>) -> Self {
        Self(Called::new(program))
    }

    /// Whether the driver puts the function's state back, so that a call needs no new process.
    pub fn restores(&self) -> bool {
        false
    }
}

impl Executor for FirstCalls {
    fn mode(&self) -> Mode {
        Mode::Fresh
    }

    fn run(&self, inputs: &[Input], stop: Stop, receive: Receiver) -> Result<()> {
        let mut flow = ControlFlow::Continue(());
        for input in inputs.chunks(1) {
            self.0.run(input, stop, &mut |outputs| {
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
