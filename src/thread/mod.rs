//! Reads a thread of Code Golf Stack Exchange: the question's cases, and each answer's language,
//! count and source. Nothing here runs or judges anything.

mod address;
mod answer;
mod api;
mod claim;
mod code;
mod heading;
mod hexdump;
mod mangling;
mod markup;
mod outline;
mod page;
mod pattern;
mod posts;
mod prose;
mod question;
#[cfg(test)]
mod tests;

pub use address::Address;
pub use answer::{Answer, answers};
pub use api::Api;
pub use claim::{Count, Unit};
pub use code::Code;
pub use heading::Heading;
pub use mangling::bytes_from_tabs;
pub use page::read as read_page;
pub use posts::{Post, Thread};
pub use prose::{names_a_container, speaks_of_indices};
pub use question::cases;
