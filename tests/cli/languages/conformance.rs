//! Every driver meets the same values and the same events, and has to give the same verdicts.
//!
//! The functions are in `tests/fixtures/conformance.toml`, so a new driver needs only a table there
//! and its name at the end of this file.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Project, checkout, has};

type Cases = &'static [(&'static str, &'static str)];

/// A name, a type, and values that have to come back as they went.
const VALUES: [(&str, &str, &[&str]); 17] = [
    ("int", "int", &["0", "-7", "5000000000"]),
    ("big-int", "int", &["1", "-1180591620717411303425"]),
    ("float", "float", &["0.1", "-2.0", "1e300", "0.30000000000000004", "5e-324", "-Infinity"]),
    ("bool", "list(bool)", &["[true, false]", "[false]"]),
    ("char", "char", &[r#""'""#, r#""\\""#, r#""😀""#]),
    ("text", "text", &[r##""é\"#{$a@b}\\\n\u00011😀\udb40\udc01""##, r#""007""#, r#""""#]),
    ("list", "list(int)", &["[3, 0, -1]", "[7]", "[]"]),
    ("texts", "list(text)", &[r#"["007", "", "a, b]"]"#, r#"["1"]"#, "[]"]),
    ("set", "set(int)", &["[1, 2, 3]", "[]"]),
    ("tuple", "tuple(int, int)", &["[1, -2]"]),
    ("grid", "grid(int)", &["[[1, 2, 3], [4, 5, 6]]", "[[7]]"]),
    ("option", "list(option(int))", &["[null, -1]", "[0]"]),
    ("nested", "nested(int)", &["[1, [2, [3]], []]"]),
    ("one-of", "one-of(1, 20)", &["1", "20"]),
    ("map", "map(text, int)", &[r#"{"b}": 1, "7": -2, "__proto__": 3}"#, "{}"]),
    ("map-of-lists", "map(int, list(int))", &["{0: [1, 2], 1: []}", "{-5: [7]}"]),
    ("map-from-pairs", "map(tuple(int, int), int)", &["{[1, 2]: 3, [2, 1]: 4}"]),
];

struct Event {
    name: &'static str,
    rules: &'static str,
    cases: Cases,
    declarations: &'static str,
    verdict: &'static str,
}

const TWICE: Event = Event {
    name: "prints",
    rules: "takes = 'int'\ngives = 'int'",
    cases: &[("3", "6"), ("-4", "-8")],
    declarations: "",
    verdict: "pass",
};

const SCALED_SUM: Event = Event {
    name: "computes",
    rules: "takes = 'list(int), int'",
    cases: &[("[1, -2, 5], 3", "12"), ("[], 5", "0")],
    ..TWICE
};

const EVENTS: [Event; 15] = [
    TWICE,
    SCALED_SUM,
    Event { name: "curried", ..SCALED_SUM },
    Event {
        name: "counts-characters",
        rules: "takes = 'text'",
        cases: &[(r#""aé😀""#, "3"), (r#""""#, "0")],
        ..TWICE
    },
    Event {
        name: "changes-argument",
        rules: "takes = 'list(int)'\ngives = 'list(int)'",
        cases: &[("[1, 2, 3]", "[3, 2, 1]"), ("[5]", "[5]")],
        declarations: "answer = 'argument'",
        ..TWICE
    },
    Event {
        name: "truth",
        rules: "takes = 'int'",
        cases: &[("3", "true"), ("4", "false")],
        ..TWICE
    },
    Event {
        name: "terms",
        rules: "sequence = true\ngives = 'int'",
        cases: &[("1", "2"), ("2", "4"), ("3", "6")],
        declarations: "yields = 'all'",
        ..TWICE
    },
    Event {
        name: "looks-up",
        rules: "takes = 'map(text, int), text'",
        cases: &[(r#"{"a": 1, "bc": 2}, "bc""#, "2"), (r#"{"d": 5}, "d""#, "5")],
        ..TWICE
    },
    Event {
        name: "makes-map",
        rules: "takes = 'int'",
        cases: &[("3", "{4: 1, 3: 0}"), ("0", "{1: 1, 0: 0}")],
        ..TWICE
    },
    Event { name: "pairs", rules: "", cases: &[("x", "?")], verdict: "wrong-answer", ..TWICE },
    Event { name: "error", verdict: "runtime-error", ..TWICE },
    Event { name: "exit", verdict: "runtime-error", ..TWICE },
    Event {
        name: "timeout",
        rules: "takes = 'int'\nlimits.cpu-seconds = 0.5",
        cases: &[("3", "6")],
        verdict: "timeout",
        ..TWICE
    },
    Event { name: "state", verdict: "wrong-answer", ..TWICE },
    Event {
        name: "endless",
        rules: "takes = 'int'\ngives = 'list(int)'\nlimits.output-kib = 16",
        cases: &[("3", "[]")],
        verdict: "output-limit",
        ..TWICE
    },
];

fn tables() -> toml::Table {
    std::fs::read_to_string(checkout("tests/fixtures/conformance.toml")).unwrap().parse().unwrap()
}

/// A project with a challenge and an entry for each check that the driver's language can meet, and
/// the verdict that each challenge's entry has to get.
fn project(table: &toml::Value) -> (Project, Vec<(String, &'static str)>) {
    let (project, mut verdicts) = (Project::new(), Vec::new());
    let mut add = |name: &str, source: &toml::Value, rules: &str, cases: &[_], event: &Event| {
        let Some(source) = source.as_str() else {
            return assert_eq!(source.as_bool(), Some(false));
        };
        let file = format!("{name}/a.{}", table["extension"].as_str().unwrap());
        project.write(&format!("cases/{name}/challenge.toml"), rules).cases(name, cases);
        project.entry(&file, source, event.declarations);
        verdicts.push((name.to_owned(), event.verdict));
    };
    for (name, of, values) in VALUES {
        let (name, cases) =
            (format!("echo-{name}"), Vec::from_iter(values.iter().map(|&it| (it, it))));
        let source = table.get(&name).unwrap_or(&table["echo"]);
        add(&name, source, &format!("takes = '{of}'\ngives = '{of}'"), &cases, &TWICE);
    }
    for event in &EVENTS {
        add(event.name, &table[event.name], event.rules, event.cases, event);
    }
    (project, verdicts)
}

fn conforms(driver: &str) {
    let table = &tables()[&driver.replace('_', "-")];
    if !has(table["tool"].as_str().unwrap()) {
        return;
    }
    let (project, verdicts) = project(table);
    let judged = project.run(&["test", "--format=json"]).entries();
    let of = |name: &str| judged.iter().find(|entry| entry["challenge"] == name);
    let is_surprise = |(name, verdict): &&(String, &str)| {
        of(name).is_none_or(|entry| entry["verdict"] != *verdict || entry["form"] != "function")
    };
    let surprises = verdicts.iter().filter(is_surprise);
    let surprises =
        surprises.map(|(name, _)| format!("{name}: {}\n", of(name).unwrap_or(&Value::Null)));
    let surprises = String::from_iter(surprises);
    assert!(surprises.is_empty(), "{surprises}");
    if let Some(pairs) = of("pairs") {
        assert_eq!(pairs["failure"]["actual"], "[1, 2] [3, 4]");
    }
    for name in ["computes", "prints", "changes-argument", "looks-up"].into_iter().filter_map(of) {
        let posted = project.run(&["post", name["path"].as_str().unwrap()]).exits(0);
        posted.prints("A complete program, which calls it on each example");
    }
}

macro_rules! drivers {
    ($($driver:ident)*) => {
        $(#[test] fn $driver() { conforms(stringify!($driver)); })*

        #[test]
        fn every_driver_is_held_to_the_suite() {
            let rows = std::fs::read_to_string(checkout("src/language/table/languages.toml"));
            let rows: toml::Table = rows.unwrap().parse().unwrap();
            let named = rows.values().filter_map(|row| row.get("driver")?.as_str());
            let named = named.map(|name| name.replace('-', "_"));
            assert_eq!(BTreeSet::from_iter(named), BTreeSet::from([$(stringify!($driver).to_owned()),*]));
        }
    };
}

drivers!(rust c haskell python javascript perl ruby php python2 r julia pari_gp raku cpp go java);
