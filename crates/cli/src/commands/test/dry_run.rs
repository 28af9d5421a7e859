//! Prints what a run would spend, with its price if a model is named.

use anyhow::Result;
use prompthone_lab::testing::Forecast;
use prompthone_project::results::basis::qualifier;
use prompthone_project::results::cost::{Cost, Usage};
use prompthone_project::settings::Settings;
use serde::Serialize;

use super::terminal;
use crate::output;
use crate::render::money;

#[derive(Serialize)]
struct Priced<'a> {
    #[serde(flatten)]
    forecast: &'a Forecast,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Cost>,
}

/// Every answer is priced as if it reached the cap.
pub(super) fn print(forecast: &Forecast, settings: &Settings, max_calls: usize, as_json: bool) -> Result<()> {
    let usages = forecast.sizes.iter().map(|(&(prompt, input_tokens, stable_tokens), &calls)| Usage {
        calls,
        input_tokens,
        stable_tokens,
        output_tokens: forecast.max_output_tokens as usize,
        prompt,
    });
    let model = settings.model.as_ref();
    let cost = model.and_then(|model| Cost::of(model, usages));
    if as_json {
        return output::print_json(&Priced { forecast, cost });
    }
    let about = format!("up to {}", qualifier(settings.counter.is_exact()));
    let price = model.map(|model| money::describe(&model.name, cost.as_ref(), &about));
    output::print_styled(&(terminal::forecast(forecast, max_calls) + &price.unwrap_or_default()))
}
