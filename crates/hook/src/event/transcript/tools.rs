//! What each agent's tools do, and how they report a failure.

use serde::Deserialize;
use serde_json::Value;

const PATCH_HEADERS: [&str; 3] = ["*** Update File: ", "*** Add File: ", "*** Delete File: "];
const EXIT_CODE_LABELS: [&str; 4] = ["Process exited with code ", "Exit code: ", "Exit Code: ", "exit_code\\\":"];

pub enum Action {
    Edit(String),
    Read(String),
    Run(String),
    Other,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Arguments {
    #[serde(alias = "notebook_path", alias = "absolute_path")]
    file_path: Option<String>,
    #[serde(alias = "cmd")]
    command: Value,
    input: String,
}

/// `arguments` is a JSON object, or for Codex's `apply_patch` the patch itself.
pub(super) fn actions(tool: &str, arguments: &str) -> Vec<Action> {
    let parsed = || serde_json::from_str::<Arguments>(arguments).unwrap_or_default();
    let action = match tool {
        "Edit" | "MultiEdit" | "Write" | "NotebookEdit" | "replace" | "write_file" => {
            parsed().file_path.map(Action::Edit)
        }
        "Read" | "read_file" => parsed().file_path.map(Action::Read),
        "Bash" | "PowerShell" | "run_shell_command" | "exec_command" | "shell_command" | "shell" => {
            command_line(&parsed().command).map(Action::Run)
        }
        "apply_patch" if arguments.starts_with('{') => return patched_files(&parsed().input),
        "apply_patch" => return patched_files(arguments),
        _ => None,
    };
    vec![action.unwrap_or(Action::Other)]
}

/// Whether the exit code in a tool's result, still in JSON, is other than 0. `None` if it gives none.
pub(super) fn exited_badly(result: &str) -> Option<bool> {
    // The first label is the tool's own; a later one is part of what the command printed.
    let code_starts = EXIT_CODE_LABELS.iter().filter_map(|label| Some(result.find(label)? + label.len()));
    code_starts.min().map(|start| result[start..].starts_with(|c| matches!(c, '1'..='9' | '-')))
}

pub(super) fn command_line(command: &Value) -> Option<String> {
    let words: Vec<&str> = match command {
        Value::Array(words) => words.iter().filter_map(Value::as_str).collect(),
        _ => vec![command.as_str()?],
    };
    let line = match words[..] {
        [_shell, "-c" | "-lc", script] | [_shell, .., "-Command", script] => script.to_owned(),
        _ => words.join(" "),
    };
    Some(line.trim().to_owned()).filter(|line| !line.is_empty())
}

fn patched_files(patch: &str) -> Vec<Action> {
    let path = |line: &str| PATCH_HEADERS.iter().find_map(|header| Some(line.strip_prefix(header)?.to_owned()));
    patch.lines().filter_map(path).map(Action::Edit).collect()
}
