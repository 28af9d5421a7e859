//! Changes shown as removed and added lines.

use std::time::{Duration, Instant};

use prompthone_core::{Edit, Fix};
use prompthone_project::text::{head, visible};
use similar::algorithms::{Capture, DiffHook, NoFinishHook, Replace, myers};
use similar::udiff::UnifiedHunkHeader;
use similar::{DiffOp, group_diff_ops};

use super::style::{ADDED, FAINT, REMOVED, STRONG};
use super::text::{line_head, line_tail};
use crate::workflow_commands;

/// Past this, the diff is still right but no longer the shortest.
const DIFF_TIMEOUT: Duration = Duration::from_secs(2);
const CONTEXT_LINES: usize = 3;
const PREVIEW_CONTEXT_CHARS: usize = 40;
const PREVIEW_LINE_CHARS: usize = 240;
const PREVIEW_LINES: usize = 16;

/// A patch for `git apply -p0`; empty if nothing changed. `edits` turn `old` into `new`, or a text with the same offsets.
pub(crate) fn unified(name: &str, old: &str, new: &str, edits: &[Edit]) -> String {
    let [old_lines, new_lines] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let deadline = Some(Instant::now() + DIFF_TIMEOUT);
    let mut steps = NoFinishHook::new(Replace::new(Capture::new()));
    // Comparing the whole would take time in the square of the number of changes.
    let mut from = (0, 0);
    for to in meeting_lines(old, edits).chain([(old_lines.len(), new_lines.len())]) {
        let Ok(()) = myers::diff_deadline(&mut steps, &old_lines, from.0..to.0, &new_lines, from.1..to.1, deadline);
        from = to;
    }
    let mut steps = steps.into_inner();
    let Ok(()) = steps.finish();

    let mut patch = String::new();
    let steps =
        steps.into_inner().into_ops().into_iter().flat_map(|step| without_commands_as_context(step, &old_lines));
    let changes_text = |step: &DiffOp| old_lines[step.old_range()] != new_lines[step.new_range()];
    for hunk in group_diff_ops(steps.collect(), CONTEXT_LINES).into_iter().filter(|hunk| hunk.iter().any(changes_text))
    {
        patch += &format!("{}\n", UnifiedHunkHeader::new(&hunk));
        for change in hunk.iter().flat_map(|step| step.iter_changes(&old_lines, &new_lines)) {
            let note = if change.value().ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" };
            patch += &format!("{}{}{note}", change.tag(), change.value());
        }
    }
    let name = header_name(name);
    if patch.is_empty() { patch } else { format!("--- {name}\n+++ {name}\n{patch}") }
}

/// GitHub Actions would run a command behind the space of a context line, so that line is replaced by itself.
fn without_commands_as_context(step: DiffOp, old_lines: &[&str]) -> Vec<DiffOp> {
    let DiffOp::Equal { mut old_index, mut new_index, .. } = step else { return vec![step] };
    let are_commands: Vec<bool> =
        old_lines[step.old_range()].iter().map(|line| workflow_commands::starts_line(line)).collect();
    let to_step = |run: &[bool]| {
        let len = run.len();
        let step = match run {
            [true, ..] => DiffOp::Replace { old_index, old_len: len, new_index, new_len: len },
            _ => DiffOp::Equal { old_index, new_index, len },
        };
        (old_index, new_index) = (old_index + len, new_index + len);
        step
    };
    are_commands.chunk_by(bool::eq).map(to_step).collect()
}

/// Quoted as git does it, if the name would otherwise break its line or hold a workflow command.
fn header_name(name: &str) -> String {
    if !name.contains(char::is_control) && !name.contains(workflow_commands::BRACKETED) {
        return name.to_owned();
    }
    let escaped = name.bytes().map(|byte| match byte {
        b' '..=b'~' if !br#""\["#.contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

/// How many lines the old text and the new have had, at the first line end in each stretch between two edits.
fn meeting_lines(old: &str, edits: &[Edit]) -> impl Iterator<Item = (usize, usize)> {
    let breaks = |text: &str| memchr::memchr_iter(b'\n', text.as_bytes()).count();
    let (mut read, mut old_lines, mut new_lines) = (0, 0, 0);
    edits.iter().filter_map(move |edit| {
        let kept = breaks(old.get(read..edit.start)?);
        let meeting = (kept > 0).then_some((old_lines + 1, new_lines + 1));
        old_lines += kept + breaks(old.get(edit.start..edit.end)?);
        new_lines += kept + breaks(&edit.replacement);
        read = edit.end;
        meeting
    })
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
