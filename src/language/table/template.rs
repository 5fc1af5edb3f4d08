//! Filling the placeholders of a row's templates.

/// `template` with a text for each of these placeholders. No text is searched for placeholders.
pub fn fill(template: &str, texts: &[(&str, &str)]) -> String {
    let mut pieces = template.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let named = |(name, text): &(&str, &str)| {
            Some(format!("{text}{}", piece.strip_prefix(name)?.strip_prefix('}')?))
        };
        filled += &texts.iter().find_map(named).unwrap_or_else(|| format!("{{{piece}"));
    }
    filled
}
