//! The size of a prompt.

use anyhow::Result;
use prompthone_tokens::Counter;
use schemars::JsonSchema;
use serde::Serialize;

use super::basis::Basis;
use crate::counting;
use crate::encoding::without_mark;

#[derive(Clone, Serialize, JsonSchema)]
pub struct Count {
    pub characters: usize,
    pub tokens: usize,
    #[serde(flatten)]
    pub basis: Basis,
}

impl Count {
    pub fn of(text: &str, counter: &Counter) -> Result<Self> {
        Ok(Self {
            characters: without_mark(text).chars().count(),
            tokens: counting::count(counter, text)?,
            basis: counter.into(),
        })
    }
}
