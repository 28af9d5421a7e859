//! Says how a token figure was reached, so that an estimate never passes for a count.

use std::fmt;

use prompthone_tokens::Counter;
use schemars::JsonSchema;
use serde::Serialize;

use super::style::FAINT;
use super::text::visible;

#[derive(Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Basis {
    encoding: String,
    exact: bool,
}

impl Basis {
    /// Goes before each figure.
    pub(crate) fn qualifier(&self) -> &'static str {
        qualifier(self.exact)
    }
}

pub(crate) fn qualifier(exact: bool) -> &'static str {
    if exact { "" } else { "about " }
}

impl From<&Counter> for Basis {
    fn from(counter: &Counter) -> Self {
        Self { encoding: counter.label().to_owned(), exact: counter.is_exact() }
    }
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{FAINT}({}){FAINT:#}", visible(&self.encoding))
    }
}
