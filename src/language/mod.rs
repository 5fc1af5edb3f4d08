//! Turns a source into something that can be run: the table of languages, their toolchains, and
//! builds. This module knows no challenge.
//!
//! A [`Recipe`] is built into a [`Program`] by its language's [`Driver`](drivers::driver::Driver).
//! Whatever is particular to one language is in its row, or in its folder under `drivers/`.

mod build;
mod call;
mod drivers;
mod probe;
mod source;
mod table;
mod toolchain;
mod wrapping;

pub use build::compile::Rejection;
pub use build::diagnostic::Diagnostic;
pub use build::program::{Interface, Program, Restoring};
pub use build::recipe::Recipe;
pub use build::timing::WorkClock;
pub use call::calling::Calling;
pub use call::exact_args::{join_args, split_args};
pub use call::fault::Fault;
pub use call::feeding::{Feed, Feeding};
pub use call::function::{Function, Invocation, Passing};
pub use call::keys::{Declarations, ENTRY_KEYS, EntryKey, Flag, Settings};
pub use call::post::Call;
pub use call::settings::{
    Answer, Argument, Between, Channel, Edition, Form, Recoding, TruthAs, Yields,
};
pub use call::signature::Signature;
pub use drivers::driver::{Hint, NoReplay, Optimisation};
pub use drivers::registry::driver;
pub use probe::ProbedToolchain;
pub use source::{Counting, Source};
pub use table::code_page::{CodePage, Encoding};
pub use table::flags::is_free as is_free_flag;
pub use table::pattern::whole as flag_pattern;
pub use table::row::{BUILT_IN as BUILT_IN_LANGUAGES, Integers, Language};
pub use table::script::{Restored, Script};
pub use table::site::{Idiom, OnlineCommand, Site};
#[cfg(feature = "server")]
pub use toolchain::environment::readable;
pub use toolchain::host::Host;
pub use toolchain::installation::Toolchain;
pub use toolchain::unavailable::Unavailable;
pub use wrapping::Wrapping;
