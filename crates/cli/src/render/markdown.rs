//! Keeps users' text from acting as Markdown.

use prompthone_project::text::visible;

/// For a cell of a table.
pub(crate) fn escaped(text: &str) -> String {
    let escape = |c: char| if "&<>|*_`[]\\~$@#".contains(c) { format!("&#{};", u32::from(c)) } else { c.to_string() };
    visible(text).chars().map(escape).collect()
}
