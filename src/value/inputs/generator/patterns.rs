//! Puts drawn items into patterns that chance would seldom make.

use std::cmp::Ordering;

use super::sampler::{Aim, Sampler};
use crate::value::data::Value;
use crate::value::types::Size;

pub fn arrange_values(sampler: &mut Sampler, items: &mut [Value]) {
    // Copies of one long item could go far beyond `items_left`.
    let may_copy = items.len() <= 16 || items.iter().all(|item| item.weight() <= 16);
    arrange(sampler, items, Value::total_cmp, may_copy);
}

/// Often sorts the items, or repeats some in place of others.
pub fn arrange<T: Clone>(
    sampler: &mut Sampler,
    items: &mut [T],
    order: fn(&T, &T) -> Ordering,
    may_copy: bool,
) {
    let length = items.len();
    if sampler.aim != Aim::Varied || length < 2 {
        return;
    }
    let pattern = if may_copy { sampler.index(20) } else { usize::MAX };
    let (chosen, few) = (sampler.index(length), 2 + sampler.index(2));
    for place in 0..length {
        let source = match pattern {
            0 => 0,                                        // all equal
            1 if place != chosen => 0,                     // all equal but one
            2..5 if place >= few => sampler.index(few),    // few distinct
            5 => place.min(length - 1 - place),            // a palindrome
            6 if place == chosen => sampler.index(length), // one duplicate
            7 => place % few,                              // periodic
            _ => continue,
        };
        items[place] = items[source].clone();
    }
    match sampler.index(10) {
        0 => items.sort_by(order),
        1 => items.sort_by(|a, b| order(b, a)),
        _ => {}
    }
}

/// Puts `piece` among the items once or twice, or in place of them, if `size` has room for it.
pub fn splice<T: Clone>(sampler: &mut Sampler, items: &mut Vec<T>, piece: &[T], size: Size) {
    let most = size.most.unwrap_or(usize::MAX);
    let copies = if piece.len() * 2 <= most && sampler.one_in(3) { 2 } else { 1 };
    let Some(room) = most.checked_sub(piece.len() * copies) else { return };
    let is_alone = sampler.one_in(4);
    items.truncate(if is_alone { size.least.saturating_sub(piece.len() * copies) } else { room });
    // The second copy goes before the first, so that neither is cut in two.
    let mut latest = items.len();
    for _ in 0..copies {
        latest = match sampler.index(4) {
            0 => 0,
            1 => latest,
            _ => sampler.index(latest + 1),
        };
        items.splice(latest..latest, piece.iter().cloned());
    }
}
