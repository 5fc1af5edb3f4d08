//! What each finding takes, on questions that only list cases.

use serde_json::json;

use super::mock::{Thread, anchor, assert_findings, block, counted, link, post};
use crate::support::{Project, assert_mentions, has};

pub const SQUARES: &str = "0 -> 0\n2 -> 4\n3 -> 9\n12 -> 144";

pub fn python(source: &str) -> String {
    counted("Python 3", source)
}

fn audited(cases: &str, sources: &[&str], flags: &[&str]) -> serde_json::Value {
    let project = Project::new();
    project.write("plain.py", "lambda n:n*n");
    Thread::new(cases, sources.iter().map(|it| python(it))).audited(&project, flags)
}

#[test]
fn a_failure_is_wrong_only_if_the_answer_is_called_rightly() {
    if !has("python3") {
        return;
    }
    let linked =
        |source| python(source) + &anchor(&link("python", "", ["f=\\", source, "print(f(3))"]));
    let answers = [
        python("lambda n:n*n"),
        python("lambda n:n*n%100"),
        python("lambda n:n*n*n*7+5"),
        linked("lambda n:n*n*n*7+6"),
        python("lambda n:0"),
        python("import absent_module\nlambda n:n*n"),
        python("lambda n:("),
        "<p>I have no answer, but a question.</p>".to_owned(),
    ];
    let report = Thread::new(SQUARES, answers).audited(&Project::new(), &[]);
    assert_findings(
        &report,
        &["holds", "wrong", "unclear", "wrong", "unclear", "unclear", "unclear", "unclear"],
    );
    let wrong = &report["entries"][1];
    let about = ["answer_id", "author", "link", "heading", "claim"].map(|field| &wrong[field]);
    assert_eq!(
        json!(about),
        json!([102, "user2", "https://codegolf.stackexchange.com/a/102", "Python 3, 16 bytes", 16])
    );
    assert_eq!(wrong["failure"]["input"], "12");
    assert_mentions(&wrong["failure"]["command"], "--answer=102");
}

#[test]
fn counts_are_checked_as_their_headings_mean_them() {
    if !has("python3") || !has("perl") {
        return;
    }
    let answers = [
        post("Perl 5 <code>-p</code>, 6 + 1 = 7 bytes", "$_*=$_"),
        post("Perl 5 -p, 6 bytes", "$_*=$_"),
        post("Python 3, 12 chars", "lambda é:é*é"),
        post("Python 3, 12 bytes", "lambda é:é*é"),
        post("Python 3, 12 chars (15 bytes)", "lambda é:é*é"),
        post("Python 3, 21 bytes", "def f(n):\n    return n*n"),
        post("Batch, 3 bytes", "@rem"),
        post("Unheard Of, 1 byte", "²"),
    ];
    let report = Thread::new(SQUARES, answers).audited(&Project::new(), &[]);
    assert_findings(
        &report,
        &["holds", "holds", "holds", "miscounted", "holds", "holds", "not-run", "not-run"],
    );
    assert_eq!(
        json!([6, 7].map(|index| &report["entries"][index]["count_holds"])),
        json!([false, null])
    );
}

#[test]
fn the_usual_freedoms_are_granted_and_shown() {
    if has("python3") {
        let cases = "7, 2 -> true\n2, 7 -> false\n3, 3 -> false\n9, 0 -> true";
        let report = audited(cases, &["lambda a,b:a>b", "lambda a,b:a<=b", "lambda b,a:a>b"], &[]);
        assert_findings(&report, &["holds"; 3]);
        assert_eq!(report["entries"][1]["convention"], json!({"truth": "swapped"}));
        assert_eq!(report["entries"][2]["convention"], json!({"order": [2, 1]}));
    }
}

#[test]
fn a_sequence_may_count_from_either_start() {
    if has("python3") {
        let answers = [
            "lambda n:n*n",
            "lambda n:(n+1)**2",
            "lambda n:[i*i+2*i+1for i in range(n)]",
            "lambda n:[i%9*i+2*i+1for i in range(n)]",
            "i=0\nwhile 1:i+=1;print(i*i)",
        ]
        .map(python);
        let thread = Thread::new("1 -> 1\n2 -> 4\n3 -> 9\n4 -> 16\n5 -> 25", answers);
        let report = Thread { tags: vec!["sequence"], ..thread }.audited(&Project::new(), &[]);
        assert_findings(&report, &["holds", "holds", "holds", "disputed", "holds"]);
        assert_eq!(report["splits"][0]["input"], "10");
    }
}

