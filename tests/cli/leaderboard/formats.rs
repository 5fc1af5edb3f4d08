//! What every format keeps as text, keeps hidden, and keeps the same.

use super::{FORMATS, HOSTILE, board, contest, draw, hostile_contest, rows, sized};
use crate::support::{Project, Ran};

#[test]
fn hostile_text_changes_no_structure() {
    let project = hostile_contest();
    let [text, markdown, json, html] =
        FORMATS.map(|format| draw(&project, &["--format", format, "--title", HOSTILE]));
    for drawn in [&text, &markdown, &json, &html] {
        assert!(!drawn.stdout.contains(['\u{1b}', '\u{202e}']), "{}", drawn.stdout);
    }
    assert_eq!(json.json()["entries"][0]["author"], HOSTILE);
    assert!(!text.stdout.contains("\n# "));
    assert!(["<script", "<img", "javascript:"].iter().all(|markup| !html.stdout.contains(markup)));

    let (mut fence, mut cells, mut headings) = (None, None, 0);
    for line in markdown.stdout.lines() {
        if let Some(closing) = fence {
            fence = Some(closing).filter(|&closing| !line.trim_start().starts_with(closing));
        } else if line.starts_with("```") {
            fence = Some(line.trim_end_matches("text"));
        } else {
            let bare = ["\\\\", "\\|", "\\`", "\\["]
                .iter()
                .fold(line.to_owned(), |line, escape| line.replace(escape, ""));
            assert!(!bare.contains(['<', '`', '[']), "{line}");
            let count = bare.starts_with('|').then(|| bare.matches('|').count());
            assert!(cells.is_none() || count.is_none() || cells == count, "{line}");
            cells = count;
            headings += usize::from(line.starts_with('#'));
        }
    }
    assert_eq!((fence, headings), (None, 3));
}

#[test]
fn only_a_web_address_is_a_link() {
    let project = contest("link = 'https://example.org/q?a=1&b=(2)'");
    project.write("solutions/echo/a.sh", sized(20));
    draw(&project, &["--format=html"]).prints("href=\"https://example.org/q?a=1&#38;b=(2)\"");
    draw(&project, &["--format=markdown"]).prints("](<https://example.org/q?a=1&b=(2)>)");
    project.write("cases/echo/challenge.toml", "link = 'https://example.org/><b>'");
    assert!(!draw(&project, &["--format=markdown"]).stdout.contains("example.org"));
}

#[test]
fn hiding_sources_hides_all_that_quotes_them() {
    let project = contest("score = 'x'\nchecker = 'check.sh'");
    let checker = r#"read a <"$1"; read b <"$2"; [ "$a" = "$b" ] && echo ok || echo "wrong: $b""#;
    project.write("cases/echo/check.sh", checker);
    project.write("solutions/echo/right.sh", sized(18) + "secret¤¤¤¤¤¤");
    project.write("solutions/echo/prints.sh", "echo secret¤; echo secret >&2");
    project.write("solutions/echo/compiles.rs", "fn main(){secret}");
    project.entry("echo/signs.rs", "|s|s", "signature = 'fn(i128) -> i128'");
    project.entry("echo/broken.sh", ":", "flags = ['secret']");
    for format in FORMATS {
        draw(&project, &["--format", format]).prints("secret");
        let hidden = draw(&project, &["--format", format, "--hide-source"]).prints("right.sh");
        for sign in ["secret", "¤", "i128", "most frequent", "class=\"histogram\""] {
            assert!(!hidden.stdout.contains(sign), "{sign} in {}", hidden.stdout);
        }
    }
    let ranks = |flags| rows(&board(&project, flags), &["rank", "verdict", "score"]);
    assert_eq!(ranks(&["--hide-source"]), ranks(&[]));
}

#[test]
fn a_hidden_entrys_output_is_not_drawn_on_the_hex_board() {
    let project = contest("");
    project.write("solutions/hex-knight/a.sh", "echo f6");
    draw(&project, &["--format=html"]).prints("f6 extra");
    let hidden = draw(&project, &["--format=html", "--hide-source"]).prints("b6 start");
    assert!(
        !hidden.stdout.contains("class=\"extra\"") && !hidden.stdout.contains("class=\"missing\"")
    );
}

#[test]
fn a_hidden_entrys_square_board_shows_its_empty_squares() {
    let project = contest("");
    project.write("solutions/tic-tac-chec/a.sh", "echo neither");
    let board = board(&project, &["--hide-source"]);
    let typed = board["entries"][0]["failure"]["repeat"][0].as_str().unwrap();
    assert_eq!(typed.matches('/').count(), 3, "{typed}");
    for format in ["text", "markdown", "html"] {
        draw(&project, &["--hide-source", "--format", format]).prints(typed);
    }
}

#[test]
fn the_page_sets_the_rules_literals_as_code() {
    let project = contest("compare = 'boolean'");
    project.cases("echo", &[("true", "true")]).write("solutions/echo/a.sh", sized(20));
    draw(&project, &["--format=html"]).prints("<code>true</code> or <code>1</code>");
}

