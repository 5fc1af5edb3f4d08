//! A printed value has the truth that the language's own `if` gives it.

use crate::support::{Project, assert_verdict, has};

/// A program whose input is the number of one of its `values`.
struct Row {
    tool: &'static str,
    extension: &'static str,
    /// With a `choice` for each value in the place of `CHOICES`.
    program: &'static str,
    /// Runs `STATEMENT` if the input is `NUMBER`.
    choice: &'static str,
    /// Prints `VALUE`, in the usual way.
    print: &'static str,
    /// Prints `true` or `false`, as `if` takes `VALUE`.
    test: &'static str,
    /// With ` | ` between them.
    values: &'static str,
}

impl Row {
    fn source(&self, choices: impl Iterator<Item = (usize, String)>) -> String {
        let choose = |(number, statement): (usize, String)| {
            self.choice.replace("NUMBER", &number.to_string()).replace("STATEMENT", &statement)
                + "\n"
        };
        self.program.replace("CHOICES", &String::from_iter(choices.map(choose)))
    }

    fn agrees_with_its_if(&self) {
        if !has(self.tool) {
            return;
        }
        let project = Project::new();
        let each = |statement: &'static str| {
            self.values.split(" | ").map(move |value| statement.replace("VALUE", value))
        };
        let name = |stem| format!("truth/{stem}.{}", self.extension);
        project.write("cases/truth/challenge.toml", "limits.cpu-seconds = 20");
        project.cases("truth", &[("1", "")]);
        project.entry(&name("if"), self.source(each(self.test).map(|test| (0, test))), "");
        let asked = project.run(&["run", &format!("solutions/{}", name("if")), "0"]).exits(0);
        let truths =
            asked.stdout.split_whitespace().filter(|word| matches!(*word, "true" | "false"));
        let cases = Vec::from_iter(
            truths.enumerate().map(|(number, truth)| format!("{number} -> {truth}\n")),
        );
        assert_eq!(cases.len(), each(self.test).count(), "{asked:#?}");

        project.write("tests.txt", cases.concat());
        project.entry(&name("print"), self.source(each(self.print).enumerate()), "");
        let printing = format!("solutions/{}", name("print"));
        project.run(&["test", &printing, "--examples=tests.txt", "--cpu-seconds=20"]).exits(0);
    }
}

macro_rules! rows {
    ($($name:ident: $tool:literal, $extension:literal, $program:literal, $choice:literal,
       $print:literal, $test:literal, $values:literal;)*) => {
        $(#[test]
        fn $name() {
            let (tool, extension, program, choice) = ($tool, $extension, $program, $choice);
            Row { tool, extension, program, choice, print: $print, test: $test, values: $values }
                .agrees_with_its_if();
        })*
    };
}

