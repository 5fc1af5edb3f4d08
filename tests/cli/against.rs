//! Inputs from types, any entry as the reference, and receipts.

use std::fs;

use serde_json::Value;

use crate::support::{Project, Ran, assert_mentions, assert_verdict, has};

const PLAIN: &str = "fn total(list: Vec<i32>) -> i32 { list.into_iter().sum() }";
const RIGHT: &str = "|l:Vec<i32>|l.iter().sum::<i32>()";

fn project(entry: &str) -> Project {
    let project = Project::new();
    project.write("plain.rs", PLAIN).write("a.rs", entry);
    project
}

fn run(project: &Project, command: &str, takes: &str, more: &[&str]) -> Ran {
    project.run(&[&[command, "a.rs", "--against=plain.rs", "--takes", takes], more].concat())
}

fn json(project: &Project, command: &str, takes: &str) -> Value {
    run(project, command, takes, &["--format=json"]).entry()
}

#[test]
fn a_proof_finds_the_one_wrong_input() {
    let takes = "list(int(0..=9), 0..=4)";
    let project = project("|l:Vec<i32>|l.iter().sum::<i32>()+(l==[7,0,9,3])as i32");
    assert_eq!(json(&project, "prove", takes)["failure"]["input"], "[7, 0, 9, 3]");
    assert_verdict(&json(&project, "test", takes), "wrong-answer");
    project.write("a.rs", RIGHT);
    assert_eq!(json(&project, "prove", takes)["evidence"], "proven on all 11,111 inputs");
}

#[test]
fn a_wrong_list_function_is_shrunk_to_two_items() {
    let project = project(
        "|mut l:Vec<i32>|{l.retain({let mut last=0;move|&n|n==0||std::mem::replace(&mut last,n)!=n});l.iter().sum::<i32>()}",
    );
    assert_eq!(json(&project, "fuzz", "list(int(-99..=99), 0..=30)")["failure"]["input"], "[1, 1]");
}

#[test]
fn missing_bounds_are_guessed_for_fuzz_and_named_for_prove() {
    let project = project("|l:Vec<i32>|l.iter().take(3).sum::<i32>()");
    project.write("tests.txt", "[3, 1, 1] -> 5\n[9] -> 9\n");
    let with =
        |command| project.run(&[command, "a.rs", "--against=plain.rs", "--examples=tests.txt"]);
    with("test").exits(0);
    with("fuzz").exits(1).prints("--takes 'list(int(1..=").prints("may lie outside the challenge");
    with("test").exits(0);
    with("prove").exits(2).complains("argument 1").complains("lacks");
    run(&project, "prove", "list(int(0..=9), 0..=15)", &[]).exits(2).complains("years");
}

#[test]
fn a_reference_that_fails_is_an_error() {
    let project = project(RIGHT);
    project.write(
        "plain.rs",
        "fn total(list: Vec<i32>) -> i32 { list[0] + list[1..].iter().sum::<i32>() }",
    );
    run(&project, "fuzz", "list(int(0..=9), 0..=3)", &[])
        .exits(2)
        .complains("the reference")
        .complains("[]");
}

#[test]
fn a_reference_that_keeps_state_fails_no_right_entry() {
    let project = project(RIGHT);
    let tiring =
        "fn f(l:Vec<i32>)->i32{static mut N:i32=0;unsafe{N+=1;l.iter().sum::<i32>()+N/500}}";
    project.write("plain.rs", tiring);
    run(&project, "fuzz", "list(int(0..=9), 0..=3)", &[])
        .exits(2)
        .complains("the reference gave both");
}

#[test]
fn an_entry_is_held_to_its_last_version() {
    let project = project("|l:Vec<i32>|l.len()");
    project.write(".versions/a.rs/1.rs", "|l:Vec<i32>|l.len()").write(".versions/a.rs/2.rs", RIGHT);
    project.run(&["fuzz", "a.rs", "--against=last", "--takes=list(int(0..=9), 0..=3)"]).exits(1);
}

/// The challenge `c` on even numbers, which a validator picks out of 0 to 2,999.
fn halves(validator: (&str, &str)) -> Project {
    let project = Project::new();
    let rules =
        format!("takes = 'int(0..3000)'\nreference = 'half.rs'\nvalidator = '{}'", validator.0);
    project
        .write("cases/c/challenge.toml", rules)
        .write(&format!("cases/c/{}", validator.0), validator.1);
    project.write("cases/c/half.rs", "fn half(n: u32) -> u32 { assert!(n % 2 == 0); n / 2 }");
    project.entry("c/a.rs", "|n:u32|n+1>>1", "");
    project
}

