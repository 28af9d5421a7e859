//! Decides when to look at the disk again, for changes to the settings and to the files that prompts name.

use std::time::{Duration, Instant};

const PAUSE: Duration = Duration::from_secs(2);
/// Even a client that watches misses what lies outside its folders, and some report only their own changes.
const PAUSE_IF_WATCHED: Duration = Duration::from_secs(30);
/// After a look comes a rest of so many times its length, so that neither a build nor a huge tree keeps a core busy.
const REST_BEFORE_NEWS: u32 = 4;
const REST_BEFORE_GUESS: u32 = 50;
/// The pause is at least this part of the time for which the client has been silent.
const PART_OF_SILENCE: u32 = 4;

pub(super) struct Lookout {
    pause: Duration,
    has_news: bool,
    last_heard: Instant,
    /// Of the look that is under way.
    began: Option<Instant>,
    ended: Instant,
    took: Duration,
}

impl Lookout {
    pub(super) fn new(is_watched: bool) -> Self {
        let (pause, now) = (if is_watched { PAUSE_IF_WATCHED } else { PAUSE }, Instant::now());
        Self { pause, has_news: false, last_heard: now, began: None, ended: now, took: Duration::ZERO }
    }

    pub(super) fn hear_client(&mut self) {
        self.last_heard = Instant::now();
    }

    pub(super) fn hear_of_change(&mut self) {
        self.has_news = true;
    }

    pub(super) fn time_to_next_look(&self) -> Duration {
        let silence = self.ended.saturating_duration_since(self.last_heard);
        let guess = self.pause.max(self.took * REST_BEFORE_GUESS).max(silence / PART_OF_SILENCE);
        let rest = if self.has_news { self.took * REST_BEFORE_NEWS } else { guess };
        rest.saturating_sub(self.ended.elapsed())
    }

    /// Begins a look if one is due.
    pub(super) fn begin_look(&mut self) -> bool {
        let is_due = self.began.is_none() && self.time_to_next_look().is_zero();
        if is_due {
            (self.began, self.has_news) = (Some(Instant::now()), false);
        }
        is_due
    }

    pub(super) fn end_look(&mut self) {
        if let Some(began) = self.began.take() {
            (self.ended, self.took) = (Instant::now(), began.elapsed());
        }
    }
}
