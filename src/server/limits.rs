//! What one contestant or one address may ask of the server. `docs/hosting.md` states each.
//!
//! A school class may share one address, so the limits on an address allow for some hundreds of
//! people at once.

use std::ops::RangeInclusive;
use std::time::Duration;

/// A rate of `burst` requests at once, and then one more each `interval`.
#[derive(Clone, Copy)]
pub struct Rate {
    pub burst: u32,
    pub interval: Duration,
}

pub const SIGN_UPS_AT_AN_ADDRESS: Rate = Rate { burst: 300, interval: Duration::from_secs(10) };
pub const LOG_INS_AT_AN_ADDRESS: Rate = Rate { burst: 600, interval: Duration::from_secs(1) };
/// The rates of wrong passwords for one name, from one address and from all addresses.
pub const GUESSES_AT_AN_ADDRESS: Rate = Rate { burst: 10, interval: Duration::from_secs(30) };
pub const GUESSES: Rate = Rate { burst: 100, interval: Duration::from_secs(10) };

pub const CONNECTIONS: usize = 1024;
pub const HEADER_BYTES: usize = 16 << 10;
/// The most bytes in the body of a request that carries no source.
pub const SHORT_BODY_BYTES: usize = 8 << 10;
/// How long a request's headers may take to arrive, and then its body.
pub const ARRIVAL: Duration = Duration::from_secs(30);
/// How long a client may take to read an answer.
pub const READING: Duration = Duration::from_mins(2);

pub const NAME_BYTES: usize = 64;
pub const PASSWORD_CHARACTERS: RangeInclusive<usize> = 8..=256;
pub const DECLARATION_BYTES: usize = 4 << 10;

/// These four limits are for each author.
pub const QUEUED: i64 = 16;
pub const SUBMISSIONS: i64 = 2000;
pub const STORED_BYTES: i64 = 16 << 20;
pub const SESSIONS: i64 = 100;

/// How many runs an author may ask for, and how many of them may be in the queue.
pub const RUNS: Rate = Rate { burst: 120, interval: Duration::from_secs(1) };
pub const QUEUED_RUNS: usize = 4;
/// The most bytes of a run's own input, and of each stream that it shows.
pub const INPUT_BYTES: usize = 64 << 10;
pub const SHOWN_OUTPUT_BYTES: usize = 64 << 10;

pub const SESSION: Duration = Duration::from_hours(30 * 24);

/// The most bytes in the body of a submission or a run. JSON may take six bytes to spell one.
pub fn body_bytes(longest_source: u64) -> usize {
    6 * (longest_source as usize + DECLARATION_BYTES + INPUT_BYTES) + (4 << 10)
}

/// The time for all the cases of one submission, each of which may come just short of its own
/// limit.
pub fn judging(cpu_of_a_case: Duration) -> Duration {
    Duration::from_mins(2) + 30 * cpu_of_a_case
}

/// The time for one run, with its build and the search for its convention.
pub fn running(cpu_of_a_case: Duration) -> Duration {
    Duration::from_secs(40) + 3 * cpu_of_a_case
}
