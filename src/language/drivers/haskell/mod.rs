//! Haskell: a function is compiled in one module with its call, so that GHC settles the types.

mod module;
mod tuples;
mod wire;

use super::driver::{Driver, build_program};
use crate::error::Result;
use crate::language::build::compile::and_then;
use crate::language::build::compile::{Built, Compilation, Rejection};
use crate::language::build::program::{Interface, Program};
use crate::language::build::recipe::Recipe;
use crate::language::call::calling::Calling;
use crate::language::call::function::{Function, Invocation, Passing};
use crate::language::call::keys::Settings;
use crate::language::call::parameters::Parameters;
use crate::language::call::post::Call;
use crate::language::call::settings::{Argument, Form, Yields};
use crate::language::table::row::Language;
use crate::language::{Diagnostic, Fault};
use crate::stop::Stop;
use crate::value::Type;
use module::{Callee, Module};

const DRIVER: (&str, &str) = ("Golfcheck.hs", include_str!("Golfcheck.hs"));
const MAIN: &str = "Main.hs";
/// The flags that name our entry point, since the source may have a `main` of its own.
const MAIN_IS: [&str; 2] = ["-main-is", "golfcheck'"];

/// Actions that print a value, the plainest first.
const PRINTS: [&str; 7] = [
    "putStrLn",
    "print",
    "id",
    "(>> putStrLn \"\")",
    "putStrLn . unwords . map show",
    "putStrLn . unwords",
    "putStr . unlines",
];

/// Modules with which a function cannot keep anything from one call to the next.
const PURE_MODULES: &str = "Control.Applicative Control.Arrow Control.Monad Data.Array Data.Bits \
    Data.Bool Data.Char Data.Complex Data.Either Data.Foldable Data.Function Data.Functor Data.List \
    Data.Map Data.Maybe Data.Monoid Data.Ord Data.Ratio Data.Set Data.Tuple Numeric Text.Printf \
    Text.Read";

pub struct Haskell;

