use super::*;
use crate::import::Options;
use crate::link::{self, Link};
use crate::score::Metric;

fn only(html: &str) -> Answer {
    let mut answers = answers(html);
    assert_eq!(answers.len(), 1, "{answers:#?}");
    answers.remove(0)
}

fn source(html: &str) -> Vec<u8> {
    only(html).code.unwrap().bytes
}

fn linked(code: &[u8]) -> String {
    let address = link::encode(&Link { code: code.to_vec(), ..Link::default() });
    format!("<p><a href=\"{address}\">Attempt This Online!</a></p>")
}

#[test]
fn headings_are_read_as_people_write_them() {
    for (heading, language, flags, count) in [
        (
            "<a href='x'>Python 3.8 (pre-release)</a>, <s>50</s> <del>48</del> 45 bytes",
            "Python 3.8 (pre-release)",
            "",
            45,
        ),
        ("Husk, <sup><s>9 8</s></sup> 7 <a>bytes</a><sup>1</sup>", "Husk", "", 7),
        (
            "Perl 5 <code>-pl -MList::Util=sum</code>, 20 bytes",
            "Perl 5",
            "-pl -MList::Util=sum",
            20,
        ),
        ("Perl 5 + -p, 43 + 1 = 44 bytes", "Perl 5", "-p", 44),
        ("Ruby (-n): 43+1 bytes", "Ruby", "-n", 44),
        ("Perl, 44 bytes (43 + 1 for -p)", "Perl", "-p", 44),
        ("Python 2 - 100 - 15 = 85", "Python 2", "", 85),
        ("JavaScript (ES6), 184 bytes", "JavaScript (ES6)", "", 184),
        ("JavaScript (Node.js) 61 bytes", "JavaScript (Node.js)", "", 61),
        ("C# (Mono, .NET 4), 1,071 bytes", "C# (Mono, .NET 4)", "", 1071),
        ("C#, 90 B", "C#", "", 90),
        ("C++, 99 bytes", "C++", "", 99),
        ("C++17 + Boost, 99 bytes", "C++17", "", 99),
        ("Bash+coreutils — 30 bytes", "Bash", "", 30),
        ("APL (20 chars, 41 bytes)", "APL", "", 41),
        ("05AB1E, 5 bytes", "05AB1E", "", 5),
        ("05AB1E 5 bytes", "05AB1E", "", 5),
        ("GolfScript (32)", "GolfScript", "", 32),
        ("Haskell 77", "Haskell", "", 77),
        ("R, 60 58 → 55", "R", "", 55),
        ("12. Jelly, 6 bytes", "Jelly", "", 6),
        ("31 bytes, Ruby", "Ruby", "", 31),
        ("Vyxal <code>s</code>, 3 bytes", "Vyxal", "", 3),
        ("C, X = 53", "C", "", 53),
    ] {
        let read = only(&format!("<h1>{heading}</h1><pre>a</pre>")).heading;
        let count_read = read.claim.main(Metric::Bytes).map(|count| count.value);
        assert_eq!(
            (&*read.language, &*read.flags.join(" "), count_read),
            (language, flags, Some(count)),
            "{heading}"
        );
    }
}

#[test]
fn a_heading_may_be_bold_or_plain() {
    for start in ["<p><strong>Ruby</strong>, 3 bytes</p>", "<p>Ruby, 3 bytes</p>"] {
        assert_eq!(only(&format!("{start}<pre>p 1</pre>")).heading.language, "Ruby");
    }
}

#[test]
fn the_source_is_not_the_ungolfed_copy() {
    let html = "<h2>Ruby, 9 bytes</h2><p>Ungolfed:</p><pre>puts 1 # one</pre><p>Golfed:</p><pre>p 1\n</pre>\
        <h3>Explanation</h3><pre>p 1 # one</pre>";
    assert_eq!(source(html), b"p 1");
    assert_eq!(source("<h2>Ruby, 3 bytes</h2><p><code>p 1</code></p>"), b"p 1");
    assert_eq!(source("<h2>JavaScript, 4 bytes</h2><pre>f=x=&gt;x</pre>"), b"x=>x");
}

#[test]
fn a_link_keeps_what_the_page_mangles() {
    let code = b"if 1:\n\tprint('\0\x01')";
    let html = format!("<h1>Python, 99 bytes</h1><pre>if 1:\n    print('')</pre>{}", linked(code));
    assert_eq!(source(&html), code);
    assert_eq!(source("<h1>Python, 8 bytes</h1><pre>if 1:\n    1</pre>"), b"if 1:\n\t1");
}

