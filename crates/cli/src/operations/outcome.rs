//! How an operation ends.

use std::pin::Pin;

use prompthone_router::Outlook;

/// A serialised JSON object.
pub(crate) type Json = Vec<u8>;

pub(crate) enum Outcome {
    Ready(Json),
    NeedsModel(Call),
}

/// One request's whole use of models, fallbacks and repairs included.
pub(crate) struct Call {
    /// That of the best model that may take the prompt.
    pub(crate) outlook: Outlook,
    flow: Box<dyn FnOnce() -> Running + Send>,
}

/// Made on the thread that polls it, so it need not be `Send`. Dropping it cancels the call.
type Running = Pin<Box<dyn Future<Output = Result<Answer, Failure>>>>;

impl Call {
    pub(super) fn new(outlook: Outlook, flow: impl AsyncFnOnce() -> Result<Answer, Failure> + Send + 'static) -> Self {
        Self { outlook, flow: Box::new(|| Box::pin(async { flow().await })) }
    }

    pub(crate) fn begin(self) -> Running {
        (self.flow)()
    }
}

pub(crate) struct Answer {
    pub(crate) json: Json,
    /// False for a fallback, which is not worth keeping: the next request may find a model well again.
    pub(crate) from_model: bool,
}

/// The messages may quote the request, so they are never logged.
pub(crate) enum Failure {
    /// An option is missing, unknown or wrong.
    BadRequest(anyhow::Error),
    /// The request is well formed, but cannot be met for this prompt.
    Unprocessable(anyhow::Error),
    Internal,
}

impl From<serde_json::Error> for Failure {
    fn from(_: serde_json::Error) -> Self {
        Self::Internal
    }
}
