//! Allows so many events in any one minute.

use std::collections::VecDeque;
use std::num::NonZeroU16;
use std::time::{Duration, Instant};

const WINDOW: Duration = Duration::from_secs(60);

pub(super) struct RateLimit {
    per_minute: usize,
    latest: VecDeque<Instant>,
}

impl RateLimit {
    pub(super) fn per_minute(events: NonZeroU16) -> Self {
        Self { per_minute: events.get().into(), latest: VecDeque::new() }
    }

    /// Counts an event, or says how long it must wait.
    pub(super) fn admit(&mut self, now: Instant) -> Result<(), Duration> {
        if let Some(&oldest) = self.latest.front().filter(|_| self.latest.len() == self.per_minute) {
            let wait = WINDOW.saturating_sub(now.saturating_duration_since(oldest));
            if !wait.is_zero() {
                return Err(wait);
            }
            self.latest.pop_front();
        }
        self.latest.push_back(now);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_slides_and_refusals_do_not_count() {
        let (mut limit, start) = (RateLimit::per_minute(NonZeroU16::new(2).unwrap()), Instant::now());
        let waits = [0, 20, 30, 59, 60, 61, 80]
            .map(|second| limit.admit(start + Duration::from_secs(second)).err().map(|wait| wait.as_secs()));
        assert_eq!(waits, [None, None, Some(30), Some(1), None, Some(19), None]);
    }
}
