//! What golfers write in C, Python, JavaScript and Perl is replayed, and leaves nothing behind.
//!
//! Each program prints twice its input. One that met the state of an earlier case would be wrong
//! under replay alone, and so get a note.

use serde_json::Value;

use super::can_replay;
use crate::support::{Project, assert_mentions, assert_verdict, has};

const BY_STATUS: &str = "input = 'args'\nanswer = 'exit-code'";
const ARGS: &str = "input = 'args'";

fn fuzz(project: &Project, extension: &str, source: &str, declarations: &str) -> Value {
    let name = format!("twice/a.{extension}");
    project.entry(&name, source, declarations);
    // All eight inputs would make a proof, which is too short to be worth replaying.
    let entry = project.run(&["fuzz", &format!("solutions/{name}"), "--cases=7", "--format=json"]);
    assert_verdict(&entry.entry(), "pass");
    entry.entry()
}

/// Each of `replayed` comes with its declarations, and each of `beyond` with a part of its note.
fn holds(tool: &str, extension: &str, replayed: &[(&str, &str)], beyond: &[(&str, &str)]) {
    if !can_replay() || !has(tool) {
        return;
    }
    let project = Project::new();
    let read =
        "let n:u32=std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap()";
    project
        .write("cases/twice/challenge.toml", "reference = 'twice.rs'\nenumerator = 'all.rs'")
        .write("cases/twice/twice.rs", format!(r#"fn main(){{{read};print!("{{}}",n*2)}}"#))
        .write("cases/twice/all.rs", r#"fn main(){for n in 1..9{println!("{}",n*7)}}"#);
    for (source, declarations) in replayed {
        let entry = fuzz(&project, extension, source, declarations);
        assert_eq!(entry["notes"], Value::Array(Vec::new()), "{source}");
    }
    for (source, note) in beyond {
        assert_mentions(&fuzz(&project, extension, source, "")["notes"], note);
    }
}

#[test]
fn c() {
    let replayed = [
        (r#"b[1<<28];main(){printf("%d",atoi(strtok(gets(b)," "))*2+b[1<<27]++);}"#, ""),
        (r#"n;main(c){(c=getchar())>10?n=n*10+c-48,main():printf("%d",n*2);}"#, ""),
        (r#"char s[9];main(p){read(0,s,9);p=malloc(9);write(1,p,sprintf(p,"%d",atoi(s)*2));}"#, ""),
        ("main(c,v)char**v;{return atoi(v[1])*c;}", BY_STATUS),
        (r#"main(c,v)char**v;{exit(printf("%d",atoi(v[1])*c));}"#, ARGS),
        (
            r#"main(n){scanf("%d",&n);printf("%d",n*2+(rand()!=1804289383));fflush(0);*(int*)0=0;}"#,
            "",
        ),
        (
            "#import<errno.h>\nmain(){int n,e=errno;scanf(\"%d\",&n);printf(\"%d\",n*2+e);errno=1;}",
            "",
        ),
    ];
    let beyond = [
        (r#"main(n){fscanf(fopen("/dev/stdin","r"),"%d",&n);printf("%d",n*2);}"#, "some cases"),
        (r#"n;f(){printf("%d",n*2);}main(){scanf("%d",&n);atexit(f);}"#, "some cases"),
        (r#"main(n){asm("");scanf("%d",&n);printf("%d",n*2);}"#, "`asm`"),
    ];
    holds("gcc", "c", &replayed, &beyond);
}

#[test]
fn python() {
    let replayed = [
        ("print(int(*open(0))*2);exit(3)", ""),
        ("import sys;exit(int(sys.argv[1])*2)", BY_STATUS),
        ("while 1:print(eval(input()+'*2'))", ""),
        ("from os import*;write(1,b'%d'%(int(read(0,9))*2))", ""),
        ("from math import*;import sys;print(int(sys.stdin.read())*floor(e));e=int=0", ""),
        ("import sys;open(1,'w').write(str(int(sys.argv.pop())*2))", ARGS),
        ("exec('n=int(input());'+'n+=n;'*1);print(n);__builtins__.input=0", ""),
        ("from decimal import*;print(Decimal(input())*2);getcontext().prec=1", ""),
        ("from random import*;print(int(input())*2+(random()==Random(1).random()));seed(1)", ""),
        ("from collections import*;f=lambda:0;f.n,=Counter(map(eval,open(0)));print(f.n*2)", ""),
    ];
    let beyond = [
        ("from fractions import*;print(Fraction(input())*2);Fraction.__mul__=0", "some cases"),
        ("out=open(1,'w');out.write(str(int(input())*2))", "some cases"),
        ("print(int(input())*2);eval('().__class__.__base__')", "some cases"),
        ("import atexit;atexit.register(print,int(input())*2)", "`import atexit`"),
    ];
    holds("python3", "py", &replayed, &beyond);
}

#[test]
fn javascript() {
    let replayed = [
        ("console.log('%d',require('fs').readFileSync(0)*(global.k??2));k=0;process.exit(3)", ""),
        ("console.log(require('node:fs').readFileSync('/dev/stdin','utf8')*2);undefined()", ""),
        ("process.exitCode=process.argv[2]*2", BY_STATUS),
        ("s='';process.stdin.on('data',d=>s+=d).on('end',_=>process.stdout.write(s*2+''))", ""),
        ("require('readline').createInterface(process.stdin).on('line',l=>console.log(l*2))", ""),
        ("console.log([...[process.argv[2]][Symbol.iterator]()].map(n=>eval(n+'*2'))[0])", ARGS),
    ];
    let beyond = [
        (
            "console.log([require('fs').readFileSync(0)].map(n=>n*2)[0]);Array.prototype.map=Map=0",
            "some cases",
        ),
        (
            "console.log(require('fs').readFileSync(0)*(1[Symbol.split]??2));Number.prototype[Symbol.split]=0",
            "some cases",
        ),
        (
            "console.log(require('fs').readFileSync(0)*(RegExp.$1?0:2));/(a)/.test('a')",
            "some cases",
        ),
        ("setTimeout(console.log,1,require('fs').readFileSync(0)*2)", "some cases"),
        ("console.log(require('fs').readFileSync(0)*2);Object.freeze(Math)", "some cases"),
    ];
    holds("node", "js", &replayed, &beyond);
}

#[test]
fn perl() {
    let replayed = [
        (r"$\+=$_*2}{", "flags = ['-p']"),
        ("#!perl -pl\n$_*=1+$.;y;x;y", ""),
        ("exit 2*pop", BY_STATUS),
        ("say$F[0]*2;exit 3", "flags = ['-nla', '-M5.010']"),
        ("#!perl -0F/x/\nprint$F[0]*2", ""),
        ("print 2*pop,$,,@;;$,=@;=1;die", ARGS),
        ("$_=<>;print$_*2+$$_+++$|--;last", ""),
        ("sub f{state$m=1;++$m}say<>*f", "flags = ['-M5.010']"),
        ("my$n=<>;sub f{$n*($n..!$n)*2}print f", ""),
        ("print sum+(<>)x2", "flags = ['-MList::Util=sum']"),
    ];
    let beyond = [
        ("print<>*2;eval'close STDOUT'", "some cases"),
        ("use POSIX;print<>*2", "`use POSIX`"),
        ("END{print<>*2}", "`END`"),
    ];
    holds("perl", "pl", &replayed, &beyond);
}
