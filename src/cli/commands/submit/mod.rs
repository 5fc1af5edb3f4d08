//! `submit`, with the client and the login that it needs.

mod client;
mod command;
mod login;

pub use command::Submit;
