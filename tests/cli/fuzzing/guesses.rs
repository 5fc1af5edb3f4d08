//! Guessed bounds keep the relations of the examples, grow past their sizes, and are never stored.

use serde_json::json;

use super::{JSON, from_examples, pair};
use crate::support::{Project, assert_mentions, assert_verdict, has};

#[test]
fn numbers_and_lengths_grow_far_past_the_examples() {
    if !has("python3") {
        return;
    }
    for (entry, input) in [
        ("lambda l:sum(x%10for x in l)", "[10]"),
        ("lambda l:sum(x%256for x in l)", "[256]"),
        ("lambda l:sum(x%2**31for x in l)", "[2147483648]"),
        ("lambda l:sum(l[:99])", &format!("{:?}", [1; 100])),
    ] {
        let examples = "[4, 2] -> 6\n[3, 1, 3] -> 7";
        let failed = from_examples("a.py", entry, "lambda l:sum(l)", examples, JSON).entry();
        assert_eq!(failed["failure"]["input"], input, "{failed:#}");
        assert_mentions(&failed["notes"], "the bounds are a guess: --takes 'list(int(1..=");
    }
}

#[test]
fn a_recursion_without_end_is_no_limit() {
    if has("python3") {
        let entry = "f=lambda n:n<9and n or f(sum(map(int,str(n))))";
        let examples = "1 -> 1\n5 -> 5\n8 -> 8\n3 -> 3";
        let failed = from_examples("a.py", entry, "lambda n:(n-1)%9+1", examples, JSON).entry();
        assert_eq!(failed["failure"]["input"], "9", "{failed:#}");
    }
}

#[test]
fn a_loop_without_end_fails_on_a_tiny_input_and_is_named_on_any_other() {
    if has("python3") {
        let fuzz = |hangs: &str| {
            let entry = format!("def f(n):\n while {hangs}:0\n return n");
            from_examples("a.py", &entry, "lambda n:n", "1 -> 1\n4 -> 4", JSON).entry()
        };
        let failed = fuzz("n==13");
        assert_verdict(&failed, "timeout");
        assert_eq!(failed["failure"]["input"], "13");
        assert_eq!(fuzz("n>256")["limits"][0]["limit"], "time");
    }
}

#[test]
fn a_listed_case_with_swapped_arguments_is_tried_outside_the_guess() {
    if has("python3") {
        let (entry, reference) = ("lambda a,b:a**3==b", "lambda a,b:a**3==b or b**3==a>125");
        let examples = "7, 343 -> true\n2, 9 -> false\n1, 5 -> false";
        let passed = from_examples("a.py", entry, reference, examples, JSON).entry();
        assert_eq!(passed["outside"][0]["input"], "343, 7", "{passed:#}");
    }
}

#[test]
fn a_validator_that_refuses_everything_is_named() {
    if has("python3") {
        pair("a.py", "lambda n:n", "lambda n:n")
            .write("valid.py", "def f(n): assert n > 0")
            .run(&[
                "fuzz",
                "a.py",
                "--against=reference.py",
                "--takes=int(0..=9)",
                "--validator=valid.py",
            ])
            .exits(2)
            .complains("the validator refuses every input");
    }
}

#[test]
fn a_difference_that_breaks_a_relation_leaves_the_pass_standing() {
    if !has("python3") {
        return;
    }
    let fuzz = |more| {
        let (entry, reference) = ("lambda a,b:b-a+1", "lambda a,b:len(range(a,b+1))");
        from_examples("a.py", entry, reference, "1, 5 -> 5\n3, 3 -> 1", more).exits(0)
    };
    let outside = json!([{
        "input": "3, 1",
        "relation": "argument 1 is at most argument 2",
        "expected": "0",
        "actual": "-1",
        "verdict": "wrong-answer",
    }]);
    assert_eq!(fuzz(JSON).entry()["outside"], outside);
    fuzz(&[])
        .prints("outside   on 3, 1 it gives -1, not 0;")
        .prints("--takes 'a: int(1..=1000000000000), int(a..=1000000000000)'");
}

