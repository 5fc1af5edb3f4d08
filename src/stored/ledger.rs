//! Which inputs an entry is known to get right: the record that lets a proof resume and last.

use std::fs::{self, File};
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::caveats::Caveats;
use super::ranges::Ranges;
use crate::error::{Context, Result};
use crate::files;
use crate::key::Key;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger {
    /// How many inputs the challenge has, and a digest of them, which the numbers below refer to.
    pub inputs: u64,
    set: String,
    /// The numbers of the inputs that passed every check.
    #[serde(default, rename = "checked", skip_serializing_if = "Ranges::is_empty")]
    pub passed: Ranges,
    /// Those that passed the checks of release 0.1, and the caveats that it gave them.
    #[serde(rename = "passed")]
    pub inherited: Ranges,
    pub caveats: Caveats,
    /// Where a validator narrows the inputs: some ranges that passed, and how many of each are valid.
    #[serde(default)]
    counted: Vec<(Range<u64>, u64)>,
}

impl Ledger {
    /// An empty ledger for a set of so many `inputs`, whose digest is `set`.
    pub fn new(inputs: u64, set: Key) -> Self {
        let set = set.to_string();
        Self {
            inputs,
            set,
            caveats: Caveats::default(),
            passed: Ranges::default(),
            inherited: Ranges::default(),
            counted: Vec::new(),
        }
    }

    pub fn is_about(&self, inputs: u64, set: Key) -> bool {
        self.set == set.to_string() && self.inputs == inputs
    }

    /// Adds what `other` knows of the same inputs.
    pub fn absorb(&mut self, other: &Self) {
        if (other.inputs, &other.set) != (self.inputs, &self.set) {
            return;
        }
        other.counted.iter().for_each(|(range, valid)| self.count(range.clone(), *valid));
        self.passed.add_all(&other.passed);
        self.inherited.add_all(&other.inherited);
        self.caveats = self.caveats.and(other.caveats);
    }

    /// The inputs that have passed under any release.
    pub fn ever_passed(&self) -> Ranges {
        let mut all = self.passed.clone();
        all.add_all(&self.inherited);
        all
    }

    pub fn count(&mut self, range: Range<u64>, valid: u64) {
        if !range.is_empty() && self.counted.iter().all(|(known, _)| *known != range) {
            self.counted.push((range, valid));
        }
    }

    /// How many inputs of `range` are known to be valid, and the parts that nobody has counted.
    pub fn valid(&self, range: Range<u64>) -> (u64, Vec<Range<u64>>) {
        let mut within =
            Vec::from_iter(self.counted.iter().filter(|(part, _)| part.end <= range.end));
        within.sort_by_key(|(part, _)| (part.start, std::cmp::Reverse(part.end)));
        let (mut at, mut sum, mut gaps) = (range.start, 0, Vec::new());
        for (part, valid) in within {
            if part.start >= at {
                gaps.push(at..part.start);
                (at, sum) = (part.end, sum + valid);
            }
        }
        gaps.push(at..range.end);
        gaps.retain(|gap| !gap.is_empty());
        (sum, gaps)
    }

    /// The ledger of `range` alone, all of which has passed and `valid` of which are valid inputs.
    pub fn part(&self, range: Range<u64>, valid: u64) -> Self {
        let (inherited, caveats) = Default::default();
        Self {
            passed: range.clone().into(),
            counted: vec![(range, valid)],
            inherited,
            caveats,
            ..self.clone()
        }
    }

    pub fn is_complete(&self) -> bool {
        self.inputs > 0 && self.passed.covers(0..self.inputs)
    }
}

/// Where one entry's ledger is kept: with the user's data, where nothing is evicted.
pub struct LedgerFile {
    path: PathBuf,
    key: Key,
}

/// The checksum keeps a damaged or misplaced file from proving anything. It covers the ledger's JSON
/// as it was written, so that a later release can add a field.
#[derive(Serialize, Deserialize)]
struct Sealed {
    ledger: serde_json::Value,
    checksum: String,
}

