//! Every way of running gives the verdict of fresh processes, on generated entries.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{READ, json};
use crate::support::{Project, has};

/// Enough for `test` to replay a program.
const INPUTS: u32 = 520;

/// Statements that leave `n` as it is, and yet keep state, leak or recurse.
const HABITS: [&str; 4] = [
    "static CALLS:AtomicU64=AtomicU64::new(0);CALLS.fetch_add(n,Relaxed);",
    "black_box(vec![1u8;1<<17].leak());",
    "fn deep(n:u64)->u64{if n>0{black_box(deep(n-1))}else{0}}deep(n*9);",
    "thread_local!(static SEEN:Cell<Vec<u64>> =Cell::new(vec![]));SEEN.set([SEEN.take(),vec![n]].concat());",
];

/// What an entry does on one input, with the verdict for that.
const DEEDS: [(&str, &str); 7] = [
    ("", "pass"),
    ("if !warm{n+=1}", "wrong-answer"),
    ("if !warm{panic!()}", "runtime-error"),
    ("std::process::abort()", "runtime-error"),
    ("fn sink(n:u64)->u64{black_box(sink(n+1))}sink(0);", "runtime-error"),
    ("black_box(vec![1u8;60<<20]);", "memory-limit"),
    ("print!(\"{:9999}\",\"\")", "output-limit"),
];

fn challenge() -> Project {
    let rules = format!("generated = {INPUTS}\n[limits]\nmemory-mib = 32\noutput-kib = 4");
    super::twice(INPUTS, &rules)
}

/// One function as a program that cannot be replayed, as one that can, and as itself.
fn forms(body: &str) -> [String; 3] {
    let function = format!(
        "use std::{{cell::Cell,hint::black_box,sync::atomic::{{*,Ordering::*}}}};
        static WARM:AtomicBool=AtomicBool::new(false);
        fn f(mut n:u64)->u64{{let warm=WARM.swap(true,Relaxed);{body}n*2}}"
    );
    let program = format!(r#"{function}fn main(){{{READ}print!("{{}}",f(n))}}"#);
    [format!("{program}extern crate core;"), program, function]
}

#[test]
fn called_and_replayed_entries_get_the_fresh_verdict() {
    let (project, mut random) = (challenge(), ChaCha8Rng::seed_from_u64(1));
    for (deed, verdict) in DEEDS {
        let habits = Vec::from_iter(HABITS.sample(&mut random, 2).copied()).concat();
        let input = random.random_range(2..=INPUTS);
        for source in forms(&format!("{habits}if n=={input}{{{deed}}}")) {
            project.entry("c/a.rs", &source, "");
            let entry = json(&project, &["test"]);
            let failing = (verdict != "pass").then(|| input.to_string());
            let found = (entry["verdict"].as_str(), entry["failure"]["input"].as_str());
            assert_eq!(found, (Some(verdict), failing.as_deref()), "{source}\n{entry:#}");
        }
    }
}

/// A language's program that prints twice `n`, with what it can do on the way.
struct Language {
    tool: &'static str,
    extension: &'static str,
    /// `HABITS` and `DEED` are filled in, and `INPUT` is the number on which the deed is done.
    program: &'static str,
    /// Statements that leave `n` as it is in a new process, and only there.
    habits: &'static [&'static str],
    /// With their verdicts. `warm` is set only if an earlier case has left it so.
    deeds: &'static [(&'static str, &'static str)],
}

impl Language {
    fn gets_the_fresh_verdict(&self) {
        if !has(self.tool) {
            return;
        }
        let limits = "[limits]\nmemory-mib = 200\noutput-kib = 4";
        let rules = format!("generated = {INPUTS}\nstderr = 'forbidden'\n{limits}");
        let (project, mut random) = (super::twice(INPUTS, &rules), ChaCha8Rng::seed_from_u64(1));
        for &(deed, verdict) in [("1", "pass")].iter().chain(self.deeds) {
            let habits = Vec::from_iter(self.habits.sample(&mut random, 2).copied()).concat();
            let input = random.random_range(2..=INPUTS).to_string();
            let source = self.program.replace("HABITS", &habits).replace("INPUT", &input);
            let source = source.replace("DEED", deed);
            project.entry(&format!("c/a.{}", self.extension), &source, "");
            let entry = json(&project, &["test"]);
            let failing = (verdict != "pass").then_some(input.as_str());
            let found = (entry["verdict"].as_str(), entry["failure"]["input"].as_str());
            assert_eq!(found, (Some(verdict), failing), "{source}\n{entry:#}");
            assert!(failing.is_some() || entry["cases_run"] == INPUTS, "{source}\n{entry:#}");
        }
    }
}

