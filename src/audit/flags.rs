//! The flags that a post means, where its heading does not just list them.

use crate::language::{Language, is_free_flag};

/// What gives Perl its `say`, as `-E` does. The site has always let answers have it unstated.
const MODERN_PERL: &str = "-M5.010";

/// The flags for a source in a file. Perl's `-e` and `-E` would take the file's name for the code.
pub fn for_a_file(language: &Language, flags: &[String]) -> Vec<String> {
    let translate = |flag: &String| match flag.strip_suffix(['e', 'E']) {
        Some(rest)
            if is_perl(language) && rest.chars().all(|one| "-alnp0123456789".contains(one)) =>
        {
            let modern = flag.ends_with('E').then(|| MODERN_PERL.to_owned());
            [(rest != "-").then(|| rest.to_owned()), modern]
        }
        _ => [Some(flag.clone()), None],
    };
    flags.iter().flat_map(translate).flatten().collect()
}

/// Other sets of flags that the source may need: with `say`, and with those that the prose names.
pub fn other_sets(
    language: &Language,
    code: &[u8],
    stated: &[String],
    prose: &[String],
) -> Vec<Vec<String>> {
    let mut base = stated.to_vec();
    let has_say = is_perl(language) && memchr::memmem::find(code, b"say").is_some();
    if has_say && !stated.iter().any(|flag| flag.starts_with("-M5")) {
        base.push(MODERN_PERL.to_owned());
    }
    let named = for_a_file(language, prose).into_iter();
    let named = named.filter(|flag| is_free_flag(language, flag) && !base.contains(flag));
    let mut sets = vec![base.clone(), base.iter().cloned().chain(named).collect()];
    // Interpreters of brainfuck differ in what they read at the end of the input.
    let endings =
        language.flags.iter().filter(|flag| flag.starts_with("-DEOF_") && stated.is_empty());
    sets.extend(endings.map(|flag| vec![flag.clone()]));
    sets.dedup();
    sets.retain(|set| set != stated);
    sets
}

fn is_perl(language: &Language) -> bool {
    language.flags.iter().any(|flag| flag == MODERN_PERL)
}
