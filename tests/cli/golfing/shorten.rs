use crate::support::Project;

const ENTRY: &str = "solutions/echo/a.rs";
const READABLE: &str = "// Gives it back.\n|text| { text }\n";

#[test]
fn only_the_source_is_printed_and_the_file_is_left_alone() {
    let project = Project::echo("max-score = 10");
    project.entry("echo/a.rs", READABLE, "claim = 99");
    let ran = project.run(&["shorten", ENTRY]).exits(0).complains("from 33 bytes to 4 bytes");
    let ran = ran
        .complains("passes the 2 cases")
        .complains("held to the original")
        .complains("has to be 4");
    assert_eq!(ran.stdout, "|t|t\n");
    assert_eq!(project.read(ENTRY), READABLE);
    project.run(&["versions", ENTRY]).exits(2).complains("no version is kept");
}

#[test]
fn writing_keeps_both_versions_and_the_claim_true() {
    let project = Project::echo("");
    project.entry("echo/a.rs", READABLE, "# Mine.\nclaim = 33 # so far\n");
    project.run(&["shorten", ENTRY, "--write"]).exits(0).complains("versions 1 and 2");
    assert_eq!(project.read(ENTRY), "|t|t\n");
    assert_eq!(project.read("solutions/echo/a.rs.toml"), "# Mine.\nclaim = 4 # so far\n");
    assert_eq!(project.run(&["versions", ENTRY, "1"]).stdout, READABLE);
    project.run(&["post", ENTRY]).exits(0).prints("# Rust, <s>33</s> 4 bytes\n");

    let again = project.run(&["shorten", ENTRY, "--write"]).exits(0).complains("nothing better");
    assert_eq!(again.stdout, "|t|t\n");
}

#[test]
fn a_declared_function_keeps_its_name() {
    let project = Project::echo("");
    project.entry("echo/a.rs", "fn same(text: &str) -> &str { text }", "function = 'same'");
    project.run(&["shorten", ENTRY, "--write"]).exits(0).prints("fn same(").complains("`function`");
    project.run(&["test"]).exits(0);
}

#[test]
fn a_failing_entry_and_another_language_are_refused() {
    let project = Project::echo("");
    project.entry("echo/a.rs", "|_| 1", "expect = 'wrong-answer'").entry("echo/a.py", "", "");
    let ran = project.run(&["shorten", ENTRY, "--write"]).exits(1).complains("wrong answer");
    assert_eq!(ran.stdout, "");
    project.run(&["shorten", "solutions/echo/a.py"]).exits(2).complains("only Rust");
}

#[test]
fn what_fails_on_other_seeds_is_not_printed() {
    // The answer is 7 for 0 and else the input, which is negative only on seeds beyond the search.
    let project = Project::new();
    let rules = "generator = 'generate.rs'\nreference = 'answer.rs'\ngenerated = 1";
    let generator =
        r#"fn main(){print!("{}",1-std::env::args().nth(1).unwrap().ends_with('0')as i32*2)}"#;
    let reference =
        r#"fn main(){for n in std::io::stdin().lines(){print!("{}",n.unwrap().replace('0',"7"))}}"#;
    project.write("cases/echo/challenge.toml", rules).cases("echo", &[("0", "7")]);
    project.write("cases/echo/generate.rs", generator).write("cases/echo/answer.rs", reference);

    project
        .entry("echo/a.rs", "|n| if n == 0 {7} else {n.abs()}", "signature = 'fn(i32) -> _'")
        .run(&["test"])
        .exits(0);
    let ran = project.run(&["shorten", ENTRY]).exits(1).complains("wrong answer");
    assert_eq!(ran.stdout, "");
    // Or the search itself would try the input that was just found.
    project.run(&["cases", "echo", "--forget"]).exits(0);

    let ran = project
        .write(ENTRY, "|n| if n == 0 {7} else {n}")
        .run(&["shorten", ENTRY, "--bets"])
        .exits(0);
    let ran = ran.complains("checked again on 2 cases, seed 2; 2 cases, seed 3; ");
    assert_eq!(ran.complains("1 better source failed that check").stdout, "|n|if n==0{7}else{n}");
}

const EVEN: &str = "|n:i32|n%2==0";

/// A project whose challenge `echo` asks, by three cases, whether a number is even.
fn evenness(rules: &str) -> Project {
    let project = Project::new();
    project.write("cases/echo/challenge.toml", rules);
    project.cases("echo", &[("2", "true"), ("7", "false"), ("10", "true")]);
    project
}

