//! One line of a transcript. The agents' record types do not overlap, so each line shows whose it is.
//!
//! Tool results are most of the bytes. They are stepped over, never copied.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::{Excerpt, claude, codex, gemini, tools};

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

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Record<'a> {
    pub(super) r#type: &'a str,
    #[serde(alias = "uuid")]
    id: Option<&'a str>,
    // Claude Code
    #[serde(borrow)]
    message: Option<Item<'a, Content<'a>>>,
    pub(super) parent_uuid: Option<&'a str>,
    pub(super) tool_denial_kind: Option<IgnoredAny>,
    is_meta: bool,
    is_sidechain: bool,
    is_compact_summary: bool,
    // Codex CLI
    payload: Option<Item<'a, Content<'a>>>,
    // Gemini CLI
    pub(super) content: Content<'a>,
    pub(super) tool_calls: Vec<Block<'a>>,
    #[serde(rename = "$rewindTo")]
    rewind_to: Option<&'a str>,
}

/// A message, a block of one, an event, a tool call or its result.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Item<'a, C: Default> {
    pub(super) r#type: &'a str,
    pub(super) role: &'a str,
    pub(super) content: C,
    pub(super) text: String,
    pub(super) name: &'a str,
    pub(super) id: Option<&'a str>,
    #[serde(alias = "tool_use_id")]
    pub(super) call_id: &'a str,
    #[serde(borrow, alias = "arguments", alias = "args")]
    input: Option<&'a RawValue>,
    #[serde(alias = "result")]
    output: Option<&'a RawValue>,
    pub(super) is_error: Option<bool>,
    pub(super) status: Option<&'a str>,
    /// What an event is about.
    pub(super) item: Option<&'a RawValue>,
}

/// The content of a block is a tool's result.
pub(super) type Block<'a> = Item<'a, IgnoredAny>;

/// A plain string is read as one block of text.
#[derive(Default)]
pub(super) struct Content<'a>(pub(super) Vec<Block<'a>>);

// An untagged enum would first copy all the content.
impl<'de: 'a, 'a> Deserialize<'de> for Content<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ContentVisitor).map(Self)
    }
}

struct ContentVisitor;

impl<'de> Visitor<'de> for ContentVisitor {
    type Value = Vec<Block<'de>>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a string or a list of blocks")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Vec::new())
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(vec![Block { text: text.to_owned(), ..Block::default() }])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, blocks: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(blocks))
    }
}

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

impl<C: Default> Item<'_, C> {
    pub(super) fn actions(&self) -> Vec<tools::Action> {
        let json = self.input.map_or("", RawValue::get);
        // Codex wraps the arguments in a string.
        let unwrapped = serde_json::from_str::<String>(json);
        tools::actions(self.name, unwrapped.as_deref().unwrap_or(json))
    }

    /// `None` if the result gives no exit code.
    pub(super) fn exited_badly(&self) -> Option<bool> {
        tools::exited_badly(self.output?.get())
    }
}
