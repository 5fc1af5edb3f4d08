//! On a guessed input, a limit of the language is no verdict, and a fault on a small input is.

use super::{JSON, from_examples};
use crate::support::{assert_verdict, has};

const TRIANGLE: (&str, &str) = ("lambda n:n*(n+1)//2", "1 -> 1\n4 -> 10\n0 -> 0");

#[test]
fn a_right_entry_may_run_out_of_stack_or_digits() {
    for (tool, name, entry, limit) in [
        ("python3", "a.py", "f=lambda n:n and n+f(n-1)", "stack"),
        ("node", "a.js", "n=>n*(n+1)/2", "numbers"),
        ("gcc", "a.c", "f(n){return n*-~n/2;}", "numbers"),
        ("rustc", "a.rs", "|n:i32|n*(n+1)/2", "numbers"),
    ] {
        if has("python3") && has(tool) {
            let passed = from_examples(name, entry, TRIANGLE.0, TRIANGLE.1, JSON).entry();
            assert_verdict(&passed, "pass");
            assert_eq!(passed["limits"][0]["limit"], limit, "{passed:#}");
        }
    }
}

#[test]
fn a_recursion_that_counts_up_to_a_large_answer_has_an_end() {
    if has("python3") {
        let (entry, examples) =
            ("f=lambda a,b,k=1:k%a+k%b and f(a,b,k+1)or k", "4, 6 -> 12\n7, 3 -> 21");
        from_examples("a.py", entry, "from math import*\nlambda a,b:lcm(a,b)", examples, &[])
            .exits(0);
    }
}

#[test]
fn a_slow_entry_holds_the_guess_back() {
    if has("python3") {
        let entry = "f=lambda n:n and max(f(n-1),f(n-1))+n";
        from_examples("a.py", entry, TRIANGLE.0, TRIANGLE.1, &[])
            .exits(0)
            .prints("larger inputs took too long");
    }
}

#[test]
fn a_limit_on_an_input_as_small_as_a_listed_one_is_a_failure() {
    if has("python3") {
        let entry = "f=lambda n:n and n+f(n-(n!=2or 0))if n-4else 10";
        let failed = from_examples("a.py", entry, TRIANGLE.0, TRIANGLE.1, JSON).entry();
        assert_verdict(&failed, "runtime-error");
        assert_eq!(failed["failure"]["input"], "2");
    }
}

#[test]
fn a_wrong_value_counts_at_any_size_that_the_language_holds() {
    if has("python3") && has("node") {
        let float = from_examples("a.py", "lambda n:n*-~n/2", TRIANGLE.0, TRIANGLE.1, JSON);
        assert_verdict(&float.entry(), "wrong-answer");
        for (entry, input) in [("n=>n%3e9", "3000000000"), ("n=>n|0", "2147483648")] {
            let failed = from_examples("a.js", entry, "lambda n:n", "1 -> 1\n4 -> 4", JSON);
            assert_eq!(failed.entry()["failure"]["input"], input);
        }
    }
}
