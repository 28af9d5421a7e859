//! Hands each line of a transcript to the reader for its agent.

use super::excerpt::Excerpt;
use super::record::Record;
use super::{claude, codex, gemini};

/// Records that can come before a conversation's first message.
const BOOKKEEPING: &[&str] = &[
    "api-request-route",
    "atis-latch",
    "attachment",
    "file-history-snapshot",
    "info",
    "mode",
    "permission-mode",
    "progress",
    "queue-operation",
    "session_meta",
    "system",
    "turn_context",
    "world_state",
];

pub(super) fn read(line: &[u8], excerpt: &mut Excerpt) {
    if line.trim_ascii().is_empty() {
        return;
    }
    let record: Record = serde_json::from_slice(line).unwrap_or_default();
    if let Some(first_undone) = record.rewind_to {
        return excerpt.undo_from(first_undone);
    }
    if let Some(id) = record.id {
        excerpt.begin_record(id);
    }
    match (record.r#type, &record.message, &record.payload) {
        _ if record.is_meta || record.is_sidechain => {}
        _ if record.is_compact_summary => excerpt.add_summary(),
        ("summary" | "compacted", ..) => excerpt.add_summary(),
        ("user" | "assistant", Some(message), _) => claude::read_message(&record, &message.content, excerpt),
        ("response_item", _, Some(item)) => codex::read_item(item, excerpt),
        ("event_msg", _, Some(event)) => codex::read_event(event, excerpt),
        ("user" | "gemini", ..) => gemini::read_message(&record, excerpt),
        (other, ..) => excerpt.is_complete &= BOOKKEEPING.contains(&other),
    }
}
