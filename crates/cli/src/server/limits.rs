//! The bounds that an operator can set.

use std::num::{NonZeroU8, NonZeroU16, NonZeroU32};
use std::time::Duration;

#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Limits {
    /// Prompts being read, queued or answered at once; more get 429
    #[arg(long, value_name = "N", default_value = "256")]
    pub(super) max_requests: NonZeroU16,
    /// Open connections; more wait to be accepted
    #[arg(long, value_name = "N", default_value = "900")]
    pub(super) max_connections: NonZeroU16,
    /// The time that a client gets to send its headers, to send its body, and to go on reading a reply
    #[arg(long, value_name = "MS", default_value = "10000")]
    client_timeout_ms: NonZeroU32,
    /// Model calls at once; a request that needs one more gets 429
    #[arg(long, value_name = "N", default_value = "8")]
    pub(super) max_model_calls: NonZeroU8,
    /// Model calls in any one minute; a request that needs one more gets 429
    #[arg(long, value_name = "N", default_value = "60")]
    pub(super) model_calls_per_minute: NonZeroU16,
    /// How long a model's answer is kept for repeats
    #[arg(long, value_name = "SECONDS", default_value = "300")]
    pub(super) cache_seconds: u32,
}

impl Limits {
    pub(super) fn client_timeout(self) -> Duration {
        Duration::from_millis(self.client_timeout_ms.get().into())
    }
}
