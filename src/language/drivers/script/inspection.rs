//! What a driver finds out about a source before anything is called.
//!
//! The driver is given the source's name and then these words:
//!
//! | Word | Meaning |
//! | --- | --- |
//! | `function=NAME` | the function that the entry declares, or nothing |
//! | `sought=WHAT` | the `form`; the same where an iterator of `terms` counts as a function; or, where the form is known, `function` or `program` |
//!
//! It reports a syntax error by failing. Otherwise it prints `function` or `program`, and then any
//! of these lines:
//!
//! | Line | Meaning |
//! | --- | --- |
//! | `place WHERE` | where the function is, which the driver is told again when it is set up |
//! | `link LEAST MOST` | the parameters of one call in a chain; without `MOST` there is no limit |
//! | `checked` | it has done all that the row's `check` would, so a program is spared that process |
//! | `pure` | its answer can depend on nothing but its arguments, unless one of those is a set |
//! | `unseeded` | nothing that it does can depend on the hash seed, unless an argument is a set |
//! | `spreads WHAT` | it wants an only `list`, or only a `list-of-lists`, as that many arguments |

use crate::language::call::settings::Form;

/// The parameters of one call in a chain: `f(a, b)` has one link, and `f(a)(b)` has two.
#[derive(Clone, Copy)]
pub struct Link {
    /// How many come before the first with a default.
    pub least: usize,
    pub most: usize,
}

pub struct Inspection {
    pub form: Form,
    pub is_checked: bool,
    pub is_pure: bool,
    pub is_unseeded: bool,
    pub place: String,
    pub links: Vec<Link>,

    pub spreads_list: bool,
    pub spreads_list_of_lists: bool,
}

impl Inspection {
    pub fn read(printed: &str) -> Self {
        let after = |word| printed.lines().filter_map(move |line| line.strip_prefix(word));
        let numbers = |line: &str| Vec::from_iter(line.split(' ').flat_map(str::parse::<usize>));
        let link = |counts: Vec<usize>| {
            Some(Link { least: *counts.first()?, most: *counts.get(1).unwrap_or(&usize::MAX) })
        };
        Self {
            form: if printed.starts_with("function") { Form::Function } else { Form::Program },
            is_checked: printed.lines().any(|line| line == "checked"),
            is_pure: printed.lines().any(|line| line == "pure"),
            is_unseeded: printed.lines().any(|line| line == "unseeded"),
            place: after("place ").collect(),
            links: after("link ").map(numbers).filter_map(link).collect(),

            spreads_list: after("spreads ").any(|what| what == "list"),
            spreads_list_of_lists: after("spreads ").any(|what| what.starts_with("list")),
        }
    }
}
