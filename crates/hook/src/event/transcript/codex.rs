//! Codex CLI's items and events. Most of its models act through a script, so only the events say what was done.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::excerpt::Excerpt;
use super::record::{Content, Item};
use super::tools::{self, Action};

/// A `FileChange` or a `CommandExecution`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Work<'a> {
    r#type: &'a str,
    id: &'a str,
    status: &'a str,
    changes: BTreeMap<String, Change>,
    command: Value,
    parsed_cmd: Vec<CommandPart<'a>>,
    exit_code: Option<i64>,
}

#[derive(Deserialize)]
struct Change {
    move_path: Option<String>,
}

#[derive(Deserialize)]
struct CommandPart<'a> {
    r#type: &'a str,
    path: Option<String>,
}

pub(super) fn read_item(item: &Item<Content>, excerpt: &mut Excerpt) {
    match (item.r#type, item.role) {
        ("message", "user" | "assistant") => {
            item.content.0.iter().for_each(|block| excerpt.add_text(item.role == "user", &block.text));
        }
        ("function_call" | "custom_tool_call", _) => excerpt.add_calls(Some(item.call_id), item.actions(), false),
        ("function_call_output" | "custom_tool_call_output", _) => match item.exited_badly() {
            Some(true) => excerpt.mark_failed(item.call_id),
            Some(false) => {}
            // It was refused or is still running. If it ends, an event says how.
            None => excerpt.drop_call(item.call_id),
        },
        _ => {}
    }
}

pub(super) fn read_event(event: &Item<Content>, excerpt: &mut Excerpt) {
    let completed = event.item.filter(|_| event.r#type == "item_completed");
    let Some(work) = completed.and_then(|item| serde_json::from_str::<Work>(item.get()).ok()) else { return };
    let actions = match work.r#type {
        "FileChange" => work.edits(),
        "CommandExecution" => work.reads().unwrap_or_else(|| work.run()),
        _ => return,
    };
    // The call of a direct tool has the same id, and says less.
    excerpt.drop_call(work.id);
    if work.status != "declined" {
        excerpt.add_calls(None, actions, work.status == "failed" || work.exit_code.is_some_and(|code| code != 0));
    }
}

impl Work<'_> {
    fn edits(&self) -> Vec<Action> {
        let now_at = self.changes.iter().map(|(path, change)| change.move_path.as_ref().unwrap_or(path));
        now_at.cloned().map(Action::Edit).collect()
    }

    /// Codex has no tool for reading, but marks the commands that do nothing else.
    fn reads(&self) -> Option<Vec<Action>> {
        let read = |part: &CommandPart| part.path.clone().filter(|_| part.r#type == "read").map(Action::Read);
        self.parsed_cmd.iter().map(read).collect::<Option<Vec<_>>>().filter(|reads| !reads.is_empty())
    }

    fn run(&self) -> Vec<Action> {
        tools::command_line(&self.command).map(Action::Run).into_iter().collect()
    }
}
