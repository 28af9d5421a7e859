//! Commands that call a model, against servers that the tests start on loopback.

mod cases;
mod compile;
mod doctor;
mod enhance;
mod evidence;
mod switching_on;
mod test;

use prompthone_mock_provider::{MockProvider, Response};
use serde_json::json;

use crate::sandbox::Sandbox;

pub(crate) const DRAFT: &str = "write a blog post about dogs";
pub(crate) const BETTER: &str = "Write a blog post about dogs. Use a friendly tone and short paragraphs.";

/// A provider `local` with these models, as ids and tiers.
pub(crate) fn config(server: &MockProvider, models: &[(&str, u8)]) -> String {
    let model = |(id, tier): &(&str, u8)| format!("{{ provider = 'local', id = '{id}', tier = {tier} }}");
    let models: Vec<String> = models.iter().map(model).collect();
    format!("models = [{}]\n[providers.local]\nkind = 'openai'\nbase_url = '{}'\n", models.join(", "), server.url())
}

/// One model, for tests in which the router's own timeouts must not be what ends a call.
pub(crate) fn patient_config(server: &MockProvider) -> String {
    let config = config(server, &[("m", 3)]).replace("tier = 3", "tier = 3, timeout_ms = 600000");
    format!("deadline-ms = 600000\n{config}")
}

/// A user whose one model, `local/m`, follows a script.
pub(crate) fn with_model(responses: impl IntoIterator<Item = Response>) -> (Sandbox, MockProvider) {
    let (sandbox, server) = (Sandbox::new(), MockProvider::script(responses));
    sandbox.user_config(&config(&server, &[("m", 3)]));
    (sandbox, server)
}

/// A model's answer to `enhance`.
pub(crate) fn rewrite(text: &str) -> Response {
    Response::chat(json!({"intent": "video", "scores": {"specificity": 5, "context": 5, "format": 5}, "rewrite": text}))
}
