//! Reads any provider's error. Gateways mix the formats, and their marks do not clash, so one reader serves all.

use std::time::{Duration, SystemTime};

use reqwest::header::HeaderMap;
use serde_json::Value;

use super::items;
use crate::failure::{Failure, FailureKind};

const MAX_DETAIL_CHARACTERS: usize = 300;
const DAY_SECONDS: u64 = 24 * 3600;
/// Gemini's daily quotas start anew at midnight Pacific time, which is 08:00 UTC at the latest.
const QUOTA_RESET_SECONDS: u64 = 8 * 3600;
/// These concern the whole account, though most come with a 400, like a fault in one request.
const NO_CREDIT_MARKS: [&str; 3] = ["insufficient_quota", "billing_hard_limit_reached", "blocked_api_access"];
const ACCOUNT_MARKS: [&str; 3] = ["FAILED_PRECONDITION", "billing_not_active", "organization_restricted"];

/// `None` if the response is no error.
pub fn failure(status: u16, headers: &HeaderMap, json: &Value, date: SystemTime) -> Option<Failure> {
    // Gemini's OpenAI-compatible layer wraps its errors in an array.
    let error = &json.get(0).unwrap_or(json)["error"];
    let status = match status {
        200..300 if error.is_null() => return None,
        // A gateway that has already sent its headers can report an error only in the body.
        200..300 => error["code"].as_u64().and_then(|code| u16::try_from(code).ok()).unwrap_or(500),
        _ => status,
    };
    let message = [&error["message"], error, &json["message"]].into_iter().find_map(Value::as_str).unwrap_or_default();
    let wait = daily_quota_wait(error, date).or_else(|| header_wait(headers, date)).or_else(|| retry_delay(error));
    let kind = kind(status, error, &message.to_lowercase(), wait.is_some());
    let detail = if message.is_empty() || matches!(kind, FailureKind::BadKey) {
        // Providers quote part of a key that they refuse.
        format!("HTTP {status}")
    } else {
        message.chars().take(MAX_DETAIL_CHARACTERS).map(|c| if c.is_control() { ' ' } else { c }).collect()
    };
    Some(Failure { kind, detail, wait })
}

fn kind(status: u16, error: &Value, message: &str, states_wait: bool) -> FailureKind {
    let reasons = || items(&error["details"]).map(|detail| &detail["reason"]);
    let marked = |mark: &str| {
        ["code", "type", "status"].map(|key| &error[key]).into_iter().chain(reasons()).any(|value| value == mark)
    };
    let says = |words: &[&str]| words.iter().any(|word| message.contains(word));
    match status {
        401 => FailureKind::BadKey,
        400 | 403 if marked("API_KEY_INVALID") || says(&["api key"]) => FailureKind::BadKey,
        402 => FailureKind::NoCredit,
        _ if NO_CREDIT_MARKS.into_iter().any(marked) || says(&["credit balance", "api usage limit"]) => {
            FailureKind::NoCredit
        }
        _ if ACCOUNT_MARKS.into_iter().any(marked) || says(&["organization has been disabled"]) => {
            FailureKind::AccountRefused
        }
        // Anthropic states a wait on every 429 but that of a spend cap.
        429 if marked("rate_limit_error") && !states_wait && says(&["spend", "usage limit"]) => FailureKind::NoCredit,
        429 => FailureKind::RateLimited,
        403 => FailureKind::Forbidden,
        404 | 410 => FailureKind::UnknownModel,
        _ if ["model_not_found", "model_decommissioned", "model_not_supported"].into_iter().any(marked) => {
            FailureKind::UnknownModel
        }
        // Groq's way of saying that the output cap ended the JSON early.
        _ if marked("json_validate_failed") => FailureKind::CutOff,
        408 | 498 | 500.. => FailureKind::ServerError,
        _ => FailureKind::BadRequest,
    }
}

fn header_wait(headers: &HeaderMap, date: SystemTime) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok();
    let until = |text: &str| Some(httpdate::parse_http_date(text).ok()?.duration_since(date).unwrap_or_default());
    let in_milliseconds = header("retry-after-ms").and_then(seconds).map(|wait| wait / 1000);
    in_milliseconds.or_else(|| header("retry-after").and_then(|text| seconds(text).or_else(|| until(text))))
}

fn retry_delay(error: &Value) -> Option<Duration> {
    items(&error["details"]).find_map(|detail| seconds(detail["retryDelay"].as_str()?.strip_suffix('s')?))
}

fn daily_quota_wait(error: &Value, date: SystemTime) -> Option<Duration> {
    let mut violations = items(&error["details"]).flat_map(|detail| items(&detail["violations"]));
    violations.find(|violation| violation["quotaId"].as_str().is_some_and(|id| id.contains("PerDay")))?;
    let now = date.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs();
    Some(Duration::from_secs(DAY_SECONDS - now.saturating_sub(QUOTA_RESET_SECONDS) % DAY_SECONDS))
}

fn seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.trim().parse().ok()?).ok()
}
