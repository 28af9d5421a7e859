//! All that one run of the hook reads from the store and leaves there. Without a store it remembers nothing.

use super::context::Advice;
use super::corrections;
use super::faults::Faults;
use super::flags::Flag;
use super::message::Message;
use super::reaction::Reaction;
use super::transcript::{Excerpt, Transcript};
use crate::learning::{Calibration, Entry, UNKNOWN};
use crate::store::salt::Salt;
use crate::store::sessions::{Pending, Session, State};
use crate::store::{self, Locked, Store, analytics, ledger};

const REPEAT_SECONDS: i64 = 5;

pub(super) struct Memory<'a> {
    store: Option<Locked<'a>>,
    session: Option<Session>,
    /// As the previous event left it.
    state: Option<State>,
    /// Known once the ledger has been read.
    calibration: Option<Calibration>,
    faults: &'a Faults,
}

impl<'a> Memory<'a> {
    pub(super) fn open(store: Option<&'a Store>, session_id: Option<&str>, faults: &'a Faults) -> Self {
        let session = store.zip(session_id).map(|(store, id)| Session::with_id(store, id));
        let store = store.and_then(|store| faults.swallow(store.lock()));
        // Without the lock a fresh start could not be struck off, and would make every message the first.
        let state = session.as_ref().filter(|_| store.is_some()).and_then(Session::state);
        Self { store, session, state, calibration: None, faults }
    }

    pub(super) fn note_start(&self, is_fresh: bool) {
        if is_fresh { self.save(&State::Fresh) } else { self.note_activity() }
    }

    /// The conversation has content, but the user's verdict on a flagged message is still to come.
    pub(super) fn note_activity(&self) {
        if matches!(self.state, None | Some(State::Fresh)) {
            self.save(&State::Underway);
        }
    }

    pub(super) fn note_unflagged(&self) {
        if !matches!(self.state, Some(State::Underway)) {
            self.save(&State::Underway);
        }
    }

    pub(super) fn count(&self, message: &Message, flags: &[Flag]) {
        let types = flags.iter().map(|flag| flag.kind.name().to_owned()).collect();
        let line = analytics::Line::new(store::now(), types, message.text.split_whitespace().count());
        self.store.as_ref().and_then(|store| self.faults.swallow(analytics::append(store, &line)));
    }

    pub(super) fn is_first_message(&self, message: &Message, tail: Option<&Excerpt>) -> bool {
        let shows_nothing = |tail: &Excerpt| tail.before(message).is_empty();
        match self.state {
            Some(State::Fresh) => tail.is_none_or(shows_nothing),
            None => tail.is_some_and(|tail| tail.is_complete && shows_nothing(tail)),
            Some(State::Underway | State::Waiting(_)) => false,
        }
    }

    /// Learns how the previous message went, if it was flagged. Returns what the agent acted on if that was wrong.
    pub(super) fn settle(&mut self, message: &Message, transcript: &Transcript) -> Option<String> {
        let (Some(store), Some(State::Waiting(pending))) = (&self.store, &self.state) else { return None };
        let salt = self.faults.swallow(Salt::load(store))?;
        // Installed twice, the hook sees each message twice.
        let is_repeat = pending.transcript_length == transcript.length()
            && store::now().duration_since(pending.entry.timestamp).as_secs() <= REPEAT_SECONDS
            && pending.entry.prompt_hash == Some(salt.hash(&message.text));
        if is_repeat && !pending.logged {
            return None;
        }
        let excerpt = transcript.since(pending.transcript_length);
        let reaction = Reaction::of(excerpt.as_ref().map_or(&[], Excerpt::first_answer), pending, &salt);
        let is_corrected = corrections::is_correction(&message.text);
        // An answer that the user took back is no evidence that they agreed with it.
        let was_rewound = excerpt.as_ref().is_some_and(|excerpt| excerpt.was_rewound);
        if (matches!(reaction, Reaction::Asked) || was_rewound) && !pending.logged {
            return None;
        }
        self.calibration = self.faults.swallow(ledger::update(store, |ledger| {
            reaction.record(pending, is_corrected, ledger);
            Ok(ledger.calibration.clone())
        }));
        reaction.target().filter(|_| is_corrected).map(str::to_owned)
    }

    pub(super) fn calibration(&mut self) -> Calibration {
        let stored = || self.faults.swallow(ledger::calibration(self.store.as_ref()?));
        self.calibration.take().or_else(stored).unwrap_or_default()
    }

    pub(super) fn await_reaction(&self, message: &Message, word: &str, advice: &Advice, transcript_length: u64) {
        let store = self.store.as_ref().filter(|_| self.session.is_some());
        let Some(salt) = store.and_then(|store| self.faults.swallow(Salt::load(store))) else { return };
        let entry = Entry {
            timestamp: store::now(),
            pronoun: word.to_owned(),
            prompt_hash: Some(salt.hash(&message.text)),
            resolved_to: UNKNOWN.to_owned(),
            signal: None,
            tier_used: advice.tier(),
            confidence: advice.confidence(),
            was_corrected: false,
        };
        let folder = salt.hash(&std::env::current_dir().unwrap_or_default().to_string_lossy());
        let offered = advice.referents.iter().map(|referent| (referent.signal, salt.hash(&referent.text))).collect();
        self.save(&State::Waiting(Box::new(Pending { entry, logged: false, folder, transcript_length, offered })));
    }

    fn save(&self, state: &State) {
        if let (Some(store), Some(session)) = (&self.store, &self.session) {
            self.faults.swallow(session.save(store, state));
        }
    }
}
