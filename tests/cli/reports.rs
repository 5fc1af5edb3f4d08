//! What reports say of values, of the listed cases, and of failures too large to show.

use std::process::Command;

use serde_json::json;

use crate::support::{Project, Ran, assert_mentions, has};

const ENTRY: &str = "solutions/c/a.py";

fn project(rules: &str, cases: &[(&str, &str)], source: &str, declarations: &str) -> Project {
    let project = Project::new();
    project.write("cases/c/challenge.toml", rules).cases("c", cases);
    project.entry("c/a.py", source, declarations);
    project
}

fn failed(project: &Project) -> Ran {
    project.run(&["test", ENTRY]).exits(1)
}

#[test]
fn grids_are_drawn_with_the_cells_that_differ() {
    if !has("python3") {
        return;
    }
    let rules = "takes = 'grid(int), int'\ngives = 'grid(int)'";
    let cases = [("[[1, 2, 3], [4, 5, 6]], 7", "[[1, 0, 0], [4, 5, 6]]")];
    let project = project(rules, &cases, "print(input())", "");
    let grids = "\
expected  2 × 3        printed   2 × 3
               1[0 0]                 1[2 3]
               4 5 6                  4 5 6
              at [0][1]: expected 0, got 2
";
    failed(&project).prints("input     2 × 3\n               1 2 3\n").prints(grids);
    project.run(&["run", ENTRY, cases[0].0]).exits(1).prints(" 1[2 3]");
    let entry = project.run(&["test", "--format=json"]).entry();
    assert_eq!(entry["failure"]["difference"], "at [0][1]: expected 0, got 2");
    project.run(&["leaderboard", "--format=html"]).prints(" 1<mark>[2 3]</mark>");
}

#[test]
fn a_huge_grid_is_cut_to_its_first_difference() {
    if !has("python3") {
        return;
    }
    let grid = json!(vec![[0; 200].to_vec(); 200]).to_string();
    let source = "g=eval(input());g[150][90]=1;print(g)";
    let project =
        project("takes = 'grid(int)'\ngives = 'grid(int)'", &[(&grid, &grid)], source, "");
    let ran = failed(&project).prints("200 × 200, cut to the part from [144][84]").prints("0[1]0");
    assert!(ran.stdout.len() < 4000, "{}", ran.stdout);
}

#[test]
fn nothing_is_marked_that_the_rule_forgives() {
    if !has("python3") {
        return;
    }
    let cases = [("", &*format!("{}Area 3.14 big", "Pi 3.14\n".repeat(9)))];
    let source = "print('pi 3.141592653589793\\n'*9+'area 3.141592653589793 small')";
    let ran = failed(&project("tolerance = 0.01\nignore-case = true", &cases, source, ""))
        .prints("in any letter case, with numbers within 1e-2");
    assert_eq!(ran.stdout.matches('^').count(), "bigsmall".len(), "{}", ran.stdout);
}

