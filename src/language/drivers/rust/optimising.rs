//! Building a source for speed, and telling whether that build can differ from its own.

use std::collections::{BTreeMap, BTreeSet};

use super::outline::{self, Token, tokens};
use crate::language::build::recipe::Recipe;

/// Words by which a source can leave safe Rust, see an address or its stack, round a float by the
/// optimiser's rules, or recurse with no call by name: through a trait, a macro, a cell or a drop.
#[rustfmt::skip]
const MAY_DIFFER: [&str; 42] = [
    "unsafe", "extern", "thread", "Backtrace", "ptr", "as_ptr", "as_mut_ptr", "addr", "Pointer",
    "powi", "powf", "exp", "exp2", "exp_m1", "ln", "ln_1p", "log", "log2", "log10", "cbrt", "hypot",
    "sin", "cos", "sin_cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh",
    "to_bits", "total_cmp", "copysign",
    "impl", "trait", "dyn", "macro_rules", "Box", "Rc", "Arc",
];

/// A longer array may not fit the stack, and the optimiser may remove it.
const LONGEST_ARRAY: u64 = 4096;

/// The flags that optimise for speed, and keep the entry's overflow checks and debug assertions.
pub fn flags(recipe: &Recipe) -> Vec<String> {
    let checks = if recipe.settings.optimize { "off" } else { "on" };
    let flags = [
        ("opt-level", "3"),
        ("codegen-units", "1"),
        ("overflow-checks", checks),
        ("debug-assertions", checks),
    ];
    flags.map(|(name, value)| format!("-C{name}={value}")).into()
}

/// Whether the source is safe Rust with no recursion, so that optimising changes only its speed.
pub fn is_faithful(source: &[u8]) -> bool {
    let text = String::from_utf8_lossy(source);
    let tokens = tokens(&text);
    let may_differ = |two: &[Token]| match [two[0].text, two[1].text] {
        ["*", "const" | "mut"] | ["fn", "("] => true,
        [_, literal] => literal.ends_with('"') && literal.contains("p}"),
    };
    outline::first_of(source, &MAY_DIFFER).is_none()
        && !tokens.windows(2).any(may_differ)
        && !has_long_array(&tokens)
        && !has_recursion(&tokens)
}

/// Whether the arrays of the form `[item; length]` are long together, as nested ones would be, or
/// one has a length that is not a plain number.
fn has_long_array(tokens: &[Token]) -> bool {
    let (mut open, mut items) = (Vec::new(), 1_u64);
    for (index, token) in tokens.iter().enumerate() {
        open.truncate(token.depth.max(0) as usize);
        match token.text {
            "(" | "[" | "{" => {
                open.push(token.text == "[" && (index == 0 || tokens[index - 1].text != "!"))
            }
            ";" if open.last() == Some(&true) => {
                let length = match &tokens[index + 1..] {
                    [length, end, ..] if end.text == "]" => length.text.parse().ok(),
                    _ => None,
                };
                items = items.saturating_mul(length.unwrap_or(u64::MAX));
            }
            _ => {}
        }
    }
    items > LONGEST_ARRAY
}

/// Whether some function or type is named, directly or not, within its own definition. A name that
/// is imported under another counts as well.
fn has_recursion(tokens: &[Token]) -> bool {
    let mut mentions = BTreeMap::<&str, BTreeSet<&str>>::new();
    for (index, keyword) in tokens.iter().enumerate() {
        if !matches!(keyword.text, "use" | "fn" | "struct" | "enum" | "type") {
            continue;
        }
        let rest = &tokens[index + 1..];
        let ends = |token: &Token| token.depth <= keyword.depth && matches!(token.text, "}" | ";");
        let words = Vec::from_iter(
            rest.iter()
                .take_while(|token| !ends(token))
                .map(|token| token.text.trim_start_matches("r#")),
        );
        match (keyword.text, &words[..]) {
            ("use", _) if words.contains(&"as") => return true,
            ("fn" | "struct" | "enum" | "type", [name, body @ ..]) => {
                mentions.entry(name).or_default().extend(body);
            }
            _ => {}
        }
        if matches!(keyword.text, "struct" | "enum") && words.contains(&"Self") {
            return true;
        }
    }
    // Definitions that mention no other are removed, until none is left or only cycles are.
    loop {
        let (names, before) = (BTreeSet::from_iter(mentions.keys().copied()), mentions.len());
        mentions.retain(|_, mentioned| !mentioned.is_disjoint(&names));
        if mentions.len() == before {
            return before > 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_loops_and_helpers_are_faithful() {
        for source in [
            include_str!("../../../../solutions/tic-tac-chec/record.rs"),
            "fn twice(n:u8)->u8{n*2}fn main(){let a=[[0;8];8];let b=vec![0;99999];twice(1);}",
            "|l:Vec<i32>|l.iter().sum::<i32>()",
        ] {
            assert!(is_faithful(source.as_bytes()), "{source}");
        }
    }

    #[test]
    fn whatever_the_optimiser_could_change_is_not() {
        for source in [
            "fn f(n:u8)->u8{if n>0{f(n-1)}else{0}}",
            "fn a(){b()}fn b(){{};r#a()}",
            "fn main(){fn inner(){main()}inner()}",
            "use crate::a as b;fn a(){b()}",
            "struct Tree(Vec<Tree>);",
            "enum Tree{Node(Vec<Self>)}",
            "|n:usize|unsafe{*[1].get_unchecked(n)}",
            "|n|[0u8;1<<24][n]",
            "|n|[[0u8;4000];4000][n]",
            "|n|&n as*const u8 as usize",
            r#"|n|format!("{:p}",&n)"#,
            "|x:f64|x.powi(9)",
        ] {
            assert!(!is_faithful(source.as_bytes()), "{source}");
        }
    }
}
