//! Draws characters and texts.

use rand::seq::IteratorRandom;

use super::sampler::Sampler;
use super::{numbers, patterns};
use crate::value::types::{Alphabet, Automaton, Size};

pub fn character(sampler: &mut Sampler, alphabet: &Alphabet) -> char {
    let is_allowed = |character: &char| alphabet.position(*character).is_some();
    let preferred = match known_character(sampler).filter(is_allowed) {
        Some(known) => Some(known),
        None if sampler.one_in(5) => alphabet.ends().choose(&mut sampler.random),
        None => sampler.one_in(10).then_some(sampler.last_character).filter(is_allowed),
    };
    sampler.last_character =
        preferred.unwrap_or_else(|| alphabet.nth(sampler.index(alphabet.count())));
    sampler.last_character
}

/// Now and then, a character of one of the dictionary's texts, or one that it has the code of.
fn known_character(sampler: &mut Sampler) -> Option<char> {
    match sampler.now_and_then(12, &sampler.dictionary.texts) {
        Some(text) => text.chars().choose(&mut sampler.random),
        None => char::from_u32(numbers::known_integer(sampler, 24)?.to_i64()?.try_into().ok()?),
    }
}

/// Now and then, the characters of a text of the dictionary, if all are in the alphabet.
pub fn known_text(sampler: &mut Sampler, alphabet: &Alphabet) -> Option<Vec<char>> {
    let text = sampler.now_and_then(3, &sampler.dictionary.texts)?;
    text.chars().map(|character| alphabet.position(character).map(|_| character)).collect()
}

pub fn text(sampler: &mut Sampler, alphabet: &Alphabet, size: Size) -> Option<String> {
    let length = numbers::length(sampler, size)?;
    sampler.spend(length);
    let mut characters = Vec::from_iter((0..length).map(|_| character(sampler, alphabet)));
    patterns::arrange(sampler, &mut characters, char::cmp, true);
    if let Some(known) = known_text(sampler, alphabet) {
        patterns::splice(sampler, &mut characters, &known, size);
    }
    Some(characters.into_iter().collect())
}

/// A text of the automaton. Every walk ends in time, so nothing is drawn in vain.
pub fn spelled(sampler: &mut Sampler, automaton: &dyn Automaton, size: Size) -> Option<String> {
    let length = automaton.length_near(numbers::length(sampler, size)?, size)?;
    sampler.spend(length);
    // Some texts keep to their first moves and some to their last, which for brackets makes them
    // flat or deep. Some keep to the ends of each range, which makes repeats.
    let (leaning, keeps_to_ends) = (sampler.index(6), sampler.one_in(4));
    let text = automaton.spell(length, |moves, _| {
        let step = match leaning {
            0 if sampler.one_in(2) => moves.first()?,
            1 if !sampler.one_in(8) => moves.first()?,
            2 if !sampler.one_in(8) => moves.last()?,
            _ => moves.get(sampler.index(moves.len()))?,
        };
        let index = match keeps_to_ends || sampler.one_in(8) {
            true => sampler.index(2) * (step.width() as usize - 1),
            false => sampler.index(step.width() as usize),
        };
        Some(step.nth(index as u32))
    })?;
    let Some(known) = sampler.now_and_then(3, &sampler.dictionary.texts) else { return Some(text) };
    let mut characters = Vec::from_iter(text.chars());
    patterns::splice(sampler, &mut characters, &Vec::from_iter(known.chars()), size);
    automaton.nearest(&String::from_iter(characters), size).or(Some(text))
}
