use std::cell::{Cell, RefCell};
use std::process::Command;

use super::attempts::{ATTEMPTS, Obstacle, SearchResult, shorten};
use super::rewrites::Unparsed;
use super::search::Search;
use crate::error::Error;
use crate::score::{Metric, Score};

const CUBE: &str = include_str!("../../tests/fixtures/readable/hex-knight/cube.rs");
const PLAIN: &str = include_str!("../../tests/fixtures/readable/hex-knight/plain.rs");

/// The improvements that a search finds, and how many sources it had judged.
fn run(
    source: &str,
    metric: Metric,
    jobs: usize,
    passes: impl Fn(&str) -> bool,
) -> (Vec<String>, usize) {
    let (judged, told) = (Cell::new(0), RefCell::new(Vec::new()));
    let judge = |sources: &[String]| {
        assert!(sources.len() <= jobs);
        judged.set(judged.get() + sources.len());
        Ok(sources.iter().map(|source| passes(source)).collect())
    };
    let progress = |source: &str| told.borrow_mut().push(source.to_owned());
    let keep = &["kept".to_owned()];
    let search =
        Search { metric, keep, is_safe_only: false, judge: &judge, jobs, progress: &progress };
    let found = shorten(source, &search).unwrap().improvements;
    let found = Vec::from_iter(found.into_iter().map(|improvement| improvement.source));
    assert_eq!(found, *told.borrow());
    (found, judged.get())
}

/// What a search comes to where each source gets the same verdict.
fn unjudged(source: &str, is_safe_only: bool, passes: bool) -> SearchResult {
    let judge = &|sources: &[String]| Ok(vec![passes; sources.len()]);
    let (metric, progress) = (Metric::Bytes, &|_: &str| ());
    shorten(source, &Search { metric, keep: &[], is_safe_only, judge, jobs: 1, progress }).unwrap()
}

#[test]
fn safe_changes_leave_alone_what_could_mean_something_else() {
    for (source, expected) in [
        ("|number: i32| { (number % 2 == 0) }", "|n|n%2==0"),
        (
            "|s| { assert!(s.insert(1)); s.split_ascii_whitespace() }",
            "|s|{assert!(s.insert(1));s.split_ascii_whitespace()}",
        ),
        ("|a| f({ a }.sort(), (a.0)(), b.expect(g()))", "|a|f({a}.sort(),(a.0)(),b.expect(g()))"),
        ("use i32::*; |n| match n { MAX => 1, _ => 0 }", "use i32::*;|n|match n{MAX=>1,_=>0}"),
        ("#[derive(Debug)] struct Cell; |x| Cell", "#[derive(Debug)]struct Cell;|x|Cell"),
        (
            "macro_rules! m { ($($t:tt)*) => { $($t)* * 2 } } |a| m!((a + 1))",
            "macro_rules!m{($($t:tt)*)=>{$($t)**2}}|a|m!((a+1))",
        ),
    ] {
        assert_eq!(unjudged(source, true, true).improvements.pop().unwrap().source, expected);
    }
    assert_eq!(unjudged("|a| stringify!(a + 1)", true, true).obstacle, Some(Obstacle::Layout));
}

#[test]
fn a_search_that_was_cut_short_says_why() {
    let obstacle = |items: usize, passes| {
        unjudged(&format!("|a|[{}]", "a.clone(),".repeat(items)), false, passes).obstacle
    };
    let too_long = Unparsed::TooLong { tokens: 6005, most: 5000 };
    assert_eq!(obstacle(1000, true), Some(Obstacle::Unparsed(too_long)));
    assert_eq!(obstacle(2 * ATTEMPTS, false), Some(Obstacle::Attempts(ATTEMPTS)));
    assert_eq!(obstacle(2, true), None);
}

fn best(source: &str, metric: Metric, passes: impl Fn(&str) -> bool) -> String {
    run(source, metric, 1, passes).0.pop().unwrap()
}

/// A judge with no pattern to it, which refuses two sources in three once they are shorter.
fn fickle(source: &str) -> bool {
    source.contains("start_file") || blake3::hash(source.as_bytes()).as_bytes()[0] < 85
}

#[test]
fn each_improvement_passed_and_beats_the_last() {
    for metric in [Metric::Bytes, Metric::Chars, Metric::X] {
        let (found, _) = run(CUBE, metric, 1, fickle);
        assert!(found.len() > 2 && found.iter().all(|source| fickle(source)));
        assert!(found.is_sorted_by(|a, b| Score::of(a).key(metric) > Score::of(b).key(metric)));
    }
}

#[test]
fn the_result_does_not_depend_on_jobs() {
    let found = |jobs| run(CUBE, Metric::Bytes, jobs, fickle).0;
    assert_eq!(found(1), found(8));
}

#[test]
fn a_refused_change_does_not_hold_back_the_rest() {
    let source = "fn kept(first: u8, second: u8) -> u8 { return (first + second) + 0x10; }";
    let shortest = best(source, Metric::Bytes, |source| source.contains("second"));
    assert_eq!(shortest, "fn kept(f:u8,second:u8)->u8{f+second+16}");
}

