//! Tells a polite order from a real question or an open wish, and so which courtesy is idle.

use super::voice::quoting;
use super::{Mood, Sentence};
use crate::lang::{Aside, Class, Courtesy, Marker, Opener, Sign};

impl Sentence<'_> {
    /// Whether the sentence says the same without the courtesy, provided that it is the user's own.
    pub(crate) fn is_idle(self, courtesy: &Courtesy) -> bool {
        let start = courtesy.tokens.start;
        let is_inside = courtesy.plain_verb.is_none() && start > 0 && self.skip_courtesy(0) < start;
        let changes_mood = courtesy.ends_question || courtesy.plain_verb.is_some() || courtesy.tokens.len() > 3;
        let is_optional = || [Some(self), self.next()].into_iter().flatten().any(|it| it.has_sign(Sign::Optional));
        let is_in_doubt = courtesy.may_matter
            || (changes_mood && is_optional())
            || (is_inside && (quoting::may_start_quote(self, start) || self.may_relay(courtesy)))
            || self.may_be_no_order(courtesy);
        !is_in_doubt
    }

    /// Whether the word is the "very" of "be very careful", in an instruction.
    pub(crate) fn only_stresses(self, at: usize) -> bool {
        self.plays(at, Aside::Intensifier)
            && self.is_within(at, Sign::Stress)
            && !self.has_condition()
            && (self.mood() == Mood::Order || self.signals(self.skip_courtesy(0), Sign::Stress))
    }

    /// "Tell Sam the box came, please call back": a second command that is no work may be someone else's.
    fn may_relay(self, courtesy: &Courtesy) -> bool {
        let verb = courtesy.tokens.end;
        let is_content = |at: usize| self.is_word(at) && !self.is(at, Class::CONNECTIVE | Class::ADVERB);
        !courtesy.is_hedge
            && self.grammar().governors(verb + 1, 1).contains(&verb)
            && (0..courtesy.tokens.start).any(is_content)
            && self.is_word(verb)
            && !self.is(verb, Class::FUNCTION | Class::ADVERB)
            && !self.names_work(verb)
    }

    /// A question or a wish is an order only with a "please" or a pointer to the user's own things, and with nothing
    /// that leaves the choice open.
    pub(super) fn may_be_no_order(self, courtesy: &Courtesy) -> bool {
        if !(courtesy.ends_question || courtesy.is_wish) {
            return false;
        }
        let is_alternative =
            |it: Sentence<'_>, at: usize| it.is_marker(at, Marker::Or) || it.is_marker(at, Marker::Otherwise);
        let offers_choice = (1..self.len()).any(|at| self.key(at - 1) == "," && is_alternative(self, at))
            || self.next().is_some_and(|next| is_alternative(next, 0));
        if courtesy.ends_question && (offers_choice || self.block().is_item()) {
            return true;
        }
        let pleads =
            [Opener::Polite, Opener::Plea, Opener::Help, Opener::Frame].into_iter().any(|role| self.has_role(role));
        let hands_over = self.end_mark() == ":" || self.next().is_some_and(|next| !next.is_prose());
        let points = || hands_over || self.grammar().points_at_work(*self, courtesy);
        // After another request, a wish is an extra.
        !(pleads || (points() && (!courtesy.is_wish || self.is_first_request())))
    }
}
