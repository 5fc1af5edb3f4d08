//! Every record that outlives a release, and the keys by which records are found.
//!
//! The data folder holds proofs' ledgers, remembered counterexamples and logins. Saved versions lie
//! beside their entry, receipts wherever a user put them, and verdicts in a contest's database.
//!
//! The names in these types are the format, and so are the paths. Never rename or remove a field or
//! a variant, and never change what one means. Add a field only with `#[serde(default)]`. The live
//! types are converted to and from these by the modules above, and so are free to change. A golden
//! test pins each record, and `tests/fixtures/` holds what earlier releases wrote.

pub mod caveats;
pub mod counterexamples;
pub mod first_ledger;
pub mod keys;
pub mod ledger;
#[cfg(feature = "server")]
pub mod login;
pub mod ranges;
pub mod receipt;
pub mod remarks;
#[cfg(feature = "server")]
pub mod verdict;
pub mod versions;
