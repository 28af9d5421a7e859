//! The built-in encodings.

use std::{fmt, str::FromStr};

use crate::vocabulary::{CL100K_BASE, O200K_BASE};
use crate::{Error, count, split};

/// One of OpenAI's byte-pair encodings, embedded in the library.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// `o200k_base`: GPT-4o, GPT-4.1, GPT-5, the o-series and gpt-oss.
    #[default]
    O200kBase,
    /// `cl100k_base`: GPT-4 and GPT-3.5 Turbo.
    Cl100kBase,
}

impl Encoding {
    /// Every encoding, the default first.
    pub const ALL: &'static [Self] = &[Self::O200kBase, Self::Cl100kBase];

    /// The name that tiktoken uses.
    pub const fn name(self) -> &'static str {
        match self {
            Self::O200kBase => "o200k_base",
            Self::Cl100kBase => "cl100k_base",
        }
    }

    /// The number of tokens in `text`, as tiktoken's `encode_ordinary` gives it: `<|endoftext|>` is plain text.
    pub fn count(self, text: &str) -> usize {
        match self {
            Self::O200kBase => count::count(text, &O200K_BASE, split::o200k_piece_end),
            Self::Cl100kBase => count::count(text, &CL100K_BASE, split::cl100k_piece_end),
        }
    }
}

impl FromStr for Encoding {
    type Err = Error;

    /// Also accepts `o200k_harmony`, which differs from `o200k_base` in its special tokens alone.
    fn from_str(name: &str) -> Result<Self, Error> {
        if name == "o200k_harmony" {
            return Ok(Self::O200kBase);
        }
        let known = Self::ALL.iter().find(|encoding| encoding.name() == name);
        known.copied().ok_or_else(|| Error::UnknownEncoding(name.to_owned()))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
