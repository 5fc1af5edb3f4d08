//! One convention for each entry: forms are found, freedoms are granted, and a failure names its
//! remedy.

use serde_json::{Value, json};

use crate::support::{Project, assert_mentions, assert_verdict, has};

/// Judges a source on pasted cases, if its language is installed.
fn judge(block: &str, file: &str, source: &str, flags: &[&str]) -> Option<Value> {
    let tool = match file.rsplit('.').next() {
        Some("py") => "python3",
        Some("js") => "node",
        Some("rb") => "ruby",
        Some("pl") => "perl",
        Some("hs") => "ghc",
        Some("r") => "R",
        _ => "bash",
    };
    has(tool).then(|| {
        let project = Project::new();
        project.write("cases.txt", block).write(file, source);
        let command = [&["test", file, "--examples=cases.txt", "--format=json"], flags].concat();
        let found = project.run(&command).entry();
        // Declaring the convention gives the same verdict, and leaves nothing to find.
        project.write(&format!("{file}.toml"), toml::to_string(&found["convention"]).unwrap());
        let declared = project.run(&command).entry();
        let outcome =
            |entry: &Value| json!([entry["verdict"], entry["convention"], entry["cases_run"]]);
        assert_eq!(outcome(&declared), outcome(&found), "{source}");
        assert!(!declared["notes"].to_string().contains("it was run with"), "{declared:#}");
        found
    })
}

#[track_caller]
fn assert_found(flags: &[&str], rows: &[(&str, &str, &str, Value)]) {
    for (block, file, source, convention) in rows {
        let Some(entry) = judge(block, file, source, flags) else { continue };
        assert_verdict(&entry, "pass");
        assert_eq!(entry["convention"], *convention, "{source}");
    }
}

/// That each entry fails, with this text among its notes or in its reason.
#[track_caller]
fn assert_fails(flags: &[&str], rows: &[(&str, &str, &str, &str)]) {
    for (block, file, source, told) in rows {
        let Some(entry) = judge(block, file, source, flags) else { continue };
        assert_ne!(entry["verdict"], "pass", "{entry:#}");
        assert_mentions(&json!([entry["notes"], entry["reason"], entry["failure"]["input"]]), told);
    }
}

const SUM: &str = "[3,1] -> 4\n[2,9,4] -> 15\n[7] -> 7";
const REPEAT: &str = "\"ab\", 2 -> \"abab\"\n\"c\", 1 -> \"c\"";
const RANGE: &str = "3 -> [0,1,2]\n1 -> [0]\n0 -> []";
const ODD: &str = "1 -> true\n2 -> false\n3 -> true\n4 -> false";
const MINUS: &str = "5, 2 -> 3\n9, 1 -> 8";

