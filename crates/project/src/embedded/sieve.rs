//! Tells, far faster than a parser, whether a file may hold a prompt.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use super::evidence::marks::PREFIX;

pub(crate) fn may_hold_prompts(file: &str, is_placed: bool) -> bool {
    static SIGNS: LazyLock<Option<AhoCorasick>> = LazyLock::new(|| {
        AhoCorasick::builder()
            .ascii_case_insensitive(true)
            .build(["prompt", "instruction", "system", "role", "you are", PREFIX])
            .ok()
    });
    is_placed || SIGNS.as_ref().is_none_or(|signs| signs.is_match(file))
}
