//! Sharing a batch between a process that restores its state and new processes.

use std::ops::{ControlFlow, Range};

use super::executor::{Input, Receiver};
use crate::error::Result;

/// Runs the inputs by `restored` as far as it gets, and each one at which it stops by `fresh`.
///
/// `restored` is given the numbers of the remaining inputs, and returns the first that it could not
/// run. It returns `None` if it ran all, or if the receiver wants no more.
pub fn alternate(
    inputs: &[Input],
    receive: Receiver,
    mut restored: impl FnMut(Range<usize>, Receiver) -> Result<Option<usize>>,
    mut fresh: impl FnMut(&[Input], Receiver) -> Result<()>,
) -> Result<()> {
    let (mut next, mut stretch, mut flow) = (0, 0, ControlFlow::Continue(()));
    while next < inputs.len() && flow.is_continue() {
        let Some(beyond) = restored(next..inputs.len(), receive)? else { break };
        // Each new attempt costs a process, so the fresh stretch doubles after an attempt that got
        // nowhere.
        stretch = if beyond > next { 1 } else { stretch * 2 + 1 };
        next = inputs.len().min(beyond + stretch);
        fresh(&inputs[beyond..next], &mut |outputs| {
            flow = receive(outputs)?;
            Ok(flow)
        })?;
    }
    Ok(())
}