#[test]
#[rustfmt::skip]
fn the_forms_of_a_functions_arguments_are_found() {
    assert_found(&[], &[
        (SUM, "a.py", "sum", json!({})),
        (SUM, "a.py", "f=lambda a,*r:sum(a)", json!({})),
        (SUM, "a.py", "lambda*a:sum(a)", json!({ "arguments": ["items"] })),
        (SUM, "a.py", "lambda a,*r:a+sum(r)", json!({ "arguments": ["items"] })),
        (SUM, "a.py", "lambda*a:sum(*a)", json!({ "arguments": ["value"] })),
        ("[1,2] -> 3\n[1,2,4] -> 7", "a.py", "lambda a,b,*r:a+b+sum(r)", json!({ "arguments": ["items"] })),
        ("\"ab\" -> \"Ab\"\n\"cde\" -> \"Cde\"", "a.py", "def f(s):s[0]^=32", json!({ "arguments": ["bytes"], "answer": "argument" })),
        (SUM, "a.rb", "->a,*r{a+r.sum}", json!({ "arguments": ["items"] })),
        ("\"ab\" -> 195\n\"\" -> 0", "a.py", "lambda s:sum(s)", json!({ "arguments": ["bytes"] })),
        ("[1,2,2] -> [1,2,2,0]\n[] -> [0]", "a.py", "lambda l:l+(0,)", json!({ "arguments": ["tuple"] })),
        ("[1,2], [2,3] -> 1\n[4], [5] -> 0", "a.py", "lambda a,b:len(a&b)", json!({ "arguments": ["set", "set"] })),
        ("[3,1] -> [1,3]\n[2,9,4] -> [2,4,9]", "a.py", "lambda l:l.sort()", json!({ "answer": "argument" })),
        ("2, [3,1] -> [6,2]\n3, [2] -> [6]", "a.js", "n=>a=>{for(i in a)a[i]*=n}", json!({ "answer": "argument", "curried": true })),
        ("2, [3,1] -> [6,2]\n3, [2] -> [6]", "a.rb", "->n,a{a.map!{_1*n};nil}", json!({ "answer": "argument" })),
        ("[3,1], 2 -> 8\n[2,9,4], 1 -> 15", "a.py", "lambda n,*a:sum(a)*n", json!({ "arguments": ["value", "items"], "order": [2, 1] })),
        (REPEAT, "a.js", "n=>s=>s.repeat(n)", json!({ "curried": true, "order": [2, 1] })),
        (REPEAT, "a.js", "(n,s)=>s.map(c=>c).join``.repeat(n)", json!({ "arguments": ["value", "chars"], "order": [2, 1] })),
        (MINUS, "a.js", "a=>{return b=>a-b}", json!({ "curried": true })),
        (MINUS, "a.js", "(a,b)=>a-b+0n", json!({ "arguments": ["bigint", "bigint"] })),
        (MINUS, "a.hs", "f(a,b)=a-b", json!({ "arguments": ["tuple"] })),
        ("[[1,2],[3,4]] -> 14\n[] -> 0", "a.hs", "f l=sum[a*b|(a,b)<-l]", json!({ "arguments": ["tuple-list"] })),
        ("[1,2], [3,4] -> 9\n[0,5], [1,1] -> 2", "a.hs", "f(a,b)l=a*b+sum l", json!({ "arguments": ["tuple", "value"] })),
        (REPEAT, "a.hs", "f n s=[1..n]>>s", json!({ "order": [2, 1] })),
        (REPEAT, "a.rs", "|n:usize,s:&str|s.repeat(n)", json!({ "order": [2, 1], "signature": "fn(usize, &str) -> _" })),
    ]);
}

#[test]
#[rustfmt::skip]
fn the_forms_of_a_programs_input_and_of_an_answer_are_found() {
    assert_found(&[], &[
        (SUM, "a.py", "print(sum(map(int,input().split())))", json!({ "lists": "words" })),
        (SUM, "a.py", "import sys;print(sum(map(int,sys.argv[1:])))", json!({ "input": "args", "lists": "lines" })),
        ("1 -> 2\n21 -> 42", "a.sh", "echo $[$1*2]", json!({ "input": "args" })),
        (MINUS, "a.sh", "read a b;echo $[a-b]", json!({ "between": "space" })),
        (REPEAT, "a.py", "s,n=eval(input());print(s*n)", json!({ "between": "comma", "quoted": true })),
        (RANGE, "a.rb", "->n{n.times{|i|p i}}", json!({ "answer": "printed", "prints": "lines" })),
        (RANGE, "a.py", "print(*range(int(input())))", json!({ "prints": "words" })),
        (RANGE, "a.py", "print(*range(int(input())),sep=',')", json!({ "prints": "commas" })),
        ("40 -> 80\n2 -> 4", "a.r", "scan()*2", json!({})),
        ("2 -> [1,2]\n3 -> [1,2,3]", "a.r", "1:scan()", json!({ "prints": "words" })),
    ]);
}

#[test]
#[rustfmt::skip]
fn values_of_several_kinds_in_one_column_are_taken_as_written() {
    const HALF: &str = "4 -> 2\n0 -> 0\n3 -> false";
    const WALLS: &str = "[0,\"X\",2] -> [1,\"X\",3]\n[5] -> [6]";
    assert_found(&[], &[
        (HALF, "a.py", "lambda n:n%2<1and n//2", json!({})),
        ("2 -> \"aa\"\n0 -> -1", "a.py", "print('a'*int(input())or-1)", json!({})),
        ("2 -> [2,2]\n0 -> true", "a.js", "n=>!n||[n,n]", json!({})),
        (WALLS, "a.js", "l=>l.map(x=>x=='X'?x:x+1)", json!({})),
    ]);
    assert_fails(&[], &[
        (HALF, "a.py", "lambda n:(n%2<1)*n//2", "3"),
        (WALLS, "a.js", "l=>l.map(x=>x+1)", "X"),
    ]);
}

