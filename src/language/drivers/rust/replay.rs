//! Building a Rust program for replay; `drivers/replay/main.rs` says how that works.

use std::ffi::OsString;

use super::outline::Token;
use super::{library, outline};
use crate::error::Result;
use crate::language::build::compile::Compilation;
use crate::language::build::program::{Interface, Program};
use crate::language::build::recipe::Recipe;
use crate::language::call::feeding::Feeding;
use crate::language::drivers::driver::{NoReplay, Optimisation};
use crate::sandbox::CAN_REPLAY;
use crate::stop::Stop;

const DRIVER: [(&str, &str); 6] = [
    ("main.rs", include_str!("drivers/replay/main.rs")),
    ("heap.rs", include_str!("drivers/replay/heap.rs")),
    ("hooks.rs", include_str!("drivers/replay/hooks.rs")),
    ("image.rs", include_str!("drivers/replay/image.rs")),
    ("libc.rs", include_str!("drivers/replay/libc.rs")),
    ("wire.rs", include_str!("drivers/replay/wire.rs")),
];

/// Words by which a program can change state that replay does not put back, such as libc's, with
/// no system call to show it.
const BEYOND_REPLAY: [&str; 11] = [
    "extern",
    "asm",
    "global_asm",
    "naked_asm",
    "no_mangle",
    "export_name",
    "link_section",
    "no_main",
    "set_var",
    "remove_var",
    "current_exe",
];

/// Words by which a program can learn an address, a descriptor, its callers, or what earlier cases
/// left in memory. Those differ from a fresh process's.
#[rustfmt::skip]
const TELLTALES: [&str; 18] = [
    "ptr", "as_ptr", "as_mut_ptr", "as_ptr_range", "as_mut_ptr_range", "into_raw", "Pointer",
    "alloc", "MaybeUninit", "uninitialized",  "spare_capacity_mut",
    "fd", "as_fd", "as_raw_fd", "into_raw_fd", "metadata", "symlink_metadata", "backtrace",
];

/// The first thing in a source that rules replay out.
fn objection(source: &[u8]) -> Option<&'static str> {
    let text = String::from_utf8_lossy(source);
    let address = |pair: &[Token]| match [pair[0].text, pair[1].text] {
        ["*", "const"] => Some("*const"),
        ["*", "mut"] => Some("*mut"),
        // Formatting a pointer, as by `{:p}` or `{:#9p}`.
        [_, literal] if literal.contains('"') && literal.contains("p}") => literal
            .split("p}")
            .any(|start| start.rsplit('{').next().is_some_and(|it| it.contains(':')))
            .then_some("{:p}"),
        _ => None,
    };
    outline::first_of(source, &[&BEYOND_REPLAY[..], &TELLTALES].concat())
        // In safe code, `set_len` is a file's and not a vector's.
        .or_else(|| {
            outline::first_of(source, &["unsafe"]).and(outline::first_of(source, &["set_len"]))
        })
        .or_else(|| outline::tokens(&text).windows(2).find_map(address))
}

pub fn build(
    recipe: &Recipe,
    optimisation: Optimisation,
    stop: Stop,
) -> Result<Result<Program, NoReplay>> {
    if !CAN_REPLAY {
        return Ok(Err(NoReplay::System));
    } else if let Some(word) = objection(recipe.source) {
        return Ok(Err(NoReplay::Word(word.to_owned())));
    }
    let flags = ["--crate-name=replay", "-O", "-Cpanic=abort", "-Ccodegen-units=1"];
    let Ok(driver) = library::build(recipe, &DRIVER, &flags, stop) else {
        stop.check()?;
        return Ok(Err(NoReplay::Driver));
    };

    let mut extras: Vec<String> =
        wrapped().map(|name| format!("-Clink-arg=-Wl,--wrap={name}")).collect();
    if optimisation != Optimisation::Own {
        extras.extend(super::optimising::flags(recipe));
    }
    let key = recipe.key(&(DRIVER, &extras));
    // The driver is given to the linker as a plain archive, so that the entry cannot name it as a
    // crate.
    let mut object = OsString::from("-Clink-arg=");
    object.push(driver.folder.join("libreplay.rlib"));
    let mut compilation = Compilation::plain(recipe);
    compilation.command.extend(extras.into_iter().map(OsString::from).chain([object]));
    compilation.readable.push(driver.folder.clone());
    let Ok(build) = compilation.build(recipe, key, stop)? else {
        return Ok(Err(NoReplay::Build));
    };
    let mut command = recipe.command(&recipe.language.run, "");
    // The heap gets half the memory limit, because its blocks are rounded up to as much as twice
    // their size.
    command.push((recipe.limits.memory / 2).to_string().into());
    recipe
        .program(build, &command, Interface::Program(Feeding::new(recipe.calling, recipe.settings)))
        .map(Ok)
}

/// The functions that the driver stands in for.
fn wrapped() -> impl Iterator<Item = &'static str> {
    let definitions = DRIVER.iter().flat_map(|(_, text)| text.split("fn __wrap_").skip(1));
    definitions.filter_map(|definition| Some(definition.split_once('(')?.0))
}
