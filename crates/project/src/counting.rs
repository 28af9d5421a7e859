//! Loads and runs token counters, so that a broken tokenizer costs one line of error.

use std::cell::Cell;
use std::io::Read;
use std::panic;
use std::path::{Path, PathBuf};
use std::sync::Once;

use anyhow::{Context, Result, anyhow};
use prompthone_core::TokenCounter;
use prompthone_tokens::{Counter, Encoding};

use crate::encoding::{Decoded, without_mark};
use crate::files::read;

/// What `--encoding`, `--model` or `--tokenizer` names.
#[derive(Clone)]
pub enum CounterChoice {
    Encoding(Encoding),
    Model(String),
    Tokenizer(PathBuf),
}

impl CounterChoice {
    pub fn load(self) -> Result<Counter> {
        match self {
            Self::Encoding(encoding) => Ok(encoding.into()),
            Self::Model(name) => Counter::for_model(&name).map_err(unknown_model),
            Self::Tokenizer(path) => load_tokenizer(&path),
        }
    }
}

/// The error for a wrong `--model`.
pub(crate) fn unknown_model(error: prompthone_tokens::Error) -> anyhow::Error {
    anyhow!("{error}; choose an encoding with --encoding, or pass --tokenizer")
}

/// Lends a counter to the engine's rules. A text that cannot be counted has no tokens there, and the count of the
/// whole prompt reports the failure.
pub(crate) struct Lent<'a>(pub(crate) &'a Counter);

impl TokenCounter for Lent<'_> {
    fn label(&self) -> &str {
        self.0.label()
    }

    fn is_exact(&self) -> bool {
        self.0.is_exact()
    }

    fn count(&self, text: &str) -> usize {
        count(self.0, text).unwrap_or(0)
    }
}

/// Use this in place of [`Counter::count`], which can leave a panic's message on standard error. A byte
/// order mark belongs to the file, not to the prompt, so it is not counted.
pub fn count(counter: &Counter, text: &str) -> Result<usize> {
    Ok(without_panic_messages(|| counter.count(without_mark(text)))?)
}

fn load_tokenizer(path: &Path) -> Result<Counter> {
    let label = path.display().to_string();
    // Not `read::file`: large vocabularies pass the limit that is set for prompts.
    let mut json = Vec::new();
    let read = read::open(path).and_then(|mut file| file.read_to_end(&mut json).map_err(read::plain_cause));
    let Decoded { text, .. } = read.and_then(|_| Decoded::new(&json, None)).with_context(|| label.clone())?;
    Ok(without_panic_messages(|| Counter::from_tokenizer_json(&label, without_mark(&text).as_bytes()))?)
}

/// A counter turns its tokenizer's panic into an error, but only after the panic hook has printed it.
fn without_panic_messages<T>(work: impl FnOnce() -> T) -> T {
    thread_local!(static SILENCED: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !SILENCED.get() {
                usual(panic);
            }
        }));
    });
    SILENCED.set(true);
    let result = work();
    SILENCED.set(false);
    result
}
