//! The crate's imports run one way: in no circle, and down the order of its layers.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::process::Command;

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, Item, ItemMod, ItemUse, Token, UseTree, Visibility};

use crate::support::{Ran, checkout};

/// From the top. A module that is not named here is held only to being in no cycle.
const LAYERS: [&[&str]; 14] = [
    &["cli", "api"],
    &["server"],
    &["report"],
    &["audit", "leaderboard", "shorten", "versions"],
    &["judge"],
    &["challenge"],
    &["thread"],
    &["catalog", "import"],
    &["stored"],
    &["execute"],
    &["language"],
    &["sandbox", "puzzles"],
    &["answer"],
    &["value", "link"],
];

/// A module's place from the crate's root, or a path as it is written.
type Path = Vec<String>;

/// What one file says of others, outside its tests.
#[derive(Default)]
struct Module {
    children: Vec<String>,
    /// What each `use` brings in, by its name here.
    imports: BTreeMap<String, Path>,
    /// The paths in its code, and its imports but for re-exports.
    uses: Vec<Path>,
}

impl Module {
    /// A module whose `path` depends on the system stands for the first of those that it may be.
    fn declare(&mut self, module: &ItemMod) {
        let lists = module.attrs.iter().filter_map(|attribute| attribute.meta.require_list().ok());
        let paths = Vec::from_iter(lists.filter_map(|list| {
            let text = list.tokens.to_string();
            Some(text.split_once("path = \"")?.1.split(['/', '.']).next()?.to_owned())
        }));
        let name = module.ident.to_string();
        match paths.first() {
            Some(first) => drop(self.imports.insert(name, vec![first.clone()])),
            None => self.children.push(name),
        }
        self.children.extend(paths);
    }

    fn import(&mut self, mut path: Path, tree: &UseTree, is_export: bool) {
        let (last, name) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(path, &step.tree, is_export);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|one| self.import(path.clone(), one, is_export));
            }
            UseTree::Name(one) => (one.ident.to_string(), None),
            UseTree::Rename(one) => (one.ident.to_string(), Some(one.rename.to_string())),
            UseTree::Glob(_) => ("*".to_owned(), None),
        };
        path.extend((last != "self").then_some(last));
        self.uses.extend((!is_export).then(|| path.clone()));
        self.imports.insert(name.unwrap_or_else(|| path[path.len() - 1].clone()), path);
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        let is_test = |attribute: &syn::Attribute| {
            attribute.meta.require_list().is_ok_and(|list| list.tokens.to_string() == "test")
        };
        match item {
            Item::Mod(one) if one.attrs.iter().any(is_test) => {}
            Item::Mod(one) if one.content.is_none() => self.declare(one),
            Item::Use(ItemUse { attrs, .. }) if attrs.iter().any(is_test) => {}
            Item::Use(ItemUse { tree, vis, .. }) => {
                self.import(Path::new(), tree, !matches!(vis, Visibility::Inherited));
            }
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let names = Path::from_iter(path.segments.iter().map(|step| step.ident.to_string()));
        // One word that is also a child's name is a variable.
        if names.len() > 1 || !self.children.contains(&names[0]) {
            self.uses.push(names);
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
    }

    fn visit_visibility(&mut self, _: &Visibility) {}
}

#[derive(Default)]
struct Crate(BTreeMap<Path, Module>);

impl Crate {
    /// Follows the `mod` lines, so that the drivers, which are crates of their own, stay out.
    fn read(source_of: &impl Fn(&Path) -> String) -> Self {
        let (mut modules, mut waiting) = (BTreeMap::new(), vec![Path::new()]);
        while let Some(place) = waiting.pop() {
            let mut module = Module::default();
            module.visit_file(&syn::parse_file(&source_of(&place)).unwrap());
            let children = module.children.iter().map(std::slice::from_ref);
            waiting.extend(children.map(|child| [&place[..], child].concat()));
            modules.insert(place, module);
        }
        Self(modules)
    }

