//! Telling whether a set has an item already.

use std::cmp::Ordering;

use crate::value::data::Value;
use crate::value::types::{Type, TypeCursor};

/// A value that equals another just when a set cannot hold both.
pub struct Member(Value);

impl Member {
    pub fn new(of: &Type, item: &Value) -> Self {
        let mut item = item.clone();
        TypeCursor::Of(of).sort_unordered(&mut item);
        Self(item)
    }
}

impl PartialEq for Member {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Member {}

impl Ord for Member {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Member {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
