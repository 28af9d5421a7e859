//! The `[prices]` tables of the configuration, and the model that a name stands for under them.

use std::collections::BTreeMap;

use prompthone_tokens::{Counter, Price};
use serde::{Deserialize, Deserializer, de};

/// Far above any real price, and low enough that no sum overflows.
const HIGHEST_RATE: f64 = 1e6;

/// By the model's name, in lower case.
#[derive(Clone, Default)]
pub struct Prices(BTreeMap<String, Rates>);

/// What is known of a model's price. Rates are in dollars for a million tokens.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case", expecting = "a table such as [prices.\"my-model\"]")]
pub(crate) struct Rates {
    #[serde(deserialize_with = "dollars")]
    pub(crate) input: Option<f64>,
    #[serde(deserialize_with = "dollars")]
    pub(crate) output: Option<f64>,
    #[serde(deserialize_with = "dollars")]
    pub(crate) cache_read: Option<f64>,
    #[serde(deserialize_with = "dollars")]
    pub(crate) cache_write: Option<f64>,
    #[serde(deserialize_with = "tokens")]
    pub(crate) cache_minimum: Option<usize>,
    #[serde(deserialize_with = "tokens")]
    pub(crate) context: Option<usize>,
    /// Of the built-in price that lies beneath.
    #[serde(skip)]
    pub(crate) date: Option<&'static str>,
}

/// A model that `--model`, the `model` key or a request named.
#[derive(Clone)]
pub struct Model {
    pub name: String,
    pub counter: Counter,
    pub(crate) configured: Option<Rates>,
}

impl Prices {
    /// A model that has a configured price and no known tokenizer gets a labelled estimate.
    pub(crate) fn model(&self, name: &str) -> Result<Model, prompthone_tokens::Error> {
        let configured = self.0.get(&name.to_lowercase()).copied();
        let counter = Counter::for_model(name).or_else(|error| configured.map(|_| Counter::stand_in()).ok_or(error))?;
        Ok(Model { name: name.to_owned(), counter, configured })
    }

    /// A table replaces the whole of an earlier one for the same model.
    pub(crate) fn extend(&mut self, later: &Self) {
        self.0.extend(later.0.clone());
    }
}

impl Model {
    pub(crate) fn rates(&self, input_tokens: usize) -> Rates {
        self.configured.unwrap_or_default().over(Price::for_model(&self.name, input_tokens))
    }
}

impl Rates {
    fn over(self, built_in: Option<Price>) -> Self {
        let Some(price) = built_in else { return self };
        Self {
            input: self.input.or(Some(price.input)),
            output: self.output.or(Some(price.output)),
            cache_read: self.cache_read.or(price.cache_read),
            cache_write: self.cache_write.or(price.cache_write),
            cache_minimum: self.cache_minimum.or(price.cache_minimum),
            context: self.context.or(price.context),
            date: Some(price.date),
        }
    }

    fn fault(self) -> Option<&'static str> {
        if self.input.is_none() || self.output.is_none() {
            Some("needs `input` and `output`, since the model has no built-in price")
        } else if self.cache_read.is_none() && (self.cache_write.is_some() || self.cache_minimum.is_some()) {
            Some("needs `cache-read` beside its other keys for the cache")
        } else {
            (self.context == Some(0)).then_some("needs a `context` above 0")
        }
    }
}

impl<'de> Deserialize<'de> for Prices {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut prices = BTreeMap::new();
        for (name, rates) in BTreeMap::<String, Rates>::deserialize(deserializer)? {
            let is_repeated = prices.insert(name.to_lowercase(), rates).is_some();
            let fault = rates.over(Price::for_model(&name, 0)).fault();
            if let Some(fault) = fault.or(is_repeated.then_some("is given twice; case is ignored")) {
                return Err(de::Error::custom(format_args!("the price of {name:?} {fault}")));
            }
        }
        Ok(Self(prices))
    }
}

fn dollars<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    match f64::deserialize(deserializer) {
        // `abs` turns -0 into 0.
        Ok(rate) if (0.0..=HIGHEST_RATE).contains(&rate) => Ok(Some(rate.abs())),
        _ => Err(de::Error::custom(format_args!(
            "a price is a number from 0 to {HIGHEST_RATE}, in dollars for a million tokens"
        ))),
    }
}

fn tokens<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<usize>, D::Error> {
    usize::deserialize(deserializer).map(Some).map_err(|_| de::Error::custom("expected a whole number of tokens"))
}
