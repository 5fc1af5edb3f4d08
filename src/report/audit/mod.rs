//! An audit in each format.

mod html;
mod json;
mod markdown;
mod text;
mod view;

pub use html::html;
pub use json::json;
pub use markdown::markdown;
pub use text::text;
pub use view::View;
