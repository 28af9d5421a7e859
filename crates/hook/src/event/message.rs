//! Separates what a person typed from what programs put in its place or around it.

/// How a message opens when a program wrote it.
const MACHINE_OPENINGS: &[&str] = &[
    "<task-notification",
    "<agent-message",
    "<cross-session-message",
    "<teammate-message",
    "<command-name",
    "<command-message",
    "<local-command-",
    "<bash-",
    "<environment_context",
    "<user_instructions",
    "<session_context",
    "<turn_aborted",
    "<user_shell_command",
    "<image name=",
    "</image>",
    "I ran the following shell command:\n```",
    "Here is the user's editor context as a JSON object.",
    "# AGENTS.md instructions for ",
    "[Request interrupted by user",
];

const EDITOR_ELEMENTS: &[&str] = &["ide_opened_file", "ide_selection", "ide_diagnostics"];
const AGENT_ELEMENTS: &[&str] = &["system-reminder", "hook_context"];
/// Gemini CLI puts the text of each `@file` after this line, and does not always close the block.
const REFERENCED_FILES: &str = "\n--- Content from referenced files ---";
const PASTED_IMAGE: &str = "[Image #";

pub struct Message {
    pub text: String,
    /// It comes with an image, a file, or what the user is looking at in an editor.
    pub has_attachment: bool,
}

impl Message {
    /// `None` if a program wrote it.
    pub fn typed(sent: &str) -> Option<Self> {
        let sent = sent.split_once(REFERENCED_FILES).map_or(sent, |(typed, _files)| typed);
        let without_notes = without_elements(sent, AGENT_ELEMENTS);
        let text = without_elements(&without_notes, EDITOR_ELEMENTS);
        let has_attachment = text.len() < without_notes.len()
            || text.contains(PASTED_IMAGE)
            || text.split_whitespace().any(|word| word.starts_with('@'));
        let text = text.trim();
        let is_machine_made = MACHINE_OPENINGS.iter().any(|opening| text.starts_with(opening));
        (!is_machine_made).then(|| Self { text: text.to_owned(), has_attachment })
    }
}

/// A tag that is never closed stays, since the user may be talking about it.
fn without_elements(text: &str, names: &[&str]) -> String {
    let mut text = text.to_owned();
    for name in names {
        let (opening, closing) = (format!("<{name}>"), format!("</{name}>"));
        let mut kept = String::new();
        let mut rest = text.as_str();
        while let Some((before, inside)) = rest.split_once(&opening)
            && let Some((_, after)) = inside.split_once(&closing)
        {
            kept.extend([before, "\n"]);
            rest = after;
        }
        text = kept + rest;
    }
    text
}
