//! Every key of an entry's TOML, each declared once.
//!
//! One line of the table gives a key its field in [`Declarations`], its flag, its help and, for a
//! setting, its field in [`Settings`] and its part in the key of a proof.

use serde::de::{Deserializer, Error as _};
use serde::{Deserialize, Serialize};

use super::settings::{
    Answer, Argument, Between, Channel, Edition, Form, Recoding, TruthAs, Yields,
};
use super::signature::Signature;
use crate::answer::Layout;
use crate::language::table::code_page::Encoding;
use crate::value::Spelling;
use crate::verdict::Verdict;

/// A key as the command line sees it.
pub struct EntryKey {
    pub name: &'static str,
    pub help: &'static str,
    pub flag: Flag,
    /// Whether it changes how an entry is counted, built or called.
    pub changes_run: bool,
}

/// What a key's flag takes. A text is the name of the value in the help.
#[derive(Clone, Copy)]
pub enum Flag {
    Text(&'static str),
    Number(&'static str),
    Switch,
    OneOf(&'static [&'static str]),
    /// Texts with commas between: these words or, if there are none, any.
    List(&'static str, &'static [&'static str]),
    /// Numbers with commas between.
    Numbers(&'static str),
    /// Flags with commas between, which may have commas of their own.
    Flags,
    /// The name of a file that holds the text.
    File,
}

macro_rules! entry_keys {
    (
        about { $(#[doc = $about_help:literal] $about_key:literal $about:ident: $about_type:ty, $about_flag:expr;)* }
        counting { $(#[doc = $count_help:literal] $count_key:literal $count:ident: $count_type:ty, $count_flag:expr;)* }
        settings { $(#[doc = $help:literal] $key:literal $name:ident: $declared:ty => $resolved:ty, $flag:expr;)* }
    ) => {
        /// What an entry declares, in the TOML beside it or by flags.
        #[derive(Clone, Debug, Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Declarations {
            pub format: Option<u64>,
            $(#[doc = $about_help] #[serde(rename = $about_key)] pub $about: Option<$about_type>,)*
            $(#[doc = $count_help] #[serde(rename = $count_key)] pub $count: Option<$count_type>,)*
            $(#[doc = $help] #[serde(rename = $key)] pub $name: Option<$declared>,)*
        }

        /// Everything but the source that can change what an entry does.
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        pub struct Settings {
            $(#[doc = $help] #[serde(rename = $key)] pub $name: $resolved,)*
        }

        pub const ENTRY_KEYS: &[EntryKey] = &[
            $(EntryKey { name: $about_key, help: $about_help, flag: $about_flag, changes_run: false },)*
            $(EntryKey { name: $key, help: $help, flag: $flag, changes_run: true },)*
            $(EntryKey { name: $count_key, help: $count_help, flag: $count_flag, changes_run: true },)*
        ];

        impl Declarations {
            /// These, and those of `other` for the keys that these leave out.
            pub fn or(self, other: Self) -> Self {
                Self {
                    format: self.format.or(other.format),
                    $($about: self.$about.or(other.$about),)*
                    $($count: self.$count.or(other.$count),)*
                    $($name: self.$name.or(other.$name),)*
                }
            }

            /// The keys of the settings that are declared.
            pub fn keys(&self) -> Vec<&'static str> {
                [$(self.$name.is_some().then_some($key),)*].into_iter().flatten().collect()
            }

            pub fn settings(&self) -> Settings {
                let settings = Settings { $($name: self.$name.clone().map(Into::into).unwrap_or_default(),)* };
                Settings { form: self.chosen_form(), ..settings }
            }
        }
    };
}

entry_keys! {
    about {
        /// Who wrote it
        "author" author: String, Flag::Text("NAME");
        /// When it was submitted
        "submitted" submitted: Date, Flag::Text("DATE");
        /// The score claimed; another count is a rule violation
        "claim" claim: u64, Flag::Number("SCORE");
        /// The verdict that it must get [default: pass]
        "expect" expect: Verdict, Flag::OneOf(&Verdict::NAMES);
    }
    counting {
        /// Count and run the bytes on disk, final newline and all
        "raw" raw: bool, Flag::Switch;
        /// How its file is saved, in a language with a code page [default: told from the file]
        "encoding" encoding: Encoding, Flag::OneOf(&["utf-8", "code-page"]);
    }
    settings {
        /// What it is [default: told from the source]
        "form" form: Form => Option<Form>, Flag::OneOf(&["program", "function"]);
        /// Which function to call [default: the last]
        "function" function: String => Option<String>, Flag::Text("NAME");
        /// A Rust function's type, such as `fn(char, i32) -> Vec<String>`
        "signature" signature: Signature => Option<Signature>, Flag::Text("SIGNATURE");
        /// The forms of a function's arguments, in any language but Rust
        "arguments" arguments: Vec<Argument> => Option<Vec<Argument>>, Flag::List("FORMS", &Argument::NAMES);
        /// Pass the arguments one at a time
        "curried" curried: bool => bool, Flag::Switch;
        /// The challenge's arguments in the order that it takes them, such as 2,1
        "order" order: Vec<usize> => Vec<usize>, Flag::Numbers("NUMBERS");
        /// What it takes each argument as, where the challenge allows that
        "takes-as" takes_as: Vec<Recoding> => Vec<Recoding>, Flag::List("WORDS", &Recoding::NAMES);
        /// The Rust edition [default: 2024]
        "edition" edition: Edition => Edition, Flag::OneOf(&["2015", "2018", "2021", "2024"]);
        /// Compile optimised; in Rust this also turns overflow checks off
        "optimize" optimize: bool => bool, Flag::Switch;
        /// Flags for the compiler or interpreter, such as -p,-l; one that may carry code is counted
        "flags" flags: Vec<String> => Vec<String>, Flag::Flags;
        /// Where a program gets its input [default: stdin]
        "input" input: Channel => Channel, Flag::OneOf(&["stdin", "args"]);
        /// Spellings of the input that the challenge offers
        "dialect" dialect: Vec<String> => Vec<String>, Flag::List("NAMES", &[]);
        /// How a program wants its lists [default: json]
        "lists" lists: Spelling => Spelling, Flag::OneOf(&["json", "words", "lines", "joined"]);
        /// Give a program its texts in quotes
        "quoted" quoted: bool => bool, Flag::Switch;
        /// Add no newline after a program's standard input
        "no-newline" no_newline: bool => bool, Flag::Switch;
        /// What stands between a program's arguments on standard input [default: newline]
        "between" between: Between => Between, Flag::OneOf(&["newline", "space", "comma"]);
        /// Where it leaves its answer [default: output]
        "answer" answer: Answer => Answer, Flag::OneOf(&["output", "returned", "printed", "exit-code", "argument"]);
        /// The layout of a printed answer, such as words or lines-of-commas [default: literal]
        "prints" prints: Layout => Layout, Flag::Text("LAYOUT");
        /// How it gives true and false, where the challenge allows that [default: own]
        "truth" truth: TruthAs => TruthAs, Flag::OneOf(&["own", "swapped", "consistent", "error-for-false"]);
        /// What it adds to each integer of the answer, where the challenge allows that
        "offset" offset: i8 => i8, Flag::Number("-1|1");
        /// What it gives the answer as, where the challenge allows that [default: value]
        "gives-as" gives_as: Recoding => Recoding, Flag::OneOf(&Recoding::NAMES);
        /// The index of a sequence's first term [default: that of the cases]
        "index-from" index_from: u8 => Option<u8>, Flag::Number("0|1");
        /// What it gives of a sequence [default: nth]
        "yields" yields: Yields => Yields, Flag::OneOf(&["nth", "first", "all"]);
        /// Uncounted text to run before the source; such an entry never ranks
        "header" header: String => String, Flag::File;
        /// Uncounted text to run after the source, such as a call of its function
        "footer" footer: String => String, Flag::File;
    }
}

impl Declarations {
    /// Naming a function chooses it over a `main` that the source may also have.
    pub fn chosen_form(&self) -> Option<Form> {
        self.form.or(self.function.is_some().then_some(Form::Function))
    }
}

impl Settings {
    /// A key that only a function can have declares that the entry is one.
    pub fn declared_form(&self) -> Option<Form> {
        let is_called = self.arguments.is_some() || self.function.is_some() || self.curried;
        self.form.or(is_called.then_some(Form::Function))
    }
}

/// A date, or a date and time, in the order that sorts as text. TOML may have it in quotes or not.
#[derive(Clone, Debug)]
pub struct Date(pub String);

impl<'de> Deserialize<'de> for Date {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = match toml::Value::deserialize(deserializer)? {
            toml::Value::String(text) => text.parse().ok(),
            toml::Value::Datetime(written) => Some(written),
            _ => None,
        };
        let date = written.filter(|it: &toml::value::Datetime| it.date.is_some());
        let expected = || D::Error::custom("expected a date such as 2026-12-25");
        date.map(|date| Self(date.to_string())).ok_or_else(expected)
    }
}
