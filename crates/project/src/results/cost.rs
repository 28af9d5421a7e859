//! What calls to a model cost, with and without the provider's cache of prefixes.

use std::collections::BTreeSet;

use anyhow::Result;
use prompthone_core::internal::stable_prefix;
use schemars::JsonSchema;
use serde::Serialize;

use crate::counting;
use crate::prices::Model;

const TOKENS_IN_A_RATE: f64 = 1e6;

/// Calls of one size. Tokens are those of each call.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub calls: usize,
    pub input_tokens: usize,
    /// The first of the input tokens, which are the same in every call.
    pub stable_tokens: usize,
    pub output_tokens: usize,
    /// Usages with the same number start with the same text, so they share one write to the cache.
    pub prompt: usize,
}

impl Usage {
    /// `calls` with `text`, which is stable up to its first variable that changes with each call.
    pub fn of(text: &str, input_tokens: usize, calls: usize, model: &Model) -> Result<Self> {
        let stable = stable_prefix(text);
        let stable_tokens =
            if stable.len() == text.len() { input_tokens } else { counting::count(&model.counter, stable)? };
        Ok(Self { calls, input_tokens, stable_tokens, ..Self::default() })
    }
}

/// What calls to a model cost. Sums are in US dollars, for all the calls together.
#[derive(Clone, Serialize, JsonSchema)]
pub struct Cost {
    pub model: String,
    pub calls: usize,
    pub without_caching: f64,
    /// The first call writes the stable start of the prompt to the cache, and the others read it.
    pub with_caching: f64,
    /// The part of either sum that is for output.
    pub output: f64,
    /// The tokens of a call that the cache holds; 0 if the stable start is under the minimum.
    pub cached_tokens: usize,
    /// False if no price for reading the cache is known.
    pub has_cache: bool,
    /// The fewest tokens that the cache takes. Without it, a prompt of any length counts as cached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cache_minimum: Option<usize>,
    /// The most tokens that the model reads.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context: Option<usize>,
    /// Whether the input of some call is longer than `context`.
    pub exceeds_context: bool,
    /// The day of the built-in prices, as `YYYY-MM-DD`. Absent for a model that only the configuration prices.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prices_date: Option<&'static str>,
    /// Whether the configuration sets any part of the price.
    pub configured: bool,
}

impl Cost {
    /// `None` if the model has no price.
    pub fn of(model: &Model, usages: impl IntoIterator<Item = Usage>) -> Option<Self> {
        let usual = model.rates(0);
        let mut cost = usual.input.map(|_| Self {
            model: model.name.clone(),
            calls: 0,
            without_caching: 0.0,
            with_caching: 0.0,
            output: 0.0,
            cached_tokens: 0,
            has_cache: usual.cache_read.is_some(),
            cache_minimum: usual.cache_minimum,
            context: usual.context,
            exceeds_context: false,
            prices_date: usual.date,
            configured: model.configured.is_some(),
        })?;
        let mut written = BTreeSet::new();
        for usage in usages.into_iter().filter(|usage| usage.calls > 0) {
            let rates = model.rates(usage.input_tokens);
            let (calls, input) = (usage.calls as f64, rates.input?);
            let stable = usage.stable_tokens.min(usage.input_tokens);
            let cached = if cost.has_cache && stable >= rates.cache_minimum.unwrap_or(0) { stable } else { 0 };
            let writes = f64::from(cached > 0 && written.insert(usage.prompt));
            let cache_rates =
                writes * rates.cache_write.unwrap_or(input) + (calls - writes) * rates.cache_read.unwrap_or(input);
            let output = calls * usage.output_tokens as f64 * rates.output?;
            cost.without_caching += calls * input * usage.input_tokens as f64 + output;
            cost.with_caching +=
                calls * input * (usage.input_tokens - cached) as f64 + cache_rates * cached as f64 + output;
            cost.output += output;
            cost.calls = cost.calls.saturating_add(usage.calls);
            cost.cached_tokens = cost.cached_tokens.max(cached);
            cost.exceeds_context |= rates.context.is_some_and(|context| usage.input_tokens > context);
        }
        for sum in [&mut cost.without_caching, &mut cost.with_caching, &mut cost.output] {
            *sum = in_dollars(*sum);
        }
        Some(cost)
    }
}

/// Rounded far below a cent, so that JSON shows no noise from binary fractions.
fn in_dollars(tokens_times_rate: f64) -> f64 {
    const STEPS: f64 = 1e4;
    (tokens_times_rate * STEPS).round() / (STEPS * TOKENS_IN_A_RATE)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prices::Prices;

    const PRICES: &str = "m = { input = 2, output = 10, cache-read = 0.2, cache-write = 2.5, cache-minimum = 1000 }
        plain = { input = 2, output = 10, context = 1000 }";

    fn cost(name: &str, usages: &[Usage]) -> Cost {
        Cost::of(&toml::from_str::<Prices>(PRICES).unwrap().model(name).unwrap(), usages.iter().copied()).unwrap()
    }

    fn usage(calls: usize, input_tokens: usize, stable_tokens: usize) -> Usage {
        Usage { calls, input_tokens, stable_tokens, ..Usage::default() }
    }

    fn sums(name: &str, usages: &[Usage]) -> (f64, f64) {
        let cost = cost(name, usages);
        (cost.without_caching, cost.with_caching)
    }

    #[test]
    fn the_first_call_writes_and_the_others_read() {
        assert_eq!(sums("m", &[usage(1, 1000, 1000)]), (0.002, 0.0025));
        assert_eq!(sums("m", &[usage(11, 1000, 5000)]), (0.022, 0.0045));
        assert_eq!(sums("m", &[Usage { output_tokens: 100, ..usage(11, 1500, 1000) }]), (0.044, 0.0265));
        assert_eq!(sums("m", &[usage(0, 1000, 1000)]), (0.0, 0.0));
    }

    #[test]
    fn nothing_is_gained_under_the_minimum_or_without_a_cache() {
        assert_eq!(sums("m", &[usage(10, 2000, 999)]), (0.04, 0.04));
        assert_eq!(sums("plain", &[usage(10, 2000, 2000)]), (0.04, 0.04));
    }

    #[test]
    fn each_prompt_is_written_once() {
        let first = usage(1, 1000, 1000);
        assert_eq!(sums("m", &[first, first]).1, 0.0027);
        assert_eq!(sums("m", &[first, Usage { prompt: 1, ..first }]).1, 0.005);
    }

    #[test]
    fn the_tier_and_the_context_go_by_each_call() {
        let rate = |calls, tokens| sums("gpt-5.4", &[usage(calls, tokens, 0)]).0;
        assert!(rate(1, 300_000) > 1.5 * rate(3, 100_000));
        assert!(!cost("plain", &[usage(9, 1000, 0)]).exceeds_context);
        assert!(cost("plain", &[usage(1, 1001, 0), usage(1, 5, 0)]).exceeds_context);
    }
}
