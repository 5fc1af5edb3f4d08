//! Finding the function in a source. C++, Go and Java are enough alike to share one reader, since
//! no way of writing a function in one of them means something else in another.

use std::ops::Range;

use super::parameter::{Parameter, Reader, between_commas};
use super::tokens::{self, Token, bracketed, find, text_at};
use crate::language::drivers::definitions::{Definition, outermost};

/// The words that may stand before a bracket at the top level and name no function.
const KEYWORDS: [&str; 7] = ["func", "import", "var", "const", "type", "decltype", "__attribute__"];

/// The most calls in a chain that are looked for.
const MOST_LINKS: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub enum Callee<'a> {
    Named(&'a str),
    /// An expression with no name, at these bytes of the source.
    Bare(Range<usize>),
}

#[derive(Clone, Debug)]
pub struct Outline<'a> {
    pub callee: Callee<'a>,
    /// The parameters of each call in a chain. There are none for a path such as `Math::abs`.
    pub links: Vec<Vec<Parameter>>,
    /// In Go, the type parameters, which a caller has to fill.
    pub generics: Vec<&'a str>,
    /// Where the package and the imports end.
    pub body: usize,
    pub has_package: bool,
}

/// Something at the top level that could be the entry's function.
struct Candidate<'t, 'a> {
    callee: Callee<'a>,
    /// The tokens from its parameters on.
    head: Option<Head<'t, 'a>>,
    generics: Vec<&'a str>,
}

/// The parameters of a function, and what follows them.
type Head<'t, 'a> = (&'t [Token<'a>], &'t [Token<'a>]);

pub fn has_main(source: &str) -> bool {
    let is_main = |pair: &[Token]| {
        let is_hidden = pair[0].is_directive() && pair[0].text.contains("main");
        is_hidden || (pair[0].text == "main" && (pair[0].depth == 0 || pair[1].text == "("))
    };
    let tokens = tokens::split(source, 0);
    // The name of Go's `package main` is no function.
    let after_package = if text_at(&tokens, 0) == "package" { 2 } else { 0 };
    tokens.get(after_package..).unwrap_or_default().windows(2).any(is_main)
}

impl<'a> Outline<'a> {
    /// The function that is `declared`; or else the last with no name, the outermost with one, a
    /// macro, or a path.
    pub fn of(source: &'a str, declared: Option<&str>, is_name_first: bool) -> Option<Self> {
        let all = tokens::split(source, 0);
        let items = items(&all);
        let macros = Vec::from_iter(all.iter().filter_map(|token| macro_tokens(source, token)));
        let functions = Vec::from_iter(items.iter().filter_map(|item| function(item)));
        let macros = Vec::from_iter(macros.iter().filter_map(|it| defined_macro(it)));
        let path = items.iter().rev().find_map(|item| path(item));
        let chosen = match declared {
            Some(name) => named(&functions, name).or_else(|| named(&macros, name)),
            None => choose(&functions).or_else(|| choose(&macros)).or(path.as_ref()),
        }?;
        let templates = all.windows(3).filter(|three| {
            matches!(three[0].text, "<" | ",") && matches!(three[1].text, "class" | "typename")
        });
        let generics = templates.map(|three| three[2].text).chain(chosen.generics.clone());
        let reader = Reader { source, is_name_first, generics: generics.collect() };
        let heads = std::iter::successors(chosen.head, |(_, rest)| returned_lambda(rest));
        let mut body = items.iter().filter(|item| !matches!(item[0].text, "package" | "import"));
        Some(Self {
            callee: chosen.callee.clone(),
            links: heads.take(MOST_LINKS).map(|(within, _)| reader.parameters(within)).collect(),
            generics: chosen.generics.clone(),
            body: body.next()?[0].start,
            has_package: text_at(&all, 0) == "package",
        })
    }
}

fn choose<'c, 't, 'a>(candidates: &'c [Candidate<'t, 'a>]) -> Option<&'c Candidate<'t, 'a>> {
    let words = |it: &Candidate<'t, 'a>| {
        Vec::from_iter(it.head.iter().flat_map(|(_, rest)| *rest).map(|token| token.text))
    };
    let words = Vec::from_iter(candidates.iter().map(words));
    let definitions = candidates.iter().zip(&words).filter_map(|(it, words)| match it.callee {
        Callee::Named(name) => Some(Definition { name, words }),
        Callee::Bare(_) => None,
    });
    let bare = candidates.iter().rfind(|it| matches!(it.callee, Callee::Bare(_)));
    bare.or_else(|| named(candidates, outermost(&Vec::from_iter(definitions))?))
}

