//! One line of input, and the line that answers it.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::encoding::{lookalikes, without_mark};
use crate::files::read::{MAX_BYTES, TOO_LARGE};

/// Values stay undecoded until they are asked for, so an `id` of any type or size is copied exactly.
#[derive(Default)]
pub struct Record<'a>(BTreeMap<String, &'a RawValue>);

#[derive(Serialize)]
struct Answer<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a RawValue>,
    #[serde(flatten)]
    result: &'a T,
}

impl<'a> Record<'a> {
    pub fn parse(line: &'a [u8]) -> Result<Self> {
        ensure!(line.len() <= MAX_BYTES, TOO_LARGE);
        let line = str::from_utf8(line).ok().context("not UTF-8")?;
        let line = without_mark(line);
        serde_json::from_str(line).map(Self).map_err(|error| {
            if error.is_data() {
                anyhow!("not a JSON object")
            } else if line.trim() == "{" {
                anyhow!("an object that spans lines; each record must be on one line")
            } else {
                anyhow!("not valid JSON (column {}){}", error.column(), lookalikes::remark(line, &error))
            }
        })
    }

    pub fn string(&self, key: &str) -> Result<String> {
        let json = self.0.get(key).with_context(|| format!("no `{key}` key"))?.get();
        ensure!(json.starts_with('"'), "`{key}` is not a string");
        serde_json::from_str(json).ok().with_context(|| format!("`{key}` is not valid Unicode"))
    }

    /// `None` if the key is absent or `null`.
    pub fn optional_string(&self, key: &str) -> Result<Option<String>> {
        self.0.get(key).filter(|json| json.get() != "null").map(|_| self.string(key)).transpose()
    }

    /// An object of strings; empty if the key is absent or `null`.
    pub fn strings_by_key(&self, key: &str) -> Result<BTreeMap<String, String>> {
        let parsed = serde_json::from_str::<Option<_>>(self.0.get(key).map_or("null", |json| json.get()));
        Ok(parsed.ok().with_context(|| format!("`{key}` is not an object of strings"))?.unwrap_or_default())
    }

    /// The undecoded value of a key.
    pub fn json(&self, key: &str) -> Option<&'a str> {
        self.0.get(key).map(|json| json.get())
    }

    pub fn id(&self) -> Option<&'a RawValue> {
        self.0.get("id").copied()
    }

    /// Each key with its undecoded value, in the order of the keys.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, json)| (key.as_str(), json.get()))
    }

    pub fn write_answer(&self, result: &impl Serialize, lines: &mut Vec<u8>) -> Result<()> {
        serde_json::to_writer(&mut *lines, &Answer { id: self.id(), result })?;
        lines.push(b'\n');
        Ok(())
    }
}
