//! Shrinking within rules and dependent bounds.

use std::iter;
use std::rc::Rc;

use super::scalars::integers;
use super::sequences::{Candidates, runs};
use crate::value::data::Value;
use crate::value::inputs::generator::keep_rule;
use crate::value::int::Int;
use crate::value::types::{Bounds, Rule, Takes, Ties, Type, TypeCursor};

/// A simplification of `original` that ignored the rule of `of`, made to keep it, if it is then
/// still simpler.
pub fn under_rule(of: &Type, original: &Value, mut simpler: Value) -> Option<Value> {
    keep_rule(of, &mut simpler)?;
    let is_simpler = match (of.rule(), of.base()) {
        (Some(Rule::Permutation { .. }), _) => {
            let by_length = simpler.measure().total_cmp(&original.measure());
            by_length.then_with(|| simpler.total_cmp(original)).is_lt()
        }
        (Some(Rule::Matches(_) | Rule::Balanced(_)), Type::Text(Some(alphabet), _)) => {
            let key = |value: &Value| {
                let positions = value.as_text()?.chars().map(|one| alphabet.position(one));
                Some(Vec::from_iter(positions)).map(|positions| (positions.len(), positions))
            };
            key(&simpler) < key(original)
        }
        // The other rules only sort items or leave some out.
        _ => true,
    };
    is_simpler.then_some(simpler)
}

/// Some consecutive positions that are taken out of a measured argument and of all that is tied to
/// it: the same items leave a list of its length, and an index beyond them moves down.
struct Cut {
    argument: usize,
    start: Int,
    end: Int,
}

/// The inputs with one [`Cut`] each, which may leave later arguments out of their bounds.
pub fn cuts(takes: &Takes, measured: Vec<usize>, input: Rc<[Value]>) -> Candidates<'_, Vec<Value>> {
    Box::new(measured.into_iter().flat_map(move |argument| {
        let input = input.clone();
        cuts_of(argument, &input).filter_map(move |cut| {
            let mut shorter = input.to_vec();
            let (of, own) = (&takes.0[argument], &mut shorter[argument]);
            cut.apply(own);
            if of.rule() == Some(&Rule::Square) {
                own.as_list_mut()?.iter_mut().for_each(|row| cut.apply(row));
            }
            *own = under_rule(of, &input[argument], own.clone())?;
            for (of, value) in takes.0.iter().zip(&mut shorter).skip(argument + 1) {
                cut.follow(TypeCursor::Of(of), value);
            }
            Some(shorter)
        })
    }))
}

fn cuts_of(argument: usize, input: &[Value]) -> Candidates<'static, Cut> {
    let weight = Int::from_u64(input.iter().map(Value::weight).sum::<usize>() as u64);
    let position = |position: usize| Int::from_u64(position as u64);
    match input[argument].measure() {
        // A number that is too large to be any length is only cut from its end.
        Value::Int(end) if end > weight => {
            Box::new(integers(&Bounds::ANY, &end).map(move |start| Cut {
                argument,
                start,
                end: end.clone(),
            }))
        }
        Value::Int(length) => Box::new(runs(length.to_f64() as usize).map(move |run| Cut {
            argument,
            start: position(run.start),
            end: position(run.end),
        })),
        _ => Box::new(iter::empty()),
    }
}

impl Cut {
    fn apply(&self, value: &mut Value) {
        let within = |length: usize| {
            let [start, end] = [&self.start, &self.end].map(|at| length.min(at.to_f64() as usize));
            start..end
        };
        match value {
            Value::Int(int) if *int >= self.end => *int = &*int - &(&self.end - &self.start),
            Value::List(items) | Value::Map(items) => drop(items.drain(within(items.len()))),
            Value::Text(text) => {
                let mut characters = Vec::from_iter(text.chars());
                characters.drain(within(characters.len()));
                *text = characters.into_iter().collect();
            }
            _ => {}
        }
    }

    /// Makes this cut wherever a bound within a later argument is tied to the measured one.
    fn follow(&self, cursor: TypeCursor, value: &mut Value) {
        let is_tied = |ties: &Ties| ties.ends().any(|tie| tie.argument == self.argument);
        let own =
            if value.as_items().is_some() { cursor.refined() } else { cursor.refined_scalar() };
        if let Some(refinement) = own.and_then(Type::refinement) {
            let is_square = refinement.rule == Some(Rule::Square);
            if is_tied(&refinement.ties) {
                self.apply(value);
            }
            if is_tied(if is_square { &refinement.ties } else { &refinement.column_ties }) {
                value.as_list_mut().into_iter().flatten().for_each(|row| self.apply(row));
            }
        }
        if let Value::List(items) | Value::Map(items) = value {
            for (index, item) in items.iter_mut().enumerate() {
                self.follow(cursor.item(index), item);
            }
        }
    }
}
