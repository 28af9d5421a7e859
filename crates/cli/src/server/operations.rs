//! What each `POST` route takes and computes. The results are those of the command line.

use std::sync::Arc;

use axum::http::StatusCode;
use prompthone_core::{Candidate, Verdict, enhance};
use serde::Serialize;

use super::model_calls::{Answer, Call};
use super::options;
use super::reply::{Json, Refusal};
use crate::commands::{Compiler, Count, RefineOutcome, enhance_options};
use crate::jsonl::Record;
use crate::models::Models;
use crate::settings::Settings;

pub(super) struct Operation {
    pub(super) path: &'static str,
    /// The keys that a request may hold beside `text` and `id`.
    pub(super) options: &'static [&'static str],
    pub(super) run: fn(Job) -> Result<Outcome, Refusal>,
}

pub(super) struct Job<'a> {
    pub(super) text: String,
    pub(super) record: &'a Record<'a>,
    pub(super) settings: Settings,
    pub(super) models: Option<Arc<Models>>,
}

pub(super) enum Outcome {
    Ready(Json),
    NeedsModel(Call),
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

fn classify(Job { text, record, settings, models }: Job) -> Result<Outcome, Refusal> {
    let options = enhance_options(&settings, &record.strings_by_key("answers").map_err(Refusal::bad_request)?);
    let Some(models) = models else { return ready(&enhance(&text, &options)) };
    Ok(Outcome::NeedsModel(Call::new(async move || {
        let enhancement = models.enhance(&text, &options, enhance(&text, &options)).await;
        Ok(Answer { json: Json::of(&enhancement)?, from_model: enhancement.source != "offline" })
    })))
}

fn refine(Job { text, settings, .. }: Job) -> Result<Outcome, Refusal> {
    let refinement = settings.run(&text, prompthone_core::refine);
    ready(&RefineOutcome::new(&text, refinement, &settings.counter).map_err(unprocessable)?)
}

fn check(Job { text, settings, .. }: Job) -> Result<Outcome, Refusal> {
    ready(&settings.run(&text, prompthone_core::check))
}

fn count(Job { text, settings, .. }: Job) -> Result<Outcome, Refusal> {
    ready(&Count::of(&text, &settings.counter).map_err(unprocessable)?)
}

fn verify(Job { text, record, settings, .. }: Job) -> Result<Outcome, Refusal> {
    let candidate = record.string("candidate").map_err(Refusal::bad_request)?;
    ready(&prompthone_core::verify(&text, &candidate, &settings.verify_options()))
}

fn compile(Job { text, record, settings, models }: Job) -> Result<Outcome, Refusal> {
    let supplied = record.optional_string("candidate").map_err(Refusal::bad_request)?;
    let options = options::for_compile(record).map_err(Refusal::bad_request)?;
    let compiler = Compiler::new(Vec::new(), options).map_err(unprocessable)?;
    let Some(models) = models else {
        return ready(&compiler.compile(&text, supplied.as_slice(), &settings).map_err(unprocessable)?);
    };
    Ok(Outcome::NeedsModel(Call::new(async move || {
        let compilation = compiler.compile_with(&models, &text, supplied.as_slice(), &settings).await;
        let compilation = compilation.map_err(unprocessable)?;
        Ok(Answer { json: Json::of(&compilation)?, from_model: compilation.candidates.iter().any(is_sound_model_work) })
    })))
}

fn is_sound_model_work(candidate: &Candidate) -> bool {
    matches!(candidate.name.as_str(), "model" | "english") && candidate.verdict != Verdict::Violated
}

fn ready(result: &impl Serialize) -> Result<Outcome, Refusal> {
    Ok(Outcome::Ready(Json::of(result)?))
}

/// The request is well formed, but cannot be met for this prompt.
fn unprocessable(error: anyhow::Error) -> Refusal {
    Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, error)
}
