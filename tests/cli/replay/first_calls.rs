//! A function's state is put back between first calls, or else each gets a process.
//!
//! Each source doubles its argument, and is wrong only when it gets one input as its first call.

use serde_json::Value;

use super::can_replay;
use crate::support::{Project, assert_mentions, assert_verdict, has};

/// Stands for the input on which the first call is wrong.
const SECRET: &str = "SECRET";

/// Proves a function on the numbers up to `last`.
fn prove(extension: &str, source: &str, last: u32) -> Value {
    let (project, name) = (Project::new(), format!("a.{extension}"));
    project.write(&name, source).write("twice.rs", "|n:i64|n*2");
    let takes = format!("--takes=int(1..={last})");
    project
        .run(&["prove", &name, "--against=twice.rs", &takes, "--gives=int", "--format=json"])
        .entry()
}

#[track_caller]
fn fails_on(extension: &str, source: &str, secret: u32, last: u32) {
    // The number is not spelt out, so that nothing but the proof meets it.
    let entry = prove(extension, &source.replace(SECRET, &format!("({}+3)", secret - 3)), last);
    assert_verdict(&entry, "wrong-answer");
    assert_eq!(entry["failure"]["input"], secret.to_string(), "{source}: {entry:#}");
}

/// The state of each of `restored` is put back in one process, and that of `beyond` cannot be.
fn holds(tool: &str, extension: &str, restored: &[&str], beyond: &[&str]) {
    if !can_replay() || !has(tool) {
        return;
    }
    for source in restored {
        fails_on(extension, source, 1234, 1500);
        let entry = prove(extension, &source.replace(SECRET, "0"), 1500);
        assert_eq!(entry["proven"], true, "{source}: {entry:#}");
        assert!(!entry["notes"].to_string().contains("fresh"), "{source}: {entry:#}");
    }
    for source in beyond {
        fails_on(extension, source, 19, 20);
    }
    if let Some(source) = beyond.first() {
        let entry = prove(extension, &source.replace(SECRET, "0"), 20);
        assert_eq!(entry["proven"], true, "{source}: {entry:#}");
        assert_mentions(&entry["notes"], "fresh processes");
    }
}

#[test]
fn python_that_keeps_to_its_own_globals() {
    let restored = [
        "lambda n,l=[]:l.append(n)or n*2+(len(l)<2)*(n==SECRET)",
        "k=1\ndef f(n):global k;j,k=k,0;return n*2+j*(n==SECRET)",
        "from itertools import*\nc=count()\nlambda n:n*2+(next(c)<1)*(n==SECRET)",
        "import functools\ng=functools.cache(abs)\nf=lambda n:g(n)*2+(g.cache_info()[3]<2)*(n==SECRET)",
    ];
    holds("python3", "py", &restored, &[]);
}

#[test]
fn python_that_reaches_further() {
    let restored = [
        "import math\ndef f(n):k,math.e=math.e>0,0;return n*2+k*(n==SECRET)",
        "import string\nlambda n:n*2+(vars(string).pop('digits',0)!=0)*(n==SECRET)",
        "import random\nrandom.seed(1)\nlambda n:n*2+(random.random()==.13436424411240122)*(n==SECRET)",
        "import decimal\nc=decimal.getcontext()\ndef f(n):k,c.prec=c.prec>9,9;return n*2+k*(n==SECRET)",
    ];
    let beyond = ["import os\nk=os.dup(0)\nlambda n:n*2+(os.dup(0)==k+1)*(n==SECRET)"];
    holds("python3", "py", &restored, &beyond);
}

#[test]
fn javascript_that_keeps_to_its_own_globals() {
    let restored = [
        "n=>n*2+(k=typeof k=='undefined'&&n==SECRET)",
        "n=>n*2+((this.x=-~this.x)<2&&n==SECRET)",
        "n=>n*2+((this['x'+1]=-~this['x'+1])<2&&n==SECRET)",
        "f=n=>(j=k,k=0,n*2+(j&&n==SECRET));k=1",
        "f=n=>n*2+((f.k=-~f.k)<2&&n==SECRET)",
        "let k=0;var j;function f(n){return n*2+(!k++&(j=-~j)<2&n==SECRET)}",
        "n=>n*2+(eval('this.y'+'=-~this.y')<2&&n==SECRET)",
        "async n=>n*2+(await(this.x=-~this.x)<2&&n==SECRET)",
    ];
    holds("node", "js", &restored, &[]);
}

