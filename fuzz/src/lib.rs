//! What the fuzz targets share.

use prompthone_core::{Language, TokenCounter};

/// Hands a `fn(&[u8])` to libFuzzer. An ordinary build runs it on the files that its arguments name.
#[macro_export]
macro_rules! target {
    ($test:ident) => {
        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(|input: &[u8]| $test(input));

        #[cfg(not(fuzzing))]
        fn main() -> std::io::Result<()> {
            std::env::args_os().skip(1).try_for_each(|path| std::fs::read(path).map(|input| $test(&input)))
        }
    };
}

/// The first byte chooses settings, and the rest is text. With `@` for that byte, every setting has its default.
pub struct Input {
    switches: u8,
    pub text: String,
}

impl Input {
    pub fn new(bytes: &[u8]) -> Self {
        let (&switches, rest) = bytes.split_first().unwrap_or((&0, &[]));
        // A mutation often cuts a character in two, which is no reason to waste the run.
        Self { switches, text: rest.utf8_chunks().map(|chunk| chunk.valid()).collect() }
    }

    pub fn language(&self) -> Option<Language> {
        [None, None, Some(Language::English), Some(Language::Turkish)][usize::from(self.switches & 3)]
    }

    /// One of four switches, from 0 to 3.
    pub fn is_on(&self, switch: u8) -> bool {
        self.switches & (4 << switch) != 0
    }

    /// The text before and after `===` on a line of its own.
    pub fn halves(&self) -> (&str, &str) {
        self.text.split_once("\n===\n").unwrap_or((&self.text, ""))
    }
}

/// Stands in for a vocabulary.
pub struct Bytes;

impl TokenCounter for Bytes {
    fn label(&self) -> &str {
        "bytes"
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn count(&self, text: &str) -> usize {
        text.len()
    }
}

#[track_caller]
pub fn spanned(text: &str, start: usize, end: usize) -> &str {
    text.get(start..end).unwrap_or_else(|| panic!("{start}..{end} is no span of {text:?}"))
}
