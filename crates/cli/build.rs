//! Links a Linux release at a fixed address. Patching the pointers of a movable binary takes a third of the hook's time.

use std::path::PathBuf;
use std::{env, fs, io};

/// A plain `-no-pie` would break a static build, which this script cannot see coming. Clang passes over the file.
const GCC_SPECS: &str = "*self_spec:\n+ %{!static-pie:%{pie:%<pie -no-pie}}\n\n";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let setting = |name: &str| env::var(name).unwrap_or_default();
    // Whoever chooses a linker or a relocation model, as a distribution may, gets just that.
    let is_chosen = !setting("RUSTC_LINKER").is_empty()
        || ["linker", "relocation-model"].iter().any(|flag| setting("CARGO_ENCODED_RUSTFLAGS").contains(flag));
    let is_native_linux = setting("TARGET") == setting("HOST") && setting("TARGET").ends_with("-linux-gnu");
    if setting("PROFILE") == "release" && is_native_linux && !is_chosen {
        let specs = PathBuf::from(setting("OUT_DIR")).join("fixed-address.specs");
        fs::write(&specs, GCC_SPECS)?;
        println!("cargo::rustc-link-arg-bins=-specs={}", specs.display());
    }
    Ok(())
}
