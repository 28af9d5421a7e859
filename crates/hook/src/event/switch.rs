//! The file that switches the hook off for a project.

use std::path::PathBuf;

use prompthone_project::files::folders;

const DISABLING_FILE: &str = ".claude/pronoun-resolver-disabled";

/// Looks in and above the current folder, and in the folder where the agent started, which it may since have left.
pub fn disabling_file() -> Option<PathBuf> {
    let current = std::env::current_dir().unwrap_or_default();
    let started_in = ["CLAUDE_PROJECT_DIR", "GEMINI_PROJECT_DIR"].into_iter().filter_map(folders::named_by);
    let folders = current.ancestors().map(PathBuf::from).chain(started_in);
    folders.map(|folder| folder.join(DISABLING_FILE)).find(|file| file.exists())
}
