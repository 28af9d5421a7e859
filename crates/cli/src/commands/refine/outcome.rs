//! A refinement together with its token counts.

use anyhow::Result;
use prompthone_core::Refinement;
use prompthone_tokens::Counter;
use serde::Serialize;

use crate::counting;
use crate::render::tokens::Basis;

#[derive(Serialize)]
pub(crate) struct Outcome {
    #[serde(flatten)]
    pub(super) refinement: Refinement,
    pub(super) tokens: TokenChange,
}

#[derive(Serialize)]
pub(super) struct TokenChange {
    pub(super) before: usize,
    pub(super) after: usize,
    #[serde(flatten)]
    pub(super) basis: Basis,
}

impl Outcome {
    pub(crate) fn new(original: &str, refinement: Refinement, counter: &Counter) -> Result<Self> {
        let before = counting::count(counter, original)?;
        let after =
            if refinement.refined == original { before } else { counting::count(counter, &refinement.refined)? };
        Ok(Self { refinement, tokens: TokenChange { before, after, basis: counter.into() } })
    }
}
