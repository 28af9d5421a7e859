use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Grammar, Table, en, tr};
use crate::name::{UnknownName, find_named};
use crate::text::key_of;

/// A language that has rules. Text in any other passes through unchanged.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Language {
    /// `en`
    #[serde(rename = "en")]
    English,
    /// `tr`
    #[serde(rename = "tr")]
    Turkish,
}

impl Language {
    pub(crate) const ALL: [Self; 2] = [Self::English, Self::Turkish];
    /// Text that gives no evidence is read in this language.
    pub(crate) const DEFAULT: Self = Self::English;

    pub(crate) fn grammar(self) -> &'static dyn Grammar {
        match self {
            Self::English => &en::English,
            Self::Turkish => &tr::Turkish,
        }
    }

    /// In English, as `languages.tsv` spells it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::English => "English",
            Self::Turkish => "Turkish",
        }
    }

    /// The English name of any listed language, from its code or its name in a language that has rules.
    pub(crate) fn english_name_of(name: &str) -> Option<&'static str> {
        let key = key_of(name);
        let listed = || Self::entries(&key).find_map(|entry| entry.value(Table::Languages));
        key.parse().ok().map(Self::name).or_else(listed)
    }
}

impl FromStr for Language {
    type Err = UnknownName;

    fn from_str(code: &str) -> Result<Self, UnknownName> {
        find_named("language", code, [("en", Self::English), ("tr", Self::Turkish)].into_iter())
    }
}
