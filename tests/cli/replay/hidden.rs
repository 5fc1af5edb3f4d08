//! A replayed program cannot tell that it is replayed, or else it runs fresh.
//!
//! Each program doubles its input, but is wrong on one where a test shows that its process is a
//! fresh one. Only a fresh process, or a replay that looks the same, finds that out.

use super::can_replay;
use crate::support::{Project, assert_verdict, has};

/// `program` has `TEST` in the place of an expression that is true in a fresh process.
fn cannot_tell(tool: &str, extension: &str, program: &str, tests: &[&str]) {
    if !can_replay() || !has(tool) {
        return;
    }
    let (project, name) = (Project::new(), format!("a.{extension}"));
    project.write("twice.rs", "|n:i64|n*2");
    for test in tests {
        project.write(&name, program.replace("TEST", test));
        let prove = ["prove", &name, "--against=twice.rs", "--takes=int(1..=999)", "--gives=int"];
        let entry = project.run(&[&prove[..], &["--format=json"]].concat()).entry();
        assert_verdict(&entry, "wrong-answer");
        assert_eq!(entry["failure"]["input"], "57", "{test}: {entry:#}");
    }
}

#[test]
fn python() {
    let tests = [
        "'built-in'in str(open)",
        "type(open)==type(len)",
        "isinstance(getattr,type(len))",
        "type(sys.path)is list",
        "'built-in'in repr(sys)",
        "sys.stdin.name=='<stdin>'",
        "not any('<'in key for key in[*globals(),*dir(__builtins__)])",
        "'<own>'not in'{0.__globals__}'.format(lambda:0)",
        "'builtin'in complaint(lambda:open+1)",
        "'StandIn'not in int.mro()[1].__repr__(open)",
        "depth(0)>970",
        "open('/dev/stdin').fileno()==3",
    ];
    let program = "import sys\n\
        def complaint(f):\n try:f()\n except Exception as e:return str(e)\n\
        def depth(n):\n try:n=depth(n+1)\n finally:return n\n\
        n=int(input());print(n*2+(n*3==171 and TEST))";
    cannot_tell("python3", "py", program, &tests);
}

#[test]
fn javascript() {
    let tests = [
        "console.log.name=='log'",
        "/native/.test(Object.toString.call(console.log))&&!/native/.test(Object.toString.call(require))",
        "!/replay/.test(Error().stack)",
        "(()=>{try{x}catch(e){return/loader/.test(e.stack)}})()",
        "Object.keys(global).includes('setTimeout')",
        "'value'in Object.getOwnPropertyDescriptor(Object,'freeze')",
        "Object.getPrototypeOf(process)!=Object.prototype",
        "process.stdout._type=='pipe'",
        "(f=n=>{try{return f(n+1)}catch{return n}})(0)>5e3",
        "(Object.prototype.flag='?',(()=>{try{require('fs').readFileSync('/dev/stdin',{})}catch{return true}})())",
    ];
    let program = "n=+require('fs').readFileSync(0);console.log(n*2+(n*3==171&&TEST))";
    cannot_tell("node", "js", program, &tests);
}

#[test]
fn perl() {
    let tests = [
        "!$^S",
        r#"!${"\cS"}"#,
        r#"!%{"I"."NC"}"#,
        r#"!${"Opc"."ode:".":VERSION"}"#,
        "!Replay->can('run')",
        "keys%SIG>9",
        "!exists$::{'B:'.':'}",
        "eval('__FI'.'LE__')eq'(eval 1)'",
        "(eval'(',$@=~/eval 1\\)/)[-1]",
        "!caller",
        "$0 eq'entry.pl'",
    ];
    cannot_tell("perl", "pl", "$n=<>;print$n*2+($n*3==171&&(TEST)?1:0)", &tests);
}

#[test]
fn c() {
    let tests = [
        r#"!getenv("LD_PRELOAD")"#,
        "e==environ",
        "*v==program_invocation_name",
        r#"!dlopen("./replay.so",6)"#,
        "(long)__libc_stack_end-(long)v<99&&(long)v-(long)__libc_stack_end<99",
    ];
    let program = r#"extern char**environ,*program_invocation_name,*__libc_stack_end;void*dlopen();
        n;main(c,v,e)char**v,**e;{scanf("%d",&n);printf("%d",n*2+(n*3==171&&TEST));}"#;
    cannot_tell("gcc", "c", program, &tests);
}

#[test]
fn rust() {
    let tests = [
        "std::env::args().count()==1",
        "(&*Box::new(1)as*const i32 as usize).abs_diff(main as usize)<1<<36",
        r#"std::os::fd::AsRawFd::as_raw_fd(&std::fs::File::open("/dev/stdin").unwrap())==3"#,
        r#"!std::backtrace::Backtrace::force_capture().to_string().contains("run_case")"#,
    ];
    let program = r#"fn main(){let n:i64=std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
        print!("{}",n*2+(n*3==171&&(TEST))as i64)}"#;
    cannot_tell("rustc", "rs", program, &tests);
}
