//! Looks for a key that is named for prompts, and for a value that is a role or gives one.

use crate::embedded::Format;
use crate::embedded::evidence::names::{self, Name};
use crate::embedded::evidence::wording::role_places;

pub(super) fn has_evidence(file: &str, format: Format) -> bool {
    // JSON quotes every key and value, which sets them apart from the same words inside a string.
    let has_bare_words = matches!(format, Format::Yaml | Format::Toml);
    let mut read = 0;
    let is_in_telling_key = |at: usize| {
        // A long word is looked at once.
        at >= read && {
            read = file.len() - file[at..].trim_start_matches(is_part).len();
            (has_bare_words || file[read..].starts_with('"'))
                && is_telling(&file[file[..at].trim_end_matches(is_part).len()..read], &file[read..])
        }
    };
    let opens_value = |at: usize| {
        (has_bare_words || file[..at].ends_with('"')) && file[..at].trim_end_matches(is_filling).ends_with([':', '='])
    };
    // As in `"from": "human"`.
    let mut speakers = ["human", "system", "user"].into_iter().flat_map(|role| {
        let places = memchr::memmem::find_iter(file.as_bytes(), role);
        places.filter(move |at| !file[at + role.len()..].starts_with(|it| is_part(it) || it == ' '))
    });
    let is_role = |at: usize| {
        let key = file[..at]
            .trim_end_matches(is_filling)
            .strip_suffix([':', '='])
            .unwrap_or_default()
            .trim_end_matches([' ', '"', '\'']);
        let key = &key[key.trim_end_matches(is_part).len()..];
        names::is_role_key(key) || key == "messages"
    };
    names::telling_places(file).any(is_in_telling_key) || speakers.any(is_role) || role_places(file).any(opens_value)
}

fn is_telling(key: &str, after: &str) -> bool {
    // What ends a key in YAML, JSON and TOML, or a table's name.
    let value = after
        .trim_start_matches([' ', '"', '\''])
        .strip_prefix([':', '=', ']', '.'])
        .filter(|_| !after.starts_with(". "));
    let Some(value) = value.map(|value| value.trim_start_matches(is_filling)) else { return false };
    let (word, rest) = value.split_at(value.len() - value.trim_start_matches(is_part).len());
    let is_number = word.parse::<u64>().is_ok() && !rest.starts_with(['.', ')', ' ']);
    let is_scalar = is_number || matches!(word, "true" | "false" | "null");
    let name = Name::of(key);
    (!is_scalar && (name.is_prompt() || name.may_be_prompt())) || (key == "role" && names::speaker(word).is_some())
}

fn is_part(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '-')
}

/// What may stand between a key and the first word of its value.
fn is_filling(mark: char) -> bool {
    mark.is_whitespace() || "\"'|>-[".contains(mark)
}

/// Such as a Helm chart's, which is no YAML until it is filled in. Inside a string, the line would be indented.
pub(super) fn is_template(file: &str) -> bool {
    file.lines().any(|line| line.starts_with("{{") || line.starts_with("{%"))
}