#[test]
fn replayed_c_gets_the_fresh_verdict() {
    Language {
        tool: "gcc",
        extension: "c",
        program: r#"n,warm,z,table[1<<26];sink(k){return k&&sink(k-1)+1;}unset(){int k;return k;}
            main(){scanf("%d",&n);HABITS if(n==INPUT){DEED;}warm=1;printf("%d",n*2);}"#,
        habits: &["n+=table[n%9*999]++;", "n+=rand()!=1804289383;", "n+=!!strtok(malloc(9),\"\");"],
        deeds: &[
            ("n+=!warm", "wrong-answer"),
            ("n+=unset()!=0x55555555", "wrong-answer"),
            (r#"printf("%d",n*2);n/=z"#, "runtime-error"),
            (r#"printf("%d",n*2);_exit(0)"#, "wrong-answer"),
            ("sink(3e5)", "runtime-error"),
            ("memset(table,1,sizeof table)", "memory-limit"),
            (r#"printf("%9999s","")"#, "output-limit"),
            (r#"perror("")"#, "rule-violation"),
        ],
    }
    .gets_the_fresh_verdict();
}

#[test]
fn replayed_python_gets_the_fresh_verdict() {
    Language {
        tool: "python3",
        extension: "py",
        program: "import math,os,re,sys\nsink=lambda k:k and sink(k-1)\nn=int(input())\nHABITS\
            if n==INPUT:DEED\nelse:sys.setrecursionlimit(5000)\nmath.warm=1\nprint(n*2)",
        habits: &[
            "try:n+=seen\nexcept NameError:seen=1\n",
            "n+=hasattr(__builtins__,'seen');__builtins__.seen=1\n",
            "n+=len(sys.argv)-1;sys.argv.append(0)\n",
        ],
        deeds: &[
            ("n+=not hasattr(math,'warm')", "wrong-answer"),
            ("print(n*2);os._exit(0)", "wrong-answer"),
            ("sink(999)", "runtime-error"),
            ("b'a'*(n+(300<<20))", "memory-limit"),
            ("print(' '*9999)", "output-limit"),
            ("re.compile('[[a]')", "rule-violation"),
        ],
    }
    .gets_the_fresh_verdict();
}

#[test]
fn replayed_javascript_gets_the_fresh_verdict() {
    Language {
        tool: "node",
        extension: "js",
        program: "sink=k=>k&&sink(k-1)+1;n=+require('fs').readFileSync(0);sink(500);HABITS\
            if(n==INPUT){DEED}warm=1;console.log(n*2)",
        habits: &[
            "n+='seen'in global;seen=1;",
            "n+=!!exports.seen;exports.seen=1;",
            "n+=process.argv.length-2;process.argv.push(0);",
        ],
        deeds: &[
            ("n+=!global.warm", "wrong-answer"),
            ("Promise.resolve().then(_=>console.log(n*2));process.exit()", "wrong-answer"),
            ("sink(15e3)", "runtime-error"),
            ("Buffer.alloc(300<<20,1)", "memory-limit"),
            ("console.log(' '.repeat(9999))", "output-limit"),
            ("Promise.reject()", "rule-violation"),
        ],
    }
    .gets_the_fresh_verdict();
}

#[test]
fn replayed_perl_gets_the_fresh_verdict() {
    Language {
        tool: "perl",
        extension: "pl",
        program: "$n=<>;HABITS if($n==INPUT){DEED}${'warm'}=1;print$n*2",
        habits: &["$n+=$seen{1}++;", "$n+=$=-60;$=--;", "$n+=(!!$n..!$n)-1;", "$n+=@;;@;=1;"],
        deeds: &[
            ("$n+=!${'warm'}", "wrong-answer"),
            ("last", "runtime-error"),
            ("print$n*2;eval'kill 9,$$'", "runtime-error"),
            ("$_='a'x($n+3e8)", "memory-limit"),
            ("print$\"x9999", "output-limit"),
            ("warn", "rule-violation"),
        ],
    }
    .gets_the_fresh_verdict();
}
