//! The digests that name stored proofs, receipts and counterexamples.
//!
//! Each is a hash of JSON, so a changed name or order would silently void what users have stored.
//! For that reason every name is written out here, or is a key or a value of a user's TOML file.
//! The tests pin one digest of each kind. A new field may be added only if it is left out while it
//! has its default.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use crate::answer::Comparison;
use crate::answer::Tolerance;
use crate::field::Field;
use crate::key::Key;
use crate::language::{Form, Invocation, Language, Settings, Signature};
use crate::sandbox::{Limits, Sandbox};
use crate::value::{Takes, Type};

/// An entry or one of a challenge's programs. `toolchain` is the identity of its compiler.
pub fn entry(
    source: &[u8],
    settings: &Settings,
    language: &Language,
    toolchain: Option<&str>,
) -> Key {
    Key::of(&(Key::of_bytes(source), Key::of_chosen(settings), row(language), toolchain))
}

/// An entry's settings and its language, which a receipt names apart from the rest.
pub fn settings(settings: &Settings, language: &Language) -> Key {
    Key::of(&(Key::of_chosen(settings), row(language)))
}

/// A built-in row is known by its name alone, so that mending the row voids no proof.
pub fn row(language: &Language) -> Key {
    match language.site {
        _ if !language.built_in => Key::of_chosen(language),
        None => Key::of(&language.id),
        Some(site) => Key::of(&(&language.id, site.to_string())),
    }
}

/// One of a challenge's programs, by the key of `challenge.toml` that names it.
pub fn program(role: &str, entry: Key) -> Key {
    Key::of(&(role, entry))
}

/// A reference on some types, whatever their bounds and the challenge's limits are.
pub fn subject(reference: Key, takes: Option<&Takes>) -> Key {
    Key::of(&(reference, takes.map(|takes| takes.unbounded().to_string())))
}

/// The proof of an entry under some rules. `guessed` is a signature that the entry does not declare.
pub fn proof(entry: Key, rules: Key, guessed: Option<&Signature>) -> Key {
    let key = Key::of(&(entry, rules));
    guessed.map_or(key, |signature| Key::of(&(key, signature.to_string())))
}

/// A proof, or its set of inputs, under keys of the entry's TOML that were found for it.
pub fn under_convention(plain: Key, found: &BTreeMap<String, Value>) -> Key {
    if found.is_empty() { plain } else { Key::of(&(plain, found)) }
}

/// A set of inputs as one function is called on it.
pub fn inputs_as_called(inputs: Key, invocation: &Invocation) -> Key {
    let invocation = match invocation {
        Invocation::Signature(signature) => json!({ "Signature": signature.to_string() }),
        Invocation::Arguments(passing) => {
            json!({ "Arguments": { "arguments": passing.arguments, "links": passing.links } })
        }
    };
    Key::of(&(inputs, invocation))
}

/// The entry that a remembered counterexample refuted, in the sandbox that it ran in.
pub fn refuted(proof: Key, sandbox: Sandbox) -> Key {
    Key::of(&(proof, json!({ "landlock_abi": sandbox.landlock_abi, "seccomp": sandbox.seccomp })))
}

/// All that decides whether an entry is right on an input. A type is absent where a challenge's
/// files give none and show none.
pub struct Rules<'a> {
    /// The name and the revision of a built-in reference.
    pub puzzle: Option<(&'a str, u32)>,
    /// Those of the challenge's programs that decide, in order of role.
    pub programs: Vec<Key>,
    /// With the bounds that the challenge states.
    pub stated_takes: Option<&'a Takes>,
    /// With bounds that hold every listed case.
    pub takes: Option<&'a Takes>,
    pub gives: Option<&'a Type>,
    pub comparison: Comparison,
    pub tolerance: Option<Tolerance>,
    pub ignore_case: bool,
    pub ignore_ascii_case: bool,
    pub mixes_numbers_with_words: bool,
    /// Whether the answers are taken for `bool` only because the reference gave no others.
    pub infers_truth: bool,
    pub is_sequence: bool,
    pub has_source_rules: bool,
    /// Whether the checker is told the entry's language.
    pub tells_language: bool,
    pub forbids_stderr: bool,
    pub forbids_crash: bool,
    pub forms: &'a [Form],
    pub signature: &'a Signature,
    pub fields: &'a [Field],
    pub separator: &'a str,
    pub tuples: bool,
    pub has_args: bool,
    pub run_limits: Limits,
    pub compile_limits: Limits,
}

