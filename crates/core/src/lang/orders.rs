//! Tells a polite order from a real question or an open wish, and so decides which cuts are safe.

use super::{Class, Padding, PaddingKind, Sentence, Table, quoting, tr};
use crate::text::Protection;

impl Sentence<'_> {
    /// Whether the cut keeps the sentence's sense, provided that the sentence is the user's own.
    pub(crate) fn is_safe_cut(self, cut: &Padding) -> bool {
        let start = cut.tokens.start;
        let is_inside = cut.plain_verb.is_none() && start > 0 && self.skip_padding(0) < start;
        let changes_mood = cut.ends_question || cut.plain_verb.is_some() || cut.tokens.len() > 3;
        let is_optional = || [Some(self), self.next()].into_iter().flatten().any(|it| it.has_sign("optional"));
        cut.is_safe
            && !(changes_mood && is_optional())
            && !(is_inside && (quoting::may_start_quote(self, start) || self.may_relay(cut)))
            && (!(cut.ends_question || cut.is_wish) || self.is_order(cut))
    }

    /// Whether the sentence asks what is possible, for all that its grammar shows.
    pub(super) fn may_be_real_question(self) -> bool {
        self.padding().iter().any(|cut| cut.is_safe && (cut.ends_question || cut.is_wish) && !self.is_order(cut))
    }

    pub(super) fn holds_code(self) -> bool {
        (0..self.len()).any(|at| self.is_code(at))
    }

    fn is_code(self, at: usize) -> bool {
        matches!(
            self.protection(at),
            Some(Protection::Code | Protection::Path | Protection::Identifier | Protection::Url)
        )
    }

    /// "Tell Sam the box came, please call back": a second command that is no work may be someone else's.
    fn may_relay(self, cut: &Padding) -> bool {
        let verb = cut.tokens.end;
        let follows_content =
            (0..cut.tokens.start).any(|at| self.is_word(at) && !self.is(at, Class::CONNECTIVE | Class::ADVERB));
        cut.kind == PaddingKind::Politeness
            && !self.is_inflected()
            && follows_content
            && self.is_word(verb)
            && !self.is(verb, Class::FUNCTION | Class::ADVERB)
            && !self.names_work(verb)
    }

    /// It takes a "please" or a pointer to the user's own things, and nothing that leaves the choice open.
    fn is_order(self, cut: &Padding) -> bool {
        let offers_choice = (0..self.len()).any(|at| self.reads(at, &[",", "or"]))
            || self.next().is_some_and(|next| matches!(next.key(0), "or" | "yoksa" | "veya" | "ya"));
        if cut.ends_question && (offers_choice || self.block().is_item()) {
            return false;
        }
        let pleads = ["polite", "plea", "help", "frame"].iter().any(|role| self.has_opener(role));
        let hands_over = self.end_mark() == ":" || self.next().is_some_and(|next| !next.is_prose());
        let points = || match self.is_inflected() {
            true => tr::points_at_work(self, cut.tokens.start),
            false => self.points_at_own_things(cut.tokens.end),
        };
        // After another request, a wish is an extra.
        pleads || ((hands_over || points()) && (!cut.is_wish || self.is_first_request()))
    }

    /// "Write a function that sorts users" and "a poem about rain" describe the very answer.
    fn orders_text(self, article: usize) -> bool {
        let end = (article + 1..self.len()).find(|&at| self.is(at, Class::FUNCTION)).unwrap_or(article + 1);
        let is_text =
            self.is(end - 1, Class::MATERIAL | Class::VERSE) || self.phrase(end - 1, Table::Products).is_some();
        self.is(article - 1, Class::PRODUCING) && is_text && matches!(self.key(end), "that" | "which" | "to" | "about")
    }

    /// "Show me", "fix my code", "explain this", "fix the crash in `parse()`".
    fn points_at_own_things(self, after_courtesy: usize) -> bool {
        let object = 1 + (after_courtesy..self.len()).find(|&at| !self.is(at, Class::ADVERB)).unwrap_or(self.len());
        let is_for_user = (object..self.len()).any(|at| self.reads(at, &["for", "me"]));
        let is_in_project = |at: usize| self.protection(at) == Some(Protection::Path) && self.text(at).contains('/');
        match self.key(object) {
            "me" | "us" | "this" | "these" => true,
            // "Can you give my baby honey?" is about a deed that no model does.
            "my" | "our" => !self.signals(object - 1, "deed") || self.has(Class::MATERIAL) || self.holds_code(),
            "the" => is_for_user || self.holds_code() || self.is(object + 1, Class::POINTER | Class::BACK_POINTER),
            "a" | "an" if self.orders_text(object) => true,
            _ => is_for_user || self.protection(object).is_some() || (object..self.len()).any(is_in_project),
        }
    }
}
