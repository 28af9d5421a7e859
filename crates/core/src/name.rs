//! Parsing the names that users type.

use std::fmt;

/// A name that is not one of the valid ones, which its message lists.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UnknownName {
    message: String,
}

impl fmt::Display for UnknownName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for UnknownName {}

pub(crate) fn find_named<T>(
    what: &str,
    name: &str,
    choices: impl Iterator<Item = (&'static str, T)> + Clone,
) -> Result<T, UnknownName> {
    choices.clone().find(|(known, _)| *known == name).map(|(_, value)| value).ok_or_else(|| {
        let names: Vec<&str> = choices.map(|(known, _)| known).collect();
        UnknownName {
            message: format!("unknown {what} `{}`; expected one of {}", name.escape_debug(), names.join(", ")),
        }
    })
}