const EVEN: (&str, &str) = ("even.rs", "|n: u32| n % 2 == 0");

#[test]
fn a_validator_narrows_the_types_and_the_count() {
    let program = "fn main(){assert!(std::io::stdin().lines().all(|n|n.unwrap().parse::<u32>().unwrap()%2<1))}";
    for validator in [EVEN, ("even.rs", program)] {
        let project = halves(validator);
        project.run(&["fuzz", "solutions/c/a.rs", "--cases=600"]).exits(0);
        project
            .run(&["prove", "solutions/c/a.rs", "--shard=2/3"])
            .exits(0)
            .prints("500 inputs of shard");
        project.run(&["prove", "solutions/c/a.rs"]).exits(0).prints("proven on all 1,500 inputs");
        project.run(&["test"]).exits(0).prints("proven on all 1,500 inputs");
    }
}

#[test]
fn every_program_of_a_challenge_may_be_a_function() {
    if !has("python3") {
        return;
    }
    let project = Project::new();
    let roles = [
        ("reference", "lambda a,b:min(d for d in range(2,a*b+1)if a*b%d<1)"),
        ("generator", "lambda seed:(seed%50+2,seed%7+2)"),
        ("validator", "lambda a,b:min(a,b)>1"),
        ("checker", "lambda a,b,answer,expected:answer>1>a*b%answer or'wrong: no factor'"),
    ];
    let mut rules = "takes = 'int, int'\ngives = 'int'\ngenerated = 20\n".to_owned();
    for (role, source) in roles {
        project.write(&format!("cases/factor/{role}.py"), source);
        rules += &format!("{role} = '{role}.py'\n");
    }
    project.write("cases/factor/challenge.toml", rules);
    assert_verdict(&project.judge("factor/a.rs", "|_:i32,b:i32|b", ""), "pass");
    let wrong = project.judge("factor/a.rs", "|_:i32,_:i32|2", "");
    assert_mentions(&wrong["reason"], "no factor");
}

#[test]
fn a_checker_reads_its_files_in_a_batch_as_it_does_alone() {
    let rust = "fn main(){let n:Vec<i32>=std::env::args().skip(1).map(|path|\
        std::fs::read_to_string(path).unwrap().parse().unwrap()).collect();\
        print!(\"{}\",if n[1]>n[0]{\"ok\"}else{\"wrong: small\"})}";
    let python = "import sys\nn,a,_=[int(open(path).read())for path in sys.argv[1:]]\n\
        print('ok'if a>n else'wrong: small')";
    let node = "[n,a]=process.argv.slice(2).map(path=>+require('fs').readFileSync(path,'utf8'))\n\
        console.log(a>n?'ok':'wrong: small')";
    let perl = "($n,$a)=<>;print$a>$n?'ok':'wrong: small'";
    let checkers = [
        ("rustc", "rs", rust),
        ("python3", "py", python),
        ("node", "js", node),
        ("perl", "pl", perl),
    ];
    for (_, extension, checker) in checkers.into_iter().filter(|(tool, ..)| has(tool)) {
        let project = Project::new();
        let rules = "takes = 'int(1..=600)'\ngives = 'int'\ngenerated = 600\nreference = 'next.rs'\nchecker = 'larger";
        project.write("cases/c/challenge.toml", format!("{rules}.{extension}'"));
        project.write("cases/c/next.rs", "|n:i32|n+1");
        project.write(&format!("cases/c/larger.{extension}"), checker);
        assert_eq!(project.judge("c/a.rs", "|n:i32|n*2", "")["proven"], true, "{extension}");
        let wrong = project.judge("c/a.rs", "|n:i32|n+(n!=577)as i32", "");
        assert_mentions(&wrong["reason"], "small");
        assert_mentions(&wrong["failure"]["input"], "577");
    }
}