#[test]
fn each_rule_is_reported_in_its_own_terms() {
    if !has("python3") {
        return;
    }
    let truths = [("1", "true"), ("2", "false")];
    let terms = [("1", "1"), ("2", "4"), ("3", "9")];
    let typed = |rule| format!("takes = 'int'\n{rule}");
    let check = |rules: &str, cases: &[(&str, &str)], source, declarations, shown| {
        failed(&project(rules, cases, source, declarations)).prints(shown);
    };
    check(&typed("gives = 'bool'"), &truths, "print(0)", "", "expected  a truthy value");
    check(&typed("compare = 'consistent'"), &truths, "print(7)", "", "answer    false");
    check(&typed("gives = 'bool'"), &truths, "exit(3)", "answer = 'exit-code'", "status    3");
    check("sequence = true", &terms, "print(5)", "index-from = 0", "1, which this entry gets as 0");
    check("sequence = true", &terms, "print([1])", "yields = 'first'", "1 of the 2 wanted terms");
    check(&typed("gives = 'text'"), &[("1", r#""a\nb""#)], "print('a\\nb ')", "", "2 | b␣");
    check(&typed("gives = 'set(int)'"), &[("1", "[1, 2]")], "print(3,1)", "", "missing 2; extra 3");
    check("compare = 'quine'", &[], "print(1)", "", "expected  print(1)\n    printed   1\n");
}

#[test]
fn listed_cases_are_counted_and_all_are_shown_on_request() {
    if !has("python3") {
        return;
    }
    let project = project("", &[("a", "a"), ("b", "x"), ("c", "y")], "print(input())", "");
    failed(&project).prints("2 of 3 listed cases fail");
    let rows = "\
    right         a      a         a    examples.toml:1
    wrong answer  b      x         b    examples.toml:5
";
    project.run(&["test", "--all"]).exits(1).prints(rows);
    let entry = project.run(&["test", "--format=json"]).entry();
    assert_eq!((&entry["cases_failed"], entry.get("cases")), (&json!(2), None));

    project.cases("c", &[("a", "a")]);
    project.run(&["test", "--all"]).exits(0).prints("right    a");
    let entry = project.run(&["test", "--all", "--format=json"]).entry();
    assert_eq!((&entry["cases_failed"], &entry["cases"][0]["actual"]), (&json!(0), &json!("a")));
}

#[test]
fn a_huge_case_is_cut_in_every_format_and_can_be_repeated() {
    if !has("python3") {
        return;
    }
    let project = project("", &[("1", "1")], "print(open(0).read())", "");
    let lines = |from: u64| String::from_iter((from..from + 30_000).map(|n| format!("{n}\n")));
    project.write("cases/c/big one.in", lines(1_000_000)).write("cases/c/big one.out", lines(1));
    let formats = |command, formats: &'static str| formats.split(' ').map(move |it| (command, it));
    for (command, format) in formats("test", "text json junit github")
        .chain(formats("leaderboard", "json markdown html"))
    {
        let ran = project.run(&[command, "--format", format]).prints("--case=cases/c/big one.in");
        let most = if format == "html" { 40_000 } else { 6_000 };
        assert!(ran.stdout.len() < most, "{format}: {}", ran.stdout.len());
    }

    let failure = &project.run(&["test", "--format=json"]).entry()["failure"];
    for flag in ["input_cut", "expected_cut", "cut", "repeat_cut"] {
        assert_eq!(failure[flag], true, "{flag}");
    }
    assert_mentions(&failure["input"], "1000000\n1000001");
    let command = failure["command"].as_str().unwrap().replacen("golfcheck", "\"$0\"", 1);
    let mut bash = Command::new("bash");
    project.isolate(bash.args(["-c", &command, env!("CARGO_BIN_EXE_golfcheck")]));
    let ran = Ran::of(&mut bash).exits(1).prints("wrong answer").prints("--whole");
    assert!(ran.stdout.len() < 4000);
    project.run(&["run", ENTRY, "--case=cases/c/big one.in", "--whole"]).prints("1015000");
    project.run(&["run", ENTRY, "--case=cases/c/examples.toml:1"]).exits(0);
    project.run(&["run", ENTRY, "--case=cases/c/examples.toml:2"]).exits(2).complains("no listed");
}

#[test]
fn show_states_the_types_and_keeps_hidden_cases_back() {
    let project = project("takes = 'list(int)'\ngives = 'float'\ntolerance = 1e-6", &[], "", "");
    let cases = "[[case]]\ninput = '[1]'\noutput = '1.5'\n\
                 [[case]]\ninput = '[777]'\noutput = '2'\nhidden = true";
    let ran = project.write("cases/c/examples.toml", cases).run(&["show", "c"]).exits(0);
    let ran = ran.prints("takes       `list(int)`").prints("1e-6").prints("cases (1 hidden)");
    assert!(!ran.stdout.contains("777") && !ran.stdout.contains("&str"), "{}", ran.stdout);
}

#[test]
fn an_oversized_source_is_counted_without_being_kept() {
    let project = project("score = 'x'", &[("a", "a")], &"#é\r\n".repeat(50_000), "");
    let scored = project.run(&["score", ENTRY, "--format=json"]).entry();
    let ranked = project.run(&["leaderboard", "--format=json"]).entry();
    assert_eq!((&ranked["score"], &ranked["changes"]), (&scored["score"], &scored["changes"]));
    failed(&project).prints("X = 50000 (set by one character").prints("has 199,999 bytes");

    project.entry("c/a.py", "", &"#".repeat(200_000));
    project.run(&["test"]).exits(2).complains("a.py.toml: larger than the limit of 128 KiB");
}

#[test]
fn a_failed_quine_does_not_give_a_hidden_source_away() {
    if !has("python3") {
        return;
    }
    let project = project("compare = 'quine'", &[], "print(1)#secret", "");
    for format in ["text", "json", "markdown", "html"] {
        let ran =
            project.run(&["leaderboard", "--hide-source", "--format", format]).prints("wrong");
        assert!(!ran.stdout.contains("secret"), "{}", ran.stdout);
    }
}

#[test]
fn a_program_that_wants_arguments_gets_them_if_the_challenge_allows() {
    if !has("python3") {
        return;
    }
    let source = "import sys;print(sys.argv[1])";
    project("", &[("a", "a")], source, "").run(&["test"]).exits(0).prints("`input = \"args\"`");
    let ran = failed(&project("inputs = ['stdin']", &[("a", "a")], source, ""))
        .prints("File \"entry.py\"");
    assert!(!ran.stdout.contains("args"), "{}", ran.stdout);
}
