//! The kinds of failure that tell how else an entry might want to be called.

use memchr::memmem;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fault {
    /// It does not compile with these arguments.
    Mistyped,
    /// Its arithmetic overflowed or mixed two kinds of integer, or an argument did not fit its type.
    Overflow,
    /// It gave no answer, as when it changes an argument instead.
    Silence,
    /// It used a name that does not exist, which no other call would mend.
    UnknownName,
    Crash,
    Wrong,
}

impl Fault {
    pub fn of_crash(stderr: &[u8]) -> Self {
        const OVERFLOWS: [&str; 5] = [
            " with overflow",
            "mix BigInt",
            "convert a BigInt",
            "OverflowError: overflow",
            " is too large for ",
        ];
        const UNKNOWN_NAMES: [&str; 4] =
            ["\nNameError", "\nImportError", "\nModuleNotFoundError", "\nReferenceError"];
        let stderr = [b"\n", stderr].concat();
        let has = |sign: &&str| memmem::find(&stderr, sign.as_bytes()).is_some();
        if OVERFLOWS.iter().any(has) {
            Self::Overflow
        } else if UNKNOWN_NAMES.iter().any(has) {
            Self::UnknownName
        } else {
            Self::Crash
        }
    }

    /// Whether the entry got as far as an answer, or a crash, of its own making.
    pub fn is_own(self) -> bool {
        !matches!(self, Self::Mistyped | Self::Overflow | Self::Silence)
    }
}
