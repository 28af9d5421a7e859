//! Lists that are cut to fit a screen.

use super::style::{FAINT, STRONG};

/// The line that ends a list of `total` items of which `most` are shown; empty if that is all of them.
pub(crate) fn remainder(total: usize, most: usize, shows_all: &str) -> String {
    match total.saturating_sub(most) {
        0 => String::new(),
        left_out => format!("  {FAINT}and {left_out} more; `{shows_all}` shows all{FAINT:#}\n"),
    }
}

/// A blank line, a heading and up to `most` items; empty if there are none.
pub(crate) fn section<'a, T>(
    heading: &str,
    items: &'a [T],
    most: usize,
    render: impl FnMut(&'a T) -> String,
) -> String {
    if items.is_empty() {
        return String::new();
    }
    let shown: String = items.iter().take(most).map(render).collect();
    format!("\n{STRONG}{heading}{STRONG:#}\n{shown}{}", remainder(items.len(), most, "--json"))
}
