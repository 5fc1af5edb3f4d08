//! Setting a function up so that its process can make first call after first call.

use std::fs;
use std::sync::Arc;

use crate::error::{Context, Result};
use crate::key::Key;
use crate::language::build::program::{Program, Restoring};
use crate::language::build::recipe::Recipe;
use crate::language::table::script::Restored;
use crate::sandbox::{CAN_REPLAY, c_string};

/// `c/restore.c` as `build.rs` compiled it. It is empty if that could not be done.
const LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/restore.so"));
const LIBRARY_NAME: &str = "restore.so";

/// A warm process is quicker than a new one, so a call that takes more than this part of the limit
/// on time is left to a new one.
const SHARE_OF_TIME: u32 = 4;

/// The function as it is started to restore in this way.
pub fn by(restored: Restored, function: &Program) -> Restoring {
    let mut program = Program { timing: Arc::default(), ..function.clone() };
    program.launch.limits.cpu /= SHARE_OF_TIME;
    Restoring { restored, program }
}

/// The function with the library preloaded, where this system has that.
pub fn by_memory(recipe: &Recipe, function: &Program) -> Result<Option<Restoring>> {
    if !CAN_REPLAY || LIBRARY.is_empty() {
        return Ok(None);
    }
    let (cache, key) = (&recipe.host.cache, Key::of_bytes(LIBRARY));
    let library = recipe.host.driver(key, || {
        let scratch = cache.scratch()?;
        let path = scratch.path().join(LIBRARY_NAME);
        fs::write(&path, LIBRARY).cannot("write it", &path)?;
        cache.keep(key, scratch)
    })?;
    let mut restoring = by(Restored::Memory, function);
    let (launch, folder) = (&mut restoring.program.launch, &library.folder);
    *launch = launch.reading(folder).cannot("confine it", launch.path())?;
    // The path is relative to the function's own build, since the variable cannot express every
    // absolute one.
    let name = folder.file_name().unwrap_or_default().display();
    let preload = format!("LD_PRELOAD=../{name}/{LIBRARY_NAME}");
    launch.environment.extend([&preload, "LD_BIND_NOW=1", "MALLOC_MMAP_MAX_=0"].map(c_string));
    Ok(Some(restoring))
}
