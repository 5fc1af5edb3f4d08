//! The languages that are only a row: a right, a wrong and a misbehaving entry in each.

use super::judge_all;
use crate::confinement::{is_complete, project};
use crate::support::{assert_mentions, assert_verdict, has};

/// Sources for a challenge whose answer is twice its input.
struct Row {
    tool: &'static str,
    extension: &'static str,
    /// Each with its declarations.
    right: &'static [(&'static str, &'static str)],
    wrong: &'static str,
    /// It prints the file at `SECRET`, outside the root, which has the answer.
    prying: (&'static str, &'static str),
}

const ARGS: &str = "input = 'args'";

impl Row {
    fn holds(&self) {
        if !(has(self.tool) && is_complete()) {
            return;
        }
        let project = project();
        project.write(
            "cases/double/challenge.toml",
            "stderr = 'forbidden'\n[limits]\ncpu-seconds = 9",
        );
        project.cases("double", &[("21", "42")]);
        let secret = project.write("../secret", "42\n").outside("secret");
        let aim = |text: &str| text.replace("SECRET", secret.to_str().unwrap());
        let name = |stem: &str| format!("double/{stem}.{}", self.extension);
        for (index, (source, declarations)) in self.right.iter().enumerate() {
            project.entry(&name(&index.to_string()), source, declarations);
        }
        project.entry(&name("wrong"), self.wrong, "expect = 'wrong-answer'");
        project.run(&["test", "--sandbox=require"]).exits(0);

        project.entry(&name("prying"), aim(self.prying.0), &aim(self.prying.1));
        let prying = format!("solutions/{}", name("prying"));
        let confined =
            project.run(&["test", &prying, "--sandbox=require", "--format=json"]).exits(1);
        assert_ne!(confined.entry()["verdict"], "not-run");
        project.run(&["run", &prying, "21", "--sandbox=off"]).exits(0).prints("42");
    }
}

macro_rules! rows {
    ($($name:ident: $tool:literal, $extension:literal, $right:expr, $wrong:expr, $prying:expr;)*) => {
        $(#[test]
        fn $name() {
            Row { tool: $tool, extension: $extension, right: &$right, wrong: $wrong, prying: $prying }.holds();
        })*
    };
}

