//! What each `POST` route takes and computes. The results are those of the command line.

use axum::http::StatusCode;

use super::options::{self, Job};
use super::reply::{Json, Refusal};
use crate::commands::{Compiler, Count, RefineOutcome, enhance_options};
use crate::jsonl::Record;

pub(super) struct Operation {
    pub(super) path: &'static str,
    /// The keys that a request may hold beside `text` and `id`.
    pub(super) options: &'static [&'static str],
    pub(super) run: fn(Job, &Record) -> Result<Json, Refusal>,
}

pub(super) static OPERATIONS: &[Operation] = &[
    Operation { path: "/v1/classify", options: &["answers", "language"], run: classify },
    Operation {
        path: "/v1/refine",
        options: &["language", "select", "ignore", "strict", "unsafe_fixes", "encoding", "model"],
        run: refine,
    },
    Operation { path: "/v1/check", options: &["language", "select", "ignore", "strict"], run: check },
    Operation { path: "/v1/count", options: &["encoding", "model"], run: count },
    Operation { path: "/v1/verify", options: &["candidate", "language"], run: verify },
    Operation {
        path: "/v1/compile",
        options: &[
            "candidate",
            "language",
            "encoding",
            "model",
            "destination",
            "stage",
            "answer_language",
            "use",
            "accept_unverified",
            "reuse",
            "expected_output",
            "optimizer_tokens",
        ],
        run: compile,
    },
];

fn classify(Job { text, settings }: Job, record: &Record) -> Result<Json, Refusal> {
    let answers = record.strings_by_key("answers").map_err(Refusal::bad_request)?;
    Ok(Json::of(&prompthone_core::enhance(&text, &enhance_options(&settings, &answers)))?)
}

fn refine(Job { text, settings }: Job, _: &Record) -> Result<Json, Refusal> {
    let refinement = settings.run(&text, prompthone_core::refine);
    Ok(Json::of(&RefineOutcome::new(&text, refinement, &settings.counter).map_err(unprocessable)?)?)
}

fn check(Job { text, settings }: Job, _: &Record) -> Result<Json, Refusal> {
    Ok(Json::of(&settings.run(&text, prompthone_core::check))?)
}

fn count(Job { text, settings }: Job, _: &Record) -> Result<Json, Refusal> {
    Ok(Json::of(&Count::of(&text, &settings.counter).map_err(unprocessable)?)?)
}

fn verify(Job { text, settings }: Job, record: &Record) -> Result<Json, Refusal> {
    let candidate = record.string("candidate").map_err(Refusal::bad_request)?;
    Ok(Json::of(&prompthone_core::verify(&text, &candidate, &settings.verify_options()))?)
}

fn compile(Job { text, settings }: Job, record: &Record) -> Result<Json, Refusal> {
    let supplied = record.optional_string("candidate").map_err(Refusal::bad_request)?;
    let options = options::for_compile(record).map_err(Refusal::bad_request)?;
    let compiler = Compiler::new(Vec::new(), options).map_err(unprocessable)?;
    Ok(Json::of(&compiler.compile(&text, supplied.as_slice(), &settings).map_err(unprocessable)?)?)
}

/// The request is well formed, but cannot be met for this prompt.
fn unprocessable(error: anyhow::Error) -> Refusal {
    Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, error)
}
