//! A short prompt that talks about a message often holds it too, with no mark around it. There a cut is in doubt,
//! unless its sentence plainly speaks to the model.

use super::wording::reports_message;
use crate::lang::{Class, Document, Sentence};

/// A longer prompt mentions messages and manners without holding one, and marks those that it holds.
const MOST_SENTENCES: usize = 12;

pub(super) struct Talk {
    /// The prompt dictates a message or asks how one sounds, so the message is there, before or after.
    is_about_wording: bool,
    /// The first sentence that mentions a message, which may come after it.
    first_mention: Option<usize>,
}

impl Talk {
    pub(super) fn of(document: &Document<'_>) -> Option<Self> {
        if document.sentence(1).is_none() || document.sentence(MOST_SENTENCES).is_some() {
            return None;
        }
        let talk = Self {
            is_about_wording: document.prose().any(is_about_wording),
            first_mention: document.prose().find(|&sentence| mentions_message(sentence)).map(|found| found.index),
        };
        let is_found = talk.is_about_wording || talk.first_mention.is_some();
        (is_found && !document.gives_standing_instructions()).then_some(talk)
    }

    pub(super) fn may_quote(&self, sentence: Sentence<'_>) -> bool {
        // Closing thanks belong to whoever spoke last.
        let is_thanks = sentence.skip_padding(0) >= sentence.body_len();
        let spoken = sentence.previous().filter(|_| is_thanks).unwrap_or(sentence);
        let asks_for_work = || spoken.goal_verb().is_some_and(|verb| spoken.is(verb, Class::REQUEST));
        let follows_mention = self.first_mention.is_some_and(|first| first < spoken.index);
        (self.is_about_wording || (follows_mention && !asks_for_work())) && !speaks_of_text(spoken)
    }
}

/// "It needs to say the following." or "Is that opening too stiff?"
fn is_about_wording(sentence: Sentence<'_>) -> bool {
    (sentence.is_question() && names_manner(sentence)) || sentence.has_sign("dictating")
}

/// Whether a word is about how something is put: "rude", "wording".
fn names_manner(sentence: Sentence<'_>) -> bool {
    sentence.has_sign("manner") || sentence.has_sign("phrasing")
}

/// "My boss texted me." or "I'm leaving a note for the cleaner."
fn mentions_message(sentence: Sentence<'_>) -> bool {
    reports_message(sentence) || sentence.has_sign("scripted") || sentence.has_sign("message")
}

/// "Please keep it under 50 words" is about the message, and no part of it.
fn speaks_of_text(sentence: Sentence<'_>) -> bool {
    sentence.has(Class::HANDOVER | Class::LENGTH | Class::ANSWER_SIZE | Class::FORMAT)
        || names_manner(sentence)
        || (sentence.has(Class::MATERIAL) && sentence.has(Class::PRODUCING | Class::EXAMINING))
}