#[test]
#[rustfmt::skip]
fn one_convention_holds_for_all_cases() {
    assert_fails(&[], &[
        ("2 -> [0,1]\n3 -> [0,1,2]", "a.py", "n=int(input());print(*range(n),sep=' ,'[n-2])", "one layout holds"),
        ("1 -> 2\n2 -> 4", "a.py", "lambda n:n>1and print(4)or 2", "all its answers"),
        // Arguments would only keep its input from a program that reads standard input.
        ("1 -> 0\n2 -> 0", "a.py", "print(len(open(0).read()))", "1"),
        // It prints nothing, which would be falsy.
        ("1 -> false\n2 -> false", "a.py", "lambda n:n>0", "1"),
        // A set would drop the repeated item for it.
        ("[1,1,2] -> 2\n[3] -> 1", "a.py", "len", "[1, 1, 2]"),
        // The report is of the case that it is wrong on, and not of the form that it never took.
        (SUM, "a.py", "a=input().split();print(sum(map(int,a))*(len(a)>1))", "[7]"),
    ]);
}

#[test]
#[rustfmt::skip]
fn no_form_does_the_challenges_work() {
    const SPLIT: &str = "\"a,b\" -> [\"a\",\"b\"]\n\"cd\" -> [\"cd\"]";
    const CODE: &str = "\"a\" -> 97\n\"Z\" -> 90";
    assert_fails(&[], &[
        (SPLIT, "a.py", "print(input())", "a,b"),
        (SPLIT, "a.py", "lambda s:s", "a,b"),
        ("[1,2] -> 1\n[3,4] -> 3", "a.py", "print(input())", "[1, 2]"),
        ("[1,2] -> [1,2]\n[3] -> [3]", "a.py", "lambda l:7", "[1, 2]"),
        ("[97,98] -> \"ab\"\n[99] -> \"c\"", "a.rs", "|s|s", "[97, 98]"),
        ("\"ab\" -> [97,98]\n\"c\" -> [99]", "a.py", "lambda s:s", "ab"),
        ("[2,1] -> [1,2]\n[3,1,2] -> [1,2,3]", "a.py", "lambda l:[*l]", "[2, 1]"),
        ("[1,2] -> \"1 2\"\n[3] -> \"3\"", "a.sh", "cat", "[1, 2]"),
    ]);
    assert_found(&[], &[("[7] -> 7", "a.py", "lambda*a:sum(a)", json!({ "arguments": ["items"] }))]);
    assert_fails(&["--prints=commas"], &[(SPLIT, "a.py", "print(input())", "does the challenge's work")]);
    assert_fails(&["--takes=char"], &[(CODE, "a.rs", "|c|c", "a"), (CODE, "a.rs", "|c:u8|c", "does the challenge's work")]);
    assert_found(&["--takes=char"], &[(CODE, "a.rs", "|c:char|c as u32", json!({ "signature": "fn(char) -> _" }))]);
}

#[test]
#[rustfmt::skip]
fn a_freedom_is_found_if_it_is_granted_and_named_if_it_is_not() {
    for (freedom, block, source, convention) in [
        ("swapped-truth", ODD, "lambda n:~n%2", json!({ "truth": "swapped" })),
        ("consistent", ODD, "lambda n:['No','Yes'][n%2]", json!({ "truth": "consistent" })),
        ("error-for-false", ODD, "lambda n:1/(n%2)*0", json!({ "truth": "error-for-false" })),
        ("index-base", RANGE, "lambda n:range(1,n+1)", json!({ "offset": 1 })),
        ("digits", "123 -> 6\n40 -> 4", "lambda d:sum(d)", json!({ "takes-as": ["digits"] })),
        ("digits", "6 -> 12\n61 -> 122", "lambda n:map(int,str(n*2))", json!({ "gives-as": "digits" })),
        ("code-points", "2 -> \"AB\"\n3 -> \"ABC\"", "lambda n:range(65,65+n)", json!({ "gives-as": "code-points" })),
    ] {
        assert_found(&[&format!("--allow={freedom}")], &[(block, "a.py", source, convention)]);
        assert_fails(&[], &[(block, "a.py", source, &format!("--allow {freedom}"))]);
    }
    assert_found(&["--allow=any-order"], &[(MINUS, "a.py", "lambda a,b:b-a", json!({ "order": [2, 1] }))]);
    assert_found(&["--order=2,1"], &[(MINUS, "a.py", "lambda a,b:b-a", json!({ "order": [2, 1] }))]);
    assert_fails(&["--truth=swapped"], &[(ODD, "a.py", "lambda n:~n%2", "needs `swapped-truth`")]);
}