impl Rules<'_> {
    pub fn key(&self) -> Key {
        let stderr = if self.forbids_stderr { "forbidden" } else { "ignored" };
        let inputs = (self.is_sequence, self.stated_takes, self.has_source_rules);
        let rules = (self.comparing(), inputs, stderr, self.forms, self.calling());
        let limits = [self.run_limits, self.compile_limits].map(StoredLimits::from);
        Key::of(&(self.puzzle, &self.programs, rules, limits))
    }

    fn comparing(&self) -> Key {
        let tolerance =
            self.tolerance.map(|it| json!({ "absolute": it.absolute, "relative": it.relative }));
        without_defaults([
            ("comparison", json!(self.comparison), json!("lines")),
            ("gives", json!(self.gives), Value::Null),
            ("tolerance", json!(tolerance), Value::Null),
            ("ignore_case", json!(self.ignore_case), json!(false)),
            ("ignore_ascii_case", json!(self.ignore_ascii_case), json!(false)),
            ("forbids_crash", json!(self.forbids_crash), json!(false)),
            ("tells_language", json!(self.tells_language), json!(false)),
            ("infers_truth", json!(self.infers_truth), json!(false)),
            ("takes_numerals", json!(self.mixes_numbers_with_words), json!(false)),
        ])
    }

    fn calling(&self) -> Key {
        without_defaults([
            ("signature", json!(self.signature), json!("fn(&str) -> _")),
            ("fields", json!(self.fields), json!([])),
            ("separator", json!(self.separator), json!(" ")),
            ("tuples", json!(self.tuples), json!(false)),
            ("takes", json!(self.takes), Value::Null),
            ("gives", json!(self.gives), Value::Null),
            ("wants_truth", json!(self.comparison == Comparison::Truthy), json!(false)),
            ("has_args", json!(self.has_args), json!(false)),
            ("hides_source", json!(self.comparison == Comparison::Quine), json!(false)),
        ])
    }
}

/// The digest of those fields, each a name, a value and a default, that differ from their defaults.
fn without_defaults<const N: usize>(fields: [(&str, Value, Value); N]) -> Key {
    let chosen = fields.into_iter().filter(|(_, value, default)| value != default);
    Key::of(&BTreeMap::from_iter(chosen.map(|(name, value, _)| (name, value))))
}

#[derive(Serialize)]
struct StoredLimits {
    cpu: StoredTime,
    memory: u64,
    output: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    stack: Option<u64>,
}

#[derive(Serialize)]
struct StoredTime {
    secs: u64,
    nanos: u32,
}

