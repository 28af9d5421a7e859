//! Where text may be moved or dropped: the sure ends of sentences, and what sets a repeat apart from its twin.

use super::Sentence;
use crate::lang::{Class, Sign};
use crate::text::{BlockKind, Protection, TokenKind, is_capitalized, is_template_control};

/// Few abbreviations are longer.
const LONGEST_ABBREVIATION: usize = 4;

impl Sentence<'_> {
    /// Whether the sentence plainly ends here. "The U.S." may go on with "Army", and "Yahoo!" with "Finance".
    pub(crate) fn surely_ends(self) -> bool {
        let Some(next) = self.next().filter(|next| !next.starts_line()) else { return true };
        let (last, mark) = (self.body_len().wrapping_sub(1), self.end_mark());
        let is_name = is_capitalized(self.text(last));
        let may_go_on = match (self.kind(last), mark) {
            (Some(TokenKind::Word), ".") => {
                let key = self.key(last);
                key.contains('.') || (key.len() <= LONGEST_ABBREVIATION && (is_name || !self.is_known(last)))
            }
            (Some(TokenKind::Word), "!" | "?") => is_name,
            (Some(TokenKind::Number), ".") => true,
            (_, "." | "!" | "?" | ":") => false,
            _ => true,
        };
        !may_go_on || self.grammar().ends_before(*self, *next)
    }

    pub(crate) fn surely_starts(self) -> bool {
        self.previous().is_none_or(Self::surely_ends)
    }

    /// Whether what follows may hold in another case than what came before, as after a title or a template's `else`.
    pub(crate) fn opens_case(self) -> bool {
        let is_markup = |at: usize| match self.protection(at) {
            Some(Protection::Template) => is_template_control(self.text(at)),
            Some(Protection::Tag | Protection::Comment) => true,
            _ => false,
        };
        match self.block().kind {
            BlockKind::Heading | BlockKind::Divider => true,
            BlockKind::Protected(protection) => protection != Protection::Fence,
            BlockKind::Paragraph if self.starts_line() && !self.is_word(0) && self.body_len() == self.len() => true,
            _ => (self.is_label() && self.starts_line()) || self.is_plain_title() || (0..self.len()).any(is_markup),
        }
    }

    /// "Run the tests" may well be meant twice.
    pub(crate) fn is_repeatable_step(self) -> bool {
        let is_standing_rule = || {
            self.has_condition()
                || (0..self.len()).filter_map(|at| self.marker(at)).any(|marker| marker.value.is_extent())
        };
        self.has_sign(Sign::Repeatable)
            && self.command_verb().is_some_and(|verb| self.signals(verb, Sign::Repeatable))
            && !is_standing_rule()
    }

    /// Whether the sentence only says how to work, so that a ban on either side of it means the same.
    pub(crate) fn keeps_subject(self) -> bool {
        self.is_prose()
            && !self.has_condition()
            && !self.is(0, Class::PREPOSITION)
            && self.command_verb().map_or_else(|| self.forbids(), |verb| self.is_within(verb, Sign::Method))
    }
}
