//! A compilation, with what it comes to in money.

use anyhow::Result;
use prompthone_core::internal::say;
use prompthone_core::{Compilation, Warning};
use schemars::JsonSchema;
use serde::Serialize;

use super::cost::{Cost, Usage};
use crate::counting;
use crate::prices::Model;

/// A cache shows nothing in one call, so a prompt without `reuse` is judged over this many.
const USUAL_REUSE: usize = 1000;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Compilation")]
pub struct Compiled {
    #[serde(flatten)]
    pub compilation: Compilation,
    /// One for each model that was named. Absent if none was.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub costs: Vec<CostChange>,
}

/// What `reuse` calls to one model cost, or 1,000 if `reuse` is 1. A model without a price has neither cost.
#[derive(Serialize, JsonSchema)]
pub struct CostChange {
    pub model: String,
    /// False if the tokens are estimated.
    pub exact: bool,
    pub original: Option<Cost>,
    /// Of the chosen candidate.
    pub optimized: Option<Cost>,
}

impl Compiled {
    pub fn new(mut compilation: Compilation, models: &[Model]) -> Result<Self> {
        let savings = &compilation.savings;
        let calls = if savings.reuse > 1 { savings.reuse as usize } else { USUAL_REUSE };
        let output_tokens = savings.expected_output.unwrap_or_default() as usize;
        let change = |model: &Model| {
            let cost = |text: &str| {
                let usage = Usage::of(text, counting::count(&model.counter, text)?, calls, model)?;
                anyhow::Ok(Cost::of(model, [Usage { output_tokens, ..usage }]))
            };
            let (original, optimized) = (cost(&compilation.candidates[0].text)?, cost(&compilation.prompt)?);
            Ok(CostChange { model: model.name.clone(), exact: model.counter.is_exact(), original, optimized })
        };
        let costs: Vec<CostChange> = models.iter().map(change).collect::<Result<_>>()?;
        compilation.warnings.extend(costs.iter().filter_map(CostChange::warning));
        Ok(Self { compilation, costs })
    }
}

impl CostChange {
    fn warning(&self) -> Option<Warning> {
        let (original, optimized) = self.original.as_ref().zip(self.optimized.as_ref())?;
        let minimum = optimized.cache_minimum.filter(|_| original.cached_tokens > 0 && optimized.cached_tokens == 0);
        let message = say::costs_more(self.model.as_str(), minimum.map(say::start_under_minimum));
        (optimized.with_caching > original.with_caching).then(|| Warning::new(message))
    }
}