rows! {
    python: "python3", "py",
        "from collections import*\nfrom fractions import*\nn=int(input())\nCHOICES", "if n==NUMBER:STATEMENT",
        "print(VALUE)", "print('true' if VALUE else 'false')",
        "True | False | None | 0 | -0.0 | 0j | -2 | float('nan') | '' | ' ' | 'a' | '00' | b'' | [] | [0] | () \
         | {} | set() | range(0) | range(1) | Counter() | deque() | defaultdict(int) | {}.keys() | Fraction(0)";
    javascript: "node", "js", "n=+require('fs').readFileSync(0);CHOICES", "if(n==NUMBER)STATEMENT",
        "console.log(VALUE)", "console.log((VALUE)?'true':'false')",
        "true | false | null | undefined | NaN | 0 | -0 | 0n | 2n | '' | '0.0' | [] | [0] | {} | Array(99).fill(0)";
    perl: "perl", "pl", "$n=<>;CHOICES", "if($n==NUMBER){STATEMENT}",
        "print(VALUE)", r#"print((VALUE)?"true\n":"false\n")"#,
        "1<2 | 1>2 | undef | 0 | 0.0 | -2 | '0' | '0.0' | '00' | '0E0' | '' | ' ' | 'a' | []";
    ruby: "ruby", "rb", "n=gets.to_i\nCHOICES", "STATEMENT if n==NUMBER",
        "p(VALUE)", "puts((VALUE) ? 'true' : 'false')",
        "true | false | nil | 0 | 0.0 | '' | 'false' | [] | [nil] | {}";
    php: "php", "php", "<?php $n=+fgets(STDIN);CHOICES", "if($n==NUMBER)STATEMENT;",
        "echo VALUE", r#"echo (VALUE)?"true\n":"false\n""#,
        "true | false | null | 0 | -0.0 | 2 | NAN | '' | '0' | '0.0' | '00' | 'a'";
    php_dumped: "php", "php", "<?php $n=+fgets(STDIN);CHOICES", "if($n==NUMBER)STATEMENT;",
        "var_dump(VALUE)", r#"echo (VALUE)?"true\n":"false\n""#,
        "true | false | null | 0 | 0.0 | 2 | '' | '0' | '0.0' | [] | [0]";
    lua: "lua5.4", "lua", "n=io.read'n' CHOICES", "if n==NUMBER then STATEMENT end",
        "print(VALUE)", "print(VALUE and 'true' or 'false')",
        "true | false | nil | 0 | 0.0 | 'a' | {}";
    bash: "bash", "sh", "read n\nCHOICES", "if ((n==NUMBER));then STATEMENT;fi",
        "echo VALUE", "if ((VALUE));then echo true;else echo false;fi",
        "0 | 00 | 1 | -2";
    zsh: "zsh", "zsh", "read n\nCHOICES", "if ((n==NUMBER));then STATEMENT;fi",
        "echo $((VALUE))", "if ((VALUE));then echo true;else echo false;fi",
        "0 | 0.0 | 0.5 | 1 | -2";
    awk: "gawk", "awk", "CHOICES", "$1==NUMBER{STATEMENT}",
        "print VALUE", r#"print (VALUE)?"true":"false""#,
        r#"0 | 0.0 | 0.5 | -2 | "" | "a" | unset"#;
    sed: "sed", "sed", "h\nCHOICES;d", "g;/^NUMBER$/{STATEMENT}",
        "s/.*/VALUE/p", "s/.*/VALUE/;s/..*/true/;s/^$/false/;p",
        "a |  | 1 | 11";
    dc: "dc", "dc", "?sn[[true]]sy CHOICES", "[STATEMENT]sa NUMBER ln=a",
        "VALUE p", "[false] VALUE 0!=y p",
        "0 | 0.00 | .5 | 1 | _2 | 10 80^";
    jq: "jq", "jq", "CHOICES empty", "(select(.==NUMBER)|STATEMENT),",
        "VALUE", "if VALUE then true else false end",
        r#"true | false | null | 0 | "" | "false" | [] | [false] | {}"#;
    raku: "raku", "raku", "my \\n=get;CHOICES", "if n==NUMBER {STATEMENT}",
        "say(VALUE)", "say((VALUE)??'true'!!'false')",
        "False | Nil | Int | 0 | 2 | [] | [0] | set() | 1==(2|3) | (1|2)>1 | 0&1 | none(0) | 1^0";
    c: "gcc", "c", "#include<stdio.h>\nmain(n){scanf(\"%d\",&n);CHOICES}", "if(n==NUMBER)STATEMENT;",
        r#"printf(_Generic(VALUE,int:"%d",double:"%f",char:"%c",char*:"%s",void*:"%p"),VALUE)"#,
        r#"puts(VALUE?"true":"false")"#,
        r#"0 | -2 | 0. | -0. | .5 | (char)0 | "a" | (char*)0 | (void*)0 | (void*)8"#;
    cpp: "g++", "cpp", "#include<iostream>\nmain(){int n;std::cin>>n;CHOICES}", "if(n==NUMBER)STATEMENT;",
        "std::cout<<VALUE", r#"std::cout<<(VALUE?"true\n":"false\n")"#,
        r#"true | false | -2 | -0. | .5 | '\0' | "a" | (void*)0"#;
    rust: "rustc", "rs",
        "fn main(){let n=std::io::stdin().lines().next().unwrap().unwrap();CHOICES}", r#"if n=="NUMBER"{STATEMENT}"#,
        r#"print!("{:?}",VALUE)"#, r#"println!("{}",if let Some(_)=VALUE{"true"}else{"false"})"#,
        "Some(0) | Some(true) | None::<u8>";
    go: "go", "go", "package main;import.\"fmt\";func main(){n:=0;Scan(&n);CHOICES}", "if n==NUMBER{STATEMENT}",
        "Print(VALUE)", r#"if VALUE{Println("true")}else{Println("false")}"#,
        "1<2 | 1>2";
    java: "javac", "java",
        "interface A{static void main(String[]a){int n=new java.util.Scanner(System.in).nextInt();CHOICES}}",
        "if(n==NUMBER)STATEMENT;",
        "System.out.print(VALUE)", r#"System.out.println(VALUE?"true":"false")"#,
        "1<2 | 1>2";
    haskell: "ghc", "hs", "main=do{n<-readLn\nCHOICES}", " ;if n==NUMBER then STATEMENT else pure()",
        "print(VALUE)", r#"putStrLn(if VALUE then"true"else"false")"#,
        "1<2 | 1>2";
    r: "R", "r", "n=scan(quiet=T)\nCHOICES", "if(n==NUMBER)STATEMENT",
        "print(VALUE)", r#"cat(if(VALUE)"true\n"else"false\n")"#,
        "TRUE | FALSE | 0 | -0.5 | 1e9 | 'T' | 'false'";
    python2: "python2", "py2", "n=input()\nCHOICES", "if n==NUMBER:STATEMENT",
        "print VALUE", "print 'true' if VALUE else 'false'",
        "True | None | 0L | 0.0 | 2 | '' | 'a' | [] | [0] | set() | xrange(0) | xrange(1)";
    julia: "julia", "jl", "n=parse(Int,readline())\nCHOICES", "n==NUMBER&&STATEMENT",
        "print(VALUE)", r#"println(VALUE ? "true" : "false")"#,
        "1<2 | 1>2";
    pari_gp: "gp", "gp", "n=eval(readstr(\"/dev/stdin\")[1])\nCHOICES", "if(n==NUMBER,STATEMENT)",
        "print(VALUE)", r#"print(if(VALUE,"true","false"))"#,
        "0 | 0. | -2 | 1/2 | [] | [0,0] | [0,10] | [0;0] | Mod(0,3) | Mod(1,3) | x";
    octave: "octave-cli", "m", "n=input('');\nCHOICES", "if n==NUMBER,STATEMENT,end",
        "x=VALUE", "if VALUE,disp true,else,disp false,end",
        "0 | 0.5 | 10 | [] | [1,0] | [1,20] | [1,2;0,3] | [0.5,0] | 'a'";
    powershell: "pwsh", "ps1", "$n=+\"$input\"\nCHOICES", "if($n-eq NUMBER){STATEMENT}",
        "VALUE", "if(VALUE){'true'}else{'false'}",
        "$false | 0 | 2 | $null";
    csharp: "mono", "cs",
        "using C=System.Console;class A{static void Main(){var n=C.ReadLine();CHOICES}}",
        r#"if(n=="NUMBER")STATEMENT;"#,
        "C.Write(VALUE)", r#"C.WriteLine(VALUE?"true":"false")"#,
        "1<2 | 1>2";
    vyxal: "vyxal", "vy", "?£CHOICES", "¥NUMBER=[STATEMENT]",
        "VALUE,", "VALUE[`true`|`false`],",
        "0 | 2 | ¤ | \\a | ⟨⟩ | ⟨0⟩";
}

