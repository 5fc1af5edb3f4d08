//! The ways in which golfers write a function in the languages of the `forms!` below, beyond those
//! that the conformance suite has.

use super::judge_all;
use crate::support::{Project, assert_mentions, has};

type Cases = &'static [(&'static str, &'static str)];

/// The rules and the cases of each challenge.
const CHALLENGES: [(&str, &str, Cases); 6] = [
    ("product", "takes = 'int, int'", &[("3, 4", "12"), ("-2, 5", "-10")]),
    ("cube", "takes = 'int'", &[("2", "8"), ("2000", "8000000000")]),
    ("power", "takes = 'int'", &[("2", "4"), ("70", "1180591620717411303424")]),
    ("row-sums", "takes = 'grid(int)'", &[("[[1, 2], [3, 4]]", "[3, 7]"), ("[[5, 6]]", "[11]")]),
    ("second", "takes = 'text'\ngives = 'char'", &[(r#""abc""#, r#""b""#), (r#""xyz""#, r#""y""#)]),
    ("plain-sum", "", &[("1 2", "3"), ("30 -4", "26")]),
];

fn project() -> Project {
    let project = Project::new();
    for (name, rules, cases) in CHALLENGES {
        project.write(&format!("cases/{name}/challenge.toml"), rules).cases(name, cases);
    }
    project
}

/// Each source has to pass its challenge as a function, with nothing declared.
fn all_pass(extension: &str, entries: &[(&str, &str)]) {
    let project = project();
    for (index, (challenge, source)) in entries.iter().enumerate() {
        project.entry(&format!("{challenge}/{index}.{extension}"), source, "");
    }
    let judged = project.run(&["test", "--format=json"]).entries();
    let failures = judged.iter().filter(|it| it["verdict"] != "pass" || it["form"] != "function");
    let failures = String::from_iter(failures.map(|entry| format!("{entry}\n")));
    assert!(failures.is_empty() && judged.len() == entries.len(), "{failures}");
}

macro_rules! forms {
    ($($name:ident: $tool:literal, $extension:literal, $entries:expr;)*) => {
        $(#[test]
        fn $name() {
            if has($tool) {
                all_pass($extension, &$entries);
            }
        })*
    };
}

forms! {
    python2: "python2", "py2", [
        ("product", "lambda(a,b):mul(a,b);from operator import*"),
        ("power", "f=lambda n:n<1or 2*f(n-1)"),
    ];
    r: "R", "r", [
        ("product", "f=\\(a,b,k=1)g(a,b)\ng=`*`"),
        ("product", "`+`=\\(a,b)a*b;c=stop;\\(a,b)a+b"),
        ("row-sums", "rowSums"),
        ("row-sums", r"\(m)m%*%m[1,]^0"),
        ("row-sums", r"\(l)Map(sum,l)"),
        ("second", r"\(s)s[2]"),
    ];
    julia: "julia", "jl", [
        ("product", "a>b=a*!b\n!b=b"),
        ("power", "~n=2^n"),
        ("row-sums", "m->sum(m,dims=2)"),
        ("second", "last∘collect∘s->s[1:2]"),
    ];
    pari_gp: "gp", "gp", [
        ("product", "(a,r,k)->g(a)*r+k\ng(a)=a"),
        ("product", "f(v[..])=vecprod(v)"),
        ("power", "k=2;n->{k^n}"),
        ("row-sums", "m->m*[1,1]~"),
    ];
    raku: "raku", "raku", [("product", "&[*]"), ("power", "my&f={$_??2*f($_-1)!!1}"), ("row-sums", "*».sum")];
    cpp: "g++", "cpp", [
        ("product", "[](int a,int b,int&r){r=a*b;}"),
        ("cube", "[](auto&n){n*=n*n;}"),
        ("second", "[](auto*s){return*++s;}"),
        ("plain-sum", "#define int long\nint f(int a,int b){return a+b;}"),
    ];
    go: "go", "go", [
        ("second", "func(s[]byte)byte{return s[1]}"),
        ("row-sums", "func f[T int](m[][]T)(o[]T){for _,r:=range m{o=append(o,g(r))}\nreturn}\nfunc g[T int](r[]T)T{return r[0]+r[1]}"),
        ("plain-sum", "func(a,b int)int{return a+b}"),
    ];
    java: "javac", "java", [
        ("cube", "n->n*n*n"),
        ("second", "s->s[1]"),
        ("plain-sum", "int f(int a,int b){return a+b;}"),
    ];
}

#[test]
fn a_compiler_s_complaint_about_a_function_has_its_place_in_the_source() {
    for (tool, extension, source, column) in [
        ("go", "go", "func(n int)int{return oops}", 23),
        ("g++", "cpp", "[](int n){return oops;}", 18),
        ("javac", "java", "n->oops", 4),
    ] {
        if has(tool) {
            let judged =
                judge_all(&project(), ("cube", extension), &[(source, "", "compile-error")]);
            let first = &judged[0]["diagnostics"][0];
            assert_mentions(first, "oops");
            assert_eq!((first["line"].as_u64(), first["column"].as_u64()), (Some(1), Some(column)));
        }
    }
}

#[test]
fn a_function_gets_no_header_for_free_and_no_number_that_is_cut_to_fit() {
    if has("g++") {
        let free = ("[](long n){return std::vector{n*n*n}[0];}", "", "compile-error");
        let judged = judge_all(
            &project(),
            ("cube", "cpp"),
            &[free, ("[](char n){return 8;}", "", "runtime-error")],
        );
        assert_mentions(&judged[1], "2000 is too large");
    }
}
