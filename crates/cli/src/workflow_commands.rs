//! The lines that GitHub Actions runs as commands when they reach its log.

use std::borrow::Cow;

/// The older syntax, which counts wherever it stands in a line.
pub(crate) const BRACKETED: &str = "##[";
pub(crate) const BRACKETED_SHOWN: &str = "##⟦";

/// Whether the line has the shape `::name …::`. The runner drops the white space before it.
pub(crate) fn starts_line(line: &str) -> bool {
    let after_colons = line.trim_start().strip_prefix("::");
    after_colons.is_some_and(|rest| rest.starts_with(|c: char| c != ':') && rest.contains("::"))
}

pub(crate) fn any_in(text: &str) -> bool {
    text.contains(BRACKETED) || (text.contains("::") && lines(text).any(starts_line))
}

/// `text` with a like symbol in place of the mark that opens each command.
pub(crate) fn defused(text: &str) -> Cow<'_, str> {
    if !any_in(text) {
        return text.into();
    }
    let defuse = |line: &str| if starts_line(line) { line.replacen("::", "∷", 1) } else { line.to_owned() };
    lines(text).map(defuse).collect::<String>().replace(BRACKETED, BRACKETED_SHOWN).into()
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(['\n', '\r'])
}
