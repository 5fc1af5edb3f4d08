//! Turns a regular expression into states whose moves are characters.
//!
//! The characters are first cut into runs that the expression cannot tell apart, and each run
//! becomes one byte. So the DFA takes one step for each character, however it is encoded.

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::nfa::thompson;
use regex_automata::util::start;
use regex_automata::{Anchored, MatchKind};
use regex_syntax::ast::{self, Ast, ClassSetItem};
use regex_syntax::hir::{self, Class, ClassBytes, ClassBytesRange, Hir, HirKind, Look};

use crate::text::grouped;
use crate::value::types::automaton::Move;
use crate::value::types::bounds::Size;

const MOST_STATES: usize = 2000;
const LONGEST: usize = 5000;
const MOST_RUNS: usize = 256;
/// The memory that each stage of compiling may use, which also bounds its time.
const MOST_BYTES: usize = 2 << 20;

/// Consecutive code points, with both ends included.
type Run = (char, char);

pub struct State {
    /// In the order of their characters.
    pub moves: Vec<Move>,
    pub is_final: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PatternError {
    /// The cause, and the character of the pattern at which it lies, from 1.
    Syntax(String, usize),
    Boundary,
    Property,
    TooLarge,
    MatchesNothing,
}

impl fmt::Display for PatternError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax(cause, at) => {
                write!(formatter, "at character {at} of the pattern: {cause}")
            }
            Self::Boundary => write!(
                formatter,
                "a pattern cannot test for the edge of a word or a line; match the character there"
            ),
            Self::Property => write!(
                formatter,
                "a pattern cannot have a Unicode property; name its characters, as in `[α-ω]`"
            ),
            Self::TooLarge => write!(
                formatter,
                "this pattern is too intricate: it may have {} characters, {MOST_RUNS} ranges and \
                 {} states; put a long repetition in the lengths, as in `matches(\"a+\", 1..=5000)`",
                grouped(LONGEST as u64),
                grouped(MOST_STATES as u64)
            ),
            Self::MatchesNothing => write!(
                formatter,
                "no text matches this pattern; beyond printable ASCII, it has only the characters \
                 that it names"
            ),
        }
    }
}

/// The states of a pattern, and bounds on the lengths of its texts.
pub fn states(spelling: &str) -> Result<(Vec<State>, Size), PatternError> {
    if spelling.chars().count() > LONGEST {
        return Err(PatternError::TooLarge);
    }
    let syntax = |cause: String, span: &ast::Span| {
        PatternError::Syntax(cause, spelling[..span.start.offset].chars().count() + 1)
    };
    let tree = ast::parse::Parser::new()
        .parse(spelling)
        .map_err(|error| syntax(error.kind().to_string(), error.span()))?;
    let named = ast::visit(&tree, NamedCharacters(vec![(' ', '~')]))?;
    let expression = hir::translate::Translator::new()
        .translate(spelling, &tree)
        .map_err(|error| syntax(error.kind().to_string(), error.span()))?;
    let runs = runs(&expression, &named)?;
    let expression = over_runs(&expression, &runs)?;
    let states = explore(&expression, &runs).ok_or(PatternError::TooLarge)?;
    if !states.iter().any(|state| state.is_final) {
        return Err(PatternError::MatchesNothing);
    }
    let properties = expression.properties();
    Ok((states, Size::new(properties.minimum_len().unwrap_or(0), properties.maximum_len())))
}

/// Collects the characters that a pattern spells out, alone or in a range.
struct NamedCharacters(Vec<Run>);

impl ast::Visitor for NamedCharacters {
    type Output = Vec<Run>;
    type Err = PatternError;

    fn finish(self) -> Result<Vec<Run>, PatternError> {
        Ok(self.0)
    }

    fn visit_pre(&mut self, tree: &Ast) -> Result<(), PatternError> {
        match tree {
            Ast::Literal(literal) => self.0.push((literal.c, literal.c)),
            Ast::ClassUnicode(_) => return Err(PatternError::Property),
            _ => {}
        }
        Ok(())
    }

    fn visit_class_set_item_pre(&mut self, item: &ClassSetItem) -> Result<(), PatternError> {
        match item {
            ClassSetItem::Literal(literal) => self.0.push((literal.c, literal.c)),
            ClassSetItem::Range(range) => self.0.push((range.start.c, range.end.c)),
            ClassSetItem::Unicode(_) => return Err(PatternError::Property),
            _ => {}
        }
        Ok(())
    }
}

/// The characters that a class matches, or those of a literal one by one.
fn characters(expression: &Hir) -> Vec<Run> {
    match expression.kind() {
        HirKind::Literal(literal) => {
            String::from_utf8_lossy(&literal.0).chars().map(|one| (one, one)).collect()
        }
        HirKind::Class(Class::Unicode(class)) => {
            class.iter().map(|range| (range.start(), range.end())).collect()
        }
        HirKind::Class(Class::Bytes(class)) => {
            class.iter().map(|range| (range.start().into(), range.end().into())).collect()
        }
        _ => Vec::new(),
    }
}

