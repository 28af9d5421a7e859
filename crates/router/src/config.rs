//! What a user says about providers and models.

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroU32;

use serde::Deserialize;

/// The providers and models to route between.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Config {
    /// An entry switches its provider on. One with a preset's name needs to hold only what differs.
    pub providers: BTreeMap<String, ProviderConfig>,
    /// Tried in this order within a tier. They replace their provider's preset models, and switch a preset on.
    pub models: Vec<ModelConfig>,
    /// If not empty, exactly these are on, each as `PROVIDER` or `PROVIDER/MODEL`.
    pub only: Vec<String>,
    /// The time for one request, over all attempts. By default 30 seconds, or twice the longest timeout if longer.
    pub deadline_ms: Option<NonZeroU32>,
}

impl Config {
    /// Whether any provider is switched on.
    pub fn is_on(&self) -> bool {
        !self.switched_on().is_empty()
    }

    pub(crate) fn switched_on(&self) -> Vec<&str> {
        if !self.only.is_empty() {
            return self.only.iter().map(String::as_str).collect();
        }
        let enabled = |name: &&str| self.providers.get(*name).is_none_or(|entry| entry.enabled != Some(false));
        let names = self.models.iter().map(|model| &model.provider).chain(self.providers.keys());
        names.map(String::as_str).filter(enabled).collect()
    }
}

/// Where a provider is, and how to talk to it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ProviderConfig {
    /// The wire format.
    pub kind: Option<WireFormat>,
    /// The address up to and including the API's version.
    pub base_url: Option<String>,
    /// The name of the variable that holds the key. Empty for no key.
    pub api_key_env: Option<String>,
    /// `false` leaves the provider off unless [`Config::only`] names it.
    pub enabled: Option<bool>,
    /// What an OpenAI-compatible provider calls the output cap.
    pub max_tokens_field: Option<MaxTokensField>,
    /// The default for this provider's models.
    pub reasoning_effort: Option<String>,
    /// The default for this provider's models.
    pub timeout_ms: Option<NonZeroU32>,
}

impl ProviderConfig {
    pub(crate) fn over(self, preset: Self) -> Self {
        Self {
            kind: self.kind.or(preset.kind),
            base_url: self.base_url.or(preset.base_url),
            api_key_env: self.api_key_env.or(preset.api_key_env),
            enabled: self.enabled,
            max_tokens_field: self.max_tokens_field.or(preset.max_tokens_field),
            reasoning_effort: self.reasoning_effort.or(preset.reasoning_effort),
            timeout_ms: self.timeout_ms.or(preset.timeout_ms),
        }
    }
}

/// One model of a provider.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ModelConfig {
    /// A preset, or a key of [`Config::providers`].
    pub provider: String,
    /// By default, the first chat model that the provider lists.
    pub id: Option<String>,
    /// The hardest requests that it may take, from 1 to 3. By default 3, which takes any.
    pub tier: Option<u8>,
    /// The time for one call. By default 15 seconds.
    pub timeout_ms: Option<NonZeroU32>,
    /// How hard it should think, in the provider's own words, such as `none` or `low`.
    pub reasoning_effort: Option<String>,
}

/// The shape of a provider's requests and replies.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum WireFormat {
    /// `POST /chat/completions`
    OpenAi,
    /// `POST /models/ID:generateContent`
    Gemini,
    /// `POST /messages`
    Anthropic,
}

/// The two names of the output cap among OpenAI-compatible providers.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MaxTokensField {
    /// The older name, and the only one that Ollama reads.
    #[default]
    MaxTokens,
    /// The only one that OpenAI's current models accept.
    MaxCompletionTokens,
}

/// Why a [`Config`] cannot be used.
#[derive(Clone, Debug)]
pub struct ConfigError(pub(crate) String);

impl fmt::Display for ConfigError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for ConfigError {}