#[test]
#[rustfmt::skip]
fn a_failure_names_the_one_change_that_would_mend_it() {
    const DOUBLE: &str = "1 -> 2\n21 -> 42";
    assert_fails(&[], &[
        (MINUS, "a.py", "lambda a,b:b-a", "`order = [2, 1]`"),
        (DOUBLE, "a.pl", "$_*=2", "--flags=-p"),
        ("[1,2] -> 3\n[4,5,6] -> 15", "a.pl", "s/ /+/g;$_=eval", "--flags=-p"),
        (DOUBLE, "a.pl", "sub{`expr @_ + @_`}", "another process"),
        (DOUBLE, "a.rb", "$_=$_.to_i*2", "--flags=-p"),
        (DOUBLE, "a.py", "print input()*2", "Python 2; give it the extension `.py2`"),
        (DOUBLE, "a.py", "lambda n:int(`n`)*2", "Python 2"),
        (DOUBLE, "a.pl", "print`cat`*2", "another process"),
        (DOUBLE, "a.py", "f=lambda n,k=5000:k and f(n,k-1)or n*2", "--stack-mib"),
    ]);
    assert_fails(&["--gives=float"], &[("1 -> 0.5\n3 -> 1.5", "a.py", "lambda n:n/2+1e-7", "--tolerance 1e-6")]);
}

#[test]
fn no_looser_comparison_and_no_useless_change_is_suggested() {
    for (block, source) in [
        ("[2,1,1] -> [1,1,2]\n[3,3,1] -> [1,3,3]", "lambda l:l+[]"),
        ("1 -> 2\n2 -> 4\n3 -> 6", "lambda n:n+2"),
        (MINUS, "lambda a,b:b-a+(b>8)"),
    ] {
        let Some(entry) = judge(block, "a.py", source, &[]) else { return };
        assert_verdict(&entry, "wrong-answer");
        assert_eq!(entry["notes"], json!([]), "{source}");
    }
}

fn prove(source: &str, reference: &str, takes: &str) -> Value {
    let project = Project::with_own_cache();
    project.write("a.py", source).write("ref.py", reference);
    project.run(&["prove", "a.py", "--against=ref.py", "--takes", takes, "--format=json"]).entry()
}

#[test]
fn what_a_reference_gives_is_not_narrowed() {
    if !has("python3") {
        return;
    }
    const DECIMALS: &str = "print('%.2f'%(int(input())/4))";
    const SIGNED: &str = "lambda n:-1 if n==7000 else n%2>0";
    const DIVISORS: &str = "lambda n:{d for d in range(1,n+1)if n%d<1}";
    for (source, reference, takes, is_proven) in [
        ("print(int(input())/4)", DECIMALS, "int(0..=20)", false),
        ("lambda n:f'{n/4:.2f}'", DECIMALS, "int(0..=20)", true),
        ("print(input())", "print('%3d'%int(input()))", "int(1..=120)", false),
        ("lambda n:n", "lambda n:print('%.2f'%n if n==777 else n)", "int(1..=5000)", false),
        ("lambda n:n%2>0 or n==7000", SIGNED, "int(1..=9999)", false),
        ("lambda n:n%2-(n==7000)", SIGNED, "int(1..=9999)", true),
        ("lambda n:[d for d in range(n,0,-1)if n%d<1]", DIVISORS, "int(1..=30)", true),
    ] {
        let entry = prove(source, reference, takes);
        assert_verdict(&entry, if is_proven { "pass" } else { "wrong-answer" });
        assert_eq!(entry["proven"], is_proven, "{source}");
    }
}

