//! Counts requests, and writes the counts in Prometheus's text format.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use axum::http::StatusCode;

const BUCKET_SECONDS: [f64; 9] = [0.001, 0.005, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0, 30.0];

/// Keyed by the declared routes, never by a path that a client chose, so it cannot grow.
#[derive(Default)]
pub(super) struct Metrics(Mutex<BTreeMap<&'static str, RouteCounts>>);

#[derive(Clone, Default)]
struct RouteCounts {
    by_status: BTreeMap<u16, u64>,
    within_bucket: [u64; BUCKET_SECONDS.len()],
    seconds: f64,
}

/// A figure that is kept elsewhere. It is a counter if its name ends in `_total`, and otherwise a gauge.
pub(super) struct Reading {
    pub(super) name: &'static str,
    pub(super) help: &'static str,
    pub(super) value: u64,
}

impl Metrics {
    pub(super) fn record(&self, route: &'static str, status: StatusCode, took: Duration) {
        let seconds = took.as_secs_f64();
        let mut routes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let counts = routes.entry(route).or_default();
        *counts.by_status.entry(status.as_u16()).or_default() += 1;
        counts.seconds += seconds;
        for (count, bound) in counts.within_bucket.iter_mut().zip(BUCKET_SECONDS) {
            *count += u64::from(seconds <= bound);
        }
    }

    pub(super) fn render(&self, readings: impl IntoIterator<Item = Reading>) -> Result<String, fmt::Error> {
        let routes = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let mut text = heading("hone_requests_total", "counter", "Requests answered.");
        for (route, counts) in &routes {
            for (status, count) in &counts.by_status {
                writeln!(text, r#"hone_requests_total{{route="{route}",status="{status}"}} {count}"#)?;
            }
        }
        text += &heading("hone_request_seconds", "histogram", "Time from the headers to the reply.");
        for (route, counts) in &routes {
            let all: u64 = counts.by_status.values().sum();
            let buckets = BUCKET_SECONDS.map(|bound| bound.to_string()).into_iter().zip(counts.within_bucket);
            for (bound, count) in buckets.chain([("+Inf".to_owned(), all)]) {
                writeln!(text, r#"hone_request_seconds_bucket{{route="{route}",le="{bound}"}} {count}"#)?;
            }
            writeln!(text, r#"hone_request_seconds_sum{{route="{route}"}} {}"#, counts.seconds)?;
            writeln!(text, r#"hone_request_seconds_count{{route="{route}"}} {all}"#)?;
        }
        for Reading { name, help, value } in readings {
            let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
            writeln!(text, "{}{name} {value}", heading(name, kind, help))?;
        }
        Ok(text)
    }
}

fn heading(name: &str, kind: &str, help: &str) -> String {
    format!("# HELP {name} {help}\n# TYPE {name} {kind}\n")
}