impl From<Limits> for StoredLimits {
    fn from(Limits { cpu, memory, output, stack }: Limits) -> Self {
        let cpu = StoredTime { secs: cpu.as_secs(), nanos: cpu.subsec_nanos() };
        Self { cpu, memory, output, stack }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::{Answer, Argument, Channel, Edition, Passing, Site, Yields};
    use crate::value::Spelling;

    /// Every key that a row could have in the release that added types.
    const ROW: &str = r#"
        name = "a"
        extensions = ["a"]
        crlf = true
        code-page = "a"
        code-page-aliases = "a"
        tool = ["a"]
        interpreter = ["a"]
        install = "a"
        install-with = ["a"]
        locate = ["a"]
        chosen-by = ["a"]
        version = ["a"]
        oldest-version = 1
        probe = "a"
        source = "a"
        final-newline = true
        files.a = "a"
        prepare = ["a"]
        compile = ["a"]
        check = ["a"]
        run = ["a"]
        optimize = ["a"]
        flags = ["a"]
        flag-patterns = ["a"]
        driver = "javascript"
        attempt-this-online = ["a"]
        children = true
        scratch = true
        compile-runs-code = true
        reads-files-by = ["a"]
        unconfined = true
        inherit = ["a"]
        read = ["a"]
        modules = ["a"]
        environment.a = "a"
        out-of-memory = ["a"]
        reserve-mib = 1
        overhead-mib = 1
        program-cases = 1
        falsy = ["a"]
        endless.flags = ["a"]
        stack.environment.a = "a"
        quine.files.a = "a"
        stdin.flags = ["a"]
        idioms = [{ name = "a", source = "a", unless = "a", complaint = "a" }]
    "#;

    fn signature() -> Signature {
        "fn(u8, &[i32]) -> impl Fn(String) -> Vec<_>".parse().unwrap()
    }

    #[test]
    fn the_key_of_an_entry_stays_as_it_was_released() {
        let all_set = Settings {
            form: Some(Form::Function),
            function: Some("f".to_owned()),
            signature: Some(signature()),
            arguments: Some(vec![Argument::IntList]),
            curried: true,
            edition: Edition::E2018,
            optimize: true,
            flags: vec!["-p".to_owned()],
            input: Channel::Args,
            dialect: vec!["upper".to_owned()],
            lists: Spelling::Words,
            answer: Answer::ExitCode,
            index_from: Some(1),
            yields: Yields::All,
            ..Settings::default()
        };
        let own = Language { id: "a".to_owned(), ..toml::from_str(ROW).unwrap() };
        let built_in = Language { built_in: true, ..own.clone() };
        let on_site = built_in.on(Site::CodeGolf).unwrap();
        let keys = [
            entry(b"a", &all_set, &own, Some("1.0")),
            entry(b"a", &Settings::default(), &built_in, None),
            settings(&all_set, &on_site),
        ];
        assert_eq!(
            keys.map(|key| key.to_string()).join(" "),
            "3f7248568b05038e244b541108b0936e 073d89e6de1a110f0526fc284d84607c 1a093f3acf31700acad42f93e2b34787"
        );
    }

    #[test]
    fn the_key_of_some_rules_stays_as_it_was_released() {
        let (takes, signature) = ("list(int(0..=9), 1..=3), text".parse().unwrap(), signature());
        let all_set = Rules {
            puzzle: Some(("a", 1)),
            programs: vec![program("reference", Key::of_bytes("a"))],
            stated_takes: Some(&takes),
            takes: Some(&takes),
            gives: Some(&Type::Bool),
            comparison: Comparison::Truthy,
            tolerance: Some(Tolerance::either(0.5)),
            ignore_case: true,
            ignore_ascii_case: false,
            mixes_numbers_with_words: true,
            infers_truth: false,
            is_sequence: true,
            has_source_rules: true,
            tells_language: false,
            forbids_stderr: true,
            forbids_crash: false,
            forms: &[Form::Program, Form::Function],
            signature: &signature,
            fields: &[Field::Char, Field::Int],
            separator: ",",
            tuples: true,
            has_args: true,
            run_limits: Limits { stack: Some(1), ..Limits::RUN },
            compile_limits: Limits::COMPILE,
        };
        let any = Key::of_bytes("a");
        let passing = Passing { arguments: vec![Argument::Bigint], links: vec![1] };
        let keys = [
            all_set.key(),
            subject(any, Some(&takes)),
            proof(any, any, Some(&signature)),
            inputs_as_called(any, &Invocation::Signature(signature.clone())),
            inputs_as_called(any, &Invocation::Arguments(passing)),
            refuted(any, Sandbox { landlock_abi: Some(4), seccomp: true, is_off: false }),
        ];
        assert_eq!(
            keys.map(|key| key.to_string()).join(" "),
            "f526c8ee589aa9eccf5ea9290d3a14e0 b182fc0ccee4721a56d051b4425c983d d8ada350d94e1d48c7094e87e01769ae \
             912572007a0619163941afaf15e4c039 0c73b3c23446735b200b50dea53ff05b 1c015c51206b48522fc4faa717bb1edd"
        );
    }
}
