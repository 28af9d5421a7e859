//! How far an operation gets without waiting, and how it can fail.

use std::pin::Pin;

use prompthone_router::Outlook;
use serde::Serialize;

/// A serialised JSON object.
pub(crate) type Json = Vec<u8>;

pub(crate) enum Progress<T = Json> {
    Ready(T),
    NeedsModel(Call<T>),
}

impl<T: Serialize + 'static> Progress<T> {
    pub(super) fn serialised(self) -> Result<Progress, Failure> {
        Ok(match self {
            Self::Ready(reply) => Progress::Ready(serde_json::to_vec(&reply)?),
            Self::NeedsModel(call) => Progress::NeedsModel(Call::new(call.outlook, async move || {
                let Answer { reply, from_model } = call.begin().await?;
                Ok(Answer { reply: serde_json::to_vec(&reply)?, from_model })
            })),
        })
    }
}

/// One request's whole use of models, fallbacks and repairs included.
pub(crate) struct Call<T = Json> {
    /// That of the best model that may take the prompt.
    pub(crate) outlook: Outlook,
    flow: Box<dyn FnOnce() -> Running<T> + Send>,
}

/// Made on the thread that polls it, so it need not be `Send`. Dropping it cancels the call.
type Running<T> = Pin<Box<dyn Future<Output = Result<Answer<T>, Failure>>>>;

impl<T: 'static> Call<T> {
    pub(super) fn new(
        outlook: Outlook,
        flow: impl AsyncFnOnce() -> Result<Answer<T>, Failure> + Send + 'static,
    ) -> Self {
        Self { outlook, flow: Box::new(|| Box::pin(async { flow().await })) }
    }

    pub(crate) fn begin(self) -> Running<T> {
        (self.flow)()
    }
}

pub(crate) struct Answer<T = Json> {
    pub(crate) reply: T,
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
