//! Recognises prompt files by the names and places that agents and teams give them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use ignore::WalkState;

use super::walk;

const INSTRUCTION_NAMES: &[&str] = &[
    "AGENTS.md",
    "AGENTS.override.md",
    "CLAUDE.md",
    "CLAUDE.local.md",
    "GEMINI.md",
    "SKILL.md",
    ".cursorrules",
    "copilot-instructions.md",
];
const INSTRUCTION_ENDINGS: &[&str] = &[".mdc", ".instructions.md"];
const INSTRUCTION_FOLDERS: &[&str] = &[".claude/agents", ".claude/commands", ".claude/rules", ".cursor/rules"];

/// Source code and data also live in `prompts/` and in files such as `chat.prompt.ts`; prose rules would damage them.
const PROSE_EXTENSIONS: &[&str] =
    &["md", "markdown", "mdx", "txt", "prompt", "prompty", "j2", "jinja", "jinja2", "hbs", "mustache", "tmpl"];

/// Whether the file holds standing instructions for an agent, as opposed to one request.
pub(crate) fn is_instruction_file(path: &Path) -> bool {
    let name = file_name(path);
    let in_instruction_folder =
        |path: PathBuf| path.ancestors().any(|folder| INSTRUCTION_FOLDERS.iter().any(|known| folder.ends_with(known)));
    INSTRUCTION_NAMES.contains(&name)
        || INSTRUCTION_ENDINGS.iter().any(|ending| name.ends_with(ending))
        || (name.ends_with(".md") && std::path::absolute(path).is_ok_and(in_instruction_folder))
}

/// The prompt files under `folder`, sorted. A path that cannot be listed is included, so that reading it says why.
pub(crate) fn find_prompt_files(folder: &Path) -> Vec<PathBuf> {
    // Folders further up do not count: a project may well be checked out under `~/prompts`.
    let starts_in_prompts = folder.canonicalize().is_ok_and(|folder| folder.ends_with("prompts"))
        || (folder.is_relative() && passes_through_prompts(folder));
    let is_wanted = |path: &Path| {
        let in_prompts = starts_in_prompts || path.strip_prefix(folder).is_ok_and(passes_through_prompts);
        is_instruction_file(path) || (is_prose(path) && (in_prompts || file_name(path).contains(".prompt")))
    };

    let (sender, found) = mpsc::channel();
    walk::project_files(folder).build_parallel().run(|| {
        Box::new(|entry| {
            let path = match &entry {
                Ok(entry) => Some(entry.path()).filter(|path| walk::is_regular_file(entry) && is_wanted(path)),
                Err(error) => error.io_error().and(failed_path(error)),
            };
            match path.map(|path| sender.send(path.strip_prefix(".").unwrap_or(path).to_owned())) {
                Some(Err(_)) => WalkState::Quit,
                _ => WalkState::Continue,
            }
        })
    });
    let mut paths: Vec<PathBuf> = found.try_iter().collect();
    paths.sort();
    paths
}

fn passes_through_prompts(path: &Path) -> bool {
    path.iter().any(|part| part == "prompts")
}

fn is_prose(path: &Path) -> bool {
    let extension = path.extension().and_then(OsStr::to_str).unwrap_or_default();
    PROSE_EXTENSIONS.contains(&extension) && !path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
}

fn file_name(path: &Path) -> &str {
    path.file_name().and_then(OsStr::to_str).unwrap_or_default()
}

fn failed_path(error: &ignore::Error) -> Option<&Path> {
    match error {
        ignore::Error::WithPath { path, .. } => Some(path),
        ignore::Error::WithDepth { err, .. } => failed_path(err),
        _ => None,
    }
}
