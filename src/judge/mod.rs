//! Submission × request → outcome: the default suite, fuzzing, proof, and the small failure that
//! is reported.

mod convention;
mod counterexample;
mod deadline;
mod engine;
mod fuzz;
mod grade;
mod job;
mod proof;
mod received;
mod request;
mod result;
mod schedule;
pub mod setup;
mod tasks;

pub use engine::Judge;
#[cfg(feature = "server")]
pub use grade::restating::flaw as flaw_of_settings;
pub use proof::receipt::RECEIPT;
pub use received::Received;
pub use request::{Budget, Clock, Progress, Receipts, Request, Shard, Strictness, Tally, Task};
pub use result::cause::Cause;
pub use result::convention::Convention;
pub use result::judgement::{
    Counterexample, Evidence, Judgement, Listed, Origin, Presentation, Row,
};
pub use result::note::Note;
pub use result::outcome::{Judged, Outcome};
pub use result::reach::{Limit, Outside, Reach};
pub use result::remedy::Remedy;
pub use tasks::baseline::{Baseline, RecordedAnswer};
pub use tasks::demonstration::{Demonstration, ExampleRun, Standalone};
pub use tasks::observe::Observation;
pub use tasks::survey::{Attempt, Probe, Response};
#[cfg(feature = "server")]
pub use tasks::trial::Trial;
