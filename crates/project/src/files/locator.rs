//! Finds the file that a pasted code block was copied from.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use memchr::memmem::Finder;
use prompthone_core::{CodeLocation, CodeLocator};

use super::{read, walk};
use crate::memory::ByRoot;

// These bounds keep a run in a home folder or a huge repository quick.
const MAX_ENTRIES: usize = 20_000;
const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_SEARCHED_BYTES: u64 = 32 << 20;

/// Walked when the first large block turns up, which for most prompts is never.
fn working_tree() -> Option<Arc<[SourceFile]>> {
    static TREES: ByRoot<Arc<[SourceFile]>> = ByRoot::new();
    let here = std::env::current_dir().ok()?;
    Some(TREES.get_or(&here, || list_files(walk::repository_root(&here).unwrap_or(&here)).into()))
}

/// Searches the working tree on behalf of one prompt.
pub(crate) struct Locator<'a> {
    pub prompt: &'a str,
}

impl CodeLocator for Locator<'_> {
    fn locate(&self, code: &str, likely_path: Option<&str>) -> Option<CodeLocation> {
        let block = Some(code.trim()).filter(|code| !code.is_empty()).map(without_indentation)?;
        let finder = Finder::new(&block);
        let likely_name = likely_path.and_then(|path| Path::new(path).file_name());
        let tree = working_tree()?;
        let mut likely: Vec<&SourceFile> =
            tree.iter().filter(|file| likely_name.is_some() && file.path.file_name() == likely_name).collect();
        likely.sort_by_key(|file| likely_path.is_none_or(|path| !file.path.ends_with(path)));
        likely.into_iter().chain(tree.iter().filter(|file| file.within_budget)).find_map(|file| {
            let lines = file.lines()?;
            let start = finder.find_iter(lines.as_bytes()).find(|&start| !ends_with_fence(&lines[..start]))?;
            // Compared by content, since a prompt that came through a pipe has no path.
            if lines.trim() == without_indentation(self.prompt).trim() {
                return None;
            }
            let first_line = count_line_ends(&lines[..=start]);
            Some(CodeLocation::new(file.reference.clone(), first_line, first_line + count_line_ends(&block) - 2))
        })
    }
}

struct SourceFile {
    path: PathBuf,
    /// From the root of the tree, with forward slashes.
    reference: String,
    /// A file beyond the budget is searched only when the prompt points to it.
    within_budget: bool,
    lines: OnceLock<Option<String>>,
}

impl SourceFile {
    fn lines(&self) -> Option<&str> {
        self.lines.get_or_init(|| read::quietly(&self.path).map(|text| without_indentation(&text))).as_deref()
    }
}

fn list_files(root: &Path) -> Vec<SourceFile> {
    let mut walk = walk::project_files(root);
    // Sorted so that results repeat; hidden folders come last, as they are mostly caches that would use up the budget.
    walk.sort_by_file_name(|a, b| {
        let [a, b] = [a, b].map(|name| (name.as_encoded_bytes().starts_with(b"."), name));
        a.cmp(&b)
    });
    let mut total_bytes = 0;
    (walk.build().take(MAX_ENTRIES).flatten().filter(walk::is_regular_file))
        .filter_map(|entry| {
            total_bytes += Some(entry.metadata().ok()?.len()).filter(|&bytes| bytes <= MAX_FILE_BYTES)?;
            let reference = entry.path().strip_prefix(root).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
            // The reference goes into the prompt between backticks.
            (!reference.contains(|c: char| c == '`' || c.is_control())).then(|| SourceFile {
                path: entry.into_path(),
                reference,
                within_budget: total_bytes <= MAX_SEARCHED_BYTES,
                lines: OnceLock::new(),
            })
        })
        .collect()
}

/// Trims each line and puts `\n` on both sides of it, so that a substring match is a match of whole lines.
fn without_indentation(text: &str) -> String {
    let mut lines = String::with_capacity(text.len() + 2);
    lines.push('\n');
    for line in text.trim_start_matches('\u{feff}').lines() {
        lines.push_str(line.trim());
        lines.push('\n');
    }
    lines
}

/// A match just under a fence is another paste of the code, not its source.
fn ends_with_fence(lines: &str) -> bool {
    lines.trim_end().rsplit('\n').next().is_some_and(|line| line.starts_with("```") || line.starts_with("~~~"))
}

fn count_line_ends(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}
