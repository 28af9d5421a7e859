//! Gemini CLI's messages. Each is written again whenever one of its calls moves on.

use super::excerpt::Excerpt;
use super::record::Record;

pub(super) fn read_message(record: &Record, excerpt: &mut Excerpt) {
    // An attached file is several parts, and only the first of them says so.
    let text: String = record.content.0.iter().map(|part| part.text.as_str()).collect();
    excerpt.add_text(record.r#type == "user", &text);
    for call in &record.tool_calls {
        let failed = match call.status {
            Some("success") => call.name == "run_shell_command" && call.exited_badly() == Some(true),
            Some("error") => true,
            // Still waiting, or refused.
            _ => continue,
        };
        excerpt.add_calls(None, call.actions(), failed);
    }
}