#[test]
fn a_reference_proves_or_finds_a_failure() {
    if has("python3") {
        let sources = ["lambda n:n*n", "lambda n:n*n+(n==777)"];
        let report = audited(SQUARES, &sources, &["--against=plain.py", "--takes=int(1..=999)"]);
        assert_findings(&report, &["holds", "wrong"]);
        assert_eq!(report["entries"][0]["proven"], true);
        assert_eq!(report["entries"][1]["failure"]["input"], "777");
    }
}

#[test]
fn a_split_is_shrunk_and_shown_once() {
    if has("python3") {
        let cases = "[3, 1, 2] -> 6\n[5] -> 5\n[2, 2, 7, 1] -> 12";
        let capped = ["lambda l:sum(l[:4])", "lambda l:sum(l[:4])+0"];
        let report = audited(
            cases,
            &[&["sum", "lambda l:sum(l)", "print(sum(eval(input())))"], &capped[..]].concat(),
            &[],
        );
        assert_findings(&report, &["holds", "holds", "holds", "disputed", "disputed"]);
        let sides = json!([{"output": "5", "entries": ["101", "102", "103"]}, {"output": "4", "entries": ["104", "105"]}]);
        assert_eq!(
            report["splits"],
            json!([{"input": "[1, 1, 1, 1, 1]", "majority": true, "sides": sides}])
        );
        assert_findings(&audited(cases, &["sum", capped[0]], &[]), &["disputed"; 2]);
    }
}

#[test]
fn slowness_and_overflow_on_a_large_input_are_no_dispute() {
    if !has("python3") || !has("node") {
        return;
    }
    let answers = [
        python("lambda n:n*n"),
        python("lambda n:n**2"),
        python("lambda n:sum(n for _ in range(n))"),
        python("f=lambda n:n and f(n-1)+2*n-1"),
        counted("JavaScript", "n=>n*n|0"),
        python("lambda n:n*n/1"),
    ];
    let (thread, project) = (Thread::new(SQUARES, answers), Project::new());
    let report = thread.audited(project.write("plain.py", "lambda n:n*n"), &[]);
    assert_findings(&report, &["holds"; 6]);
    for (index, limit) in [(2, "time"), (3, "stack"), (4, "digits")] {
        assert_mentions(&report["entries"][index]["remarks"], &format!("out of {limit}"));
    }
    assert_findings(&thread.audited(&project, &["--against=plain.py"]), &["holds"; 6]);
}

#[test]
fn a_missing_rule_is_named_and_accuses_nobody() {
    if !has("python3") {
        return;
    }
    let cases = "1 -> [1]\n6 -> [1, 2, 3, 6]\n7 -> [1, 7]\n9 -> [1, 3, 9]";
    let sources = [
        "lambda n:[i for i in range(1,n+1)if n%i<1]",
        "lambda n:[n//i for i in range(1,n+1)if n%i<1]",
        "lambda n:[i for i in range(n,0,-1)if n%i<1]",
    ];
    let report = audited(cases, &sources, &[]);
    assert_findings(&report, &["holds", "unclear", "unclear"]);
    assert_mentions(
        &report["notes"],
        "a rule is probably missing: 2 answers differ only in order; give `--compare unordered`",
    );
    assert_findings(&audited(cases, &sources, &["--compare=unordered"]), &["holds"; 3]);
}

#[test]
fn a_case_that_all_fail_alike_is_doubted() {
    if has("python3") {
        let report =
            audited(&format!("{SQUARES}\n11 -> 112"), &["lambda n:n*n", "lambda n:n**2"], &[]);
        assert_findings(&report, &["unclear"; 2]);
        assert_mentions(&report["notes"], "2 answers fail alike on `11`");
    }
}

#[test]
fn files_are_audited_too() {
    if has("python3") {
        let project = Project::new();
        project
            .write("tests.txt", SQUARES)
            .write("a.py", "lambda n:n*n\n")
            .write("b.py", "lambda n:n*n%100\n");
        project.write("c.py", "lambda n:n**2\n").write("c.py.toml", "author = 'user3'\nclaim = 12");
        let ran = project
            .run(&["audit", "a.py", "b.py", "c.py", "--examples=tests.txt", "--format=json"])
            .exits(1);
        assert_findings(&ran.json(), &["holds", "wrong", "miscounted"]);
        assert_eq!(ran.entries()[2]["author"], "user3");
        project.run(&["audit", "a.py", "--examples=tests.txt"]).exits(0);
        project.run(&["audit", "a.py", "e.py", "--examples=tests.txt"]).exits(2).complains("e.py");
    }
}

