//! One line of a transcript. The agents' record types do not overlap, so each line shows whose it is.
//!
//! Tool results are most of the bytes. They are stepped over, never copied.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::{Excerpt, tools};

/// Records that can come before a conversation's first message.
const BOOKKEEPING: &[&str] = &[
    "attachment",
    "event_msg",
    "file-history-snapshot",
    "info",
    "permission-mode",
    "progress",
    "queue-operation",
    "session_meta",
    "system",
    "turn_context",
];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Record<'a> {
    r#type: &'a str,
    // Claude Code
    #[serde(borrow)]
    message: Option<Item<'a, Content<'a>>>,
    is_meta: bool,
    is_sidechain: bool,
    is_compact_summary: bool,
    // Codex CLI
    payload: Option<Item<'a, Content<'a>>>,
    // Gemini CLI
    content: Content<'a>,
    tool_calls: Vec<Block<'a>>,
}

/// A message, a block of one, a tool call or its result.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Item<'a, C: Default> {
    r#type: &'a str,
    role: &'a str,
    content: C,
    text: String,
    name: &'a str,
    id: Option<&'a str>,
    #[serde(alias = "tool_use_id")]
    call_id: &'a str,
    #[serde(borrow, alias = "arguments", alias = "args")]
    input: Option<&'a RawValue>,
    #[serde(alias = "result")]
    output: Option<&'a RawValue>,
    is_error: Option<bool>,
    status: Option<&'a str>,
}

/// The content of a block is a tool's result.
type Block<'a> = Item<'a, IgnoredAny>;

#[derive(Default)]
enum Content<'a> {
    #[default]
    Nothing,
    Text(String),
    Blocks(Vec<Block<'a>>),
}

// An untagged enum would first copy all the content.
impl<'de: 'a, 'a> Deserialize<'de> for Content<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ContentVisitor)
    }
}

struct ContentVisitor;

impl<'de> Visitor<'de> for ContentVisitor {
    type Value = Content<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a string or a list of blocks")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Content::Nothing)
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Content::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, blocks: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(blocks)).map(Content::Blocks)
    }
}

pub(super) fn read(line: &[u8], excerpt: &mut Excerpt) {
    if line.trim_ascii().is_empty() {
        return;
    }
    let record: Record = serde_json::from_slice(line).unwrap_or_default();
    match (record.r#type, &record.message, &record.payload) {
        _ if record.is_meta || record.is_sidechain => {}
        _ if record.is_compact_summary => excerpt.add_summary(),
        ("summary" | "compacted", ..) => excerpt.add_summary(),
        ("user" | "assistant", Some(message), _) => read_content(&message.content, record.r#type == "user", excerpt),
        ("response_item", _, Some(item)) => read_codex_item(item, excerpt),
        ("user" | "gemini", ..) => {
            read_content(&record.content, record.r#type == "user", excerpt);
            record.tool_calls.iter().for_each(|call| read_gemini_call(call, excerpt));
        }
        (other, ..) => excerpt.is_complete &= BOOKKEEPING.contains(&other),
    }
}

fn read_content(content: &Content, is_from_user: bool, excerpt: &mut Excerpt) {
    let blocks = match content {
        Content::Nothing => return,
        Content::Text(text) => return excerpt.add_text(is_from_user, text),
        Content::Blocks(blocks) => blocks,
    };
    for block in blocks {
        match block.r#type {
            "tool_use" => excerpt.add_calls(block.id.unwrap_or_default(), block.actions()),
            "tool_result" if block.is_error == Some(true) => excerpt.mark_failed(block.call_id),
            _ => excerpt.add_text(is_from_user, &block.text),
        }
    }
}

fn read_codex_item(item: &Item<Content>, excerpt: &mut Excerpt) {
    match (item.r#type, item.role) {
        ("message", "user" | "assistant") => read_content(&item.content, item.role == "user", excerpt),
        ("function_call" | "custom_tool_call", _) => excerpt.add_calls(item.call_id, item.actions()),
        ("function_call_output" | "custom_tool_call_output", _) if item.has_failed() => {
            excerpt.mark_failed(item.call_id)
        }
        _ => {}
    }
}

fn read_gemini_call(call: &Block, excerpt: &mut Excerpt) {
    let id = call.id.unwrap_or_default();
    excerpt.add_calls(id, call.actions());
    if call.status == Some("error") || (call.name == "run_shell_command" && call.has_failed()) {
        excerpt.mark_failed(id);
    }
}

impl<C: Default> Item<'_, C> {
    fn actions(&self) -> Vec<tools::Action> {
        let json = self.input.map_or("", RawValue::get);
        // Codex wraps the arguments in a string.
        let unwrapped = serde_json::from_str::<String>(json);
        tools::actions(self.name, unwrapped.as_deref().unwrap_or(json))
    }

    fn has_failed(&self) -> bool {
        self.output.is_some_and(|output| tools::reports_failure(output.get()))
    }
}