impl Driver for Haskell {
    fn keys(&self) -> &'static [&'static str] {
        &["arguments"]
    }

    fn has_argument(&self, form: Argument) -> bool {
        matches!(form, Argument::Tuple | Argument::TupleList)
    }

    fn flaw(&self, row: &Language) -> Option<&'static str> {
        row.compile.is_empty().then_some("the Haskell driver needs `compile`")
    }

    fn has_functions(&self) -> bool {
        true
    }

    fn form(&self, recipe: &Recipe) -> Option<Form> {
        let is_function = || Module::of(&String::from_utf8_lossy(recipe.source)).callee.is_some();
        let detected = || if is_function() { Form::Function } else { Form::Program };
        Some(recipe.settings.declared_form().unwrap_or_else(detected))
    }

    fn outline(&self, parameters: &[String]) -> String {
        format!("f{}=…", String::from_iter(parameters.iter().map(|name| format!(" {name}"))))
    }

    /// Every way to keep state needs an import, `foreign` ones too.
    fn may_keep_state(&self, source: &[u8]) -> bool {
        let is_pure = |import: &str| {
            let import = import.trim_start();
            let import = import.strip_prefix("qualified").unwrap_or(import).trim_start();
            let mut words = import.split(|one: char| !one.is_alphanumeric() && one != '.');
            words.next().is_some_and(|module| PURE_MODULES.split(' ').any(|it| it == module))
        };
        !String::from_utf8_lossy(source).split("import").skip(1).all(is_pure)
    }

    fn build(&self, recipe: &Recipe, stop: Stop) -> Built<Program> {
        if self.form(recipe) == Some(Form::Program) {
            return build_program(recipe, stop);
        }
        let Some((forms, main)) = calls(recipe).next() else {
            let message = "Haskell has no type for this challenge's arguments".to_owned();
            return Ok(Err(Rejection::because(message)));
        };
        let command = recipe.command(&recipe.language.compile, MAIN);
        let compilation = Compilation {
            command: [command, MAIN_IS.map(Into::into).into()].concat(),
            files: vec![(MAIN, main.as_bytes()), (DRIVER.0, DRIVER.1.as_bytes())],
            ..Compilation::default()
        };
        and_then(
            compilation.build(recipe, recipe.key(&("function", DRIVER, &main)), stop),
            |build| {
                recipe.program(
                    build,
                    &recipe.command(&recipe.language.run, MAIN),
                    interface(recipe, forms),
                )
            },
        )
    }

    fn invocation(&self, recipe: &Recipe) -> Option<Invocation> {
        let (arguments, _) =
            calls(recipe).next().filter(|_| self.form(recipe) == Some(Form::Function))?;
        Some(Invocation::Arguments(Passing { arguments, links: Vec::new() }))
    }

    fn blames_types(&self, diagnostics: &[Diagnostic]) -> bool {
        let signs = ["parse error", "not in scope", "lexical error"];
        !diagnostics.iter().any(|one| signs.iter().any(|sign| one.message.contains(sign)))
    }

    fn other_calls(
        &self,
        recipe: &Recipe,
        failures: &[(Invocation, Fault)],
        stop: Stop,
    ) -> Result<Vec<Settings>> {
        match failures {
            [(failed, fault)] => self.fallbacks(recipe, failed, *fault, stop),
            _ => Ok(Vec::new()),
        }
    }

    fn fallbacks(
        &self,
        recipe: &Recipe,
        _: &Invocation,
        fault: Fault,
        _: Stop,
    ) -> Result<Vec<Settings>> {
        let declared = |(forms, _)| Settings { arguments: Some(forms), ..recipe.settings.clone() };
        Ok(calls(recipe).skip(1).filter(|_| fault == Fault::Mistyped).map(declared).collect())
    }

    fn complete_programs(&self, call: &Call) -> Vec<String> {
        let Invocation::Arguments(passing) = call.invocation else { return Vec::new() };
        let parameters = parameters(call.calling, &passing.arguments);
        let (source, callee) = named(call.source, call.settings, &call.unused("golfed"));
        let callee = taking(callee, call.settings);
        let example = |input: &String| {
            let values = parameters.arguments(input).ok()?;
            let literals = values.iter().enumerate().map(|(index, value)| {
                format!(
                    " {}",
                    wire::literal(value, parameters.type_of(index).unwrap_or(&Type::TEXT))
                )
            });
            Some(format!("{callee}{}", String::from_iter(literals)))
        };
        let examples = Vec::from_iter(call.inputs.iter().filter_map(example)).join(",\n  ");
        let program = |print| format!("{source}\n\nmain = mapM_ ({print}) [\n  {examples}]\n");
        PRINTS.map(program).into_iter().filter(|_| !call.inputs.is_empty()).collect()
    }
}

/// Each argument list that Haskell has types for, with the module that makes the call.
fn calls(recipe: &Recipe) -> impl Iterator<Item = (Vec<Argument>, String)> {
    let lists = argument_lists(recipe.calling, recipe.settings).into_iter();
    lists.filter_map(|forms| main_module(recipe, &forms).map(|main| (forms, main)))
}

/// The arguments that a function might want, the likeliest first.
fn argument_lists(calling: &Calling, settings: &Settings) -> Vec<Vec<Argument>> {
    if settings.yields == Yields::All {
        return vec![vec![Argument::Int]];
    } else if let Some(declared) = &settings.arguments {
        return vec![declared.clone()];
    }
    let example = calling.example_texts().next().unwrap_or_default();
    let usual = calling.usual_arguments.clone();
    let mut argument_lists = match calling.takes.0.as_slice() {
        _ if calling.has_args => vec![vec![Argument::TextList]],
        _ if let Some(fields) = &calling.fields => {
            let fields = fields.iter().map(|field| Argument::like(&field.value_type()));
            let words = example.split_whitespace().count().min(8);
            let others = [fields.collect(), vec![Argument::Int; words], vec![Argument::IntList]];
            [usual]
                .into_iter()
                .chain(others.into_iter().filter(|forms| !forms.is_empty()))
                .collect()
        }
        [Type::Tuple(items)] => vec![usual, vec![Argument::Value; items.len()]],
        [_, _, ..] => vec![usual, vec![Argument::Value], vec![Argument::Tuple]],
        _ => vec![usual],
    };
    if !calling.has_args && calling.fields.is_none() {
        argument_lists.extend(tuples::argument_lists(calling));
    }
    argument_lists.dedup();
    argument_lists
}