/// Of several overloads, the one with the fewest parameters starts the others.
fn named<'c, 't, 'a>(all: &'c [Candidate<'t, 'a>], name: &str) -> Option<&'c Candidate<'t, 'a>> {
    let overloads = all.iter().filter(|it| it.callee == Callee::Named(name));
    overloads.min_by_key(|it| it.head.map(|(within, _)| between_commas(within).count()))
}

/// The declarations and expressions at the top level, without their semicolons.
fn items<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let is_start = |&at: &usize| {
        let (last, next) = (tokens[at - 1], tokens[at]);
        let ends_value = last.is_word() || last.text.ends_with([')', ']', '"', '\'', '`']);
        let may_end = last.text == "}" || (next.starts_line && ends_value && last.text != "new");
        let may_start = || match next.is_word() {
            true => next.text != "instanceof",
            false => lambda(&tokens[at..]).is_some(),
        };
        let is_apart = last.text == ";" || last.is_directive() || next.is_directive();
        let is_closing = matches!(next.text, ")" | "]" | "}");
        next.depth == 0 && !is_closing && (is_apart || (may_end && may_start()))
    };
    let starts = (1..tokens.len()).filter(is_start);
    let bounds = Vec::from_iter([0].into_iter().chain(starts).chain([tokens.len()]));
    let items = bounds.windows(2).map(|pair| match &tokens[pair[0]..pair[1]] {
        [item @ .., last] if last.text == ";" => item,
        item => item,
    });
    items.filter(|item| !item.is_empty()).collect()
}

/// The head of the function with no name that `tokens` start with.
fn lambda<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<Head<'t, 'a>> {
    match (text_at(tokens, 0), text_at(tokens, 1)) {
        ("func", "(") => {
            let (within, rest) = bracketed(&tokens[1..])?;
            let is_method = text_at(rest, 0) != "func" && text_at(rest, 1) == "(";
            (!is_method).then_some((within, rest))
        }
        ("[", _) => {
            let (_, rest) = bracketed(tokens)?;
            match text_at(rest, 0) {
                "(" | "<" => bracketed(&rest[find(rest, "(")?..]),
                "{" => Some((&[], rest)),
                _ => None,
            }
        }
        ("(", _) => bracketed(tokens).filter(|(_, rest)| text_at(rest, 0) == "->"),
        (_, "->") if tokens[0].is_word() => Some(tokens.split_at(1)),
        _ => None,
    }
}

/// The next link of a chain, in the tokens that follow a function's parameters.
fn returned_lambda<'t, 'a>(rest: &'t [Token<'a>]) -> Option<Head<'t, 'a>> {
    let direct = rest.get(1..).filter(|_| text_at(rest, 0) == "->").and_then(lambda);
    direct.or_else(|| {
        let (block, _) = bracketed(&rest[find(rest, "{")?..])?;
        lambda(&block[find(block, "return")? + 1..])
    })
}

fn bare<'t, 'a>(item: &'t [Token<'a>], head: Option<Head<'t, 'a>>) -> Option<Candidate<'t, 'a>> {
    let callee = Callee::Bare(item.first()?.start..item.last()?.end());
    Some(Candidate { callee, head, generics: Vec::new() })
}

fn function<'t, 'a>(item: &'t [Token<'a>]) -> Option<Candidate<'t, 'a>> {
    if let Some(head) = lambda(item) {
        return bare(item, Some(head));
    } else if let Some(equals) = find(item, "=") {
        let name = if item[0].text == "var" { 1 } else { equals.checked_sub(1)? };
        let (callee, head) = (Callee::Named(text_at(item, name)), lambda(&item[equals + 1..])?);
        return Some(Candidate { callee, head: Some(head), generics: Vec::new() });
    }
    let bracket = find(item, "(")?;
    let (name, generics) = match (item[0].text, text_at(item, 2)) {
        ("func", "[") => {
            (1, between_commas(bracketed(&item[2..])?.0).map(|it| text_at(it, 0)).collect())
        }
        _ => (bracket.checked_sub(1)?, Vec::new()),
    };
    let (name, head) = (item[name], bracketed(&item[bracket..])?);
    let is_function = name.is_word() && !KEYWORDS.contains(&name.text) && item[0].text != "record";
    find(head.1, "{").filter(|_| is_function)?;
    Some(Candidate { callee: Callee::Named(name.text), head: Some(head), generics })
}