#[test]
fn the_count_chooses_between_a_block_and_a_stale_link() {
    let post = |count| format!("<h1>Ruby, {count} bytes</h1><pre>p 1</pre>{}", linked(b"puts 1"));
    assert_eq!([3, 6, 9].map(|count| source(&post(count))), [&b"p 1"[..], b"puts 1", b"p 1"]);
}

#[test]
fn a_hexdump_gives_the_bytes() {
    for dump in
        ["00000000: 7072 00ff  pr..", "00000000  70 72  00 ff  |pr..|\n00000004", "70 72 00 FF"]
    {
        let html = format!("<h1>Perl, 4 bytes</h1><pre>pr?</pre><p>Hexdump:</p><pre>{dump}</pre>");
        assert_eq!(source(&html), b"pr\0\xff", "{dump}");
    }
}

#[test]
fn a_post_may_hold_several_answers() {
    let html = "<h1>Ruby, 3 bytes</h1><pre>p 1</pre><h2>Step 10</h2><pre>no</pre>\
        <h2>Alternative, 4 bytes</h2><pre>p(1)</pre><h2>Old version, 5 bytes</h2><pre>p 0+2</pre>\
        <h1>Perl, 4 bytes</h1><pre>say1</pre>";
    let read = answers(html).into_iter().map(|it| (it.heading.language, it.code.unwrap().bytes));
    let expected = [("Ruby", "p 1"), ("Ruby", "p(1)"), ("Perl", "say1")];
    assert_eq!(Vec::from_iter(read), expected.map(|(name, code)| (name.to_owned(), code.into())));
}

#[test]
fn a_broken_post_says_why() {
    for (html, cause) in [
        ("<p>Nice one!</p>".to_owned(), "no code"),
        ("<div>".repeat(50_000), "nests deeper"),
        ("a".repeat(1 << 20), "512 KiB"),
        ("<h1>R, 1 byte</h1><a href='https://tio.run/##AAAA'>run</a>".to_owned(), "damaged"),
    ] {
        assert!(only(&html).code.unwrap_err().contains(cause), "{cause}");
    }
}

#[test]
fn cases_are_found_among_other_blocks() {
    let worked = "<p>It goes so:</p><pre>1 -> 2\n2 -> 3\n3 -> 4\n4 -> 5</pre>";
    for (html, used, summary) in [
        (
            "<h2>Test cases</h2><pre>1 -> 1\n2 -> 4</pre><p>Larger:</p><pre>90 -> 8100</pre>",
            vec![2, 3],
            "3 cases; takes int; gives int",
        ),
        (
            "<h2>Tests</h2><table><tr><th>In<th>Out<tr><td><code>[1, 2]</code><td>3<tr><td>[]<td>0</table>",
            vec![2],
            "2 cases; takes list(int); gives int",
        ),
        (
            "<h2>Tests</h2><p><strong>Truthy:</strong></p><pre>2\n3</pre><p>Falsy:</p><pre>4</pre>",
            vec![2, 3],
            "3 cases; takes int; gives bool",
        ),
        (
            "<p>Input:</p><pre>2</pre><p>Output:</p><pre>[1, 2]</pre>",
            vec![2, 3],
            "1 case; takes int; gives list(int)",
        ),
        (
            "<h2>Examples</h2><p>Input: <code>2</code></p><p>Output: <code>4</code></p>\
            <p>Input</p><blockquote><p>3</p></blockquote><p>Output</p><pre>9</pre>",
            vec![2, 3, 4, 5],
            "2 cases; takes int; gives int",
        ),
        (
            "<p>Examples:</p><ul><li><code>2</code> → <code>4</code><li><code>3</code> → <code>9</code></ul>",
            vec![2],
            "2 cases; takes int; gives int",
        ),
    ] {
        let found = cases(&format!("{worked}{html}"), &Options::default()).unwrap();
        assert_eq!((found.used, &*found.imported.summary()), (used, summary), "{html}");
    }
    assert!(cases("<p>Print a tree.</p>", &Options::default()).is_err());
}

#[test]
fn every_form_of_an_address_is_read() {
    for (path, expected) in [
        ("q/12", "q/12"),
        ("questions/12/a-title/34#34", "q/12"),
        ("a/34/56", "a/34"),
        ("q/12?tab=votes", "q/12"),
    ] {
        let address = Address::parse(&format!("http://CodeGolf.stackexchange.com/{path}")).unwrap();
        assert_eq!(address.to_string(), format!("https://codegolf.stackexchange.com/{expected}"));
        assert_eq!(address.site(), "codegolf");
    }
    assert_eq!(Address::parse("https://codegolf.stackexchange.com.example/q/12"), None);
}