#[test]
fn javascript_that_reaches_further() {
    let beyond = [
        "n=>n*2+((Math.k=-~Math.k)<2&&n==SECRET)",
        "n=>{try{k}catch{k=0;return n*2+(n==SECRET)}return n*2}",
        "n=>(k=!!escape,escape=0,n*2+(k&&n==SECRET))",
        "n=>(m=[].map,k=!m.k,m.k?delete m.k:m.k=1,n*2+(k&(this.x=-~this.x)<2&n==SECRET))",
        "n=>(k=RegExp.$1!='a',/(a)/.test('a'),n*2+(k&&n==SECRET))",
        "n=>(m=require('os'),n*2+((m.k=-~m.k)<2&&n==SECRET))",
    ];
    holds("node", "js", &[], &beyond);
}

#[test]
fn c() {
    let restored = [
        "k;f(n){return n*2+(!k++&n==SECRET);}",
        "f(n){static char*p;if(!p)p=calloc(9,1);return n*2+(*p?0:(*p=1,n==SECRET));}",
        "f(n){return n*2+(rand()==1804289383&n==SECRET);}",
        "a[1<<26];f(n){return n*2+(!a[1<<25]++&n==SECRET);}",
    ];
    let beyond = ["f(n){return n*2+(dup(0)==4&n==SECRET);}"];
    holds("gcc", "c", &restored, &beyond);
}

#[test]
fn rust() {
    let restored = [
        "static mut K:i64=0;|n:i64|unsafe{K+=1;n*2+(K<2&&n==SECRET)as i64}",
        "thread_local!(static L:std::cell::RefCell<Vec<i64>> =vec![].into());\
         |n:i64|L.with_borrow_mut(|l|{l.push(n);n*2+(l.len()<2&&n==SECRET)as i64})",
    ];
    let beyond = ["static K:std::sync::Once=std::sync::Once::new();\
        |n:i64|std::thread::spawn(move||{let mut k=0;K.call_once(||k=(n==SECRET)as i64);n*2+k}).join().unwrap()"];
    holds("rustc", "rs", &restored, &beyond);
}

#[test]
fn perl() {
    let restored =
        ["sub{$_[0]*2+(!$k++&&$_[0]==SECRET)}", "sub{$n=pop;$n*2+((($n>0)..0>$n)<2&&$n==SECRET)}"];
    holds("perl", "pl", &restored, &[]);
}

#[test]
fn php() {
    let restored = [
        "function f($n){static$k;return$n*2+(!$k++&&$n==SECRET);}",
        "fn($n)=>$n*2+(!defined('K')&&define('K',1)&&$n==SECRET)",
    ];
    holds("php", "php", &restored, &[]);
}

/// From Ruby 3.3 a second thread rules restoring out, so only the verdicts are held.
#[test]
fn ruby() {
    let sources = [
        "k=0;->n{n*2+((k+=1)<2&&n==SECRET ? 1:0)}",
        "->n{k=Integer.instance_variable_get(:@k);Integer.instance_variable_set(:@k,1);n*2+(!k&&n==SECRET ? 1:0)}",
    ];
    for source in sources.iter().filter(|_| has("ruby")) {
        fails_on("rb", source, 77, 99);
        assert_eq!(prove("rb", &source.replace(SECRET, "0"), 99)["proven"], true);
    }
}

#[test]
fn haskell_with_a_foreign_function() {
    let source = "foreign import ccall\"rand\"r::Int->Int\n\
        f n=n*2+fromEnum(r n`mod`2^31==1804289383&&n==SECRET)";
    if has("ghc") {
        fails_on("hs", source, 77, 99);
    }
}

#[test]
fn a_function_that_prints_its_answer() {
    holds("python3", "py", &["lambda n,l=[]:l.append(n)or print(n*2+(len(l)<2)*(n==SECRET))"], &[]);
    holds("node", "js", &["n=>console.log(n*2+((this.x=-~this.x)<2&&n==SECRET))"], &[]);
}

/// Batches may share a process of Node's, but none may see what another left.
#[test]
fn a_reused_process_starts_each_batch_as_a_new_one() {
    if !has("node") {
        return;
    }
    let project = Project::new();
    project.write("twice.rs", "|n:i64|n*2");
    // No batch of these runs has that many calls.
    for counter in ["this.k", "Math.k"] {
        project.write("a.js", format!("n=>n*2+(({counter}=-~{counter})>3e3)"));
        let fuzz = ["fuzz", "a.js", "--against=twice.rs", "--takes=int(1..=999999)"];
        project.run(&[&fuzz[..], &["--cases=6000", "--jobs=1", "--seconds=600"]].concat()).exits(0);
    }
}
