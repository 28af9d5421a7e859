//! The routes, and what surrounds every one of them.

use std::sync::Arc;
use std::time::Instant;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::CONTENT_TYPE;
use axum::http::{Method, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use prompthone_lab::Models;
use serde::Serialize;

use super::app::App;
use super::metrics::Reading;
use super::reply::{Json, Refusal};
use super::status::{Health, ModelList};
use super::{access, openapi, page, pipeline};
use crate::operations::OPERATIONS;

type Route = (Method, &'static str, MethodRouter<Arc<App>>);

pub(super) fn router(app: App) -> serde_json::Result<Router> {
    let mut routes: Vec<Route> = vec![
        (Method::GET, "/", get(|| async { page::INDEX })),
        (Method::GET, "/healthz", fixed(&Health::UP)?),
        (Method::GET, "/openapi.json", fixed(&openapi::document())?),
        (Method::GET, "/metrics", get(metrics)),
        (Method::GET, "/v1/models", get(models)),
    ];
    routes.extend(OPERATIONS.map(|operation| {
        let answer = move |State(app), request| pipeline::answer(app, operation, request);
        (Method::POST, operation.path, post(answer))
    }));
    let not_found = not_found(&routes);
    routes.extend(page::ASSETS.map(|(path, file)| (Method::GET, path, get(move || async move { file }))));

    let app = Arc::new(app);
    let paths: Arc<[&'static str]> = routes.iter().map(|(_, path, _)| *path).collect();
    let router = routes.into_iter().fold(Router::new(), |router, (method, path, handler)| {
        let wrong_method = Refusal::new(StatusCode::METHOD_NOT_ALLOWED, format_args!("{path} takes {method}"));
        router.route(path, handler.fallback(|| async { wrong_method }))
    });
    Ok(router
        .fallback(|| async { not_found })
        .layer(access::cors())
        .layer(from_fn_with_state((Arc::clone(&app), paths), admit_and_record))
        .with_state(app))
}

async fn admit_and_record(
    State((app, paths)): State<(Arc<App>, Arc<[&'static str]>)>,
    request: Request,
    next: Next,
) -> Response {
    let started = Instant::now();
    // A path that is not ours could hold anything, a prompt included.
    let route = paths.iter().copied().find(|&path| path == request.uri().path()).unwrap_or("other");
    let response = match app.access.check_host_and_origin(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    let (status, took) = (response.status(), started.elapsed());
    app.metrics.record(route, status, took);
    if status.is_success() {
        tracing::debug!(route, status = status.as_u16(), ?took, "answered");
    } else {
        tracing::info!(route, status = status.as_u16(), ?took, "refused");
    }
    response
}

fn fixed(object: &impl Serialize) -> serde_json::Result<MethodRouter<Arc<App>>> {
    let json = Json::of(object)?;
    Ok(get(|| async { json }))
}

fn not_found(routes: &[Route]) -> Refusal {
    let routes: Vec<String> = routes.iter().map(|(method, path, _)| format!("{method} {path}")).collect();
    Refusal::new(StatusCode::NOT_FOUND, format_args!("no such route; expected one of {}", routes.join(", ")))
}

async fn models(State(app): State<Arc<App>>, request: Request) -> Result<Json, Refusal> {
    app.access.check_token(request.headers())?;
    let health = app.models.as_deref().map(Models::health).unwrap_or_default();
    Ok(Json::of(&ModelList { models: health.into_iter().map(Into::into).collect() })?)
}

async fn metrics(State(app): State<Arc<App>>, request: Request) -> Result<impl IntoResponse, Refusal> {
    app.access.check_token(request.headers())?;
    let in_flight = Reading {
        name: "hone_requests_in_flight",
        help: "Prompts being read, queued or answered.",
        value: app.requests_in_flight() as u64,
    };
    let readings = [in_flight].into_iter().chain(app.model_calls.readings());
    let text = app.metrics.render(readings).map_err(|_| Refusal::internal())?;
    Ok(([(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text))
}
