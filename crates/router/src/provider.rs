//! The HTTP side of one provider.

use std::error::Error;
use std::sync::OnceLock;

use reqwest::header::{CONTENT_TYPE, HeaderMap, HeaderValue};
use reqwest::{Client, Method, Response, Url, redirect};
use serde_json::Value;

use crate::clock::Clock;
use crate::config::{ConfigError, ProviderConfig, WireFormat};
use crate::failure::{Failure, FailureKind};
use crate::key::Key;
use crate::wire::{self, Call, Reply, Wire};

/// Far above any answer, and above the longest lists of models.
const MAX_REPLY_BYTES: usize = 4 << 20;

#[derive(Debug)]
pub(crate) struct Provider {
    pub(crate) name: String,
    format: WireFormat,
    pub(crate) base_url: Url,
    key_variable: Option<String>,
    key: Option<Key>,
    /// Made on first use, since loading root certificates takes milliseconds.
    client: OnceLock<Result<Client, Failure>>,
}

impl Provider {
    pub(crate) fn new(
        name: &str,
        settings: &ProviderConfig,
        variable: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Self, ConfigError> {
        // No value is quoted, as a misplaced key would be among them.
        let invalid = |problem: &str| ConfigError(format!("provider `{name}`: {problem}"));
        if name.is_empty() || name.contains('/') {
            return Err(invalid("a name cannot be empty or hold `/`"));
        }
        let format = settings.kind.ok_or_else(|| invalid("set `kind` to openai, gemini or anthropic"))?;
        let base_url = (settings.base_url.as_deref().and_then(|url| Url::parse(url).ok()))
            .filter(|url| matches!(url.scheme(), "http" | "https"))
            .ok_or_else(|| invalid("set `base_url` to an address that starts with https:// or http://"))?;
        if !base_url.username().is_empty() || base_url.password().is_some() || base_url.query().is_some() {
            return Err(invalid("`base_url` cannot hold credentials or a query; use `api_key_env`"));
        }
        let key_variable = settings.api_key_env.clone().filter(|name| !name.is_empty());
        let key = key_variable.as_deref().and_then(variable).and_then(|value| Key::new(&value));
        let is_name = |name: &str| name.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_'));
        if key.is_none() && !key_variable.as_deref().is_none_or(is_name) {
            return Err(invalid("`api_key_env` takes the name of a variable, such as MY_KEY, and never the key"));
        }
        Ok(Self { name: name.to_owned(), format, base_url, key_variable, key, client: OnceLock::new() })
    }

    pub(crate) fn has_key(&self) -> bool {
        self.key.is_some()
    }

    pub(crate) fn require_key(&self) -> Result<(), Failure> {
        match (&self.key_variable, &self.key) {
            (Some(variable), None) => Err(FailureKind::MissingKey.because(format!("set {variable}"))),
            _ => Ok(()),
        }
    }

    pub(crate) async fn complete(&self, call: &Call<'_>, clock: &dyn Clock) -> Result<Reply, Failure> {
        let wire = self.wire();
        let json = self.exchange(self.url(&wire.path(call.model)), Some(wire.body(call)), clock).await?;
        wire.reply(&json).ok_or_else(|| FailureKind::Malformed.because("not in the provider's wire format"))
    }

    pub(crate) async fn list_models(&self, clock: &dyn Clock) -> Result<Vec<String>, Failure> {
        let mut url = self.url("models");
        url.set_query(self.wire().whole_list_query());
        let json = self.exchange(url, None, clock).await.map_err(|failure| match failure.kind {
            FailureKind::UnknownModel => FailureKind::Malformed.because("no list of models there; check `base_url`"),
            _ => failure,
        })?;
        wire::model_ids(&json).ok_or_else(|| FailureKind::Malformed.because("not a list of models"))
    }

    fn wire(&self) -> &'static dyn Wire {
        wire::of(self.format)
    }

    fn url(&self, path: &str) -> Url {
        let mut url = self.base_url.clone();
        url.set_path(&format!("{}/{path}", self.base_url.path().trim_end_matches('/')));
        url
    }

    async fn exchange(&self, url: Url, body: Option<Value>, clock: &dyn Clock) -> Result<Value, Failure> {
        self.require_key()?;
        let client = self.client.get_or_init(|| self.connect()).clone()?;
        let request = match body {
            Some(body) => client.post(url).header(CONTENT_TYPE, "application/json").body(body.to_string()),
            None => client.request(Method::GET, url),
        };
        let mut response = request.headers(self.headers()).send().await.map_err(unreachable)?;
        if response.status().is_redirection() {
            return Err(FailureKind::Redirected.because("check `base_url`"));
        }
        let bytes = read_bounded(&mut response).await?;
        let mut json = serde_json::from_slice(&bytes).unwrap_or(Value::Null);
        if let Some(key) = &self.key {
            key.hide_in(&mut json);
        }
        match wire::errors::failure(response.status().as_u16(), response.headers(), &json, clock.date()) {
            Some(failure) => Err(failure),
            None => Ok(json),
        }
    }

    fn headers(&self) -> HeaderMap {
        let (name, prefix) = self.wire().key_header();
        let mut headers = HeaderMap::new();
        if let Some(value) = self.key.as_ref().and_then(|key| key.header(prefix)) {
            headers.insert(name, value);
        }
        if let Some((name, value)) = self.wire().version_header() {
            headers.insert(name, HeaderValue::from_static(value));
        }
        headers
    }

    fn connect(&self) -> Result<Client, Failure> {
        let builder = Client::builder()
            .user_agent(concat!("prompthone/", env!("CARGO_PKG_VERSION")))
            .redirect(redirect::Policy::none())
            .tls_built_in_root_certs(self.base_url.scheme() == "https" || !self.is_local());
        // What is meant for this machine must not leave it through a proxy.
        if self.is_local() { builder.no_proxy() } else { builder }.build().map_err(unreachable)
    }

    fn is_local(&self) -> bool {
        let host = self.base_url.host_str().unwrap_or_default().trim_matches(['[', ']']);
        host == "localhost" || host.parse().is_ok_and(|ip: std::net::IpAddr| ip.is_loopback() || ip.is_unspecified())
    }
}

async fn read_bounded(response: &mut Response) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(unreachable)? {
        if bytes.len() + chunk.len() > MAX_REPLY_BYTES {
            return Err(FailureKind::Malformed.because(format!("over {} MiB", MAX_REPLY_BYTES >> 20)));
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

/// Keeps the innermost cause, which is the one that a user can act on.
fn unreachable(error: reqwest::Error) -> Failure {
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
    FailureKind::Unreachable.because(causes.last().map(ToString::to_string).unwrap_or_default())
}
