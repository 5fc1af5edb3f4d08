//! The `compiled` table of a built-in row: the text that goes round a function so that its driver
//! can call it. The driver finds the types of the parameters by reflection or by templates, so with
//! this table a compiled language needs no Rust.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};
use serde::Deserialize;

use super::pattern::Pattern;
use super::type_names::TypeNames;
use crate::error::{Error, Result};

static LIBRARIES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/language/drivers/libraries");

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Compiled {
    /// Files in the driver's folder that are put beside a function.
    pub files: Vec<String>,
    /// Files there that the row's `prepare` is given.
    pub prepare: Vec<String>,
    /// A function without its body, for a challenge's page.
    pub outline: String,
    /// Whether a parameter's name comes before its type.
    pub is_name_first: bool,
    /// The compiler's messages that other types for the parameters would not mend.
    pub own_faults: Option<Pattern>,
    /// What a source starts with, unless it names its package itself.
    pub package: String,
    /// Makes a declaration of a `{function}` that has no name.
    pub bind: String,
    /// One call in a chain, by its `{index}`: its `{parameters}`, and its `{result}`.
    pub link: String,
    pub between_links: String,
    /// The result of a link that has a `{next}` one.
    pub next_link: String,
    /// The argument at an `{index}` of the first call.
    pub argument: String,
    /// The text round a function for its driver.
    pub driven: Surround,
    /// The types of the parameters whose types the source leaves open.
    pub types: TypeNames,
    /// What replaces some of those under each form of `arguments`, and for a `pointer`. Only these
    /// forms are tried.
    pub forms: BTreeMap<String, TypeNames>,
    pub post: Post,
}

/// The text that makes a program of a function.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Surround {
    /// Goes after the imports.
    pub opening: String,
    /// Goes at the end. It has the `{callee}`, the `{count}` of its parameters, its `{arguments}`
    /// and its `{links}`; in a post, the `{statements}` instead. The links of a function with no
    /// name are its `{bound-links}` too.
    pub closing: String,
    /// The result of the last link.
    pub result: String,
}

/// The pieces of a complete program around a function, from which `post` makes several to try.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Post {
    pub surround: Surround,
    /// What stands between a function with no name, or a link, and its arguments.
    pub call: String,
    /// The `{key}` and the `{value}` of a map's entry.
    pub entry: String,
    /// What follows an integer of more than 32 bits.
    pub long_suffix: String,
    /// The first that suits a variable is used.
    pub declarations: Vec<Declaration>,
    /// Statements that print a `{value}`, the plainest first.
    pub prints: Vec<String>,
    pub newline: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Declaration {
    /// A pattern for the type, ` = ` and the first character of the value, as in `int[] = {`.
    pub shape: Pattern,
    /// Declares a `{name}` of a `{type}`, with a `{value}` or with a sequence's `{items}`.
    pub statement: String,
}

/// The files with these names in the folder of a driver, each with its content.
pub fn files<'a>(
    driver: Option<&str>,
    names: &'a [String],
) -> Result<Vec<(&'a str, &'static [u8])>> {
    let driver = driver.unwrap_or_default();
    let file = |name: &'a String| match LIBRARIES.get_file(format!("{driver}/{name}")) {
        Some(file) => Ok((name.as_str(), file.contents())),
        None => Err(Error::new(format!("the driver `{driver}` has no file `{name}`"))),
    };
    names.iter().map(file).collect()
}
