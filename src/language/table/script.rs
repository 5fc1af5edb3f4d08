//! The `script` table of a built-in row: how an interpreted language's driver is started, and how
//! the language writes values and calls. With this and a driver, a language needs no Rust.

use serde::Deserialize;

use super::type_names::TypeNames;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Script {
    /// Files in the driver's folder. The row's `run` starts the first, to call a function.
    pub files: Vec<String>,
    /// A command to start the driver's files with, in the place of `run`.
    pub run_with: Vec<String>,
    /// Whether the interpreter cannot start without the row's `children` and `scratch`, which a
    /// function is otherwise denied.
    pub needs_permissions: bool,
    /// The literal for a list of any `{items}`. With this, a request is sent as a literal for the
    /// driver to evaluate, and not as JSON.
    pub request: Option<String>,
    /// The file that `run` starts to inspect a source.
    pub inspect: String,
    /// A command to run instead of `inspect`. The source's name is appended to it.
    pub inspect_with: Vec<String>,
    /// Regular expressions. If there are any, a source that matches none is a program, and is not
    /// inspected.
    pub signs: Vec<String>,
    /// Whether a function may have more parameters than it is given arguments.
    pub spare_parameters: bool,
    /// How many bits a plain integer has beside its sign, if that is limited.
    pub integer_bits: Option<u64>,
    /// Whether a plain integer wraps around, so that any wrong answer may call for a `bigint`.
    pub integers_wrap: bool,
    pub quick_start: Option<QuickStart>,
    /// A function without its body, for a challenge's page.
    pub outline: String,
    /// A sentence for that page, if a list does not come as a plain value.
    pub lists: Option<String>,
    pub replay: Option<Replay>,
    /// How the driver lets a process make one first call after another, the quickest way first.
    /// `memory` suits any interpreter that has one thread and reads its requests through the C
    /// library.
    pub restores: Vec<Restored>,
    /// The stack of a process that replays or restores its source, if warm code has smaller frames
    /// than new code. Overflowing it ends the process, so no entry can catch that.
    pub warm_stack_kib: Option<u64>,
    pub literals: Literals,
    pub post: Post,
}

/// What is put back, and when. A driver is told this by the field `restore` of its setup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Restored {
    /// Before each call, the driver runs the source again in cleared globals.
    Source,
    /// The same, but only when it gets an empty request. So a process can serve another batch.
    SourceOnRequest,
    /// Before each call, a preloaded library puts all memory back. The driver need not know.
    Memory,
}

/// A flag that starts the interpreter sooner, unless the source matches a regular expression.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct QuickStart {
    pub flag: String,
    pub unless: String,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Replay {
    /// Files in the driver's folder. The first is the one to run.
    pub files: Vec<String>,
    /// Flags for the interpreter.
    pub options: Vec<String>,
    /// Whether the driver applies the entry's flags itself, so that the interpreter gets none.
    pub applies_flags: bool,
}

/// How the language writes a `{value}` or a sequence of `{items}`; what is absent is written as in
/// JSON. A driver is sent a kind of sequence, or a `bigint`, only if it has a literal here.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Literals {
    pub none: Option<String>,
    pub r#true: Option<String>,
    pub r#false: Option<String>,
    /// The literal for `NaN`, `Infinity` and `-Infinity`.
    pub float: Option<String>,
    pub bigint: Option<String>,
    /// For a plain integer of more than 64 bits.
    pub long_integer: Option<String>,
    /// For a character, from the literal of its text.
    pub char: Option<String>,
    pub list: Option<String>,
    /// For a sequence of single values of one type.
    pub vector: Option<String>,
    /// For an empty list, whose items have a `{type}` among `types`.
    pub empty: Option<String>,
    pub types: TypeNames,
    /// For a matrix, whose items are its rows.
    pub matrix: Option<String>,
    pub tuple: Option<String>,
    pub set: Option<String>,
    /// For a set within a set. A language that has this gets a tuple for a list within a set.
    pub frozen_set: Option<String>,
    /// For a map, whose items are its pairs. It may have the lists of its `{keys}` and `{values}` instead.
    pub map: Option<String>,
    /// The same, where the keys are texts or integers, in a language that has a kind of its own for those.
    pub record: Option<String>,
    pub bytes: Option<String>,
    /// For a list whose items are arguments of their own.
    pub items: Option<String>,
    /// The characters that need a backslash in double quotes, beside the usual two.
    pub special: String,
    /// For a character that is not printable ASCII: by its hexadecimal `{code}`, by each such
    /// `{byte}` of it, or as the `{character}` itself.
    pub escape: Option<String>,
}

/// The pieces of a complete program around a function, from which `post` makes several to try.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Post {
    pub opening: Option<Opening>,
    pub named: Vec<Named>,
    /// A regular expression that captures the start of a function with no name.
    pub unnamed: Option<String>,
    /// Gives such a function, which is the rest of the `{source}`, a `{name}`.
    pub bind: String,
    /// What then goes before the arguments of a call.
    pub bound: String,
    /// The arguments of one call.
    pub call: String,
    /// What stands between two calls of a chain.
    pub between_calls: String,
    pub variable: String,
    pub assign: String,
    /// What ends a statement.
    pub end: String,
    /// Defines the function `{name}` of a variable `answer`, with a statement as its `{body}`.
    pub helper: String,
    /// The first `{count}` terms of the function or the iterator with this `{name}` or `{callee}`.
    pub terms: String,
    /// Statements that print a `{value}`, perhaps with the `{separator}`. The plainest come first.
    pub prints: Vec<String>,
}

/// The `text` that a program starts with. It replaces whatever the regular expression `instead_of`
/// finds in the source.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Opening {
    pub text: String,
    pub instead_of: String,
}

/// One way to define a function with a name.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Named {
    /// A regular expression that captures the name.
    pub pattern: String,
    /// What goes before the arguments of a call, if that is more than the `{name}`.
    pub callee: Option<String>,
    /// What takes the place of the `{source}`, if that is no statement by itself.
    pub bind: Option<String>,
}

impl Default for Post {
    fn default() -> Self {
        Self {
            opening: None,
            named: Vec::new(),
            unnamed: None,
            bind: "{name} = {source}".to_owned(),
            bound: "{name}".to_owned(),
            call: "({items})".to_owned(),
            between_calls: String::new(),
            variable: "{name}".to_owned(),
            assign: "{name} = {value}".to_owned(),
            end: String::new(),
            helper: String::new(),
            terms: "{callee}()".to_owned(),
            prints: Vec::new(),
        }
    }
}
