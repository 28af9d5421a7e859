//! Looks for a key that is named for prompts, and for a value that is a role or gives one.

use crate::embedded::evidence::names::{self, Name};
use crate::embedded::evidence::wording::gives_role;

pub(super) fn has_evidence(file: &str) -> bool {
    let is_part = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '-');
    // What ends a key in YAML, JSON and TOML, or a table's name.
    memchr::memchr3_iter(b':', b'=', b']', file.as_bytes()).any(|at| {
        let before = file[..at].trim_end_matches([' ', '"', '\'']);
        let key = &before[before.trim_end_matches(is_part).len()..];
        let value = file[at + 1..].trim_start_matches(|mark: char| mark.is_whitespace() || "\"'|>-[".contains(mark));
        let word = || &value[..value.find(|letter| !is_part(letter)).unwrap_or(value.len())];
        let is_number = || word().parse::<u64>().is_ok() && !value[word().len()..].starts_with(['.', ')', ' ']);
        let is_scalar = || is_number() || matches!(word(), "true" | "false" | "null");
        let is_role = || (names::is_role_key(key) || key == "messages") && names::speaker(word()).is_some();
        (!is_scalar()
            && names::telling_places(key).next().is_some()
            && (Name::of(key).is_prompt() || Name::of(key).may_be_prompt()))
            || is_role()
            || gives_role(value)
    })
}

/// Such as a Helm chart's, which is no YAML until it is filled in. Inside a string, the line would be indented.
pub(super) fn is_template(file: &str) -> bool {
    file.lines().any(|line| line.starts_with("{{") || line.starts_with("{%"))
}