#[test]
fn a_big_change_that_was_refused_gets_a_second_chance() {
    let passes = |source: &str| source.contains("use") || !source.contains("clone");
    let shortest = best("use some::long::Trait; |a| a.clone()", Metric::Bytes, passes);
    assert_eq!(shortest, "|a|a");
}

#[test]
fn judgings_are_bounded() {
    let source = format!("|a|[{}]", "a.clone(),".repeat(2 * ATTEMPTS));
    let (found, judged) = run(&source, Metric::Bytes, 1, |_| false);
    assert_eq!((found.len(), judged), (0, ATTEMPTS));
}

#[test]
fn an_entry_that_needs_its_layout_costs_one_judging() {
    assert_eq!(run(CUBE, Metric::Bytes, 1, |_| false), (Vec::new(), 1));
}

#[test]
fn a_source_with_nothing_to_lose_is_not_judged() {
    for source in ["|a|a", "", "\"", ")("] {
        assert_eq!(run(source, Metric::Bytes, 1, |_| true), (Vec::new(), 0));
    }
}

#[test]
fn what_the_parser_cannot_read_still_loses_its_space() {
    assert_eq!(best("| try | try + 1", Metric::Bytes, |_| true), "|try|try+1");
}

#[test]
fn nesting_that_would_overflow_the_parser_is_not_parsed() {
    let nested = format!("|a|{}a{}", "(".repeat(2000), ")".repeat(2000));
    assert_eq!(best(&format!("{nested} "), Metric::Bytes, |_| true), nested);
}

#[test]
fn x_takes_a_longer_source_with_fewer_distinct_characters() {
    assert_eq!(best("||f(a.1+a.2, 3)", Metric::X, |_| true), "||f(a.1+a.2,2+1)");
}

#[test]
fn x_refuses_a_shorter_source_with_more_distinct_characters() {
    assert_eq!(best("||f(true, tru, e)", Metric::Bytes, |_| true), "||f(1>0,tru,e)");
    assert_eq!(best("||f(true, tru, e)", Metric::X, |_| true), "||f(true,tru,e)");
}

#[test]
fn an_error_of_the_judge_ends_the_search() {
    let judge = |_: &[String]| Err(Error::new("no compiler"));
    let search = Search {
        metric: Metric::X,
        keep: &[],
        is_safe_only: false,
        judge: &judge,
        jobs: 1,
        progress: &|_| (),
    };
    assert_eq!(shorten("|a| a", &search), Err(Error::new("no compiler")));
}

/// What the program prints, if it compiles.
fn output(program: &str) -> Option<Vec<u8>> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("entry.rs"), program).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "entry.rs"]).current_dir(&folder);
    let compiled = rustc.output().unwrap().status.success();
    compiled.then(|| Command::new(folder.path().join("entry")).output().unwrap().stdout)
}

#[test]
fn a_plain_solution_loses_two_fifths_under_rustc() {
    let answers = |source: &str| {
        let name = source.rsplit_once("fn ").map(|(_, last)| last.split('(').next().unwrap());
        let entry = format!("{{{source}\n{}}}", name.unwrap_or_default());
        output(&format!(
            r#"fn main() {{ for file in "abcdefghikl".chars() {{ for rank in 1..7 {{
                println!("{{:?}}", ({entry})(&format!("{{file}}{{rank}}")));
            }} }} }}"#
        ))
    };
    let expected = answers(PLAIN).unwrap();
    let shortest = best(PLAIN, Metric::Bytes, |it| answers(it).as_ref() == Some(&expected));
    assert!(shortest.len() * 10 <= PLAIN.len() * 6, "{shortest}");
}

#[test]
fn awkward_names_and_pairs_survive_rustc() {
    let program = r##"
        #[derive(Debug)]
        struct Span<'text> { text: &'text str, len: usize }
        impl<'text> Span<'text> {
            fn widest(&self, max: usize) -> usize { self.len.max(max) }
        }
        macro_rules! twice { ($value:expr) => { $value * 2 }; }
        fn main() {
            let (text, r#type) = (r#"a "b"  // c"#, -3);
            let (len, chars) = (text.len(), text.chars().count());
            let (width, mask) = (Span { text, len }.widest(chars + 2), &6);
            'outer: loop {
                match len { 3.. => break 'outer, _ => print!("short") }
                print!("!");
                break;
            }
            print!("{text:width$}|{{text}}|{type:?}|{}|{}", r#type < -1, twice!(len & &*mask));
        }"##;
    let expected = output(program).unwrap();
    let shortest = best(program, Metric::Bytes, |it| output(it).as_ref() == Some(&expected));
    for name in ["Span", "widest", "twice", "value", "outer", "width", "type", "mask", "'text"] {
        assert!(!shortest.contains(name), "{name} in {shortest}");
    }
}
