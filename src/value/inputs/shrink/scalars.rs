//! Simpler numbers and characters.

use std::iter;

use super::sequences::Candidates;
use crate::value::data::Value;
use crate::value::inputs::guess::PRINTABLE;
use crate::value::int::Int;
use crate::value::types::{Alphabet, Bounds};

/// How many of the simplest integers are always tried, since a failure need not depend on size.
const SIMPLEST: i64 = 12;

/// Simpler integers: those nearest zero, then `int` without its sign, then its last digits, and then
/// steps toward zero that halve each time.
pub fn integers(bounds: &Bounds<Int>, int: &Int) -> impl Iterator<Item = Int> + use<> {
    let (origin, int) = (bounds.nearest(Int::ZERO), int.clone());
    let distance = &int - &origin;
    let reach = distance.abs().to_i64().map_or(SIMPLEST, |reach| reach.min(SIMPLEST));
    let nearest: Vec<Int> =
        (0..reach).map(|step| &origin + &Int::from(step).with_sign_of(&distance)).collect();
    let unsigned = int.is_negative().then(|| int.abs());
    let powers = iter::successors(Some(100_i64), |power| power.checked_mul(10));
    let last_digits = Vec::from_iter(powers.map_while(|power| {
        let whole = distance.to_i64().filter(|whole| whole / power != 0)?;
        Some(&origin + &Int::from(whole % power))
    }));
    let longest = &distance.abs() - &Int::from(reach);
    let steps = iter::successors(Some(distance.half()), |step| Some(step.half()))
        .take_while(|step| *step != Int::ZERO);
    nearest
        .into_iter()
        .chain(unsigned)
        .chain(last_digits)
        .chain(steps.filter(move |step| step.abs() <= longest).map(move |step| &int - &step))
}

/// Simpler floats. One with fewer decimals is simpler, and then one with a smaller magnitude.
pub fn floats(bounds: Bounds<f64>, value: &Value) -> Vec<f64> {
    let float = value.as_f64().unwrap_or(f64::NAN);
    let decimals =
        |float: f64| float.to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let rounded =
        |float: f64, decimals: usize| format!("{float:.decimals$}").parse().unwrap_or(float);
    let Some(whole) = Int::from_f64(float.trunc()) else { return vec![bounds.nearest(0.0)] };
    let wholes = || integers(&Bounds::ANY, &whole).take(80).map(|whole| whole.to_f64());
    let candidates = iter::once(bounds.nearest(0.0))
        .chain(wholes())
        .chain([float.floor(), float.ceil(), -float])
        .chain((1..decimals(float)).map(|decimals| rounded(float, decimals)))
        .chain(
            wholes()
                .filter(|_| float.fract() != 0.0)
                .map(|whole| rounded(whole + float.fract(), decimals(float))),
        );
    let complexity = |float: f64| (decimals(float), float.abs(), float.is_sign_negative());
    candidates
        .map(|candidate| candidate + 0.0)
        .filter(|&candidate| complexity(candidate) < complexity(float))
        .collect()
}

pub fn characters(alphabet: Option<&Alphabet>, value: &Value) -> Candidates<'static> {
    let alphabet = alphabet.cloned().or_else(|| Alphabet::new(PRINTABLE));
    Box::new(alphabet.zip(value.as_char()).into_iter().flat_map(|(alphabet, character)| {
        let position =
            Int::from_u64(alphabet.position(character).unwrap_or(alphabet.count()) as u64);
        integers(&Bounds::ANY, &position)
            .filter_map(move |earlier| Some(alphabet.nth(earlier.to_i64()? as usize).into()))
    }))
}