#[test]
fn a_rewrite_may_rely_on_bounds_but_not_on_the_range_of_the_cases() {
    for (rules, expected, origin) in [
        ("", "|n|n%2==0", "varied from the cases"),
        ("takes = 'int'", "|n|n%2==0", "as wide as `takes` allows"),
        ("takes = 'int(0..)'", "|n|n%2<1", "as wide as `takes` allows"),
        ("takes = 'int(1..=50)'", "|n|n%2<1", "on 50 generated inputs, within the challenge"),
    ] {
        let project = evenness(rules);
        project.entry("echo/a.rs", EVEN, "signature = 'fn(i32) -> _'");
        project.run(&["shorten", ENTRY, "--write", "--bets"]).exits(0).complains(origin);
        assert_eq!(project.read(ENTRY), expected, "{rules}");
    }
}

#[test]
fn a_program_is_held_to_itself_and_still_gets_shorter() {
    let source = r#"fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        for word in text.split_whitespace() {
            let mut number: i32 = word.parse().expect("a number");
            print!("{}", number % 2 == 0);
            println!("");
        }
    }"#;
    let project = evenness("");
    project.entry("echo/a.rs", source, "");
    let ran = project.run(&["shorten", ENTRY, "--bets"]).exits(0).complains("held to the original");
    let ran = ran.prints("%2==0").prints("split_whitespace").prints("println!()");
    assert!(ran.stdout.len() < 160, "{}", ran.stdout);
}

#[test]
fn by_default_only_safe_rewrites_are_made() {
    let source = r#"|text| { assert!(["2", "7", "10"].contains(&text)); (text.len() as i32 - 1 == 0) == (text != "7") || text == "10" }"#;
    let project = evenness("");
    project.entry("echo/a.rs", source, "");
    let ran = project.run(&["shorten", ENTRY]).exits(0).complains("cannot change meaning");
    ran.prints("|t|{assert!(").prints("-1==0");
}

#[test]
fn pasted_cases_and_rules_on_the_source_need_no_folders() {
    let project = Project::new();
    project.write("a.rs", "|number: i32| { number % 2 == 0 }");
    project.write("tests.txt", "2 -> true\n7 -> false\n10 -> true\n");
    let shorten = |more: &[&str]| {
        let usual = ["shorten", "a.rs", "--examples", "tests.txt", "--signature", "fn(i32) -> _"];
        project.run(&[&usual, more].concat()).exits(0).complains("passes the 3 cases").stdout
    };
    assert_eq!(shorten(&[]), "|n|n%2==0");
    assert_eq!(
        shorten(&["--takes", "int(0..=99)", "--forbid", "<", "--require", "i32"]),
        "|n:i32|n%2==0"
    );
}

#[test]
fn a_source_that_is_too_long_to_rewrite_is_told_so() {
    let project = Project::echo("");
    project.entry("echo/a.rs", format!("|text| {{ [{}]; text }}", "0, ".repeat(3000)), "");
    project.run(&["shorten", ENTRY]).exits(0).complains("too long to rewrite").prints("|text|{[0,");
}

#[test]
fn a_written_type_stays_where_the_closure_would_get_another() {
    let project = evenness("takes = 'int(0..=9999)'");
    project.entry("echo/a.rs", "|n: u128| n % 2 == 0", "");
    project.run(&["shorten", ENTRY, "--bets"]).exits(0).prints("|n:u128|n%2<1");
}

#[test]
fn a_bet_is_kept_only_if_it_is_proven_or_asked_for_and_is_then_listed() {
    let project = Project::new();
    let source = r#"|n:u64|n+format!("{n:x}").ends_with("bee")as u64"#;
    project.write("a.rs", source).write("plain.rs", source).write("tests.txt", "5 -> 5\n7 -> 7\n");
    let shorten = |more: &[&str]| project.run(&[&["shorten", "a.rs"], more].concat()).exits(0);
    shorten(&["--examples=tests.txt"]).prints("ends_with").complains("`--bets`");
    shorten(&["--examples=tests.txt", "--bets"])
        .prints("contains")
        .complains("`.ends_with` becomes `.contains`");
    // The two first differ on 0xbee0, which is 48,864.
    shorten(&["--against=plain.rs", "--takes=int(0..=40000)"])
        .prints("contains")
        .complains("proven on all");
    shorten(&["--against=plain.rs", "--takes=int(0..=50000)"]).prints("ends_with");
}
