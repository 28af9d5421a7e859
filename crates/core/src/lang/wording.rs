//! Tells where a prompt may give the very words to show, without quotation marks. That is weaker evidence than
//! `material` needs: the words are still read, and only a cut in them is in doubt.

use super::{Class, Sentence, Table};
use crate::text::{BlockKind, is_capitalized, is_shouted};

/// How many sentences of a line are searched for its lead-in.
const MOST_SENTENCES: usize = 6;

impl Sentence<'_> {
    pub(crate) fn may_be_wording(self, at: usize) -> bool {
        let line = std::iter::successors(Some(self), |later| later.previous().filter(|_| !later.starts_line()));
        let is_led_to = |later: Self| later.previous().is_some_and(|lead_in| leads_to_wording(lead_in, later, self));
        (0..at).any(|verb| self.quotes_after(verb)) || line.take(MOST_SENTENCES).any(is_led_to)
    }

    /// "When done, reply Done, please review."
    fn quotes_after(self, verb: usize) -> bool {
        let first = self.text(verb + 1);
        (self.is(verb, Class::SPEECH) || self.signals(verb, "showing"))
            && is_capitalized(first)
            && !is_shouted(first)
            && self.key(verb + 1) != "i"
    }
}

/// Whether `lead_in`, which stands right before `first`, may introduce words to show that run on to `sentence`.
fn leads_to_wording(lead_in: Sentence<'_>, first: Sentence<'_>, sentence: Sentence<'_>) -> bool {
    let Some(head) = (0..lead_in.len()).rfind(|&at| lead_in.is_word(at) && !lead_in.is(at, Class::FUNCTION)) else {
        return false;
    };
    if first.starts_line() && first.block().is_item() {
        return false;
    }
    if lead_in.block().kind == BlockKind::Heading {
        return lead_in.signals(head, "wording") || matches!(lead_in.key(head), "message" | "mesaj" | "mesaji");
    }
    let briefs = lead_in.signals(head, "briefing")
        || lead_in.phrase(head, Table::Sections).is_some()
        || lead_in.phrase(head, Table::Scopes).is_some_and(|word| word.value == "general");
    // In "- Errors: please keep them short", the title's own sentence goes on.
    let goes_on = lead_in.block().is_item() && !is_capitalized(first.text(0));
    let reaches = first.index == sentence.index || first.starts_line() || lead_in.is_label();
    lead_in.end_mark() == ":" && reaches && !briefs && !goes_on
}
