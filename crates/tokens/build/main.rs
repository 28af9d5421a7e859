//! Writes the tables that the library embeds, so that counting has nothing to set up at run time.

mod class_table;
#[path = "../src/layout.rs"]
mod layout;
mod merge_table;
mod token_table;

use std::{env, error::Error, fs, path::PathBuf};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[expect(clippy::print_stdout, reason = "Cargo reads its directives from standard output")]
fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rerun-if-changed=src/layout.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);

    let classes = class_table::build()?;
    fs::write(out.join("classes.index"), classes.index)?;
    fs::write(out.join("classes.blocks"), classes.blocks)?;

    for (name, source, size) in
        [("o200k_base", tiktoken_rs::o200k_base()?, 199_998), ("cl100k_base", tiktoken_rs::cl100k_base()?, 100_256)]
    {
        // Ordinary tokens have consecutive ranks, and a gap parts them from the special ones.
        let tokens: Vec<_> = (0..).map_while(|rank| source.decode_bytes(&[rank]).ok()).collect();
        if tokens.len() != size {
            return Err(format!("{name} has {} ordinary tokens, expected {size}", tokens.len()).into());
        }
        let set = token_table::build(&tokens)?;
        fs::write(out.join(format!("{name}.tags")), set.tags.as_flattened())?;
        fs::write(out.join(format!("{name}.slots")), set.slots.as_flattened())?;
        fs::write(out.join(format!("{name}.long")), set.long_tokens)?;
        let table = merge_table::build(&tokens)?;
        fs::write(out.join(format!("{name}.pairs")), table.pairs.as_flattened())?;
        fs::write(out.join(format!("{name}.seeds")), table.seeds.as_flattened())?;
        fs::write(out.join(format!("{name}.merges")), table.merges.as_flattened())?;
    }
    Ok(())
}
