//! One type for every way of counting: an encoding, an estimate, or an open model's tokenizer.

#[cfg(feature = "open-models")]
use std::sync::Arc;

use crate::estimate::{Estimate, STAND_IN};
use crate::models::{self, Method};
#[cfg(feature = "open-models")]
use crate::open_model::OpenModel;
use crate::{Encoding, Error};

/// Counts tokens, and says what it counts with. Cheap to clone and safe to share between threads.
///
/// The default counts `o200k_base` exactly.
#[derive(Clone, Debug)]
pub struct Counter(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Exact(Encoding),
    Estimate(&'static Estimate),
    #[cfg(feature = "open-models")]
    OpenModel(Arc<OpenModel>),
}

impl Counter {
    /// The counter for a model such as `gpt-4o`, `openai/gpt-4o` or `gpt-oss:20b`. Case is ignored.
    ///
    /// A known model without a public tokenizer gets an estimate: see [`Counter::is_exact`].
    ///
    /// # Errors
    ///
    /// [`Error::UnknownModel`] for any other name.
    pub fn for_model(name: &str) -> Result<Self, Error> {
        match models::method_for(name).ok_or_else(|| Error::UnknownModel(name.to_owned()))? {
            Method::Exact(encoding) => Ok(encoding.into()),
            Method::Estimate(estimate) => Ok(Self(Kind::Estimate(estimate))),
        }
    }

    /// The `o200k_base` count, labelled as an estimate, for a model whose tokenizer is not known.
    pub fn stand_in() -> Self {
        Self(Kind::Estimate(&STAND_IN))
    }

    /// The counter for the content of a Hugging Face `tokenizer.json`, known as `label` in results and errors.
    ///
    /// It counts the whole text and nothing else: truncation, padding, dropout and special tokens are off.
    ///
    /// # Errors
    ///
    /// [`Error::Tokenizer`] if `json` does not describe a tokenizer.
    #[cfg(feature = "open-models")]
    pub fn from_tokenizer_json(label: &str, json: &[u8]) -> Result<Self, Error> {
        Ok(Self(Kind::OpenModel(Arc::new(OpenModel::load(label, json)?))))
    }

    /// The number of tokens in `text`.
    ///
    /// # Errors
    ///
    /// [`Error::Tokenizer`] if an open model's tokenizer rejects the text. No other counter can fail.
    pub fn count(&self, text: &str) -> Result<usize, Error> {
        match &self.0 {
            Kind::Exact(encoding) => Ok(encoding.count(text)),
            Kind::Estimate(estimate) => Ok(estimate.count(text)),
            #[cfg(feature = "open-models")]
            Kind::OpenModel(model) => model.count(text),
        }
    }

    /// What the counts come from: `o200k_base`, `estimate for Claude from 4.7`, or a tokenizer file's label.
    pub fn label(&self) -> &str {
        match &self.0 {
            Kind::Exact(encoding) => encoding.name(),
            Kind::Estimate(estimate) => estimate.label,
            #[cfg(feature = "open-models")]
            Kind::OpenModel(model) => model.label(),
        }
    }

    /// False if the counts are estimated from another model's tokenizer.
    pub fn is_exact(&self) -> bool {
        !matches!(self.0, Kind::Estimate(_))
    }
}

impl Default for Counter {
    fn default() -> Self {
        Encoding::default().into()
    }
}

impl From<Encoding> for Counter {
    fn from(encoding: Encoding) -> Self {
        Self(Kind::Exact(encoding))
    }
}