impl LedgerFile {
    pub fn new(data: &Path, key: Key) -> Self {
        Self { path: data.join("proofs").join(format!("{key}.json")), key }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn read(&self) -> Option<Ledger> {
        let Sealed { ledger, checksum } =
            serde_json::from_slice(&fs::read(&self.path).ok()?).ok()?;
        (checksum == self.checksum(&ledger)).then(|| serde_json::from_value(ledger).ok())?
    }

    /// Adds to what is stored, which other shards may be adding to as well.
    pub fn merge(&self, new: &Ledger) -> Result<()> {
        let folder = self.path.parent().unwrap_or(&self.path);
        let lock = fs::create_dir_all(folder)
            .and_then(|()| File::open(folder))
            .cannot("write there", folder)?;
        let _ = lock.lock();
        let mut merged = new.clone();
        self.read().inspect(|stored| merged.absorb(stored));
        let ledger = serde_json::to_value(merged).unwrap_or_default();
        let sealed = Sealed { checksum: self.checksum(&ledger), ledger };
        files::replace(&self.path, serde_json::to_vec(&sealed).unwrap_or_default())
    }

    pub fn forget(&self) -> Result<()> {
        match self.path.exists() {
            true => fs::remove_file(&self.path).cannot("remove this false proof", &self.path),
            false => Ok(()),
        }
    }

    fn checksum(&self, ledger: &serde_json::Value) -> String {
        Key::of(&(self.key, ledger)).to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ledger(set: &str, ranges: &[(u64, u64)]) -> Ledger {
        let mut ledger = Ledger::new(10, Key::of(&set));
        ranges.iter().for_each(|&(start, end)| ledger.passed.add(start..end));
        ledger
    }

    #[test]
    fn ranges_join_in_any_order_and_leave_exact_gaps() {
        let mut half = ledger("a", &[(6, 8), (0, 2), (7, 9), (2, 3)]);
        assert_eq!(half.passed.missing(1..10), [3..6, 9..10]);
        assert!(!half.is_complete());
        half.absorb(&ledger("a", &[(9, 10), (3, 6)]));
        assert!(half.is_complete());
    }

    #[test]
    fn no_valid_input_is_counted_twice() {
        let mut all = ledger("a", &[]);
        [(0..4, 2), (0..2, 1), (3..6, 3), (7..9, 1)]
            .into_iter()
            .for_each(|(part, valid)| all.count(part, valid));
        assert_eq!(all.valid(0..10), (3, vec![4..7, 9..10]));
        assert_eq!(all.valid(3..9), (4, Vec::from_iter(Some(6..7))));
    }

    #[test]
    fn shards_of_different_sets_do_not_add_up() {
        let mut half = ledger("a", &[(0, 5)]);
        half.absorb(&ledger("b", &[(5, 10)]));
        assert!(!half.is_complete());
    }

    #[test]
    fn inherited_inputs_complete_no_proof() {
        let caveats = Caveats { optimised: true, ..Caveats::default() };
        let mut half = ledger("a", &[(0, 5)]);
        half.absorb(&Ledger { caveats, inherited: (5..10).into(), ..ledger("a", &[]) });
        assert!(!half.is_complete() && half.ever_passed().covers(0..10));
        assert_eq!(half.caveats, caveats);
    }

    #[test]
    fn a_ledger_is_written_exactly_so() {
        let (data, key) = (tempfile::tempdir().unwrap(), Key::of(&"entry"));
        let mut half = ledger("a", &[(0, 5)]);
        half.count(0..5, 3);
        half.caveats.one_order = true;
        LedgerFile::new(data.path(), key).merge(&half).unwrap();
        let path = data.path().join("proofs/5a76438c1b85c436d0144a9a3d082829.json");
        assert_eq!(
            fs::read_to_string(path).unwrap(),
            concat!(
                r#"{"ledger":{"caveats":{"first_calls_sampled":false,"one_order":true,"#,
                r#""optimised":false},"checked":[{"end":5,"start":0}],"#,
                r#""counted":[[{"end":5,"start":0},3]],"inputs":10,"#,
                r#""passed":[],"set":"15fcee7b0cf1930d6680776da48bae1b"},"#,
                r#""checksum":"f1a6c6bc2c8c8406361c50b0b53ff7bd"}"#,
            )
        );
        assert_eq!(LedgerFile::new(data.path(), key).read(), Some(half));
    }
}
