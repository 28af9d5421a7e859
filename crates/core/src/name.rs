//! Parsing the names that users type.

use std::fmt;

/// A name that is not one of the valid ones, which its message lists.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UnknownName {
    what: &'static str,
    pub(crate) name: String,
    pub(crate) choices: Vec<&'static str>,
}

impl fmt::Display for UnknownName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "unknown {} `{}`; expected one of {}", self.what, self.name, self.choices.join(", "))
    }
}

impl std::error::Error for UnknownName {}

pub(crate) fn find_named<T>(
    what: &'static str,
    name: &str,
    choices: impl Iterator<Item = (&'static str, T)> + Clone,
) -> Result<T, UnknownName> {
    choices.clone().find(|(known, _)| *known == name).map(|(_, value)| value).ok_or_else(|| UnknownName {
        what,
        name: name.escape_debug().to_string(),
        choices: choices.map(|(known, _)| known).collect(),
    })
}
