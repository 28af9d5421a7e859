//! Greetings and thanks that fill a sentence, in any language.

use super::{Class, Courtesy, Sign, Words};

/// "End with the following." is no longer.
const LONGEST_LEAD_IN: usize = 8;

/// The sentence as a courtesy, if it greets before a real request or thanks after one.
pub(super) fn whole_sentence(sentence: Words<'_>, is_greeting: bool) -> Option<Courtesy> {
    let is_quoted = |previous: Words<'_>| {
        previous.end_mark() == ":"
            || previous.has_sign(Sign::Closing) && previous.len() <= LONGEST_LEAD_IN
            || previous.has(Class::MENTION | Class::SPEECH) && previous.end_mark() != "." && !previous.is_question()
    };
    let frames_request = if is_greeting {
        sentence.index == 0 && sentence.next().is_some_and(|next| next.is_prose() && next.len() > 3)
    } else {
        sentence.next().is_none() && sentence.previous().is_some_and(|previous| !is_quoted(previous))
    };
    let is_plain = sentence.end_mark() != ":" && !sentence.is_question() && !sentence.block().is_item();
    (frames_request && is_plain).then(|| Courtesy::polite(0..sentence.len()))
}
