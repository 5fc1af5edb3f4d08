//! A source runs under a second hash seed, unless it shows that it cannot depend on one.

use crate::support::{Project, has};

/// Each source is right only while a text, or a table of texts, looks as it does under seed 0.
#[test]
fn every_way_to_the_seed_is_tried_under_another() {
    if !has("python3") || !has("perl") {
        return;
    }
    let orders = [
        ("py", "[*{*'abcdefgh'}]"),
        ("py", "[*dict.fromkeys('abcdefgh').keys()-[]]"),
        ("py", "hash('a')"),
        ("py", "eval('[*s''et(\"abcdefgh\")]')"),
        ("py", "[*__import__('builtins').frozenset('abcdefgh')]"),
        ("pl", "join('',keys%{{map{$_,1}a..h}})"),
        ("pl", "join('',eval'k'.'eys'.chr(37).'{{map{$_,1}a..h}}')"),
    ];
    let project = Project::new();
    project.write("twice.rs", "|n:i64|n*2");
    for (extension, order) in orders {
        let name = format!("a.{extension}");
        let (tool, seed, shown) = match extension {
            "py" => (["python3", "-c"], "PYTHONHASHSEED", format!("print({order},end='')")),
            _ => (["perl", "-e"], "PERL_HASH_SEED", format!("print {order}")),
        };
        let mut command = std::process::Command::new(tool[0]);
        let usual = crate::support::Ran::of(command.args([tool[1], &shown]).env(seed, "0")).stdout;
        let source = match extension {
            "py" => format!("n=int(input());print(n*2+(n*3==171 and {order}!={usual}))"),
            _ => format!("$n=<>;print$n*2+($n*3==171&&{order}ne'{usual}')"),
        };
        project.write(&name, &source);
        let prove = ["prove", &name, "--against=twice.rs", "--takes=int(1..=999)", "--gives=int"];
        project.run(&prove).exits(1).prints(seed);
    }
}
