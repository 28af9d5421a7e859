//! One line of a transcript. The agents' record types do not overlap, so each line shows whose it is.
//!
//! Tool results are most of the bytes. They are stepped over, never copied.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::tools;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Record<'a> {
    pub(super) r#type: &'a str,
    #[serde(alias = "uuid")]
    pub(super) id: Option<&'a str>,
    // Claude Code
    #[serde(borrow)]
    pub(super) message: Option<Item<'a, Content<'a>>>,
    pub(super) parent_uuid: Option<&'a str>,
    pub(super) tool_denial_kind: Option<IgnoredAny>,
    pub(super) is_meta: bool,
    pub(super) is_sidechain: bool,
    pub(super) is_compact_summary: bool,
    // Codex CLI
    pub(super) payload: Option<Item<'a, Content<'a>>>,
    // Gemini CLI
    pub(super) content: Content<'a>,
    pub(super) tool_calls: Vec<Block<'a>>,
    #[serde(rename = "$rewindTo")]
    pub(super) rewind_to: Option<&'a str>,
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
