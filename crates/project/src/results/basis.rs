//! Says how a token figure was reached, so that an estimate never passes for a count.

use prompthone_tokens::Counter;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, PartialEq, Serialize, JsonSchema)]
pub struct Basis {
    pub encoding: String,
    exact: bool,
}

impl Basis {
    /// Goes before each figure.
    pub fn qualifier(&self) -> &'static str {
        qualifier(self.exact)
    }
}

pub fn qualifier(exact: bool) -> &'static str {
    if exact { "" } else { "about " }
}

impl From<&Counter> for Basis {
    fn from(counter: &Counter) -> Self {
        Self { encoding: counter.label().to_owned(), exact: counter.is_exact() }
    }
}