#[test]
fn a_remark_with_a_count_starts_no_answer() {
    for remark in [
        "<p><b>-2 bytes</b> thanks to user2</p>",
        "<p><b>Edit:</b> saved 4 bytes</p>",
        "<p><b>4 bytes saved by user2</b></p>",
        "<h3>Explanation (3 bytes)</h3>",
    ] {
        for html in [
            format!("<h1>Ruby, 3 bytes</h1>{remark}<pre>p 1</pre>"),
            format!("<h1>Ruby, 3 bytes</h1><pre>p 1</pre>{remark}<pre>puts 1</pre>"),
        ] {
            assert_eq!(only(&html).heading.text, "Ruby, 3 bytes", "{html}");
            assert_eq!(source(&html), b"p 1");
        }
    }
    let html = "<h1>Ruby, 3 bytes</h1><p><b>It was once 9 bytes</b></p><pre>p 1</pre>";
    assert_eq!(only(html).heading.language, "Ruby");
}

#[test]
fn a_withdrawn_version_is_left_out() {
    for start in [
        "<h2>Ruby, 4 bytes, doesn't work for 0</h2>",
        "<p>My old version, with a bug:</p><h1>Ruby, 4 bytes</h1>",
        "<h2>Previous versions</h2><h3>5 bytes</h3><pre>p 0+2</pre><h3>Ruby, 4 bytes</h3>",
    ] {
        let html = format!(
            "<h1>Ruby, 3 bytes</h1><pre>p 1</pre>{start}<pre>p(2)</pre><h1>Perl, 4 bytes</h1><pre>say1</pre>"
        );
        let sources = answers(&html).into_iter().map(|it| it.code.unwrap().bytes);
        assert_eq!(Vec::from_iter(sources), [&b"p 1"[..], b"say1"], "{start}");
    }
}

#[test]
fn a_heading_and_its_source_are_found_in_any_layout() {
    for html in [
        "<h1>JavaScript</h1><h2>4 bytes</h2><pre>x=>x</pre>",
        "<h1>JavaScript, 9 bytes 4 bytes</h1><pre>x=>x</pre>",
        "<p><b>JavaScript</b>, 4 bytes<br>\n<code>x=>x</code></p>",
        "<h1>JavaScript, 4 bytes</h1><pre><div><button>Copy</button></div><code>x=>x</code></pre>",
        "<h1>JavaScript, 4 bytes</h1><pre>let g=\n\nx=>x\n;alert(g(1))</pre>",
        "<h1>JavaScript, 4 bytes</h1><pre>g=x=>x;\n\nalert(g(1))</pre>",
    ] {
        let heading = only(html).heading;
        let count = heading.claim.main(Metric::Bytes).map(|count| count.value);
        assert_eq!((&*heading.language, count), ("JavaScript", Some(4)), "{html}");
        assert_eq!(source(html), b"x=>x", "{html}");
    }
    assert_eq!(source("<h1>Ruby, 3 bytes</h1><pre>a=1\np a</pre>"), b"a=1\np a");
}

#[test]
fn a_block_and_a_link_that_differ_get_a_remark() {
    let remark = |count, code| {
        let html = format!("<h1>Ruby, {count} bytes</h1><pre>p 1</pre>{}", linked(code));
        only(&html).code.unwrap().remark
    };
    assert_eq!(remark(3, b"p 1"), None);
    assert!(remark(3, b"puts 1").unwrap().contains("the block's"));
    assert!(remark(6, b"puts 1").unwrap().contains("the link's"));
}

#[test]
fn what_a_question_disowns_is_no_case() {
    for (above, count) in [
        ("<p>Incorrect outputs:</p>", 2),
        ("<p>You don't need to handle these:</p>", 2),
        ("<h3>Invalid examples</h3><p>Here are two more tests:</p>", 2),
        ("<p>There are no invalid inputs. More tests:</p>", 4),
    ] {
        let html =
            format!("<h2>Tests</h2><pre>1 -> 1\n2 -> 4</pre>{above}<pre>3 -> 0\n4 -> 0</pre>");
        assert_eq!(
            cases(&html, &Options::default()).unwrap().imported.cases.len(),
            count,
            "{above}"
        );
    }
}

#[test]
fn a_dump_of_words_has_its_bytes_swapped() {
    assert_eq!(source("<h1>C, 3 bytes</h1><pre>0000000 6261 0063\n0000003</pre>"), b"abc");
}

#[test]
fn a_former_count_vouches_for_nothing() {
    for counts in ["15 bytes → 14 bytes", "14 bytes (was 15 bytes)", "~~15 bytes~~ 14 bytes"] {
        let claim = only(&format!("<h1>C, {counts}</h1><pre>a</pre>")).heading.claim;
        assert_eq!(Vec::from_iter(claim.numbers()), [14], "{counts}");
    }
}
