//! Changes shown as removed and added lines.

use std::time::Duration;

use prompthone_core::Fix;
use similar::TextDiff;

use super::style::{ADDED, FAINT, REMOVED, STRONG};
use super::text::{head, line_head, line_tail, visible};

/// Past this, the diff is still right but no longer the shortest.
const DIFF_TIMEOUT: Duration = Duration::from_secs(2);
const PREVIEW_CONTEXT_CHARS: usize = 40;
const PREVIEW_LINE_CHARS: usize = 240;
const PREVIEW_LINES: usize = 16;

/// A patch for `patch -p0`; empty if nothing changed.
pub(crate) fn unified(name: &str, old: &str, new: &str) -> String {
    TextDiff::configure().timeout(DIFF_TIMEOUT).diff_lines(old, new).unified_diff().header(name, name).to_string()
}

pub(crate) fn coloured(patch: &str) -> String {
    let paint = |(index, line): (usize, &str)| {
        let style = match line.chars().next() {
            _ if index < 2 => STRONG,
            Some('-') => REMOVED,
            Some('+') => ADDED,
            Some('@' | '\\') => FAINT,
            _ => anstyle::Style::new(),
        };
        format!("{style}{}{style:#}\n", visible(line))
    };
    patch.lines().enumerate().map(paint).collect()
}

/// The part of `text` that `fix` touches, before and after.
pub(crate) fn preview(text: &str, fix: &Fix) -> String {
    let sides = || {
        let start = fix.edits.iter().map(|edit| edit.start).min()?;
        let (before, after) = (text.get(..start)?, text.get(fix.edits.iter().map(|edit| edit.end).max()?..)?);
        let (lead, trail) = (line_tail(before, PREVIEW_CONTEXT_CHARS), line_head(after, PREVIEW_CONTEXT_CHARS));
        let touched = |whole: &str| Some(format!("{lead}{}{trail}", whole.strip_prefix(before)?.strip_suffix(after)?));
        Some([(REMOVED, '-', touched(text)?), (ADDED, '+', touched(&fix.apply(text))?)])
    };
    let mut preview = String::new();
    for (style, sign, side) in sides().into_iter().flatten() {
        for line in side.lines().take(PREVIEW_LINES) {
            preview +=
                &format!("   {style}{}{style:#}\n", format!("{sign} {}", head(line, PREVIEW_LINE_CHARS)).trim_end());
        }
        if let left_out @ 1.. = side.lines().count().saturating_sub(PREVIEW_LINES) {
            preview += &format!("   {FAINT}{sign} and {left_out} more{FAINT:#}\n");
        }
    }
    preview
}
