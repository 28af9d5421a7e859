//! Takes a posted record from its bytes to its reply.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::Request;

use super::app::App;
use super::operations::Operation;
use super::reply::{Json, Refusal};
use super::{body, options};
use crate::jsonl::Record;

pub(super) async fn answer(app: Arc<App>, operation: &'static Operation, request: Request) -> Result<Json, Refusal> {
    app.access.check_token(request.headers())?;
    // Taken before the body is read, so that it bounds the memory too.
    let slot = app.request_slots.try_acquire();
    let _slot = slot.map_err(|_| Refusal::overloaded("too many requests at once", Duration::from_secs(1)))?;
    let body = body::read(request.into_body(), app.limits.client_timeout()).await?;
    let shared = Arc::clone(&app);
    app.workers.run(body.len(), move || compute(&shared, operation, &body)).await
}

fn compute(app: &App, operation: &Operation, body: &[u8]) -> Result<Json, Refusal> {
    let record = Record::parse(body).map_err(Refusal::bad_request)?;
    let job = options::read(&record, operation.options, &app.settings).map_err(Refusal::bad_request)?;
    Ok((operation.run)(job, &record)?.with_id(record.id()))
}
