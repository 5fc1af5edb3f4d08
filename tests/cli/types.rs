//! Types that know their inputs, and the flags that name a challenge's programs.

use serde_json::Value;

use crate::support::{Project, Ran, assert_mentions, assert_verdict, has};

fn project(entry: &str, reference: &str) -> Project {
    let project = Project::new();
    project.write("a.py", entry).write("plain.py", reference);
    project
}

fn run(project: &Project, command: &str, takes: &str, more: &[&str]) -> Ran {
    project.run(&[&[command, "a.py", "--against=plain.py", "--takes", takes], more].concat())
}

fn json(project: &Project, command: &str, takes: &str, more: &[&str]) -> Value {
    run(project, command, takes, &[&["--format=json"], more].concat()).entry()
}

/// Each entry is right on just the inputs of its types, and differs from its reference on others.
#[test]
fn an_entry_is_proven_on_exactly_the_inputs_of_its_types() {
    if !has("python3") {
        return;
    }
    for (takes, entry, reference, count) in [
        ("a: int(1..=9), int(a..=9)", "lambda a,b:b-a", "lambda a,b:abs(a-b)", "45"),
        (
            "l: list(int(0..=2), 0..=3), int(0..len(l))",
            "lambda l,i:l[i]",
            "lambda l,i:[*l,9][i]",
            "102",
        ),
        (
            "l: list(bool, 0..=3), list(bool, len(l))",
            "lambda a,b:len(a)",
            "lambda a,b:len(b)",
            "85",
        ),
        ("square(int(0..=1), 1..=2)", "lambda m:len(m)", "lambda m:len(m[0])", "18"),
        ("permutation(1..=4, 0)", "lambda l:max(l)+1", "lambda l:len({*l})", "33"),
        (
            "sorted(distinct(text('a-e', 1..=3)))",
            "lambda s:ord(s[0])+len(s)",
            "lambda s:ord(min(s))+len({*s})",
            "25",
        ),
        ("matches('[A-C][a-c]*', 1..=3)", "lambda s:s", "lambda s:s.title()", "39"),
        ("balanced('()[]', 0..=6)", "lambda s:s.count('(')", "lambda s:s.count(')')", "51"),
        ("n: int(1..=2), map(char('ab'), int(1..=n), n)", "lambda n,d:n", "lambda n,d:len(d)", "6"),
    ] {
        let proof = json(&project(entry, reference), "prove", takes, &[]);
        assert_mentions(&proof["evidence"], &format!("proven on all {count} inputs"));
    }
}

