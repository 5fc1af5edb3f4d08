//! The routes: a JSON API, and the pages that use it.

mod accounts;
mod connections;
mod context;
mod entries;
mod pages;
mod refusal;
mod routes;
mod site;
mod views;

pub use site::listen;
