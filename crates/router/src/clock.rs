//! Time, injected so that cooldowns and timeouts can be tested without waiting.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::Poll;
use std::time::{Duration, Instant, SystemTime};

/// The router's only source of time.
pub trait Clock: Send + Sync + 'static {
    /// Measures cooldowns and deadlines.
    fn now(&self) -> Instant;
    /// Turns a date that a provider states into a wait.
    fn date(&self) -> SystemTime;
    /// Ends once `duration` has passed.
    fn sleep(&self, duration: Duration) -> Pin<Box<dyn Future<Output = ()> + Send>>;
}

/// Real time, on Tokio's timer.
#[derive(Clone, Copy, Debug, Default)]
pub struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn date(&self) -> SystemTime {
        SystemTime::now()
    }

    fn sleep(&self, duration: Duration) -> Pin<Box<dyn Future<Output = ()> + Send>> {
        Box::pin(tokio::time::sleep(duration))
    }
}

/// `None` if `work` took longer than `limit`, in which case it is dropped.
pub(crate) async fn within<T>(clock: &dyn Clock, limit: Duration, work: impl Future<Output = T>) -> Option<T> {
    let (mut work, mut expiry) = (pin!(work), clock.sleep(limit));
    poll_fn(|context| match work.as_mut().poll(context) {
        Poll::Ready(done) => Poll::Ready(Some(done)),
        Poll::Pending => expiry.as_mut().poll(context).map(|()| None),
    })
    .await
}
