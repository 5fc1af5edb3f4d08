//! In C, junk follows a text and a list whose length is passed, and fills a local with no value.

use serde_json::Value;

use crate::support::{Project, assert_verdict, has};

const LIST: &str = "list(int(1..=3), 1..=3)";
const GRID: &str = "grid(int(1..=2), 1..=2, 1..=2)";
const SUM: &str = "|l:Vec<i64>|l.iter().sum::<i64>()";
const GRID_SUM: &str = "|g:Vec<Vec<i64>>|g.concat().iter().sum::<i64>()";

fn prove(source: &str, reference: &str, takes: &str) -> Value {
    let project = Project::new();
    project.write("a.c", source).write("reference.rs", reference);
    let against = ["prove", "a.c", "--against=reference.rs", "--gives=int", "--format=json"];
    project.run(&[&against[..], &["--takes", takes]].concat()).entry()
}

#[test]
fn using_junk_is_wrong() {
    let (most, least) =
        ("|l:Vec<i64>|*l.iter().max().unwrap()", "|l:Vec<i64>|*l.iter().min().unwrap()");
    let sources = [
        ("s;f(a,n)int*a;{for(s=0;~n;)s+=a[n--];return s;}", SUM, LIST),
        (
            "s;f(a,n)int*a;{for(s=0;n--;)s+=a[n]==a[n+1];return s;}",
            "|l:Vec<i64>|l.windows(2).filter(|w|w[0]==w[1]).count()",
            LIST,
        ),
        ("s;f(a,n)int*a;{for(s=0;~n;)s+=a[--n];return s;}", SUM, LIST),
        ("f(int*a,int n){int s;for(;n--;)s+=a[n];return s;}", SUM, LIST),
        ("f(int*a,int n){int m;for(;n--;)m=a[n]>m?a[n]:m;return m;}", most, LIST),
        (
            "r;f(char*s){for(r=0;*s;s+=2)r++;return r;}",
            "|s:&str|s.len().div_ceil(2)",
            r#"text("ab", 0..=3)"#,
        ),
        ("s;f(a,n)char*a;{for(s=0;~n;)s+=a[n--];return s;}", SUM, LIST),
        ("s;f(a,n)double*a;{for(s=0;~n;)s+=a[n--];return s;}", SUM, LIST),
        ("m;f(a,n)int*a;{for(m=0;~n;n--)m=a[n]>m?a[n]:m;return m;}", most, LIST),
        ("m;f(a,n)int*a;{for(m=9;~n;n--)m=a[n]&&a[n]<m?a[n]:m;return m;}", least, LIST),
        ("s;f(a,n)int*a;{for(s=0;*a;n--)s+=*a++;return s+n;}", SUM, LIST),
        ("s,x;f(g,h,w)int**g;{for(s=0;h--;)for(x=0;x<=w;)s+=g[h][x++];return s;}", GRID_SUM, GRID),
        ("s,x;f(g,h,w)int**g;{for(s=0;*g;g++)for(x=w;x--;)s+=x[*g];return s;}", GRID_SUM, GRID),
        ("s;f(g,h,w)int*g;{for(h*=w,s=0;~h;)s+=g[h--];return s;}", GRID_SUM, GRID),
    ];
    for (source, reference, takes) in sources.into_iter().filter(|_| has("gcc")) {
        let entry = prove(source, reference, takes);
        assert!(entry["failure"].is_object(), "{source}: {entry:#}");
    }
}

#[test]
fn a_list_that_is_returned_has_junk_after_it_too() {
    for (body, is_right) in [("a[i]+=a[i+1]", false), ("a[i]+=i<n-1?a[i+1]:0", true)] {
        if has("gcc") {
            let project = Project::new();
            project.write("a.c", format!("*f(a,n,i)int*a;{{for(i=0;i<n;i++){body};return a;}}"));
            project.write(
                "r.rs",
                "|l:Vec<i64>|Vec::from_iter((0..l.len()).map(|i|l[i]+l.get(i+1).unwrap_or(&0)))",
            );
            let ran =
                project.run(&["prove", "a.c", "--against=r.rs", "--takes", LIST, "--format=json"]);
            assert_eq!(ran.entry()["proven"], is_right, "{ran:#?}");
        }
    }
}

#[test]
fn reading_it_without_using_it_is_right_and_so_is_a_zero_where_no_length_is_passed() {
    let sources = [
        ("s,x;f(a,n)int*a;{for(s=0;x=*a++,n--;)s+=x;return s;}", SUM, LIST),
        (
            "s,x,y;f(g,h,w)int**g;{for(s=0;y=*g[h],h--;)for(x=w;x--;)s+=g[h][x];return s;}",
            GRID_SUM,
            GRID,
        ),
        ("f(int*a,int n){int s;for(s=0;n--;)s+=a[n];return s;}", SUM, LIST),
        ("f(int*a){return*a?*a+f(a+1):0;}", SUM, LIST),
        // The second parameter only declares a variable.
        ("f(a,s)int*a;{for(s=0;*a;)s+=*a++;return s;}", SUM, LIST),
    ];
    for (source, reference, takes) in sources.into_iter().filter(|_| has("gcc")) {
        let entry = prove(source, reference, takes);
        assert_verdict(&entry, "pass");
        assert_eq!(entry["proven"], true, "{source}");
    }
}