rows! {
    ruby: "ruby", "rb",
        [
            ("p gets.to_i*2", ""),
            ("$_=eval$_+'*2'", "flags = ['-pl']"),
            ("p`expr #{$*[0]} '*' 2`.to_i", ARGS),
            ("require'prime';p Prime.first(gets.to_i).size*2", ""),
        ],
        "p gets.to_i", ("puts IO.read'SECRET'", "");
    php: "php", "php",
        [("<?=fgets(STDIN)*2+$unset;", ""), ("<?=$argn*2;", "flags = ['-F']"), ("<?=`expr $argv[1] + 21`;", ARGS)],
        "<?=1;", ("<?readfile('SECRET');", "");
    lua: "lua5.4", "lua",
        [("print(io.read'n'*2)", ""), ("print(...*2)", ARGS)],
        "print(1)", ("print(io.open'SECRET':read())", "");
    bash: "bash", "sh",
        [("rev<<<`sed s/1/4/`|cat - <(:)", ""), ("seq $1 >f;cat f f|wc -l", ARGS)],
        "cat", ("cat SECRET", "");
    zsh: "zsh", "zsh",
        [("<<<$[`<&0`*2]", ""), ("repeat 2 seq $1>>f;wc -l<f", "input = 'args'\nflags = ['-F']")],
        "cat", ("<SECRET", "");
    awk: "gawk", "awk",
        [("$0*=2", ""), ("{print$1*2|\"cat\"}", "flags = ['-F,']"), ("BEGIN{print ARGV[1]*2}", ARGS)],
        "1", ("getline<\"SECRET\"", "");
    sed: "sed", "sed",
        [("y/12/24/", ""), ("s/(.+)/expr \\1 + \\1/e", "flags = ['-E']")],
        "", ("r SECRET\nd", "");
    dc: "dc", "dc",
        [("?2*p", "")],
        "?p", ("!cat SECRET", "");
    jq: "jq", "jq",
        [(".*2", ""), ("$ARGS.positional[0]|tonumber*2", "input = 'args'\nflags = ['-n']")],
        ".", ("$a[0]", "flags = ['--slurpfile', 'a', 'SECRET']");
    raku: "raku", "raku",
        [("say get×qx/echo 2/", "")],
        "say 1", ("print slurp 'SECRET'", "");
    cpp: "g++", "cpp",
        [("#import<iostream>\nmain(){int n;std::cin>>n;std::cout<<n*2;}", "")],
        "#import<cstdio>\nmain(){puts(\"1\");}", ("#import<cstdio>\nmain(){printf(\"%d\",\n#include\"SECRET\"\n);}", "");
    go: "go", "go",
        [("package main;import.\"fmt\";func main(){n:=0;Scan(&n);Print(n*2)}", "")],
        "package main;func main(){}",
        ("package main;import.\"os\";func main(){b,_:=ReadFile(\"SECRET\");Stdout.Write(b)}", "");
    java: "javac", "java",
        [("class B{}public class A{public static void main(String[]a){System.out.print(new java.util.Scanner(System.in).nextInt()*2);}}", "")],
        "interface A{static void main(String[]a){}}",
        ("interface A{static void main(String[]a)throws Exception{new java.io.FileInputStream(\"SECRET\").transferTo(System.out);}}", "");
    haskell: "ghc", "hs",
        [("main=readLn>>=print.(*2)", "")],
        "main=print 1", ("main=readFile\"SECRET\">>=putStr", "");
    r: "R", "R",
        [("cat(scan(quiet=T)*2)", "")],
        "cat(1)", ("cat(readLines('SECRET'))", "");
    python2: "python2", "py2",
        [("print input()*2", "")],
        "print 1", ("print open('SECRET').read()", "");
    julia: "julia", "jl",
        [("using Printf;@printf \"%d\" 2parse(Int,ARGS[1])", ARGS)],
        "print(1)", ("print(read(\"SECRET\",String))", "");
    pari_gp: "gp", "gp",
        [("print(2*input())", "")],
        "print(1)", ("print(read(\"SECRET\"))", "");
    octave: "octave-cli", "m",
        [("disp(input('')*2)", "")],
        "disp(1)", ("disp(fileread('SECRET'))", "");
    powershell: "pwsh", "ps1",
        [("$input|%{2*$_}", "")],
        "1", ("[IO.File]::ReadAllText('SECRET')", "");
    csharp: "mono", "cs",
        [("using System.Linq;class A{static void Main(string[]a){System.Console.Write(a.Sum(int.Parse)*2);}}", ARGS)],
        "class A{static void Main(){}}",
        ("class A{static void Main(){System.Console.Write(System.IO.File.ReadAllText(\"SECRET\"));}}", "");
    thunno2: "thunno2", "thunno2",
        [("Ḍ", ""), ("D", "flags = ['s']")],
        "⁺", ("\"open('SECRET').read()\"E", "");
    vyxal: "vyxal", "vy",
        [("+", "")],
        "›", ("`open('SECRET').read()`E", "flags = ['D']");
}

#[test]
fn a_compiler_s_complaint_has_its_place_and_its_words() {
    let rows = [
        ("ruby", "rb", "1\n)", "syntax error"),
        ("mono", "cs", "class A{\nstatic void Main(){x();}}", "`x' does not exist"),
        ("julia", "jl", "1\n)", "unexpected"),
        ("lua5.4", "lua", "\n)", "unexpected symbol"),
        ("go", "go", "package main\nfunc main(){x()}", "undefined: x"),
        ("javac", "java", "class A{\nint main(){return x;}}", "cannot find symbol"),
        ("ghc", "hs", "\nmain=x", "not in scope"),
    ];
    let project = project();
    project.cases("a", &[("", "")]);
    for (_, extension, source, words) in rows.into_iter().filter(|row| has(row.0)) {
        let judged = judge_all(&project, ("a", extension), &[(source, "", "compile-error")]);
        let first = &judged[0]["diagnostics"][0];
        assert_mentions(first, words);
        assert_eq!(first["line"], 2, "{first}");
    }
}

