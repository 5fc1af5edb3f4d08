//! Draws integers, floats and lengths.

use num_bigint::{BigInt, BigUint};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::sampler::{Aim, Sampler};
use crate::value::int::Int;
use crate::value::types::{Bounds, Size};

/// A length from the dictionary may pass the scale and the items that are left, but not this.
const LONGEST_FROM_DICTIONARY: usize = 1025;

pub fn integer(sampler: &mut Sampler, bounds: &Bounds<Int>) -> Option<Int> {
    if bounds.is_empty() {
        return None;
    }
    let int = match (known_integer(sampler, 6).filter(|int| bounds.contains(int)), sampler.scale) {
        (Some(known), _) => known,
        (None, Some(scale)) => any_integer(sampler, &scale.integers(bounds))?,
        (None, None) => any_integer(sampler, bounds)?,
    };
    sampler.numbers.extend(int.to_i64());
    Some(int)
}

/// Once in so many `times`, an integer of the dictionary or its neighbour, seldom negated.
pub fn known_integer(sampler: &mut Sampler, times: u32) -> Option<Int> {
    let known = sampler.now_and_then(times, &sampler.dictionary.ints)?;
    let near = known + &step(sampler);
    Some(if sampler.one_in(8) { -&near } else { near })
}

fn step(sampler: &mut Sampler) -> Int {
    [-1, 0, 0, 1].choose(&mut sampler.random).map_or(Int::ZERO, |&step| step.into())
}

fn any_integer(sampler: &mut Sampler, bounds: &Bounds<Int>) -> Option<Int> {
    let (least, most, origin) =
        (bounds.least.as_ref()?, bounds.most.as_ref()?, bounds.nearest(Int::ZERO));
    let (step, is_scaled) = (step(sampler), sampler.scale.is_some());
    let preferred = match (sampler.aim, sampler.random.random_range(0..20), is_scaled) {
        (Aim::Simplest, ..) => Some(origin),
        (Aim::Least, ..) => Some(least.clone()),
        (Aim::Most, ..) => Some(most.clone()),
        (_, 0..2, _) => Some(least + &step.abs()),
        (_, 2..4, _) => Some(most - &step.abs()),
        (_, 4, _) => Some(&origin + &step),
        (_, 5..8, _) => {
            sampler.numbers.choose(&mut sampler.random).map(|&earlier| &Int::from(earlier) + &step)
        }
        (_, 8..11, _) => Some(&origin + &sampler.random.random_range(-12..=12_i64).into()),
        (_, 11, _) | (_, 15, true) => Some(&round_number(sampler, least, most) + &step),
        // Each number of digits is as likely as the next.
        (_, 12..15, _) | (_, 16..18, true) => {
            let reach = round_number(sampler, least, most);
            Some(&origin + &up_to(sampler, &reach.abs()).with_sign_of(&reach))
        }
        _ => None,
    };
    let preferred = preferred.filter(|preferred| bounds.contains(preferred));
    Some(preferred.unwrap_or_else(|| least + &up_to(sampler, &(most - least))))
}

/// A random power of two or of ten, with a size and a sign that the bounds roughly allow.
fn round_number(sampler: &mut Sampler, least: &Int, most: &Int) -> Int {
    let is_below = least.is_negative() && (*most <= Int::ZERO || sampler.one_in(2));
    let end = if is_below { least } else { most };
    let bits = sampler.random.random_range(0..=end.bits()) as u32;
    let (base, exponent) = if sampler.one_in(3) { (10_i64, bits * 3 / 10) } else { (2, bits) };
    base.checked_pow(exponent)
        .map_or_else(|| BigInt::from(base).pow(exponent).into(), Int::from)
        .with_sign_of(end)
}

/// Any integer from zero to `most`, each as likely as the next.
fn up_to(sampler: &mut Sampler, most: &Int) -> Int {
    if let Some(most) = most.to_i64() {
        return sampler.random.random_range(0..=most).into();
    }
    let digits = (0..most.bits() / 32 + 3).map(|_| sampler.random.next_u32()).collect();
    (BigInt::from(BigUint::new(digits)) % (most.to_big() + 1_u8)).into()
}