/// A function of the library, such as `Math::abs` or `strings.ToUpper`.
fn path<'t, 'a>(item: &'t [Token<'a>]) -> Option<Candidate<'t, 'a>> {
    let mut parts = item.split(|token| matches!(token.text, "." | "::"));
    bare(item, None).filter(|_| parts.all(|part| matches!(part, [name] if name.is_word())))
}

/// The tokens after `#define`, if `token` is such a line.
fn macro_tokens<'a>(source: &'a str, token: &Token<'a>) -> Option<Vec<Token<'a>>> {
    let rest = token.text.strip_prefix('#')?.trim_start().strip_prefix("define")?;
    Some(tokens::split(&source[..token.end()], token.end() - rest.len()))
}

fn defined_macro<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<Candidate<'t, 'a>> {
    let [name, bracket, ..] = tokens else { return None };
    let head =
        bracketed(&tokens[1..]).filter(|_| bracket.text == "(" && name.end() == bracket.start)?;
    Some(Candidate { callee: Callee::Named(name.text), head: Some(head), generics: Vec::new() })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The callee, and the type of each parameter with `?` for an open one.
    fn shown(source: &str) -> String {
        let Some(outline) = Outline::of(source, None, source.contains("func")) else {
            return String::new();
        };
        let callee = match outline.callee {
            Callee::Named(name) => name,
            Callee::Bare(bytes) => &source[bytes],
        };
        let of = |it: &Parameter| if it.is_open { "?".to_owned() } else { it.written_type.clone() };
        let links = outline.links.iter().map(|link| Vec::from_iter(link.iter().map(of)).join(";"));
        callee.to_owned() + &String::from_iter(links.map(|link| format!(" ({link})")))
    }

    #[test]
    fn the_function_is_found_among_imports_and_helpers() {
        for (source, wanted) in [
            ("import java.util.*;a->b->a-->b;", "a->b->a-->b (?) (?)"),
            ("n->g(n)\nint g(int n){return n;}", "n->g(n) (?)"),
            ("int g(){return'}';}(int[]a,var b)->g()", "(int[]a,var b)->g() (int[];?)"),
            ("n->new int[]{1,2}[n]", "n->new int[]{1,2}[n] (?)"),
            ("int f(int n){return f(n,0);}int f(int n,int k){return k;}", "f (int)"),
            ("long h(Map<A,B>m,int a[]){return g();}int g(){}", "h (Map<A,B>;int[])"),
            ("Math::abs", "Math::abs"),
            (
                "import(.\"fmt\")\nfunc(a,b int)func(int)int{return func(c int)int{}}",
                "func(a,b int)func(int)int{return func(c int)int{}} (int;int) (int)",
            ),
            ("func(t T)m()int{}\nfunc g[T any](l[]T,s string)interface{}{}", "g (?;string)"),
            ("var f=func(s...int)(o int){return}", "f (...int)"),
            (
                "#import<map>\nint k;[&](auto&l,int i=1<2,int j=0){}",
                "[&](auto&l,int i=1<2,int j=0){} (?;int;int)",
            ),
            ("template<class T>T f(T a,char*s){return R\"(})\";}", "f (?;char*)"),
            ("#define f(a,b)a*b", "f (?;?)"),
            ("class A{int f(){}}", ""),
        ] {
            assert_eq!(shown(source), wanted);
        }
    }

    #[test]
    fn no_part_of_a_source_makes_the_reader_fail() {
        let source = "#define f(é)\\\n1\nfunc g[T any](a,b T){`é`}/*é*/var x=[]<class T>(é,=,'\\é')->R\"é(\"\"\"\n";
        let cuts = Vec::from_iter(source.char_indices().map(|(at, _)| at));
        for (index, &start) in cuts.iter().enumerate() {
            for &end in &cuts[index..] {
                assert!(!has_main(&source[start..end]));
                shown(&source[start..end]);
            }
        }
    }
}
