//! Replay against fresh processes: it must fail no right program, and hide no wrong output.

mod first_calls;
mod golf;
mod hidden;
mod rust;
mod suite;

/// Whether this system can replay compiled programs at all.
const REPLAYS: bool = cfg!(all(target_os = "linux", target_env = "gnu"));

/// Whether it can, which the test [requires](crate::support::requires).
pub fn can_replay() -> bool {
    crate::support::requires("replay, which takes Linux with glibc", REPLAYS)
}
