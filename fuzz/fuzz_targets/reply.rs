//! A provider's response in each wire format, and a model's reply to a draft. Nothing is sent anywhere.
#![cfg_attr(fuzzing, no_main)]

use std::time::SystemTime;

use prompthone_core::internal::clean_reply;
use prompthone_core::{EnhanceOptions, enhance};
use prompthone_fuzz::{Input, target};
use prompthone_router::{WireFormat, wire};
use reqwest::header::HeaderMap;
use serde_json::{Value, json};

target!(test);

fn test(bytes: &[u8]) {
    let input = Input::new(bytes);
    let (first, second) = input.halves();
    if input.is_on(0) {
        read_response(first, second);
    } else {
        judge_reply(&input, first, second);
    }
}

/// `head` is the status, then a header on each line.
fn read_response(head: &str, body: &str) {
    let status = head.lines().next().and_then(|line| line.parse().ok()).unwrap_or(200);
    let header = |(name, value): (&str, &str)| Some((name.parse().ok()?, value.parse().ok()?));
    let headers: HeaderMap = head.lines().filter_map(|line| header(line.split_once(": ")?)).collect();
    let json: Value = serde_json::from_str(body).unwrap_or_default();

    match wire::errors::failure(status, &headers, &json, SystemTime::UNIX_EPOCH) {
        Some(failure) => {
            assert!(failure.detail.chars().count() <= 300 && !failure.detail.contains(char::is_control), "{failure:?}");
        }
        None => assert!((200..300).contains(&status), "{status} is taken for success"),
    }
    for format in [WireFormat::OpenAi, WireFormat::Gemini, WireFormat::Anthropic] {
        if let Some(Ok(answer)) = wire::of(format).reply(&json).map(wire::Reply::into_answer) {
            assert!(!answer.trim().is_empty() && answer.len() < body.len(), "{answer:?}");
        }
    }
    let listed = wire::model_ids(&json).unwrap_or_default();
    assert!(listed.iter().all(|id| wire::is_listed(&format!("models/{id}"), &listed)), "{listed:?}");
}

fn judge_reply(input: &Input, draft: &str, reply: &str) {
    assert!(reply.contains(clean_reply(reply)), "cleaning adds text to {reply:?}");
    let mut options = EnhanceOptions::default();
    options.language = input.language();
    if input.is_on(1) {
        options.answers.insert("language".to_owned(), "Rust".to_owned());
    }
    // Few mutations leave JSON whole, so the guard is also reached without it.
    let reply = if input.is_on(2) { json!({"rewrite": reply}).to_string() } else { reply.to_owned() };
    match enhance(draft, &options).with_model_reply(draft, &options, "provider/model", &reply) {
        Ok(result) => {
            assert!((1.0..=5.0).contains(&result.scores.overall), "{result:?}");
            assert!(!result.rewrite.trim().is_empty(), "{reply:?} is taken as an empty rewrite of {draft:?}");
            assert!(!input.is_on(1) || result.rewrite.to_lowercase().contains("rust"), "an answer is lost: {result:?}");
        }
        Err(rejection) => assert!(!rejection.to_string().is_empty()),
    }
}