#[test]
fn only_an_index_may_be_off_by_one() {
    if has("python3") {
        let cases = "[1, 5, 2] -> 1\n[9, 2] -> 0\n[1, 2, 3, 7] -> 3";
        let (mut thread, project) =
            (Thread::new(cases, [python("lambda l:l.index(max(l))+1")]), Project::new());
        assert_findings(&thread.audited(&project, &[]), &["unclear"]);
        thread.question.insert_str(0, "<p>Give the position of the largest.</p>");
        assert_findings(&thread.audited(&project, &[]), &["holds"]);
        thread.audit(&project, &[]).prints("3 cases; it counts from another base");
    }
}

#[test]
fn an_outvoted_answer_has_no_vote_on_a_larger_input() {
    if has("python3") {
        let sources =
            ["lambda n:n*n", "lambda n:n**2", "lambda n:n*n+(n>99)", "lambda n:n*n-(n>12)"];
        let report = audited(SQUARES, &sources, &["--takes=int(0..=999)"]);
        assert_findings(&report, &["holds", "holds", "disputed", "disputed"]);
    }
}

#[test]
fn another_spelling_of_a_value_is_no_dispute() {
    if has("python3") {
        let cases = "\"ab cd\" -> \"cd ab\"\n\"a b c\" -> \"c b a\"\n\"one\" -> \"one\"";
        let sources = [
            "lambda s:' '.join(s.split()[::-1])",
            "lambda s:s.split()[::-1]",
            "lambda t:t.split()[::-1]",
        ];
        assert_findings(&audited(cases, &sources, &[]), &["holds"; 3]);
        let sources = ["lambda n:n/10", "lambda n:n*.1"];
        assert_findings(&audited("5 -> 0.5\n1 -> 0.1\n25 -> 2.5", &sources, &[]), &["holds"; 2]);
    }
}

#[test]
fn plain_python_may_agree_as_python_2() {
    if has("python3") && has("python2") {
        let answers =
            [python("lambda n:n//3"), python("lambda k:k//3"), counted("Python", "lambda n:n/3")];
        let report = Thread::new("3 -> 1\n12 -> 4\n27 -> 9", answers).audited(&Project::new(), &[]);
        assert_findings(&report, &["holds"; 3]);
    }
}

#[test]
fn flags_and_counts_are_read_from_the_prose() {
    if has("python3") && has("perl") {
        let answers = [
            post("Perl, 7 bytes", "$_*=$_") + "<p>Run it with <code>-p</code>.</p>",
            post("Perl, 7 bytes", "#!perl -p\n$_*=$_"),
            counted("Perl", "say<>**2"),
            counted("Perl -nE", "say$_*$_"),
            post("Python 3, 14 bytes", "lambda n:n*n") + "<p>+2 for <code>f=</code></p>",
            post("Python 3, 2 bytes (with the bonus)", "lambda n:n*n"),
            post("Python 3, 12 bytes", "lambda n:n*n  "),
            "<h1>Python 3, 12 bytes</h1><p>Ungolfed:</p><pre>lambda n: n * n</pre>".to_owned(),
            "<h1>Python 3, 12 bytes</h1><p><code>lambda n:n*n</code> does it.</p><pre>f(3)</pre>"
                .to_owned(),
        ];
        let report =
            Thread::new(SQUARES, answers).audited(&Project::new(), &["--takes=int(0..=99)"]);
        assert_findings(&report, &["holds"; 9]);
    }
}

#[test]
fn a_program_may_want_no_newline_after_its_input() {
    if has("gcc") && has("ruby") {
        let answers = [
            counted("brainfuck", ",[>,]<[.<]"),
            counted("brainfuck", ",+[->,+]<[.<]"),
            counted("Ruby", "$><<gets.reverse"),
        ];
        let thread = Thread::new("abc -> cba\ngolf -> flog\nx -> x", answers);
        let report = thread.audited(&Project::new(), &[]);
        assert_findings(&report, &["holds"; 3]);
        assert_eq!(report["entries"][0]["convention"], json!({"no-newline": true}));
    }
}

#[test]
fn the_digits_that_a_language_prints_by_default_are_no_dispute() {
    if has("python3") {
        let sources = ["lambda n:n/3", "lambda k:k/3", "print('%.5g'%(int(input())/3))"];
        let report = audited("3 -> 1\n12 -> 4", &sources, &["--gives=float"]);
        assert_findings(&report, &["holds"; 3]);
        let sources = ["lambda n:n**3", "lambda k:k**3", "print('%.5g'%int(input())**3)"];
        assert_findings(&audited("1 -> 1\n2 -> 8\n5 -> 125", &sources, &[]), &["holds"; 3]);
    }
}