#[test]
fn an_entry_may_rely_on_how_the_examples_bound_each_other() {
    if !has("python3") {
        return;
    }
    for (entry, reference, examples) in [
        ("lambda a,b:b-a-1", "lambda a,b:max(0,b-a-1)", "1, 5 -> 3\n3, 4 -> 0"),
        (
            "lambda s,l:[s[i]for i in l]",
            "lambda s,l:[s[i%len(s)]for i in l]",
            "[7, 8, 7], [2, 0, 0] -> [7, 7, 7]\n[9, 5], [1] -> [5]",
        ),
        (
            "lambda e,n:n-len({*sum(e,[])})",
            "lambda e,n:sum(all(i not in x for x in e)for i in range(n))",
            "[[2, 0], [1, 2]], 3 -> 0\n[[0, 1]], 2 -> 0\n[[4, 4]], 9 -> 8",
        ),
    ] {
        let passed = from_examples("a.py", entry, reference, examples, JSON).entry();
        assert_verdict(&passed, "pass");
        assert_mentions(&passed["outside"], "is below");
    }
}

#[test]
fn an_untouched_argument_is_not_taken_for_the_answer_of_a_function_that_returns_one() {
    if has("python3") {
        let fuzz =
            ["fuzz", "a.py", "--against=reference.py", "--takes=permutation(1..=9)", JSON[0]];
        let failed = pair("a.py", "lambda l:l[:2]", "lambda l:l[:3]").run(&fuzz).entry();
        assert_eq!(failed["failure"]["input"], "[1, 2, 3]", "{failed:#}");
    }
}

#[test]
fn what_the_reference_cannot_answer_is_set_aside_and_counted() {
    if !has("python3") {
        return;
    }
    let reference = "def f(n):\n while n == 5: pass\n return n // (n != 3)";
    let passed = from_examples("a.py", "lambda n:n", reference, "1 -> 1\n8 -> 8", JSON).entry();
    assert_verdict(&passed, "pass");
    assert_eq!(passed["set_aside"], 2, "{passed:#}");
}

#[test]
fn an_argument_that_the_reference_loops_over_holds_no_other_back() {
    if !has("python3") {
        return;
    }
    let reference = "lambda a,b:sum(a for _ in range(b))";
    let examples = "2, 3 -> 6\n5, 1 -> 5";
    let failed = from_examples("a.py", "lambda a,b:a%2**33*b", reference, examples, JSON).entry();
    assert_verdict(&failed, "wrong-answer");
    let passed = from_examples("a.py", "lambda a,b:a*b", reference, examples, JSON).entry();
    assert_eq!(passed["reached"]["held_back"], true, "{passed:#}");
}

/// The challenge `c`, whose bounds are a guess, with an entry that is wrong from 10 on.
fn wrong_from_ten() -> Project {
    let project = Project::new();
    project.write("cases/c/challenge.toml", "takes = 'int'\nreference = 'r.py'");
    project.write("cases/c/r.py", "lambda n:n").entry("c/a.py", "lambda n:n%10", "");
    project
}

#[test]
fn a_guessed_input_is_stored_only_when_that_is_asked() {
    if !has("python3") {
        return;
    }
    let project = wrong_from_ten();
    project.cases("c", &[("1", "1"), ("7", "7")]);
    project.run(&["fuzz", "solutions/c/a.py"]).exits(1).prints("may lie outside the challenge");
    project.run(&["run", "solutions/c/a.py", "10"]).exits(1);
    project.run(&["test"]).exits(0);
    assert_eq!(project.run(&["leaderboard", "--sandbox=auto", "--format=json"]).entry()["rank"], 1);
    project.run(&["fuzz", "solutions/c/a.py", "--save"]).exits(1);
    project.run(&["test"]).exits(1).prints("found.toml");
}

#[test]
fn no_board_rests_on_guessed_inputs_alone() {
    let board = wrong_from_ten().run(&["leaderboard", "--sandbox=auto"]);
    board.exits(2).complains("`c` cannot be ranked on guessed inputs");
}
