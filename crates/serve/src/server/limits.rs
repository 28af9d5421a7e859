//! The bounds that an operator can set. `hone serve --help` describes each.

use std::num::{NonZeroU8, NonZeroU16, NonZeroU32};
use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Limits {
    pub max_requests: NonZeroU16,
    pub max_connections: NonZeroU16,
    pub client_timeout_ms: NonZeroU32,
    pub max_model_calls: NonZeroU8,
    pub model_calls_per_minute: NonZeroU16,
    pub cache_seconds: u32,
}

impl Limits {
    pub(super) fn client_timeout(self) -> Duration {
        Duration::from_millis(self.client_timeout_ms.get().into())
    }
}
