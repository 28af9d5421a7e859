//! What each request to a server takes and computes. The results are those of the command line.

mod abridged;
mod decode;
mod progress;
mod requests;
mod run;

use std::sync::Arc;

use prompthone_lab::Models;
use prompthone_project::record::Record;
use prompthone_project::settings::Settings;
use schemars::{Schema, SchemaGenerator};

pub(crate) use self::progress::{Answer, Call, Failure, Json, Progress};
use self::requests::{
    CheckRequest, ClassifyRequest, CompileRequest, CountRequest, DiffRequest, GradeRequest, RefineRequest,
    VerifyRequest,
};
use self::run::Request;

pub(crate) static OPERATIONS: [&Operation; 8] = [&CLASSIFY, &REFINE, &CHECK, &COUNT, &VERIFY, &DIFF, &GRADE, &COMPILE];

pub(crate) static CLASSIFY: Operation = Operation::of::<ClassifyRequest>(
    "/v1/classify",
    "Coach a draft: its intent, scores, open questions and a better prompt",
);
pub(crate) static REFINE: Operation =
    Operation::of::<RefineRequest>("/v1/refine", "Tighten a prompt without changing what it asks for");
pub(crate) static CHECK: Operation = Operation::of::<CheckRequest>("/v1/check", "Report the problems in a prompt");
pub(crate) static COUNT: Operation = Operation::of::<CountRequest>("/v1/count", "Count tokens");
pub(crate) static VERIFY: Operation =
    Operation::of::<VerifyRequest>("/v1/verify", "Check that a rewrite still asks for the same thing");
pub(crate) static DIFF: Operation =
    Operation::of::<DiffRequest>("/v1/diff", "List the instructions that an edit changes");
pub(crate) static GRADE: Operation =
    Operation::of::<GradeRequest>("/v1/grade", "Check whether an answer obeys a prompt");
pub(crate) static COMPILE: Operation =
    Operation::of::<CompileRequest>("/v1/compile", "Pick the cheapest version that still asks for the same thing");

/// A type of request, in the one shape that the servers route by.
pub(crate) struct Operation {
    /// The HTTP route.
    pub(crate) path: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) can_call_model: bool,
    pub(crate) can_be_unprocessable: bool,
    pub(crate) request_schema: fn(&mut SchemaGenerator) -> Schema,
    pub(crate) reply_schema: fn(&mut SchemaGenerator) -> Schema,
    start: Start,
}

type Start = fn(&Record, &[&str], &Settings, Option<Arc<Models>>) -> Result<Progress, Failure>;

impl Operation {
    const fn of<R: Request>(path: &'static str, summary: &'static str) -> Self {
        Self {
            path,
            summary,
            can_call_model: R::CAN_CALL_MODEL,
            can_be_unprocessable: R::CAN_BE_UNPROCESSABLE,
            request_schema: SchemaGenerator::subschema_for::<R>,
            reply_schema: SchemaGenerator::subschema_for::<R::Reply>,
            start: |record, passed_over, defaults, models| {
                let request: R = decode::request(record, passed_over).map_err(Failure::BadRequest)?;
                let mut settings = defaults.clone();
                settings
                    .apply(&request.layer().map_err(Failure::BadRequest)?)
                    .map_err(|error| Failure::BadRequest(anyhow::anyhow!("{error}; set `encoding` instead")))?;
                request.run(settings, models)?.serialised()
            },
        }
    }

    /// Gets as far as it can without waiting. `passed_over` are the keys that the caller reads itself.
    pub(crate) fn start(
        &self,
        record: &Record,
        passed_over: &[&str],
        defaults: &Settings,
        models: Option<Arc<Models>>,
    ) -> Result<Progress, Failure> {
        (self.start)(record, passed_over, defaults, models)
    }
}
