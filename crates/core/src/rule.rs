//! The rules, by name.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::name::{UnknownName, find_named};
use crate::{Rule, Severity};

impl Rule {
    /// Whether it is one of the seven passes of `refine`. The others only report.
    #[doc(hidden)]
    pub fn is_pass(self) -> bool {
        self <= Self::ScatteredNegatives
    }

    /// The name in findings, flags and configuration.
    pub fn name(self) -> &'static str {
        self.definition().name
    }

    /// Another name that is accepted for the rule.
    pub fn alias(self) -> Option<&'static str> {
        self.definition().alias
    }

    /// The severity of its findings.
    pub fn severity(self) -> Severity {
        self.definition().severity
    }

    /// What it finds, in one line.
    pub fn summary(self) -> &'static str {
        self.definition().summary
    }

    /// Why that matters, what the fix does, and what is left alone.
    pub fn explanation(self) -> &'static str {
        self.definition().explanation
    }

    /// A prompt before and after the fix.
    pub fn example(self) -> (&'static str, &'static str) {
        self.definition().example
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let by_alias = Self::ALL.iter().find(|rule| rule.alias() == Some(name));
        by_alias
            .copied()
            .map_or_else(|| find_named("rule", name, Self::ALL.iter().map(|&rule| (rule.name(), rule))), Ok)
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Rule {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Rule".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        // No list of names: a request may use an alias, and a client must expect new rules.
        schemars::json_schema!({ "type": "string" })
    }
}

/// A choice of rules. The default holds them all.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RuleSet(u64);

impl RuleSet {
    /// Whether the set holds `rule`.
    pub fn contains(self, rule: Rule) -> bool {
        self.0 & Self::bit(rule) != 0
    }

    /// The set less `rule`.
    #[must_use]
    pub fn without(self, rule: Rule) -> Self {
        Self(self.0 & !Self::bit(rule))
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Rule> {
        Rule::ALL.iter().copied().filter(move |&rule| self.contains(rule))
    }

    pub(crate) fn passes(self) -> impl Iterator<Item = Rule> {
        self.iter().filter(|rule| rule.is_pass())
    }

    fn bit(rule: Rule) -> u64 {
        1 << rule as u32
    }
}

impl Default for RuleSet {
    fn default() -> Self {
        Rule::ALL.iter().copied().collect()
    }
}

impl FromIterator<Rule> for RuleSet {
    fn from_iter<I: IntoIterator<Item = Rule>>(rules: I) -> Self {
        Self(rules.into_iter().fold(0, |bits, rule| bits | Self::bit(rule)))
    }
}
