//! The built-in challenges, drivers and scripts are embedded from folders, which Cargo cannot see.
//! So is one library in C, which is compiled here so that no user needs a compiler for it.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

const C_DRIVERS: &str = "src/language/drivers/c";

fn main() {
    // Said here, because `compile_error!` would be buried under an error for each use of Unix.
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        println!(
            "cargo::error=golfcheck does not run on Windows itself; install it inside WSL 2: \
             https://learn.microsoft.com/windows/wsl/install"
        );
    }
    println!("cargo::rerun-if-changed=cases");
    println!("cargo::rerun-if-changed=src/language/drivers/scripts");
    println!("cargo::rerun-if-changed=src/server/web/scripts");
    println!("cargo::rerun-if-changed=src/language/drivers/libraries");
    println!("cargo::rustc-check-cfg=cfg(golfcheck_portable)");
    println!("cargo::rerun-if-changed={C_DRIVERS}");
    if let Some(folder) = env::var_os("OUT_DIR") {
        compile_restoring_library(&Path::new(&folder).join("restore.so"));
    }
}

/// Leaves an empty file where the library cannot be made. Every first call then gets a process.
fn compile_restoring_library(library: &Path) {
    let is_glibc = env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu"));
    // Cargo names a linker where the target is not this machine, and that is a C compiler too.
    let mut compiler = Command::new(env::var_os("RUSTC_LINKER").unwrap_or("cc".into()));
    compiler.args(["-std=gnu17", "-O2", "-shared", "-fPIC", "-U_FORTIFY_SOURCE", "-s"]);
    compiler.args(["-Wl,-Bsymbolic,-z,now", &format!("{C_DRIVERS}/restore.c"), "-lm", "-o"]);
    if !(is_glibc && compiler.arg(library).status().is_ok_and(|status| status.success())) {
        fs::write(library, "").expect("Cargo's own folder can be written");
    }
}