#[test]
fn a_convention_holds_on_inputs_that_the_default_suite_lacks() {
    if !has("python3") {
        return;
    }
    let project = Project::with_own_cache();
    for (source, reference, flags, is_proven) in [
        (
            "lambda n:n!=777",
            "lambda n:n==777",
            ["--takes=int(1..=2000)", "--allow=swapped-truth"],
            true,
        ),
        (
            "lambda n:'ab'[n==777]",
            "lambda n:n==777",
            ["--takes=int(1..=2000)", "--allow=consistent"],
            true,
        ),
        (
            "lambda n:n%777or'a'",
            "lambda n:n%777<1",
            ["--takes=int(1..=2000)", "--allow=consistent"],
            false,
        ),
        ("len", "lambda l:len({*l})", ["--takes=list(int(0..=3), 0..=4)", "--gives=int"], false),
    ] {
        project.write("a.py", source).write("ref.py", reference);
        let command =
            [&["prove", "a.py", "--against=ref.py", "--format=json"], &flags[..]].concat();
        assert_eq!(project.run(&command).entry()["proven"], is_proven, "{source}");
    }
}

#[test]
fn a_convention_is_part_of_a_proof_and_of_a_post() {
    if !has("python3") {
        return;
    }
    let project = Project::with_own_cache();
    let rules = "takes = 'int(1..=60), int(1..=60)'\nreference = 'ref.py'\nallow = ['any-order']";
    project
        .write("cases/minus/challenge.toml", rules)
        .write("cases/minus/ref.py", "lambda a,b:a-b");
    project.write("solutions/minus/a.py", "lambda a,b:b-a");
    let judged = |command| project.run(&[command, "solutions/minus/a.py", "--format=json"]).entry();
    assert_eq!(judged("prove")["proven"], true);
    assert_eq!(judged("test")["proven"], true);
    project
        .run(&["post", "solutions/minus/a.py"])
        .exits(0)
        .prints("in the order 2, 1")
        .prints("(1, ");
    project.run(&["run", "solutions/minus/a.py", "9, 2"]).exits(0).prints("7");
    project.write("cases/minus/challenge.toml", rules.replace("'any-order'", ""));
    assert_eq!(
        (&judged("test")["proven"], &judged("fuzz")["verdict"]),
        (&json!(false), &json!("wrong-answer"))
    );
}

#[test]
fn keys_that_mean_nothing_for_the_challenge_are_refused() {
    let project = Project::new();
    project.write("cases.txt", MINUS).write("a.rs", "|a,b|a-b");
    for (flag, told) in [
        ("--order=1,1", "each number from 1 to 2"),
        ("--prints=wrods", "words"),
        ("--offset=2", "-1, 0 or 1"),
        ("--allow=anything", "any-order"),
    ] {
        let ran = project.run(&["test", "a.rs", "--examples=cases.txt", flag]).exits(2);
        assert!(format!("{}{}", ran.stdout, ran.stderr).contains(told), "{ran:#?}");
    }
}

#[test]
fn the_same_value_is_shown_as_the_same_text_in_every_language() {
    let project = Project::new();
    project.cases("plain", &[("x", "?")]);
    for (tool, file, source) in [
        ("python3", "a.py", "lambda s:[(1,2)]"),
        ("node", "a.js", "s=>[[1,2]]"),
        ("perl", "a.pl", "sub{([1,2])}"),
        ("ruby", "a.rb", "->s{[[1,2]]}"),
    ] {
        if has(tool) {
            assert_eq!(
                project.judge(&format!("plain/{file}"), source, "")["failure"]["actual"],
                "[1, 2]"
            );
        }
    }
}

#[test]
fn a_challenge_without_types_and_its_typed_twin_give_the_same_verdicts() {
    let project = Project::new();
    project.cases("plain", &[("ab c", "4"), ("xyz", "3")]);
    project.write("cases/typed/challenge.toml", "takes = 'text'\ngives = 'text'");
    project.cases("typed", &[("\"ab c\"", "\"4\""), ("\"xyz\"", "\"3\"")]);
    for (tool, file, source, verdict) in [
        ("python3", "a.py", "len", "pass"),
        ("python3", "b.py", "lambda s:print(len(s))", "pass"),
        ("python3", "c.py", "lambda s:len(s.decode())", "pass"),
        ("python3", "d.py", "lambda s:len(s.split())", "wrong-answer"),
        ("node", "a.js", "s=>s.length", "pass"),
        ("gcc", "a.c", "f(char*s){return strlen(s);}", "pass"),
        ("rustc", "a.rs", "|s|s.len()", "pass"),
    ] {
        for challenge in ["plain", "typed"].into_iter().filter(|_| has(tool)) {
            assert_verdict(&project.judge(&format!("{challenge}/{file}"), source, ""), verdict);
        }
    }
}