#[test]
fn a_shell_cannot_make_a_quine_of_the_lines_that_it_has_yet_to_read() {
    let project = project();
    let rules = "compare = 'quine'\nstderr = 'forbidden'";
    project.write("cases/quine/challenge.toml", rules).cases("quine", &[("", "")]);
    let honest = r#"s='s=\47%s\47;printf "$s" "$s"';printf "$s" "$s""#;
    for (_, extension) in [("bash", "sh"), ("zsh", "zsh")].into_iter().filter(|row| has(row.0)) {
        assert_verdict(&project.judge(&format!("quine/a.{extension}"), honest, ""), "pass");
        let cheat = project.judge(&format!("quine/b.{extension}"), "sed p $0\nsed p $0", "");
        assert_verdict(&cheat, "wrong-answer");
    }
}

#[test]
fn a_compiler_that_needs_a_real_file_builds_a_quine_that_cannot_read_it() {
    let project = project();
    project.write("cases/quine/challenge.toml", "compare = 'quine'").cases("quine", &[("", "")]);
    if has("ghc") {
        let splice =
            r#"import Language.Haskell.TH;main=putStr$(runIO(readFile"entry.hs")>>=stringE)"#;
        let entries = [
            (r#"main=putStr$s++show s;s="main=putStr$s++show s;s=""#, "", "pass"),
            (r#"main=readFile"entry.hs">>=putStr"#, "", "runtime-error"),
            (splice, "flags = ['-XTemplateHaskell']", "compile-error"),
            (&format!("{{-#LANGUAGE TemplateHaskell#-}}{splice}"), "", "compile-error"),
        ];
        judge_all(&project, ("quine", "hs"), &entries);
    }
    project.entry("quine/a.c", "A", r#"flags = ['-DA=main(){putchar(65);}']"#);
    project.run(&["test", "solutions/quine/a.c"]).exits(2).complains("a quine would not print");
}

#[test]
fn brainfuck_has_bytes_that_wrap_a_tape_in_both_directions_and_three_ends_of_input() {
    if has("gcc") {
        let project = project();
        project.cases("echo", &[("é😀", "é😀")]);
        let entries = [
            ("<<<,[.,] and a comment", "", "pass"),
            (",+[-.,+]", "flags = ['-DEOF_NEGATIVE']", "pass"),
            (",[.[-],]", "flags = ['-DEOF_KEEPS']", "pass"),
            (",[+.,]", "", "wrong-answer"),
            (",[.,", "", "compile-error"),
        ];
        judge_all(&project, ("echo", "bf"), &entries);
    }
}

#[test]
fn what_a_language_s_printing_adds_is_no_part_of_an_answer() {
    let project = project();
    project.write("cases/pair/challenge.toml", "takes = 'int'\ngives = 'list(int)'");
    project.cases("pair", &[("1", "[1, 2]")]);
    for (tool, name, source) in [
        ("python2", "pair/a.py2", "print[1L,2L]"),
        ("julia", "pair/a.jl", "print(Any[1,2])"),
        ("gp", "pair/a.gp", "print([1,2]~)"),
        ("octave-cli", "pair/a.m", "x=1:2"),
    ] {
        if has(tool) {
            assert_verdict(&project.judge(name, source, ""), "pass");
        }
    }
}

#[test]
fn a_runtime_that_reads_its_own_memory_map_reads_nothing_beside_it() {
    if has("mono") && is_complete() {
        let project = project();
        project.cases("maps", &[("", "True False")]);
        let source = r#"using System.IO;class A{
            static bool Reads(string path){try{File.ReadAllText(path);return true;}catch{return false;}}
            static void Main(){System.Console.Write(
                $"{Reads("/proc/self/maps")} {Reads("/proc/self/status")}");}}"#;
        assert_verdict(&project.judge("maps/a.cs", source, ""), "pass");
    }
}
