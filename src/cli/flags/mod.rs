//! The flags that several commands share.

pub mod challenge;
pub mod common;
pub mod entry;
pub mod rules;
pub mod thread;
