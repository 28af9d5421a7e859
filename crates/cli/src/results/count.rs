//! The size of a prompt.

use anyhow::Result;
use prompthone_tokens::Counter;
use schemars::JsonSchema;
use serde::Serialize;

use crate::counting;
use crate::encoding::without_mark;
use crate::render::text::counted;
use crate::render::tokens;

#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Count {
    pub(crate) characters: usize,
    pub(crate) tokens: usize,
    #[serde(flatten)]
    pub(crate) basis: tokens::Basis,
}

impl Count {
    pub(crate) fn of(text: &str, counter: &Counter) -> Result<Self> {
        Ok(Self {
            characters: without_mark(text).chars().count(),
            tokens: counting::count(counter, text)?,
            basis: counter.into(),
        })
    }

    pub(crate) fn describe(&self) -> String {
        let Self { characters, tokens, basis } = self;
        format!("{}{}, {} {basis}", basis.qualifier(), counted(*tokens, "token"), counted(*characters, "character"))
    }
}
