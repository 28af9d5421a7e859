//! The size of a prompt.

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;

use super::basis::Basis;
use super::cost::{Cost, Usage};
use crate::counting;
use crate::encoding::without_mark;
use crate::settings::Settings;

/// One call would only write to the cache, and would cost too little to picture.
const PRICED_CALLS: usize = 1000;

#[derive(Clone, Serialize, JsonSchema)]
pub struct Count {
    pub characters: usize,
    pub tokens: usize,
    #[serde(flatten)]
    pub basis: Basis,
    /// What the text costs as the input of many calls. Absent unless a model is named and has a price.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Cost>,
}

impl Count {
    pub fn of(text: &str, settings: &Settings) -> Result<Self> {
        let tokens = counting::count(&settings.counter, text)?;
        let cost = match &settings.model {
            Some(model) => Cost::of(model, [Usage::of(text, tokens, PRICED_CALLS, model)?]),
            None => None,
        };
        Ok(Self { characters: without_mark(text).chars().count(), tokens, basis: Basis::from(&settings.counter), cost })
    }
}
