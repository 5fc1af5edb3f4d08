//! Telling that an entry failed on something that only a site has, or an older version of its
//! language.

use super::judgement::Judgement;
use super::note::Note;
use super::remedy::Remedy;
use crate::catalog::Entry;
use crate::language::Idiom;
use crate::verdict::Verdict::{CompileError, RuntimeError, WrongAnswer};

pub fn note(entry: &Entry, judgement: &Judgement) -> Option<Note> {
    let (language, flags) = (&entry.language, entry.settings.flags.join(" "));
    let has_failed = matches!(judgement.verdict, CompileError | RuntimeError | WrongAnswer);
    if !has_failed || language.site.is_some() {
        return None;
    }
    let (source, complaint) = (
        format!("{flags}\n{}", String::from_utf8_lossy(&entry.source.bytes)),
        judgement.complaints(),
    );
    let older = language.older_version.as_ref().filter(|older| older.explains(&source, &complaint));
    if let Some(Idiom { name, extension, .. }) = older.cloned() {
        return Some(Note::Remedy(Remedy::OlderVersion { name, extension }));
    }
    language.sites.keys().find_map(|&site| {
        let mut idioms = language.on(site).ok()?.idioms.into_iter();
        let Idiom { name, .. } = idioms.find(|idiom| idiom.explains(&source, &complaint))?;
        Some(Note::Idiom { site, name })
    })
}
