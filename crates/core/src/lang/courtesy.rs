//! Greetings and thanks that fill a sentence, in any language.

use super::{Class, Padding, PaddingKind, Sentence};

/// The sentence as padding, if it greets before a real request or thanks after one.
pub(super) fn whole_sentence(sentence: Sentence<'_>, is_greeting: bool) -> Option<Padding> {
    let is_quoted = |previous: Sentence<'_>| {
        previous.end_mark() == ":"
            || previous.command_verb().is_some_and(|verb| previous.signals(verb, "closing"))
            || previous.has(Class::MENTION | Class::SPEECH) && previous.end_mark() != "." && !previous.is_question()
    };
    let frames_request = if is_greeting {
        sentence.index == 0 && sentence.next().is_some_and(|next| next.is_prose() && next.len() > 3)
    } else {
        sentence.next().is_none() && sentence.previous().is_some_and(|previous| !is_quoted(previous))
    };
    let is_plain = sentence.end_mark() != ":" && !sentence.is_question() && !sentence.block().is_item();
    (frames_request && is_plain).then(|| Padding::safe(0..sentence.len(), PaddingKind::Politeness))
}
