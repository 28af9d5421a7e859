//! JSON replies and JSON errors.

use std::fmt::Display;
use std::time::Duration;

use axum::body::Bytes;
use axum::http::header::{CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;
use serde_json::value::RawValue;

use crate::operations::{self, Failure};

/// A serialised JSON object, cheap to clone.
#[derive(Clone)]
pub(super) struct Json(Bytes);

impl Json {
    pub(super) fn of(object: &impl Serialize) -> serde_json::Result<Self> {
        serde_json::to_vec(object).map(Self::from)
    }

    pub(super) fn size(&self) -> usize {
        self.0.len()
    }

    /// Added last, since requests with different ids can share one answer.
    pub(super) fn with_id(self, id: Option<&RawValue>) -> Self {
        match (id, self.0.strip_prefix(b"{")) {
            (Some(id), Some(fields)) => Self([b"{\"id\":", id.get().as_bytes(), b",", fields].concat().into()),
            _ => self,
        }
    }
}

impl From<operations::Json> for Json {
    fn from(json: operations::Json) -> Self {
        Self(json.into())
    }
}

impl IntoResponse for Json {
    fn into_response(self) -> Response {
        let headers = [
            (CONTENT_TYPE, HeaderValue::from_static("application/json")),
            (X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
        ];
        (headers, axum::body::Body::from(self.0)).into_response()
    }
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Error")]
pub(super) struct ErrorReply {
    error: String,
}

/// Why a request gets no result. The message may quote the request, so it is never logged.
#[derive(Clone)]
pub(super) struct Refusal {
    status: StatusCode,
    message: String,
    retry_after: Option<Duration>,
}

impl Refusal {
    pub(super) fn new(status: StatusCode, message: impl Display) -> Self {
        Self { status, message: format!("{message:#}"), retry_after: None }
    }

    pub(super) fn bad_request(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub(super) fn overloaded(message: &str, retry_after: Duration) -> Self {
        Self { retry_after: Some(retry_after), ..Self::new(StatusCode::TOO_MANY_REQUESTS, message) }
    }

    pub(super) fn internal() -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal error")
    }
}

impl From<serde_json::Error> for Refusal {
    fn from(_: serde_json::Error) -> Self {
        Self::internal()
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::BadRequest(error) => Self::bad_request(error),
            Failure::Unprocessable(error) => Self::new(StatusCode::UNPROCESSABLE_ENTITY, error),
            Failure::Internal => Self::internal(),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut response =
            (self.status, Json(json!(ErrorReply { error: self.message }).to_string().into())).into_response();
        if let Some(wait) = self.retry_after {
            let whole_seconds = wait.as_secs() + u64::from(wait.subsec_nanos() > 0);
            response.headers_mut().insert(RETRY_AFTER, whole_seconds.into());
        }
        if self.status == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}
