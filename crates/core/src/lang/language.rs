use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::name::{UnknownName, find_named};

/// A language that has rules. Text in any other passes through unchanged.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Language {
    /// `en`
    #[serde(rename = "en")]
    English,
    /// `tr`
    #[serde(rename = "tr")]
    Turkish,
}

impl FromStr for Language {
    type Err = UnknownName;

    fn from_str(code: &str) -> Result<Self, UnknownName> {
        find_named("language", code, [("en", Self::English), ("tr", Self::Turkish)].into_iter())
    }
}
