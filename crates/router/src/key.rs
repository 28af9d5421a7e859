//! An API key that cannot be printed.

use std::fmt;

use reqwest::header::HeaderValue;

/// Local servers take dummy keys such as `none`, and hiding those would garble ordinary words.
const SHORTEST_SECRET: usize = 8;

pub(crate) struct Key(String);

impl Key {
    /// `None` if `value` is empty or cannot travel in a header.
    pub(crate) fn new(value: &str) -> Option<Self> {
        let value = value.trim();
        (!value.is_empty() && value.bytes().all(|byte| byte.is_ascii_graphic())).then(|| Self(value.to_owned()))
    }

    pub(crate) fn header(&self, prefix: &str) -> Option<HeaderValue> {
        let mut header = HeaderValue::try_from(format!("{prefix}{}", self.0)).ok()?;
        header.set_sensitive(true);
        Some(header)
    }

    /// Hides the key in everything a provider said, before any of it is read.
    pub(crate) fn hide_in(&self, json: &mut serde_json::Value) {
        use serde_json::Value::{Array, Object, String};
        match json {
            String(text) if self.0.len() >= SHORTEST_SECRET => *text = self.hidden_in(text),
            Array(items) => items.iter_mut().for_each(|item| self.hide_in(item)),
            Object(fields) => fields.values_mut().for_each(|field| self.hide_in(field)),
            _ => {}
        }
    }

    /// A provider may echo the key cut short, so any long start of it is hidden too.
    fn hidden_in(&self, text: &str) -> String {
        let starts = (self.0.len().min(2 * SHORTEST_SECRET)..=self.0.len()).rev().filter_map(|len| self.0.get(..len));
        starts
            .fold(text.to_owned(), |text, start| if text.contains(start) { text.replace(start, "[key]") } else { text })
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("[key]")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_that_is_cut_short_is_hidden_too() {
        let key = Key("mock-0123456789abcdefghij".to_owned());
        assert_eq!(
            key.hidden_in("bad key mock-0123456789abcdefg... for mock-model"),
            "bad key [key]... for mock-model"
        );
    }
}
