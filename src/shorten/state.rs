//! The search as a sequence of attempts, each decided by the verdicts before it.
//!
//! An attempt makes as many changes at once as have about an even chance of passing together, since
//! that verdict tells the most. When it fails, its changes are halved until one is to blame.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::changes::{self, Change, ChangeId};
use super::draft::Draft;
use super::names::Name;
use super::rewrites::{Parsed, Safety};
use super::search::Search;
use super::{spelling, tokens};
use crate::score::Score;

/// The chance of passing below which an attempt takes no more changes.
const EVEN_CHANCE: f64 = 0.45;
/// The least gain for which a refused change is tried again.
const WORTH_RETRYING: i64 = 8;

/// A draft, the source that it is written out as, and the changes that could be made to it.
struct Version {
    draft: Draft,
    renamed: BTreeSet<Name>,
    source: String,
    changes: Vec<Change>,
    /// Those of the changes that led to it which may alter its meaning, in words.
    bets: Vec<String>,
}

/// A version that is assumed to pass, and what has been learnt about its changes.
#[derive(Clone)]
pub struct State {
    version: Rc<Version>,
    refused: BTreeSet<ChangeId>,
    /// Changes of which at least one fails.
    suspects: Vec<ChangeId>,
    /// Whether refused changes have had their second chance.
    retried: bool,
}

/// A source to judge, and the state that each verdict leads to.
pub struct Attempt {
    pub passed: State,
    pub failed: State,
}

impl Version {
    fn new(
        draft: Draft,
        renamed: BTreeSet<Name>,
        bets: Vec<String>,
        search: &Search,
    ) -> Option<Self> {
        let parsed = Parsed::parse(&draft.text, search.keep).ok()?;
        let source = spelling::spell(&draft.text, &parsed.names, &renamed, search.metric);
        let changes = changes::find(&draft, &parsed, &renamed, search);
        Some(Self { draft, renamed, source, changes, bets })
    }

    /// The version with these changes made, if it parses and scores better.
    fn with(&self, batch: &[&Change], search: &Search) -> Option<Self> {
        let draft = self.draft.apply(batch.iter().filter_map(|change| change.rewrite.as_ref()));
        let mut renamed = self.renamed.clone();
        for change in batch {
            if let ChangeId::Rename(name) = &change.id {
                renamed.insert(name.clone());
            }
        }
        let key = |version: &Self| Score::of(&version.source).key(search.metric);
        // A renaming may pay off later, so it is enough that it does no harm.
        let only_names = batch.iter().all(|change| change.rewrite.is_none());
        let bets = batch.iter().filter(|change| change.is_bet).map(|bet| bet.describe(&self.draft));
        Self::new(draft, renamed, self.bets.iter().cloned().chain(bets).collect(), search)
            .filter(|next| key(next) < key(self) || only_names && key(next) == key(self))
    }
}

impl State {
    /// The first state, which is the source without its comments and needless white space.
    pub fn new(source: &str, search: &Search) -> Self {
        let squeezed = tokens::runs(source).join(" ");
        let draft = Draft::new(squeezed.clone());
        let bets = Vec::from_iter(
            Safety::is_reflective(source)
                .then(|| "its layout and names change, though it can see them".to_owned()),
        );
        // A source that the parser cannot read, such as one of edition 2015 with `async` as a name,
        // gets no further changes.
        let version =
            Version::new(draft.clone(), BTreeSet::new(), bets.clone(), search).unwrap_or(Version {
                draft,
                renamed: BTreeSet::new(),
                source: squeezed,
                changes: Vec::new(),
                bets,
            });
        Self {
            version: Rc::new(version),
            refused: BTreeSet::new(),
            suspects: Vec::new(),
            retried: false,
        }
    }

    pub fn source(&self) -> &str {
        &self.version.source
    }

    pub fn bets(&self) -> &[String] {
        &self.version.bets
    }

    /// The next attempt that needs the judge, if there is anything left to try.
    pub fn attempt(&self, search: &Search) -> Option<Attempt> {
        let mut state = self.clone();
        loop {
            let version = Rc::clone(&state.version);
            let batch = state.batch(&version);
            if batch.is_empty() && state.suspects.is_empty() {
                state = state.retrying()?;
                continue;
            }
            let ids: Vec<_> = batch.iter().map(|change| change.id.clone()).collect();
            let next = if batch.is_empty() { None } else { version.with(&batch, search) };
            let Some(next) = next else {
                state = state.suspecting(ids);
                continue;
            };
            let rest = state.suspects.iter().filter(|id| !ids.contains(id)).cloned().collect();
            let passed = Self { version: Rc::new(next), ..state.clone() }.suspecting(rest);
            return Some(Attempt { passed, failed: state.suspecting(ids) });
        }
    }

    /// Gives refused changes with a large gain a second chance. An import, say, can go once its
    /// last use has gone.
    fn retrying(mut self) -> Option<Self> {
        for change in self.version.changes.iter().filter(|change| change.gain >= WORTH_RETRYING) {
            self.refused.remove(&change.id);
        }
        (!self.retried).then_some(Self { retried: true, ..self })
    }

    fn suspecting(mut self, mut suspects: Vec<ChangeId>) -> Self {
        if suspects.len() == 1 {
            self.refused.extend(suspects.pop());
        }
        Self { suspects, ..self }
    }

    fn batch<'a>(&self, version: &'a Version) -> Vec<&'a Change> {
        let open = version.changes.iter().filter(|change| !self.refused.contains(&change.id));
        let open: Vec<_> =
            open.filter(|it| self.suspects.is_empty() || self.suspects.contains(&it.id)).collect();
        let all_pass: f64 = open.iter().map(|change| 1.0 - change.risk).product();
        // Suspects are split where the blame is as likely to lie on either side.
        let (least, most) = match self.suspects.len() {
            0 => (EVEN_CHANCE, usize::MAX),
            count => ((1.0 + all_pass) / 2.0, count - 1),
        };
        let (mut batch, mut chance) = (Vec::<&Change>::new(), 1.0);
        for change in open {
            let mut taken = batch.iter().filter_map(|taken| taken.rewrite.as_ref());
            if change.rewrite.as_ref().is_some_and(|new| taken.any(|taken| taken.clashes(new))) {
                continue;
            }
            chance *= 1.0 - change.risk;
            if !batch.is_empty() && (chance < least || batch.len() == most) {
                break;
            }
            batch.push(change);
        }
        batch
    }
}