#[test]
fn receipts_merge_only_if_they_are_whole_and_for_this_entry() {
    let project = halves(EVEN);
    let prove = |more: &[&str]| project.run(&[&["prove", "solutions/c/a.rs"], more].concat());
    for shard in ["1", "2", "3"] {
        prove(&[&format!("--shard={shard}/3"), "--receipt", shard]).exits(0);
        fs::remove_dir_all(project.outside("data")).unwrap();
    }
    prove(&["--merge", "1", "3", "3"]).exits(2).complains("inputs 1,001 to 2,000");
    prove(&["--optimize", "--merge", "1", "2", "3"]).exits(2).complains("other settings");
    project.write("forged", project.read("1").replace("1000", "2000"));
    prove(&["--merge", "forged", "3"]).exits(2).complains("damaged");
    assert_eq!(project.run(&["test", "--format=json"]).entry()["proven"], false);

    prove(&["--merge", "3", "1", "2"]).exits(0).prints("proven on all 1,500 inputs");
    project.run(&["test"]).exits(0).prints("proven on all 1,500 inputs");
    project.write("solutions/c/a.rs", "|n:u32|n/2");
    prove(&["--merge", "1", "2", "3"]).exits(2).complains("another source");
}

#[test]
fn a_validator_that_crashes_narrows_no_proof_in_silence() {
    let project = halves(("crash.rs", "|n:i32|[true;5][n as usize]"));
    project.run(&["prove", "solutions/c/a.rs"]).exits(2).complains("the validator");
    halves(EVEN).run(&["prove", "solutions/c/a.rs"]).exits(0).prints("refused 1,500 more");
}

#[test]
fn a_proof_gives_each_set_bag_and_map_in_every_order() {
    let project = project(RIGHT);
    assert_eq!(
        json(&project, "prove", "set(int(0..=3), 0..=3)")["evidence"],
        "proven on all 15 inputs"
    );
    for (takes, order) in
        [("bag(int(0..=9), 0..=5)", "[7, 2, 9, 2, 0]"), ("set(int(0..=3), 0..=4)", "[2, 3, 0, 1]")]
    {
        project.write("a.rs", format!("{RIGHT}+(l=={order})as i32"));
        assert_eq!(json(&project, "prove", takes)["failure"]["input"], order);
    }
    project
        .write("plain.rs", "|m:Vec<(i32,i32)>|m.len()")
        .write("a.rs", "|m:Vec<(i32,i32)>|m.len()+(m==[(2,1),(0,0)])as usize");
    assert_verdict(&json(&project, "prove", "map(int(0..=2), int(0..=1), 0..=2)"), "wrong-answer");
}

#[test]
fn a_set_does_not_sort_for_an_entry_that_takes_a_list() {
    if has("python3") {
        let project = Project::new();
        project.write("a.py", "lambda l:list(l)[-1]").write("r.py", "lambda l:max(l)");
        project.run(&["prove", "a.py", "--against=r.py", "--takes=permutation(1..=4)"]).exits(1);
    }
}

#[test]
fn a_right_answer_may_follow_the_order_of_a_set() {
    let project = project("|l:Vec<i32>|l[0]");
    project.write("plain.rs", "|l:Vec<i32>|*l.first().unwrap()");
    assert_eq!(json(&project, "prove", "set(int(0..=3), 1..=3)")["proven"], true);
}

#[test]
fn shorten_is_held_to_the_original_beside_a_reference() {
    let (project, source) = (Project::new(), r#"|s:&str|s.ends_with("tion")"#);
    project.write("a.rs", source).write("plain.rs", source);
    let ran = run(&project, "shorten", "text('a-z', 0..=12)", &["--bets"]).exits(0);
    assert!(!ran.stdout.contains("contains"), "{ran:#?}");
}

#[test]
fn the_last_version_is_never_the_entry_itself() {
    let project = project("|l:Vec<i32>| l.iter().sum::<i32>()");
    let takes = "list(int(0..=1), 0..=2)";
    run(&project, "shorten", takes, &["--write"]).exits(0);
    let ran = project.run(&["prove", "a.rs", "--against=last", "--takes", takes]);
    ran.exits(0).prints("against version 1");
}

#[test]
fn a_caught_recursion_error_is_left_to_a_fresh_process() {
    if has("python3") {
        let project = Project::new();
        let source = "n=int(input())\nf=lambda k:k and f(k-1)+1\n\
            try:print(f(970*(n==683))*0+n+(n==683))\nexcept:print(n)";
        project.write("a.py", source).write("same.rs", "|n:i32|n");
        let prove = ["prove", "a.py", "--against=same.rs", "--takes=int(0..=1100)"];
        project.run(&prove).exits(1).prints("683");
    }
}
