//! Finds a model's name in `data/models.tsv`.

use crate::Encoding;
use crate::estimate::{CLAUDE_BEFORE_4_7, CLAUDE_FROM_4_7, Estimate, STAND_IN};

const TABLE: &str = include_str!("../data/models.tsv");

/// How a model's tokens are counted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    Exact(Encoding),
    Estimate(&'static Estimate),
}

pub(crate) fn method_for(id: &str) -> Option<Method> {
    let id = id.to_ascii_lowercase();
    let name = bare_name(&id)?;
    let (_, count, _) = rows().find(|(patterns, ..)| patterns.split(' ').any(|pattern| matches(pattern, name)))?;
    Some(match count {
        "stand-in" => Method::Estimate(&STAND_IN),
        "claude" if version(name).is_some_and(|version| version < (4, 7)) => Method::Estimate(&CLAUDE_BEFORE_4_7),
        "claude" => Method::Estimate(&CLAUDE_FROM_4_7),
        encoding => Method::Exact(encoding.parse().ok()?),
    })
}

/// The model's own name, without what a host puts around it.
fn bare_name(id: &str) -> Option<&str> {
    let after_path = id.rsplit('/').next()?;
    // A fine-tune keeps its base model's tokenizer.
    let base = after_path.strip_prefix("ft:").unwrap_or(after_path);
    // Ollama's tag, Bedrock's revision or Vertex's date.
    let mut name = base.split([':', '@']).next()?;
    // Bedrock's region and vendor. A model's own dot comes after a digit.
    while let Some((_, rest)) = name.split_once('.').filter(|(scope, _)| !scope.contains(|c: char| c.is_ascii_digit()))
    {
        name = rest;
    }
    Some(name)
}

/// The major and minor version, wherever they stand in the name. A date is too large to be either.
fn version(name: &str) -> Option<(u8, u8)> {
    let mut numbers = name.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    Some((numbers.next()?.parse().ok()?, numbers.next().and_then(|minor| minor.parse().ok()).unwrap_or(0)))
}

fn matches(pattern: &str, name: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == name, |prefix| name.starts_with(prefix))
}

fn lines() -> impl Iterator<Item = &'static str> {
    TABLE.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// The names, the count and the reason.
fn rows() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    lines().map(|line| line.split('\t')).filter_map(|mut row| Some((row.next()?, row.next()?, row.next()?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_parses_has_a_reason_and_is_not_shadowed() {
        assert_eq!(rows().count(), lines().count());
        for row @ (patterns, _, reason) in rows() {
            assert!(!reason.is_empty(), "no reason: {patterns}");
            for name in patterns.split(' ').map(|pattern| pattern.trim_end_matches('*')) {
                let first = rows().find(|(patterns, ..)| patterns.split(' ').any(|pattern| matches(pattern, name)));
                assert!(first == Some(row) && method_for(name).is_some(), "{name}");
            }
        }
    }
}
