//! `audit`, on threads that are written here and served by a mock of the API on loopback.

mod built_in;
mod findings;
mod links;
mod mock;
mod reading;
mod reports;
