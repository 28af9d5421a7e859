//! The result of `diff`.

use anyhow::Result;
use prompthone_core::{DiffChange, diff};
use schemars::JsonSchema;
use serde::Serialize;

use super::refine::TokenChange;
use crate::counting;
use crate::settings::Settings;

#[derive(Serialize, JsonSchema)]
pub struct Diff {
    /// In the old text's order.
    pub changes: Vec<DiffChange>,
    pub tokens: TokenChange,
}

impl Diff {
    pub fn new(old: &str, new: &str, settings: &Settings) -> Result<Self> {
        let counter = &settings.counter;
        let (before, after) = (counting::count(counter, old)?, counting::count(counter, new)?);
        let changes = diff(old, new, &settings.verify_options());
        Ok(Self { changes, tokens: TokenChange { before, after, basis: counter.into() } })
    }
}
