//! Whether a text tells its reader what to do.

use super::{Document, Sentence};

/// Whether any sentence is a command, or says what must or should be.
pub fn gives_orders(text: &str) -> bool {
    Document::parse_as_prose(text, None).sentences().any(Sentence::instructs)
}
