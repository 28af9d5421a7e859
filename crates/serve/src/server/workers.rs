//! Keeps long computations off the threads that serve connections.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread::available_parallelism;

use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;

use super::reply::Refusal;

/// Up to here the work is so short that a change of threads would be a good part of it.
const SHORT_BYTES: usize = 1024;

pub(super) struct Workers(Arc<Semaphore>);

impl Workers {
    pub(super) fn one_per_core() -> Self {
        Self(Arc::new(Semaphore::new(available_parallelism().map_or(1, usize::from))))
    }

    /// Dropping the future drops work that has not started.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        input_bytes: usize,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let work = || catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Refusal::internal()));
        if input_bytes <= SHORT_BYTES {
            return work();
        }
        let worker = Arc::clone(&self.0).acquire_owned().await.map_err(|_| Refusal::internal())?;
        let finished = spawn_blocking(move || {
            // Held here, as the work goes on if its client leaves.
            let _worker = worker;
            work()
        });
        finished.await.map_err(|_| Refusal::internal())?
    }
}
