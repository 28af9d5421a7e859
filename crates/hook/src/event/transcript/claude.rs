//! Claude Code's messages.

use super::excerpt::Excerpt;
use super::record::{Content, Record};
use crate::event::message::Message;

pub(super) fn read_message(record: &Record, Content(blocks): &Content, excerpt: &mut Excerpt) {
    let is_from_user = record.r#type == "user";
    // A rewind shows only in the next message, whose parent is then an earlier record. Tool results branch too.
    if let Some(parent) = record.parent_uuid
        && is_from_user
        && blocks.iter().any(|block| !block.text.is_empty() && Message::typed(&block.text).is_some())
    {
        excerpt.branch_after(parent);
    }
    for block in blocks {
        match block.r#type {
            "tool_use" => excerpt.add_calls(block.id, block.actions(), false),
            "tool_result" if record.tool_denial_kind.is_some() => excerpt.drop_call(block.call_id),
            "tool_result" if block.is_error == Some(true) => excerpt.mark_failed(block.call_id),
            _ => excerpt.add_text(is_from_user, &block.text),
        }
    }
}
