//! Building a Rust function entry with its uncounted driver.
//!
//! The helper items and the closure each go into a file of their own, at their original lines and
//! columns, and are pulled in by `include!`. So each must be balanced, and every message points
//! into the golfer's source. The driver's few names are made from a digest of the source, which the
//! source cannot contain.

use std::ffi::OsString;

use super::literals::Literals;
use super::parts::Parts;
use super::{library, root};
use crate::error::Result;
use crate::key::Key;
use crate::language::build::compile::{Built, Compilation, and_then};
use crate::language::build::diagnostic::{self, Diagnostic};
use crate::language::build::program::{Interface, Program};
use crate::language::build::recipe::Recipe;
use crate::language::call::function::{Function, Invocation};
use crate::language::call::parameters::Parameters;
use crate::language::call::rust_type::RustType;
use crate::language::call::settings::Yields;
use crate::language::call::signature::Signature;
use crate::sandbox::{Ending, Process, Role};
use crate::stop::Stop;
use crate::text::Position;

const DRIVER: [(&str, &str); 5] = [
    ("main.rs", include_str!("drivers/function/main.rs")),
    ("arguments.rs", include_str!("drivers/function/arguments.rs")),
    ("answer.rs", include_str!("drivers/function/answer.rs")),
    ("reply.rs", include_str!("drivers/function/reply.rs")),
    ("terms.rs", include_str!("drivers/function/terms.rs")),
];
const ROOT: &str = "driver.rs";
const ITEMS: &str = "items.rs";

/// Without one of these words a function has nowhere to keep anything from one call to the next:
/// they are the ways to a static, and the parts of `std` that reach the process or the system.
#[rustfmt::skip]
pub(super) const STATEFUL: [&str; 15] = [
    "static", "thread_local", "unsafe", "extern",
    "backtrace", "env", "fs", "io", "net", "os", "process", "thread", "time", "set_hook", "take_hook",
];

pub fn build(recipe: &Recipe, parts: &Parts, signature: &Signature, stop: Stop) -> Built<Program> {
    build_with(recipe, parts, signature, &[], stop)
}

/// As [`build`], with further `flags` for the compiler.
pub fn build_with(
    recipe: &Recipe,
    parts: &Parts,
    signature: &Signature,
    flags: &[String],
    stop: Stop,
) -> Built<Program> {
    let build = prepare(recipe, parts, signature, stop, |mut compilation| {
        compilation.command.extend(flags.iter().map(OsString::from));
        compilation.build(recipe, recipe.key(&(DRIVER, &compilation.files, flags)), stop)
    });
    let wanted = match recipe.settings.yields {
        Yields::All => vec![RustType::Primitive("usize").value_type()],
        _ => signature.value_types(),
    };
    let function = Function {
        is_pure: false,
        wire: Box::new(Literals::new(recipe.calling, &wanted)),
        parameters: Parameters::new(recipe.calling, wanted),
        setup: recipe.setup(),
        invocation: Invocation::Signature(signature.clone()),
    };
    let command = recipe.command(&recipe.language.run, "");
    and_then(build, |build| {
        let mut program = recipe.program(build, &command, Interface::Function(function.into()))?;
        program.may_depend_on_hash_seed |= signature.to_string().contains("Hash");
        Ok(program)
    })
}

/// Hands `compile` the call of rustc that builds the entry with the driver.
pub fn prepare<T>(
    recipe: &Recipe,
    parts: &Parts,
    signature: &Signature,
    stop: Stop,
    compile: impl FnOnce(Compilation) -> Built<T>,
) -> Built<T> {
    let name = crate_name(parts);
    let callee_file = format!("{name}.rs");
    let serving = root::serving(recipe, signature, &name, &callee_file, parts.is_item);
    let root = format!("{}{name}::entry!({name}, {serving});", opening(parts));
    let (items, callee) = (parts.in_place(&parts.items), parts.in_place(&parts.callee));
    let mut compilation = with_driver(recipe, parts, stop)?;
    let neutral = recipe.language.source_name();
    // Two spellings, because rustc takes files of one name for one file.
    compilation.command.push(format!("--remap-path-prefix={callee_file}={neutral}").into());
    compilation.command.push(format!("--remap-path-prefix={ITEMS}=./{neutral}").into());
    compilation.files =
        vec![(ROOT, root.as_bytes()), (ITEMS, items.as_bytes()), (&callee_file, callee.as_bytes())];
    Ok(compile(compilation)?.map_err(|mut rejection| {
        let diagnostics = &mut rejection.diagnostics;
        diagnostics.iter_mut().for_each(|one| restate(one, parts, signature));
        if diagnostics.iter().any(|one| one.position.is_some()) {
            diagnostics.retain(|one| one.position.is_some());
        }
        diagnostics.dedup();
        rejection
    }))
}

