//! In every language with functions, a right entry is proven and no wrong one is.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::json;
use crate::support::{Project, assert_verdict, has};

/// Few, because a language may need a process for each first call.
const INPUTS: u32 = 18;

/// `function` gives twice `n`, plus 1 if `n` is `INPUT` and `WHEN` holds. That may use `warm`, which
/// the function sets to 1 for its later calls.
fn only_the_right_one_is_proven(tool: &str, extension: &str, function: &str) {
    if !has(tool) {
        return;
    }
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (when, verdict) in
        [("warm > 1", "pass"), ("warm < 1", "wrong-answer"), ("warm > 0", "wrong-answer")]
    {
        let (project, input) = (Project::new(), random.random_range(5..INPUTS).to_string());
        let rules = format!("takes = 'int(1..={INPUTS})'\nreference = 'r.rs'\ngenerated = 2");
        project.write("cases/c/challenge.toml", rules).write("cases/c/r.rs", "|n:u64|n*2");
        let (name, source) =
            (format!("c/a.{extension}"), function.replace("INPUT", &input).replace("WHEN", when));
        project.entry(&name, &source, "");
        let entry = json(&project, &["prove", &format!("solutions/{name}")]);
        assert_verdict(&entry, verdict);
        assert_eq!(entry["proven"], verdict == "pass", "{source}");
        assert!(verdict == "pass" || entry["failure"]["input"] == input, "{entry:#}");
    }
}

macro_rules! languages {
    ($($name:ident: $tool:literal, $extension:literal, $function:literal;)*) => {$(
        #[test]
        fn $name() {
            only_the_right_one_is_proven($tool, $extension, $function);
        }
    )*};
}

languages! {
    rust: "rustc", "rs", "|n:u64|unsafe{static mut W:u8=0;let warm=W;W=1;n*2+(n==INPUT&&WHEN)as u64}";
    c: "gcc", "c", "warm;f(n){n+=n+(n==INPUT&&WHEN);warm=1;return n;}";
    python: "python3", "py", "def f(n,w=[0]):warm=w[0];w[0]=1;return n*2+(n==INPUT and WHEN)";
    javascript: "node", "js", "n=>(warm=this.w|0,this.w=1,n*2+(n==INPUT&&WHEN))";
    perl: "perl", "pl", "sub{$n=pop;$n+=$n+($n==INPUT&&$WHEN);$warm=1;$n}";
    ruby: "ruby", "rb", "->n{warm=$w||0;$w=1;n*2+(n==INPUT&&WHEN ?1:0)}";
    php: "php", "php", "function f($n){static$warm=0;$n+=$n+($n==INPUT&&$WHEN);$warm=1;return$n;}";
    haskell: "ghc", "hs", "import Data.IORef\nimport System.IO.Unsafe\n{-# NOINLINE w #-}\nw::IORef Int\nw=unsafePerformIO$newIORef 0\nf n=unsafePerformIO$do warm<-readIORef w;writeIORef w 1;pure$n*2+fromEnum(n==INPUT&&WHEN)";
    python2: "python2", "py2", "def f(n,w=[0]):warm=w[0];w[0]=1;return n*2+(n==INPUT and WHEN)";
    r: "R", "r", "w=0;function(n){warm=w;w<<-1;n*2+(n==INPUT&&WHEN)}";
    julia: "julia", "jl", "w=[0];n->(warm=w[1];w[1]=1;n*2+(n==INPUT&&WHEN))";
    pari_gp: "gp", "gp", "w=0;n->my(warm=w);w=1;n*2+(n==INPUT&&WHEN)";
    raku: "raku", "raku", "my$w=0;{my \\warm=+$w;$w=1;$_*2+($_==INPUT&&WHEN)}";
    cpp: "g++", "cpp", "int w;[](int n){int warm=w;w=1;return n*2+(n==INPUT&&WHEN);}";
    go: "go", "go", "var w=0;func(n int)int{warm:=w;w=1;if n==INPUT&&WHEN{return 1};return n*2}";
    java: "javac", "java", "int w;n->{int warm=w;w=1;return n==INPUT&&WHEN?1:n*2;}";
}

fn prove_doubling(name: &str, source: &str) -> serde_json::Value {
    let project = Project::new();
    project.write(name, source).write("twice.rs", "|n:i64|n*2");
    let flags = ["--against=twice.rs", "--takes=int(1..=3000)", "--gives=int", "--format=json"];
    project.run(&[&["prove", name], &flags[..]].concat()).entry()
}

#[test]
fn a_function_that_is_wrong_only_on_a_repeated_input_is_not_proven() {
    for (tool, name, source) in [
        ("node", "a.js", "r=/^2345$/g;f=n=>n*2+(n==2345)-r.test(n)"),
        ("python3", "a.py", "def f(n,l=[]):l+=[n]*(n==2345);return n*2+(l.count(n)>1)"),
    ] {
        if has(tool) {
            assert_eq!(prove_doubling(name, source)["failure"]["input"], "2345", "{source}");
        }
    }
}

#[test]
fn an_entry_that_draws_random_numbers_is_proven_only_with_a_seed() {
    for (tool, name, source, is_proven) in [
        ("node", "a.js", "n=>n*2+(Math.random()<1e-12)", false),
        ("node", "a.js", "n=>n*2+!(new Date%1e12)", false),
        ("node", "a.js", "n=>n*2+!require('crypto').createHash+!'random'", true),
        ("ruby", "a.rb", "->n{rand<1e-12?0:n*2}", false),
        ("python3", "a.py", "from random import*\nlambda n:n*2+(random()<1e-12)", false),
        ("python3", "a.py", "from random import*\nlambda n:seed(1)or n*2+(random()<.1)", true),
        ("ruby", "a.rb", "->n{[n,n].sum{_1>0?_1:0}}", true),
    ] {
        if has(tool) {
            let entry = prove_doubling(name, source);
            assert_eq!(entry["verdict"], "pass", "{entry:#}");
            assert_eq!(entry["proven"], is_proven, "{entry:#}");
        }
    }
}