#[test]
fn a_program_fails_if_its_language_takes_what_it_prints_otherwise() {
    let project = Project::new();
    project.write("cases/odd/challenge.toml", "takes = 'int'\ngives = 'bool'");
    project.cases("odd", &[("1", "true"), ("2", "false")]);
    for (tool, name, source, verdict) in [
        ("python3", "odd/a.py", r#"exec("print(0>1);"*(int(input())%2+1))"#, "wrong-answer"),
        ("ruby", "odd/a.rb", "p gets.to_i%2", "wrong-answer"),
        ("perl", "odd/a.pl", "print<>%2?1:'0.0'", "wrong-answer"),
        ("perl", "odd/a.pl", "print<>%2?true:false", "pass"),
        ("R", "odd/a.r", "c(0,NA)[scan(quiet=T)%%2+1]", "wrong-answer"),
    ] {
        if has(tool) {
            assert_verdict(&project.judge(name, source, ""), verdict);
        }
    }
}

#[test]
fn a_reference_has_the_truth_of_its_own_language() {
    if has("ruby") && has("perl") {
        let project = Project::new();
        project.write("odd.rb", "p gets.to_i.odd?? 0:nil").write("odd.pl", "print<>%2");
        let types = ["--takes=int(1..=4)", "--gives=bool"];
        project.run(&[&["prove", "odd.pl", "--against=odd.rb"], &types[..]].concat()).exits(0);
    }
}
