//! Tests through the real binary, compilers and sandbox. One crate, so that it is linked once.

mod against;
mod audit;
mod bad_files;
mod browser;
mod case_files;
mod commands;
mod confinement;
mod conventions;
mod encodings;
mod entries;
mod faults;
mod fuzzing;
mod golfing;
mod languages;
mod leaderboard;
mod manual;
mod overwriting;
mod own_challenge;
mod passes;
mod pasted;
mod pgn;
mod proof;
mod replay;
mod reports;
mod rules;
mod running;
#[cfg(feature = "server")]
mod server;
mod site;
mod stored_files;
mod structure;
mod support;
mod types;
mod verdicts;
mod writes;
mod wrong_entries;
