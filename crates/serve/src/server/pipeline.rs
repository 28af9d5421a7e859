//! Takes a posted record from its bytes to its reply.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use prompthone_lab::Models;
use prompthone_project::record::Record;
use serde_json::value::RawValue;

use super::app::App;
use super::body;
use super::cache::Key;
use super::model_calls::CACHE_HEADER;
use super::reply::{Json, Refusal};
use crate::operations::{Call, Operation, Progress};

/// As far as a request gets without waiting.
enum Computed {
    Reply(Json),
    Pending { key: Key, call: Call, id: Option<Box<RawValue>> },
}

pub(super) async fn answer(
    app: Arc<App>,
    operation: &'static Operation,
    request: Request,
) -> Result<Response, Refusal> {
    app.access.check_token(request.headers())?;
    // Taken before the body is read, so that it bounds the memory too.
    let slot = app.request_slots.try_acquire();
    let _slot = slot.map_err(|_| Refusal::overloaded("too many requests at once", Duration::from_secs(1)))?;
    let body = body::read(request.into_body(), app.limits.client_timeout()).await?;
    let compute_with = |models| {
        let (shared, body) = (Arc::clone(&app), body.clone());
        app.workers.run(body.len(), move || compute(&shared, operation, &body, models))
    };
    let (json, how) = match compute_with(app.models.clone()).await? {
        Computed::Reply(json) => return Ok(json.into_response()),
        Computed::Pending { key, call, id } => match app.model_calls.answer(key, call).await? {
            Some((json, how)) => (json.with_id(id.as_deref()), how),
            None => match compute_with(None).await? {
                Computed::Reply(json) => (json, "miss"),
                Computed::Pending { .. } => return Err(Refusal::internal()),
            },
        },
    };
    Ok(([(CACHE_HEADER, how)], json).into_response())
}

fn compute(app: &App, operation: &Operation, body: &[u8], models: Option<Arc<Models>>) -> Result<Computed, Refusal> {
    let record = Record::parse(body).map_err(Refusal::bad_request)?;
    Ok(match operation.start(&record, &["id"], &app.settings, models)? {
        Progress::Ready(json) => Computed::Reply(Json::from(json).with_id(record.id())),
        Progress::NeedsModel(call) => {
            Computed::Pending { key: Key::of(operation.path, &record), call, id: record.id().map(RawValue::to_owned) }
        }
    })
}
