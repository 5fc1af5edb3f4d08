//! The routes: a JSON API, and the pages that use it.

mod accounts;
mod challenge_page;
mod connections;
mod context;
mod entries;
mod pages;
mod refusal;
mod routes;
mod run_report;
mod runs;
mod site;
mod views;

pub use site::listen;
