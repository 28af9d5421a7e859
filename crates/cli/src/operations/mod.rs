//! What each request to a server takes and computes. The results are those of the command line.

mod abridged;
mod options;
mod outcome;

use std::sync::Arc;

use prompthone_core::{Candidate, EnhanceOptions, Verdict, enhance};
use prompthone_router::Outlook;
use serde::Serialize;

pub(crate) use self::outcome::{Answer, Call, Failure, Json, Outcome};
use crate::jsonl::Record;
use crate::models::Models;
use crate::results::check::Outcome as CheckOutcome;
use crate::results::compiler::Compiler;
use crate::results::count::Count;
use crate::results::refine::Outcome as RefineOutcome;
use crate::settings::Settings;

pub(crate) struct Operation {
    /// The HTTP route.
    pub(crate) path: &'static str,
    /// The keys that a request may hold beside `text`.
    options: &'static [&'static str],
    run: fn(Job) -> Result<Outcome, Failure>,
}

impl Operation {
    /// Gets as far as it can without waiting. `passed_over` are the keys that the caller reads itself.
    pub(crate) fn start(
        &self,
        record: &Record,
        passed_over: &[&str],
        defaults: &Settings,
        models: Option<Arc<Models>>,
    ) -> Result<Outcome, Failure> {
        options::reject_unknown(record, &[&["text"], passed_over, self.options].concat())
            .map_err(Failure::BadRequest)?;
        let settings = options::settings(record, defaults).map_err(Failure::BadRequest)?;
        (self.run)(Job { text: record.string("text").map_err(Failure::BadRequest)?, record, settings, models })
    }
}

struct Job<'a> {
    text: String,
    record: &'a Record<'a>,
    settings: Settings,
    models: Option<Arc<Models>>,
}

pub(crate) static OPERATIONS: &[Operation] = &[
    Operation { path: "/v1/classify", options: &["answers", "language"], run: classify },
    Operation {
        path: "/v1/refine",
        options: &["language", "select", "ignore", "strict", "unsafe_fixes", "encoding", "model"],
        run: refine,
    },
    Operation {
        path: "/v1/check",
        options: &["language", "select", "ignore", "strict", "encoding", "model"],
        run: check,
    },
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

fn classify(Job { text, record, settings, models }: Job) -> Result<Outcome, Failure> {
    let options = settings.enhance_options(&record.strings_by_key("answers").map_err(Failure::BadRequest)?);
    let offline = enhance(&text, &options);
    let Some(models) = models else { return ready(&offline) };
    Ok(Outcome::NeedsModel(Call::new(outlook(&models, offline.tier), async move || {
        let enhancement = models.enhance(&text, &options, offline).await;
        Ok(Answer { json: serde_json::to_vec(&enhancement)?, from_model: enhancement.source != "offline" })
    })))
}

fn refine(Job { text, settings, .. }: Job) -> Result<Outcome, Failure> {
    let refinement = settings.refine(&text);
    let outcome = RefineOutcome::new(&text, refinement, &settings.counter).map_err(Failure::Unprocessable)?;
    ready(&abridged::refinement(outcome))
}

fn check(Job { text, settings, .. }: Job) -> Result<Outcome, Failure> {
    ready(&abridged::check(CheckOutcome::new(&text, &settings).map_err(Failure::Unprocessable)?))
}

fn count(Job { text, settings, .. }: Job) -> Result<Outcome, Failure> {
    ready(&Count::of(&text, &settings.counter).map_err(Failure::Unprocessable)?)
}

fn verify(Job { text, record, settings, .. }: Job) -> Result<Outcome, Failure> {
    let candidate = record.string("candidate").map_err(Failure::BadRequest)?;
    ready(&abridged::verification(prompthone_core::verify(&text, &candidate, &settings.verify_options())))
}

fn compile(Job { text, record, settings, models }: Job) -> Result<Outcome, Failure> {
    let supplied = record.optional_string("candidate").map_err(Failure::BadRequest)?;
    let options = options::for_compile(record).map_err(Failure::BadRequest)?;
    let compiler = Compiler::new(Vec::new(), options).map_err(Failure::Unprocessable)?;
    let Some(models) = models else {
        let compilation = compiler.compile(&text, supplied.as_slice(), &settings).map_err(Failure::Unprocessable)?;
        return ready(&abridged::compilation(compilation));
    };
    let tier = enhance(&text, &EnhanceOptions::default()).tier;
    Ok(Outcome::NeedsModel(Call::new(outlook(&models, tier), async move || {
        let compilation = compiler.compile_with(&models, &text, supplied.as_slice(), &settings).await;
        let compilation = compilation.map_err(Failure::Unprocessable)?;
        let from_model = compilation.candidates.iter().any(is_sound_model_work);
        Ok(Answer { json: serde_json::to_vec(&abridged::compilation(compilation))?, from_model })
    })))
}

fn outlook(models: &Models, min_tier: u8) -> Outlook {
    let suitable = models.health().into_iter().filter(|model| model.tier >= min_tier);
    suitable.map(|model| model.outlook).max().unwrap_or(Outlook::PassedOver)
}

fn is_sound_model_work(candidate: &Candidate) -> bool {
    matches!(candidate.name.as_str(), "model" | "english") && candidate.verdict != Verdict::Violated
}

fn ready(result: &impl Serialize) -> Result<Outcome, Failure> {
    Ok(Outcome::Ready(serde_json::to_vec(result)?))
}

pub(crate) fn openapi() -> serde_json::Result<serde_json::Value> {
    let mut document: serde_json::Value = serde_json::from_str(include_str!("openapi.json"))?;
    document["info"]["version"] = env!("CARGO_PKG_VERSION").into();
    Ok(document)
}
