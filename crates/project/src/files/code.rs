//! Tells from a file's name whether it is code or data.

use std::ffi::OsStr;
use std::path::Path;

const CODE_OR_DATA_EXTENSIONS: &[&str] = &[
    "bash",
    "bat",
    "c",
    "cc",
    "cfg",
    "cjs",
    "clj",
    "cmd",
    "conf",
    "cpp",
    "cs",
    "css",
    "csv",
    "cts",
    "dart",
    "ex",
    "exs",
    "fish",
    "go",
    "h",
    "hcl",
    "hpp",
    "hs",
    "htm",
    "html",
    "ini",
    "ipynb",
    "java",
    "jl",
    "js",
    "json",
    "json5",
    "jsonc",
    "jsonl",
    "jsx",
    "kt",
    "kts",
    "lua",
    "mjs",
    "mts",
    "ndjson",
    "php",
    "pl",
    "properties",
    "ps1",
    "proto",
    "py",
    "r",
    "rb",
    "rs",
    "scala",
    "sh",
    "sql",
    "svelte",
    "swift",
    "tf",
    "toml",
    "ts",
    "tsv",
    "tsx",
    "vue",
    "yaml",
    "yml",
    "zig",
    "zsh",
];
const CODE_OR_DATA_NAMES: &[&str] =
    &["cmakelists.txt", "dockerfile", "makefile", "modelfile", "requirements.txt", "robots.txt"];
/// A template is whatever it makes: `system.md.j2` is prose, and `deploy.sh.j2` is not.
const TEMPLATE_EXTENSIONS: &[&str] = &["j2", "jinja", "jinja2", "hbs", "mustache", "tmpl"];

/// Whether any prompt in the file is a string among other things, as in YAML, JSON or a program.
pub(crate) fn is_code_or_data(path: &Path) -> bool {
    let name = lower_case_name(path);
    let made = name.rsplit_once('.').filter(|(_, last)| TEMPLATE_EXTENSIONS.contains(last));
    let name = made.map_or(&*name, |(made, _)| made);
    CODE_OR_DATA_NAMES.contains(&name)
        || name.rsplit_once('.').is_some_and(|(_, extension)| CODE_OR_DATA_EXTENSIONS.contains(&extension))
}

pub(super) fn lower_case_name(path: &Path) -> String {
    path.file_name().map(OsStr::to_string_lossy).unwrap_or_default().to_ascii_lowercase()
}
