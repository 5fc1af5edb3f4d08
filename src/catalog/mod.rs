//! Reads `cases/` and `solutions/` into checked types.

mod cases;
mod contest;
mod contract;
mod declarations;
mod destination;
mod document;
pub mod editing;
mod entry;
mod freedom;
mod index;
mod languages;
mod limits;
mod literals;
pub mod posted;
mod role;
mod root;
mod rules;
mod source_rules;
mod together;
mod walk;

pub use cases::{ListedCase, Place, no_cases};
pub use contest::{Contest, Phase};
pub use contract::{Contract, has_input};
pub use declarations::path_for as declarations_path;
pub use destination::{Destination, Product};
pub use entry::{Entry, Selection, Submission};
pub use freedom::Freedom;
pub use index::{Catalog, GivenCases, Overrides};
pub use languages::Languages;
pub use literals::read_output;
pub use role::Role;
pub use root::{Root, SOLUTIONS};
pub use rules::{Crash, FOLDERLESS, Rules, Stderr, merge_keys};
pub use together::{Portion, TogetherRules};
pub use walk::visible;