/// How many errors the function has under each signature, by one check of a copy for each.
///
/// Some errors are found only in a full build, so a count of zero does not promise that it
/// compiles.
pub fn count_errors(
    recipe: &Recipe,
    parts: &Parts,
    signatures: &[Signature],
    stop: Stop,
) -> Result<Vec<usize>> {
    let (name, mut root) = (crate_name(parts), opening(parts));
    let first_line = root.lines().count() + 1;
    let copies = Vec::from_iter((0..signatures.len()).map(|index| format!("{index}.rs")));
    for (index, (signature, copy)) in signatures.iter().zip(&copies).enumerate() {
        let serving = root::serving(recipe, signature, &name, copy, parts.is_item);
        root += &format!("fn {name}_copy_{index}() -> ::std::ffi::c_int {serving}\n");
    }
    let key = recipe.key(&("errors", DRIVER, &root, parts.callee()));
    if let Some(counts) = recipe.host.cache.recall(key) {
        return Ok(counts);
    }
    let mut files = vec![(ROOT, root.as_bytes()), (ITEMS, &recipe.source[parts.items.clone()])];
    files.extend(copies.iter().map(|copy| (copy.as_str(), parts.callee().as_bytes())));
    let Compilation { mut command, readable, .. } = with_driver(recipe, parts, stop)?;
    command.push("--emit=metadata".into());
    let (scratch, readable) = (recipe.lay_out(&files)?, [recipe.readable(), readable].concat());
    let launch = recipe.launch(Role::Compiler, &command, scratch.path(), readable)?;
    let run = Process::run(&launch, &[], &[], stop)?;

    let reported = String::from_utf8_lossy(&run.stderr);
    let count = |(index, copy): (usize, &String)| {
        let places =
            [format!("{copy}:"), format!("{ROOT}:{}:", first_line + index), format!("{ITEMS}:")];
        let errors = reported.lines().filter(|line| line.contains(": error"));
        errors.filter(|line| places.iter().any(|place| line.starts_with(place))).count()
    };
    let counts = Vec::from_iter(copies.iter().enumerate().map(count));
    if matches!(run.ending, Ending::Exited(_)) {
        recipe.host.cache.remember(key, &counts);
    }
    Ok(counts)
}

fn crate_name(parts: &Parts) -> String {
    format!("driver_{}", Key::of_bytes(parts.text))
}

/// The lines that a crate root starts with.
fn opening(parts: &Parts) -> String {
    let (attributes, name) = (parts.in_place(&parts.attributes), crate_name(parts));
    format!("{attributes}\n#![no_main]\n::std::include!({ITEMS:?});\nextern crate {name};\n")
}

/// The call of rustc that links the driver, as yet without files.
fn with_driver<'a>(recipe: &Recipe, parts: &Parts, stop: Stop) -> Result<Compilation<'a>> {
    let flags = ["--crate-name=driver", "-Copt-level=1", "-Cembed-bitcode=no"];
    let driver = library::build(recipe, &DRIVER, &flags, stop)?;
    let mut command = recipe.command(&recipe.language.compile, ROOT);
    let mut library = OsString::from(format!("--extern={}=", crate_name(parts)));
    library.push(driver.folder.join("libdriver.rlib"));
    command.push(library);
    Ok(Compilation { command, files: Vec::new(), readable: vec![driver.folder.clone()] })
}

/// Rewords an error in the driver's call as an error in the function, which is its real cause.
fn restate(diagnostic: &mut Diagnostic, parts: &Parts, signature: &Signature) {
    let callee = Position::of(parts.text, parts.callee.start);
    let Diagnostic { position, message } = diagnostic;
    if let Some((place, reported)) = diagnostic::placed(message, ROOT) {
        let in_attributes = place.line <= Position::of(parts.text, parts.attributes.end).line;
        let end = reported.find(": the trait `").unwrap_or(reported.len());
        *position = Some(if in_attributes { place } else { callee });
        *message = reported[..end].to_owned();
    }
    if message.starts_with("error: include macro expected single expression") {
        *message = "error: the function has ended, and this cannot follow it".to_owned();
    }
    let mismatch = message.strip_prefix("error[E0308]: mismatched types: ");
    if let Some(detail) = mismatch.filter(|_| *position == Some(callee)) {
        let is_vague = detail.starts_with("expected fn pointer, found");
        let detail = if is_vague { String::new() } else { format!(": {detail}") };
        *message = format!("error[E0308]: this does not fit the signature `{signature}`{detail}");
    }
}
