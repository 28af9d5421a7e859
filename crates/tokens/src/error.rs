//! What can go wrong in choosing or running a tokenizer.

use std::fmt;

use crate::Encoding;

/// A failure to choose, load or run a tokenizer. Each message is one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// No encoding has this name.
    UnknownEncoding(String),
    /// The model table has no row for this name.
    UnknownModel(String),
    /// A `tokenizer.json` could not be loaded, or failed on a text. Holds the message.
    Tokenizer(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownEncoding(name) => {
                let known: Vec<_> = Encoding::ALL.iter().map(|encoding| encoding.name()).collect();
                write!(f, "unknown encoding {name:?} (expected {})", known.join(" or "))
            }
            Self::UnknownModel(name) => write!(f, "unknown model {name:?}"),
            Self::Tokenizer(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for Error {}
