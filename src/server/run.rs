//! A server's threads.

use std::net::TcpListener;
use std::sync::Arc;
use std::thread;

use rustix::process::nice;

use super::state::State;
use super::{web, work};
use crate::error::{Error, Result};

/// Each thread gets the stack of a main thread, on which the judge otherwise runs.
const STACK: usize = 8 << 20;

/// How much less of the processor judging gets than requests do. On Linux this is each thread's
/// own, and the entries that it starts inherit it.
const JUDGING_NICENESS: i32 = 5;

/// Serves the contest until a stop is wanted. Whatever is still in the queue is left for the next
/// server.
pub fn serve(state: &Arc<State>, listener: TcpListener) -> Result<()> {
    // With this signal handled, a limit on the size of files fails one write, as a full disk does.
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    let upkeep: [fn(&State); 2] = [work::watch_files, work::keep_board_fresh];
    let judges = std::iter::repeat_n(work::judge_in_turn as fn(&State), state.options.jobs);
    let judges = judges.chain([work::judge_in_background as fn(&State)]);
    thread::scope(|scope| {
        for (task, niceness) in
            judges.map(|task| (task, JUDGING_NICENESS)).chain(upkeep.map(|task| (task, 0)))
        {
            let run = move || {
                let _ = nice(niceness);
                task(state);
            };
            let thread = thread::Builder::new().stack_size(STACK);
            if let Err(cause) = thread.spawn_scoped(scope, run) {
                state.warn(format!("cannot start a thread: {cause}"));
            }
        }
        let served = web::listen(state, listener, STACK);
        served.map_err(|cause| Error::new(format!("cannot serve: {cause}")))
    })
}
