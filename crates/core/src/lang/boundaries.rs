//! Where text may be moved or dropped: the sure ends of sentences, and what sets a repeat apart from its twin.

use super::{Class, Sentence};
use crate::text::{BlockKind, Protection, TokenKind, is_capitalized};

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
                key.contains('.') || (key.len() <= LONGEST_ABBREVIATION && (is_name || !self.is(last, Class::all())))
            }
            (Some(TokenKind::Word), "!" | "?") => is_name,
            (Some(TokenKind::Number), ".") => self.is_inflected(),
            (_, "." | "!" | "?" | ":") => false,
            _ => true,
        };
        let ends_in_verb = || self.is_inflected() && (self.forbids() || self.command_verb() == Some(last));
        // A verb alone may be part of the name: "the U.S. Open".
        let opens_anew = || {
            let is_command =
                |verb: usize| verb > 0 || !is_name || next.is(verb + 1, Class::FUNCTION) || next.key(0) == "be";
            (is_capitalized(next.text(0)) || !is_capitalized(self.text(0)))
                && !next.is_inflected()
                && (next.is(0, Class::FUNCTION | Class::ADVERB) || next.command_verb().is_some_and(is_command))
        };
        !may_go_on || ends_in_verb() || opens_anew()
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
                || (0..self.len()).filter_map(|at| self.marker(at)).any(|marker| marker.value.starts_with("extent:"))
        };
        self.has_sign("step")
            && self.command_verb().is_some_and(|verb| self.signals(verb, "step"))
            && !is_standing_rule()
    }

    /// Whether the sentence only says how to work, so that a ban on either side of it means the same.
    pub(crate) fn keeps_subject(self) -> bool {
        self.is_prose()
            && !self.has_condition()
            && !self.is(0, Class::PREPOSITION)
            && self
                .command_verb()
                .map_or_else(|| self.forbids(), |verb| self.cue("manner").is_some_and(|cue| cue.contains(&verb)))
    }
}

/// `{% else %}` or `{{#if a}}`, as opposed to a variable.
fn is_template_control(template: &str) -> bool {
    let inside = template.trim_start_matches(['{', '[', '-', '~', ' ']);
    let word = inside.split(|letter: char| !letter.is_ascii_alphabetic()).next().unwrap_or_default();
    inside.starts_with(['%', '#', '/', '^', ':'])
        || ["if", "else", "elif", "elseif", "end", "endif"].iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
}
