//! What a server does between requests.

mod background;
mod judging;
mod refresh;
mod search;
mod time_budget;

pub use background::{judge_in_background, settle};
pub use judging::judge_in_turn;
pub use refresh::{keep_board_fresh, watch_files};
