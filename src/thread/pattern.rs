//! Regular expressions that are compiled once, on first use.

macro_rules! pattern {
    ($text:expr) => {{
        static COMPILED: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new($text).expect("the pattern is well formed")
        });
        &*COMPILED
    }};
}

pub(crate) use pattern;