fn holds(runs: &[Run], character: char) -> bool {
    runs.iter().any(|&(first, last)| (first..=last).contains(&character))
}

/// The `named` characters in rising runs, cut wherever some part of the expression starts or ends.
fn runs(expression: &Hir, named: &[Run]) -> Result<Vec<Run>, PatternError> {
    let ends = |(first, last): Run| [u32::from(first), u32::from(last) + 1];
    let mut cuts = BTreeSet::from_iter(named.iter().copied().flat_map(ends));
    cuts.extend([0xd800, 0xe000]);
    let mut pending = vec![expression];
    while let Some(part) = pending.pop() {
        cuts.extend(characters(part).into_iter().flat_map(ends));
        pending.extend(part.kind().subs());
    }
    let run = |(&from, &to): (&u32, &u32)| char::from_u32(from).zip(char::from_u32(to - 1));
    let all = cuts.iter().zip(cuts.iter().skip(1)).filter_map(run);
    let runs = Vec::from_iter(all.filter(|run| holds(named, run.0)));
    if runs.len() > MOST_RUNS { Err(PatternError::TooLarge) } else { Ok(runs) }
}

/// The same expression, with the index of its run in place of each character.
fn over_runs(expression: &Hir, runs: &[Run]) -> Result<Hir, PatternError> {
    let class = |own: &[Run]| {
        let within = (0..=u8::MAX).zip(runs).filter(|(_, run)| holds(own, run.0));
        let bytes = within.map(|(byte, _)| ClassBytesRange::new(byte, byte));
        Hir::class(Class::Bytes(ClassBytes::new(bytes)))
    };
    let each = |parts: &[Hir]| -> Result<Vec<Hir>, PatternError> {
        parts.iter().map(|part| over_runs(part, runs)).collect()
    };
    Ok(match expression.kind() {
        HirKind::Empty | HirKind::Look(Look::Start | Look::End) => expression.clone(),
        HirKind::Look(_) => return Err(PatternError::Boundary),
        HirKind::Literal(_) => Hir::concat(characters(expression).chunks(1).map(class).collect()),
        HirKind::Class(_) => class(&characters(expression)),
        HirKind::Repetition(repetition) => {
            Hir::repetition(repetition.with(over_runs(&repetition.sub, runs)?))
        }
        HirKind::Capture(capture) => over_runs(&capture.sub, runs)?,
        HirKind::Concat(parts) => Hir::concat(each(parts)?),
        HirKind::Alternation(parts) => Hir::alternation(each(parts)?),
    })
}

/// Builds the DFA and numbers its states from the start. Returns none if it is too large.
fn explore(expression: &Hir, runs: &[Run]) -> Option<Vec<State>> {
    // With the end required, the DFA spends no states on reporting matches of a prefix.
    let whole = Hir::concat(vec![expression.clone(), Hir::look(Look::End)]);
    let nfa = thompson::Config::new()
        .utf8(false)
        .which_captures(thompson::WhichCaptures::None)
        .nfa_size_limit(Some(MOST_BYTES / 8));
    let nfa = thompson::Compiler::new().configure(nfa).build_from_hir(&whole).ok()?;
    let dfa = dense::Config::new()
        .match_kind(MatchKind::All)
        .start_kind(StartKind::Anchored)
        .accelerate(false)
        .determinize_size_limit(Some(MOST_BYTES))
        .dfa_size_limit(Some(MOST_BYTES));
    let dfa = dense::Builder::new().configure(dfa).build_from_nfa(&nfa).ok()?;
    let start = dfa.start_state(&start::Config::new().anchored(Anchored::Yes)).ok()?;
    let (mut found, mut numbers) = (vec![start], HashMap::from([(start, 0)]));
    let mut states = Vec::new();
    while let Some(&from) = found.get(states.len()) {
        let mut moves: Vec<Move> = Vec::new();
        for (byte, &(first, last)) in (0..=u8::MAX).zip(runs) {
            let to = dfa.next_state(from, byte);
            if dfa.is_dead_state(to) {
                continue;
            }
            let target = *numbers.entry(to).or_insert_with(|| {
                found.push(to);
                found.len() - 1
            });
            match moves.last_mut() {
                Some(step) if step.target == target && step.last as u32 + 1 == first as u32 => {
                    step.last = last
                }
                _ => moves.push(Move { first, last, target }),
            }
        }
        states.push(State { moves, is_final: dfa.is_match_state(dfa.next_eoi_state(from)) });
    }
    (states.len() <= MOST_STATES).then_some(states)
}
