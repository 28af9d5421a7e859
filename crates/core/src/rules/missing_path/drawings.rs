//! Reads a layout that is drawn as `tree` draws it.

use super::mentions::has_extension;
use super::signs::{self, PathSign};
use crate::text::key_of;

/// No layout is deeper, and each entry carries all the folders above it.
const DEEPEST: usize = 16;
const LONGEST_NAME: usize = 128;

/// Each entry's folder and name. The top line is left out, since it may be the name of the project itself. A
/// tree under `~` or a variable is not the project's, and an entry with an arrow is a step of a flow.
pub(super) fn entries(drawing: &str) -> Vec<(String, &str)> {
    let mut entries = Vec::new();
    // Each with its column, and whether a remark excuses it.
    let mut above: Vec<(usize, &str, bool)> = Vec::new();
    let mut is_outside = false;
    for line in drawing.lines() {
        let Some((indent, entry)) = line.split_once("── ") else {
            let is_top = !line.trim_start().starts_with('│');
            is_outside = if is_top { line.trim_start().starts_with(['~', '$', '%']) } else { is_outside };
            continue;
        };
        let mut words = entry.split_whitespace();
        let Some(name) = words.next() else { continue };
        let column = indent.chars().count();
        above.truncate(above.partition_point(|&(outer, ..)| outer < column));
        if above.len() == DEEPEST {
            continue;
        }
        let is_excused = is_outside
            || above.last().is_some_and(|&(.., is_excused)| is_excused)
            || name.len() > LONGEST_NAME
            || name.contains(['<', '{', '[', '*', '$', '\\'])
            || name.starts_with('/')
            || entry.contains(" → ")
            || words.any(need_not_exist);
        if !is_excused {
            let folders: Vec<&str> = above.iter().map(|(_, folder, _)| folder.trim_matches('/')).collect();
            entries.push((folders.join("/"), name));
        }
        // What hangs under a file is what it imports or defines.
        above.push((column, name, is_excused || has_extension(name)));
    }
    entries
}

fn need_not_exist(remark: &str) -> bool {
    let key = key_of(remark.trim_matches(|c: char| !c.is_alphanumeric()));
    [PathSign::MakesBeside, PathSign::Anywhere, PathSign::Adds, PathSign::Beside]
        .into_iter()
        .any(|sign| signs::is(sign, &key))
}
