//! A source with the text round it that makes it a program.

use super::outline::{Callee, Outline};
use super::plan::{Plan, Slot};
use crate::language::Diagnostic;
use crate::language::call::post::commas;
use crate::language::table::compiled::{Compiled, Surround};
use crate::language::table::template::fill;

/// The name that a function with none is given.
const BOUND_NAME: &str = "golfed";

pub struct Parts<'a> {
    pub table: &'a Compiled,
    pub source: &'a str,
    pub outline: &'a Outline<'a>,
    pub plan: &'a Plan,
}

impl Parts<'_> {
    pub fn is_bare(&self) -> bool {
        matches!(self.outline.callee, Callee::Bare(_))
    }

    /// The expression for the function.
    pub fn callee(&self) -> String {
        let Callee::Named(name) = self.outline.callee else { return BOUND_NAME.to_owned() };
        let generics = self.outline.generics.iter();
        let types = commas(generics.map_while(|name| self.plan.type_argument(self.table, name)));
        if types.is_empty() { name.to_owned() } else { format!("{name}[{types}]") }
    }

    pub fn program(&self, surround: &Surround, statements: &str) -> String {
        let (mut program, mut copied) = (String::new(), 0);
        for (at, text) in self.insertions(surround) {
            program.extend([&self.source[copied..at], &text]);
            copied = at;
        }
        let (links, count) = (self.links(surround), self.plan.links[0].len());
        let argument = |index: usize| fill(&self.table.argument, &[("index", &index.to_string())]);
        let texts = [
            ("callee", &*self.callee()),
            ("count", &count.to_string()),
            ("arguments", &commas((0..count).map(argument))),
            ("links", &links),
            ("bound-links", if self.is_bare() { &links } else { "" }),
            ("statements", statements),
        ];
        format!("{program}{}\n{}\n", &self.source[copied..], fill(&surround.closing, &texts))
    }

    /// The texts that go before these bytes of the source, in order. None of them has a newline.
    fn insertions(&self, surround: &Surround) -> Vec<(usize, String)> {
        let package = if self.outline.has_package { "" } else { &self.table.package };
        let mut all = vec![(0, package.to_owned()), (self.outline.body, surround.opening.clone())];
        if let (Callee::Bare(bytes), Some((before, after))) =
            (&self.outline.callee, self.table.bind.split_once("{function}"))
        {
            all.extend([
                (bytes.start, before.replace("{name}", BOUND_NAME)),
                (bytes.end, after.to_owned()),
            ]);
        }
        all.sort_by_key(|(at, _)| *at);
        all
    }

    fn links(&self, surround: &Surround) -> String {
        let declared = |(index, slot): (usize, &Slot)| match &slot.chosen_type {
            Some(name) => format!("{name} argument{index}"),
            None => slot.parameter.declaration.clone(),
        };
        let link = |(index, slots): (usize, &Vec<Slot>)| {
            let next = fill(&self.table.next_link, &[("next", &(index + 1).to_string())]);
            let result = if index + 1 < self.plan.links.len() { &next } else { &surround.result };
            let parameters = commas(slots.iter().enumerate().map(declared));
            let texts =
                [("index", &*index.to_string()), ("parameters", &parameters), ("result", result)];
            fill(&self.table.link, &texts)
        };
        Vec::from_iter(self.plan.links.iter().enumerate().map(link)).join(&self.table.between_links)
    }

    /// Turns a complaint about the driven program into one about the source.
    pub fn locate(&self, diagnostic: &mut Diagnostic) {
        let lines = self.source.split('\n').count();
        diagnostic.position.take_if(|position| position.line > lines);
        let Some(position) = &mut diagnostic.position else { return };
        for (at, text) in self.insertions(&self.table.driven) {
            let before = &self.source[..at];
            let column = before.rsplit('\n').next().unwrap_or_default().len() + 1;
            if before.matches('\n').count() + 1 == position.line && position.column > column {
                position.column = position.column.saturating_sub(text.len()).max(column);
            }
        }
    }
}
