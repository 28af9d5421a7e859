//! Packs the word lists in `data/` into hash tables, so that the engine has nothing to load.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

#[path = "build/coach.rs"]
mod coach;
#[path = "src/text/key.rs"]
mod key;
#[path = "build/lexicon.rs"]
mod lexicon;
#[path = "build/lists.rs"]
mod lists;
#[path = "build/packed.rs"]
mod packed;
#[path = "build/signs.rs"]
mod signs;

/// The folders of `data/`, in the order of `Language::ALL`.
const LANGUAGES: [&str; 2] = ["en", "tr"];

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=data");
    lexicon::compile()?;
    lexicon::compile_breaks()?;
    lexicon::compile_thesaurus()?;
    signs::compile("paths", "PathSign")?;
    signs::compile("secrets", "SecretSign")?;
    signs::compile("variables", "VariableSign")?;
    coach::compile_weights()?;
    coach::compile()
}

fn write(name: &str, content: impl AsRef<[u8]>) -> Result<()> {
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join(name), content)?)
}
