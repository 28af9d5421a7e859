//! The calls that the coach needs, named after the server's routes.

use std::collections::BTreeMap;

use prompthone_core::{EnhanceOptions, Options, check, enhance};
use prompthone_tokens::Encoding;
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Classify { text: String, answers: BTreeMap<String, String> },
    Check { text: String },
    Count { text: String },
}

/// The result as JSON, or `{"error": ...}`.
pub(crate) fn answer(request: &[u8]) -> String {
    serde_json::from_slice(request)
        .and_then(run)
        .unwrap_or_else(|error| json!({ "error": error.to_string() }).to_string())
}

fn run(request: Request) -> serde_json::Result<String> {
    match request {
        Request::Classify { text, answers } => {
            let mut options = EnhanceOptions::default();
            options.answers = answers;
            serde_json::to_string(&enhance(&text, &options))
        }
        Request::Check { text } => serde_json::to_string(&check(&text, &Options::default())),
        Request::Count { text } => serde_json::to_string(&json!({ "tokens": Encoding::O200kBase.count(&text) })),
    }
}

#[cfg(test)]
mod tests {
    use super::answer;

    #[test]
    fn a_request_is_answered_as_json() {
        assert_eq!(answer(br#"{"count": {"text": "Fix the auth issue."}}"#), r#"{"tokens":5}"#);
    }

    #[test]
    fn a_bad_request_gets_an_error_that_names_the_cause() {
        assert!(answer(br#"{"count": {}}"#).starts_with(r#"{"error":"missing field `text`"#));
    }
}
