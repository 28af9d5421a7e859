//! A refinement together with its token counts.

use anyhow::Result;
use prompthone_core::Refinement;
use prompthone_tokens::Counter;
use schemars::JsonSchema;
use serde::Serialize;

use crate::counting;
use crate::render::tokens::Basis;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Refinement")]
pub(crate) struct Outcome {
    #[serde(flatten)]
    pub(crate) refinement: Refinement,
    pub(crate) tokens: TokenChange,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct TokenChange {
    pub(crate) before: usize,
    pub(crate) after: usize,
    #[serde(flatten)]
    pub(crate) basis: Basis,
}

impl Outcome {
    pub(crate) fn new(original: &str, refinement: Refinement, counter: &Counter) -> Result<Self> {
        let before = counting::count(counter, original)?;
        let after =
            if refinement.refined == original { before } else { counting::count(counter, &refinement.refined)? };
        Ok(Self { refinement, tokens: TokenChange { before, after, basis: counter.into() } })
    }
}
