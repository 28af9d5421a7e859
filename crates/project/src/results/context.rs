//! What an agent loads, with its tokens.

use std::path::Path;

use anyhow::Result;
use prompthone_core::internal::hide_secrets;
use serde::Serialize;

use super::basis::Basis;
use super::cost::{Cost, Usage};
use crate::agents::entry::{Entry, When};
use crate::agents::loading::Loading;
use crate::agents::markdown;
use crate::counting;
use crate::files::kind;
use crate::settings::Settings;
use crate::text::line_at;

#[derive(Serialize)]
pub struct Context {
    pub name: &'static str,
    pub title: &'static str,
    pub always: Vec<Loaded>,
    pub on_demand: Vec<Loaded>,
    pub never: Vec<Loaded>,
    pub always_tokens: usize,
    #[serde(flatten)]
    pub basis: Basis,
    /// What the files that always load cost in one request. Absent unless a model is named and has a price.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Cost>,
    pub rules: Provenance,
}

/// Where the agent's rules come from.
#[derive(Serialize)]
pub struct Provenance {
    pub source: &'static str,
    pub date: &'static str,
    /// The version that was run, if any.
    pub tried: Option<&'static str>,
}

#[derive(Serialize)]
pub struct Loaded {
    pub path: String,
    pub tokens: usize,
    pub reason: String,
    /// Only its name and description load here.
    pub is_description: bool,
    /// The line at which the agent stops reading.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cut_at_line: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sections: Vec<Section>,
}

#[derive(Serialize)]
pub struct Section {
    /// Empty for the text before the first heading.
    pub title: String,
    pub tokens: usize,
}

impl Context {
    pub fn of(loading: &Loading<'_>, settings: &Settings) -> Result<Self> {
        let (mut always, mut on_demand, mut never) = (Vec::new(), Vec::new(), Vec::new());
        for entry in &loading.entries {
            let list = match entry.when {
                When::Always => &mut always,
                When::OnDemand => &mut on_demand,
                When::Displaced(_) | When::Never => &mut never,
            };
            list.push(Loaded::of(entry, &loading.sent(entry), settings)?);
        }
        let always_tokens = always.iter().map(|loaded| loaded.tokens).sum();
        let usage = Usage { calls: 1, input_tokens: always_tokens, ..Usage::default() };
        let agent = loading.agent;
        Ok(Self {
            name: &agent.name,
            title: &agent.title,
            always,
            on_demand,
            never,
            always_tokens,
            basis: Basis::from(&settings.counter),
            cost: settings.model.as_ref().and_then(|model| Cost::of(model, [usage])),
            rules: Provenance { source: &agent.source, date: &agent.date, tried: agent.tried.as_deref() },
        })
    }
}

impl Loaded {
    fn of(entry: &Entry, sent: &str, settings: &Settings) -> Result<Self> {
        let count = |text: &str| counting::count(&settings.counter, text);
        let is_shown = entry.when == When::Always && entry.listing.is_none() && kind::is_prose(Path::new(&entry.path));
        let sections = if is_shown { markdown::sections(sent) } else { Vec::new() };
        let section =
            |(title, body): (&str, &str)| Ok(Section { title: hide_secrets(title).into_owned(), tokens: count(body)? });
        Ok(Self {
            path: entry.path.clone(),
            tokens: count(sent)?,
            reason: entry.reason.clone(),
            is_description: entry.listing.is_some(),
            cut_at_line: entry.cut.map(|cut| line_at(&entry.text, cut)),
            sections: sections.into_iter().map(section).collect::<Result<_>>()?,
        })
    }
}
