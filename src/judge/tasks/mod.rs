//! What the judge can be asked to do with an entry, apart from fuzzing and a proof.

pub mod baseline;
#[cfg(feature = "server")]
pub mod contest_failures;
pub mod default_suite;
pub mod demonstration;
pub mod listed;
pub mod observe;
pub mod remembered;
pub mod survey;
#[cfg(feature = "server")]
pub mod trial;