    /// The module that defines what `path` names in `from`; `from` itself for another crate's.
    fn resolve(&self, from: &[String], path: &[String]) -> Path {
        let (Some((first, rest)), module) = (path.split_first(), &self.0[from]) else {
            return from.to_vec();
        };
        match (first.as_str(), module.imports.get(first)) {
            ("crate", _) => self.resolve(&[], rest),
            ("super", _) => self.resolve(&from[..from.len() - 1], rest),
            ("self", _) => self.resolve(from, rest),
            _ if module.children.contains(first) => {
                self.resolve(&[from, &path[..1]].concat(), rest)
            }
            (_, Some(import)) if import[0] != *first => {
                self.resolve(from, &[import, rest].concat())
            }
            _ => from.to_vec(),
        }
    }

    /// Who imports whom within each folder: its children, and the folder's own file.
    fn edges(&self) -> BTreeSet<(Path, Path)> {
        let edges = self.0.iter().flat_map(|(from, module)| {
            module.uses.iter().map(|path| {
                let to = self.resolve(from, path);
                let shared = from.iter().zip(&to).take_while(|(from, to)| from == to).count();
                [from.clone(), to].map(|place| place.into_iter().take(shared + 1).collect()).into()
            })
        });
        edges.filter(|(from, to): &(Path, Path)| from != to).collect()
    }

    fn faults(&self) -> Vec<String> {
        let edges = self.edges();
        let layer = |place: &Path| match &place[..] {
            [name] => LAYERS.iter().position(|layer| layer.contains(&name.as_str())),
            _ => None,
        };
        let fault = |(from, to): &(Path, Path)| {
            let depth = from.len().max(to.len());
            let within = edges.iter().filter(|(from, to)| from.len().max(to.len()) == depth);
            let cause = match layer(from).zip(layer(to)) {
                Some((own, other)) if other < own => "which is above it",
                _ if leads(to, from, &Vec::from_iter(within)) => "which leads back to it",
                _ => return None,
            };
            Some(format!("{} imports {}, {cause}", from.join("::"), to.join("::")))
        };
        edges.iter().filter_map(fault).collect()
    }
}

fn leads(start: &Path, goal: &Path, edges: &[&(Path, Path)]) -> bool {
    let (mut seen, mut waiting) = (BTreeSet::from([start]), vec![start]);
    while let Some(place) = waiting.pop() {
        let next = edges.iter().filter(|(from, _)| from == place).map(|(_, to)| to);
        waiting.extend(next.filter(|to| seen.insert(to)));
    }
    seen.contains(goal)
}

#[test]
fn no_import_runs_in_a_circle_or_upward() {
    let source_of = |place: &Path| {
        let name = if place.is_empty() { "lib".to_owned() } else { place.join("/") };
        let read = |file| fs::read_to_string(checkout("src").join(file));
        read(format!("{name}.rs")).or_else(|_| read(format!("{name}/mod.rs"))).expect(&name)
    };
    let faults = Crate::read(&source_of).faults();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn cycles_are_seen_through_re_exports_and_macros() {
    let source_of = |place: &Path| {
        let source = match place.join("/").as_str() {
            "" => "mod judge; mod value;",
            "judge" => "mod a; mod b; mod c; pub use a::A; pub struct Own(c::C);",
            "judge/a" => "pub struct A; fn f() { vec![super::b::B]; }",
            "judge/b" => "use super::A; pub struct B;",
            "judge/c" => "pub struct C; fn f(_: crate::judge::Own) {}",
            _ => "use crate::judge::A; #[cfg(test)] mod tests;",
        };
        source.to_owned()
    };
    let faults = [
        "judge imports judge::c, which leads back to it",
        "judge::a imports judge::b, which leads back to it",
        "judge::b imports judge::a, which leads back to it",
        "judge::c imports judge, which leads back to it",
        "value imports judge, which is above it",
    ];
    assert_eq!(Crate::read(&source_of).faults(), faults);
}

#[test]
fn a_build_for_windows_stops_with_one_error_that_names_wsl() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("build");
    let mut rustc = Command::new("rustc");
    Ran::of(rustc.arg("--edition=2024").arg(checkout("build.rs")).arg("-o").arg(&script)).exits(0);
    let errors = |family| {
        let printed = Ran::of(Command::new(&script).env_clear().env(family, "")).exits(0).stdout;
        Vec::from_iter(
            printed.lines().filter(|it| it.starts_with("cargo::error=")).map(String::from),
        )
    };
    assert_eq!(errors("CARGO_CFG_UNIX"), [""; 0]);
    assert!(matches!(&errors("CARGO_CFG_WINDOWS")[..], [only] if only.contains("WSL 2")));
}
