//! One file that an agent loads or passes over.

use std::sync::Arc;

use super::front_matter::{FrontMatter, body_start};
use super::imports::Import;
use super::profile::{Kind, Place};

#[derive(Clone, PartialEq)]
pub enum When {
    Always,
    OnDemand,
    /// Another file, named here, takes its place.
    Displaced(String),
    Never,
}

#[derive(Clone)]
pub struct Entry {
    pub path: String,
    pub when: When,
    pub reason: String,
    /// The whole file.
    pub(crate) text: Arc<str>,
    /// The name and the description, if only they load.
    pub(crate) listing: Option<String>,
    /// The byte at which the agent stops reading.
    pub(crate) cut: Option<usize>,
    /// The folder that it is about.
    pub(crate) base: String,
    pub(crate) kind: Kind,
    pub(crate) imports: Vec<Import>,
    /// The entry that imports it, and which of its imports this is.
    pub(crate) importer: Option<(usize, usize)>,
    pub(crate) hops: usize,
}

impl Entry {
    pub(crate) fn is_loaded(&self) -> bool {
        matches!(self.when, When::Always | When::OnDemand)
    }
}

/// The entry of a rule, which loads when its front matter says.
pub(super) fn rule(place: &Place, entry: Entry) -> Entry {
    let front_matter = FrontMatter::of(&entry.text).filter(|found| found.is_in_place(&entry.text));
    let field = |name: &str| front_matter.as_ref()?.filled(name);
    let is_set = |(name, value): &(String, String)| field(name).is_some_and(|field| field.text.as_ref() == Some(value));
    let is_unbound =
        |name: &String| field(name).is_none_or(|field| matches!(field.text.as_deref(), Some("**" | "**/*")));
    let (when, reason) =
        if place.always_if.as_ref().is_some_and(is_set) || place.always_unless.as_ref().is_some_and(is_unbound) {
            (When::Always, "a rule for every file".to_owned())
        } else if let Some(name) = ["paths", "globs", "applyTo", "description"].into_iter().find(|name| {
            field(name).is_some() && (place.needs.is_empty() || place.needs.iter().any(|needed| needed == name))
        }) {
            (When::OnDemand, format!("when its `{name}` fits the work"))
        } else {
            (When::OnDemand, "only when a message names it".to_owned())
        };
    Entry { when, reason, cut: body_cut(place, &entry.text), ..entry }
}

/// The byte at which a limit on the characters of a body is reached.
pub(crate) fn body_cut(place: &Place, text: &str) -> Option<usize> {
    let body = text[body_start(text)..].trim_start();
    body.trim_end().char_indices().nth(place.most_body_characters?).map(|(at, _)| text.len() - body.len() + at)
}
