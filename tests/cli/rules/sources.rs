//! What a source may have, and how deep it may recurse.

use super::{PASS, Ruled, WRONG};
use crate::support::has;

const INT: &str = "takes = 'int'";
const DOUBLE: &[(&str, &str)] = &[("1", "2"), ("5", "10")];
const BROKEN: &str = "rule-violation";

#[test]
fn text_may_be_forbidden_or_required() {
    for ruled in Ruled::both(INT, "[source]\nforbid = '[0-9]'", &["--forbid=[0-9]"], DOUBLE) {
        ruled.expect(
            &[],
            &[
                ("pl", "$_=<>;print$_+$_", PASS),
                ("pl", "print 2*<>", BROKEN),
                ("py", "lambda n:2*n", BROKEN),
            ],
        );
    }
    let flags = ["--require=2", "--require=^p"];
    for ruled in Ruled::both(INT, "[source]\nrequire = ['2', '^p']", &flags, DOUBLE) {
        ruled.expect(&[], &[("pl", "print 2*<>", PASS), ("pl", ";print 2*<>", BROKEN)]);
    }
}

#[test]
fn a_checker_can_read_the_source() {
    let ruled = Ruled::new("checker = 'checker.pl'\n[source]", &[("x", "x")]);
    let checker = "open F, $ARGV[1]; print <F> == -s $ARGV[3] ? 'ok' : 'wrong'";
    ruled.project.write("cases/ruled/checker.pl", checker);
    ruled.expect(&[], &[("pl", "print 7", PASS), ("pl", "print 7;", WRONG)]);
}

#[test]
fn a_checker_can_ask_for_the_language() {
    for (file, checker) in [
        ("checker.pl", "open F, $ARGV[1]; open G, $ARGV[4]; print <F> eq <G> ? 'ok' : 'wrong'"),
        ("checker.py", "lambda input, given, expected, source, language: given == language"),
    ] {
        if crate::support::has("python3") {
            let rules = format!("checker = '{file}'\n[source]\nlanguage = true");
            let ruled = Ruled::new(&rules, &[("x", "x"), ("y", "y"), ("z", "z")]);
            ruled.project.write(&format!("cases/ruled/{file}"), checker);
            ruled.expect(&[], &[("pl", "print 'perl'", PASS), ("py", "print(end='perl')", WRONG)]);
        }
    }
}

#[test]
fn a_larger_stack_can_be_used() {
    let cases = &[("200000", "200000")];
    let entries = [
        (
            "c",
            "f(n){char a[99];return n?f(n-1)+1:0;}main(n){scanf(\"%d\",&n);printf(\"%d\",f(n));}",
        ),
        ("py", "f=lambda n:n and-~f(n-1)"),
        ("py", "f=lambda n:n and-~f(n-1);print(f(int(input())))"),
        ("js", "f=n=>n&&-~f(n-1)"),
    ];
    let [by_key, by_flag] =
        Ruled::both(INT, "[limits]\nstack-mib = 256", &["--stack-mib=256"], cases);
    by_key.expect(&[], &entries.map(|(extension, source)| (extension, source, PASS)));
    by_flag.expect(&[], &[(entries[0].0, entries[0].1, PASS)]);
    Ruled::new(INT, cases)
        .expect(&[], &entries.map(|(extension, source)| (extension, source, "runtime-error")));
}

#[test]
fn a_stack_has_a_size() {
    if has("perl") {
        let ran =
            Ruled::new(INT, DOUBLE).run("test", "pl", "print 2*<>", &["--stack-mib=0"]).exits(2);
        assert!([ran.stdout, ran.stderr].concat().contains("`stack-mib` must be above 0"));
    }
}

#[test]
fn a_larger_stack_holds_for_many_cases_too() {
    let keys = "takes = 'int(3000..=3019)'\nreference = 'same.py'\n[limits]\nstack-mib = 64";
    let ruled = Ruled::new(keys, &[]);
    ruled.project.write("cases/ruled/same.py", "lambda n: n");
    if has("python3") && has("node") {
        let python = "f=lambda n:n and-~f(n-1);print(f(int(input())*9)//9)";
        ruled.run("prove", "py", python, &[]).exits(0);
        let node = "f=n=>n&&-~f(n-1);console.log(f(require('fs').readFileSync(0)*9)/9)";
        ruled.run("prove", "js", node, &[]).exits(0);
    }
}
