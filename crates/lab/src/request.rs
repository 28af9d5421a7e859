//! What every flow's request has in common.

use prompthone_router::{Answer, Attempt, FailureKind, Request};
use serde_json::{Value, json};

use crate::models::Models;
use crate::unanswered::{Cause, MAX_PROMPT_BYTES, Unanswered};

pub(crate) struct Task<'a> {
    pub(crate) instructions: &'a str,
    /// Already masked.
    pub(crate) input: &'a str,
    /// About how long the reply will be.
    pub(crate) reply_bytes: usize,
    pub(crate) schema: Option<Value>,
    pub(crate) min_tier: u8,
    /// Ends the sentence "no model answered, so ...".
    pub(crate) otherwise: &'a str,
}

/// What calls have cost, with or without an answer.
#[derive(Default)]
pub(crate) struct Bill {
    pub(crate) tokens: u64,
    /// Calls in which a model may have worked, and for which no usage came back.
    pub(crate) unreported_calls: usize,
}

impl Models {
    /// The first reply that passes `check`.
    pub(crate) async fn ask<T>(
        &self,
        task: Task<'_>,
        bill: &mut Bill,
        check: impl Fn(&str) -> Result<T, String>,
    ) -> Option<Answer<T>> {
        let give_up = |cause| (self.on_unanswered)(&Unanswered { consequence: task.otherwise.to_owned(), cause });
        if task.reply_bytes > MAX_PROMPT_BYTES {
            give_up(Cause::TooLong);
            return None;
        }
        let mut request = Request::new(task.instructions, task.input);
        request.max_output_tokens = output_tokens(task.reply_bytes);
        (request.schema, request.min_tier) = (task.schema, task.min_tier);
        let outcome = self.router.ask(&request, check).await;
        bill.tokens = bill.tokens.saturating_add(outcome.billed_tokens());
        bill.unreported_calls += outcome.attempts.iter().filter(|attempt| is_unreported(attempt)).count();
        match outcome.answer {
            None if outcome.attempts.is_empty() => give_up(Cause::NoModelOfTier(task.min_tier)),
            None => give_up(Cause::Failed(outcome.attempts)),
            Some(_) => {}
        }
        outcome.answer
    }
}

/// Few texts take more than a token for every two bytes.
pub(crate) fn output_tokens(reply_bytes: usize) -> u32 {
    400 + u32::try_from(reply_bytes / 2).unwrap_or_default()
}

fn is_unreported(Attempt { failure, billed_tokens, .. }: &Attempt) -> bool {
    use FailureKind::{CutOff, Deadline, Declined, Rejected, Timeout};
    let kind = failure.as_ref().map(|failure| failure.kind);
    billed_tokens.is_none() && matches!(kind, None | Some(CutOff | Deadline | Declined | Rejected | Timeout))
}

/// An object's schema in the strict form that every provider takes.
pub(crate) fn object_schema<const N: usize>(properties: [(&str, Value); N]) -> Value {
    let required: Vec<&str> = properties.iter().map(|&(name, _)| name).collect();
    let properties: Value = properties.into_iter().collect();
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}
