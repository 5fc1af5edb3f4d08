//! Runs a batch of inputs and gives their outputs: in fresh processes, by calling a function, or by
//! replay. It serves both entries and a challenge's own programs.

mod called;
mod endless;
mod executor;
mod fallback;
mod first_calls;
mod fresh;
mod grouped;
mod idle;
mod protocol;
mod replayed;
mod reusable;
mod session;
mod terms;

pub use called::Called;
pub use endless::Endless;
pub use executor::{Executor, Finish, Input, Mode, Output};
pub use first_calls::FirstCalls;
pub use fresh::{denials, stream};
pub use replayed::Replayed;

use std::sync::Arc;

use crate::language::{Form, Program};

/// The executor that defines what `program` does: fresh processes, or calls of a function.
pub fn plain(program: Arc<Program>) -> Box<dyn Executor> {
    match program.form() {
        Form::Function => Box::new(Called::new(program)),
        Form::Program => Box::new(fresh::Fresh(program)),
    }
}
