//! The changes that are worth trying on a draft, the most promising first.

use std::collections::BTreeSet;

use super::draft::{Draft, Insertion, Rewrite};
use super::format;
use super::names::{Name, Names};
use super::rewrites::{self, Parsed, Safety};
use super::search::Search;
use super::spelling::Counts;
use super::tokens::{self, Kind};
use crate::score::Metric;
use crate::text::{clip, escape};

/// The most characters of code that the description of a change quotes.
const LONGEST_QUOTE: usize = 60;

const RENAMING_RISK: f64 = 0.003;
/// How many characters a point of X is worth, when changes are put in order.
const POINT: i64 = 50;

/// What identifies a change from one draft to the next.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChangeId {
    Rename(Name),
    /// The rule's name, and where the rewrite's anchor was in the first draft.
    Rewrite(&'static str, usize),
}

pub struct Change {
    pub id: ChangeId,
    pub risk: f64,
    /// A renaming has no rewrite, since it is done as the draft is written out.
    pub rewrite: Option<Rewrite>,
    /// An estimate of how many characters the change saves.
    pub gain: i64,
    /// Whether it may alter what the source means.
    pub is_bet: bool,
}

impl Change {
    /// What it does to `draft`, in words.
    pub fn describe(&self, draft: &Draft) -> String {
        let rewrite = match (&self.id, &self.rewrite) {
            (_, Some(rewrite)) => rewrite,
            (ChangeId::Rename(name), None) => return format!("`{}` is renamed", name.1),
            (ChangeId::Rewrite(rule, _), None) => return (*rule).to_owned(),
        };
        let places = || rewrite.patches.iter().map(|(place, _)| place);
        let start = places().map(|place| place.start).min().unwrap_or(0);
        let tail = draft.text.len() - places().map(|place| place.end).max().unwrap_or(0);
        let [old, new] = [&draft.text, &draft.apply([rewrite]).text]
            .map(|text| tokens::runs(&text[start..text.len() - tail]).join(" "))
            .map(|code| escape(clip(&code, LONGEST_QUOTE)).to_string());
        if new.is_empty() {
            format!("`{old}` is dropped")
        } else {
            format!("`{old}` becomes `{new}`")
        }
    }
}

pub fn find(
    draft: &Draft,
    parsed: &Parsed,
    renamed: &BTreeSet<Name>,
    search: &Search,
) -> Vec<Change> {
    let (metric, estimator) = (search.metric, GainEstimator::new(parsed, search.metric));
    let (mut changes, safety) = (Vec::new(), Safety::new(parsed));
    for (name, places) in parsed.names.own.iter().filter(|(name, _)| !renamed.contains(name)) {
        // Under X, even a one-letter name may gain by taking another letter.
        let saved = places.iter().map(|place| place.len() - usize::from(metric != Metric::X));
        let (id, gain) = (ChangeId::Rename(name.clone()), saved.sum::<usize>() as i64);
        changes.push(Change {
            id,
            risk: RENAMING_RISK,
            rewrite: None,
            gain,
            is_bet: !safety.allows_renaming(name),
        });
    }
    for rewrite in rewrites::find(parsed) {
        let id = ChangeId::Rewrite(rewrite.rule, draft.origin(rewrite.anchor));
        let (gain, is_bet) = (estimator.gain(&rewrite), !safety.allows(&rewrite));
        changes.push(Change { id, risk: rewrite.risk, rewrite: Some(rewrite), gain, is_bet });
    }
    changes.retain(|change| change.gain > 0 && !(change.is_bet && search.is_safe_only));
    let promise = |change: &Change| change.gain as f64 * (1.0 - change.risk) / change.risk;
    changes.sort_by(|one, other| promise(other).total_cmp(&promise(one)));
    changes
}

/// Estimates a rewrite's gain from its patches alone. Each of the entry's own names counts as one
/// character, of no letter in particular.
struct GainEstimator<'a> {
    source: &'a str,
    own: BTreeSet<&'a str>,
    metric: Metric,
    counts: Counts,
}

impl<'a> GainEstimator<'a> {
    fn new(parsed: &'a Parsed, metric: Metric) -> Self {
        let Names { own, foreign, .. } = &parsed.names;
        let own = own.keys().map(|name| name.1.as_str()).filter(|it| !foreign.contains(*it));
        let mut counts = Counts::default();
        let estimator =
            Self { source: parsed.text, own: own.collect(), metric, counts: counts.clone() };
        estimator.weigh(parsed.text, 1, &mut counts);
        Self { counts, ..estimator }
    }

    /// Adds `text` to `counts` so many `times`, and gives the length that this adds.
    fn weigh(&self, text: &str, times: i64, counts: &mut Counts) -> i64 {
        let mut length = 0;
        for token in tokens::lex(text) {
            if token.kind == Kind::Word && self.own.contains(token.text) {
                length += 1;
                continue;
            }
            counts.add(token.text, times);
            if matches!(token.kind, Kind::Literal(_)) {
                let captured = format::captures(token.text).into_iter().map(|it| &token.text[it]);
                for name in captured.filter(|name| self.own.contains(name)) {
                    counts.add(name, -times);
                    length -= name.chars().count() as i64 - 1;
                }
            }
            let in_bytes = self.metric == Metric::Bytes;
            length += if in_bytes { token.text.len() } else { token.text.chars().count() } as i64;
            // These keywords nearly always bring a space with them.
            let is_spaced = matches!(token.text, "let" | "fn" | "const" | "use" | "mut");
            length += i64::from(is_spaced && !text[token.end()..].starts_with('('));
        }
        length * times
    }

    fn gain(&self, rewrite: &Rewrite) -> i64 {
        let (mut counts, mut growth) = (self.counts.clone(), 0);
        for (place, piece) in &rewrite.patches {
            growth += self.weigh(&self.source[place.clone()], -1, &mut counts);
            growth += match piece {
                Insertion::Text(text) => self.weigh(text, 1, &mut counts),
                Insertion::Copy(from) => self.weigh(&self.source[from.clone()], 1, &mut counts),
                Insertion::NoGap => -1,
            };
        }
        let points = if self.metric == Metric::X { self.counts.x() - counts.x() } else { 0 };
        points * POINT - growth
    }
}
