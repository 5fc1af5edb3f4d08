//! The table of languages: a row each, and what a site changes in a row.

pub mod code_page;
pub mod compiled;
pub mod flags;
pub mod pattern;
pub mod row;
pub mod script;
pub mod site;
pub mod template;
pub mod truth;
pub mod type_names;
