//! A server's threads.

use std::net::TcpListener;
use std::sync::Arc;
use std::thread;

use super::state::State;
use super::{web, work};
use crate::error::{Error, Result};

/// Each thread gets the stack of a main thread, on which the judge otherwise runs.
const STACK: usize = 8 << 20;

/// Serves the contest until a stop is wanted. Whatever is still in the queue is left for the next
/// server.
pub fn serve(state: &Arc<State>, listener: TcpListener) -> Result<()> {
    // With this signal handled, a limit on the size of files fails one write, as a full disk does.
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    let background_tasks: [fn(&State); 3] =
        [work::judge_in_background, work::watch_files, work::keep_board_fresh];
    let judges = std::iter::repeat_n(work::judge_in_turn as fn(&State), state.options.jobs);
    thread::scope(|scope| {
        for task in judges.chain(background_tasks) {
            let thread = thread::Builder::new().stack_size(STACK);
            if let Err(cause) = thread.spawn_scoped(scope, move || task(state)) {
                state.warn(format!("cannot start a thread: {cause}"));
            }
        }
        let served = web::listen(state, listener, STACK);
        served.map_err(|cause| Error::new(format!("cannot serve: {cause}")))
    })
}
