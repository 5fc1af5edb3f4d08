//! The built-in challenges, drivers and scripts are embedded from folders, which Cargo cannot see.

fn main() {
    // Said here, because `compile_error!` would be buried under an error for each use of Unix.
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        println!(
            "cargo::error=golfcheck does not run on Windows itself; install it inside WSL 2: \
             https://learn.microsoft.com/windows/wsl/install"
        );
    }
    println!("cargo::rerun-if-changed=cases");
    println!("cargo::rerun-if-changed=src/language/drivers/scripts");
    println!("cargo::rerun-if-changed=src/server/web/scripts");
    println!("cargo::rustc-check-cfg=cfg(golfcheck_portable)");
}