#[test]
fn characters_that_a_page_cannot_show_are_put_back_or_doubted() {
    if has("python3") {
        let dump = "000000 6c 61 6d 62 64 61 20 6e 3a 6e 2a 6e 2a 6f 72 64\n000010 28 27 01 27 29 0a\n000016";
        let answers = [
            post("Python 3, 21 bytes", "lambda n:n*n*ord('␁')"),
            post("Python 3, 21 bytes", r"lambda n:n*n*ord('\x01')"),
            post("Python 3, 21 bytes", "lambda n:n*n*ord('')") + &block(dump),
            post("Python 3, 32 bytes", "#coding:L1\nlambda n:n*n#'ÈÈÈÈÈÈ'"),
            post("Python 3, 27 bytes", "lambda n:n*n%ord('_d'[-1])")
                + "<p>It has an unprintable.</p>",
        ];
        let report =
            Thread::new(SQUARES, answers).audited(&Project::new(), &["--takes=int(0..=20)"]);
        assert_findings(&report, &["holds", "holds", "holds", "holds", "unclear"]);
    }
}

#[test]
fn a_generic_function_may_be_meant_for_another_container() {
    if has("g++") {
        let lambda = counted("C++ (gcc)", "[](auto s){return*s.rbegin()-*s.begin();}");
        let answers = [lambda.clone() + "<p>It takes a <code>std::multiset</code>.</p>", lambda];
        let thread =
            Thread::new("[1, 5] -> 4\n[2, 3, 9] -> 7\n[8, 2] -> 6\n[0, 30] -> 30", answers);
        assert_findings(&thread.audited(&Project::new(), &[]), &["unclear", "wrong"]);
    }
}

#[test]
fn overflow_beside_exact_answers_is_no_dispute() {
    if has("python3") && has("node") && has("gcc") {
        let answers = [
            python("f=lambda n:n<1or n*f(n-1)"),
            counted("JavaScript", "f=n=>n?n*f(n-1):1"),
            counted("C (gcc)", "f(n){return n?n*f(n-1):1;}"),
            counted("C (gcc)", "g(n){return n?g(n-1)*n:1;}"),
        ];
        for count in [3, 4] {
            let thread =
                Thread::new("1 -> 1\n3 -> 6\n5 -> 120\n7 -> 5040", answers[..count].to_vec());
            assert_findings(&thread.audited(&Project::new(), &[]), &["holds"; 4][..count]);
        }
    }
}

#[test]
fn a_former_version_is_not_taken_for_the_source() {
    if has("python3") {
        let with_former = |source, former| {
            post("Python 3, 13 bytes", source) + "<p>Previous version:</p>" + &block(former)
        };
        let answers = [
            with_former("lambda n:n*n", "lambda n:n+n "),
            with_former("lambda n:n*n%99", "lambda n:n**2"),
        ];
        let report = Thread::new(SQUARES, answers).audited(&Project::new(), &[]);
        assert_findings(&report, &["miscounted", "wrong"]);
    }
}

#[test]
fn a_link_accuses_only_if_its_footer_prints_what_the_function_gives() {
    if has("python3") {
        let linked = |source, footer| {
            python(source) + &anchor(&link("python", "", ["f=\\", source, footer]))
        };
        let answers = [
            linked("lambda n:n*n+1", "print(f(77))"),
            linked("lambda n:n*n+7", "for n in 0, 2, 3:\n print(n, f(n))"),
            linked("lambda n:n*n+9", "print(f(3)-9)"),
            linked("lambda n:[0]*n*n", "print(len(f(3)))"),
            linked("lambda n:n and f(n-1)+2*n-1", "print(f(3))"),
        ];
        let report = Thread::new(SQUARES, answers).audited(&Project::new(), &[]);
        assert_findings(&report, &["wrong", "wrong", "unclear", "unclear", "holds"]);
    }
}

#[test]
fn a_near_number_that_is_no_rounding_is_disputed() {
    if has("python3") {
        let sources = ["lambda n:n/2", "lambda k:k/2", "lambda n:n/2+(n>45000)"];
        let report = audited("3 -> 1.5\n12 -> 6", &sources, &["--takes=int(0..=50000)"]);
        assert_findings(&report, &["holds", "holds", "disputed"]);
    }
}

#[test]
fn a_function_that_cannot_be_used_again_is_shown_with_the_call_that_spoils_it() {
    if has("python3") {
        let source = "def f(n,seen=[]):r=n*n+(3 in seen);seen+=[n];return r";
        let report = audited(SQUARES, &[source], &[]);
        assert_findings(&report, &["wrong"]);
        assert_mentions(&report["entries"][0]["remarks"][0], "it fails after a call on `3`");
    }
}
