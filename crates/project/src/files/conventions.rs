//! Recognises prompt files by the names and places that agents and teams give them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::code;

/// The guides that are often one file under several names.
pub(crate) const GUIDE_NAMES: [&str; 3] = ["AGENTS.md", "CLAUDE.md", "GEMINI.md"];
const INSTRUCTION_NAMES: &[&str] = &[
    "AGENTS.md",
    "AGENTS.override.md",
    "CLAUDE.md",
    "CLAUDE.local.md",
    "GEMINI.md",
    "SKILL.md",
    ".clinerules",
    ".cursorrules",
    ".windsurfrules",
    "copilot-instructions.md",
];
const INSTRUCTION_ENDINGS: &[&str] = &[".mdc", ".agent.md", ".chatmode.md", ".instructions.md"];
const INSTRUCTION_FOLDERS: &[&str] = &[
    ".claude/agents",
    ".claude/commands",
    ".claude/output-styles",
    ".claude/rules",
    ".cline/rules",
    ".clinerules",
    ".cursor/commands",
    ".cursor/rules",
    ".devin/rules",
    ".gemini/agents",
    ".github/agents",
    ".github/chatmodes",
    ".github/instructions",
    ".github/prompts",
    ".windsurf/rules",
];

/// Source code and data also live in `prompts/` and in files such as `chat.prompt.ts`; prose rules would damage them.
const PROSE_EXTENSIONS: &[&str] =
    &["md", "markdown", "mdx", "txt", "prompt", "prompty", "j2", "jinja", "jinja2", "hbs", "mustache", "tmpl"];

const FOLDERS_THAT_NAME: usize = 3;

const DEPENDENCY_FOLDERS: &[&str] = &["node_modules", "site-packages"];

/// Whether the file holds standing instructions for an agent, as opposed to one request.
pub(crate) fn is_instruction_file(path: &Path) -> bool {
    let name = file_name(path);
    INSTRUCTION_NAMES.contains(&name)
        || INSTRUCTION_ENDINGS.iter().any(|ending| name.ends_with(ending))
        || (name.ends_with(".md") && is_prose(path) && (in_instruction_folder(path) || in_bundle(path)))
        || is_misnamed(path)
        || is_gemini_command(path)
}

/// TOML, whose `prompt` is the prompt.
pub(crate) fn is_gemini_command(path: &Path) -> bool {
    file_name(path).ends_with(".toml") && path.ancestors().any(|folder| folder.ends_with(".gemini/commands"))
}

/// Among a plugin's agents or commands, or a skill's references.
fn in_bundle(path: &Path) -> bool {
    let beside = |folder: &Path, name: &str| super::walk::has_mark(&folder.with_file_name(name));
    path.ends_with(".gemini/system.md")
        || path.ancestors().skip(1).any(|folder| match file_name(folder) {
            "agents" | "commands" => beside(folder, ".claude-plugin"),
            "references" => beside(folder, "SKILL.md"),
            _ => false,
        })
}

/// A guide or a skill whose name or place is slightly off. Elsewhere, `agents.md` is a page about agents.
fn is_misnamed(path: &Path) -> bool {
    let is_named = |name: &str| file_name(path).eq_ignore_ascii_case(name);
    (GUIDE_NAMES.into_iter().any(is_named) && path.with_file_name(".git").exists())
        || (is_named("SKILL.md") && path.ancestors().nth(2).is_some_and(|folder| folder.ends_with("skills")))
        || (file_name(path).ends_with(".md")
            && path.parent().is_some_and(|folder| folder.ends_with(".claude/skills"))
            && is_prose(path))
}

/// Whether an agent may follow `@path` imports in the file.
pub fn may_import(path: &Path) -> bool {
    is_project_guide(path) || path.ancestors().any(|folder| folder.ends_with(".claude/rules"))
}

/// Whether the folders in this one are skills, or groups of commands or rules.
pub(crate) fn holds_instructions(folder: &Path) -> bool {
    folder.ends_with("skills") || in_instruction_folder(folder)
}

fn in_instruction_folder(path: &Path) -> bool {
    let is_known = |folder: &Path| INSTRUCTION_FOLDERS.iter().any(|known| folder.ends_with(known));
    // Each starts with a hidden folder, which most paths lack.
    let has_hidden_step = |path: &Path| path.iter().any(|step| step.as_encoded_bytes().starts_with(b"."));
    std::path::absolute(path).is_ok_and(|path| has_hidden_step(&path) && path.ancestors().any(is_known))
}

/// Whether the file tells agents about the project that holds it, which a skill or a shared rule need not.
pub(crate) fn is_project_guide(path: &Path) -> bool {
    INSTRUCTION_NAMES.contains(&file_name(path)) && file_name(path) != "SKILL.md"
}

/// `in_prompts` tells whether the file lies under a folder named `prompts`.
pub(crate) fn is_prompt_file(path: &Path, in_prompts: bool) -> bool {
    (is_instruction_file(path) && !is_gemini_command(path)) || (is_prose(path) && is_placed_as_prompt(path, in_prompts))
}

/// Whether the file's name or folder says that it holds prompts, whatever its kind.
pub(crate) fn is_placed_as_prompt(path: &Path, in_prompts: bool) -> bool {
    let name = file_name(path).to_ascii_lowercase().replace('-', "_");
    in_prompts
        || is_gemini_command(path)
        || name.contains(".prompt")
        || (name.starts_with("system_prompt") && !is_documentation(path))
}

/// For code or data, such as `chat_prompts.py` or `prompts/tools/search.ts`.
pub(crate) fn is_named_for_prompts(path: &Path) -> bool {
    // Folders further up may be those that the project is checked out in.
    let near: PathBuf = path.iter().rev().take(FOLDERS_THAT_NAME + 1).collect();
    let name = file_name(path).to_ascii_lowercase();
    // A component such as `PromptInput.tsx` is where people type one.
    let is_component = name.ends_with(".tsx") || name.ends_with(".jsx");
    (name.contains("prompt") && !is_component) || passes_through_prompts(&near) || is_gemini_command(path)
}

/// There, `system-prompt.md` is a page about one.
fn is_documentation(path: &Path) -> bool {
    path.iter().any(|part| part == "docs" || part == "doc")
}

pub(crate) fn passes_through_prompts(path: &Path) -> bool {
    path.iter().any(|part| part == "prompts" || part == "system_prompts" || part == "system-prompts")
}

pub(crate) fn has_prose_extension(path: &Path) -> bool {
    PROSE_EXTENSIONS.contains(&path.extension().and_then(OsStr::to_str).unwrap_or_default())
}

/// A README describes the prompts beside it, and is none itself.
pub(crate) fn is_prose(path: &Path) -> bool {
    has_prose_extension(path)
        && !code::is_code_or_data(path)
        && !path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
}

/// Whether the folder holds installed packages, whose prompts are other people's.
pub(crate) fn holds_dependencies(folder: &Path) -> bool {
    DEPENDENCY_FOLDERS.contains(&file_name(folder))
}

fn file_name(path: &Path) -> &str {
    path.file_name().and_then(OsStr::to_str).unwrap_or_default()
}