pub fn float(sampler: &mut Sampler, bounds: Bounds<f64>) -> Option<f64> {
    if bounds.is_empty() {
        return None;
    } else if let Some(known) = known_float(sampler).filter(|known| bounds.contains(known)) {
        return Some(known);
    }
    let bounds = sampler.scale.map_or(bounds, |scale| scale.floats(bounds));
    let (least, most, origin) = (bounds.least?, bounds.most?, bounds.nearest(0.0));
    let share: f64 = sampler.random.random();
    let any = least * (1.0 - share) + most * share;
    let preferred = match (sampler.aim, sampler.random.random_range(0..14)) {
        (Aim::Simplest, _) | (Aim::Varied, 0) => origin,
        (Aim::Least, _) | (Aim::Varied, 1) => least,
        (Aim::Most, _) | (Aim::Varied, 2) => most,
        (_, 3) => any.round(),
        (_, 4) => any.floor() + 0.5,
        (_, 5..7) => (any * 100.0).round() / 100.0,
        (_, 7) => origin + f64::from(sampler.random.random_range(-16..=16)) / 4.0,
        (_, 8) => origin + (any - origin) / 10_f64.powi(sampler.random.random_range(1..=6)),
        (_, 9) if share < 0.5 => least.next_up(),
        (_, 9) => most.next_down(),
        // Bounds that start at zero are taken to rule out every minus sign.
        (_, 10) if least < 0.0 && most >= 0.0 && share < 0.5 => return Some(-0.0),
        _ => any,
    };
    // Adding zero turns -0.0 into 0.0.
    Some(if bounds.contains(&preferred) { preferred } else { bounds.nearest(any) } + 0.0)
}

/// Now and then, a number of the dictionary or one of its neighbours.
fn known_float(sampler: &mut Sampler) -> Option<f64> {
    let known = sampler.now_and_then(8, &sampler.dictionary.floats).copied();
    let known = known.or_else(|| Some(known_integer(sampler, 12)?.to_f64()))?;
    let near = [known, known, known, known.next_down(), known.next_up(), known - 1.0, known + 1.0];
    near.choose(&mut sampler.random).map(|near| near + 0.0)
}

pub fn length(sampler: &mut Sampler, size: Size) -> Option<usize> {
    if size.is_empty() {
        return None;
    }
    let known = known_integer(sampler, 12).and_then(|known| usize::try_from(known.to_i64()?).ok());
    let is_usable = |&known: &usize| size.contains(known) && known <= LONGEST_FROM_DICTIONARY;
    let is_first = sampler.last_length == 0;
    sampler.last_length = match known.filter(is_usable) {
        // Only the first length adds to the items that are left, so that lengths do not multiply.
        Some(known) if is_first || known <= sampler.items_left => {
            sampler.items_left = sampler.items_left.max(known);
            known
        }
        _ => any_length(sampler, size),
    };
    sampler.numbers.push(sampler.last_length as i64);
    Some(sampler.last_length)
}

fn any_length(sampler: &mut Sampler, size: Size) -> usize {
    let limits = [size.most, sampler.scale.map(|scale| scale.length)];
    let most = limits.into_iter().flatten().fold(sampler.items_left, usize::min).max(size.least);
    let preferred = match (sampler.aim, sampler.random.random_range(0..20)) {
        (Aim::Simplest, _) | (Aim::Varied, 0) => size.least,
        (Aim::Least, _) => 1,
        (Aim::Most, _) | (Aim::Varied, 1..3) => most,
        (_, 3) => most.saturating_sub(1),
        (_, 4..7) => size.least + sampler.random.random_range(1..=2),
        (_, 7..11) if sampler.last_length > 0 => sampler.last_length,
        (_, way @ 12..16) if sampler.scale.is_some() => {
            let round = round_number(sampler, &Int::ZERO, &Int::from_u64(most as u64));
            let near = if way < 14 { &round + &step(sampler) } else { up_to(sampler, &round) };
            near.to_f64() as usize
        }
        (_, 11..14) => sampler.random.random_range(size.least..=most),
        _ => sampler.random.random_range(size.least..=most.min(size.least + 10)),
    };
    preferred.clamp(size.least, most)
}
