//! A refinement together with its token counts.

use anyhow::Result;
use prompthone_core::Refinement;
use prompthone_tokens::Counter;
use schemars::JsonSchema;
use serde::Serialize;

use crate::counting;
use crate::results::basis::Basis;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Refinement")]
pub struct Refined {
    #[serde(flatten)]
    pub refinement: Refinement,
    pub tokens: TokenChange,
}

#[derive(Serialize, JsonSchema)]
pub struct TokenChange {
    pub before: usize,
    pub after: usize,
    #[serde(flatten)]
    pub basis: Basis,
}

impl Refined {
    pub fn new(original: &str, refinement: Refinement, counter: &Counter) -> Result<Self> {
        let before = counting::count(counter, original)?;
        let after =
            if refinement.refined == original { before } else { counting::count(counter, &refinement.refined)? };
        Ok(Self { refinement, tokens: TokenChange { before, after, basis: counter.into() } })
    }
}