#[test]
fn a_failure_is_shrunk_within_its_types() {
    if !has("python3") {
        return;
    }
    for (takes, entry, reference, input) in [
        (
            "l: list(int), int(0..len(l))",
            "lambda l,i:l[i]*(i<3)",
            "lambda l,i:l[i]",
            "[0, 0, 0, 1], 3",
        ),
        ("a: int(1..=10^9), int(a..=10^9)", "lambda a,b:(b-a)%1000", "lambda a,b:b-a", "1, 1001"),
        ("permutation", "lambda l:sum(l[:2])", "lambda l:sum(l[:3])", "[1, 2, 3]"),
        ("matches('a+b?')", "lambda s:min(len(s),3)", "lambda s:len(s)", r#""aaaa""#),
    ] {
        let judged = json(&project(entry, reference), "fuzz", takes, &[]);
        assert_eq!(judged["failure"]["input"], input, "{takes}");
    }
}

#[test]
fn shards_of_dependent_inputs_add_up_to_a_proof() {
    if !has("python3") {
        return;
    }
    let (project, takes) =
        (project("lambda a,b:b-a", "lambda a,b:abs(a-b)"), "a: int(-30..=30), int(a..=30)");
    for shard in ["--shard=3/3", "--shard=1/3", "--shard=2/3"] {
        run(&project, "prove", takes, &[shard]).exits(0);
    }
    run(&project, "test", takes, &[]).exits(0).prints("proven on all 1,891 inputs");
    let wide = "a: int(1..=10^9), int(a..=10^9)";
    run(&project, "prove", wide, &[]).exits(2).complains("5.0e17 inputs");
    let contradictory = "a: int(0..=9), b: int(a+1..=9), int(b..=a)";
    run(&project, "prove", contradictory, &["--gives=int"]).exits(2).complains("no input fits");
}

#[test]
fn compiled_functions_and_programs_get_the_plain_types() {
    let project = Project::new();
    let rules = "takes = 'p: permutation(1..=4, 0), int(0..len(p))'\ngives = 'permutation(.., 0)'";
    project.write("cases/turn/challenge.toml", rules);
    project.cases("turn", &[("[2, 0, 1], 1", "[0, 1, 2]"), ("[1, 0], 0", "[1, 0]")]);
    let closure = "|mut p:Vec<u8>,i|{p.rotate_left(i);p}";
    assert_verdict(&project.judge("turn/a.rs", closure, ""), "pass");
    if has("python3") {
        let program = "p=eval(input());i=int(input());print(p[i:]+p[:i])";
        assert_verdict(&project.judge("turn/b.py", program, ""), "pass");
    }
    project.run(&["show", "turn"]).exits(0).prints("int(0..len(p))").prints("permutation(0.., 0)");
}

#[test]
fn an_input_outside_its_types_is_refused_wherever_it_is_given() {
    let (project, takes) = (Project::new(), "l: sorted(list(int)), int(0..len(l))");
    project.write("cases/at/challenge.toml", format!("takes = '{takes}'"));
    project.write("solutions/at/a.rs", "|l:Vec<i32>,i:usize|l[i]");
    project.cases("at", &[("[1, 2], 2", "0")]);
    project
        .run(&["cases", "at"])
        .exits(2)
        .complains(".toml:")
        .complains("2 does not fit `int(0..=1)`");
    project.cases("at", &[("[1, 2], 1", "2")]);
    let typed = project.run(&["run", "solutions/at/a.rs", "[2, 1], 0"]);
    typed.exits(2).complains("1 after 2 is not sorted");

    project.write("tests.txt", "[1, 2], 1 -> 2\n[3], 1 -> 3\n");
    let pasted = ["test", "solutions/at/a.rs", "--examples=tests.txt", "--takes"];
    let with = |takes| project.run(&[&pasted[..], &[takes]].concat());
    with(takes).exits(2).complains("tests.txt:2").complains("(from `int(0..len(l))`)");
    with("list(int), int(0..len(l))").exits(2).complains("column 23").complains("names no earlier");
}

#[test]
fn pasted_cases_are_read_as_their_plain_types_and_keep_the_stated_ones() {
    let project = Project::new();
    project.write("tests.txt", "(()) -> 2 1\n() -> 1\n");
    let types = ["--takes=balanced('()')", "--gives=permutation"];
    project.run(&[&["import", "tests.txt", "--challenge=depths"], &types[..]].concat()).exits(0);
    let rules = project.read("cases/depths/challenge.toml");
    assert!(rules.contains("balanced(") && rules.contains("permutation"), "{rules}");
    assert!(project.read("cases/depths/examples.toml").contains("[2, 1]"));
}

#[test]
fn flags_name_a_validator_a_generator_and_a_checker() {
    if !has("python3") {
        return;
    }
    let (project, takes) = (project("lambda n:n/2", "lambda n:n//2"), "int(0..=99)");
    project.write("even.py", "lambda n:n%2<1").write("doubles.py", "lambda seed:seed%50*2");
    project.write("near.py", "lambda n,answer,expected:abs(answer-expected)<1");
    let narrowed = json(&project, "prove", takes, &["--validator=even.py"]);
    assert_mentions(&narrowed["evidence"], "proven on all 50 ");
    run(&project, "fuzz", takes, &["--generator=doubles.py", "--cases=500"]).exits(0);
    run(&project, "prove", takes, &["--checker=near.py", "--gives=float"]).exits(0);

    project.write("a.py", "lambda n:n//2+(n==8)");
    run(&project, "prove", takes, &["--validator=even.py"]).exits(1).prints("--validator=even.py");
    run(&project, "test", takes, &["--checker=absent.py"]).exits(2).complains("absent.py");
    let alone = project.run(&["fuzz", "a.py", "--generator=doubles.py", "--takes", takes]);
    alone.exits(2).complains("give --against");
}