#[test]
fn the_same_files_give_the_same_bytes_from_anywhere() {
    let project = contest("[limits]\ncpu-seconds = 0.3");
    project.write("solutions/echo/right.sh", sized(20));
    project.write("solutions/echo/panics.rs", "fn main(){panic!()}");
    project
        .write("solutions/echo/slow.sh", "echo $$;i=0;while [ $i -lt 3000000 ];do i=$((i+1));done");
    project.entry("echo/broken.sh", ":", "autor = 1");
    project.write("cases/faulty/challenge.toml", "checker = 'fails.sh'");
    project.write("cases/faulty/fails.sh", "echo $$ >&2;exit 3").cases("faulty", &[("x", "x")]);
    project.write("solutions/faulty/a.sh", ":");
    let root = format!("--root={}", project.path("").display());
    for format in FORMATS {
        let usual = draw(&project, &["--format", format]).stdout;
        let mut below = project.command(["leaderboard", "--format", format, "--jobs=1"]);
        assert_eq!(Ran::of(below.current_dir(project.path("cases/echo"))).stdout, usual);
        let mut afar = project.command(["leaderboard", "--format", format, &root]);
        afar.args((format == "json").then_some("--no-cache")).current_dir("/");
        assert_eq!(Ran::of(&mut afar).stdout, usual);
    }
}

#[test]
fn the_outputs_extension_chooses_the_format_unless_a_flag_does() {
    let project = contest("");
    project.write("solutions/echo/a.sh", sized(20));
    for (arguments, start) in [
        (&["leaderboard", "--output", "site/a.html"][..], "<!doctype html>"),
        (&["leaderboard", "--output", "a.md"], "# Leaderboard"),
        (&["leaderboard", "--output", "a.json"], "{"),
        (&["leaderboard", "--color=always", "--output", "a.txt"], "Standings"),
        (&["leaderboard", "--format=text", "--output", "a.md"], "Standings"),
        (&["--format=json", "leaderboard", "--output", "a.md"], "{"),
    ] {
        let ran = project.run(arguments).exits(0).complains("1 entry ranked");
        assert_eq!(ran.stdout, "");
        assert!(project.read(arguments.last().unwrap()).starts_with(start), "{arguments:?}");
    }
}

#[test]
fn without_a_board_the_status_is_2_and_the_old_one_stays() {
    let project = contest("");
    draw(project.write("solutions/echo/a.sh", sized(20)), &["--output=old.html"]);
    let old = project.read("old.html");
    std::fs::remove_file(project.path("solutions/echo/a.sh")).unwrap();
    std::fs::rename(project.path("cases"), project.path("elsewhere")).unwrap();
    project.run(&["leaderboard", "--output=old.html"]).exits(2).complains("no entries");
    std::fs::rename(project.path("elsewhere"), project.path("cases")).unwrap();
    assert_eq!(project.read("old.html"), old);
    project.write("solutions/echo/a.sh", sized(20));
    project.run(&["leaderboard", "--output=old.html/a"]).exits(2).complains("cannot write it");
    project.run(&["leaderboard", "--format=junit"]).exits(2).complains("--format can be");
}

#[cfg(target_os = "linux")]
#[test]
fn the_sandbox_is_required_unless_a_flag_says_otherwise() {
    let project = contest("");
    project.write("solutions/echo/a.sh", sized(20));
    // With its verdict in the cache, too.
    draw(&project, &[]);
    let without_landlock = |flags: &[&str]| {
        Ran::of(project.command(["leaderboard"]).args(flags).env("GOLFCHECK_LANDLOCK_ABI", "0"))
    };
    without_landlock(&["--output=board.md"]).exits(2).complains("the sandbox is required");
    assert!(!project.path("board.md").exists());
    without_landlock(&["--sandbox=auto"]).exits(0).prints("a.sh").complains("Landlock");
}

fn one_of_each() -> Project {
    let project = contest("");
    project.write("solutions/echo/right.sh", sized(20));
    project.write("solutions/echo/wrong,one.sh", "echo ']]></failure>';echo '::notice::hi'");
    project
}

#[test]
fn junit_has_a_case_for_each_entry() {
    let project = one_of_each();
    project.entry("echo/broken.sh", ":", "autor = 1");
    let xml = project.run(&["test", "--format=junit"]).exits(2).stdout;
    let counts = ["<testcase ", "<failure ", "</failure>", "<error ", "]]>"]
        .map(|tag| xml.matches(tag).count());
    assert_eq!(counts, [3, 1, 1, 1, 0], "{xml}");
}

#[test]
fn github_annotates_the_failing_file_and_nothing_else() {
    let log = one_of_each().run(&["test", "--format=github"]).exits(1).stdout;
    let commands = Vec::from_iter(log.lines().filter(|line| line.trim_start().starts_with("::")));
    assert_eq!(commands.len(), 1, "{log}");
    assert!(
        commands[0].starts_with("::error file=solutions/echo/wrong%2Cone.sh,title=wrong answer::")
    );
}

#[test]
fn the_page_shows_each_side_of_a_diff_as_it_is() {
    let project = contest("");
    project.cases("echo", &[("", "Hello, World!")]).entry("echo/a.sh", "echo Hello,World!", "");
    let page = draw(&project, &["--format=html"]).stdout;
    let page = page.replace("<mark>", "").replace("</mark>", "");
    let page = page.replace(r#" data-blank="(nothing)""#, "");
    for side in [r#""expected">Hello, World!</samp>"#, r#""printed">Hello,World!</samp>"#] {
        assert!(page.contains(side), "{page}");
    }
}