/// A lone `tuple` stands for all the arguments as a tuple, where they would otherwise be a list.
fn parameters(calling: &Calling, forms: &[Argument]) -> Parameters {
    let types = || calling.takes.0.iter().map(Type::plain).collect();
    let is_tuple = |form: &Argument| matches!(form, Argument::Tuple | Argument::TupleList);
    match forms {
        _ if forms.len() == calling.takes.0.len() && forms.iter().any(is_tuple) => {
            let others = Parameters::of_script(calling, forms);
            let wanted = |(index, tuples): (usize, Option<(Argument, Type)>)| match tuples {
                Some((form, of)) if form == forms[index] => Some(of),
                _ => others.type_of(index).cloned(),
            };
            let tuples = tuples::of_arguments(calling).into_iter();
            Parameters::new(calling, tuples.enumerate().map(wanted).collect())
        }
        [Argument::Tuple] => Parameters::new(calling, vec![Some(Type::Tuple(types()))]),
        _ => Parameters::of_script(calling, forms),
    }
}

/// The source with a name for its function, which is `spare` if it had none, and that name.
fn named(source: &str, settings: &Settings, spare: &str) -> (String, String) {
    match settings.function.as_deref().map(Callee::Named).or(Module::of(source).callee) {
        Some(Callee::Bare(start)) => {
            (format!("{}{spare}= {}", &source[..start], &source[start..]), spare.to_owned())
        }
        Some(Callee::Named(name)) if module::is_operator(name) => {
            (source.into(), format!("({name})"))
        }
        Some(Callee::Named(name)) => (source.to_owned(), name.to_owned()),
        None => (source.to_owned(), "f".to_owned()),
    }
}

/// The callee, with an endless list turned into a function of how many terms are wanted.
fn taking(callee: String, settings: &Settings) -> String {
    match settings.yields {
        Yields::All => format!("(Prelude.flip Prelude.take {callee})"),
        _ => callee,
    }
}

fn main_module(recipe: &Recipe, forms: &[Argument]) -> Option<String> {
    let parameters = parameters(recipe.calling, forms);
    let types = (0..forms.len()).map(|index| parameters.type_of(index).cloned());
    let (source, callee) =
        named(&String::from_utf8_lossy(recipe.source), recipe.settings, "golfed'");
    let call =
        wire::applied(&taking(callee, recipe.settings), &types.collect::<Option<Vec<_>>>()?)?;
    let [header, body] = Module::of(&source).header;
    let (line, name) = (source[..body].matches('\n').count() + 1, recipe.language.source_name());
    let (pragmas, body) = (&source[..header], &source[body..]);
    Some(format!(
        "{pragmas}\nmodule Main (golfcheck') where\nimport qualified Golfcheck\n{{-# LINE {line} \"{name}\" #-}}\n{body}\n\
         {{-# LINE 1 \"the call\" #-}}\ngolfcheck' = Golfcheck.serve {call}\n"
    ))
}

fn interface(recipe: &Recipe, arguments: Vec<Argument>) -> Interface {
    let function = Function {
        is_pure: false,
        parameters: parameters(recipe.calling, &arguments),
        wire: Box::new(wire::Integers),
        setup: recipe.setup(),
        invocation: Invocation::Arguments(Passing { arguments, links: Vec::new() }),
    };
    Interface::Function(function.into())
}
