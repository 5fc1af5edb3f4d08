//! A run that waits in the queue. It is only in memory, and its request waits for the result.

use std::sync::Arc;
use std::sync::mpsc::SyncSender;

use super::served_challenge::ServedChallenge;
use crate::catalog::Entry;
use crate::challenge::Challenge;
use crate::error::Result;
use crate::judge::Trial;

pub struct PendingRun {
    pub served: Arc<ServedChallenge>,
    /// All that the entry may meet of the challenge.
    pub excerpt: Arc<Challenge>,
    pub entry: Entry,
    /// The author's own input, in canonical form. Without one, the entry runs on the examples.
    pub input: Option<String>,
    pub result: SyncSender<Result<Trial>>,
}
